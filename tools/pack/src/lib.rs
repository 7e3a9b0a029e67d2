//! The asset compiler: levels, art, sound and tuning in, one pack out.

mod diagnostic;
pub mod picture;
mod record;
pub mod sprite;
pub mod tuning;

pub use diagnostic::Diagnostic;
pub use record::Record;
