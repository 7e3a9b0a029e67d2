//! Compiling sheets, effects and fonts. What they look like is tested in `tests/rom/tests/drawing`.

use destructure_engine::state::Checksum;
use destructure_pack::platform::sprite::{self, Effect};
use destructure_pack::platform::{Record, font};
use destructure_pack::{Animation, Diagnostic, Image, Sheet};

const EFFECT: &str = include_str!("samples/effect-1.toml");
const FONT: &str = include_str!("samples/font-1.toml");

fn image(side: u32, pixel: impl Fn(u32) -> [u8; 4]) -> Image {
    Image { width: side, height: side, pixels: (0..side * side).map(pixel).collect() }
}

/// A frame for each range, in the colours that have those numbers.
fn sheet(name: &str, frames: impl IntoIterator<Item = (u32, u32)>) -> Sheet {
    let colour = |number: u32| {
        [number % 32 * 8, number / 32 % 32 * 8, number / 1024 * 8, 255].map(|it| it as u8)
    };
    let frame = |(start, end)| image(8, move |it| colour(start + it % (end - start)));
    Sheet {
        name: name.into(),
        frames: frames.into_iter().map(frame).collect(),
        origin: [4, 4],
        animations: vec![],
    }
}

/// How many palettes some sheets take, and the warnings.
fn palettes(sheets: &[Sheet]) -> (usize, Vec<String>) {
    let mut warnings = Vec::new();
    let records = sprite::compile(sheets, &[], &mut warnings).unwrap();
    let palettes = records.iter().find(|it| it.name() == "sprite palettes").unwrap();
    (palettes.bytes().len() / 32, warnings.iter().map(ToString::to_string).collect())
}

fn effect(text: &str) -> Result<Vec<Record>, Diagnostic> {
    let blink = Animation { name: "blink".into(), steps: vec![(0, 2), (1, 2)], looping: true };
    let dot = Sheet { animations: vec![blink], ..sheet("dot", [(1, 3), (3, 5)]) };
    let effects = [Effect::parse("this", text)?, Effect::parse("other", "format = 1")?];
    sprite::compile(&[dot], &effects, &mut Vec::new())
}

fn compile_font(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let art = image(8, |it| if it % 4 < 3 && it % 3 > 0 { [255; 4] } else { [255, 0, 255, 255] });
    font::compile(text, &art, &mut Vec::new())
}

#[test]
fn sheets_share_palettes_when_their_colours_allow() {
    let sheets = [(0, 10), (5, 15), (100, 108), (200, 207), (2, 4)]
        .map(|it| sheet(&format!("{it:?}"), [it]));
    assert_eq!(palettes(&sheets), (2, vec![]));
}

#[test]
fn frames_take_palettes_of_their_own_before_any_colour_is_approximated() {
    assert_eq!(palettes(&[sheet("two", [(0, 15), (15, 30)])]), (2, vec![]));
    let (count, warnings) = palettes(&[sheet("rich", [(0, 4), (0, 40)])]);
    assert_eq!((count, warnings.len()), (1, 1));
    assert!(warnings[0].starts_with("sprite `rich`: its colours are approximate: frame 1 has 40"));
}

#[test]
fn past_the_last_palette_a_sheet_takes_the_nearest_and_says_so() {
    let sheets: Vec<_> =
        (0..226).map(|it| sheet(&it.to_string(), [(15 * it, 15 * it + 15)])).collect();
    let (count, warnings) = palettes(&sheets);
    assert_eq!((count, warnings.len()), (224, 2));
}

#[test]
fn half_clear_pixels_are_worth_a_warning() {
    let ghost = Sheet { frames: vec![image(8, |_| [9, 9, 9, 200])], ..sheet("ghost", []) };
    assert!(palettes(&[ghost]).1[0].contains("half-clear"));
}

