//! Things with no state of their own: each is only its bodies, which the solver looks after.

use destructure_engine::math::{Angle, pixel};
use destructure_kit::prelude::*;

use crate::assets::{effects, sounds, sprites};
use crate::feedback::{self, quietly};
use crate::materials::Materials;

pub const CRATE: u16 = tag("crate");
pub const BALL: u16 = tag("ball");
pub const BOULDER: u16 = tag("boulder");
pub const WALL: u16 = tag("wall");
pub const RUBBLE: u16 = tag("rubble");
const LIFT: u16 = tag("lift");
const BRIDGE: u16 = tag("bridge");
const HANGING: u16 = tag("hanging");

const BRICK: Vec2 = Vec2::px(16, 16);
const PLANK: Vec2 = Vec2::px(16, 6);
const PLANK_ART: Vec2 = Vec2::px(16, 8);
const SMALL_BALL: Vec2 = Vec2::px(16, 16);
/// A slower ball shows a frame as it was drawn, which is sharper.
const ROLLING_FROM: Fix = ratio(1, 16);
/// The rope from one plank's middle to the next. What it has over a plank's width is the sag.
const PLANK_ROPE: Fix = ratio(129, 8);
/// No wall or bridge has more pieces along a side.
const MOST_PIECES: i32 = 16;
/// A crate this tall has the art of a heavy one.
const HEAVY_FROM: Fix = px(28);
const RED_HOT: Colour = Colour::rgb(255, 128, 88);

/// A body that lands faster than this is heard, and if it is heavy it flattens an enemy.
const HARD_LANDING: Fix = px(2);
/// Among more bodies than this, there are too many landings for each to be listed and heard.
const HEAP: usize = 24;
/// On a sagging bridge, each plank is a step up from the last.
const PLANK_STEP: Fix = px(7);
/// While nothing can be seen, a few of a crowd are enough to have its art loaded.
const SAMPLE: usize = 16;

#[derive(Clone, Default, State)]
pub struct Props {
    materials: Materials,
    is_heap: bool,
    /// The heroes' own step, while any is given a plank's.
    usual_step: Option<Fix>,
}

impl Props {
    /// True if crates and balls are now made of something else.
    pub fn read_materials(&mut self, cx: &mut Play) -> bool {
        let old = core::mem::replace(&mut self.materials, Materials::read(cx.assets));
        if old.gravity != self.materials.gravity {
            cx.world.set_gravity(self.materials.gravity);
        }
        !old.makes_bodies_like(&self.materials)
    }
}

impl Plugin for Props {
    const CLASSES: &[&str] = &["crate", "ball", "lift", "wall", "rubble", "bridge", "boulder"];

    #[inline(never)]
    fn spawn(&mut self, cx: &mut Play, object: &Object) -> Option<BodyId> {
        match object.class() {
            "crate" | "ball" => {
                let def = self.materials.body_of(object)?;
                if !self.is_heap && cx.world.len() > HEAP {
                    self.is_heap = true;
                    stop_reporting(cx.world);
                }
                cx.world.spawn(if self.is_heap { def } else { def.report_contacts() }).ok()
            }
            "wall" => build_wall(cx.world, object.rect()),
            "bridge" => build_bridge(cx.world, object.rect()),
            _ => cx.world.spawn(BodyDef::from_object(object)?).ok(),
        }
    }

    fn input(&mut self, cx: &mut Play) {
        cx.each_hero(|cx| {
            let under = cx.hero.character.riding().and_then(|id| cx.world.body(id));
            if under.is_some_and(|body| body.tag() == BRIDGE) {
                self.usual_step.get_or_insert(cx.hero.tuning.step);
                cx.hero.tuning.step = PLANK_STEP;
            }
        });
    }

    fn tick(&mut self, cx: &mut Play) {
        if let Some(step) = self.usual_step.take() {
            cx.each_hero(|cx| cx.hero.tuning.step = step);
        }
    }

