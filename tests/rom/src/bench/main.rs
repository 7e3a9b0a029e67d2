//! `./dev bench [SUITE]... [--update-budgets]`: prints each figure, and holds it to its budget.

mod budgets;
mod cable;
mod character;
mod churn;
mod effects;
mod first_play;
mod games;
mod hotspots;
mod import;
mod layers;
mod mixed;
mod physics;
mod rollback;
mod row;
mod scrolling;
mod shapes;
mod sound;
mod sprites;
mod text;
mod workbench;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use destructure_rom_tests::checkout;

use budgets::Budgets;
use row::Row;

type Suite = fn() -> Result<Vec<Row>>;

const SUITES: &[(&str, Suite)] = &[
    ("import", import::suite),
    ("physics", physics::suite),
    ("character", character::suite),
    ("sprites", sprites::suite),
    ("shapes", shapes::suite),
    ("text", text::suite),
    ("layers", layers::suite),
    ("effects", effects::suite),
    ("sound", sound::suite),
    ("workbench", workbench::suite),
    ("rollback", rollback::suite),
    ("mixed", mixed::suite),
    ("churn", churn::suite),
    ("games", games::suite),
    ("cable", cable::suite),
    ("slow", games::slow_suite),
    (ON_REQUEST, first_play::suite),
];

/// It takes a minute and has no budget, so it runs only when it is named.
const ON_REQUEST: &str = "first-play";

const BUDGETS: &str = "tests/rom/src/bench/budgets.toml";
const UPDATE: &str = "--update-budgets";

fn main() -> Result<ExitCode> {
    let (flags, chosen): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it == UPDATE);
    let update = !flags.is_empty();
    let names: Vec<_> = SUITES.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!(
            "error: there is no suite `{unknown}`\n  help: the suites are {}; the only flag is {UPDATE}",
            names.join(", ")
        );
        return Ok(ExitCode::from(2));
    }

    let mut budgets = Budgets::open(&checkout(BUDGETS))?;
    let mut differences = budgets.retain_suites(&names);
    let mut over_limit = 0;
    let is_wanted =
        |name| chosen.is_empty() && name != ON_REQUEST || chosen.iter().any(|it| it == name);
    for (name, suite) in SUITES.iter().filter(|&&(name, _)| is_wanted(name)) {
        println!("\n{name}");
        let rows = suite()?;
        rows.iter().for_each(|row| println!("{row}"));
        over_limit += rows.iter().filter(|row| row.is_over_limit()).count();
        differences.extend(budgets.replace(name, &rows)?);
    }

    println!("\nfigures that differ from their budgets: {}", differences.len());
    for difference in &differences {
        let verdict = if !update && difference.change.fails() { ": FAILS" } else { "" };
        println!("{difference}{verdict}");
    }
    ensure!(over_limit == 0, "{over_limit} figures are over their limits, which no budget lifts");
    if update {
        budgets.save(&checkout(BUDGETS))?;
        println!("wrote {BUDGETS}");
    } else {
        let failures = differences.iter().filter(|it| it.change.fails()).count();
        ensure!(
            failures == 0,
            "{failures} rows do not keep to {BUDGETS}\n  help: if that is meant, run again with {UPDATE}"
        );
    }
    Ok(ExitCode::SUCCESS)
}
