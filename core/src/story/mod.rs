//! Dialogue and cutscenes from the Yarn files in `story/`, and their translations.
//!
//! A [`Script`] runs a node, and stops at each [`Step`] that is the game's to show or to do:
//!
//! ```
//! use destructure_engine::assets::Pack;
//! use destructure_engine::story::{Language, Script, Step, Variables};
//!
//! fn read_aloud(mut script: Script, assets: &Pack, flags: &mut impl Variables) {
//!     loop {
//!         match script.step(assets, flags) {
//!             Step::Line(line) => println!("{}", line.text(assets, Language::default())),
//!             Step::Choice => script.choose(0),
//!             Step::End => break,
//!             _ => {}
//!         }
//!     }
//! }
//! ```
//!
//! Imports run down this list: `script`; `line` and `command`; `language`; `record`.

mod command;
mod language;
mod line;
pub(crate) mod record;
mod script;

pub use command::Command;
pub use language::Language;
pub use line::Line;
pub use script::{Script, Step, Variables};
