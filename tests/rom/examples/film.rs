//! Films parts of Foundry's stored replay in mGBA, for the README.
//!
//! `cargo run -p destructure-rom-tests --example film`

use std::ops::Range;

use anyhow::Result;
use destructure_desktop::platform::files;
use destructure_desktop::{Picture, Replay};
use destructure_engine::input::Buttons;
use destructure_pack::Start;
use destructure_rom::Running;
use destructure_rom_tests::{Built, checkout};
use foundry::Foundry;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};

/// The title, the pistons, the rope bridge and the boss.
const SHOTS: [Range<u32>; 4] = [60..140, 1720..1860, 3060..3200, 8230..8330];
const TICKS_A_FRAME: u32 = 3;

fn main() -> Result<()> {
    let replay = Replay::open(checkout("tests/replays/foundry.replay"))?;
    let built = Built::<Foundry>::new("games/foundry", &Start::PowerOn)?;
    let mut running = Running::new(&built.rom(Some(&replay))?)?;
    let (mut gif, mut picture) = (Vec::new(), Picture::default());
    let mut encoder = GifEncoder::new_with_speed(&mut gif, 10);
    encoder.set_repeat(Repeat::Infinite)?;
    for tick in 1..replay.ticks() {
        running.next_tick(Buttons::NONE)?;
        if tick % TICKS_A_FRAME == 0 && SHOTS.iter().any(|shot| shot.contains(&tick)) {
            running.console.copy_pixels(picture.pixels_mut());
            let delay = Delay::from_numer_denom_ms(1000 * TICKS_A_FRAME, 60);
            encoder.encode_frame(Frame::from_parts(image(&picture), 0, 0, delay))?;
        }
    }
    drop(encoder);
    Ok(files::write(&checkout("docs/images/foundry.gif"), &gif)?)
}

fn image(picture: &Picture) -> RgbaImage {
    RgbaImage::from_fn(Picture::WIDTH as u32, Picture::HEIGHT as u32, |x, y| {
        let pixel = picture.pixels()[y as usize * Picture::WIDTH + x as usize];
        (pixel << 8 | 0xFF).to_be_bytes().into()
    })
}
