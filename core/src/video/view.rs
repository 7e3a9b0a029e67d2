//! What the renderer is given to make a frame from, and what it spends a hidden frame on.

use super::camera::Camera;
use super::cuts::Cuts;
use super::screen::Screen;
use crate::assets::Pack;
use crate::input::Player;
use crate::level::Patch;

/// The state that a picture is made from.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub pack: &'a Pack,
    pub camera: &'a Camera,
    /// That camera's.
    pub cuts: &'a Cuts,
    pub viewer: Player,
    pub screen: &'a Screen,
    /// The terrain's changes.
    pub patches: &'a [Patch],
    /// The terrain's, which differs whenever `patches` does from one tick to the next.
    pub revision: u16,
    /// How many ticks have run.
    pub tick: u32,
}

/// What a hidden frame is spent on, in order. Any one of them can take most of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadStep {
    /// The game has set its level up, so nothing is drawn.
    Setup,
    /// New sprites and text are painted.
    Sprites,
    /// The layers are inflated, for as many frames as it takes.
    Layers,
    /// The same, for a level that is late. Play has begun and needs its share of the frame, so
    /// nothing is drawn.
    LayersOnly,
}
