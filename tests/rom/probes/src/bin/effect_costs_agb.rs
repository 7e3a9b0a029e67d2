//! Times a wave and a circle of light with agb, which can change one register on each line.

#![no_std]
#![no_main]

use agb::display::tiled::{
    RegularBackground, RegularBackgroundId, RegularBackgroundSize, TileFormat,
};
use agb::display::{GraphicsFrame, Priority, WinIn};
use agb::dma::HBlankDma;
use agb::fixnum::{Rect, Vector2D, num, vec2};
use destructure_engine::assets::Pack;
use destructure_engine::math::Angle;
use destructure_gba::clock;
use destructure_probes::{cycles, probe, report, spin_through_a_picture};

probe!(measure);

const FRAMES: i32 = 64;
const RADIUS: i32 = 48;

fn measure(mut gba: agb::Gba, _: Pack) {
    let graphics = &mut gba.graphics.get();
    let size = RegularBackgroundSize::Background32x32;
    let layer = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
    let mut time =
        |name: &str, effect: &mut dyn FnMut(&mut GraphicsFrame<'_>, RegularBackgroundId, i32)| {
            let mut total = 0;
            for age in 0..=FRAMES {
                // agb's commit waits for a vblank unless it is a frame behind.
                (0..2).for_each(|_| clock::wait_for_vblank());
                let work = cycles(|| {
                    let mut frame = graphics.frame();
                    let id = layer.show(&mut frame);
                    effect(&mut frame, id, age);
                    frame.commit();
                });
                total += if age > 0 { work } else { 0 };
            }
            report(name, total / FRAMES as u32);
            report(format_args!("{name}, spin"), spin_through_a_picture());
        };
    time("steady", &mut |_, _, _| {});

    // The shapes are worked out beforehand, which the engine is not allowed.
    let sines: [i16; 32] =
        core::array::from_fn(|at| (Angle::from_bits(2048 * at as u16).sin() * 2).round().to_num());
    for (name, speed) in [("steady wave of one", 0), ("moving wave of one", 2)] {
        let (mut lines, mut known) = ([0; 160], (-1, -1));
        time(name, &mut |frame, id, age| {
            let (scroll, phase) = (speed * age, (age * 6) >> 4);
            if core::mem::replace(&mut known, (scroll, phase)) != (scroll, phase) {
                lines[..80].fill(scroll as u16);
                for (line, at) in lines[80..].iter_mut().zip(phase as usize..) {
                    *line = (scroll as i16 + sines[at % 32]) as u16;
                }
            }
            HBlankDma::new(id.x_scroll_dma(), &lines).show(frame);
        });
    }
    let halves: [i32; RADIUS as usize] =
        core::array::from_fn(|row| (RADIUS.pow(2) - (row as i32).pow(2)).isqrt());
    for (name, speed) in [("steady light", 0), ("moving light", 1)] {
        let (mut lines, mut known) = ([Vector2D::default(); 160], -1);
        time(name, &mut |frame, id, age| {
            let x = 60 + speed * age;
            if core::mem::replace(&mut known, x) != x {
                for (row, half) in halves.iter().enumerate() {
                    let span = vec2((x + half).min(240) as u8, (x - half).max(0) as u8);
                    (lines[80 + row], lines[79 - row]) = (span, span);
                }
            }
            frame.blend().darken(num!(0.75)).enable_background(id);
            frame.windows().win_out().enable_background(id).enable_blending();
            let window = frame.windows().win_in(WinIn::Win0);
            window.enable_background(id).set_pos(Rect::new(vec2(0, 0), vec2(240, 160)));
            HBlankDma::new(window.horizontal_pos_dma(), &lines).show(frame);
        });
    }
}
