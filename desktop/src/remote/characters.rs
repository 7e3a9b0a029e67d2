//! Finds the `Character` that has a body, wherever a game keeps it, and puts another in its place.

use std::ops::Range;

use anyhow::{Context, Result};
use destructure_engine::character::Character;
use destructure_engine::math::Rect;
use destructure_engine::physics::{Body, BodyId};
use destructure_engine::state::{Reader, State};
use destructure_format::to_bytes;

use super::fields;
use super::value::{Path, Step, Value};
use super::wire::Bytes;

/// A character in a game's own state.
pub struct Kept {
    pub character: Character,
    path: Path,
    /// Which of the bytes there it is, if a hand-written `impl State` holds it.
    within: Option<Range<usize>>,
}

impl Kept {
    pub fn find(game: &impl State, body: Body<'_>) -> Option<Self> {
        let tree = Value::of(game);
        let candidates = tree.find(|_, it| it.is::<Character>() || matches!(it, Value::Bytes(..)));
        candidates.into_iter().find_map(|(path, value)| {
            let (character, within) = match value {
                Value::Bytes(_, Bytes(bytes)) => among(bytes, body).map(|it| (it.0, Some(it.1)))?,
                _ => (value.rebuild::<Character>(None).ok()?, None),
            };
            (character.body() == body.id()).then_some(Self { character, path, within })
        })
    }

    /// Puts a character here, and gives it this body and place.
    pub fn replace(
        &self,
        game: &mut impl State,
        character: &Character,
        body: BodyId,
        rect: Rect,
    ) -> Result<()> {
        let mut character = character.clone();
        let parts = [("body", Value::of(&body)), ("rect", Value::of(&rect))];
        let parts = parts.map(|(name, value)| (Path::ROOT.join(Step::field(name)), value));
        fields::replace(&mut character, parts.into())?;

        let mut value = Value::at(game, self.path.steps()).context("the character has gone")?;
        match (&mut value, self.within.clone()) {
            (Value::Bytes(_, Bytes(bytes)), Some(old)) => {
                drop(bytes.splice(old, to_bytes(&character)))
            }
            _ => value = Value::of(&character),
        }
        fields::replace(game, vec![(self.path.clone(), value)])
    }
}

/// A character's bytes begin with its body's id and rectangle, which no other character shares.
fn among(bytes: &[u8], body: Body<'_>) -> Option<(Character, Range<usize>)> {
    let start = to_bytes(&(body.id(), body.rect()));
    let at = bytes.windows(start.len()).position(|it| it == start)?;
    let mut reader = Reader::new(&bytes[at..]);
    Some((reader.read().ok()?, at..bytes.len() - reader.rest().len()))
}
