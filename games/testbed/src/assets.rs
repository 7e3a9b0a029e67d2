//! The names of this game's assets. `destructure` rewrites this file: do not edit it.

#![allow(dead_code, missing_docs)]

#[rustfmt::skip]
pub mod sprites {
    use destructure_engine::assets::SpriteId;

    pub const BALL: SpriteId = SpriteId::named("ball");
    pub const BLOCK: SpriteId = SpriteId::named("block");
    pub const BOMB: SpriteId = SpriteId::named("bomb");
    pub const CRATE: SpriteId = SpriteId::named("crate");
    pub const CURSOR: SpriteId = SpriteId::named("cursor");
    pub const HEAVY_CRATE: SpriteId = SpriteId::named("heavy_crate");
    pub const JELLY: SpriteId = SpriteId::named("jelly");
    pub const LIFT: SpriteId = SpriteId::named("lift");
    pub const PISTON: SpriteId = SpriteId::named("piston");
    pub const PLANK: SpriteId = SpriteId::named("plank");
}
#[rustfmt::skip]
pub mod fonts {
    use destructure_engine::assets::FontId;

    pub const TEXT: FontId = FontId::named("text");
}
