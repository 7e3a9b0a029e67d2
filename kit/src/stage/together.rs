//! What a tick does beside the leader's part, when he has partners.

use destructure_engine::prelude::*;

use super::steps::{answer_events, deliver, move_hero, touch};
use super::{DYING_TICKS, GRACE_TICKS, Stage, cameras, edges, places};
use crate::hero::Hero;
use crate::play::Play;
use crate::rules::Rules;

/// One who has died sits out for this long, and then comes back with half his health.
const REVIVAL_TICKS: u8 = 180;
/// One who has been brought over an edge, and was going the other way, must not take everybody straight back.
pub(super) const SETTLING_TICKS: u8 = 45;
/// How fast one who is carried closes on his place, and how far from it he slips off.
const LIFTING_SPEED: Fix = px(8);
const GRIP: Vec2 = Vec2::px(24, 40);
/// How near the leader a partner must be to go along with no pause.
const TOW: Vec2 = Vec2::px(48, 32);

#[inline(never)]
pub(super) fn read_pads(cx: &mut Play<'_, '_>) {
    cx.hero.seat.company.prompt = None;
    for partner in cx.partners.iter_mut().map_while(Option::as_mut) {
        (partner.hero.intent, partner.hero.seat.company.prompt) = (partner.pad.into(), None);
        partner.hero.seat.is_idle = cx.hero.seat.is_idle;
        if partner.hero.seat.is_idle && partner.hero.is_alive() {
            partner.hero.character.protect(2);
        }
    }
}

/// A partner who is leaving the level, as [`edges::crossing`] tells of one.
#[inline(never)]
pub(super) fn crossing(cx: &Play<'_, '_>) -> Option<(Player, (LevelId, Vec2))> {
    let heights = px(0)..cx.world.terrain().bounds().max.y;
    let is_free = |hero: &&Hero| {
        let is_settled = hero.seat.company.settling == 0 || !heights.contains(&hero.centre().y);
        is_settled && hero.carrier().is_none()
    };
    cx.partners().filter(is_free).find_map(|hero| Some((hero.player(), edges::crossing(cx, hero)?)))
}

/// Moves the partners, and widens sight to all that anybody sees.
#[inline(never)]
pub(super) fn move_partners(cx: &mut Play<'_, '_>) {
    let (mut left, mut right, mut is_any_carried) = (Fix::MAX, Fix::MIN, false);
    for hero in cx.heroes() {
        let x = cx.view_of(hero).min.x;
        (left, right) = (left.min(x), right.max(x));
        is_any_carried |= hero.carrier().is_some();
    }
    cx.look_between(left, right);
    cx.each_partner(|cx| {
        if cx.hero.carrier().is_none() {
            move_hero(cx);
        }
    });
    if is_any_carried {
        cx.each_partner(ride);
    }
}

/// Takes one who is carried to his carrier's head. He meets walls as ever, so a low roof scrapes him off.
fn ride(cx: &mut Play<'_, '_>) {
    let Some(player) = cx.hero.carrier() else { return };
    let carrier = cx.partners().find(|it| it.player() == player).map(|it| &it.character);
    let hold = carrier.filter(|it| it.can_act() && cx.hero.character.can_act()).map(|it| {
        let head = Vec2::new(it.rect().centre().x, it.rect().min.y);
        (head - cx.hero.character.rect().feet(), it.velocity(), it.facing())
    });
    let is_near = |gap: Vec2| gap.x.abs() <= GRIP.x && gap.y.abs() <= GRIP.y;
    let Some((gap, speed, facing)) = hold.filter(|it| is_near(it.0)) else {
        cx.hero.slip_off();
        return move_hero(cx);
    };
    let closing = |gap: Fix, speed: Fix| gap.clamp(speed - LIFTING_SPEED, speed + LIFTING_SPEED);
    let velocity = Vec2::new(closing(gap.x, speed.x), closing(gap.y, speed.y));
    let Hero { character, tuning, events, animator, .. } = &mut *cx.hero;
    character.face(facing);
    *events = character.drive(cx.world, tuning, velocity);
    animator.tick(cx.assets, character);
    answer_events(cx);
}

