//! Whether the solver will take a level's objects.

use std::ops::RangeInclusive;

use destructure_format::word;

use super::notes::Notes;
use super::objects::Thing;
use crate::Diagnostic;

/// These last as long as the level does.
const LASTING: [&str; 3] = ["player", "solid", "oneway"];
/// These are sure to take a body each.
const PROPS: [&str; 3] = ["crate", "ball", "lift"];
/// These do in most games.
const LIKELY: [&str; 3] = ["walker", "checkpoint", "exit"];

/// The sides of a dynamic body, and the places of any, in pixels.
const SIDES: RangeInclusive<f64> = 2.0..=256.0;
const PLACES: RangeInclusive<f64> = -8192.0..=40_960.0;
/// Only so many are counted, which keeps the time in step with the level.
const MOST_ROOMS: usize = 256;

/// How many bodies the level needs at once, which the game must have `room` for.
pub(super) fn count(
    things: &[Thing],
    room: Option<u32>,
    notes: &mut Notes,
) -> Result<usize, Diagnostic> {
    of(things, &PROPS).for_each(|prop| note_refused(prop, notes));

    let lasting = of(things, &LASTING).count();
    let sure = lasting + busiest(things, &PROPS);
    let likely = lasting + busiest(things, &[PROPS, LIKELY].concat());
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

fn of<'a>(things: &'a [Thing], classes: &'a [&str]) -> impl Iterator<Item = &'a Thing> {
    things.iter().filter(|thing| classes.contains(&&*word(&thing.class)))
}

/// How many things of these classes the fullest room has or, with no rooms, the level.
fn busiest(things: &[Thing], classes: &[&str]) -> usize {
    let middle = |thing: &Thing| {
        let (min, max) = thing.object.shape.bounds();
        [0, 1].map(|axis| min[axis].midpoint(max[axis]))
    };
    let middles = Vec::from_iter(of(things, classes).map(middle));
    let in_room = |room: &Thing| {
        let (min, max) = room.object.shape.bounds();
        let holds = |it: &&[f64; 2]| (0..2).all(|axis| (min[axis]..max[axis]).contains(&it[axis]));
        middles.iter().filter(holds).count()
    };
    of(things, &["room"]).take(MOST_ROOMS).map(in_room).max().unwrap_or(middles.len())
}

fn note_refused(Thing { object, class, place, .. }: &Thing, notes: &mut Notes) {
    let (min, max) = object.shape.bounds();
    let fits = |axis: usize| SIDES.contains(&(max[axis] - min[axis]));
    if !min.iter().chain(&max).all(|part| PLACES.contains(part)) {
        notes.add(format!("a {class} is too far from the level"), "move it in", place.clone());
    } else if class != "lift" && !object.shape.is_point() && !(fits(0) && fits(1)) {
        let problem = format!("a {class} is too small or too large, and is left out");
        notes.add(problem, "give it sides of 2 to 256 px", place.clone());
    }
}
