//! What a game asks of the picture as a whole: which level, fades, effects and preloads.
//!
//! This is state, so nothing here may look at the art. It only notes when the picture was changed;
//! `loading` works out from that, and from the art, when the renderer can show it.

use destructure_macros::link_optional;

use super::camera::Camera;
use super::colour::Colour;
use super::cuts::{Aged, Cuts, Load};
use super::effects::{
    AffineLayer, AffineView, Cycle, Effects, Floor, Gradient, LayerSet, LineParallax, Shade,
    Transition, Waves,
};
use super::fade::Fade;
use super::preloads::Preloads;
use crate::assets::{AssetId, PictureId};
use crate::math::{FRACTION, Fix, Vec2, pixel, sixteenths};
use crate::state::{List, Reader, State};

/// What is behind the sprites, and the fades and the effects over it.
///
/// A new level is hidden while its picture loads, and then fades in. The game runs meanwhile.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Screen {
    picture: Option<PictureId>,
    /// How much longer the game is told that the picture is hidden.
    hidden_ticks: u8,
    cuts: Cuts,
    /// What animated tiles go by.
    clock: u32,
    fade: Fade,
    /// The fade as it stood on the last hidden tick, for a picture that appears later than that.
    fade_when_hidden: Fade,
    flash: Fade,
    backdrop: Option<Colour>,
    foreground_opacity: u8,
    transition: Transition,
    preloads: Preloads,
    effects: Effects,
}

/// What hides a picture, while it is [lifted](Screen::lift_cover).
pub(crate) struct Cover([Fade; 2], u8);

impl Screen {
    /// How many ticks a level takes to fade in, unless the game says otherwise.
    pub const FADE_TICKS: u16 = 15;
    /// How many assets can be preloaded or pinned at once.
    pub const KEPT: usize = Preloads::CAPACITY;

    /// How long [`is_hidden`](Self::is_hidden) is true for another level's picture. Recordings
    /// depend on this and on the next three, so they never change.
    pub(super) const NEW_LEVEL_TICKS: u8 = 16;
    /// And for the same level again, or after a long cut.
    const NEW_PLACE_TICKS: u8 = 8;
    /// So many ticks of preloading take one off a new level's.
    const PRELOAD_TICKS: u16 = 8;
    const LONG_CUT_PIXELS: u32 = 128;

    pub(crate) const fn new() -> Self {
        Self {
            picture: None,
            hidden_ticks: 0,
            cuts: Cuts::NONE,
            clock: 0,
            fade: Fade::NONE,
            fade_when_hidden: Fade::NONE,
            flash: Fade::NONE,
            backdrop: None,
            foreground_opacity: u8::MAX,
            transition: Transition::Fade,
            preloads: Preloads::new(),
            effects: Effects::NONE,
        }
    }

    /// Starts a picture afresh, and fades it in. `effects` are those that its record has.
    pub(crate) fn show(&mut self, picture: PictureId, effects: &[u8]) {
        if self.effects.is_used || !effects.is_empty() {
            self.reset_effects(effects);
        }
        let preloaded_ticks = self.preloads.age(picture);
        let loaded_ticks = match self.cuts.load {
            _ if self.picture != Some(picture) => 0,
            Some(Aged { event, age }) => {
                event.loaded_ticks.saturating_add(age.saturating_sub(Load::FIRST_STEPS))
            }
            None => u8::MAX,
        };
        let saved = u16::from(loaded_ticks) + preloaded_ticks / Self::PRELOAD_TICKS;
        let ticks = u16::from(Self::NEW_LEVEL_TICKS).saturating_sub(saved) as u8;
        let hidden_ticks = ticks.max(Self::NEW_PLACE_TICKS);
        // The end of this tick takes one off.
        self.hidden_ticks = hidden_ticks + 1;

        let event = Load { corner: self.cuts.corner, preloaded_ticks, loaded_ticks, hidden_ticks };
        self.picture = Some(picture);
        (self.cuts.load, self.cuts.cut) = (Some(Aged { event, age: 0 }), None);
        (self.clock, self.flash) = (0, Fade::NONE);
        (self.backdrop, self.foreground_opacity) = (None, u8::MAX);
        self.fade_in(Self::FADE_TICKS);
    }

    #[cold]
    #[inline(never)]
    fn reset_effects(&mut self, authored: &[u8]) {
        link_optional!(effects);
        let revision = self.effects.revision.wrapping_add(1);
        self.effects = Effects::NONE;
        self.effects.revision = revision;
        // Most levels have none.
        let _ = self.effects.read_authored(&mut Reader::new(authored));
    }

    /// Chooses how the picture is covered and uncovered from now on, in every level.
    pub fn set_transition(&mut self, transition: Transition) {
        link_optional!(effects);
        link_optional!(circles);
        link_optional!(marks);
        self.transition = transition;
    }

    /// Covers everything with the colour last faded to, or black, and uncovers it over `ticks`.
    pub fn fade_in(&mut self, ticks: u16) {
        self.fade = Fade::from_colour(self.fade.colour(), ticks);
    }

