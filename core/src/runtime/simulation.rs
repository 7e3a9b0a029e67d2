//! A running game, and the order of a tick's work.

use core::borrow::BorrowMut;
use core::mem::MaybeUninit;

use super::context::{Occasion, Stage};
use super::{Context, Game};
use crate::assets::{LevelId, Pack};
use crate::audio::Audio;
use crate::input::{Input, Player};
use crate::physics::{Storage, World};
use crate::profile::scoped;
use crate::save::memory::SaveBytes;
use crate::save::slots::SlotSource;
use crate::save::{Save, SaveMemory};
use crate::state::{Checksum, ReadError, Reader, Sink, State};
use crate::video::{Camera, Canvas, Renderer, Screen, View};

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
        let (mut hot, mut cold, mut stage) = (G::Bodies::HOT, G::Bodies::COLD, Stage::new(save));
        let world = G::Bodies::world(&mut hot, &mut cold);
        let cx = &mut stage.context(world, pack, Occasion::start(None, slots));
        let mut game = G::start(cx);
        game.after_start(cx);
        check_slots_are_kept(&game, cx);
        Self { pack, hot, cold, stage, game }
    }

    /// The moment that [`write`](Self::write) wrote, with this pack's assets.
    ///
    /// The bytes follow the game's types, so they suit only the build that wrote them.
    pub fn read(pack: Pack, bytes: &[u8]) -> Result<Self, ReadError> {
        let mut input = Reader::new(bytes);
        let (hot, cold, stage, game) = (input.read()?, input.read()?, input.read()?, input.read()?);
        let mut simulation = Self { pack, hot, cold, stage, game };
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
        // SAFETY: each field is written before it is borrowed, and all five before the whole.
        unsafe {
            (&raw mut (*this).pack).write(pack);
            (&raw mut (*this).hot).write(hot);
            (&raw mut (*this).cold).write(G::Bodies::COLD);
            make_stage(&mut *(&raw mut (*this).stage).cast(), save);
            let world = G::Bodies::world((*this).hot.borrow_mut(), &mut (*this).cold);
            let game = (&raw mut (*this).game).cast::<MaybeUninit<G>>();
            let occasion = Occasion::start(None, slots);
            let cx = &mut (*this).stage.context(world, pack, occasion);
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
        let Self { pack, hot, cold, stage, game } = self;
        // What `start` asked for is heard and saved with the first tick.
        if stage.ticks != 0 {
            stage.audio.advance(pack);
            stage.save.advance();
        }
        stage.ticks = stage.ticks.wrapping_add(1);
        for (pad, player) in stage.pads.iter_mut().zip(Player::ALL) {
            *pad = pad.then(input.of(player));
        }

        let occasion = Occasion::Tick { pointer: input.pointer() };
        let cx = &mut stage.context(G::Bodies::world(hot.borrow_mut(), cold), *pack, occasion);
        scoped("lifts", || cx.world.begin_step());
        scoped("Game::tick", || game.tick(cx));
        scoped("solver", || cx.world.step());
        scoped("Game::react", || game.react(cx));
        cx.camera.end_tick();
        cx.screen.end_tick(cx.camera);
        scoped("particles", || cx.particles.end_tick(pack));
        cx.audio.end_tick(pack, cx.camera);
    }

    /// Makes the renderer's frame show the present state, with `overlay` drawn over the game.
    pub(crate) fn render_under(
        &mut self,
        renderer: &mut Renderer,
        overlay: impl FnOnce(&World<'_>, &mut Canvas<'_>),
    ) {
        let Self { pack, hot, cold, stage, game } = self;
        let world = G::Bodies::world(hot.borrow_mut(), cold);
        let (camera, screen, patches) = (&stage.camera, &stage.screen, world.terrain().patches());
        let revision = world.terrain().revision();
        renderer.render(
            &View { pack, camera, screen, patches, revision, tick: stage.ticks },
            |canvas| {
                scoped("Game::draw", || game.draw(&world, canvas));
                scoped("particles", || stage.particles.draw(canvas));
                overlay(&world, canvas);
            },
        );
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
        (&mut self.game, self.stage.context(world, self.pack, Occasion::start(chosen, slots)))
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
        self.hot.borrow().write(out);
        self.cold.write(out);
        self.stage.write(out);
        self.game.write(out);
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
            game: self.game.clone(),
        }
    }
}
