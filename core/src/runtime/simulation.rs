//! A running game, and the order of a tick's work.

use core::borrow::BorrowMut;
use core::mem::MaybeUninit;

use super::context::{Occasion, Stage};
use super::{Context, Game};
use crate::assets::{LevelId, Pack};
use crate::audio::Audio;
use crate::input::{Input, Player, Players};
use crate::log;
use crate::multiplayer::Cameras;
use crate::multiplayer::panel::Panel;
use crate::multiplayer::party::Party;
use crate::particles::Particles;
use crate::physics::{Storage, World};
use crate::profile::scoped;
use crate::save::memory::SaveBytes;
use crate::save::slots::SlotSource;
use crate::save::{Save, SaveMemory};
use crate::state::named::write_struct;
use crate::state::{Checksum, NamedSink, ReadError, Reader, Sink};
use crate::video::{Camera, Canvas, Cuts, Renderer, Screen, View};

/// The part of a game's state that the console keeps in IWRAM.
pub type Hot<G> = <<G as Game>::Bodies as Storage>::Hot;
type Cold<G> = <<G as Game>::Bodies as Storage>::Cold;

/// A running game, as one value: it can be cloned, written to bytes, read back and checksummed.
///
/// `H` is where the solver's hot data lives. Only the console's runner has reason to name it.
pub struct Simulation<G: Game, H = Hot<G>> {
    pack: Pack,
    hot: H,
    cold: Cold<G>,
    stage: Stage,
    /// It is state only if the game is for several, and otherwise never changes.
    party: Party,
    game: G,
}

impl<G: Game> Simulation<G> {
    /// The game at power-on, with nothing saved.
    pub fn new(pack: Pack) -> Self {
        Self::with_save(pack, Save::default())
    }

    /// The game at power-on, with the small save that an earlier run left, and empty slots.
    pub fn with_save(pack: Pack, save: Save) -> Self {
        Self::power_on(pack, save, &SaveBytes(&[]))
    }

    /// The game at power-on, with all that an earlier run left in [`save_memory`](Self::save_memory).
    pub fn with_save_memory(pack: Pack, memory: &SaveMemory) -> Self {
        let bytes = SaveBytes(memory.bytes());
        Self::power_on(pack, bytes.save(), &bytes)
    }

    fn power_on(pack: Pack, save: Save, slots: &dyn SlotSource) -> Self {
        log::set_tick(0);
        let (mut hot, mut cold, mut stage) = (G::Bodies::HOT, G::Bodies::COLD, Stage::new(save));
        let world = G::Bodies::world(&mut hot, &mut cold);
        let mut party = Party::new(G::MULTIPLAYER);
        let cx = &mut stage.context(world, &mut party, pack, Occasion::start(None, slots));
        let mut game = G::start(cx);
        game.after_start(cx);
        check_slots_are_kept(&game, cx);
        Self { pack, hot, cold, stage, party, game }
    }

    /// The moment that [`write`](Self::write) wrote, with this pack's assets.
    ///
    /// The bytes follow the game's types, so they suit only the build that wrote them.
    pub fn read(pack: Pack, bytes: &[u8]) -> Result<Self, ReadError> {
        let mut input = Reader::new(bytes);
        let (hot, cold, stage) = (input.read()?, input.read()?, input.read()?);
        let party = if G::MULTIPLAYER.is_on() { input.read()? } else { Party::new(G::MULTIPLAYER) };
        let mut simulation = Self { pack, hot, cold, stage, party, game: input.read()? };
        simulation.set_pack(pack);
        input.rest().is_empty().then_some(simulation).ok_or(ReadError::Invalid)
    }
}