    /// Fades everything to black over `ticks`. It stays so until the next fade or level.
    pub fn fade_out(&mut self, ticks: u16) {
        self.fade_to(Colour::BLACK, ticks);
    }

    /// As [`fade_out`](Self::fade_out), to any colour.
    pub fn fade_to(&mut self, colour: Colour, ticks: u16) {
        self.fade = self.fade.to_colour(colour, ticks);
    }

    /// Whether a fade is under way.
    pub const fn is_fading(&self) -> bool {
        !self.fade.is_done()
    }

    /// Whether a fade out has ended: the time to change level.
    pub const fn is_faded_out(&self) -> bool {
        self.fade.is_fade_out() && self.fade.is_done()
    }

    /// Whether the picture is loading, so that a game may want to hold still: for 16 ticks after a
    /// change of level, and 8 after a restart or a cut of over 128 px.
    ///
    /// The art has no say in this. A picture that takes longer to load appears later, and a cut that
    /// needs no loading is shown at once.
    pub const fn is_hidden(&self) -> bool {
        self.hidden_ticks > 0
    }

    /// Turns the layers to a colour on this tick, and back over `ticks`. Sprites keep their own.
    pub fn flash(&mut self, colour: Colour, ticks: u16) {
        self.flash = Fade::flash(colour, ticks);
    }

    /// Sets the colour that shows where no layer does, until the next level.
    pub const fn set_backdrop(&mut self, colour: Colour) {
        self.backdrop = Some(colour);
    }

    /// Lets what is behind the foreground layers show through, until the next level: 1 is as they
    /// were drawn, and 0 is gone.
    pub fn set_foreground_opacity(&mut self, opacity: Fix) {
        self.foreground_opacity = (opacity.to_bits() >> (FRACTION - 8)).clamp(0, 255) as u8;
    }

    /// Has a picture or a sprite inflated in spare time, and kept for the next 300 ticks.
    ///
    /// A level whose picture was preloaded in good time is hidden for fewer ticks. With
    /// [`KEPT`](Self::KEPT) assets kept already, the oldest preload gives way.
    pub fn preload(&mut self, id: impl AssetId) {
        self.preloads.add(id, false);
    }

    /// As [`preload`](Self::preload), until [`unpin`](Self::unpin). False if
    /// [`KEPT`](Self::KEPT) others are pinned.
    pub fn pin(&mut self, id: impl AssetId) -> bool {
        self.preloads.add(id, true)
    }

    /// Lets an asset be released once it goes unused.
    pub fn unpin(&mut self, id: impl AssetId) {
        self.preloads.remove(id);
    }

    /// Follows the camera's `end_tick`.
    pub(crate) fn end_tick(&mut self, camera: &Camera) {
        self.hidden_ticks = self.hidden_ticks.saturating_sub(1);
        if self.cuts.end_tick(camera.corner(), self.picture.is_some()) > Self::LONG_CUT_PIXELS {
            self.hidden_ticks = self.hidden_ticks.max(Self::NEW_PLACE_TICKS);
        }

        if self.is_hidden() {
            self.fade_when_hidden = self.fade;
        }
        // A fade in waits until there is something to see.
        if !self.is_hidden() || self.fade.is_fade_out() {
            self.fade.advance();
        }
        self.flash.advance();
        self.preloads.end_tick();
        self.clock = self.clock.wrapping_add(1);
    }

    /// Comes before [`end_tick`](Self::end_tick), for a camera that only one player looks through.
    pub(crate) fn note_own_cuts(&self, camera: &Camera, cuts: &mut Cuts) {
        cuts.end_tick(camera.corner(), self.picture.is_some());
    }

    /// Takes off the fades until [`replace_cover`](Self::replace_cover), so that a notice can be read.
    pub(crate) fn lift_cover(&mut self) -> Cover {
        let fades = [&mut self.fade, &mut self.flash].map(|it| core::mem::replace(it, Fade::NONE));
        Cover(fades, core::mem::take(&mut self.hidden_ticks))
    }

    pub(crate) const fn replace_cover(&mut self, Cover([fade, flash], hidden_ticks): Cover) {
        (self.fade, self.flash, self.hidden_ticks) = (fade, flash, hidden_ticks);
    }

    pub(super) const fn picture(&self) -> Option<PictureId> {
        self.picture
    }

    /// Those of the shared camera.
    pub(crate) const fn cuts(&self) -> &Cuts {
        &self.cuts
    }

    pub(super) const fn clock(&self) -> u32 {
        self.clock
    }

    pub(super) const fn backdrop(&self) -> Option<Colour> {
        self.backdrop
    }

    pub(super) const fn foreground_opacity(&self) -> u8 {
        self.foreground_opacity
    }

    pub(super) const fn transition(&self) -> Transition {
        self.transition
    }

    #[inline(always)]
    pub(super) const fn effects(&self) -> &Effects {
        &self.effects
    }

    pub(super) const fn preloads(&self) -> &Preloads {
        &self.preloads
    }

    pub(super) const fn present_flash(&self) -> &Fade {
        &self.flash
    }

    pub(super) const fn present_fade(&self) -> &Fade {
        &self.fade
    }

