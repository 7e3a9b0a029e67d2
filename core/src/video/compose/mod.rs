//! Puts the screen's effects into a frame, once its layers and its sprites are there.
//!
//! Imports run down this list, never up:
//!
//! | Module | Job |
//! |---|---|
//! | `composer` | Takes the others in turn |
//! | `lanes` | Shares the two DMA channels among the effects that change from line to line |
//! | `shifts` | Waves, haze, line parallax and a game's own table: each line's scroll |
//! | `backdrop` | Each line's backdrop |
//! | `windows` | Lights, masks, irises and wipes: which layers show, and which are darkened |
//! | `affine` | Loads the affine layer, and gives each line its matrix |
//! | `cycles` | Palette cycling |
//! | `requests` | What a game has drawn on this frame that is no sprite |
//! | `table` | The registers of each line, in staging memory |
//! | `numbering` | From a game's names for layers to the hardware's |

mod affine;
mod backdrop;
mod composer;
mod cycles;
mod lanes;
mod numbering;
mod requests;
mod shifts;
mod table;
mod windows;

pub(super) use composer::{Composer, Scene};
pub(super) use requests::{Outline, Requests};
