//! Does what the workbench asks.

use std::collections::HashMap;

use anyhow::{Context, Result};
use destructure_engine::assets::Pack;
use destructure_engine::input::Input;
use destructure_engine::math::Vec2;
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::Save;
use destructure_format::to_bytes;

use super::reload::{adopt, find_hero, move_body, snapshot};
use super::{Bytes, Many, PackId, Reply, Request, Sight, Text, VERSION};
use crate::sound::Speaker;
use crate::{Replay, Session};

const NOT_STARTED: &str = "the game has not started";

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
                self.packs.insert(id, Pack::new(destructure_format::leak(&pack))?);
            }
            Request::PowerOn(pack, Bytes(save)) => {
                self.session = Some(Session::with_save(self.pack(pack)?, Save::from_bytes(&save)));
            }
            Request::Restore(pack, Bytes(state)) => {
                self.session = Some(Simulation::read(self.pack(pack)?, &state)?.into());
            }
            Request::Snapshot => {
                return Ok(to_bytes(&Bytes(snapshot(self.session()?.simulation()))));
            }
            Request::Run(Many(inputs), aloud) => return Ok(to_bytes(&self.run(inputs, aloud)?)),
            Request::Adopt(pack) => {
                let pack = self.pack(pack)?;
                adopt(self.session()?.simulation_mut(), pack);
            }
            Request::Move(body, centre) => {
                move_body(self.session()?.simulation_mut(), body, centre)
            }
            Request::Look(lens) => return Ok(to_bytes(&Sight::of(self.session()?, lens))),
            Request::Record(pack, Bytes(save), Many(inputs), play) => {
                return Ok(to_bytes(&self.record(self.pack(pack)?, &save, inputs, play)));
            }
        }
        Ok(Vec::new())
    }

    fn pack(&self, id: PackId) -> Result<Pack> {
        self.packs.get(&id).copied().context("that pack was never sent")
    }

    fn session(&mut self) -> Result<&mut Session<G>> {
        self.session.as_mut().context(NOT_STARTED)
    }

    fn run(&mut self, inputs: Vec<Input>, aloud: bool) -> Result<Many<Vec2>> {
        let session = self.session.as_mut().context(NOT_STARTED)?;
        let (mut hero, mut path) = (None, Vec::new());
        for input in inputs {
            session.tick(input);
            if aloud {
                self.speaker.get_or_insert_with(Speaker::open).play(session.simulation());
            }
            session.inspect(|simulation| {
                let (game, world) = simulation.parts();
                let body = hero.and_then(|id| world.body(id)).or_else(|| find_hero(game, &world));
                hero = body.map(|body| body.id());
                path.extend(body.map(|body| body.rect().feet()));
            });
        }
        Ok(Many(path))
    }

    fn record(&self, pack: Pack, save: &[u8], inputs: Vec<Input>, play: bool) -> (Text, bool) {
        let mut replay = Replay::recording(&pack).with_save(&Save::from_bytes(save));
        if !play {
            inputs.into_iter().for_each(|input| replay.push(input));
            return (Text(replay.to_string()), false);
        }
        let mut session = Session::<G>::with_save(pack, replay.save());
        for input in inputs {
            session.tick(input);
            replay.record(input, session.simulation());
        }
        let checksum = |session: &Session<G>| session.simulation().checksum();
        (Text(replay.to_string()), self.session.as_ref().map(checksum) == Some(checksum(&session)))
    }
}
