//! Reports the letters of a story that its font cannot show.

use std::collections::BTreeMap;
use std::path::Path;

use super::place::Place;
use crate::font::{Coverage, Shown};
use crate::spelling::first_dozen;
use crate::{Diagnostic, Record};

/// The font that a story is taken to be shown in, if the game has one of this name.
const USUAL_FONT: &str = "text";

/// Each letter that may be shown, and the first place in each file that has it.
#[derive(Default)]
pub(super) struct Letters<'a>(BTreeMap<(&'a Path, char), Place<'a>>);

impl<'a> Letters<'a> {
    pub fn add(&mut self, letters: impl Iterator<Item = char>, place: Place<'a>) {
        for letter in letters.filter(|it| !it.is_whitespace()) {
            let first = self.0.entry((place.file, letter)).or_insert(place);
            *first = place.min(*first);
        }
    }

    /// Without the usual font, it takes the one that shows most: a title's need not have every letter.
    pub fn warnings(&self, fonts: &[Record]) -> Vec<Diagnostic> {
        let all = fonts.iter().map(|font| (font.name(), self.lacking_in(font)));
        let best = all.min_by_key(|(name, lacking)| (*name != USUAL_FONT, lacking.len()));
        let Some((font, lacking)) = best else { return Vec::new() };

        let alike = lacking.chunk_by(|one, next| (one.0, one.1.file) == (next.0, next.1.file));
        let warnings = alike.map(|group| {
            let (shown, first, letter) = group[0];
            let mut problem = format!("the font `{font}` lacks `{letter}`");
            problem += match shown {
                Shown::WithoutAccent => ", which shows without its accent",
                _ => ", which shows as `?`",
            };
            if group.len() > 1 {
                let others = group[1..].iter().map(|it| format!("`{}` (line {})", it.2, it.1.line));
                problem += &format!("; so too {}", first_dozen(others));
            }
            first.fault(problem, "add to the font, or use a typeface that has these")
        });
        warnings.collect()
    }

    fn lacking_in(&self, font: &Record) -> Vec<(Shown, Place<'a>, char)> {
        let coverage = Coverage::of(font.bytes());
        let all =
            self.0.iter().map(|(&(_, letter), &place)| (coverage.shows(letter), place, letter));
        let mut lacking = Vec::from_iter(all.filter(|it| it.0 != Shown::Well));
        lacking.sort();
        lacking
    }
}
