//! The way from a value to one that is in it.

use std::fmt;

use destructure_engine::state::State;

use crate::remote::wire::{Sequence, Text};

/// One level down.
#[derive(Clone, Debug, PartialEq, Eq, Hash, State)]
pub enum Step {
    /// To a field of a struct or of a variant.
    Field(Text),
    /// To an item of a list.
    Item(u32),
    /// To what a newtype or a variant such as `Some` wraps. It is not shown.
    Inner,
}

/// Such as `bats[2].speed`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, State)]
pub struct Path(Sequence<Step>);

impl Step {
    /// To the field of this name.
    pub fn field(name: &str) -> Self {
        Self::Field(Text(name.into()))
    }

    /// The field that it leads to, unless it leads to an item.
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Field(Text(name)) => Some(name),
            Self::Item(_) => None,
            Self::Inner => Some("0"),
        }
    }
}

impl Path {
    /// To the value itself.
    pub const ROOT: Self = Self(Sequence(Vec::new()));

    /// From the top down.
    pub fn steps(&self) -> &[Step] {
        &self.0.0
    }

    /// One step further.
    #[must_use]
    pub fn join(&self, step: Step) -> Self {
        self.steps().iter().cloned().chain([step]).collect()
    }
}

impl FromIterator<Step> for Path {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(Sequence(steps.into_iter().collect()))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(Text(name)) => f.write_str(name),
            Self::Item(index) => write!(f, "[{index}]"),
            Self::Inner => Ok(()),
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = self.steps().iter().filter(|step| **step != Step::Inner);
        let Some(first) = steps.next() else { return f.write_str("game") };
        write!(f, "{first}")?;
        steps.try_for_each(|step| match step {
            Step::Field(_) => write!(f, ".{step}"),
            _ => write!(f, "{step}"),
        })
    }
}
