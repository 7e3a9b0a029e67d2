//! The cameras that players have to themselves.

use crate::input::{Player, Players};
use crate::math::Rect;
use crate::state::State;
use crate::video::{Camera, Cuts, Screen};

/// A camera for each player who is given one: `cx.cameras`.
///
/// A player who has none looks through `cx.camera`, and everybody feels that one's shakes. The rules
/// move every camera on every machine, and cannot tell which of them is being looked through.
#[derive(Clone, Debug, State)]
pub struct Cameras {
    is_multiplayer: bool,
    owners: Players,
    /// Those who have been owners in this level, and so have seen other cuts than the shared camera's.
    apart: Players,
    /// The level's, which a camera begins with.
    bounds: Rect,
    views: [OwnView; 4],
}

#[derive(Clone, Debug, State)]
struct OwnView {
    camera: Camera,
    /// Of whichever camera the player looks through.
    cuts: Cuts,
}

impl Cameras {
    pub(super) const fn new(is_multiplayer: bool) -> Self {
        const VIEW: OwnView = OwnView { camera: Camera::new(), cuts: Cuts::NONE };
        Self {
            is_multiplayer,
            owners: Players::NONE,
            apart: Players::NONE,
            bounds: VIEW.camera.bounds(),
            views: [VIEW; 4],
        }
    }

    /// A player's own camera, which they look through from now on: until the next level, or until
    /// they leave. It keeps its dead zone and its look-ahead for good.
    ///
    /// A cut of this camera hides no other player's picture, so
    /// [`is_hidden`](crate::video::Screen::is_hidden) does not tell of it.
    ///
    /// # Panics
    ///
    /// In a game whose [`MULTIPLAYER`](crate::runtime::Game::MULTIPLAYER) is off.
    #[inline]
    pub fn of(&mut self, player: Player) -> &mut Camera {
        if !self.owners.has(player) {
            self.give(player);
        }
        &mut self.views[player.index()].camera
    }

    #[cold]
    fn give(&mut self, player: Player) {
        self.check_is_multiplayer("cx.cameras.of");
        self.owners = self.owners.with(player);
        self.views[player.index()].camera.enter(self.bounds);
    }

    /// A player's own camera, if they have one.
    #[inline]
    pub const fn get(&self, player: Player) -> Option<&Camera> {
        if self.owners.has(player) { Some(&self.views[player.index()].camera) } else { None }
    }

    /// Has a player look through `cx.camera` again.
    pub const fn release(&mut self, player: Player) {
        self.owners = self.owners.without(player);
    }

    pub(crate) fn check_is_multiplayer(&self, call: &str) {
        assert!(
            self.is_multiplayer,
            "`{call}` is for games of several players: add to the `impl Game` \
             `const MULTIPLAYER: Multiplayer = Multiplayer::up_to(2, fonts::TEXT);`"
        );
    }

    /// Starts afresh in a level.
    pub(crate) const fn enter(&mut self, bounds: Rect) {
        (self.owners, self.apart, self.bounds) = (Players::NONE, Players::NONE, bounds);
    }

    /// The camera that a player looks through, and the cuts that they have seen.
    #[inline]
    pub(crate) fn view_of<'a>(
        &'a self,
        viewer: Player,
        shared: &'a Camera,
        screen: &'a Screen,
    ) -> (&'a Camera, &'a Cuts) {
        if !self.apart.has(viewer) {
            return (shared, screen.cuts());
        }
        (self.get(viewer).unwrap_or(shared), &self.views[viewer.index()].cuts)
    }

    /// Comes between the shared camera's `end_tick` and the screen's. Gives an area that holds all
    /// that these players see.
    #[inline]
    pub(super) fn end_tick(&mut self, players: Players, shared: &Camera, screen: &Screen) -> Rect {
        if self.owners.is_empty() && self.apart.is_empty() {
            return shared.view();
        }
        self.move_own(shared, screen);
        let views = players.iter().map(|player| self.get(player).unwrap_or(shared).view());
        views.reduce(Rect::union).unwrap_or_else(|| shared.view())
    }

    #[inline(never)]
    fn move_own(&mut self, shared: &Camera, screen: &Screen) {
        for player in self.owners.minus(self.apart) {
            self.views[player.index()].cuts = *screen.cuts();
            self.apart = self.apart.with(player);
        }
        for player in self.apart {
            let OwnView { camera, cuts } = &mut self.views[player.index()];
            if self.owners.has(player) {
                camera.end_tick_beside(shared);
                screen.note_own_cuts(camera, cuts);
            } else {
                screen.note_own_cuts(shared, cuts);
            }
        }
    }
}
