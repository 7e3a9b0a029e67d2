use super::Camera;
use crate::assets::{Pack, PictureId};
use crate::state::State;

/// What is behind the sprites, and the fades and flashes over it.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Screen {
    picture: Option<PictureId>,
}

impl Screen {
    pub(crate) const fn new() -> Self {
        Self { picture: None }
    }

    /// Changes the picture.
    pub(crate) fn show(&mut self, _pack: &Pack, picture: PictureId) {
        self.picture = Some(picture);
    }

    /// Shows no picture.
    pub(crate) fn clear(&mut self) {
        self.picture = None;
    }

    /// Whether the picture is being loaded, so that nothing can be seen.
    pub const fn is_hidden(&self) -> bool {
        false
    }

    pub(crate) fn end_tick(&mut self, _pack: &Pack, _camera: &Camera) {}
}
