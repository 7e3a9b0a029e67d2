//! Finds and replaces the engine's values inside a game's own state, with no help from the game.
//!
//! A game keeps its characters and their tunings where it likes. But its state can be written and
//! read back, and in those bytes a character begins with its body's id and rectangle, and a tuning
//! is its record in the pack. Both are far too long to occur by chance.

use destructure_engine::character::Character;
use destructure_engine::math::Rect;
use destructure_engine::physics::BodyId;
use destructure_engine::state::{Reader, State};
use destructure_format::to_bytes;

/// Replaces each `(old, new)` in the game's bytes. If the result is not a valid `G`, does nothing.
pub fn replace<G: State>(game: &mut G, pairs: &[(&[u8], &[u8])]) {
    let before = to_bytes(game);
    let (mut rest, mut after) = (&before[..], Vec::new());
    while let Some(first) = rest.get(..1) {
        let pair = pairs.iter().find(|(old, _)| !old.is_empty() && rest.starts_with(old));
        let &(old, new) = pair.unwrap_or(&(first, first));
        after.extend(new);
        rest = &rest[old.len()..];
    }
    let mut reader = Reader::new(&after);
    if after != before
        && let Ok(swapped) = reader.read()
        && reader.rest().is_empty()
    {
        *game = swapped;
    }
}

/// The bytes of the character that has this body.
pub fn character(game: &impl State, body: BodyId, rect: Rect) -> Option<Vec<u8>> {
    let (state, start) = (to_bytes(game), to_bytes(&(body, rect)));
    let at = state.windows(start.len()).position(|bytes| bytes == start)?;
    Reader::new(&state[at..]).read::<Character>().ok().map(|character| to_bytes(&character))
}

/// A character's bytes, with another body or place.
pub fn with_body(character: &[u8], body: BodyId, rect: Rect) -> Vec<u8> {
    let mut bytes = to_bytes(&(body, rect));
    bytes.extend(&character[bytes.len()..]);
    bytes
}
