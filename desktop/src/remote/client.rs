//! Asks things of a game, and starts it again after a crash.

use std::collections::HashSet;
use std::{fmt, io};

use destructure_engine::input::{Input, Player};
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::runtime::Game;
use destructure_engine::save::SaveMemory;
use destructure_engine::state::{Checksum, Reader, State};

use super::frames::{Frame, Wanted};
use super::log::Line;
use super::panel::PanelText;
use super::protocol::{PackId, Reply, Request, Response, Rules, VERSION};
use super::rollback::{Prediction, Progress};
use super::server::Server;
use super::value::{Difference, Value};
use super::wire::{Bytes, Sequence, Text};
use crate::picture::Picture;

/// A game keeps every pack that it is sent, so it is started afresh after this many bytes of them.
const MAX_PACK_BYTES: usize = 128 << 20;

/// Why a request was not done.
#[derive(Debug)]
pub enum Failure {
    /// The game is as it was.
    Refused(String),
    /// The game panicked, hung or ended, and its state is lost.
    Crashed(String),
}

/// A connection to a running game.
pub(super) trait Connection {
    /// An error says how the game ended.
    fn exchange(&mut self, request: Request) -> Result<Response, String>;
}

impl<G: Game> Connection for Server<G> {
    fn exchange(&mut self, request: Request) -> Result<Response, String> {
        Ok(self.answer(request))
    }
}

/// Asks things of a game, which it starts again after a crash.
pub struct Client {
    launch: Box<dyn Fn() -> io::Result<Box<dyn Connection>>>,
    connection: Option<Box<dyn Connection>>,
    packs: HashSet<PackId>,
    sent: usize,
    /// What the game logged during the last request.
    log: Vec<Line>,
}

impl Client {
    pub(super) fn new(launch: impl Fn() -> io::Result<Box<dyn Connection>> + 'static) -> Self {
        let (packs, log) = Default::default();
        Self { launch: Box::new(launch), connection: None, packs, sent: 0, log }
    }

    /// Of a game in this process.
    pub fn here<G: Game + 'static>(server: fn() -> Server<G>) -> Self {
        Self::new(move || Ok(Box::new(server())))
    }

    /// Starts a game that will have no other pack than this.
    pub fn power_on(&mut self, pack: &[u8], save: &SaveMemory) -> Result<(), Failure> {
        self.load(PackId(0), || pack.to_vec())?;
        self.tell(Request::PowerOn(PackId(0), Bytes(save.bytes().to_vec())))
    }

    /// Does [`Request::Frames`].
    pub fn frames(&mut self, inputs: &[Input], wanted: Wanted) -> Result<Vec<Frame>, Failure> {
        self.ask(Request::Frames(Sequence(inputs.to_vec()), wanted)).map(|Sequence(all)| all)
    }

    /// Does [`Request::Picture`].
    pub fn picture(&mut self, has_debug_view: bool) -> Result<Picture, Failure> {
        self.ask(Request::Picture(has_debug_view)).map(|pixels: Bytes| pixels.to_picture())
    }

    /// Does [`Request::Pictures`].
    pub fn pictures(&mut self, has_debug_view: bool) -> Result<Vec<Picture>, Failure> {
        let Sequence(all) = self.ask(Request::Pictures(has_debug_view))?;
        Ok(all.iter().map(Bytes::to_picture).collect())
    }

    /// Does [`Request::Panel`].
    pub fn picture_of_panel(&mut self, panel: PanelText) -> Result<Picture, Failure> {
        self.ask(Request::Panel(panel)).map(|pixels: Bytes| pixels.to_picture())
    }

    /// Does [`Request::Rules`], for a game that was started with [`power_on`](Self::power_on).
    pub fn rules(&mut self) -> Result<Rules, Failure> {
        self.ask(Request::Rules(PackId(0)))
    }

    /// Does [`Request::Follow`].
    pub fn follow(&mut self, prediction: Prediction) -> Result<Progress, Failure> {
        self.ask(Request::Follow(prediction))
    }

    /// Does [`Request::Checksum`].
    pub fn checksum(&mut self) -> Result<Checksum, Failure> {
        self.ask(Request::Checksum).map(Checksum::from_bits)
    }

    /// Does [`Request::LookAs`].
    pub fn look_as(&mut self, viewer: Player) -> Result<(), Failure> {
        self.tell(Request::LookAs(viewer))
    }

    /// Does [`Request::Describe`].
    pub fn describe(&mut self) -> Result<Value, Failure> {
        self.ask(Request::Describe)
    }

    /// Does [`Request::Compare`], for a game that was started with [`power_on`](Self::power_on).
    pub fn compare(&mut self, snapshots: [Vec<u8>; 2]) -> Result<Vec<Difference>, Failure> {
        self.ask(Request::Compare(PackId(0), snapshots.map(Bytes))).map(|Sequence(all)| all)
    }

    /// What the game logged during the last request, even if it panicked.
    pub fn take_log(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.log)
    }

    /// Sends a request and reads its answer, whose type `T` is in the request's documentation.
    pub fn ask<T: State>(&mut self, request: Request) -> Result<T, Failure> {
        Reader::new(&self.exchange(request)?).read().map_err(|_| mismatch("another engine"))
    }

    /// Sends a request that has no answer.
    pub fn tell(&mut self, request: Request) -> Result<(), Failure> {
        self.exchange(request).map(drop)
    }

    /// Sends a pack, unless the game has it.
    pub fn load(&mut self, id: PackId, bytes: impl FnOnce() -> Vec<u8>) -> Result<(), Failure> {
        if !self.packs.contains(&id) {
            let bytes = bytes();
            self.sent += bytes.len();
            self.tell(Request::Load(id, Bytes(bytes)))?;
            self.packs.insert(id);
        }
        Ok(())
    }

    /// Frees the packs that have piled up in the game. Its state may be lost.
    pub fn free_old_packs(&mut self) {
        if self.sent > MAX_PACK_BYTES {
            self.stop();
        }
    }

    fn stop(&mut self) {
        (self.connection, self.sent) = (None, 0);
        self.packs.clear();
    }

    fn start(&mut self) -> Result<(), Failure> {
        let connection = (self.launch)();
        self.connection =
            Some(connection.map_err(|it| Failure::Crashed(format!("cannot start: {it}")))?);
        let Text(version) = self.ask(Request::Hello)?;
        if version != VERSION {
            self.stop();
            return Err(mismatch(&format!("engine {version}")));
        }
        Ok(())
    }

    fn exchange(&mut self, request: Request) -> Result<Vec<u8>, Failure> {
        let Some(connection) = &mut self.connection else {
            return self.start().and_then(|()| self.exchange(request));
        };
        self.log.clear();
        let reply = connection.exchange(request).map(|Response { reply, log }| {
            self.log = log;
            reply
        });
        match reply {
            Ok(Reply::Done(Bytes(answer))) => Ok(answer),
            Ok(Reply::Refused(Text(why))) => Err(Failure::Refused(why)),
            Ok(Reply::Panicked(Text(how))) | Err(how) => {
                self.stop();
                Err(Failure::Crashed(how))
            }
        }
    }
}

fn mismatch(engine: &str) -> Failure {
    Failure::Refused(format!(
        "the game is built with {engine}, and this tool with {VERSION}\n  \
         help: use the `destructure` that matches the game's engine"
    ))
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(why) => f.write_str(why),
            Self::Crashed(how) => write!(f, "the game {how}"),
        }
    }
}

impl std::error::Error for Failure {}
