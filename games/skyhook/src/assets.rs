//! The names of this game's assets. `destructure` rewrites this file: do not edit it.
#![allow(dead_code, missing_docs)]
#[rustfmt::skip] pub mod levels {
    use destructure_engine::assets::LevelId;
    pub const VALLEY: LevelId = LevelId::named("valley");
}
#[rustfmt::skip] pub mod sprites {
    use destructure_engine::assets::SpriteId;
    pub const AIRSHIP: SpriteId = SpriteId::named("airship");
    pub const AIRSHIP_FLY: SpriteId = SpriteId::named("airship/fly");
    pub const CRATE: SpriteId = SpriteId::named("crate");
    pub const HOOK: SpriteId = SpriteId::named("hook");
    pub const HOOK_OPEN: SpriteId = SpriteId::named("hook/open");
    pub const HOOK_SHUT: SpriteId = SpriteId::named("hook/shut");
    pub const LOGO: SpriteId = SpriteId::named("logo");
    pub const PAD: SpriteId = SpriteId::named("pad");
    pub const PAD_BLINK: SpriteId = SpriteId::named("pad/blink");
    pub const ROPE: SpriteId = SpriteId::named("rope");
    pub const SPLINTER: SpriteId = SpriteId::named("splinter");
    pub const SPLINTER_SPIN: SpriteId = SpriteId::named("splinter/spin");
}
#[rustfmt::skip] pub mod fonts {
    use destructure_engine::assets::FontId;
    pub const TEXT: FontId = FontId::named("text");
}
#[rustfmt::skip] pub mod effects {
    use destructure_engine::assets::EffectId;
    pub const EXHAUST: EffectId = EffectId::named("exhaust");
    pub const SPARKLE: EffectId = EffectId::named("sparkle");
    pub const SPLINTERS: EffectId = EffectId::named("splinters");
}
#[rustfmt::skip] pub mod sounds {
    use destructure_engine::assets::SoundId;
    pub const CHIME: SoundId = SoundId::named("chime");
    pub const CLANK: SoundId = SoundId::named("clank");
    pub const FANFARE: SoundId = SoundId::named("fanfare");
    pub const SMASH: SoundId = SoundId::named("smash");
    pub const TIME_UP: SoundId = SoundId::named("time_up");
}
