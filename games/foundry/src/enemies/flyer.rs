use destructure_kit::prelude::*;

const SIGHT: Vec2 = Vec2::px(112, 96);
const THRUST: Fix = ratio(1, 40);
const TOP_SPEED: Fix = ratio(5, 8);

/// Hovers at its post until the hero is near, and then drifts after him, through anything.
#[derive(Clone, State)]
pub struct Flyer {
    post: Vec2,
    velocity: Vec2,
}

impl Flyer {
    pub const fn new(post: Vec2) -> Self {
        Self { post, velocity: Vec2::new(px(0), TOP_SPEED) }
    }

    #[inline(never)]
    pub fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        // It always overshoots, which makes it bob.
        let gap = me.watch(cx, SIGHT).unwrap_or_else(|| self.post - me.centre(cx.world));
        let steer = |speed: Fix, gap: Fix| {
            (speed + gap.max(-THRUST).min(THRUST)).max(-TOP_SPEED).min(TOP_SPEED)
        };
        self.velocity = Vec2::new(steer(self.velocity.x, gap.x), steer(self.velocity.y, gap.y));
        me.fly(cx, self.velocity);
    }
}
