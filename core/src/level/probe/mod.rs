//! Probes of an area of tiles: which kinds it holds, and its highest floor.
//!
//! These are a character's inner loops. The Rust is the definition, and what the desktop runs. The
//! GBA runs the same in assembly.

#[cfg_attr(target_os = "none", path = "arm.rs")]
#[cfg_attr(not(target_os = "none"), path = "portable.rs")]
mod machine;
mod methods;
mod surface;

pub(crate) use surface::Surface;
