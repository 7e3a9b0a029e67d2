//! What neither side can make the other read or write.

use std::fs::{self, File};

use super::sync::Pair;
use super::{files, path, save};
use crate::files::{Digest, Entry, Folder, Kinds};
use crate::sync::{Answer, FromHost, Request, Source, decode, encode};
use crate::{AssetPath, Host, Scope, limits};

/// Asks the host to write a new file, and gives why it would not.
#[track_caller]
fn refusal(pair: &mut Pair, file: &str, bytes: &[u8]) -> String {
    let request = Request::Replace { expected: None, new: Some(bytes.into()) };
    match pair.source.answer("ann", &path(file), request).0 {
        Answer::Refused(why) => why,
        answer => panic!("{file}: {answer:?}"),
    }
}

#[test]
fn a_path_that_leads_out_or_is_hidden_cannot_even_be_said() {
    let long = "a".repeat(200) + ".png";
    for bad in [
        "",
        "../a.png",
        "a/../../b.png",
        "/tmp/a.png",
        "a//b.png",
        "./a.png",
        "..\\a.png",
        "C:a.png",
        "a.png:stream",
        ".cargo/config.toml",
        "a/.git/b.json",
        "target/a.json",
        "Backups/a.png",
        "NUL.png",
        "com1 .png",
        "Cargo.toml.",
        "Cargo.toml ",
        "CARGO~1.TOM",
        "Cargo\u{200c}.toml",
        "a\0.png",
        "a\u{1b}[2J.png",
        &long,
    ] {
        assert!(decode::<AssetPath>(&encode(&bad)).is_none(), "{bad:?}");
    }
    for good in ["a.png", "levels/Gué de l'été (2).tmx", "console.png", "a..b.png"] {
        assert_eq!(decode::<AssetPath>(&encode(&good)).unwrap().as_str(), good);
    }
}

#[test]
fn code_and_project_files_cross_in_neither_direction_even_if_the_game_reads_them() {
    let names = [
        "build.rs",
        "Cargo.toml",
        "a/DESTRUCTURE.toml",
        "game.tiled-project",
        "run.SH",
        "README",
        "b/Cargo.toml/c.png",
    ];
    let mut pair =
        Pair::new(&[("a.png", "a"), ("importer/Cargo.toml", ""), ("importer/b.json", "")]);
    let mut kinds = Kinds::default();
    for name in names {
        pair.source.folder.add_input(&path(name));
        kinds.add(&path(name));
        refusal(&mut pair, name, b"x");
        let (answer, _) = pair.source.answer("ann", &path(name), Request::BackUp(vec![]));
        assert!(matches!(answer, Answer::Refused(_)));
        save(&pair.host, name, "the host's");
    }
    assert!(refusal(&mut pair, "importer/c.json", b"x").contains("Cargo.toml"));
    pair.settle();
    assert_eq!(files(&pair.guest), [("a.png".into(), "a".into())].into());
    let fetched = pair.source.answer("ann", &path("build.rs"), Request::Fetch);
    assert!(matches!(fetched.0, Answer::Outdated));

    // A host that offers them all the same.
    let offered = names.map(|name| (path(name), Some(Entry::Holds(Digest::of(b"x")))));
    pair.replica().receive(FromHost::Changes(kinds, offered.into())).unwrap();
    assert!(pair.replica().requests().unwrap().is_empty());
    assert!(pair.warnings().contains("build.rs is not shared: code and project files"));
    let unasked = FromHost::Answer(path("b.png"), Answer::Content(vec![]));
    assert!(pair.replica().receive(unasked).is_err());
}

#[test]
fn a_crate_is_not_shared_even_where_the_game_reads_its_files() {
    let root = tempfile::tempdir().unwrap();
    let names = ["cave.tmx", "importer/rules.toml", "importer/Cargo.toml"];
    names.iter().for_each(|name| save(root.path(), name, ""));
    let open = |root: &std::path::Path| {
        Host::open("127.0.0.1:0", "Toy", root, Scope::Used, &names.map(path))
    };
    let host = open(root.path()).unwrap();
    assert_eq!(names.map(|name| host.shares(&path(name))), [true, false, false]);
    let refusal = open(&root.path().join("importer")).err().unwrap().to_string();
    assert!(refusal.contains("this folder has a Cargo.toml"), "{refusal}");
}

