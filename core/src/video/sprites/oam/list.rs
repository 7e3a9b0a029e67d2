//! Adds a frame's OAM entries, drops the least important when they do not fit, and sorts them.

#[cfg(target_os = "none")]
use core::mem::offset_of;
use core::ops::Range;

use destructure_macros::kernel;

use super::entry::{Entry, OamTemplate};
use super::matrices::Matrices;
use super::scanlines::{BUDGET, CycleDeltas, LINES, LineCycles, rows};
use crate::video::HEIGHT;
use crate::video::frame::{OAM_ENTRIES, OamEntry};

/// The part of an [`OamList`] that outlives a frame, or is too large for the stack.
#[repr(C)]
pub struct OamState {
    /// How many entries, from the first, the hardware already has as hidden.
    hidden: usize,
    matrices: Matrices,
    /// Room for sorting. Until then, it has what [`OamList::set_upright`] was told of each entry.
    scratch: [Entry; OAM_ENTRIES],
}

impl OamState {
    pub const fn new() -> Self {
        Self { hidden: 0, matrices: Matrices::new(), scratch: [Entry::ZERO; _] }
    }
}

/// Writes straight into the frame's OAM. The hardware shows earlier entries over later ones, so the
/// list grows down from the last.
#[repr(C)]
pub struct OamList<'a> {
    scanlines: CycleDeltas,
    entries: &'a mut [Entry; OAM_ENTRIES],
    /// The newest entry, and so how many are free.
    first: usize,
    /// Has [`Entry::PENDING`] and [`Entry::SECOND_HALF`] if any entry has.
    flags: u32,
    /// The [`Entry::presence`] of all that may be in the list, ORed together.
    presence: u32,
    /// The cycles of all entries together, which no scanline can exceed.
    cycles: u32,
    /// The entries from this one on have the same priority.
    uniform: usize,
    overflowed: u16,
    degraded: u16,
    state: &'a mut OamState,
}

/// Where its fields are, for the assembly that does the work of [`place`](Self::place).
#[cfg(target_os = "none")]
impl OamList<'_> {
    pub const SCANLINES: usize = offset_of!(Self, scanlines);
    pub const ENTRIES: usize = offset_of!(Self, entries);
    pub const FIRST: usize = offset_of!(Self, first);
    pub const FLAGS: usize = offset_of!(Self, flags);
    pub const PRESENCE: usize = offset_of!(Self, presence);
    pub const CYCLES: usize = offset_of!(Self, cycles);
}

impl<'a> OamList<'a> {
    #[inline(always)]
    pub fn new(entries: &'a mut [OamEntry; OAM_ENTRIES], state: &'a mut OamState) -> Self {
        Self {
            scanlines: CycleDeltas::NONE,
            entries: Entry::view(entries),
            first: OAM_ENTRIES,
            flags: 0,
            presence: 0,
            cycles: 0,
            uniform: OAM_ENTRIES,
            overflowed: 0,
            degraded: 0,
            state,
        }
    }

    #[inline(always)]
    pub const fn matrices(&mut self) -> &mut Matrices {
        &mut self.state.matrices
    }

    /// How many sprites found the list full, or gave way to one that did.
    pub const fn overflowed(&self) -> u16 {
        self.overflowed
    }

    /// How many sprites are shown without their matrix.
    pub const fn degraded(&self) -> u16 {
        self.degraded
    }

    pub const fn count_degraded(&mut self) {
        self.degraded = self.degraded.saturating_add(1);
    }

    #[inline(always)]
    pub const fn has_room(&self) -> bool {
        self.first > 0
    }

    /// Whether any entry waits for its tiles or its palette.
    pub const fn has_pending(&self) -> bool {
        self.flags & Entry::PENDING != 0
    }

    /// The entries so far, from the newest to the oldest.
    pub fn drawn(&mut self) -> &mut [Entry] {
        &mut self.entries[self.first..]
    }

    /// What tells whether a sprite has been added since.
    pub fn newest(&self) -> (usize, Option<Entry>) {
        (self.first, self.entries.get(self.first).copied())
    }

