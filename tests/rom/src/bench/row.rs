//! A line of the benchmark's output: one figure, and what it is held to.

use std::fmt;

/// One figure. A name that is indented belongs to the row above that is indented less.
pub struct Row {
    pub name: String,
    pub value: u32,
    pub kind: Kind,
    unit: &'static str,
    limit: Option<u32>,
    targets: Vec<u32>,
}

/// What a figure is, which decides whether it has a budget.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// This engine's cycles, in the emulator.
    Cycles,
    /// This engine's frames, in the emulator.
    Count,
    /// Another engine's cycles.
    Peer,
    /// Measured on this machine, and different on the next.
    WallClock,
    /// No figure: it only names the rows under it.
    Heading,
}

impl Row {
    fn new(name: impl Into<String>, value: u32, unit: &'static str, kind: Kind) -> Self {
        Self { name: name.into(), value, kind, unit, limit: None, targets: Vec::new() }
    }

    pub fn cycles(name: impl Into<String>, value: u32) -> Self {
        Self::new(name, value, "cycles", Kind::Cycles)
    }

    pub fn cycles_a_byte(name: impl Into<String>, value: u32) -> Self {
        Self::new(name, value, "cycles a byte", Kind::Cycles)
    }

    pub fn frames(name: impl Into<String>, count: usize) -> Self {
        Self::new(name, count as u32, "frames", Kind::Count)
    }

    pub fn peer(name: impl Into<String>, cycles: u32) -> Self {
        Self::new(name, cycles, "cycles", Kind::Peer)
    }

    pub fn wall_clock(name: impl Into<String>, value: u32, unit: &'static str) -> Self {
        Self::new(name, value, unit, Kind::WallClock)
    }

    pub fn heading(name: impl Into<String>) -> Self {
        Self::new(name, 0, "", Kind::Heading)
    }

    /// What the engine depends on, such as a vblank's length. More fails, whatever the budget.
    pub fn limit(self, most: u32) -> Self {
        Self { limit: Some(most), ..self }
    }

    /// Adds what the figure should come down to. Missing it is shown, and fails nothing.
    pub fn target(mut self, most: u32) -> Self {
        self.targets.push(most);
        self
    }

    pub fn is_over_limit(&self) -> bool {
        self.limit.is_some_and(|limit| self.value > limit)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind == Kind::Heading {
            return write!(f, "  {}", self.name);
        }
        write!(f, "  {:<58}{:>10} {}", self.name, grouped(self.value), self.unit)?;
        match self.kind {
            Kind::Peer => write!(f, "  (peer: no budget)")?,
            Kind::WallClock => write!(f, "  (this machine: no budget)")?,
            _ => {}
        }
        let limit = self.limit.iter().map(|&most| ("limit", most, ": OVER"));
        let targets = self.targets.iter().map(|&most| ("target", most, ": missed"));
        for (what, most, if_over) in limit.chain(targets) {
            let verdict = if self.value > most { if_over } else { "" };
            write!(f, "  ({what} {}{verdict})", grouped(most))?;
        }
        Ok(())
    }
}

/// With commas between the thousands.
pub fn grouped(value: u32) -> String {
    if value < 1000 {
        value.to_string()
    } else {
        format!("{},{:03}", grouped(value / 1000), value % 1000)
    }
}
