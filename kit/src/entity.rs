//! Things of a game's own types, which come and go with their room.

use destructure_engine::prelude::*;
use destructure_engine::state::{ReadError, Sink};

use crate::actor::Actor;
use crate::damage::Hit;
use crate::message::Message;
use crate::play::{Play, View};
use crate::plugin::Plugin;

/// So many of one type can move in a frame. A greater crowd takes turns, `TURN` at a time, and so
/// does one beside a picture that is loading.
const CROWD: usize = 100;
const TURN: usize = 72;
/// While nothing can be seen, a few of a crowd are enough to have its art loaded.
pub(crate) const SAMPLE: usize = 16;
/// A character is not drawn when its feet are further than this from the screen.
const MARGIN: Fix = px(64);

/// A kind of thing that is placed in levels. List it in a game as [`Entities<T>`].
///
/// ```
/// # use destructure_kit::prelude::*;
/// # const BAT: SpriteId = SpriteId::named("bat");
/// #[derive(State)]
/// struct Bat {
///     speed: Fix,
/// }
///
/// impl Entity for Bat {
///     const CLASSES: &[&str] = &["bat"];
///
///     fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
///         let me = Actor::sensor(cx, object.rect())?.enemy(1).showing(BAT);
///         Some((me, Self { speed: object.get("speed").unwrap_or(px(1)) }))
///     }
///
///     fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
///         if let Some(way) = me.watch(cx, Vec2::px(96, 64)) {
///             me.fly(cx, way.normalised() * self.speed);
///         }
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Entity: State {
    /// The classes of its objects, as [`Plugin::CLASSES`].
    const CLASSES: &'static [&'static str];
    /// As [`Plugin::LAYERS`].
    const LAYERS: &'static [&'static str] = &[];

    /// Makes one from an object.
    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)>;

    /// Plays a tick, after the hero has moved.
    fn tick(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {}

    /// Called on each tick that the hero overlaps its sensor or its character. By default he loses the
    /// actor's `damage`.
    fn touch(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        if me.damage > 0 {
            cx.hurt_hero(me.damage);
        }
    }

    /// Called when its body is hit. By default it is [`Actor::hurt`].
    fn hit(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>, hit: Hit) {
        me.hurt(cx, hit);
    }

    /// Draws it. By default that is [`Actor::sprite`].
    #[inline(always)]
    fn draw(&self, me: &Actor, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        canvas.draw(me.sprite(view));
    }

    /// Its `state` in a trace, in place of what its character or its body is doing.
    fn state(&self) -> Option<&'static str> {
        None
    }
}

/// The plug-in that holds up to `N` entities of one type. An object past that is left out.
#[derive(Clone)]
pub struct Entities<T, const N: usize = 16> {
    /// The world's count when they were last looked over.
    removals: u16,
    /// For each body's slot, the place in `all` of the entity that last had it.
    places: [u8; 256],
    all: List<(Actor, T), N>,
}

impl<T, const N: usize> Entities<T, N> {
    /// The entity that has this body, at once.
    #[inline]
    pub fn of(&self, body: BodyId) -> Option<&(Actor, T)> {
        self.all.get(self.place_of(body)).filter(|it| it.0.body == Some(body))
    }

    /// The same, to change it.
    #[inline]
    pub fn of_mut(&mut self, body: BodyId) -> Option<(&mut Actor, &mut T)> {
        let place = self.place_of(body);
        let (me, entity) = self.all.get_mut(place)?;
        (me.body == Some(body) && !me.is_gone).then_some((me, entity))
    }

    /// Each of them.
    pub fn iter(&self) -> impl Iterator<Item = &(Actor, T)> {
        self.all.iter()
    }

    #[inline(always)]
    fn place_of(&self, body: BodyId) -> usize {
        self.places[body.index() & 255].into()
    }

    fn note_place(&mut self, place: usize) {
        if let Some(body) = self.all.get(place).and_then(|it| it.0.body) {
            self.places[body.index() & 255] = place as u8;
        }
    }

    /// Drops those whose bodies are gone.
    #[inline(always)]
    fn keep_up(&mut self, world: &World<'_>) {
        if self.removals != world.removals() {
            self.prune(world, false);
        }
    }

