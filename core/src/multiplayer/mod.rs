//! Two to four players: at one computer, on a link cable, or over the network.
//!
//! A game says how many can play, and reads each one's buttons. It has no code for the cable or the
//! network, as every machine runs the same ticks with everybody's buttons.
//!
//! ```
//! # use destructure_engine::prelude::*;
//! #[derive(State)]
//! struct Tag([Option<Vec2>; 4]);
//!
//! impl Game for Tag {
//!     type Bodies = Bodies<1>;
//!     const MULTIPLAYER: Multiplayer = Multiplayer::up_to(4, FontId::named("text"));
//!
//!     fn tick(&mut self, cx: &mut Context) {
//!         if cx.pad().pressed(Button::Select) {
//!             cx.open_lobby();
//!         }
//!         for player in cx.players() {
//!             let place = self.0[player.index()].get_or_insert(Vec2::px(120, 80));
//!             *place += cx.pad_of(player).direction();
//!             cx.cameras.of(player).follow(*place);
//!         }
//!     }
//! #   fn start(_: &mut Context) -> Self { Self([None; 4]) }
//! #   fn draw(&self, _: &World, _: &mut Canvas) {}
//! }
//! ```

// Imports run one way: settings, cameras → party, panel.
mod cameras;
pub(crate) mod panel;
pub(crate) mod party;
mod settings;

pub use cameras::Cameras;
pub use settings::Multiplayer;
