//! Reads a channel's cells in the order of play, which decides what a parameter of 0 recalls.
//!
//! Slides and vibratos are in the unit of ST3, FT2 and IT: a quarter of an Amiga period, or a
//! 64th of a semitone.

use std::collections::BTreeMap;

use xmrs::core::fixed::fixed::{Q8_8, Q15};
use xmrs::prelude::FrequencyType::LinearFrequencies;
use xmrs::prelude::*;
use xmrs::tracker::import::effect::TrackImportEffect as Effect;
use xmrs::tracker::import::raw::PatternSlot;
use xmrs::tracker::import::s3m::s3m_effect::S3mEffect;
use xmrs::tracker::import::unit::TrackImportUnit as Unit;
use xmrs::tracker::import::xm::mod_xm_effect::ModXmEffect;

use super::file::{File, Format};

/// What one channel remembers.
#[derive(Clone, Default)]
pub struct Memory {
    /// By the letter of the effect.
    parameters: BTreeMap<u8, u8>,
    column_slide: u8,
    glide: i16,
    vibrato: (Q8_8, i16),
    tremolo: (Q8_8, Q15),
    high_offset: usize,
    pub has_glissando: bool,
}

impl Memory {
    pub fn read(&mut self, file: &File, mut slot: PatternSlot) -> Unit {
        let mut unit = match file.format {
            Format::Mod | Format::Xm => {
                self.recall_xm(file.format, &mut slot);
                ModXmEffect::mod_xm_unpack(LinearFrequencies, false, &slot)
            }
            Format::S3m | Format::It => self.read_lettered(file, slot),
        };
        // The player's glissando rounds every later note too, and forgets its finetune.
        self.has_glissando |= unit.effects.iter().any(|it| matches!(it, Effect::Glissando(true)));
        unit.effects.retain(|effect| !matches!(effect, Effect::Glissando(_)));
        for effect in &mut unit.effects {
            self.complete(file, effect);
        }
        unit
    }

    fn recall(&mut self, key: u8, parameter: u8) -> u8 {
        recall(self.parameters.entry(key).or_default(), parameter)
    }

    fn recall_xm(&mut self, format: Format, slot: &mut PatternSlot) {
        let parameter = slot.effect_parameter;
        slot.effect_parameter = match (slot.effect_letter() as u8, parameter >> 4) {
            (b'9', _) => self.recall(b'9', parameter),
            _ if format == Format::Mod => parameter,
            (b'5' | b'6' | b'A', _) => self.recall(b'A', parameter),
            (letter @ (b'1' | b'2' | b'H' | b'P' | b'R' | b'T'), _) => {
                self.recall(letter, parameter)
            }
            (b'E', kind @ (1 | 2 | 10 | 11)) => kind << 4 | self.recall(kind, parameter & 15),
            (b'X', kind @ (1 | 2)) => kind << 4 | self.recall(kind + 16, parameter & 15),
            _ => parameter,
        };
    }

    /// `xmrs` keeps its reader of IT's effects private, but most of them are ST3's.
    fn read_lettered(&mut self, file: &File, slot: PatternSlot) -> Unit {
        let is_it = file.format == Format::It;
        let mut unit = Unit { note: slot.note, instrument: slot.instrument, ..Unit::default() };
        let column = match slot.volume {
            0..=64 | 128..=192 => {
                unit = unpack_s3m(PatternSlot { effect_type: 0, ..slot });
                None
            }
            volume => self.it_column(volume),
        };
        let effect = (slot.effect_type.saturating_add(b'@'), slot.effect_parameter);
        for (letter, parameter) in column.into_iter().chain([effect]) {
            let parameter = match letter {
                b'D'..=b'F' | b'I'..=b'L' | b'Q' | b'R' | b'S' if !is_it => {
                    self.recall(b'D', parameter)
                }
                b'D' | b'K' | b'L' => self.recall(b'D', parameter),
                b'E' | b'F' => self.recall(b'E', parameter),
                b'G' if is_it && file.fields.word(44) & 0x20 == 0 => self.recall(b'E', parameter),
                b'I' | b'J' | b'N'..=b'Q' | b'S' | b'T' | b'W' | b'Y' => {
                    self.recall(letter, parameter)
                }
                _ => parameter,
            };
            add_lettered(&mut unit, is_it, letter, parameter);
        }
        if !is_it && (file.fields.word(38) & 0x40 != 0 || file.fields.word(40) == 0x1300) {
            // Early ST3 slides volume on a row's first tick too.
            if let [.., Effect::VolumeSlideN(rate)] = unit.effects[..] {
                unit.effects.push(Effect::VolumeSlide0(rate));
            }
        }
        unit
    }

    /// The effect that IT's volume column is short for.
    fn it_column(&mut self, volume: u8) -> Option<(u8, u8)> {
        const GLIDES: [u8; 10] = [0, 1, 4, 8, 16, 32, 64, 96, 128, 255];
        Some(match volume {
            65..=104 => {
                let rate = recall(&mut self.column_slide, (volume - 65) % 10);
                let slides = [rate << 4 | 15, 0xf0 | rate, rate << 4, rate];
                // The column has a memory of its own.
                (rate > 0).then_some((b'd', slides[usize::from(volume - 65) / 10]))?
            }
            105..=114 => (b'E', 4 * (volume - 105)),
            115..=124 => (b'F', 4 * (volume - 115)),
            193..=202 => (b'G', GLIDES[usize::from(volume - 193)]),
            203..=212 => (b'H', volume - 203),
            _ => return None,
        })
    }