#[test]
fn a_folder_that_comes_to_be_left_out_is_not_taken_for_removed() {
    let mut pair = Pair::new(&[("a.png", "a"), ("levels/cave.tmx", "level")]);
    save(&pair.guest, "levels/Cargo.toml", "");
    pair.settle();
    assert_eq!(
        pair.warnings(),
        "levels is not shared: a folder with Cargo.toml in it is left alone"
    );
    assert_eq!(files(&pair.host)["levels/cave.tmx"], "level");
}

#[test]
fn another_kind_is_shared_once_the_game_reads_one() {
    let mut pair = Pair::new(&[("a.png", "a"), ("one.wave", "1")]);
    save(&pair.guest, "two.wave", "2");
    pair.settle();
    assert_eq!(pair.warnings(), "two.wave is not shared: the game reads no file of this kind");
    pair.source.folder.add_input(&path("one.wave"));
    pair.settle();
    assert_eq!((files(&pair.host).len(), files(&pair.host)), (3, files(&pair.guest)));
}

#[test]
#[cfg(unix)]
fn no_link_is_followed_on_either_side() {
    let mut pair = Pair::new(&[("a.png", "a")]);
    let outside = pair.folder.path().join("outside");
    save(&outside, "secret.png", "secret");
    let link = |to: &std::path::Path, from: std::path::PathBuf| {
        std::os::unix::fs::symlink(to, from).unwrap()
    };
    save(&pair.host, ".git/keep.txt", "");
    for (root, side) in [(&pair.host, "host"), (&pair.guest, "guest")] {
        link(&outside, root.join(side));
        link(&outside.join("secret.png"), root.join(format!("{side}.png")));
        link(&outside, root.join("backups"));
    }
    link(".git".as_ref(), pair.host.join("inside"));
    for file in ["host/new.png", "host/secret.png", "host.png", "inside/new.txt"] {
        assert_eq!(refusal(&mut pair, file, b"x"), "links are not followed");
    }
    save(&pair.host, "guest/new.png", "x");
    save(&pair.guest, "a.png", "this needs a backup");
    pair.settle();

    assert_eq!(files(&outside), [("secret.png".into(), "secret".into())].into());
    for crossed in ["guest/host", "guest/host.png", "host/guest.png", "host/guest/secret.png"] {
        assert!(!pair.folder.path().join(crossed).exists(), "{crossed}");
    }
    assert!(pair.warnings().contains("guest/new.png is not shared: links are not followed"));
}

#[test]
fn a_file_over_the_limit_is_neither_sent_nor_taken_for_removed() {
    let mut pair = Pair::new(&[("a.wav", "short")]);
    File::create(pair.guest.join("a.wav")).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    pair.settle();
    assert_eq!(pair.warnings(), "a.wav is not shared: a file may have at most 64 MB");
    assert_eq!(files(&pair.host)["a.wav"], "short");
    assert!(
        refusal(&mut pair, "b.wav", &vec![0; limits::FILE_BYTES as usize + 1]).contains("64 MB")
    );
}

#[test]
fn the_number_of_files_and_their_total_are_limited() {
    for (count, bytes) in [(limits::FILES, 0), (16, limits::FILE_BYTES)] {
        let mut pair = Pair::new(&[]);
        let host = pair.host.clone();
        let add = |number| {
            File::create(host.join(format!("{number}.wav"))).unwrap().set_len(bytes).unwrap()
        };
        (0..count).for_each(add);
        pair.source.folder.scan().unwrap();
        assert!(
            refusal(&mut pair, "more.wav", b"x").starts_with("at most 10000 files and 1024 MB")
        );
        add(count);
        assert!(pair.source.folder.scan().is_err());
    }
}

#[test]
fn beside_a_bare_level_only_its_own_files_are_shared() {
    let mut pair = Pair::new(&[]);
    [("cave.tmx", "level"), ("photo.png", "private")]
        .iter()
        .for_each(|it| save(&pair.host, it.0, it.1));
    pair.source = Source::new(Folder::new(&pair.host, Scope::Used));
    pair.source.folder.add_input(&path("cave.tmx"));
    save(&pair.guest, "tiles.png", "new");
    pair.settle();
    assert_eq!(Vec::from_iter(files(&pair.guest).into_keys()), ["cave.tmx", "tiles.png"]);
    assert_eq!(files(&pair.host)["tiles.png"], "new");
    assert!(refusal(&mut pair, "photo.png", b"x").contains("is not shared"));
    assert_eq!(fs::read(pair.host.join("photo.png")).unwrap(), b"private");
}
