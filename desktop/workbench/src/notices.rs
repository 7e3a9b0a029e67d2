//! Collects the workbench's errors, warnings and status line, and prints them to the terminal too.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::PathBuf;

use destructure_engine::state::State;
use destructure_format::report;
use destructure_share::Notice;

/// What can be wrong. Each stays on the screen until it is put right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, State)]
pub enum Fault {
    Assets,
    Code,
    Crash,
    /// A guest has lost its host.
    Connection,
    /// Something that was asked for, such as saving. The next status line takes its place.
    Command,
}

#[derive(Default)]
pub struct Notices {
    pub faults: BTreeMap<Fault, String>,
    pub warnings: Vec<String>,
    /// The last thing that went well.
    pub status: String,
    /// What has happened to shared files. Each stays on the screen until it is dismissed.
    pub alerts: Vec<String>,
    alerted: BTreeSet<String>,
}

impl Notices {
    pub fn say(&mut self, status: String) {
        report!("{status}");
        self.status = status;
        self.faults.remove(&Fault::Command);
    }

    pub fn say_or_fail(&mut self, status: anyhow::Result<String>) {
        if let Some(status) = self.check(Fault::Command, status) {
            self.say(status);
        }
    }

    pub fn report_saved(&mut self, path: anyhow::Result<PathBuf>) {
        self.say_or_fail(path.map(|path| format!("Saved {}", path.display())));
    }

    /// What fails is tried again and again, so each is shown only once.
    pub fn alert(&mut self, alert: String) {
        if self.alerted.insert(alert.clone()) {
            report!("warning: {alert}");
            self.alerts.push(alert);
        }
    }

    pub fn take(&mut self, notice: Notice) {
        match notice {
            Notice::Status(status) => self.say(status),
            Notice::Warning(alert) => self.alert(alert),
        }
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
    /// Whether it concerns everybody who shares the game, and not one window.
    pub fn is_the_games(self) -> bool {
        matches!(self, Self::Assets | Self::Code | Self::Crash)
    }

    pub fn headline(self) -> &'static str {
        match self {
            Self::Assets => "A file is broken. The game runs on with the last good assets.",
            Self::Code => "The code does not compile. The game runs on with the last good build.",
            Self::Crash => "The game crashed. Rewind, or mend it and resume.",
            Self::Connection => {
                "The connection is lost. Work on: your changes are sent once it is back."
            }
            Self::Command => "That did not work.",
        }
    }
}
