//! What a room's own properties ask for: darkness and music.

use destructure_engine::prelude::*;
use destructure_engine::video::Shade;

use crate::message::Message;
use crate::play::{Play, View};
use crate::plugin::Plugin;

/// How dark it gets, in sixteenths. It takes as many ticks to get there.
const DARKEST: u8 = 12;
const LAMP: Fix = px(52);

/// In a room or a level with the property `dark`, the hero sees by a lamp.
#[derive(Clone, Default, State)]
pub struct Darkness {
    sixteenths: u8,
    wanted: u8,
}

impl Darkness {
    fn shade(&mut self, cx: &mut Play<'_, '_>, sixteenths: u8) {
        self.sixteenths = sixteenths;
        cx.screen.set_shade(Shade::darkness(px(sixteenths.into()) >> 4));
    }
}

impl Plugin for Darkness {
    fn receive(&mut self, cx: &mut Play<'_, '_>, message: &Message) {
        if let Message::Entered = message {
            self.wanted = if cx.property("dark") == Some(true) { DARKEST } else { 0 };
            // A level is loaded with no shade.
            if cx.screen.is_hidden() && self.sixteenths.max(self.wanted) > 0 {
                self.shade(cx, self.wanted);
            }
        }
    }

    #[inline]
    fn react(&mut self, cx: &mut Play<'_, '_>) {
        let now = self.sixteenths;
        if now != self.wanted {
            self.shade(cx, self.wanted.clamp(now.saturating_sub(1), now + 1));
        }
    }

    #[inline]
    fn draw(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        if self.sixteenths > 0 {
            // A player who is down watches a partner.
            let lit = [view.hero, view.leader].into_iter().find(|hero| hero.is_alive());
            canvas.light(lit.unwrap_or(view.hero).centre(), LAMP);
        }
    }
}

/// Plays the tune that a room or a level names in its property `music`. Without one, the last goes on.
#[derive(Clone, Default, State)]
#[non_exhaustive]
pub struct Music;

impl Plugin for Music {
    fn receive(&mut self, cx: &mut Play<'_, '_>, message: &Message) {
        if let Message::Entered = message
            && let Some(tune) = cx.property("music")
        {
            cx.audio.play_music(tune);
        }
    }
}
