//! `Level`: a level as it was drawn, read in place from the pack.

use super::grid::{Cell, Grid};
use super::object::{Object, ObjectId};
use super::tile::Tile;
use super::{built_in, index};
use crate::assets::{LevelId, Pack, PictureId};
use crate::math::{Rect, Vec2};
use crate::state::{ReadError, Reader, State};

/// A level as it was drawn, read in place from the pack.
///
/// A game gets one from `Context::load_level`, which also gives it to the world.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # let mut bodies = Bodies::<8>::new();
/// # let mut world = bodies.world();
/// # let level = destructure_format::sketch("p.cc ####").open();
/// world.load(&level);
/// for def in level.objects_of("crate").filter_map(|object| BodyDef::from_object(&object)) {
///     world.spawn(def)?;
/// }
/// assert!(world.terrain().tile_at(level.start()).is(Tile::SOLID) && world.len() == 2);
/// # Ok::<(), destructure_engine::physics::SpawnError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Level {
    id: LevelId,
    stable_id: ObjectId,
    picture: PictureId,
    pub(super) grid: Grid,
    objects: &'static [u8],
    /// Where among them the first is that is collision.
    collision: u32,
}

/// A place among a level's objects, at first before them all: see [`Level::next_object`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Bookmark(u32);

impl Level {
    /// The level with this id, if the pack holds it whole.
    pub fn open(pack: &Pack, id: LevelId) -> Option<Self> {
        Self::read(id, Reader::new(pack.record(id)?)).ok()
    }

    fn read(id: LevelId, mut record: Reader<'static>) -> Result<Self, ReadError> {
        let (picture, stable_id) = record.read()?;
        let (grid, collision) = (Grid::read(&mut record)?, record.read()?);
        Ok(Self { id, stable_id, picture, grid, objects: record.rest(), collision })
    }

    /// An object of any level, with that level.
    pub fn find(pack: &Pack, id: ObjectId) -> Option<(Self, Object)> {
        let (level, offset) = index::find_object(pack, id)?;
        let level = Self::open(pack, level)?;
        Some((level, level.next_object(&mut Bookmark(offset))?))
    }

    /// Its id.
    pub const fn id(&self) -> LevelId {
        self.id
    }

    /// An id for a save to hold. In LDtk it survives renaming the level.
    pub const fn stable_id(&self) -> ObjectId {
        self.stable_id
    }

    /// What a cell was drawn as. The level need not be loaded.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.grid.tile(cell)
    }

    /// The layers that show it.
    pub const fn picture(&self) -> PictureId {
        self.picture
    }

    /// Its whole area. The top-left corner is the origin.
    pub const fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    /// Where the hero's feet start: its `player` object, which the compiler gives every level.
    pub fn start(&self) -> Vec2 {
        self.objects_of(built_in::PLAYER).next().map_or(Vec2::ZERO, |player| player.feet())
    }

    /// Its objects, in the order of the level file.
    pub fn objects(&self) -> impl Iterator<Item = Object> + use<> {
        let mut objects = Reader::new(self.objects);
        core::iter::from_fn(move || Object::read(&mut objects).ok())
    }

    /// The object at a bookmark, which moves past it. A game that keeps the bookmark can spawn a
    /// crowded level over several ticks, and drop no frame.
    pub fn next_object(&self, bookmark: &mut Bookmark) -> Option<Object> {
        let mut objects = Reader::new(self.objects.get(bookmark.0 as usize..)?);
        let object = Object::read(&mut objects).ok()?;
        bookmark.0 = (self.objects.len() - objects.rest().len()) as u32;
        Some(object)
    }

    /// Its objects from the first that is collision on, so that loading need not read them all.
    pub(crate) fn collision_objects(&self) -> impl Iterator<Item = Object> + use<> {
        let objects = self.objects.get(self.collision as usize..).unwrap_or_default();
        Self { objects, ..*self }.objects()
    }

    /// Whether two builds of a level place the same objects.
    pub(crate) fn has_objects_of(&self, other: &Self) -> bool {
        self.objects == other.objects
    }

    /// Its objects of one class.
    pub fn objects_of<'a>(&self, class: &'a str) -> impl Iterator<Item = Object> + use<'a> {
        self.objects().filter(move |object| object.is(class))
    }
}
