//! [`State`] for the types of the language.

use super::{ReadError, Reader, Sink, State, size};

macro_rules! little_endian {
    ($($number:ty),*) => {$(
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
        }
    )*};
}

little_endian!(u8, u16, u32, u64, i8, i16, i32, i64, fixed::types::I20F12);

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
}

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
}

impl<T: State, const N: usize> State for [T; N] {
    const MAX_BYTES: Option<usize> = size::times(T::MAX_BYTES, N);

    fn write(&self, out: &mut impl Sink) {
        out.put_each(self);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let mut values = heapless::Vec::<T, N>::new();
        while !values.is_full() {
            values.push(input.read()?).map_err(|_| ReadError::Invalid)?;
        }
        // Not `into_array`: LLVM copies its result field by field, which takes minutes to compile.
        let mut values = values.drain(..);
        Ok(core::array::from_fn(|_| values.next().expect("it is full")))
    }
}
