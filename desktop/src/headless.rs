//! Playing a replay with no window, as fast as it goes.

use std::io::{self, Write};

use anyhow::Result;
use destructure_engine::runtime::Game;

use crate::remote::{Bytes, send};
use crate::runner::Run;

pub fn play<G: Game>(run: &mut Run<'_, G>) -> Result<()> {
    run.inputs().try_for_each(|input| run.tick(input))?;
    Ok(writeln!(io::stdout(), "{}", run.session.simulation().checksum())?)
}

/// Sends each tick's checksum and pixels, in messages that a game's own printing does not spoil.
pub fn stream<G: Game>(mut run: Run<'_, G>) -> Result<()> {
    let mut out = io::stdout().lock();
    for input in run.inputs() {
        run.tick(input)?;
        let checksum = run.session.simulation().checksum().to_bits();
        send(&mut out, &(checksum, Bytes(bytemuck::cast_slice(run.picture().pixels()).to_vec())))?;
    }
    Ok(out.flush()?)
}