    fn receive(&mut self, cx: &mut Play, message: &Message) {
        match *message {
            Message::Entered => {
                self.read_materials(cx);
                self.is_heap = false;
            }
            Message::Hit(id, Hit { team: Team::Players, way, .. }) => {
                match cx.world.body(id).map(|body| body.tag()) {
                    Some(RUBBLE) => feedback::shatter(cx, id, effects::DEBRIS),
                    Some(BALL) => cx.world.impulse(id, Vec2::new(way.apply(px(1)), px(0))),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Answers the hardest landing.
    fn react(&mut self, cx: &mut Play) {
        let landings =
            cx.world.contacts().filter(|it| it.has_begun() && it.strength() > HARD_LANDING);
        let Some(contact) = landings.max_by_key(Contact::strength) else { return };
        let pair = [Some(contact.body()), contact.other()].map(|id| cx.world.body(id?));
        let find = |wanted: fn(Body) -> bool| pair.into_iter().flatten().find(|&body| wanted(body));

        let Some(loose) = find(|body| body.kind() == BodyKind::Dynamic) else { return };
        let (feet, enemy) = (loose.rect().feet(), find(|it| Team::of(it) == Some(Team::Enemies)));
        match (loose.tag(), enemy.map(|body| body.id())) {
            (HANGING | RUBBLE | BOULDER, Some(enemy)) => {
                cx.send(Message::Hit(enemy, Hit::new(Team::Neutral, 4)));
            }
            (CRATE, _) => cx.burst(effects::DUST, quietly(sounds::SQUISH), feet),
            _ => cx.cue(Cue::Land, feet),
        }
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        if view.is_hidden {
            draw(|area| view.world.bodies_in(area).take(SAMPLE), canvas, view.clock);
        } else {
            draw(|area| view.world.bodies_in(area), canvas, view.clock);
        }
    }
}

fn stop_reporting(world: &mut World) {
    let mut loose = List::<_, HEAP>::new();
    for body in world.bodies().filter(|body| matches!(body.tag(), CRATE | BALL)) {
        loose.push(body.id()).ok();
    }
    loose.iter().for_each(|&id| world.set_reporting(id, false));
}

fn pieces(length: Fix) -> i32 {
    (pixel(length) / 16).min(MOST_PIECES)
}

/// Its bricks are fixed until an explosion knocks them loose.
fn build_wall(world: &mut World, rect: Rect) -> Option<BodyId> {
    let mut last = None;
    for column in 0..pieces(rect.width()) {
        for row in 0..pieces(rect.height()) {
            let brick = Rect::new(rect.min + Vec2::px(16 * column, 16 * row), BRICK);
            last = world.spawn(BodyDef::boxed(brick).kind(BodyKind::Static).tag(WALL)).ok();
        }
    }
    last
}

/// Planks, each roped to the last, between pins in the two banks.
fn build_bridge(world: &mut World, rect: Rect) -> Option<BodyId> {
    let place = |index| Rect::new(rect.min + Vec2::px(16 * index, 0), PLANK);
    let count = pieces(rect.width());
    let mut last = None;
    for index in 0..count {
        let def = BodyDef::boxed(place(index)).mass(const { ratio(1, 2) }).stiffness(px(1));
        let plank = world.spawn(def.tag(BRIDGE)).ok()?;
        let rope = match last.replace(plank) {
            Some(last) => LinkDef::between(last, plank),
            None => LinkDef::pin(plank, place(-1).centre()),
        };
        world.link(rope.length(PLANK_ROPE).rope()).ok()?;
    }
    world.link(LinkDef::pin(last?, place(count).centre()).length(PLANK_ROPE).rope()).ok().and(last)
}

/// Where a body can be whose art is on the screen. Most art stands on its body's feet.
fn reach(canvas: &Canvas) -> Rect {
    let view = canvas.view();
    Rect { min: view.min - Vec2::px(16, 8), max: view.max + Vec2::px(16, 32) }
}

/// Draws the props among the bodies that `bodies_in` finds around the screen.
#[inline(never)]
fn draw<'a, I: Iterator<Item = Body<'a>>>(
    bodies_in: impl FnOnce(Rect) -> I,
    canvas: &mut Canvas,
    clock: u32,
) {
    // There may be over a hundred crates, nearly always of one size, so they have the shortest way.
    let mut size = BRICK;
    let mut sprite = crate_sprite(size);
    let mut deck = Deck::default();
    for body in bodies_in(reach(canvas)) {
        if body.tag() == CRATE {
            if body.rest_size() != size {
                size = body.rest_size();
                sprite = crate_sprite(size);
            }
            canvas.draw(sprite.filling(body.rect()));
        } else if body.tag() == BALL {
            canvas.draw(rolling(body));
        } else if body.tag() == BRIDGE {
            deck.pass(Some(body.rect().min), canvas);
        } else if !matches!(body.kind(), BodyKind::Character | BodyKind::Sensor) {
            draw_other(body, canvas, clock);
        }
    }
    if deck.waiting.is_some() {
        deck.pass(None, canvas);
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
    if body.rest_size() != SMALL_BALL || body.moved().x.abs() < ROLLING_FROM {
        return sprite;
    }
    sprite.rotated(Angle::from_bits(1 << 11) * (steps & 3))
}

#[inline(always)]
fn crate_sprite(size: Vec2) -> Sprite {
    Sprite::new(if size.y < HEAVY_FROM { sprites::CRATE } else { sprites::HEAVY_CRATE }).sized(size)
}

#[inline(never)]
fn draw_other(body: Body, canvas: &mut Canvas, clock: u32) {
    canvas.draw(match body.tag() {
        HANGING => crate_sprite(body.rest_size()).filling(body.rect()),
        BOULDER => rolling(body).tinted(RED_HOT),
        LIFT => Sprite::new(sprites::LIFT_IDLE).on_body(body).ticks(clock),
        WALL | RUBBLE => Sprite::new(sprites::BLOCK).at(body.rect().feet()),
        _ => return,
    });
}
