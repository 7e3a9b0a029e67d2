//! Finds the characters that a game uses, so that a typeface need keep no others.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use destructure_format::decode_text;
use proc_macro2::{TokenStream, TokenTree};

use crate::Diagnostic;
use crate::files::has_extension;

/// The files that are taken to hold a game's text.
const TEXT: &[&str] = &[
    "csv", "ink", "json", "ldtk", "ldtkl", "po", "ron", "rs", "tj", "tmj", "tmx", "toml", "tsj",
    "tsv", "tsx", "tx", "txt", "xml", "yaml", "yarn", "yml",
];

/// Characters past ASCII, each with the first file that has it.
#[derive(Clone, Default, Hash)]
pub(crate) struct Used(pub(crate) BTreeMap<char, PathBuf>);

impl Used {
    /// A file that cannot be read is passed over: if it matters, its own importer says so.
    pub fn in_files(
        paths: impl Iterator<Item = PathBuf>,
        read: impl Fn(&Path) -> Result<Vec<u8>, Diagnostic>,
    ) -> Self {
        let mut used = BTreeMap::new();
        for path in paths.filter(|it| has_extension(it, TEXT)) {
            let Some(file) = read(&path).ok().and_then(|it| decode_text(&it).ok()) else {
                continue;
            };
            characters_of(&path, &file.text, |character| {
                if !character.is_ascii() {
                    used.entry(character).or_insert_with(|| path.clone());
                }
            });
        }
        Self(used)
    }
}

/// Gives each character of a file, or of its literals if it is Rust.
pub(crate) fn characters_of(path: &Path, text: &str, mut found: impl FnMut(char)) {
    // Code that is being typed may not lex. Its comments then count too, which does no harm.
    let Some(Ok(code)) = has_extension(path, &["rs"]).then(|| text.parse::<TokenStream>()) else {
        return unescape(text, &mut found);
    };
    let mut waiting = vec![code];
    while let Some(tokens) = waiting.pop() {
        let mut tokens = tokens.into_iter().peekable();
        // The lexer turns a doc comment into `#[doc = "…"]`.
        if tokens.next_if(|it| matches!(it, TokenTree::Ident(name) if name == "doc")).is_some()
            && matches!(tokens.peek(), Some(TokenTree::Punct(it)) if it.as_char() == '=')
        {
            tokens.nth(1);
        }
        for token in tokens {
            match token {
                TokenTree::Group(group) => waiting.push(group.stream()),
                TokenTree::Literal(literal) => unescape(&literal.to_string(), &mut found),
                _ => {}
            }
        }
    }
}

/// Gives each character, and those that are written as numbers in Rust, JSON, TOML or XML.
fn unescape(text: &str, found: &mut impl FnMut(char)) {
    for (at, character) in text.char_indices() {
        found(character);
        if matches!(character, '\\' | '&') {
            escaped(&text[at..]).into_iter().for_each(&mut *found);
        }
    }
}

fn escaped(text: &str) -> Option<char> {
    let number = |text: &str, start: &str, most: usize, radix: u32| {
        let rest = text.strip_prefix(start)?;
        let digits = rest.chars().take(most).take_while(|it| it.is_digit(radix)).count();
        u32::from_str_radix(&rest[..digits], radix).ok()
    };
    let forms = [("\\u{", 6, 16), ("\\u", 4, 16), ("\\U", 8, 16), ("&#x", 8, 16), ("&#", 8, 10)];
    let code =
        forms.into_iter().find_map(|(start, most, radix)| number(text, start, most, radix))?;
    char::from_u32(code).or_else(|| {
        let pair = [code, number(text.get(6..)?, "\\u", 4, 16)?];
        char::decode_utf16(pair.map(|it| it as u16)).next()?.ok()
    })
}
