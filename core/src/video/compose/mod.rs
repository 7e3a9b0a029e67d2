//! Puts the screen's effects into a frame, once its layers and its sprites are there.
//!
//! Imports run down this list, never up:
//!
//! | Module | Job |
//! |---|---|
//! | `composer` | Takes the others in turn |
//! | `lanes` | Shares the two DMA channels among the effects that change from line to line |
//! | `cover` | Transitions |
//! | `shifts` | Waves, haze, line parallax and a game's own table: each line's scroll |
//! | `backdrop` | Each line's backdrop |
//! | `windows` | Which layers show and which are darkened, in lights, masks and an iris |
//! | `spans` | Each line's part of those |
//! | `affine` | Loads the affine layer, and gives each line its matrix |
//! | `cycles` | Palette cycling |
//! | `requests` | What a game has drawn on this frame that is no sprite |
//! | `table` | The registers of each line, in staging memory |
//! | `numbering` | From a game's names for layers to the hardware's |

mod affine;
mod backdrop;
mod composer;
mod cover;
mod cycles;
mod lanes;
mod numbering;
mod requests;
mod shifts;
mod spans;
mod table;
mod windows;

pub(super) use composer::{Composer, Scene};
pub(super) use requests::{MASK, Outline, Requests};
