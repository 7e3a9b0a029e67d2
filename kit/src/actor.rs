//! What every entity has: a body, a look and, if it fights, health and a team.

use destructure_engine::assets::TuningId;
use destructure_engine::level::ObjectId;
use destructure_engine::physics::SpawnError;
use destructure_engine::prelude::*;

use crate::cue::Cue;
use crate::damage::{Health, Hit, Team};
use crate::play::{Play, View};
use crate::progress::Topic;

const FLASH_TICKS: u8 = 6;

/// The kit's half of an [`Entity`](crate::Entity).
#[derive(Clone, State)]
#[repr(C)] // Its bytes come first, where Thumb code reaches each in one instruction.
pub struct Actor {
    /// The way that it looks.
    pub facing: Facing,
    /// One that has none cannot be hurt.
    pub health: Health,
    /// What its touch takes from the hero: at first, nothing.
    pub damage: u8,
    pub(crate) flash: u8,
    pub(crate) is_gone: bool,
    pub(crate) is_defeated: bool,
    /// Whether its character has moved in this tick, far off the screen.
    pub(crate) is_unseen: bool,
    pub(crate) team: Option<Team>,
    /// Which of the stage's tunings its character has.
    tuning: u8,
    /// Its character's, if it has one.
    mode: Option<Mode>,
    pub(crate) body: Option<BodyId>,
    pub(crate) id: Option<ObjectId>,
    /// Where it was last put or, for a character, last seen.
    feet: Vec2,
    pub(crate) sprite: SpriteId,
    /// The clock when that began to show.
    pub(crate) since: u32,
}

/// Making one. Each that makes a body gives `None` if the world refuses it.
impl Actor {
    /// One with no body, which lasts until the room is left.
    pub const fn at(feet: Vec2) -> Self {
        Self {
            facing: Facing::Right,
            health: Health::new(0),
            damage: 0,
            flash: 0,
            is_gone: false,
            is_defeated: false,
            is_unseen: false,
            team: None,
            tuning: 0,
            mode: None,
            body: None,
            id: None,
            feet,
            sprite: const { SpriteId::named("") },
            since: 0,
        }
    }

    /// One with any body.
    pub fn with_body(cx: &mut Play<'_, '_>, def: BodyDef) -> Option<Self> {
        let body = cx.world.spawn(def).ok()?;
        cx.shared.last_body = Some(body);
        Some(Self { body: Some(body), ..Self::at(cx.world.body(body)?.rect().feet()) })
    }

    /// One that nothing collides with, as large as an object. A point gets 16×16 px.
    pub fn sensor(cx: &mut Play<'_, '_>, area: Rect) -> Option<Self> {
        let def = BodyDef::boxed(sized(area, Vec2::px(16, 16)));
        Self::with_body(cx, def.kind(BodyKind::Sensor).mask(Layers::NONE))
    }

    /// One that walks, and its character, for the entity to keep.
    ///
    /// The tuning is read from its file, which is live; without one it is [`Tuning::WALKER`]. A level
    /// can have eight different ones.
    #[inline(always)]
    pub fn character(
        cx: &mut Play<'_, '_>,
        tuning: TuningId,
        feet: Vec2,
    ) -> Option<(Self, Character)> {
        let at = cx.shared.tunings.open(cx.assets, tuning)?;
        let character = spawn_character(cx.world, cx.shared.tunings.get(at), feet).ok()?;
        let (body, mode) = (Some(character.body()), Some(character.mode()));
        cx.shared.last_body = body;
        let actor = Self { body, mode, tuning: at, ..Self::at(character.feet(cx.world)) };
        Some((actor, character))
    }

    /// With a sprite, which stands at its feet.
    #[must_use]
    pub const fn showing(self, sprite: SpriteId) -> Self {
        Self { sprite, ..self }
    }

    /// As an enemy with so much health, whose touch takes one from the hero.
    #[must_use]
    pub const fn enemy(self, health: u8) -> Self {
        Self { health: Health::new(health), damage: 1, ..self.on_team(Team::Enemies) }
    }

