//! A table of what some registers hold on each line, in staging memory.
//!
//! The hardware reads it while the next frame is made, so there are two copies, which take turns.

use crate::assets::{Cache, Reserved};
use crate::video::frame::{LINES, LineTable, LineTarget};

/// One copy of a table, being written.
pub struct Lines<'a> {
    pub halfwords: &'a mut [u16],
    /// The offset of its first register, and how many words a line has.
    first: u8,
    pub pitch: usize,
}

impl Lines<'_> {
    /// The table from the first line's word for a register on. The next line's is `pitch` further.
    #[inline(always)]
    pub fn column(&mut self, register: u8) -> &mut [u32] {
        let words: &mut [u32] = bytemuck::cast_slice_mut(self.halfwords);
        words.get_mut(usize::from(register.wrapping_sub(self.first) / 4)..).unwrap_or_default()
    }

    /// Whether it has a register.
    pub const fn has(&self, register: u8) -> bool {
        (register.wrapping_sub(self.first) as usize / 4) < self.pitch
    }

    /// Gives a register one value on every line.
    #[inline(never)]
    pub fn fill(&mut self, register: u8, value: u32) {
        match self.pitch {
            1 if value == 0 => self.column(register).fill(0),
            pitch => fill_column(self.column(register), pitch, LINES, value),
        }
    }
}

/// Writes one word in every `pitch`, so many times.
#[inline(never)]
pub fn fill_column(column: &mut [u32], pitch: usize, lines: usize, value: u32) {
    write_column(column, pitch, lines, |_| value);
}

/// Writes a sum in one word in every `pitch`, for each of `deltas`.
#[inline(never)]
pub fn add_column(column: &mut [u32], pitch: usize, deltas: &[u32], base: u32) {
    #[expect(unsafe_code, reason = "a measured loop")]
    write_column(column, pitch, deltas.len(), |line| {
        // SAFETY: the line is one of those asked for.
        base.wrapping_add(unsafe { *deltas.get_unchecked(line) })
    });
}

/// Four lines at a time and with no checks, which is over twice as fast.
#[inline(always)]
#[expect(unsafe_code, reason = "a measured loop")]
fn write_column(column: &mut [u32], pitch: usize, lines: usize, value: impl Fn(usize) -> u32) {
    if lines == 0 || lines > LINES || pitch > 64 || (lines - 1) * pitch >= column.len() {
        return;
    }
    let (mut place, mut line) = (column.as_mut_ptr(), 0);
    let mut put = |line: usize| {
        // SAFETY: it is called for each line in turn, and the last one's word is in the column.
        unsafe { place.write(value(line)) };
        place = place.wrapping_add(pitch);
    };
    while line + 4 <= lines {
        [0, 1, 2, 3].into_iter().for_each(|more| put(line + more));
        line += 4;
    }
    (line..lines).for_each(put);
}

pub struct Table {
    /// The copy that the last frame named.
    shown: Option<LineTable>,
    memory: Option<Reserved>,
    /// Memory that is on the screen until this frame is.
    retired: Option<Reserved>,
    lacks_memory: bool,
}

impl Table {
    pub const fn new() -> Self {
        Self { shown: None, memory: None, retired: None, lacks_memory: false }
    }

    /// Whether the next update has memory to give back, or to look for again.
    pub const fn is_unsettled(&self) -> bool {
        self.retired.is_some() || self.lacks_memory
    }

    /// The frame's table for a target. `write` fills the whole of it, if it `is_stale` or is new.
    /// `None` if there is no target, or no memory.
    #[inline(always)]
    pub fn update(
        &mut self,
        target: Option<LineTarget>,
        is_stale: bool,
        cache: &mut Cache,
        write: impl FnOnce(&mut Lines<'_>),
    ) -> Option<LineTable> {
        if let Some(retired) = self.retired.take() {
            cache.release(retired);
        }
        if target != self.shown.map(|it| it.target) || self.lacks_memory {
            self.replace(target, cache);
        } else if !is_stale {
            return self.shown;
        }
        let (table, first) = (self.shown.as_mut()?, self.memory.as_ref()?.source());
        let length = Self::halfwords(table.target);
        table.source = if table.source == first { first + length as u32 } else { first };

        let (first, pitch) = match table.target {
            LineTarget::Registers { first, words } => (first, words.into()),
            LineTarget::Backdrop => (0, 0),
        };
        let halfwords = cache.staging_mut().get_mut(table.source as usize..)?.get_mut(..length)?;
        write(&mut Lines { halfwords, first, pitch });
        self.shown
    }

    #[cold]
    #[inline(never)]
    fn replace(&mut self, target: Option<LineTarget>, cache: &mut Cache) {
        self.retired = self.memory.take();
        self.memory = target.and_then(|it| cache.reserve(2 * Self::halfwords(it)));
        self.lacks_memory = target.is_some() && self.memory.is_none();
        let table =
            |(target, memory): (_, &Reserved)| LineTable { source: memory.source(), target };
        self.shown = target.zip(self.memory.as_ref()).map(table);
    }

    /// The hardware also reads one line past the last, which never shows.
    const fn halfwords(target: LineTarget) -> usize {
        ((LINES + 1) * target.halfwords()).next_multiple_of(2)
    }
}
