//! Tiled's `.world` files, which place maps by name or by a pattern in their names.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde::Deserialize;

use crate::{Diagnostic, files, limits};

/// A map that a world places.
pub(crate) struct Entry {
    /// The file need not be there.
    pub path: PathBuf,
    pub origin: [i64; 2],
}

/// The sizes that it gives are not read: they may be absent or stale, and the maps have their own.
#[derive(Deserialize)]
struct File {
    maps: Option<Vec<Listed>>,
    patterns: Option<Vec<Pattern>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    x: Option<f64>,
    y: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: Option<f64>,
    offset_y: Option<f64>,
}

/// The maps of the world at `path`: those that it lists, then those that its patterns find.
pub(crate) fn read(
    path: &Path,
    text: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Entry>, Diagnostic> {
    limits::ELEMENTS.check(text.matches('{').count() as u64)?;
    let File { maps, patterns } = files::parse_json(text, "Tiled")?;
    let mut entries = Vec::from_iter(maps.into_iter().flatten().map(|map| Entry {
        path: files::beside(path, &map.file_name),
        origin: [map.x, map.y].map(|it| it.unwrap_or(0.0) as i64),
    }));

    let Some(patterns) = patterns else { return Ok(entries) };
    limits::PATTERNS.check(patterns.len() as u64)?;
    // As in Tiled, the first to place a map decides.
    let listed = HashSet::<_>::from_iter(entries.iter().filter_map(|it| files::identity(&it.path)));
    let mut others = maps_beside(path);
    others.retain(|it| files::identity(it).is_some_and(|it| !listed.contains(&it)));
    for (pattern, number) in patterns.iter().zip(1..) {
        match pattern.compile() {
            Ok(regex) => others.retain(|path| {
                let Some(origin) = pattern.place(&regex, path) else { return true };
                entries.push(Entry { path: path.clone(), origin });
                false
            }),
            Err(fault) => warnings.push(fault.at(format!("pattern {number}"))),
        }
    }
    Ok(entries)
}

/// Patterns look only in the world's own folder.
fn maps_beside(world: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(files::beside(world, ".")).into_iter().flatten().flatten();
    let names = entries.map(|it| it.file_name()).filter(|it| !files::folded(it).starts_with('.'));
    let paths = names.map(|name| world.with_file_name(name));
    let mut maps = Vec::from_iter(paths.filter(|it| files::has_extension(it, super::EXTENSIONS)));
    maps.sort();
    maps
}

impl Pattern {
    fn compile(&self) -> Result<Regex, Diagnostic> {
        let fault = match Regex::new(&self.regexp) {
            Ok(regex) if regex.captures_len() == 3 => return Ok(regex),
            Ok(_) => "it does not have two groups".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(Diagnostic::new(
            format!("`{:.80}` places no map: {fault}", self.regexp),
            r#"capture x and then y, as in "cave_(\\d+)_(\\d+)\\.tmx""#,
        ))
    }

    fn place(&self, regex: &Regex, map: &Path) -> Option<[i64; 2]> {
        let groups = regex.captures(map.file_name()?.to_str()?)?;
        let axis = |group: usize, multiplier: Option<f64>, offset: Option<f64>| {
            let number = groups.get(group).and_then(|it| it.as_str().parse::<i32>().ok());
            let steps = f64::from(number.unwrap_or(0));
            (steps * multiplier.unwrap_or(1.0) + offset.unwrap_or(0.0)) as i64
        };
        Some([axis(1, self.multiplier_x, self.offset_x), axis(2, self.multiplier_y, self.offset_y)])
    }
}
