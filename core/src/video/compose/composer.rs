//! Takes each of a frame's effects in turn.

use super::affine::AffineLoader;
use super::backdrop::Backdrop;
use super::cycles::Cycles;
use super::lanes::{Contents, Lanes};
use super::numbering::{self, AFFINE, Numbering, SPRITES};
use super::requests::{Outline, Requests};
use super::windows::{Opening, Shading};
use crate::assets::Cache;
use crate::math::Facing;
use crate::video::colour::Colour;
use crate::video::effects::{Gradient, Transition};
use crate::video::fade::Fade;
use crate::video::frame::{Frame, ObjDisplayStyle};
use crate::video::layers::Layers;
use crate::video::layers::room::Room;
use crate::video::screen_size::{HEIGHT, WIDTH};
use crate::video::sprites::PixelRect;
use crate::video::tint::{Filter, Grade, Tint};
use crate::video::view::View;

/// What a frame is composed from.
pub struct Scene<'a> {
    pub view: &'a View<'a>,
    pub layers: Option<&'a mut Layers>,
    pub requests: &'a Requests,
    /// The fade that is over the picture, which a load may have made later than the state's.
    pub fade: Fade,
    /// Whether a page of text is in front of the level.
    pub has_page: bool,
}

/// What lasts from one frame's effects to the next. It only saves time, but for the affine layer's
/// picture, which takes a few frames to load.
#[repr(C)]
pub struct Composer {
    /// Whether it holds memory, or has changed palettes, so that it must run even with no effects.
    pub is_busy: bool,
    /// How many windows the last frame had no room for.
    pub windows_left_out: u8,
    /// Whether it had none for the affine layer.
    pub lacks_affine: bool,
    affine: AffineLoader,
    cycles: Cycles,
    lanes: Lanes,
}

impl Composer {
    pub const fn new() -> Self {
        Self {
            is_busy: false,
            windows_left_out: 0,
            lacks_affine: false,
            affine: AffineLoader::new(),
            cycles: Cycles::new(),
            lanes: Lanes::new(),
        }
    }

    /// Changes the frame's registers, palettes and sprites, and gives it its tables. Returns the
    /// grade and the fade that its palettes are still to be given.
    #[inline(never)]
    pub fn compose(&mut self, scene: Scene<'_>, frame: &mut Frame, cache: &mut Cache) -> (Grade, Tint) {
        let Scene { view, mut layers, requests, fade, has_page } = scene;
        let (screen, effects) = (view.screen, view.screen.effects());
        let (level, mut contents) = (layers.as_deref(), Contents::NONE);

        if effects.affine.is_some() || !self.affine.is_idle() {
            let room = level.map_or(Room::ALL, Layers::room);
            contents.affine = self.affine.update(view, room, frame, cache);
            contents.affine.iter().for_each(|affine| affine.show(&mut frame.registers));
            self.lacks_affine = effects.affine.is_some() && self.affine.record().is_none();
        }
        let colours = level.map_or(&[][..], Layers::colours);
        let plain_backdrop = || {
            screen.backdrop().or(colours.first().copied().map(Colour::from_bits)).unwrap_or_default()
        };
        if !effects.cycles.is_empty() || !self.cycles.is_idle() {
            self.cycles.update(&effects.cycles, screen.clock(), &mut frame.palettes, |index| {
                let affine = self.affine.record().and_then(|it| it.bank(index));
                let mut bank = *affine.or(colours.as_chunks().0.get(index))?;
                if index == 0 {
                    bank[0] = plain_backdrop().to_bits();
                }
                Some(bank)
            });
        }

        let numbering = Numbering {
            layers: level.map_or(&[], Layers::all),
            first: has_page.into(),
            has_affine: contents.affine.is_some(),
        };
        if !effects.hidden.is_empty() {
            let hidden = numbering.bits(&effects.hidden);
            frame.registers.display = numbering::without(frame.registers.display, hidden);
        }
        let cover = Cover::of(view, &fade);
        if cover.mosaic > effects.mosaic {
            set_mosaic(frame, cover.mosaic, u8::MAX, 0);
        } else if effects.mosaic > 0 {
            set_mosaic(frame, effects.mosaic, numbering.bits(&effects.mosaic_layers), 1);
        }

        let grade = Grade::new(effects.greyscale, effects.tint, effects.tint_strength);
        let filter = Filter { grade, tint: screen.present_flash().tint().under(cover.tint) };
        let has_backdrop_table = requests.has_colours || effects.gradient.is_some();
        let mut backdrop_darkness = 0;
        self.windows_left_out = 0;
        if requests.is_used || cover.opening.is_some() || !effects.shade.is_none() {
            let shading = Shading {
                outside: &effects.shade,
                requests,
                opening: cover.opening,
                has_black_backdrop: cover.opening.is_some()
                    && !has_backdrop_table
                    && filter.apply(plain_backdrop()) == 0,
                has_mosaic: frame.registers.mosaic > 0,
            };
            let arrangement = contents.windows.arrange(&shading, &numbering, frame);
            (backdrop_darkness, self.windows_left_out) =
                (arrangement.backdrop_darkness, arrangement.left_out);
        }
        if has_backdrop_table || backdrop_darkness > 0 {
            let plain = || Gradient::new(plain_backdrop(), plain_backdrop());
            let gradient = (!requests.has_colours).then(|| effects.gradient.unwrap_or_else(plain));
            let darkness = Tint::toward(Colour::BLACK, 2 * u32::from(backdrop_darkness));
            let filter = Filter { tint: filter.tint.under(darkness), ..filter };
            contents.backdrop = Some(Backdrop { gradient, filter });
        }

        let (camera, clock) = (view.camera.corner(), screen.clock());
        contents.shifted = contents.shifts.gather(effects, requests, &numbering, camera, clock);
        if let Some(layers) = layers.as_mut().filter(|_| contents.shifted != 0) {
            layers.widen(view, frame, cache);
        }
        self.lanes.update(&mut contents, requests, frame, cache);
        let is_idle = self.lanes.is_idle() && self.cycles.is_idle() && self.affine.is_idle();
        self.is_busy = !is_idle || !grade.is_none();
        (grade, cover.tint)
    }
}

