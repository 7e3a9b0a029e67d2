//! Warnings that many tiles or objects may cause, gathered so that each is given once.

use std::collections::BTreeMap;

use super::polygon::Losses;
use crate::Diagnostic;

/// For each problem and remedy, the first place that had it, and whether any other did.
#[derive(Default)]
pub(super) struct Notes(BTreeMap<(String, String), (String, bool)>);

impl Notes {
    pub fn add(&mut self, problem: impl Into<String>, remedy: impl Into<String>, place: String) {
        let entry = self.0.entry((problem.into(), remedy.into()));
        let (first, elsewhere) = entry.or_insert_with(|| (place.clone(), false));
        *elsewhere |= *first != place;
    }

    pub fn lost(&mut self, losses: Losses, place: impl Fn() -> String) {
        if losses.overhang {
            let problem = "an upside-down slope is made solid";
            self.add(problem, "only floors can slope: give it the class `solid`", place());
        }
        if losses.steep {
            let problem = "a slope that is steeper than 45° is made into steps";
            self.add(problem, "make it gentler, or a wall", place());
        }
    }

    pub fn slope_from_art(&mut self, place: &str) {
        let problem = "a slope has no heights, so they are assumed from its picture";
        let remedy = "give it the int properties `left` and `right`, or a collision polygon";
        self.add(problem, remedy, place.to_owned());
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().map(|((problem, remedy), (first, elsewhere))| {
            let place = if elsewhere { format!("{first}, and elsewhere") } else { first };
            Diagnostic::new(problem, remedy).at(place)
        })
    }
}
