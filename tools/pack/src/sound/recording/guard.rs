//! Stops the files on which Symphonia would panic, hang or run out of memory.

use std::cell::Cell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use super::{Diagnostic, fault};

/// The part of a file that its tags must fit in. They take many times their size once parsed.
pub fn head(file: &[u8]) -> &[u8] {
    &file[..file.len().min(16 << 20)]
}

/// ID3 chapters can nest, and each level costs a call and a copy.
pub fn check_chapters(head: &[u8]) -> Result<(), Diagnostic> {
    let frames = head.windows(5).filter(|it| matches!(it.split_at(4), (b"CHAP" | b"CTOC", [..8])));
    require(frames.count() <= 64, "its tags have over 64 chapters")
}

/// Every Ogg page is summed before it is trusted, which takes too long if false ones overlap.
pub fn check_pages(file: &[u8]) -> Result<(), Diagnostic> {
    let pages = file.windows(27 + 255).filter(|it| it.starts_with(b"OggS"));
    let mut lengths = pages.flat_map(|page| &page[27..][..page[26].into()]);
    let slack = lengths.try_fold(file.len() + (16 << 20), |left, &it| left.checked_sub(it.into()));
    require(slack.is_some(), "its pages are damaged")
}

/// A few bits of a Vorbis header can ask for a table of 16 MB, and there can be 256 of them.
pub fn check_codebooks(setup: &[u8]) -> Result<(), Diagnostic> {
    let words = setup.windows(9).map(|it| it.iter().rfold(0, |sum, &it| sum << 8 | u128::from(it)));
    let books = words.flat_map(|word| (0..8).map(move |shift| (word >> shift) as u64));
    let shapes =
        books.filter(|it| it & 0xFF_FFFF == 0x56_4342).map(|it| (it >> 24 & 0xFFFF, it >> 40));
    // Symphonia refuses a larger shape, which may also be no codebook at all.
    let sizes = shapes.filter(|shape| matches!(shape, (..=32, ..=0x2_0000))).map(|(x, y)| x * y);
    require(sizes.sum::<u64>() <= 1 << 24, "its codebooks are too large")
}

fn require(is_sound: bool, problem: &str) -> Result<(), Diagnostic> {
    if is_sound { Ok(()) } else { Err(fault(problem)) }
}

/// Turns a panic into an error, and keeps its message off the screen.
pub fn contain<T>(
    work: impl FnOnce() -> Result<T, Diagnostic> + UnwindSafe,
) -> Result<T, Diagnostic> {
    thread_local!(static IS_QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_QUIET.get() {
                report(panic);
            }
        }));
    });
    IS_QUIET.set(true);
    let result = panic::catch_unwind(work);
    IS_QUIET.set(false);
    result.unwrap_or_else(|_| Err(fault("it is damaged, and the decoder failed")))
}