/// Has each partner touch what he is at. Gives one who has opened a door or begun a story.
#[inline(never)]
pub(super) fn touch_all(plugins: &mut impl Rules, cx: &mut Play<'_, '_>) -> Option<Player> {
    let mut opener = None;
    cx.each_partner(|cx| {
        if cx.hero.is_active() {
            let before = (cx.shared.destination, cx.shared.is_scripted);
            touch(cx);
            deliver(plugins, cx);
            if before != (cx.shared.destination, cx.shared.is_scripted) {
                opener = Some(cx.hero.player());
            }
        }
    });
    opener
}

impl<R: Rules> Stage<R> {
    /// Ends a tick. After it the leader is on his own feet, and is alive if anybody is.
    #[inline(never)]
    pub(super) fn keep_together(&mut self, cx: &mut Context<'_>, opener: Option<Player>) {
        let is_leaving_room = |hero: &&Hero| {
            hero.is_active()
                && hero.carrier().is_none()
                && self.shared.rooms.next(hero.centre()).is_some()
        };
        let is_open = self.shared.destination.is_none() && self.shared.rooms.are_marked();
        let leader = opener
            .or_else(|| self.heroes().filter(|_| is_open).find(is_leaving_room).map(Hero::player))
            .or_else(|| self.heroes().find(|hero| hero.is_alive()).map(Hero::player));
        if let Some(leader) = leader.filter(|&it| it != self.hero.player()) {
            self.promote(leader);
        }
        if let Some(carrier) = self.hero.carrier() {
            match self.hero_of(carrier).is_some_and(Hero::is_alive) {
                true => self.promote(carrier),
                false => self.hero.slip_off(),
            }
        }

        let mut due = None;
        for (place, hero) in self.party.partners.iter_mut().enumerate() {
            hero.seat.company.settling = hero.seat.company.settling.saturating_sub(1);
            match &mut hero.seat.company.wait {
                Some(0) => due = due.or(Some(place)),
                Some(ticks) => *ticks -= 1,
                None if hero.character.mode() != Mode::Dead => {}
                None => hero.sit_out(&mut cx.world, REVIVAL_TICKS),
            }
        }
        // One in a tick, as each takes a while.
        if let Some(place) = due {
            self.bring_back(cx, place);
        }
        for hero in self.heroes() {
            let has_mourned = |wait| wait < REVIVAL_TICKS - DYING_TICKS;
            if hero.is_alive() {
                cameras::follow(cx, hero.player(), hero);
            } else if self.hero.is_alive() && hero.seat.company.wait.is_some_and(has_mourned) {
                cameras::follow(cx, hero.player(), &self.hero);
            }
        }
    }

    #[inline(never)]
    fn bring_back(&mut self, cx: &mut Context<'_>, place: usize) {
        let Some(host) = self.heroes().find(|hero| places::has_footing(hero)) else { return };
        let (feet, facing) =
            (places::beside(&cx.world, &self.shared.rooms, host), host.character.facing());
        let hero = &mut self.party.partners[place];
        let mut health = hero.health;
        if health.left() == 0 {
            health.gain(health.most().div_ceil(2));
        }
        hero.respawn(&mut cx.world, feet);
        (hero.health, hero.seat.company.settling) = (health, SETTLING_TICKS);
        hero.character.face(facing);
        hero.character.protect(GRACE_TICKS);
    }

    /// Has the partners who cannot stay as they are sit out, until the leader has arrived and has a footing.
    #[inline(never)]
    pub(super) fn gather(
        &mut self,
        world: &mut World<'_>,
        can_stay: impl Fn(&Self, &Hero) -> bool,
    ) {
        for place in 0..self.partners().len() {
            let hero = &self.partners()[place];
            if hero.is_alive() && !can_stay(self, hero) {
                self.party.partners[place].sit_out(world, 0);
            }
        }
    }

    /// Whether a partner goes with the leader as he is, and with what he carries.
    pub(super) fn is_in_tow(&self, hero: &Hero) -> bool {
        let (his, leaders) = (hero.character.rect(), self.hero.character.rect());
        let is_close = his.overlaps(leaders.grown(TOW)) && his.height() <= leaders.height();
        hero.carrier() == Some(self.hero.player()) || is_close && places::has_footing(&self.hero)
    }
}
