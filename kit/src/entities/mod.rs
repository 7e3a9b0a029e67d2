//! The kit's own entities. `classes.toml` declares their properties.

mod goals;
mod npc;
mod pickup;
mod wiring;

pub use goals::{Checkpoint, Door, Exit};
pub use npc::Npc;
pub use pickup::Pickup;
pub use wiring::{Gate, Plate, Switch};

use destructure_engine::prelude::*;

/// The size of one that is drawn as a point, and that the hero walks into.
const DOORWAY: Vec2 = Vec2::px(16, 32);

/// An object's property `sprite`, or else the sprite that has its class's name.
fn sprite_of(object: &Object) -> SpriteId {
    object.get("sprite").unwrap_or_else(|| SpriteId::named(object.class()))
}

/// A sheet's animation `on` or `off`, if it has that.
fn on_or_off(assets: &Pack, sheet: SpriteId, is_on: bool) -> SpriteId {
    let animation = sheet.animation(if is_on { "on" } else { "off" });
    if assets.record(animation).is_some() { animation } else { sheet }
}

/// Where a prompt is shown for a thing.
fn above(rect: Rect) -> Vec2 {
    Vec2::new(rect.centre().x, rect.min.y - px(2))
}
