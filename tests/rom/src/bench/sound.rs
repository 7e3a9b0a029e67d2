//! What sound and saves cost the console.

use std::fs;

use anyhow::Result;
use destructure_engine::assets::{MusicId, SoundId};
use destructure_engine::platform::SaveAccess;
use destructure_engine::save::Save;
use destructure_format::PackWriter;
use destructure_pack::platform::{music, sound};
use destructure_rom_tests::{checkout, probe};

use crate::Row;

pub fn suite() -> Result<Vec<Row>> {
    let read = |file| fs::read(checkout("levels/foundry").join(file));
    let mut pack = PackWriter::default();
    pack.add::<MusicId>("tune", music::compile(&read("music/stage1.xm")?, &mut Vec::new())?).ok();
    let effect = sound::compile(&read("sounds/clear.wav")?, &mut Vec::new())?;
    for name in ["a", "b", "c", "d"] {
        pack.add::<SoundId>(name, effect.clone()).ok();
    }

    let readings = probe("sound", &pack.finish())?;
    let tick = |name, reading| Row::cycles(name, readings[reading]);
    let save = |length: usize| {
        let limit = destructure_save::write_cycles(&Save::from_bytes(&vec![0; length]));
        let name = format!("writing a save of {} bytes", length - 9);
        Row::cycles(name, readings[&*format!("save {length}")]).limit(limit)
    };
    Ok(vec![
        tick("a tick of silence", "silence"),
        tick("a tick of a four-channel tune", "music").target(14_000),
        tick("  the worst of 1,200", "music, worst"),
        tick("a tick of the tune and four effects", "everything").target(28_000),
        tick("  the worst, on which all five start", "everything, worst"),
        save(25),
        save(120),
        save(265),
    ])
}
