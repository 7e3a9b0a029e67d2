//! The tree that both of Tiled's formats are read into. It has the XML format's shape and names.

use std::str::FromStr;

use crate::Diagnostic;
use crate::art::parse_colour;

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub line: usize,
}

impl Element {
    pub fn new(tag: &str, line: usize) -> Self {
        Self { tag: tag.to_owned(), line, ..Self::default() }
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.push((name.to_owned(), value.into()));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute, unless it is missing or empty.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64, Diagnostic> {
        let read = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        Ok(self.read(name, "a number", read)?.unwrap_or(default))
    }

    /// Two numbers that go together, such as `x` and `y`.
    pub fn pair(&self, names: [&str; 2], default: f64) -> Result<[f64; 2], Diagnostic> {
        Ok([self.number(names[0], default)?, self.number(names[1], default)?])
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>, Diagnostic> {
        self.read(name, "a whole number in range", |text| text.trim_end_matches(".0").parse().ok())
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, Diagnostic> {
        self.whole(name)?.ok_or_else(|| self.damaged(format!("this {} has no `{name}`", self.tag)))
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.filled(name).map_or(default, |text| !matches!(text, "0" | "false"))
    }

    pub fn colour(&self, name: &str) -> Result<Option<[u8; 4]>, Diagnostic> {
        self.read(name, "a colour", parse_colour)
    }

    fn read<T>(
        &self,
        name: &str,
        kind: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let wrong = |text| self.damaged(format!("`{name}` is `{text:.40}`, which is not {kind}"));
        self.filled(name).map(|text| parse(text.trim()).ok_or_else(|| wrong(text))).transpose()
    }

    pub fn place(&self) -> String {
        format!("line {}", self.line)
    }

    pub fn damaged(&self, problem: impl Into<String>) -> Diagnostic {
        damaged(problem, self.line)
    }
}

/// A fault that Tiled itself would not have written.
pub(super) fn damaged(problem: impl Into<String>, line: usize) -> Diagnostic {
    Diagnostic::new(problem, "correct it, or save the file again from Tiled")
        .at(format!("line {line}"))
}
