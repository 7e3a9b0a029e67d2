//! Makes a font of the characters that a game needs from a TTF, OTF or BDF file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use destructure_engine::assets::FontId;
use destructure_engine::video::Colour;
use serde::Deserialize;
use toml::Spanned;

use super::record::{FontRecord, Glyph};
use super::shape::{Shape, Shapes};
use super::{bdf, opentype};
use crate::art::parse_colour;
use crate::effect::file::Lines;
use crate::spelling::listed;
use crate::{Diagnostic, Import, Record, files, limits, used_characters};

/// The most that a glyph is wide and that a line is high.
const MAX_SIDE: i32 = 32;
/// A line always has room for these, so that it stays as it is when the game's text changes.
const TALLEST: &str = "Ébdfgjpqy([0あ漢";
const FACE: u8 = 1;
const EDGE: u8 = 2;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    size: Option<Spanned<i32>>,
    shadow: Option<Spanned<String>>,
    outline: Option<Spanned<String>>,
    spacing: Option<Spanned<i32>>,
    space: Option<Spanned<i32>>,
    line_height: Option<Spanned<i32>>,
    #[serde(default)]
    characters: String,
    #[serde(default)]
    characters_from: Vec<String>,
    #[serde(default)]
    only_listed: bool,
}

/// What the file says of the font's look.
struct Look {
    size: Option<i32>,
    /// The colour of its shadow or its outline, and where those pixels are from each of its own.
    edge: Colour,
    edge_offsets: Vec<[i32; 2]>,
    spacing: i32,
    space: Option<i32>,
    line_height: Option<i32>,
}

/// Characters, each with the file that asks for it if that is not the font's own.
type Wanted = BTreeMap<char, Option<PathBuf>>;

pub(super) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let beside = import.path().with_extension("toml");
    let text = import.exists(&beside).then(|| import.text(&beside)).transpose()?;
    match compile(import, &beside, text.as_deref()) {
        // With no file beside it, it may lie there only as the source of some art.
        Err(fault) if text.is_none() => import.warn(fault),
        result => result?,
    }
    Ok(())
}

fn compile(import: &mut Import<'_>, beside: &Path, text: Option<&str>) -> Result<(), Diagnostic> {
    let parse = || {
        let file = text.map(files::parse_toml::<File>).transpose()?.unwrap_or_default();
        Ok((Look::new(&file, &Lines(text.unwrap_or_default()))?, file))
    };
    let (look, file) = parse().map_err(|fault: Diagnostic| fault.in_file(beside))?;
    let wanted = wanted(&file, import).map_err(|fault| fault.in_file(beside))?;

    let shapes = shapes(import, &wanted, look.size)?;
    let shown = || wanted.iter().filter(|it| !it.0.is_whitespace() && !is_invisible(*it.0));
    let lacking: Vec<_> = shown().filter(|it| !shapes.contains_key(it.0)).collect();
    if lacking.len() == shown().count() {
        let remedy = "use another font, or list some of its own under `characters`";
        return Err(Diagnostic::new("the font has none of the game's characters", remedy));
    }
    if !lacking.is_empty() {
        let mut problem =
            format!("the font lacks {}", listed(lacking.iter().map(|it| it.0.to_string())));
        if let Some((character, path)) = lacking.iter().find_map(|it| Some((it.0, it.1.as_ref()?)))
        {
            problem += &format!(" (`{character}` is in {})", path.display());
        }
        let remedy = "they show as `?`: use a font that has them or, if this one never shows them, \
                      give it `only_listed = true` and its `characters`";
        import.warn(Diagnostic::new(problem, remedy));
    }
    let record = look.apply(&shapes, &wanted)?.encode();
    import.add_record(Record::new::<FontId>(&import.name(), record));
    Ok(())
}

