//! The public API may only grow, and each addition is a decision.
//!
//! `released/` lists what each release promised, and `added.txt` what has been accepted since. To
//! make a release, move `added.txt` into `released/`, leave an empty one, and add a row to `RELEASES`.

mod docs;
mod facts;
mod listing;
mod planted;
mod signature;

use std::fs;
use std::path::Path;

use docs::Docs;
use listing::Listing;

/// The crates that games and their tests may use.
const CRATES: [&str; 4] =
    ["destructure_engine", "destructure_kit", "destructure_desktop", "destructure_pack"];

/// Each release's listing, and its CRC-32.
const RELEASES: [(&str, u32); 1] = [("released/0.1.txt", 0xDABA_9A24)];
const ADDED: &str = "added.txt";

fn read(file: &str) -> Listing {
    Listing::parse(&fs::read_to_string(file).unwrap())
}

#[test]
fn the_listings_of_releases_are_unedited() {
    for (file, crc) in RELEASES {
        let is_unedited = crc32fast::hash(&fs::read(file).unwrap()) == crc;
        assert!(is_unedited, "{file} has been edited\n  help: restore it, and mend the code");
    }
}

#[test]
fn the_public_api_only_grows() {
    let found = facts::list(&Docs::of_workspace(&CRATES));
    let released = Listing::from_iter(RELEASES.into_iter().flat_map(|(file, _)| read(file)));
    let mut faults = String::new();
    let mut forbid = |lines: Listing, problem: &str, remedy: &str| {
        if !lines.is_empty() {
            faults += &format!("\n{problem}:\n\n{lines}\n  help: {remedy}\n");
        }
    };

    forbid(
        released.broken_by(&found),
        "these were released, and are gone or changed",
        "put them back; what has a better successor can be `#[deprecated]`",
    );
    let (leaks, found): (Listing, Listing) =
        found.into_iter().partition(|line| line.fact.contains(signature::UNPROMISED));
    forbid(
        leaks,
        "these name a type that is private, or only in `platform`",
        "move the item to `platform`, or export the type from a promised module",
    );

    let mut added = read(ADDED);
    let mut new = found.without(&released).without(&added);
    if std::env::var_os("ACCEPT_API").is_some() {
        added = added.into_iter().chain(std::mem::take(&mut new)).collect();
        fs::write(ADDED, added.to_string()).unwrap();
    }
    forbid(
        added.broken_by(&found),
        "these were accepted, and are gone or changed",
        "they are not yet released: if that is meant, delete them from tests/api/added.txt",
    );
    forbid(new, "these are new", "to promise them for good, run this test with ACCEPT_API=1");
    assert!(faults.is_empty(), "{faults}");
}

/// What is not promised belongs in a `platform` module, where it is documented.
#[test]
fn nothing_is_hidden_from_the_documentation() {
    let mut pending = ["core", "desktop", "kit", "tools/pack"]
        .map(|it| Path::new("../..").join(it).join("src"))
        .to_vec();
    let mut hiding = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if String::from_utf8_lossy(&fs::read(&path).unwrap()).contains("#[doc(hidden)]") {
            hiding.push(path);
        }
    }
    // Rust exports a macro at its crate's root, so `platform::entry` has to hide that other name.
    assert_eq!(hiding, [Path::new("../../desktop/src/entry.rs")]);
}
