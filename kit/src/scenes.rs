//! A game's screens, and the ways from one to another.

use destructure_engine::prelude::*;
use destructure_engine::video::Transition;

/// How long a screen takes to be covered.
const FADE_TICKS: u16 = 16;

/// A game's screens, usually as the variants of one enum. `Shared` is what they all work on, such as the
/// game's [`Stage`](crate::Stage).
pub trait Scene<Shared>: State {
    /// Sets up a scene that is the first, or is reached by [`Change::Go`], while the screen is covered.
    /// Load a level or show a picture here, which uncovers it again.
    fn enter(&mut self, cx: &mut Context<'_>, shared: &mut Shared);

    /// Plays a tick of the scene that is on top.
    fn tick(&mut self, cx: &mut Context<'_>, shared: &mut Shared) -> Option<Change<Self>>;

    /// Draws it. Those that lie under another are drawn first.
    fn draw(&self, shared: &Shared, is_on_top: bool, canvas: &mut Canvas<'_>);
}

/// Where a [`Scene`] leads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Change<S> {
    /// Covers the screen, leaves every scene, and enters this one.
    Go(S, Transition),
    /// Puts this one in the place of the top one, at once.
    Swap(S),
    /// Lays this one over the rest, which stand still, as the world does. Past four, it is a `Swap`.
    Push(S),
    /// Takes the top one away, unless it is the last.
    Pop,
}

/// The scene that is shown, and those that it lies over.
#[derive(Clone, State)]
pub struct Scenes<S> {
    under: List<S, 3>,
    top: S,
    /// What is entered once the screen is covered.
    next: Option<S>,
}

impl<S> Scenes<S> {
    /// With its first scene, which is yet to be [`enter`](Self::enter)ed.
    pub const fn new(first: S) -> Self {
        Self { under: List::new(), top: first, next: None }
    }

    /// Call it in `Game::after_start`.
    pub fn enter<Shared>(&mut self, cx: &mut Context<'_>, shared: &mut Shared)
    where
        S: Scene<Shared>,
    {
        self.top.enter(cx, shared);
    }

    /// Call it in `Game::tick`.
    #[inline]
    pub fn tick<Shared>(&mut self, cx: &mut Context<'_>, shared: &mut Shared)
    where
        S: Scene<Shared>,
    {
        if self.next.is_some() {
            self.go_on(cx, shared);
        } else if let Some(change) = self.top.tick(cx, shared) {
            self.change(cx, change);
        }
    }

    #[inline(never)]
    fn go_on<Shared>(&mut self, cx: &mut Context<'_>, shared: &mut Shared)
    where
        S: Scene<Shared>,
    {
        if let Some(next) = self.next.take_if(|_| cx.screen.is_faded_out()) {
            self.under.clear();
            self.top = next;
            cx.world.set_paused(false);
            self.top.enter(cx, shared);
        } else if !cx.screen.is_fading() {
            // A scene's own fade has undone this one.
            cx.screen.fade_out(FADE_TICKS);
        }
    }

    #[inline(never)]
    fn change(&mut self, cx: &mut Context<'_>, change: Change<S>) {
        match change {
            Change::Go(scene, transition) => {
                self.next = Some(scene);
                cx.screen.set_transition(transition);
                cx.screen.fade_out(FADE_TICKS);
                cx.world.set_paused(true);
            }
            Change::Swap(scene) => self.top = scene,
            Change::Push(scene) => {
                self.under.push(core::mem::replace(&mut self.top, scene)).ok();
                cx.world.set_paused(true);
            }
            Change::Pop => {
                if let Some(scene) = self.under.pop() {
                    self.top = scene;
                    cx.world.set_paused(!self.under.is_empty());
                }
            }
        }
    }

    /// Call it in `Game::draw`.
    #[inline]
    pub fn draw<Shared>(&self, shared: &Shared, canvas: &mut Canvas<'_>)
    where
        S: Scene<Shared>,
    {
        self.under.iter().for_each(|scene| scene.draw(shared, false, canvas));
        self.top.draw(shared, true, canvas);
    }

    /// The scene that is on top.
    pub const fn top(&self) -> &S {
        &self.top
    }

    /// Whether the screen is being covered, on the way to another.
    pub const fn is_leaving(&self) -> bool {
        self.next.is_some()
    }
}
