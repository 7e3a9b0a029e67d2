//! The state that only a game for several has: who is playing, and through which cameras.

use super::cameras::Cameras;
use super::settings::Multiplayer;
use crate::input::{Buttons, Input, Player, Players};
use crate::math::Rect;
use crate::state::State;
use crate::video::{Camera, Screen};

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
    pub fn begin_tick(&mut self, input: Input, settings: Multiplayer, tick: u32) {
        let Presence { now, before, wants_lobby } = &mut self.presence;
        // What `start` asked for comes with the first tick.
        *wants_lobby &= tick == 1;
        *before = *now;
        for player in Player::ALL.into_iter().take(settings.most()) {
            if input.leaves(player) {
                *now = now.without(player);
                self.cameras.release(player);
            } else if input.joins(player) || input.of(player) != Buttons::NONE {
                *now = now.with(player);
            }
        }
    }

    /// Comes between the shared camera's `end_tick` and the screen's. Gives an area that holds all
    /// that anybody sees.
    #[inline]
    pub fn end_tick(&mut self, shared: &Camera, screen: &Screen) -> Rect {
        self.cameras.end_tick(self.presence.now, shared, screen)
    }
}
