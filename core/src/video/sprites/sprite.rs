//! What a game asks to have drawn: a [`Sprite`] and its options.

use destructure_macros::link_optional;

pub(crate) use super::colour_filter::ColourFilter;
use crate::assets::{AssetId, SpriteId, SwapId};
use crate::math::{Angle, FRACTION, Facing, Fix, Rect, Vec2, pixel};
use crate::video::Colour;

/// One thing to draw: which art, where, and how.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # fn draw(canvas: &mut Canvas, feet: Vec2, age: u32) {
/// const WALK: SpriteId = SpriteId::named("hero/walk");
/// canvas.draw(Sprite::new(WALK).at(feet).facing(Facing::Left).ticks(age));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "a sprite shows only when it is given to `Canvas::draw`"]
#[repr(C)]
pub struct Sprite {
    pub(crate) id: SpriteId,
    pub(crate) style: SpriteStyle,
    pub(crate) at: Vec2,
    /// Ignored without [`SpriteStyle::EXTRA`], so that a plain sprite is copied in four words.
    pub(crate) extra: Extra,
    /// Likewise.
    pub(crate) turn: Turn,
}

/// Which of a level's layers cover a sprite. At one depth, what is drawn later covers what was
/// drawn before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Behind the level, and over its parallax backdrops.
    Back,
    /// Over the level, and under its foreground layers.
    #[default]
    Middle,
    /// Over every layer.
    Front,
}

/// What is kept when the hardware cannot show everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Importance {
    /// Goes first. Particles are this.
    Cosmetic,
    /// Goes next.
    #[default]
    Normal,
    /// Never gives way to the others. The hero should be this, and the UI is.
    Essential,
}

/// Flags, depth, importance and animation time, in one word that compares in one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpriteStyle(pub u32);

/// The options that few sprites use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extra {
    /// The size that it is stretched to, from [`Sprite::filling`].
    pub fill: Size,
    /// The size that its art is repainted at, from [`Sprite::sized`].
    pub resized: Size,
    pub filter: ColourFilter,
}

/// An angle in 10 bits, and then two scales in 11 each. It is 0 for a sprite that is neither rotated
/// nor scaled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn(u32);

/// A width and a height in pixels, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size(pub u32);

impl Sprite {
    /// All zero bytes, which are the quickest to fill an array with.
    pub(crate) const BLANK: Self = Self { style: SpriteStyle(0), ..Self::new(SpriteId::ZERO) };

    /// The first frame of a sheet or an animation, facing right, at the level's top-left corner.
    #[inline(always)]
    pub const fn new(id: SpriteId) -> Self {
        Self { id, style: SpriteStyle::PLAIN, at: Vec2::ZERO, extra: Extra::NONE, turn: Turn::NONE }
    }

    /// Puts its origin on a point of the level.
    #[inline(always)]
    pub const fn at(mut self, point: Vec2) -> Self {
        self.at = point;
        self.extra.fill = Size::NONE;
        self
    }

    /// Stretches the whole frame over a rectangle of the level, as a body squishes.
    ///
    /// For a body that is not the size of its art, also say [`sized`](Self::sized).
    #[inline(always)]
    pub const fn filling(mut self, rect: Rect) -> Self {
        // Each edge is rounded by itself, so that bodies that touch are drawn touching.
        let width = pixel(rect.max.x) - pixel(rect.min.x);
        let height = pixel(rect.max.y) - pixel(rect.min.y);
        self.at = rect.min;
        self.extra.fill = Size::new(width, height);
        self.with(SpriteStyle::EXTRA, true)
    }

    /// Remakes the art at another size. A frame that is nearly all opaque keeps its border and
    /// repeats its middle; any other is scaled.
    ///
    /// Each new size is painted once and then kept, so give a body's size at rest. When much is new
    /// at once it may show a few frames late, unless it is [`essential`](Self::essential).
    #[inline(always)]
    pub const fn sized(mut self, size: Vec2) -> Self {
        #[inline(always)]
        const fn rounded(length: Fix) -> i32 {
            ((length.to_bits() >> (FRACTION - 1)) + 1) >> 1
        }
        let (width, height) = (rounded(size.x), rounded(size.y));
        self.extra.resized = Size::new(width, height);
        self.with(SpriteStyle::EXTRA, true)
    }

    /// Turns it clockwise about its origin, or about the middle of a rectangle that it is
    /// [`filling`](Self::filling). It is mirrored and scaled first.
    ///
    /// The angle is rounded to 1,024ths of a circle. Sprites that are rotated and scaled alike share
    /// one of the hardware's 32 matrices, and past those a sprite takes the nearest. On a scanline
    /// it takes about four times as long as a plain sprite.
    ///
    /// ```
    /// # use destructure_engine::{math::Angle, prelude::*};
    /// # fn draw(canvas: &mut Canvas, ball: Body) {
    /// let rolled = Angle::radians(ball.rect().centre().x / 8);
    /// canvas.draw(Sprite::new(SpriteId::named("ball")).on_body(ball).rotated(rolled));
    /// # }
    /// ```
    #[inline(always)]
    pub fn rotated(mut self, angle: Angle) -> Self {
        link_optional!(turning);
        self.turn = self.turn.with_angle(angle);
        self.with(SpriteStyle::EXTRA, true)
    }

