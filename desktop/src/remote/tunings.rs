//! Finds the copies of its tunings that a game keeps, and what each becomes with new assets.
//!
//! A copy does not say which file it came from, and two files may be equal. So the game is started
//! afresh with the old assets and with the new: a field that then differs came from a changed file.

use destructure_engine::assets::{Pack, TuningId};
use destructure_engine::character::Tuning;
use destructure_engine::platform::{SaveBytes, SaveMemoryAccess, SimulationAccess};
use destructure_engine::runtime::{Game, Simulation};

use super::fields::snapshot;
use super::value::{Path, Value};
use super::{log, panics};

/// What a reload does to a game's copies.
#[derive(Default)]
pub struct Copies {
    /// The new value of each that has one.
    pub renewed: Vec<(Path, Value)>,
    /// Those that may be out of date, and that only the game can renew, as they are now.
    pub doubtful: Vec<(Path, Value)>,
}

/// Something with the old assets, and with the new.
type Change<T> = [T; 2];

impl Copies {
    /// For a game that still has the old assets.
    pub fn find<G: Game>(simulation: &Simulation<G>, new: Pack) -> Self {
        let packs = [simulation.pack(), new];
        let open = |id| packs.map(|pack| Tuning::open(&pack, id).map(|it| Value::of(&it)));
        let files = packs[0].all::<TuningId>().map(open).filter_map(|[a, b]| Some([a?, b?]));
        let (files, mut copies) = (Vec::from_iter(files), Self::default());
        if files.iter().all(|[old, new]| old == new) {
            return copies;
        }
        let (now, started) =
            (Value::of(simulation.game()), packs.map(|it| restart(simulation, it)));
        // A copy may also lie within bytes that do not describe themselves.
        for (path, copy) in now.find(|_, it| it.is::<Tuning>() || matches!(it, Value::Bytes(..))) {
            match renew(copy, &path, &files, &started) {
                Some(new) if new == copy => {}
                Some(new) => copies.renewed.push((path, new.clone())),
                None => copies.doubtful.push((path, copy.clone())),
            }
        }
        copies
    }
}

/// What a copy becomes, unless that cannot be told.
fn renew<'a>(
    copy: &'a Value,
    path: &Path,
    files: &'a [Change<Value>],
    started: &'a Change<Option<Value>>,
) -> Option<&'a Value> {
    let [was, is] = started.each_ref().map(|game| game.as_ref()?.get(path));
    if was == Some(copy) && is.is_some_and(|is| is != copy) {
        return is;
    }
    let sources = files.iter().filter(|[old, _]| old == copy).map(|[_, new]| new);
    let sources = Vec::from_iter(sources);
    // The start has shown where that file's copies are, and this is not one of them.
    let is_elsewhere = |new: &&Value| {
        *new == copy || started[1].iter().any(|game| !game.find(|_, it| it == *new).is_empty())
    };
    match sources[..] {
        // The game has altered it, or has made it up.
        [] => (was == is).then_some(copy),
        _ if was == Some(copy) && (sources.contains(&copy) || sources.iter().all(is_elsewhere)) => {
            Some(copy)
        }
        [first, ..] => sources.iter().all(|&new| new == first).then_some(first),
    }
}

/// The game's own state if it started again in the present level, with these assets.
fn restart<G: Game>(simulation: &Simulation<G>, pack: Pack) -> Option<Value> {
    let (mut copy, saved) =
        (Simulation::<G>::read(pack, &snapshot(simulation)).ok()?, simulation.save_memory());
    let (level, slots) = (copy.parts().1.terrain().level(), SaveBytes(saved.bytes()));
    let (game, mut cx) = copy.context_with_slots(level, &slots);
    let start = || {
        cx.world.clear();
        *game = G::start(&mut cx);
        game.after_start(&mut cx);
        Value::of(game)
    };
    // The user has not asked for this start, so its log and its panic are not shown.
    log::capture(|| panics::catch(start)).0.ok()
}
