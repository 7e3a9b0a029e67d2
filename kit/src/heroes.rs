//! How a plug-in reaches every hero, in a game for several.

use core::mem::swap;

use destructure_engine::prelude::*;
use destructure_engine::video::Camera;

use crate::hero::Hero;
use crate::play::{NEAR, Partner, Play, View};

/// Several players: see [`Rules::PLAYERS`](crate::Rules::PLAYERS). These all work for one, too.
impl Play<'_, '_> {
    /// Runs something once for each player, with [`hero`](Self::hero) and [`pad`](Self::pad) theirs.
    /// Some of those heroes may be down.
    ///
    /// ```
    /// # use destructure_kit::prelude::*;
    /// fn scald(cx: &mut Play, steam: Rect) {
    ///     cx.each_hero(|cx| {
    ///         if cx.hero.character.rect().overlaps(steam) {
    ///             cx.hurt_hero(1);
    ///         }
    ///     });
    /// }
    /// ```
    #[inline(always)]
    pub fn each_hero(&mut self, mut act: impl FnMut(&mut Self)) {
        act(self);
        if self.has_partners() {
            self.each_partner(act);
        }
    }

    /// Every player's hero, with [`hero`](Self::hero) first.
    pub fn heroes(&self) -> impl Iterator<Item = &Hero> {
        core::iter::once(&*self.hero).chain(self.partners())
    }

    /// The [active](Hero::is_active) hero who is nearest to a point or, if none is active, any.
    #[inline]
    pub fn nearest_hero(&self, point: Vec2) -> &Hero {
        if self.has_partners() { self.nearest_of_several(point) } else { self.hero }
    }

    #[inline(never)]
    fn nearest_of_several(&self, point: Vec2) -> &Hero {
        let distance = |hero: &Hero| {
            let gap = hero.centre() - point;
            if hero.is_active() { gap.x.abs() + gap.y.abs() } else { Fix::MAX }
        };
        let (mut nearest, mut least) = (&*self.hero, distance(self.hero));
        for hero in self.partners() {
            let distance = distance(hero);
            if distance < least {
                (nearest, least) = (hero, distance);
            }
        }
        nearest
    }

    /// Everybody's buttons as one pad, for what anybody may answer, such as a dialogue.
    #[inline]
    pub fn any_pad(&self) -> Pad {
        self.partners.iter().map_while(Option::as_ref).fold(self.pad, |all, it| all.or(it.pad))
    }

    /// Takes the hero to a partner, as soon as one has a firm footing. False if he has none in play, or can
    /// see one: he is invincible as he arrives, which must not serve as a shield.
    pub fn rejoin(&mut self) -> bool {
        let (view, active) =
            (self.view_of(self.hero), || self.partners().filter(|it| it.is_active()));
        let can = self.hero.is_active()
            && active().next().is_some()
            && !active().any(|it| view.contains(it.centre()));
        if can {
            self.hero.sit_out(self.world, 0);
        }
        can
    }

    #[inline(always)]
    pub(crate) const fn has_partners(&self) -> bool {
        self.partners[0].is_some()
    }

    #[inline(always)]
    pub(crate) fn partners(&self) -> impl Iterator<Item = &Hero> {
        self.partners.iter().map_while(|it| Some(&*it.as_ref()?.hero))
    }

    #[inline(never)]
    pub(crate) fn each_partner(&mut self, mut act: impl FnMut(&mut Self)) {
        let mut place = 0;
        while self.trade_places(place) {
            act(self);
            self.trade_places(place);
            place += 1;
        }
    }

    /// False if there is no partner in that place.
    #[inline(never)]
    fn trade_places(&mut self, place: usize) -> bool {
        let Some(Some(Partner { hero, pad })) = self.partners.get_mut(place) else { return false };
        // The lives are everybody's.
        hero.lives = self.hero.lives;
        swap(hero, &mut self.hero);
        swap(pad, &mut self.pad);
        true
    }

    /// Whether this is a hero's body, or what one carries.
    pub(crate) fn is_with_a_hero(&self, body: BodyId) -> bool {
        self.heroes().any(|hero| hero.has(body))
    }

    /// What the hero's player looks through.
    pub(crate) fn own_camera(&mut self) -> &mut Camera {
        let player = self.hero.player();
        if self.cameras.get(player).is_some() { self.cameras.of(player) } else { self.camera }
    }

    pub(crate) fn view_of(&self, hero: &Hero) -> Rect {
        self.cameras.get(hero.player()).unwrap_or(self.camera).view()
    }

    #[inline(never)]
    pub(crate) fn is_near_anybody(&self, point: Vec2) -> bool {
        self.heroes().any(|hero| self.view_of(hero).grown(NEAR).contains(point))
    }

    #[inline(never)]
    pub(crate) fn is_near_everybody(&self, point: Vec2) -> bool {
        self.heroes().all(|hero| self.view_of(hero).grown(NEAR).contains(point))
    }
}

impl View<'_, '_> {
    /// Every player's hero, in no fixed order.
    pub fn heroes(&self) -> impl Iterator<Item = &Hero> {
        core::iter::once(self.leader).chain(self.partners)
    }
}
