//! Tiled's formats.

use std::io::Write;

use base64::prelude::*;
use destructure_engine::math::{Fix, Rect, Vec2};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::support::{Folder, Tmx, assert_says, object};

const EVERYTHING: &str = "tiled/everything.tmx";

#[test]
fn flips_offsets_tints_large_tiles_and_images_are_drawn_as_tiled_draws_them() {
    let folder = Folder::new();
    let outcome = folder.level(EVERYTHING);
    outcome.looks_like(folder.path("tiled/everything.expected.png"));
    assert_eq!(outcome.warnings, "");
    assert!(
        destructure_pack::platform::picture_budget(&outcome.build.levels[0]).animated_tiles > 0
    );
}

#[test]
fn objects_come_with_their_templates_paths_and_typed_properties() {
    let outcome = Folder::new().level(EVERYTHING);
    assert_eq!(outcome.feet(), [24, 80]);
    assert_eq!(outcome.only("exit").rect(), Rect::px(104, 16, 8, 32));
    assert_eq!(outcome.only("level").get("music"), Some("caves"));

    let heavy = outcome.only("crate");
    assert_eq!((heavy.name(), heavy.rect()), ("heavy", Rect::px(64, 48, 24, 16)));
    assert_eq!((heavy.get("mass"), heavy.get("label")), (Some(Fix::lit("2.5")), Some("fragile")));

    let walker = outcome.only("walker");
    let end = Vec2::new(Fix::lit("48"), Fix::lit("39.5"));
    assert_eq!(walker.path().collect::<Vec<_>>(), [Vec2::px(16, 48), Vec2::px(48, 48), end]);
    assert_eq!(walker.get("angry"), Some(true));
    assert_eq!(walker.get("colour"), Some(0xFF10_2030_u32.cast_signed()));
    assert_eq!(walker.get("friend"), Some(2));
    assert_eq!(walker.get("says"), Some("a & b\nc"));
    assert_eq!(walker.get("stats.health"), Some(3));
}

#[test]
fn json_gives_the_same_pack_as_xml() {
    let folder = Folder::new();
    for map in ["tiled/everything", "tiled/infinite"] {
        let [xml, json] = ["tmx", "tmj"].map(|it| folder.level(&format!("{map}.{it}")).build.pack);
        assert!(xml == json, "{map}");
    }
}

#[test]
fn json_from_before_version_1_is_read_by_its_images_real_size() {
    let outcome =
        Folder::new().edit("tiled/old.json", "3, 1, 2", "3.0, 1, 2").level("tiled/old.json");
    assert_eq!(outcome.cells(), "....^^ ....^^ ##==## ##..##");
    assert_eq!(outcome.only("crate").get("mass"), Some(3));
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let outcome = Folder::new().level("tiled/infinite.tmx");
    assert_eq!(outcome.level().bounds(), Rect::px(0, 0, 80, 64));
    assert_eq!(outcome.feet(), [56, 48]);
    assert!(outcome.cells().ends_with(".......... ......#### ......####"));
}

#[test]
fn every_encoding_gives_the_same_pack() {
    let gids = [0, 2 | 1 << 31, 1, 8 | 3 << 29];
    let bytes = gids.map(u32::to_le_bytes).concat();
    let (mut gzip, mut zlib) = (
        GzEncoder::new(vec![], Compression::best()),
        ZlibEncoder::new(vec![], Compression::best()),
    );
    gzip.write_all(&bytes).and(zlib.write_all(&bytes)).unwrap();
    let base64 = |kind: &str, bytes: &[u8]| {
        format!(
            "<data encoding=\"base64\" compression=\"{kind}\">\n  {}\n",
            BASE64_STANDARD.encode(bytes)
        )
    };
    let encodings = [
        format!(
            "<data><tile/>{}",
            gids[1..].iter().map(|it| format!("<tile gid=\"{it}\"/>")).collect::<String>()
        ),
        base64("", &bytes),
        base64("gzip", &gzip.finish().unwrap()),
        base64("zlib", &zlib.finish().unwrap()),
        base64("zstd", &compress_to_vec(&*bytes, CompressionLevel::Fastest)),
    ];

    let (folder, map) = (Folder::new(), Tmx::new(2, 2).gids("", "", &gids));
    let (text, expected) = (map.text(""), map.build().build.pack);
    let csv = &text[text.find("<data").unwrap()..text.find("</data").unwrap()];
    for data in encodings {
        assert!(
            folder.write("map.tmx", text.replace(csv, &data)).level("map.tmx").build.pack
                == expected,
            "{data}"
        );
    }
}

