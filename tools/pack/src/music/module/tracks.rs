//! Lays the rows out as the player wants them: a track for each instrument on each channel.

use std::collections::BTreeMap;

use xmrs::core::daw::automation::LaneKind;
use xmrs::core::daw::sorted_clips::SortedClips;
use xmrs::prelude::*;
use xmrs::tracker::import::build::EFFECT_ONLY_INSTRUMENT;
use xmrs::tracker::import::effect::TrackImportEffect as Effect;
use xmrs::tracker::import::extract::{self, GlobalRowVisit, PerTrackRows};

use super::file::{File, Format};
use super::instruments::{is_fm, sample_for};
use super::order::Row;
use super::pitch::Tuning;
use super::voice::Voice;
use crate::Diagnostic;

/// The player looks through every lane for each channel on each tick, and every clip on each row.
const MOST_SEARCHING: usize = 1 << 31;

/// Gives the module its rows. Refuses a tune that is silent, or too slow to play.
pub fn lay_out(
    file: &File,
    module: &mut Module,
    mut rows: Vec<Row>,
    tuning: &Tuning,
) -> Result<(), Diagnostic> {
    module.timeline_map.entries = (0..).zip(&rows).map(|(index, row)| entry(index, row)).collect();
    module.automation = global_volume(file, &rows);
    // The player would centre a channel on each note, so `Voice` sets the pan.
    module.quirks.pan_reset_policy = PanResetPolicy::Never;
    // The player would leave a channel silent after its tremor.
    module.quirks.tremor_state_persists = false;
    module.tracks.clear();

    let mut clips = Vec::new();
    let (mut notes, mut surround_notes) = (0, 0);
    let channels = rows.first().map_or(0, |row| row.cells.len());
    let ticks: usize = rows.iter().map(|row| usize::from(row.ticks)).sum();
    for channel in 0..channels {
        let defaults = module.channel_defaults.get(channel).copied().unwrap_or_default();
        let mut voice = Voice::new(file.format, defaults.surround);
        let mut parts = BTreeMap::<usize, Part>::new();
        for (index, row) in (0..).zip(&mut rows) {
            let mut unit = std::mem::take(&mut row.cells[channel]);
            let named = unit.instrument.or(voice.instrument);
            unit.effects.iter_mut().for_each(|effect| tuning.scale(named, effect));
            let before = voice.instrument;
            let cell = voice.play(module, tuning, &mut unit, row);
            if let (Some(note), Some(instrument)) = (cell.pitch(), voice.instrument)
                && (sample_for(module, instrument, note).is_some()
                    || module.instrument.get(instrument).is_some_and(is_fm))
                && !defaults.muted
            {
                notes += 1;
                surround_notes += usize::from(voice.is_surround);
            }

            let track = (module.tracks.len() + parts.len()) as u32;
            let instrument = voice.instrument.unwrap_or(EFFECT_ONLY_INSTRUMENT);
            let part = parts.entry(instrument).or_insert_with(|| Part { track, ..Part::default() });
            if index == 0 || voice.instrument != before {
                clips.push(Clip {
                    track: part.track,
                    song: 0,
                    target_channel: channel as u8,
                    position_tick: row.tick,
                    speed_at_start: row.ticks,
                    track_row_offset: 0,
                    source_start_row: index - part.cells.len() as u32,
                    end_tick: u32::MAX,
                });
            }
            let correction = |up| tuning.correction(module, voice.instrument?, voice.note?, up);
            part.add(row, cell, unit.effects, correction);
        }
        let mut parts: Vec<_> = parts.into_iter().collect();
        parts.sort_by_key(|(_, part)| part.track);
        parts.into_iter().for_each(|(instrument, part)| part.finish(instrument, module));
        if ticks * channels * module.automation.len() + rows.len() * clips.len() > MOST_SEARCHING {
            return Err(Diagnostic::new(
                "the module has too many instruments on too many channels for its length",
                "keep each instrument to fewer channels, or export the tune as a WAV file",
            ));
        }
    }
    module.clips = SortedClips::from_unsorted(clips);

    if notes == 0 {
        return Err(Diagnostic::new(
            "the module is silent: it plays no note that has a sample",
            "check its order list, patterns and samples in a tracker",
        ));
    }
    // The sides of surround cancel in a mono speaker, which must not silence a whole tune.
    if surround_notes * 4 >= notes * 3 {
        module.channel_defaults.iter_mut().for_each(|channel| channel.surround = false);
        for cell in module.tracks.iter_mut().filter_map(Track::rows_mut).flatten() {
            cell.effects.retain(|effect| !matches!(effect, TrackEffect::InstrumentSurround(_)));
        }
    }
    Ok(())
}

