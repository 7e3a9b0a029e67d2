//! Scrolls one layer with this engine and with agb's own API.

#![no_std]
#![no_main]

extern crate alloc;

#[path = "../tour.rs"]
mod tour;

use alloc::boxed::Box;

use agb::display::Priority;
use agb::display::tiled::*;
use destructure_engine::assets::{DataId, Pack};
use destructure_engine::input::Buttons;
use destructure_engine::runtime::Simulation;
use destructure_gba::display::Display;
use destructure_gba::{clock, memory};
use destructure_probes::{cycles, probe, report};

use tour::Tour;

probe!(measure);

/// The script waits this many ticks at each start, and then scrolls for as many.
const TICKS: u32 = 64;
const STARTS: [i32; 2] = [0, 16_000];
/// Of the map that agb is given.
const ROWS: i32 = 96;

fn measure(mut gba: agb::Gba, pack: Pack) {
    scroll_with_agb(&mut gba, pack);
    scroll(pack);
}

fn scroll(pack: Pack) {
    let mut display = Display::take();
    let (simulation, renderer) = memory::beside_renderer(|| Simulation::<Tour>::new(pack));
    for x in STARTS {
        for scrolling in [false, true] {
            let (mut drawing, mut inflating) = (0, 0);
            for _ in 0..TICKS {
                simulation.tick(Buttons::NONE);
                drawing += cycles(|| simulation.render(renderer));
                inflating += cycles(|| renderer.stream(|| 100_000));
                drawing += cycles(|| display.commit(renderer.frame(), renderer.staging()));
            }
            if scrolling {
                report(format_args!("drawing {x}"), drawing / TICKS);
                report(format_args!("inflating {x}"), inflating / TICKS);
            }
        }
    }
}

#[expect(unsafe_code, reason = "agb takes tiles that are not its own macro's only so")]
fn scroll_with_agb(gba: &mut agb::Gba, pack: Pack) {
    let (cells, _) = pack.record(DataId::named("cells")).unwrap().as_chunks::<2>();
    // SAFETY: records are aligned to four bytes, and this one is whole tiles.
    let tiles =
        unsafe { TileSet::new(pack.record(DataId::named("tiles")).unwrap(), TileFormat::FourBpp) };
    let tiles: &'static TileSet = Box::leak(Box::new(tiles));
    let cell = |at: agb::fixnum::Vector2D<i32>| {
        let tile = u16::from_le_bytes(cells[(at.x * ROWS + at.y) as usize]);
        (tiles, TileSetting::new(tile, TileEffect::default()))
    };

    let mut graphics = gba.graphics.get();
    let size = RegularBackgroundSize::Background32x32;
    let mut map =
        InfiniteScrolledMap::new(RegularBackground::new(Priority::P0, size, TileFormat::FourBpp));
    while map.set_scroll_pos((0, 0), cell) == PartialUpdateStatus::Continue {}
    let mut total = 0;
    for tick in 0..=TICKS as i32 {
        // agb's commit waits for a vblank unless it is a frame behind.
        (0..2).for_each(|_| clock::wait_for_vblank());
        let frame = cycles(|| {
            map.set_scroll_pos((8 * tick, 8 * tick), cell);
            let mut frame = graphics.frame();
            map.show(&mut frame);
            frame.commit();
        });
        total += if tick > 0 { frame } else { 0 };
    }
    report("agb", total / TICKS);
}
