//! [`State`] for the types of the language.

use fixed::types::I20F12;

use super::named::{Node, NumberType, read_field, read_item, write_items};
use super::{NamedSink, NamedSource, ReadError, Reader, Sink, State, size};

macro_rules! little_endian {
    ($($number:ty: $kind:ident as $bits:ty),*) => {$(
        impl State for $number {
            const MAX_BYTES: Option<usize> = Some(size_of::<Self>());

            #[inline]
            fn write(&self, out: &mut impl Sink) {
                out.put(&self.to_le_bytes());
            }

            #[inline]
            fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
                let bytes = input.bytes(size_of::<Self>())?;
                bytes.try_into().map(Self::from_le_bytes).map_err(|_| ReadError::TooShort)
            }

            fn write_named(&self, out: &mut dyn NamedSink) {
                let bits = <$bits>::from_le_bytes(self.to_le_bytes());
                out.put_node(Node::Number(NumberType::$kind, bits as i64));
            }

            fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
                Ok(Self::from_le_bytes((input.number(NumberType::$kind) as $bits).to_le_bytes()))
            }
        }
    )*};
}

little_endian!(u8: U8 as u8, u16: U16 as u16, u32: U32 as u32, u64: U64 as u64);
little_endian!(i8: I8 as i8, i16: I16 as i16, i32: I32 as i32, i64: I64 as i64);
little_endian!(I20F12: Fix as i32);

macro_rules! tuple {
    ($($name:ident $index:tt),*) => {
        impl<$($name: State),*> State for ($($name,)*) {
            const MAX_BYTES: Option<usize> = size::sum(&[$($name::MAX_BYTES),*]);

            fn write(&self, _out: &mut impl Sink) {
                $(_out.put_value(&self.$index);)*
            }

            fn read(_input: &mut Reader<'_>) -> Result<Self, ReadError> {
                Ok(($(_input.read::<$name>()?,)*))
            }

            fn write_named(&self, out: &mut dyn NamedSink) {
                out.put_node(Node::Struct("", &[$((stringify!($index), &self.$index)),*]));
            }

            fn read_named(_input: &mut dyn NamedSource) -> Result<Self, ReadError> {
                Ok(($(read_field::<$name>(_input, stringify!($index))?,)*))
            }
        }
    };
}

tuple!();
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);

impl State for bool {
    const MAX_BYTES: Option<usize> = u8::MAX_BYTES;

    fn write(&self, out: &mut impl Sink) {
        u8::from(*self).write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        match input.read::<u8>()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(ReadError::Invalid),
        }
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        out.put_node(Node::Bool(*self));
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        Ok(input.bool())
    }
}

const OPTION_VARIANTS: &[&str] = &["None", "Some"];

impl<T: State> State for Option<T> {
    const MAX_BYTES: Option<usize> = <(bool, T)>::MAX_BYTES;

    fn write(&self, out: &mut impl Sink) {
        self.is_some().write(out);
        if let Some(value) = self {
            out.put_value(value);
        }
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        input.read::<bool>()?.then(|| input.read()).transpose()
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        match self {
            None => out.put_node(Node::Variant(OPTION_VARIANTS, 0, &[])),
            Some(value) => out.put_node(Node::Variant(OPTION_VARIANTS, 1, &[("0", value)])),
        }
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        (input.variant(OPTION_VARIANTS) == 1).then(|| read_field(input, "0")).transpose()
    }
}

impl<T: State, const N: usize> State for [T; N] {
    const MAX_BYTES: Option<usize> = size::times(T::MAX_BYTES, N);

    fn write(&self, out: &mut impl Sink) {
        out.put_each(self);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        array_of(|_| input.read())
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        write_items(out, self);
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        array_of(|index| read_item(input, index))
    }
}

#[inline(always)]
fn array_of<T, const N: usize>(
    mut read: impl FnMut(usize) -> Result<T, ReadError>,
) -> Result<[T; N], ReadError> {
    let mut values = heapless::Vec::<T, N>::new();
    while !values.is_full() {
        values.push(read(values.len())?).map_err(|_| ReadError::Invalid)?;
    }
    // Not `into_array`: LLVM copies its result field by field, which takes minutes to compile.
    let mut values = values.drain(..);
    Ok(core::array::from_fn(|_| values.next().expect("it is full")))
}
