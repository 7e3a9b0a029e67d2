use destructure_kit::prelude::*;

use crate::assets::{effects, sounds, sprites};
use crate::feedback::{self, loudly};
use crate::props::{RUBBLE, WALL};

const SIZE: Vec2 = Vec2::px(14, 14);
const FUSE_TICKS: u8 = 120;
/// It flashes for the last of them.
const FLASH_TICKS: u8 = 36;
/// A shot sends a lit one this way.
const KICK: Vec2 = Vec2::new(px(2), ratio(-3, 2));

/// How far from its centre an explosion hurts, loosens walls, and throws things.
const HARM: Vec2 = Vec2::px(26, 26);
const LOOSENING: Vec2 = Vec2::px(40, 112);
const THROW_RADIUS: Fix = px(128);
const THROW_STRENGTH: Fix = px(5);
/// A wall is loosened over the fuse's last ticks, as all at once would drop a frame.
const LOOSENING_TICKS: u8 = 6;
const BRICKS_A_TICK: usize = 3;

/// The first shot lights it, and the next kick it along. One that is thrown is lit already.
#[derive(Clone, State)]
pub struct Bomb {
    fuse: Option<u8>,
}

impl Entity for Bomb {
    const CLASSES: &[&str] = &["bomb"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let def = BodyDef::boxed(Rect::standing_at(object.feet(), SIZE));
        let fuse = object.stable_id().is_none().then_some(FUSE_TICKS);
        let me = Actor::with_body(cx, if fuse.is_some() { def.report_contacts() } else { def })?;
        Some((me.showing(sprites::BOMB_IDLE), Self { fuse }))
    }

    fn hit(&mut self, me: &mut Actor, cx: &mut Play, hit: Hit) {
        match self.fuse {
            _ if hit.team != Team::Players => {}
            Some(_) => me.set_velocity(cx, Vec2::new(hit.way.apply(KICK.x), KICK.y)),
            None => {
                self.fuse = Some(FUSE_TICKS);
                cx.sound(sounds::SLIDE, me.centre(cx.world));
            }
        }
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        let Some(fuse) = self.fuse else { return };
        let centre = me.centre(cx.world);
        me.show(cx, if fuse < FLASH_TICKS { sprites::BOMB_FLASH } else { sprites::BOMB_LIT });
        self.fuse = fuse.checked_sub(1);
        if fuse == 0 {
            me.remove(cx);
            explode(cx, centre);
        } else if fuse <= LOOSENING_TICKS {
            loosen_bricks(cx, centre);
        }
    }
}

/// The area in which an explosion hurts.
fn reach(centre: Vec2) -> Rect {
    Rect { min: centre - HARM, max: centre + HARM }
}

fn explode(cx: &mut Play, centre: Vec2) {
    for [x, y] in [[-16, 0], [16, 0], [0, 16], [-16, -16], [16, -16]] {
        cx.break_block(centre + Vec2::px(x, y));
    }
    cx.strike(reach(centre), Hit::new(Team::Players, 4));
    cx.each_hero(|cx| {
        if reach(centre).overlaps(cx.hero.character.rect()) {
            cx.hurt_hero(1);
        }
    });
    cx.world.blast(centre, THROW_RADIUS, THROW_STRENGTH);
    cx.burst(effects::EXPLOSION, loudly(sounds::EXPLOSION), centre);
    cx.camera.shake(px(4), 24);
    cx.screen.flash(Colour::rgb(255, 232, 176), 6);
}

/// Turns a few fixed bricks into loose ones, for the solver to throw. The nearest are blown to bits.
fn loosen_bricks(cx: &mut Play, centre: Vec2) {
    let area = Rect { min: centre - LOOSENING, max: centre + LOOSENING };
    let mut bricks = List::<_, BRICKS_A_TICK>::new();
    for brick in cx.world.bodies_in(area).filter(|body| body.tag() == WALL) {
        bricks.push((brick.id(), brick.rect())).ok();
    }
    for &(id, rect) in &bricks {
        if reach(centre).contains(rect.centre()) {
            feedback::shatter(cx, id, effects::DEBRIS);
        } else {
            cx.world.remove(id);
            // They are a little smaller, so as not to wedge under the ceiling.
            let rubble = Rect::standing_at(rect.feet(), Vec2::px(15, 15));
            cx.world.spawn(BodyDef::boxed(rubble).tag(RUBBLE)).ok();
        }
    }
}