fn wanted(file: &File, import: &mut Import<'_>) -> Result<Wanted, Diagnostic> {
    let mut wanted: Wanted = file.characters.chars().chain([' ']).map(|it| (it, None)).collect();
    if !file.only_listed {
        wanted.extend(('!'..='~').map(|it| (it, None)));
        wanted.extend(import.used_characters().0.into_iter().map(|(it, path)| (it, Some(path))));
    }
    for name in &file.characters_from {
        let path = import.beside(name);
        used_characters::characters_of(&path, &import.text(&path)?, |character| {
            wanted.entry(character).or_insert_with(|| Some(path.clone()));
        });
    }
    wanted.retain(|character, _| !character.is_control());
    limits::CHARACTERS.check(wanted.len() as u64)?;
    Ok(wanted)
}

/// Joiners, variation selectors and the like, which take no room.
const fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn shapes(
    import: &mut Import<'_>,
    wanted: &Wanted,
    size: Option<i32>,
) -> Result<Shapes, Diagnostic> {
    let bytes = import.bytes(import.path())?;
    let all: BTreeSet<_> = wanted.keys().copied().chain(TALLEST.chars()).chain(['?']).collect();
    let sizes = |own: i32| format!("give it a `size` of {own}, or a multiple of that");
    if files::has_extension(import.path(), &["bdf"]) {
        let (shapes, own) = bdf::read(&bytes, &all)?;
        let size = size.unwrap_or(own);
        if size % own != 0 {
            return Err(Diagnostic::new(
                format!("a bitmap font has no size of {size}"),
                sizes(own),
            ));
        }
        let enlarge = |(character, shape): (char, Shape)| {
            check_width(character, shape.ink.len().isqrt() as i32)?;
            Ok((character, shape.enlarged(size / own)))
        };
        return shapes.into_iter().map(enlarge).collect();
    }
    let (shapes, own) = opentype::read(&bytes, &all, size)?;
    if let Some((size, own)) = size.zip(own).filter(|(size, own)| size % own != 0) {
        let problem = format!("this is a pixel font, and its strokes are uneven at {size}");
        import.warn(Diagnostic::new(problem, sizes(own)));
    }
    Ok(shapes)
}

fn check_width(character: char, width: i32) -> Result<(), Diagnostic> {
    if width <= MAX_SIDE {
        return Ok(());
    }
    let problem = format!("`{character}` is {width} px wide, and the limit is {MAX_SIDE}");
    Err(Diagnostic::new(problem, SMALLER))
}

const SMALLER: &str = "give the font a smaller `size`, or use another";

impl Look {
    fn new(file: &File, lines: &Lines<'_>) -> Result<Self, Diagnostic> {
        let around = (0..9).map(|it| [it % 3 - 1, it / 3 - 1]);
        let (key, edge_offsets) = match (&file.shadow, &file.outline) {
            (Some(_), Some(key)) => {
                let fault = Diagnostic::new("it has both `shadow` and `outline`", "remove one");
                return Err(fault.at(lines.of(key)));
            }
            (None, None) => (&None, Vec::new()),
            (key, None) => (key, around.filter(|&[x, y]| x >= 0 && y >= 0).collect()),
            (None, key) => (key, around.collect()),
        };
        let edge = key.as_ref().map(|key| {
            let problem = format!("`{}` is not a colour", key.get_ref());
            let fault = Diagnostic::new(problem, "write it as \"#101020\"").at(lines.of(key));
            let [red, green, blue, _] = parse_colour(key.get_ref()).ok_or(fault)?;
            Ok(Colour::rgb(red, green, blue))
        });
        Ok(Self {
            size: lines.one("size", &file.size, 4..=MAX_SIDE)?,
            edge: edge.transpose()?.unwrap_or(Colour::BLACK),
            edge_offsets,
            spacing: lines.one("spacing", &file.spacing, 0..=8)?.unwrap_or(0),
            space: lines.one("space", &file.space, 1..=MAX_SIDE)?,
            line_height: lines.one("line_height", &file.line_height, 1..=64)?,
        })
    }

