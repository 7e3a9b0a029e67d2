use std::marker::PhantomData;

use anyhow::{Result, bail, ensure};
use destructure_desktop::platform::{replay_for_cable, replay_for_rom};
use destructure_desktop::{Replay, Session};
use destructure_emulator::Faults;
use destructure_engine::assets::Pack;
use destructure_engine::input::{Button, Buttons, Input, Player, Players};
use destructure_engine::math::Rng;
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::platform::cartridge::Timing;
use destructure_engine::runtime::Game;
use destructure_engine::state::Checksum;
use destructure_pack::{Build, Compiler, Project, Start};
use destructure_rom::{
    Cartridge, DesktopTick, Linked, Pacing, Package, Program, Rom, Running, Twin,
};

use crate::checkout;
use crate::probe::probe_program;

/// One of the checkout's games, built for both machines. Only to verify it need `G` be its type.
pub struct Built<G> {
    /// Its assets.
    pub pack: Pack,
    /// Its code for the console.
    pub program: Program,
    project: Project,
    game: PhantomData<fn() -> G>,
}

/// Compiles the game in this folder of the checkout, with a cache, as its music takes seconds.
pub fn build(folder: &str, start: &Start) -> Result<Build> {
    let compiler = Compiler::new().cache_in(checkout("target/tmp/steps"));
    Ok(compiler.build(&Project::open(checkout(folder))?, start)?)
}

/// The assets of the game in this folder of the checkout.
pub fn pack(folder: &str, start: &Start) -> Result<Pack> {
    Ok(build(folder, start)?.open()?)
}

/// How to start on a level file of the checkout.
pub fn level_file(path: &str) -> Start {
    Start::File { path: checkout(path), level: None }
}

impl<G> Built<G> {
    /// Builds the game in this folder of the checkout.
    pub fn new(folder: &str, start: &Start) -> Result<Self> {
        let project = Project::open(checkout(folder))?;
        let package = Package::new(project.root()).with(["--quiet"]);
        let program = package.build_for_gba()?;
        Ok(Self { pack: pack(folder, start)?, program, project, game: PhantomData })
    }

    /// A probe that is a game, with the assets of the game in this folder.
    pub fn of_probe(name: &str, folder: &str) -> Result<Self> {
        let (project, program) = (Project::open(checkout(folder))?, probe_program(name)?);
        Ok(Self { pack: pack(folder, &Start::PowerOn)?, program, project, game: PhantomData })
    }

    /// What goes on its cartridge.
    pub fn cartridge<'a>(&'a self, replay: Option<&'a [u8]>) -> Cartridge<'a> {
        let (title, code) = (self.project.title(), self.project.code());
        Cartridge { title, code, pack: self.pack.bytes(), replay, ..Cartridge::default() }
    }

    /// The ROM as it ships, playing a replay or reading the buttons.
    pub fn rom(&self, replay: Option<&Replay>) -> Result<Rom> {
        let runs = replay.map(replay_for_rom);
        let save = replay.map(Replay::save_memory).unwrap_or_default();
        Cartridge { save: save.bytes(), ..self.cartridge(runs.as_deref()) }.fill(&self.program)
    }

    /// The ROM that plays a replay, and then says whether it reached this checksum.
    pub fn rom_with_verdict(&self, replay: &Replay, checksum: Checksum) -> Result<Rom> {
        let runs = replay_for_rom(replay);
        Cartridge { final_checksum: Some(checksum), ..self.cartridge(Some(&runs)) }
            .fill(&self.program)
    }

    /// Plays a replay on both machines. Fails at the first tick whose state, picture or sound differs,
    /// and if mGBA complains. Gives the desktop's last state, and how the shipped ROM spent its frames.
    pub fn verify(&self, replay: &Replay) -> Result<(Session<G>, Pacing)>
    where
        G: Game,
    {
        let (runs, save) = (replay_for_rom(replay), replay.save_memory());
        let cartridge = Cartridge { save: save.bytes(), ..self.cartridge(Some(&runs)) };
        let mut twin = Twin::new(&self.program, cartridge)?;
        let mut session = Session::<G>::with_save_memory(self.pack, &save);
        for input in replay.inputs() {
            let sound = session.tick_with_sound(input);
            let checksum = session.simulation().checksum();
            if let Some(difference) = twin.compare(checksum, session.picture().pixels(), &sound)? {
                bail!("{difference}");
            }
        }
        ensure_no_complaints(&twin)?;
        Ok((session, twin.pacing().clone()))
    }

