//! Spreads the painting and inflating of bodies' art over frames.
//!
//! It counts estimates, never measured time, so that every platform shows the same picture.

/// The cycles that a frame may spend.
const LIMIT: u32 = 48_000;
/// A full screen of new art is done in fewer frames than this. Art that has waited longer is not
/// going to settle, and a slow game is better than one with bodies missing.
const PATIENCE: u8 = 24;

pub struct LoadBudget {
    /// The tick after the last one drawn.
    next_tick: u32,
    spent: u32,
    /// For how many frames in a row there has been more to load than the limit allows.
    backlog: u8,
    /// Whether this frame has left something out.
    refused: bool,
    /// Whether this frame does not follow the last one, as after a rewind, and so is to be whole.
    jumped: bool,
}

impl LoadBudget {
    pub const fn new() -> Self {
        Self { next_tick: 1, spent: 0, backlog: 0, refused: false, jumped: false }
    }

    #[inline(always)]
    pub const fn begin_frame(&mut self, tick: u32) {
        self.jumped = core::mem::replace(&mut self.next_tick, tick.wrapping_add(1)) != tick;
        if self.spent != 0 || self.backlog != 0 {
            let is_behind = self.refused || self.backlog > PATIENCE && self.spent > LIMIT;
            self.backlog = if is_behind { self.backlog.saturating_add(1) } else { 0 };
            (self.spent, self.refused) = (0, false);
        }
    }

    /// Whether art that could be done without, as it replaces some that is loaded, may be loaded now.
    /// It waits for any backlog. A frame's first may be over the limit, or large art would never move.
    pub const fn affords_change(&self, cost: u32) -> bool {
        self.jumped
            || self.backlog == 0 && (self.spent == 0 || self.spent.saturating_add(cost) <= LIMIT)
    }

    /// Whether an image that nothing can stand in for may be loaded now. If not, there is a backlog.
    pub const fn admits_image(&mut self) -> bool {
        let admits = self.spent < LIMIT || self.jumped || self.backlog > PATIENCE;
        self.refused |= !admits;
        admits
    }

    pub const fn spend(&mut self, cost: u32) {
        self.spent = self.spent.saturating_add(cost);
    }
}
