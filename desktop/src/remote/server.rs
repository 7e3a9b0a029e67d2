//! Carries requests out on a game.

use std::collections::HashMap;

use anyhow::{Context, Result};
use destructure_console::Outputs;
use destructure_engine::assets::Pack;
use destructure_engine::input::Input;
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::SaveMemory;
use destructure_engine::state::Reader;
use destructure_format::to_bytes;

use super::fields::{self, Portable, snapshot};
use super::frames::Frames;
use super::inspection::Inspection;
use super::protocol::{PackId, Ran, Reply, Request, Response, Rules, Run, VERSION};
use super::reload::{find_hero, move_body, swap_pack};
use super::rollback::Rollback;
use super::value::Value;
use super::wire::{Bytes, Sequence, Text};
use super::{log, panics};
use crate::fit::warn_if_too_large;
use crate::replay::Replay;
use crate::session::Session;
use crate::unspawned::warn_of_unspawned;

const NOT_STARTED: &str = "the game has not started";

/// A game, and the packs that it has been sent.
pub struct Server<G: Game> {
    packs: HashMap<PackId, Pack>,
    session: Option<Session<G>>,
    frames: Frames,
    rollback: Option<Rollback>,
    /// Whether it is still to warn of what only a developer can mend.
    advises: bool,
}

impl<G: Game> Default for Server<G> {
    fn default() -> Self {
        Self { advises: true, ..Self::for_players() }
    }
}

impl<G: Game> Server<G> {
    /// One that has no advice for the game's developer.
    pub fn for_players() -> Self {
        Self {
            packs: HashMap::new(),
            session: None,
            frames: Frames::default(),
            rollback: None,
            advises: false,
        }
    }

    pub(super) fn answer(&mut self, request: Request) -> Response {
        let (outcome, log) = log::capture(|| panics::catch(|| self.try_answer(request)));
        let reply = match outcome {
            Ok(Ok(answer)) => Reply::Done(Bytes(answer)),
            Ok(Err(error)) => Reply::Refused(Text(format!("{error:#}"))),
            Err(panic) => Reply::Panicked(Text(panic)),
        };
        Response { reply, log }
    }

