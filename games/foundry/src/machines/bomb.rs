use destructure_engine::prelude::*;

use crate::assets::{effects, sounds, sprites};
use crate::feedback::{self, loudly};
use crate::kind::Kind;

const SIZE: Vec2 = Vec2::px(14, 14);
const FUSE_TICKS: u8 = 120;
/// It flashes for the last of them.
const FLASH_TICKS: u8 = 36;
/// One that belongs to the level is back this long after it goes off, so that none is wasted.
const RETURN_TICKS: u8 = 200;
/// A shot sends a lit one this way.
const KICK: Vec2 = Vec2::new(px(2), ratio(-3, 2));

/// How far from its centre an explosion hurts, loosens walls, and throws things.
const HARM: Vec2 = Vec2::px(26, 26);
const LOOSENING: Vec2 = Vec2::px(40, 112);
const THROW_RADIUS: Fix = px(128);
const THROW_STRENGTH: Fix = px(5);
/// A wall is loosened over the fuse's last ticks, as all at once would drop a frame.
const LOOSENING_TICKS: u8 = 6;
const BRICKS_A_TICK: usize = 3;

#[derive(Clone, State)]
pub struct Bomb {
    pub body: BodyId,
    /// Where it comes back, unless it was thrown.
    home: Option<Vec2>,
    fuse: Fuse,
}

#[derive(Clone, Copy, PartialEq, Eq, State)]
enum Fuse {
    Unlit,
    Burning(u8),
    Gone(u8),
}

impl Bomb {
    pub fn spawn(world: &mut World, feet: Vec2) -> Option<Self> {
        let body = Kind::Bomb.spawn(world, BodyDef::boxed(Rect::standing_at(feet, SIZE)))?;
        Some(Self { body, home: Some(feet), fuse: Fuse::Unlit })
    }

    pub fn throw(world: &mut World, from: Vec2, velocity: Vec2) -> Option<Self> {
        let def = BodyDef::boxed(Rect::around(from, SIZE)).velocity(velocity).report_contacts();
        Some(Self {
            body: Kind::Bomb.spawn(world, def)?,
            home: None,
            fuse: Fuse::Burning(FUSE_TICKS),
        })
    }

    /// The first shot lights it, and the next kick it along.
    pub fn strike(&mut self, cx: &mut Context, way: Facing) {
        if self.fuse == Fuse::Unlit {
            self.fuse = Fuse::Burning(FUSE_TICKS);
            cx.audio.play(sounds::SLIDE);
        } else {
            cx.world.set_velocity(self.body, Vec2::new(way.apply(KICK.x), KICK.y));
        }
    }

    pub fn tick(&mut self, cx: &mut Context, tile_size: u8) -> Option<Explosion> {
        let centre = cx.world.body(self.body).map(|body| body.rect().centre());
        match (self.fuse, centre) {
            (Fuse::Gone(0), _) => self.come_back(cx),
            (Fuse::Gone(ticks), _) => self.fuse = Fuse::Gone(ticks - 1),
            (_, None) => self.fuse = Fuse::Gone(RETURN_TICKS),
            (Fuse::Burning(0), Some(centre)) => {
                cx.world.remove(self.body);
                self.fuse = Fuse::Gone(RETURN_TICKS);
                return Some(Explosion::set_off(cx, centre, tile_size));
            }
            (Fuse::Burning(ticks), Some(centre)) => {
                if ticks <= LOOSENING_TICKS {
                    loosen_bricks(cx, centre);
                }
                self.fuse = Fuse::Burning(ticks - 1);
            }
            (Fuse::Unlit, _) => {}
        }
        None
    }

    fn come_back(&mut self, cx: &mut Context) {
        if let Some(home) = self.home
            && cx.world.bodies_in(Rect::standing_at(home, SIZE)).next().is_none()
            && let Some(bomb) = Self::spawn(&mut cx.world, home)
        {
            *self = bomb;
            cx.particles.emit(effects::DUST, home);
        }
    }

    pub const fn is_spent(&self) -> bool {
        self.home.is_none() && matches!(self.fuse, Fuse::Gone(_))
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let Some(body) = world.body(self.body) else { return };
        let (art, ticks) = match self.fuse {
            Fuse::Burning(ticks) if ticks < FLASH_TICKS => (sprites::BOMB_FLASH, ticks),
            Fuse::Burning(ticks) => (sprites::BOMB_LIT, ticks),
            _ => (sprites::BOMB_IDLE, 0),
        };
        canvas.draw(Sprite::new(art).at(body.rect().feet()).ticks(ticks.into()));
    }
}

/// A bomb that has gone off in this tick.
#[derive(Clone, Copy, State)]
pub struct Explosion(Vec2);

impl Explosion {
    fn set_off(cx: &mut Context, centre: Vec2, tile_size: u8) -> Self {
        for [x, y] in [[-16, 0], [16, 0], [0, 16], [-16, -16], [16, -16]] {
            cx.world.break_block(centre + Vec2::px(x, y), tile_size);
        }
        cx.world.blast(centre, THROW_RADIUS, THROW_STRENGTH);
        feedback::burst(cx, effects::EXPLOSION, loudly(sounds::EXPLOSION), centre);
        cx.camera.shake(px(4), 24);
        cx.screen.flash(Colour::rgb(255, 232, 176), 6);
        Self(centre)
    }

    /// The area in which it hurts.
    pub fn reach(self) -> Rect {
        Rect { min: self.0 - HARM, max: self.0 + HARM }
    }
}

/// Turns a few fixed bricks into loose ones, for the solver to throw. The nearest are blown to bits.
fn loosen_bricks(cx: &mut Context, centre: Vec2) {
    let area = Rect { min: centre - LOOSENING, max: centre + LOOSENING };
    let mut bricks = List::<_, BRICKS_A_TICK>::new();
    for brick in cx.world.bodies_in(area).filter(|&body| Kind::of(body) == Kind::Wall) {
        bricks.push((brick.id(), brick.rect())).ok();
    }
    for &(id, rect) in &bricks {
        if Explosion(centre).reach().contains(rect.centre()) {
            feedback::shatter(cx, id, effects::DEBRIS);
        } else {
            cx.world.remove(id);
            // They are a little smaller, so as not to wedge under the ceiling.
            let rubble = Rect::standing_at(rect.feet(), Vec2::px(15, 15));
            Kind::Rubble.spawn(&mut cx.world, BodyDef::boxed(rubble));
        }
    }
}