#[test]
fn a_sheet_that_cannot_be_stored_is_refused_by_name() {
    let lasting = |steps| vec![Animation { name: "idle".into(), steps, looping: true }];
    let good = || sheet("bad", [(0, 1)]);
    for (sheet, problem) in [
        (sheet("bad", []), "no frames"),
        (Sheet { frames: vec![image(1025, |_| [0; 4])], ..good() }, "1025x1025"),
        (Sheet { frames: vec![image(8, |_| [0; 4]), image(9, |_| [0; 4])], ..good() }, "frame 1"),
        (Sheet { origin: [i32::MIN, 0], ..good() }, "origin"),
        (Sheet { animations: lasting(vec![(1, 1)]), ..good() }, "frame 1"),
        (Sheet { animations: lasting(vec![]), ..good() }, "0 ticks"),
        (Sheet { animations: lasting(vec![(0, 60_000); 2]), ..good() }, "120000 ticks"),
    ] {
        let error = sprite::compile(&[sheet], &[], &mut Vec::new()).unwrap_err().to_string();
        assert!(error.starts_with("sprite `bad`: ") && error.contains(problem), "{error}");
    }
}

#[test]
fn files_of_format_1_keep_their_meaning() {
    let records = effect(EFFECT).unwrap();
    let checksums = [records[0].bytes(), &compile_font(FONT).unwrap()]
        .map(|it| Checksum::EMPTY.with(it).to_string());
    assert_eq!(checksums, ["2c262683", "606deebb"]);
    // Three particles, eight bursts of them, twelve ticks, one companion, and translucent.
    assert_eq!(records[0].bytes()[4..14], [3, 0, 24, 0, 12, 0, 1, 0, 1, 0]);
    assert_eq!(effect(&format!("\u{feff}{}", EFFECT.replace('\n', "\r\n"))).unwrap(), records);
}

#[test]
fn a_mistake_in_an_effect_is_given_its_line_and_a_remedy() {
    for (line, expected) in [
        ("count = 65", "line 2: `count` cannot be 65\n  help: give it a value from 1 to 64"),
        ("speed = [1, nan]", "line 2: `speed` cannot be NaN"),
        ("speed = [1, 2, 3]", "line 2: this takes one value, or a list of two"),
        ("colour = \"red\"", "line 2: `red` is not a colour"),
        ("gravty = 1", "line 2: unknown field `gravty`"),
        (
            "sprite = \"dot/blnk\"",
            "line 2: there is no sprite called `dot/blnk`\n  help: did you mean `dot/blink`?",
        ),
        ("sprite = \"dot\"\nframe = [0, 2]", "line 3: there is no frame 2"),
        (
            "with = [\"otter\"]",
            "line 2: there is no effect called `otter`\n  help: did you mean `other`?",
        ),
        ("with = [\"this\"]", "line 2: `this` has a `with` of its own"),
    ] {
        let error = effect(&format!("format = 1\n{line}")).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    assert!(effect("format = 2\nwind = 1").unwrap_err().to_string().contains("update Destructure"));
}

#[test]
fn the_most_extreme_effects_compile() {
    let extremes = "count = 64\nlife = 255\nspeed = 16\ngravity = -2\narea = 254\ndelay = 255";
    for look in
        ["size = 0", "size = [64, 0]\nsprite = \"dot\"", "size = [0, 64]\ncolor = \"#123456\""]
    {
        let records = effect(&format!("format = 1\n{extremes}\n{look}")).unwrap();
        assert_eq!(records[0].bytes().len(), 16 + 8 * (8 * 64 + 255));
    }
}

#[test]
fn a_mistake_in_a_font_is_given_its_line_and_a_remedy() {
    for (lines, expected) in [
        ("cell = [0, 4]\ncharacters = \"a\"", "line 2: `cell` cannot be 0"),
        (
            "cell = [4, 4]\ncharacters = \"abcde\"",
            "line 3: it lists 5 characters, and the 8x8 image has 4 cells",
        ),
        ("cell = [4, 4]\ncharacters = \"aba\"", "line 3: it lists `a` twice"),
        ("cell = [4, 4]\ncharacters = \"\"", "line 3: it lists 0 characters"),
        ("cell = [4, 4]\ncharacters = \"a\"\nspacing = -1", "line 4: `spacing` cannot be -1"),
    ] {
        let error = compile_font(&format!("format = 1\n{lines}")).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