    /// Consoles that each play their column of a replay.
    pub fn linked(&self, replay: &Replay, consoles: usize, faults: Faults) -> Result<Linked> {
        let (runs, save) = (replay_for_rom(replay), replay.save_memory());
        let cartridge = self.cartridge(Some(&runs));
        let rom = Cartridge { save: save.bytes(), linked: Some(consoles), ..cartridge }
            .fill(&self.program)?;
        Ok(Linked::new((0..consoles).map(|_| Running::new(&rom)).collect::<Result<_>>()?, faults))
    }

    /// As [`verify`](Self::verify), on linked consoles. `meddle` is called before each tick, with its number.
    pub fn verify_linked(
        &self,
        replay: &Replay,
        consoles: usize,
        faults: Faults,
        mut meddle: impl FnMut(u32, &mut Twin) -> Result<()>,
    ) -> Result<(Session<G>, Twin)>
    where
        G: Game,
    {
        let replay = replay_for_cable(replay, consoles)?;
        let (runs, save) = (replay_for_rom(&replay), replay.save_memory());
        let cartridge = self.cartridge(Some(&runs));
        let cartridge = Cartridge { save: save.bytes(), linked: Some(consoles), ..cartridge };
        let mut twin = Twin::with_faults(&self.program, cartridge, Timing::Fast, faults)?;
        let mut sessions = Vec::from_iter(Players::first(consoles).iter().map(|player| {
            let mut session = Session::<G>::with_save_memory(self.pack, &save);
            session.set_viewer(player);
            session
        }));
        for (tick, input) in (1..).zip(replay.inputs()) {
            meddle(tick, &mut twin)?;
            for (session, player) in sessions.iter_mut().zip(Player::ALL) {
                let (sound, checksum) =
                    (&session.tick_with_sound(input), session.simulation().checksum());
                let desktop = DesktopTick { checksum, pixels: session.picture().pixels(), sound };
                if let Some(difference) = twin.compare_for(player, desktop)? {
                    bail!("{difference}");
                }
            }
        }
        ensure_no_complaints(&twin)?;
        Ok((sessions.swap_remove(0), twin))
    }
}

fn ensure_no_complaints(twin: &Twin) -> Result<()> {
    let complaints = Vec::from_iter(twin.complaints());
    ensure!(complaints.is_empty(), "mGBA complains: {complaints:?}");
    Ok(())
}

/// Seeded play for so many players, each of whom plays as in a [`random_replay`].
pub fn random_replay_for(players: usize, seed: u32, ticks: usize) -> Replay {
    let mut inputs = vec![Input::default(); ticks];
    for player in Players::first(players) {
        let column = random_replay(4 * seed + player.index() as u32, ticks);
        for (input, own) in inputs.iter_mut().zip(column.inputs()) {
            *input = input.with(player, own.of(Player::One)).joining(player);
        }
    }
    inputs.into_iter().collect()
}

/// Seeded play: any buttons at all, held for a while, and Right more often than Left.
pub fn random_replay(seed: u32, ticks: usize) -> Replay {
    let mut rng = Rng::new(seed);
    let holds = std::iter::repeat_with(move || {
        let odds = |button| match button {
            Button::Right | Button::A => 2,
            Button::Start | Button::Select => 24,
            _ => 5,
        };
        let held = Button::ALL.into_iter().filter(|&button| rng.one_in(odds(button)));
        let buttons = held.fold(Buttons::NONE, Buttons::with);
        std::iter::repeat_n(buttons, rng.int(1..40) as usize)
    });
    holds.flatten().take(ticks).collect()
}
