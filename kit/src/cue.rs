//! The moments at which the kit makes a sound and particles.

use destructure_engine::prelude::*;

macro_rules! cues {
    ($($(#[$doc:meta])* $cue:ident = $name:literal, $priority:ident;)*) => {
        /// Something that happens. It plays the sound and the effect of its name, such as
        /// `sounds/jump.wav` and `effects/jump.toml`, if the game has them; or see
        /// [`Rules::cue`](crate::Rules::cue).
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Cue {
            $($(#[$doc])* $cue,)*
        }

        impl Cue {
            /// The effect and the sound of its name.
            pub const fn named(self) -> (EffectId, Sound) {
                match self {
                    $(Self::$cue => const {
                        let sound = Sound::new(SoundId::named($name)).priority(Priority::$priority);
                        (EffectId::named($name), sound)
                    })*
                }
            }
        }
    };
}

cues! {
    /// The hero jumps.
    Jump = "jump", Normal;
    /// He lands.
    Land = "land", Low;
    /// He slides or dashes.
    Slide = "slide", Normal;
    /// He meets water.
    Splash = "splash", Normal;
    /// He loses health.
    Hurt = "hurt", High;
    /// He dies.
    Die = "die", High;
    /// He fires.
    Shoot = "shoot", Normal;
    /// He begins a melee attack.
    Attack = "attack", Normal;
    /// An entity loses health.
    Hit = "hit", Normal;
    /// An entity dies.
    Defeat = "defeat", Normal;
    /// A shot is stopped.
    Ricochet = "ricochet", Low;
    /// A block breaks.
    Break = "break", Normal;
    /// A pickup is taken.
    Pickup = "pickup", Normal;
    /// A checkpoint is reached.
    Checkpoint = "checkpoint", Normal;
    /// A switch or a plate changes.
    Switch = "switch", Normal;
    /// A gate begins to move.
    Gate = "gate", Normal;
    /// A door is entered.
    Door = "door", Normal;
}
