//! Seeded mixtures of every effect, in mGBA and after a rewind.

#[path = "../../probes/src/bin/effects/medley.rs"]
mod medley;

use anyhow::Result;
use destructure_desktop::{Picture, Session};
use destructure_engine::assets::DataId;
use destructure_engine::prelude::*;
use destructure_pack::platform::picture::{self, Layer};
use destructure_rom::{Cartridge, Running};
use destructure_rom_tests::scenery::{journey, layered, mural};
use destructure_rom_tests::{checkout, probe_program};

use self::medley::{LEVEL_TICKS, LEVELS, Medley};
use crate::harness::with_examples_art;

const TICKS: u32 = LEVELS.len() as u32 * LEVEL_TICKS;

fn pack(seed: u8) -> Pack {
    let size = [1024, 512];
    let mut two = layered(size);
    let [back, _, _, front] = two.layers.try_into().unwrap();
    let clouds = Layer { name: "clouds".into(), separate: true, ..back };
    two.layers = vec![clouds, Layer { opacity: 100 + seed % 2 * 60, ..front }];
    let empty = picture::Picture { width: size[0], height: size[1], ..Default::default() };
    let streamed = if seed.is_multiple_of(2) { journey([8192, 512]) } else { mural(size, 200) };
    let pictures = [layered(size), two, streamed, empty];
    let mut pack = with_examples_art(&Vec::from_iter(LEVELS.into_iter().zip(&pictures)));
    pack.add::<DataId>("seed", vec![seed]).unwrap();
    pack.open()
}

/// `EFFECT_SEEDS` asks for more than one. Pictures that differ are left in `target/screenshots`.
#[test]
fn any_mixture_looks_the_same_on_the_console() -> Result<()> {
    let program = probe_program("effects")?;
    let mut differing = Vec::new();
    for seed in 0..std::env::var("EFFECT_SEEDS").map_or(Ok(2), |it| it.parse())? {
        let pack = pack(seed);
        let cartridge = Cartridge { pack: pack.bytes(), ..Default::default() };
        let mut rom = Running::new(&cartridge.fill(&program)?)?;
        let (mut desktop, mut shown) = (Session::<Medley>::new(pack), Picture::default());
        for tick in 1..=TICKS {
            desktop.tick(Buttons::NONE);
            rom.next_tick(Buttons::NONE)?;
            rom.console.copy_pixels(shown.pixels_mut());
            if desktop.picture().pixels() != shown.pixels() {
                if differing.last().is_none_or(|&(_, last)| last + 1 != tick) {
                    let folder = checkout("target/screenshots/effects");
                    std::fs::create_dir_all(&folder)?;
                    desktop.picture().save(folder.join(format!("{seed}-{tick}-desktop.png")))?;
                    shown.save(folder.join(format!("{seed}-{tick}-console.png")))?;
                }
                differing.push((seed, tick));
            }
        }
        assert_eq!(rom.pacing.torn(), [0_u32; 0]);
        assert_eq!(rom.console.log.complaints, [""; 0]);
    }
    assert_eq!(differing, []);
    Ok(())
}

#[test]
fn a_new_renderer_shows_what_an_old_one_does() {
    let mut session = Session::<Medley>::new(pack(9));
    for tick in 1..=TICKS {
        session.tick(Buttons::NONE);
        let picture = session.picture().pixels().to_vec();
        // By then an affine picture has loaded.
        if tick % 20 >= 12 && tick % 3 == 0 {
            let mut rewound = Session::from(session.simulation().clone());
            assert!(rewound.picture().pixels() == picture, "tick {tick} differs");
        }
    }
}

/// The probe `longest_tables`, with data records of these names, once its picture has appeared.
fn longest_tables(options: &[&str]) -> Result<Running> {
    let mut pack = with_examples_art(&[]);
    options.iter().for_each(|name| _ = pack.add::<DataId>(name, vec![0]).unwrap());
    let cartridge = Cartridge { pack: pack.open().bytes(), ..Default::default() };
    let mut rom = Running::new(&cartridge.fill(&probe_program("longest_tables")?)?)?;
    rom.play(12)?;
    Ok(rom)
}

#[test]
fn the_picture_holds_still_through_late_frames() -> Result<()> {
    let (mut on_time, mut shown) = (Picture::default(), Picture::default());
    longest_tables(&["tables"])?.console.copy_pixels(on_time.pixels_mut());
    assert_ne!(on_time.pixels()[0], on_time.pixels()[240 * 30]);

    let (mut rom, mut late) = (longest_tables(&["tables", "late"])?, 0);
    for frame in 0..400 {
        late += u32::from(rom.console.run_frame(0)?.halted_cycles == 0);
        rom.console.copy_pixels(shown.pixels_mut());
        assert!(shown.pixels() == on_time.pixels(), "frame {frame} differs");
    }
    assert!(late > 150, "only {late} frames were late");
    Ok(())
}

#[test]
fn tables_leave_the_sound_as_it_is() -> Result<()> {
    let [plain, with_tables] = [&[][..], &["tables"]].map(|options| {
        let mut rom = longest_tables(options).unwrap();
        let frames = (0..120).map(|_| {
            rom.play(1).unwrap();
            rom.console.log.sent.clone()
        });
        let frames = Vec::from_iter(frames);
        assert_eq!(rom.pacing.dropped(), [0_u32; 0]);
        frames
    });
    assert!(plain.iter().flatten().flatten().any(|sample| sample.abs() > 10));
    assert!(plain == with_tables);
    Ok(())
}
