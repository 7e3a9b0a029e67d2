//! LDtk's projects.

use destructure_engine::math::{Fix, Rect, Vec2};

use crate::support::{Folder, assert_says};

const WORLD: &str = "ldtk/world.ldtk";

#[test]
fn stacked_flipped_and_off_grid_tiles_are_drawn_back_to_front() {
    let folder = Folder::new();
    folder.level(WORLD).looks_like(folder.path("ldtk/world.expected.png"));
}

#[test]
fn stacked_tiles_do_not_show_through_each_other_in_a_translucent_layer() {
    let folder = Folder::new();
    let mut world: serde_json::Value = serde_json::from_str(&folder.read(WORLD)).unwrap();
    let mut with_tiles = |tiles: &[[u32; 2]]| {
        let tiles = tiles.iter().map(|src| serde_json::json!({ "px": [0, 48], "src": src }));
        let extras = &mut world["levels"][0]["layerInstances"][1];
        (extras["__opacity"], extras["gridTiles"]) = (0.25.into(), tiles.collect());
        folder.write(WORLD, world.to_string()).level(WORLD).pixels()
    };
    let (top, under) = ([32, 0], [80, 0]);
    assert_eq!(with_tiles(&[under, top]), with_tiles(&[top]));
    assert_ne!(with_tiles(&[top]), with_tiles(&[]));
}

#[test]
fn int_grid_values_and_enum_tags_collide() {
    let cells = "..==.... ........ ......== ......HH ....^^HH ....^^HH ######## ########";
    assert_eq!(Folder::new().level(WORLD).cells(), cells);
}

#[test]
fn entities_are_placed_by_their_pivots_and_have_typed_fields() {
    let outcome = Folder::new().level(WORLD);
    assert_eq!(outcome.only("player").rect(), Rect::px(2, 24, 12, 24));
    assert_eq!(outcome.only("level").get("par"), Some(30));
    let walker = outcome.only("walker");
    assert_eq!(walker.get("speed"), Some(Fix::lit("0.5")));
    assert_eq!(walker.get("angry"), Some(true));
    assert_eq!(walker.get("drop"), Some("Key"));
    assert_eq!(walker.get::<&str>("note"), None);
    assert_eq!(walker.get("target"), Some(outcome.only("player").id().cast_signed()));
    assert_eq!(
        walker.list::<Vec2>("patrol").collect::<Vec<_>>(),
        [Vec2::px(24, 48), Vec2::px(40, 48)]
    );
}

#[test]
fn a_level_is_chosen_by_name_and_may_be_in_a_file_of_its_own() {
    let folder = Folder::new();
    assert_eq!(folder.level(WORLD).build.levels.len(), 2);
    let second = folder.try_level(WORLD, Some("second room")).unwrap();
    assert_eq!(second.build.start.as_deref(), Some("Second_room"));
    // It has no tiles, so it is shown in its values' colours.
    assert_eq!(second.pixels().last(), Some(&Some([0xA0 >> 3, 0x50 >> 3, 0x20 >> 3])));

    let error = folder.try_level(WORLD, Some("Third")).unwrap_err();
    assert_says(&error, &["world.ldtk: ", "`Third`", "`First`, `Second_room`"]);
}

#[test]
fn a_fault_names_its_level_file_and_layer() {
    let folder = Folder::new();
    folder.edit("ldtk/world/Second_room.ldtkl", "1, 1]", "1, 9]");
    let place = "ldtk/world.ldtk: level `Second_room`: ldtk/world/Second_room.ldtkl: layer `Collisions`, cell 3,3: ";
    assert_says(&folder.try_level(WORLD, None).unwrap_err(), &[place, "no value 9"]);
    assert!(folder.try_level(WORLD, Some("First")).is_ok());
}
