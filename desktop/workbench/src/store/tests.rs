//! Tests of editing, undoing and saving real files.

use std::fs;
use std::io::Cursor;

use tempfile::TempDir;

use super::*;

const HERO: &str = "# The hero.\nformat = 1\n\n[walk]\nspeed = 1.5  # brisk\npush_speed = 1\n";

fn opened<const N: usize>(files: [&str; N]) -> (TempDir, Store, [DocumentId; N]) {
    let (folder, mut store) = (tempfile::tempdir().unwrap(), Store::default());
    let ids = files.map(|name| {
        fs::write(folder.path().join(name), HERO).unwrap();
        store.open(&folder.path().join(name)).unwrap()
    });
    (folder, store, ids)
}

fn slide(store: &mut Store, id: DocumentId, speed: f64) {
    store.edit(id, "speed", |it| toml::with(it, &["walk", "speed"], Some(toml::number(speed))));
}

fn speed(store: &Store, id: DocumentId) -> f64 {
    toml::as_number(toml::parse(&store.version(id)).unwrap()["walk"]["speed"].as_value().unwrap())
        .unwrap()
}

fn on_disk(store: &Store, id: DocumentId) -> String {
    fs::read_to_string(store.path(id)).unwrap()
}

#[test]
fn a_drag_is_one_step_and_undo_runs_across_documents() {
    let (_folder, mut store, [hero, boss]) = opened(["hero.toml", "boss.toml"]);
    for (id, drag) in [(hero, [2.0, 3.0]), (boss, [4.0, 5.0]), (hero, [6.0, 7.0])] {
        drag.into_iter().for_each(|speed| slide(&mut store, id, speed));
        store.end_drag();
    }
    let mut after = |step: fn(&mut Store)| {
        step(&mut store);
        [speed(&store, hero), speed(&store, boss)]
    };
    assert_eq!([(); 4].map(|()| after(Store::undo)), [[3.0, 5.0], [3.0, 1.5], [1.5; 2], [1.5; 2]]);
    assert_eq!([(); 2].map(|()| after(Store::redo)), [[3.0, 1.5], [3.0, 5.0]]);
    slide(&mut store, boss, 8.0);
    assert_eq!(store.next_redo(), None);
}

#[test]
fn an_edit_that_fails_or_comes_back_leaves_nothing() {
    let (_folder, mut store, [hero]) = opened(["hero.toml"]);
    store.edit(hero, "x", |it| toml::with(it, &["format", "x"], Some(1.into())));
    [2.0, 1.5].into_iter().for_each(|speed| slide(&mut store, hero, speed));
    assert_eq!((store.next_undo(), store.unsaved().len()), (None, 0));
}

#[test]
fn saving_changes_only_the_value() {
    let (_folder, mut store, [hero]) = opened(["hero.toml"]);
    slide(&mut store, hero, 2.25);
    assert_eq!(on_disk(&store, hero), HERO);
    store.save().unwrap();
    assert_eq!(on_disk(&store, hero), HERO.replace("1.5", "2.25"));
    store.undo();
    assert_eq!(store.unsaved().len(), 1);
}

#[test]
fn line_ends_lists_and_inline_tables_keep_their_form() {
    let file = "\u{feff}# Hero\r\nwalk = { frames = [1,2], ticks = [ 4, 5 ] } # slow\r\n";
    let edited = toml::with(file.as_bytes(), &["walk", "ticks"], Some(toml::numbers(&[4.0, 9.0])));
    assert_eq!(edited.unwrap(), file.replace('5', "9").as_bytes());
    let added = toml::with(HERO.as_bytes(), &["jump", "height"], Some(toml::number(64.0)));
    assert_eq!(added.unwrap(), format!("{HERO}\n[jump]\nheight = 64\n").as_bytes());
}

