//! Rewrites a channel's cells so that the player does with them what a tracker would.

use std::collections::HashSet;
use std::mem::discriminant;

use xmrs::prelude::*;
use xmrs::tracker::import::effect::TrackImportEffect as Effect;
use xmrs::tracker::import::unit::TrackImportUnit as Unit;

use super::file::Format;
use super::instruments::{sample_for, sampled};
use super::order::Row;
use super::pitch::Tuning;

/// A longer loop would take a time that can be heard to reach its end.
const LONGEST_WAVE: u32 = 512;

/// What is known of a channel without playing it.
pub struct Voice {
    format: Format,
    /// The last that was named.
    pub instrument: Option<usize>,
    /// That of the last note, until the note is cut.
    sounding: Option<usize>,
    pub note: Option<Pitch>,
    /// The last note that was glided to.
    goal: Option<Pitch>,
    /// The last that was set.
    volume: Volume,
    pub is_surround: bool,
    /// The ticks since an instrument was named.
    age: usize,
    /// How far into its sample a MOD's note is, until a slide makes that unknown.
    position: Option<f64>,
}

impl Voice {
    pub fn new(format: Format, is_surround: bool) -> Self {
        Self {
            format,
            instrument: None,
            sounding: None,
            note: None,
            goal: None,
            volume: Volume::FULL,
            is_surround,
            age: 0,
            position: None,
        }
    }

    /// Gives the player's cell, and leaves in `unit` the slides for its lanes.
    pub fn play(&mut self, module: &Module, tuning: &Tuning, unit: &mut Unit, row: &Row) -> Cell {
        self.swap_sample(module, unit);
        self.choose_note(module, unit);
        self.set_defaults(module, unit);
        if self.format == Format::Xm && unit.instrument.is_none() && is_struck(unit) {
            // FT2 restarts an envelope for an instrument, not for a note.
            unit.effects.push(Effect::InstrumentVolumeEnvelopePosition(self.age + 1));
        }
        self.advance(tuning, unit, row);

        let mut cell = unit.prepare_cell();
        if !self.is_surround && unit.effects.iter().any(|it| matches!(it, Effect::Panning(_))) {
            cell.effects.push(TrackEffect::InstrumentSurround(false));
        }
        tuning.bend(self.instrument.unwrap_or(0), &mut cell);
        self.retrigger(&mut cell, unit, row.ticks.into());
        if cell.has_delay() && cell.pitch().is_some() {
            // The player starts a late note's envelope a tick later still.
            cell.effects.push(TrackEffect::InstrumentVolumeEnvelopePosition(1));
        }
        cell
    }