    /// Makes it larger or smaller, about the point that it is [`rotated`](Self::rotated) about. 1 is
    /// its own size, and 0 shows nothing.
    ///
    /// The scale is rounded to 128ths, and is kept under 8. Unlike [`sized`](Self::sized), it is
    /// cheap to change on every tick.
    #[inline(always)]
    pub fn scaled(self, scale: Fix) -> Self {
        self.scaled_xy(scale, scale)
    }

    /// As [`scaled`](Self::scaled), along each of the art's own axes. A negative scale mirrors it.
    #[inline(always)]
    pub fn scaled_xy(mut self, across: Fix, down: Fix) -> Self {
        link_optional!(turning);
        self.turn = self.turn.with_scales(across, down);
        self.with(SpriteStyle::EXTRA, true)
    }

    /// Shows its animation this many ticks from the start.
    #[inline(always)]
    pub const fn ticks(mut self, ticks: u32) -> Self {
        self.style.0 = self.style.0 & SpriteStyle::FLAGS | ticks << SpriteStyle::TICKS;
        self
    }

    /// Mirrors it about its origin to face left. Art is drawn facing right.
    #[inline(always)]
    pub const fn facing(self, facing: Facing) -> Self {
        self.with(SpriteStyle::MIRRORED, matches!(facing, Facing::Left))
    }

    /// Mirrors it top to bottom, about its origin.
    #[inline(always)]
    pub const fn upside_down(self) -> Self {
        self.with(SpriteStyle::UPSIDE_DOWN, true)
    }

    /// Blends it with the layers behind it. The hardware does not blend one sprite with another.
    #[inline(always)]
    pub const fn translucent(self) -> Self {
        self.with(SpriteStyle::TRANSLUCENT, true)
    }

    /// Shows its shape in one colour, as when it is hit.
    #[inline(always)]
    pub const fn flash(mut self, colour: Colour) -> Self {
        self.extra.filter = self.extra.filter.flashed(colour);
        self.with(SpriteStyle::EXTRA, true)
    }

    /// Multiplies its colours by one: white becomes that colour, and black stays black.
    #[inline(always)]
    pub const fn tinted(mut self, colour: Colour) -> Self {
        self.extra.filter = self.extra.filter.tinted(colour);
        self.with(SpriteStyle::EXTRA, true)
    }

    /// Shows it in the colours of one of its file's `[swaps]`, or in its own if it has no such swap.
    /// That comes before any greyscale or tint.
    #[inline(always)]
    pub const fn swapped(mut self, swap: SwapId) -> Self {
        self.extra.filter = self.extra.filter.swapped(swap);
        self.with(SpriteStyle::EXTRA, true)
    }

    /// Shows it in greys. That comes before any tint.
    #[inline(always)]
    pub const fn greyscale(mut self) -> Self {
        self.extra.filter = self.extra.filter.greyed();
        self.with(SpriteStyle::EXTRA, true)
    }

    /// Says what covers it.
    #[inline(always)]
    pub const fn depth(mut self, depth: Depth) -> Self {
        let priority = match depth {
            Depth::Front => 0,
            Depth::Middle => 1,
            Depth::Back => 2,
        };
        self.style.0 =
            self.style.0 & !(3 << SpriteStyle::PRIORITY) | priority << SpriteStyle::PRIORITY;
        self
    }

    /// Says how hard to keep it when the hardware is full.
    #[inline(always)]
    pub const fn importance(mut self, importance: Importance) -> Self {
        let bits = (importance as u32) << SpriteStyle::IMPORTANCE;
        self.style.0 = self.style.0 & !(3 << SpriteStyle::IMPORTANCE) | bits;
        self
    }

    /// Short for [`Importance::Essential`].
    #[inline(always)]
    pub const fn essential(self) -> Self {
        self.importance(Importance::Essential)
    }

    #[inline(always)]
    pub(crate) const fn is_turned(&self) -> bool {
        self.turn.0 != 0
    }

    /// Whether it differs from a turned sprite only in its place and its angle. An angle of zero
    /// is like no other.
    #[inline(always)]
    pub(crate) fn turns_like(&self, other: &Self) -> bool {
        let (this, that) = (&self.extra, &other.extra);
        // Branches would take longer, as nearly all are alike.
        let differences = (self.id.key() ^ other.id.key())
            | (self.style.0 ^ other.style.0)
            | (this.fill.0 ^ that.fill.0)
            | (this.resized.0 ^ that.resized.0)
            | (this.filter.0 ^ that.filter.0)
            | (self.turn.0 ^ other.turn.0) >> Turn::ACROSS;
        differences == 0 && (self.turn.angle() == 0) == (other.turn.angle() == 0)
    }

    #[inline(always)]
    const fn with(mut self, flag: u32, on: bool) -> Self {
        self.style.0 = if on { self.style.0 | flag } else { self.style.0 & !flag };
        self
    }
}

