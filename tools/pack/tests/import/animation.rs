//! Frame numbers, events and boxes, as the rules read them, and mistakes in a sprite's file.

use destructure_engine::assets::{BoxId, EventId};
use destructure_engine::prelude::*;
use destructure_engine::state::State;
use destructure_format::to_bytes;
use destructure_pack::{Compiler, Start};

use crate::support::{Folder, Outcome, assert_says};

const HIT: BoxId = BoxId::named("hit");

/// The sample game with more in its hero's file, whose three frames of 16×16 have their origin at 8, 15.
fn hero(toml: &str) -> Result<Outcome, String> {
    let (folder, file) = (Folder::new(), "game/assets/sprites/hero.toml");
    folder.write(file, format!("format = 1\nframe = [16, 16]\norigin = [8, 15]\n{toml}"));
    folder.game(&Compiler::new(), &Start::PowerOn)
}

/// The ticks, of the first 20, on which an event happens.
fn ticks_of(assets: &Pack, animation: &str, event: &str) -> Vec<u32> {
    let mut animator = Animator::new(SpriteId::named(animation));
    (1..=20).filter(|_| animator.tick(assets).has(EventId::named(event))).collect()
}

fn boxes(assets: &Pack, animation: &str, ticks: u32, name: &str) -> Vec<Rect> {
    let mut animator = Animator::new(SpriteId::named(animation));
    (0..ticks).for_each(|_| animator.advance());
    animator.frame(assets).boxes(BoxId::named(name)).collect()
}

#[test]
fn an_event_happens_on_the_tick_that_its_frame_first_shows_in_every_lap() {
    let toml = "events = { start = [0], Step = [1], end = [2] }
        [animations]
        walk = { frames = [0, 1, 1, 2], ticks = [3, 2, 1, 1] }
        once = { frames = [0, 1, 2], ticks = [1, 4, 4], loop = false }
        hold = { frames = [1], ticks = 8 }";
    let assets = hero(toml).unwrap().pack();
    for (animation, event, ticks) in [
        ("hero/walk", "start", &[1, 7, 14][..]),
        ("hero/walk", "step", &[3, 5, 10, 12, 17, 19]),
        ("hero/walk", "end", &[6, 13, 20]),
        ("hero/once", "start", &[1]),
        ("hero/once", "step", &[1]),
        ("hero/once", "end", &[5]),
        ("hero/hold", "step", &[1, 8, 16]),
        ("hero/hold", "start", &[]),
        ("nobody", "start", &[]),
    ] {
        assert_eq!(ticks_of(&assets, animation, event), ticks, "{event} of {animation}");
    }

    let mut animator = Animator::new(SpriteId::named("hero/walk"));
    let frames = [(); 8].map(|()| {
        let frame = animator.frame(&assets);
        animator.advance();
        (frame.number(), frame.step())
    });
    assert_eq!(frames, [(0, 0), (0, 0), (0, 0), (1, 1), (1, 1), (1, 2), (2, 3), (0, 0)]);
}

