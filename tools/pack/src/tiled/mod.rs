//! Tiled's maps, in XML or JSON.

mod cells;
mod element;
mod json;
mod labels;
mod layers;
mod library;
mod object;
pub(crate) mod project;
mod prop;
mod tileset;
mod types;
pub(crate) mod world;
mod xml;

use element::{Element, damaged};
use layers::MapReader;

use crate::{Diagnostic, Import, files, level};

pub(crate) const EXTENSIONS: &[&str] = &["tmx", "tmj", "json"];

pub(crate) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    // Among a project's assets, a `.json` file may be anything.
    let may_be_other = files::has_extension(import.path(), &["json"]) && !import.is_bare();
    let text = match import.text(import.path()) {
        Err(_) if may_be_other && import.bytes(import.path()).is_ok() => return Ok(()),
        text => text?,
    };
    if may_be_other && !(text.contains("\"layers\"") && text.contains("\"tilewidth\"")) {
        return Ok(());
    }
    let root = parse(&text)?;
    drop(text);
    if root.tag != "map" {
        let problem = format!("this is a {:.40}, not a Tiled map", root.tag);
        return Err(Diagnostic::new(problem, "give the map's own file"));
    }

    let orientation = root.filled("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        let problem = format!(
            "the map has {orientation:.40} orientation, and only orthogonal maps can be played"
        );
        let remedy = "draw the level in a map whose Orientation is Orthogonal";
        return Err(Diagnostic::new(problem, remedy).at(root.place()));
    }
    let grid = [root.required("tilewidth")?, root.required("tileheight")?];
    level::check_grid(grid).map_err(|error| error.at(root.place()))?;

    let map = MapReader::read(&root, grid, import)?;
    drop(root);
    import.add_level(&import.name(), map)
}

/// Reads XML or JSON, whichever the text is.
fn parse(text: &str) -> Result<Element, Diagnostic> {
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(text),
        Some('{') => json::parse(text),
        None => Err(Diagnostic::new("the file is empty", "save it again from Tiled")),
        Some(_) => Err(damaged("this is neither XML nor JSON from Tiled", 1)),
    }
}
