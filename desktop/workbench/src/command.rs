//! What the panels can ask for.

use destructure_desktop::platform::remote::Path;
use destructure_engine::math::Vec2;
use destructure_engine::physics::BodyId;
use destructure_engine::state::State;

use crate::time::FieldEdit;

/// What a key or a button asks of the workbench.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub enum Command {
    PauseOrResume,
    SetPaused(bool),
    /// Goes this many ticks along the timeline. At its end, one forward plays a new tick.
    Step(i32),
    GoTo(u32),
    SlowDown,
    Restart,
    /// Replays the same input from this tick on with the newest assets, and keeps that as history.
    ReplayFrom(u32),
    Move(BodyId, Vec2),
    /// Pauses, and gives a field of the game's state a value at this tick.
    Edit(FieldEdit),
    Watch(Option<Watch>),
    SaveReplay,
    SaveScreenshot,
    SaveGif,
    Measure,
    Undo,
    Redo,
    Save,
    Close,
}

/// The field of the game's state that is plotted.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Watch {
    pub path: Path,
    /// Whether the game stops on a tick that changes it.
    pub pauses: bool,
}
