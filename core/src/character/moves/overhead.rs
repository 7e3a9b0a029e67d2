//! Lifting what is on his head, or shrugging it off.
//!
//! He gives it a velocity, and follows it in the next tick.

use super::context::Tick;
use crate::character::motion::{Pushed, beside, front};
use crate::level::Tile;
use crate::math::{Facing, Fix, Rect, Vec2, px};

/// A jump shares its speed with the load as if he had this many times his mass.
pub const STRENGTH: i32 = 4;
/// A load of more than this many times his mass is also thrown aside, at this speed.
const HEAVY: i32 = 2;
const SHRUG_SPEED: Fix = px(2);
const MAX_LIFT_SPEED: Fix = px(4);

/// What is over his head.
struct Load {
    /// Those that he would touch.
    bodies: Pushed,
    /// Around those.
    area: Rect,
    /// With all that is on them.
    mass: Fix,
    /// How far they can rise.
    room: Fix,
    /// The way in which they could slide off him.
    way_off: Option<Facing>,
}

impl Tick<'_> {
    /// Jumps on under the crates that stopped his rise `short` of its end. False if he cannot.
    #[cold]
    #[inline(never)]
    pub(super) fn jump_with_load(&mut self, short: Fix) -> bool {
        let (own_speed, gravity) = (-self.me.velocity.y, self.gravity());
        let Some(load) = self.load_within(Fix::DELTA, own_speed) else { return false };
        let world = self.mover.world;
        let own_mass = world.body(self.me.body).map_or(Fix::ONE, |body| body.mass());
        let mut speed = own_speed;
        if load.room.is_zero() {
            speed = Fix::ZERO;
        } else if load.way_off.is_some() || self.can_walk_out(load.area) {
            // Otherwise it costs him nothing, or it would trap him in a pit.
            let rises = |&id| world.body(id).map(|body| -body.velocity().y - gravity);
            let rising = load.bodies.iter().filter_map(rises).min().unwrap_or_default();
            let faster = speed - rising.clamp(Fix::ZERO, speed);
            speed -= faster * load.mass / (load.mass + own_mass * STRENGTH);
        }
        let is_heavy = load.room.is_zero() || load.mass > own_mass * HEAVY;
        self.throw_up(load, speed.min(MAX_LIFT_SPEED), is_heavy);

        // Gravity takes speed for the height that he gains, and none for waiting.
        let has_waited =
            core::mem::replace(&mut self.me.air.has_lifted, true) && short == own_speed;
        let refund = if has_waited { Fix::ZERO } else { gravity * short / own_speed };
        self.me.velocity.y = -speed - refund;
        speed > Fix::ZERO
    }

    /// Lifts the crates that keep him from rising by `rise`, or else shrugs them off.
    #[cold]
    #[inline(never)]
    pub(super) fn raise_load(&mut self, rise: Fix, speed: Fix) {
        let wanted = rise - self.mover.headroom(rise);
        if let Some(load) = self.load_within(rise, wanted) {
            let fits = load.room >= wanted.min(px(8));
            self.throw_up(load, if fits { speed } else { Fix::ZERO }, !fits);
        }
    }

    fn throw_up(&mut self, load: Load, speed: Fix, also_aside: bool) {
        let aside =
            load.way_off.filter(|_| also_aside).map_or(Fix::ZERO, |way| way.apply(SHRUG_SPEED));
        if aside != 0 || speed != 0 {
            self.effects.lifted = Some((load.bodies, Vec2::new(aside, -speed)));
        }
    }

    fn load_within(&mut self, reach: Fix, rise: Fix) -> Option<Load> {
        if self.tuning.push_speed <= Fix::ZERO {
            return None;
        }
        let (bodies, world) = (self.mover.crates_overhead(reach)?, self.mover.world);
        let (mass, room) = world.weigh(&bodies, rise);
        let rects = bodies.iter().filter_map(|&id| Some(world.body(id)?.rect()));
        let area = rects.reduce(Rect::union)?;
        Some(Load { bodies, area, mass, room, way_off: self.way_off(area) })
    }

    fn can_walk_out(&mut self, load: Rect) -> bool {
        [Facing::Left, Facing::Right].into_iter().any(|way| {
            let distance = distance_to_clear(self.mover.rect, way, load);
            !self.mover.has_wall(way, distance, self.tuning.step)
        })
    }

    /// The way in which a load has room to clear him: the way it leans, or else behind him.
    fn way_off(&self, load: Rect) -> Option<Facing> {
        let (me, world) = (self.mover.rect, self.mover.world);
        let nearer = match (load.min.x + load.max.x).cmp(&(me.min.x + me.max.x)) {
            core::cmp::Ordering::Less => Facing::Left,
            core::cmp::Ordering::Equal => self.me.facing.opposite(),
            core::cmp::Ordering::Greater => Facing::Right,
        };
        [nearer, nearer.opposite()].into_iter().find(|&way| {
            let distance = distance_to_clear(load, way, me);
            let path = beside(load, way, distance).grown(Vec2::new(-Fix::DELTA, px(-1)));
            !world.terrain().kinds_in(&path).is(Tile::WALLS) && world.is_vacant(path)
        })
    }
}

/// How far one area must go to be wholly past another.
fn distance_to_clear(moving: Rect, way: Facing, other: Rect) -> Fix {
    way.apply(front(other, way) - front(moving, way.opposite()))
}
