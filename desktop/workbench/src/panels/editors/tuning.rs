//! The Tuning tab: edits a character's movement, and redraws the hero's last seconds with it.

use destructure_engine::character::Tuning;
use destructure_engine::math::{Fix, Vec2};
use egui::{Color32, Stroke, Ui};

use super::form::{Form, SliderRange};
use crate::command::Command;
use crate::panels::viewport::Viewport;
use crate::panels::{theme, toolbar};
use crate::time::Trails;
use crate::workbench::Workbench;
use Field::{Choice, Flag, Number};

/// A key's widget, and what the key amounts to when the file leaves it out.
enum Field {
    Number(SliderRange, fn(&Tuning) -> f64),
    Flag(fn(&Tuning) -> bool),
    Choice(&'static [&'static str], fn(&Tuning) -> String),
}

const PRESETS: &[&str] = &["classic", "x", "modern", "walker"];
const SPEED: SliderRange = SliderRange::fine(0.25, 8.0);
const TICKS: SliderRange = SliderRange::whole(0, 60);
const SIZE: SliderRange = SliderRange::whole(2, 64);
const FACTOR: SliderRange = SliderRange::fine(0.1, 2.0);

/// The sliders cover the useful part of each key's range. Any value can be typed.
#[rustfmt::skip]
const SECTIONS: &[(&str, &[(&str, Field)])] = &[
    ("jump", &[
        ("height", Number(SliderRange::whole(8, 128), jump_height)),
        ("ticks_to_top", Number(SliderRange::whole(8, 60), ticks_to_top)),
        ("release_speed", Number(SliderRange::fine(0.0, 8.0), |it| it.release_speed.into())),
        ("fall_speed", Number(SliderRange::fine(1.0, 16.0), |it| it.fall_speed.into())),
        ("ticks_to_speed", Number(TICKS, |it| ticks_to_speed(it, it.air_acceleration))),
        ("air_jumps", Number(SliderRange::whole(0, 4), |it| it.air_jumps.into())),
        ("coyote_ticks", Number(SliderRange::whole(0, 15), |it| it.coyote_ticks.into())),
        ("buffer_ticks", Number(SliderRange::whole(0, 15), |it| it.buffer_ticks.into())),
        ("corner_correction", Number(SliderRange::whole(0, 8), |it| it.corner_correction.into())),
    ]),
    ("walk", &[
        ("speed", Number(SliderRange::fine(0.0, 5.0), |it| it.walk_speed.into())),
        ("ticks_to_speed", Number(TICKS, |it| ticks_to_speed(it, it.acceleration))),
        ("ticks_to_stop", Number(TICKS, |it| ticks_to_speed(it, it.braking))),
        ("push_speed", Number(SliderRange::fine(0.0, 3.0), |it| it.push_speed.into())),
    ]),
    ("body", &[
        ("width", Number(SIZE, |it| it.size.x.into())),
        ("height", Number(SIZE, |it| it.size.y.into())),
        ("step", Number(SliderRange::whole(0, 8), |it| it.step.into())),
    ]),
    ("slide", &[
        ("enabled", Flag(|it| it.can_slide)),
        ("height", Number(SliderRange::whole(2, 22), |it| it.slide_height.into())),
        ("speed", Number(SPEED, |it| it.slide_speed.into())),
        ("ticks", Number(TICKS, |it| it.slide_ticks.into())),
    ]),
    ("dash", &[
        ("enabled", Flag(|it| it.can_dash)),
        ("speed", Number(SPEED, |it| it.dash_speed.into())),
        ("ticks", Number(TICKS, |it| it.dash_ticks.into())),
    ]),
    ("wall_slide", &[
        ("enabled", Flag(|it| it.can_wall_slide)),
        ("speed", Number(SPEED, |it| it.wall_slide_speed.into())),
    ]),
    ("wall_jump", &[
        ("enabled", Flag(|it| it.can_wall_jump)),
        ("speed", Number(SPEED, |it| it.wall_kick_speed.into())),
        ("ticks", Number(TICKS, |it| it.wall_kick_ticks.into())),
    ]),
    ("ladder", &[
        ("enabled", Flag(|it| it.can_climb)),
        ("speed", Number(SPEED, |it| it.climb_speed.into())),
        ("jump", Flag(|it| it.can_ladder_jump)),
    ]),
    ("shoot", &[
        ("enabled", Flag(|it| it.can_shoot)),
        ("forward", Number(SliderRange::whole(0, 48), |it| it.muzzle.x.into())),
        ("height", Number(SliderRange::whole(0, 48), |it| it.muzzle.y.into())),
        ("reload_ticks", Number(TICKS, |it| it.reload_ticks.into())),
        ("aim_ticks", Number(TICKS, |it| it.aim_ticks.into())),
    ]),
    ("hurt", &[
        ("speed", Number(SPEED, |it| it.knockback_speed.into())),
        ("ticks", Number(TICKS, |it| it.knockback_ticks.into())),
        ("invincible_ticks", Number(SliderRange::whole(0, 240), |it| it.invincible_ticks.into())),
        ("hazards", Choice(&["hurt", "kill", "ignore"], |it| format!("{:?}", it.hazards))),
    ]),
    ("ice", &[
        ("ticks_to_speed", Number(TICKS, |it| ticks_to_speed(it, it.ice_acceleration))),
    ]),
    ("water", &[
        ("speed_factor", Number(FACTOR, |it| it.water_speed.into())),
        ("gravity_factor", Number(FACTOR, |it| it.water_gravity.into())),
        ("fall_speed", Number(SPEED, |it| it.sink_speed.into())),
        ("swim", Flag(|it| it.can_swim)),
    ]),
];