impl SpriteStyle {
    pub const MIRRORED: u32 = 1;
    pub const UPSIDE_DOWN: u32 = 2;
    pub const TRANSLUCENT: u32 = 4;
    pub const EXTRA: u32 = 8;
    const PRIORITY: u32 = 4;
    const IMPORTANCE: u32 = 6;
    const TICKS: u32 = 8;
    const FLAGS: u32 = (1 << Self::TICKS) - 1;

    pub const PLAIN: Self =
        Self(1 << Self::PRIORITY | (Importance::Normal as u32) << Self::IMPORTANCE);
    /// In front, and essential.
    pub const UI: Self = Self((Importance::Essential as u32) << Self::IMPORTANCE);

    #[inline(always)]
    pub const fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// The OBJ priority: 0 is in front.
    #[inline(always)]
    pub const fn priority(self) -> u32 {
        self.0 >> Self::PRIORITY & 3
    }

    /// An [`Importance`], as a number.
    #[inline(always)]
    pub const fn importance(self) -> u32 {
        self.0 >> Self::IMPORTANCE & 3
    }

    #[inline(always)]
    pub const fn ticks(self) -> u32 {
        self.0 >> Self::TICKS
    }
}

impl Extra {
    pub const NONE: Self =
        Self { fill: Size::NONE, resized: Size::NONE, filter: ColourFilter::NONE };

    /// A kernel cannot call a derived `==`.
    #[inline(always)]
    pub const fn is(&self, other: &Self) -> bool {
        self.fill.0 == other.fill.0
            && self.resized.0 == other.resized.0
            && self.filter.0 == other.filter.0
    }

    /// How far a matrix stretches a length of art, past which it is painted again. That is just under
    /// double or, with no [`Sprite::sized`], one and a half times.
    #[inline(always)]
    pub const fn longest_stretch(&self, art: i32) -> i32 {
        if self.resized.0 == 0 { art + art / 2 } else { 2 * art - 1 }
    }
}

impl Turn {
    pub const NONE: Self = Self(0);
    /// How many angles a circle has.
    pub const ANGLES: usize = 1 << Self::ACROSS;
    const ACROSS: u32 = 10;
    const DOWN: u32 = 21;
    const SCALE_BITS: u32 = 11;
    /// The fractional bits of a scale.
    const SCALE_FRACTION: u32 = 7;
    /// Both scales as 1. They are stored XORed with this.
    const ONES: u32 = (1 << Self::ACROSS | 1 << Self::DOWN) << Self::SCALE_FRACTION;

    #[inline(always)]
    const fn with_angle(self, angle: Angle) -> Self {
        let rounded = angle.to_bits().wrapping_add(1 << (15 - Self::ACROSS)) >> (16 - Self::ACROSS);
        Self(self.0 >> Self::ACROSS << Self::ACROSS | rounded as u32)
    }

    #[inline(always)]
    const fn with_scales(self, across: Fix, down: Fix) -> Self {
        #[inline(always)]
        const fn packed(scale: Fix) -> u32 {
            const MOST: i32 = (1 << (Turn::SCALE_BITS - 1)) - 1;
            let steps = ((scale.to_bits() >> (FRACTION - Turn::SCALE_FRACTION - 1)) + 1) >> 1;
            let steps = if steps.abs() > MOST { MOST * steps.signum() } else { steps };
            steps as u32 % (1 << Turn::SCALE_BITS)
        }
        let scales = packed(across) << Self::ACROSS | packed(down) << Self::DOWN;
        Self(self.angle() as u32 | scales ^ Self::ONES)
    }

    #[inline(always)]
    pub const fn angle(self) -> usize {
        self.0 as usize % Self::ANGLES
    }

    /// Across and down, in 128ths.
    #[inline(always)]
    pub const fn scales(self) -> [i32; 2] {
        let scales = (self.0 ^ Self::ONES) as i32;
        [scales << Self::SCALE_BITS >> Self::DOWN, scales >> Self::DOWN]
    }
}

impl Size {
    pub const NONE: Self = Self(0);
    /// The longest side.
    pub const MAX: i32 = 1 << 14;

    /// Sides are brought within 1 and [`MAX`](Self::MAX).
    #[inline(always)]
    pub const fn new(width: i32, height: i32) -> Self {
        // One test does for both sides, as `MAX` is a power of two.
        if (width.wrapping_sub(1) | height.wrapping_sub(1)) >> Self::MAX.ilog2() == 0 {
            return Self((width | height << 16) as u32);
        }
        Self::clamped(width, height)
    }

    /// Apart, so that the usual way through a game's code takes no branch.
    #[cold]
    #[inline(never)]
    const fn clamped(width: i32, height: i32) -> Self {
        Self(Self::side(width) | Self::side(height) << 16)
    }

    #[inline(always)]
    const fn side(pixels: i32) -> u32 {
        match pixels {
            1..=Self::MAX => pixels as u32,
            ..1 => 1,
            _ => Self::MAX as u32,
        }
    }

    #[inline(always)]
    pub const fn get(self) -> Option<[i32; 2]> {
        if self.0 == 0 { None } else { Some([(self.0 & 0xFFFF) as i32, (self.0 >> 16) as i32]) }
    }
}
