//! The names of this game's assets. `destructure` rewrites this file: do not edit it.
#![allow(dead_code, missing_docs)]
#[rustfmt::skip] pub mod levels {
    use destructure_engine::assets::LevelId;
    pub const CHURN: LevelId = LevelId::named("churn");
    pub const GORGE: LevelId = LevelId::named("gorge");
    pub const HILLS: LevelId = LevelId::named("hills");
    pub const PIT: LevelId = LevelId::named("pit");
    pub const YARD: LevelId = LevelId::named("yard");
}
#[rustfmt::skip] pub mod sprites {
    use destructure_engine::assets::SpriteId;
    pub const BALL: SpriteId = SpriteId::named("ball");
    pub const BALL_ROLL: SpriteId = SpriteId::named("ball/roll");
    pub const BLOCK: SpriteId = SpriteId::named("block");
    pub const BLOCK_IDLE: SpriteId = SpriteId::named("block/idle");
    pub const BOMB: SpriteId = SpriteId::named("bomb");
    pub const BOMB_FLASH: SpriteId = SpriteId::named("bomb/flash");
    pub const BOMB_IDLE: SpriteId = SpriteId::named("bomb/idle");
    pub const BOMB_LIT: SpriteId = SpriteId::named("bomb/lit");
    pub const CRATE: SpriteId = SpriteId::named("crate");
    pub const CRATE_IDLE: SpriteId = SpriteId::named("crate/idle");
    pub const CURSOR: SpriteId = SpriteId::named("cursor");
    pub const CURSOR_BLOCKED: SpriteId = SpriteId::named("cursor/blocked");
    pub const CURSOR_IDLE: SpriteId = SpriteId::named("cursor/idle");
    pub const HEAVY_CRATE: SpriteId = SpriteId::named("heavy_crate");
    pub const HEAVY_CRATE_IDLE: SpriteId = SpriteId::named("heavy_crate/idle");
    pub const JELLY: SpriteId = SpriteId::named("jelly");
    pub const JELLY_FLYING: SpriteId = SpriteId::named("jelly/flying");
    pub const JELLY_HAPPY: SpriteId = SpriteId::named("jelly/happy");
    pub const JELLY_IDLE: SpriteId = SpriteId::named("jelly/idle");
    pub const JELLY_SAD: SpriteId = SpriteId::named("jelly/sad");
    pub const LIFT: SpriteId = SpriteId::named("lift");
    pub const LIFT_IDLE: SpriteId = SpriteId::named("lift/idle");
    pub const PISTON: SpriteId = SpriteId::named("piston");
    pub const PISTON_IDLE: SpriteId = SpriteId::named("piston/idle");
    pub const PISTON_SLAM: SpriteId = SpriteId::named("piston/slam");
    pub const PLANK: SpriteId = SpriteId::named("plank");
    pub const PLANK_IDLE: SpriteId = SpriteId::named("plank/idle");
}
#[rustfmt::skip] pub mod fonts {
    use destructure_engine::assets::FontId;
    pub const TEXT: FontId = FontId::named("text");
}
