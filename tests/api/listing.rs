//! Every public item is listed in this folder, so that a change to the API is a decision.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

/// The crates that games and their tests may use.
const CRATES: [&str; 3] = ["destructure-engine", "destructure-desktop", "destructure-pack"];

/// Types whose names look like those of modules.
const PRIMITIVES: [&str; 9] = ["bool", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"];

#[test]
fn the_public_api_is_as_listed() {
    // A folder of its own, because these settings would rebuild the others.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("api");
    let mut doc = Command::new("cargo");
    doc.args(["doc", "--quiet", "--no-deps", "--locked", "--target-dir"]).arg(&target);
    doc.args(CRATES.map(|name| format!("--package={name}")));
    // rustdoc's JSON is not yet stable.
    doc.env("RUSTC_BOOTSTRAP", "1");
    doc.env("RUSTDOCFLAGS", "-Dwarnings -Zunstable-options --output-format=json");
    assert!(doc.status().unwrap().success());

    let mut changes = Vec::new();
    let json = |name: &str| target.join("doc").join(name.replace('-', "_")).with_extension("json");
    let listings = CRATES.map(|name| listing(&json(name)));
    let engine = listings[0].concat();
    for item in ["Game::tick(", "Canvas<'a>::draw(", "Sprite::new("] {
        assert!(engine.contains(item), "the listing has lost {item}");
    }
    for (name, found) in CRATES.into_iter().zip(listings) {
        let file = format!("{name}.txt");
        if std::env::var_os("ACCEPT_API").is_some() {
            fs::write(&file, String::from_iter(found.iter().map(|it| format!("{it}\n")))).unwrap();
        }
        let listed = fs::read_to_string(&file).unwrap();
        let [found, listed] =
            [found, listed.lines().map(Into::into).collect()].map(BTreeSet::from_iter);
        changes.extend(listed.difference(&found).map(|item| format!("- {item}")));
        changes.extend(found.difference(&listed).map(|item| format!("+ {item}")));
    }
    assert!(
        changes.is_empty(),
        "the public API has changed:\n{}\n  help: what is released must stay, and what is added is \
         promised for good; to accept this, run the test with ACCEPT_API=1",
        changes.join("\n")
    );
}

fn listing(json: &Path) -> Vec<String> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = api.omit_auto_trait_impls(true).build().unwrap();
    let (mut module, mut seen, mut lines) = (String::new(), BTreeSet::new(), Vec::new());
    for item in api.items().map(ToString::to_string) {
        if let Some(path) = item.strip_prefix("pub mod ") {
            module = path.split("::").nth(1).unwrap_or("crate").to_owned();
        }
        let item = without_modules(&item).replace("pub ", "");
        let name = item.split(['(', '=']).next().unwrap_or_default();
        let is_member = item.starts_with("impl") || name.contains("::");
        // An `impl` line says all that a standard trait's methods would.
        let is_implied = ["clone", "cmp", "default", "eq", "fmt", "partial_cmp"]
            .iter()
            .any(|method| name.ends_with(&format!("::{method}")) || name.contains("::hash<"))
            || item.contains("StructuralPartialEq");
        if !is_implied && (!is_member || module != "prelude" && seen.insert(item.clone())) {
            lines.push(format!("{module}: {item}"));
        }
    }
    lines
}

/// A type's path says where it is defined, which may change.
fn without_modules(item: &str) -> String {
    let is_module =
        |word: &str| word.starts_with(char::is_lowercase) && !PRIMITIVES.contains(&word);
    let mut parts = item.split("::").peekable();
    let mut text = String::new();
    while let Some(part) = parts.next() {
        let before = part.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
        match parts.peek() {
            None => text += part,
            Some(_) if is_module(&part[before.len()..]) => text += before,
            Some(_) => text += &format!("{part}::"),
        }
    }
    text
}
