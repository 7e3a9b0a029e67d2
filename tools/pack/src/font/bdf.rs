//! Reads a font in Adobe's Glyph Bitmap Distribution Format.
//!
//! The crates that read it either panic on damaged files or refuse sound ones, and none gives the
//! glyphs of a font that is not in Unicode.

use std::collections::BTreeSet;

use destructure_format::decode_text;
use encoding_rs::{EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS};

use super::shape::{MAX_SIDE, Shape, Shapes};
use crate::Diagnostic;

/// Those of the wanted characters that the font has, and its size in pixels.
pub(super) fn read(bytes: &[u8], wanted: &BTreeSet<char>) -> Result<(Shapes, i32), Diagnostic> {
    let text = decode_text(bytes).map_err(|_| damaged("it is not text"))?.text;
    let mut lines = (1..).zip(text.lines().map(str::trim));
    let mut reader = Reader::default();
    for (number, line) in &mut lines {
        let place = |fault: Diagnostic| fault.at(format!("line {number}"));
        if line == "ENDFONT" {
            return Ok((reader.shapes, reader.pixel_size.unwrap_or(reader.font_box[1]).max(1)));
        }
        reader.line(line, wanted).map_err(place)?;
    }
    Err(damaged("it ends before `ENDFONT`"))
}

fn damaged(problem: &str) -> Diagnostic {
    Diagnostic::new(format!("cannot read the font: {problem}"), "save or download it again as BDF")
}

#[derive(Default)]
struct Reader {
    has_begun: bool,
    registry: String,
    encoding: String,
    pixel_size: Option<i32>,
    /// What a glyph has if it does not say. A box is a width, a height, a left and a bottom.
    font_box: [i32; 4],
    font_advance: Option<i32>,
    glyph: Option<Glyph>,
    shapes: Shapes,
}

#[derive(Default)]
struct Glyph {
    character: Option<char>,
    advance: Option<i32>,
    bounds: [i32; 4],
    /// Four pixels to a digit, once the bitmap has begun.
    rows: Option<Vec<Vec<u32>>>,
}

impl Reader {
    fn line(&mut self, line: &str, wanted: &BTreeSet<char>) -> Result<(), Diagnostic> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let name = || rest.trim().trim_matches('"').to_ascii_uppercase();
        let within = |most: i32| move |number: &i32| (-most..=most).contains(number);
        let mut numbers = rest.split_whitespace().map(|it| it.parse::<i32>().ok());
        let mut next = |most| {
            let problem = || damaged(&format!("`{keyword}` needs numbers of up to {most}"));
            numbers.next().flatten().filter(within(most)).ok_or_else(problem)
        };
        let mut side = || next(MAX_SIDE);
        match (keyword, &mut self.glyph) {
            ("" | "COMMENT", _) => {}
            ("STARTFONT", _) => self.has_begun = true,
            _ if !self.has_begun => return Err(damaged("it does not begin with `STARTFONT`")),
            ("ENDCHAR", glyph) => {
                let Glyph { character, advance, bounds: [width, height, left, bottom], rows } =
                    glyph.take().ok_or_else(|| damaged("`ENDCHAR` ends no glyph"))?;
                let rows = rows.unwrap_or_default();
                if width > 0 && (rows.len() as i32) < height {
                    return Err(damaged("the glyph has fewer rows than its `BBX` says"));
                }
                // A two-byte set has Latin letters only in their full-width forms.
                let narrow =
                    character.and_then(|it| char::from_u32(u32::from(it).checked_sub(0xFEE0)?));
                let narrow =
                    narrow.filter(|it| it.is_ascii_graphic() && !self.shapes.contains_key(it));
                for character in
                    character.into_iter().chain(narrow).filter(|it| wanted.contains(it))
                {
                    let is_set = |x: i32, y: i32| {
                        rows[y as usize]
                            .get(x as usize / 4)
                            .is_some_and(|it| it << (x % 4) & 8 != 0)
                    };
                    let advance = advance.or(self.font_advance).unwrap_or(left + width);
                    let shape =
                        Shape::new(advance, [left, -bottom - height], [width, height], is_set);
                    self.shapes.insert(character, shape);
                }
            }
            (_, Some(Glyph { rows: Some(rows), .. })) => {
                let digits = line.chars().take(MAX_SIDE as usize).map(|it| it.to_digit(16));
                let row = digits.collect::<Option<_>>().filter(|_| rows.len() < MAX_SIDE as usize);
                rows.push(row.ok_or_else(|| damaged("a row of pixels or `ENDCHAR` is missing"))?);
            }
            ("STARTCHAR", glyph) => {
                *glyph = Some(Glyph { bounds: self.font_box, ..Glyph::default() })
            }
            ("ENCODING", Some(glyph)) => {
                glyph.character = decode(next(i32::MAX)?, &self.registry, &self.encoding)?;
            }
            ("DWIDTH", Some(glyph)) => glyph.advance = Some(side()?),
            ("BBX", Some(glyph)) => glyph.bounds = [side()?, side()?, side()?, side()?],
            ("BITMAP", Some(glyph)) => glyph.rows = Some(Vec::new()),
            ("DWIDTH", None) => self.font_advance = Some(side()?),
            ("FONTBOUNDINGBOX", None) => self.font_box = [side()?, side()?, side()?, side()?],
            ("PIXEL_SIZE", None) => self.pixel_size = side().ok().filter(|&it| it > 0),
            ("CHARSET_REGISTRY", None) => self.registry = name(),
            ("CHARSET_ENCODING", None) => self.encoding = name(),
            _ => {}
        }
        Ok(())
    }
}

/// The character that a font's character set has at a code. A glyph that has none has -1.
fn decode(code: i32, registry: &str, encoding: &str) -> Result<Option<char>, Diagnostic> {
    let Ok(code) = u32::try_from(code) else { return Ok(None) };
    let [.., high, low] = code.to_be_bytes();
    let (set, bytes) = match registry.split('.').next().unwrap_or_default() {
        "JISX0208" => (EUC_JP, vec![high | 0x80, low | 0x80]),
        "KSC5601" => (EUC_KR, vec![high | 0x80, low | 0x80]),
        "GB2312" => (GBK, vec![high | 0x80, low | 0x80]),
        "JISX0201" => (SHIFT_JIS, vec![low]),
        "" | "ISO10646" | "ISO646" | "UNICODE" | "FONTSPECIFIC" => return Ok(char::from_u32(code)),
        "ISO8859" if encoding == "1" => return Ok(char::from_u32(code)),
        _ => {
            let labels = [format!("{registry}-{encoding}"), encoding.to_owned()];
            let known = labels.iter().find_map(|it| Encoding::for_label(it.as_bytes()));
            let problem = format!("its character set, {}, is not known", labels[0]);
            let unknown = || Diagnostic::new(problem, "convert it to ISO10646-1, which is Unicode");
            (known.filter(|it| it.is_single_byte()).ok_or_else(unknown)?, vec![low])
        }
    };
    let text = set.decode_without_bom_handling_and_without_replacement(&bytes);
    Ok(text.and_then(|it| it.chars().next()))
}
