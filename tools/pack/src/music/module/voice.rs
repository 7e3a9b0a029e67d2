//! Rewrites a channel's cells so that the player does with them what a tracker would.

use xmrs::prelude::*;
use xmrs::tracker::import::effect::TrackImportEffect as Effect;
use xmrs::tracker::import::unit::TrackImportUnit as Unit;

use super::file::Format;
use super::instruments::{sample_for, sampled};
use super::order::Row;
use super::pitch::Tuning;

/// What is known of a channel without playing it.
pub struct Voice {
    format: Format,
    /// The last that was named.
    pub instrument: Option<usize>,
    /// That of the last note, until the note is cut.
    sounding: Option<usize>,
    pub note: Option<Pitch>,
    pub is_surround: bool,
    /// How far into its sample a MOD's note is, until a slide makes that unknown.
    position: Option<f64>,
}

/// A longer loop would take a time that can be heard to reach its end.
const LONGEST_WAVE: u32 = 512;
const CUT: Effect = Effect::NoteCut(0, false);

impl Voice {
    pub fn new(format: Format, is_surround: bool) -> Self {
        Self { format, instrument: None, sounding: None, note: None, is_surround, position: None }
    }

    pub fn play(&mut self, module: &Module, tuning: &Tuning, unit: &mut Unit, row: &Row) -> Cell {
        self.swap_sample(module, unit);
        self.choose_note(module, unit);
        self.advance(tuning, unit, row);
        self.set_defaults(module, unit);
        for effect in &unit.effects {
            match *effect {
                Effect::InstrumentSurround(is_on) => self.is_surround = is_on,
                Effect::Panning(_) => self.is_surround = false,
                _ => {}
            }
        }
        let mut cell = unit.prepare_cell();
        if !self.is_surround && cell.effects.iter().any(|it| matches!(it, TrackEffect::Panning(_)))
        {
            cell.effects.push(TrackEffect::InstrumentSurround(false));
        }
        self.retrigger(&mut cell, unit, row.ticks.into());
        if cell.has_delay() && cell.pitch().is_some() {
            // The player starts a late note's envelope a tick later still.
            cell.effects.push(TrackEffect::InstrumentVolumeEnvelopePosition(1));
        }
        cell
    }

    fn sample<'a>(&self, module: &'a Module) -> Option<&'a Sample> {
        sample_for(module, self.instrument?, self.note?)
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

    fn advance(&mut self, tuning: &Tuning, unit: &Unit, row: &Row) {
        if matches!(unit.note, CellNote::Play(_)) {
            self.position = Some(0.0);
        }
        let mut steps = [0; 3];
        for effect in &unit.effects {
            match *effect {
                Effect::InstrumentSampleOffset(offset) => self.position = Some(offset as f64),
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

    fn choose_note(&mut self, module: &Module, unit: &mut Unit) {
        let is_it = self.format == Format::It;
        self.instrument = unit.instrument.or(self.instrument);
        if let (CellNote::Empty, Some(_), Some(note)) = (unit.note, unit.instrument, self.note)
            && is_it
            && self.sounding != self.instrument
        {
            unit.note = CellNote::Play(note);
        }
        match unit.note {
            CellNote::Play(note) => {
                self.note = Some(note);
                let is_glide = |it: &Effect| matches!(it, Effect::TonePortamento(_));
                if self.sounding.is_none() {
                    unit.effects.retain(|it| !is_glide(it));
                }
                if unit.effects.iter().any(is_glide) {
                    unit.effects.retain(|it| !matches!(it, Effect::InstrumentSampleOffset(_)));
                    return;
                }
                if self.sounding != self.instrument {
                    unit.instrument = self.instrument;
                }
                self.sounding = self.instrument;
                let is_past_end = |sample: &Sample| {
                    sample.loop_flag == LoopType::No && !is_it && unit.effects.iter().any(|it| {
                        matches!(*it, Effect::InstrumentSampleOffset(offset) if offset >= sample.len())
                    })
                };
                // The player would start from the beginning, or go on with the last instrument.
                let is_empty = |index| {
                    module.instrument.get(index).is_some_and(|it: &Instrument| {
                        matches!(it.instr_type, InstrumentType::Empty)
                    })
                };
                if self.sample(module).is_some_and(is_past_end)
                    || self.instrument.is_some_and(is_empty)
                {
                    unit.effects.push(CUT);
                }
            }
            CellNote::NoteCut => self.sounding = None,
            CellNote::KeyOff => {
                unit.instrument = None;
                if self.format == Format::S3m {
                    self.sounding = None;
                }
            }
            // The player's cut only turns the volume down.
            CellNote::Empty if is_it && self.sounding.is_none() => unit.effects.push(CUT),
            _ => {}
        }
        if is_it && unit.effects.iter().any(|it| matches!(it, Effect::NoteCut(1.., false))) {
            self.sounding = None;
        }
    }

    /// Gives a named instrument its volume, which the player does only with a note, and its pan.
    fn set_defaults(&self, module: &Module, unit: &mut Unit) {
        let (Some(index), Some(sample)) = (unit.instrument, self.sample(module)) else { return };
        let lacks = |is: fn(&Effect) -> bool| !unit.effects.iter().any(is);
        let needs_volume = lacks(|it| matches!(it, Effect::Volume(..)));
        let needs_pan = lacks(|it| matches!(it, Effect::Panning(_)));
        if needs_volume {
            let is_it = self.format == Format::It;
            let volume = if is_it {
                sample.default_note_volume
            } else {
                Volume::from_q15(sample.volume.raw())
            };
            unit.effects.insert(0, Effect::Volume(volume, 0));
        }
        let instrument_pan = sampled(&module.instrument[index]).map(|it| it.voice.default_pan);
        let pan = [Some(sample.panning), instrument_pan]
            .into_iter()
            .flatten()
            .find(|&pan| pan != Panning::CENTER || self.format == Format::Xm);
        if let Some(pan) = pan.filter(|_| needs_pan) {
            unit.effects.insert(0, Effect::Panning(pan));
        }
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
