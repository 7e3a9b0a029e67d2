//! The helpers that the tests are written with.
//!
//! A test draws a level (see `destructure_format::sketch`), and gets a [`Scene`] for each subpixel
//! offset and for the level's mirror image. A mirrored scene turns what it is told and what it
//! reports, so that a test is written once, left to right.

use std::ops::Deref;

pub use destructure_engine::input::Button::{A, B, Down, Left, R, Right, Up};
use destructure_engine::level::Slope;
pub use destructure_engine::prelude::*;
use destructure_engine::state::Checksum;
use destructure_format::{LevelRecord, sketch};

use super::harness::Harness;
pub use super::harness::{Action, HERO};

pub const NOTHING: Buttons = Buttons::NONE;
pub const WALK: Fix = ratio(332, 256);

/// Every scene of a drawing, with the classic tuning.
pub fn scenes(drawing: &str) -> impl Iterator<Item = Scene> + use<> {
    tuned(Tuning::CLASSIC, drawing)
}

pub fn tuned(tuning: Tuning, drawing: &str) -> impl Iterator<Item = Scene> + use<> {
    let record = sketch(drawing);
    [false, true].into_iter().flat_map(move |mirrored| {
        let (drawn, tuning) = (TestLevel::new(&record, mirrored), tuning.clone());
        (0..super::OFFSETS).map(move |n| Scene::new(&drawn, &tuning, ratio(n, super::OFFSETS)))
    })
}

/// The classic tuning, changed.
pub fn classic_but(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = Tuning::CLASSIC;
    change(&mut tuning);
    tuning
}

/// A level, or its mirror image.
pub struct TestLevel {
    record: &'static LevelRecord,
    level: Level,
    mirrored: bool,
}

impl TestLevel {
    pub fn new(record: &LevelRecord, mirrored: bool) -> Self {
        let mut record = record.clone();
        for row in record.tiles.chunks_mut(record.columns.into()).filter(|_| mirrored) {
            row.reverse();
            for tile in row {
                *tile = match tile.slope() {
                    Some(Slope { left, right }) => Tile::sloped(Slope { left: right, right: left }),
                    None => tile.conveying(-tile.conveyor_speed()),
                };
            }
        }
        Self { level: record.open(), record: Box::leak(Box::new(record)), mirrored }
    }
}

/// All that was done in a scene, with the checksum of the harness after each action.
#[allow(dead_code, reason = "only the tests that run on the console read it")]
pub struct Recording {
    pub level: &'static LevelRecord,
    pub tuning: Tuning,
    pub actions: Vec<(Action, Checksum)>,
}

pub struct Scene {
    bodies: Box<Bodies<32>>,
    harness: Harness,
    recording: Recording,
    /// The level's width, if it is mirrored.
    mirror: Option<Fix>,
    /// How far he started to the right of his place in the drawing: under a pixel.
    pub offset: Fix,
}

/// The hero after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    pub rect: Rect,
    /// How far his feet went in the tick.
    pub moved: Vec2,
    pub mode: Mode,
    pub facing: Facing,
    pub grounded: bool,
    pub events: Events,
}

impl Snapshot {
    pub fn feet(&self) -> Fix {
        self.rect.max.y
    }
}

impl Scene {
    pub fn new(drawn: &TestLevel, tuning: &Tuning, offset: Fix) -> Self {
        let mut scene = Self {
            bodies: Box::default(),
            harness: Harness::new(tuning.clone()),
            recording: Recording {
                level: drawn.record,
                tuning: tuning.clone(),
                actions: Vec::new(),
            },
            mirror: drawn.mirrored.then(|| drawn.level.bounds().max.x),
            offset,
        };
        scene.bodies.world().load(&drawn.level);
        if drawn.mirrored {
            scene.act(Action::Crowd);
        }
        for object in drawn.level.objects_of("crate") {
            scene.act(Action::Crate(object.rect()));
        }
        for object in drawn.level.objects_of("ball") {
            scene.act(Action::Ball(object.rect()));
        }
        if let Some(start) = drawn.level.objects_of("player").next() {
            scene.enter(start.feet());
        }
        scene
    }

    /// Starts him again at a place, plus the scene's offset.
    pub fn enter(&mut self, feet: Vec2) -> Snapshot {
        let feet = feet + Vec2::new(self.offset, Fix::ZERO);
        self.act(Action::Enter { feet, facing: Facing::Right })
    }

    /// Adds a solid lift that goes there and back.
    pub fn lift(&mut self, rect: Rect, (dx, dy): (i32, i32), speed: Fix) {
        self.act(Action::Lift { rect, travel: Vec2::px(dx, dy), speed, one_way: false });
    }

    /// Holds buttons for some ticks.
    pub fn hold(&mut self, buttons: impl Into<Buttons>, ticks: usize) -> Path {
        self.repeat(Action::Tick(buttons.into()), ticks)
    }

    /// Holds buttons for one tick.
    pub fn tap(&mut self, buttons: impl Into<Buttons>) -> Snapshot {
        self.act(Action::Tick(buttons.into()))
    }

    /// Holds buttons until something is true, which must be within ten seconds.
    #[track_caller]
    pub fn until(&mut self, buttons: impl Into<Buttons>, done: impl Fn(&Snapshot) -> bool) -> Path {
        let (buttons, mut path) = (buttons.into(), Vec::new());
        while !path.last().is_some_and(&done) {
            assert!(path.len() < 600, "it never happened, and he ended as {:?}", path.last());
            path.push(self.tap(buttons));
        }
        Path(path)
    }

