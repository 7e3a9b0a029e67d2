//! Crates, balls and lifts, which the solver moves by itself.

use destructure_engine::prelude::*;

use crate::assets::sprites;
use crate::kind::Kind;

pub fn spawn(world: &mut World, kind: Kind, object: &Object) {
    if let Some(def) = BodyDef::from_object(object) {
        // The pack compiler has refused any level with more bodies than there is room for.
        world.spawn(def.tag(kind.tag())).ok();
    }
}

pub fn draw(body: Body, canvas: &mut Canvas) {
    let art = match Kind::of(body) {
        Kind::Crate => sprites::CRATE,
        Kind::Ball => sprites::BALL,
        Kind::Lift => sprites::LIFT,
        _ => return,
    };
    canvas.draw(Sprite::new(art).sized(body.rest_size()).filling(body.rect()));
}