    /// 1 if it has an outline, which unlike a shadow does not fit in the gap between two glyphs.
    fn growth(&self) -> i32 {
        self.edge_offsets.contains(&[-1, -1]).into()
    }

    /// A glyph's width, and its pixels. They lie within that width, as no two glyphs may overlap.
    fn paint(&self, shape: &Shape) -> (i32, BTreeMap<[i32; 2], u8>) {
        let around =
            |&[x, y]: &[i32; 2]| self.edge_offsets.iter().map(move |it| [x + it[0], y + it[1]]);
        let mut pixels: BTreeMap<_, _> =
            shape.ink.iter().flat_map(around).map(|it| (it, EDGE)).collect();
        pixels.extend(shape.ink.iter().map(|&it| (it, FACE)));
        let left = pixels.keys().map(|it| it[0]).fold(-self.growth(), i32::min);
        let right = pixels.keys().map(|it| it[0] + 1).fold(shape.advance.max(0), i32::max);
        (right - left, pixels.into_iter().map(|([x, y], index)| ([x - left, y], index)).collect())
    }

    fn apply(&self, shapes: &Shapes, wanted: &Wanted) -> Result<FontRecord, Diagnostic> {
        let painted: BTreeMap<_, _> =
            shapes.iter().map(|(&it, shape)| (it, self.paint(shape))).collect();
        let rows = |keep: &dyn Fn(char) -> bool| {
            let kept = painted.iter().filter(|it| keep(*it.0));
            let rows = kept.flat_map(|(_, (_, pixels))| pixels.keys().map(|it| it[1]));
            Some(rows.clone().min()?..rows.max()? + 1)
        };
        let all = rows(&|_| true).unwrap_or(0..1);
        if all.len() > MAX_SIDE as usize {
            let problem = format!("a line is {} px high, and the limit is {MAX_SIDE}", all.len());
            return Err(Diagnostic::new(problem, SMALLER));
        }
        let usual = rows(&|it| TALLEST.contains(it)).unwrap_or(all.clone()).len() as i32;
        let line_height =
            self.line_height.unwrap_or(usual + i32::from(self.edge_offsets.is_empty()));

        // Digits are all as wide as the widest, so that a changing number stays still.
        let digit = painted.range('0'..='9').map(|it| it.1.0).max().unwrap_or(0);
        let mut glyphs = BTreeMap::new();
        for (&character, (own, pixels)) in &painted {
            if wanted.contains_key(&character) || character == '?' {
                let width = if character.is_ascii_digit() { digit } else { *own };
                check_width(character, width)?;
                let place =
                    |[x, y]: [i32; 2]| [x + (width - own) / 2, y - all.start].map(|it| it as u32);
                let pixels = pixels.iter().map(|(&at, &index)| (place(at), index)).collect();
                glyphs.insert(character, Glyph { advance: (width + self.spacing) as u32, pixels });
            }
        }
        let own_space = glyphs.get(&' ').map(|it| it.advance).filter(|&it| it > 0);
        let space =
            self.space.map(|it| it as u32).or(own_space).unwrap_or(all.len().div_ceil(3) as u32);
        glyphs.extend([' ', '\u{a0}'].map(|it| (it, Glyph::blank(space))));
        for &character in wanted.keys() {
            if is_invisible(character) {
                glyphs.insert(character, Glyph::blank(0));
            } else if character.is_whitespace() {
                glyphs.entry(character).or_insert(Glyph::blank(space));
            }
        }

        let mut colours = [0; 16];
        colours[usize::from(FACE)] = Colour::WHITE.to_bits();
        colours[usize::from(EDGE)] = self.edge.to_bits();
        let [height, line_height, spacing] =
            [all.len() as i32, line_height, self.spacing].map(|it| it as u32);
        Ok(FontRecord { height, line_height, spacing, colours, breaks_ideographs: true, glyphs })
    }
}
