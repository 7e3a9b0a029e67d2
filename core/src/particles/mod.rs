//! Particles: dust, sparks and the like. Nothing here can affect the game, or be read by it.

pub(crate) mod effect;

use destructure_macros::{kernel, link_optional, optional};

use self::effect::{Effect, VARIANTS};
use crate::assets::{AssetId, EffectId, Pack};
use crate::math::{FRACTION, Facing, Rng, Vec2};
use crate::state::named::{read_field, write_struct};
use crate::state::{List, NamedSink, NamedSource, ReadError, Reader, Sink, State};
use crate::video::sprites::{BATCH, CachedEffect, EffectCache, Queued};
use crate::video::{Canvas, Importance, Sprite};

/// The particles that are in the air.
///
/// An effect is a file in a game's `effects` folder.
#[derive(Clone, Debug)]
pub struct Particles {
    /// A ring buffer of `count` particles from `oldest`. Some of those may have died already.
    ring: [Particle; Self::CAPACITY],
    oldest: usize,
    count: usize,
    bursts: List<Burst, 16>,
    clock: u16,
    rng: Rng,
}

/// Its position is worked out from its age when it is drawn, so a tick does not touch it.
#[derive(Clone, Copy, Debug, State)]
struct Particle {
    effect: EffectId,
    origin: Vec2,
    /// In 256ths of a pixel a tick: x in the low half, and y in the high.
    velocity: u32,
    /// The clock when it appears, and when it has gone.
    birth: u16,
    death: u16,
}

#[derive(Clone, Copy, Debug, State)]
struct Burst {
    effect: EffectId,
    at: Vec2,
    facing: Facing,
}

impl Particles {
    /// How many there can be. One more takes the place of the oldest.
    pub const CAPACITY: usize = 64;

    pub(crate) const fn new() -> Self {
        let effect = EffectId::named("");
        let none = Particle { effect, origin: Vec2::ZERO, velocity: 0, birth: 0, death: 0 };
        let ring = [none; Self::CAPACITY];
        Self { ring, oldest: 0, count: 0, bursts: List::new(), clock: 0, rng: Rng::new(0) }
    }

    /// Starts an effect at a point of the level. One that the pack lacks does nothing.
    pub fn emit(&mut self, effect: EffectId, at: Vec2) {
        self.emit_facing(effect, at, Facing::Right);
    }

    /// As [`emit`](Self::emit), and mirrors the particles' paths to face left.
    pub fn emit_facing(&mut self, effect: EffectId, at: Vec2, facing: Facing) {
        link_optional!(particles);
        if self.bursts.is_full() {
            self.bursts.remove(0);
        }
        let _ = self.bursts.push(Burst { effect, at, facing });
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.count = 0;
        self.bursts.clear();
    }

    pub(crate) fn end_tick(&mut self, pack: &Pack) {
        self.clock = self.clock.wrapping_add(1);
        while self.count > 0 && self.ring[self.oldest].has_died(self.clock) {
            self.drop_oldest();
        }
        for index in 0..self.bursts.len() {
            let burst = self.bursts[index];
            let Some(effect) = Effect::open(pack, burst.effect) else { continue };
            for companion in effect.companions().filter_map(|id| Effect::open(pack, id)) {
                self.launch(&companion, burst);
            }
            self.launch(&effect, burst);
        }
        self.bursts.clear();
    }

