//! A line of dialogue or an option, in any language.

use core::fmt::{self, Display};

use super::language::Language;
use super::record::{MAX_VALUES, Node, Source, Wording};
use crate::assets::{NodeId, Pack, SpriteId};
use crate::state::State;

/// A line that a [`Script`](super::Script) has reached, or one of its options.
///
/// It holds its `{..}` values, and its words stay in the pack. So it can be kept while it shows, and
/// follows a change of language or a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Line {
    node: NodeId,
    number: u16,
    values: [i32; MAX_VALUES],
}

impl Line {
    /// The most bytes that a line's [`text`](Self::text) has, in any language.
    pub const MAX_BYTES: usize = 512;

    pub(super) fn new(node: NodeId, number: u16, stack: &[i32]) -> Self {
        let values = core::array::from_fn(|index| stack.get(index).copied().unwrap_or(0));
        Self { node, number, values }
    }

    /// Who says it.
    pub fn speaker(&self, assets: &Pack, language: Language) -> Option<&'static str> {
        let speaker = self.wording(assets)?.speaker;
        (!speaker.1.is_empty()).then(|| translated(speaker, assets, language))
    }

    /// The sprite that its `#portrait:` tag names, or else its speaker's, if the pack has that.
    pub fn portrait(&self, assets: &Pack) -> Option<SpriteId> {
        self.wording(assets)?.portrait
    }

    /// What is said, with its values filled in. It has [markup](crate::ui::Ui::rich).
    pub fn text(&self, assets: &Pack, language: Language) -> impl Display + use<> {
        let text = self.wording(assets).map_or("", |it| translated(it.text, assets, language));
        Filled { text, values: self.values }
    }

    fn wording(&self, assets: &Pack) -> Option<Wording> {
        Node::open(assets, self.node)?.line(self.number)
    }
}

fn translated((key, source): Source, assets: &Pack, language: Language) -> &'static str {
    language.find(assets, key).unwrap_or_else(|| str::from_utf8(source).unwrap_or_default())
}

struct Filled {
    text: &'static str,
    values: [i32; MAX_VALUES],
}

impl Display for Filled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = 0;
        for (at, byte) in self.text.bytes().enumerate() {
            if let Some(value) = self.values.get(usize::from(byte).wrapping_sub(1)) {
                write!(f, "{}{value}", &self.text[written..at])?;
                written = at + 1;
            }
        }
        f.write_str(&self.text[written..])
    }
}
