//! Who else is there, for the window to show.

/// How things stand with a shared workbench.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Team {
    /// The host has no guest.
    Waiting,
    /// With these others.
    With(Vec<String>),
    /// A guest has so many files still to copy.
    Copying(usize),
    /// A guest has lost its host.
    Lost,
}
