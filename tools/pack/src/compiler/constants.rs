//! Writes the Rust constants by which a game names its assets.

use std::collections::BTreeMap;
use std::fmt::Write;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Asset;
use crate::Diagnostic;
use crate::picture::image;

/// A kind of asset, the module for its constants, and their type.
const MODULES: &[(&str, &str, &str)] = &[
    ("level", "levels", "LevelId"),
    ("stamp", "stamps", "StampId"),
    ("layer", "layers", "LayerId"),
    (image::KIND, "pictures", "PictureId"),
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
    let mut text = String::from(
        "//! The names of this game's assets. `destructure` rewrites this file: do not edit it.\n\
         #![allow(dead_code, missing_docs)]\n",
    );
    for &(kind, module, id) in MODULES {
        let names = assets.iter().filter(|asset| asset.kind == kind).map(|asset| &asset.name);
        let constants: BTreeMap<_, _> = names.map(|name| (constant(kind, name), name)).collect();
        if constants.is_empty() {
            continue;
        }
        let _ = writeln!(text, "#[rustfmt::skip] pub mod {module} {{");
        let _ = writeln!(text, "    use destructure_engine::assets::{id};");
        for (constant, name) in constants {
            let _ = writeln!(text, "    pub const {constant}: {id} = {id}::named({name:?});");
        }
        text += "}\n";
    }
    text
}

/// Refuses two assets that would share a constant.
pub(super) fn check(assets: &[Asset]) -> Result<(), Diagnostic> {
    let mut seen = BTreeMap::new();
    for Asset { kind, name, .. } in assets {
        let has_constant = MODULES.iter().any(|module| module.0 == kind);
        if has_constant && let Some(other) = seen.insert((kind, constant(kind, name)), name) {
            let constant = constant(kind, name);
            let ending = if kind.ends_with('x') { "es" } else { "s" };
            let problem =
                format!("the {kind}{ending} `{other}` and `{name}` would both be `{constant}`");
            return Err(Diagnostic::new(problem, "rename one of them"));
        }
    }
    Ok(())
}

/// Whether two assets of a kind would share a constant.
pub(super) fn are_alike(kind: &str, one: &str, other: &str) -> bool {
    constant(kind, one) == constant(kind, other)
}

fn constant(kind: &str, name: &str) -> String {
    identifier(name.strip_prefix(image::PREFIX).filter(|_| kind == image::KIND).unwrap_or(name))
}

/// `hero/walk` is `HERO_WALK`, `Forêt` is `FORET`, and `1-2` is `_1_2`.
pub(crate) fn identifier(name: &str) -> String {
    let plain: String = name.nfd().filter(|&letter| !is_combining_mark(letter)).nfc().collect();
    let words = plain.split(|it: char| !it.is_alphabetic() && !it.is_ascii_digit());
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_uppercase();
    match joined.chars().next() {
        None => "UNNAMED".to_owned(),
        Some('0'..='9') => format!("_{joined}"),
        Some(_) => joined,
    }
}

#[cfg(test)]
mod tests {
    use super::identifier;

    #[test]
    fn any_name_gives_an_identifier() {
        let names = ["hero/walk", "Forêt noire", "1-2", "--"].map(identifier);
        assert_eq!(names, ["HERO_WALK", "FORET_NOIRE", "_1_2", "UNNAMED"]);
    }
}