    fn sample<'a>(&self, module: &'a Module) -> Option<&'a Sample> {
        sample_for(module, self.instrument?, self.note.unwrap_or(Pitch::C4))
    }

    /// ProTracker goes on in the loop of an instrument that is named with no note, which chip
    /// tunes use to change a wave's shape. The player has to strike it again, in phase.
    fn swap_sample(&self, module: &Module, unit: &mut Unit) -> Option<()> {
        let (note, position) = (self.note?, self.position? as u32);
        let looped = |it| sample_for(module, it, note).filter(|it| it.loop_flag != LoopType::No);
        let (old, new) = (looped(self.sounding?)?, looped(unit.instrument?)?);
        let phase = position.checked_sub(old.loop_start)?.checked_rem(old.loop_length)?;
        let is_wave = old.loop_length <= LONGEST_WAVE;
        if unit.note == CellNote::Empty && unit.instrument != self.sounding && is_wave {
            let offset = new.loop_start + phase.checked_rem(new.loop_length)?;
            unit.note = CellNote::Play(note);
            unit.effects.push(Effect::InstrumentSampleOffset(offset as usize));
        }
        Some(())
    }

    /// Notes what a row leaves behind.
    fn advance(&mut self, tuning: &Tuning, unit: &Unit, row: &Row) {
        if matches!(unit.note, CellNote::Play(_)) {
            self.position = Some(0.0);
        }
        self.age = usize::from(row.ticks) + if unit.instrument.is_some() { 0 } else { self.age };
        let mut steps = [0; 3];
        for effect in &unit.effects {
            match *effect {
                Effect::InstrumentSampleOffset(offset) => self.position = Some(offset as f64),
                Effect::Volume(volume, _) => self.volume = volume,
                Effect::InstrumentSurround(is_on) => self.is_surround = is_on,
                Effect::Panning(_) => self.is_surround = false,
                Effect::Arpeggio(second, third) => steps = [0, second, third],
                Effect::PortamentoUp(_) | Effect::PortamentoDown(_) | Effect::TonePortamento(_) => {
                    self.position = None
                }
                _ => {}
            }
        }
        let speeds = (0..row.ticks)
            .map(|tick| tuning.mod_speed(self.sounding?, self.note?, steps[usize::from(tick) % 3]));
        let speed = speeds.sum::<Option<f64>>().map(|sum| sum / f64::from(row.ticks));
        self.position = self.position.zip(speed).map(|(at, speed)| at + speed * row.frames as f64);
    }

    /// Writes in the note or the cut that a tracker would infer.
    fn choose_note(&mut self, module: &Module, unit: &mut Unit) {
        self.instrument = unit.instrument.or(self.instrument);
        let is_new = unit.instrument.is_some() && self.sounding != self.instrument;
        if self.format == Format::It && unit.note == CellNote::Empty && is_new {
            unit.note = self.note.map_or(CellNote::Empty, CellNote::Play);
        }
        if self.format == Format::Xm && unit.note == CellNote::Empty {
            // FT2 keeps a glide's goal through other notes, and a delay repeats the last note.
            let implied = unit.effects.iter().find_map(|effect| match effect {
                Effect::TonePortamento(_) => self.goal,
                Effect::NoteDelay(1..) => self.note,
                _ => None,
            });
            unit.note = implied.map_or(CellNote::Empty, CellNote::Play);
        }
        // In ST3 and IT a cut lasts until the next note. The player only turns the volume down.
        let cuts_last = matches!(self.format, Format::S3m | Format::It);
        match unit.note {
            CellNote::Play(note) => self.start(module, unit, note),
            CellNote::NoteCut => self.sounding = None,
            CellNote::KeyOff if self.format == Format::S3m => self.sounding = None,
            CellNote::KeyOff => unit.instrument = None,
            CellNote::Empty if cuts_last && self.sounding.is_none() => cut(unit),
            _ => {}
        }
        if cuts_last && unit.effects.iter().any(|it| matches!(it, Effect::NoteCut(_, false))) {
            self.sounding = None;
        }
    }

    fn start(&mut self, module: &Module, unit: &mut Unit, note: Pitch) {
        let has_played = self.note.replace(note).is_some();
        if self.sounding.is_none() {
            unit.effects.retain(|it| !matches!(it, Effect::TonePortamento(_)));
        }
        if !is_struck(unit) {
            self.goal = Some(note);
            return unit.effects.retain(|it| !matches!(it, Effect::InstrumentSampleOffset(_)));
        }
        if unit.instrument.is_none() && self.sounding != self.instrument {
            unit.instrument = self.instrument;
            unit.effects.splice(..0, has_played.then_some(Effect::Volume(self.volume, 0)));
        }
        self.sounding = self.instrument;

        // The player would start from the beginning, or go on with the last instrument.
        let sample = self.sample(module).filter(|it| it.loop_flag == LoopType::No);
        let is_past_end = |effect: &Effect| match *effect {
            Effect::InstrumentSampleOffset(at) => sample.is_some_and(|it| at >= it.len()),
            _ => false,
        };
        let instrument = self.instrument.and_then(|it| module.instrument.get(it));
        if self.format != Format::It && unit.effects.iter().any(is_past_end)
            || instrument.is_some_and(|it| matches!(it.instr_type, InstrumentType::Empty))
        {
            cut(unit);
        }
    }

    /// Gives a named instrument its volume, which the player does only with a note, and its pan.
    fn set_defaults(&self, module: &Module, unit: &mut Unit) {
        if let (Some(index), Some(sample)) = (unit.instrument, self.sample(module)) {
            let volume = match self.format {
                Format::It => sample.default_note_volume,
                _ => Volume::from_q15(sample.volume.raw()),
            };
            let shared = sampled(&module.instrument[index]).map(|it| it.voice.default_pan);
            let is_set = |&pan: &Panning| pan != Panning::CENTER || self.format == Format::Xm;
            let pan = [sample.panning].into_iter().chain(shared).find(is_set).map(Effect::Panning);
            unit.effects.splice(..0, pan.into_iter().chain([Effect::Volume(volume, 0)]));
        }
        // `xmrs` would add up two volumes or two pans, where the last should win.
        let mut seen = HashSet::new();
        unit.effects.reverse();
        unit.effects.retain(|it| {
            !matches!(it, Effect::Volume(..) | Effect::Panning(_)) || seen.insert(discriminant(it))
        });
        unit.effects.reverse();
    }

    /// The player retriggers a tick early, and never restarts envelopes.
    fn retrigger(&self, cell: &mut Cell, unit: &Unit, ticks: usize) {
        let found = cell.effects.iter_mut().find_map(|effect| match effect {
            TrackEffect::NoteRetrig { speed, .. } if *speed > 0 => Some(speed),
            _ => None,
        });
        let (Some(speed), Some(pitch), Some(_)) = (found, self.note, self.sounding) else { return };
        let every = *speed;
        let is_plain = unit.effects.contains(&Effect::NoteRetrig(every));
        let has_note = cell.event.is_trigger();
        if is_plain {
            // Each delay strikes the note again.
            *speed = 0;
            let first = if has_note || self.format == Format::Mod { 0 } else { every };
            cell.effects.extend((first..ticks).step_by(every).map(TrackEffect::NoteDelay));
        } else if has_note || every <= ticks {
            // With two of them the player counts in twos, and from 0.
            *speed *= 2;
            cell.effects.push(TrackEffect::NoteRetrig {
                speed: 0,
                volume_modifier: NoteRetrigOperator::None,
            });
        }
        if !has_note && (every < ticks || every == ticks && !is_plain) {
            cell.event = CellEvent::NoteOnGhost { pitch, velocity: Volume::FULL };
        }
    }
}

/// Whether a cell has a note that it does not glide to.
fn is_struck(unit: &Unit) -> bool {
    matches!(unit.note, CellNote::Play(_))
        && !unit.effects.iter().any(|it| matches!(it, Effect::TonePortamento(_)))
}

fn cut(unit: &mut Unit) {
    use Effect::{NoteCut, VolumeSlide0, VolumeSlideN};
    unit.effects.retain(|it| !matches!(it, NoteCut(_, false) | VolumeSlide0(_) | VolumeSlideN(_)));
    unit.effects.push(NoteCut(0, false));
}
