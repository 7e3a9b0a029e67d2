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
        let now = Value::of(simulation.game());
        let started = packs.map(|pack| restart(simulation, pack));
        // A copy may also lie within bytes that do not describe themselves.
        for (path, copy) in now.find(|_, it| it.is::<Tuning>() || matches!(it, Value::Bytes(..))) {
            let at_start = started.each_ref().map(|game| same_field(&now, game.as_ref()?, &path));
            match renew(copy, at_start, &files, started[1].as_ref()) {
                Some(new) if new == copy => {}
                Some(new) => copies.renewed.push((path, new.clone())),
                None => copies.doubtful.push((path, copy.clone())),
            }
        }
        copies
    }
}

/// A field of another state of the game, unless a list on the way may have moved its items.
fn same_field<'a>(now: &Value, other: &'a Value, path: &Path) -> Option<&'a Value> {
    let fields = path.steps().iter().try_fold((now, other), |(now, other), step| {
        let has_moved = now.items().len() != other.items().len();
        now.child(step).zip(other.child(step)).filter(|_| !has_moved)
    });
    fields.map(|(_, field)| field)
}

/// What a copy becomes, unless that cannot be told. `restarted` is the game with the new assets.
fn renew<'a>(
    copy: &'a Value,
    at_start: Change<Option<&'a Value>>,
    files: &'a [Change<Value>],
    restarted: Option<&Value>,
) -> Option<&'a Value> {
    let [was, is] = at_start;
    // What each file that it might be a copy of has become.
    let sources = Vec::from_iter(files.iter().filter(|[old, _]| old == copy).map(|[_, new]| new));
    let is_opened_at_start =
        |new: &&Value| restarted.is_some_and(|game| !game.find(|_, it| it == *new).is_empty());

    // A field that is as it was at the start follows the start, unless it is a placeholder that
    // equals a file which the game opens later.
    let may_be_opened_later =
        is == was && !sources.contains(&copy) && !sources.iter().all(is_opened_at_start);
    if was == Some(copy) && is.is_some() && !may_be_opened_later {
        return is;
    }
    match sources[..] {
        [first, ..] => sources.iter().all(|&new| new == first).then_some(first),
        // It is the game's own work, which is safe only if the start made it from no changed file.
        [] if copy.is::<Tuning>() => (was.is_some() && was == is).then_some(copy),
        [] => (was == is).then_some(copy),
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
