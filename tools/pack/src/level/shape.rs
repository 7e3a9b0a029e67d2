//! Outlines in an editor's own numbers, and the way from those to the engine's.

use destructure_engine::math::Fix;
use serde::{Deserialize, Serialize};

use crate::picture::Flip;

pub(crate) type Point = [f64; 2];

/// An outline, in pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Shape {
    /// Its top-left and bottom-right corners, which are the same for a point.
    Box(Point, Point),
    /// An ellipse or a turned box: a polygon to collide with, but no path for the game.
    Outline(Vec<Point>),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
}

impl Default for Shape {
    fn default() -> Self {
        Self::Box([0.0; 2], [0.0; 2])
    }
}

impl Shape {
    /// The top-left and bottom-right corners of the box around it.
    pub fn bounds(&self) -> (Point, Point) {
        match self {
            Self::Box(min, max) => (*min, *max),
            Self::Outline(points) | Self::Polygon(points) | Self::Line(points) => {
                let corner = |pick: fn(f64, f64) -> f64| {
                    [0, 1].map(|axis| points.iter().map(|it| it[axis]).reduce(pick).unwrap_or(0.0))
                };
                (corner(f64::min), corner(f64::max))
            }
        }
    }

    /// Its corners, unless it is a box.
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Box(..) => &[],
            Self::Outline(points) | Self::Polygon(points) | Self::Line(points) => points,
        }
    }

    /// Its edges, each as a line.
    pub fn outline(&self) -> Vec<Self> {
        let corners = match *self {
            Self::Box(min, max) => &[min, [max[0], min[1]], max, [min[0], max[1]]],
            _ => self.points(),
        };
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        ends.map(|(from, to)| Self::Line(vec![*from, *to])).collect()
    }

    pub fn is_point(&self) -> bool {
        let (min, max) = self.bounds();
        min == max
    }

    pub fn moved(&self, by: Point) -> Self {
        self.mapped(|[x, y]| [x + by[0], y + by[1]])
    }

    /// With each point moved. A box must stay upright.
    pub fn mapped(&self, to: impl Fn(Point) -> Point) -> Self {
        let all = |points: &[Point]| points.iter().copied().map(&to).collect();
        match self {
            Self::Box(min, max) => {
                let (a, b) = (to(*min), to(*max));
                Self::Box([a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])])
            }
            Self::Outline(points) => Self::Outline(all(points)),
            Self::Polygon(points) => Self::Polygon(all(points)),
            Self::Line(points) => Self::Line(all(points)),
        }
    }
}

/// The nearest of the engine's numbers.
pub(crate) fn fix(number: f64) -> Fix {
    Fix::from_bits((number * f64::from(1 << Fix::FRAC_NBITS)).round() as i32)
}

/// The nearest pixel, held far enough inside `i32` that sums of a few cannot overflow.
pub(crate) fn pixel(number: f64) -> i32 {
    const FAR: f64 = (1 << 28) as f64;
    (number + 0.5).floor().clamp(-FAR, FAR) as i32
}

/// Where a point of a tile of this size goes when the tile is flipped.
pub(crate) fn flip_point(mut point: Point, mut size: [f64; 2], flip: Flip) -> Point {
    if flip.diagonal {
        point.reverse();
        size.reverse();
    }
    let mirrored = [flip.horizontal, flip.vertical];
    [0, 1].map(|axis| if mirrored[axis] { size[axis] - point[axis] } else { point[axis] })
}
