//! The names of this game's assets. `destructure` rewrites this file: do not edit it.
#![allow(dead_code, missing_docs)]
pub mod levels { pub const YARD: destructure_engine::assets::LevelId = destructure_engine::assets::LevelId::named("yard"); }
pub mod tuning { pub const HERO: destructure_engine::assets::TuningId = destructure_engine::assets::TuningId::named("hero"); }
pub mod sprites { use destructure_engine::assets::SpriteId;
pub const CRATE: SpriteId = SpriteId::named("crate");
pub const BALL: SpriteId = SpriteId::named("ball");
pub const LIFT: SpriteId = SpriteId::named("lift");
pub const WALKER_WALK: SpriteId = SpriteId::named("walker/walk");
pub const HERO_IDLE: SpriteId = SpriteId::named("hero/idle");
pub const HERO_WALK: SpriteId = SpriteId::named("hero/walk");
pub const HERO_PUSH: SpriteId = SpriteId::named("hero/push");
pub const HERO_JUMP: SpriteId = SpriteId::named("hero/jump");
pub const HERO_FALL: SpriteId = SpriteId::named("hero/fall");
pub const HERO_SLIDE: SpriteId = SpriteId::named("hero/slide");
pub const HERO_CLIMB: SpriteId = SpriteId::named("hero/climb");
pub const HERO_HURT: SpriteId = SpriteId::named("hero/hurt");
}
