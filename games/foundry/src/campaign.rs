//! What lasts from stage to stage.

use destructure_kit::Settings;
use destructure_kit::prelude::*;

use crate::assets::{levels, music, sprites};
use crate::site::{BARE, Site};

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

/// What is kept in the save.
#[derive(Clone, Default, State)]
pub struct Records {
    /// The best time of each stage that has been cleared, in seconds.
    pub best: [Option<u16>; STAGES.len()],
    pub settings: Settings,
}

impl SaveData for Records {
    const GAME: &str = Site::NAME;
    const VERSION: u16 = 2;

    fn migrate(_version: u16, old: &mut Reader) -> Option<Self> {
        let mut records = Self::default();
        (records.best, records.settings.music, records.settings.sounds) = old.read().ok()?;
        Some(records)
    }
}

#[derive(Clone, State)]
pub struct Campaign {
    pub records: Records,
    /// Whether the save is from a later version of the game, and so is left alone.
    pub save_is_newer: bool,
    /// Which of the [`STAGES`] is being played.
    pub chosen: u8,
    /// The level that is played over and over in place of them, if the game was started on one.
    bare: Option<LevelId>,
    /// The stage's clock when that began.
    began: u32,
    pub stage: Stage<Site>,
}

impl Campaign {
    #[inline(never)]
    pub fn load(cx: &mut Context) -> Self {
        let saved = cx.save.load::<Records>();
        let save_is_newer = matches!(saved, Err(LoadError::Newer));
        let (records, bare) = (saved.unwrap_or_default(), cx.chosen_level());
        records.settings.apply(cx);
        Self { records, save_is_newer, chosen: 0, bare, began: 0, stage: Stage::new(cx) }
    }

    /// Starts the chosen stage afresh.
    pub fn begin(&mut self, cx: &mut Context) {
        self.stage.progress.clear();
        self.stage.progress.set(BARE, self.is_bare());
        self.stage.begin(cx, self.bare.unwrap_or(self.info().level));
        self.began = self.stage.clock();
    }

    pub const fn played_for(&self) -> u32 {
        self.stage.clock().wrapping_sub(self.began)
    }

    /// The last stage opens once the others have been cleared.
    pub fn is_open(&self, stage: usize) -> bool {
        let others = &self.records.best[..STAGES.len() - 1];
        stage < others.len() || others.iter().all(Option::is_some)
    }

    pub fn save(&mut self, cx: &mut Context) {
        self.save_is_newer = cx.save.store(&self.records).is_err();
    }

    pub fn erase(&mut self, cx: &mut Context) {
        cx.save.erase();
        self.records.best = Default::default();
        self.save(cx);
    }

    /// Notes that the chosen stage was cleared. True if it never was as quickly.
    pub fn record(&mut self, cx: &mut Context, seconds: u16) -> bool {
        let Some(best) = self.records.best.get_mut(usize::from(self.chosen)) else { return false };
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

    pub fn info(&self) -> &'static StageInfo {
        let bare = STAGES.iter().find(|stage| Some(stage.level) == self.bare);
        bare.or(STAGES.get(usize::from(self.chosen))).unwrap_or(&STAGES[0])
    }
}
