//! A level's rooms, and which of them is in play.

use destructure_engine::level::{Bookmark, Property};
use destructure_engine::prelude::*;

/// How far the hero's centre goes past a room's edge before he has left it, so that he does not
/// scroll to and fro on the threshold.
const THRESHOLD: Vec2 = Vec2::px(6, 6);

/// A `room` object or, where there is none, the whole level.
#[derive(Clone, Copy, Default, PartialEq, Eq, State)]
pub(crate) struct Room {
    pub rect: Rect,
    object: Option<Bookmark>,
}

/// What is read once from a level.
#[derive(Clone, Default, State)]
pub(crate) struct Rooms {
    pub level: Option<LevelId>,
    /// Where the level has the hero's feet at first.
    pub start: Vec2,
    present: Room,
    /// While the hero's centre is in this, he is sure to be in the present room.
    inside: Rect,
    /// Its object is the one with the level's own properties.
    whole: Room,
    marked: List<Room, 64>,
}

impl Rooms {
    /// Begins on a level, whose objects are then each [`survey`](Self::survey)ed.
    pub fn open(&mut self, level: &Level) {
        (self.level, self.start) = (Some(level.id()), level.bounds().centre());
        self.whole = Room { rect: level.bounds(), object: None };
        self.marked.clear();
    }

    pub fn survey(&mut self, object: &Object, place: Bookmark) {
        match object.class() {
            "player" => self.start = object.feet(),
            "level" => self.whole.object = Some(place),
            "room" => _ = self.marked.push(Room { rect: object.rect(), object: Some(place) }),
            _ => {}
        }
    }

    #[inline]
    pub fn are_marked(&self) -> bool {
        !self.marked.is_empty()
    }

    pub fn at(&self, point: Vec2) -> Room {
        *self.marked.iter().find(|room| room.rect.contains(point)).unwrap_or(&self.whole)
    }

    /// Whether what is at this point comes and goes with the present room.
    pub fn holds(&self, point: Vec2) -> bool {
        !self.are_marked() || self.at(point) == self.present
    }

    /// The room that the hero has gone to, if he has left the present one.
    #[inline(always)]
    pub fn next(&self, hero: Vec2) -> Option<Room> {
        if !self.are_marked() || self.inside.contains(hero) || !self.whole.rect.contains(hero) {
            return None;
        }
        Some(self.at(hero)).filter(|next| *next != self.present)
    }

    pub fn enter(&mut self, room: Room) {
        self.present = room;
        self.inside = if room == self.whole { Rect::default() } else { room.rect.grown(THRESHOLD) };
    }

    pub const fn bounds(&self) -> Rect {
        self.present.rect
    }

    pub fn open_level(&self, assets: &Pack) -> Option<Level> {
        Level::open(assets, self.level?)
    }

    /// The present room's own object, unless it is the whole level.
    pub fn object(&self, level: &Level) -> Option<Object> {
        level.next_object(&mut self.present.object.filter(|_| self.present != self.whole)?)
    }

    /// The present room's property, or else the level's.
    pub fn property<T: Property>(&self, assets: &Pack, name: &str) -> Option<T> {
        let level = self.open_level(assets)?;
        let mut places = [self.present.object, self.whole.object].into_iter().flatten();
        places.find_map(|mut place| level.next_object(&mut place)?.get(name))
    }
}
