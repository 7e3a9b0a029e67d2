//! A game that does what a script in its pack says, on the console and on the desktop alike.

use destructure_engine::assets::{DataId, PictureId};
use destructure_engine::level::{Cells, Look};
use destructure_engine::prelude::*;
use destructure_engine::state::Reader;

/// Where the script is: [`Step`]s, one after the other.
pub const SCRIPT: DataId = DataId::named("tour");

/// One thing to do. Only `Go` takes time.
#[derive(Clone, Copy, Debug, State)]
pub enum Step {
    /// Loads a level.
    Load(LevelId),
    /// Moves what the camera follows by so many pixels on each of so many ticks.
    Go([i32; 2], u16),
    /// Centres the camera on a pixel.
    Cut([i32; 2]),
    /// Shakes as hard as can be, dying away over so many ticks.
    Shake(u16),
    /// Changes what cells look like.
    Patch(Cells, Look),
    /// Fades out over so many ticks.
    FadeTo(Colour, u16),
    /// Flashes for so many ticks.
    Flash(Colour, u16),
    /// Sets the foreground's opacity.
    SeeThrough(Fix),
    /// Preloads a picture.
    Preload(PictureId),
    /// Pins a picture, or unpins it.
    Pin(PictureId, bool),
    /// Adds a sprite at a pixel, until the next level.
    Place(SpriteId, [i32; 2]),
}

/// The game.
#[derive(Clone, Default, State)]
pub struct Tour {
    /// Bytes of the script that have been read.
    read: u32,
    target: Vec2,
    velocity: Vec2,
    ticks_left: u16,
    sprites: List<(SpriteId, Vec2), 16>,
}

impl Tour {
    fn take(&mut self, step: Step, cx: &mut Context<'_>) {
        match step {
            Step::Load(level) => {
                cx.load_level(level);
                cx.camera.set_dead_zone(Vec2::ZERO);
                self.target = Vec2::px(120, 80);
                self.sprites.clear();
            }
            Step::Go([x, y], ticks) => (self.velocity, self.ticks_left) = (Vec2::px(x, y), ticks),
            Step::Cut([x, y]) => {
                self.target = Vec2::px(x, y);
                cx.camera.cut_to(self.target);
            }
            Step::Shake(ticks) => cx.camera.shake(px(4), ticks),
            Step::Patch(cells, look) => _ = cx.world.set_tiles(cells, Tile::EMPTY, look),
            Step::FadeTo(colour, ticks) => cx.screen.fade_to(colour, ticks),
            Step::Flash(colour, ticks) => cx.screen.flash(colour, ticks),
            Step::SeeThrough(opacity) => cx.screen.set_foreground_opacity(opacity),
            Step::Preload(picture) => cx.screen.preload(picture),
            Step::Pin(picture, true) => _ = cx.screen.pin(picture),
            Step::Pin(picture, false) => cx.screen.unpin(picture),
            Step::Place(sprite, [x, y]) => _ = self.sprites.push((sprite, Vec2::px(x, y))),
        }
    }
}

impl Game for Tour {
    type Bodies = Bodies<8>;

    fn start(_: &mut Context<'_>) -> Self {
        Self::default()
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        while self.ticks_left == 0 {
            let script = cx.assets.record(SCRIPT).unwrap_or_default();
            let mut rest = Reader::new(&script[self.read as usize..]);
            let Ok(step) = rest.read() else { return };
            self.read = (script.len() - rest.rest().len()) as u32;
            self.take(step, cx);
        }
        self.ticks_left -= 1;
        self.target += self.velocity;
        cx.camera.follow(self.target);
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        for &(sprite, place) in &self.sprites {
            canvas.draw(Sprite::new(sprite).at(place));
        }
    }
}