impl<G: Game, H: BorrowMut<Hot<G>>> Simulation<G, H> {
    /// The game at power-on, with its hot data in `hot`, which must be empty.
    #[expect(unsafe_code, reason = "the console has no room for a second copy of a large state")]
    pub(crate) fn start_in<'a>(
        place: &'a mut MaybeUninit<Self>,
        pack: Pack,
        save: Save,
        slots: &dyn SlotSource,
        hot: H,
    ) -> &'a mut Self {
        /// Apart, so that the compiler knows that the game can be made just where it is to stay.
        #[inline(never)]
        fn start<'a, G: Game>(game: &'a mut MaybeUninit<G>, cx: &mut Context<'_>) -> &'a mut G {
            game.write(G::start(cx))
        }

        /// Apart, so that its copies are off the stack before the game's are on it.
        #[inline(never)]
        fn make_stage(stage: &mut MaybeUninit<Stage>, save: Save) {
            stage.write(Stage::new(save));
        }

        let this = place.as_mut_ptr();
        // SAFETY: each field is written before it is borrowed, and all six before the whole.
        unsafe {
            (&raw mut (*this).pack).write(pack);
            (&raw mut (*this).hot).write(hot);
            (&raw mut (*this).cold).write(G::Bodies::COLD);
            make_stage(&mut *(&raw mut (*this).stage).cast(), save);
            (&raw mut (*this).party).write(const { Party::new(G::MULTIPLAYER) });
            let world = G::Bodies::world((*this).hot.borrow_mut(), &mut (*this).cold);
            let game = (&raw mut (*this).game).cast::<MaybeUninit<G>>();
            let occasion = Occasion::start(None, slots);
            let cx = &mut (*this).stage.context(world, &mut (*this).party, pack, occasion);
            let game = start(&mut *game, cx);
            game.after_start(cx);
            check_slots_are_kept(game, cx);
            place.assume_init_mut()
        }
    }

    /// Advances by one tick.
    pub fn tick(&mut self, input: impl Into<Input>) {
        self.advance(input.into());
    }

    fn advance(&mut self, input: Input) {
        let Self { pack, hot, cold, stage, party, game } = self;
        // What `start` asked for is heard and saved with the first tick.
        if stage.ticks != 0 {
            stage.audio.advance(pack);
            stage.save.advance();
        }
        stage.ticks = stage.ticks.wrapping_add(1);
        log::set_tick(stage.ticks);
        for (pad, player) in stage.pads.iter_mut().zip(Player::ALL) {
            *pad = pad.then(input.of(player));
        }
        if G::MULTIPLAYER.is_on() {
            party.begin_tick(input, G::MULTIPLAYER, stage.ticks);
        }

        let occasion = Occasion::Tick { pointer: input.pointer() };
        let cx =
            &mut stage.context(G::Bodies::world(hot.borrow_mut(), cold), party, *pack, occasion);
        scoped("lifts", || cx.world.begin_step());
        scoped("Game::tick", || game.tick(cx));
        scoped("solver", || cx.world.step());
        scoped("Game::react", || game.react(cx));
        cx.camera.end_tick();
        let seen = G::MULTIPLAYER.is_on().then(|| party.end_tick(&stage.camera, &stage.screen));
        stage.screen.end_tick(&stage.camera);
        scoped("particles", || stage.particles.end_tick(pack));
        stage.audio.end_tick(pack, seen.unwrap_or_else(|| stage.camera.view()));
    }

    /// Lends the latest tick's sound, as `viewer` hears it.
    #[inline(always)]
    pub(crate) fn listen(&mut self, viewer: Player, play: impl FnOnce(&Audio, &Pack)) {
        let Self { pack, stage: Stage { audio, camera, .. }, party, .. } = self;
        if !G::MULTIPLAYER.is_on() {
            return play(audio, pack);
        }
        let camera = party.cameras.get(viewer).unwrap_or(camera);
        audio.heard_from(camera, |audio| play(audio, pack));
    }

    /// Makes the renderer's frame show the present state, with `overlay` drawn over the game.
    pub(crate) fn render_under(
        &mut self,
        renderer: &mut Renderer,
        viewer: Player,
        overlay: impl FnOnce(&World<'_>, &mut Canvas<'_>),
    ) {
        self.with_view(viewer, |view, world, game, particles| {
            renderer.render(view, |canvas| {
                scoped("Game::draw", || game.draw(world, canvas));
                scoped("particles", || particles.draw(canvas));
                overlay(world, canvas);
            });
        });
    }

    /// Makes the renderer's frame show a panel, even if the picture is faded out or loading.
    pub(crate) fn render_panel(
        &mut self,
        renderer: &mut Renderer,
        viewer: Player,
        panel: &Panel<'_>,
    ) {
        let cover = self.stage.screen.lift_cover();
        self.with_view(viewer, |view, world, game, _| {
            renderer.render(&View { cuts: &Cuts::NONE, ..*view }, |canvas| {
                if !panel.hides_game() {
                    game.draw(world, canvas);
                }
                panel.draw(G::MULTIPLAYER, canvas);
            });
        });
        self.stage.screen.replace_cover(cover);
    }

    /// Lends all that a picture is made from.
    #[inline(always)]
    fn with_view(
        &mut self,
        viewer: Player,
        render: impl FnOnce(&View<'_>, &World<'_>, &G, &Particles),
    ) {
        let Self { pack, hot, cold, stage, party, game } = self;
        let world = G::Bodies::world(hot.borrow_mut(), cold);
        let (screen, tick) = (&stage.screen, stage.ticks);
        log::set_tick(tick);
        let (camera, cuts) = match G::MULTIPLAYER.is_on() {
            true => party.cameras.view_of(viewer, &stage.camera, screen),
            false => (&stage.camera, screen.cuts()),
        };
        let (patches, revision) = (world.terrain().patches(), world.terrain().revision());
        let view = View { pack, camera, cuts, viewer, screen, patches, revision, tick };
        render(&view, &world, game, &stage.particles);
    }

    /// How many ticks have run.
    pub const fn ticks(&self) -> u32 {
        self.stage.ticks
    }

    /// The game's own state.
    pub const fn game(&self) -> &G {
        &self.game
    }

    /// What the game wants heard.
    pub const fn audio(&self) -> &Audio {
        &self.stage.audio
    }

    /// What the game has saved in `cx.save`.
    pub const fn save(&self) -> &Save {
        &self.stage.save
    }

    /// All that the game has saved, its slots included: what the next power-on finds, once the
    /// console has written it out.
    pub fn save_memory(&self) -> SaveMemory {
        SaveMemory::of(self.save(), self.game.save_slots())
    }

    /// The camera.
    pub const fn camera(&self) -> &Camera {
        &self.stage.camera
    }

    /// The cameras that players have to themselves.
    pub const fn cameras(&self) -> &Cameras {
        &self.party.cameras
    }

    /// Who is playing.
    pub const fn players(&self) -> Players {
        self.party.presence.now
    }

    pub(crate) const fn wants_lobby(&self) -> bool {
        G::MULTIPLAYER.is_on() && self.party.presence.wants_lobby
    }

    /// The picture's fades, and whether it is loading.
    pub const fn screen(&self) -> &Screen {
        &self.stage.screen
    }

    /// The game's own state, and the world that it has made.
    pub fn parts(&mut self) -> (&mut G, World<'_>) {
        (&mut self.game, G::Bodies::world(self.hot.borrow_mut(), &mut self.cold))
    }

    /// The game and all that it can reach, between two ticks, as if started in the level `chosen`.
    pub(crate) fn context<'a>(
        &'a mut self,
        chosen: Option<LevelId>,
        slots: &'a dyn SlotSource,
    ) -> (&'a mut G, Context<'a>) {
        let world = G::Bodies::world(self.hot.borrow_mut(), &mut self.cold);
        let occasion = Occasion::start(chosen, slots);
        (&mut self.game, self.stage.context(world, &mut self.party, self.pack, occasion))
    }

    /// The assets that it runs with.
    pub const fn pack(&self) -> Pack {
        self.pack
    }

    /// Carries on from this moment with other assets.
    pub fn set_pack(&mut self, pack: Pack) {
        self.pack = pack;
        self.parts().1.bind(&pack);
        self.stage.audio.bind(&pack);
    }

    /// Writes the whole state. The bytes are the same on every platform.
    pub fn write(&self, out: &mut impl Sink) {
        out.put_value(self.hot.borrow());
        out.put_value(&self.cold);
        out.put_value(&self.stage);
        if G::MULTIPLAYER.is_on() {
            out.put_value(&self.party);
        }
        out.put_value(&self.game);
    }

    /// Describes the whole state, the game's own first.
    pub(crate) fn write_named(&self, out: &mut dyn NamedSink) {
        let Stage { ticks, pads, rng, camera, screen, particles, audio, save } = &self.stage;
        write_struct::<Self>(
            out,
            &[
                ("game", &self.game),
                ("ticks", ticks),
                ("pads", pads),
                ("rng", rng),
                ("bodies", self.hot.borrow()),
                ("world", &self.cold),
                ("camera", camera),
                ("screen", screen),
                ("particles", particles),
                ("audio", audio),
                ("save", save),
                ("players", &self.party),
            ],
        );
    }

    /// The checksum of the whole state.
    pub fn checksum(&self) -> Checksum {
        let mut checksum = Checksum::EMPTY;
        self.write(&mut checksum);
        checksum
    }
}

/// Slots that the runtime cannot find would seem to work, until the power went off.
fn check_slots_are_kept(game: &impl Game, cx: &Context<'_>) {
    let has_opened = matches!(cx.occasion, Occasion::Start { has_opened_slots: true, .. });
    assert!(
        !has_opened || game.save_slots().is_some(),
        "the game opens `Slots`, but they would never be saved: add to its `impl Game` \
         `fn save_slots(&self) -> Option<&dyn AnySlots> {{ Some(&self.slots) }}`"
    );
}

impl<G: Game + Clone> Clone for Simulation<G> {
    fn clone(&self) -> Self {
        Self {
            pack: self.pack,
            hot: self.hot.clone(),
            cold: self.cold.clone(),
            stage: self.stage.clone(),
            party: self.party.clone(),
            game: self.game.clone(),
        }
    }
}
