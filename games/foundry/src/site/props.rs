//! Things with no state of their own: each is only its bodies, which the solver looks after.

use destructure_engine::math::pixel;
use destructure_engine::physics::LinkId;
use destructure_engine::prelude::*;

use crate::assets::sprites;
use crate::kind::Kind;

const BRICK: Vec2 = Vec2::px(16, 16);
const PLANK: Vec2 = Vec2::px(16, 6);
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
    for body in bodies_in(reach(canvas)) {
        if body.tag() == Kind::Crate.tag() {
            if body.rest_size() != size {
                size = body.rest_size();
                sprite = crate_sprite(size);
            }
            canvas.draw(sprite.filling(body.rect()));
        } else if body.tag() == Kind::Ball.tag() {
            canvas.draw(rolling(body));
        } else if body.kind() != BodyKind::Character {
            match (body.kind() == BodyKind::Sensor).then(|| places.next()).flatten() {
                Some(place) => *place = Some(body),
                None => draw_other(body, canvas, clock, checkpoint),
            }
        }
    }
    for body in ghosts.iter().map_while(|&it| it) {
        draw_other(body, canvas, clock, checkpoint);
    }
}

/// A ball turns as far as it has rolled, in eight steps.
#[inline(always)]
fn rolling(body: Body) -> Sprite {
    let turn = ((pixel(body.rect().min.x) * 5) >> 3) as u32 & 28;
    Sprite::new(sprites::BALL_ROLL).on_body(body).ticks(turn)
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
        Kind::Bridge => Sprite::new(sprites::PLANK).at(rect.min + Vec2::px(8, 8)),
        Kind::Checkpoint if rect.feet() == checkpoint => standing(sprites::CHECKPOINT_ON),
        Kind::Checkpoint => standing(sprites::CHECKPOINT_OFF),
        Kind::Exit => standing(sprites::EXIT_IDLE),
        Kind::Health => standing(sprites::PICKUP_HEALTH),
        Kind::Life => standing(sprites::PICKUP_LIFE),
        _ => return,
    });
}
