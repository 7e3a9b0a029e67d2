//! Puts sprites where the simulation has things. It is here because drawing knows nothing of bodies.

use crate::character::Character;
use crate::physics::{Body, World};
use crate::video::Sprite;

impl Sprite {
    /// Covers a body: remade at its size, and squished as it is.
    #[inline(always)]
    pub const fn on_body(self, body: Body<'_>) -> Self {
        self.sized(body.rest_size()).filling(body.rect())
    }

    /// Stands at a character's feet, and faces as he does.
    #[inline(always)]
    pub fn on_character(self, character: &Character, world: &World<'_>) -> Self {
        self.at(character.feet(world)).facing(character.facing())
    }
}
