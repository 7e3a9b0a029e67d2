//! Games at the edges of the console's memory, for both platforms.

use destructure_engine::memory::{MemoryPlan, kernel};
use destructure_engine::prelude::*;
use foundry::Foundry;

/// Moves a square. It has no bodies, level, text, particles, sound or save.
#[derive(State)]
pub struct Bare(Vec2);

impl Game for Bare {
    type Bodies = Bodies<1>;
    const MEMORY: MemoryPlan = MemoryPlan::DEFAULT.with_art_cache(48 * 1024);

    fn start(cx: &mut Context<'_>) -> Self {
        cx.screen.set_backdrop(Colour::rgb(0, 0, 128));
        Self(Vec2::ZERO)
    }

    fn tick(&mut self, _: &mut Context<'_>) {
        self.0 += Vec2::px(1, 1);
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        canvas.fill(Rect::new(self.0, Vec2::px(16, 16)), Colour::WHITE);
    }
}

/// Foundry, and a diary that brings its state to 96 KB.
#[derive(State)]
pub struct LargeState {
    /// The game.
    pub foundry: Foundry,
    diary: [u32; 11_100],
}

impl Game for LargeState {
    type Bodies = <Foundry as Game>::Bodies;

    fn start(cx: &mut Context<'_>) -> Self {
        Self { foundry: Foundry::start(cx), diary: [0; _] }
    }

    fn after_start(&mut self, cx: &mut Context<'_>) {
        self.foundry.after_start(cx);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.diary[cx.ticks() as usize * 251 % self.diary.len()] += cx.ticks();
        self.foundry.tick(cx);
    }

    fn react(&mut self, cx: &mut Context<'_>) {
        self.foundry.react(cx);
    }

    fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.foundry.draw(world, canvas);
    }
}

/// Foundry with kernels of its own, and so large a stack that the overlays all share one place.
///
/// L makes a kernel panic.
#[derive(State)]
pub struct SmallIwram {
    /// The game.
    pub foundry: Foundry,
    heat: Heat,
}

#[derive(State)]
struct Heat([u8; 16]);

impl Heat {
    #[kernel(tick)]
    fn warm(&mut self, at: usize, by: u8) {
        self.0[at] = self.0[at].wrapping_add(by);
        cool(&mut self.0);
    }
}

#[kernel(tick)]
fn cool<const N: usize>(cells: &mut [u8; N]) {
    for cell in cells {
        *cell -= *cell >> 3;
    }
}

#[kernel(draw)]
fn width(Heat(cells): &Heat, at: usize) -> i32 {
    1 + i32::from(cells[at % 16] >> 3)
}

impl Game for SmallIwram {
    type Bodies = <Foundry as Game>::Bodies;
    const MEMORY: MemoryPlan = MemoryPlan::DEFAULT.with_stack(11_600);

    fn start(cx: &mut Context<'_>) -> Self {
        Self { foundry: Foundry::start(cx), heat: Heat([0; _]) }
    }

    fn after_start(&mut self, cx: &mut Context<'_>) {
        self.foundry.after_start(cx);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let at = if cx.pad().held(Button::L) { 99 } else { cx.ticks() as usize % 16 };
        self.heat.warm(at, cx.ticks() as u8);
        self.foundry.tick(cx);
    }

    fn react(&mut self, cx: &mut Context<'_>) {
        self.foundry.react(cx);
    }

    fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.foundry.draw(world, canvas);
        // Any phase may call any kernel, even between two of the engine's.
        let mut heat = Heat(self.heat.0);
        cool(&mut heat.0);
        let size = Vec2::px(width(&heat, canvas.ticks() as usize), 4);
        canvas.fill(Rect::new(canvas.view().min, size), Colour::WHITE);
    }
}
