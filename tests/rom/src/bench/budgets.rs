//! Holds each of the engine's emulated figures to the one recorded in `budgets.toml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};

use crate::row::{Kind, Row, grouped};

/// How far cycles may pass their budget. Any recompilation moves code, and shifts them a little.
const TOLERANCE_PERCENT: u64 = 1;

/// The recorded figures, by suite and then by row.
#[derive(Debug, Default, PartialEq)]
pub struct Budgets(BTreeMap<String, BTreeMap<String, u32>>);

/// A row whose figure is not the recorded one.
#[derive(Debug, PartialEq)]
pub struct Difference {
    suite: String,
    row: String,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Rose {
        from: u32,
        to: u32,
        tolerated: bool,
    },
    Fell {
        from: u32,
        to: u32,
    },
    /// It was measured, and has no budget.
    Added(u32),
    /// It has a budget, and was not measured.
    Removed,
}

impl Budgets {
    pub fn open(path: &Path) -> Result<Self> {
        let read = || anyhow::Ok(toml::from_str(&fs::read_to_string(path)?)?);
        read().map(Self).with_context(|| {
            let help = "restore it, or empty it and run `./dev bench --update-budgets`";
            format!("cannot read the budgets in {}\n  help: {help}", path.display())
        })
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let text = format!(
            "# The most that each row of `./dev bench` may take. Cycles may be \
             {TOLERANCE_PERCENT}% over, and counts of frames may not.\n\
             # `./dev bench --update-budgets` writes this file.\n\n{}",
            toml::to_string(&self.0)?
        );
        fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Takes a suite's rows as its budgets, and gives how they differ from those that it had.
    pub fn replace(&mut self, suite: &str, rows: &[Row]) -> Result<Vec<Difference>> {
        let mut old = self.0.remove(suite).unwrap_or_default();
        let (mut new, mut changes) = (BTreeMap::new(), Vec::new());
        for (name, row) in full_names(rows).zip(rows) {
            let Some(percent) = tolerance(row.kind) else { continue };
            let is_first = new.insert(name.clone(), row.value).is_none();
            ensure!(is_first, "the suite `{suite}` has two rows `{name}`\n  help: rename one");
            let change = Change::between(old.remove(&name), row.value, percent);
            changes.extend(change.map(|change| (name, change)));
        }
        changes.extend(old.into_keys().map(|name| (name, Change::Removed)));
        if !new.is_empty() {
            self.0.insert(suite.into(), new);
        }
        let difference = |(row, change)| Difference { suite: suite.into(), row, change };
        Ok(changes.into_iter().map(difference).collect())
    }

    /// Removes every suite but these, and gives the rows that went.
    pub fn retain_suites(&mut self, suites: &[&str]) -> Vec<Difference> {
        let mut removed = Vec::new();
        for (suite, rows) in self.0.extract_if(.., |suite, _| !suites.contains(&suite.as_str())) {
            let difference =
                |row| Difference { suite: suite.clone(), row, change: Change::Removed };
            removed.extend(rows.into_keys().map(difference));
        }
        removed
    }
}

/// In per cent, for the kinds that have a budget.
fn tolerance(kind: Kind) -> Option<u64> {
    match kind {
        Kind::Cycles => Some(TOLERANCE_PERCENT),
        Kind::Count => Some(0),
        Kind::Peer | Kind::WallClock | Kind::Heading => None,
    }
}

/// Each row's name, after those of the rows that it is indented under.
fn full_names(rows: &[Row]) -> impl Iterator<Item = String> {
    let mut path = Vec::new();
    rows.iter().map(move |row| {
        let name = row.name.trim_start();
        path.truncate((row.name.len() - name.len()) / 2);
        path.push(name);
        path.join(" / ")
    })
}

impl Change {
    fn between(budget: Option<u32>, to: u32, tolerance_percent: u64) -> Option<Self> {
        match budget {
            None => Some(Self::Added(to)),
            Some(from) if to > from => {
                let tolerated = u64::from(to - from) * 100 <= u64::from(from) * tolerance_percent;
                Some(Self::Rose { from, to, tolerated })
            }
            Some(from) => (to < from).then_some(Self::Fell { from, to }),
        }
    }

