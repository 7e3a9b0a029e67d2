//! Bad input names the file, the place and the remedy.

use std::io::Write;

use base64::prelude::*;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::support::{Folder, Tmx, assert_says};

const MAP: &str = "tiled/everything.tmx";
const TILESET: &str = "tiled/keyed.tsx";

#[track_caller]
fn assert_refused(folder: &Folder, map: &str, parts: &[&str]) {
    let error = folder.try_level(map, None).unwrap_err();
    assert!(error.starts_with(&format!("{map}: ")), "{error}");
    assert_says(&error, &[parts, &["\n  help: "]].concat());
}

#[test]
fn a_fault_in_a_map_or_in_what_it_uses() {
    let cases: [(&str, &str, &str, &[&str]); 16] = [
        (MAP, "orthogonal", "isometric", &["line 2", "isometric"]),
        (MAP, "orthogonal", "hexagonal", &["hexagonal"]),
        (MAP, r#"tilewidth="16""#, r#"tilewidth="20""#, &["20x16 is not a multiple of 8"]),
        (MAP, r#"width="8""#, r#"width="4000000""#, &["64000000 pixels", "limit of 32768"]),
        (MAP, r#"width="8""#, r#"width="wide""#, &["line 2", "`width` is `wide`"]),
        (MAP, "1,1,1,1,1,1,1,1", "1,1,1", &["layer `main`, line 19", "too short", "has 43"]),
        (MAP, "1,1,1,1,1,1,1,1", "1,1,1,1,1,1,1,1,1", &["layer `main`", "too long"]),
        (MAP, "0,2,2,", "0,2,x,", &["layer `main`", "cell 2,3 is `x`"]),
        (MAP, "0,2,2,", "0,2,11,", &["layer `main`, cell 2,3", "the id 11"]),
        (MAP, "0,2,2,", "0,2,999,", &["layer `main`, cell 2,3", "the id 999"]),
        (MAP, "</map>", "", &["cut short"]),
        (MAP, "keyed.tsx", "gone.tsx", &["line 6: tiled/gone.tsx: there is no such file"]),
        (MAP, "sky.bmp", "keyed.tsx", &["tiled/keyed.tsx: cannot read the image"]),
        (
            TILESET,
            "keyed.png",
            "gone.png",
            &["tiled/keyed.tsx: line 3: tiled/gone.png: there is no"],
        ),
        (
            TILESET,
            r#"tileid="7""#,
            r#"tileid="70""#,
            &["keyed.tsx: tile 3 of tileset `keyed`", "tile 70"],
        ),
        (
            "tiled/crate.tx",
            "<object ",
            r#"<object template="../tiled/CRATE.tx" "#,
            &["crate.tx", "cycle"],
        ),
    ];
    for (file, old, new, parts) in cases {
        assert_refused(Folder::new().edit(file, old, new), MAP, parts);
    }
}

#[test]
fn a_file_that_is_no_level() {
    let folder = Folder::new();
    assert_refused(&folder, "plain.png", &["not a level file"]);
    assert_refused(&folder, "gone.tmx", &["no such file"]);
    assert_refused(folder.write("a.tmx", ""), "a.tmx", &["empty"]);
    assert_refused(
        folder.write("a.tmx", folder.read(TILESET)),
        "a.tmx",
        &["a tileset, not a Tiled map"],
    );
    assert_refused(folder.write("a.json", r#"{"name": 1}"#), "a.json", &["not a Tiled map"]);
    assert_refused(folder.write("a.json", "{\n\"layers\": [,"), "a.json", &["line 2: broken JSON"]);
    assert_refused(folder.write("a.ldtk", "{}"), "a.ldtk", &["`defs`"]);
}

#[test]
fn a_layer_of_an_unknown_type_is_not_dropped_in_silence() {
    let (folder, map) = (Folder::new(), "tiled/old.json");
    assert_refused(
        folder.edit(map, "tilelayer", "tiles"),
        map,
        &["line 4", "`tiles` is not a type"],
    );
}

#[test]
fn endless_nesting() {
    let folder = Folder::new();
    let deep = "<group>".repeat(100_000) + &"</group>".repeat(100_000) + "</map>";
    assert_refused(folder.edit(MAP, "</map>", &deep), MAP, &["nesting"]);
    let deep = r#"{"type":"group","layers":["#.repeat(5_000) + &"]}".repeat(5_000);
    let map = format!(r#"{{"type":"map","layers":[{deep}]}}"#);
    assert_refused(folder.write("a.tmj", map), "a.tmj", &["nesting"]);
}

#[test]
fn sizes_that_a_few_bytes_claim() {
    let folder = Folder::new();
    let mut zeros = ZlibEncoder::new(Vec::new(), Compression::fast());
    zeros.write_all(&vec![0; 1 << 22]).unwrap();
    let data = format!(
        r#""base64" compression="zlib">{}"#,
        BASE64_STANDARD.encode(zeros.finish().unwrap())
    );
    let map = Tmx::new(1, 1).layer("main", "a").text("");
    assert_refused(folder.write("a.tmx", map.replace(r#""csv">1"#, &data)), "a.tmx", &["too long"]);

    let vast = map.replace("<layer", r#"<layer width="4000000000" height="4000000000""#);
    assert_refused(folder.write("a.tmx", vast), "a.tmx", &["cells in a layer"]);

    folder.edit("tiled/infinite.tmx", r#"x="0" y="0""#, r#"x="2000000000" y="0""#);
    assert_refused(&folder, "tiled/infinite.tmx", &["along a side"]);

    let mut bitmap = std::fs::read(folder.path("tiled/sky.bmp")).unwrap();
    bitmap[18..26].copy_from_slice(&[60_000_u32; 2].map(u32::to_le_bytes).concat());
    assert_refused(folder.write("tiled/sky.bmp", bitmap), MAP, &["sky.bmp", "pixels in an image"]);
}

#[test]
fn a_level_of_16384_pixels_a_side_is_no_fault() {
    let mut gids = vec![0; 1024 * 1024];
    gids[1023 * 1024..].fill(1);
    let outcome = Tmx::new(1024, 1024).gids(r#"name="collision""#, "", &gids).build();
    assert_eq!(outcome.build.levels[0].size, [16_384; 2]);
    assert_eq!(outcome.feet(), [16, 16_368]);
}
