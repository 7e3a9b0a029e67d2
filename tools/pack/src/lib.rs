//! The asset compiler: levels, art, sound and tuning in, one pack out.

mod diagnostic;
pub mod picture;
pub mod sprite;

pub use diagnostic::Diagnostic;