/// What a transition does to one frame.
struct Cover {
    tint: Tint,
    opening: Option<Opening>,
    /// The side of a block, less one.
    mosaic: u8,
}

impl Cover {
    #[inline(always)]
    fn of(view: &View<'_>, fade: &Fade) -> Self {
        match (view.screen.transition(), fade.share()) {
            (_, 0) => Self { tint: Tint::NONE, opening: None, mosaic: 0 },
            (transition, share) => Self::partway(view, fade, transition, share as i32),
        }
    }

    #[inline(never)]
    fn partway(view: &View<'_>, fade: &Fade, transition: Transition, covered: i32) -> Self {
        const WHOLE: i32 = Fade::WHOLE as i32;
        let tinted = |tint| Self { tint, opening: None, mosaic: 0 };
        let open = |length: i32| length * (WHOLE - covered) / WHOLE;
        let iris = |[x, y]: [i32; 2]| {
            let (x, y) = (x.clamp(0, WIDTH), y.clamp(0, HEIGHT));
            let furthest = (x.max(WIDTH - x).pow(2) + y.max(HEIGHT - y).pow(2)).isqrt() + 1;
            Outline::circle([x, y], open(furthest))
        };
        // The edge goes the same way when it uncovers the picture as when it covers it.
        let wipe = |length: i32, forward: bool| match forward == fade.is_fade_out() {
            true => (length - open(length), length),
            false => (0, open(length)),
        };
        let outline = match transition {
            Transition::Fade => return tinted(fade.tint()),
            Transition::Mosaic => {
                let strength = (covered * covered / WHOLE) as u32 * Tint::FULL / Fade::WHOLE;
                let mosaic = (covered * 15 / WHOLE) as u8;
                return Self { mosaic, ..tinted(Tint::toward(fade.colour(), strength)) };
            }
            _ if covered == WHOLE => return tinted(Tint::toward(Colour::BLACK, Tint::FULL)),
            // A mosaic has no windows.
            _ if view.screen.effects().mosaic > 0 => {
                return tinted(Tint::toward(Colour::BLACK, covered as u32 * Tint::FULL / Fade::WHOLE));
            }
            Transition::Iris => iris(view.camera.target_on_screen()),
            Transition::IrisAt(point) => iris([point.x.to_num(), point.y.to_num()]),
            Transition::Wipe(way) => {
                let (left, right) = wipe(WIDTH, way == Facing::Right);
                Outline::rect(PixelRect { left, right, ..PixelRect::SCREEN })
            }
            Transition::WipeDown => {
                let (top, bottom) = wipe(HEIGHT, true);
                Outline::rect(PixelRect { top, bottom, ..PixelRect::SCREEN })
            }
        };
        Self { opening: Some(Opening(outline)), ..tinted(Tint::NONE) }
    }
}

/// Sprites in front of `priority` are left as they are.
#[inline(never)]
fn set_mosaic(frame: &mut Frame, size: u8, mut layers: u8, priority: u16) {
    let registers = &mut frame.registers;
    registers.mosaic = size;
    if size == 1 && registers.has_affine_layer() {
        // mGBA would make its blocks one pixel wide, and the console two.
        layers &= !AFFINE;
    }
    for (number, control) in registers.layers.iter_mut().enumerate() {
        *control = control.with_mosaic(layers >> number & 1 != 0);
    }
    if layers & SPRITES != 0 {
        let entries = frame.oam.entries.iter_mut().rev();
        for entry in entries.take_while(|it| it.attr0.style() != ObjDisplayStyle::NotDisplayed) {
            entry.attr0 = entry.attr0.with_mosaic(entry.attr2.priority() >= priority);
        }
    }
}
