//! Turns text as it is written, in a Yarn file or a translation, into what the engine shows.

use destructure_engine::platform::story::MAX_VALUES;
use destructure_engine::story::Line;
use unicode_normalization::UnicodeNormalization;

use super::expression::Expression;
use crate::Diagnostic;

#[derive(Debug)]
pub(super) struct Text<'a> {
    pub written: &'a str,
    /// The engine's markup, with the bytes from 1 up where the values go.
    pub shown: String,
    pub values: Vec<Expression<'a>>,
    /// The sprites that its `[icon ..]` tags name.
    pub icons: Vec<&'a str>,
}

/// Of `-2147483648`.
const VALUE_BYTES: usize = 11;

impl<'a> Text<'a> {
    pub fn parse(written: &'a str) -> Result<Self, Diagnostic> {
        Self::with_values(written, Vec::new())
    }

    /// Reads a translation of this text. It may have the values in another order.
    pub fn translated(&self, written: &'a str) -> Result<Self, Diagnostic> {
        let text = Self::with_values(written, self.values.clone())?;
        let mut marks = (1..=self.values.len() as u8).map(char::from);
        if text.values.len() > self.values.len() || !marks.all(|it| text.shown.contains(it)) {
            return Err(other_placeholders(self.written, written));
        }
        Ok(text)
    }

    fn with_values(written: &'a str, values: Vec<Expression<'a>>) -> Result<Self, Diagnostic> {
        let mut text = Self { written, shown: String::new(), values, icons: Vec::new() };
        let mut characters = written.chars();
        while let Some(character) = characters.next() {
            let rest = characters.as_str();
            match character {
                '\\' => text.escape(characters.next())?,
                '{' => characters = text.value(rest)?.chars(),
                '[' => characters = text.tag(rest)?.chars(),
                '\t' => text.shown.push(' '),
                '\n' => text.shown.push('\n'),
                _ if character.is_control() => {}
                _ => text.shown.push(character),
            }
        }
        // Fonts have no combining accents.
        text.shown = text.shown.nfc().collect();
        let size = |byte: u8| if usize::from(byte) <= MAX_VALUES { VALUE_BYTES } else { 1 };
        let (bytes, most) = (text.shown.bytes().map(size).sum::<usize>(), Line::MAX_BYTES);
        if bytes > most {
            let problem = format!("the line may take {bytes} bytes, and the limit is {most}");
            return Err(Diagnostic::new(problem, "divide it into two"));
        }
        Ok(text)
    }

    fn escape(&mut self, escaped: Option<char>) -> Result<(), Diagnostic> {
        match escaped {
            Some('[') => self.shown.push_str("[["),
            Some('n') => self.shown.push('\n'),
            Some(character) if character.is_ascii_punctuation() => self.shown.push(character),
            _ => {
                let problem = format!("`\\{}` is not an escape", String::from_iter(escaped));
                return Err(Diagnostic::new(problem, "write `\\\\` for a backslash"));
            }
        }
        Ok(())
    }

    /// Reads what follows a `{`, and gives the rest.
    fn value(&mut self, text: &'a str) -> Result<&'a str, Diagnostic> {
        let (inside, rest) = text.split_once('}').ok_or_else(|| unclosed('{', '}'))?;
        let value = Expression::parse(inside)?;
        let index = self.values.iter().position(|it| *it == value).unwrap_or_else(|| {
            self.values.push(value);
            self.values.len() - 1
        });
        if index >= MAX_VALUES {
            let problem = format!("a line has up to {MAX_VALUES} values in `{{..}}`");
            return Err(Diagnostic::new(problem, "divide it into two"));
        }
        self.shown.push(char::from(1 + index as u8));
        Ok(rest)
    }

    /// Reads what follows a `[`, and gives the rest.
    fn tag(&mut self, text: &'a str) -> Result<&'a str, Diagnostic> {
        if let Some(rest) = text.strip_prefix('[') {
            if rest.contains("]]") {
                let remedy = "write an option as `-> Text`, and a link as `<<jump Title>>`";
                return Err(Diagnostic::new("`[[..]]` is Yarn 1, which is not supported", remedy));
            }
            self.shown.push_str("[[");
            return Ok(rest);
        }
        let (tag, rest) = text.split_once(']').ok_or_else(|| unclosed('[', ']'))?;
        let is_colour = |it: &str| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit());
        let tag = match tag.split_once(' ') {
            None if tag == "/highlight" => "/",
            None if ["/", "highlight", "centre"].contains(&tag) => tag,
            None if tag.strip_prefix('#').is_some_and(is_colour) => tag,
            Some(("pause", ticks)) if ticks.parse::<u8>().is_ok() => tag,
            Some(("icon", name)) if !name.contains(char::is_control) => {
                self.icons.push(name);
                tag
            }
            _ => {
                return Err(Diagnostic::new(
                    format!("the markup `[{tag}]` is not supported"),
                    "there are `[highlight]`, `[#ff8040]`, `[/]`, `[icon NAME]`, `[centre]` and \
                     `[pause 30]`, up to 255; write `\\[` for a bracket",
                ));
            }
        };
        self.shown.extend(["[", tag, "]"]);
        Ok(rest)
    }
}

/// The characters of some markup that need a glyph.
pub(super) fn letters(shown: &str) -> impl Iterator<Item = char> {
    let mut characters = shown.chars();
    std::iter::from_fn(move || {
        loop {
            match characters.next()? {
                '[' if characters.as_str().starts_with('[') => return characters.next(),
                '[' => _ = characters.find(|&it| it == ']'),
                character if character.is_control() || character.is_whitespace() => {}
                character => return Some(character),
            }
        }
    })
}

/// The characters of a line of Yarn that are not escaped, nor inside braces or markup.
pub(super) fn bare_characters(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut characters = line.char_indices();
    std::iter::from_fn(move || {
        loop {
            match characters.next()? {
                (_, '\\') => _ = characters.next(),
                (_, '[') if characters.as_str().starts_with('[') => _ = characters.next(),
                (_, '[') => _ = characters.find(|it| it.1 == ']'),
                (_, '{') => _ = characters.find(|it| it.1 == '}'),
                bare => return Some(bare),
            }
        }
    })
}

pub(super) fn other_placeholders(source: &str, translation: &str) -> Diagnostic {
    Diagnostic::new(
        format!("`{translation}` does not have the same `{{..}}` as `{source}`"),
        "copy each of them as it is, in any order",
    )
}

fn unclosed(open: char, close: char) -> Diagnostic {
    let remedy = format!("add the `{close}`, or write `\\{open}` to show it");
    Diagnostic::new(format!("a `{open}` is not closed"), remedy)
}
