//! A tune in each of the ways that one can be stored.

use std::fs;

use anyhow::Result;
use destructure_engine::assets::{MusicId, SoundId};
use destructure_format::{PackWriter, to_bytes};
use destructure_pack::platform::music::{self, Store, TuneOptions};
use destructure_pack::platform::sound;

use crate::checkout;

/// The tunes of [`sound_pack`]: Foundry's first stage as the engine chooses to store it, the same as
/// notes, a tune with few notes at once, and a recording in stereo.
pub const TUNES: [&str; 4] = ["tune", "notes", "sparse", "stereo"];

/// The [`TUNES`], and the effects `a` to `d`, which last over half a second.
pub fn sound_pack() -> Result<PackWriter> {
    let read = |file| fs::read(checkout("levels/foundry").join(file));
    let (module, mut pack) = (read("music/stage1.xm")?, PackWriter::default());
    let (sparse, wav) = (fs::read(checkout("examples/assets/music/stroll.xm"))?, stereo_wav());
    let files = [(&module, None), (&module, Some(Store::Notes)), (&sparse, None), (&wav, None)];
    for (name, (file, store)) in TUNES.into_iter().zip(files) {
        let options = TuneOptions { store, ..Default::default() };
        pack.add::<MusicId>(name, music::compile(file, true, options, &|_| (), &mut Vec::new())?)
            .ok();
    }
    let effect = sound::compile(&read("sounds/clear.wav")?, &mut Vec::new())?;
    for name in ["a", "b", "c", "d"] {
        pack.add::<SoundId>(name, effect.clone()).ok();
    }
    Ok(pack)
}

/// A second of a tone on the left and a square wave on the right.
fn stereo_wav() -> Vec<u8> {
    const RATE: u32 = 22_050;
    let frames = (0..RATE).map(|at| {
        let wave =
            |pitch: f64| (f64::from(at) * pitch * std::f64::consts::TAU / f64::from(RATE)).sin();
        [wave(330.0), wave(550.0).signum()].map(|side| (side * 20_000.0) as i16)
    });
    let header = [
        to_bytes(&(*b"RIFF", 36 + 4 * RATE, *b"WAVE")),
        to_bytes(&(*b"fmt ", 16_u32, [1_u16, 2])),
        to_bytes(&([RATE, 4 * RATE], [4_u16, 16])),
        to_bytes(&(*b"data", 4 * RATE)),
    ];
    header.into_iter().flatten().chain(frames.flatten().flat_map(i16::to_le_bytes)).collect()
}
