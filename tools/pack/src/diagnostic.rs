use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// An error or a warning about a user's file: which file, where in it, what is wrong, what to do.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// The way from the file that was asked for to the fault.
    trail: Vec<Step>,
    problem: String,
    remedy: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    File(PathBuf),
    Place(String),
}

impl Diagnostic {
    /// What is wrong, and what to do about it.
    pub fn new(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { trail: Vec::new(), problem: problem.into(), remedy: remedy.into() }
    }

    /// Says where in the file: a line, or a layer and a cell. The first place given for a file stays.
    pub fn at(mut self, place: impl Into<String>) -> Self {
        if !matches!(self.trail.first(), Some(Step::Place(_))) {
            self.trail.insert(0, Step::Place(place.into()));
        }
        self
    }

    /// Names the file that holds the fault or, called again, the file that uses that one.
    pub fn in_file(mut self, file: impl Into<PathBuf>) -> Self {
        let file = Step::File(file.into());
        if self.trail.first() != Some(&file) {
            self.trail.insert(0, file);
        }
        self
    }

    /// Names one of the several levels in a file.
    pub(crate) fn within_level(mut self, name: &str) -> Self {
        self.trail.insert(0, Step::Place(format!("level `{name}`")));
        self
    }

    /// Adds why an error is only a warning this time.
    pub(crate) fn noting(mut self, note: &str) -> Self {
        self.problem = format!("{} ({note})", self.problem);
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in &self.trail {
            match step {
                Step::File(file) => write!(f, "{}: ", file.display())?,
                Step::Place(place) => write!(f, "{place}: ")?,
            }
        }
        write!(f, "{}\n  help: {}", self.problem, self.remedy)
    }
}

/// The same, since `unwrap` in a game's test shows it.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
