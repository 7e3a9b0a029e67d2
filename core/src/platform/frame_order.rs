//! The order of a frame's work, which every platform follows.

use core::borrow::BorrowMut;

use crate::assets::Pack;
use crate::audio::Audio;
use crate::input::{Input, Player};
use crate::multiplayer::panel::Panel;
use crate::physics::World;
use crate::profile::scoped;
use crate::runtime::{Game, Hot, Simulation};
use crate::save::{AnySlots, Save};
use crate::video::{Canvas, Renderer};

/// What a machine does for a game. None of it reaches the game's state.
pub trait Platform {
    /// Who sees the picture and hears the sound. Another viewer needs a new renderer.
    fn viewer(&self) -> Player {
        Player::One
    }

    /// Mixes one tick's sound.
    fn play_sound(&mut self, audio: &Audio, pack: &Pack);

    /// Draws over the game, as a debug view does.
    fn draw_over(&mut self, _world: &World<'_>, _canvas: &mut Canvas<'_>) {}

    /// Writes the save out if it has changed, now or on a later frame.
    fn keep_save(&mut self, save: &Save);

    /// The same for the slots, of a game that has them.
    fn keep_slots(&mut self, slots: &dyn AnySlots);

    /// How many more cycles of this frame may go to inflating art ahead of need.
    fn spare_cycles(&mut self) -> u32;

    /// Waits until the renderer's frame is due, and makes its changes.
    fn show<G: Game, H: BorrowMut<Hot<G>>>(
        &mut self,
        shown: &Simulation<G, H>,
        renderer: &Renderer,
    );
}

/// Does one frame's work: tick, sound, render, save, stream, show. With no renderer there is no
/// picture, and the game cannot tell.
///
/// Sound is first, as it is what a late frame would spoil most. Saving and streaming are last, as
/// they take only the time that is left.
#[inline(always)]
pub fn run_frame<G: Game, H: BorrowMut<Hot<G>>>(
    simulation: &mut Simulation<G, H>,
    input: Input,
    renderer: Option<&mut Renderer>,
    platform: &mut impl Platform,
) {
    scoped("tick", || apart(|| simulation.tick(input)));
    scoped("sound", || {
        simulation.listen(platform.viewer(), |audio, pack| platform.play_sound(audio, pack));
    });
    match renderer {
        Some(renderer) => finish_frame(simulation, renderer, platform),
        None => keep_saves(simulation, platform),
    }
}

/// The steps of [`run_frame`] from the render on: also for showing a state that did not come from a tick.
#[inline(always)]
pub fn finish_frame<G: Game, H: BorrowMut<Hot<G>>>(
    simulation: &mut Simulation<G, H>,
    renderer: &mut Renderer,
    platform: &mut impl Platform,
) {
    scoped("render", || {
        apart(|| {
            let viewer = platform.viewer();
            simulation
                .render_under(renderer, viewer, |world, canvas| platform.draw_over(world, canvas));
        });
    });
    apart(|| keep_saves(simulation, platform));
    scoped("stream", || apart(|| renderer.stream(|| platform.spare_cycles())));
    apart(|| platform.show(simulation, renderer));
}

/// A frame with no tick, which shows a lobby or a notice over the game.
pub fn show_panel<G: Game, H: BorrowMut<Hot<G>>>(
    simulation: &mut Simulation<G, H>,
    renderer: &mut Renderer,
    platform: &mut impl Platform,
    panel: &Panel<'_>,
) {
    apart(|| simulation.render_panel(renderer, platform.viewer(), panel));
    apart(|| renderer.stream(|| platform.spare_cycles()));
    apart(|| platform.show(simulation, renderer));
}

#[inline(always)]
fn keep_saves<G: Game, H: BorrowMut<Hot<G>>>(
    simulation: &Simulation<G, H>,
    platform: &mut impl Platform,
) {
    platform.keep_save(simulation.save());
    if let Some(slots) = simulation.game().save_slots() {
        scoped("slots", || platform.keep_slots(slots));
    }
}

/// Does some work in a stack frame of its own, so that no other work has to run on top of it.
#[inline(never)]
fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}
