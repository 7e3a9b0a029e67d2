//! Playing a replay with no window, as fast as it goes.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use destructure_engine::runtime::Game;

use crate::runner::Run;

pub fn play<G: Game>(run: &mut Run<'_, G>) -> Result<()> {
    run.inputs().try_for_each(|input| run.tick(input))?;
    Ok(writeln!(io::stdout(), "{}", run.session.simulation().checksum())?)
}

/// Writes each tick's checksum and then its pixels, as `u32`s of this machine.
pub fn stream<G: Game>(mut run: Run<'_, G>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for input in run.inputs() {
        run.tick(input)?;
        out.write_all(&run.session.simulation().checksum().to_bits().to_ne_bytes())?;
        out.write_all(bytemuck::cast_slice(run.picture().pixels()))?;
    }
    Ok(out.flush()?)
}
