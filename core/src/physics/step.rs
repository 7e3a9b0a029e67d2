//! One step of the solver. The parent module gives the reasons for its stages.

use super::World;
use super::kernel::integrate::Tick;
use super::kernel::pairs::Cursor;
use super::kernel::{Kernels, Raw};
use super::slot::flag;
use super::storage::Set;

/// Every so many steps, the bodies that have not stirred since the last time fall asleep.
const BEDTIME: u32 = 16;

impl World<'_> {
    /// Ends a tick: dynamic bodies move and collide.
    #[doc(hidden)]
    pub fn step(&mut self) {
        self.step_with(&Kernels::TUNED);
    }

    /// The same step, to the bit, with every pair tried and nothing placed in IWRAM: the oracle for
    /// tests, and the baseline for the benchmark.
    #[doc(hidden)]
    pub fn step_plainly(&mut self) {
        self.step_with(&Kernels::PLAIN);
    }

    #[inline(always)]
    fn step_with(&mut self, kernels: &Kernels) {
        if self.shared.paused {
            return;
        }
        let moves = self.integrate(kernels);
        self.age_contacts();
        if moves {
            self.solve_pairs(kernels);
            self.solve_links();
            self.solve_terrain(kernels);
        }
    }

    #[inline(always)]
    fn integrate(&mut self, kernels: &Kernels) -> bool {
        self.apply_launches();
        self.shared.steps = self.shared.steps.wrapping_add(1);
        let bedtime = self.shared.steps.is_multiple_of(BEDTIME);
        let tick = Tick { gravity: self.shared.gravity, bedtime };
        (kernels.integrate)(&mut Raw::new(self), tick)
    }

    #[inline(always)]
    fn solve_pairs(&mut self, kernels: &Kernels) {
        let mut cursor = Cursor::START;
        while let Some((a, b)) = (kernels.solve)(&mut Raw::new(self), &mut cursor) {
            self.solve_special(a.into(), b.into());
        }
    }

    #[inline(always)]
    fn solve_terrain(&mut self, kernels: &Kernels) {
        let (mut place, mut lost) = (0, Set::EMPTY);
        self.shared.crushed = Set::EMPTY;
        while let Some(index) = (kernels.finish)(&mut Raw::new(self), &mut place) {
            let index = usize::from(index);
            self.confine_special(index, kernels.confine);
            if self.slots[index].is(flag::LOST) {
                lost.insert(index);
            } else if self.slots[index].is(flag::CRUSHED) {
                self.record_crush(index);
            }
        }
        while let Some(index) = lost.next(0) {
            lost.remove(index);
            self.remove(self.view(index).id());
        }
    }
}
