//! Scrolls one layer along the same courses with this engine, or in two ways with agb.
//!
//! A reading is all the work of a frame: building it, and copying it to the hardware.

#![no_std]
#![no_main]

extern crate alloc;

#[path = "../course.rs"]
mod course;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use agb::display::tiled::{
    InfiniteScrolledMap, PartialUpdateStatus, RegularBackground, RegularBackgroundSize, TileEffect,
    TileFormat, TileSet, TileSetting,
};
use agb::display::{Graphics, GraphicsFrame, Priority, Rgb15};
use destructure_engine::assets::DataId;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::state::Reader;
use destructure_engine::video::Camera;
use destructure_gba::display::Display;
use destructure_gba::{clock, memory};
use destructure_probes::{cycles, probe, report, screenshot};

use course::Course;

probe!(measure);

/// The frames for which the camera stands at the start of each course.
const WARM_UP: u32 = 64;

fn measure(mut gba: agb::Gba, pack: Pack) {
    let mut reader = Reader::new(data(pack, "courses"));
    let courses: Vec<Course> = core::iter::from_fn(|| reader.read().ok()).collect();
    // Each has a run of its own: agb never frees its tables, and the engine needs that memory.
    if pack.record(DataId::named("cells")).is_some() {
        with_agb(&mut gba.graphics.get(), pack, &courses);
    } else {
        with_engine(pack, &courses);
    }
}

fn data(pack: Pack, name: &str) -> &'static [u8] {
    pack.record(DataId::named(name)).expect("the pack has it")
}

/// Follows each course, and reports it. `frame` shows the map from a pixel, and gives the cycles
/// that it took in all and the part of them that was streaming.
fn follow(who: &str, courses: &[Course], mut frame: impl FnMut([i32; 2]) -> [u32; 2]) {
    for (index, &Course { start, velocity, ticks }) in courses.iter().enumerate() {
        let report = |figure, cycles| report(format_args!("{who} {index}, {figure}"), cycles);

        // Loading is all that the warm-up costs beyond standing still.
        let warm_up: u32 = (0..WARM_UP).map(|_| frame(start)[0]).sum();
        let [still, _] = frame(start);
        report("loading", warm_up.saturating_sub(WARM_UP * still));
        report("still", still);
        screenshot(format_args!("{who} {index}, start"));

        let (mut total, mut streaming, mut worst) = (0, 0, 0);
        for tick in 1..=ticks as i32 {
            let [all, part] = frame([0, 1].map(|axis| start[axis] + tick * velocity[axis]));
            (total, streaming, worst) = (total + all, streaming + part, all.max(worst));
        }
        report("mean", total / ticks);
        report("streaming", streaming / ticks);
        report("worst", worst);
        screenshot(format_args!("{who} {index}, end"));
    }
}

/// A game that shows its level from wherever it is told.
#[derive(State)]
struct Viewer {
    corner: Vec2,
    loaded: bool,
}

impl Game for Viewer {
    type Bodies = Bodies<8>;

    fn start(_: &mut Context<'_>) -> Self {
        Self { corner: Vec2::ZERO, loaded: false }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if !core::mem::replace(&mut self.loaded, true) {
            cx.load_level(LevelId::named("scroll"));
            // agb is not made to fade in either.
            cx.screen.fade_in(0);
            cx.camera.set_dead_zone(Vec2::ZERO);
        }
        let centre = self.corner + Vec2::px(120, 80);
        if (self.corner.x - cx.camera.view().min.x).abs() > Camera::MAX_SPEED {
            cx.camera.cut_to(centre);
        }
        cx.camera.follow(centre);
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
}

fn with_engine(pack: Pack, courses: &[Course]) {
    let mut display = Display::take();
    let (simulation, renderer) = memory::beside_renderer(|| Simulation::<Viewer>::new(pack));
    follow("engine", courses, |[x, y]| {
        simulation.parts().0.corner = Vec2::px(x, y);
        simulation.tick(Buttons::NONE);
        clock::wait_for_vblank();
        let render = cycles(|| simulation.render(renderer));
        let stream = cycles(|| renderer.stream(|| 100_000));
        let commit = cycles(|| display.commit(renderer.frame(), renderer.staging()));
        [render + stream + commit, stream]
    });
}

/// The map as agb reads it: uncompressed, in ROM.
#[derive(Clone, Copy)]
struct Map {
    tiles: &'static TileSet,
    tile_count: usize,
    /// Column by column.
    cells: &'static [u16],
}

impl Map {
    const ROWS: i32 = 96;

