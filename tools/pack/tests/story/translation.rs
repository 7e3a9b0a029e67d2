use std::io::Cursor;

use destructure_engine::assets::LanguageId;
use destructure_engine::math::Facing;
use destructure_engine::story::Language;
use image::{ImageFormat, Rgba, RgbaImage};

use crate::support::{Game, Player, TABLE, YARN};

fn language(name: &str) -> Language {
    LanguageId::named(name).into()
}

#[test]
fn the_frozen_sample_translates_lines_speakers_options_and_the_games_words() {
    let game = Game::new(YARN).with("story/a.csv", TABLE);
    let (pack, french) = (game.pack(), language("Français"));
    let expected = [
        "Ancien| Bienvenue, [highlight]étranger[/]. Tu as 3 pièces.",
        "Le café ferme à 12:30.",
        "-> Acheter des \"bottes\" / Partir",
        "run boots,2,two words,1",
        "Ancien| Sur 3, il en reste 1.",
    ];
    assert_eq!(
        Player { language: french, ..Player::default() }.play(&pack, "Elder", &[]),
        expected
    );
    assert_eq!(["Paused", "Quit"].map(|it| french.translate(&pack, it)), ["Pause", "Quit"]);
    assert_eq!(Language::default().translate(&pack, "Paused"), "Paused");
    assert!(matches!(&game.warnings()[..], [it] if it.contains("portraits/elder_sad")));
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let pack =
        |table: &[u8]| Game::of_body("Café, sir?").with("story/a.csv", table).build().unwrap().pack;
    let expected = pack("English,Latin\n\"Café, sir?\",\"Vis; \"\"domine\"\"?\"".as_bytes());
    let tabs = "\u{feff}English\tLatin\r\nCafé, sir?\t\"Vis; \"\"domine\"\"?\"\r\n";
    for table in [
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "\u{feff}English;Latin;\r\n;;\r\nCafe\u{301}, sir? ;\"Vis; \"\"domine\"\"?\";\r\n".into(),
        Vec::from("sep=;\n\"English\";\"Latin\"\nCafé, sir?;\"Vis; \"\"domine\"\"?\"\n\n"),
    ] {
        assert!(pack(&table) == expected, "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn languages_go_round_and_keep_their_meaning_when_columns_move() {
    let game = Game::new("").with("story/a.csv", "English,Latin\nYes,Ita");
    let game = game.with("story/b.csv", "English,Deutsch\nYes,Ja");
    let (pack, source) = (game.pack(), Language::default());
    let round = |way| {
        Vec::from_iter(std::iter::successors(Some(source), |it| Some(it.next(&pack, way))).take(4))
    };
    assert_eq!(round(Facing::Right), [source, language("Latin"), language("Deutsch"), source]);
    assert_eq!(round(Facing::Left), [source, language("Deutsch"), language("Latin"), source]);
    assert_eq!(
        [source, language("Latin"), language("Gone")].map(|it| it.name(&pack)),
        ["English", "Latin", "English"]
    );

    let moved = game.with("story/a.csv", "English,Deutsch,Latin\nYes,Ja,Ita").pack();
    assert_eq!(source.next(&pack, Facing::Right).translate(&moved, "Yes"), "Ita");
    let stale = Game::new("").with("story/a.csv", TABLE).pack();
    assert_eq!(language("Français").translate(&stale, "Leave"), "Partir");
    let none = Game::new("").pack();
    assert_eq!((source.name(&none), source.next(&none, Facing::Left)), ("", source));
}

#[test]
fn a_missing_translation_falls_back_and_is_reported() {
    let table =
        "English,Latin\nGood mornin.,Salve.\nYes,Ita\nNo,\nline:gone,Vale\nQuit,\nBack,Retro";
    let game = Game::of_body("Good morning.\nYes\nNo\nMaybe").with("story/a.csv", table);
    let mut player = Player { language: language("Latin"), ..Player::default() };
    assert_eq!(player.play(&game.pack(), "Start", &[]), ["Good morning.", "Ita", "No", "Maybe"]);
    let expected = [
        "a.csv: line 2: `Good mornin.` is nearly the text on line 3 of a.yarn, but does not translate it",
        "a.csv: line 5: no line is tagged `#line:gone`",
        "a.csv: line 6: `Quit` is not translated into Latin",
        "a.yarn: line 3: `Good morning.` is not translated into Latin; nor is text on lines 5, 6",
    ];
    assert_eq!(problems(&game), expected);
}

#[test]
fn a_letter_that_the_font_lacks_is_reported() {
    let mut png = Cursor::new(Vec::new());
    let ink = |_, y| Rgba([255, 255, 255, if y == 0 { 255 } else { 0 }]);
    RgbaImage::from_fn(64, 8, ink).write_to(&mut png, ImageFormat::Png).unwrap();
    let font = |characters| format!("format = 1\ncell = [8, 8]\ncharacters = \"{characters}\"");
    let game = Game::of_body("[highlight]ab[/] {1}\nx")
        .with("story/a.csv", "A,B\n[highlight]ab[/] {1},çœ {1}\nx,é\nb,ß")
        .with("fonts/body.png", png.get_ref())
        .with("fonts/body.toml", font("ABeç?"))
        .with("fonts/a_title.png", png.get_ref())
        .with("fonts/a_title.toml", font("T"));
    let expected = [
        "a.csv: line 2: the font `body` lacks `œ`, which shows as `?`; so too `ß` (line 4)",
        "a.yarn: line 4: the font `body` lacks `x`, which shows as `?`",
        "a.csv: line 3: the font `body` lacks `é`, which shows without its accent",
    ];
    assert_eq!(problems(&game), expected);
}

fn problems(game: &Game) -> Vec<String> {
    game.warnings().iter().filter_map(|it| Some(it.lines().next()?.to_owned())).collect()
}
