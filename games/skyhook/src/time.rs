//! A count of ticks that reads as a stopwatch.

use core::fmt;

use destructure_engine::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, State)]
pub struct Time(pub u16);

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (seconds, tenths) = (self.0 / 60, self.0 % 60 / 6);
        write!(f, "{}:{:02}.{tenths}", seconds / 60, seconds % 60)
    }
}

/// The save is the best time, and nothing else.
impl SaveData for Time {
    const GAME: &str = "Skyhook";
    const VERSION: u16 = 1;
}
