//! Reads text and its markup, and breaks it into lines.

use super::colour::Colour;
use super::sprites::{Align, Animation, Font, PixelRect};
use crate::assets::{Pack, SpriteId};
use crate::state::State;

/// What text is made of. Plain text has only characters.
#[derive(Clone, Copy)]
pub enum Item {
    Character(char),
    Icon(Icon),
    Ink(Ink),
    /// In ticks.
    Pause(u8),
    /// Centres the line that it begins.
    Centre,
}

/// The colour of the text that follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum Ink {
    Usual,
    Highlight,
    Other(Colour),
}

impl Ink {
    /// Given the usual colour and the highlight.
    pub const fn colour(self, [usual, highlight]: [Colour; 2]) -> Colour {
        match self {
            Self::Usual => usual,
            Self::Highlight => highlight,
            Self::Other(colour) => colour,
        }
    }
}

/// A sprite in a line.
#[derive(Clone, Copy)]
pub struct Icon {
    pub id: SpriteId,
    /// From the pen, at the top of the line, to the sprite's origin.
    pub offset: [i16; 2],
    pub advance: i16,
}

/// A font, and a way to read text.
#[derive(Clone, Copy)]
pub struct Typesetter<'a> {
    pub font: &'a Font,
    /// Where icons are found, if the text has markup.
    pub markup: Option<&'a Pack>,
}

impl Typesetter<'_> {
    const CENTRE: &'static str = "[centre]";

    /// How many lines an area has room for: at least one.
    pub fn lines_that_fit(self, area: PixelRect) -> i32 {
        1 + (area.height() - self.font.height).max(0) / self.font.line_height.max(1)
    }

    /// Takes the first item from some text.
    #[inline(always)]
    pub fn take_item(self, text: &mut &str) -> Option<Item> {
        let mut characters = text.chars();
        let character = characters.next()?;
        *text = characters.as_str();
        if character == '['
            && let Some((item, rest)) = self.tag(text)
        {
            *text = rest;
            return Some(item);
        }
        Some(Item::Character(character))
    }

    /// What follows a `[`, and the text after it. `None` if that is no sound tag, and so is text.
    #[cold]
    fn tag(self, text: &str) -> Option<(Item, &str)> {
        let pack = self.markup?;
        if let Some(rest) = text.strip_prefix('[') {
            return Some((Item::Character('['), rest));
        }
        let end = text.bytes().position(|byte| matches!(byte, b']' | b'[' | ..b' '))?;
        let (tag, rest) = text.split_at_checked(end)?;
        let rest = rest.strip_prefix(']')?;
        let item = if let Some(digits) = tag.strip_prefix('#') {
            let digit = |sum, it: char| Some(sum << 4 | it.to_digit(16)?);
            let bits = (digits.len() == 6).then(|| digits.chars().try_fold(0, digit))??;
            let [_, red, green, blue] = u32::to_be_bytes(bits);
            Item::Ink(Ink::Other(Colour::rgb(red, green, blue)))
        } else if let Some(name) = tag.strip_prefix("icon ") {
            Item::Icon(self.icon(pack, SpriteId::named(name))?)
        } else if let Some(ticks) = tag.strip_prefix("pause ") {
            Item::Pause(ticks.parse().ok()?)
        } else {
            match tag {
                "/" => Item::Ink(Ink::Usual),
                "highlight" => Item::Ink(Ink::Highlight),
                "centre" => Item::Centre,
                _ => return None,
            }
        };
        Some((item, rest))
    }

    /// Its frame is centred on the height of the line.
    fn icon(self, pack: &Pack, id: SpriteId) -> Option<Icon> {
        let sheet = Animation::open(pack, id)?.sheet;
        let ([width, height], [x, y]) = (sheet.size.map(|it| it as i16), sheet.origin);
        let offset = [x, y + ((self.font.height as i16 - height) >> 1)];
        Some(Icon { id, offset, advance: width + self.font.spacing as i16 })
    }

    /// How far an item moves the pen.
    #[inline(always)]
    pub fn advance(self, item: Item) -> i32 {
        match item {
            Item::Character(character) => self.font.glyph(character).advance(),
            Item::Icon(icon) => icon.advance.into(),
            Item::Ink(_) | Item::Pause(_) | Item::Centre => 0,
        }
    }

    /// From a line's first pixel to its last.
    pub fn width(self, mut line: &str) -> i32 {
        let items = core::iter::from_fn(|| self.take_item(&mut line));
        items.map(|item| self.advance(item)).sum::<i32>() - self.font.spacing
    }

    /// Where a line starts, between a left and a right edge.
    pub fn start(self, line: &str, align: Align, [left, right]: [i32; 2]) -> i32 {
        let is_centred = self.markup.is_some() && line.starts_with(Self::CENTRE);
        match if is_centred { Align::Centre } else { align } {
            Align::Left => left,
            align => left + align.along(right - left) - align.along(self.width(line)),
        }
    }

    /// Takes from `text` the most that fits a width, and the break after it. A word that is wider
    /// than that is cut, so there is always progress.
    pub fn take_line<'t>(self, text: &mut &'t str, width: i32) -> &'t str {
        let (whole, mut rest) = (*text, *text);
        let mut room = width + self.font.spacing;
        // `before` is the last character, or a line's end if there has been none.
        let (mut gap, mut before) = (None, '\n');
        let end = loop {
            if before != '\n' && before < FIRST_UNSPACED {
                let start = whole.len() - rest.len();
                let (length, space) = self.fit_ascii(rest.as_bytes(), &mut room);
                if length > 0 {
                    before = rest.as_bytes()[length - 1].into();
                    (gap, rest) = (space.map(|it| start + it).or(gap), &rest[length..]);
                }
            }
            let at = whole.len() - rest.len();
            let (character, advance) = match self.take_item(&mut rest) {
                Some(Item::Character(it)) => (it, self.font.glyph(it).advance()),
                Some(Item::Icon(icon)) => (char::REPLACEMENT_CHARACTER, icon.advance.into()),
                Some(_) => continue,
                None => break at,
            };
            if character == ' ' {
                gap = Some(at);
            } else if character == '\n' {
                *text = rest;
                return &whole[..at];
            } else if u32::from(character) | u32::from(before) >= FIRST_UNSPACED as u32
                && self.font.breaks_ideographs
                && breaks_between(before, character)
            {
                gap = Some(at);
            }
            room -= advance;
            if room < 0 && before != '\n' {
                break gap.unwrap_or(at);
            }
            before = character;
        };
        let (line, rest) = whole.split_at(end);
        let rest = rest.trim_start_matches(' ');
        *text = rest.strip_prefix('\n').unwrap_or(rest);
        line
    }

    /// The quick way through most text. Takes plain ASCII while there is room for it, and returns
    /// how much that was, and where its last space is.
    #[inline(never)]
    fn fit_ascii(self, text: &[u8], room: &mut i32) -> (usize, Option<usize>) {
        let (mut length, mut left) = (0, *room);
        while let Some(&byte) = text.get(length)
            && is_plain_ascii(byte)
            && let advance = self.font.glyph(byte.into()).advance()
            && advance <= left
        {
            (length, left) = (length + 1, left - advance);
        }
        *room = left;
        (length, text[..length].iter().rposition(|&byte| byte == b' '))
    }

    /// The ink at the end of some text, given that at its start.
    pub fn ink_after(self, mut text: &str, mut ink: Ink) -> Ink {
        while let Some(at) = text.find('[') {
            text = &text[at..];
            if let Some(Item::Ink(next)) = self.take_item(&mut text) {
                ink = next;
            }
        }
        ink
    }
}