    /// Makes the sprite that has been added since, if one has, a part of the sprites' window.
    pub fn turn_into_mask(&mut self, before: (usize, Option<Entry>)) {
        if self.newest() != before {
            let sprite = self.sprite_from(self.first);
            for entry in &mut self.entries[sprite] {
                entry.attr01 = entry.attr01 & !Entry::TRANSLUCENT | Entry::MASK;
            }
        }
    }

    const fn may_have_importance(&self, importance: u32) -> bool {
        self.presence & Entry::IMPORTANCE_PRESENT << importance != 0
    }

    /// Adds an entry, if it is on the screen and there is room, or room can be made. If it is
    /// `joined`, it belongs to the sprite of the last one. Its box must not wrap round the screen.
    #[inline(never)]
    pub fn place(&mut self, template: &OamTemplate, [x, y]: [i32; 2], joined: bool) -> bool {
        let mut entry = template.entry;
        if joined {
            entry.attr2 |= Entry::JOINED;
        }
        let fits = template.shows([x, y]) && (self.has_room() || self.make_room(entry));
        if fits {
            self.note(entry);
            self.push(entry, template, [x, y]);
        }
        fits
    }

    /// As [`place`](Self::place), for a template that [may wrap](OamTemplate::may_wrap).
    #[inline(always)]
    pub fn place_tall(&mut self, template: &OamTemplate, at: [i32; 2], joined: bool) -> bool {
        match template.wraps(at[1]) {
            true => template.shows(at) && self.place_half(template, at, joined),
            false => self.place(template, at, joined),
        }
    }

    #[cold]
    #[inline(never)]
    fn place_half(&mut self, template: &OamTemplate, at: [i32; 2], joined: bool) -> bool {
        let half = self.state.matrices.halve(template, at[1]);
        half.is_some_and(|half| self.place(&half, at, joined))
    }

    /// Notes that the list holds entries like this one.
    #[inline(always)]
    pub const fn note(&mut self, entry: Entry) {
        self.flags |= entry.attr01;
        self.presence |= entry.presence();
    }

    /// Adds an entry in the box of a template. That must be on the screen, and there must be room.
    /// The list must be told of it by [`note`](Self::note).
    #[inline(always)]
    pub fn push(&mut self, entry: Entry, template: &OamTemplate, [x, y]: [i32; 2]) {
        let (left, top) = (x + template.offset[0], y + template.offset[1]);
        self.first -= 1;
        self.entries[self.first % OAM_ENTRIES] = entry.at(left, top);
        self.cycles += template.cycles as u32;
        self.scanlines.add(top, top + template.height as i32, template.cycles);
    }

    /// Gives the newest entry its form and its corner with no matrix. Each part of a sprite that has
    /// several, and a matrix, needs this, so that a crowded scanline can change them all together.
    pub fn set_upright(&mut self, entry: Entry, corner @ [x, y]: [i32; 2]) {
        let shows = OamTemplate::new(entry, corner).shows([0; 2]);
        self.state.scratch[self.first % OAM_ENTRIES] =
            if shows { entry.at(x, y) } else { entry.at(0, HEIGHT) };
    }

    /// Says that the newest sprite would lack some part with no matrix.
    pub const fn forbid_upright(&mut self) {
        self.state.scratch[self.first % OAM_ENTRIES] = Entry::HIDDEN;
    }

    /// Notes how many entries have one priority, if all so far do. Sorting can then pass them over.
    #[inline(always)]
    pub const fn mark_sorted(&mut self) {
        let priorities = self.presence % Entry::IMPORTANCE_PRESENT;
        if priorities & priorities.wrapping_sub(1) == 0 {
            self.uniform = self.first;
        }
    }

