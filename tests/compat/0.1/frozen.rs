//! Compiles each program as a module, and runs the test in `main.rs`.

#![allow(dead_code, deprecated, clippy::all, reason = "the programs may not be changed")]

#[rustfmt::skip]
#[path = "src/blocks.rs"]
mod blocks;
#[rustfmt::skip]
#[path = "src/main.rs"]
mod template;
#[rustfmt::skip]
#[path = "src/menus.rs"]
mod menus;
#[rustfmt::skip]
#[path = "src/minimal.rs"]
mod minimal;
#[rustfmt::skip]
#[path = "src/rope.rs"]
mod rope;
#[rustfmt::skip]
#[path = "src/saving.rs"]
mod saving;
#[rustfmt::skip]
#[path = "src/shooting.rs"]
mod shooting;
#[rustfmt::skip]
#[path = "src/squish.rs"]
mod squish;
