//! A command that a script gives the game, and its arguments.

use super::record::ARGUMENT_BYTES;
use crate::assets::{AssetId, CommandId};
use crate::state::{Reader, State};

/// What a script asks of the game with `<<give key 2>>`.
///
/// ```
/// # use destructure_engine::assets::{CommandId, SpriteId};
/// # fn hear(command: destructure_engine::story::Command) {
/// if command.id() == CommandId::named("give") {
///     let (item, count) = (command.asset::<SpriteId>(0), command.number(1).unwrap_or(1));
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Command {
    id: CommandId,
    /// One after another: [`NUMBER`] and a number, or a word's length and its bytes. Then zeros.
    arguments: [u8; ARGUMENT_BYTES],
}

const NUMBER: u8 = u8::MAX;

impl Command {
    /// Which command it is.
    pub const fn id(&self) -> CommandId {
        self.id
    }

    /// An argument, counting from 0, if it is a number or an expression. `true` is 1.
    pub fn number(&self, index: usize) -> Option<i32> {
        let (tag, bytes) = self.argument(index)?;
        Reader::new(bytes).read().ok().filter(|_| tag == NUMBER)
    }

    /// An argument, counting from 0, if it is a word.
    pub fn word(&self, index: usize) -> Option<&str> {
        let (tag, bytes) = self.argument(index)?;
        str::from_utf8(bytes).ok().filter(|_| tag != NUMBER)
    }

    /// The id of the asset that a word names. The pack may have no such asset.
    pub fn asset<Id: AssetId>(&self, index: usize) -> Option<Id> {
        self.word(index).map(Id::from_name)
    }

    fn argument(&self, index: usize) -> Option<(u8, &[u8])> {
        let mut rest = Reader::new(&self.arguments);
        let mut arguments = core::iter::from_fn(|| {
            let tag = rest.read().ok().filter(|&tag: &u8| tag != 0)?;
            Some((tag, rest.bytes(if tag == NUMBER { 4 } else { tag.into() }).ok()?))
        });
        arguments.nth(index)
    }
}

/// The arguments of a command that is about to be given.
pub(super) struct Arguments {
    bytes: [u8; ARGUMENT_BYTES],
    used: usize,
}

impl Arguments {
    pub const NONE: Self = Self { bytes: [0; ARGUMENT_BYTES], used: 0 };

    pub fn add_number(&mut self, number: i32) -> Option<()> {
        self.add(NUMBER, &number.to_le_bytes())
    }

    pub fn add_word(&mut self, word: &[u8]) -> Option<()> {
        self.add(word.len() as u8, word)
    }

    pub const fn into_command(self, id: CommandId) -> Command {
        Command { id, arguments: self.bytes }
    }

    fn add(&mut self, tag: u8, bytes: &[u8]) -> Option<()> {
        let room = self.bytes.get_mut(self.used..=self.used + bytes.len())?;
        room[0] = tag;
        room[1..].copy_from_slice(bytes);
        self.used += room.len();
        Some(())
    }
}
