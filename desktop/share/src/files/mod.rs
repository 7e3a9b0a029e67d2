//! One side's folder: which of its files may be shared, and reading and writing only those.

// Imports run one way: digest, path → kinds → folder.
mod digest;
mod folder;
mod kinds;
mod path;

pub use digest::Digest;
pub use folder::{Entry, Folder, Listing, RECORD_FOLDER, Scope};
pub use kinds::{Kinds, is_code_or_project};
pub use path::AssetPath;
