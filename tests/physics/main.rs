//! The solver's behaviour, through the public API.

mod boxes;
mod checks;
mod circles;
mod contacts;
mod forces;
mod lifts;
mod limits;
mod links;
mod properties;
mod queries;
mod rig;
mod rooms;
mod terrain;
