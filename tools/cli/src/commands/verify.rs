use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use destructure_desktop::platform::remote::{self, Bytes, Client, Request, Wanted};
use destructure_desktop::platform::replay_for_rom;
use destructure_desktop::{Picture, Replay};
use destructure_engine::input::Player;
use destructure_engine::platform::cartridge::Timing;
use destructure_format::report;
use destructure_rom::{Cartridge, DesktopTick, Difference, Running, Twin};

use super::say;
use crate::link::LinkArgs;
use crate::target::{Built, TargetArgs};
use crate::{engine, progress};

/// Run a replay on the desktop and in mGBA, and compare state, picture and sound on every tick
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    destructure verify --replay run.replay\n  \
    destructure verify --replay run.replay --slow-cartridge\n  \
    destructure verify --replay together.replay --link 2")]
pub struct Verify {
    #[command(flatten)]
    target: TargetArgs,
    /// The input to play
    #[arg(long, value_name = "FILE")]
    replay: PathBuf,
    /// Imitate a cartridge that fails at the fast timing, as a SuperCard does
    #[arg(long)]
    slow_cartridge: bool,
    #[command(flatten)]
    link: LinkArgs,
}

impl Verify {
    pub fn run(self) -> Result<()> {
        let replay = self.link.open_replay(&self.replay)?;
        let built = self.target.build(Some(&replay))?;
        destructure_emulator::check()?;
        let (runs, save) = (replay_for_rom(&replay), replay.save_memory());
        let linked = self.link.consoles();
        let cartridge = Cartridge { linked, ..built.cartridge(Some(&runs), &save) };
        let timing = if self.slow_cartridge { Timing::Slow } else { Timing::Fast };
        let program = self.link.check(&built, built.program()?)?;
        let mut twin = Twin::with_timing(&program, cartridge, timing)?;

        let games = (0..linked.unwrap_or(1)).map(|_| built.game());
        let (mut games, given) = (games.collect::<Result<Vec<_>>>()?, built.target.given.display());
        let found = compare(&mut games, &built, &replay, &mut twin);
        if let Some(mut difference) = found.with_context(|| given.to_string())? {
            if difference.state.is_some() {
                let game = &mut games[difference.player.unwrap_or_default().index()];
                let state = difference.console_state(&program, cartridge, timing);
                let field = state.and_then(|state| first_field(game, state));
                difference.field = field.unwrap_or_else(|why| Some(format!("not found: {why:#}")));
            }
            return Err(explain(&difference).context(given.to_string()));
        }

        let place =
            linked.map_or("in mGBA".into(), |it| format!("on {it} linked consoles in mGBA"));
        say!("{} ticks: state and picture are the same on the desktop and {place}", replay.ticks());
        say!("so is every sample of sound");
        if self.slow_cartridge && twin.timing() == Timing::Slow {
            say!("the ROM found the cartridge slow, and fell back to 4/2 waits");
        }
        match twin.consoles() {
            [one] => say!("the ROM takes {}", one.pacing),
            all => (1..).zip(all).for_each(|(number, Running { pacing, .. })| {
                say!("console {number} takes {pacing}, and waits in {}", pacing.waits());
            }),
        }
        for complaint in twin.complaints().take(3) {
            report!("warning: mGBA says: {complaint}");
        }
        Ok(())
    }
}

/// Plays the replay with a desktop game for each console, which has that player's picture and sound.
/// It stops at the first difference.
fn compare(
    games: &mut [Client],
    built: &Built,
    replay: &Replay,
    twin: &mut Twin,
) -> Result<Option<Difference>> {
    let bar = progress::bar("verifying", replay.ticks().into());
    for (game, player) in games.iter_mut().zip(Player::ALL) {
        game.power_on(&built.build.pack, &replay.save_memory())?;
        game.look_as(player)?;
    }
    for (tick, input) in (1..).zip(replay.inputs()) {
        for (game, player) in games.iter_mut().zip(Player::ALL) {
            let frames = game.frames(&[input], Wanted { sound: true, ..Wanted::default() });
            for frame in
                frames.with_context(|| format!("the desktop build stopped at tick {tick}"))?
            {
                let (checksum, picture) = (game.checksum()?, game.picture(false)?);
                let desktop = DesktopTick {
                    checksum,
                    pixels: picture.pixels(),
                    sound: frame.sound.samples(),
                };
                if let Some(difference) = twin.compare_for(player, desktop)? {
                    return Ok(Some(difference));
                }
            }
        }
        bar.inc(1);
    }
    Ok(None)
}

/// Names the first field in which the console's state differs from the desktop's present one.
fn first_field(game: &mut Client, on_console: Vec<u8>) -> Result<Option<String>> {
    let Bytes(on_desktop) = game.ask(Request::Snapshot)?;
    let differences =
        game.compare([on_desktop, on_console]).context("the GBA's state has other types")?;
    Ok(remote::explain(&differences, ["on the desktop", "on the GBA"]))
}

fn explain(difference: &Difference) -> anyhow::Error {
    let help = match (&difference.state, save_pictures(difference)) {
        (None, Some(folder)) => format!("both pictures are in {}", folder.display()),
        (None, None) if difference.pictures.is_none() => {
            "look for code that writes the sound's registers, or DMA channels 1 and 2, or keeps interrupts off".into()
        }
        _ => "look for what the machines do differently: `usize`, floats, `cfg`, statics, or skipped fields".into(),
    };
    anyhow!("{difference}\n  help: {help}")
}

fn save_pictures(difference: &Difference) -> Option<PathBuf> {
    let (desktop, gba) = difference.pictures.as_ref()?;
    let folder = engine::cache().join("verify");
    std::fs::create_dir_all(&folder).ok()?;
    for (name, pixels) in [("desktop.png", desktop), ("gba.png", gba)] {
        let mut picture = Picture::default();
        picture.pixels_mut().copy_from_slice(pixels);
        picture.save(folder.join(name)).ok()?;
    }
    Some(folder)
}
