//! Carries requests out on a game.

use std::collections::HashMap;

use anyhow::{Context, Result};
use destructure_console::Outputs;
use destructure_engine::assets::Pack;
use destructure_engine::input::Input;
use destructure_engine::math::Vec2;
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::SaveMemory;
use destructure_format::to_bytes;

use super::frames::Frames;
use super::inspection::Inspection;
use super::panics;
use super::protocol::{PackId, Reply, Request, Rules, VERSION};
use super::reload::{find_hero, move_body, snapshot, swap_pack};
use super::rollback::Rollback;
use super::wire::{Bytes, Sequence, Text};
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

    pub(super) fn answer(&mut self, request: Request) -> Reply {
        match panics::catch(|| self.try_answer(request)) {
            Ok(Ok(answer)) => Reply::Done(Bytes(answer)),
            Ok(Err(error)) => Reply::Refused(Text(format!("{error:#}"))),
            Err(panic) => Reply::Panicked(Text(panic)),
        }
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

    fn run(&mut self, inputs: Vec<Input>, with_sound: bool) -> Result<(Sequence<Vec2>, Bytes)> {
        let session = self.session()?;
        let (mut hero, mut path, mut heard) = (None, Vec::new(), Vec::<[i8; 2]>::new());
        for input in inputs {
            let sound = with_sound.then_some(&mut heard as _);
            session.run_frame(input, Outputs { sound, ..Outputs::default() });
            session.inspect(|simulation| {
                let (game, world) = simulation.parts();
                let body = hero.and_then(|id| world.body(id)).or_else(|| find_hero(game, &world));
                hero = body.map(|body| body.id());
                path.extend(body.map(|body| body.rect().feet()));
            });
        }
        Ok((Sequence(path), Bytes::of(&heard)))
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
