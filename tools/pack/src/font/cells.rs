//! Bitmap fonts: an image of equal cells, and a file that says which character each holds.

use std::collections::BTreeMap;

use destructure_engine::assets::FontId;
use serde::Deserialize;
use toml::Spanned;

use super::record::{FontRecord, Glyph};
use crate::art::{keyed, parse_colour};
use crate::effect::file::Lines;
use crate::sprite::colours::{self, Indexed, PER_PALETTE};
use crate::sprite::split::Region;
use crate::{Diagnostic, Image, Import, Record, files};

const MAX_CELL: i64 = 32;
const MAX_GLYPHS: usize = 1023;
const EXAMPLE: &str = "`format = 1`, `cell = [8, 12]` and `characters = \" ABC…\"`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    cell: Spanned<[i64; 2]>,
    characters: Spanned<String>,
    spacing: Option<Spanned<i64>>,
    space: Option<Spanned<i64>>,
    line_height: Option<Spanned<i64>>,
    #[serde(default)]
    monospace: bool,
    transparent: Option<Spanned<String>>,
}

pub(super) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let beside = import.path().with_extension("toml");
    if !import.exists(&beside) {
        let remedy = format!("write {} with {EXAMPLE}", beside.display());
        return Err(Diagnostic::new("nothing says which characters this font has", remedy));
    }
    let (text, image) = (import.text(&beside)?, import.image(import.path())?);
    let mut warnings = Vec::new();
    let record = compile(&text, &image, &mut warnings).map_err(|fault| fault.in_file(&beside))?;
    warnings.into_iter().for_each(|warning| import.warn(warning));
    import.add_record(Record::new::<FontId>(&import.name(), record));
    Ok(())
}

/// The pack record for a font's image and the text of its file.
pub fn compile(
    text: &str,
    image: &Image,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<u8>, Diagnostic> {
    let (file, lines) = (files::parse_toml::<File>(text)?, Lines(text));
    let cells = cells(&file, image, &lines)?;
    let [width, height] = file.cell.get_ref().map(|side| side as u32);
    let spacing =
        lines.one("spacing", &file.spacing, 0..=8)?.unwrap_or(!file.monospace as i64) as u32;
    let usual_space = if file.monospace { width + spacing } else { width.div_ceil(2) };
    let space = lines.one("space", &file.space, 1..=MAX_CELL)?.map_or(usual_space, |it| it as u32);
    let line_height = lines.one("line_height", &file.line_height, 1..=64)?.unwrap_or(height.into());

    let key = file.transparent.as_ref().map(|key| {
        let problem = format!("`{}` is not a colour", key.get_ref());
        let fault = Diagnostic::new(problem, "write it as \"#ff00ff\"").at(lines.of(key));
        parse_colour(key.get_ref()).ok_or(fault)
    });
    let image = keyed(image.clone(), key.transpose()?);
    if image.pixels.iter().all(|&pixel| colours::colour_of(pixel).is_some()) {
        let remedy = "make its background clear, or name it: `transparent = \"#000000\"`";
        warnings
            .push(Diagnostic::new("the font has no clear pixels, so letters are blocks", remedy));
    }
    let histogram = colours::histogram([&image]);
    if histogram.len() > PER_PALETTE {
        let problem = format!(
            "its colours are approximate: it has {}, and a font shows {PER_PALETTE}",
            histogram.len()
        );
        warnings.push(Diagnostic::new(problem, "use fewer"));
    }
    let palette = colours::reduce(&histogram);
    let image = Indexed::new(&image, &palette);

    let inks: BTreeMap<_, _> = cells.iter().map(|(&it, cell)| (it, cell.trimmed(&image))).collect();
    // Digits are all as wide as the widest, so that a changing number stays still.
    let digit = inks.range('0'..='9').filter_map(|it| Some(it.1.as_ref()?.size[0])).max();
    let mut glyphs = BTreeMap::from([' ', '\u{a0}'].map(|it| (it, Glyph::blank(space))));
    for (&character, ink) in &inks {
        let Some(Region { corner: [ink_left, _], size: [ink_width, _] }) = *ink else {
            glyphs.insert(character, Glyph::blank(space));
            continue;
        };
        let cell = cells[&character];
        let (margin, advance) = match digit.filter(|_| character.is_ascii_digit()) {
            _ if file.monospace => (ink_left - cell.corner[0], width),
            Some(digit) => ((digit - ink_width) / 2, digit),
            None => (0, ink_width),
        };
        let places = (0..ink_width).flat_map(|x| (0..height).map(move |y| (x, y)));
        let pixel = |(x, y)| ([margin + x, y], image.at(ink_left + x, cell.corner[1] + y));
        let pixels = places.map(pixel).collect();
        glyphs.insert(character, Glyph { advance: advance + spacing, pixels });
    }
    let (line_height, colours) = (line_height as u32, colours::bank(&palette));
    Ok(FontRecord { height, line_height, spacing, colours, breaks_ideographs: false, glyphs }
        .encode())
}

/// Where each character is in the image.
fn cells(
    file: &File,
    image: &Image,
    lines: &Lines<'_>,
) -> Result<BTreeMap<char, Region>, Diagnostic> {
    let [width, height] =
        file.cell.get_ref().map(|it| lines.within("cell", &file.cell, it, &(1..=MAX_CELL)));
    let size = [width? as u32, height? as u32];
    let (columns, rows) = (image.width / size[0], image.height / size[1]);
    let refuse =
        |problem, remedy| Err(Diagnostic::new(problem, remedy).at(lines.of(&file.characters)));

    // Line ends may be used to lay the characters out as the image has them.
    let characters: Vec<_> =
        file.characters.get_ref().chars().filter(|it| !it.is_control()).collect();
    let (count, room) = (characters.len(), columns as usize * rows as usize);
    if !(1..=MAX_GLYPHS).contains(&count) {
        return refuse(
            format!("it lists {count} characters, and a font has 1 to {MAX_GLYPHS}"),
            "list those of the image, or divide the font",
        );
    }
    if count > room {
        let problem = format!(
            "it lists {count} characters, and the {}x{} image has {room} cells",
            image.width, image.height
        );
        return refuse(problem, "correct `cell`, or list only what the image holds");
    }
    let mut cells = BTreeMap::new();
    for (place, character) in (0..).zip(characters) {
        let corner = [place % columns * size[0], place / columns * size[1]];
        if cells.insert(character, Region { corner, size }).is_some() && character != ' ' {
            return refuse(
                format!("it lists `{character}` twice"),
                "put a space for a cell that is not wanted",
            );
        }
    }
    if file.characters.get_ref().matches(' ').count() > 1 {
        cells.remove(&' ');
    }
    Ok(cells)
}