    #[inline]
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>) {
        if self.count > 0
            && let Some(draw) =
                optional!(particles: fn(&Particles, &mut Canvas<'_>) = Particles::draw_live)
        {
            draw(self, canvas);
        }
    }

    fn draw_live(&self, canvas: &mut Canvas<'_>) {
        canvas.begin_particles();
        for mut rest in self.as_slices() {
            while let Some(&Particle { effect: id, .. }) = rest.first() {
                let waiting = rest.len();
                canvas.draw_particles(|effects, queue| {
                    queue_particles(&mut rest, self.clock, effects, queue)
                });
                if rest.len() == waiting {
                    canvas.cache_effect(id, read_effect(canvas.assets(), id));
                }
            }
        }
    }

    /// The ring from the oldest to the newest.
    fn as_slices(&self) -> [&[Particle]; 2] {
        let (start, end) = self.ring.split_at(self.oldest);
        let before_the_end = self.count.min(end.len());
        [&end[..before_the_end], &start[..self.count - before_the_end]]
    }

    fn launch(&mut self, effect: &Effect, Burst { at, facing, .. }: Burst) {
        let first = (self.rng.bits() as usize % VARIANTS) * effect.count;
        for &[velocity, start] in effect.launches.iter().skip(first).take(effect.count) {
            let [x, y, delay, _] = start.to_le_bytes();
            let (mut x, mut speed) = (i32::from(x as i8), velocity as u16);
            if facing == Facing::Left {
                (x, speed) = (-x, speed.wrapping_neg());
            }
            let birth = self.clock.wrapping_add(delay.into());
            self.push(Particle {
                effect: effect.id,
                origin: at + Vec2::from_bits(x << FRACTION, i32::from(y as i8) << FRACTION),
                velocity: velocity & !0xFFFF | u32::from(speed),
                birth,
                death: birth.wrapping_add(effect.ticks.len() as u16),
            });
        }
    }

    #[inline]
    fn push(&mut self, particle: Particle) {
        if self.count == Self::CAPACITY {
            self.drop_oldest();
        }
        self.ring[(self.oldest + self.count) % Self::CAPACITY] = particle;
        self.count += 1;
    }

    #[inline]
    const fn drop_oldest(&mut self) {
        self.oldest = (self.oldest + 1) % Self::CAPACITY;
        self.count -= 1;
    }
}

impl Particle {
    const fn has_died(&self, clock: u16) -> bool {
        clock.wrapping_sub(self.death) as i16 >= 0
    }
}

/// An effect that the pack lacks has no ticks.
#[cold]
#[inline(never)]
fn read_effect(pack: &Pack, id: EffectId) -> CachedEffect {
    let effect = Effect::open(pack, id);
    let sprite = effect.map_or(Sprite::BLANK, |it| Sprite::new(it.sprite));
    let sprite =
        if effect.is_some_and(|it| it.translucent) { sprite.translucent() } else { sprite };
    let Sprite { id, style, .. } = sprite.importance(Importance::Cosmetic);
    CachedEffect { sprite: id, style, ticks: effect.map_or(&[], |it| it.ticks) }
}

/// Queues a sprite for each live particle, until the queue is full or an effect is not cached.
/// Advances `particles` past those that it has seen, and returns how many it queued.
#[kernel(paint)]
fn queue_particles(
    particles: &mut &[Particle],
    clock: u16,
    effects: &EffectCache,
    queue: &mut [Queued; BATCH],
) -> usize {
    let (mut rest, mut places) = (*particles, queue.as_mut_slice());
    while let [first, others @ ..] = rest
        && !places.is_empty()
        && let Some(&CachedEffect { sprite, style, ticks }) = effects.get(first.effect)
    {
        let (effect, birth) = (first.effect.key(), first.birth);
        let age = clock.wrapping_sub(birth) as usize;
        if age >= ticks.len() {
            rest = others;
            continue;
        }
        // The particles of a burst are mostly of one age, and so differ only in their places.
        let [travel, fall] = ticks[age];
        let sprite = Sprite { style, ..Sprite::new(sprite) }.ticks(travel >> 16);
        let travel = (travel & 0xFFFF) as i32;
        while let [particle, others @ ..] = rest
            && let [place, later @ ..] = core::mem::take(&mut places)
        {
            let along = |speed: i32| speed.wrapping_mul(travel) >> (16 - FRACTION);
            let (x, y) = (particle.velocity as i16 as i32, particle.velocity as i32 >> 16);
            let moved = Vec2::from_bits(along(x), along(y).wrapping_add(fall as i32));
            place.set_plain(sprite.at(particle.origin + moved));
            (rest, places) = (others, later);
            if !matches!(rest, [next, ..] if next.birth == birth && next.effect.key() == effect) {
                break;
            }
        }
    }
    *particles = rest;
    BATCH - places.len()
}

/// Only the live part of the ring is written, so that an empty one costs a checksum nothing.
impl State for Particles {
    fn write(&self, out: &mut impl Sink) {
        (self.count as u8, self.clock).write(out);
        self.as_slices().into_iter().for_each(|particles| out.put_each(particles));
        self.bursts.write(out);
        self.rng.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let (count, clock) = input.read::<(u8, u16)>()?;
        if usize::from(count) > Self::CAPACITY {
            return Err(ReadError::Invalid);
        }
        let mut particles = Self { clock, ..Self::new() };
        for _ in 0..count {
            particles.push(input.read()?);
        }
        (particles.bursts, particles.rng) = input.read()?;
        Ok(particles)
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        let mut live = List::<Particle, { Self::CAPACITY }>::new();
        self.as_slices().into_iter().flatten().for_each(|&particle| _ = live.push(particle));
        let Self { bursts, clock, rng, .. } = self;
        write_struct::<Self>(
            out,
            &[("clock", clock), ("live", &live), ("bursts", bursts), ("rng", rng)],
        );
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        let mut particles = Self {
            clock: read_field(input, "clock")?,
            bursts: read_field(input, "bursts")?,
            rng: read_field(input, "rng")?,
            ..Self::new()
        };
        let live: List<Particle, { Self::CAPACITY }> = read_field(input, "live")?;
        live.iter().for_each(|&particle| particles.push(particle));
        Ok(particles)
    }
}

impl Default for Particles {
    fn default() -> Self {
        Self::new()
    }
}
