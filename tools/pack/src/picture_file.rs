//! Imports the images in the `pictures` folder, which a game shows with no level.

use std::path::Path;

use destructure_engine::assets::{AffineId, PictureId};
use destructure_engine::math::Vec2;
use destructure_engine::video::{HEIGHT, WIDTH};

use crate::files::{self, has_extension};
use crate::picture::{self, Art, ArtFrame, Flip, Image, Layer, Picture, Placement, affine};
use crate::{Diagnostic, Import, Importer, Record, limits};

/// What messages call an image's record, to tell it from a level's picture.
pub const KIND: &str = "image";
/// Begins its name, so that a level can have the same.
pub const PREFIX: &str = "pictures/";

/// Levels and their tilesets may lie in this folder too. So it is not one of those that take a single
/// kind of file, and an image that cannot be shown is only a warning.
pub struct Pictures;

impl Importer for Pictures {
    fn accepts(&self, file: &Path) -> bool {
        let top = file.parent().and_then(|folder| folder.iter().next());
        top.is_some_and(|it| it.eq_ignore_ascii_case("pictures"))
            && has_extension(file, files::IMAGES)
    }

    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic> {
        let mut warnings = Vec::new();
        match record(import, &mut warnings) {
            Ok(record) => import.add_record(record),
            Err(error) => warnings = vec![error],
        }
        warnings.into_iter().for_each(|warning| import.warn(warning));
        Ok(())
    }
}

fn record(import: &mut Import<'_>, warnings: &mut Vec<Diagnostic>) -> Result<Record, Diagnostic> {
    let image = import.image(import.path())?;
    limits::LEVEL_SIDE.check(image.width.max(image.height).into())?;
    // Those in a folder of their own are named by it too, as an animation is by its sheet.
    let folders = import.path().iter().rev().skip(1).map(files::folded);
    let mut names: Vec<_> = folders.take_while(|name| name != "pictures").collect();
    let is_affine = names.pop_if(|outermost| outermost == "affine").is_some();
    let name = names.iter().fold(import.name(), |name, folder| format!("{folder}/{name}"));
    if is_affine {
        return Ok(Record::new::<AffineId>(&name, affine::compile(&image, warnings)));
    }
    let compiled = picture::compile(&centred(&name, Image::clone(&image)), warnings)?;
    let record = Record::new::<PictureId>(&format!("{PREFIX}{name}"), compiled.record);
    Ok(Record { kind: KIND.to_owned(), ..record })
}

/// A picture of at least the screen's size, with an image in its middle.
fn centred(name: &str, image: Image) -> Picture {
    let (width, height) = (image.width.max(WIDTH as u32), image.height.max(HEIGHT as u32));
    let [x, y] = [width - image.width, height - image.height].map(|spare| spare as i32 / 2);
    let layer = Layer {
        name: name.to_owned(),
        parallax: Vec2::px(1, 1),
        parallax_origin: [0; 2],
        opacity: 255,
        repeat: [false; 2],
        foreground: false,
        separate: false,
        placements: vec![Placement {
            x,
            y,
            art: 0,
            flip: Flip::default(),
            opacity: 255,
            erasable: false,
        }],
    };
    let art = Art { frames: vec![ArtFrame { image, ticks: 1 }], stamp: None };
    Picture { width, height, art: vec![art], layers: vec![layer], ..Picture::default() }
}
