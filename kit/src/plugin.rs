//! The trait by which a game is put together.

use destructure_engine::prelude::*;

use crate::message::Message;
use crate::play::{Play, View};

/// A part of a game, with its own state. Every method is optional.
///
/// Derive it for a struct of plug-ins, which are then called in their order. Each tick of play:
///
/// 1. calls [`input`](Self::input), and stops there if a plug-in holds it;
/// 2. moves the hero;
/// 3. calls [`tick`](Self::tick), and then [`receive`](Self::receive) for each message;
/// 4. steps the solver, and calls [`react`](Self::react).
///
/// For things that are placed in levels, [`Entity`](crate::Entity) is shorter.
///
/// ```
/// # use destructure_kit::prelude::*;
/// /// Ten seconds to finish, or he loses a heart.
/// #[derive(Default, State)]
/// struct Hurry(Timer);
///
/// impl Plugin for Hurry {
///     fn tick(&mut self, cx: &mut Play) {
///         if self.0.tick() {
///             cx.hurt_hero(1);
///         }
///     }
///
///     fn receive(&mut self, _: &mut Play, message: &Message) {
///         if let Message::Entered = message {
///             self.0 = Timer::new(600);
///         }
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the defaults do nothing, and the names are documentation")]
pub trait Plugin: State + Default {
    /// The classes of its objects and bodies, in lower-case letters and digits. Each has a
    /// [`tag`](crate::tag). A game in which two plug-ins share one does not build:
    ///
    /// ```compile_fail,E0080
    /// # use destructure_kit::prelude::*;
    /// #[derive(Default, State, Plugin)]
    /// struct Twice(Entities<Door>, Entities<Door>);
    /// # impl Rules for Twice {
    /// #     type Bodies = Bodies<8>;
    /// #     const NAME: &str = "Twice";
    /// #     const START: LevelId = LevelId::named("a");
    /// # }
    /// # std::hint::black_box(<Stage<Twice> as Game>::tick as fn(&mut Stage<Twice>, &mut Context));
    /// ```
    const CLASSES: &'static [&'static str] = &[];
    /// The names of the collision layers that it needs: see [`Play::layer`].
    const LAYERS: &'static [&'static str] = &[];

    /// Forgets everything, as a game is begun or loaded. One of over a kilobyte or so should do that in
    /// place, as the console's stack is small.
    fn reset(&mut self) {
        *self = Self::default();
    }

    /// Makes an object of one of its classes. The body that it gives gets that class's tag.
    ///
    /// The stage calls it for a few objects a tick as a room is entered, and removes the bodies when
    /// the room is left.
    fn spawn(&mut self, cx: &mut Play<'_, '_>, object: &Object) -> Option<BodyId> {
        None
    }

    /// Reads the buttons before anything moves. It may change the hero's intent, or [`hold`](Play::hold).
    fn input(&mut self, cx: &mut Play<'_, '_>) {}

    /// Plays a tick, after the hero has moved.
    fn tick(&mut self, cx: &mut Play<'_, '_>) {}

    /// Hears a message, which may be meant for another.
    fn receive(&mut self, cx: &mut Play<'_, '_>, message: &Message) {}

    /// Answers the solver's step. It is also called while play stands still.
    fn react(&mut self, cx: &mut Play<'_, '_>) {}

    /// Draws over the plug-ins before it, and under the hero.
    fn draw(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {}

    /// Draws over everything in the level, and over the UI of the plug-ins before it.
    fn draw_ui(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {}

    /// A body's `state` in a trace, if the body is its own.
    fn state_of(&self, body: Body<'_>) -> Option<&'static str> {
        None
    }
}
