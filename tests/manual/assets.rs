//! What a game's `src/assets.rs` would hold, if it had every asset that the manual names.

macro_rules! assets {
    ($($module:ident: $id:ident = $($name:ident)*;)*) => {$(
        pub mod $module {
            use destructure_engine::assets::$id;
            $(pub const $name: $id = $id::named(stringify!($name));)*
        }
    )*};
}

assets! {
    affine: AffineId = TRACK;
    boxes: BoxId = HIT;
    commands: CommandId = GIVE;
    events: EventId = FOOTSTEP;
    flags: FlagId = BOOTS CLEARED;
    fonts: FontId = TEXT;
    layers: LayerId = CLOUDS;
    levels: LevelId = GLADE MEADOW SPRINGS;
    music: MusicId = STROLL;
    numbers: NumberId = HUD_BLINK_TICKS;
    points: PointId = HUD_HEALTH;
    sounds: SoundId = HUM STAR STEP;
    sprites: SpriteId = BAT CRATE CURSOR GUARD_SWING HERO HERO_JUMP HERO_WALK PANEL SEED STAR;
    swaps: SwapId = PLAYER_2;
}
