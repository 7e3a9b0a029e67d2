//! Plays a replay with no window, as fast as it goes.

use std::io::{self, Write};

use anyhow::Result;
use destructure_engine::runtime::Game;

use super::playthrough::Playthrough;
use crate::remote::{Bytes, send};

/// Prints the final checksum.
pub fn play<G: Game>(game: &mut Playthrough<'_, G>) -> Result<()> {
    for input in game.inputs() {
        // Each frame is made, for its warnings, but not turned into pixels.
        game.run_frame(input)?;
        game.warn_of_sprites();
    }
    Ok(writeln!(io::stdout(), "{}", game.session.simulation().checksum())?)
}

/// Sends each tick's checksum, pixels and sound, in messages that a game's own printing does not spoil.
pub fn stream<G: Game>(mut game: Playthrough<'_, G>) -> Result<()> {
    let mut out = io::stdout().lock();
    for input in game.inputs() {
        let sound = Bytes(bytemuck::cast_slice(&game.run_frame(input)?).to_vec());
        let checksum = game.session.simulation().checksum().to_bits();
        let pixels = Bytes(bytemuck::cast_slice(game.picture().pixels()).to_vec());
        send(&mut out, &(checksum, pixels, sound))?;
    }
    Ok(out.flush()?)
}
