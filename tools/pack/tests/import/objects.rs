//! The start, and the classes of objects.

use destructure_engine::math::Rect;

use crate::support::{Tmx, assert_says, object, properties};

fn room() -> Tmx {
    Tmx::new(8, 5).tile('a', "solid", "").layer("", "........ ........ ........ ......aa aaaaaaaa")
}

#[test]
fn the_start_is_found_by_class_name_or_layer_and_player_is_preferred() {
    let decoy = object(r#"name="Slime Spawn""#, [8, 64, 0, 0], "");
    let cases = [
        ("things", r#"class="Player""#),
        ("things", r#"name="PLAYER""#),
        ("things", r#"type="player_start""#),
        ("things", r#"name="Spawn Point""#),
        ("things", r#"class="Hero""#),
        ("Player", ""),
        ("start", ""),
    ];
    for (layer, attributes) in cases {
        let map = room()
            .objects("enemies", &decoy)
            .objects(layer, &object(attributes, [32, 40, 16, 24], ""));
        let outcome = map.build();
        assert_eq!((outcome.feet(), &*outcome.warnings), ([40, 64], ""), "{layer} {attributes}");
    }
}

#[test]
fn an_unmarked_start_is_put_on_free_ground_in_the_largest_space() {
    let drawing = "aaaaaaaaaa a..a.....a a..a.....a a..a.....a aaaaaaaaaa";
    let outcome = Tmx::new(10, 5).layer("collision", drawing).build();
    assert_eq!(outcome.feet(), [80, 64]);
    assert_says(&outcome.warnings, &["no start is marked", "80,64"]);
}

#[test]
fn a_start_in_a_wall_or_outside_the_level_is_moved() {
    for (x, fault, feet) in [(112, "inside a wall", [112, 48]), (-50, "outside the level", [8, 64])]
    {
        let outcome = room().objects("", &object(r#"class="player""#, [x, 60, 0, 0], "")).build();
        assert_eq!(outcome.feet(), feet);
        assert_says(&outcome.warnings, &[fault]);
    }
}

#[test]
fn there_is_one_player_however_many_are_drawn() {
    let players = [16, 48].map(|x| object(r#"class="player""#, [x, 64, 0, 0], "")).concat();
    let outcome = room().objects("", &players).build();
    assert_eq!(outcome.feet(), [16, 64]);
    assert_eq!(outcome.only("spawn").rect(), Rect::px(48, 64, 0, 0));
}

#[test]
fn tiles_that_win_become_one_exit() {
    let map = room().tile('b', "Win", "").tile('c', "", &properties("WIN=true"));
    let outcome = map.layer("", "........ ......bc ......cb ........ ........").build();
    assert_eq!(outcome.only("exit").rect(), Rect::px(96, 16, 32, 32));
}

#[test]
fn a_tile_may_mark_the_start_but_a_whole_layer_of_them_is_the_ground() {
    let marker = room().layer("Player", "........ ........ ........ ..b..... ........");
    assert_eq!(marker.build().feet(), [40, 64]);
    let walked_in = Tmx::new(5, 4).layer("Player Layer", "..... ..... ..... aaaaa").build();
    assert!(walked_in.cells().ends_with(".......... ########## ##########"));
}

#[test]
fn a_class_may_come_from_a_name_or_a_layer() {
    let outcome = room()
        .objects("things", &object(r#"name="Ball 2""#, [0, 0, 8, 8], ""))
        .objects("Rooms", &object("", [0, 0, 128, 80], ""))
        .build();
    assert_eq!(outcome.only("ball").name(), "Ball 2");
    assert_eq!(outcome.only("room").rect(), Rect::px(0, 0, 128, 80));
}

#[test]
fn an_unknown_class_is_kept_with_one_warning() {
    let objects = object(r#"id="7" class="Crte""#, [8, 0, 8, 8], "")
        + &object(r#"id="8" class="Crte""#, [0; 4], "");
    let outcome = room().objects("things", &objects).build();
    assert_eq!(outcome.level().objects_of("crte").count(), 2);
    let warning = "map.tmx: layer `things`, object 7 at 8,0, and elsewhere: unknown object class `Crte`\n  help: did you mean `crate`?";
    assert_eq!(outcome.warnings.matches(warning).count(), 1, "{}", outcome.warnings);
}
