//! Reads the workbench's requests, and carries each out on the game.

use std::collections::HashMap;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::{Context, Result};
use destructure_console::Outputs;
use destructure_engine::assets::Pack;
use destructure_engine::input::Input;
use destructure_engine::math::Vec2;
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::SaveMemory;
use destructure_format::to_bytes;

use super::inspection::Inspection;
use super::protocol::{PackId, Reply, Request, VERSION};
use super::reload::{find_hero, move_body, snapshot, swap_pack};
use super::wire::{Bytes, Sequence, Text, receive, send};
use crate::fit::warn_if_too_large;
use crate::replay::Replay;
use crate::session::Session;
use crate::sound::Speaker;
use crate::unspawned::warn_of_unspawned;

const NOT_STARTED: &str = "the game has not started";

/// Answers requests until the workbench goes.
pub fn serve<G: Game>() -> ExitCode {
    static PANIC: Mutex<String> = Mutex::new(String::new());
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if let Ok(mut message) = PANIC.lock() {
            *message = panic.to_string();
        }
        print(panic);
    }));
    // Ctrl-C reaches both programs, and the workbench may have something to ask first.
    ctrlc::set_handler(|| {}).ok();

    warn_if_too_large::<G>();
    let mut server = Server::<G>::default();
    while let Ok(request) = receive(&mut io::stdin().lock(), &mut io::sink()) {
        let answer = panic::catch_unwind(AssertUnwindSafe(|| server.answer(request)));
        let reply = answer.unwrap_or_else(|_| {
            Reply::Panicked(Text(PANIC.lock().map(|it| it.clone()).unwrap_or_default()))
        });
        let mut out = io::stdout().lock();
        if send(&mut out, &reply).and_then(|()| out.flush()).is_err() {
            break;
        }
    }
    ExitCode::SUCCESS
}

/// A game, and the packs that it has been sent.
pub struct Server<G: Game> {
    packs: HashMap<PackId, Pack>,
    session: Option<Session<G>>,
    /// Opened when there is first something to hear.
    speaker: Option<Speaker>,
}

impl<G: Game> Default for Server<G> {
    fn default() -> Self {
        Self { packs: HashMap::new(), session: None, speaker: None }
    }
}

impl<G: Game> Server<G> {
    /// Does one request.
    pub fn answer(&mut self, request: Request) -> Reply {
        match self.try_answer(request) {
            Ok(answer) => Reply::Done(Bytes(answer)),
            Err(error) => Reply::Refused(Text(format!("{error:#}"))),
        }
    }

    fn try_answer(&mut self, request: Request) -> Result<Vec<u8>> {
        match request {
            Request::Hello => return Ok(to_bytes(&Text(VERSION.into()))),
            Request::Load(id, Bytes(pack)) => {
                let pack = Pack::new(destructure_format::leak(&pack))?;
                if self.packs.is_empty() {
                    warn_of_unspawned::<G>(&pack);
                }
                self.packs.insert(id, pack);
            }
            Request::PowerOn(pack, Bytes(save)) => {
                let memory = SaveMemory::from_bytes(&save);
                self.replace(Simulation::with_save_memory(self.pack(pack)?, &memory));
            }
            Request::Restore(pack, Bytes(state)) => {
                self.replace(Simulation::read(self.pack(pack)?, &state)?);
            }
            Request::Snapshot => {
                return Ok(to_bytes(&Bytes(snapshot(self.session()?.simulation()))));
            }
            Request::Run(Sequence(inputs), with_sound) => {
                return Ok(to_bytes(&self.run(inputs, with_sound)?));
            }
            Request::SwapPack(pack) => {
                let pack = self.pack(pack)?;
                swap_pack(self.session()?.simulation_mut(), pack);
            }
            Request::Move(body, centre) => {
                move_body(self.session()?.simulation_mut(), body, centre)
            }
            Request::Inspect(options) => {
                return Ok(to_bytes(&Inspection::of(self.session()?, options)));
            }
            Request::Record(pack, Bytes(save), Sequence(inputs), play) => {
                return Ok(to_bytes(&self.record(self.pack(pack)?, &save, inputs, play)));
            }
        }
        Ok(Vec::new())
    }

    /// Keeps the session if there is one, so that its music plays on through a reload.
    fn replace(&mut self, simulation: Simulation<G>) {
        match &mut self.session {
            Some(session) => *session.simulation_mut() = simulation,
            None => self.session = Some(simulation.into()),
        }
    }

    fn pack(&self, id: PackId) -> Result<Pack> {
        self.packs.get(&id).copied().context("that pack was never sent")
    }

    fn session(&mut self) -> Result<&mut Session<G>> {
        self.session.as_mut().context(NOT_STARTED)
    }

    fn run(&mut self, inputs: Vec<Input>, with_sound: bool) -> Result<Sequence<Vec2>> {
        let session = self.session.as_mut().context(NOT_STARTED)?;
        let (mut hero, mut path) = (None, Vec::new());
        for input in inputs {
            let sound = with_sound.then(|| self.speaker.get_or_insert_with(Speaker::open) as _);
            session.run_frame(input, Outputs { sound, ..Outputs::default() });
            session.inspect(|simulation| {
                let (game, world) = simulation.parts();
                let body = hero.and_then(|id| world.body(id)).or_else(|| find_hero(game, &world));
                hero = body.map(|body| body.id());
                path.extend(body.map(|body| body.rect().feet()));
            });
        }
        Ok(Sequence(path))
    }

    fn record(&self, pack: Pack, save: &[u8], inputs: Vec<Input>, play: bool) -> (Text, bool) {
        let memory = SaveMemory::from_bytes(save);
        let mut replay = Replay::recording(&pack).with_save_memory(&memory);
        if !play {
            inputs.into_iter().for_each(|input| replay.push(input));
            return (Text(replay.to_string()), false);
        }
        let mut session = Session::<G>::with_save_memory(pack, &memory);
        for input in inputs {
            session.tick(input);
            replay.record(input, session.simulation());
        }
        let checksum = |session: &Session<G>| session.simulation().checksum();
        (Text(replay.to_string()), self.session.as_ref().map(checksum) == Some(checksum(&session)))
    }
}
