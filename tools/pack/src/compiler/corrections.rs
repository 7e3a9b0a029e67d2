//! Warns of a line under `[meanings]` that corrects nothing.

use std::collections::BTreeSet;

use super::Build;
use crate::Diagnostic;
use crate::level::vocabulary::{Meanings, Subject, Vocabulary};
use crate::spelling::nearest;

/// The file beside a bare level may be for other levels too, so there only a near miss is a fault.
pub(super) fn warn_of_unused(build: &mut Build, vocabulary: &Vocabulary, is_bare: bool) {
    let surveys = || build.levels.iter().map(|level| &level.survey);
    for (subject, key) in vocabulary.meanings.keys() {
        if surveys().any(|it| it.corrected.contains(&(subject, key.to_owned()))) {
            continue;
        }
        let guesses = surveys().flat_map(|it| &it.guesses).filter(|it| it.subject == subject);
        let names = BTreeSet::from_iter(guesses.flat_map(|it| [&*it.key, &it.alias]));
        // `Layer 2` is no misspelling of `Layer 1`.
        let letters =
            |name: &str| Subject::folded(name).replace(|it: char| it.is_ascii_digit(), "");
        let remedy = match nearest(key, names).filter(|near| letters(near) != letters(key)) {
            Some(near) => format!("did you mean `{near}`?"),
            None if is_bare => continue,
            None => "remove it, or spell it as `destructure check` does".to_owned(),
        };
        let warning = Diagnostic::new(format!("no level has the {subject} `{key}`"), remedy);
        build.warnings.push(warning.at(Meanings::place(subject, key)).in_file(&build.project_file));
    }
}
