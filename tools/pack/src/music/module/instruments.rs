//! Corrects instruments where `xmrs` and the trackers disagree.

use xmrs::core::fixed::fixed::Q8_8;
use xmrs::core::fixed::units::EnvValue;
use xmrs::prelude::*;

use super::file::{Fields, File, Format};
use crate::Diagnostic;

pub fn sampled(instrument: &Instrument) -> Option<&InstrDefault> {
    match &instrument.instr_type {
        InstrumentType::Default(sampled) => Some(sampled),
        _ => None,
    }
}

/// Each instrument that has samples, with its number.
pub fn sampled_mut(module: &mut Module) -> impl Iterator<Item = (usize, &mut InstrDefault)> {
    module.instrument.iter_mut().enumerate().filter_map(|(index, it)| match &mut it.instr_type {
        InstrumentType::Default(sampled) => Some((index, sampled)),
        _ => None,
    })
}

/// The sample that a note plays, unless it is empty.
pub fn sample_for(module: &Module, instrument: usize, note: Pitch) -> Option<&Sample> {
    let instrument = sampled(module.instrument.get(instrument)?)?;
    let sample = instrument.keyboard.sample_for_pitch[usize::from(note.value())]?;
    instrument.sample.get(sample)?.as_ref().filter(|sample| !sample.is_empty())
}

pub fn is_fm(instrument: &Instrument) -> bool {
    matches!(instrument.instr_type, InstrumentType::Opl(_))
}

/// Also takes out what cannot be played, with a warning.
pub fn correct(file: &File, module: &mut Module, warnings: &mut Vec<Diagnostic>) {
    let mut has_midi = false;
    for (index, instrument) in sampled_mut(module) {
        match file.format {
            Format::Mod => restore_long_loop(file, index, instrument),
            Format::S3m if file.fields.word(42) == 1 => {
                instrument.sample.iter_mut().flatten().for_each(make_signed)
            }
            Format::S3m => {}
            Format::Xm => correct_xm(instrument),
            Format::It => correct_it(file.fields, index, &mut instrument.voice),
        }
        let voice = &mut instrument.voice;
        [&mut voice.volume_envelope, &mut voice.pan_envelope, &mut voice.pitch_envelope]
            .into_iter()
            .for_each(loop_while_held);
        // The player trusts a loop when a key is released.
        instrument.sample.iter_mut().flatten().for_each(Sample::clamp);
        let is_only_midi =
            instrument.midi.channel > 0 && instrument.sample.iter().flatten().all(Sample::is_empty);
        has_midi |= instrument.midi_mute_computer || is_only_midi;
    }

    let mut leave_out = |what: &str| {
        let remedy = "turn their sound into samples, or export the tune as a WAV file";
        warnings.push(Diagnostic::new(format!("the module's {what} are left out"), remedy));
    };
    if has_midi {
        leave_out("MIDI instruments");
    }
    let plugins = module.mix_plugins.take().map_or(Vec::new(), |it| it.plugins);
    if plugins.iter().any(|plugin| plugin.info.id1 != 0) {
        leave_out("plug-ins");
    }
    module.channel_inserts.clear();
    module.channel_sends.clear();
    module.buses.clear();
    module.mix_volume = Volume::FULL;
    module.master_chain = Default::default();
}

/// `xmrs` drops a MOD's loop if it ends past the sample, where trackers shorten it.
fn restore_long_loop(file: &File, index: usize, instrument: &mut InstrDefault) {
    if let (Some(raw), [Some(sample)]) = (file.raw.raw_sample(index), &mut *instrument.sample)
        && sample.loop_length == 0
        && raw.loop_length > 2
    {
        // Some old trackers give the start in bytes, not words.
        let is_in_bytes = (raw.loop_start / 2 + raw.loop_length) as usize <= sample.len();
        sample.loop_start = if is_in_bytes { raw.loop_start / 2 } else { raw.loop_start };
        (sample.loop_length, sample.loop_flag) = (raw.loop_length, LoopType::Forward);
    }
}

