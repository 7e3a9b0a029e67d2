//! Lifting and throwing: crates, and other players.

use destructure_engine::prelude::*;

use crate::cue::Cue;
use crate::hero::Hero;
use crate::play::Play;
use crate::plugin::Plugin;

const THROW: Vec2 = Vec2::px(3, -2);
/// A partner goes higher than a crate, and so reaches what no jump does.
const TOSS: Vec2 = Vec2::new(px(3), ratio(-9, 2));
/// Just enough to clear his head.
const DROP: Vec2 = Vec2::new(ratio(5, 4), px(-1));
/// How far to either side of him a partner may be.
const REACH: Vec2 = Vec2::px(6, 0);

/// R lifts the crate or the ball before the hero, and then throws it or, with Down, drops it before him.
/// He takes it from room to room.
///
/// With [several players](crate::Rules::PLAYERS) he also lifts a partner whose hands are empty. A frees
/// one who is carried, and so does a blow to either, or a roof that is too low.
#[derive(Clone, Default, State)]
#[non_exhaustive]
pub struct Carrying;

impl Plugin for Carrying {
    #[inline]
    fn tick(&mut self, cx: &mut Play<'_, '_>) {
        cx.each_hero(|cx| {
            if cx.has_partners() && cx.hero.carrier().is_some() {
                jump_free(cx);
            } else if cx.pad().pressed(Button::R) {
                use_hands(cx);
            }
        });
    }
}

#[inline(never)]
fn jump_free(cx: &mut Play<'_, '_>) {
    if cx.pad().pressed(Button::A) {
        cx.hero.slip_off();
        cx.hero.character.launch(Vec2::new(px(0), -cx.hero.tuning.jump_speed));
        cx.cue(Cue::Jump, cx.hero.character.rect().feet());
    }
}

#[inline(never)]
fn use_hands(cx: &mut Play<'_, '_>) {
    let (facing, is_gentle) = (cx.hero.character.facing(), cx.pad().held(Button::Down));
    let ahead = |hard| {
        let Vec2 { x, y } = if is_gentle { DROP } else { hard };
        Vec2::new(facing.apply(x), y)
    };
    if cx.hero.character.throw(cx.world, ahead(THROW)).is_some() || toss(cx, ahead(TOSS)) {
        return;
    }
    // What he stands on comes last, as two may stand on one crate.
    let body = cx.hero.character.body_in_reach(cx.world);
    let is_before_him = body.is_some() && body != cx.hero.character.riding();
    let pick_up = |cx: &mut Play<'_, '_>| {
        body.is_some_and(|body| cx.hero.character.pick_up(cx.world, body).is_ok())
    };
    if !(is_before_him && pick_up(cx) || lift_partner(cx)) {
        pick_up(cx);
    }
}

/// False if he carries nobody.
fn toss(cx: &mut Play<'_, '_>, velocity: Vec2) -> bool {
    let (me, rise) = (cx.hero.player(), cx.hero.character.velocity().y.min(px(0)));
    let Some(load) = partner(cx, |it| it.carrier() == Some(me)) else { return false };
    load.slip_off();
    load.character.fling(velocity + Vec2::new(px(0), rise / 2));
    cx.cue(Cue::Jump, cx.hero.centre());
    true
}

fn lift_partner(cx: &mut Play<'_, '_>) -> bool {
    let (me, reach) = (cx.hero.player(), cx.hero.character.rect().grown(REACH));
    let carriers = cx.heroes().filter_map(Hero::carrier).fold(Players::NONE, Players::with);
    let is_free = |hero: &Hero| {
        hero.character.can_act()
            && !hero.character.is_holding()
            && hero.carrier().is_none()
            && !carriers.has(hero.player())
    };
    // Two who lifted each other in the air could climb for ever.
    let can_lift = is_free(cx.hero) && cx.hero.character.is_grounded();
    let load = partner(cx, |it| can_lift && is_free(it) && it.character.rect().overlaps(reach));
    load.map(|load| load.seat.company.carrier = Some(me)).is_some()
}

fn partner<'a>(cx: &'a mut Play<'_, '_>, is_him: impl Fn(&Hero) -> bool) -> Option<&'a mut Hero> {
    cx.partners.iter_mut().flatten().map(|it| &mut *it.hero).find(|it| is_him(it))
}
