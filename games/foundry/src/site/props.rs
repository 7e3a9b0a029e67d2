//! Things with no state of their own: each is only its bodies, which the solver looks after.

use destructure_engine::math::{Angle, pixel};
use destructure_engine::physics::LinkId;
use destructure_engine::prelude::*;

use crate::assets::sprites;
use crate::kind::Kind;

const BRICK: Vec2 = Vec2::px(16, 16);
const PLANK: Vec2 = Vec2::px(16, 6);
const PLANK_ART: Vec2 = Vec2::px(16, 8);
const BALL: Vec2 = Vec2::px(16, 16);
/// A slower ball shows a frame as it was drawn, which is sharper.
const ROLLING_FROM: Fix = ratio(1, 16);
/// The rope from one plank's middle to the next. What it has over a plank's width is the sag.
const PLANK_ROPE: Fix = ratio(129, 8);
/// No wall or bridge has more pieces along a side.
const MOST_PIECES: i32 = 16;
/// A crate this tall has the art of a heavy one.
const HEAVY_FROM: Fix = px(28);
/// So many pickups, checkpoints and exits on one screen are drawn over the other props.
const GHOSTS: usize = 6;
const RED_HOT: Colour = Colour::rgb(255, 128, 88);

pub fn spawn(world: &mut World, kind: Kind, object: &Object) {
    // A marker that is a point takes the size of its art.
    let area = |width, height| match object.rect() {
        rect if rect.width() > px(0) && rect.height() > px(0) => rect,
        _ => Rect::standing_at(object.feet(), Vec2::px(width, height)),
    };
    match kind {
        Kind::Lift => _ = BodyDef::from_object(object).map(|def| kind.spawn(world, def)),
        Kind::Checkpoint | Kind::Exit => _ = kind.spawn_ghost(world, area(16, 32)),
        Kind::Health | Kind::Life => _ = kind.spawn_ghost(world, area(14, 14)),
        Kind::Wall => build_wall(world, object.rect()),
        Kind::Bridge => _ = build_bridge(world, object.rect()),
        _ => {}
    }
}

fn pieces(length: Fix) -> i32 {
    (pixel(length) / 16).min(MOST_PIECES)
}

/// Its bricks are fixed until an explosion knocks them loose.
fn build_wall(world: &mut World, rect: Rect) {
    for column in 0..pieces(rect.width()) {
        for row in 0..pieces(rect.height()) {
            let brick = Rect::new(rect.min + Vec2::px(16 * column, 16 * row), BRICK);
            Kind::Wall.spawn(world, BodyDef::boxed(brick).kind(BodyKind::Static));
        }
    }
}

/// Planks, each roped to the last, between pins in the two banks.
fn build_bridge(world: &mut World, rect: Rect) -> Option<LinkId> {
    let place = |index| Rect::new(rect.min + Vec2::px(16 * index, 0), PLANK);
    let count = pieces(rect.width());
    let mut last = None;
    for index in 0..count {
        let def = BodyDef::boxed(place(index)).mass(const { ratio(1, 2) }).stiffness(px(1));
        let plank = Kind::Bridge.spawn(world, def)?;
        let rope = match last.replace(plank) {
            Some(last) => LinkDef::between(last, plank),
            None => LinkDef::pin(plank, place(-1).centre()),
        };
        world.link(rope.length(PLANK_ROPE).rope()).ok()?;
    }
    world.link(LinkDef::pin(last?, place(count).centre()).length(PLANK_ROPE).rope()).ok()
}

/// Where a body can be whose art is on the screen. Most art stands on its body's feet.
fn reach(canvas: &Canvas) -> Rect {
    let view = canvas.view();
    Rect { min: view.min - Vec2::px(16, 8), max: view.max + Vec2::px(16, 32) }
}

