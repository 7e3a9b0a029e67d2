//! Writes the Rust constants by which a game names its assets.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::identifiers::{self, exact};
use crate::{Asset, Diagnostic, picture_file};

/// A kind of asset, the module for its constants, and their type.
const MODULES: &[(&str, &str, &str)] = &[
    ("level", "levels", "LevelId"),
    ("stamp", "stamps", "StampId"),
    ("layer", "layers", "LayerId"),
    (picture_file::KIND, "pictures", "PictureId"),
    ("affine", "affine", "AffineId"),
    ("sprite", "sprites", "SpriteId"),
    ("event", "events", "EventId"),
    ("box", "boxes", "BoxId"),
    ("swap", "swaps", "SwapId"),
    ("font", "fonts", "FontId"),
    ("effect", "effects", "EffectId"),
    ("sound", "sounds", "SoundId"),
    ("music", "music", "MusicId"),
    ("tuning", "tuning", "TuningId"),
    ("number", "numbers", "NumberId"),
    ("point", "points", "PointId"),
    ("node", "nodes", "NodeId"),
    ("flag", "flags", "FlagId"),
    ("command", "commands", "CommandId"),
    ("language", "languages", "LanguageId"),
    ("data", "data", "DataId"),
];

pub(super) fn write(assets: &[Asset]) -> String {
    let (mut modules, mut all) = (String::new(), Vec::new());
    for &(kind, module, id) in MODULES {
        let spelt = constants(assets, kind).into_iter();
        let each = spelt.flat_map(|(name, own)| own.into_iter().map(move |it| (it, name)));
        let constants = BTreeMap::from_iter(each);
        if constants.is_empty() {
            continue;
        }
        let _ = writeln!(modules, "#[rustfmt::skip] pub mod {module} {{");
        let _ = writeln!(modules, "    use destructure_engine::assets::{id};");
        for (constant, name) in constants {
            let _ = writeln!(modules, "    pub const {constant}: {id} = {id}::named({name:?});");
            all.push(constant);
        }
        modules += "}\n";
    }

    // A few letters have no capital.
    let has_small = all.iter().any(|constant| constant.contains(char::is_lowercase));
    let mut text = format!(
        "//! The names of this game's assets. `destructure` rewrites this file: do not edit it.\n\
         #![allow(dead_code, missing_docs{})]\n{modules}",
        if has_small { ", non_upper_case_globals" } else { "" }
    );
    let witnesses = identifiers::witnesses(all.iter().map(String::as_str));
    if !witnesses.is_empty() {
        text += "// Tells the compiler that these scripts are used on purpose.\n";
        let _ = writeln!(text, "const _{witnesses}: () = ();");
    }
    text
}

/// Refuses two assets that would share a constant.
pub(super) fn check(assets: &[Asset]) -> Result<(), Diagnostic> {
    for &(kind, ..) in MODULES {
        let all = constants(assets, kind);
        let Some(&(name, _)) = all.iter().find(|(_, own)| own.is_empty()) else { continue };
        let constant = exact(stem(kind, name));
        let mut others = all.iter().filter(|it| it.0 != name);
        let other = others.find(|it| are_alike(kind, it.0, name) || it.1.contains(&constant));
        let other = other.map_or(name, |it| it.0);
        // As the user would have had it.
        let constant = identifiers::plain(stem(kind, name)).unwrap_or(constant);
        let ending = if kind.ends_with('x') { "es" } else { "s" };
        let problem =
            format!("the {kind}{ending} `{name}` and `{other}` would both be `{constant}`");
        return Err(Diagnostic::new(problem, "rename one of them"));
    }
    Ok(())
}

/// Whether two assets of a kind would share a constant.
pub(super) fn are_alike(kind: &str, one: &str, other: &str) -> bool {
    exact(stem(kind, one)) == exact(stem(kind, other))
}

/// The names of the assets of a kind, each with its constants.
fn constants<'a>(assets: &'a [Asset], kind: &str) -> Vec<(&'a str, Vec<String>)> {
    let mut seen = BTreeSet::new();
    let names = assets.iter().filter(|asset| asset.kind == kind).map(|asset| &*asset.name);
    let names = Vec::from_iter(names.filter(|name| seen.insert(*name)));
    let stems = Vec::from_iter(names.iter().map(|name| stem(kind, name)));
    names.into_iter().zip(identifiers::assign(&stems)).collect()
}

/// The part of a name that its constant is made from.
fn stem<'a>(kind: &str, name: &'a str) -> &'a str {
    name.strip_prefix(picture_file::PREFIX).filter(|_| kind == picture_file::KIND).unwrap_or(name)
}
