//! What a plug-in reaches the game through.

use destructure_engine::assets::NodeId;
use destructure_engine::audio::Audio;
use destructure_engine::level::{ObjectId, Property};
use destructure_engine::multiplayer::Cameras;
use destructure_engine::particles::Particles;
use destructure_engine::prelude::*;
use destructure_engine::video::{Camera, Screen};

use crate::class;
use crate::cue::Cue;
use crate::damage::{Hit, Team};
use crate::hero::Hero;
use crate::message::{Message, Outcome, Shot};
use crate::progress::{Progress, Topic};
use crate::rooms::Rooms;
use crate::style::Style;
use crate::tunings::Tunings;

/// How far off the screen a thing can still be seen or heard.
pub(crate) const NEAR: Vec2 = Vec2::px(24, 24);
/// A character is not drawn when his left side is further than this from the screen, either way.
const SIGHT: Fix = px(64);
/// How wide that makes one player's sight.
pub(crate) const ONE_SIGHT: Fix = Fix::from_bits(px(240).to_bits() + 2 * SIGHT.to_bits());
/// No object has these classes. They tell that a game has the plug-ins that list them.
pub(crate) const SHOTS: &str = "kitshots";
pub(crate) const STORY: &str = "kitstory";
/// How many bodies one strike can hit.
pub(crate) const STRUCK: usize = 16;

/// All that a plug-in can reach during a tick. The parts are fields, so that they borrow apart.
#[non_exhaustive]
pub struct Play<'a, 'w> {
    /// The bodies and the terrain.
    pub world: &'a mut World<'w>,
    /// Which part of the level is shown. Several players each have their own, and all feel this one's shakes.
    pub camera: &'a mut Camera,
    /// Flashes and effects.
    pub screen: &'a mut Screen,
    /// Dust and sparks.
    pub particles: &'a mut Particles,
    /// Music and sound effects.
    pub audio: &'a mut Audio,
    /// Random numbers for the rules.
    pub rng: &'a mut Rng,
    /// The game's levels, art, sound and tuning.
    pub assets: &'a Pack,
    /// The player's character or, of [several](crate::Rules::PLAYERS), the one whom this call is about.
    pub hero: &'a mut Hero,
    /// What lasts across rooms, deaths and power-off.
    pub progress: &'a mut Progress,
    /// How text looks, and its language.
    pub style: &'a Style,
    pub(crate) pad: Pad,
    pub(crate) shared: &'a mut Shared,
    pub(crate) game: &'static Manifest,
    pub(crate) cameras: &'a mut Cameras,
    /// The other heroes, in the first places.
    pub(crate) partners: [Option<Partner<'a>>; 3],
    /// How far sight reaches, from where it begins on the left.
    pub(crate) sight: Fix,
}

pub(crate) struct Partner<'a> {
    pub hero: &'a mut Hero,
    pub pad: Pad,
}

/// All that a plug-in can read while it draws.
#[non_exhaustive]
pub struct View<'a, 'w> {
    /// The bodies and the terrain.
    pub world: &'a World<'w>,
    /// The character of the player who is looking.
    pub hero: &'a Hero,
    /// What lasts across rooms, deaths and power-off.
    pub progress: &'a Progress,
    /// How text looks, and its language.
    pub style: &'a Style,
    /// As [`Play::clock`].
    pub clock: u32,
    /// Whether the picture is loading, and needs most of the frame. Leave text until it is not.
    pub is_hidden: bool,
    pub(crate) leader: &'a Hero,
    pub(crate) partners: &'a [Hero],
}

/// What is known of a game when it is compiled.
pub(crate) struct Manifest {
    pub classes: &'static [&'static str],
    pub layers: &'static [&'static str],
    pub cue: fn(Cue) -> (EffectId, Sound),
}

/// The stage's state that plug-ins reach only through calls.
#[derive(Clone, Default, State)]
#[repr(C)] // What every tick reads comes first, where Thumb code reaches it in one instruction.
pub(crate) struct Shared {
    pub clock: u32,
    /// Where sight began on the left, as the tick did.
    left: Fix,
    /// The world's count when plug-ins were last told of it, unless an entity has gone since.
    pub removals: Option<u16>,
    pub is_held: bool,
    /// Whether a story is running, which must not be paused or saved half way.
    pub is_scripted: bool,
    pub is_hidden: bool,
    /// Where the player is shown that Up would do something.
    pub prompt: Option<Vec2>,
    /// The door that the hero is to go to.
    pub destination: Option<ObjectId>,
    pub outcome: Option<Outcome>,
    /// The side of the level's breakable tiles.
    pub block_size: u8,
    /// The body that an `Actor` was last made with.
    pub last_body: Option<BodyId>,
    pub tunings: Tunings,
    /// Always empty between ticks.
    #[state(skip)]
    pub requests: List<Request, 32>,
    pub rooms: Rooms,
}

