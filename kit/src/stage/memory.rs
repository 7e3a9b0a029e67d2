//! Objects that outlast their room: those with the property `remember`, and those that `returns`.

use destructure_engine::level::ObjectId;
use destructure_engine::math::pixel;
use destructure_engine::prelude::*;

use crate::class::tag;
use crate::play::Play;
use crate::plugin::Plugin;
use crate::progress::{Progress, Topic};

/// Those of the room that is in play, and what the hero has brought into it.
#[derive(Clone, Default, State)]
pub(super) struct Memory(List<Watched, 32>);

#[derive(Clone, Copy, State)]
struct Watched {
    id: ObjectId,
    body: BodyId,
    /// Where it was last at rest.
    feet: Vec2,
    /// How long after it has gone it is back, and how much of that is left.
    returns: Option<(u16, u16)>,
}

/// Has the plug-in of an object's class make it, and tags its body.
pub(super) fn spawn<P: Plugin>(
    plugins: &mut P,
    cx: &mut Play<'_, '_>,
    object: &Object,
) -> Option<BodyId> {
    let body = plugins.spawn(cx, object)?;
    cx.world.set_tag(body, tag(object.class()));
    Some(body)
}

/// Whether an object is no longer where it was drawn.
pub(super) fn has_left(progress: &Progress, id: ObjectId) -> bool {
    progress.is_set(Topic::GONE.of(id)) || progress.is_set(Topic::LEVEL.of(id))
}

/// An object as it stands where it was left.
pub(super) fn moved(cx: &Play<'_, '_>, id: ObjectId) -> Option<Object> {
    let place = cx.progress.find(Topic::PLACE.of(id))?;
    let feet = Vec2::px((place as u32 >> 16) as i32, place & 0xFFFF);
    Some(Level::find(cx.assets, id)?.1.moved_to(feet))
}

fn forget_place(progress: &mut Progress, id: ObjectId) {
    progress.take(Topic::PLACE.of(id));
    let level = progress.take(Topic::LEVEL.of(id)).and_then(|it| ObjectId::from_bits(it as u32));
    level.inspect(|&level| progress.remove(Topic::MOVED.of(level), id.to_bits() as i32));
}

impl Memory {
    /// Spawns an object, unless it is here already, and watches it if it asks for that.
    pub fn spawn(&mut self, plugins: &mut impl Plugin, cx: &mut Play<'_, '_>, object: &Object) {
        let id = object.stable_id();
        // One that is in the room that he has just left will go with that room.
        let is_here = |it: &Watched| {
            let centre = cx.world.body(it.body).map(|body| body.centre());
            cx.is_with_a_hero(it.body) || centre.is_some_and(|centre| cx.shared.rooms.holds(centre))
        };
        let is_full = self.0.is_full();
        self.0.retain(|it| Some(it.id) != id && !is_full || is_here(it));
        if self.0.iter().any(|it| Some(it.id) == id) {
            return;
        }
        let Some((body, id)) = spawn(plugins, cx, object).zip(id) else { return };
        let returns = object.get("returns").filter(|&it| it > 0).map(|ticks| (ticks, ticks));
        if returns.is_some() || object.get("remember") == Some(true) {
            self.0.push(Watched { id, body, feet: object.feet(), returns }).ok();
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn watches(&self, body: BodyId) -> bool {
        self.0.iter().any(|it| it.body == body)
    }

    pub fn tick(&mut self, plugins: &mut impl Plugin, cx: &mut Play<'_, '_>) {
        self.0.retain(|watched| watched.tick(plugins, cx));
    }

    /// Notes where each has come to, as their room is left.
    pub fn note_all(&mut self, cx: &mut Play<'_, '_>) {
        for watched in &mut self.0 {
            if let Some(feet) = cx.world.body(watched.body).map(|body| body.rect().feet()) {
                watched.note(cx, feet);
            }
        }
    }

    /// Stops watching those that the stage has itself removed.
    pub fn forget_removed(&mut self, world: &World<'_>) {
        self.0.retain(|watched| world.body(watched.body).is_some());
    }
}

impl Watched {
    /// False once there is nothing left to watch.
    #[inline(never)]
    fn tick(&mut self, plugins: &mut impl Plugin, cx: &mut Play<'_, '_>) -> bool {
        match (cx.world.body(self.body), &mut self.returns) {
            // What is lost in a pit is back where it was drawn, so that no puzzle is spoilt for good.
            (Some(body), None) if body.rect().min.y > cx.world.terrain().bounds().max.y => {
                forget_place(cx.progress, self.id);
                return false;
            }
            (Some(body), None) if body.is_asleep() => self.note(cx, body.rect().feet()),
            (Some(_), _) => {}
            (None, None) => {
                forget_place(cx.progress, self.id);
                cx.progress.set(Topic::GONE.of(self.id), true);
                return false;
            }
            (None, Some((ticks, left @ 1..))) => {
                if left == ticks {
                    // Even a pickup is not gone for good.
                    cx.progress.take(Topic::GONE.of(self.id));
                }
                *left -= 1;
            }
            (None, Some((ticks, left))) => {
                let Some((_, object)) = Level::find(cx.assets, self.id) else { return false };
                let area = crate::actor::sized(object.rect(), Vec2::px(16, 16));
                if cx.world.bodies_in(area).all(|it| it.kind() == BodyKind::Sensor) {
                    let Some(body) = spawn(plugins, cx, &object) else { return false };
                    (self.body, *left) = (body, *ticks);
                }
            }
        }
        true
    }

    /// Only what the solver moves is left somewhere: a walker starts again from his post.
    fn note(&mut self, cx: &mut Play<'_, '_>, feet: Vec2) {
        let is_loose = || cx.world.body(self.body).is_some_and(|it| it.kind() == BodyKind::Dynamic);
        if feet == self.feet || self.returns.is_some() || !is_loose() {
            return;
        }
        let Some(level) = cx.shared.rooms.open_level(cx.assets) else { return };
        let [x, y] = [feet.x, feet.y].map(|it| pixel(it.round()).clamp(0, 0xFFFF));
        let (id, level, progress) = (self.id, level.stable_id(), &mut *cx.progress);
        self.feet = feet;
        forget_place(progress, id);
        let fits = progress.set(Topic::LEVEL.of(id), level.to_bits() as i32)
            && progress.set(Topic::PLACE.of(id), x << 16 | y)
            && progress.insert(Topic::MOVED.of(level), id.to_bits() as i32);
        if !fits {
            forget_place(progress, id);
        }
    }
}
