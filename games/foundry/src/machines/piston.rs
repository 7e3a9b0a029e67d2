use destructure_kit::prelude::*;

use crate::assets::{sounds, sprites};
use crate::feedback;
use crate::props::CRATE;

const SLAM_SPEED: Fix = px(3);
const RISE_SPEED: Fix = px(1);
/// It glares for this long before it comes down.
const WARNING_TICKS: u16 = 24;
const PRESS_TICKS: u16 = 20;
const ROD_PIECE: Fix = px(16);

/// Waits, slams down, presses, and draws slowly back. Nothing stops it, so what is under it squashes.
#[derive(Clone, State)]
pub struct Piston {
    /// The top of its head at each end of the stroke.
    raised: Fix,
    lowered: Fix,
    pause: u16,
    stroke: Stroke,
}

#[derive(Clone, Copy, PartialEq, Eq, State)]
enum Stroke {
    Waiting(u16),
    Slamming,
    Pressing(u16),
    Rising,
}

impl Entity for Piston {
    const CLASSES: &[&str] = &["piston"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let [dy, pause, delay] = ["dy", "pause", "delay"].map(|it| object.get(it).unwrap_or(0_u16));
        let (raised, stroke) = (object.rect().min.y, Stroke::Waiting(pause.saturating_add(delay)));
        let me = Actor::with_body(cx, BodyDef::boxed(object.rect()).kind(BodyKind::Kinematic))?;
        Some((me, Self { raised, lowered: raised + px(dy.into()), pause, stroke }))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        let rect = me.rect(cx.world);
        let (below, above) = (self.lowered - rect.min.y, rect.min.y - self.raised);
        let was = self.stroke;
        self.stroke = match was {
            Stroke::Waiting(0) => Stroke::Slamming,
            Stroke::Waiting(ticks) => Stroke::Waiting(ticks - 1),
            Stroke::Slamming if below <= px(0) => {
                feedback::slam(cx, rect.feet(), px(1));
                let under = rect.moved(Vec2::px(0, 2));
                if cx.world.bodies_in(under).any(|it| it.tag() == CRATE) && cx.is_near(rect.feet())
                {
                    cx.sound(sounds::SQUISH, rect.feet());
                }
                Stroke::Pressing(PRESS_TICKS)
            }
            Stroke::Pressing(0) => Stroke::Rising,
            Stroke::Pressing(ticks) => Stroke::Pressing(ticks - 1),
            Stroke::Rising if above <= px(0) => Stroke::Waiting(self.pause),
            moving => moving,
        };
        let speed = match (was, self.stroke) {
            (_, Stroke::Slamming) => SLAM_SPEED.min(below),
            (_, Stroke::Rising) => -RISE_SPEED.min(above),
            (Stroke::Slamming | Stroke::Rising, _) => px(0),
            _ => return,
        };
        me.set_velocity(cx, Vec2::new(px(0), speed));
    }

    fn draw(&self, me: &Actor, view: &View, canvas: &mut Canvas) {
        let (head, screen) = (me.rect(view.world), canvas.view());
        if head.max.x <= screen.min.x || screen.max.x <= head.min.x {
            return;
        }
        let mut joint = Vec2::new(head.centre().x, head.min.y);
        while joint.y > self.raised {
            // What sticks out at the top goes behind the ceiling.
            let is_last = joint.y - ROD_PIECE < self.raised;
            let depth = if is_last { Depth::Back } else { Depth::Middle };
            canvas.draw(Sprite::new(sprites::PISTON_ROD).at(joint).depth(depth));
            joint.y -= ROD_PIECE;
        }
        let art = match self.stroke {
            Stroke::Waiting(ticks) if ticks < WARNING_TICKS && ticks & 4 == 0 => {
                sprites::PISTON_SLAM
            }
            Stroke::Waiting(_) | Stroke::Rising => sprites::PISTON_IDLE,
            Stroke::Slamming | Stroke::Pressing(_) => sprites::PISTON_SLAM,
        };
        canvas.draw(Sprite::new(art).sized(head.size()).filling(head));
    }
}
