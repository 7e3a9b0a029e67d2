//! How what he has hold of changes his moves: a load overhead, a crate that he pulls, and links.

use super::context::Tick;
use super::walk::approach;
use crate::character::events::Event;
use crate::character::mode::Mode;
use crate::character::motion::{Ground, Mover, OneWays, front};
use crate::character::state::{Air, Character, Hands, limited};
use crate::math::{Facing, Fix, Rect, Vec2, px, ratio};
use crate::physics::BodyKind;

/// He waits for a crate that he pulls once it is this far behind, and loses it at this.
const PULLING_SLACK: Fix = px(2);
const PULLING_RANGE: Fix = px(6);
/// He drops a load that has not been over his head for this long.
const MAX_TICKS_ASTRAY: u8 = 24;

/// He still hangs on a link that has been slack for no longer than this.
const MAX_TICKS_SLACK: u8 = 8;
/// What leaning into a swing adds to his speed in a tick, and what he can steer by once he has left it.
const SWING_ACCELERATION: Fix = ratio(1, 16);
const FLIGHT_ACCELERATION: Fix = ratio(1, 8);
/// No faster, as a link takes up only a pixel of slack in a tick.
const MAX_CLIMB_SPEED: Fix = ratio(3, 4);

impl Tick<'_> {
    /// Lets go of what he can hold no longer.
    #[cold]
    #[inline(never)]
    pub(super) fn check_hold(&mut self) {
        let (world, me) = (self.mover.world, self.mover.rect);
        let loose = |id| world.body(id).filter(|body| body.kind() == BodyKind::Dynamic);
        let holds = match self.me.hands {
            Hands::Empty => true,
            Hands::Carrying { body, astray } => loose(body).is_some() && astray < MAX_TICKS_ASTRAY,
            Hands::Pulling(body) => {
                let is_beside = |it: Rect| it.overlaps(me.grown(Vec2::new(PULLING_RANGE, px(-1))));
                self.me.ground.exists()
                    && !self.me.crouched
                    && loose(body).is_some_and(|it| is_beside(it.rect()))
            }
            Hands::OnLink => {
                let walks_off = self.me.ground.exists() && self.intent.way().is_some();
                world.has_grip(self.me.body) && !walks_off
            }
        };
        if !holds || !self.me.can_act() {
            self.let_go();
            self.events.add(Event::LetGo);
        }
    }

    fn let_go(&mut self) {
        (self.me.hands, self.effects.lets_go) = (Hands::Empty, true);
    }

    /// How much of a move sideways, or else of one upward, what he carries has room for.
    #[inline(always)]
    pub(super) fn room_for_load(&self, by: Vec2) -> Option<Fix> {
        let Hands::Carrying { body, astray: 0 } = self.me.hands else { return None };
        Some(self.mover.world.room_to_move(body, by))
    }

    /// Keeps him facing a crate that he pulls, and to its pace.
    #[cold]
    #[inline(never)]
    pub(super) fn keep_to_pulled(&mut self, body: Rect) {
        let (way, gap) = toward(self.mover.rect, body);
        (self.me.facing, self.mover.facing) = (way, way);
        let away = way.opposite().apply(self.me.velocity.x);
        if away > Fix::ZERO {
            let most = if gap > PULLING_SLACK { Fix::ZERO } else { self.tuning.push_speed };
            self.me.velocity.x = way.opposite().apply(away.min(most));
        }
        if self.intent.way() == Some(way.opposite()) {
            self.me.mode = Mode::Pull;
        }
    }

    /// Whether a link holds him up, or he is about to climb one.
    #[inline(always)]
    pub(super) fn is_on_a_link(&self) -> bool {
        self.me.air.hanging > 0 || self.me.hands == Hands::OnLink
    }

    /// Swings, climbs, and jumps off.
    #[cold]
    #[inline(never)]
    pub(super) fn hang(&mut self) {
        let (intent, has_grip) = (self.intent, self.me.hands == Hands::OnLink);
        self.stand_up();
        if let Some(way) = intent.way() {
            self.me.facing = way;
            self.me.velocity.x += way.apply(SWING_ACCELERATION);
        }
        if self.me.ground.exists() {
            self.me.velocity.x = Fix::ZERO;
        }
        let speed = self.tuning.climb_speed.min(MAX_CLIMB_SPEED);
        if self.tuning.can_climb && (intent.wants_up() || intent.wants_down()) {
            self.effects.climbed = if intent.wants_up() { speed } else { -speed };
        }
        if has_grip && intent.wants_jump() {
            self.let_go();
            if !intent.wants_down() {
                let rising = self.me.velocity.y.min(Fix::ZERO);
                self.jump();
                self.me.velocity.y = rising + self.me.velocity.y * 3 / 4;
                self.me.air.can_cut_jump = false;
            }
        }
        self.travel();
        self.me.air.hanging =
            if self.effects.lets_go { 0 } else { self.me.air.hanging.saturating_sub(1) };
        if !self.me.ground.exists() {
            self.me.air.has_swung = true;
            if self.is_on_a_link() {
                self.me.mode = Mode::Hang;
            }
        }
    }

    /// His speed in the air after a swing: he keeps it, unless he steers against it.
    pub(super) fn fly_on(&self, wanted: Fix) -> Fix {
        let speed = self.me.velocity.x;
        let is_enough = self.intent.way().is_none_or(|way| way.apply(speed) >= way.apply(wanted));
        let change = self.tuning.air_acceleration.min(FLIGHT_ACCELERATION);
        if is_enough { speed } else { approach(speed, wanted, change, change) }
    }
}

/// Goes as far as links have pulled him, if there is room. In the air that becomes his speed too.
pub fn follow_pull(me: &mut Character, mover: &mut Mover<'_>, pull: Vec2, step: Fix) {
    let (start, is_lifted) = (mover.rect, -pull.y > pull.x.abs().max(ratio(1, 4)));
    if me.ground.exists() && !is_lifted || me.mode == Mode::Climb {
        mover.sideways(pull.x, step);
        return;
    }
    mover.sideways(pull.x, Fix::ZERO);
    if pull.y.is_negative() {
        mover.up(-pull.y);
    } else {
        mover.down(pull.y, OneWays::Stop);
    }
    me.velocity = limited(me.velocity + mover.rect.min - start.min);
    me.ground = Ground::NONE;
    me.air = Air { ticks: u8::MAX, has_swung: true, hanging: MAX_TICKS_SLACK, ..Air::default() };
    if me.can_act() {
        me.mode = Mode::Hang;
    }
}

/// The way from a box to a body beside it, and the gap between them.
pub fn toward(me: Rect, body: Rect) -> (Facing, Fix) {
    let way = if body.centre().x < me.centre().x { Facing::Left } else { Facing::Right };
    (way, way.apply(front(body, way.opposite()) - front(me, way)))
}
