//! A picture of what the solver sees, for any game.

use crate::math::{Fix, Rect, Vec2, px, ratio};
use crate::physics::{Body, BodyKind, Shape, Side, World};
use crate::video::{Canvas, Colour};

const AWAKE: Colour = Colour::rgb(96, 248, 96);
const ASLEEP: Colour = Colour::rgb(104, 128, 232);
const IMMOVABLE: Colour = Colour::rgb(200, 200, 200);
const CHARACTER: Colour = Colour::rgb(248, 144, 248);
const SENSOR: Colour = Colour::rgb(64, 232, 232);
const OVERLAP: Colour = Colour::rgb(248, 0, 0);
const CONTACT: Colour = Colour::rgb(248, 232, 32);
const LINK: Colour = Colour::rgb(248, 152, 48);

/// Overlaps that are shallower than this are left out.
const SHALLOW: Fix = ratio(1, 4);

/// Draws each body's outline, overlaps in red, contacts in yellow and links in orange.
///
/// An outline is green for a body that is awake, blue for a sleeper, grey for a static body or a
/// lift, pink for a character and cyan for a sensor. All of it is made of the console's 128
/// sprites, so a crowded screen shows only a part.
pub fn draw(world: &World<'_>, canvas: &mut Canvas<'_>) {
    let view = canvas.view();
    for body in world.bodies_in(view) {
        outline(body, canvas);
    }
    for [from, to] in world.links().map(|link| link.ends()) {
        for point in [from, from + (to - from).half(), to] {
            canvas.fill(dot(point), LINK);
        }
    }
    for body in world.bodies_in(view).filter(|body| body.kind() == BodyKind::Dynamic) {
        if body.is_touching(Side::Bottom) && !body.is_asleep() {
            canvas.fill(dot(middle(body.rect(), Side::Bottom)), CONTACT);
        }
        for other in world.bodies_in(body.rect()) {
            if let Some(rect) = overlap(body, other) {
                canvas.fill(rect, OVERLAP);
            }
        }
    }
    for contact in world.contacts().filter(|contact| !contact.has_ended()) {
        if let Some(body) = world.body(contact.body()) {
            canvas.fill(dot(middle(body.rect(), contact.side())).grown(Vec2::px(1, 1)), CONTACT);
        }
    }
}

fn outline(body: Body<'_>, canvas: &mut Canvas<'_>) {
    let colour = match body.kind() {
        BodyKind::Dynamic if body.is_crushed() => OVERLAP,
        BodyKind::Dynamic if body.is_asleep() => ASLEEP,
        BodyKind::Dynamic => AWAKE,
        BodyKind::Static | BodyKind::Kinematic => IMMOVABLE,
        BodyKind::Character => CHARACTER,
        BodyKind::Sensor => SENSOR,
    };
    let rect = body.rect();
    if body.shape() == Shape::Circle {
        // Two bars that cross: as near a circle as rectangles come.
        let inset = rect.width() / 4;
        canvas.outline(rect.grown(Vec2::new(-inset, Fix::ZERO)), colour);
        canvas.outline(rect.grown(Vec2::new(Fix::ZERO, -inset)), colour);
    } else {
        canvas.outline(rect, colour);
    }
}

/// The rectangle that a dynamic box shares with another that should block it, once for each pair.
fn overlap(body: Body<'_>, other: Body<'_>) -> Option<Rect> {
    let is_solid = |it: Body<'_>| {
        it.shape() == Shape::Box && it.kind() != BodyKind::Sensor && !it.is_one_way()
    };
    let is_first = body.id() < other.id() || other.kind() != BodyKind::Dynamic;
    let (a, b) = (body.rect(), other.rect());
    let corner = Vec2::new(a.min.x.max(b.min.x), a.min.y.max(b.min.y));
    let size = Vec2::new(a.max.x.min(b.max.x), a.max.y.min(b.max.y)) - corner;
    let counts = is_first && is_solid(body) && is_solid(other) && body.meets(&other);
    (counts && size.x.min(size.y) >= SHALLOW)
        .then(|| Rect::new(corner, Vec2::new(size.x.max(px(1)), size.y.max(px(1)))))
}

fn middle(rect: Rect, side: Side) -> Vec2 {
    let centre = rect.centre();
    match side {
        Side::Left => Vec2::new(rect.min.x, centre.y),
        Side::Right => Vec2::new(rect.max.x, centre.y),
        Side::Top => Vec2::new(centre.x, rect.min.y),
        Side::Bottom => rect.feet(),
    }
}

fn dot(point: Vec2) -> Rect {
    Rect::around(point, Vec2::px(2, 2))
}
