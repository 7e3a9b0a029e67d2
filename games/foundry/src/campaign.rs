//! What lasts from stage to stage.

use destructure_engine::assets::MusicId;
use destructure_engine::prelude::*;

use crate::assets::{levels, music, sprites};
use crate::progress::Progress;

pub struct StageInfo {
    pub name: &'static str,
    pub level: LevelId,
    pub music: MusicId,
    pub icon: SpriteId,
}

pub const STAGES: [StageInfo; 3] = [
    StageInfo {
        name: "CRATE WORKS",
        level: levels::CRATE_WORKS,
        music: music::STAGE1,
        icon: sprites::STAGE_ICON_STAGE1,
    },
    StageInfo {
        name: "THE CISTERN",
        level: levels::CISTERN,
        music: music::STAGE2,
        icon: sprites::STAGE_ICON_STAGE2,
    },
    StageInfo {
        name: "THE FURNACE",
        level: levels::FURNACE,
        music: music::STAGE3,
        icon: sprites::STAGE_ICON_STAGE3,
    },
];

const LIVES: u8 = 4;

#[derive(Clone, State)]
pub struct Campaign {
    pub progress: Progress,
    /// Whether the save is from a later version of the game, and so is left alone.
    pub save_is_newer: bool,
    /// Which of the [`STAGES`] is being played.
    pub chosen: u8,
    /// The level that is played over and over in place of them, if the game was started on one.
    bare: Option<LevelId>,
}

impl Campaign {
    pub fn load(cx: &mut Context) -> Self {
        let saved = cx.save.load::<Progress>();
        let save_is_newer = matches!(saved, Err(LoadError::Newer));
        let progress = saved.unwrap_or_default();
        progress.apply_volumes(cx);
        Self { progress, save_is_newer, chosen: 0, bare: cx.chosen_level() }
    }

    pub fn save(&mut self, cx: &mut Context) {
        self.save_is_newer = cx.save.store(&self.progress).is_err();
    }

    pub fn erase(&mut self, cx: &mut Context) {
        cx.save.erase();
        self.progress.best = Default::default();
        self.save(cx);
    }

    /// Notes that the chosen stage was cleared. True if it never was as quickly.
    pub fn record(&mut self, cx: &mut Context, seconds: u16) -> bool {
        let Some(best) = self.progress.best.get_mut(usize::from(self.chosen)) else { return false };
        let is_record = best.is_none_or(|best| seconds < best);
        if is_record {
            *best = Some(seconds);
            self.save(cx);
        }
        is_record
    }

    pub const fn is_bare(&self) -> bool {
        self.bare.is_some()
    }

    pub const fn is_at_last_stage(&self) -> bool {
        self.chosen as usize == STAGES.len() - 1
    }

    pub fn level(&self) -> LevelId {
        self.bare.unwrap_or(self.info().level)
    }

    pub fn info(&self) -> &'static StageInfo {
        let bare = STAGES.iter().find(|stage| Some(stage.level) == self.bare);
        bare.or(STAGES.get(usize::from(self.chosen))).unwrap_or(&STAGES[0])
    }

    /// The lives that a stage begins with. On a bare level they are not counted.
    pub fn lives(&self) -> Option<u8> {
        (!self.is_bare()).then_some(LIVES)
    }
}
