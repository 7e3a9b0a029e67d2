//! What is kept in the save.

use destructure_engine::prelude::*;

use crate::campaign::STAGES;

#[derive(Clone, Default, State)]
pub struct Progress {
    /// The best time of each stage that has been cleared, in seconds.
    pub best: [Option<u16>; STAGES.len()],
    pub music: Volume,
    pub effects: Volume,
}

impl SaveData for Progress {
    const GAME: &str = "Foundry";
    const VERSION: u16 = 1;
}

impl Progress {
    /// The last stage opens once the others have been cleared.
    pub fn is_open(&self, stage: usize) -> bool {
        let others = &self.best[..STAGES.len() - 1];
        stage < others.len() || others.iter().all(Option::is_some)
    }

    pub fn apply_volumes(&self, cx: &mut Context) {
        cx.audio.set_music_volume(self.music.share());
        cx.audio.set_effects_volume(self.effects.share());
    }
}

/// A setting from silent to [`Volume::LOUDEST`].
#[derive(Clone, Copy, State)]
pub struct Volume(pub u8);

impl Volume {
    pub const LOUDEST: u8 = 8;

    pub fn turn(&mut self, way: Facing) {
        self.0 = match way {
            Facing::Left => self.0.saturating_sub(1),
            Facing::Right => self.0.saturating_add(1).min(Self::LOUDEST),
        };
    }

    fn share(self) -> Fix {
        ratio(self.0.into(), Self::LOUDEST.into())
    }
}

impl Default for Volume {
    fn default() -> Self {
        Self(Self::LOUDEST)
    }
}