    #[cold]
    #[inline(never)]
    fn prune(&mut self, world: &World<'_>, is_new_room: bool) {
        self.removals = world.removals();
        for place in (0..self.all.len()).rev() {
            let me = &self.all[place].0;
            if me.is_gone || me.body.map_or(is_new_room, |body| world.body(body).is_none()) {
                if let Some(last) = self.all.pop().filter(|_| place < self.all.len()) {
                    self.all[place] = last;
                }
                self.note_place(place);
            }
        }
    }
}

impl<T: Entity, const N: usize> Entities<T, N> {
    #[inline(never)]
    fn tick_all(&mut self, cx: &mut Play<'_, '_>) {
        self.keep_up(cx.world);
        let (count, mut is_any_gone) = (self.all.len(), false);
        let takes_turns = N > TURN && (count > CROWD || count > TURN && cx.screen.is_hidden());
        let (first, due) = match takes_turns {
            true => (cx.clock() as usize % count * TURN % count, TURN),
            false => (0, count),
        };
        for part in [first..count.min(first + due), 0..(first + due).saturating_sub(count)] {
            for (me, entity) in &mut self.all[part] {
                if me.flash > 0 {
                    me.flash -= 1;
                }
                entity.tick(me, cx);
                is_any_gone |= me.is_gone;
            }
        }
        if is_any_gone {
            self.prune(cx.world, false);
        }
    }

    #[inline(never)]
    fn draw_all(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        let (left, width) = (canvas.view().min.x - MARGIN, canvas.view().width() + 2 * MARGIN);
        let count = if view.is_hidden { self.all.len().min(SAMPLE) } else { self.all.len() };
        for (me, entity) in &self.all[..count] {
            if !me.walks_outside(left, width) {
                entity.draw(me, view, canvas);
            }
        }
    }

    #[inline(never)]
    fn answer(&mut self, cx: &mut Play<'_, '_>, body: BodyId, hit: Option<Hit>) {
        let Some((me, entity)) = self.of_mut(body) else { return };
        match hit {
            Some(hit) => entity.hit(me, cx, hit),
            None => entity.touch(me, cx),
        }
    }
}

impl<T: Entity, const N: usize> Plugin for Entities<T, N> {
    const CLASSES: &'static [&'static str] = T::CLASSES;
    const LAYERS: &'static [&'static str] = T::LAYERS;

    #[inline(never)]
    fn spawn(&mut self, cx: &mut Play<'_, '_>, object: &Object) -> Option<BodyId> {
        self.keep_up(cx.world);
        if self.all.is_full() {
            return None;
        }
        let (mut me, entity) = T::spawn(cx, object)?;
        (me.id, me.since) = (object.stable_id(), cx.clock());
        let body = me.body;
        if let Some((team, body)) = me.team.zip(body) {
            team.add(cx.world, body);
        }
        self.all.push((me, entity)).ok();
        self.note_place(self.all.len() - 1);
        body
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Play<'_, '_>) {
        if !self.all.is_empty() {
            self.tick_all(cx);
        }
    }

    #[inline(always)]
    fn receive(&mut self, cx: &mut Play<'_, '_>, message: &Message) {
        match *message {
            _ if self.all.is_empty() => {}
            Message::Entered => self.prune(cx.world, true),
            Message::Touched(body) => self.answer(cx, body, None),
            Message::Hit(body, hit) => self.answer(cx, body, Some(hit)),
            _ => {}
        }
    }

    #[inline(always)]
    fn react(&mut self, cx: &mut Play<'_, '_>) {
        self.keep_up(cx.world);
    }

    #[inline(always)]
    fn draw(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        if !self.all.is_empty() {
            self.draw_all(view, canvas);
        }
    }

    fn state_of(&self, body: Body<'_>) -> Option<&'static str> {
        let (me, entity) = self.of(body.id())?;
        entity.state().or(me.state())
    }
}

impl<T, const N: usize> Default for Entities<T, N> {
    fn default() -> Self {
        const { assert!(N <= 256, "there can be up to 256 entities of one type") };
        Self { removals: 0, places: [0; 256], all: List::new() }
    }
}

impl<T: State, const N: usize> State for Entities<T, N> {
    fn write(&self, out: &mut impl Sink) {
        self.removals.write(out);
        self.all.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let mut entities = Self { removals: input.read()?, places: [0; 256], all: input.read()? };
        (0..entities.all.len()).for_each(|place| entities.note_place(place));
        Ok(entities)
    }
}