impl Play<'_, '_> {
    /// Takes the left edges of the two screens that are furthest apart.
    #[inline(always)]
    pub(crate) fn look_between(&mut self, first: Fix, last: Fix) {
        (self.shared.left, self.sight) = (first - SIGHT, ONE_SIGHT + (last - first));
    }

    #[inline(always)]
    pub(crate) fn is_in_sight(&self, x: Fix) -> bool {
        ((x - self.shared.left).to_bits() as u32) < self.sight.to_bits() as u32
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Request {
    Send(Message),
    Summon { class: &'static str, feet: Vec2, velocity: Vec2 },
}

/// The player, the time and the room.
impl Play<'_, '_> {
    /// The player's buttons. None are down while the hero is idle.
    #[inline]
    pub const fn pad(&self) -> Pad {
        self.pad
    }

    /// Ticks of play, for animations to go by. It stops when the world does.
    #[inline]
    pub const fn clock(&self) -> u32 {
        self.shared.clock
    }

    /// In [`input`](crate::Plugin::input): makes everything stand still for this tick.
    pub const fn hold(&mut self) {
        self.shared.is_held = true;
    }

    /// Whether an earlier plug-in has called [`hold`](Self::hold).
    pub const fn is_held(&self) -> bool {
        self.shared.is_held
    }

    /// Shows the sprite `prompt` at a point for this tick, if the hero stands. True if he presses Up.
    pub fn prompt(&mut self, at: Vec2) -> bool {
        let is_ready = self.hero.character.is_grounded() && self.hero.character.can_act();
        if is_ready && self.has_partners() {
            self.hero.seat.company.prompt = Some(at);
        } else if is_ready {
            self.shared.prompt = Some(at);
        }
        is_ready && self.pad.pressed(Button::Up)
    }

    /// A property of the room that is in play, or else of its level.
    pub fn property<T: Property>(&self, name: &str) -> Option<T> {
        self.shared.rooms.property(self.assets, name)
    }

    /// The layer that a plug-in lists under this name in its [`LAYERS`](crate::Plugin::LAYERS), or none.
    pub fn layer(&self, name: &str) -> Layers {
        class::layer(self.game.layers, name)
    }

    /// Takes the hero to an object of any level, through a fade. False if there is no such object.
    pub fn travel(&mut self, to: ObjectId) -> bool {
        let exists = Level::find(self.assets, to).is_some();
        if exists {
            self.shared.destination = Some(to);
        }
        exists
    }

    /// Makes an object the place where the hero comes back, and has the game saved.
    pub fn set_checkpoint(&mut self, object: ObjectId) {
        self.progress.set(Topic::CHECKPOINT.key(), object.to_bits() as i32);
        self.report(Outcome::Checkpoint);
    }

    /// Tells the game that the level is won.
    pub fn win(&mut self) {
        self.report(Outcome::Won);
    }

    /// Tells the game that it is lost, whatever lives are left.
    pub fn lose(&mut self) {
        self.report(Outcome::Lost);
    }

    pub(crate) fn report(&mut self, outcome: Outcome) {
        let rank = |it| match it {
            Outcome::Checkpoint => 0,
            Outcome::Won => 1,
            Outcome::Lost => 2,
        };
        if self.shared.outcome.is_none_or(|earlier| rank(earlier) < rank(outcome)) {
            self.shared.outcome = Some(outcome);
        }
    }
}

/// Messages. Each of these says whether it was sent, which it is not if 32 are already waiting in this tick.
impl Play<'_, '_> {
    /// Sends a message to every plug-in, once they have all ticked.
    pub fn send(&mut self, message: Message) -> bool {
        self.shared.requests.push(Request::Send(message)).is_ok()
    }

    /// Fires a shot. False also if the game has no [`Shots`](crate::Shots).
    pub fn fire(&mut self, shot: Shot) -> bool {
        self.has_class(SHOTS) && self.send(Message::Fire(shot))
    }

    /// Runs a node of the story. False also if the game has no [`Story`](crate::Story).
    pub fn talk(&mut self, node: NodeId) -> bool {
        self.has_class(STORY) && self.send(Message::Talk(node))
    }

    /// Spawns an object of a class, with no properties, and sets its body going: a sensor goes on for
    /// ever. False also if no plug-in has that class. As in a level, one that finds no room is left out.
    pub fn summon(&mut self, class: &'static str, feet: Vec2, velocity: Vec2) -> bool {
        self.has_class(class)
            && self.shared.requests.push(Request::Summon { class, feet, velocity }).is_ok()
    }

    fn has_class(&self, class: &str) -> bool {
        self.game.classes.contains(&class)
    }
}

/// Damage.
impl Play<'_, '_> {
    /// Hits every body in an area that the hit [`meets`](Hit::meets), up to 16, targets first.
    pub fn strike(&mut self, area: Rect, hit: Hit) {
        self.strike_once(area, hit, &mut List::new());
    }

    /// Spares those that are in `struck`, and adds the rest to it.
    pub(crate) fn strike_once(&mut self, area: Rect, hit: Hit, struck: &mut List<BodyId, STRUCK>) {
        for is_target in [true, false] {
            let is_due = |body: &Body<'_>| Team::of(*body).is_some() == is_target;
            for body in self.world.bodies_in(area).filter(|it| hit.meets(*it) && is_due(it)) {
                let is_new = !struck.is_full() && !struck.contains(&body.id());
                if is_new
                    && self
                        .shared
                        .requests
                        .push(Request::Send(Message::Hit(body.id(), hit)))
                        .is_ok()
                {
                    struck.push(body.id()).ok();
                }
            }
        }
    }

    /// Knocks the hero back and takes some health. False if he is invincible.
    pub fn hurt_hero(&mut self, damage: u8) -> bool {
        let is_hurt = self.hero.character.hurt(&self.hero.tuning);
        if is_hurt {
            self.take_health(damage);
        }
        is_hurt
    }

    pub(crate) fn take_health(&mut self, damage: u8) {
        self.hero.health.lose(damage);
        if self.hero.health.left() == 0 {
            return self.kill_hero();
        }
        self.cue(Cue::Hurt, self.hero.centre());
        self.own_camera().shake(px(2), 8);
    }

    pub(crate) fn kill_hero(&mut self) {
        self.hero.character.kill();
        self.hero.health.lose(u8::MAX);
        // From the bottom of a pit it must still be heard.
        let (effect, sound) = (self.game.cue)(Cue::Die);
        self.particles.emit(effect, self.hero.centre());
        self.audio.play(sound);
        self.own_camera().shake(px(3), 20);
    }

    /// Breaks the breakable tile at a point, for good. False if there is none.
    pub fn break_block(&mut self, point: Vec2) -> bool {
        let Some(block) = self.world.break_block(point, self.shared.block_size) else {
            return false;
        };
        if let Some(level) = self.shared.rooms.open_level(self.assets) {
            self.progress.add_broken(&level, Cells::under(block));
        }
        self.cue(Cue::Break, block.centre());
        true
    }
}

/// Wiring.
impl Play<'_, '_> {
    /// Starts or stops an object's signal to every object that it refers to, in any level. False if
    /// the progress has no room for it.
    pub fn signal(&mut self, from: ObjectId, is_on: bool) -> bool {
        let targets = Level::find(self.assets, from).into_iter().flat_map(|it| it.1.references());
        targets.map(|target| Topic::SIGNAL.of(target)).all(|key| {
            self.progress.remove(key, from.to_bits() as i32);
            !is_on || self.progress.insert(key, from.to_bits() as i32)
        })
    }

    /// How many objects are signalling to this one.
    pub fn signals(&self, to: ObjectId) -> usize {
        self.progress.all(Topic::SIGNAL.of(to)).count()
    }
}

/// Sound and particles.
impl Play<'_, '_> {
    /// Whether something here could be seen or heard, by any player.
    #[inline]
    pub fn is_near(&self, point: Vec2) -> bool {
        if self.has_partners() {
            return self.is_near_anybody(point);
        }
        self.camera.view().grown(NEAR).contains(point)
    }

    /// Shakes the camera of each player who is near a point.
    pub fn shake(&mut self, at: Vec2, strength: Fix, ticks: u16) {
        self.each_hero(|cx| {
            let camera = cx.own_camera();
            if camera.view().grown(NEAR).contains(at) {
                camera.shake(strength, ticks);
            }
        });
    }

    /// Plays a sound from the middle or, if one of several players is far from this point, from there.
    #[inline]
    pub fn sound(&mut self, sound: impl Into<Sound>, at: Vec2) {
        let (sound, is_apart) = (sound.into(), self.has_partners() && !self.is_near_everybody(at));
        self.audio.play(if is_apart { sound.at(at) } else { sound });
    }

    /// Starts an effect and a sound at a point, if it is near.
    pub fn burst(&mut self, effect: EffectId, sound: impl Into<Sound>, at: Vec2) {
        self.emit(effect, sound.into().at(at), at);
    }

    /// A [`burst`](Self::burst) of a cue's effect and sound. What happens beside the hero, or often,
    /// is heard from the middle.
    #[inline(never)]
    pub fn cue(&mut self, cue: Cue, at: Vec2) {
        let (effect, sound) = (self.game.cue)(cue);
        // A sound that has a side takes the mixer twice as long.
        let is_afar = matches!(cue, Cue::Defeat | Cue::Break | Cue::Switch | Cue::Gate);
        self.emit(effect, if is_afar { sound.at(at) } else { sound }, at);
    }

    fn emit(&mut self, effect: EffectId, sound: Sound, at: Vec2) {
        if self.is_near(at) {
            self.particles.emit(effect, at);
            // One that is missing would still take a voice from another.
            if self.assets.record(sound.id()).is_some() {
                self.sound(sound, at);
            }
        }
    }
}
