//! Placing the bombs, while the world stands still.

use destructure_engine::prelude::*;

use crate::assets::{fonts, sounds, sprites};

/// The cursor moves in steps of this many pixels.
pub const GRID: i32 = 8;
/// The bombs go off in the order they were placed, this many ticks apart.
pub const FUSE_TICKS: u16 = 24;
const MOST_BOMBS: usize = 4;

/// A held direction moves again after this many ticks, and then on every third.
const REPEAT_AFTER: u8 = 12;

#[derive(Clone, State)]
pub struct Plan {
    pub bombs: List<Vec2, MOST_BOMBS>,
    pub allowed: u8,
    pub cursor: Vec2,
    held: u8,
}

impl Plan {
    pub fn new(near: Vec2, allowed: i32) -> Self {
        let snap = |at: Fix| (at / GRID).round() * GRID;
        let allowed = allowed.clamp(1, MOST_BOMBS as i32) as u8;
        Self { bombs: List::new(), allowed, cursor: Vec2::new(snap(near.x), snap(near.y)), held: 0 }
    }

    pub fn left(&self) -> u8 {
        self.allowed - self.bombs.len() as u8
    }

    /// True when the player lights the fuse.
    pub fn tick(&mut self, cx: &mut Context) -> bool {
        let pad = cx.pad();
        self.move_cursor(pad, cx.world.terrain().bounds());
        cx.camera.follow(self.cursor);

        let under_cursor = self.bombs.iter().position(|&bomb| bomb == self.cursor);
        if pad.pressed(Button::B) {
            let last = self.bombs.len().saturating_sub(1);
            if let Some(place) = self.bombs.remove(under_cursor.unwrap_or(last)) {
                self.cursor = place;
                cx.audio.play(sounds::REMOVE);
            }
        } else if pad.pressed(Button::A) {
            if self.left() == 0 {
                return true;
            }
            if under_cursor.is_none() && self.bombs.push(self.cursor).is_ok() {
                cx.audio.play(sounds::PLACE);
            }
        }
        pad.pressed(Button::Start) && !self.bombs.is_empty()
    }

    fn move_cursor(&mut self, pad: Pad, bounds: Rect) {
        const WAYS: [(Button, Vec2); 4] = [
            (Button::Left, Vec2::px(-GRID, 0)),
            (Button::Right, Vec2::px(GRID, 0)),
            (Button::Up, Vec2::px(0, -GRID)),
            (Button::Down, Vec2::px(0, GRID)),
        ];
        self.held = if WAYS.iter().any(|&(way, _)| pad.held(way)) { self.held + 1 } else { 0 };
        let repeats = self.held == REPEAT_AFTER;
        if repeats {
            self.held -= 3;
        }
        let reach =
            Rect { min: bounds.min + Vec2::px(GRID, GRID), max: bounds.max - Vec2::px(0, GRID) };
        for (way, step) in WAYS {
            if (pad.pressed(way) || repeats && pad.held(way)) && reach.contains(self.cursor + step)
            {
                self.cursor += step;
            }
        }
    }

    /// Draws the bombs from the `first` on, in one of their animations.
    pub fn draw_bombs(&self, canvas: &mut Canvas, first: usize, art: SpriteId, age: u32) {
        let corner = canvas.view().min;
        for (&bomb, number) in self.bombs.iter().zip(1..).skip(first) {
            canvas.draw(Sprite::new(art).at(bomb + Vec2::px(0, 7)).ticks(age).depth(Depth::Front));
            if self.allowed > 1 {
                canvas.ui(fonts::TEXT).centred().label(bomb - corner + Vec2::px(0, -5), number);
            }
        }
    }

    pub fn draw_cursor(&self, canvas: &mut Canvas, age: u32) {
        let cursor = Sprite::new(sprites::CURSOR_IDLE).at(self.cursor).ticks(age);
        canvas.draw(cursor.depth(Depth::Front).essential());
    }
}
