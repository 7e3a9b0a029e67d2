//! What most games need, in one import.

pub use crate::assets::{EffectId, FontId, LevelId, MusicId, Pack, SoundId, SpriteId};
pub use crate::audio::{Priority, Sound, SoundHandle};
pub use crate::character::{Character, Event, Events, Intent, Mode, Tuning};
pub use crate::input::{Button, Buttons, Input, Pad, Player, Players};
pub use crate::level::{Cells, Level, Look, Object, Tile};
pub use crate::math::{Facing, Fix, Rect, Rng, Vec2, px, ratio};
pub use crate::multiplayer::Multiplayer;
pub use crate::physics::{
    Bodies, Body, BodyDef, BodyId, BodyKind, Contact, Layers, LinkDef, LinkId, Shape, Side, World,
};
pub use crate::runtime::{Context, Game, Label};
pub use crate::save::{LoadError, SaveData};
pub use crate::state::{List, Reader, State};
pub use crate::ui::{Dialogue, DialogueEvent, Menu, MenuEvent, Theme, Ui};
pub use crate::video::{Animator, Canvas, Colour, Depth, Sprite};
