//! Made-up pictures, each hard in its own way, and packs that tour them.

use destructure_engine::assets::{DataId, LevelId, PictureId};
use destructure_engine::level::Tile;
use destructure_engine::math::{Fix, Vec2};
use destructure_engine::state::State;
use destructure_format::{LevelRecord, PackWriter};
use destructure_pack::Image;
use destructure_pack::platform::picture::{self, Art, ArtFrame, Flip, Layer, Picture, Placement};

use crate::tour::Step;

/// The same scatter of bits for the same numbers.
pub fn noise(numbers: [u32; 3]) -> u32 {
    numbers.into_iter().fold(0x9e37_79b9, |hash: u32, number| {
        let hash = (hash ^ number).wrapping_mul(0x85eb_ca6b);
        (hash ^ hash >> 15).wrapping_mul(0xc2b2_ae35).rotate_left(16)
    })
}

/// Specks of `colours` colours, from the `first` on, with some pixels clear.
pub fn specks(seed: u32, [width, height]: [u32; 2], first: u32, colours: u32) -> Image {
    let pixel = |at: u32| match noise([seed, at / 2, 0]) % (colours + 1) {
        0 => [0; 4],
        index => {
            let [low, high, ..] = ((first + index) * 113).to_le_bytes();
            [low << 3, low & 0xe0 | high << 3 & 0x18, high << 1 & 0xf8, 255]
        }
    };
    Image { width, height, pixels: (0..width * height).map(pixel).collect() }
}

/// Art that does not move.
pub fn still(image: Image) -> Art {
    Art { frames: vec![ArtFrame { image, ticks: 1 }], stamp: None }
}

/// Art in a place, as it was drawn.
pub fn placed(art: u32, x: i32, y: i32) -> Placement {
    Placement { x, y, art, flip: Flip::default(), opacity: 255, erasable: false }
}

/// A layer that moves so many quarters of a pixel for each of the camera's.
pub fn layer(quarters: i32, placements: Vec<Placement>) -> Layer {
    let parallax = Fix::from_num(quarters) / 4;
    Layer {
        name: format!("at {parallax}"),
        parallax: Vec2::new(parallax, parallax),
        parallax_origin: [120, 80],
        opacity: 255,
        repeat: [false; 2],
        foreground: false,
        separate: false,
        placements,
    }
}

/// Fills an area with tiles of one size. `art` is given a column and a row.
pub fn tiled(
    [width, height]: [u32; 2],
    side: u32,
    art: impl Fn(u32, u32) -> Option<u32>,
) -> Vec<Placement> {
    let cells =
        (0..height / side).flat_map(|row| (0..width / side).map(move |column| (column, row)));
    cells
        .filter_map(|(x, y)| Some(placed(art(x, y)?, (x * side) as i32, (y * side) as i32)))
        .collect()
}

/// Four layers with their own parallax: a backdrop that repeats, hills, terrain that is flipped,
/// animated and erasable, and a foreground. It has the stamp `door`.
pub fn layered(size: [u32; 2]) -> Picture {
    let mut art: Vec<_> = (0..48).map(|at| still(specks(at, [16; 2], at / 12 * 15, 15))).collect();
    for (at, ticks) in [(22_u32, [3, 5, 9]), (23, [7, 7, 2])] {
        let frame = |(seed, ticks): (u32, u16)| ArtFrame {
            image: specks(100 * at + seed, [16; 2], 15, 15),
            ticks,
        };
        art[at as usize].frames = (0..).zip(ticks).map(frame).collect();
    }
    art[24].stamp = Some("door".into());
    art.push(still(specks(99, [44, 24], 60, 9)));

    // In runs, with gaps, as people draw.
    let scatter = |first: u32, kinds: u32, gaps: u32| {
        move |x: u32, y| {
            Some(noise([first, x / 3, y / 2]) % (kinds + gaps))
                .filter(|&it| it < kinds)
                .map(|it| first + it)
        }
    };
    let mut terrain = tiled(size, 16, scatter(12, 24, 12));
    for (at, placement) in terrain.iter_mut().enumerate() {
        let [horizontal, vertical] = [at % 11 == 0, at % 17 == 0];
        (placement.flip, placement.erasable) =
            (Flip { horizontal, vertical, diagonal: false }, true);
    }
    let layers = vec![
        Layer { repeat: [true; 2], ..layer(1, vec![placed(48, 3, -5)]) },
        layer(2, tiled(size, 16, scatter(0, 12, 12))),
        layer(4, terrain),
        Layer { foreground: true, ..layer(5, tiled(size, 16, scatter(36, 12, 60))) },
    ];
    Picture {
        width: size[0],
        height: size[1],
        backdrop: Some([40, 80, 120]),
        art,
        layers,
        ..Picture::default()
    }
}