/// The whole song is one pattern, too slow for the player ever to start a tick by itself.
fn entry(index: u32, row: &Row) -> TimelineEntry {
    TimelineEntry {
        song: 0,
        order_idx: 0,
        pattern_idx: 0,
        row_idx: index,
        loop_iter: 0,
        tick: row.tick,
        speed_at_row: row.ticks,
        bpm_at_row: 1,
    }
}

fn global_volume(file: &File, rows: &[Row]) -> Vec<AutomationLane> {
    let start = match file.format {
        // Some early writers leave it at 0.
        Format::S3m if file.fields.byte(48) == 0 && file.fields.word(40) < 0x1320 => 128,
        Format::S3m => file.fields.byte(48) * 2,
        Format::It => file.fields.byte(48),
        Format::Mod | Format::Xm => 128,
    };
    let mut effects: Vec<Vec<_>> = rows
        .iter()
        .map(|row| row.cells.iter().flat_map(|cell| cell.song_level.clone()).collect())
        .collect();
    if let Some(first) = effects.first_mut() {
        first.insert(0, SongLevelEffect::Volume(Volume::from_ratio(start.min(128) as i32, 128)));
    }
    let visits: Vec<_> = rows
        .iter()
        .zip(&effects)
        .map(|(row, effects)| GlobalRowVisit { tick: row.tick, effects })
        .collect();
    let points = LaneKind::Points(extract::extract_global_volume_points(&visits));
    let slides = LaneKind::Slide { events: extract::extract_global_volume_slide_events(&visits) };
    [points, slides]
        .map(|kind| AutomationLane::new_with_kind(AutomationTarget::GlobalVolume, kind))
        .into()
}

/// The rows that one instrument has on one channel.
#[derive(Default)]
struct Part {
    track: u32,
    cells: Vec<Cell>,
    /// A lane has one slide a row, so those of the first tick go in a second layer.
    layers: [Vec<(u32, CellNote, Vec<Effect>)>; 2],
    pitches: Vec<AutomationPoint>,
}

impl Part {
    fn add(
        &mut self,
        row: &Row,
        mut cell: Cell,
        effects: Vec<Effect>,
        correction: impl Fn(usize) -> Option<PitchDelta>,
    ) {
        // Corrections can play an arpeggio in better tune than the player does.
        let mut steps = vec![0];
        if let Some(&Effect::Arpeggio(second, third)) =
            effects.iter().find(|it| matches!(it, Effect::Arpeggio(..)))
            && correction(0).is_some()
        {
            steps = [0, second, third].into_iter().cycle().take(row.ticks.into()).collect();
            cell.effects.retain(|effect| !matches!(effect, TrackEffect::Arpeggio { .. }));
        }
        for (tick, up) in (row.tick..).zip(steps) {
            if let Some(value) = correction(up).map(AutomationValue::Pitch)
                && self.pitches.last().is_none_or(|last| last.value != value)
            {
                self.pitches.push(AutomationPoint { tick, value });
            }
        }
        self.cells.push(cell);

        let (fine, rest) =
            effects.into_iter().partition(|it| matches!(it, Effect::VolumeSlide0(_)));
        // The player ignores a glide's note, but with none it would not glide.
        let note = CellNote::Play(Pitch::C4);
        self.layers[0].push((row.tick, note, rest));
        self.layers[1].push((row.tick, note, fine));
    }

    fn finish(self, instrument: usize, module: &mut Module) {
        module.tracks.push(Track::Notes {
            name: String::new(),
            instrument,
            rows: self.cells,
            muted: false,
        });
        for layer in self.layers {
            let rows = PerTrackRows::from([(self.track, layer)]);
            module
                .automation
                .extend(extract::extract_per_track_lanes_from_tius(&rows, &module.quirks));
        }
        if !self.pitches.is_empty() {
            let target = AutomationTarget::TrackPitch(self.track);
            module
                .automation
                .push(AutomationLane::new_with_kind(target, LaneKind::Points(self.pitches)));
        }
    }
}
