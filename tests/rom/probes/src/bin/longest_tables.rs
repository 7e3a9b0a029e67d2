//! A game with a sound, whose picture keeps still. The pack says whether it has the longest tables of
//! scanlines that there can be, and whether it has frames that are late.

#![no_std]
#![no_main]

use destructure_engine::assets::{AffineId, DataId};
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;
use destructure_engine::video::{Floor, Gradient, Shade};

destructure_gba::entry!(Still);

#[derive(State)]
struct Still {
    has_tables: bool,
    is_late: bool,
}

impl Game for Still {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context<'_>) -> Self {
        let has = |name| cx.assets.record(DataId::named(name)).is_some();
        let this = Self { has_tables: has("tables"), is_late: has("late") };
        if this.has_tables {
            let floor = Floor::new(AffineId::named("track")).eye(Vec2::ZERO, Angle::degrees(30));
            cx.screen.set_floor(floor.repeating());
            cx.screen.set_gradient(Gradient::new(Colour::WHITE, Colour::BLACK));
            cx.screen.set_shade(Shade::darkness(ratio(1, 2)));
        }
        this
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if cx.ticks().is_multiple_of(10) {
            cx.audio.play(SoundId::named("star"));
        }
        // Up to five frames, ending on any line.
        let turns = if self.is_late { cx.ticks() * 7919 % 99_000 } else { 0 };
        (0..turns).for_each(|turn| _ = core::hint::black_box(turn));
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        if self.has_tables {
            canvas.light(Vec2::px(100, 70), px(50));
        }
    }
}
