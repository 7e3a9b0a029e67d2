//! Sweep and prune: keeps bodies sorted by their left edges, to find near ones without trying all.

mod pairs;
mod search;
pub mod sorted;
pub mod strips;

pub use pairs::for_each_pair;
pub use search::{Batch, Found, Search, for_each_near, wake_around};
