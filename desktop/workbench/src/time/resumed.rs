//! How the game got back to its tick after its code was rebuilt.

use std::fmt;

use destructure_desktop::platform::remote::Difference;

/// How many fields a line has room to name.
const NAMED: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub enum Resumed {
    /// Its state was carried over, but for these fields.
    ByName(Vec<Difference>),
    /// The input was played again from power-on, for this reason.
    ByReplay(String),
}

impl fmt::Display for Resumed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let differences = match self {
            Self::ByName(differences) => differences,
            Self::ByReplay(why) => return write!(f, "by replaying the input, as {why}"),
        };
        f.write_str("with its state")?;
        // What was lost matters most, and what is gone least.
        let mut differences = Vec::from_iter(differences);
        differences.sort_by_key(|it| (it.values[1].is_none(), it.values[0].is_none()));
        for Difference { path, values } in differences.iter().take(NAMED) {
            match values {
                [Some(old), Some(new)] => write!(f, "; `{path}` was {} and is {}", old.0, new.0),
                [None, Some(new)] => write!(f, "; `{path}` is new, and is {}", new.0),
                [_, None] => write!(f, "; `{path}` is gone"),
            }?;
        }
        match differences.len().saturating_sub(NAMED) {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}
