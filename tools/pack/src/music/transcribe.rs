//! Finds which sample each of a module's channels plays on each tick, and how, by listening to it.
//!
//! The player tells only its pitch and its strikes. Fitting samples to what it puts out gives the rest
//! for every effect of every format, and measures how much of the sound is more than a plain sample.

use destructure_engine::platform::sound::Notes;

use super::Report;
use super::mix::MOST_OVERLAP_SECONDS;
use super::module::{self, Channel, Song};
use super::wave::Wave;

/// One frame in so many is listened to.
const STRIDE: usize = 8;
/// Modules start their samples at multiples of this.
const OFFSET_STEP: usize = 256;
/// The share of a tick's energy that a sample may leave unexplained.
const TOLERANCE: f64 = 0.01;
/// Below this a frame is silence, or the player's rounding.
const QUIET: f64 = 1e-4;
/// How many times a search of every sample may find nothing.
const MOST_FAILURES: usize = 300;
const MOST_SAMPLE_FRAMES: usize = 1 << 23;

pub struct Transcript {
    pub waves: Vec<Wave>,
    /// The frame at which each tick begins, and the one after the last.
    pub ticks: Vec<usize>,
    /// For each channel that is ever heard, what it plays on each tick.
    pub voices: Vec<Vec<Option<Note>>>,
    /// The greatest value in the mix.
    pub peak: f64,
    /// The share of the energy that the notes do not explain.
    pub lost: f64,
}

/// What a channel plays on one tick.
#[derive(Clone, Copy)]
pub struct Note {
    pub wave: usize,
    /// As the tick begins, and as if its loop were written out.
    pub position: f64,
    /// Samples a frame.
    pub speed: f64,
    pub gains: [f64; 2],
    /// Whether it does not follow on from the tick before.
    pub is_new: bool,
}

/// Why a module cannot be notes.
pub enum Obstacle {
    Voices,
    Sounds,
}

/// When to give up.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The most channels that are heard on one tick.
    pub at_once: usize,
    /// The most of the energy that is not explained.
    pub lost: f64,
}

pub fn transcribe(song: &Song, limits: Limits, report: Report<'_>) -> Result<Transcript, Obstacle> {
    let mut bank = Bank::new(song).ok_or(Obstacle::Sounds)?;
    let overlap = (MOST_OVERLAP_SECONDS * module::RATE) as usize;
    let end = song.length() + overlap.min(song.length() - song.repeat_from());
    let (mut player, mut listeners) = (song.player(), Vec::<Listener>::new());
    let (mut ticks, mut now, mut peak) = (vec![0], 0, 0.0_f64);
    while now < end {
        report(now as f64 / end as f64);
        let (frames, channels) = (player.next_tick(), player.channels());
        listeners.resize_with(channels.len(), Listener::default);
        for at in 0..frames {
            if at % STRIDE != 0 {
                player.frame();
                continue;
            }
            let mut mix = [0.0; 2];
            for (listener, frame) in listeners.iter_mut().zip(player.channel_frames()) {
                listener.heard.push(frame.map(f64::from));
                mix = [mix[0] + frame[0], mix[1] + frame[1]];
            }
            peak = peak.max(mix[0].abs().max(mix[1].abs()).into());
        }
        for (listener, channel) in listeners.iter_mut().zip(&channels) {
            listener.end_tick(channel, frames, &mut bank);
        }
        let at_once = listeners.iter().filter(|it| it.is_heard).count();
        if at_once > limits.at_once
            || listeners.iter().filter(|it| it.energy > 0.0).count() > Notes::VOICES
        {
            return Err(Obstacle::Voices);
        }
        if bank.failures > MOST_FAILURES && lost(&listeners) > limits.lost {
            return Err(Obstacle::Sounds);
        }
        now += frames;
        ticks.push(now);
    }

    let lost = lost(&listeners);
    let voices =
        Vec::from_iter(listeners.into_iter().filter(|it| it.energy > 0.0).map(|it| it.notes));
    let is_usable = lost <= limits.lost && !voices.is_empty();
    is_usable
        .then_some(Transcript { waves: bank.waves, ticks, voices, peak, lost })
        .ok_or(Obstacle::Sounds)
}

fn lost(listeners: &[Listener]) -> f64 {
    let total = |of: fn(&Listener) -> f64| listeners.iter().map(of).sum::<f64>();
    total(|it| it.unexplained) / total(|it| it.energy).max(f64::MIN_POSITIVE)
}

/// A wave, and where in it a note begins.
type Start = (usize, usize);

/// The samples, and where notes have been found to begin in them.
struct Bank {
    waves: Vec<Wave>,
    starts: Vec<Start>,
    failures: usize,
}

impl Bank {
    fn new(song: &Song) -> Option<Self> {
        let (mut waves, mut frames) = (Vec::new(), 0);
        for sample in song.samples() {
            frames = Some(frames + sample.len()).filter(|&it| it <= MOST_SAMPLE_FRAMES)?;
            let wave = Wave::new(sample);
            if !waves.contains(&wave) {
                waves.push(wave);
            }
        }
        Some(Self { starts: (0..waves.len()).map(|wave| (wave, 0)).collect(), waves, failures: 0 })
    }

