//! The trait that a game implements.

use super::context::Context;
use crate::memory::MemoryPlan;
use crate::multiplayer::Multiplayer;
use crate::physics::{Body, Capacity, World};
use crate::save::AnySlots;
use crate::state::State;
use crate::video::Canvas;

/// A game: its own state, its rules, and how it looks.
///
/// Each tick moves the lifts, calls [`tick`](Self::tick), runs the solver, calls
/// [`react`](Self::react), and then moves the camera and the particles.
pub trait Game: State {
    /// How many bodies it has room for, such as `Bodies<64>`.
    type Bodies: Capacity;

    /// How it shares out the console's memory.
    const MEMORY: MemoryPlan = MemoryPlan::DEFAULT;

    /// How many can [play together](crate::multiplayer).
    const MULTIPLAYER: Multiplayer = Multiplayer::OFF;

    /// The game at power-on.
    fn start(cx: &mut Context<'_>) -> Self;

    /// Goes on with the start, once the game is in its place. Changing a large state in `start` would
    /// take a second copy of it, which the console may have no room for.
    fn after_start(&mut self, _cx: &mut Context<'_>) {}

    /// Reads the buttons and moves the characters.
    fn tick(&mut self, cx: &mut Context<'_>);

    /// Answers what the solver has just done: `cx.world` holds this tick's contacts.
    fn react(&mut self, _cx: &mut Context<'_>) {}

    /// Draws the sprites. The level and the particles draw themselves.
    fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>);

    /// The game's [`Slots`](crate::save::Slots), if it has any: `Some(&self.slots)`. This is how they
    /// reach the save memory, so a game that opens slots and does not give them here panics at once.
    fn save_slots(&self) -> Option<&dyn AnySlots> {
        None
    }

    /// Reads again whatever the game has copied from its assets, such as the world's gravity.
    ///
    /// Only the workbench calls it, after each reload. It renews each `Tuning` by itself, or warns.
    fn assets_changed(&mut self, _cx: &mut Context<'_>) {}

    /// Makes the objects of the present level again: its file was saved with others.
    ///
    /// Only the workbench calls it, and then puts the hero and the camera back where they were.
    /// By default the game starts afresh, with this level as its [`Context::chosen_level`]. Write
    /// your own to keep a score, say.
    fn objects_changed(&mut self, cx: &mut Context<'_>) {
        cx.world.clear();
        *self = Self::start(cx);
        self.after_start(cx);
    }

    /// Whether it makes anything of a level's objects of a class. The desktop warns of those that it does not.
    fn spawns(_class: &str) -> bool {
        true
    }

    /// What a trace calls a body. The workbench takes the `player` for the hero.
    fn label(&self, _body: Body<'_>) -> Label {
        Label::new("body")
    }
}

/// A body's `kind` and `state` in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    kind: &'static str,
    state: &'static str,
}

impl Label {
    /// A body of this class, in the state `idle`.
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, state: "idle" }
    }

    /// In another state: one lower-case word.
    pub const fn in_state(self, state: &'static str) -> Self {
        Self { state, ..self }
    }

    /// The body's class.
    pub const fn kind(self) -> &'static str {
        self.kind
    }

    /// What it is doing.
    pub const fn state(self) -> &'static str {
        self.state
    }
}