    fn try_answer(&mut self, request: Request) -> Result<Vec<u8>> {
        match request {
            Request::Hello => return Ok(to_bytes(&Text(VERSION.into()))),
            Request::Load(id, Bytes(pack)) => {
                let pack = Pack::new(destructure_format::leak(&pack))?;
                if std::mem::take(&mut self.advises) {
                    warn_if_too_large::<G>();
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
            Request::Run(run) => return Ok(to_bytes(&self.run(run)?)),
            Request::SwapPack(pack) => {
                let pack = self.pack(pack)?;
                let warnings = swap_pack(self.session()?.simulation_mut(), pack)?;
                return Ok(to_bytes(&Sequence(warnings.into_iter().map(Text).collect())));
            }
            Request::Move(body, centre) => {
                move_body(self.session()?.simulation_mut(), body, centre)?;
            }
            Request::Inspect(options) => {
                return Ok(to_bytes(&Inspection::of(self.session()?, options)));
            }
            Request::Record(pack, Bytes(save), Sequence(inputs), play) => {
                return Ok(to_bytes(&self.record(self.pack(pack)?, &save, inputs, play)));
            }
            Request::Frames(Sequence(inputs), wanted) => {
                let session = self.session.as_mut().context(NOT_STARTED)?;
                let frames = inputs.into_iter().map(|it| self.frames.run(session, it, wanted));
                return Ok(to_bytes(&Sequence(frames.collect::<Result<_>>()?)));
            }
            Request::Picture(has_debug_view) => {
                let picture = self.with_debug_view(has_debug_view)?.picture();
                return Ok(to_bytes(&Bytes::of(picture.pixels())));
            }
            Request::Pictures(has_debug_view) => {
                let pictures = self.with_debug_view(has_debug_view)?.pictures();
                let pixels = pictures.iter().map(|picture| Bytes::of(picture.pixels()));
                return Ok(to_bytes(&Sequence(pixels.collect())));
            }
            Request::Panel(panel) => {
                return Ok(to_bytes(&Bytes::of(panel.draw(self.session()?).pixels())));
            }
            Request::Rules(pack) => {
                let pack = self.pack(pack)?;
                let start =
                    G::MULTIPLAYER.is_on().then(|| Simulation::<G>::new(pack).checksum().to_bits());
                return Ok(to_bytes(&Rules { most_players: G::MULTIPLAYER.most() as u8, start }));
            }
            Request::Follow(prediction) => {
                let session = self.session.as_mut().context(NOT_STARTED)?;
                let rollback =
                    self.rollback.get_or_insert_with(|| Rollback::new(session.simulation()));
                return Ok(to_bytes(&rollback.follow(prediction, session, &mut self.frames)?));
            }
            Request::LookAs(viewer) => self.session()?.set_viewer(viewer),
            Request::Checksum => {
                return Ok(to_bytes(&self.session()?.simulation().checksum().to_bits()));
            }
            Request::Describe => {
                return Ok(to_bytes(&Value::of_simulation(self.session()?.simulation())));
            }
            Request::Set(path, value) => {
                fields::set(self.session()?.simulation_mut(), &path, value)?;
            }
            Request::Export => {
                let portable = Portable::of(self.session()?.simulation());
                return Ok(to_bytes(&Bytes(to_bytes(&portable))));
            }
            Request::Import(pack, Bytes(bytes)) => {
                let portable: Portable = Reader::new(&bytes).read()?;
                let (simulation, differences) = portable.open(self.pack(pack)?)?;
                self.replace(simulation);
                return Ok(to_bytes(&Sequence(differences)));
            }
            Request::Confirmed(tick) => {
                let state = self.rollback.as_ref().and_then(|it| it.confirmed_at(tick));
                return Ok(to_bytes(&state.map(|state| Bytes(state.to_vec()))));
            }
            Request::Compare(pack, [first, second]) => {
                let pack = self.pack(pack)?;
                let describe = |Bytes(state)| {
                    Simulation::<G>::read(pack, &state).map(|it| Value::of_simulation(&it))
                };
                return Ok(to_bytes(&Sequence(describe(first)?.differences(&describe(second)?))));
            }
        }
        Ok(Vec::new())
    }

    /// Keeps the session if there is one, so that its music plays on through a reload.
    fn replace(&mut self, simulation: Simulation<G>) {
        self.rollback = None;
        self.frames.forget_saves();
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

    fn with_debug_view(&mut self, is_on: bool) -> Result<&mut Session<G>> {
        let session = self.session()?;
        if session.has_debug_view() != is_on {
            session.set_debug_view(is_on);
        }
        Ok(session)
    }

    fn run(&mut self, Run { inputs, with_sound, watched }: Run) -> Result<Ran> {
        let session = self.session()?;
        let look = |session: &Session<G>| {
            watched.as_ref().map(|path| Value::at(session.simulation().game(), path.steps()))
        };
        let (mut hero, mut feet, mut heard) = (None, Vec::new(), Vec::<[i8; 2]>::new());
        let mut values = Vec::from_iter(look(session));
        for input in inputs.0 {
            let sound = with_sound.then_some(&mut heard as _);
            session.run_frame(input, Outputs { sound, ..Outputs::default() });
            values.extend(look(session));
            session.inspect(|simulation| {
                let (game, world) = simulation.parts();
                let body = hero.and_then(|id| world.body(id)).or_else(|| find_hero(game, &world));
                hero = body.map(|body| body.id());
                feet.extend(body.map(|body| body.rect().feet()));
            });
        }
        Ok(Ran { feet: Sequence(feet), sound: Bytes::of(&heard), watched: Sequence(values) })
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
