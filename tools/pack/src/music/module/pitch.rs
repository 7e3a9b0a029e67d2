//! Puts the player in tune with each tracker.
//!
//! `xmrs` keeps whole Amiga periods, four times as coarse as those of ST3, FT2 and IT. So samples
//! go two octaves down, where periods are four times as long, and the player is told a quarter
//! of the rate.

use std::collections::{BTreeMap, BTreeSet};

use xmrs::core::fixed::tables::{
    AMIGA_C0_PERIOD, C4_FREQ_HZ, amiga_period_from_pitch, amiga_period_to_pitch,
};
use xmrs::prelude::*;
use xmrs::tracker::import::effect::TrackImportEffect as Effect;

use super::RATE;
use super::file::{File, Format};
use super::instruments::{is_fm, sample_for, sampled, sampled_mut};
use super::order::Row;

/// ProTracker's lowest octave, for each eighth of a semitone. It is not quite evenly tempered.
const PERIODS: [[u32; 12]; 8] = [
    [856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453],
    [850, 802, 757, 715, 674, 637, 601, 567, 535, 505, 477, 450],
    [844, 796, 752, 709, 670, 632, 597, 563, 532, 502, 474, 447],
    [838, 791, 746, 704, 665, 628, 592, 559, 528, 498, 470, 444],
    [832, 785, 741, 699, 660, 623, 588, 555, 524, 495, 467, 441],
    [826, 779, 736, 694, 655, 619, 584, 551, 520, 491, 463, 437],
    [820, 774, 730, 689, 651, 614, 580, 547, 516, 487, 460, 434],
    [814, 768, 725, 684, 646, 610, 575, 543, 513, 484, 457, 431],
];
/// The rate of a sample at middle C, on a PC.
const PC_RATE: u32 = 8363;
const PAL_CLOCK: u32 = 3_546_894;
/// A semitone in the player's unit of pitch.
const SEMITONE: i32 = 256;
const OCTAVE: i32 = 12 * SEMITONE;
const LONGEST_LIFTED: usize = 1 << 16;

pub struct Tuning {
    pub player_rate: u32,
    /// How far the samples went down, if periods are the Amiga's.
    octaves: Option<u32>,
    scales: BTreeMap<usize, Scale>,
    /// Each instrument's, as it was written.
    finetunes: BTreeMap<usize, i32>,
    /// The octaves by which an instrument's sample was stretched.
    lifts: BTreeMap<usize, u32>,
}

/// How a tracker finds the periods of an instrument's notes.
#[derive(Clone, Copy)]
enum Scale {
    Mod { eighths: i32 },
    S3m { rate: u32 },
}

impl Tuning {
    /// Retunes the module's samples.
    pub fn apply(file: &File, module: &mut Module, rows: &[Row]) -> Self {
        let is_linear = module.frequency_type == FrequencyType::LinearFrequencies;
        let notes = notes_played(rows);
        let lifts = if file.format == Format::S3m {
            lift_low_samples(module, &notes)
        } else {
            BTreeMap::new()
        };
        let octaves = (!is_linear).then(|| {
            if hears_rate(module, rows) { 0 } else { spare_octaves(file, module, &notes) }
        });
        // The trackers' middle C is a period of 428, and that of `xmrs` is 424.
        let shift =
            octaves.map_or(0, |it| interval(AMIGA_C0_PERIOD, 428 * 16) - it as i32 * OCTAVE);
        let (mut scales, mut finetunes) = (BTreeMap::new(), BTreeMap::new());
        for (index, instrument) in sampled_mut(module) {
            for (slot, sample) in instrument.sample.iter_mut().enumerate() {
                let Some(sample) = sample else { continue };
                let has_instruments = file.format == Format::It && file.fields.word(44) & 4 != 0;
                let raw = (file.format != Format::Xm)
                    .then(|| file.raw.raw_sample(if has_instruments { slot } else { index }));
                let rate = raw
                    .flatten()
                    .and_then(|it| it.sample_rate)
                    .filter(|rate| (1..1 << 24).contains(rate));
                let rate = rate.map(|rate| rate << lifts.get(&index).unwrap_or(&0));
                let pitch = rate.map_or(pitch_of(sample), |rate| interval(rate, PC_RATE));
                finetunes.insert(index, in_pitch(sample.finetune));
                scales.extend(match file.format {
                    Format::Mod => Some((index, Scale::Mod { eighths: (pitch + 16) >> 5 })),
                    Format::S3m => rate.map(|rate| (index, Scale::S3m { rate })),
                    Format::Xm | Format::It => None,
                });
                // The player rounds down to a 64th of a semitone, and an IT's middle C is C-5.
                let pitch = pitch + shift + 2 - if file.format == Format::It { OCTAVE } else { 0 };
                sample.relative_pitch = pitch.div_euclid(SEMITONE).clamp(-128, 127) as i8;
                sample.finetune = Finetune::from_ratio(pitch.rem_euclid(SEMITONE), SEMITONE);
            }
        }
        if let (Some((low, high)), Some(octaves)) = (&mut module.quirks.period_clamp, octaves) {
            [*low, *high] = [*low, *high].map(|period| Period::from_raw(period.raw() << octaves));
        }
        let sharpness = match (file.format, is_linear) {
            (Format::Mod, _) => 1.0,
            (_, true) => f64::from(C4_FREQ_HZ) / f64::from(PC_RATE),
            (_, false) => f64::from(PAL_CLOCK) / f64::from(PC_RATE * 428),
        };
        let player_rate = (f64::from(RATE >> octaves.unwrap_or(0)) * sharpness).round() as u32;
        Self { player_rate, octaves, scales, finetunes, lifts }
    }

