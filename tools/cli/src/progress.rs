//! Progress bars, which show only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that clears itself when dropped.
pub fn bar(what: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {wide_msg}");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "))
        .with_prefix(what)
        .with_finish(ProgressFinish::AndClear)
}
