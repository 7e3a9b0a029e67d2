//! The names of this game's assets. `destructure` rewrites this file: do not edit it.
#![allow(dead_code, missing_docs)]
#[rustfmt::skip] pub mod levels {
    use destructure_engine::assets::LevelId;
    pub const CRYPT: LevelId = LevelId::named("crypt");
    pub const GLADE: LevelId = LevelId::named("glade");
    pub const HEIGHTS: LevelId = LevelId::named("heights");
    pub const LAIR: LevelId = LevelId::named("lair");
    pub const RUINS: LevelId = LevelId::named("ruins");
    pub const SHAFT: LevelId = LevelId::named("shaft");
    pub const SHRINE: LevelId = LevelId::named("shrine");
    pub const WOODS: LevelId = LevelId::named("woods");
}
#[rustfmt::skip] pub mod pictures {
    use destructure_engine::assets::PictureId;
    pub const ENDING: PictureId = PictureId::named("pictures/ending");
    pub const TITLE: PictureId = PictureId::named("pictures/title");
}
#[rustfmt::skip] pub mod sprites {
    use destructure_engine::assets::SpriteId;
    pub const BAT: SpriteId = SpriteId::named("bat");
    pub const BAT_FLY: SpriteId = SpriteId::named("bat/fly");
    pub const BEETLE: SpriteId = SpriteId::named("beetle");
    pub const BEETLE_WALK: SpriteId = SpriteId::named("beetle/walk");
    pub const CHECKPOINT: SpriteId = SpriteId::named("checkpoint");
    pub const CHECKPOINT_OFF: SpriteId = SpriteId::named("checkpoint/off");
    pub const CHECKPOINT_ON: SpriteId = SpriteId::named("checkpoint/on");
    pub const CHIP: SpriteId = SpriteId::named("chip");
    pub const CHIP_SPIN: SpriteId = SpriteId::named("chip/spin");
    pub const CRATE: SpriteId = SpriteId::named("crate");
    pub const CURSOR: SpriteId = SpriteId::named("cursor");
    pub const CURSOR_ARROW: SpriteId = SpriteId::named("cursor/arrow");
    pub const DOOR: SpriteId = SpriteId::named("door");
    pub const DOOR_GLOW: SpriteId = SpriteId::named("door/glow");
    pub const DUST: SpriteId = SpriteId::named("dust");
    pub const DUST_PUFF: SpriteId = SpriteId::named("dust/puff");
    pub const ELDER: SpriteId = SpriteId::named("elder");
    pub const ELDER_IDLE: SpriteId = SpriteId::named("elder/idle");
    pub const GATE: SpriteId = SpriteId::named("gate");
    pub const GEM_ICON: SpriteId = SpriteId::named("gem_icon");
    pub const GUARDIAN: SpriteId = SpriteId::named("guardian");
    pub const GUARDIAN_IDLE: SpriteId = SpriteId::named("guardian/idle");
    pub const GUARDIAN_LEAP: SpriteId = SpriteId::named("guardian/leap");
    pub const HEART: SpriteId = SpriteId::named("heart");
    pub const HEART_EMPTY: SpriteId = SpriteId::named("heart/empty");
    pub const HEART_FULL: SpriteId = SpriteId::named("heart/full");
    pub const HERO: SpriteId = SpriteId::named("hero");
    pub const HERO_ATTACK: SpriteId = SpriteId::named("hero/attack");
    pub const HERO_CLIMB: SpriteId = SpriteId::named("hero/climb");
    pub const HERO_FALL: SpriteId = SpriteId::named("hero/fall");
    pub const HERO_HURT: SpriteId = SpriteId::named("hero/hurt");
    pub const HERO_IDLE: SpriteId = SpriteId::named("hero/idle");
    pub const HERO_JUMP: SpriteId = SpriteId::named("hero/jump");
    pub const HERO_PUSH: SpriteId = SpriteId::named("hero/push");
    pub const HERO_WALK: SpriteId = SpriteId::named("hero/walk");
    pub const PANEL: SpriteId = SpriteId::named("panel");
    pub const PICKUP: SpriteId = SpriteId::named("pickup");
    pub const PICKUP_BOOTS: SpriteId = SpriteId::named("pickup/boots");
    pub const PICKUP_GEM: SpriteId = SpriteId::named("pickup/gem");
    pub const PICKUP_HEALTH: SpriteId = SpriteId::named("pickup/health");
    pub const PLATE: SpriteId = SpriteId::named("plate");
    pub const PLATE_OFF: SpriteId = SpriteId::named("plate/off");
    pub const PLATE_ON: SpriteId = SpriteId::named("plate/on");
    pub const PORTRAITS: SpriteId = SpriteId::named("portraits");
    pub const PORTRAITS_ELDER: SpriteId = SpriteId::named("portraits/elder");
    pub const PORTRAITS_GUARDIAN: SpriteId = SpriteId::named("portraits/guardian");
    pub const PORTRAITS_HERO: SpriteId = SpriteId::named("portraits/hero");
    pub const PROMPT: SpriteId = SpriteId::named("prompt");
    pub const PROMPT_BOB: SpriteId = SpriteId::named("prompt/bob");
    pub const SEED: SpriteId = SpriteId::named("seed");
    pub const SEED_FLY: SpriteId = SpriteId::named("seed/fly");
    pub const SPITTER: SpriteId = SpriteId::named("spitter");
    pub const SPITTER_IDLE: SpriteId = SpriteId::named("spitter/idle");
    pub const SPITTER_SPIT: SpriteId = SpriteId::named("spitter/spit");
    pub const STAR: SpriteId = SpriteId::named("star");
    pub const STAR_FLASH: SpriteId = SpriteId::named("star/flash");
    pub const SWITCH: SpriteId = SpriteId::named("switch");
    pub const SWITCH_OFF: SpriteId = SpriteId::named("switch/off");
    pub const SWITCH_ON: SpriteId = SpriteId::named("switch/on");
}
#[rustfmt::skip] pub mod boxes {
    use destructure_engine::assets::BoxId;
    pub const HIT: BoxId = BoxId::named("hit");
}
#[rustfmt::skip] pub mod fonts {
    use destructure_engine::assets::FontId;
    pub const TEXT: FontId = FontId::named("text");
}
#[rustfmt::skip] pub mod effects {
    use destructure_engine::assets::EffectId;
    pub const BREAK: EffectId = EffectId::named("break");
    pub const CHECKPOINT: EffectId = EffectId::named("checkpoint");
    pub const DEFEAT: EffectId = EffectId::named("defeat");
    pub const DIE: EffectId = EffectId::named("die");
    pub const FLASH: EffectId = EffectId::named("flash");
    pub const GATE: EffectId = EffectId::named("gate");
    pub const HIT: EffectId = EffectId::named("hit");
    pub const HURT: EffectId = EffectId::named("hurt");
    pub const JUMP: EffectId = EffectId::named("jump");
    pub const LAND: EffectId = EffectId::named("land");
    pub const PICKUP: EffectId = EffectId::named("pickup");
    pub const RICOCHET: EffectId = EffectId::named("ricochet");
    pub const SLAM: EffectId = EffectId::named("slam");
    pub const SPLASH: EffectId = EffectId::named("splash");
    pub const SWITCH: EffectId = EffectId::named("switch");
}
#[rustfmt::skip] pub mod sounds {
    use destructure_engine::assets::SoundId;
    pub const ATTACK: SoundId = SoundId::named("attack");
    pub const BREAK: SoundId = SoundId::named("break");
    pub const CHECKPOINT: SoundId = SoundId::named("checkpoint");
    pub const DEFEAT: SoundId = SoundId::named("defeat");
    pub const DIE: SoundId = SoundId::named("die");
    pub const DOOR: SoundId = SoundId::named("door");
    pub const GATE: SoundId = SoundId::named("gate");
    pub const HIT: SoundId = SoundId::named("hit");
    pub const HURT: SoundId = SoundId::named("hurt");
    pub const JUMP: SoundId = SoundId::named("jump");
    pub const LAND: SoundId = SoundId::named("land");
    pub const MENU_ACCEPT: SoundId = SoundId::named("menu_accept");
    pub const MENU_MOVE: SoundId = SoundId::named("menu_move");
    pub const PAUSE: SoundId = SoundId::named("pause");
    pub const PICKUP: SoundId = SoundId::named("pickup");
    pub const RICOCHET: SoundId = SoundId::named("ricochet");
    pub const SHOOT: SoundId = SoundId::named("shoot");
    pub const SLAM: SoundId = SoundId::named("slam");
    pub const SPLASH: SoundId = SoundId::named("splash");
    pub const SWITCH: SoundId = SoundId::named("switch");
}
#[rustfmt::skip] pub mod music {
    use destructure_engine::assets::MusicId;
    pub const BOSS: MusicId = MusicId::named("boss");
    pub const CAVE: MusicId = MusicId::named("cave");
    pub const FOREST: MusicId = MusicId::named("forest");
    pub const TITLE: MusicId = MusicId::named("title");
}
#[rustfmt::skip] pub mod tuning {
    use destructure_engine::assets::TuningId;
    pub const BEETLE: TuningId = TuningId::named("beetle");
    pub const GUARDIAN: TuningId = TuningId::named("guardian");
    pub const HERO: TuningId = TuningId::named("hero");
}
#[rustfmt::skip] pub mod nodes {
    use destructure_engine::assets::NodeId;
    pub const BOOTS: NodeId = NodeId::named("Boots");
    pub const ELDER: NodeId = NodeId::named("Elder");
    pub const GUARDIAN: NodeId = NodeId::named("Guardian");
    pub const VICTORY: NodeId = NodeId::named("Victory");
}
#[rustfmt::skip] pub mod flags {
    use destructure_engine::assets::FlagId;
    pub const BOOTS: FlagId = FlagId::named("boots");
    pub const BRAVE: FlagId = FlagId::named("brave");
    pub const GEMS: FlagId = FlagId::named("gems");
}
#[rustfmt::skip] pub mod commands {
    use destructure_engine::assets::CommandId;
    pub const END: CommandId = CommandId::named("end");
    pub const SHAKE: CommandId = CommandId::named("shake");
}
#[rustfmt::skip] pub mod languages {
    use destructure_engine::assets::LanguageId;
    pub const ENGLISH: LanguageId = LanguageId::named("English");
    pub const FRANCAIS: LanguageId = LanguageId::named("Français");
}
