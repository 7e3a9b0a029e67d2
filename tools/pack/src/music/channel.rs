//! Turns one channel's notes and effects into the tracker's.

use agb_fixnum::Num;
use agb_tracker_interop::{PatternEffect as Effect, RetriggerVolumeChange, Waveform};

use super::rows::Song;
use super::xm::{Module, Slot};

/// The tracker's volumes are the module's 0 to 64, with 8 fractional bits.
const FULL: i32 = 64 << 8;

/// How a note starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attack {
    pub instrument: usize,
    pub wave: usize,
    pub volume: i32,
}

/// What a channel remembers from row to row.
pub struct Channel<'a> {
    module: &'a Module,
    pub unit: f64,
    instrument: usize,
    wave: Option<usize>,
    /// In samples a second, as is `goal`, where a portamento ends.
    rate: f64,
    goal: f64,
    volume: i32,
    pub pan: u8,
    /// The last parameter of each effect that was not zero.
    memory: [u8; 16],
    pub unknown: Vec<String>,
}

impl<'a> Channel<'a> {
    pub fn new(module: &'a Module, song: &Song, index: usize) -> Self {
        let fresh = || Self {
            module,
            unit: 1.0,
            instrument: 0,
            wave: None,
            rate: 1.0,
            goal: 1.0,
            volume: 0,
            pan: 128,
            memory: [0; 16],
            unknown: Vec::new(),
        };
        // The tracker's speeds have few bits, and some must be under 16. So the top note gets that.
        let mut rehearsal = fresh();
        let goals = song.rows.iter().map(|row| {
            rehearsal.read(row.slots[index], row.ticks);
            rehearsal.goal
        });
        Self { unit: goals.fold(1.0, f64::max) / 15.99, ..fresh() }
    }

    pub fn read(
        &mut self,
        slot: Slot,
        ticks: u32,
    ) -> (Option<(Attack, Num<u16, 8>)>, Effect, Effect) {
        let before = self.volume;
        let wave = self.read_note(slot);
        let releases = slot.note == Slot::KEY_OFF || (slot.effect, slot.parameter) == (0x14, 0);
        let fades =
            self.module.instruments.get(self.instrument).is_some_and(|it| it.envelope.is_some());
        self.read_settings(slot);
        if releases && !fades {
            self.volume = 0;
        }

        let attack = wave.map(|wave| {
            let attack = Attack { instrument: self.instrument, wave, volume: self.volume };
            (attack, self.speed(self.rate))
        });
        // The tracker's own `Volume` acts on every tick, which would undo a slide beside it.
        let change = if attack.is_some() { 0 } else { self.volume - before };
        let first = match (slot.volume >> 4, i32::from(slot.volume & 0xF), slot.effect) {
            _ if releases && fades => {
                self.volume -= change;
                Effect::Stop
            }
            _ if change != 0 => Effect::FineVolumeSlide(Num::from_raw(change as i16)),
            (6, step, _) => self.slide_volume(-step, ticks, false),
            (7, step, _) => self.slide_volume(step, ticks, false),
            (0xF, ..) | (.., 5) => self.slide_to_goal(ticks),
            _ => Effect::None,
        };
        (attack, first, self.effect(slot, ticks))
    }

    /// The wave that the slot starts, if any.
    fn read_note(&mut self, slot: Slot) -> Option<usize> {
        let glides = self.wave.is_some() && (matches!(slot.effect, 3 | 5) || slot.volume >= 0xF0);
        if slot.instrument != 0 && !glides {
            self.instrument = usize::from(slot.instrument) - 1;
        }
        let starts = slot.has_note() && !glides;
        if starts {
            let instrument = self.module.instruments.get(self.instrument);
            self.wave = instrument.and_then(|it| *it.waves.get(usize::from(slot.note) - 1)?);
        }
        let Some(wave) = self.wave.map(|index| &self.module.waves[index]) else {
            self.volume = 0;
            return None;
        };
        if slot.instrument != 0 && slot.note != Slot::KEY_OFF {
            (self.volume, self.pan) = (i32::from(wave.volume) << 8, wave.pan);
        }
        if slot.has_note() {
            const C4: (f64, f64) = (49.0, 8363.0);
            self.goal = C4.1 * interval(f64::from(slot.note) + wave.semitones - C4.0);
        }
        if starts {
            self.rate = self.goal;
        }
        self.wave.filter(|_| starts)
    }

    /// What happens at once to the volume and the pan.
    fn read_settings(&mut self, slot: Slot) {
        let low = slot.volume & 0xF;
        match slot.volume {
            0x10..=0x50 => self.volume = i32::from(slot.volume - 0x10) << 8,
            0x80..=0x8F => self.volume -= i32::from(low) << 8,
            0x90..=0x9F => self.volume += i32::from(low) << 8,
            0xC0..=0xCF => self.pan = low << 4,
            0xF1.. => self.memory[3] = low << 4,
            0xA0..=0xBF => self.unknown.push("vibrato in the volume column".into()),
            0xD0..=0xEF => self.unknown.push("a pan slide in the volume column".into()),
            _ => {}
        }
        let low = i32::from(slot.parameter & 0xF);
        match (slot.effect, slot.parameter >> 4) {
            (8, _) => self.pan = slot.parameter,
            (0xC, _) => self.volume = i32::from(slot.parameter) << 8,
            (0xE, 0xA) => self.volume += low << 8,
            (0xE, 0xB) => self.volume -= low << 8,
            _ => {}
        }
        self.volume = self.volume.clamp(0, FULL);
    }

