//! Markup, the breaking of Japanese, and panels made of art.

use destructure_engine::prelude::*;
use destructure_engine::ui::{Plain, TextBuffer};
use destructure_format::{PackWriter, to_bytes};

use crate::harness::*;
use crate::ui::{FONT, assets, draw, label};

fn rich(text: impl std::fmt::Display) -> Screenshot {
    let text = text.to_string();
    draw(move |ui| ui.rich().label(Vec2::px(10, 9), &text))
}

#[test]
fn tags_colour_what_follows_them_and_put_icons_in_the_line() {
    let expected = draw(|ui| {
        ui.label(Vec2::px(10, 9), "a");
        ui.coloured(Colour::rgb(255, 0, 0)).label(Vec2::px(13, 9), "b");
        ui.sprite(named("dot").at(Vec2::px(17, 10)));
        ui.coloured(Colour::rgb(255, 0, 0)).label(Vec2::px(22, 9), "c");
        ui.coloured(Colour::rgb(255, 0, 0)).label(Vec2::px(10, 16), "a");
        ui.coloured(Colour::rgb(255, 208, 72)).label(Vec2::px(13, 16), "b");
        ui.label(Vec2::px(17, 16), "c");
    });
    const TEXT: &str = "a[#FF0000]b[icon dot][pause 9]c\na[highlight]b[/]c";
    assert_eq!(rich(TEXT), expected);
    assert_eq!(draw(|ui| ui.rich().paragraph(Rect::px(10, 9, 99, 99), TEXT)), expected);
    draw(|ui| assert_eq!(ui.rich().measure(TEXT), Vec2::px(16, 12)));
    // A tag may come in pieces.
    let red = 0xFF_0000;
    let pieces = draw(move |ui| ui.rich().label(Vec2::px(10, 9), format_args!("[#{red:06x}]a")));
    assert_eq!(pieces, rich("[#ff0000]a"));
}

#[test]
fn tags_take_no_room_in_a_line_that_is_aligned_or_broken() {
    let area = Rect::px(10, 9, 23, 40);
    let plain = draw(move |ui| ui.centred().paragraph(area, "abc ab cabcabc"));
    let tagged = "[/]ab[pause 3]c a[/]b [/]cabcab[/]c";
    assert_eq!(draw(move |ui| ui.rich().centred().paragraph(area, tagged)), plain);
    let centred = draw(move |ui| ui.centred().paragraph(area, "ab"));
    assert_eq!(draw(move |ui| ui.rich().paragraph(area, "[centre]ab")), centred);
}

#[test]
fn faulty_tags_and_plain_text_show_as_they_were_typed() {
    for text in [
        "a[b]c",
        "a[",
        "[]",
        "a]",
        "[#ff00]a",
        "[#ff00zz]a",
        "[#+f0000]a",
        "[#ffé00]a",
        "[icon nothing]",
        "[icon]",
        "[pause 256]",
        "[pause -1]",
        "[pause]",
        "[/ ]",
        "[a\n]",
        "{a}",
    ] {
        assert_eq!(rich(text), label(10, 9, text), "{text}");
    }
    for text in ["[#ff0000]a", "[[a", "a[", "[icon dot][/]"] {
        assert_eq!(rich(Plain::new(text)), label(10, 9, text), "{text}");
    }
    assert_eq!(rich("[a[/]b"), label(10, 9, "[ab"));
    assert_eq!(label(10, 9, "[/]"), label(10, 9, "???"), "markup is only read when asked for");
}

#[test]
fn a_rich_dialogue_pauses_and_keeps_its_colour_on_the_next_page() {
    use DialogueEvent::*;
    const TEXT: &str = "a[pause 2][#ff0000][icon dot]b[pause 99]\x0Cc[/]a[pause 99]b";
    let (assets, mut dialogue) = (assets(), Dialogue::new(FONT, Rect::px(0, 0, 60, 13)).rich());
    let inked = |text| label(0, 0, text).count(WHITE);
    for (press, event, white, red, dots) in [
        (false, None, "", "", 0),
        (false, Some(Typed), "a", "", 0),
        (false, None, "a", "", 0),
        (false, None, "a", "", 0),
        (false, Some(Typed), "a", "", 1),
        (false, Some(Typed), "a", "b", 1),
        (false, None, "a", "b", 1),
        (true, Some(Typed), "a", "b", 1),
        (true, Some(Turned), "", "", 0),
        (false, Some(Typed), "", "c", 0),
        (false, Some(Typed), "a", "c", 0),
        (false, None, "a", "c", 0),
        (true, Some(Typed), "ab", "c", 0),
        (true, Some(Closed), "", "", 0),
    ] {
        let pad = Pad::default().then(if press { Button::A.into() } else { Buttons::NONE });
        assert_eq!(dialogue.tick(pad, &assets, TEXT), event);
        let shown = draw(move |ui| ui.dialogue(&dialogue, TEXT));
        let counts = [WHITE, RED, GREEN].map(|colour| shown.count(colour));
        assert_eq!(counts, [inked(white), inked(red), 12 * dots], "{white:?} {red:?}");
    }
}

