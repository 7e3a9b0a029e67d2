//! Bitmap fonts: an image of equal cells, and a file that says which character each holds.

use std::collections::BTreeMap;

use destructure_engine::assets::FontId;
use destructure_engine::state::State;
use serde::Deserialize;
use toml::Spanned;

use crate::art::{keyed, parse_colour};
use crate::effect::file::Lines;
use crate::picture::Image;
use crate::sprite::colours::{self, Indexed, PER_PALETTE};
use crate::sprite::split::Region;
use crate::{Diagnostic, Import, Record, files};

const MAX_CELL: i64 = 32;
/// A glyph's number has ten bits, and 0 is the one with no ink.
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

pub(crate) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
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
    let strips = width.div_ceil(8);
    let (mut glyphs, mut rows) =
        (BTreeMap::from([(' ', space << 10), ('\u{a0}', space << 10)]), Vec::new());
    for (number, (&character, ink)) in
        (1..).zip(inks.iter().filter_map(|(it, ink)| Some((it, (*ink)?))))
    {
        let (cell, [ink_left, _], [ink_width, _]) = (cells[&character], ink.corner, ink.size);
        let (margin, advance) = match digit.filter(|_| character.is_ascii_digit()) {
            _ if file.monospace => (ink_left - cell.corner[0], width),
            Some(digit) => ((digit - ink_width) / 2, digit),
            None => (0, ink_width),
        };
        let pixel = |x: u32, y: u32| match x.checked_sub(margin).filter(|&x| x < ink_width) {
            Some(x) => u32::from(image.at(ink_left + x, cell.corner[1] + y)),
            None => 0,
        };
        for (strip, y) in (0..strips).flat_map(|strip| (0..height).map(move |y| (strip, y))) {
            rows.push((0..8).map(|x| pixel(8 * strip + x, y) << (4 * x)).sum::<u32>());
        }
        glyphs.insert(character, number | (advance + spacing) << 10);
    }
    cells.keys().for_each(|&blank| _ = glyphs.entry(blank).or_insert(space << 10));

    let mut bytes = Vec::new();
    let others = glyphs.range('\u{100}'..);
    let metrics = [height as u8, line_height as u8, spacing as u8, strips as u8];
    (metrics, others.clone().count() as u32, rows.len() as u32).write(&mut bytes);
    colours::bank(&palette).write(&mut bytes);
    (0..=255).for_each(|latin| (glyph_for(char::from(latin), &glyphs) as u16).write(&mut bytes));
    others.for_each(|(&character, &glyph)| [character.into(), glyph].write(&mut bytes));
    rows.iter().for_each(|row| row.write(&mut bytes));
    Ok(bytes)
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

/// A character's own glyph, or else the best that the font has: without its accent, in the other
/// case, a question mark, or a space.
fn glyph_for(character: char, glyphs: &BTreeMap<char, u32>) -> u32 {
    use unicode_normalization::UnicodeNormalization;

    if character.is_control() {
        return if character == '\t' { glyphs[&' '] } else { 0 };
    }
    let plain = [character].into_iter().nfd().next().unwrap_or(character);
    let cases = |it: char| [it].into_iter().chain(it.to_uppercase()).chain(it.to_lowercase());
    let mut choices = [character, plain]
        .into_iter()
        .chain(cases(character))
        .chain(cases(plain))
        .chain(['?', ' ']);
    choices.find_map(|it| glyphs.get(&it).copied()).unwrap_or(0)
}