#[test]
fn boxes_are_placed_and_mirrored_about_the_origin() {
    let toml = "animations.all = { frames = [0, 1, 2], ticks = 1 }
        [boxes]
        hurt = { rect = [4, 0, 8, 15] }
        hit = [{ frames = [1, 2], rect = [10, 5, 9, 4] }, { frames = [2], rect = [-2, 0, 1, 1] }]";
    let outcome = hero(toml).unwrap();
    let (assets, near) = (outcome.pack(), Rect::px(2, -10, 9, 4));
    let hits = [0, 1, 2].map(|ticks| boxes(&assets, "hero/all", ticks, "hit"));
    assert_eq!(hits, [vec![], vec![near], vec![near, Rect::px(-10, -15, 1, 1)]]);
    assert_eq!(boxes(&assets, "hero", 2, "hurt"), [Rect::px(-4, -15, 8, 15)]);

    let mut animator = Animator::new(SpriteId::named("hero/all"));
    animator.advance();
    let frame = animator.frame(&assets).at(Vec2::px(100, 50));
    let placed =
        [frame, frame.facing(Facing::Left), frame.upside_down()].map(|it| it.boxes(HIT).next());
    assert_eq!(placed, [(102, 40), (89, 40), (102, 56)].map(|(x, y)| Some(Rect::px(x, y, 9, 4))));
    assert_says(&outcome.build.constants(), &["mod boxes", r#"HIT: BoxId = BoxId::named("hit")"#]);
}

#[test]
fn mistakes_name_the_file_the_place_and_the_remedy() {
    for (toml, says) in [
        ("events.step = [3]", &["event `step`", "no frame 3", "the last is 2"][..]),
        ("events.step = 'two'", &["line 4", "expected a sequence"]),
        ("boxes.hit = { frames = [7], rect = [0, 0, 1, 1] }", &["box `hit`", "no frame 7"]),
        ("boxes.hit = { rect = [4, 4, 0, 2] }", &["box `hit`", "no area", "width, height"]),
        ("boxes.hit = { rect = [4, 4, 2] }", &["not four numbers"]),
        ("boxes.hit = { rect = [70000, 4, 2, 2] }", &["past 4096"]),
        ("boxes.hit = { frame = [0], rect = [4, 4, 2, 2] }", &["line 4", "`frame`", "`frames`"]),
        ("boxes.hit = [4, 4, 2, 2]", &["line 4", "rect = [0, 0, 8, 8]"]),
        ("swaps.red = { blue = '#ff0000' }", &["swap `red`", "`blue` is not an opaque colour"]),
        ("swaps.red = { '#000000' = '#ff0000', '#010101' = '#ffffff' }", &["are one colour"]),
        ("swaps = { red = {}, RED = {} }", &["swap `red`", "same id as `RED`"]),
        ("border = 8", &["`border`", "the most is [7, 7]"]),
        ("border = -1", &["line 4", "number of pixels"]),
        ("border = 'panel'", &["`border`", "no 9-slice called `panel`"]),
    ] {
        let error = hero(toml).unwrap_err();
        assert_says(&error, &["hero.toml"]);
        assert_says(&error, says);
    }
    let warnings = hero("swaps.red = { '#123456' = '#ff0000' }").unwrap().warnings;
    assert_says(&warnings, &["hero.toml: swap `red`", "has no `#123456`", "the nearest"]);
}

fn sized(bytes: Vec<u8>) -> Vec<u8> {
    [to_bytes(&(bytes.len() as u32 + 4)), bytes].concat()
}

fn chunk(kind: u16, head: impl State, text: Option<&str>, tail: &[i32]) -> Vec<u8> {
    let text = text.map(|it| [&to_bytes(&(it.len() as u16)), it.as_bytes()].concat());
    let tail = tail.iter().flat_map(to_bytes).collect();
    sized([to_bytes(&(kind, head)), text.unwrap_or_default(), tail].concat())
}

/// Four frames of 16×16 and 3 ticks, laid out as Aseprite's specification says.
fn aseprite() -> Vec<u8> {
    let layer = chunk(0x2004, ([1_u16, 0, 0, 0, 0, 0], [255_u8, 0, 0, 0]), Some("art"), &[]);
    let cel_head = |kind: u16| (([0_u16; 3], 255_u8), kind, [0_u8; 7]);
    let cel = || chunk(0x2005, (cel_head(0), [1_u16, 1], [255_u8; 4]), None, &[]);
    let data = |text| chunk(0x2020, 1_u32, Some(text), &[]);
    let slice = |name, keys: u32, flags: u32, all| chunk(0x2022, [keys, flags, 0], Some(name), all);
    let frames = [
        vec![
            layer,
            data("of the layer"),
            slice("Hit", 3, 0, &[1, 9, 2, 5, 3, 2, 9, 2, 6, 3, 3, 0, 0, 0, 0]),
            data("of the slice"),
            slice("panel", 1, 3, &[0, 1, 1, 14, 14, 2, 4, 9, 6, 7, 14]),
            cel(),
        ],
        vec![cel(), chunk(0x2006, [0_u8; 36], None, &[]), data("Step, dust")],
        vec![cel()],
        vec![chunk(0x2005, (cel_head(1), 1_u16), None, &[])],
    ];
    let mut file = to_bytes(&(0_u32, [0xA5E0_u16, 4, 16, 16, 32], 1_u32));
    file.resize(128, 0);
    for chunks in frames {
        let head = to_bytes(&([0xF1FA_u16, chunks.len() as u16, 50, 0], 0_u32));
        file.extend(sized([head, chunks.concat()].concat()));
    }
    file
}

fn with_aseprite(toml: Option<&str>) -> Outcome {
    let folder = Folder::new();
    folder.write("game/assets/sprites/imp.aseprite", aseprite());
    toml.map(|toml| folder.write("game/assets/sprites/imp.toml", format!("format = 1\n{toml}")));
    folder.game(&Compiler::new(), &Start::PowerOn).unwrap()
}

#[test]
fn slices_are_boxes_and_the_user_data_of_cels_is_events() {
    let assets = with_aseprite(None).pack();
    // The pivot puts the origin at 8, 15.
    let hits = [0, 3, 6, 9].map(|ticks| boxes(&assets, "imp", ticks, "hit"));
    assert_eq!(hits, [vec![], vec![Rect::px(1, -13, 5, 3)], vec![Rect::px(1, -13, 6, 3)], vec![]]);
    for event in ["step", "dust"] {
        assert_eq!(ticks_of(&assets, "imp/all", event), [3, 9, 15]);
    }
    for event in ["of the layer", "of the slice"] {
        assert_eq!(ticks_of(&assets, "imp/all", event), [0; 0]);
    }

    let assets = with_aseprite(Some("events.step = [2]\nboxes.hit = []")).pack();
    assert_eq!(ticks_of(&assets, "imp", "step"), [6, 18]);
    assert_eq!(ticks_of(&assets, "imp", "dust"), [3, 9, 15]);
    assert_eq!(boxes(&assets, "imp", 3, "hit"), []);
}

#[test]
fn an_aseprite_file_gives_constants_and_a_border_only_when_asked() {
    let constants = with_aseprite(None).build.constants();
    assert!(!constants.contains("BoxId") && !constants.contains("EventId"), "{constants}");
    let constants = with_aseprite(Some("[events]\n[boxes]")).build.constants();
    assert_says(&constants, &["HIT: BoxId", "PANEL: BoxId", "STEP: EventId", "DUST: EventId"]);

    // Its centre leaves 3 and 4 pixels across, and 5 and 5 down.
    let [none, guessed, slice, numbers] =
        [None, Some("border = 0"), Some("border = 'Panel'"), Some("border = [4, 5]")]
            .map(|toml| with_aseprite(toml).build.pack);
    assert!(none == guessed && slice == numbers && slice != none);
}