    /// With a touch that takes so much from the hero.
    #[must_use]
    pub const fn hurting(self, damage: u8) -> Self {
        Self { damage, ..self }
    }

    /// As a target for the other teams.
    #[must_use]
    pub const fn on_team(self, team: Team) -> Self {
        Self { team: Some(team), ..self }
    }
}

/// Apart, as each copy of a character takes 160 bytes of the console's stack.
#[inline(never)]
fn spawn_character(
    world: &mut World<'_>,
    tuning: &Tuning,
    feet: Vec2,
) -> Result<Character, SpawnError> {
    Character::spawn(world, tuning, feet, 0)
}

/// An object's area or, for a point, one of this size that stands there.
pub(crate) fn sized(area: Rect, size: Vec2) -> Rect {
    let has_area = area.width() > px(0) && area.height() > px(0);
    if has_area { area } else { Rect::standing_at(area.feet(), size) }
}

/// Where it is.
impl Actor {
    /// Its body, if it has one.
    pub const fn body(&self) -> Option<BodyId> {
        self.body
    }

    /// The stable id of its object, unless it was summoned. Keep its own progress under this.
    pub const fn id(&self) -> Option<ObjectId> {
        self.id
    }

    /// Its body's area, or else the point where it stands.
    pub fn rect(&self, world: &World<'_>) -> Rect {
        let body = self.body.and_then(|id| world.body(id));
        body.map_or(Rect::new(self.feet, Vec2::ZERO), |body| body.rect())
    }

    /// The middle of that area's bottom edge.
    pub fn feet(&self, world: &World<'_>) -> Vec2 {
        self.rect(world).feet()
    }

    /// The middle of that area.
    pub fn centre(&self, world: &World<'_>) -> Vec2 {
        self.rect(world).centre()
    }

    /// Turns to the nearest hero, if he is within this range on each axis, and gives the way from its middle to his.
    pub fn watch(&mut self, cx: &Play<'_, '_>, range: Vec2) -> Option<Vec2> {
        let centre = self.centre(cx.world);
        let hero = cx.nearest_hero(centre);
        let gap = hero.centre() - centre;
        let is_seen = hero.is_active() && gap.x.abs() < range.x && gap.y.abs() < range.y;
        if is_seen {
            self.facing = if gap.x < px(0) { Facing::Left } else { Facing::Right };
        }
        is_seen.then_some(gap)
    }

    /// A step or a velocity for one that faces right, mirrored if it does not.
    pub fn ahead(&self, step: Vec2) -> Vec2 {
        Vec2::new(self.facing.apply(step.x), step.y)
    }

    /// Plays a tick of its character. If that dies, as in a pit, it is [defeated](Self::defeat).
    #[inline(always)]
    pub fn walk(
        &mut self,
        cx: &mut Play<'_, '_>,
        character: &mut Character,
        intent: Intent,
    ) -> Events {
        character.face(self.facing);
        self.step(cx, character, intent)
    }

    /// As [`walk`](Self::walk), turning at walls, crates and ledges.
    #[inline(always)]
    pub fn patrol(&mut self, cx: &mut Play<'_, '_>, character: &mut Character) -> Events {
        character.face(self.facing);
        self.step(cx, character, character.patrol(cx.world))
    }

    #[inline(always)]
    fn step(&mut self, cx: &mut Play<'_, '_>, character: &mut Character, intent: Intent) -> Events {
        let events = character.tick(cx.world, cx.shared.tunings.get(self.tuning), intent);
        (self.facing, self.mode) = (character.facing(), Some(character.mode()));
        // Most of a crowd is off the screen, and finding feet on a slope is slow.
        if cx.is_in_sight(character.rect().min.x) {
            self.feet = character.feet(cx.world);
        } else {
            self.is_unseen = true;
        }
        if events.has(Event::Died) {
            self.defeat(cx);
        }
        events
    }