fn ticks_to_top(tuning: &Tuning) -> f64 {
    (f64::from(tuning.jump_speed) / f64::from(tuning.gravity.max(Fix::DELTA))).ceil()
}

/// On each tick a character moves first, and gravity slows it after.
fn jump_height(tuning: &Tuning) -> f64 {
    let ticks = ticks_to_top(tuning);
    ticks * (f64::from(tuning.jump_speed) - f64::from(tuning.gravity) * (ticks - 1.0) / 2.0)
}

fn ticks_to_speed(tuning: &Tuning, acceleration: Fix) -> f64 {
    (f64::from(tuning.walk_speed) / f64::from(acceleration.max(Fix::DELTA))).round()
}

pub fn panel(ui: &mut Ui, form: &mut Form<'_>) {
    let tuning =
        destructure_pack::platform::tuning::parse(&form.document.to_string()).unwrap_or_default();
    form.choice(ui, &["preset"], PRESETS, PRESETS[0]);
    for &(section, fields) in SECTIONS {
        theme::section(ui, &section.replace('_', " "));
        for (key, field) in fields {
            let keys = [section, key];
            match field {
                Number(scale, of) => form.slider(ui, &keys, scale, of(&tuning)),
                Flag(of) => form.flag(ui, &keys, of(&tuning)),
                Choice(words, of) => form.choice(ui, &keys, words, &of(&tuning).to_lowercase()),
            }
        }
    }
}

pub fn legend(ui: &mut Ui, workbench: &mut Workbench) {
    ui.horizontal(|ui| {
        if !workbench.status.is_paused {
            ui.weak("Pause after a jump, and it is redrawn as you change a value.");
            return;
        }
        ui.colored_label(Color32::WHITE, "— as played");
        if !workbench.trails.redrawn.is_empty() {
            ui.colored_label(theme::AMBER, "— with these values");
            let from = Command::ReplayFrom(workbench.status.trail_start);
            toolbar::button(ui, workbench, "Take that path", from);
        }
    });
}

pub fn overlay(viewport: &Viewport, trails: &Trails) {
    // A longer step than this is a teleport, which gets no line.
    let is_step = |a: &Vec2, b: &Vec2| a.x.dist(b.x).max(a.y.dist(b.y)) <= 2 * Tuning::MAX_SPEED;
    for (path, colour) in [(&trails.played, Color32::WHITE), (&trails.redrawn, theme::AMBER)] {
        for stroke in [Stroke::new(4.0, Color32::from_black_alpha(160)), Stroke::new(2.0, colour)] {
            for step in path.windows(2).filter(|it| it[0] != it[1] && is_step(&it[0], &it[1])) {
                viewport
                    .painter
                    .line_segment([step[0], step[1]].map(|it| viewport.in_level(it)), stroke);
            }
        }
        path.last().map(|&end| viewport.painter.circle_filled(viewport.in_level(end), 4.0, colour));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slider_sets_the_value_that_it_shows_from_end_to_end() {
        for &(section, fields) in SECTIONS {
            for (key, field) in fields {
                let parse = |value: String| {
                    let text = format!("format = 1\n[{section}]\n{key} = {value}");
                    destructure_pack::platform::tuning::parse(&text).unwrap()
                };
                match field {
                    Number(SliderRange { range, .. }, of) => {
                        for value in [*range.start(), *range.end()] {
                            let shown = of(&parse(value.to_string()));
                            assert!((shown - value).abs() < 0.05, "{section}.{key}: {shown}");
                        }
                    }
                    Flag(of) => [false, true]
                        .iter()
                        .for_each(|&it| assert_eq!(of(&parse(it.to_string())), it)),
                    Choice(words, of) => {
                        for &word in *words {
                            assert_eq!(of(&parse(format!("{word:?}"))).to_lowercase(), word);
                        }
                    }
                }
            }
        }
    }
}