    fn effect(&mut self, slot: Slot, ticks: u32) -> Effect {
        let parameter = self.remember(slot);
        let (high, low) = (parameter >> 4, parameter & 0xF);
        let above = |semitones: u8| self.speed(self.rate * interval(semitones.into()));
        match (slot.effect, high) {
            (0, _) if parameter != 0 => Effect::Arpeggio(above(high), above(low)),
            (1, _) => Effect::Portamento(self.bend(parameter.into(), ticks - 1)),
            (2, _) => Effect::Portamento(self.bend(-f64::from(parameter), ticks - 1)),
            (3, _) => self.slide_to_goal(ticks),
            (4, _) => {
                let depth = self.ratio(2.0 * f64::from(low)).clamp(1.0, 1.99) - 1.0;
                Effect::Vibrato(Waveform::Sine, fine(depth), high)
            }
            (5 | 6 | 0xA, 0) => self.slide_volume(-i32::from(low), ticks, slot.effect == 6),
            (5 | 6 | 0xA, _) => self.slide_volume(high.into(), ticks, slot.effect == 6),
            (9, _) if slot.has_note() => Effect::SampleOffset(u16::from(parameter) << 8),
            (0xE, 1) => Effect::FinePortamento(self.bend(low.into(), 1)),
            (0xE, 2) => Effect::FinePortamento(self.bend(-f64::from(low), 1)),
            (0xE, 9) if low != 0 => Effect::Retrigger(RetriggerVolumeChange::NoChange, low),
            (0xE, 0xC) => Effect::NoteCut(low.into()),
            (0xE, 0xD) if slot.has_note() && u32::from(low) < ticks => {
                Effect::NoteDelay(low.into())
            }
            (0x14, _) if parameter != 0 => Effect::NoteCut(parameter.into()),
            (0 | 8 | 9 | 0xB..=0xD | 0xF | 0x10 | 0x14, _) | (0xE, 6 | 9..=0xE) => Effect::None,
            (effect, _) => {
                let letter = char::from_digit(effect.into(), 36).unwrap_or('?');
                let rest = if effect == 0xE { format!("{high:X}x") } else { "xx".into() };
                self.unknown.push(format!("the effect {}{rest}", letter.to_ascii_uppercase()));
                Effect::None
            }
        }
    }

    /// The slot's parameter, where zero means the same as last time.
    fn remember(&mut self, Slot { effect, parameter, .. }: Slot) -> u8 {
        let memory = match effect {
            1..=3 | 9 => &mut self.memory[usize::from(effect)],
            5 | 6 | 0xA => &mut self.memory[0xA],
            _ => return parameter,
        };
        *memory = if parameter == 0 { *memory } else { parameter };
        *memory
    }

    fn speed(&self, rate: f64) -> Num<u16, 8> {
        Num::from_raw(((rate / self.unit * 256.0).round() as u16).max(1))
    }

    /// What a slide of so many steps multiplies the rate by.
    fn ratio(&self, steps: f64) -> f64 {
        let period = 428.0 * 8363.0 / self.rate;
        let amiga = period / (period - steps).max(period / 4.0);
        if self.module.linear { interval(steps / 16.0) } else { amiga }
    }

    fn bend(&mut self, steps: f64, times: u32) -> Num<u16, 12> {
        // FastTracker's own limits, which also keep the tracker's numbers in range.
        let end = (self.rate * self.ratio(steps).powi(times as i32)).clamp(30.0, 4e6);
        let ratio = libm::pow(end / self.rate, 1.0 / f64::from(times.max(1)));
        self.rate = end;
        fine(ratio)
    }

    fn slide_to_goal(&mut self, ticks: u32) -> Effect {
        let (from, steps) = (self.rate, f64::from(self.memory[3]));
        if steps == 0.0 {
            return Effect::None;
        }
        let ratio = self.ratio(steps.copysign(self.goal - from));
        let end = from * ratio.powi(ticks as i32 - 1);
        self.rate = end.clamp(from.min(self.goal), from.max(self.goal));
        Effect::TonePortamento(fine(ratio), fine(self.goal / self.unit))
    }

    /// The tracker has no top volume, so a slide that would pass it is slowed to end there.
    fn slide_volume(&mut self, step: i32, ticks: u32, keeps_vibrato: bool) -> Effect {
        let times = ticks as i32 - 1;
        let step = (step << 8).min((FULL - self.volume) / times.max(1));
        self.volume = (self.volume + step * times).max(0);
        Effect::VolumeSlide(Num::from_raw(step as i16), keeps_vibrato)
    }
}

/// Through `libm`, which gives the same bits on every machine.
fn interval(semitones: f64) -> f64 {
    libm::exp2(semitones / 12.0)
}

fn fine(value: f64) -> Num<u16, 12> {
    Num::from_raw((value * 4096.0).round() as u16)
}