    /// Recalls what several effects share, and gives each wave its tracker's depth and sign.
    fn complete(&mut self, file: &File, effect: &mut Effect) {
        let has_new_effects = file.format == Format::It && file.fields.word(44) & 0x10 == 0;
        let (speed, depth) = match *effect {
            Effect::TonePortamento(rate) | Effect::TonePortamentoFxVol(rate) => {
                return *effect = Effect::TonePortamento(recall(&mut self.glide, rate));
            }
            Effect::Tremolo(speed, depth) => {
                let (speed, depth) =
                    (recall(&mut self.tremolo.0, speed), recall(&mut self.tremolo.1, depth));
                return *effect = Effect::Tremolo(speed, -depth);
            }
            Effect::InstrumentSampleOffsetAddHigh(offset) => return self.high_offset = offset,
            Effect::InstrumentSampleOffset(ref mut offset) => return *offset += self.high_offset,
            Effect::Tremor(on, off) if has_new_effects => {
                return *effect = Effect::Tremor(on.saturating_sub(1), off.saturating_sub(1));
            }
            Effect::VibratoSpeed(speed) => return self.vibrato.0 = speed,
            Effect::VibratoDepthFxVol(depth) => (Q8_8::ZERO, depth),
            Effect::Vibrato(speed, depth) => (speed, depth),
            _ => return,
        };
        // The player doubles the depth for an IT with old effects.
        let depth = depth.as_q8_8_i16() / if file.format == Format::It { 8 } else { 4 };
        let depth = if has_new_effects { -depth } else { depth };
        let (speed, depth) =
            (recall(&mut self.vibrato.0, speed), recall(&mut self.vibrato.1, depth));
        *effect = Effect::Vibrato(speed, PitchDelta::from_q8_8_i16(depth));
    }
}

fn recall<T: Copy + Default + PartialEq>(last: &mut T, given: T) -> T {
    if given != T::default() {
        *last = given;
    }
    *last
}

fn unpack_s3m(slot: PatternSlot) -> Unit {
    S3mEffect::s3m_unpack(LinearFrequencies, Default::default(), &slot)
}

fn add_lettered(unit: &mut Unit, is_it: bool, letter: u8, parameter: u8) {
    let (high, low) = (parameter >> 4, parameter & 15);
    let speed = Q8_8::from_ratio(high.into(), 64);
    let effect = match (letter, high) {
        (b'C', _) if !is_it => {
            let row = NavigationEffect::PatternBreak((10 * high + low).into());
            return unit.navigation.push(row);
        }
        (b'D', 1..15) if is_it && (1..15).contains(&low) => return,
        (b'H', _) => Effect::Vibrato(speed, PitchDelta::from_ratio(low.into(), 8)),
        (b'R', _) => Effect::Tremolo(speed, Q15::from_ratio(low.into(), 32)),
        (b'S', 6) => {
            let delay = NavigationEffect::PatternDelay { quantity: low.into(), tempo: false };
            return unit.navigation.push(delay);
        }
        (b'S', 7) => return unit.effects.extend(instrument_control(low)),
        (b'S', 9) if low < 2 => Effect::InstrumentSurround(low == 1),
        (b'S', 2 | 9) => return,
        (b'S', 10) => Effect::InstrumentSampleOffsetAddHigh(usize::from(low) << 16),
        (b'S', 12) if is_it => Effect::NoteCut(low.max(1).into(), false),
        (b'S', 15) => return unit.midi_macros.push(MidiMacroType::SelectParametric(low.into())),
        (b'T', 0 | 1) if is_it => {
            let rate = if high == 0 { -isize::from(low) } else { low.into() };
            return unit.song_level.push(SongLevelEffect::BpmSlide(rate));
        }
        (b'U', _) => Effect::Vibrato(speed, PitchDelta::from_ratio(low.into(), 32)),
        (b'V', 0..=8) if is_it => {
            let volume = Volume::from_ratio(parameter.min(128).into(), 128);
            return unit.song_level.push(SongLevelEffect::Volume(volume));
        }
        (b'X', _) if is_it => Effect::Panning(Panning::from_byte_255(parameter)),
        (b'Y', _) => {
            Effect::Panbrello(Q8_8::from_raw(high.into()), Q15::from_ratio(low.into(), 32))
        }
        (b'Z', _) if is_it => {
            return unit.midi_macros.push(match parameter.checked_sub(128) {
                Some(index) => MidiMacroType::Fixed { idx: index.into(), z: parameter },
                None => MidiMacroType::Parametric(parameter),
            });
        }
        _ => {
            let effect_type = if letter == b'd' { 4 } else { letter - b'@' };
            let blank = PatternSlot { volume: u8::MAX, ..PatternSlot::default() };
            let mut read =
                unpack_s3m(PatternSlot { effect_type, effect_parameter: parameter, ..blank });
            if let [SongLevelEffect::VolumeSlide { speed, .. }] = &mut *read.song_level
                && is_it
            {
                *speed = speed.mul(Q15::HALF);
            }
            unit.effects.extend(read.effects);
            unit.navigation.extend(read.navigation);
            return unit.song_level.extend(read.song_level);
        }
    };
    unit.effects.push(effect);
}

/// IT's `S7x`.
fn instrument_control(control: u8) -> Option<Effect> {
    use NewNoteAction::{Continue, NoteCut, NoteFadeOut, NoteOff};
    Some(match control {
        0 => Effect::NoteCut(0, true),
        1 => Effect::NoteOff(0, true),
        2 => Effect::NoteFadeOut(0, true),
        3..=6 => Effect::InstrumentNewNoteAction(
            [NoteCut, Continue, NoteOff, NoteFadeOut][usize::from(control - 3)],
        ),
        7 | 8 => Effect::InstrumentVolumeEnvelope(control == 8),
        9 | 10 => Effect::InstrumentPanningEnvelope(control == 10),
        11 | 12 => Effect::InstrumentPitchEnvelope(control == 12),
        _ => return None,
    })
}
