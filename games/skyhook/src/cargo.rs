//! The crates, and the pad that they must reach in one piece.

use destructure_engine::prelude::*;

use crate::airship::{Airship, LOAD_TAG};
use crate::assets::{effects, sounds, sprites};

/// In pixels a tick. It is under the ship's top speed, so the pilot has to ease off.
const SMASHING_SPEED: Fix = ratio(3, 2);

#[derive(State)]
struct Crate {
    body: BodyId,
    home: Rect,
}

impl Crate {
    fn spawn(world: &mut World, home: Rect) -> Self {
        let def = BodyDef::boxed(home).tag(LOAD_TAG).report_contacts();
        Self { body: world.spawn(def).expect("room for a crate"), home }
    }
}

#[derive(State)]
pub struct Cargo {
    crates: List<Crate, 8>,
    pad: BodyId,
}

impl Cargo {
    pub fn spawn(world: &mut World, level: &Level) -> Self {
        let pad = level.objects_of("pad").next().expect("a pad in the level");
        let pad = BodyDef::boxed(pad.rect()).kind(BodyKind::Static);
        let mut crates = List::new();
        for object in level.objects_of("crate").take(8) {
            crates.push(Crate::spawn(world, object.rect())).ok();
        }
        Self { crates, pad: world.spawn(pad).expect("room for the pad") }
    }

    pub fn left(&self) -> usize {
        self.crates.len()
    }

    /// Smashes the crates that were hit hard, and takes away those that were left on the pad.
    pub fn react(&mut self, cx: &mut Context, ship: &Airship) {
        self.crates.retain(|item| {
            let Some(at) = cx.world.body(item.body).map(|body| body.centre()) else {
                return true;
            };
            let contacts = || cx.world.contacts_of(item.body).filter(|touch| !touch.has_ended());
            let is_smashed = contacts().any(|touch| touch.strength() > SMASHING_SPEED);
            let is_on_pad = contacts()
                .any(|touch| touch.other() == Some(self.pad) && touch.side() == Side::Bottom);

            if is_smashed {
                cx.world.remove(item.body);
                cx.particles.emit(effects::SPLINTERS, at);
                cx.audio.play(sounds::SMASH);
                cx.camera.shake(px(2), 10);
                // The penalty is the flight back for another.
                *item = Crate::spawn(&mut cx.world, item.home);
            } else if is_on_pad && !ship.carries(item.body) {
                cx.world.remove(item.body);
                cx.particles.emit(effects::SPARKLE, at);
                cx.audio.play(sounds::CHIME);
                return false;
            }
            true
        });
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        if let Some(pad) = world.body(self.pad) {
            canvas
                .draw(Sprite::new(sprites::PAD_BLINK).ticks(canvas.ticks()).at(pad.rect().feet()));
        }
        for body in self.crates.iter().filter_map(|item| world.body(item.body)) {
            canvas.draw(Sprite::new(sprites::CRATE).on_body(body));
        }
    }
}
