//! Blast: place a few bombs, set them off, and fling a jelly into its nest.

#![no_std]

pub mod assets;
mod flight;
mod hud;
mod menus;
mod plan;
mod progress;
mod props;
mod puzzle;

use destructure_engine::prelude::*;
use destructure_engine::video::Transition;

use assets::{fonts, levels, music, sprites};
pub use plan::{FUSE_TICKS, GRID};
pub use progress::{PUZZLES, Progress};
use props::Kind;
use puzzle::Puzzle;

/// The game.
#[derive(Clone, State)]
pub struct Blast {
    scene: Scene,
    /// Where it goes once the screen has faded out.
    leaving_for: Option<Place>,
    progress: Progress,
    /// Ticks in this scene.
    age: u32,
}

#[derive(Clone, State)]
#[expect(clippy::large_enum_variant, reason = "there is only ever one, and no heap")]
enum Scene {
    /// A newer version's save is there, and the player must say what becomes of it.
    NewerSave(Menu),
    Title,
    Choice(Menu),
    Puzzle(Puzzle),
    Ending,
}

#[derive(Clone, Copy, State)]
enum Place {
    Title,
    /// With this puzzle selected.
    Choice(u8),
    Puzzle(u8),
    Ending,
}

impl Blast {
    /// The best scores so far.
    pub const fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Where the cursor is, while bombs are being placed.
    pub fn cursor(&self) -> Option<Vec2> {
        match &self.scene {
            Scene::Puzzle(puzzle) if self.leaving_for.is_none() => puzzle.cursor(),
            _ => None,
        }
    }

    /// Whether the ending is on the screen.
    pub const fn has_ended(&self) -> bool {
        matches!(self.scene, Scene::Ending)
    }

    fn enter(&mut self, cx: &mut Context, place: Place) {
        let (scene, tune) = match place {
            Place::Title => (Scene::Title, music::TITLE),
            Place::Choice(selected) => (Scene::Choice(menus::choice(selected)), music::TITLE),
            Place::Puzzle(number) => {
                (Scene::Puzzle(Puzzle::open(cx, PUZZLES[usize::from(number)])), music::PUZZLE)
            }
            Place::Ending => (Scene::Ending, music::ENDING),
        };
        if !matches!(scene, Scene::Puzzle(_))
            && let Some(meadow) = cx.load_level(levels::MEADOW)
        {
            props::spawn_all(&mut cx.world, &meadow);
        }
        cx.audio.play_music(tune);
        (self.scene, self.leaving_for, self.age) = (scene, None, 0);
    }
}

impl Game for Blast {
    type Bodies = Bodies<48>;

    fn start(cx: &mut Context) -> Self {
        let saved = cx.save.load::<Progress>();
        let is_newer = matches!(saved, Err(LoadError::Newer));
        let progress = saved.unwrap_or_default();
        let mut game = Self { scene: Scene::Title, leaving_for: None, progress, age: 0 };
        game.enter(cx, Place::Title);
        if let Some(level) = cx.chosen_level() {
            game.scene = Scene::Puzzle(Puzzle::open(cx, level));
            cx.audio.play_music(music::PUZZLE);
        } else if is_newer {
            game.scene = Scene::NewerSave(Menu::new());
        }
        game
    }

    fn tick(&mut self, cx: &mut Context) {
        self.age += 1;
        if let Some(place) = self.leaving_for {
            if cx.screen.is_faded_out() {
                self.enter(cx, place);
            }
            return;
        }
        if cx.screen.is_hidden() {
            return;
        }
        self.leaving_for = match &mut self.scene {
            Scene::NewerSave(menu) => menus::tick_newer_save(cx, menu),
            Scene::Title => menus::tick_title(cx, &self.progress),
            Scene::Choice(menu) => menus::tick_choice(cx, menu, &self.progress),
            Scene::Puzzle(puzzle) => puzzle.tick(cx, &mut self.progress),
            Scene::Ending => menus::tick_ending(cx, self.age),
        };
        if let Some(place) = self.leaving_for {
            cx.screen.set_transition(match place {
                Place::Puzzle(_) => Transition::Wipe(Facing::Right),
                Place::Title | Place::Choice(_) => Transition::Wipe(Facing::Left),
                Place::Ending => Transition::IrisAt(Vec2::px(120, 80)),
            });
            cx.screen.fade_out(10);
        }
    }

    fn react(&mut self, cx: &mut Context) {
        props::answer_bumps(cx);
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        let face = match &self.scene {
            Scene::Puzzle(puzzle) => puzzle.face(),
            Scene::Ending => Some(sprites::JELLY_HAPPY),
            _ => None,
        };
        props::draw_all(world, canvas, face, self.age);
        if let Scene::Puzzle(puzzle) = &self.scene {
            return puzzle.draw(canvas, self.age);
        }
        let ui = &mut canvas.ui(fonts::TEXT);
        let ui = &mut ui.themed(hud::THEME);
        match &self.scene {
            Scene::NewerSave(menu) => menus::draw_newer_save(ui, menu),
            Scene::Choice(menu) => menus::draw_choice(ui, menu, &self.progress, self.age),
            Scene::Ending => menus::draw_ending(ui, self.age, &self.progress),
            Scene::Title | Scene::Puzzle(_) => menus::draw_title(ui, self.age),
        }
    }

    fn label(&self, body: Body) -> Label {
        let label = Label::new(Kind::of(body).class());
        if body.is_asleep() { label } else { label.in_state("move") }
    }
}
