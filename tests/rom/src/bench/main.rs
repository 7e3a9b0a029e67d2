//! `./dev bench [SUITE]...`: prints each figure, and fails if one is over its budget.

mod character;
mod churn;
mod games;
mod hotspots;
mod import;
mod layers;
mod physics;
mod row;
mod sound;
mod sprites;
mod workbench;

use std::process::ExitCode;

use anyhow::Result;

use row::Row;

type Suite = fn() -> Result<Vec<Row>>;

const SUITES: &[(&str, Suite)] = &[
    ("import", import::suite),
    ("physics", physics::suite),
    ("character", character::suite),
    ("sprites", sprites::suite),
    ("layers", layers::suite),
    ("sound", sound::suite),
    ("workbench", workbench::suite),
    ("churn", churn::suite),
    ("games", games::suite),
];

fn main() -> Result<ExitCode> {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<_> = SUITES.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!(
            "error: there is no suite `{unknown}`\n  help: the suites are {}",
            names.join(", ")
        );
        return Ok(ExitCode::from(2));
    }

    let mut over_budget = 0;
    for (name, suite) in
        SUITES.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name))
    {
        println!("\n{name}");
        for row in suite()? {
            println!("{row}");
            over_budget += usize::from(row.is_over_budget());
        }
    }
    anyhow::ensure!(over_budget == 0, "{over_budget} figures are over their budgets");
    Ok(ExitCode::SUCCESS)
}
