//! What every platformer would write again, as plug-ins on the engine's public API.
//!
//! A game is a struct of the [`Plugin`]s that it wants, and a few [`Rules`]:
//!
//! ```no_run
//! use destructure_kit::prelude::*;
//!
//! #[derive(Default, State, Plugin)]
//! struct Caves {
//!     props: Props,
//!     pickups: Entities<Pickup>,
//!     doors: Entities<Door>,
//!     hearts: Hearts,
//! }
//!
//! impl Rules for Caves {
//!     type Bodies = Bodies<64>;
//!     const NAME: &str = "Caves";
//!     const START: LevelId = LevelId::named("entrance");
//! }
//!
//! // `Stage<Caves>` is a game that starts at once. `Adventure<Caves>` has a title, saves and a pause.
//! ```
//!
//! With [`Rules::PLAYERS`], up to four play it together.

#![cfg_attr(not(test), no_std)]

// The derive macro names this crate by its full path, here as everywhere.
extern crate self as destructure_kit;

// Each group imports only those above it.
mod class;
mod cue;
mod damage;
mod mode_animator;
mod progress;
mod scenes;
mod seat;
mod style;
mod timer;
mod tunings;

mod hero;
mod menus;
mod message;
mod rooms;

mod play;

mod actor;
mod attack;
mod heroes;
mod plugin;

mod entity;
mod rules;

mod entities;
mod plugins;
mod stage;
mod story;

mod adventure;

pub use actor::Actor;
pub use adventure::Adventure;
pub use attack::Attack;
pub use class::tag;
pub use cue::Cue;
pub use damage::{Health, Hit, Team};
pub use destructure_kit_macros::Plugin;
pub use entities::{Checkpoint, Door, Exit, Gate, Npc, Pickup, Plate, Switch};
pub use entity::{Entities, Entity};
pub use hero::Hero;
pub use menus::{Options, OptionsEvent, Settings, SlotEvent, SlotMenu};
pub use message::{Message, Outcome, Shot};
pub use mode_animator::ModeAnimator;
pub use play::{Play, View};
pub use plugin::Plugin;
pub use plugins::{Carrying, Darkness, Hearts, Map, Melee, Music, Props, Shots};
pub use progress::{Key, Progress};
pub use rules::Rules;
pub use scenes::{Change, Scene, Scenes};
pub use stage::Stage;
pub use story::Story;
pub use style::Style;
pub use timer::{Timer, Tween};

/// The kit, and the engine's own prelude.
pub mod prelude {
    pub use destructure_engine::assets::{EventId, FlagId, NodeId};
    pub use destructure_engine::math::Ease;
    pub use destructure_engine::prelude::*;

    pub use crate::{
        Actor, Adventure, Attack, Carrying, Checkpoint, Cue, Darkness, Door, Entities, Entity,
        Exit, Gate, Health, Hearts, Hero, Hit, Map, Melee, Message, Music, Npc, Outcome, Pickup,
        Plate, Play, Plugin, Props, Rules, Shot, Shots, Stage, Story, Style, Switch, Team, Timer,
        Tween, View, tag,
    };
}
