//! State as a value: written to bytes, read back and checksummed, alike on ARM and x86-64.

mod checksum;
mod impls;
mod list;
pub(crate) mod named;
mod reader;
pub(crate) mod rolling;
pub(crate) mod size;

use core::any::type_name;

pub use checksum::Checksum;
pub use destructure_macros::State;
pub use list::List;
use named::Node;
pub use named::{NamedSink, NamedSource};
pub use reader::{ReadError, Reader};

/// A value that is part of the simulation.
///
/// Derive it: fields are written in order, little-endian. `usize`, floats and references do not
/// implement it, because they differ between the platforms. The derive also tells the workbench and
/// the command each field's name and type, which costs a ROM nothing.
///
/// ```
/// use destructure_engine::state::{Checksum, State};
///
/// #[derive(State)]
/// struct Score {
///     coins: u16,
/// }
///
/// assert_ne!(Checksum::of(&Score { coins: 1 }), Checksum::of(&Score { coins: 2 }));
/// ```
///
/// ```compile_fail
/// #[derive(destructure_engine::state::State)]
/// struct Score {
///     coins: usize,
/// }
/// ```
#[diagnostic::on_unimplemented(
    note = "derive `State` for your own types; use `u32` in place of `usize`, and `Fix` in place of a float"
)]
pub trait State: Sized {
    /// The most bytes that [`write`](Self::write) can give, if that is known. The derive works it
    /// out. An `impl` written by hand must state it before [`Slots`](crate::save::Slots) can hold it.
    const MAX_BYTES: Option<usize> = None;

    /// Appends the value's bytes.
    fn write(&self, out: &mut impl Sink);

    /// Takes back what [`write`](Self::write) wrote.
    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError>;

    /// Describes the value to tools. By default they show its bytes. An `impl` by hand can have them
    /// show another value in its place, if [`read_named`](Self::read_named) reads that back:
    ///
    /// ```
    /// use destructure_engine::state::{NamedSink, NamedSource, ReadError, Reader, Sink, State};
    ///
    /// struct Level(core::num::NonZeroU8);
    ///
    /// impl State for Level {
    /// #   fn write(&self, out: &mut impl Sink) { self.0.get().write(out) }
    /// #   fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
    /// #       input.read::<u8>()?.try_into().map(Self).or(Err(ReadError::Invalid))
    /// #   }
    ///     fn write_named(&self, out: &mut dyn NamedSink) {
    ///         self.0.get().write_named(out);
    ///     }
    ///
    ///     fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
    ///         u8::read_named(input)?.try_into().map(Self).or(Err(ReadError::Invalid))
    ///     }
    /// }
    /// ```
    fn write_named(&self, out: &mut dyn NamedSink) {
        out.put_node(Node::Bytes(type_name::<Self>(), &|mut bytes| self.write(&mut bytes)));
    }

    /// Takes back what [`write_named`](Self::write_named) wrote, in this build of the game or in another.
    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        let mut value = None;
        input.bytes(type_name::<Self>(), &mut |bytes| {
            let mut bytes = Reader::new(bytes);
            value = bytes.read().ok().filter(|_| bytes.rest().is_empty());
            value.is_some()
        });
        value.ok_or(ReadError::Invalid)
    }
}

/// Where a [`State`] is written: a `Vec<u8>`, a [`Checksum`], or anything else that extends by bytes.
pub trait Sink {
    /// Appends bytes.
    fn put(&mut self, bytes: &[u8]);

    /// Appends a field, as the derive does. A sink that keeps only some of the bytes can pass over it here.
    #[inline(always)]
    fn put_value<T: State>(&mut self, value: &T)
    where
        Self: Sized,
    {
        value.write(self);
    }

    /// Appends each value, as arrays and lists do. Such a sink can pass over most of them at once.
    #[inline(always)]
    fn put_each<T: State>(&mut self, values: &[T])
    where
        Self: Sized,
    {
        values.iter().for_each(|value| value.write(self));
    }
}

impl<T: for<'a> Extend<&'a u8>> Sink for T {
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        self.extend(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Fix, px};

    #[derive(Debug, PartialEq, State)]
    enum Enemy {
        Asleep,
        Walking { speed: Fix, alert: bool },
        Carrying(Option<u16>, #[state(skip)] usize),
    }

    fn bytes(value: &impl State) -> Vec<u8> {
        let mut bytes = Vec::new();
        value.write(&mut bytes);
        bytes
    }

    #[test]
    fn fields_are_written_in_order_and_little_endian() {
        let enemies = [
            Enemy::Asleep,
            Enemy::Walking { speed: px(1), alert: true },
            Enemy::Carrying(Some(0x0102), 0),
        ];
        let written = bytes(&enemies);
        assert_eq!(written, [0, 1, 0, 0x10, 0, 0, 1, 2, 1, 2, 1]);
        assert_eq!(Reader::new(&written).read(), Ok(enemies));
    }

    #[test]
    fn the_most_bytes_are_those_of_the_largest_value() {
        type Party = ([Enemy; 2], List<Option<u16>, 3>, crate::ui::TextBuffer<5>);
        let mut list = List::new();
        while list.push(Some(1)).is_ok() {}
        let walking = || Enemy::Walking { speed: px(1), alert: true };
        let largest: Party = ([walking(), walking()], list, crate::ui::TextBuffer::new("Robin"));
        assert_eq!(Party::MAX_BYTES, Some(bytes(&largest).len()));
    }

    #[test]
    fn one_field_of_unknown_size_makes_the_whole_unknown() {
        struct ByHand;

        impl State for ByHand {
            fn write(&self, _: &mut impl Sink) {}

            fn read(_: &mut Reader<'_>) -> Result<Self, ReadError> {
                Ok(Self)
            }
        }

        #[derive(State)]
        enum Holder {
            Nothing,
            Something(u8, [ByHand; 2]),
        }

        assert_eq!(Holder::MAX_BYTES, None);
    }

    #[test]
    fn damaged_bytes_are_an_error() {
        assert_eq!(Reader::new(&[3]).read::<Enemy>(), Err(ReadError::Invalid));
        assert_eq!(Reader::new(&[1, 0]).read::<Enemy>(), Err(ReadError::TooShort));
        assert_eq!(Reader::new(&[2, 0, 7, 7]).read::<List<u8, 1>>(), Err(ReadError::Invalid));
    }

    #[test]
    fn the_checksum_is_fnv_1a() {
        assert_eq!(Checksum::of(b"foobar").to_string(), "bf9cf968");
    }
}
