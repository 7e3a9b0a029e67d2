use super::keep::Keep;
use super::layers::plan;
use super::layers::record::PictureRecord;
use super::tint::{self, Tint};
use super::{Camera, Colour};
use crate::assets::{AssetId, Pack, PictureId};
use crate::math::{FRACTION, Fix};
use crate::state::State;

/// What is behind the sprites, and the fades and flashes over it.
///
/// A new level is hidden while its picture loads, and then fades in. The game runs meanwhile.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Screen {
    picture: Option<PictureId>,
    loading: Loading,
    /// Where the camera was at the end of the last tick.
    corner: [i32; 2],
    /// What animated tiles go by.
    clock: u32,
    fade: Wash,
    flash: Wash,
    backdrop: Option<Colour>,
    foreground_opacity: u8,
    keep: Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
enum Loading {
    Done,
    /// How long it will take is known at the end of the tick, once the camera is placed.
    Due {
        tiles: bool,
    },
    Hidden {
        /// How many are left for the layers.
        ticks: u16,
        tiles: bool,
        chore: Chore,
    },
}

/// What a hidden tick is spent on. Any one of them can take most of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub(super) enum Chore {
    /// The game has set its level up.
    Setup,
    /// New sprites and text are painted.
    Sprites,
    /// The layers are inflated.
    Layers,
}

/// A colour over the picture, on its way to being whole or gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
struct Wash {
    colour: Colour,
    /// From 0 to [`Wash::WHOLE`].
    strength: u32,
    /// Added on each tick.
    step: i32,
}

impl Screen {
    /// How many ticks a level takes to fade in, unless the game says otherwise.
    pub const FADE_TICKS: u16 = 15;
    /// How many assets can be preloaded or pinned at once.
    pub const KEPT: usize = Keep::CAPACITY;
    /// The camera moves no further in a tick unless it cuts: its top speed, and a shake.
    const STRIDE: u32 = 16;
    /// Cycles allowed for the sprites that are on the screen when a picture appears.
    const SPRITES_COST: u32 = plan::EFFORT;
    /// Cycles a tick that a preload is taken to have had.
    const PRELOAD_RATE: u32 = 10_000;
    /// The tiles of a picture with more than this may not all fit beside the present one's needs.
    const PRELOAD_BYTES: usize = 32 * 1024;

    pub(crate) const fn new() -> Self {
        Self {
            picture: None,
            loading: Loading::Done,
            corner: [0; 2],
            clock: 0,
            fade: Wash::NONE,
            flash: Wash::NONE,
            backdrop: None,
            foreground_opacity: u8::MAX,
            keep: Keep::new(),
        }
    }

    /// Starts a picture afresh, and fades it in.
    pub(crate) fn show(&mut self, _pack: &Pack, picture: PictureId) {
        let unfinished = matches!(
            self.loading,
            Loading::Due { tiles: true } | Loading::Hidden { tiles: true, .. }
        );
        let tiles = unfinished || self.picture != Some(picture);
        self.clear();
        (self.picture, self.loading) = (Some(picture), Loading::Due { tiles });
        self.fade_in(Self::FADE_TICKS);
    }

    /// Shows only the backdrop behind the sprites.
    pub(crate) fn clear(&mut self) {
        (self.picture, self.loading, self.clock) = (None, Loading::Done, 0);
        (self.flash, self.backdrop, self.foreground_opacity) = (Wash::NONE, None, u8::MAX);
    }

    /// Covers everything with the colour last faded to, or black, and uncovers it over `ticks`.
    pub fn fade_in(&mut self, ticks: u16) {
        self.fade = Wash::leaving(self.fade.colour, ticks);
    }

    /// Fades everything to black over `ticks`. It stays so until the next fade or level.
    pub fn fade_out(&mut self, ticks: u16) {
        self.fade_to(Colour::BLACK, ticks);
    }

    /// As [`fade_out`](Self::fade_out), to any colour.
    pub fn fade_to(&mut self, colour: Colour, ticks: u16) {
        let strength = if ticks == 0 { Wash::WHOLE } else { self.fade.strength };
        self.fade = Wash { colour, strength, step: Wash::step(ticks) };
    }

    /// Whether a fade is under way.
    pub const fn is_fading(&self) -> bool {
        if self.fade.step > 0 { self.fade.strength < Wash::WHOLE } else { self.fade.strength > 0 }
    }

    /// Whether a fade out has ended: the time to change level.
    pub const fn is_faded_out(&self) -> bool {
        self.fade.step > 0 && self.fade.strength >= Wash::WHOLE
    }

    /// Whether the picture is loading, after a change of level or a long cut of the camera. Nothing
    /// can be seen meanwhile, so a game may want to hold still.
    pub const fn is_hidden(&self) -> bool {
        !matches!(self.loading, Loading::Done)
    }

    /// Turns the layers to a colour on this tick, and back over `ticks`. Sprites keep their own.
    pub fn flash(&mut self, colour: Colour, ticks: u16) {
        self.flash = Wash::leaving(colour, ticks);
        if ticks > 0 {
            // The end of this tick takes a step off.
            self.flash.strength += self.flash.step.unsigned_abs();
        }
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
        self.keep.add(id, false);
    }