#[test]
fn japanese_breaks_anywhere_but_beside_the_punctuation_that_clings() {
    const LETTERS: &str = "あいっー。、「」ab";
    // Each glyph is 8 px wide, and a bar as high as its place.
    let art = image(80, 10, |x, y| WHITE * u32::from(y <= x / 8 && x % 8 < 7));
    let file = format!("format = 1\ncell = [8, 10]\nmonospace = true\ncharacters = \"{LETTERS}\"");
    let [of_image, of_typeface] = [0, 1].map(|breaks_ideographs| {
        let mut pack = PackWriter::default();
        let mut record =
            destructure_pack::platform::font::compile(&file, &art, &mut vec![]).unwrap();
        record[11] = breaks_ideographs;
        pack.add::<FontId>("text", record).unwrap();
        pack.open()
    });
    let assert_breaks = |pack, text: &'static str, lines: &'static str| {
        let broken =
            Harness::new(pack).draw(move |it| it.ui(FONT).paragraph(Rect::px(0, 0, 32, 99), text));
        let expected = Harness::new(pack).draw(move |it| it.ui(FONT).label(Vec2::ZERO, lines));
        assert_eq!(broken, expected, "{text}");
    };
    assert_breaks(of_image, "あ あいあ", "あ\nあいあ");
    for (text, lines) in [
        ("あいあいあい", "あいあい\nあい"),
        ("あいあい。あ", "あいあ\nい。あ"),
        ("あいあ。」あ", "あい\nあ。」あ"),
        ("あいあいっー", "あいあ\nいっー"),
        ("あいあ「い」", "あいあ\n「い」"),
        ("a あいあ", "a あい\nあ"),
        ("あいaba、あ", "あい\naba、\nあ"),
        ("。。。。。", "。。。。\n。"),
    ] {
        assert_breaks(of_typeface, text, lines);
    }
}

#[test]
fn a_theme_with_art_makes_panels_of_it() {
    let (rect, themed) =
        (Rect::px(9, 20, 75, 41), |name| Theme::DEFAULT.panel_art(SpriteId::named(name)));
    let panel = |theme| draw(move |ui| ui.themed(theme).panel(rect));
    let sized = |name, rect: Rect| {
        Harness::new(assets()).sprite(named(name).sized(rect.size()).filling(rect).essential())
    };
    assert_eq!(panel(themed("frame")), sized("frame", rect));
    assert_eq!(panel(themed("nothing")), panel(Theme::DEFAULT));

    let dialogue =
        |theme| draw(move |ui| ui.themed(theme).dialogue(&Dialogue::new(FONT, rect), "a"));
    assert_eq!(dialogue(themed("frame")), sized("frame", rect));
    assert_eq!(dialogue(themed("thick")), sized("thick", Rect::px(1, 12, 91, 57)));
}

#[test]
fn a_save_keeps_its_bytes_unless_it_uses_what_is_new() {
    let cursor = SpriteId::named("dot");
    assert_eq!(to_bytes(&Theme::DEFAULT)[10..], to_bytes(&None::<SpriteId>));
    assert_eq!(to_bytes(&Theme::DEFAULT.cursor(cursor))[10..], to_bytes(&Some(cursor)));
    let mut dialogue = Dialogue::new(FONT, Rect::px(0, 0, 60, 13));
    assert_eq!(to_bytes(&dialogue)[82..], [0]);
    dialogue.tick(Pad::default(), &assets(), "");
    assert_eq!(to_bytes(&dialogue)[82..], [1]);

    let name = TextBuffer::<8>::new("Zoë");
    assert_eq!(Reader::new(&to_bytes(&name)).read(), Ok(name.clone()));
    assert!(Reader::new(&to_bytes(&name)).read::<TextBuffer<3>>().is_err());
}