    /// Sets the velocity of a body that the solver moves.
    pub fn set_velocity(&self, cx: &mut Play<'_, '_>, velocity: Vec2) {
        self.body.inspect(|&body| cx.world.set_velocity(body, velocity));
    }

    /// Moves a sensor, through anything.
    pub fn fly(&mut self, cx: &mut Play<'_, '_>, step: Vec2) {
        self.feet += step;
        if let Some(body) = self.body {
            cx.world.place(body, self.rect(cx.world).moved(step));
        }
    }

    /// Moves a sensor's feet to a point.
    pub fn fly_to(&mut self, cx: &mut Play<'_, '_>, feet: Vec2) {
        self.fly(cx, feet - self.feet(cx.world));
    }
}

/// How it ends.
impl Actor {
    /// Flashes and loses health, and is [defeated](Self::defeat) once it has none.
    pub fn hurt(&mut self, cx: &mut Play<'_, '_>, hit: Hit) {
        if self.health.left() > 0 {
            self.health.lose(hit.damage);
            self.flash = FLASH_TICKS;
            match self.health.left() {
                0 => self.defeat(cx),
                _ => cx.cue(Cue::Hit, self.centre(cx.world)),
            }
        }
    }

    /// Removes it, with [`Cue::Defeat`]. Its entity is told that it was [`defeated`](crate::Entity::defeated).
    #[cold]
    pub fn defeat(&mut self, cx: &mut Play<'_, '_>) {
        cx.cue(Cue::Defeat, self.centre(cx.world));
        self.is_defeated = true;
        self.remove(cx);
    }

    /// Removes it and its body. It is back when its room is next entered, unless its object has the
    /// property `remember`.
    pub fn remove(&mut self, cx: &mut Play<'_, '_>) {
        self.feet = self.feet(cx.world);
        (self.is_gone, cx.shared.removals) = (true, None);
        self.body.inspect(|&body| cx.world.remove(body));
    }

    /// Removes it, and never spawns its object again.
    pub fn remove_for_good(&mut self, cx: &mut Play<'_, '_>) {
        if let Some(id) = self.id {
            cx.progress.set(Topic::GONE.of(id), true);
        }
        self.remove(cx);
    }

    /// Whether it has been removed, or defeated.
    pub const fn is_gone(&self) -> bool {
        self.is_gone
    }
}

/// How it looks.
impl Actor {
    /// Starts an animation, unless it is the one that is showing.
    #[inline]
    pub fn show(&mut self, cx: &Play<'_, '_>, sprite: SpriteId) {
        if self.sprite != sprite {
            (self.sprite, self.since) = (sprite, cx.clock());
        }
    }

    /// Its sprite as it now stands, faces and flashes.
    #[inline(always)]
    pub fn sprite(&self, view: &View<'_, '_>) -> Sprite {
        let sprite = self.plain_sprite(view);
        if self.flash > 0 { sprite.flash(Colour::WHITE) } else { sprite }
    }

    /// Apart, a sprite that is known to be plain is queued in a few words.
    #[inline(always)]
    pub(crate) fn draw(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        if self.flash == 0 {
            canvas.draw(self.plain_sprite(view));
        } else {
            self.draw_flashing(view, canvas);
        }
    }

    #[cold]
    fn draw_flashing(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        canvas.draw(self.sprite(view));
    }

    #[inline(always)]
    fn plain_sprite(&self, view: &View<'_, '_>) -> Sprite {
        let feet = if self.mode.is_some() { self.feet } else { self.feet(view.world) };
        let sprite = Sprite::new(self.sprite).at(feet).facing(self.facing);
        sprite.ticks(view.clock.wrapping_sub(self.since))
    }

    /// Its `state` in a trace.
    pub(crate) fn state(&self) -> Option<&'static str> {
        if self.flash > 0 { Some("hurt") } else { self.mode.map(Mode::name) }
    }
}
