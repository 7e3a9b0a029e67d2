//! The stages of a step. `physics::step` calls them in order.
//!
//! The Rust here defines each stage, and is what the desktop runs. On the console, `arm` runs the
//! common cases in assembly, and returns each other case to the slow paths in `pairs` and `terrain`.

#[cfg(target_os = "none")]
mod arm;
mod bounce;
mod boxes;
mod characters;
mod circles;
pub mod contacts;
mod integrate;
mod kernels;
pub mod lifts;
pub mod links;
mod manifold;
mod pairs;
pub mod pressure;
pub mod settle;
mod strain;
pub mod terrain;
mod touch;
pub mod velocity;

#[cfg(target_os = "none")]
pub use arm::Arm;
pub use integrate::{StepParams, slow_recovery};
pub use kernels::{Kernels, Portable};