    pub(super) const fn fade_when_hidden(&self) -> &Fade {
        &self.fade_when_hidden
    }
}

/// Effects. Each lasts until it is set again, or until the next level or picture.
impl Screen {
    /// Hides some layers, or the sprites, and shows the rest.
    pub fn set_hidden_layers(&mut self, layers: impl Into<LayerSet>) {
        self.set(|it| &mut it.hidden, layers.into());
    }

    /// Moves some layers from where they were drawn; their collision stays. One that is `separate`
    /// and repeats can be moved any distance. False if four other sets are moved already.
    pub fn set_layer_offset(&mut self, layers: impl Into<LayerSet>, offset: Vec2) -> bool {
        let (layers, offset) = (layers.into(), [pixel(offset.x), pixel(offset.y)]);
        let mut offsets = self.effects.offsets.clone();
        let fits = match offsets.iter().position(|(moved, _)| *moved == layers) {
            Some(index) if offset == [0; 2] => offsets.remove(index).is_some(),
            Some(index) => {
                offsets[index].1 = offset;
                true
            }
            None => offset == [0; 2] || offsets.push((layers, offset)).is_ok(),
        };
        self.set(|it| &mut it.offsets, offsets);
        fits
    }

    /// Shows some layers, or the sprites, in blocks of up to 16 px. A size of 1 ends it. The UI stays
    /// sharp. There are no windows meanwhile.
    pub fn set_mosaic(&mut self, layers: impl Into<LayerSet>, size: i32) {
        link_optional!(marks);
        let layers = layers.into();
        self.set(|it| &mut it.mosaic_layers, layers);
        self.set(
            |it| &mut it.mosaic,
            if layers.is_empty() { 0 } else { size.clamp(1, 16) as u8 - 1 },
        );
    }

    /// Hides or darkens layers wherever the canvas has no light or other window.
    pub fn set_shade(&mut self, shade: Shade) {
        link_optional!(marks);
        self.set(|it| &mut it.shade, shade);
    }

    /// Replaces the waves. False if there were more than four, and the rest are left out.
    pub fn set_waves(&mut self, waves: impl IntoIterator<Item = Waves>) -> bool {
        self.set_list(|it| &mut it.waves, waves)
    }

    /// Makes the backdrop a gradient or, with `None`, plain again.
    pub fn set_gradient(&mut self, gradient: impl Into<Option<Gradient>>) {
        self.set(|it| &mut it.gradient, gradient.into());
    }

    /// Scrolls the rows of a layer at rates of their own or, with `None`, together again.
    pub fn set_line_parallax(&mut self, parallax: impl Into<Option<LineParallax>>) {
        self.set(|it| &mut it.line_parallax, parallax.into());
    }

    /// Replaces the palette cycles. False if there were more than four, and the rest are left out.
    pub fn set_cycles(&mut self, cycles: impl IntoIterator<Item = Cycle>) -> bool {
        self.set_list(|it| &mut it.cycles, cycles)
    }

    /// Drains the colour from all but text and rectangles: 0 is not at all, and 1 is wholly.
    pub fn set_greyscale(&mut self, amount: Fix) {
        self.set(|it| &mut it.greyscale, sixteenths(amount));
    }

    /// Mixes a colour into all but text and rectangles, after any greyscale: 0 is none of it.
    pub fn set_tint(&mut self, colour: Colour, amount: Fix) {
        self.set(|it| &mut it.tint, colour);
        self.set(|it| &mut it.tint_strength, sixteenths(amount));
    }

    /// Shows a picture that turns and zooms, in place of any floor; `None` removes either.
    ///
    /// A new picture appears after up to eight frames. It is left out if the level has more than two
    /// layers, or leaves too little video memory or too few colours: `destructure check` tells.
    pub fn set_affine_layer(&mut self, layer: impl Into<Option<AffineLayer>>) {
        self.set(|it| &mut it.affine, layer.into().map(AffineView::Flat));
    }

    /// As [`set_affine_layer`](Self::set_affine_layer), for a floor in perspective.
    pub fn set_floor(&mut self, floor: impl Into<Option<Floor>>) {
        self.set(|it| &mut it.affine, floor.into().map(AffineView::Floor));
    }

    /// The renderer plans afresh only if this changes anything, so a game can call it on every tick.
    #[inline(always)]
    fn set<T: PartialEq>(&mut self, field: impl FnOnce(&mut Effects) -> &mut T, value: T) {
        link_optional!(effects);
        let place = field(&mut self.effects);
        if *place != value {
            *place = value;
            self.effects.is_used = true;
            self.effects.revision = self.effects.revision.wrapping_add(1);
        }
    }

    /// False if they did not all fit.
    fn set_list<T: PartialEq, const N: usize>(
        &mut self,
        field: impl FnOnce(&mut Effects) -> &mut List<T, N>,
        values: impl IntoIterator<Item = T>,
    ) -> bool {
        let mut list = List::new();
        let fits = values.into_iter().all(|value| list.push(value).is_ok());
        self.set(field, list);
        fits
    }
}
