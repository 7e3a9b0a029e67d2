use destructure_engine::prelude::*;

use crate::assets::levels;

/// The puzzles, in the order in which they open.
pub const PUZZLES: [LevelId; 8] = [
    levels::HOP,
    levels::HEDGE,
    levels::RELAY,
    levels::SKITTLES,
    levels::VAULT,
    levels::FERRY,
    levels::CHIMNEY,
    levels::HOME,
];

/// The best score in each puzzle: none, or one to three stars.
#[derive(Clone, Debug, Default, PartialEq, Eq, State)]
pub struct Progress {
    stars: [u8; PUZZLES.len()],
}

impl SaveData for Progress {
    const GAME: &str = "Blast";
    const VERSION: u16 = 1;
}

impl Progress {
    /// The stars that one puzzle can give.
    pub const MOST: u8 = 3;

    /// The best score in a puzzle.
    pub fn stars(&self, puzzle: usize) -> u8 {
        self.stars.get(puzzle).map_or(0, |&stars| stars.min(Self::MOST))
    }

    /// The sum of the best scores.
    pub fn total(&self) -> u8 {
        (0..PUZZLES.len()).map(|puzzle| self.stars(puzzle)).sum()
    }

    pub(crate) fn is_open(&self, puzzle: usize) -> bool {
        puzzle == 0 || self.stars(puzzle - 1) > 0
    }

    pub(crate) fn first_unsolved(&self) -> u8 {
        self.stars.iter().position(|&stars| stars == 0).unwrap_or(0) as u8
    }

    pub(crate) fn record(&mut self, cx: &mut Context, puzzle: u8, stars: u8) {
        let best = &mut self.stars[usize::from(puzzle)];
        *best = stars.max(*best);
        // It is refused only if the player has chosen to keep a newer version's save.
        cx.save.store(self).ok();
    }
}
