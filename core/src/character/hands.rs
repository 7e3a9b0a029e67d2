//! Taking hold of things: carrying and throwing a body, pulling one, and hanging on a link.

use core::fmt;

use super::moves::{STRENGTH, toward};
use super::state::{Character, FastPath, Hands};
use crate::math::{Fix, Rect, Vec2, px};
use crate::physics::{Body, BodyId, BodyKind, LinkError, LinkId, World};

/// How far from him a body may be, and from his hands a link.
const BODY_REACH: Fix = px(4);
const LINK_REACH: Fix = px(8);
/// How fast a load closes on its place over his head, and how near counts as there.
const LIFTING_SPEED: Fix = px(4);
const IN_PLACE: Fix = px(4);

/// Why a character did not take hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HoldError {
    /// He is hurt or dead, has no body, or has hold of something already.
    Busy,
    /// It is gone, is not dynamic, or is in somebody's hands.
    Unavailable,
    /// It is out of his reach.
    TooFar,
    /// It has more than four times his mass.
    TooHeavy,
    /// The world has no room for the link that a hold takes.
    Full,
}

impl Character {
    /// The nearest dynamic body that he faces, or else stands on, within 4 px.
    pub fn body_in_reach(&self, world: &World<'_>) -> Option<BodyId> {
        let me = world.body(self.body)?;
        let ahead = self.rect.moved(Vec2::new(self.facing.apply(BODY_REACH), Fix::ZERO));
        let is_loose = |it: &Body<'_>| it.kind() == BodyKind::Dynamic && it.meets(&me);
        let distance =
            |it: &Body<'_>| (toward(self.rect, it.rect()).1.max(Fix::ZERO), -it.rect().max.y);
        let nearest =
            world.bodies_in(ahead.grown(Vec2::px(0, -1))).filter(is_loose).min_by_key(distance);
        nearest.or_else(|| world.body(self.ground.body?).filter(is_loose)).map(|it| it.id())
    }

    /// The nearest link within 8 px of his hands.
    pub fn link_in_reach(&self, world: &World<'_>) -> Option<LinkId> {
        world.link_near(self.body, self.rect.centre() + self.hands_offset(), LINK_REACH)
    }

    /// Lifts a body over his head. It still collides with everything but him, and where it cannot go
    /// neither can he.
    ///
    /// ```
    /// # use destructure_engine::prelude::*;
    /// fn use_hands(hero: &mut Character, world: &mut World) {
    ///     if hero.carried().is_some() {
    ///         hero.throw(world, Vec2::new(hero.facing().apply(px(3)), px(-2)));
    ///     } else if let Some(body) = hero.body_in_reach(world) {
    ///         hero.pick_up(world, body).ok();
    ///     }
    /// }
    /// ```
    pub fn pick_up(&mut self, world: &mut World<'_>, body: BodyId) -> Result<(), HoldError> {
        let own_mass = world.body(self.body).map_or(Fix::ZERO, |me| me.mass());
        if self.reach_for(world, body)?.mass() > own_mass * STRENGTH {
            return Err(HoldError::TooHeavy);
        }
        world.carry(self.body, body).map_err(|_| HoldError::Full)?;
        self.ground.body.take_if(|&mut under| under == body);
        self.hold(Hands::Carrying { body, astray: 1 });
        Ok(())
    }

    /// Takes hold of a body beside him, which then follows when he walks away from it. He lets go if
    /// he leaves the ground.
    pub fn pull(&mut self, world: &World<'_>, body: BodyId) -> Result<(), HoldError> {
        let rect = self.reach_for(world, body)?.rect();
        if !self.is_grounded() || !rect.overlaps(self.rect.grown(Vec2::new(BODY_REACH, px(-1)))) {
            return Err(HoldError::TooFar);
        }
        self.hold(Hands::Pulling(body));
        Ok(())
    }

    /// Takes hold of a link, and hangs there. Left and Right swing him, Up and Down climb from link to
    /// link, and a jump lets go.
    ///
    /// While he holds it, it is two links that meet at his hands.
    pub fn grab(&mut self, world: &mut World<'_>, link: LinkId) -> Result<(), HoldError> {
        self.check_free(world)?;
        world.grip(self.body, self.hands_offset(), link, LINK_REACH).map_err(
            |error| match error {
                LinkError::Full => HoldError::Full,
                LinkError::Body => HoldError::Unavailable,
                LinkError::Length => HoldError::TooFar,
            },
        )?;
        self.hold(Hands::OnLink);
        Ok(())
    }

