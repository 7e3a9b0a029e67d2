//! One layer scrolling, in this engine and in agb: the same maps, courses and pictures.

#[path = "../../probes/src/course.rs"]
mod course;

use anyhow::Result;
use destructure_engine::assets::DataId;
use destructure_format::{PackWriter, to_bytes};
use destructure_pack::Image;
use destructure_pack::platform::picture::Picture;
use destructure_rom_tests::scenery::*;
use destructure_rom_tests::{Readings, probe_program, watch_probe};

use crate::row::Row;
use course::Course;

const FASTEST: Course = Course { start: [0, 0], velocity: [8, 8], ticks: 64 };
const FAR_OUT: Course = Course { start: [16_000, 0], ..FASTEST };
/// It crosses two whole chunks of the map, so that its mean has a fair share of inflating.
const RUNNING: Course = Course { start: [1_280, 0], velocity: [2, 0], ticks: 256 };

/// For the fastest course on the ordinary map.
const TARGET: u32 = 11_500;
/// The probe's two ways to scroll with agb.
const PEERS: [&str; 2] = ["agb, by hand", "agb, InfiniteScrolledMap"];

/// A layer of 16×16 tiles in 15 colours.
pub struct Map {
    size: [u32; 2],
    kinds: u32,
    /// Which tile is at a column and a row.
    kind: fn(u32, u32) -> u32,
}

pub fn rows() -> Result<Vec<Row>> {
    let (ours, agbs) = (probe_program("layers")?, probe_program("layers_agb")?);
    let mut rows = Vec::new();
    for (name, map, courses, target) in [
        ("8 tiles", Map::plain(), &[FASTEST, RUNNING][..], None),
        ("256 tiles", Map::ordinary(), &[FASTEST, FAR_OUT, RUNNING], Some(TARGET)),
        ("more tiles than fit", Map::varied(), &[FASTEST, RUNNING], None),
    ] {
        let run = |program, mut pack: PackWriter| {
            let courses = courses.iter().flat_map(to_bytes).collect();
            pack.add::<DataId>("courses", courses).expect("the name is new");
            watch_probe("layers", program, &pack.finish())
        };
        let (mut read, mut screenshots) = run(&ours, pack(&[("scroll", &map.picture())], &[]))?;
        let (agb_read, agb_screenshots) = run(&agbs, map.pack_for_agb())?;
        read.0.extend(agb_read.0);
        screenshots.extend(agb_screenshots);

        rows.push(Row::heading(format!("one layer of {name}")));
        for (what, figure) in [("loading, once", "loading"), ("standing still", "still")] {
            rows.push(Row::cycles(format!("  {what}"), read[&format!("engine 0, {figure}")]));
            let peer =
                |peer| Row::peer(format!("    {peer}"), read[&format!("{peer} 0, {figure}")]);
            rows.extend(PEERS.map(peer));
        }
        for (index, course) in courses.iter().enumerate() {
            for (peer, end) in PEERS.iter().flat_map(|peer| [(peer, "start"), (peer, "end")]) {
                let shot = |who| format!("{who} {index}, {end}");
                screenshots.ensure_same(&shot("engine"), &shot(peer))?;
            }
            let [speed, down] = course.velocity;
            let way = if down == 0 { "sideways" } else { "diagonally" };
            rows.push(Row::heading(format!("one layer of {name}, scrolling {speed} px {way}")));
            rows.extend(course_rows(&read, index, course, target.filter(|_| down != 0)));
        }
    }
    Ok(rows)
}

fn course_rows(read: &Readings, index: usize, course: &Course, target: Option<u32>) -> Vec<Row> {
    let read = |who, figure| read[&format!("{who} {index}, {figure}")];
    let (mean, streaming) = (read("engine", "mean"), read("engine", "streaming"));
    let mut whole = Row::cycles(format!("  this engine, from x = {}", course.start[0]), mean);
    let mut drawing = Row::cycles("    drawing and uploading", mean - streaming);
    if let Some(target) = target {
        whole = whole.target(target).target(read(PEERS[1], "mean") / 4);
        drawing = drawing.target(target);
    }
    let mut rows = vec![
        whole,
        drawing,
        Row::cycles("    streaming the map", streaming),
        Row::cycles("    the worst frame", read("engine", "worst")),
    ];
    for peer in PEERS {
        rows.push(Row::peer(format!("  {peer}, from x = {}", course.start[0]), read(peer, "mean")));
        rows.push(Row::peer("    the worst frame", read(peer, "worst")));
    }
    rows
}

impl Map {
    /// So few tiles that they all fit in agb's cache of lookups.
    fn plain() -> Self {
        Self { size: [2_304, 768], kinds: 2, kind: |x, y| noise([x / 3, y / 2, 0]) % 2 }
    }

    /// In runs, as people draw, and the same from x = 16,000 as from 0.
    pub fn ordinary() -> Self {
        let kind = |x, y| noise([x % 1000 / 3, y / 2, 0]) % 64;
        Self { size: [17_024, 768], kinds: 64, kind }
    }

    /// Its tiles change along it, so both engines upload them as they go.
    fn varied() -> Self {
        Self { size: [2_304, 768], kinds: 640, kind: |x, y| 4 * x + noise([x, y, 0]) % 64 }
    }

    fn art(&self) -> impl Iterator<Item = Image> {
        (0..self.kinds).map(|seed| specks(seed, [16; 2], 0, 15))
    }

    pub fn picture(&self) -> Picture {
        let layers = vec![layer(4, tiled(self.size, 16, |x, y| Some((self.kind)(x, y))))];
        let [width, height] = self.size;
        Picture {
            width,
            height,
            backdrop: None,
            art: self.art().map(still).collect(),
            layers,
            ..Picture::default()
        }
    }

    /// The map uncompressed, column by column.
    fn pack_for_agb(&self) -> PackWriter {
        let [columns, rows] = self.size.map(|side| side / 8);
        let cell = |x, y| ((self.kind)(x / 2, y / 2) * 4 + y % 2 * 2 + x % 2) as u16;
        let cells = (0..columns).flat_map(|x| (0..rows).map(move |y| cell(x, y)));
        let (tiles, palette) = self.hardware_tiles();

        let mut pack = PackWriter::default();
        for (name, bytes) in [
            ("cells", cells.flat_map(u16::to_le_bytes).collect()),
            ("tiles", tiles),
            ("palette", palette.into_iter().flat_map(u16::to_le_bytes).collect()),
        ] {
            pack.add::<DataId>(name, bytes).expect("the names differ");
        }
        pack
    }

    /// The art as 8×8 tiles of four bits a pixel, and their palette.
    fn hardware_tiles(&self) -> (Vec<u8>, Vec<u16>) {
        let mut palette = vec![0];
        let mut index = |[red, green, blue, alpha]: [u8; 4]| {
            if alpha == 0 {
                return 0;
            }
            let colour =
                [blue, green, red].iter().fold(0, |all, &it| all << 5 | u16::from(it >> 3));
            if !palette.contains(&colour) {
                palette.push(colour);
            }
            palette.iter().position(|&it| it == colour).expect("it is there by now") as u8
        };
        let mut tiles = Vec::new();
        for image in self.art() {
            for (left, top) in [(0, 0), (8, 0), (0, 8), (8, 8)] {
                let rows = (top..top + 8).map(|y| &image.pixels[16 * y + left..][..8]);
                let pairs = rows.flat_map(|row| row.chunks(2));
                tiles.extend(pairs.map(|pair| index(pair[0]) | index(pair[1]) << 4));
            }
        }
        (tiles, palette)
    }
}
