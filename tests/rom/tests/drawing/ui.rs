//! Text, bars, menus and dialogue boxes.

use destructure_engine::prelude::*;
use destructure_format::PackWriter;

use crate::harness::*;

pub const FONT: FontId = FontId::named("text");
const LETTERS: &str = "abcé€?>012";

/// Each glyph is five pixels high. Its width is its place in `LETTERS`, but for the digits.
fn width(letter: char) -> i32 {
    LETTERS.chars().position(|it| it == letter).unwrap() as i32 + 2
}

fn ink(letter: char, x: i32, y: i32) -> bool {
    (0..width(letter)).contains(&x)
        && (0..5).contains(&y)
        && (y == 0 || (x + y + letter as i32) % 3 == 0)
}

pub fn assets() -> Pack {
    with_assets(PackWriter::default())
}

pub fn with_assets(mut pack: PackWriter) -> Pack {
    let letters: Vec<_> = LETTERS.chars().collect();
    let art = image(120, 5, |x, y| WHITE * u32::from(ink(letters[x as usize / 12], x % 12, y)));
    let file = format!(
        "format = 1\ncell = [12, 5]\nspace = 3\nline_height = 7\ncharacters = \"{LETTERS}\""
    );
    pack.add::<FontId>(
        "text",
        destructure_pack::platform::font::compile(&file, &art, &mut vec![]).unwrap(),
    )
    .unwrap();
    // It is opaque, so it keeps a border when it is resized.
    let frame =
        |name, side| sheet(name, [image(side, side - 4, |x, y| noise(2)(x, y) & 0x38_FFFF | 8)]);
    let dot = sheet("dot", [image(4, 3, |_, _| GREEN)]);
    let sheets =
        [sheet("art", [image(40, 30, noise(1))]), frame("frame", 16), frame("thick", 48), dot];
    for record in records(&sheets, &[]) {
        pack.add_by_key(record.key(), record.name(), record.bytes().to_vec()).unwrap();
    }
    pack.open()
}

pub fn draw(drawing: impl Fn(&mut Ui<'_, '_>) + 'static) -> Screenshot {
    Harness::new(assets()).draw(move |canvas| drawing(&mut canvas.ui(FONT)))
}

pub fn label(x: i32, y: i32, text: &'static str) -> Screenshot {
    draw(move |ui| ui.label(Vec2::px(x, y), text))
}

#[test]
fn a_label_shows_each_glyph_where_the_last_one_ended() {
    const TEXT: &str = "abc é€ aaaaaaaaaaaaab  ?>€€€ cab";
    let mut pen = -4;
    let mut placed = Vec::new();
    for letter in TEXT.chars() {
        placed.extend((letter != ' ').then_some((letter, pen)));
        pen += if letter == ' ' { 3 } else { width(letter) + 1 };
    }
    let inked = |x, y| placed.iter().any(|&(letter, left)| ink(letter, x - left, y - 9));
    assert_eq!(label(-4, 9, TEXT), Screenshot::of(|x, y| WHITE * u32::from(inked(x, y))));
}

#[test]
fn a_line_is_laid_out_again_for_a_new_pack_that_came_while_no_text_was_drawn() {
    let text = |canvas: &mut Canvas<'_>| canvas.ui(FONT).label(Vec2::px(3, 9), "abc");
    let mut harness = Harness::new(assets());
    let before = harness.draw(text);
    harness.simulation.set_pack(assets());
    // This takes the slot in the tile cache that the text had.
    harness.sprite(named("art"));
    assert_eq!(harness.draw(text), before);

    harness.simulation.set_pack(assets());
    harness.run(|_| ());
    let other = |canvas: &mut Canvas<'_>| canvas.draw(named("art").at(Vec2::px(100, 100)));
    let both = move |canvas: &mut Canvas<'_>| [text, other].iter().for_each(|draw| draw(canvas));
    assert_eq!(harness.draw(both), Harness::new(assets()).draw(both));
}

#[test]
fn a_missing_letter_shows_as_the_nearest_that_the_font_has() {
    assert_eq!(label(0, 0, "àBÇÉz字"), label(0, 0, "abcé??"));
}

#[test]
fn numbers_are_formatted_and_their_digits_are_all_as_wide() {
    assert_eq!(draw(|ui| ui.label(Vec2::ZERO, format_args!("a{:03}", 12))), label(0, 0, "a012"));
    draw(|ui| assert_eq!([ui.measure(100), ui.measure(222)], [Vec2::px(35, 5); 2]));
}