    /// Puts a slide, a vibrato or an offset in the player's units.
    pub fn scale(&self, instrument: Option<usize>, effect: &mut Effect) {
        let lift = instrument.and_then(|it| self.lifts.get(&it)).unwrap_or(&0);
        let in_periods = |amount: i16| self.octaves.map(|octaves| amount / (4 >> octaves << lift));
        match effect {
            Effect::InstrumentSampleOffset(offset) => *offset <<= lift,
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

    /// Turns a cell's own finetune into a bend, since a sample's now holds our tuning too.
    pub fn bend(&self, instrument: usize, cell: &mut Cell) {
        cell.effects.retain(|effect| {
            let &TrackEffect::InstrumentFineTune(finetune) = effect else { return true };
            let mut bend = in_pitch(finetune);
            if let Some(Scale::Mod { .. }) = self.scales.get(&instrument) {
                // ProTracker's is signed, where FT2's is offset.
                bend += if bend < 0 { SEMITONE } else { -SEMITONE };
            }
            bend -= self.finetunes.get(&instrument).unwrap_or(&0);
            cell.expression.pitch_bend = PitchDelta::from_q8_8_i32_sat(bend);
            false
        });
    }

    /// The source samples in each frame, `up` semitones above a MOD's note.
    pub fn mod_speed(&self, instrument: usize, note: Pitch, up: usize) -> Option<f64> {
        let scale = self.scales.get(&instrument).filter(|it| matches!(it, Scale::Mod { .. }))?;
        let quarters = scale.period(u32::from(note.value()) + up as u32);
        Some(f64::from(4 * PAL_CLOCK) / f64::from(RATE) / quarters as f64)
    }

    /// What takes the player from `note` to the tracker's own period for the note `up` above it.
    pub fn correction(
        &self,
        module: &Module,
        instrument: usize,
        note: Pitch,
        up: usize,
    ) -> Option<PitchDelta> {
        let pitch =
            i32::from(note.value()) * SEMITONE + pitch_of(sample_for(module, instrument, note)?);
        let played = amiga_period_from_pitch(PitchQ::from_q8_8_i32_sat(pitch));
        let quarters = self.scales.get(&instrument)?.period(u32::from(note.value()) + up as u32);
        let period = ((quarters << self.octaves?) + 2) / 4;
        let wanted = Period::from_raw(period.clamp(1, u16::MAX.into()) as u16);
        let [played, wanted] = [played, wanted].map(|it| amiga_period_to_pitch(it).as_q8_8_i32());
        Some(PitchDelta::from_q8_8_i32_sat(wanted - played))
    }
}

impl Scale {
    /// In quarters of an Amiga period.
    fn period(self, note: u32) -> u64 {
        let lowest =
            |eighths: u32| 32 * u64::from(PERIODS[eighths as usize % 8][eighths as usize / 8 % 12]);
        match self {
            Self::Mod { eighths: 0 } => match lowest(8 * note) >> (note / 12) {
                // ProTracker rounds these halves down, and the others up.
                quarters @ (762 | 906) => quarters - 2,
                quarters => (quarters + 2) / 4 * 4,
            },
            Self::Mod { eighths } => {
                let eighths = (8 * note).saturating_add_signed(eighths);
                lowest(eighths) >> (eighths / 96)
            }
            Self::S3m { rate } => {
                let lowest = lowest(8 * note) + if note % 12 == 11 { 16 } else { 0 };
                u64::from(PC_RATE) * lowest / (u64::from(rate) << (note / 12))
            }
        }
    }
}

/// Each instrument with each of its notes.
type Notes = BTreeSet<(usize, u8)>;

fn notes_played(rows: &[Row]) -> Notes {
    let (mut notes, mut named) = (Notes::new(), BTreeMap::new());
    for (channel, cell) in rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
        named.extend(cell.instrument.map(|instrument| (channel, instrument)));
        if let (CellNote::Play(note), Some(&instrument)) = (cell.note, named.get(&channel)) {
            notes.insert((instrument, note.value()));
        }
    }
    notes
}

/// The whole octaves by which a note is above the player's lowest, and its sample.
fn room_below(module: &Module, (instrument, note): (usize, u8)) -> Option<(i32, &Sample)> {
    let sample = sample_for(module, instrument, note.try_into().ok()?)?;
    Some(((i32::from(note) * SEMITONE + pitch_of(sample) - SEMITONE).div_euclid(OCTAVE), sample))
}

/// Stretches short samples that are played too low to go down, so that they hold no others back.
fn lift_low_samples(module: &mut Module, notes: &Notes) -> BTreeMap<usize, u32> {
    let mut lifts = BTreeMap::new();
    for &note in notes {
        if let Some((room @ ..2, sample)) = room_below(module, note)
            && sample.len() <= LONGEST_LIFTED
        {
            lifts.entry(note.0).or_insert((2 - room).min(3) as u32);
        }
    }
    for (index, instrument) in sampled_mut(module) {
        let (Some(&lift), [Some(sample)]) = (lifts.get(&index), &mut *instrument.sample) else {
            continue;
        };
        let mono = |at| {
            let (left, right) = sample.at(sample.meta_seek(at, false));
            (left.as_q15_i32() + right.as_q15_i32()) / 2
        };
        let stretched = (0..sample.len() << lift).map(|at| {
            let (from, to) = (mono(at >> lift), mono((at >> lift) + 1));
            (from + (((to - from) * (at % (1 << lift)) as i32) >> lift)) as i16
        });
        sample.data = Some(SampleDataType::Mono16(stretched.collect()));
        sample.loop_start <<= lift;
        sample.loop_length <<= lift;
        sample.relative_pitch += 12 * lift as i8;
    }
    lifts
}

/// Whether there are FM instruments or filters, which a false rate would put out.
fn hears_rate(module: &Module, rows: &[Row]) -> bool {
    let is_filtered = |InstrDefault { voice, .. }: &InstrDefault| {
        (voice.initial_filter_cutoff | voice.initial_filter_resonance) & 0x80 != 0
            || voice.pitch_envelope.enabled && voice.pitch_envelope_as_low_pass_filter
    };
    module.instrument.iter().any(|it| is_fm(it) || sampled(it).is_some_and(is_filtered))
        || rows.iter().flat_map(|row| &row.cells).any(|cell| !cell.midi_macros.is_empty())
}

/// How many octaves, up to two, the samples can go down with the lowest note still in range.
fn spare_octaves(file: &File, module: &Module, notes: &Notes) -> u32 {
    let played = || notes.iter().filter_map(|&note| room_below(module, note));
    // With no finetune, a MOD's periods are whole.
    if file.format == Format::Mod && played().all(|(_, sample)| pitch_of(sample) == 0) {
        return 0;
    }
    played().map(|(room, _)| room.clamp(0, 2) as u32).min().unwrap_or(0)
}

fn pitch_of(sample: &Sample) -> i32 {
    i32::from(sample.relative_pitch) * SEMITONE + in_pitch(sample.finetune)
}

fn in_pitch(finetune: Finetune) -> i32 {
    i32::from(finetune.into_q15().raw() >> 7)
}

/// The pitch of one rate above another.
fn interval(rate: u32, other: u32) -> i32 {
    (libm::log2(f64::from(rate) / f64::from(other)) * f64::from(OCTAVE)).round() as i32
}
