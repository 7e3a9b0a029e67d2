//! Numbers that outlast the power.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Tally);

#[derive(Default, State)]
struct Tally {
    presses: u32,
    /// New in version 2.
    boots: u16,
}

impl SaveData for Tally {
    const GAME: &str = "Tally";
    const VERSION: u16 = 2;

    fn migrate(_version: u16, old: &mut Reader) -> Option<Self> {
        Some(Self { presses: old.read().ok()?, boots: 0 })
    }
}

impl Game for Tally {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        cx.screen.set_backdrop(Colour::rgb(40, 64, 112));
        let mut tally: Self = cx.save.load().unwrap_or_default();
        tally.boots = tally.boots.saturating_add(1);
        // This fails, and changes nothing, if a newer version of the game made the save.
        cx.save.store(&tally).ok();
        tally
    }

    fn tick(&mut self, cx: &mut Context) {
        if cx.pad().pressed(Button::A) {
            self.presses += 1;
            cx.save.store(self).ok();
        }
        if cx.pad().pressed(Button::Select) {
            cx.save.erase();
            *self = Self::default();
        }
    }

    fn draw(&self, _world: &World, canvas: &mut Canvas) {
        let Self { presses, boots } = self;
        let text = format_args!("Switched on: {boots}\nA pressed: {presses}\n\nSelect erases");
        canvas.ui(fonts::TEXT).label(Vec2::px(72, 52), text);
    }
}