#[test]
fn each_line_is_aligned_and_coloured() {
    let at = Vec2::px(100, 0);
    let shot = draw(move |ui| ui.coloured(Colour::rgb(255, 0, 0)).centred().label(at, "ab\n€€"));
    assert_eq!((shot.bounds(), shot.count(WHITE)), (Some([94, 0, 107, 12]), 0));
    assert_eq!([96, 97, 102, 103].map(|x| shot.at(x, 0)), [0, RED, RED, 0]);
    assert_eq!(draw(move |ui| ui.right_aligned().label(at, "ab")), label(94, 0, "ab"));
}

#[test]
fn a_paragraph_breaks_between_words_and_cuts_only_a_word_that_cannot_fit() {
    let wrapped = draw(|ui| ui.paragraph(Rect::px(0, 0, 20, 33), "ab ab  ab\nc €€€€€ a lost"));
    assert_eq!(wrapped, label(0, 0, "ab ab\nab\nc\n€€€\n€€ a"));
}

#[test]
fn clipping_removes_exactly_what_is_outside() {
    fn everything(ui: &mut Ui<'_, '_>) {
        ui.fill(Rect::px(5, 5, 90, 8));
        ui.outline(Rect::px(2, 2, 100, 60));
        ui.sprite(named("art").at(Vec2::px(10, 20)));
        ui.sprite(named("art").at(Vec2::px(95, 55)).facing(Facing::Left).upside_down());
        ui.coloured(Colour::rgb(0, 255, 0)).label(Vec2::px(3, 12), "abc €€€ abc é?>\ncab cab cab");
    }
    let (whole, mut rng) = (draw(everything), Rng::new(5));
    for _ in 0..60 {
        let clip = Rect::px(rng.int(-5..80), rng.int(-5..40), rng.int(0..70), rng.int(0..50));
        let expected =
            Screenshot::of(|x, y| if clip.contains(Vec2::px(x, y)) { whole.at(x, y) } else { 0 });
        assert_eq!(draw(move |ui| everything(&mut ui.clipped(clip))), expected, "{clip:?}");
    }
}

#[test]
fn a_bar_fills_from_the_left_or_from_the_bottom() {
    let level = draw(|ui| ui.bar(Rect::px(0, 0, 102, 6), 3, 4));
    assert_eq!((level.count(WHITE), level.at(1, 1), level.at(75, 4)), (300, WHITE, WHITE));
    let upright = draw(|ui| ui.bar(Rect::px(0, 0, 6, 42), 1_u8, 4_u8));
    assert_eq!((upright.count(WHITE), upright.at(1, 31), upright.at(4, 40)), (40, WHITE, WHITE));
}

#[test]
fn a_long_menu_scrolls_to_keep_its_selection_in_view() {
    let shown = draw(|ui| {
        let mut menu = Menu::new();
        menu.select(4);
        let theme = Theme::DEFAULT.highlight(Colour::WHITE);
        ui.themed(theme).menu(Rect::px(0, 0, 80, 19), &menu, ["a", "b", "c", "é", "€"]);
    });
    let expected = draw(|ui| {
        ui.label(Vec2::px(11, 0), "c\né\n€");
        ui.label(Vec2::px(1, 14), '>');
    });
    assert_eq!(shown, expected);
}

#[test]
fn a_dialogue_is_typed_a_page_at_a_time() {
    use DialogueEvent::*;
    const TEXT: &str = "é€ ab cab\x0Ca";
    // It holds one line of 22 pixels.
    let (assets, mut dialogue) = (assets(), Dialogue::new(FONT, Rect::px(0, 0, 41, 13)));
    let mut tick = |press: bool| {
        let pad = Pad::default().then(if press { Button::A.into() } else { Buttons::NONE });
        let event = dialogue.tick(pad, &assets, TEXT);
        let dialogue = dialogue;
        (event, draw(move |ui| ui.dialogue(&dialogue, TEXT)).count(WHITE))
    };
    let inked = |text| label(0, 0, text).count(WHITE);
    for (press, event, shown) in [
        (true, None, ""),
        (false, Some(Typed), "é"),
        (false, Some(Typed), "é€"),
        (true, Some(Typed), "é€ ab"),
        (false, None, "é€ ab"),
        (true, Some(Turned), ""),
        (true, Some(Typed), "cab"),
        (true, Some(Turned), ""),
        (false, Some(Typed), "a"),
        (true, Some(Closed), ""),
        (true, None, ""),
    ] {
        assert_eq!(tick(press), (event, inked(shown)), "{shown:?}");
    }
}
