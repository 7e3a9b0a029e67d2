//! Reads and changes a game's own state by the names of its fields.

use anyhow::{Context, Result};
use destructure_engine::assets::Pack;
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::SaveMemory;
use destructure_engine::state::State;
use destructure_format::to_bytes;

use super::log;
use super::value::{Difference, Path, Value};
use super::wire::Bytes;

pub fn snapshot<G: Game>(simulation: &Simulation<G>) -> Vec<u8> {
    let mut bytes = Vec::new();
    simulation.write(&mut bytes);
    bytes
}

/// A moment that another build of the game can go on from.
#[derive(State)]
pub struct Portable {
    /// The snapshot up to the game's own part, which is its last. The engine has not changed.
    engine: Bytes,
    game: Value,
    /// So that new fields start as they would at the next power-on.
    save: Bytes,
}

impl Portable {
    pub fn of<G: Game>(simulation: &Simulation<G>) -> Self {
        let mut engine = snapshot(simulation);
        engine.truncate(engine.len() - to_bytes(simulation.game()).len());
        let save = Bytes(simulation.save_memory().bytes().to_vec());
        Self { engine: Bytes(engine), game: Value::of(simulation.game()), save }
    }

    /// That moment in this build, and the fields that are not as they were.
    pub fn open<G: Game>(self, pack: Pack) -> Result<(Simulation<G>, Vec<Difference>)> {
        let Self { engine: Bytes(mut bytes), game, save } = self;
        let defaults = at_power_on::<G>(pack, &SaveMemory::from_bytes(&save.0));
        game.rebuild::<G>(Some(&defaults))
            .ok()
            .context("a new field has no value to start from")?
            .write(&mut bytes);
        let simulation = Simulation::<G>::read(pack, &bytes)
            .ok()
            .context("the game has another `Bodies` or `MULTIPLAYER`")?;
        let differences = game.differences(&Value::of(simulation.game()));
        Ok((simulation, differences))
    }
}

fn at_power_on<G: Game>(pack: Pack, save: &SaveMemory) -> Value {
    log::capture(|| Value::of(Simulation::<G>::with_save_memory(pack, save).game())).0
}

/// Gives a field another value. A variant's own fields may be left out.
pub fn set<G: Game>(simulation: &mut Simulation<G>, path: &Path, value: Value) -> Result<()> {
    let (mut tree, shown) = (Value::of(simulation.game()), value.to_string());
    *tree.get_mut(path).with_context(|| format!("the game has no `{path}` now"))? = value;
    let defaults = at_power_on::<G>(simulation.pack(), &simulation.save_memory());
    *simulation.parts().0 = tree
        .rebuild(Some(&defaults))
        .ok()
        .with_context(|| format!("`{path}` cannot be {shown}"))?;
    Ok(())
}

/// Puts values in place of others of the same types.
pub fn replace<G: State>(game: &mut G, values: Vec<(Path, Value)>) -> Result<()> {
    if !values.is_empty() {
        let mut tree = Value::of(game);
        for (path, value) in values {
            *tree.get_mut(&path).with_context(|| format!("the game has no `{path}`"))? = value;
        }
        *game = tree.rebuild(None).context("the game's state does not read back")?;
    }
    Ok(())
}
