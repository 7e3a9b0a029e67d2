//! Counts what sprites will take, so that too many are refused before they are compiled.

use std::collections::HashSet;

use super::{Animation, Details, MAX_TICKS, Mark, Sheet};
use crate::Diagnostic;
use crate::limits::{self, Meter};

/// The pixels and the animations of a game's sprites so far.
pub(crate) struct Load {
    pixels: Meter,
    bytes: Meter,
}

impl Default for Load {
    fn default() -> Self {
        Self {
            pixels: Meter::new(limits::SPRITE_PIXELS),
            bytes: Meter::new(limits::ANIMATION_BYTES),
        }
    }
}

impl Load {
    pub fn add_sheet(
        &mut self,
        sheet: &Sheet,
        details: Option<&Details>,
    ) -> Result<(), Diagnostic> {
        sheet.frames.iter().try_for_each(|frame| self.add_frame(frame.pixels.len()))?;
        let marks = details.map_or(&[][..], |it| &it.marks);
        // Marks and swaps are held from now on, whether or not an animation shows them.
        let swaps = details.iter().flat_map(|it| it.swaps.values()).map(|it| 16 + it.len());
        self.pixels.add(4 * marks.iter().map(Vec::len).chain(swaps).sum::<usize>() as u64)?;
        sheet.animations.iter().try_for_each(|animation| self.add_animation(animation, marks))
    }

    pub fn add_frame(&mut self, pixels: usize) -> Result<(), Diagnostic> {
        // Even an empty frame takes room.
        self.pixels.add(pixels.max(64) as u64)
    }

    /// Counts no more than it takes in the pack, so nothing is refused that would have fitted.
    pub fn add_animation(
        &mut self,
        Animation { name, steps, .. }: &Animation,
        marks: &[Vec<Mark>],
    ) -> Result<(), Diagnostic> {
        let shown = || steps.iter().filter(|step| step.1 > 0);
        // One that is too long by itself has a message of its own.
        let ticks = shown().map(|step| usize::from(step.1)).sum::<usize>().min(MAX_TICKS);
        let marked = shown().map(|step| usize::from(step.0)).filter(|&frame| frame < marks.len());
        let marks: usize = HashSet::<_>::from_iter(marked).iter().map(|&it| marks[it].len()).sum();
        let bytes = 32 + name.len() + 4 * ticks + 8 * shown().count() + 12 * marks;
        self.bytes.add(bytes as u64).map_err(|error| error.at(format!("animation `{name:.80}`")))
    }
}
