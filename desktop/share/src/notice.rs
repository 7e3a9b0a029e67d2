//! What the user should be told.

/// Something that happened in the background.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// All is well.
    Status(String),
    /// A file is not shared, or a version of it was set aside.
    Warning(String),
}

/// The other side's text without the characters that would command a terminal.
pub fn printable(text: &str) -> String {
    text.chars().filter(|&it| it == '\n' || !it.is_control()).collect()
}
