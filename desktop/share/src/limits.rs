//! How much one side can make the other hold.

/// The largest file that is shared.
pub const FILE_BYTES: u64 = 64 << 20;
/// The most that the shared files may take together. As much again may go to backups in one run.
pub const TOTAL_BYTES: u64 = 1 << 30;
/// How many files are shared.
pub const FILES: usize = 10_000;
/// The longest path within the folder.
pub const PATH_BYTES: usize = 200;
/// The largest message on a caller's [`Lane`](crate::Lane).
pub const MESSAGE_BYTES: usize = 24 << 20;
/// How many guests can be there at once.
pub const GUESTS: usize = 8;
