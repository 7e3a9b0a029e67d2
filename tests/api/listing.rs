//! A listing of an API: its text, and which of its lines a later one breaks.
//!
//! The text gives every path that names an item, and under them each fact that a user may rely on:
//!
//! ```text
//! engine::math::Vec2, engine::prelude::Vec2
//!     has only x, y
//!     impl Send
//! ```

use std::collections::{BTreeMap, BTreeSet, btree_set};
use std::fmt;

/// Begins the fact that lists what an implementation of a trait must define.
pub const REQUIRES: &str = "requires only";

/// One fact about the item at one path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub path: String,
    pub fact: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Listing(BTreeSet<Line>);

impl Listing {
    pub fn parse(text: &str) -> Self {
        let (mut lines, mut paths) = (BTreeSet::new(), "");
        for row in text.lines() {
            match row.strip_prefix("    ") {
                Some(fact) => lines.extend(
                    paths.split(", ").map(|path| Line { path: path.into(), fact: fact.into() }),
                ),
                None => paths = row,
            }
        }
        Self(lines)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn without(&self, other: &Self) -> Self {
        self.0.difference(&other.0).cloned().collect()
    }

    /// The lines that do not hold in a later API.
    pub fn broken_by(&self, later: &Self) -> Self {
        let holds = |old: &Line| {
            later.0.iter().any(|new| new.path == old.path && implies(&new.fact, &old.fact))
        };
        self.without(later).into_iter().filter(|line| !holds(line)).collect()
    }
}

/// A function may become `const`, and a trait's item may gain a default.
fn implies(new: &str, old: &str) -> bool {
    let required = |fact: &str| {
        let names = fact.strip_prefix(REQUIRES)?.split([' ', ',']).filter(|it| !it.is_empty());
        Some(BTreeSet::from_iter(names.map(str::to_owned)))
    };
    new.strip_prefix("const ") == Some(old)
        || required(new).zip(required(old)).is_some_and(|(new, old)| new.is_subset(&old))
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut facts_by_path = BTreeMap::<_, Vec<_>>::new();
        for Line { path, fact } in &self.0 {
            facts_by_path.entry(path.as_str()).or_default().push(fact);
        }
        let mut paths_by_item = BTreeMap::<_, Vec<_>>::new();
        for (path, facts) in facts_by_path {
            paths_by_item.entry((path.rsplit("::").next(), facts)).or_default().push(path);
        }
        let items = paths_by_item.into_iter().map(|((_, facts), paths)| (paths.join(", "), facts));
        for (paths, facts) in BTreeMap::from_iter(items) {
            writeln!(f, "{paths}")?;
            facts.iter().try_for_each(|fact| writeln!(f, "    {fact}"))?;
        }
        Ok(())
    }
}

impl FromIterator<Line> for Listing {
    fn from_iter<I: IntoIterator<Item = Line>>(lines: I) -> Self {
        Self(BTreeSet::from_iter(lines))
    }
}

impl Extend<Line> for Listing {
    fn extend<I: IntoIterator<Item = Line>>(&mut self, lines: I) {
        self.0.extend(lines);
    }
}

impl IntoIterator for Listing {
    type Item = Line;
    type IntoIter = btree_set::IntoIter<Line>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
