//! Frames messages on a byte stream. They are encoded as `State`, so they can hold engine types.

use std::io::{self, BufRead, Write};

use destructure_engine::state::{ReadError, Reader, Sink, State};
use destructure_format::to_bytes;

use crate::picture::Picture;

/// Starts each message, so that what a game prints can be told from it. No text has this byte.
const MARK: u8 = 0xFF;

/// Any number of values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sequence<T>(pub Vec<T>);

/// Any number of bytes, copied at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bytes(pub Vec<u8>);

/// A string.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text(pub String);

impl Bytes {
    pub(super) fn of<T: bytemuck::NoUninit>(values: &[T]) -> Self {
        Self(bytemuck::cast_slice(values).to_vec())
    }

    /// As sound: left and right.
    pub fn samples(&self) -> &[[i8; 2]] {
        bytemuck::cast_slice(self.0.as_chunks::<2>().0)
    }

    pub(super) fn to_picture(&self) -> Picture {
        let mut picture = Picture::default();
        let pixels = self.0.as_chunks().0.iter().copied().map(u32::from_ne_bytes);
        picture.pixels_mut().iter_mut().zip(pixels).for_each(|(to, from)| *to = from);
        picture
    }
}

/// Writes one message.
pub fn send(out: &mut impl Write, message: &impl State) -> io::Result<()> {
    let body = to_bytes(message);
    out.write_all(&to_bytes(&(MARK, body.len() as u32)))?;
    out.write_all(&body)
}

/// Waits for one message. Text that comes before it goes to `printed`.
pub fn receive<T: State>(input: &mut impl BufRead, printed: &mut impl Write) -> io::Result<T> {
    let (mut text, mut length) = (Vec::new(), [0; 4]);
    input.read_until(MARK, &mut text)?;
    printed.write_all(text.strip_suffix(&[MARK]).unwrap_or(&text)).ok();
    input.read_exact(&mut length)?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    input.read_exact(&mut body)?;
    Reader::new(&body).read().map_err(io::Error::other)
}

impl<T: State> State for Sequence<T> {
    fn write(&self, out: &mut impl Sink) {
        (self.0.len() as u32).write(out);
        self.0.iter().for_each(|value| value.write(out));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        (0..input.read::<u32>()?).map(|_| input.read()).collect::<Result<_, _>>().map(Self)
    }
}

impl State for Bytes {
    fn write(&self, out: &mut impl Sink) {
        (self.0.len() as u32).write(out);
        out.put(&self.0);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let length = input.read::<u32>()?;
        Ok(Self(input.bytes(length as usize)?.to_vec()))
    }
}

impl State for Text {
    fn write(&self, out: &mut impl Sink) {
        Bytes(self.0.clone().into_bytes()).write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        String::from_utf8(Bytes::read(input)?.0).map(Self).map_err(|_| ReadError::Invalid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_game_prints_is_passed_on_and_spoils_no_message() {
        let mut stream = b"x is\0 3\n".to_vec();
        send(&mut stream, &Sequence(vec![0_u16, 7])).unwrap();
        let mut printed = Vec::new();
        let Sequence::<u16>(numbers) = receive(&mut &stream[..], &mut printed).unwrap();
        assert_eq!((numbers, printed), (vec![0, 7], b"x is\0 3\n".to_vec()));
    }
}
