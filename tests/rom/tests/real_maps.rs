//! Other people's maps, which are not part of this repository: `DESTRUCTURE_MAPS` names their
//! folder.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use destructure_engine::assets::PictureId;
use destructure_engine::level::Cell;
use destructure_engine::runtime::Simulation;
use destructure_kit::prelude::*;
use destructure_pack::platform::picture;
use destructure_pack::{Compiler, Image, Project, Start};
use destructure_rom_tests::{Built, checkout, random_replay};
use foundry::Foundry;

const FOUNDRY: &str = "games/foundry";

/// A row of `expected.tsv`.
struct Row {
    path: PathBuf,
    level: Option<String>,
    /// A word of the reason, if it is to be refused.
    refusal: Option<String>,
}

impl Row {
    fn start(&self) -> Start {
        Start::File { path: self.path.clone(), level: self.level.clone() }
    }
}

fn each_row(mut check: impl FnMut(&Row) -> Result<()>) -> Result<()> {
    const HELP: &str = "set DESTRUCTURE_MAPS to a folder of maps that has an expected.tsv";
    let folder = PathBuf::from(std::env::var_os("DESTRUCTURE_MAPS").context(HELP)?);
    let table = std::fs::read_to_string(folder.join("expected.tsv")).context(HELP)?;
    let mut lines = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = lines.next().context("expected.tsv is empty")?;
    ensure!(lines.clone().next().is_some(), "expected.tsv has no rows");
    let mut faults = Vec::new();
    for line in lines {
        let cell = |name| header.iter().zip(&line).find(|it| *it.0 == name).map_or("", |it| *it.1);
        let reason = cell("expected").strip_prefix("refuse: ");
        let row = Row {
            path: folder.join(cell("path")),
            level: Some(cell("level").to_owned()).filter(|level| !level.is_empty()),
            refusal: reason.map(|reason| reason.split(" is ").next().unwrap_or(reason).to_owned()),
        };
        faults.extend(
            check(&row).err().map(|it| format!("{} {}: {it:#}", cell("path"), cell("level"))),
        );
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

/// Of the pixels that either picture draws, the share that are the same at 15 bits.
fn likeness(found: &Image, expected: &Path) -> Result<f64> {
    let expected = image::open(expected)?.into_rgba8();
    ensure!(expected.dimensions() == (found.width, found.height), "the size differs");
    let seen = |[rgb @ .., alpha]: [u8; 4]| (alpha >= 128).then(|| rgb.map(|it| it >> 3));
    let pairs = found.pixels.iter().zip(expected.pixels()).map(|(a, b)| (seen(*a), seen(b.0)));
    let drawn = pairs.filter(|&pair| pair != (None, None));
    let (same, all) = drawn.fold((0, 0), |(same, all), (a, b)| (same + u32::from(a == b), all + 1));
    Ok(f64::from(same) / f64::from(all))
}

#[test]
#[ignore = "it needs other people's maps: set DESTRUCTURE_MAPS and run `./dev maps`"]
fn each_is_refused_or_drawn_as_its_editor_draws_it() -> Result<()> {
    let project = Project::parse("format = 1", checkout("tests/rom"))?;
    each_row(|row| {
        let build = Compiler::new().without_objects().build(&project, &row.start());
        if let Some(reason) = &row.refusal {
            let error = build.err().context("it was not refused")?.to_string();
            ensure!(error.contains(reason), "refused for another reason: {error}");
            return Ok(());
        }
        let build = build?;
        let pack = build.open()?;
        let id = PictureId::named(&build.start.context("no level")?);
        let level = row.level.as_ref().map(|level| format!("{level}.")).unwrap_or_default();
        let expected = row.path.with_extension(level + "expected.png");
        let share = likeness(&picture::render(&pack, id).context("no picture")?, &expected)?;
        println!("{:7.3}% {}", 100.0 * share, expected.display());
        ensure!(share >= 0.99, "only {:.2}% of its pixels match", 100.0 * share);
        Ok(())
    })
}

#[test]
#[ignore = "it needs other people's maps: set DESTRUCTURE_MAPS and run `./dev maps`"]
fn each_plays_the_same_on_both_machines() -> Result<()> {
    each_row(|row| {
        if row.refusal.is_none() {
            Built::<Foundry>::new(FOUNDRY, &row.start())?.verify(&random_replay(5, 120))?;
        }
        Ok(())
    })
}

/// The sample's ledges are too high for Foundry's hero, and not for this one.
#[derive(Clone, Default, State, Plugin)]
struct Leaper(Entities<Door>);

impl Rules for Leaper {
    type Bodies = Bodies<16>;
    const NAME: &str = "Leaper";
    const START: LevelId = LevelId::named("Entrance");

    fn on_begin(&mut self, cx: &mut Play) {
        cx.hero.tuning.jump_speed = px(10);
    }
}

/// Each level that the hero can reach from the start, and the buttons that first took him there.
fn explore<G: Game + Clone>(
    pack: Pack,
    hero: fn(&G) -> &Character,
) -> Vec<(&'static str, Vec<Buttons>)> {
    use Button::{A, Down, Left, Right, Up};
    const MOVES: [(&[Button], usize); 10] = [
        (&[Left], 8),
        (&[Right], 8),
        (&[Left, A], 20),
        (&[Right, A], 20),
        (&[Left, A], 44),
        (&[Right, A], 44),
        (&[Up, A], 24),
        (&[Up], 12),
        (&[Down], 12),
        (&[Down, A], 2),
    ];
    let mut queue = VecDeque::from([(Simulation::<G>::new(pack), Vec::new())]);
    let (mut seen, mut reached) = (HashSet::new(), Vec::<(&str, _)>::new());
    while let Some((from, way)) = queue.pop_front() {
        for (held, ticks) in MOVES {
            let (mut state, mut way) = (from.clone(), way.clone());
            let held = held.iter().copied().fold(Buttons::NONE, Buttons::with);
            for tick in 0..300 {
                let hero = hero(state.game());
                let is_settled =
                    hero.is_grounded() || matches!(hero.mode(), Mode::Climb | Mode::Dead);
                if tick > ticks && is_settled && !state.parts().1.is_paused() {
                    break;
                }
                state.tick(*way.push_mut(if tick < ticks { held } else { Buttons::NONE }));
            }
            let level = state.parts().1.terrain().level().and_then(|id| pack.name(id)).unwrap();
            let Cell { column, row } = Cell::at(hero(state.game()).rect().feet());
            if hero(state.game()).mode() != Mode::Dead && seen.insert((level, column, row)) {
                if reached.iter().all(|it| it.0 != level) {
                    reached.push((level, way.clone()));
                }
                queue.push_back((state, way));
            }
        }
    }
    reached
}

#[test]
#[ignore = "needs DESTRUCTURE_MAPS: `./dev maps` runs it"]
fn a_world_can_be_explored_with_no_code_and_drops_no_frame() -> Result<()> {
    let folder =
        PathBuf::from(std::env::var_os("DESTRUCTURE_MAPS").context("set DESTRUCTURE_MAPS")?);
    let path = folder.join("ldtk-samples/WorldMap_Free_layout.ldtk");
    let built = Built::<Foundry>::new(FOUNDRY, &Start::File { path, level: None })?;
    let reached = explore::<Stage<Leaper>>(built.pack, |stage| &stage.hero.character);
    let names = Vec::from_iter(reached.iter().map(|it| it.0));
    // All eight of the first depth, and two behind doors. No move here finds the door to the last two.
    ensure!(names.len() >= 10, "he reaches only {names:?}");

    let reached = explore(built.pack, Foundry::hero);
    ensure!(reached.len() > 1, "Foundry's hero never leaves the first level");
    let furthest = reached.iter().map(|it| &it.1).max_by_key(|way| way.len()).context("none")?;
    let (_, pacing) = built.verify(&furthest.iter().copied().collect())?;
    ensure!(pacing.dropped().is_empty(), "it drops {:?}", pacing.dropped());
    Ok(())
}
