//! Runs slow work on a thread, so that the window stays responsive.

use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

/// At most one piece of work at a time.
pub struct Task<T>(Option<JoinHandle<Result<T>>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn start(&mut self, work: impl FnOnce() -> Result<T> + Send + 'static) {
        self.0 = Some(thread::spawn(work));
    }

    /// The result, once, when it is ready.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.0.as_ref().is_some_and(JoinHandle::is_finished).then(|| self.wait())?
    }

    pub fn wait(&mut self) -> Option<Result<T>> {
        let panicked = |_| Err(anyhow!("a fault in Destructure itself; the terminal has more"));
        Some(self.0.take()?.join().unwrap_or_else(panicked))
    }
}
