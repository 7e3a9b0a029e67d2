//! What a compiler and a listed importer, in a process of its own, say to each other.
//!
//! The compiler sends a [`Request`]. The importer then makes a [`Call`] for each thing that it does
//! with its `Import`. So the compiler still reads the files and fits the
//! levels, and the importer's program need not be optimised.

use std::ffi::OsString;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::{process, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::level::Map;
use crate::{Diagnostic, Image, Sheet, limits};

/// Both sides must be of one release.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Goes before each message, to tell it from what an importer prints. No text holds it.
const MARK: &[u8] = b"\xFFdestructure\xFE\n";

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// Which of these files do you read?
    Accepts(Vec<OsString>),
    Import(OsString),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Call {
    // These two keep their places in every release.
    Ready { version: String },
    Panicked(String),

    // These end a request.
    Accepted(Vec<bool>),
    Imported(Result<(), Diagnostic>),

    // These are answered with what the method of `Import` returns.
    Bytes(OsString),
    Image(OsString),
    WantsLevel(String),
    AddLevel(String, Box<Map>),

    // These need no answer.
    AddSheet(Sheet),
    AddData(String, Vec<u8>),
    Warn(Diagnostic),
}

/// The answer to [`Call::Bytes`]. Borrowed bytes are decoded in one step.
pub(crate) type BytesAnswer<'a> = Result<&'a [u8], Diagnostic>;
/// The answer to [`Call::Image`]: its width, its height and its pixels.
pub(crate) type ImageAnswer<'a> = Result<(u32, u32, &'a [u8]), Diagnostic>;

pub(crate) fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    to.write_all(&[MARK, &(body.len() as u64).to_le_bytes(), &body].concat())?;
    to.flush()
}

/// The next message. Anything ahead of it goes to `printed`.
pub(crate) fn receive(from: &mut impl BufRead, printed: &mut impl Write) -> io::Result<Vec<u8>> {
    const PIECE: u64 = 1 << 16;
    let mut line = Vec::new();
    while !line.ends_with(MARK) {
        // The end of a long line may be the start of a mark.
        let kept = if line.ends_with(b"\n") { 0 } else { MARK.len() };
        printed.write_all(line.drain(..line.len().saturating_sub(kept)).as_slice()).ok();
        if from.by_ref().take(PIECE).read_until(b'\n', &mut line)? == 0 {
            printed.write_all(&line).ok();
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    printed.write_all(&line[..line.len() - MARK.len()]).ok();

    let mut length = [0; 8];
    from.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    limits::IMPORTER_BYTES.check(length).map_err(io::Error::other)?;
    let mut body = vec![0; length as usize];
    from.read_exact(&mut body)?;
    Ok(body)
}

/// The compiler, as an importer's process sees it.
pub(crate) struct Parent(Receiver<Vec<u8>>);

impl Parent {
    /// From now on this process ends when the compiler does, even if its importer hangs.
    pub fn connect() -> Self {
        let (sender, messages) = channel();
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(message) = receive(&mut input, &mut io::sink()) {
                sender.send(message).ok();
            }
            process::exit(0)
        });
        Self(messages)
    }

    pub fn tell(&self, call: &Call) {
        send(&mut io::stdout().lock(), call).expect("a message could not be sent");
    }

    pub fn request(&self) -> Request {
        decode(&self.next())
    }

    pub fn ask<T: DeserializeOwned>(&self, call: &Call) -> T {
        self.tell(call);
        decode(&self.next())
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.tell(&Call::Bytes(path.into()));
        decode::<BytesAnswer<'_>>(&self.next()).map(Vec::from)
    }

    pub fn image(&self, path: &Path) -> Result<Image, Diagnostic> {
        self.tell(&Call::Image(path.into()));
        let answer = self.next();
        let (width, height, pixels) = decode::<ImageAnswer<'_>>(&answer)?;
        Ok(Image { width, height, pixels: pixels.as_chunks().0.to_vec() })
    }

    fn next(&self) -> Vec<u8> {
        self.0.recv().expect("the thread that reads ends only with the process")
    }
}

fn decode<'a, T: Deserialize<'a>>(message: &'a [u8]) -> T {
    postcard::from_bytes(message).expect("the importer and the command are of different engines")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_found_after_any_amount_of_printing() {
        let around_a_piece = (1 << 16) - MARK.len() - 1..(1 << 16) + 2;
        for length in (0..3).chain(around_a_piece) {
            let noise = ["a line\n", &"x".repeat(length)].concat();
            let (mut stream, mut printed) = (Vec::from(noise.as_str()), Vec::new());
            send(&mut stream, &"hello\n").unwrap();
            stream.extend(b"last");

            let stream = &mut &stream[..];
            assert_eq!(decode::<&str>(&receive(stream, &mut printed).unwrap()), "hello\n");
            assert!(receive(stream, &mut printed).is_err());
            assert!(printed == (noise + "last").as_bytes(), "{length}");
        }
    }

    #[test]
    fn a_message_past_the_limit_is_refused_unread() {
        let stream = [MARK, &u64::MAX.to_le_bytes()].concat();
        let error = receive(&mut &stream[..], &mut io::sink()).unwrap_err();
        assert!(error.to_string().contains("over the limit"), "{error}");
    }
}
