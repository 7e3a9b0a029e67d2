use std::fmt;
use std::path::PathBuf;

/// An error or a warning about a user's file: which file, where in it, what is wrong, what to do.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Diagnostic {
    /// The file that was asked for, then each one that led from it to the fault.
    files: Vec<PathBuf>,
    place: Option<String>,
    problem: String,
    remedy: String,
}

impl Diagnostic {
    /// What is wrong, and what to do about it.
    pub fn new(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { files: Vec::new(), place: None, problem: problem.into(), remedy: remedy.into() }
    }

    /// Says where in the file: a line, or a layer and a cell.
    pub fn at(mut self, place: impl Into<String>) -> Self {
        self.place.get_or_insert(place.into());
        self
    }

    /// Names the file that holds the fault or, called again, the file that uses that one.
    pub fn in_file(mut self, file: impl Into<PathBuf>) -> Self {
        let file = file.into();
        if self.files.first() != Some(&file) {
            self.files.insert(0, file);
        }
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for file in &self.files {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}\n  help: {}", self.problem, self.remedy)
    }
}

impl std::error::Error for Diagnostic {}
