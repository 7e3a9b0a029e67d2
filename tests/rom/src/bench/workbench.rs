//! How soon a saved level shows, how fast Foundry runs with no window, and how long its state takes to
//! reach new code. All are wall-clock times of what `./dev` builds, so none has a budget.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use destructure_desktop::Replay;
use destructure_desktop::platform::remote::{Client, PackId, Request, Server, Wanted};
use destructure_engine::runtime::{CLOCK_HZ, FRAME_CYCLES};
use destructure_pack::Start;
use destructure_rom::Package;
use destructure_rom::cargo::Messages;
use destructure_rom_tests::{checkout, pack};
use foundry::Foundry;

use crate::Row;

const SAVES: usize = 5;
const PATIENCE: Duration = Duration::from_secs(60);

pub fn suite() -> Result<Vec<Row>> {
    let command = Package::new(checkout("tools/cli")).build_for_desktop(Messages::Print)?;
    let folder = tempfile::tempdir()?;
    copy(&checkout("levels/foundry"), folder.path())?;
    let files = fs::read_dir(folder.path())?.flatten().map(|entry| entry.path());
    let maps = files.filter(|file| file.extension().is_some_and(|it| it == "tmx"));
    let level = maps.max_by_key(|map| map.metadata().map_or(0, |it| it.len()));
    let level = level.context("Foundry has no Tiled map")?;

    let [object, tile] = reloads(&command, &level)?;
    let tick = headless_tick(&command, &level)?;
    let real_tick = Duration::from_secs(FRAME_CYCLES.into()) / CLOCK_HZ;
    let nanoseconds = |time: Duration| time.as_nanos() as u32;
    Ok(vec![
        Row::wall_clock("from saving an object to seeing it", object, "ms").target(1000),
        Row::wall_clock("from saving a tile to seeing it", tile, "ms").target(1000),
        Row::wall_clock("a headless tick", nanoseconds(tick), "ns")
            .target(nanoseconds(real_tick / 1000)),
        Row::wall_clock(
            "headless speed",
            real_tick.div_duration_f64(tick) as u32,
            "times real time",
        ),
        Row::wall_clock("carrying a moment over by name", carry_over()?.as_micros() as u32, "µs"),
    ])
}

/// Of Foundry, a minute into its stored replay. The median of 21.
fn carry_over() -> Result<Duration> {
    let (mut game, pack) =
        (Client::here(Server::<Foundry>::for_players), pack("games/foundry", &Start::PowerOn)?);
    let replay = Replay::open(checkout("tests/replays/foundry.replay"))?;
    game.power_on(pack.bytes(), &replay.save_memory())?;
    game.frames(&Vec::from_iter(replay.inputs().take(3600)), Wanted::default())?;
    let mut times = [Duration::ZERO; 21];
    for time in &mut times {
        let (started, state) = (Instant::now(), game.ask(Request::Export)?);
        game.tell(Request::Import(PackId(0), state))?;
        *time = started.elapsed();
    }
    times.sort_unstable();
    Ok(times[times.len() / 2])
}

/// Ten minutes of running, jumping and shooting, less the time to start. The best of three.
fn headless_tick(command: &Path, level: &Path) -> Result<Duration> {
    const LAP: (&str, u32) = ("70 Right\n25 Right+A\n5 B\n", 100);
    const LAPS: u32 = 360;
    let time = |laps: u32| {
        let replay = level.with_extension("replay");
        fs::write(&replay, LAP.0.repeat(laps as usize))?;
        let mut play = Command::new(command);
        play.arg("play").arg(level).arg("--headless").arg("--replay").arg(replay);
        (0..3).try_fold(Duration::MAX, |best, _| {
            let (started, output) = (Instant::now(), play.output()?);
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            Ok(best.min(started.elapsed()))
        })
    };
    Ok(time(1 + LAPS)?.saturating_sub(time(1)?) / (LAPS * LAP.1))
}

/// The median milliseconds until the workbench has painted an added object, and an added tile.
fn reloads(command: &Path, level: &Path) -> Result<[u32; 2]> {
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]);
    let mut server = Process(server.stdout(Stdio::piped()).spawn().context("cannot run Xvfb")?);
    let display = server.0.stdout.take().and_then(|out| BufReader::new(out).lines().next());

    let (mut workbench, transcript) = (Command::new(command), level.with_file_name(".transcript"));
    workbench.args(["play", "--watch"]).arg(level).env("DESTRUCTURE_TRANSCRIPT", &transcript);
    workbench.env("DISPLAY", format!(":{}", display.context("Xvfb did not start")??));
    let mut workbench = Process(workbench.stderr(Stdio::piped()).spawn()?);
    let log = BufReader::new(workbench.0.stderr.take().context("it has no log")?).lines();
    let (sender, news) = mpsc::channel();
    std::thread::spawn(move || {
        let is_news = |line: &String| line.starts_with("Reloaded") || line.starts_with("error");
        log.map_while(Result::ok).filter(is_news).try_for_each(|line| sender.send(line))
    });
    while !transcript.exists() {
        ensure!(workbench.0.try_wait()?.is_none(), "{}", news.recv().unwrap_or_default());
        std::thread::sleep(Duration::from_millis(50));
    }

    let mut map = fs::read_to_string(level)?;
    let mut median = |from: &str, to: &str| {
        let mut times = [0; SAVES];
        for time in &mut times {
            // The last is on the front layer. A tile that is covered would reload nothing.
            let at = map.rfind(from).with_context(|| format!("the level has no `{from}`"))?;
            map.replace_range(at..at + from.len(), to);
            let saved = Instant::now();
            fs::write(level, &map)?;
            let line = news.recv_timeout(PATIENCE).unwrap_or_default();
            ensure!(line.starts_with("Reloaded"), "the level did not reload: {line}");
            *time = saved.elapsed().as_millis() as u32;
        }
        times.sort_unstable();
        Ok(times[SAVES / 2])
    };
    let object = median("</objectgroup>", r#"<object type="crate" x="64" y="32"/></objectgroup>"#)?;
    Ok([object, median(",0,", ",1,")?])
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.flatten().try_for_each(|entry| match to.join(entry.file_name()) {
        to if entry.path().is_dir() => copy(&entry.path(), &to),
        to => Ok(fs::copy(entry.path(), to).map(drop)?),
    })
}
