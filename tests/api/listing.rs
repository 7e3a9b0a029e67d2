//! Every public item is listed in this folder, so that a change to the API is a decision.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

/// The crates that games and their tests may use.
const CRATES: [&str; 3] = ["destructure-engine", "destructure-desktop", "destructure-pack"];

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
    for name in CRATES {
        let json = target.join("doc").join(name.replace('-', "_")).with_extension("json");
        let (found, file) = (listing(&json, name), format!("{name}.txt"));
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

fn listing(json: &Path, name: &str) -> Vec<String> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = api.omit_auto_trait_impls(true).build().unwrap();
    let own = format!("{}::", name.replace('-', "_"));
    // An `impl` line says all that its methods would, and the prelude only repeats.
    let is_implied = |item: &str| {
        let derived = ["clone", "cmp", "default", "eq", "fmt", "hash", "partial_cmp"];
        derived.iter().any(|method| item.contains(&format!("::{method}(")))
            || item.contains("prelude::") && item.contains(" fn ")
            || item.contains("StructuralPartialEq")
    };
    let mut seen = BTreeSet::new();
    let items = api.items().map(|item| item.to_string().replace(&own, ""));
    items.filter(|item| !is_implied(item) && seen.insert(item.clone())).collect()
}
