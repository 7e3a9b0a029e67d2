//! Whether the solver will take a level's objects.

use std::ops::RangeInclusive;

use destructure_engine::platform::built_in::{self, DYNAMIC_SIDES, PLACES, Role};
use destructure_format::word;

use super::notes::Notes;
use super::objects::Thing;
use super::rooms::{Room, rooms};
use crate::Diagnostic;

/// How many bodies the level needs at once, which the game must have `room` for.
pub(super) fn count(
    things: &[Thing],
    room: Option<u32>,
    notes: &mut Notes,
) -> Result<usize, Diagnostic> {
    of(things, &[Role::Prop]).for_each(|prop| note_refused(prop, notes));

    // These last as long as the level does. The others come and go with their room.
    let lasting = of(things, &[Role::Hero, Role::Collision]).count();
    let sure = lasting + busiest(things, &[Role::Prop]);
    let likely = lasting + busiest(things, &[Role::Prop, Role::Entity]);
    let room = room.map_or(usize::MAX, |room| room as usize);
    let problem =
        |bodies| format!("the level needs {bodies} bodies, and the game has room for {room}");
    if sure > room {
        return Err(Diagnostic::new(problem(sure), "remove some crates, balls or lifts"));
    }
    if likely > room {
        let remedy = "remove some, or the last will be missing";
        notes.add(problem(likely), remedy, "with its walkers, checkpoints and exits".into());
    }
    Ok(likely)
}

fn of<'a>(things: &'a [Thing], roles: &'a [Role]) -> impl Iterator<Item = &'a Thing> {
    things.iter().filter(|thing| has_role(thing, roles))
}

fn has_role(thing: &Thing, roles: &[Role]) -> bool {
    let class = word(&thing.class);
    roles.iter().any(|role| role.has(&class))
}

/// How many things with these roles the fullest room has or, with no rooms, the level.
fn busiest(things: &[Thing], roles: &[Role]) -> usize {
    let count = |room: Room<'_>| room.things.iter().filter(|thing| has_role(thing, roles)).count();
    rooms(things).map(count).max().unwrap_or(0)
}

fn note_refused(Thing { object, class, place, .. }: &Thing, notes: &mut Notes) {
    let (min, max) = object.shape.bounds();
    let fits = |axis: usize| is_within(DYNAMIC_SIDES, max[axis] - min[axis]);
    if !min.iter().chain(&max).all(|&part| is_within(PLACES, part)) {
        notes.add(format!("a {class} is too far from the level"), "move it in", place.clone());
    } else if class != built_in::LIFT && !object.shape.is_point() && !(fits(0) && fits(1)) {
        let problem = format!("a {class} is too small or too large, and is left out");
        let (least, most) = DYNAMIC_SIDES.into_inner();
        notes.add(problem, format!("give it sides of {least} to {most} px"), place.clone());
    }
}

fn is_within(range: RangeInclusive<i32>, pixels: f64) -> bool {
    (f64::from(*range.start())..=f64::from(*range.end())).contains(&pixels)
}
