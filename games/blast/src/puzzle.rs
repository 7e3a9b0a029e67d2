//! One puzzle: plan, watch, and plan again until the jelly is home.

use destructure_engine::prelude::*;

use crate::Place;
use crate::assets::{effects, fonts, sounds, sprites};
use crate::flight::{Flight, Landing, Trail};
use crate::hud::{self, Score};
use crate::plan::Plan;
use crate::progress::{PUZZLES, Progress};
use crate::props::{self, Kind};

/// How long a miss is shown, unless a button cuts it short.
const SULK_TICKS: u8 = 40;
const TRAIL_COLOUR: Colour = Colour::rgb(248, 248, 248);

#[derive(Clone, State)]
pub struct Puzzle {
    level: LevelId,
    plan: Plan,
    phase: Phase,
    trail: Trail,
}

#[derive(Clone, State)]
enum Phase {
    Planning,
    Flying(Flight),
    Missed { ticks: u8 },
    Home { score: Score, ticks: u8 },
}

/// The properties of a level's map.
fn brief(assets: &Pack, level: LevelId) -> Option<Object> {
    Level::open(assets, level)?.objects_of("level").next()
}

impl Puzzle {
    pub fn open(cx: &mut Context, level: LevelId) -> Self {
        cx.load_level(level);
        set_up(cx, level);
        let start = Kind::Jelly.find(&cx.world).map_or(Vec2::ZERO, |jelly| jelly.rect().feet());
        let bombs = brief(&cx.assets, level).and_then(|brief| brief.get("bombs")).unwrap_or(3);
        let plan = Plan::new(start - Vec2::px(16, 0), bombs);
        Self { level, plan, phase: Phase::Planning, trail: Trail::new() }
    }

    pub fn cursor(&self) -> Option<Vec2> {
        matches!(self.phase, Phase::Planning).then_some(self.plan.cursor)
    }

    /// Its place among the puzzles. A level that is none of them can still be played.
    fn number(&self) -> Option<u8> {
        PUZZLES.iter().position(|&level| level == self.level).map(|number| number as u8)
    }

    pub fn tick(&mut self, cx: &mut Context, progress: &mut Progress) -> Option<Place> {
        let pad = cx.pad();
        let pressed = |buttons: &[Button]| buttons.iter().any(|&button| pad.pressed(button));
        if pressed(&[Button::Select]) {
            cx.audio.play(sounds::REMOVE);
            return Some(Place::Choice(self.number().unwrap_or(0)));
        }
        match &mut self.phase {
            Phase::Planning => {
                if self.plan.tick(cx) {
                    self.light_fuse(cx);
                }
            }
            _ if pressed(&[Button::B]) => self.retry(cx),
            Phase::Flying(flight) => match flight.tick(cx, &self.plan.bombs, &mut self.trail) {
                Some(Landing::InNest) => {
                    let par =
                        brief(&cx.assets, self.level).and_then(|it| it.get("par")).unwrap_or(1);
                    let score = Score::new(flight.spent, par, flight.has_star);
                    self.win(cx, progress, score);
                }
                Some(Landing::Elsewhere) => {
                    cx.world.set_paused(true);
                    cx.audio.play(sounds::LOSE);
                    self.phase = Phase::Missed { ticks: 0 };
                }
                None => {}
            },
            Phase::Missed { ticks } if *ticks < SULK_TICKS && !pressed(&[Button::A]) => *ticks += 1,
            Phase::Missed { .. } => self.retry(cx),
            Phase::Home { .. } if pressed(&[Button::A, Button::Start]) => {
                cx.audio.play(sounds::MENU_ACCEPT);
                return Some(match self.number() {
                    Some(number) if usize::from(number) + 1 < PUZZLES.len() => {
                        Place::Puzzle(number + 1)
                    }
                    _ => Place::Ending,
                });
            }
            Phase::Home { ticks, .. } => *ticks = ticks.saturating_add(1),
        }
        None
    }

    fn light_fuse(&mut self, cx: &mut Context) {
        cx.world.set_paused(false);
        cx.audio.play(sounds::FUSE);
        self.trail.clear();
        self.phase = Phase::Flying(Flight::default());
    }

    /// The bombs stay where they were, to be nudged.
    fn retry(&mut self, cx: &mut Context) {
        set_up(cx, self.level);
        self.phase = Phase::Planning;
    }

    fn win(&mut self, cx: &mut Context, progress: &mut Progress, score: Score) {
        if let Some(number) = self.number() {
            progress.record(cx, number, score.stars());
        }
        if let Some(nest) = Kind::Nest.find(&cx.world) {
            cx.particles.emit(effects::CONFETTI, nest.rect().centre());
        }
        cx.world.set_paused(true);
        cx.audio.play(Sound::new(sounds::WIN).priority(Priority::High));
        self.phase = Phase::Home { score, ticks: 0 };
    }

    pub const fn face(&self) -> Option<SpriteId> {
        match self.phase {
            Phase::Missed { .. } => Some(sprites::JELLY_SAD),
            Phase::Home { .. } => Some(sprites::JELLY_HAPPY),
            Phase::Planning | Phase::Flying(_) => None,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, age: u32) {
        match &self.phase {
            Phase::Planning => {
                for &dot in &self.trail {
                    canvas.fill(Rect::around(dot, Vec2::px(2, 2)), TRAIL_COLOUR);
                }
                self.plan.draw_bombs(canvas, 0, sprites::BOMB_IDLE, age);
                self.plan.draw_cursor(canvas, age);
            }
            Phase::Flying(flight) => {
                self.plan.draw_bombs(canvas, flight.spent.into(), sprites::BOMB_LIT, age)
            }
            Phase::Missed { .. } | Phase::Home { .. } => {}
        }

        let brief = brief(canvas.assets(), self.level);
        let text = |name| brief.and_then(|brief| brief.get::<&str>(name)).unwrap_or_default();
        let ui = &mut canvas.ui(fonts::TEXT);
        let ui = &mut ui.themed(hud::THEME);
        hud::draw_heading(ui, text("name"), &self.plan);
        match self.phase {
            Phase::Planning if self.plan.bombs.is_empty() => hud::draw_help(ui, text("hint")),
            Phase::Planning if self.plan.left() == 0 => {
                hud::draw_help(ui, "A: light   B: take back")
            }
            Phase::Planning => hud::draw_help(ui, "Start: light   B: take back"),
            Phase::Flying(_) | Phase::Missed { .. } => hud::draw_help(ui, "B: try again"),
            Phase::Home { score, ticks } => score.draw(ui, ticks, age),
        }
    }
}

/// Puts everything back at its start, standing still. The picture stays, so there is no fade.
fn set_up(cx: &mut Context, level: LevelId) {
    if let Some(level) = Level::open(&cx.assets, level) {
        cx.world.load(&level);
        props::spawn_all(&mut cx.world, &level);
    }
    cx.world.set_paused(true);
}