    fn offsets(&self) -> impl Iterator<Item = Start> {
        self.waves.iter().enumerate().flat_map(|(index, wave)| {
            (0..wave.data.len()).step_by(OFFSET_STEP).skip(1).map(move |offset| (index, offset))
        })
    }
}

/// Follows one channel.
#[derive(Default)]
struct Listener {
    /// This tick's frames.
    heard: Vec<[f64; 2]>,
    notes: Vec<Option<Note>>,
    /// The last tick's note, moved on to this one.
    expected: Option<Note>,
    /// The samples that have gone by since the last strike, which may have been silent.
    travelled: f64,
    /// Whether it made any sound on the last tick.
    is_heard: bool,
    energy: f64,
    unexplained: f64,
}

/// A note, and the energy that it does not explain.
type Fit = (Note, f64);

impl Listener {
    fn end_tick(
        &mut self,
        &Channel { speed, is_struck }: &Channel,
        frames: usize,
        bank: &mut Bank,
    ) {
        if is_struck {
            self.travelled = 0.0;
        }
        let energy: f64 = self.heard.as_flattened().iter().map(|it| it * it).sum();
        let expected = self.expected.map(|note| Note { speed, is_new: false, ..note });
        let going_on = expected.map(|note| self.fit(note, &bank.waves));
        self.is_heard = energy > self.heard.len() as f64 * QUIET * QUIET;
        let note = if self.is_heard {
            let (note, unexplained) = self.explain(going_on, speed, is_struck, energy, bank);
            (self.energy, self.unexplained) =
                (self.energy + energy, self.unexplained + unexplained);
            note
        } else {
            going_on.filter(|_| !is_struck).map(|(note, _)| note)
        };

        let distance = speed * frames as f64;
        self.travelled += distance;
        self.expected = note
            .map(|note| Note { position: note.position + distance, ..note })
            .filter(|next| !bank.waves[next.wave].has_ended(next.position));
        self.notes.push(note);
        self.heard.clear();
    }

    /// The likeliest guesses are tried first, and the first kind of guess that fits is taken.
    fn explain(
        &self,
        going_on: Option<Fit>,
        speed: f64,
        is_struck: bool,
        energy: f64,
        bank: &mut Bank,
    ) -> (Option<Note>, f64) {
        let tolerance = TOLERANCE * energy + self.heard.len() as f64 * QUIET * QUIET;
        let fits = |fit: &Option<Fit>| fit.is_some_and(|(_, unexplained)| unexplained <= tolerance);
        let search = |starts: &mut dyn Iterator<Item = Start>, travelled: f64| {
            let note = |(wave, offset): Start| Note {
                wave,
                position: offset as f64 + travelled,
                speed,
                gains: [0.0; 2],
                is_new: true,
            };
            starts.map(|start| Some(self.fit(note(start), &bank.waves))).fold(None, better)
        };

        let mut best = going_on;
        if is_struck || !fits(&best) {
            best = better(search(&mut bank.starts.iter().copied(), self.travelled), best);
        }
        if !fits(&best) && self.travelled > 0.0 {
            best = better(best, search(&mut bank.starts.iter().copied(), 0.0));
        }
        if !fits(&best) && bank.failures <= MOST_FAILURES {
            let found = search(&mut bank.offsets(), self.travelled);
            match found.filter(|_| fits(&found)) {
                Some((note, _)) => {
                    bank.starts
                        .push((note.wave, (note.position - self.travelled).round() as usize));
                    best = found;
                }
                None => bank.failures += 1,
            }
        }
        // With no good fit, a note that goes on is better than a jump to a slightly closer one.
        match if fits(&best) || is_struck { best } else { going_on.or(best) } {
            Some((note, unexplained)) => (Some(note), unexplained),
            None => (None, energy),
        }
    }

    /// Finds the gains by least squares. Where the wave itself is silent, the note keeps those it has.
    fn fit(&self, mut note: Note, waves: &[Wave]) -> Fit {
        let (mut own, mut shared, mut unexplained) = (0.0, [0.0; 2], 0.0);
        for (index, [left, right]) in self.heard.iter().enumerate() {
            let position = note.position + (index * STRIDE) as f64 * note.speed;
            let value = f64::from(waves[note.wave].between(position));
            own += value * value;
            shared = [shared[0] + value * left, shared[1] + value * right];
            unexplained += left * left + right * right;
        }
        if own > self.heard.len() as f64 * 1e-5 {
            // A channel in surround has one side upside down, which a voice cannot.
            note.gains = shared.map(|shared| (shared / own).abs());
            unexplained -= shared.map(|it| it.max(0.0) * it / own).iter().sum::<f64>();
        }
        (note, unexplained)
    }
}

/// The first, unless the second leaves less unexplained.
fn better(first: Option<Fit>, second: Option<Fit>) -> Option<Fit> {
    match (first, second) {
        (Some(first), Some(second)) => Some(if second.1 < first.1 { second } else { first }),
        _ => first.or(second),
    }
}