/// Draws the props among the bodies that `bodies_in` finds around the screen.
#[inline(never)]
pub fn draw<'a, I: Iterator<Item = Body<'a>>>(
    bodies_in: impl FnOnce(Rect) -> I,
    canvas: &mut Canvas,
    clock: u32,
    checkpoint: Vec2,
) {
    // There may be over a hundred crates, nearly always of one size, so they have the shortest way.
    let mut size = BRICK;
    let mut sprite = crate_sprite(size);
    // Bodies come from left to right, so what others can pass through is kept for last. It would
    // otherwise change from behind them to in front.
    let mut ghosts = [None; GHOSTS];
    let mut places = ghosts.iter_mut();
    let mut deck = Deck::default();
    for body in bodies_in(reach(canvas)) {
        if body.tag() == Kind::Crate.tag() {
            if body.rest_size() != size {
                size = body.rest_size();
                sprite = crate_sprite(size);
            }
            canvas.draw(sprite.filling(body.rect()));
        } else if body.tag() == Kind::Ball.tag() {
            canvas.draw(rolling(body));
        } else if body.tag() == Kind::Bridge.tag() {
            deck.pass(Some(body.rect().min), canvas);
        } else if body.kind() != BodyKind::Character {
            match (body.kind() == BodyKind::Sensor).then(|| places.next()).flatten() {
                Some(place) => *place = Some(body),
                None => draw_other(body, canvas, clock, checkpoint),
            }
        }
    }
    if deck.waiting.is_some() {
        deck.pass(None, canvas);
    }
    for body in ghosts.iter().map_while(|&it| it) {
        draw_other(body, canvas, clock, checkpoint);
    }
}

/// Tilts the planks of a bridge, which come from left to right, to run between their neighbours.
#[derive(Default)]
struct Deck {
    /// The corners of the plank that waits to see the next, and of the one before it.
    waiting: Option<Vec2>,
    before: Option<Vec2>,
}

impl Deck {
    #[inline(never)]
    fn pass(&mut self, next: Option<Vec2>, canvas: &mut Canvas) {
        if let Some(at) = self.waiting {
            let is_joined =
                |it: &Vec2| (it.x - at.x).abs() < px(20) && (it.y - at.y).abs() < px(16);
            let fall = match (self.before.filter(is_joined), next.filter(is_joined)) {
                (Some(before), Some(next)) => (next.y - before.y) >> 1,
                (before, next) => next.unwrap_or(at).y - before.unwrap_or(at).y,
            };
            // A pixel's fall along a plank is about a 100th of a circle. In whole pixels, a bridge
            // that is nearly level stays sharp, and planks share matrices.
            let tilt = Angle::from_bits(655) * pixel(fall.round());
            canvas
                .draw(Sprite::new(sprites::PLANK).filling(Rect::new(at, PLANK_ART)).rotated(tilt));
        }
        (self.before, self.waiting) = (self.waiting, next);
    }
}

/// A ball turns as far as it has rolled. Its eight frames keep the light on top, and a small one is
/// rotated for the three steps between each and the next.
#[inline(always)]
fn rolling(body: Body) -> Sprite {
    let steps = (pixel(body.rect().min.x) * 5) >> 3;
    let sprite = Sprite::new(sprites::BALL_ROLL).on_body(body).ticks(steps as u32 & 28);
    if body.rest_size() != BALL || body.velocity().x.abs() < ROLLING_FROM {
        return sprite;
    }
    sprite.rotated(Angle::from_bits(1 << 11) * (steps & 3))
}

#[inline(always)]
fn crate_sprite(size: Vec2) -> Sprite {
    Sprite::new(if size.y < HEAVY_FROM { sprites::CRATE } else { sprites::HEAVY_CRATE }).sized(size)
}

#[inline(never)]
fn draw_other(body: Body, canvas: &mut Canvas, clock: u32, checkpoint: Vec2) {
    let rect = body.rect();
    let standing = |art| Sprite::new(art).at(rect.feet()).ticks(clock);
    canvas.draw(match Kind::of(body) {
        Kind::Hanging => crate_sprite(body.rest_size()).filling(rect),
        Kind::Boulder => rolling(body).tinted(RED_HOT),
        Kind::Lift => Sprite::new(sprites::LIFT_IDLE).on_body(body).ticks(clock),
        Kind::Wall | Kind::Rubble => standing(sprites::BLOCK),
        Kind::Checkpoint if rect.feet() == checkpoint => standing(sprites::CHECKPOINT_ON),
        Kind::Checkpoint => standing(sprites::CHECKPOINT_OFF),
        Kind::Exit => standing(sprites::EXIT_IDLE),
        Kind::Health => standing(sprites::PICKUP_HEALTH),
        Kind::Life => standing(sprites::PICKUP_LIFE),
        _ => return,
    });
}