    /// Drops the newest of the least important sprites, if `entry` matters more.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, entry: Entry) -> bool {
        for importance in 0..entry.importance() {
            if !self.may_have_importance(importance) {
                continue;
            }
            let Some(newest) = self.entries.iter().position(|it| it.importance() == importance)
            else {
                self.presence &= !(Entry::IMPORTANCE_PRESENT << importance);
                continue;
            };
            let pieces = self.sprite_from(newest).len();
            self.entries[newest..][..pieces].iter().for_each(|&it| self.scanlines.remove(it));
            self.entries.copy_within(..newest, pieces);
            if self.flags & Entry::AFFINE != 0 {
                self.state.scratch.copy_within(..newest, pieces);
            }
            (self.first, self.uniform) = (pieces, OAM_ENTRIES);
            self.overflowed = self.overflowed.saturating_add(1);
            return true;
        }
        self.overflowed = self.overflowed.saturating_add(!entry.is_joined() as u16);
        false
    }

    /// The entries of a sprite, given its newest.
    fn sprite_from(&self, newest: usize) -> Range<usize> {
        let joined = self.entries[newest..].iter().take_while(|it| it.is_joined()).count();
        newest..(newest + joined + 1).min(OAM_ENTRIES)
    }

    /// Offers each sprite to `fits`, the most important and then the oldest first, and drops those
    /// that it refuses. Returns how many they are.
    pub fn retain(&mut self, mut fits: impl FnMut(&mut [Entry]) -> bool) -> u16 {
        let mut refused = 0;
        for importance in (0..3).rev() {
            let mut end = if self.may_have_importance(importance) { OAM_ENTRIES } else { 0 };
            while end > self.first {
                let older = &self.entries[self.first..end - 1];
                let start = end - 1 - older.iter().rev().take_while(|it| it.is_joined()).count();
                let sprite = &mut self.entries[start..end];
                if sprite[0].importance() == importance
                    && sprite[0] != Entry::HIDDEN
                    && !fits(sprite)
                {
                    sprite.fill(Entry::HIDDEN);
                    refused += 1;
                }
                end = start;
            }
        }
        if refused > 0 {
            let mut kept = OAM_ENTRIES;
            for index in (self.first..OAM_ENTRIES).rev() {
                if self.entries[index] != Entry::HIDDEN {
                    kept -= 1;
                    self.entries[kept] = self.entries[index];
                }
            }
            (self.first, self.uniform) = (kept, OAM_ENTRIES);
        }
        refused
    }

    /// Gives up matrices, and then sprites, until every scanline has time for the rest. Returns how
    /// many sprites it dropped.
    #[inline(always)]
    pub fn fit_scanlines(&mut self) -> u16 {
        if self.cycles > u32::from(BUDGET) && self.scanlines.overrun() {
            self.relieve_scanlines()
        } else {
            0
        }
    }

    #[inline(never)]
    fn relieve_scanlines(&mut self) -> u16 {
        let mut cycles = LineCycles::of(&self.scanlines);
        let mut crowded = cycles.crowded(0..LINES);
        for importance in 0..3 {
            if !self.may_have_importance(importance) {
                continue;
            }
            for index in self.first..OAM_ENTRIES {
                let entry = self.entries[index];
                if entry.importance() != importance || entry.matrix().is_none() {
                    continue;
                }
                let rows = rows(entry);
                if cycles.overrun(rows.start.max(crowded.start)..rows.end.min(crowded.end))
                    && self.degrade(index, &mut cycles)
                {
                    self.count_degraded();
                    crowded = cycles.crowded(crowded);
                    if crowded.is_empty() {
                        crowded = cycles.crowded(0..LINES);
                    }
                    if crowded.is_empty() {
                        return 0;
                    }
                }
            }
        }
        cycles.clear();
        self.retain(|sprite| {
            sprite.iter().for_each(|&entry| cycles.add(entry));
            let fits = !sprite.iter().any(|&entry| cycles.overrun(rows(entry)));
            if !fits {
                sprite.iter().for_each(|&entry| cycles.remove(entry));
            }
            fits
        })
    }

    /// Takes the matrix from every entry of a sprite, given one of them, or else from none.
    #[inline(always)]
    fn degrade(&mut self, index: usize, cycles: &mut LineCycles) -> bool {
        let mut replace = |entry: &mut Entry, upright: Entry| {
            cycles.remove(*entry);
            cycles.add(upright);
            *entry = upright;
        };
        let newer = self.entries[self.first..index].iter().rev().take_while(|it| it.is_joined());
        let sprite = self.sprite_from(index - newer.count());
        let OamState { matrices, scratch, .. } = &*self.state;
        if let [only] = &mut self.entries[sprite.clone()] {
            return matrices.unstretch(*only).map(|upright| replace(only, upright)).is_some();
        }
        let (entries, uprights) = (&mut self.entries[sprite.clone()], &scratch[sprite]);
        let doubles = |entry: &Entry| entry.matrix().is_some_and(|it| matrices.get(it).doubles());
        if entries.iter().any(doubles) || uprights.contains(&Entry::HIDDEN) {
            return false;
        }
        for (entry, upright) in entries.iter_mut().zip(uprights) {
            let attr01 = upright.attr01 & !Entry::MODE | entry.attr01 & Entry::MODE;
            replace(entry, Entry { attr01, ..*entry });
        }
        true
    }

    /// Sorts the entries, hides the unused ones and writes the matrices. Returns the entries that
    /// are to be uploaded.
    #[inline(always)]
    pub fn finish(&mut self) -> Range<usize> {
        self.sort();
        let stale = core::mem::replace(&mut self.state.hidden, self.first).min(self.first);
        self.entries[stale..self.first].fill(Entry::HIDDEN);
        let has_matrices = !self.state.matrices.is_empty();
        (if has_matrices { self.finish_matrices().min(stale) } else { stale })..OAM_ENTRIES
    }

    /// Returns the lowest entry that holds part of a matrix.
    #[inline(never)]
    fn finish_matrices(&mut self) -> usize {
        if self.flags & Entry::SECOND_HALF != 0 {
            self.point_at_second_halves();
        }
        self.state.matrices.take(Entry::view_as_oam(self.entries))
    }

    #[cold]
    fn point_at_second_halves(&mut self) {
        for entry in self.drawn().iter_mut().filter(|it| it.attr01 & Entry::SECOND_HALF != 0) {
            entry.attr01 &= !Entry::SECOND_HALF;
            entry.attr2 += entry.format().tiles() as u32;
        }
    }

    /// Brings entries in front of those with a deeper priority, and otherwise keeps their order.
    /// Out of order, the hardware gives a sprite the priority of any transparent pixel over it, so it
    /// would show through the layers.
    fn sort(&mut self) {
        let mut priorities = self.presence % Entry::IMPORTANCE_PRESENT;
        // The oldest entries are already in their place, unless something is deeper.
        let is_deepest = priorities >> self.entries[OAM_ENTRIES - 1].priority() == 1;
        let end = if is_deepest { self.uniform } else { OAM_ENTRIES };
        let mut unsorted = &mut self.entries[self.first..end];
        while priorities & priorities.wrapping_sub(1) != 0 {
            let moved =
                bring_forward(unsorted, priorities.trailing_zeros(), &mut self.state.scratch);
            unsorted = &mut unsorted[moved..];
            priorities &= priorities - 1;
        }
    }
}

/// Moves the entries of one priority to the start, and returns how many they are.
#[kernel(draw)]
fn bring_forward(
    entries: &mut [Entry],
    priority: u32,
    scratch: &mut [Entry; OAM_ENTRIES],
) -> usize {
    let (mut index, mut found) = (entries.len(), 0);
    while index > 0 {
        index -= 1;
        let entry = entries[index];
        if entry.priority() == priority {
            scratch[found % OAM_ENTRIES] = entry;
            found += 1;
        } else if found > 0 && index + found < entries.len() {
            entries[index + found] = entry;
        }
    }
    while index < found && index < entries.len() {
        entries[index] = scratch[(found - 1 - index) % OAM_ENTRIES];
        index += 1;
    }
    found
}
