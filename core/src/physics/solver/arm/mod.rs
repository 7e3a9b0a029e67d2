//! The solver's common cases in ARM assembly, in the `integrate` and `solver` overlays: half the cycles and bytes of the compiler's.
//!
//! The assembly never calls into ROM. When it meets a body or a pair that needs the slow path, it
//! returns it, and is called again to go on. The ROM test `kernels` holds it equal to the Rust.

mod bindings;

pub use bindings::Arm;
