//! Reads `controls.toml`, which binds keys and gamepad buttons to the console's.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use destructure_engine::input::{Button, Buttons};
use destructure_format::{NotText, decode_text};
use gilrs::Button as PadButton;
use minifb::Key;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::names::Named;

/// Which keys, and which buttons of a gamepad, press the console's buttons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    keyboard: Vec<(Key, Button)>,
    /// The second player's, in a game for several.
    second_keyboard: Vec<(Key, Button)>,
    gamepad: Vec<(PadButton, Button)>,
}

/// A byte offset in the text, the problem there, and its remedy.
struct Fault(usize, String, String);

impl Bindings {
    const FORMATS: [&str; 2] = ["1", "2"];

    /// The user's own file, which every game reads.
    fn default_file() -> PathBuf {
        dirs::config_dir().unwrap_or_default().join("destructure").join("controls.toml")
    }

    /// Reads this file or, given none, the user's own if there is one.
    pub fn open(given: Option<&Path>) -> Result<Self> {
        let path = given.map_or_else(Self::default_file, Path::to_owned);
        let read = match std::fs::read(&path) {
            Ok(bytes) => decode_text(&bytes)
                .map_err(|NotText| anyhow!("{}\n  help: {}", NotText::PROBLEM, NotText::REMEDY))
                .and_then(|decoded| Self::parse(&decoded.text)),
            Err(error) if given.is_none() && error.kind() == ErrorKind::NotFound => Self::parse(""),
            Err(error) => {
                bail!("{}: cannot read it: {error}\n  help: check the path", path.display())
            }
        };
        read.with_context(|| path.display().to_string())
    }

    /// The default bindings, with the changes that this text makes.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut bindings = Self::default();
        if let Err(Fault(at, problem, remedy)) = bindings.apply(text) {
            let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
            bail!("line {line}: {problem}\n  help: {remedy}");
        }
        Ok(bindings)
    }

    /// The buttons that these keys press.
    pub(super) fn of_keys(&self, down: &[Key]) -> Buttons {
        pressed(&self.keyboard, down)
    }

    /// The same for two players. A key that both have is the second's, as only a file can give it that.
    pub(super) fn of_shared_keys(&self, down: &[Key]) -> [Buttons; 2] {
        let (second, first): (Vec<_>, Vec<_>) =
            down.iter().partition(|&&key| binds(&self.second_keyboard, key));
        [pressed(&self.keyboard, &first), pressed(&self.second_keyboard, &second)]
    }

    pub(super) fn of_gamepad(&self, down: &[PadButton]) -> Buttons {
        pressed(&self.gamepad, down)
    }

    fn apply(&mut self, text: &str) -> Result<(), Fault> {
        let file = DeTable::parse(text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            Fault(at, error.message().trim_end().into(), LINE_FORM.into())
        })?;
        // Check `format` first: in a newer format, the other keys may be right.
        let mut parts = Vec::from_iter(file.get_ref());
        // The second keyboard is last, as the first takes keys from its defaults.
        parts.sort_by_key(|(name, _)| {
            let is = |other| name.get_ref().eq_ignore_ascii_case(other);
            (!is("format"), is("keyboard2"))
        });
        for (name, value) in parts {
            let fault =
                |problem, remedy: &str| Err(Fault(name.span().start, problem, remedy.into()));
            match (name.get_ref().to_lowercase().as_str(), value.get_ref()) {
                ("format", _) if Self::FORMATS.contains(&text[value.span()].trim_matches('"')) => {}
                ("format", _) => {
                    let format = &text[value.span()];
                    let problem = format!("its format is {format}, and this release reads up to 2");
                    return fault(problem, "update Destructure, or move the file away");
                }
                ("keyboard", DeValue::Table(table)) => {
                    rebind(&mut self.keyboard, table)?;
                    self.second_keyboard.retain(|&(key, _)| !binds(&self.keyboard, key));
                }
                ("keyboard2", DeValue::Table(table)) => rebind(&mut self.second_keyboard, table)?,
                ("gamepad", DeValue::Table(table)) => rebind(&mut self.gamepad, table)?,
                _ => {
                    let problem = format!("`{}` means nothing here", name.get_ref());
                    return fault(
                        problem,
                        "bindings go under `[keyboard]`, `[keyboard2]` or `[gamepad]`",
                    );
                }
            }
        }
        Ok(())
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings =
            Self { keyboard: Vec::new(), second_keyboard: Vec::new(), gamepad: Vec::new() };
        bindings.apply(include_str!("default.toml")).ok();
        bindings
    }
}

const LINE_FORM: &str =
    r#"a line is a button and its keys, as in `B = "Z"` or `A = ["X", "Space"]`"#;

/// Applies one table. Each button and each key that it names first loses its default binding.
fn rebind<T: Named>(bindings: &mut Vec<(T, Button)>, table: &DeTable<'_>) -> Result<(), Fault> {
    let mut chosen = Vec::new();
    for (name, value) in table {
        let button = look_up::<Button>(name.get_ref(), name)?;
        bindings.retain(|&(_, other)| other != button);
        let one = std::slice::from_ref(value);
        for value in value.get_ref().as_array().map_or(one, |array| array) {
            let source = match value.get_ref() {
                DeValue::String(name) => look_up(name, value)?,
                DeValue::Integer(digit) => look_up(&digit.to_string(), value)?,
                _ => {
                    return Err(Fault(
                        value.span().start,
                        "this is not a name".into(),
                        LINE_FORM.into(),
                    ));
                }
            };
            bindings.retain(|&(other, _)| other != source);
            chosen.push((source, button));
        }
    }
    bindings.extend(chosen);
    Ok(())
}

fn look_up<T: Named>(name: &str, place: &Spanned<impl Sized>) -> Result<T, Fault> {
    let problem = || format!("`{}` is not {}", name.escape_debug(), T::KIND);
    T::named(name).map_err(|remedy| Fault(place.span().start, problem(), remedy))
}

fn binds(bindings: &[(Key, Button)], key: Key) -> bool {
    bindings.iter().any(|&(other, _)| other == key)
}

fn pressed<T: PartialEq>(bindings: &[(T, Button)], down: &[T]) -> Buttons {
    let held = bindings.iter().filter(|(source, _)| down.contains(source));
    held.fold(Buttons::NONE, |buttons, &(_, button)| buttons.with(button))
}
