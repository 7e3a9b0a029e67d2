//! The names of this game's assets. `destructure` rewrites this file: do not edit it.
#![allow(dead_code, missing_docs)]
#[rustfmt::skip] pub mod levels {
    use destructure_engine::assets::LevelId;
    pub const MEADOW: LevelId = LevelId::named("meadow");
    pub const SPRINGS: LevelId = LevelId::named("springs");
}
#[rustfmt::skip] pub mod pictures {
    use destructure_engine::assets::PictureId;
    pub const MOUNTAINS: PictureId = PictureId::named("pictures/mountains");
}
#[rustfmt::skip] pub mod affine {
    use destructure_engine::assets::AffineId;
    pub const TRACK: AffineId = AffineId::named("track");
}
#[rustfmt::skip] pub mod sprites {
    use destructure_engine::assets::SpriteId;
    pub const BUBBLE: SpriteId = SpriteId::named("bubble");
    pub const CRATE: SpriteId = SpriteId::named("crate");
    pub const HERO: SpriteId = SpriteId::named("hero");
    pub const HERO_IDLE: SpriteId = SpriteId::named("hero/idle");
    pub const HERO_JUMP: SpriteId = SpriteId::named("hero/jump");
    pub const HERO_SLIDE: SpriteId = SpriteId::named("hero/slide");
    pub const HERO_WALK: SpriteId = SpriteId::named("hero/walk");
    pub const STAR: SpriteId = SpriteId::named("star");
}
#[rustfmt::skip] pub mod fonts {
    use destructure_engine::assets::FontId;
    pub const TEXT: FontId = FontId::named("text");
}
#[rustfmt::skip] pub mod effects {
    use destructure_engine::assets::EffectId;
    pub const SPARKLE: EffectId = EffectId::named("sparkle");
}
#[rustfmt::skip] pub mod sounds {
    use destructure_engine::assets::SoundId;
    pub const HUM: SoundId = SoundId::named("hum");
    pub const STAR: SoundId = SoundId::named("star");
}
#[rustfmt::skip] pub mod music {
    use destructure_engine::assets::MusicId;
    pub const FANFARE: MusicId = MusicId::named("fanfare");
    pub const STROLL: MusicId = MusicId::named("stroll");
}
#[rustfmt::skip] pub mod tuning {
    use destructure_engine::assets::TuningId;
    pub const HERO: TuningId = TuningId::named("hero");
}
