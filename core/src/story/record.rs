//! What the compiler and the engine agree on. The records' layout is in `docs/formats.md`.

use crate::assets::{CommandId, DataId, FlagId, NodeId, Pack, SpriteId, TextId};
use crate::state::{Checksum, Reader, State};

/// The most options that one choice has.
pub const MAX_OPTIONS: usize = 12;
/// The most `{..}` values in a line. Its text marks them with the bytes from 1 up.
pub const MAX_VALUES: usize = 4;
/// The most numbers that an expression holds at once.
pub const MAX_STACK: usize = 16;
/// The room for a command's arguments. A number takes five bytes, and a word one more than its own.
pub const ARGUMENT_BYTES: usize = 44;
/// The record that lists the languages' ids, the source language's first.
pub const LANGUAGES: DataId = DataId::named("story languages");

/// An instruction of a node, for a machine with a stack of numbers.
///
/// Distances are in bytes from the end of the instruction. They lead only forward, so nothing but
/// [`Jump`](Self::Jump) can loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum Op {
    /// Pushes a number.
    Push(i32),
    /// Pushes a variable, or this number if it was never set.
    Get(FlagId, i32),
    /// Pops into a variable.
    Set(FlagId),
    /// Pops two numbers, and pushes the result.
    Apply(Operator),
    /// Goes forward.
    Skip(u16),
    /// Pops a number, and goes forward if it is 0.
    SkipUnless(u16),
    /// Shows the line of this number. Its values are the whole stack.
    Say(u16),
    /// Adds such a line to the coming choice, with the distance to what follows if it is chosen.
    Offer(u16, u16),
    /// Waits for a choice, if anything was offered.
    Choose,
    /// Pops an argument for the coming command.
    Number,
    /// Takes this many bytes, which follow, as an argument for the coming command.
    Word(u8),
    /// Gives the game a command.
    Run(CommandId),
    /// Pops how many ticks to wait.
    Wait,
    /// Goes to the start of a node.
    Jump(NodeId),
    /// Ends the script.
    Stop,
}

/// An operator of Yarn's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Xor,
}

impl Operator {
    /// Numbers stop at their limits, and dividing by 0 gives 0. Any number but 0 is true.
    pub fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
            Self::Xor => ((left != 0) != (right != 0)).into(),
        }
    }
}

/// A node's record.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Of the code alone, so that rewording a line does not disturb a script that is running.
    pub checksum: Checksum,
    pub code: &'static [u8],
    /// Where each line starts, counted from here, and then the lines.
    lines: &'static [u8],
}

/// A line as the pack holds it.
pub(super) struct Wording {
    pub portrait: Option<SpriteId>,
    pub speaker: Source,
    pub text: Source,
}

/// Text in the source language, not yet checked to be UTF-8, and the key of its translations.
pub(super) type Source = (TextId, &'static [u8]);

impl Node {
    pub fn open(assets: &Pack, id: NodeId) -> Option<Self> {
        let mut record = Reader::new(assets.record(id)?);
        let (checksum, code) = (record.read().ok()?, record.counted().ok()?);
        Some(Self { checksum, code, lines: record.rest() })
    }

    pub fn line(&self, number: u16) -> Option<Wording> {
        let from = |offset: usize| self.lines.get(offset..).map(Reader::new);
        let start = from(4 * usize::from(number))?.read::<u32>().ok()?;
        let mut line = from(start as usize)?;
        let portrait = line.read().ok()?;
        let mut source = || Some((line.read().ok()?, line.counted().ok()?));
        Some(Wording { portrait, speaker: source()?, text: source()? })
    }
}
