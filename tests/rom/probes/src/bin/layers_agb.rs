//! Scrolls one layer in two ways with agb. It is a program of its own, as agb needs the memory that
//! the engine's renderer would take.

#![no_std]
#![no_main]

extern crate alloc;

#[path = "../scroll.rs"]
mod scroll;

use alloc::boxed::Box;
use core::ops::Range;

use agb::display::tiled::{
    InfiniteScrolledMap, PartialUpdateStatus, RegularBackground, RegularBackgroundSize, TileEffect,
    TileFormat, TileSet, TileSetting,
};
use agb::display::{Graphics, GraphicsFrame, Priority, Rgb15};
use destructure_engine::assets::Pack;
use destructure_gba::clock;
use destructure_probes::{cycles, probe};
use scroll::{Course, courses, data, follow};

probe!(measure);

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

fn measure(mut gba: agb::Gba, pack: Pack) {
    let (graphics, courses) = (&mut gba.graphics.get(), &courses(pack));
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
