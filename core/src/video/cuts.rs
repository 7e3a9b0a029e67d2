//! When one viewer's picture last changed all at once: by a load, or by a cut of the camera.

use crate::state::State;

/// The camera moves no further in a tick unless it cuts: its top speed, and a shake. Recordings depend
/// on it, so it never changes.
const CUT_PIXELS: u32 = 16;

/// The last load and the last cut, as one camera saw them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Cuts {
    pub(super) load: Option<Aged<Load>>,
    pub(super) cut: Option<Aged<Cut>>,
    /// Where the camera was at the end of the last tick.
    pub(super) corner: [i32; 2],
}

/// Something that has happened. It is forgotten after 255 ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub(super) struct Aged<T> {
    pub event: T,
    /// How many ticks have ended since: 1 when the tick that it happened on is drawn.
    pub age: u8,
}

/// The last `load_level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub(super) struct Load {
    /// Where the camera was at the end of that tick.
    pub corner: [i32; 2],
    /// For how many ticks the picture had been preloaded.
    pub preloaded_ticks: u16,
    /// For how many ticks its layers had been loading or shown already, up to 255.
    pub loaded_ticks: u8,
    /// For how many the game is told that it is hidden.
    pub hidden_ticks: u8,
}

/// The last cut of the camera since then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub(super) struct Cut {
    /// Where the camera was, and where it went.
    pub corners: [[i32; 2]; 2],
    /// The age that the load had then.
    pub load_age: u8,
    /// The corners of the cut before, and the age that it had then.
    pub previous: Option<Aged<[[i32; 2]; 2]>>,
}

impl Load {
    /// The hidden ticks that come before any work on the layers: see `LoadStep`.
    pub const FIRST_STEPS: u8 = 2;
}

impl<T> Aged<T> {
    #[inline]
    fn grow_older(slot: &mut Option<Self>) {
        match slot {
            Some(Self { age: u8::MAX, .. }) => *slot = None,
            Some(Self { age, .. }) => *age += 1,
            None => {}
        }
    }
}

impl Cuts {
    pub const NONE: Self = Self { load: None, cut: None, corner: [0; 2] };

    /// Takes where the camera has come to. Gives how many pixels it has cut by, if it has.
    #[inline(always)]
    pub(super) fn end_tick(&mut self, corner: [i32; 2], has_picture: bool) -> u32 {
        let before = core::mem::replace(&mut self.corner, corner);
        let moved = before[0].abs_diff(corner[0]).max(before[1].abs_diff(corner[1]));
        let mut cut_by = 0;
        match &mut self.load {
            Some(Aged { event, age: 0 }) => event.corner = corner,
            _ if moved > CUT_PIXELS && has_picture => {
                self.note_cut(before);
                cut_by = moved;
            }
            _ => {}
        }
        Aged::grow_older(&mut self.load);
        Aged::grow_older(&mut self.cut);
        cut_by
    }

    #[cold]
    fn note_cut(&mut self, from: [i32; 2]) {
        let load_age = self.load.map_or(u8::MAX, |load| load.age);
        let previous = self.cut.map(|Aged { event, age }| Aged { event: event.corners, age });
        let event = Cut { corners: [from, self.corner], load_age, previous };
        self.cut = Some(Aged { event, age: 0 });
    }
}