/// `xmrs` reads every S3M's samples as unsigned.
fn make_signed(sample: &mut Sample) {
    use SampleDataType::{Mono8, Mono16, Stereo8, Stereo16};
    match &mut sample.data {
        Some(Mono8(data) | Stereo8(data)) => *data = data.iter().map(|it| it ^ i8::MIN).collect(),
        Some(Mono16(data) | Stereo16(data)) => {
            *data = data.iter().map(|it| it ^ i16::MIN).collect()
        }
        _ => {}
    }
}

fn correct_xm(InstrDefault { voice, sample: samples, .. }: &mut InstrDefault) {
    for sample in samples.iter_mut().flatten() {
        // `xmrs` counts 127 to a semitone. FT2 counts 128, and ignores the last three bits.
        let written = (i32::from(sample.finetune.into_q15().raw()) * 127 + (1 << 14)) >> 15;
        sample.finetune = Finetune::from_ratio(written & !7, 128);
    }
    // The player counts a vibrato's sweep in cycles, not ticks.
    voice.vibrato.sweep = scaled(voice.vibrato.sweep, voice.vibrato.speed.raw().into(), 1);
    for envelope in [&mut voice.volume_envelope, &mut voice.pan_envelope] {
        // A loop turns back on reaching its last point, not after playing it.
        if envelope.loop_enabled && envelope.loop_start_point < envelope.loop_end_point {
            let end = &mut envelope.point[envelope.loop_end_point].frame;
            *end = end.saturating_sub(1);
            let is_held_in_loop = envelope.sustain_end_point <= envelope.loop_end_point
                && envelope.sustain_end_point + 1 < envelope.point.len();
            envelope.sustain_enabled &= is_held_in_loop;
        }
    }
}

fn correct_it(fields: Fields, index: usize, voice: &mut VoiceSetup) {
    // With no fade-out a released note rings on, where the player would cut it.
    voice.volume_fadeout = voice.volume_fadeout.max(Volume::from_ratio(1, 1 << 15));

    let vibrato = &mut voice.vibrato;
    vibrato.speed = scaled(vibrato.speed, 1, 4);
    vibrato.sweep = scaled(vibrato.sweep, vibrato.depth.as_q8_8_i32(), 4);
    if vibrato.sweep == Q8_8::ZERO {
        vibrato.depth = PitchDelta::ZERO;
    }

    let has_envelopes = fields.word(44) & 4 != 0 && fields.word(42) >= 0x200;
    if let Some(instrument) = fields.it_table(0).nth(index).filter(|_| has_envelopes) {
        let signed = |value| EnvValue::from_signed_byte_64(value as i8);
        voice.volume_envelope = it_envelope(instrument.skip(304), EnvValue::from_byte_64);
        voice.pan_envelope = it_envelope(instrument.skip(386), signed);
        voice.pitch_envelope = it_envelope(instrument.skip(468), signed);
    }
}

/// `xmrs` drops an envelope of over 12 points, but IT allows 25.
fn it_envelope(fields: Fields, value: fn(u8) -> EnvValue) -> Envelope {
    let points = (0..fields.byte(1).min(25)).map(|index| fields.skip(6 + 3 * index));
    let point = |it: Fields| EnvelopePoint { frame: it.word(1), value: value(it.byte(0) as u8) };
    Envelope {
        enabled: fields.byte(0) & 1 != 0 && fields.byte(1) > 0,
        point: points.map(point).collect(),
        loop_enabled: fields.byte(0) & 2 != 0,
        loop_start_point: fields.byte(2),
        loop_end_point: fields.byte(3),
        sustain_enabled: fields.byte(0) & 4 != 0,
        sustain_start_point: fields.byte(4),
        sustain_end_point: fields.byte(5),
    }
}

/// The player follows an envelope's loop only after the key is released.
fn loop_while_held(envelope: &mut Envelope) {
    if envelope.loop_enabled && !envelope.sustain_enabled {
        envelope.sustain_enabled = true;
        envelope.sustain_start_point = envelope.loop_start_point;
        envelope.sustain_end_point = envelope.loop_end_point;
    }
}

fn scaled(value: Q8_8, times: i32, over: i32) -> Q8_8 {
    Q8_8::from_raw((i32::from(value.raw()) * times / over).min(i16::MAX.into()) as i16)
}
