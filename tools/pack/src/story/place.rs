//! A line of a story's file, for messages.

use std::fmt;
use std::path::Path;

use crate::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place<'a> {
    pub file: &'a Path,
    pub line: usize,
}

impl Place<'_> {
    pub fn fault(self, problem: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.mark(Diagnostic::new(problem, remedy))
    }

    /// Says that a fault lies here.
    pub fn mark(self, fault: Diagnostic) -> Diagnostic {
        fault.at(format!("line {}", self.line)).in_file(self.file)
    }
}

/// As a message about one place names another.
impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} of {}", self.line, self.file.file_name().unwrap_or_default().display())
    }
}