    /// Whether it fails a run that is not updating the budgets.
    pub fn fails(self) -> bool {
        matches!(self, Self::Rose { tolerated: false, .. } | Self::Added(_) | Self::Removed)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {}: `{}` ", self.suite, self.row)?;
        let (verb, from, to) = match self.change {
            Change::Rose { from, to, .. } => ("rose", from, to),
            Change::Fell { from, to } => ("fell", from, to),
            Change::Added(figure) => return write!(f, "had no budget, and is {}", grouped(figure)),
            Change::Removed => return write!(f, "had a budget, and is no longer measured"),
        };
        write!(f, "{verb} from {} to {}", grouped(from), grouped(to))?;
        if from > 0 {
            write!(f, " ({:+.1}%)", (f64::from(to) / f64::from(from) - 1.0) * 100.0)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(rows: &[Row]) -> Budgets {
        let mut budgets = Budgets::default();
        budgets.replace("suite", rows).unwrap();
        budgets
    }

    /// What a run of `now` fails with, after `before` was recorded.
    fn failures(before: &[Row], now: &[Row]) -> Vec<String> {
        let differences = recorded(before).replace("suite", now).unwrap();
        let failures = differences.iter().filter(|it| it.change.fails());
        failures.map(|it| it.to_string().trim().to_owned()).collect()
    }

    #[test]
    fn cycles_may_fall_or_rise_by_one_per_cent() {
        let step = |cycles| [Row::cycles("step", cycles)];
        for cycles in [0, 9_999, 10_000, 10_100] {
            assert_eq!(failures(&step(10_000), &step(cycles)), [""; 0]);
        }
        assert_eq!(
            failures(&step(10_000), &step(10_101)),
            ["suite: `step` rose from 10,000 to 10,101 (+1.0%)"]
        );
    }

    #[test]
    fn a_count_may_not_rise_at_all() {
        let dropped = |frames| [Row::frames("dropped", frames)];
        assert_eq!(failures(&dropped(0), &dropped(1)), ["suite: `dropped` rose from 0 to 1"]);
        assert_eq!(failures(&dropped(500), &dropped(501)).len(), 1);
    }

    #[test]
    fn a_row_without_a_budget_fails_and_so_does_a_budget_without_a_row() {
        assert_eq!(
            failures(&[Row::cycles("old", 5)], &[Row::cycles("new", 5)]),
            [
                "suite: `new` had no budget, and is 5",
                "suite: `old` had a budget, and is no longer measured"
            ]
        );
    }

    #[test]
    fn the_budgets_of_a_suite_that_is_gone_fail() {
        let mut budgets = recorded(&[Row::cycles("step", 5)]);
        assert_eq!(budgets.retain_suites(&["suite"]), []);
        let removed = budgets.retain_suites(&["other"]);
        assert!(removed.len() == 1 && removed[0].change.fails());
        assert_eq!(budgets, Budgets::default());
    }

    #[test]
    fn peers_and_wall_clock_times_have_no_budget() {
        let rows = [Row::heading("all"), Row::peer("agb", 9), Row::wall_clock("build", 9, "ms")];
        assert_eq!(failures(&[], &rows), [""; 0]);
        assert_eq!(recorded(&rows), Budgets::default());
    }

    #[test]
    fn indented_rows_are_told_apart_by_the_rows_above_them() {
        let rows = |dropped| {
            let game = |name, dropped| [Row::cycles(name, 5), Row::frames("  dropped", dropped)];
            [game("foundry", 0), game("blast", dropped)].into_iter().flatten().collect::<Vec<_>>()
        };
        assert_eq!(failures(&rows(0), &rows(1)), ["suite: `blast / dropped` rose from 0 to 1"]);
        let twice = [Row::cycles("step", 1), Row::cycles("step", 2)];
        assert!(Budgets::default().replace("suite", &twice).is_err());
    }

    #[test]
    fn an_update_tells_what_moved_and_leaves_other_suites_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut budgets = recorded(&[Row::cycles("a", 1000), Row::cycles("b, \"c\"", 1000)]);
        budgets.replace("other", &[Row::cycles("a", 7)]).unwrap();
        let rows = [Row::cycles("a", 1001), Row::cycles("b, \"c\"", 900)];
        let moved = budgets.replace("suite", &rows).unwrap();
        assert_eq!(moved[0].change, Change::Rose { from: 1000, to: 1001, tolerated: true });
        assert_eq!(moved[1].change, Change::Fell { from: 1000, to: 900 });

        budgets.save(file.path()).unwrap();
        let mut budgets = Budgets::open(file.path()).unwrap();
        assert_eq!(budgets.replace("suite", &rows).unwrap(), []);
        assert_eq!(budgets.replace("other", &[Row::cycles("a", 7)]).unwrap(), []);
    }

    #[test]
    fn a_damaged_file_is_named_with_the_line() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "[suite]\nstep = -1\n").unwrap();
        let error = format!("{:#}", Budgets::open(file.path()).unwrap_err());
        assert!(
            error.contains(file.path().to_str().unwrap()) && error.contains("line 2"),
            "{error}"
        );
    }
}
