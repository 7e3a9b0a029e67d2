//! Packs made from sprites with TOML files, as a game's are.

use std::fs;

use anyhow::{Result, ensure};
use destructure_pack::{Build, Compiler, Image, Project, Start};

use crate::checkout;

/// Compiles sprites, each given as its name, its image and the text of its TOML file.
pub fn compile(sprites: &[(&str, Image, &str)]) -> Result<Build> {
    let root = tempfile::tempdir()?;
    let folder = root.path().join("assets/sprites");
    fs::create_dir_all(&folder)?;
    for (name, Image { width, height, pixels }, toml) in sprites {
        let (file, rgba) = (folder.join(format!("{name}.png")), image::ColorType::Rgba8);
        image::save_buffer(file, pixels.as_flattened(), *width, *height, rgba)?;
        fs::write(folder.join(format!("{name}.toml")), format!("format = 1\n{toml}"))?;
    }
    let project = Project::parse("format = 1\nassets = \"assets\"", root.path())?;
    Ok(Compiler::new().build(&project, &Start::PowerOn)?)
}

/// The starter's hero, star and crate, with events, boxes, swaps and a border.
pub fn annotated_starter() -> Result<Build> {
    const HERO: &str = r##"
        frame = [32, 32]
        animations.walk = { frames = [3, 4, 5, 6, 7, 8], ticks = 5 }
        events.footstep = [3, 6]
        boxes.hurt = { rect = [9, 8, 14, 24] }
        boxes.hit = { frames = [4, 5], rect = [22, 14, 12, 6] }
        swaps.green = { "#f8c840" = "#78d848", "#f08028" = "#289848", "#a05030" = "#186038" }
        swaps.pink = { "#f8c840" = "#f890c0", "#f08028" = "#d04890", "#184868" = "#502878" }
    "##;
    let sprite = |name, toml| {
        let file = checkout(&format!("games/starter/assets/sprites/{name}.png"));
        let png = image::open(file)?.into_rgba8();
        let pixels = png.as_raw().as_chunks().0.to_vec();
        anyhow::Ok((name, Image { width: png.width(), height: png.height(), pixels }, toml))
    };
    let sprites = [sprite("hero", HERO)?, sprite("star", "")?, sprite("crate", "border = [6, 3]")?];
    let build = compile(&sprites)?;
    ensure!(build.warnings.is_empty(), "{:?}", build.warnings);
    Ok(build)
}
