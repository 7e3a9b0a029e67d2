//! Runs rustdoc, and finds every path by which a user can name an item.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use rustdoc_types::{Crate, Id, Item, ItemEnum, ItemKind};

/// The module at a crate's root that is documented, but not promised.
const PLATFORM: &str = "platform";

/// Begins the names of this workspace's crates.
pub const OURS: &str = "destructure_";

/// What rustdoc says of the promised crates, and of those whose items they re-export.
pub struct Docs {
    promised: Vec<String>,
    crates: BTreeMap<String, Crate>,
}

/// An item under one of its public paths. Its id is that of `krate`.
pub struct Export<'a> {
    pub path: String,
    pub krate: &'a Crate,
    pub id: Id,
}

impl Docs {
    pub fn of_workspace(promised: &[&str]) -> Self {
        let promised = Vec::from_iter(promised.iter().map(|&name| name.to_owned()));
        let mut crates = BTreeMap::new();
        let mut wanted = BTreeSet::from_iter(promised.clone());
        while !wanted.is_empty() {
            crates.extend(document(&wanted));
            let sources = crates.values().flat_map(reexported_crates);
            wanted = sources.filter(|name| !crates.contains_key(name)).collect();
        }
        Self { promised, crates }
    }

    /// Of a crate with this source and no dependencies.
    pub fn of_source(source: &str) -> Self {
        let (folder, name) = (tempfile::tempdir().unwrap(), format!("{OURS}sample"));
        let file = folder.path().join(&name).with_extension("rs");
        fs::write(&file, source).unwrap();
        let mut rustdoc = Command::new("rustdoc");
        rustdoc.arg(&file).args(["--edition=2024", "--cap-lints=allow", "-o"]).arg(folder.path());
        rustdoc.env("RUSTC_BOOTSTRAP", "1").args(["-Zunstable-options", "--output-format=json"]);
        assert!(rustdoc.status().unwrap().success(), "{source}");
        let krate = read(&file.with_extension("json"));
        Self { promised: vec![name.clone()], crates: [(name, krate)].into() }
    }

    /// All that is promised, once for each path to it.
    pub fn exports(&self) -> Vec<Export<'_>> {
        let mut exports = Vec::new();
        for name in &self.promised {
            let krate = &self.crates[name];
            self.export(name.trim_start_matches(OURS).into(), krate, krate.root, &mut exports);
        }
        exports
    }

    fn export<'a>(&'a self, path: String, krate: &'a Crate, id: Id, to: &mut Vec<Export<'a>>) {
        if path.split("::").nth(1) == Some(PLATFORM) {
            return;
        }
        let (krate, id) = self.definition(krate, id);
        if let Some(Item { inner: ItemEnum::Module(module), .. }) = krate.index.get(&id) {
            self.export_all(&path, krate, &module.items, to);
        }
        to.push(Export { path, krate, id });
    }

    fn export_all<'a>(
        &'a self,
        path: &str,
        krate: &'a Crate,
        ids: &[Id],
        to: &mut Vec<Export<'a>>,
    ) {
        for item in ids.iter().map(|id| &krate.index[id]) {
            match (&item.inner, &item.name) {
                (ItemEnum::Use(import), _) if import.is_glob => {
                    let (krate, id) = self.definition(krate, import.id.unwrap());
                    match krate.index.get(&id).map(|item| &item.inner) {
                        Some(ItemEnum::Module(it)) => self.export_all(path, krate, &it.items, to),
                        Some(ItemEnum::Enum(it)) => self.export_all(path, krate, &it.variants, to),
                        _ => panic!("{path}: cannot list `{}::*`; name each item", import.source),
                    }
                }
                (ItemEnum::Use(import), _) => {
                    self.export(format!("{path}::{}", import.name), krate, import.id.unwrap(), to);
                }
                (_, Some(name)) => self.export(format!("{path}::{name}"), krate, item.id, to),
                (_, None) => {}
            }
        }
    }

    /// Follows an id into the crate that defines the item, if that is one of these.
    fn definition<'a>(&'a self, krate: &'a Crate, id: Id) -> (&'a Crate, Id) {
        let elsewhere = krate.paths.get(&id).filter(|it| it.crate_id != 0).and_then(|wanted| {
            let home = self.crates.get(&wanted.path[0])?;
            let mut items = home.paths.iter();
            let (id, _) = items.find(|(_, it)| it.path == wanted.path && it.kind == wanted.kind)?;
            Some((home, *id))
        });
        elsewhere.unwrap_or((krate, id))
    }
}

fn document(names: &BTreeSet<String>) -> Vec<(String, Crate)> {
    // A folder of its own, because these settings would rebuild the others.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("api");
    let mut doc = Command::new("cargo");
    doc.args(["doc", "--quiet", "--no-deps", "--locked", "--target-dir"]).arg(&target);
    doc.args(names.iter().map(|name| format!("--package={}", name.replace('_', "-"))));
    // rustdoc's JSON is not yet stable.
    doc.env("RUSTC_BOOTSTRAP", "1");
    doc.env("RUSTDOCFLAGS", "-Dwarnings -Zunstable-options --output-format=json");
    assert!(doc.status().unwrap().success());
    let json = |name| target.join("doc").join(name).with_extension("json");
    names.iter().map(|name| (name.clone(), read(&json(name)))).collect()
}

fn read(json: &Path) -> Crate {
    serde_json::from_slice(&fs::read(json).unwrap()).expect("rustdoc-types should suit this Rust")
}

/// The crates of ours from which this one re-exports more than a macro.
fn reexported_crates(krate: &Crate) -> impl Iterator<Item = String> {
    let sources = krate.index.values().filter_map(|item| match &item.inner {
        ItemEnum::Use(import) => krate.paths.get(&import.id?),
        _ => None,
    });
    sources
        .filter(|it| !matches!(it.kind, ItemKind::ProcDerive | ItemKind::ProcAttribute))
        .map(|it| it.path[0].clone())
        .filter(|name| name.starts_with(OURS))
}
