//! The kit, played on the desktop in worlds that are drawn as text.

mod adventure;
mod combat;
mod edges;
mod harness;
mod melee;
mod memory;
mod plugins;
mod project;
mod props;
mod story;
mod together;
mod wiring;
