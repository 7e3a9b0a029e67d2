use destructure_engine::prelude::*;

/// How far the hero's centre goes past a room's edge before he has left it, so that he does not
/// scroll to and fro on the threshold.
const THRESHOLD: Vec2 = Vec2::px(6, 6);
const HEAP: usize = 24;

/// What is read once from a level.
#[derive(Clone, Default, State)]
pub struct Layout {
    pub level: Option<LevelId>,
    pub start: Vec2,
    pub tile_size: u8,
    /// Whether it has too many crates and balls for each landing to be listed and heard.
    pub is_heap: bool,
    bounds: Rect,
    rooms: List<Rect, 64>,
    /// A bit for each of them that has the property `dark`.
    dark_rooms: u64,
}

impl Layout {
    pub fn survey(&mut self, level: &Level) {
        if self.level.replace(level.id()) == Some(level.id()) {
            return;
        }
        (self.bounds, self.start, self.tile_size) = (level.bounds(), level.bounds().centre(), 16);
        self.rooms.clear();
        self.dark_rooms = 0;
        let mut loose = 0;
        for object in level.objects() {
            match object.class() {
                "player" => self.start = object.feet(),
                "crate" | "ball" => loose += 1,
                "room" if !self.rooms.is_full() => {
                    self.dark_rooms |=
                        u64::from(object.get("dark") == Some(true)) << self.rooms.len();
                    self.rooms.push(object.rect()).ok();
                }
                "level" => {
                    self.tile_size = object.get("block_size").unwrap_or(16).clamp(8, 255) as u8;
                }
                _ => {}
            }
        }
        self.is_heap = loose > HEAP;
    }

    pub fn has_rooms(&self) -> bool {
        !self.rooms.is_empty()
    }

    /// The room that holds a point or, where there is none, the whole level.
    pub fn room_at(&self, point: Vec2) -> Rect {
        self.rooms.iter().copied().find(|room| room.contains(point)).unwrap_or(self.bounds)
    }

    pub fn is_dark(&self, room: Rect) -> bool {
        let number = || self.rooms.iter().position(|&it| it == room);
        self.dark_rooms != 0 && number().is_some_and(|number| self.dark_rooms >> number & 1 != 0)
    }

    /// The room that the hero has gone to, if he has left this one.
    pub fn room_after(&self, room: Rect, hero: Vec2) -> Option<Rect> {
        let stays = !self.has_rooms()
            || !self.bounds.contains(hero)
            || room != self.bounds && room.grown(THRESHOLD).contains(hero);
        if stays { None } else { Some(self.room_at(hero)).filter(|&next| next != room) }
    }

    /// Whether an object at this point is spawned with the room.
    pub fn belongs(&self, room: Rect, point: Vec2) -> bool {
        !self.has_rooms() || self.room_at(point) == room
    }
}