#[test]
fn utf_16_is_edited_as_utf_8_and_invalid_bytes_are_left_alone() {
    let edited = |file: &[u8]| toml::with(file, &["walk", "speed"], Some(toml::number(2.0)));
    let utf16 = Vec::from_iter(format!("\u{feff}{HERO}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(edited(&utf16).unwrap(), HERO.replace("1.5", "2").as_bytes());
    assert_eq!(edited(b"# h\xE9ros\n[walk]\nspeed = 1"), None);
}

#[test]
fn a_file_that_changed_meanwhile_is_not_overwritten_until_the_user_says() {
    let (_folder, mut store, [hero, boss]) = opened(["hero.toml", "boss.toml"]);
    for id in [hero, boss] {
        slide(&mut store, id, 2.0);
        fs::write(store.path(id), HERO.replace("1.5", "9")).unwrap();
    }
    assert!(store.save().unwrap().is_empty());
    assert_eq!(store.conflicts().collect::<Vec<_>>(), [hero, boss]);

    store.keep_mine(hero).unwrap();
    store.take_theirs(boss).unwrap();
    assert!(on_disk(&store, hero).contains("speed = 2 ") && on_disk(&store, boss).contains("= 9"));
    assert_eq!((speed(&store, boss), store.conflicts().count()), (9.0, 0));
    store.undo();
    assert_eq!(speed(&store, boss), 2.0);
}

#[test]
fn a_document_with_no_edits_follows_its_file_and_undo_cannot_take_that_back() {
    let (_folder, mut store, [hero]) = opened(["hero.toml"]);
    slide(&mut store, hero, 2.0);
    store.save().unwrap();
    fs::write(store.path(hero), HERO.replace("1.5", "9")).unwrap();
    store.refresh();
    store.undo();
    assert_eq!((speed(&store, hero), store.unsaved().len()), (9.0, 0));
}

#[test]
fn recolouring_keeps_transparency_and_an_indexed_files_indices() {
    let (red, green, blue) = ([255, 0, 0], [0, 255, 0], [0, 0, 255]);
    let mut indexed = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut indexed, 3, 1);
    encoder.set_color(::png::ColorType::Indexed);
    encoder.set_palette([[9; 3], red, green].concat());
    encoder.set_trns(vec![0]);
    encoder.write_header().unwrap().write_image_data(&[0, 2, 1]).unwrap();
    let mut direct = Cursor::new(Vec::new());
    png::decode(&indexed).unwrap().write_to(&mut direct, image::ImageFormat::Png).unwrap();

    for file in [&indexed, direct.get_ref()] {
        let recoloured = png::recoloured(file, red, blue).unwrap();
        assert_eq!(png::colours(&png::decode(&recoloured).unwrap()), [green, blue]);
        // The colour type, in the header.
        assert_eq!(recoloured[25], file[25]);
    }
}

fn set(file: &[u8], key: &str, value: f64) -> Vec<u8> {
    toml::with(file, &Vec::from_iter(key.split('.')), Some(toml::number(value))).unwrap()
}

fn team_mate_sets(store: &mut Store, id: DocumentId, key: &str, value: f64) {
    store.receive(id, set(&store.version(id), key, value).into());
}

fn text(store: &Store, id: DocumentId) -> String {
    String::from_utf8(store.version(id).to_vec()).unwrap()
}

#[test]
fn undo_takes_back_only_ones_own_even_if_a_team_mate_edits_during_the_drag() {
    let (_folder, mut store, [hero]) = opened(["hero.toml"]);
    slide(&mut store, hero, 2.0);
    team_mate_sets(&mut store, hero, "walk.push_speed", 2.0);
    slide(&mut store, hero, 3.0);
    store.end_drag();
    team_mate_sets(&mut store, hero, "jump.height", 50.0);

    let theirs = HERO.replace("push_speed = 1", "push_speed = 2") + "\n[jump]\nheight = 50\n";
    assert_eq!(text(&store, hero), theirs.replace("1.5", "3"));
    store.undo();
    assert_eq!((text(&store, hero), store.next_undo()), (theirs.clone(), None));
    store.redo();
    assert_eq!(text(&store, hero), theirs.replace("1.5", "3"));

    team_mate_sets(&mut store, hero, "walk.speed", 4.0);
    store.undo();
    assert_eq!((speed(&store, hero), store.next_redo()), (4.0, None));
}

#[test]
fn a_shared_document_merges_a_saved_file_with_unsaved_edits_and_keeps_those_that_clash() {
    let (_folder, mut store, [hero]) = opened(["hero.toml"]);
    store.share(hero);
    slide(&mut store, hero, 2.0);
    let mut save = |file: &str| {
        fs::write(store.path(hero), file).unwrap();
        store.refresh();
        let displaced = store.displaced.pop().map(|it| String::from_utf8(it.1.to_vec()).unwrap());
        (text(&store, hero), store.conflicts().count(), displaced)
    };
    let typed = HERO.replace("push_speed = 1", "push_speed = 3 # heavy");
    let merged = typed.replace("1.5", "2");
    assert_eq!(save(&typed), (merged.clone(), 0, None));
    assert_eq!(save("[walk"), (merged.clone(), 1, None));
    assert_eq!(save(&typed.replace("1.5", "9")), (typed.replace("1.5", "9"), 0, Some(merged)));
}

#[test]
fn keys_merge_however_the_file_was_saved_and_what_cannot_be_kept_is_reported() {
    let merged = |base: &str, winner: &str, other: &str| {
        let [base, winner, other] = [base, winner, other].map(str::as_bytes);
        let merged = merge("a.TOML".as_ref(), base, winner, other)?;
        Some((String::from_utf8(merged.bytes).unwrap(), merged.is_complete))
    };
    let base = "a = 1\nb = { c = 1, d = \"#fff\" }\n";
    for (winner, other, result, is_complete) in [
        (
            "a = 2\nb = { c = 1, d = \"#fff\" }\n",
            "a = 1 # one\nb.c = 3\n",
            "a = 2 # one\nb.c = 3\n",
            true,
        ),
        ("\u{feff}a=2\r\nb.c=1\r\n", "a = 1\nb.c = 3\n", "\u{feff}a=2\r\nb.c=3\r\n", true),
        ("a=2\n", "a = 3\n", "a=2\n", false),
        ("a=1 # mine\n", "a=2 # yours\n", "a=2 # mine\n", false),
    ] {
        assert_eq!(merged(base, winner, other), Some((result.into(), is_complete)));
    }
    for other in ["b = 7\n", "a = ", "a = 1\nb.c = 1\n[[e]]\nf = 1\n"] {
        assert_eq!(merged(base, "a=1\nb.c=2\n", other), None, "{other}");
    }
}

#[test]
fn different_colours_merge_also_with_painting_but_two_paintings_do_not() {
    let file = |pixels: [u8; 3]| {
        let image = image::RgbImage::from_fn(3, 1, |x, _| [pixels[x as usize]; 3].into());
        let mut file = Cursor::new(Vec::new());
        image.write_to(&mut file, image::ImageFormat::Png).unwrap();
        file.into_inner()
    };
    let merged = |winner, other| {
        let merged = merge("a.png".as_ref(), &file([1, 1, 2]), &file(winner), &file(other))?;
        let image = png::decode(&merged.bytes).unwrap();
        Some(([0, 1, 2].map(|x| image[(x, 0)][0]), merged.is_complete))
    };
    assert_eq!(merged([2, 2, 2], [1, 1, 6]), Some(([2, 2, 6], true)));
    assert_eq!(merged([5, 5, 2], [6, 6, 7]), Some(([5, 5, 7], false)));
    assert_eq!(merged([1, 2, 2], [1, 1, 6]), Some(([1, 6, 6], true)));
    assert_eq!(merged([1, 2, 2], [2, 1, 2]), None);
}
