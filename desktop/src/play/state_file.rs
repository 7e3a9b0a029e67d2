//! Writes `--state`: the whole state as JSON, in the shapes that serde would give it.

use std::io::{self, Write};

use destructure_engine::platform::named::NumberType;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::remote::{Bytes, Fields, Sequence, Text, Value};

const FORMAT: u32 = 1;

/// `state` is that of a whole simulation.
pub fn write(mut out: impl Write, state: &Value) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut out, &File(state))?;
    writeln!(out)
}

struct File<'a>(&'a Value);

impl Serialize for File<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("format", &FORMAT)?;
        for (step, value) in self.0.children() {
            map.serialize_entry(&step.to_string(), value)?;
        }
        map.end()
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(NumberType::Fix, _) => self.to_f64().serialize(out),
            &Self::Number(NumberType::U64, bits) => out.serialize_u64(bits as u64),
            &Self::Number(_, bits) => out.serialize_i64(bits),
            &Self::Bool(is_so) => out.serialize_bool(is_so),
            Self::Text(Text(text)) => out.serialize_str(text),
            Self::Bytes(_, Bytes(bytes)) => out.collect_seq(bytes),
            Self::List(Sequence(items)) => out.collect_seq(items),
            Self::Struct(_, fields) => Contents(fields).serialize(out),
            Self::Variant(Sequence(names), _, fields) => match self.variant() {
                _ if names.iter().map(|it| &it.0).eq(["None", "Some"]) => {
                    Contents(fields).serialize(out)
                }
                name if fields.0.is_empty() => name.serialize(out),
                name => out.collect_map([(name.unwrap_or_default(), Contents(fields))]),
            },
        }
    }
}

/// A struct's or a variant's: nothing, what it wraps, an array for a tuple, or an object.
struct Contents<'a>(&'a Fields);

impl Serialize for Contents<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Sequence(fields) = self.0;
        match &fields[..] {
            [] => out.serialize_unit(),
            [(name, inner)] if name.0 == "0" => inner.serialize(out),
            [(name, _), ..] if name.0 == "0" => out.collect_seq(fields.iter().map(|it| &it.1)),
            _ => out.collect_map(fields.iter().map(|(name, value)| (&name.0, value))),
        }
    }
}

#[cfg(test)]
mod tests {
    use destructure_engine::prelude::*;
    use destructure_engine::ui::TextBuffer;

    use super::*;

    #[derive(State)]
    enum Mode {
        Idle,
        Carrying(u8),
        Flying { speed: Fix },
    }

    #[derive(State)]
    struct Score(u64);

    #[derive(State)]
    struct Game {
        score: Score,
        modes: [Mode; 3],
        doors: (Option<bool>, Option<i8>),
        name: TextBuffer<8>,
        by_hand: Bytes,
    }

    #[derive(State)]
    struct Whole {
        game: Game,
    }

    #[test]
    fn format_1_stays_as_it_is() {
        let game = Game {
            score: Score(u64::MAX),
            modes: [Mode::Idle, Mode::Carrying(2), Mode::Flying { speed: Fix::from_bits(-4097) }],
            doors: (None, Some(-3)),
            name: TextBuffer::new("\"Zoë\"\n"),
            by_hand: Bytes(vec![9]),
        };
        let mut text = Vec::new();
        write(&mut text, &Value::of(&Whole { game })).unwrap();
        text.retain(|byte| !byte.is_ascii_whitespace());
        let frozen = concat!(
            r#"{"format":1,"game":{"score":18446744073709551615,"#,
            r#""modes":["Idle",{"Carrying":2},{"Flying":{"speed":-1.000244140625}}],"#,
            r#""doors":[null,-3],"name":"\"Zoë\"\n","by_hand":[1,0,0,0,9]}}"#
        );
        assert_eq!(String::from_utf8(text).unwrap(), frozen);
    }
}