    pub fn repeat(&mut self, action: Action, ticks: usize) -> Path {
        Path((0..ticks).map(|_| self.act(action)).collect())
    }

    pub fn act(&mut self, action: Action) -> Snapshot {
        let (before, action) = (self.now(), self.mirror_action(action));
        self.harness.apply(&mut self.bodies.world(), action);
        self.recording.actions.push((action, Checksum::of(&self.harness.hero)));
        let after = self.now();
        Snapshot { moved: after.rect.feet() - before.rect.feet(), ..after }
    }

    pub fn now(&self) -> Snapshot {
        let hero = self.harness.hero.as_ref();
        Snapshot {
            rect: self.mirror_rect(hero.map_or(Rect::default(), Character::rect)),
            moved: Vec2::ZERO,
            mode: hero.map_or(Mode::Dead, Character::mode),
            facing: self.mirror_facing(hero.map_or(Facing::Right, Character::facing)),
            grounded: hero.is_some_and(Character::is_grounded),
            events: self.harness.events,
        }
    }

    /// The crates and lifts, in the order they were added.
    pub fn props(&mut self) -> Vec<Rect> {
        let world = self.bodies.world();
        let props = world.bodies().filter(|body| body.kind() != BodyKind::Character);
        let rects: Vec<_> = props.map(|body| body.rect()).collect();
        rects.into_iter().map(|rect| self.mirror_rect(rect)).collect()
    }

    /// Asks about him directly. The answer is not turned.
    pub fn ask<T>(&mut self, question: impl FnOnce(&mut Character, &mut World<'_>) -> T) -> T {
        question(self.harness.hero.as_mut().expect("there is a player"), &mut self.bodies.world())
    }

    /// What turns a sideways answer of [`ask`](Self::ask).
    pub fn sign(&self) -> i32 {
        if self.mirror.is_some() { -1 } else { 1 }
    }

    fn mirror_action(&self, action: Action) -> Action {
        let Some(width) = self.mirror else { return action };
        let flip = |vector: Vec2| Vec2::new(-vector.x, vector.y);
        match action {
            Action::Enter { feet, facing } => {
                Action::Enter { feet: Vec2::new(width - feet.x, feet.y), facing: facing.opposite() }
            }
            Action::Crate(rect) => Action::Crate(self.mirror_rect(rect)),
            Action::Ball(rect) => Action::Ball(self.mirror_rect(rect)),
            Action::Lift { rect, travel, speed, one_way } => {
                Action::Lift { rect: self.mirror_rect(rect), travel: flip(travel), speed, one_way }
            }
            Action::Tiles(area, tile) => Action::Tiles(self.mirror_rect(area), tile),
            Action::Launch(velocity) => Action::Launch(flip(velocity)),
            Action::Drive(velocity) => Action::Drive(flip(velocity)),
            Action::Tick(held) if held.has(Left) != held.has(Right) => {
                let other = if held.has(Left) { Right } else { Left };
                Action::Tick(held.without(Left).without(Right).with(other))
            }
            Action::Weight { rect, mass } => Action::Weight { rect: self.mirror_rect(rect), mass },
            Action::Rope { pin, knots } => {
                Action::Rope { pin: Vec2::new(width - pin.x, pin.y), knots }
            }
            Action::Tether(pin) => Action::Tether(Vec2::new(width - pin.x, pin.y)),
            Action::Throw(velocity) => Action::Throw(flip(velocity)),
            _ => action,
        }
    }

    fn mirror_rect(&self, Rect { min, max }: Rect) -> Rect {
        let (left, right) = self.mirror.map_or((min.x, max.x), |it| (it - max.x, it - min.x));
        Rect { min: Vec2::new(left, min.y), max: Vec2::new(right, max.y) }
    }

    fn mirror_facing(&self, facing: Facing) -> Facing {
        if self.mirror.is_some() { facing.opposite() } else { facing }
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("with offset {}, mirrored: {}", self.offset, self.mirror.is_some());
        } else {
            super::check_recording(&self.recording);
        }
    }
}

/// The hero after each of some ticks.
#[derive(Debug, PartialEq)]
pub struct Path(Vec<Snapshot>);

impl Path {
    /// Asserts something of every tick.
    #[track_caller]
    pub fn always(&self, holds: impl Fn(&Snapshot) -> bool) -> &Self {
        if let Some(tick) = self.iter().position(|snapshot| !holds(snapshot)) {
            panic!("not so on tick {}: {:#?}", tick + 1, &self[tick.saturating_sub(1)..=tick]);
        }
        self
    }

    pub fn end(&self) -> Snapshot {
        *self.last().expect("a path has a tick")
    }

    pub fn count(&self, event: Event) -> usize {
        self.iter().filter(|snapshot| snapshot.events.has(event)).count()
    }

    /// How far above their start his feet came.
    pub fn height(&self) -> Fix {
        let start = self[0].feet() - self[0].moved.y;
        self.iter().map(|snapshot| start - snapshot.feet()).fold(Fix::ZERO, Fix::max)
    }
}

impl Deref for Path {
    type Target = [Snapshot];

    fn deref(&self) -> &[Snapshot] {
        &self.0
    }
}
