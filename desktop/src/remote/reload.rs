//! Changes a running game from outside: its assets, or where a body is.

use anyhow::Result;
use destructure_engine::assets::{LevelId, Pack};
use destructure_engine::level::Level;
use destructure_engine::math::{Rect, Vec2};
use destructure_engine::physics::{Body, BodyId, BodyKind, World};
use destructure_engine::platform::{
    SaveBytes, SaveMemoryAccess, SimulationAccess, WorldAccess, have_same_objects,
};
use destructure_engine::runtime::{Game, Simulation};

use super::characters::Kept;
use super::fields::{self, snapshot};
use super::tunings::Copies;
use super::value::{Path, Value};

/// The body that the game labels `player`, or else its first character.
pub fn find_hero<'a>(game: &impl Game, world: &'a World<'_>) -> Option<Body<'a>> {
    let labelled = world.bodies().find(|&body| game.label(body).kind() == "player");
    labelled.or_else(|| world.bodies().find(|body| body.kind() == BodyKind::Character))
}

pub fn move_body<G: Game>(simulation: &mut Simulation<G>, id: BodyId, centre: Vec2) -> Result<()> {
    let (game, mut world) = simulation.parts();
    let kept = world.body(id).and_then(|body| Kept::find(game, body));
    world.teleport(id, centre);
    if let Some((kept, body)) = kept.zip(world.body(id)) {
        kept.replace(game, &kept.character, id, body.rect())?;
        // So that the character checks whether it fits there.
        world.wake_all();
    }
    Ok(())
}

/// Switches to another pack, and keeps as much of the state as the new assets allow. Gives a warning
/// for each thing that stays as it was.
pub fn swap_pack<G: Game>(simulation: &mut Simulation<G>, pack: Pack) -> Result<Vec<String>> {
    let (old, Copies { renewed, doubtful }) = (simulation.pack(), Copies::find(simulation, pack));
    fields::replace(simulation.parts().0, renewed)?;
    simulation.set_pack(pack);

    let mut warnings = Vec::new();
    let level = simulation.parts().1.terrain().level();
    if let Some(id) = level.filter(|&id| old.record(id) != pack.record(id))
        && let Some((before, after)) = Level::open(&old, id).zip(Level::open(&pack, id))
    {
        if !have_same_objects(&before, &after) {
            warnings.extend(respawn(simulation, id)?);
        }
        let (_, mut cx) = simulation.context(None);
        cx.world.wake_all();
        if cx.camera.bounds() == before.bounds() {
            cx.camera.set_bounds(after.bounds());
        }
    }
    let saved = simulation.save_memory();
    let slots = SaveBytes(saved.bytes());
    let (game, mut cx) = simulation.context_with_slots(None, &slots);
    game.assets_changed(&mut cx);

    let is_unchanged =
        |(path, copy): &&(Path, Value)| Value::at(game, path.steps()).as_ref() == Some(copy);
    warnings.extend(doubtful.iter().filter(is_unchanged).map(|(path, _)| {
        format!(
            "`{path}` may hold a tuning that has changed, and was not reloaded\n  \
             help: open the tuning again in `Game::assets_changed`"
        )
    }));
    Ok(warnings)
}

/// Has the game spawn the level's objects again, and puts the hero, camera and screen back. Gives a
/// warning if it cannot.
fn respawn<G: Game>(simulation: &mut Simulation<G>, level: LevelId) -> Result<Option<String>> {
    let before = snapshot(simulation);
    let saved = simulation.save_memory();
    let slots = SaveBytes(saved.bytes());
    let (game, mut cx) = simulation.context_with_slots(Some(level), &slots);
    let (camera, screen) = (cx.camera.clone(), cx.screen.clone());
    let old_hero = Hero::of(game, &cx.world);

    game.objects_changed(&mut cx);
    let new_hero = Hero::of(game, &cx.world);
    if cx.world.terrain().level() != Some(level) || old_hero.is_some() && new_hero.is_none() {
        // The game left the level, perhaps for its title screen. Keep the old objects instead.
        *simulation = Simulation::read(simulation.pack(), &before)?;
        let warning = "the level's new objects will show when the game next loads it\n  \
            help: to see them at once, have `start` go straight into `cx.chosen_level()`, \
            or write `Game::objects_changed`";
        return Ok(Some(warning.into()));
    }
    (*cx.camera, *cx.screen) = (camera, screen);
    if let Some((old, new)) = old_hero.zip(new_hero) {
        cx.world.teleport(new.body, old.rect.centre());
        cx.world.place(new.body, old.rect);
        if let Some((was, is)) = old.kept.zip(new.kept) {
            is.replace(game, &was.character, new.body, old.rect)?;
        }
    }
    Ok(None)
}

struct Hero {
    body: BodyId,
    rect: Rect,
    kept: Option<Kept>,
}

impl Hero {
    fn of(game: &impl Game, world: &World<'_>) -> Option<Self> {
        let body = find_hero(game, world)?;
        Some(Self { body: body.id(), rect: body.rect(), kept: Kept::find(game, body) })
    }
}
