//! The screen's effects: what each looks like, and that the console shows the same.

mod console;
mod files;
mod harness;
mod looks;
