//! Takes each of a frame's effects in turn.
//!
//! Most frames ask for what the last one did, so the registers are planned only when something has
//! changed, and a table is written only when its own contents have.

use super::affine::AffineLoader;
use super::backdrop::Backdrop;
use super::cover::Cover;
use super::cycles::Cycles;
use super::lanes::{Lanes, changed};
use super::numbering::{self, AFFINE, Numbering, SPRITES};
use super::requests::{Requests, Tally};
use super::windows::{self, Arrangement, Shading};
use crate::assets::Cache;
use crate::video::colour::Colour;
use crate::video::effects::Gradient;
use crate::video::fade::Fade;
use crate::video::frame::{Controls, Frame, Registers};
use crate::video::layers::Layers;
use crate::video::layers::room::Room;
use crate::video::screen::Screen;
use crate::video::sprites::Marks;
use crate::video::tint::{Filter, Grade, Tint};
use crate::video::view::View;

/// What a frame is composed from.
pub struct Scene<'a> {
    pub view: &'a View<'a>,
    pub layers: Option<&'a mut Layers>,
    pub requests: &'a Requests,
    /// The fade that is over the picture, which a load may have made later than the state's.
    pub fade: &'a Fade,
    /// Whether a page of text is in front of the level.
    pub has_page: bool,
}

impl Scene<'_> {
    fn numbering(&self, has_affine: bool) -> Numbering<'_> {
        let layers = self.layers.as_deref().map_or(&[][..], Layers::all);
        Numbering { layers, first: self.has_page.into(), has_affine }
    }

    /// The level's 256 colours, if there is a level.
    fn colours(&self) -> &'static [u16] {
        self.layers.as_deref().map_or(&[], Layers::colours)
    }
}

/// What lasts from one frame's effects to the next. It only saves time, but for the affine layer's
/// picture, which takes a few frames to load.
#[repr(C)]
pub struct Composer {
    /// Whether it has changed anything that lasts, so that it must run even with no effects.
    pub is_busy: bool,
    /// Whether the last frame had no room for the affine layer.
    pub lacks_affine: bool,
    /// Whether the plan is only for its own frame, as a fade or a flash went into it.
    is_passing: bool,
    marks: Marks,
    /// What the plan was made for. A tick that does not follow the last may have any revision.
    revision: u16,
    next_tick: u32,
    tally: Tally,
    level_controls: Controls,
    controls: Controls,
    /// What the frame's palettes are still to be given.
    pub grade: Grade,
    pub fade: Tint,
    lanes: Lanes,
    affine: AffineLoader,
    cycles: Cycles,
}

impl Composer {
    pub const fn new() -> Self {
        Self {
            is_busy: false,
            lacks_affine: false,
            is_passing: true,
            marks: Marks::NONE,
            revision: 0,
            next_tick: 0,
            tally: Tally::NONE,
            level_controls: Controls::NONE,
            controls: Controls::NONE,
            grade: Grade::NONE,
            fade: Tint::NONE,
            lanes: Lanes::new(),
            affine: AffineLoader::new(),
            cycles: Cycles::new(),
        }
    }

    /// Changes the frame's registers, palettes and sprites, and gives it its tables.
    #[inline(never)]
    pub fn compose(&mut self, scene: &mut Scene<'_>, frame: &mut Frame, cache: &mut Cache) {
        let (view, requests, screen) = (scene.view, scene.requests, scene.view.screen);
        let effects = screen.effects();
        let is_next =
            core::mem::replace(&mut self.next_tick, view.tick.wrapping_add(1)) == view.tick;
        let is_passing = scene.fade.is_showing() || screen.present_flash().is_showing();
        let is_planned = !(core::mem::replace(&mut self.is_passing, is_passing) | is_passing)
            && is_next
            && self.revision == effects.revision
            && self.tally == requests.tally
            && !requests.has_new_layers
            // A level writes its first bank whenever it, or its backdrop, is another.
            && frame.palettes.changed & 1 == 0
            && self.level_controls == frame.registers.controls();

        let mut changed = 0;
        if is_planned && self.affine.is_idle() {
            frame.registers.set_controls(&self.controls);
        } else {
            changed = self.plan(scene, frame, cache);
        }
        if !self.cycles.is_idle() || !effects.cycles.is_empty() {
            self.cycle(scene, frame);
        }
        self.marks.apply(&mut frame.oam.entries);

        if self.lanes.shifts.have_moved(view) || requests.tally.has_shifts {
            changed |= changed::SHIFTS;
        }
        if changed & changed::SHIFTS != 0 {
            self.shift(scene, frame, cache);
        }
        changed |= if requests.has_new_shapes { changed::SPANS } else { 0 };
        changed |= if requests.tally.has_colours { changed::BACKDROP } else { 0 };
        if changed != 0 || self.lanes.is_unsettled {
            self.lanes.update(changed, requests, frame, cache);
        }
        self.is_busy = effects.is_used || requests.is_used || is_passing || self.lanes.is_unsettled;
    }

