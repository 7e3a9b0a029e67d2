//! An importer that does what each line of a `.probe` file says.

use std::path::Path;

use destructure_pack::level::{Layer, Map, Object, Tile, Value};
use destructure_pack::{Diagnostic, Import, Importer, Sheet};

pub struct Probe(());

impl Probe {
    pub fn new() -> Self {
        Self(())
    }
}

impl Importer for Probe {
    fn accepts(&self, file: &Path) -> bool {
        assert!(!file.ends_with("unwelcome.txt"), "not that one");
        file.extension().is_some_and(|extension| extension == "probe")
    }

    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic> {
        for line in import.text(import.path())?.lines() {
            let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
            let (name, file) = (import.name(), import.beside(rest));
            match verb {
                "print" => print!("{rest}"),
                "warn" => import.warn(Diagnostic::new(rest, "never mind")),
                "data" if !import.exists(&file) => {}
                "data" => {
                    let bytes = import.bytes(&file)?;
                    import.add_data(&name, bytes);
                }
                "sprite" => {
                    let frames = vec![(*import.image(&file)?).clone()];
                    import.add_sheet(Sheet {
                        name,
                        frames,
                        origin: [0; 2],
                        animations: Vec::new(),
                    });
                }
                "level" if !import.wants_level(rest) => {}
                "level" => add_level(import, rest)?,
                "needs" if import.text(&file)?.contains("[20, 20]") => {}
                "panic" => panic!("{rest}"),
                "abort" => std::process::abort(),
                "exit" => std::process::exit(0),
                "hang" => loop {
                    std::thread::park();
                },
                "spin" => while import.exists(import.path()) {},
                _ => return Err(Diagnostic::new(format!("cannot {line}"), "ask for less")),
            }
        }
        Ok(())
    }
}

fn add_level(import: &mut Import<'_>, name: &str) -> Result<(), Diagnostic> {
    let (mut map, mut sky, mut ground) =
        (Map::new(240, 160), Layer::new("sky"), Layer::new("main"));
    let image = import.image(&import.beside("stone.png"))?;
    let stone = map.add_tile(Tile::new((*image).clone()).class("solid"));
    sky.place(stone, 32, 32);
    (0..240).step_by(image.width as usize).for_each(|x| ground.place(stone, x, 144));
    ground.add_object(Object::new("player", [32.0, 128.0], [16.0; 2]));
    let object = Object::new("crate", [64.0, 128.0], [16.0; 2]).name(name);
    ground.add_object(object.property("mass", Value::Number(2.5)));
    map.add_layer(sky.parallax(0.5, 0.25));
    map.add_layer(ground);
    import.add_level(name, map)
}
