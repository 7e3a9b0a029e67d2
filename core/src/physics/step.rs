//! One step of the solver. The parent module gives the reasons for its stages.

use super::World;
use super::kernel::integrate::Tick;
use super::kernel::{Kernels, Portable, Tuned};
use super::set::Set;
use super::slot::flag;
use crate::profile::scoped;

/// Every so many steps, the bodies that have not stirred since the last time fall asleep.
const BEDTIME: u32 = 32;

impl World<'_> {
    /// Ends a tick: dynamic bodies move and collide.
    #[doc(hidden)]
    pub fn step(&mut self) {
        self.step_with::<Tuned>();
    }

    /// The same step, to the bit, with every pair tried and no assembly: the oracle for
    /// tests, and the baseline for the benchmark.
    #[doc(hidden)]
    pub fn step_plainly(&mut self) {
        self.step_with::<Portable<false>>();
    }

    fn step_with<K: Kernels>(&mut self) {
        if self.shared.paused {
            return self.hold_contacts();
        }
        let moves = scoped("integrate", || self.integrate::<K>());
        self.age_contacts();
        if moves {
            scoped("pairs", || K::solve_pairs(self));
            scoped("links", || self.solve_links());
            scoped("terrain", || self.solve_terrain::<K>());
        }
    }

    fn integrate<K: Kernels>(&mut self) -> bool {
        self.apply_launches();
        self.shared.steps = self.shared.steps.wrapping_add(1);
        let bedtime = self.shared.steps.is_multiple_of(BEDTIME);
        K::integrate(self, Tick { gravity: self.shared.gravity, bedtime })
    }

    fn solve_terrain<K: Kernels>(&mut self) {
        let mut lost = Set::EMPTY;
        self.shared.crushed.clear();
        K::finish(self, |world, index| {
            world.confine_special(index, K::confine);
            if world.slots[index].is(flag::LOST) {
                lost.insert(index);
            } else if world.slots[index].is(flag::CRUSHED) {
                world.record_crush(index);
            }
        });
        while let Some(index) = lost.next(0) {
            lost.remove(index);
            self.remove(self.view(index).id());
        }
    }
}