    /// Sets the registers, and says which of the tables' contents that has changed.
    #[inline(never)]
    fn plan(&mut self, scene: &Scene<'_>, frame: &mut Frame, cache: &mut Cache) -> u8 {
        let Scene { view, requests, .. } = *scene;
        let (screen, effects) = (view.screen, view.screen.effects());
        let mut changed =
            changed::SHIFTS | if self.tally == requests.tally { 0 } else { changed::SPANS };
        (self.revision, self.tally) = (effects.revision, requests.tally);
        self.level_controls = frame.registers.controls();

        let room = scene.layers.as_deref().map_or(Room::ALL, Layers::room);
        let mut affine = self.affine.update(view, room, frame, cache);
        self.lacks_affine = effects.affine.is_some() && self.affine.record().is_none();
        let registers = &mut frame.registers;
        affine.iter().for_each(|affine| affine.show(registers));

        let (numbering, cover) = (scene.numbering(affine.is_some()), Cover::of(view, scene.fade));
        registers.display = numbering::without(registers.display, numbering.bits(&effects.hidden));
        let (size, layers, priorities) = match cover.mosaic > effects.mosaic {
            true => (cover.mosaic, u8::MAX, 0b1111),
            // The UI stays sharp.
            false => (effects.mosaic, numbering.bits(&effects.mosaic_layers), 0b1110),
        };
        self.marks.mosaic =
            if size > 0 && set_mosaic(registers, size, layers) { priorities } else { 0 };
        affine.iter_mut().for_each(|it| it.control = registers.layers[2]);
        changed |= replace(&mut self.lanes.affine, affine, changed::AFFINE);
        self.lanes.shifts.plan(effects, requests, &numbering, if size > 0 { layers } else { 0 });

        (self.grade, self.fade) =
            (Grade::new(effects.greyscale, effects.tint, effects.tint_strength), cover.tint);
        let filter =
            Filter { grade: self.grade, tint: screen.present_flash().tint().under(cover.tint) };
        let plain = backdrop(screen, scene.colours());
        let has_table = requests.tally.has_colours || effects.gradient.is_some();
        let mut arrangement = Arrangement::NONE;
        if requests.tally.windows != 0 || cover.opening.is_some() || !effects.shade.is_none() {
            let shading = Shading {
                outside: &effects.shade,
                requests,
                has_opening: cover.opening.is_some(),
                has_black_backdrop: !has_table && filter.apply(plain) == 0,
            };
            arrangement = windows::arrange(&shading, &numbering, registers);
        }
        let Arrangement { has_spans, backdrop_darkness, spared_sprites } = arrangement;
        self.marks.translucent = spared_sprites;
        changed |= replace(&mut self.lanes.has_spans, has_spans, changed::SPANS);
        changed |= replace(&mut self.lanes.opening, cover.opening, changed::SPANS);

        let backdrop = (has_table || backdrop_darkness > 0).then(|| {
            let darkness = Tint::toward(Colour::BLACK, 2 * u32::from(backdrop_darkness));
            let gradient = effects.gradient.unwrap_or(Gradient::new(plain, plain));
            Backdrop {
                gradient: (!requests.tally.has_colours).then_some(gradient),
                filter: Filter { tint: filter.tint.under(darkness), ..filter },
            }
        });
        self.controls = registers.controls();
        changed | replace(&mut self.lanes.backdrop, backdrop, changed::BACKDROP)
    }

    #[inline(never)]
    fn cycle(&mut self, scene: &Scene<'_>, frame: &mut Frame) {
        let (screen, colours) = (scene.view.screen, scene.colours());
        // The bank after these may be a page's.
        let banks = scene.layers.as_deref().map_or(Room::ALL, Layers::room).banks.max(1);
        self.cycles.update(
            &screen.effects().cycles,
            screen.clock(),
            &mut frame.palettes,
            |index| {
                let affine = self.affine.record().and_then(|it| it.bank(index));
                let mut bank =
                    *affine.or(colours.as_chunks().0.get(index).filter(|_| index < banks))?;
                if index == 0 {
                    bank[0] = backdrop(screen, colours).to_bits();
                }
                Some(bank)
            },
        );
    }

    #[inline(never)]
    fn shift(&mut self, scene: &mut Scene<'_>, frame: &mut Frame, cache: &mut Cache) {
        let (view, numbering) = (scene.view, scene.numbering(self.lanes.affine.is_some()));
        if self.lanes.shifts.gather(view, &numbering)
            && let Some(layers) = &mut scene.layers
        {
            layers.widen(view, frame, cache);
        }
    }
}

/// Its plain colour, given the level's.
fn backdrop(screen: &Screen, colours: &[u16]) -> Colour {
    screen.backdrop().or(colours.first().copied().map(Colour::from_bits)).unwrap_or_default()
}

/// Gives `bit` if the new value is another.
#[inline(always)]
fn replace<T: PartialEq>(place: &mut T, value: T, bit: u8) -> u8 {
    if *place == value {
        return 0;
    }
    *place = value;
    bit
}

/// Says whether the sprites are among the layers.
fn set_mosaic(registers: &mut Registers, size: u8, mut layers: u8) -> bool {
    registers.mosaic = size;
    if size == 1 && registers.has_affine_layer() {
        // mGBA would make its blocks one pixel wide, and the console two.
        layers &= !AFFINE;
    }
    for (number, control) in registers.layers.iter_mut().enumerate() {
        *control = control.with_mosaic(layers >> number & 1 != 0);
    }
    layers & SPRITES != 0
}
