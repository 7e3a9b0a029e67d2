//! Things of a game's own types, which come and go with their room.

use destructure_engine::prelude::*;
use destructure_engine::state::{NamedSink, NamedSource, ReadError, Sink};

use crate::actor::Actor;
use crate::damage::Hit;
use crate::message::Message;
use crate::play::{Play, View};
use crate::plugin::Plugin;

/// So many of one type can move in a frame. A greater crowd takes turns, `TURN` at a time, and so
/// does one beside a picture that is loading.
const CROWD: usize = 100;
const TURN: usize = 72;
/// Each partner of the hero takes the time of so many.
const PER_PARTNER: usize = 12;
/// While nothing can be seen, a few of a crowd are enough to have its art loaded.
pub(crate) const SAMPLE: usize = 16;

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

    /// Called on each tick that the hero overlaps its body or, if that is solid, is against it. By
    /// default he loses the actor's `damage`.
    fn touch(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        if me.damage > 0 {
            cx.hurt_hero(me.damage);
        }
    }

    /// Called when its body is hit. By default it is [`Actor::hurt`].
    fn hit(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>, hit: Hit) {
        me.hurt(cx, hit);
    }

    /// Called once it has been defeated, by a hit or by a pit, as for it to leave something behind.
    fn defeated(&mut self, me: &Actor, cx: &mut Play<'_, '_>) {}

    /// Draws it. By default that is [`Actor::sprite`].
    #[inline(always)]
    fn draw(&self, me: &Actor, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        me.draw(view, canvas);
    }

    /// Its `state` in a trace, in place of what its character or its body is doing.
    fn state(&self) -> Option<&'static str> {
        None
    }
}

/// The plug-in that holds up to `N` entities of one type. An object past that is left out.
#[derive(Clone)]
pub struct Entities<T, const N: usize = 16> {
    /// For each body's slot, the place in `all` of the entity that last had it.
    places: [u8; 256],
    all: List<(Actor, T), N>,
}

impl<T, const N: usize> Entities<T, N> {
    fn holding(all: List<(Actor, T), N>) -> Self {
        let mut entities = Self { places: [0; 256], all };
        (0..entities.all.len()).for_each(|place| entities.note_place(place));
        entities
    }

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

    /// Each of them, to change it.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&mut Actor, &mut T)> {
        self.all.iter_mut().map(|(me, entity)| (me, entity))
    }

    /// How many there are in the room.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Whether the room has none.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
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
}

impl<T: Entity, const N: usize> Entities<T, N> {
    /// Drops those that are gone, or whose bodies are.
    #[cold]
    #[inline(never)]
    fn prune(&mut self, cx: &mut Play<'_, '_>, is_new_room: bool) {
        for place in (0..self.all.len()).rev() {
            let (me, entity) = &mut self.all[place];
            if me.is_defeated {
                entity.defeated(me, cx);
            }
            if me.is_gone || me.body.map_or(is_new_room, |body| cx.world.body(body).is_none()) {
                if let Some(last) = self.all.pop().filter(|_| place < self.all.len()) {
                    self.all[place] = last;
                }
                self.note_place(place);
            }
        }
    }

    /// Has the room that the hero has just left give up one of its own early.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, cx: &mut Play<'_, '_>) -> Option<()> {
        let is_left = |me: &Actor| {
            !cx.shared.rooms.holds(me.centre(cx.world))
                && me.body.is_none_or(|it| !cx.is_with_a_hero(it))
        };
        let (me, _) = self.all.iter_mut().find(|it| is_left(&it.0))?;
        me.remove(cx);
        self.prune(cx, false);
        Some(())
    }

    #[inline(always)]
    fn tick_all(&mut self, cx: &mut Play<'_, '_>) {
        let count = self.all.len();
        let less = if N > TURN { PER_PARTNER * cx.partners().count() } else { 0 };
        let (crowd, turn) = (CROWD - less, TURN - less);
        let takes_turns = N > TURN && (count > crowd || count > turn && cx.screen.is_hidden());
        let (first, due) = match takes_turns {
            true => (cx.clock() as usize % count * turn % count, turn),
            false => (0, count),
        };
        let (earlier, later) = self.all.split_at_mut(first);
        let (now, wrapped) = (due.min(later.len()), due.saturating_sub(later.len()));
        Self::tick_each(&mut later[..now], cx);
        if wrapped > 0 {
            Self::tick_each(&mut earlier[..wrapped], cx);
        }
    }

    #[inline(never)]
    fn tick_each(entities: &mut [(Actor, T)], cx: &mut Play<'_, '_>) {
        for (me, entity) in entities {
            if me.flash > 0 {
                me.flash -= 1;
            }
            me.is_unseen = false;
            entity.tick(me, cx);
        }
    }

    #[inline(never)]
    fn draw_all(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        let count = if view.is_hidden { self.all.len().min(SAMPLE) } else { self.all.len() };
        for (me, entity) in &self.all[..count] {
            if !me.is_unseen {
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

    fn reset(&mut self) {
        self.all.clear();
    }

    #[inline(never)]
    fn spawn(&mut self, cx: &mut Play<'_, '_>, object: &Object) -> Option<BodyId> {
        if self.all.is_full() {
            self.make_room(cx)?;
        }
        cx.shared.last_body = None;
        let Some((mut me, entity)) = T::spawn(cx, object) else {
            // It may have given up after making its actor.
            cx.shared.last_body.inspect(|&body| cx.world.remove(body));
            return None;
        };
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
            Message::Entered => self.prune(cx, true),
            Message::Removed => self.prune(cx, false),
            Message::Touched(body) => self.answer(cx, body, None),
            Message::Hit(body, hit) => self.answer(cx, body, Some(hit)),
            _ => {}
        }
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
        Self { places: [0; 256], all: List::new() }
    }
}

impl<T: State, const N: usize> State for Entities<T, N> {
    fn write(&self, out: &mut impl Sink) {
        self.all.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        input.read().map(Self::holding)
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        self.all.write_named(out);
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        List::read_named(input).map(Self::holding)
    }
}
