//! Puts the player in tune with each tracker.
//!
//! `xmrs` keeps whole Amiga periods, four times as coarse as those of ST3, FT2 and IT. So samples
//! go two octaves down, where periods are four times as long, and the player is told a quarter
//! of the rate.

use xmrs::core::fixed::tables::{
    AMIGA_C0_PERIOD, C4_FREQ_HZ, amiga_period_from_pitch, amiga_period_to_pitch,
};
use xmrs::prelude::*;
use xmrs::tracker::import::effect::TrackImportEffect as Effect;

use super::RATE;
use super::file::{File, Format};
use super::instruments::{is_fm, sample_for, sampled, sampled_mut};
use super::order::Row;

/// An octave of the trackers' periods, which are not quite evenly tempered.
const PERIODS: [u32; 12] = [1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 907];
/// The rate of a sample at middle C, on a PC.
const PC_RATE: u32 = 8363;
const PAL_CLOCK: u32 = 3_546_894;
/// A semitone in the player's unit of pitch.
const SEMITONE: i32 = 256;

pub struct Tuning {
    pub player_rate: u32,
    /// How far the samples went down, if periods are the Amiga's.
    octaves: Option<u32>,
    /// For a MOD or an S3M, each instrument's rate at middle C.
    rates: Vec<u32>,
}

impl Tuning {
    pub fn apply(file: &File, module: &mut Module, rows: &[Row]) -> Self {
        if module.frequency_type == FrequencyType::LinearFrequencies {
            // `xmrs` tunes to 8372 Hz, and allows for that only in an IT.
            let middle_c = if file.format == Format::Xm { PC_RATE } else { C4_FREQ_HZ };
            return Self {
                player_rate: RATE * C4_FREQ_HZ / middle_c,
                octaves: None,
                rates: Vec::new(),
            };
        }
        let octaves = if file.format == Format::Mod { 0 } else { spare_octaves(module, rows) };
        let mut rates = vec![0; module.instrument.len()];
        for (index, instrument) in sampled_mut(module) {
            for sample in instrument.sample.iter_mut().flatten() {
                let given = i32::from(sample.relative_pitch) * SEMITONE + fine(sample);
                let given = match file.format {
                    Format::Mod | Format::S3m => {
                        let rate = file.raw.raw_sample(index).and_then(|it| it.sample_rate);
                        let tuned = f64::from(PC_RATE) * libm::exp2(f64::from(given) / 3072.0);
                        rates[index] = rate.filter(|&it| it > 0).unwrap_or(tuned.round() as u32);
                        interval(rates[index], PC_RATE)
                    }
                    Format::Xm => given,
                    Format::It => given + interval(C4_FREQ_HZ, PC_RATE),
                };
                // The trackers' middle C is a period of 428, and that of `xmrs` is 424.
                let pitch =
                    given + interval(AMIGA_C0_PERIOD, 428 * 16) - 12 * SEMITONE * octaves as i32;
                sample.relative_pitch = pitch.div_euclid(SEMITONE).clamp(-128, 127) as i8;
                sample.finetune = Finetune::from_ratio(pitch.rem_euclid(SEMITONE), SEMITONE);
            }
        }
        if let Some((low, high)) = &mut module.quirks.period_clamp {
            (*low, *high) =
                (Period::from_raw(low.raw() << octaves), Period::from_raw(high.raw() << octaves));
        }
        let clock = if file.format == Format::Mod { PAL_CLOCK } else { PC_RATE * 428 };
        let rate = f64::from(RATE >> octaves) * f64::from(PAL_CLOCK) / f64::from(clock);
        Self { player_rate: rate.round() as u32, octaves: Some(octaves), rates }
    }

    /// Puts a slide or a vibrato in the player's units.
    pub fn scale(&self, effect: &mut Effect) {
        let in_periods = |amount: i16| self.octaves.map(|octaves| amount / (4 >> octaves));
        match effect {
            Effect::PortamentoUp(rate)
            | Effect::PortamentoDown(rate)
            | Effect::PortamentoFineUp(rate)
            | Effect::PortamentoFineDown(rate)
            | Effect::PortamentoExtraFineUp(rate)
            | Effect::PortamentoExtraFineDown(rate)
            | Effect::TonePortamento(rate) => *rate = in_periods(*rate).unwrap_or(*rate),
            Effect::Vibrato(_, depth) => {
                let given = depth.as_q8_8_i16();
                *depth = PitchDelta::from_q8_8_i16(in_periods(-given).unwrap_or(4 * given));
            }
            _ => {}
        }
    }

    /// What takes the player from `note` to the tracker's own period for the note `up` above it.
    pub fn correction(
        &self,
        module: &Module,
        instrument: usize,
        note: Pitch,
        up: usize,
    ) -> Option<PitchDelta> {
        let (octaves, rate) = (self.octaves?, *self.rates.get(instrument).filter(|&&it| it > 0)?);
        let sample = sample_for(module, instrument, note)?;
        let pitch =
            (i32::from(note.value()) + i32::from(sample.relative_pitch)) * SEMITONE + fine(sample);
        let played = amiga_period_from_pitch(PitchQ::from_q8_8_i32_sat(pitch));

        let note = usize::from(note.value()) + up;
        let period =
            u64::from(PC_RATE * PERIODS[note % 12]) * 16 / (u64::from(rate) << (note / 12));
        let period = (period << octaves).div_ceil(2) / 2;
        let wanted = Period::from_raw(period.clamp(1, u16::MAX.into()) as u16);
        let [played, wanted] = [played, wanted].map(|it| amiga_period_to_pitch(it).as_q8_8_i32());
        Some(PitchDelta::from_q8_8_i32_sat(wanted - played))
    }
}

/// How many octaves, up to two, the samples can go down with the lowest note still in range.
fn spare_octaves(module: &Module, rows: &[Row]) -> u32 {
    // FM and filters would hear the player's rate.
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let is_filtered = |voice: &VoiceSetup| {
        (voice.initial_filter_cutoff | voice.initial_filter_resonance) & 0x80 != 0
            || voice.pitch_envelope.enabled && voice.pitch_envelope_as_low_pass_filter
    };
    if module
        .instrument
        .iter()
        .any(|it| is_fm(it) || sampled(it).is_some_and(|it| is_filtered(&it.voice)))
        || cells().any(|cell| !cell.midi_macros.is_empty())
    {
        return 0;
    }
    let pitches = cells().filter_map(|cell| {
        let CellNote::Play(note) = cell.note else { return None };
        Some(
            i32::from(note.value())
                + i32::from(sample_for(module, cell.instrument?, note)?.relative_pitch),
        )
    });
    pitches.min().map_or(0, |lowest| ((lowest - 1) / 12).clamp(0, 2) as u32)
}

fn fine(sample: &Sample) -> i32 {
    i32::from(sample.finetune.into_q15().raw() >> 7)
}

/// The pitch of one rate above another.
fn interval(rate: u32, other: u32) -> i32 {
    (libm::log2(f64::from(rate) / f64::from(other)) * f64::from(12 * SEMITONE)).round() as i32
}