    /// Lets go of what he carries, with this velocity added to his own. Gives that body, if there is one.
    pub fn throw(&mut self, world: &mut World<'_>, velocity: Vec2) -> Option<BodyId> {
        let body = self.carried()?;
        self.let_go(world);
        world.accelerate(body, velocity);
        Some(body)
    }

    /// Lets go of whatever he has hold of. He and it keep their speeds.
    pub fn let_go(&mut self, world: &mut World<'_>) {
        if let Some(body) = self.carried() {
            world.set_velocity(body, self.velocity);
        }
        if core::mem::replace(&mut self.hands, Hands::Empty) != Hands::Empty {
            world.release(self.body);
        }
    }

    /// The body that he carries.
    pub const fn carried(&self) -> Option<BodyId> {
        if let Hands::Carrying { body, .. } = self.hands { Some(body) } else { None }
    }

    /// The body that he has hold of, to pull it.
    pub const fn pulled(&self) -> Option<BodyId> {
        if let Hands::Pulling(body) = self.hands { Some(body) } else { None }
    }

    /// Whether he has hold of a body or a link.
    pub const fn is_holding(&self) -> bool {
        !matches!(self.hands, Hands::Empty)
    }

    /// Brings what he carries or pulls after him, once he has moved from `before`.
    #[cold]
    pub(super) fn bring_along(&mut self, world: &mut World<'_>, before: &Rect) {
        let Some(held) = self.carried().or(self.pulled()).and_then(|id| world.body(id)) else {
            return;
        };
        let (id, rect) = (held.id(), held.rect());
        let Hands::Carrying { astray, .. } = &mut self.hands else {
            let (way, gap) = toward(self.rect, rect);
            if gap > Fix::ZERO {
                world.shove(id, way.opposite().apply(gap));
            }
            return;
        };
        let head = |me: &Rect| Vec2::new(me.centre().x, me.min.y);
        let (moved, mut off) = (head(&self.rect) - head(before), head(before) - rect.feet());
        let is_in_place = off.x.abs().max(off.y.abs()) <= IN_PLACE;
        *astray = if is_in_place { 0 } else { astray.saturating_add(1) };
        if off.y < -2 * IN_PLACE {
            // It goes up beside him first, and then over.
            off.x = Fix::ZERO;
        }
        let closing = |off: Fix| off.clamp(-LIFTING_SPEED, LIFTING_SPEED);
        world.send(id, moved + Vec2::new(closing(off.x), closing(off.y)));
    }

    fn hands_offset(&self) -> Vec2 {
        Vec2::new(Fix::ZERO, (px(3) - self.rect.size().half().y).min(Fix::ZERO))
    }

    fn check_free(&self, world: &World<'_>) -> Result<(), HoldError> {
        let is_free = self.can_act() && !self.is_holding() && world.body(self.body).is_some();
        if is_free { Ok(()) } else { Err(HoldError::Busy) }
    }

    fn reach_for<'w>(&self, world: &'w World<'_>, id: BodyId) -> Result<Body<'w>, HoldError> {
        self.check_free(world)?;
        let is_available = |it: &Body<'_>| it.kind() == BodyKind::Dynamic && !world.is_carried(id);
        let body = world.body(id).filter(is_available).ok_or(HoldError::Unavailable)?;
        let is_near = body.rect().overlaps(self.rect.grown(Vec2::new(BODY_REACH, BODY_REACH)));
        if is_near { Ok(body) } else { Err(HoldError::TooFar) }
    }

    const fn hold(&mut self, hands: Hands) {
        (self.hands, self.fast_path) = (hands, FastPath::Off);
    }
}

impl fmt::Display for HoldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Busy => "he is hurt, dead or without a body, or must first let go",
            Self::Unavailable => "it is gone, is not dynamic, or is in somebody's hands",
            Self::TooFar => "it is out of his reach",
            Self::TooHeavy => "it has more than four times his mass; give him more, or it less",
            Self::Full => "the world has no room for the link that a hold takes",
        })
    }
}

impl core::error::Error for HoldError {}
