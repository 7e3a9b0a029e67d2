//! What a game reaches the engine through.

use destructure_macros::link_optional;

use crate::assets::{DataId, LevelId, Pack, PictureId};
use crate::audio::Audio;
use crate::input::{Pad, Player, Players};
use crate::level::Level;
use crate::math::{Rect, Rng, Vec2};
use crate::multiplayer::Cameras;
use crate::multiplayer::party::{Party, Presence};
use crate::particles::Particles;
use crate::physics::World;
use crate::save::Save;
use crate::save::slots::SlotSource;
use crate::state::{Reader, State};
use crate::video::layers::record::PictureRecord;
use crate::video::{Camera, Screen};

/// All that a game can reach during a tick. The parts are fields, so that they borrow apart.
#[non_exhaustive]
pub struct Context<'a> {
    /// The bodies and the terrain.
    pub world: World<'a>,
    /// Which part of the level is shown.
    pub camera: &'a mut Camera,
    /// The cameras that players have to themselves, in a game for several.
    pub cameras: &'a mut Cameras,
    /// Fades, flashes and effects.
    pub screen: &'a mut Screen,
    /// Dust and sparks, which never affect the game.
    pub particles: &'a mut Particles,
    /// Music and sound effects.
    pub audio: &'a mut Audio,
    /// What is kept while the power is off.
    pub save: &'a mut Save,
    /// Random numbers for the rules. Particles and shakes have streams of their own.
    pub rng: &'a mut Rng,
    /// The game's levels, art, sound and tuning.
    pub assets: Pack,
    pads: &'a [Pad; 4],
    presence: &'a mut Presence,
    ticks: u32,
    pub(super) occasion: Occasion<'a>,
}

/// What a game is told only for one call, so that it is not state.
pub(super) enum Occasion<'a> {
    Tick {
        pointer: Option<Vec2>,
    },
    /// At power-on, or in the workbench between two ticks.
    Start {
        /// Takes the place of the pack's start level.
        chosen: Option<LevelId>,
        slots: &'a dyn SlotSource,
        has_opened_slots: bool,
    },
}

impl<'a> Occasion<'a> {
    pub const fn start(chosen: Option<LevelId>, slots: &'a dyn SlotSource) -> Self {
        Self::Start { chosen, slots, has_opened_slots: false }
    }
}

/// The engine's share of the state, the world apart.
#[derive(Clone, State)]
pub(super) struct Stage {
    pub ticks: u32,
    pub pads: [Pad; 4],
    pub rng: Rng,
    pub camera: Camera,
    pub screen: Screen,
    pub particles: Particles,
    pub audio: Audio,
    pub save: Save,
}

impl Stage {
    pub fn new(save: Save) -> Self {
        Self {
            ticks: 0,
            pads: Default::default(),
            rng: Rng::new(0),
            camera: Camera::new(),
            screen: Screen::new(),
            particles: Particles::new(),
            audio: Audio::new(),
            save,
        }
    }

    pub fn context<'a>(
        &'a mut self,
        world: World<'a>,
        Party { presence, cameras }: &'a mut Party,
        assets: Pack,
        occasion: Occasion<'a>,
    ) -> Context<'a> {
        let Self { ticks, pads, rng, camera, screen, particles, audio, save } = self;
        let ticks = *ticks;
        Context {
            world,
            camera,
            cameras,
            screen,
            particles,
            audio,
            save,
            rng,
            assets,
            pads,
            presence,
            ticks,
            occasion,
        }
    }
}

