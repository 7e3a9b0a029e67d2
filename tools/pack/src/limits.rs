//! What the compiler refuses, so that no file can make it hang or take more than 2 GB.

use crate::Diagnostic;

/// The most that there may be of something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: u64,
    what: &'static str,
    remedy: &'static str,
}

const SPLIT: &str = "split the level into several";

pub(crate) const FILE_BYTES: Limit = Limit::new(
    256 << 20,
    "bytes in a file",
    "make the file smaller; Tiled can compress a map's layers (Map Properties, Tile Layer Format)",
);
pub(crate) const IMPORTER_BYTES: Limit =
    Limit::new(2 * FILE_BYTES.most, "bytes from an importer", "mend the importer");
pub(crate) const TOML_BYTES: Limit =
    Limit::new(4 << 20, "bytes in a TOML file", "shorten it, or divide it between several files");
pub(crate) const LEVEL_SIDE: Limit = Limit::new(32_768, "pixels along a side of a level", SPLIT);
pub(crate) const TILE_SIDE: Limit =
    Limit::new(4_096, "pixels along a side of the grid's tiles", "use smaller tiles");
pub(crate) const LAYER_CELLS: Limit = Limit::new(1 << 24, "cells in a layer", SPLIT);
pub(crate) const LEVEL_CELLS: Limit = Limit::new(1 << 28, "cells in a level's layers", SPLIT);
pub(crate) const PLACED_TILES: Limit = Limit::new(20_000_000, "tiles placed in a level", SPLIT);
pub(crate) const OBJECTS: Limit = Limit::new(65_536, "objects in a level", SPLIT);
pub(crate) const ELEMENTS: Limit =
    Limit::new(2_000_000, "elements, properties and points in a file", SPLIT);
pub(crate) const PATTERNS: Limit =
    Limit::new(256, "patterns in a world", "list the maps by name instead");
pub(crate) const NESTING: Limit = Limit::new(64, "levels of nesting", "flatten the groups");
pub(crate) const PROPERTY_NESTING: Limit =
    Limit::new(NESTING.most, "levels of nesting in a property", "flatten its classes in Tiled");
pub(crate) const CLASS_DEFAULTS: Limit = Limit::new(
    ELEMENTS.most,
    "defaults from a Tiled project's classes",
    "give the classes fewer members, or split the level into several",
);
pub(crate) const IMAGE_PIXELS: Limit =
    Limit::new(1 << 26, "pixels in an image", "make the image smaller, or draw it with tiles");
pub(crate) const ART_PIXELS: Limit =
    Limit::new(160_000_000, "pixels of art for one file", "use fewer or smaller images");
pub(crate) const ENTITY_PIXELS: Limit =
    Limit::new(1 << 25, "pixels in a level's entities", "take the tile off the largest entities");
pub(crate) const SPRITE_PIXELS: Limit = Limit::new(
    ART_PIXELS.most,
    "pixels in a game's sprites and particles",
    "use fewer or smaller frames",
);
pub(crate) const ANIMATION_BYTES: Limit = Limit::new(
    PACK_BYTES.most,
    "bytes of animations",
    "each tick takes 4 bytes: use fewer or shorter animations, and `loop = false` to hold a frame",
);
pub(crate) const TAGS: Limit =
    Limit::new(65_535, "tags in an Aseprite file", "divide it between several files");
pub(crate) const FRAME_MARKS: Limit =
    Limit::new(65_535, "boxes and events on a sprite's frames", "divide it between several files");
pub(crate) const COLLISION_WORK: Limit =
    Limit::new(1 << 28, "cells covered by collision shapes", "remove shapes that overlap others");
pub(crate) const CHARACTERS: Limit = Limit::new(
    16_384,
    "characters for a font",
    "give it `only_listed = true`, and name the files of its text in `characters_from`",
);
pub(crate) const STORY_BYTES: Limit =
    Limit::new(8 << 20, "bytes of Yarn and translations", "move unused files out of `story`");
pub(crate) const STORY_LINES: Limit =
    Limit::new(200_000, "lines of Yarn and translations", "move unused files out of `story`");
pub(crate) const STORY_LINE_BYTES: Limit = Limit::new(4_096, "bytes in a line", "divide it");
pub(crate) const STORY_NESTING: Limit =
    Limit::new(32, "levels of nesting", "move the inner part to a node or a variable of its own");
pub(crate) const STORY_NAMES: Limit =
    Limit::new(16_384, "names of one kind in a story", "use fewer");
pub(crate) const NAME_BYTES: Limit = Limit::new(100, "bytes in a name", "shorten it");
pub(crate) const NODE_BYTES: Limit =
    Limit::new(60_000, "bytes of code in a node", "divide it, and `<<jump>>` from part to part");
pub(crate) const LANGUAGES: Limit = Limit::new(64, "languages", "remove some columns");
pub(crate) const TABLE_COLUMNS: Limit =
    Limit::new(16_384, "columns in a table", "remove the empty ones");
pub(crate) const PACK_BYTES: Limit = Limit::new(
    31 << 20,
    "bytes of assets",
    "a cartridge holds 32 MB with the code: remove or shrink the largest assets",
);

impl Limit {
    const fn new(most: u64, what: &'static str, remedy: &'static str) -> Self {
        Self { most, what, remedy }
    }

    pub fn check(self, count: u64) -> Result<(), Diagnostic> {
        if count <= self.most {
            return Ok(());
        }
        let Self { most, what, remedy } = self;
        Err(Diagnostic::new(format!("{count} {what} is over the limit of {most}"), remedy))
    }
}

/// A running total that is held to a limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meter {
    limit: Limit,
    used: u64,
}

impl Meter {
    pub const fn new(limit: Limit) -> Self {
        Self { limit, used: 0 }
    }

    pub fn add(&mut self, count: u64) -> Result<(), Diagnostic> {
        self.used = self.used.saturating_add(count);
        self.limit.check(self.used)
    }
}
