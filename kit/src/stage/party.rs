//! Who has a hero, as players come and go, and which of the heroes leads.
//!
//! The stage's own `hero` is the leader, and the rest are his partners. Whoever goes through a door, or
//! is the last one standing, first takes his place. So the stage only ever has to follow one.

use core::mem::swap;

use destructure_engine::prelude::*;

use super::{Stage, cameras, places};
use crate::class::{BALL, CRATE};
use crate::damage::Team;
use crate::hero::Hero;
use crate::rules::Rules;
use crate::seat::Company;

#[derive(Clone, Default, State)]
pub(super) struct Party {
    /// For how long nobody has been alive.
    dead_for: u8,
    pub partners: List<Hero, 3>,
}

impl Party {
    /// Counts a tick in which nobody is alive, and gives how many there have been.
    pub fn mourn(&mut self) -> u8 {
        self.dead_for = self.dead_for.saturating_add(1);
        self.dead_for
    }

    pub const fn stop_mourning(&mut self) {
        self.dead_for = 0;
    }
}

impl<R: Rules> Stage<R> {
    /// Every player's hero, with [`hero`](Self::hero) first.
    pub fn heroes(&self) -> impl Iterator<Item = &Hero> {
        core::iter::once(&self.hero).chain(self.partners())
    }

    /// The same, to change them.
    pub fn heroes_mut(&mut self) -> impl Iterator<Item = &mut Hero> {
        core::iter::once(&mut self.hero).chain(&mut self.party.partners)
    }

    /// A player's hero, if they have one.
    pub fn hero_of(&self, player: Player) -> Option<&Hero> {
        self.heroes().find(|hero| hero.player() == player)
    }

    #[inline(always)]
    pub(super) fn partners(&self) -> &[Hero] {
        if R::PLAYERS > 1 { &self.party.partners } else { &[] }
    }

    #[inline(always)]
    pub(super) fn has_partners(&self) -> bool {
        !self.partners().is_empty()
    }

    /// Whether this is a hero's body, or what one carries.
    pub(super) fn is_with_a_hero(&self, body: BodyId) -> bool {
        self.heroes().any(|hero| hero.has(body))
    }

    /// Makes a player's hero the leader.
    #[inline(never)]
    pub(super) fn promote(&mut self, player: Player) {
        if let Some(hero) = self.party.partners.iter_mut().find(|it| it.player() == player) {
            hero.lives = self.hero.lives;
            swap(hero, &mut self.hero);
        }
    }

    /// Gives each player who is present a hero, and takes away those of the rest. It goes by who is
    /// here now, as they may have come and gone during a pause.
    #[inline(never)]
    pub(super) fn seat_players(&mut self, cx: &mut Context<'_>) {
        let seated = self.heroes().fold(Players::NONE, |all, hero| all.with(hero.player()));
        let present = cx.players();
        if seated == present || !self.has_hero() {
            return;
        }
        for player in seated.into_iter().filter(|&it| !present.has(it)) {
            self.unseat(cx, player);
        }
        for player in present {
            if !present.has(self.hero.player()) {
                // Nobody else was there to take him over.
                self.hero.seat.player = player;
            } else if self.hero_of(player).is_none() {
                self.seat(cx, player);
                // One in a tick, as each takes a while; but a game that starts at once starts with all.
                if cx.ticks() > 1 {
                    break;
                }
            }
        }
    }

    /// If the world has no room for him, the next tick tries again.
    #[inline(never)]
    fn seat(&mut self, cx: &mut Context<'_>, player: Player) {
        self.make_room(&mut cx.world);
        let feet = places::beside(&cx.world, &self.shared.rooms, &self.hero);
        if self.party.partners.push(self.hero.clone()).is_ok()
            && let Some(hero) = self.party.partners.last_mut()
        {
            if hero.join(&mut cx.world, player, feet).is_err() {
                self.party.partners.pop();
            } else if !self.hero.is_alive() {
                hero.sit_out(&mut cx.world, 0);
            }
        }
    }

    /// In a world that is full, the last prop or enemy that nothing depends on gives way to a hero.
    fn make_room(&self, world: &mut World<'_>) {
        let is_spare = |body: &Body<'_>| {
            (matches!(body.tag(), CRATE | BALL) || Team::of(*body) == Some(Team::Enemies))
                && !self.memory.watches(body.id())
                && !self.is_with_a_hero(body.id())
        };
        if world.len() == world.capacity()
            && let Some(body) = world.bodies().filter(is_spare).last().map(|body| body.id())
        {
            world.remove(body);
        }
    }

    /// The last hero stays, for whoever comes next.
    #[inline(never)]
    fn unseat(&mut self, cx: &mut Context<'_>, player: Player) {
        if self.hero.player() == player {
            let standing = self.partners().iter().find(|hero| hero.is_alive());
            match (standing.map(Hero::player), self.party.partners.first_mut()) {
                (Some(heir), _) => self.promote(heir),
                // One who waits to come back takes him over, so that no life is lost.
                (None, Some(heir)) => swap(&mut heir.seat.player, &mut self.hero.seat.player),
                (None, None) => return,
            }
        }
        if let Some(place) = self.partners().iter().position(|it| it.player() == player) {
            self.party.partners[place].character.remove(&mut cx.world);
            self.party.partners.remove(place);
        }
        if !self.has_partners() {
            self.hero.seat.company =
                Company { wait: self.hero.seat.company.wait, ..Company::default() };
            cameras::share(cx, self.hero.player());
        }
    }
}
