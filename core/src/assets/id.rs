//! The ids that name assets: hashes of their names, one type for each kind.

use crate::state::{Checksum, State};

/// A name for one kind of asset.
///
/// An id is a hash of the kind and the name, so it stays the same whatever else a pack holds.
pub trait AssetId: Copy {
    /// The kind, as messages spell it.
    const KIND: &'static str;

    /// The id of the asset with this name.
    fn from_name(name: &str) -> Self;

    /// The hash.
    fn key(self) -> u32;
}

macro_rules! asset_ids {
    ($($(#[$doc:meta])* $id:ident: $kind:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
        pub struct $id(u32);

        impl $id {
            /// The id for a name. A game's generated constants are made with this.
            pub const fn named(name: &str) -> Self {
                Self(Checksum::EMPTY.with($kind.as_bytes()).with(b":").with(name.as_bytes()).to_bits())
            }
        }

        impl AssetId for $id {
            const KIND: &'static str = $kind;

            fn from_name(name: &str) -> Self {
                Self::named(name)
            }

            #[inline(always)]
            fn key(self) -> u32 {
                self.0
            }
        }
    )*};
}

impl SpriteId {
    /// One of this sheet's animations: `sprites::HERO.animation("walk")` is `sprites::HERO_WALK`.
    #[must_use]
    pub const fn animation(self, name: &str) -> Self {
        Self(Checksum::from_bits(self.0).with(b"/").with(name.as_bytes()).to_bits())
    }

    /// Fills a place that holds no sprite yet.
    pub(crate) const ZERO: Self = Self(0);
}

impl LevelId {
    /// The id that an index of the pack holds.
    pub(crate) const fn from_key(key: u32) -> Self {
        Self(key)
    }
}

impl SwapId {
    /// The 14 bits of it that a `Sprite` has room for. They are never 0.
    #[inline(always)]
    pub(crate) const fn tag(self) -> u32 {
        let tag = (self.0 ^ self.0 >> 14) & 0x3FFF;
        if tag == 0 { 1 } else { tag }
    }
}

asset_ids! {
    /// Names a level: its collision and its objects.
    LevelId: "level",
    /// Names the layers that show a level, by the level's name, or an image as `pictures/name`.
    PictureId: "picture",
    /// Names a picture that can turn and zoom, or lie flat as a floor.
    AffineId: "affine",
    /// Names a layer that is marked `separate`, in any level.
    LayerId: "layer",
    /// Names a tile that a game can draw into a level's picture.
    StampId: "stamp",
    /// Names a sprite sheet, or one of its animations as `sheet/animation`.
    SpriteId: "sprite",
    /// Names something that happens as a frame of a sprite begins. Sprites share these names.
    EventId: "event",
    /// Names a rectangle on the frames of a sprite. Sprites share these names.
    BoxId: "box",
    /// Names other colours for a sprite. Sprites share these names.
    SwapId: "swap",
    /// Names a bitmap font.
    FontId: "font",
    /// Names a particle effect.
    EffectId: "effect",
    /// Names a sound effect.
    SoundId: "sound",
    /// Names a piece of music.
    MusicId: "music",
    /// Names a character's tuning.
    TuningId: "tuning",
    /// Names a number in a values file, as `file/key`.
    NumberId: "number",
    /// Names a point in a values file, as `file/key`.
    PointId: "point",
    /// Names a node of a story file.
    NodeId: "node",
    /// Names a whole number that stories, levels and the game share, such as `$coins` in a story.
    FlagId: "flag",
    /// Names a command that a story gives the game.
    CommandId: "command",
    /// Names a column of a table of translations.
    LanguageId: "language",
    /// Names a text that can be translated.
    TextId: "text",
    /// Names bytes that only the game understands.
    DataId: "data",
}
