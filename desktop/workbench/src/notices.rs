//! Collects the workbench's errors, warnings and status line, and prints them to the terminal too.

use std::collections::BTreeMap;
use std::fmt::Display;

use destructure_format::report;

/// What can be wrong. Each stays on the screen until it is put right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Assets,
    Code,
    Crash,
    /// Something that was asked for, such as saving. The next status line takes its place.
    Command,
}

#[derive(Default)]
pub struct Notices {
    pub faults: BTreeMap<Fault, String>,
    pub warnings: Vec<String>,
    /// The last thing that went well.
    pub status: String,
}

impl Notices {
    pub fn say(&mut self, status: String) {
        report!("{status}");
        self.status = status;
        self.faults.remove(&Fault::Command);
    }

    pub fn fail(&mut self, fault: Fault, error: impl Display) {
        let message = format!("{error:#}");
        if self.faults.get(&fault) != Some(&message) {
            report!("error: {message}");
            self.faults.insert(fault, message);
        }
    }

    /// Shows the fault if there is one, and else that there no longer is.
    pub fn check<T>(&mut self, fault: Fault, result: anyhow::Result<T>) -> Option<T> {
        let value = result.inspect_err(|error| self.fail(fault, error)).ok()?;
        self.faults.remove(&fault);
        Some(value)
    }

    /// Adds a warning, which lasts until the next build of the assets.
    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            report!("warning: {warning}");
            self.warnings.insert(0, warning);
        }
    }

    pub fn set_warnings(&mut self, warnings: &[impl Display]) {
        let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
        for warning in warnings.iter().filter(|warning| !self.warnings.contains(warning)) {
            report!("warning: {warning}");
        }
        self.warnings = warnings;
    }
}

impl Fault {
    pub fn headline(self) -> &'static str {
        match self {
            Self::Assets => "A file is broken. The game runs on with the last good assets.",
            Self::Code => "The code does not compile. The game runs on with the last good build.",
            Self::Crash => "The game crashed. Rewind, or mend it and resume.",
            Self::Command => "That did not work.",
        }
    }
}
