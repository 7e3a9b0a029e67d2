//! The keyboard and gamepads, and which of their buttons are the console's.

mod bindings;
mod gamepads;
mod keyboard;
mod names;
#[cfg(test)]
mod tests;

pub use bindings::Bindings;
pub use gamepads::Gamepads;
pub use keyboard::Keyboard;
