//! Collects what a game writes with `log!`, to go with the reply.

use std::cell::RefCell;
use std::fmt;

use destructure_engine::platform::log::set_logger;
use destructure_engine::state::State;
use destructure_engine::ui::TextBuffer;

use super::wire::Text;

/// The most that is kept of what one tick writes.
const TICK_BYTES: usize = 16 << 10;
const CUT: &str = "(the rest of this tick's log is left out)";

/// A line of the log.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Line {
    /// The tick that wrote it: 0 for the game's start.
    pub tick: u32,
    /// What it says.
    pub text: Text,
}

#[derive(Default)]
struct Log {
    lines: Vec<Line>,
    /// What the last line's tick has written.
    bytes: usize,
}

thread_local! {
    static LOG: RefCell<Log> = RefCell::default();
}

/// Does some work, and gives what it has logged. If it panics, an outer call gives that.
pub fn capture<T>(work: impl FnOnce() -> T) -> (T, Vec<Line>) {
    let (outer, logger) = (LOG.take(), set_logger(write));
    let value = work();
    set_logger(logger);
    (value, LOG.replace(outer).lines)
}

/// Logs lines that were held back.
pub fn release(lines: Vec<Line>) {
    LOG.with_borrow_mut(|log| log.lines.extend(lines));
}

fn write(tick: u32, line: fmt::Arguments<'_>) {
    // Formatting runs the game's code, which may log too.
    let text = TextBuffer::<TICK_BYTES>::new(line);
    LOG.with_borrow_mut(|Log { lines, bytes }| {
        if lines.last().is_none_or(|last| last.tick != tick) {
            *bytes = 0;
        }
        if *bytes <= TICK_BYTES {
            *bytes += size_of::<Line>() + text.as_str().len();
            let cut = (*bytes > TICK_BYTES).then_some(CUT);
            let texts = [text.as_str()].into_iter().chain(cut);
            lines.extend(texts.map(|text| Line { tick, text: Text(text.into()) }));
        }
    });
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}: {}", self.tick, self.text.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_that_logs_without_end_is_cut_short_and_the_next_is_not() {
        let ((), lines) = capture(|| {
            (0..100_000).for_each(|_| write(1, format_args!("")));
            write(2, format_args!("next"));
        });
        let [.., cut, next] = &lines[..] else { panic!("{lines:?}") };
        assert!(lines.len() < 1100);
        assert_eq!((&*cut.text.0, next.to_string()), (CUT, "tick 2: next".into()));
    }
}