/// Whether a byte is a whole character that neither ends a line nor may begin a tag.
#[inline(always)]
pub const fn is_plain_ascii(byte: u8) -> bool {
    byte as i8 >= b' ' as i8 && byte != b'['
}

const FIRST_UNSPACED: char = '\u{2e80}';

/// Japanese and Chinese break between any two characters, but keep punctuation and small kana with
/// what they belong to.
#[inline(always)]
fn breaks_between(before: char, after: char) -> bool {
    let (before, after) = (class(before), class(after));
    (before | after) & UNSPACED != 0 && before & OPENS == 0 && after & CLOSES == 0
}

const UNSPACED: u8 = 1;
const OPENS: u8 = 2;
const CLOSES: u8 = 4;

/// The same as [`classify`], and quick for kana, their punctuation, and kanji.
#[inline(always)]
fn class(character: char) -> u8 {
    static KANA: [u8; 256] = {
        let (mut classes, mut at) = ([0; _], 0);
        while at < classes.len() {
            classes[at] = classify(char::from_u32(0x3000 + at as u32).unwrap());
            at += 1;
        }
        classes
    };
    match character {
        '\u{3000}'..='\u{30ff}' => KANA[character as usize % 256],
        '\u{4e00}'..='\u{9fff}' => UNSPACED,
        _ => classify(character),
    }
}

#[inline(never)]
const fn classify(character: char) -> u8 {
    let is_unspaced = matches!(character,
        FIRST_UNSPACED..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff9f}'
        | '\u{20000}'..='\u{3ffff}');
    #[rustfmt::skip]
    let opens = matches!(character,
        '\n' | ' ' | '(' | '[' | '{' | '‘' | '“' | '〈' | '《' | '「' | '『' | '【' | '〔' | '〖' | '〝'
        | '（' | '［' | '｛' | '｢');
    #[rustfmt::skip]
    let closes = matches!(character,
        '!' | ')' | ',' | '.' | ':' | ';' | '?' | ']' | '}' | '’' | '”' | '‥' | '…' | '‼' | '⁉' | '―'
        | '\u{3000}' | '、' | '。' | '々' | '〉' | '》' | '」' | '』' | '】' | '〕' | '〗' | '〜' | '〟'
        | 'ぁ' | 'ぃ' | 'ぅ' | 'ぇ' | 'ぉ' | 'っ' | 'ゃ' | 'ゅ' | 'ょ' | 'ゎ' | 'ゕ' | 'ゖ' | '\u{3099}'..='ゞ'
        | 'ァ' | 'ィ' | 'ゥ' | 'ェ' | 'ォ' | 'ッ' | 'ャ' | 'ュ' | 'ョ' | 'ヮ' | 'ヵ' | 'ヶ' | '・'..='ヾ'
        | '！' | '％' | '）' | '，' | '．' | '：' | '；' | '？' | '］' | '｝' | '～'
        | '｡' | '｣'..='･' | 'ｧ'..='ｰ' | 'ﾞ' | 'ﾟ');
    is_unspaced as u8 * UNSPACED + opens as u8 * OPENS + closes as u8 * CLOSES
}
