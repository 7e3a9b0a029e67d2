//! Compiles an XM module into a score.
//!
//! agb's tracker plays the tune here, once, and the score is what it did to each voice. On the
//! console the tracker would need every pattern unpacked in RAM before the first note.

mod arrange;
mod channel;
mod perform;
mod rows;
mod score;
#[cfg(test)]
mod tests;
mod xm;

use destructure_engine::assets::MusicId;
use destructure_engine::platform::score::{EFFECT_VOICES, VOICES};

use crate::{Diagnostic, Import};

pub(crate) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    import.add_compiled::<MusicId>(compile)
}

/// The record of a FastTracker 2 module.
pub fn compile(file: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Vec<u8>, Diagnostic> {
    let module = xm::read(file, warnings)?;
    let song = rows::lay_out(&module)?;
    check_channels(song.channels.len(), warnings)?;
    let arrangement = arrange::arrange(&module, &song, warnings);
    score::write(&module, &song, &perform::perform(&arrangement, &song))
}

fn check_channels(count: usize, warnings: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
    let unshared = VOICES - EFFECT_VOICES;
    let remedy = |most| format!("arrange the tune for {most} channels");
    if count > VOICES {
        let problem = format!("{count} channels have notes, and the mixer has {VOICES} voices");
        return Err(Diagnostic::new(problem, remedy(VOICES)));
    }
    if count > unshared {
        let problem = format!(
            "{count} channels have notes, so effects will at times cut the last ones short"
        );
        warnings.push(Diagnostic::new(problem, format!("if that matters, {}", remedy(unshared))));
    }
    Ok(())
}
