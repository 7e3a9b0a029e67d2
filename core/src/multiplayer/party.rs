//! The state that only a game for several has: who is playing, and through which cameras.

use super::cameras::Cameras;
use super::settings::Multiplayer;
use crate::input::{Buttons, Input, Player, Players};
use crate::math::Rect;
use crate::state::State;
use crate::video::{Camera, Cuts, Screen};

#[derive(Clone, State)]
pub struct Party {
    pub presence: Presence,
    pub cameras: Cameras,
}

/// Who is playing on this tick, and who was on the one before.
#[derive(Clone, State)]
pub struct Presence {
    pub now: Players,
    pub before: Players,
    /// Whether this tick has asked for the lobby.
    pub wants_lobby: bool,
}

impl Party {
    pub const fn new(settings: Multiplayer) -> Self {
        let first = Players::first(1);
        let presence = Presence { now: first, before: first, wants_lobby: false };
        Self { presence, cameras: Cameras::new(settings.is_on()) }
    }

    #[inline]
    pub fn begin_tick(&mut self, input: Input, settings: Multiplayer, screen: &Screen, tick: u32) {
        let Presence { now, before, wants_lobby } = &mut self.presence;
        // What `start` asked for comes with the first tick.
        *wants_lobby &= tick == 1;
        *before = *now;
        for player in Player::ALL.into_iter().take(settings.most()) {
            if input.leaves(player) {
                *now = now.without(player);
                self.cameras.release(player);
            } else if !now.has(player) && (input.joins(player) || input.of(player) != Buttons::NONE)
            {
                *now = now.with(player);
                self.cameras.seat(player, screen);
            }
        }
    }

    /// Comes between the shared camera's `end_tick` and the screen's. Gives an area that holds all
    /// that anybody sees.
    #[inline]
    pub fn end_tick(&mut self, shared: &Camera, screen: &Screen) -> Rect {
        self.cameras.end_tick(self.presence.now, shared, screen)
    }

    /// The camera that a player looks through, and its cuts.
    #[inline]
    pub fn view_of<'a>(
        &'a self,
        viewer: Player,
        shared: &'a Camera,
        screen: &'a Screen,
    ) -> (&'a Camera, &'a Cuts) {
        if !self.presence.now.has(viewer) {
            return (shared, screen.cuts());
        }
        (self.cameras.get(viewer).unwrap_or(shared), self.cameras.cuts_of(viewer))
    }
}