    /// As [`preload`](Self::preload), until [`unpin`](Self::unpin). False if
    /// [`KEPT`](Self::KEPT) others are pinned.
    pub fn pin(&mut self, id: impl AssetId) -> bool {
        self.keep.add(id, true)
    }

    /// Lets an asset be released once it goes unused.
    pub fn unpin(&mut self, id: impl AssetId) {
        self.keep.remove(id);
    }

    /// Follows the camera's `end_tick`.
    pub(crate) fn end_tick(&mut self, pack: &Pack, camera: &Camera) {
        let corner = camera.corner();
        let before = core::mem::replace(&mut self.corner, corner);
        let cut = before[0].abs_diff(corner[0]).max(before[1].abs_diff(corner[1])) > Self::STRIDE;
        self.loading = match self.loading {
            Loading::Due { tiles } => self.plan(pack, tiles, None),
            Loading::Hidden { tiles, .. } if cut => self.plan(pack, tiles, None),
            Loading::Done if cut => self.plan(pack, false, Some(before)),
            Loading::Hidden { ticks, tiles, chore: Chore::Setup } => {
                Loading::Hidden { ticks, tiles, chore: Chore::Sprites }
            }
            Loading::Hidden { ticks, tiles, chore: Chore::Sprites } => {
                Loading::Hidden { ticks, tiles, chore: Chore::Layers }
            }
            Loading::Hidden { ticks: ticks @ 2.., tiles, chore } => {
                Loading::Hidden { ticks: ticks - 1, tiles, chore }
            }
            Loading::Hidden { .. } | Loading::Done => Loading::Done,
        };
        // A fade in waits until there is something to see.
        if !self.is_hidden() || self.fade.step > 0 {
            self.fade.advance();
        }
        self.flash.advance();
        self.keep.end_tick();
        self.clock = self.clock.wrapping_add(1);
    }

    /// For how long the picture must be hidden to show what the camera now sees.
    #[cold]
    fn plan(&mut self, pack: &Pack, tiles: bool, before: Option<[i32; 2]>) -> Loading {
        let Some(id) = self.picture else { return Loading::Done };
        let Some(picture) = pack.record(id).and_then(PictureRecord::open) else {
            return Loading::Done;
        };
        let mut cost = plan::view_cost(&picture, before, self.corner);
        if before.is_some() && cost <= plan::EFFORT / 2 {
            return Loading::Done;
        }
        let mut upload_ticks = 0;
        if tiles {
            let bytes = plan::tiles_bytes(&picture);
            let head_start = if bytes <= Self::PRELOAD_BYTES { self.keep.age(id) } else { 0 };
            let done = u32::from(head_start) * Self::PRELOAD_RATE;
            cost = cost.saturating_add(plan::tiles_cost(&picture).saturating_sub(done));
            upload_ticks = bytes.div_ceil(plan::UPLOAD_BYTES) as u32;
        }
        let ticks =
            cost.saturating_add(Self::SPRITES_COST).div_ceil(plan::EFFORT).max(upload_ticks);
        Loading::Hidden { ticks: ticks.min(u16::MAX.into()) as u16, tiles, chore: Chore::Setup }
    }

    pub(super) const fn picture(&self) -> Option<PictureId> {
        self.picture
    }

    pub(super) const fn chore(&self) -> Option<Chore> {
        match self.loading {
            Loading::Done => None,
            Loading::Due { .. } => Some(Chore::Setup),
            Loading::Hidden { chore, .. } => Some(chore),
        }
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

    pub(super) const fn keep(&self) -> &Keep {
        &self.keep
    }

    /// The flash, and the fade.
    #[inline]
    pub(super) fn tints(&self) -> (Tint, Tint) {
        let hidden = || Tint::toward(self.fade.colour, tint::FULL);
        (self.flash.tint(), if self.is_hidden() { hidden() } else { self.fade.tint() })
    }
}

impl Wash {
    const NONE: Self = Self { colour: Colour::BLACK, strength: 0, step: 0 };
    const WHOLE: u32 = 1 << 30;

    fn leaving(colour: Colour, ticks: u16) -> Self {
        Self {
            colour,
            strength: if ticks == 0 { 0 } else { Self::WHOLE },
            step: -Self::step(ticks),
        }
    }

    fn step(ticks: u16) -> i32 {
        Self::WHOLE.div_ceil(ticks.max(1).into()) as i32
    }

    #[inline]
    fn advance(&mut self) {
        if self.step != 0 {
            self.strength = self.strength.saturating_add_signed(self.step).min(Self::WHOLE);
            if self.strength == 0 {
                *self = Self::NONE;
            }
        }
    }

    #[inline]
    fn tint(&self) -> Tint {
        match self.strength.min(Self::WHOLE).div_ceil(Self::WHOLE / tint::FULL) {
            0 => Tint::NONE,
            strength => Tint::toward(self.colour, strength),
        }
    }
}