    #[expect(unsafe_code, reason = "agb takes tiles that are not its own macro's only so")]
    fn open(pack: Pack) -> Self {
        let bytes = data(pack, "tiles");
        // SAFETY: records are aligned to four bytes, and these are whole tiles and whole cells.
        let (tiles, (_, cells, _)) =
            unsafe { (TileSet::new(bytes, TileFormat::FourBpp), data(pack, "cells").align_to()) };
        Self { tiles: Box::leak(Box::new(tiles)), tile_count: bytes.len() / 32, cells }
    }

    fn cell(self, x: i32, y: i32) -> TileSetting {
        TileSetting::new(self.cells[(x * Self::ROWS + y) as usize], TileEffect::default())
    }

    /// A background that is never shown, and keeps every tile in video memory if they all fit, as
    /// the engine does. Without it agb frees and uploads tiles as they leave and enter.
    fn preload(self) -> Option<RegularBackground> {
        (self.tile_count < 1024).then(|| {
            let mut holder = background();
            for tile in 0..self.tile_count as i32 {
                let setting = TileSetting::new(tile as u16, TileEffect::default());
                holder.set_tile((tile % 32, tile / 32), self.tiles, setting);
            }
            holder
        })
    }
}

fn background() -> RegularBackground {
    let size = RegularBackgroundSize::Background32x32;
    RegularBackground::new(Priority::P0, size, TileFormat::FourBpp)
}

fn with_agb(graphics: &mut Graphics<'_>, pack: Pack, courses: &[Course]) {
    for (index, &colour) in data(pack, "palette").as_chunks().0.iter().enumerate() {
        graphics.set_background_palette_colour(0, index, Rgb15(u16::from_le_bytes(colour)));
    }
    let map = Map::open(pack);

    let mut layer = InfiniteScrolledMap::new(background());
    follow_with_agb("agb, InfiniteScrolledMap", graphics, map, courses, move |[x, y], frame| {
        let cell = |at: agb::fixnum::Vector2D<i32>| (map.tiles, map.cell(at.x, at.y));
        while layer.set_scroll_pos((x, y), cell) == PartialUpdateStatus::Continue {}
        layer.show(frame);
    });

    // Sets only the cells that come into view. It relies on courses going right and down.
    let (mut layer, mut last) = (background(), None::<[i32; 2]>);
    follow_with_agb("agb, by hand", graphics, map, courses, move |[x, y], frame| {
        let mut fill = |columns: Range<i32>, rows: Range<i32>| {
            for x in columns {
                rows.clone().for_each(|y| _ = layer.set_tile((x, y), map.tiles, map.cell(x, y)));
            }
        };
        let [left, top] = [x / 8, y / 8];
        let [right, bottom] = [left + 31, top + 21];
        match last.replace([left, top]).map(|[x, y]| [left - x, top - y]) {
            Some([0, 0]) => {}
            Some([across @ 0..=1, down @ 0..=1]) => {
                fill(right - across..right, top..bottom);
                fill(left..right - across, bottom - down..bottom);
            }
            _ => fill(left..right, top..bottom),
        }
        layer.set_scroll_pos((x, y)).show(frame);
    });
}

fn follow_with_agb(
    who: &str,
    graphics: &mut Graphics<'_>,
    map: Map,
    courses: &[Course],
    mut show: impl FnMut([i32; 2], &mut GraphicsFrame<'_>),
) {
    let mut preloaded = None;
    follow(who, courses, |corner| {
        // agb's commit waits for a vblank unless it is a frame behind.
        (0..2).for_each(|_| clock::wait_for_vblank());
        let all = cycles(|| {
            preloaded.get_or_insert_with(|| map.preload());
            let mut frame = graphics.frame();
            show(corner, &mut frame);
            frame.commit();
        });
        [all, 0]
    });
    // A commit frees the tiles, so that the next to load finds none in video memory.
    drop((preloaded, show));
    graphics.frame().commit();
}
