//! When each tick and beat falls.

use xmrs::core::daw::automation::AutomationTarget;
use xmrs::prelude::Module;

use super::RATE;
use crate::Diagnostic;

const MOST_MINUTES: usize = 20;

/// The timing of one pass.
#[derive(Default)]
pub struct Clock {
    /// The frames in each tick.
    pub ticks: Vec<usize>,
    /// The tick that follows the last.
    pub repeat_tick: usize,
    pub beats: Vec<usize>,
}

impl Clock {
    /// Takes the tempo out of a module, which is left too slow ever to start a tick by itself.
    pub fn take_from(module: &mut Module) -> Result<Self, Diagnostic> {
        let rows_per_beat = match module.pattern_highlight.beat {
            0 => 4,
            rows => u32::from(rows),
        };
        let slides = module.lanes_for(AutomationTarget::Bpm, 0).collect::<Vec<_>>();
        let mut clock = Self::default();
        let (mut frame, mut bpm, mut written_bpm) = (0, 0, 0);
        for row in module.timeline_map.entries.iter().filter(|row| row.song == 0) {
            if module.song_loop_to == Some(row.tick) && row.loop_iter == 0 {
                clock.repeat_tick = clock.ticks.len();
            }
            if row.row_idx % rows_per_beat == 0 {
                clock.beats.push(frame);
            }
            if row.bpm_at_row != written_bpm {
                (bpm, written_bpm) = (row.bpm_at_row, row.bpm_at_row);
            }
            let slide = slides.iter().find_map(|lane| lane.slide_state_at(row.tick));
            for tick in 0..row.speed_at_row {
                if let Some(slide) = slide.filter(|slide| slide.armed && tick > 0) {
                    bpm = bpm.saturating_add_signed(slide.rate.raw()).clamp(32, 255);
                }
                // Trackers round a tick down to whole frames.
                let frames = RATE as usize * 5 / 2 / usize::from(bpm);
                clock.ticks.push(frames);
                frame += frames;
            }
            if frame > MOST_MINUTES * 60 * RATE as usize {
                return Err(Diagnostic::new(
                    format!("the tune is over the limit of {MOST_MINUTES} minutes"),
                    "shorten it, or look for a pattern loop that never ends",
                ));
            }
        }
        if clock.ticks.is_empty() {
            return Err(Diagnostic::new("the module has no rows to play", "put a pattern in its order list"));
        }
        module.automation.retain(|lane| lane.target != AutomationTarget::Bpm);
        module.timeline_map.entries.iter_mut().for_each(|row| row.bpm_at_row = 1);
        Ok(clock)
    }
}
