//! What was seen of each tick when it last ran: its log, and the field that is watched.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use destructure_desktop::platform::remote::{Line, Path, Value};

/// The memory that they may take. Past it, the ticks farthest from the latest to run are forgotten.
const BUDGET: usize = 32 << 20;

#[derive(Default)]
pub struct Observations {
    watched: Option<Path>,
    ticks: BTreeMap<u32, Observed>,
    /// What the game logged when it was last given the newest assets.
    reloaded: Vec<Line>,
    /// What `draw` logged for the last picture that logged anything.
    drawn: Vec<Line>,
    bytes: usize,
}

struct Observed {
    lines: Vec<Line>,
    /// `None` if the tick has not run since the field was chosen; `Some(None)` if it had no such field.
    sample: Option<Option<f64>>,
}

impl Observations {
    pub const fn watched(&self) -> Option<&Path> {
        self.watched.as_ref()
    }

    pub fn watch(&mut self, path: Option<Path>) {
        if self.watched != path {
            self.watched = path;
            self.ticks.values_mut().for_each(|tick| tick.sample = None);
        }
    }

    /// Takes what came of running these ticks, in place of what they gave before.
    pub fn note(&mut self, ticks: RangeInclusive<u32>, lines: &[Line], values: &[Option<Value>]) {
        let (latest, mut lines, mut values) = (*ticks.end(), lines, values.iter());
        for tick in ticks {
            let (own, later) = lines.split_at(lines.partition_point(|line| line.tick <= tick));
            let sample = values.next().and_then(|value| value.as_ref()?.to_f64());
            let observed = Observed { lines: own.into(), sample: Some(sample) };
            self.bytes += observed.bytes();
            self.bytes -= self.ticks.insert(tick, observed).map_or(0, |old| old.bytes());
            lines = later;
        }
        while self.bytes > BUDGET
            && let Some((&first, &last)) =
                self.ticks.keys().next().zip(self.ticks.keys().next_back())
        {
            let farthest =
                if first.abs_diff(latest) > last.abs_diff(latest) { first } else { last };
            self.bytes -= self.ticks.remove(&farthest).map_or(0, |old| old.bytes());
        }
    }

    /// Takes a tick's sample from the state that is shown, which may have been edited.
    pub fn sample_again(&mut self, tick: u32, state: &Value) {
        if let Some((observed, path)) = self.ticks.get_mut(&tick).zip(self.watched.as_ref()) {
            observed.sample = Some(state.get(path).and_then(Value::to_f64));
        }
    }

    pub fn note_reloaded(&mut self, tick: u32, lines: Vec<Line>) {
        self.reloaded = lines.into_iter().map(|line| Line { tick, ..line }).collect();
    }

    pub fn note_drawn(&mut self, lines: Vec<Line>) {
        if !lines.is_empty() {
            self.drawn = lines;
        }
    }

    /// Forgets this tick and all that follow.
    pub fn forget_from(&mut self, tick: u32) {
        self.bytes -= self.ticks.split_off(&tick).values().map(Observed::bytes).sum::<usize>();
        self.reloaded.retain(|line| line.tick < tick);
        self.drawn.clear();
    }

    /// The first of these ticks that must run again to be known.
    pub fn first_unseen(&self, mut ticks: RangeInclusive<u32>) -> Option<u32> {
        let is_seen = |it: &Observed| self.watched.is_none() || it.sample.is_some();
        ticks.find(|tick| !self.ticks.get(tick).is_some_and(is_seen))
    }

    pub fn samples(&self, ticks: RangeInclusive<u32>) -> Vec<Option<f64>> {
        ticks.map(|tick| self.ticks.get(&tick)?.sample?).collect()
    }

    pub fn lines_of(&self, ticks: RangeInclusive<u32>) -> impl DoubleEndedIterator<Item = &Line> {
        self.ticks.range(ticks).flat_map(|(_, it)| &it.lines)
    }

    /// So many lines up to a tick, what its picture logged, and so many after it.
    pub fn lines_around(&self, tick: u32, [before, after]: [usize; 2]) -> Vec<Line> {
        let past = Vec::from_iter(self.lines_of(0..=tick).rev().take(before));
        let drawn = self.drawn.iter().filter(|line| line.tick == tick);
        let future = self.lines_of(tick + 1..=u32::MAX).take(after);
        let all = past.into_iter().rev().chain(&self.reloaded).chain(drawn).chain(future);
        let mut all = Vec::from_iter(all.cloned());
        all.sort_by_key(|line| line.tick);
        all
    }
}

impl Observed {
    fn bytes(&self) -> usize {
        let lines = self.lines.iter().map(|line| size_of::<Line>() + line.text.0.len());
        size_of::<Self>() + lines.sum::<usize>()
    }
}
