//! The few things that a game says beside its plug-ins.

use destructure_engine::memory::MemoryPlan;
use destructure_engine::physics::Capacity;
use destructure_engine::prelude::*;

use crate::cue::Cue;
use crate::message::Message;
use crate::play::{Play, View};
use crate::plugin::Plugin;
use crate::style::Style;

/// Makes a game of a [`Plugin`], which is usually a struct of others.
///
/// Its methods are the place for what concerns several of those, as they have the whole struct.
#[expect(unused_variables, reason = "the defaults do nothing, and the names are documentation")]
pub trait Rules: Plugin {
    /// How many bodies it has room for, such as `Bodies<64>`.
    type Bodies: Capacity;

    /// Tells this game's saves from another's. Never change it.
    const NAME: &'static str;
    /// The level that a new game begins in.
    const START: LevelId;
    /// How many can play together, up to 4. Each has a hero, and a camera.
    ///
    /// In a plug-in, `cx.hero` is then the one whose touch is being answered, and at other times any one
    /// who is alive. [`Play::each_hero`] and [`Play::nearest_hero`] reach the rest.
    const PLAYERS: usize = 1;
    /// The hero's health.
    const HEARTS: u8 = 3;
    /// How many lives he begins with, if they are counted.
    const LIVES: Option<u8> = None;
    /// The look of menus and dialogue.
    const STYLE: Style = Style::DEFAULT;
    /// How it shares out the console's memory. A dialogue on a panel of art needs most of this stack;
    /// without one, 4 KB will do, which leaves more to a game of very many bodies.
    const MEMORY: MemoryPlan = MemoryPlan::DEFAULT.with_stack(7 * 1024);

    /// Called as a game is begun or loaded, once the plug-ins have been [`reset`](Plugin::reset).
    fn on_begin(&mut self, cx: &mut Play<'_, '_>) {}

    /// Called in each tick of play, after the hero has moved and before the plug-ins do.
    fn on_tick(&mut self, cx: &mut Play<'_, '_>) {}

    /// Called for each message, after the plug-ins have received it.
    fn on_message(&mut self, cx: &mut Play<'_, '_>, message: &Message) {}

    /// Draws a score or the like, under the plug-ins' own UI.
    fn draw_hud(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {}

    /// Draws over an [`Adventure`](crate::Adventure)'s ending, whose own words are below y = 120.
    fn draw_ending(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {}

    /// The effect and the sound of a cue: by default, those of its name.
    fn cue(cue: Cue) -> (EffectId, Sound) {
        cue.named()
    }
}
