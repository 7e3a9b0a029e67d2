use destructure_engine::assets::LevelId;
use destructure_engine::level::{Slope, Tile};
use destructure_engine::math::{Fix, Rect};
use destructure_engine::platform::built_in;
use destructure_engine::platform::records::{OBJECTS_KEY, WORLDS_KEY};

use crate::{LevelRecord, ObjectRecord, ObjectsWriter, PackWriter, Site, WorldsWriter, stable_id};

/// A level drawn in text, one character for each 16 px tile. Rows are trimmed, so air is `.`.
///
/// | | | | |
/// |---|---|---|---|
/// | `#` solid | `=` one-way | `H` ladder | `^` hazard |
/// | `~` water | `I` ice | `%` breakable | `<` `>` conveyors, 0.5 px a tick |
/// | `/` `\` 45° slopes | `12` a shallow slope up | `34` a shallow slope down | |
/// | `p` player | `c` crate | `o` ball | `w` walker |
///
/// # Panics
///
/// On any other character.
pub fn sketch(drawing: &str) -> LevelRecord {
    let rows: Vec<_> = drawing.split_whitespace().map(str::as_bytes).collect();
    let symbol = |column: usize, row: usize| rows[row].get(column).copied().unwrap_or(b'.');
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let mut level = LevelRecord {
        columns: 2 * width as u16,
        rows: 2 * rows.len() as u16,
        ..Default::default()
    };

    for y in 0..2 * rows.len() {
        for x in 0..2 * width {
            let here = symbol(x / 2, y / 2);
            let mut tile = quarter(here, x % 2 == 1, y % 2 == 1);
            if here == b'H' && y % 2 == 0 && (y == 0 || symbol(x / 2, y / 2 - 1) != b'H') {
                tile = tile | Tile::ONE_WAY;
            }
            level.tiles.push(tile);
            if let (Some(class), 0, 0) = (class(here), x % 2, y % 2) {
                level.objects.push(ObjectRecord {
                    id: level.objects.len() as u32 + 1,
                    class: class.to_owned(),
                    rect: Rect::px(8 * x as i32, 8 * y as i32, 16, 16),
                    ..Default::default()
                });
            }
        }
    }
    level
}

/// A pack of one world, from each level's name, top-left corner in pixels, and record.
///
/// An object with no stable id gets `stable_id("NAME#ID")`, as in a Tiled map.
///
/// # Panics
///
/// If two levels have one name, or the world or an object is too large.
pub fn sketch_world<'a>(
    levels: impl IntoIterator<Item = (&'a str, [i32; 2], LevelRecord)>,
) -> PackWriter {
    let (mut pack, mut objects) = (PackWriter::default(), ObjectsWriter::default());
    let mut sites = Vec::new();
    for (name, corner, mut record) in levels {
        let (level, mut offset) = (LevelId::named(name), 0);
        for object in &mut record.objects {
            let id = object.stable_id.get_or_insert(stable_id(&format!("{name}#{}", object.id)));
            objects.add(*id, level, offset);
            offset += object.encode().expect("no object is huge").len();
        }
        let bytes = record.encode(name).expect("no object is huge");
        pack.add::<LevelId>(name, bytes).expect("the names differ");
        let size = [record.columns, record.rows].map(|cells| 8 * u32::from(cells));
        sites.push(Site { level, corner: corner.map(i64::from), size, depth: 0 });
    }
    let mut worlds = WorldsWriter::default();
    worlds.add(&sites).expect("the world is not huge");
    for (key, record) in [(OBJECTS_KEY, objects.finish()), (WORLDS_KEY, worlds.finish())] {
        if let Some(record) = record {
            pack.add_by_key(key, "index", record).expect("no level has an index's key");
        }
    }
    pack
}

fn class(symbol: u8) -> Option<&'static str> {
    Some(match symbol {
        b'p' => built_in::PLAYER,
        b'c' => built_in::CRATE,
        b'o' => built_in::BALL,
        b'w' => built_in::WALKER,
        _ => return None,
    })
}

/// One of a tile's four cells.
fn quarter(symbol: u8, right: bool, lower: bool) -> Tile {
    let slope = |from: i32, to: i32| {
        let middle = (from + to) / 2;
        let (from, to) = if right { (middle, to) } else { (from, middle) };
        let base = if lower { 0 } else { 8 };
        match (from - base, to - base) {
            (..=0, ..=0) => Tile::EMPTY,
            (8.., 8..) => Tile::SOLID,
            (left, right) => Tile::sloped(Slope { left: left as u8, right: right as u8 }),
        }
    };
    match symbol {
        b'#' => Tile::SOLID,
        b'=' if lower => Tile::EMPTY,
        b'=' => Tile::ONE_WAY,
        b'H' => Tile::LADDER,
        b'^' => Tile::HAZARD,
        b'~' => Tile::WATER,
        b'I' => Tile::SOLID | Tile::ICE,
        b'%' => Tile::SOLID | Tile::BREAKABLE,
        b'<' => Tile::SOLID.conveying(Fix::lit("-0.5")),
        b'>' => Tile::SOLID.conveying(Fix::lit("0.5")),
        b'/' => slope(0, 16),
        b'\\' => slope(16, 0),
        b'1' => slope(0, 8),
        b'2' => slope(8, 16),
        b'3' => slope(16, 8),
        b'4' => slope(8, 0),
        _ if symbol == b'.' || class(symbol).is_some() => Tile::EMPTY,
        _ => panic!("a sketch has no symbol `{}`", char::from(symbol)),
    }
}
