//! The airship, and the rope and hook that hang from it.

use destructure_engine::prelude::*;

use crate::assets::{effects, sounds, sprites};

/// Marks the bodies that the hook can hold.
pub const LOAD_TAG: u16 = 1;
const SIZE: Vec2 = Vec2::px(40, 30);
const WINCH: Vec2 = Vec2::px(0, 15);
/// A knot weighs 1. Links take a ratio over 16 as 16, so lighter knots would pull just as hard.
const MASS: i32 = 16;
const THRUST: Fix = ratio(1, 8);
/// The share of its speed that a body loses in a tick. It limits the ship to about 2 px a tick.
const DRAG: Fix = ratio(1, 16);
/// Enough that a swing dies down while the ship hovers.
const SWING_DRAG: Fix = ratio(1, 48);
/// The rope is this many small bodies, of which the last is the hook.
const KNOTS: usize = 3;
const KNOT_GAP: i32 = 12;
const REACH: Vec2 = Vec2::px(24, 20);

#[derive(State)]
pub struct Airship {
    hull: BodyId,
    hook: BodyId,
    rope: [LinkId; KNOTS],
    load: Option<(BodyId, LinkId)>,
    facing: Facing,
}

impl Airship {
    pub fn spawn(world: &mut World, feet: Vec2) -> Self {
        let rect = Rect::standing_at(feet, SIZE);
        // The gas holds up the rope exactly, so that only cargo drags the ship down.
        let lift = -ratio(KNOTS as i32, MASS);
        let hull = BodyDef::boxed(rect).mass(px(MASS)).gravity_scale(lift).stiffness(Fix::ONE);
        let hull = world.spawn(hull).expect("room for the hull");

        let (mut above, mut anchor) = (hull, WINCH);
        let rope = core::array::from_fn(|knot| {
            let depth = (knot as i32 + 1) * KNOT_GAP;
            let rect = Rect::around(feet + Vec2::px(0, depth), Vec2::px(6, 6));
            // The rope meets only the ground, so it cannot knock a crate off its ledge.
            let def = BodyDef::boxed(rect).mass(px(1)).mask(Layers::NONE);
            let knot = world.spawn(def).expect("room for the rope");
            let link = LinkDef::between(above, knot).anchor(anchor).rope();
            (above, anchor) = (knot, Vec2::ZERO);
            world.link(link).expect("a free link")
        });
        Self { hull, hook: above, rope, load: None, facing: Facing::Right }
    }

    pub fn carries(&self, body: BodyId) -> bool {
        self.load.is_some_and(|(load, _)| load == body)
    }

    pub fn fly(&mut self, cx: &mut Context) {
        let pad = cx.pad();
        let thrust = pad.direction() * THRUST;
        self.facing = pad.sideways().unwrap_or(self.facing);

        // A smashed crate takes its link with it.
        self.load = self.load.filter(|&(load, _)| cx.world.body(load).is_some());
        slow(&mut cx.world, self.hull, DRAG);
        slow(&mut cx.world, self.load.map_or(self.hook, |(load, _)| load), SWING_DRAG);
        cx.world.accelerate(self.hull, thrust);

        if thrust != Vec2::ZERO && cx.ticks().is_multiple_of(6) {
            let propeller = Vec2::new(self.facing.apply(px(-16)), px(10));
            let at = centre(&cx.world, self.hull) + propeller;
            cx.particles.emit_facing(effects::EXHAUST, at, self.facing);
        }
        if pad.pressed(Button::A) {
            self.work_hook(cx);
        }
    }

    fn work_hook(&mut self, cx: &mut Context) {
        if let Some((_, link)) = self.load.take() {
            cx.world.unlink(link);
            cx.audio.play(Sound::new(sounds::CLANK).pitch(ratio(3, 4)));
        } else if let Some(load) = self.crate_in_reach(&cx.world) {
            let grip = LinkDef::between(self.hook, load).other_anchor(Vec2::px(0, -8)).rope();
            self.load = cx.world.link(grip.length(px(2))).ok().map(|link| (load, link));
            cx.audio.play(sounds::CLANK);
        }
    }

    fn crate_in_reach(&self, world: &World) -> Option<BodyId> {
        let reach = Rect::around(centre(world, self.hook), REACH);
        world.bodies_in(reach).find(|body| body.tag() == LOAD_TAG).map(|body| body.id())
    }

    /// Halfway down the rope, so that the camera shows both the ship and its load.
    pub fn focus(&self, world: &World) -> Vec2 {
        (centre(world, self.hull) + centre(world, self.hook)).half()
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        for [from, to] in self.rope.iter().filter_map(|&id| Some(world.link_of(id)?.ends())) {
            for quarter in 0..4 {
                canvas.draw(Sprite::new(sprites::ROPE).at(from + (to - from) * ratio(quarter, 4)));
            }
        }
        let hook = if self.load.is_some() { sprites::HOOK_SHUT } else { sprites::HOOK_OPEN };
        canvas.draw(Sprite::new(hook).at(centre(world, self.hook)));
        let hull = Sprite::new(sprites::AIRSHIP_FLY).ticks(canvas.ticks()).facing(self.facing);
        canvas.draw(hull.at(centre(world, self.hull)).essential());
    }
}

fn centre(world: &World, id: BodyId) -> Vec2 {
    world.body(id).map_or(Vec2::ZERO, |body| body.centre())
}

fn slow(world: &mut World, id: BodyId, drag: Fix) {
    if let Some(velocity) = world.body(id).map(|body| body.velocity()) {
        world.accelerate(id, -velocity * drag);
    }
}
