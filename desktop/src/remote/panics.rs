//! Turns a game's panic into its message.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// `Some` while this thread is in [`catch`].
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Does some work. If it panics, gives what would have been printed.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // With `panic = "abort"`, nobody would be left to pass the message on.
            if MESSAGE.with_borrow(Option::is_none) || cfg!(panic = "abort") {
                return print(panic);
            }
            let calls = Backtrace::capture();
            let has_calls = calls.status() == BacktraceStatus::Captured;
            MESSAGE.set(Some(if has_calls {
                format!("{panic}\n{calls}")
            } else {
                panic.to_string()
            }));
        }));
    });
    let outer = MESSAGE.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = MESSAGE.replace(outer);
    result.map_err(|_| message.unwrap_or_default())
}
