//! Which things are in play together.

use destructure_engine::platform::built_in;
use destructure_format::word;

use super::objects::Thing;

/// Only so many are looked at, which keeps the time in step with the level.
const MOST_ROOMS: usize = 256;

/// An object of class `room`, or a whole level that has none.
pub(super) struct Room<'a> {
    /// Where a message says that it is.
    pub place: &'a str,
    /// Those whose middles are in it.
    pub things: Vec<&'a Thing>,
}

pub(super) fn rooms(things: &[Thing]) -> impl Iterator<Item = Room<'_>> {
    let mut marked = things.iter().filter(|thing| word(&thing.class) == built_in::ROOM).peekable();
    let whole = marked
        .peek()
        .is_none()
        .then(|| Room { place: "the whole level", things: things.iter().collect() });
    let room = |room: &'_ Thing| {
        let (min, max) = room.object.shape.bounds();
        let holds = move |thing: &&Thing| {
            let (from, to) = thing.object.shape.bounds();
            (0..2).all(|axis| (min[axis]..max[axis]).contains(&from[axis].midpoint(to[axis])))
        };
        things.iter().filter(holds).collect()
    };
    marked.take(MOST_ROOMS).map(move |it| Room { place: &it.place, things: room(it) }).chain(whole)
}