#[test]
fn files_as_other_systems_save_them_give_the_same_pack() {
    let folder = Folder::new();
    let (clean, expected) = (folder.read(EVERYTHING), folder.level(EVERYTHING).build.pack);
    let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 5] = [
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")).into(),
        utf16,
        clean.replace("keyed.tsx", r"..\Tiled\KEYED.TSX").into(),
        clean.replace("tall.png", r"C:\Users\me\tall.png").into(),
        // The same accent, stored as one character here and as two on the disk.
        clean.replace("wide.png", "mes images/forêt.png").into(),
    ];
    folder.write(
        "tiled/mes images/fore\u{302}t.png",
        std::fs::read(folder.path("tiled/wide.png")).unwrap(),
    );
    for (number, variant) in variants.iter().enumerate() {
        let name = "tiled/Mon Niveau é.TMX";
        assert!(folder.write(name, variant).level(name).build.pack == expected, "variant {number}");
    }
}

#[test]
fn invalid_bytes_are_warned_of_and_a_file_that_is_not_text_is_refused() {
    let folder = Folder::new();
    let latin_1 =
        [b"\n<!-- for\xEAt -->", folder.read(EVERYTHING).split_once("?>").unwrap().1.as_bytes()]
            .concat();
    let outcome = folder.write("tiled/a.tmx", latin_1).level("tiled/a.tmx");
    assert!(
        outcome.warnings.contains("a.tmx: line 2: a letter here is not UTF-8"),
        "{}",
        outcome.warnings
    );

    folder.write("b.tmx", std::fs::read(folder.path("tiled/wide.png")).unwrap());
    let error = folder.try_level("b.tmx", None).err().unwrap();
    assert!(error.starts_with("b.tmx: it is not text") && error.ends_with("as UTF-8"), "{error}");
}

#[test]
fn a_tile_may_be_part_of_an_image_and_drawn_at_the_grids_size() {
    let folder = Folder::new();
    let map = |tileset: &str, tile: &str| {
        let text = format!(
            r#"<map width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" {tileset}>
            <tile id="0" {tile}><image source="plain.png"/></tile></tileset>
            <layer><data encoding="csv">1</data></layer></map>"#
        );
        folder.write("map.tmx", text).level("map.tmx").pixels()
    };
    let third = Tmx::new(1, 1).layer("", "c").build().pixels();
    assert_eq!(map("", r#"x="32" width="16" height="16""#), third);
    let doubled: Vec<_> = (0..256).map(|at| third[at / 32 * 16 + at % 16 / 2]).collect();
    assert_eq!(map(r#"tilerendersize="grid""#, r#"x="32" width="8" height="8""#), doubled);
}

#[test]
fn a_tile_object_is_placed_by_its_tilesets_alignment_and_takes_its_tiles_class() {
    let map = Tmx::new(4, 4)
        .tile('a', "crate", "")
        .objects("", &object(r#"gid="1""#, [32, 32, 0, 0], ""));
    assert_eq!(map.build().only("crate").rect(), Rect::px(32, 16, 16, 16));
    let centred = map.text("").replace("<tileset", r#"<tileset objectalignment="center""#);
    let outcome = Folder::new().write("map.tmx", centred).level("map.tmx");
    assert_eq!(outcome.only("crate").rect(), Rect::px(24, 24, 16, 16));
}

#[test]
fn a_tile_object_with_no_class_is_scenery_and_one_with_a_class_is_the_games() {
    // A quarter turn about its bottom-left corner is the diagonal flip and then the horizontal one.
    let objects = object(r#"gid="2" rotation="90""#, [0, 0, 16, 16], "")
        + &object(r#"gid="3" class="crate""#, [16, 16, 16, 16], "");
    let painted = Tmx::new(2, 1).gids("", "", &[2 | 5 << 29, 0]).build();
    assert_eq!(Tmx::new(2, 1).objects("", &objects).build().pixels(), painted.pixels());
}

#[test]
fn a_missing_tileset_that_nothing_uses_is_a_warning() {
    let folder = Folder::new();
    folder.edit(
        EVERYTHING,
        "<imagelayer",
        r#"<tileset firstgid="99" source="rules.tsx"/><imagelayer"#,
    );
    assert_says(
        &folder.level(EVERYTHING).warnings,
        &["rules.tsx: there is no such file", "uses none"],
    );
}
