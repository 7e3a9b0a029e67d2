//! What sound and saves cost the console.

use anyhow::Result;
use destructure_engine::platform::SaveAccess;
use destructure_engine::save::Save;
use destructure_pack::platform::music::MOST_CYCLES;
use destructure_rom_tests::{probe, sound_pack};

use crate::Row;

const WITH_EFFECTS: u32 = 28_000;

pub fn suite() -> Result<Vec<Row>> {
    let pack = sound_pack()?.finish();
    let (readings, agb) = (probe("sound", &pack)?, probe("agb_sound", &pack)?);
    let tick = |name: &str, reading: &str| Row::cycles(name, readings[reading]);
    let peer = |name: &str, reading: &str| Row::peer(name, agb[reading]);
    let save = |length: usize| {
        let limit = destructure_save::write_cycles(&Save::from_bytes(&vec![0; length]));
        let name = format!("writing a save of {} bytes", length - 9);
        Row::cycles(name, readings[&*format!("save {length}")]).limit(limit)
    };
    let mut rows = vec![
        tick("the interrupt and DMA, in each frame", "hardware"),
        peer("  agb's", "hardware"),
        tick("a tick of silence", "silence"),
        peer("  agb's mixer", "silence"),
    ];
    rows.extend([
        peer("agb's tracker and mixer, on a four-channel tune", "tune"),
        peer("  the worst of 2,400", "tune, worst"),
        peer("  with four effects", "tune, plain"),
    ]);
    for (name, tune) in [
        ("the same tune, as the engine stores it: a mono stream", "tune"),
        ("a stereo stream, the most that any channels take", "stereo"),
        ("a tune that the engine stores as notes", "sparse"),
    ] {
        let reading = |name, kind| tick(name, &format!("{tune}, {kind}"));
        rows.extend([
            tick(name, tune).target(MOST_CYCLES),
            reading("  the worst of 2,400", "worst").limit(MOST_CYCLES),
            reading("  with four effects", "plain").target(WITH_EFFECTS),
            reading("    the worst, on which all five start", "plain, worst"),
            reading("    all panned", "panned").target(WITH_EFFECTS),
            reading("    all at another pitch", "pitched").target(WITH_EFFECTS),
            reading("    all both", "both"),
        ]);
    }
    rows.extend([
        tick("the four-channel tune, if a project asks for notes", "notes"),
        tick("  the worst of 2,400", "notes, worst"),
        tick("  with four effects", "notes, plain"),
    ]);
    rows.extend([25, 120, 265].map(save));
    Ok(rows)
}
