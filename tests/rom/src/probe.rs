//! Builds and runs the probes: small ROMs that print readings.

use std::ops::Index;

use anyhow::{Result, bail, ensure};
use destructure_emulator::Console;
use destructure_rom::{Cartridge, Package, Program};

use crate::checkout;
use crate::screenshots::Screenshots;

/// What a probe reported, in order. Indexing by a name that it did not report panics.
#[derive(Clone, Debug)]
pub struct Readings(pub Vec<(String, u32)>);

/// Ten minutes of the console's time.
const PATIENCE_FRAMES: u32 = 36_000;

/// What a probe prints before the name of a screenshot that it wants.
const SCREENSHOT: &str = "screenshot: ";

/// Builds one of `probes/src/bin`.
pub fn probe_program(name: &str) -> Result<Program> {
    let package = Package::new(checkout("tests/rom/probes")).program(Some(name));
    package.with(["--quiet", "--features=console"]).build_for_gba()
}

/// Builds a probe, and runs it to its end with this pack.
///
/// With `HOTSPOTS` set in the environment, it also prints where the cycles before each reading went.
pub fn probe(name: &str, pack: &[u8]) -> Result<Readings> {
    run_probe(name, &probe_program(name)?, pack)
}

/// As [`probe`], for a probe that is already built.
pub fn run_probe(name: &str, program: &Program, pack: &[u8]) -> Result<Readings> {
    Ok(watch_probe(name, program, pack)?.0)
}

/// As [`run_probe`], with the screenshots that it asked for.
pub fn watch_probe(name: &str, program: &Program, pack: &[u8]) -> Result<(Readings, Screenshots)> {
    let mut screenshots = Screenshots::new(name);
    let mut console = Console::new(&Cartridge { pack, ..Default::default() }.fill(program)?.bytes)?;
    console.set_sampling(std::env::var_os("HOTSPOTS").is_some());
    let mut lines_seen = 0;
    for _ in 0..PATIENCE_FRAMES {
        console.run_frame(0)?;
        if console.log.panicked {
            (0..30).try_for_each(|_| console.run_frame(0).map(drop))?;
            bail!("the probe `{name}` panicked: {}", console.log.printed.join("\n"));
        }
        let new_lines = console.log.printed[lines_seen..].iter();
        for shot in new_lines.filter_map(|line| line.strip_prefix(SCREENSHOT)) {
            screenshots.take(shot, &console);
        }
        let log = &mut console.log;
        ensure!(
            log.complaints.is_empty(),
            "mGBA complains of the probe `{name}`: {}",
            log.complaints[0]
        );
        if log.printed.len() > lines_seen && !log.samples.is_empty() {
            eprintln!("up to `{}`:", log.printed[lines_seen]);
            for (function, cycles) in
                program.hotspots(&std::mem::take(&mut log.samples)).iter().take(12)
            {
                eprintln!("{cycles:>12}  {function}");
            }
        }
        lines_seen = log.printed.len();
        if log.printed.last().is_some_and(|line| line == "done") {
            let readings = log.printed.iter().filter_map(|line| reading(line)).collect();
            return Ok((Readings(readings), screenshots));
        }
    }
    bail!("the probe `{name}` never ended; it printed {:?}", console.log.printed)
}

/// Any other line is a note from whoever is at work on the probe.
fn reading(line: &str) -> Option<(String, u32)> {
    let reading =
        line.rsplit_once('\t').and_then(|(name, value)| Some((name.into(), value.parse().ok()?)));
    if reading.is_none() && line != "done" && !line.starts_with(SCREENSHOT) {
        eprintln!("{line}");
    }
    reading
}

impl Index<&str> for Readings {
    type Output = u32;

    fn index(&self, name: &str) -> &u32 {
        let reading = self.0.iter().find(|(its_name, _)| its_name == name);
        &reading.unwrap_or_else(|| panic!("there is no reading `{name}` among {self:?}")).1
    }
}
