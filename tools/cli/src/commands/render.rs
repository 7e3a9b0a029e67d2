use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use destructure_desktop::platform::files::Draft;
use destructure_engine::assets::LevelId;
use destructure_engine::level::Level;
use destructure_pack::Compiler;
use destructure_pack::platform::picture;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::say;
use crate::target::{TargetArgs, spare_inputs};

/// Draw a whole level from its packed data, as the console has it
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    destructure render cave.tmx -o cave.png\n  \
    destructure render --level meadow -o meadow.png")]
pub struct Render {
    #[command(flatten)]
    target: TargetArgs,
    /// Where to write the picture
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let target = self.target.open(None)?;
        let build = target.compile(Compiler::new().without_objects())?;
        spare_inputs(&build, &self.output)?;
        let given = target.given.display();
        let pack = build.open()?;
        let mut names: Vec<_> = pack.all::<LevelId>().filter_map(|id| pack.name(id)).collect();
        names.sort_unstable();
        let only = names.first().copied().filter(|_| names.len() == 1);
        let name = build.start.as_deref().or(only).with_context(|| {
            let remedy = match names.is_empty() {
                true => "give a level file".to_owned(),
                false => format!("choose one with --level: {}", names.join(", ")),
            };
            format!("{given}: it has {} levels\n  help: {remedy}", names.len())
        })?;
        let level = Level::open(&pack, LevelId::named(name));
        let image = level.and_then(|level| picture::render(&pack, level.picture()));
        let image = image.with_context(|| format!("{given}: the level `{name}` has no picture"))?;

        let mut file = Draft::new(&self.output)?;
        let (width, height) = (image.width, image.height);
        PngEncoder::new(&mut file).write_image(
            image.pixels.as_flattened(),
            width,
            height,
            ExtendedColorType::Rgba8,
        )?;
        file.keep()?;
        say!("{}: {width}×{height}", self.output.display());
        Ok(())
    }
}
