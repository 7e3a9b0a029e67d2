use super::{Ui, area};
use crate::assets::SpriteId;
use crate::math::{Rect, Vec2};
use crate::video::sprites::{Area, Rings, Style};
use crate::video::{Depth, Sprite};

impl Ui<'_, '_> {
    /// Draws a sprite at a place on the screen.
    pub fn sprite(&mut self, sprite: Sprite) {
        let mut sprite = sprite.depth(Depth::Front).essential();
        sprite.at += self.canvas.view().min;
        if self.clip == Area::SCREEN {
            self.canvas.draw(sprite);
        } else {
            self.canvas.scene().draw_clipped(&sprite, self.clip);
        }
    }

    /// Draws a row of `most` icons, `step` apart: the first sprite for `value` of them, and the
    /// second for the rest.
    pub fn icons(
        &mut self,
        at: Vec2,
        step: Vec2,
        value: u8,
        most: u8,
        [full, empty]: [SpriteId; 2],
    ) {
        let mut at = at;
        for index in 0..most {
            self.sprite(Sprite::new(if index < value { full } else { empty }).at(at));
            at += step;
        }
    }

    /// Fills a rectangle with the text's colour.
    pub fn fill(&mut self, rect: Rect) {
        self.rectangle(area(rect), Rings::filled(self.theme.text));
    }

    /// Draws a line of the text's colour round the inside of a rectangle.
    pub fn outline(&mut self, rect: Rect) {
        self.rectangle(area(rect), Rings::outlined(self.theme.text));
    }

    /// Draws a box with a border of two pixels, to put other things on.
    pub fn panel(&mut self, rect: Rect) {
        let theme = self.theme;
        self.rectangle(area(rect), Rings::rounded([theme.shadow, theme.border, theme.panel]));
    }

    /// Draws a bar in the text's colour. It fills from the left or, if it is upright, from the
    /// bottom. Only 0 looks empty, and only `most` looks full.
    pub fn bar(&mut self, rect: Rect, value: impl Into<i32>, most: impl Into<i32>) {
        let (theme, outer) = (self.theme, area(rect));
        self.rectangle(outer, Rings::rounded([theme.shadow, theme.panel, theme.panel]));
        let mut inner = outer.inset(1);
        if inner.height() > inner.width() {
            inner.top = inner.bottom - share(inner.height(), value.into(), most.into());
        } else {
            inner.right = inner.left + share(inner.width(), value.into(), most.into());
        }
        self.rectangle(inner, Rings::filled(theme.text));
    }

    fn rectangle(&mut self, area: Area, rings: Rings) {
        self.canvas.scene().rectangle(area, self.clip, rings, Style::UI);
    }
}

/// How many of a bar's pixels are lit.
fn share(length: i32, value: i32, most: i32) -> i32 {
    if value <= 0 || length <= 0 {
        return 0;
    }
    if value >= most {
        return length;
    }
    // The product must stay within 32 bits.
    let excess = (length.ilog2() + most.ilog2()).saturating_sub(29);
    (length * (value >> excess) / (most >> excess).max(1)).min(length - 1).max(1)
}

#[cfg(test)]
mod tests {
    use super::share;

    #[test]
    fn only_nothing_looks_empty_and_only_everything_looks_full() {
        assert_eq!(
            [-5, 0, 1, 500, 999, 1000, 2000].map(|it| share(50, it, 1000)),
            [0, 0, 1, 25, 49, 50, 50]
        );
        assert_eq!(share(200, 1 << 29, 1 << 30), 100);
        assert_eq!(share(200, 0, 0), 0);
    }
}