/// One layer in which no two cells are alike.
pub fn mural(size: [u32; 2], colours: u32) -> Picture {
    let layers = vec![layer(4, vec![Placement { erasable: true, ..placed(0, 0, 0) }])];
    let art = vec![still(specks(7, size, 0, colours))];
    Picture { width: size[0], height: size[1], backdrop: None, art, layers, ..Picture::default() }
}

/// One layer with more tiles than video memory holds, which change little by little along it.
pub fn journey(size: [u32; 2]) -> Picture {
    let art =
        (0..size[0] / 12 + 24).map(|at| still(specks(at, [16; 2], at / 64 % 8 * 15, 5))).collect();
    let layers =
        vec![layer(4, tiled(size, 16, |x, y| Some(x * 4 / 3 + noise([x / 2, y, 1]) % 24)))];
    Picture { width: size[0], height: size[1], backdrop: None, art, layers, ..Picture::default() }
}

/// A pack with a script, and an empty level for each picture.
///
/// # Panics
/// If a picture is refused, or a name comes twice.
pub fn pack(pictures: &[(&str, &Picture)], script: &[Step]) -> PackWriter {
    let mut pack = PackWriter::default();
    for &(name, picture) in pictures {
        let [columns, rows] = [picture.width, picture.height].map(|side| side.div_ceil(8) as u16);
        let tiles = vec![Tile::EMPTY; usize::from(columns) * usize::from(rows)];
        let level = LevelRecord { columns, rows, tiles, ..LevelRecord::default() };
        pack.add::<LevelId>(name, level.encode(name).unwrap()).unwrap();
        pack.add::<PictureId>(name, picture::compile(picture, &mut Vec::new()).unwrap().record)
            .unwrap();
    }
    let mut bytes = Vec::new();
    script.iter().for_each(|step| step.write(&mut bytes));
    pack.add::<DataId>("tour", bytes).unwrap();
    pack
}

/// The cycles of a tick that physics and sound may take at most.
pub const BUSY: u32 = 100_000 + 27_000;
/// The cycles of a tick that sound and a few bodies take.
pub const QUIET: u32 = 40_000;

/// A pack for the console's tour of one level, which spends `other_work` cycles of each tick.
///
/// # Panics
/// If the picture is refused.
pub fn console_pack(picture: &Picture, script: &[Step], other_work: u32) -> PackWriter {
    let mut pack = pack(&[("level", picture)], script);
    pack.add::<DataId>("other work", other_work.to_le_bytes().into()).unwrap();
    pack
}

/// Goes round a level of at least 2,048×768 as fast as the camera can, shaking, then cuts across
/// it and goes on at once.
pub fn race(name: &str) -> Vec<Step> {
    let mut script = vec![Step::Load(LevelId::named(name))];
    for (velocity, ticks) in
        [([8, 8], 70), ([8, -8], 70), ([8, 0], 70), ([-8, 8], 70), ([0, -8], 40)]
    {
        script.extend([Step::Shake(1000), Step::Go(velocity, ticks)]);
    }
    script.extend([Step::Cut([300, 600]), Step::Go([8, -4], 60)]);
    script
}

/// How many ticks a script takes.
pub fn ticks(script: &[Step]) -> u32 {
    script
        .iter()
        .map(|step| if let Step::Go(_, ticks) = step { u32::from(*ticks) } else { 0 })
        .sum()
}

/// The frames that each of [`race_tracks`] may drop beside [`QUIET`]. A streamed tile costs too
/// much for the camera's top speed.
pub const KNOWN_DROPS: [u32; 4] = [0, 0, 2, 3];

/// The pictures that [`race`] is run on, with what makes each hard.
pub fn race_tracks() -> [(&'static str, Picture); 4] {
    [
        ("four layers", layered([2048, 768])),
        ("more tiles than video memory", journey([8192, 768])),
        ("no two cells alike", mural([2048, 768], 15)),
        ("no two cells alike, 256 colours", mural([2048, 768], 200)),
    ]
}
