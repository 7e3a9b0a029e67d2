//! A level format of one's own: a `.level` file is text, with a character for each tile.

use std::path::Path;

use destructure_pack::level::{Layer, Map, Object, Tile};
use destructure_pack::{Diagnostic, Image, Import, Importer};

pub struct TextLevels;

impl Importer for TextLevels {
    fn accepts(&self, file: &Path) -> bool {
        file.extension().is_some_and(|extension| extension == "level")
    }

    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic> {
        let text = import.text(import.path())?;
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let mut map = Map::new(16 * columns as u32, 16 * text.lines().count() as u32);
        let wall = map.add_tile(Tile::new(square([120, 104, 88, 255])).class("solid"));
        let lava = map.add_tile(Tile::new(square([248, 80, 16, 255])).class("hazard"));

        let mut layer = Layer::new("main");
        for (row, line) in (0..).zip(text.lines()) {
            for (column, symbol) in (0..).zip(line.chars()) {
                let (x, y) = (16 * column, 16 * row);
                let object = |class| Object::new(class, [x.into(), y.into()], [16.0; 2]);
                match symbol {
                    '.' => {}
                    '#' => layer.place(wall, x, y),
                    '^' => layer.place(lava, x, y),
                    'p' => layer.add_object(object("player")),
                    'c' => layer.add_object(object("crate")),
                    _ => {
                        let error =
                            Diagnostic::new(format!("`{symbol}` is no tile"), "use . # ^ p c");
                        return Err(error.at(format!("line {}, column {}", row + 1, column + 1)));
                    }
                }
            }
        }
        map.add_layer(layer);
        import.add_level(&import.name(), map)
    }
}

fn square(colour: [u8; 4]) -> Image {
    Image { width: 16, height: 16, pixels: vec![colour; 16 * 16] }
}
