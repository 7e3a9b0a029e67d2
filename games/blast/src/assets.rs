//! The names of this game's assets. `destructure` rewrites this file: do not edit it.
#![allow(dead_code, missing_docs)]
#[rustfmt::skip] pub mod levels {
    use destructure_engine::assets::LevelId;
    pub const CHIMNEY: LevelId = LevelId::named("chimney");
    pub const FERRY: LevelId = LevelId::named("ferry");
    pub const HEDGE: LevelId = LevelId::named("hedge");
    pub const HOME: LevelId = LevelId::named("home");
    pub const HOP: LevelId = LevelId::named("hop");
    pub const MEADOW: LevelId = LevelId::named("meadow");
    pub const RELAY: LevelId = LevelId::named("relay");
    pub const SKITTLES: LevelId = LevelId::named("skittles");
    pub const VAULT: LevelId = LevelId::named("vault");
}
#[rustfmt::skip] pub mod sprites {
    use destructure_engine::assets::SpriteId;
    pub const BALL: SpriteId = SpriteId::named("ball");
    pub const BALL_ROLL: SpriteId = SpriteId::named("ball/roll");
    pub const BOMB: SpriteId = SpriteId::named("bomb");
    pub const BOMB_FLASH: SpriteId = SpriteId::named("bomb/flash");
    pub const BOMB_IDLE: SpriteId = SpriteId::named("bomb/idle");
    pub const BOMB_LIT: SpriteId = SpriteId::named("bomb/lit");
    pub const CONFETTI: SpriteId = SpriteId::named("confetti");
    pub const CONFETTI_BLUE: SpriteId = SpriteId::named("confetti/blue");
    pub const CONFETTI_GREEN: SpriteId = SpriteId::named("confetti/green");
    pub const CONFETTI_PINK: SpriteId = SpriteId::named("confetti/pink");
    pub const CONFETTI_YELLOW: SpriteId = SpriteId::named("confetti/yellow");
    pub const CRATE: SpriteId = SpriteId::named("crate");
    pub const CRATE_IDLE: SpriteId = SpriteId::named("crate/idle");
    pub const CURSOR: SpriteId = SpriteId::named("cursor");
    pub const CURSOR_BLOCKED: SpriteId = SpriteId::named("cursor/blocked");
    pub const CURSOR_IDLE: SpriteId = SpriteId::named("cursor/idle");
    pub const DUST: SpriteId = SpriteId::named("dust");
    pub const DUST_PUFF: SpriteId = SpriteId::named("dust/puff");
    pub const EXPLOSION: SpriteId = SpriteId::named("explosion");
    pub const EXPLOSION_EXPLODE: SpriteId = SpriteId::named("explosion/explode");
    pub const GOAL: SpriteId = SpriteId::named("goal");
    pub const GOAL_IDLE: SpriteId = SpriteId::named("goal/idle");
    pub const HUD: SpriteId = SpriteId::named("hud");
    pub const HUD_ARROW: SpriteId = SpriteId::named("hud/arrow");
    pub const HUD_BOMB: SpriteId = SpriteId::named("hud/bomb");
    pub const HUD_BOMB_USED: SpriteId = SpriteId::named("hud/bomb_used");
    pub const JELLY: SpriteId = SpriteId::named("jelly");
    pub const JELLY_FLYING: SpriteId = SpriteId::named("jelly/flying");
    pub const JELLY_HAPPY: SpriteId = SpriteId::named("jelly/happy");
    pub const JELLY_IDLE: SpriteId = SpriteId::named("jelly/idle");
    pub const JELLY_SAD: SpriteId = SpriteId::named("jelly/sad");
    pub const LEVEL_ICON: SpriteId = SpriteId::named("level_icon");
    pub const LEVEL_ICON_LOCKED: SpriteId = SpriteId::named("level_icon/locked");
    pub const LEVEL_ICON_OPEN: SpriteId = SpriteId::named("level_icon/open");
    pub const LEVEL_ICON_SELECTED: SpriteId = SpriteId::named("level_icon/selected");
    pub const LOGO: SpriteId = SpriteId::named("logo");
    pub const LOGO_IDLE: SpriteId = SpriteId::named("logo/idle");
    pub const PLANK: SpriteId = SpriteId::named("plank");
    pub const PLANK_IDLE: SpriteId = SpriteId::named("plank/idle");
    pub const SPARK: SpriteId = SpriteId::named("spark");
    pub const SPARK_SPARK: SpriteId = SpriteId::named("spark/spark");
    pub const STAR: SpriteId = SpriteId::named("star");
    pub const STAR_EMPTY: SpriteId = SpriteId::named("star/empty");
    pub const STAR_FULL: SpriteId = SpriteId::named("star/full");
}
#[rustfmt::skip] pub mod fonts {
    use destructure_engine::assets::FontId;
    pub const TEXT: FontId = FontId::named("text");
}
#[rustfmt::skip] pub mod effects {
    use destructure_engine::assets::EffectId;
    pub const CONFETTI: EffectId = EffectId::named("confetti");
    pub const CONFETTI_BLUE: EffectId = EffectId::named("confetti_blue");
    pub const CONFETTI_GREEN: EffectId = EffectId::named("confetti_green");
    pub const CONFETTI_YELLOW: EffectId = EffectId::named("confetti_yellow");
    pub const DUST: EffectId = EffectId::named("dust");
    pub const EXPLOSION: EffectId = EffectId::named("explosion");
    pub const RUBBLE: EffectId = EffectId::named("rubble");
    pub const SPARK: EffectId = EffectId::named("spark");
}
#[rustfmt::skip] pub mod sounds {
    use destructure_engine::assets::SoundId;
    pub const BOUNCE: SoundId = SoundId::named("bounce");
    pub const EXPLOSION: SoundId = SoundId::named("explosion");
    pub const FUSE: SoundId = SoundId::named("fuse");
    pub const LOSE: SoundId = SoundId::named("lose");
    pub const MENU_ACCEPT: SoundId = SoundId::named("menu_accept");
    pub const MENU_MOVE: SoundId = SoundId::named("menu_move");
    pub const PLACE: SoundId = SoundId::named("place");
    pub const REMOVE: SoundId = SoundId::named("remove");
    pub const WIN: SoundId = SoundId::named("win");
}
#[rustfmt::skip] pub mod music {
    use destructure_engine::assets::MusicId;
    pub const ENDING: MusicId = MusicId::named("ending");
    pub const PUZZLE: MusicId = MusicId::named("puzzle");
    pub const TITLE: MusicId = MusicId::named("title");
}
