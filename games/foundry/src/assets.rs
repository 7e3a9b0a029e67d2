//! The names of this game's assets. `destructure` rewrites this file: do not edit it.
#![allow(dead_code, missing_docs)]
#[rustfmt::skip] pub mod levels {
    use destructure_engine::assets::LevelId;
    pub const CISTERN: LevelId = LevelId::named("cistern");
    pub const CRATE_WORKS: LevelId = LevelId::named("crate_works");
    pub const ENDING: LevelId = LevelId::named("ending");
    pub const FURNACE: LevelId = LevelId::named("furnace");
    pub const GAME_OVER: LevelId = LevelId::named("game_over");
    pub const SELECT: LevelId = LevelId::named("select");
    pub const TITLE: LevelId = LevelId::named("title");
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
    pub const BOSS: SpriteId = SpriteId::named("boss");
    pub const BOSS_ATTACK: SpriteId = SpriteId::named("boss/attack");
    pub const BOSS_CROUCH: SpriteId = SpriteId::named("boss/crouch");
    pub const BOSS_HURT: SpriteId = SpriteId::named("boss/hurt");
    pub const BOSS_IDLE: SpriteId = SpriteId::named("boss/idle");
    pub const BOSS_JUMP: SpriteId = SpriteId::named("boss/jump");
    pub const CHECKPOINT: SpriteId = SpriteId::named("checkpoint");
    pub const CHECKPOINT_OFF: SpriteId = SpriteId::named("checkpoint/off");
    pub const CHECKPOINT_ON: SpriteId = SpriteId::named("checkpoint/on");
    pub const CRATE: SpriteId = SpriteId::named("crate");
    pub const CRATE_IDLE: SpriteId = SpriteId::named("crate/idle");
    pub const DEBRIS: SpriteId = SpriteId::named("debris");
    pub const DEBRIS_METAL: SpriteId = SpriteId::named("debris/metal");
    pub const DEBRIS_STONE: SpriteId = SpriteId::named("debris/stone");
    pub const DEBRIS_WOOD: SpriteId = SpriteId::named("debris/wood");
    pub const DUST: SpriteId = SpriteId::named("dust");
    pub const DUST_PUFF: SpriteId = SpriteId::named("dust/puff");
    pub const ENEMY_SHOT: SpriteId = SpriteId::named("enemy_shot");
    pub const ENEMY_SHOT_FLY: SpriteId = SpriteId::named("enemy_shot/fly");
    pub const EXIT: SpriteId = SpriteId::named("exit");
    pub const EXIT_IDLE: SpriteId = SpriteId::named("exit/idle");
    pub const EXPLOSION: SpriteId = SpriteId::named("explosion");
    pub const EXPLOSION_EXPLODE: SpriteId = SpriteId::named("explosion/explode");
    pub const FLYER: SpriteId = SpriteId::named("flyer");
    pub const FLYER_FLY: SpriteId = SpriteId::named("flyer/fly");
    pub const FLYER_HURT: SpriteId = SpriteId::named("flyer/hurt");
    pub const FLYER_IDLE: SpriteId = SpriteId::named("flyer/idle");
    pub const HEARTS: SpriteId = SpriteId::named("hearts");
    pub const HEARTS_COUNT: SpriteId = SpriteId::named("hearts/count");
    pub const HEAVY_CRATE: SpriteId = SpriteId::named("heavy_crate");
    pub const HEAVY_CRATE_IDLE: SpriteId = SpriteId::named("heavy_crate/idle");
    pub const HERO: SpriteId = SpriteId::named("hero");
    pub const HERO_CLIMB: SpriteId = SpriteId::named("hero/climb");
    pub const HERO_CLIMB_SHOOT: SpriteId = SpriteId::named("hero/climb_shoot");
    pub const HERO_FALL: SpriteId = SpriteId::named("hero/fall");
    pub const HERO_HEAD: SpriteId = SpriteId::named("hero/head");
    pub const HERO_HURT: SpriteId = SpriteId::named("hero/hurt");
    pub const HERO_IDLE: SpriteId = SpriteId::named("hero/idle");
    pub const HERO_JUMP: SpriteId = SpriteId::named("hero/jump");
    pub const HERO_JUMP_SHOOT: SpriteId = SpriteId::named("hero/jump_shoot");
    pub const HERO_PUSH: SpriteId = SpriteId::named("hero/push");
    pub const HERO_SHOOT: SpriteId = SpriteId::named("hero/shoot");
    pub const HERO_SLIDE: SpriteId = SpriteId::named("hero/slide");
    pub const HERO_WALK: SpriteId = SpriteId::named("hero/walk");
    pub const HERO_WALK_SHOOT: SpriteId = SpriteId::named("hero/walk_shoot");
    pub const HERO_WIN: SpriteId = SpriteId::named("hero/win");
    pub const HOPPER: SpriteId = SpriteId::named("hopper");
    pub const HOPPER_CROUCH: SpriteId = SpriteId::named("hopper/crouch");
    pub const HOPPER_FALL: SpriteId = SpriteId::named("hopper/fall");
    pub const HOPPER_HURT: SpriteId = SpriteId::named("hopper/hurt");
    pub const HOPPER_IDLE: SpriteId = SpriteId::named("hopper/idle");
    pub const HOPPER_JUMP: SpriteId = SpriteId::named("hopper/jump");
    pub const HUD: SpriteId = SpriteId::named("hud");
    pub const HUD_ARROW: SpriteId = SpriteId::named("hud/arrow");
    pub const HUD_BOSS_EMPTY: SpriteId = SpriteId::named("hud/boss_empty");
    pub const HUD_BOSS_FULL: SpriteId = SpriteId::named("hud/boss_full");
    pub const HUD_HEAD: SpriteId = SpriteId::named("hud/head");
    pub const HUD_HEALTH_EMPTY: SpriteId = SpriteId::named("hud/health_empty");
    pub const HUD_HEALTH_FULL: SpriteId = SpriteId::named("hud/health_full");
    pub const LIFT: SpriteId = SpriteId::named("lift");
    pub const LIFT_IDLE: SpriteId = SpriteId::named("lift/idle");
    pub const LIVES: SpriteId = SpriteId::named("lives");
    pub const LIVES_COUNT: SpriteId = SpriteId::named("lives/count");
    pub const LOGO: SpriteId = SpriteId::named("logo");
    pub const LOGO_IDLE: SpriteId = SpriteId::named("logo/idle");
    pub const PICKUP: SpriteId = SpriteId::named("pickup");
    pub const PICKUP_HEALTH: SpriteId = SpriteId::named("pickup/health");
    pub const PICKUP_LIFE: SpriteId = SpriteId::named("pickup/life");
    pub const PISTON: SpriteId = SpriteId::named("piston");
    pub const PISTON_IDLE: SpriteId = SpriteId::named("piston/idle");
    pub const PISTON_ROD: SpriteId = SpriteId::named("piston_rod");
    pub const PISTON_ROD_IDLE: SpriteId = SpriteId::named("piston_rod/idle");
    pub const PISTON_SLAM: SpriteId = SpriteId::named("piston/slam");
    pub const PLANK: SpriteId = SpriteId::named("plank");
    pub const PLANK_IDLE: SpriteId = SpriteId::named("plank/idle");
    pub const SHOT: SpriteId = SpriteId::named("shot");
    pub const SHOT_FLY: SpriteId = SpriteId::named("shot/fly");
    pub const SHOT_HIT: SpriteId = SpriteId::named("shot/hit");
    pub const SPARK: SpriteId = SpriteId::named("spark");
    pub const SPARK_SPARK: SpriteId = SpriteId::named("spark/spark");
    pub const SPLASH: SpriteId = SpriteId::named("splash");
    pub const SPLASH_DROP: SpriteId = SpriteId::named("splash/drop");
    pub const SPLASH_SPLASH: SpriteId = SpriteId::named("splash/splash");
    pub const STAGE_ICON: SpriteId = SpriteId::named("stage_icon");
    pub const STAGE_ICON_CLEARED: SpriteId = SpriteId::named("stage_icon/cleared");
    pub const STAGE_ICON_STAGE1: SpriteId = SpriteId::named("stage_icon/stage1");
    pub const STAGE_ICON_STAGE2: SpriteId = SpriteId::named("stage_icon/stage2");
    pub const STAGE_ICON_STAGE3: SpriteId = SpriteId::named("stage_icon/stage3");
    pub const TURRET: SpriteId = SpriteId::named("turret");
    pub const TURRET_CHARGE: SpriteId = SpriteId::named("turret/charge");
    pub const TURRET_HURT: SpriteId = SpriteId::named("turret/hurt");
    pub const TURRET_IDLE: SpriteId = SpriteId::named("turret/idle");
    pub const TURRET_SHOOT: SpriteId = SpriteId::named("turret/shoot");
    pub const WALKER: SpriteId = SpriteId::named("walker");
    pub const WALKER_DIE: SpriteId = SpriteId::named("walker/die");
    pub const WALKER_HURT: SpriteId = SpriteId::named("walker/hurt");
    pub const WALKER_IDLE: SpriteId = SpriteId::named("walker/idle");
    pub const WALKER_WALK: SpriteId = SpriteId::named("walker/walk");
}
#[rustfmt::skip] pub mod swaps {
    use destructure_engine::assets::SwapId;
    pub const PLAYER_2: SwapId = SwapId::named("player_2");
    pub const PLAYER_3: SwapId = SwapId::named("player_3");
    pub const PLAYER_4: SwapId = SwapId::named("player_4");
}
#[rustfmt::skip] pub mod fonts {
    use destructure_engine::assets::FontId;
    pub const TEXT: FontId = FontId::named("text");
}
#[rustfmt::skip] pub mod effects {
    use destructure_engine::assets::EffectId;
    pub const DEBRIS: EffectId = EffectId::named("debris");
    pub const DUST: EffectId = EffectId::named("dust");
    pub const EMBER: EffectId = EffectId::named("ember");
    pub const EXPLOSION: EffectId = EffectId::named("explosion");
    pub const RICOCHET: EffectId = EffectId::named("ricochet");
    pub const RIPPLE: EffectId = EffectId::named("ripple");
    pub const SCRAP: EffectId = EffectId::named("scrap");
    pub const SLAM: EffectId = EffectId::named("slam");
    pub const SPARK: EffectId = EffectId::named("spark");
    pub const SPARKLE: EffectId = EffectId::named("sparkle");
    pub const SPLASH: EffectId = EffectId::named("splash");
    pub const SPLINTERS: EffectId = EffectId::named("splinters");
    pub const WRECK: EffectId = EffectId::named("wreck");
}
#[rustfmt::skip] pub mod sounds {
    use destructure_engine::assets::SoundId;
    pub const CHECKPOINT: SoundId = SoundId::named("checkpoint");
    pub const CLEAR: SoundId = SoundId::named("clear");
    pub const CRUSH: SoundId = SoundId::named("crush");
    pub const DIE: SoundId = SoundId::named("die");
    pub const EXPLOSION: SoundId = SoundId::named("explosion");
    pub const HIT: SoundId = SoundId::named("hit");
    pub const HURT: SoundId = SoundId::named("hurt");
    pub const JUMP: SoundId = SoundId::named("jump");
    pub const LAND: SoundId = SoundId::named("land");
    pub const MENU_ACCEPT: SoundId = SoundId::named("menu_accept");
    pub const MENU_MOVE: SoundId = SoundId::named("menu_move");
    pub const PAUSE: SoundId = SoundId::named("pause");
    pub const PICKUP: SoundId = SoundId::named("pickup");
    pub const SHOOT: SoundId = SoundId::named("shoot");
    pub const SLIDE: SoundId = SoundId::named("slide");
    pub const SPLASH: SoundId = SoundId::named("splash");
    pub const SQUISH: SoundId = SoundId::named("squish");
}
#[rustfmt::skip] pub mod music {
    use destructure_engine::assets::MusicId;
    pub const BOSS: MusicId = MusicId::named("boss");
    pub const ENDING: MusicId = MusicId::named("ending");
    pub const GAME_OVER: MusicId = MusicId::named("game_over");
    pub const STAGE1: MusicId = MusicId::named("stage1");
    pub const STAGE2: MusicId = MusicId::named("stage2");
    pub const STAGE3: MusicId = MusicId::named("stage3");
    pub const TITLE: MusicId = MusicId::named("title");
}
#[rustfmt::skip] pub mod tuning {
    use destructure_engine::assets::TuningId;
    pub const BOSS: TuningId = TuningId::named("boss");
    pub const HERO: TuningId = TuningId::named("hero");
    pub const HOPPER: TuningId = TuningId::named("hopper");
    pub const WALKER: TuningId = TuningId::named("walker");
}
#[rustfmt::skip] pub mod numbers {
    use destructure_engine::assets::NumberId;
    pub const SOLVER_BALL_BOUNCE: NumberId = NumberId::named("solver/ball/bounce");
    pub const SOLVER_BALL_FRICTION: NumberId = NumberId::named("solver/ball/friction");
    pub const SOLVER_BALL_STIFFNESS: NumberId = NumberId::named("solver/ball/stiffness");
    pub const SOLVER_CRATE_BOUNCE: NumberId = NumberId::named("solver/crate/bounce");
    pub const SOLVER_CRATE_FRICTION: NumberId = NumberId::named("solver/crate/friction");
    pub const SOLVER_CRATE_STIFFNESS: NumberId = NumberId::named("solver/crate/stiffness");
    pub const SOLVER_GRAVITY: NumberId = NumberId::named("solver/gravity");
}
#[rustfmt::skip] pub mod points {
    use destructure_engine::assets::PointId;
    pub const HUD_BOSS: PointId = PointId::named("hud/boss");
    pub const HUD_HEALTH: PointId = PointId::named("hud/health");
    pub const HUD_LIVES: PointId = PointId::named("hud/lives");
    pub const MENUS_LOGO: PointId = PointId::named("menus/logo");
    pub const MENUS_STAGES: PointId = PointId::named("menus/stages");
    pub const MENUS_TITLE: PointId = PointId::named("menus/title");
}