impl Context<'_> {
    /// The first player's buttons.
    #[inline]
    pub const fn pad(&self) -> Pad {
        self.pad_of(Player::One)
    }

    /// Any player's buttons.
    #[inline]
    pub const fn pad_of(&self, player: Player) -> Pad {
        self.pads[player as usize]
    }

    /// The buttons of everybody who is playing, as one pad: for a menu that answers to anybody.
    #[inline]
    pub fn any_pad(&self) -> Pad {
        if self.players() == Players::first(1) { self.pad() } else { self.merged_pads() }
    }

    #[inline(never)]
    fn merged_pads(&self) -> Pad {
        self.players().iter().fold(Pad::default(), |all, player| all.or(self.pad_of(player)))
    }

    /// Who is playing. The first player is from power-on. On a cable or a network the others join on the
    /// first tick; at one computer, each joins by pressing a button.
    #[inline]
    pub const fn players(&self) -> Players {
        self.presence.now
    }

    /// Who has joined on this tick. On the first, that is everybody who is playing.
    #[inline]
    pub const fn joined(&self) -> Players {
        if self.ticks == 1 {
            self.presence.now
        } else {
            self.presence.now.minus(self.presence.before)
        }
    }

    /// Who has left on this tick. It may be any player, the first too.
    #[inline]
    pub const fn left(&self) -> Players {
        self.presence.before.minus(self.presence.now)
    }

    /// Opens the lobby after this tick, to find others on the link cable or the network.
    ///
    /// The game stands still meanwhile. If the player backs out, it goes on. Otherwise it starts afresh on
    /// every machine, with the host's save. A replay goes straight on, as does a game that is linked to others.
    ///
    /// # Panics
    ///
    /// In a game whose [`MULTIPLAYER`](super::Game::MULTIPLAYER) is off.
    pub fn open_lobby(&mut self) {
        self.cameras.check_is_multiplayer("cx.open_lobby()");
        self.presence.wants_lobby = true;
    }

    /// Where on the screen the desktop's mouse is held down. It is input like the buttons, so replays
    /// hold it; but a console has none, so offer the same by the pad.
    pub const fn pointer(&self) -> Option<Vec2> {
        match self.occasion {
            Occasion::Tick { pointer } => pointer,
            Occasion::Start { .. } => None,
        }
    }

    /// The number of this tick: 1 for the first, and 0 during [`Game::start`](super::Game::start).
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The level to go straight into, when the game was started on a level file or with `--level`.
    pub fn chosen_level(&self) -> Option<LevelId> {
        if let Occasion::Start { chosen: Some(level), .. } = self.occasion {
            return Some(level);
        }
        Reader::new(self.assets.record(const { DataId::named("start") })?).read().ok()
    }

    /// Empties the world, and makes a level its terrain and its picture. The game then spawns what
    /// the level's objects ask for.
    ///
    /// If the pack has no such level, nothing changes.
    pub fn load_level(&mut self, id: LevelId) -> Option<Level> {
        Level::open(&self.assets, id)?;
        self.world.clear();
        self.change_level(id)
    }

    /// As [`load_level`](Self::load_level), but every body stays where it is, and keeps its id. First
    /// remove those that are not to come along, the last level's off-grid collision among them; then
    /// move the rest, as with [`Character::shift`](crate::character::Character::shift).
    pub fn change_level(&mut self, id: LevelId) -> Option<Level> {
        let level = Level::open(&self.assets, id)?;
        self.world.change_terrain(&level);
        let effects = self.picture(level.picture()).map(|picture| picture.effects);
        self.enter(level.picture(), level.bounds(), effects.unwrap_or_default());
        Some(level)
    }

    /// Shows an image from the `pictures` folder, as a level is shown, and puts the camera at its
    /// top left. The world stays as it is, so a level's [`picture`](Level::picture) brings it back.
    ///
    /// False if the pack has no such picture, and nothing changes.
    pub fn show_picture(&mut self, id: PictureId) -> bool {
        let Some(picture) = self.picture(id) else { return false };
        let [width, height] = picture.header.size.map(|side| side as i32);
        self.enter(id, Rect::px(0, 0, width, height), picture.effects);
        true
    }

    fn picture(&self, id: PictureId) -> Option<PictureRecord> {
        PictureRecord::open(self.assets.record(id)?)
    }

    fn enter(&mut self, picture: PictureId, bounds: Rect, effects: &[u8]) {
        link_optional!(layers);
        link_optional!(layer_tables);
        self.camera.enter(bounds);
        self.cameras.enter(bounds);
        self.screen.show(picture, effects);
        self.particles.clear();
    }
}
