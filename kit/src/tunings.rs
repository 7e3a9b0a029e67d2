//! The tunings of a level's characters, each kept once.

use destructure_engine::assets::TuningId;
use destructure_engine::prelude::*;

const MOST: usize = 8;

#[derive(Clone, State)]
pub(crate) struct Tunings {
    all: [Tuning; MOST],
    ids: List<TuningId, MOST>,
}

impl Default for Tunings {
    fn default() -> Self {
        Self { all: [Tuning::WALKER; MOST], ids: List::new() }
    }
}

impl Tunings {
    /// The place of a tuning, unless it is new and there is no room.
    #[inline(never)]
    pub fn open(&mut self, assets: &Pack, id: TuningId) -> Option<u8> {
        let at = self.ids.iter().position(|&it| it == id).unwrap_or(self.ids.len());
        if at == self.ids.len() {
            self.ids.push(id).ok()?;
            self.all[at] = read(assets, id);
        }
        Some(at as u8)
    }

    #[inline(always)]
    pub const fn get(&self, at: u8) -> &Tuning {
        &self.all[at as usize % MOST]
    }

    pub fn read_again(&mut self, assets: &Pack) {
        self.all.iter_mut().zip(&self.ids).for_each(|(tuning, &id)| *tuning = read(assets, id));
    }

    pub fn clear(&mut self) {
        self.ids.clear();
    }
}

fn read(assets: &Pack, id: TuningId) -> Tuning {
    Tuning::open(assets, id).unwrap_or(Tuning::WALKER)
}
