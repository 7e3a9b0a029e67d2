//! The tree itself: finding things in it, and showing them.

use std::fmt;
use std::ops::RangeInclusive;

use destructure_engine::math::Fix;
use destructure_engine::platform::named::NumberType;
use destructure_engine::state::State;

use super::path::{Path, Step};
use crate::remote::wire::{Bytes, Sequence, Text};

/// Names and values, in the order that they are declared.
pub type Fields = Sequence<(Text, Value)>;

/// Any `State`.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub enum Value {
    /// Its type, and its bits.
    Number(NumberType, i64),
    /// True or false.
    Bool(bool),
    /// A string.
    Text(Text),
    /// The name of a type whose `impl State` is written by hand, and its bytes.
    Bytes(Text, Bytes),
    /// An array or a list.
    List(Sequence<Self>),
    /// A type's name, which a tuple lacks, and its fields.
    Struct(Text, Fields),
    /// The names of an enum's variants, which of them this is, and its fields.
    Variant(Sequence<Text>, u8, Fields),
}

/// How many of a value's fields, or of its bytes, fit on a line.
const SHOWN_FIELDS: usize = 4;
const SHOWN_BYTES: usize = 16;

impl Value {
    /// The value that is one step down.
    pub fn child(&self, step: &Step) -> Option<&Self> {
        match (self, step) {
            (Self::List(items), &Step::Item(index)) => items.0.get(index as usize),
            _ => self.field(step.name()?),
        }
    }

    pub(super) fn field(&self, name: &str) -> Option<&Self> {
        self.fields().iter().find(|(its, _)| its.0 == name).map(|(_, value)| value)
    }

    fn fields(&self) -> &[(Text, Self)] {
        match self {
            Self::Struct(_, fields) | Self::Variant(_, _, fields) => &fields.0,
            _ => &[],
        }
    }

    /// Its items, if it is a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { &items.0 } else { &[] }
    }

    /// What it wraps, if it is a newtype or a variant such as `Some`.
    pub fn inner(&self) -> Option<&Self> {
        self.field("0").filter(|_| self.fields().len() == 1)
    }

    /// Every value that is one step down.
    pub fn children(&self) -> impl Iterator<Item = (Step, &Self)> {
        let wraps = self.inner().is_some();
        let step = move |name: &Text| if wraps { Step::Inner } else { Step::Field(name.clone()) };
        let fields = self.fields().iter().map(move |(name, value)| (step(name), value));
        fields.chain((0..).map(Step::Item).zip(self.items()))
    }

    /// The value at the end of a path.
    pub fn get(&self, path: &Path) -> Option<&Self> {
        path.steps().iter().try_fold(self, Self::child)
    }

    /// The same, to change it.
    pub fn get_mut(&mut self, path: &Path) -> Option<&mut Self> {
        path.steps().iter().try_fold(self, |value, step| match (value, step) {
            (Self::List(items), &Step::Item(index)) => items.0.get_mut(index as usize),
            (Self::Struct(_, fields) | Self::Variant(_, _, fields), _) => {
                let field = fields.0.iter_mut().find(|(name, _)| Some(&*name.0) == step.name());
                field.map(|(_, value)| value)
            }
            _ => None,
        })
    }

    /// The outermost values for which `is_wanted` holds, in order.
    pub fn find(&self, is_wanted: impl Fn(&[Step], &Self) -> bool) -> Vec<(Path, &Self)> {
        fn visit<'a>(
            value: &'a Value,
            steps: &mut Vec<Step>,
            take: &mut dyn FnMut(&[Step], &'a Value) -> bool,
        ) {
            if !take(steps, value) {
                for (step, child) in value.children() {
                    steps.push(step);
                    visit(child, steps, take);
                    steps.pop();
                }
            }
        }
        let mut found = Vec::new();
        visit(self, &mut Vec::new(), &mut |steps, value| {
            let is_taken = is_wanted(steps, value);
            found.extend(is_taken.then(|| (steps.iter().cloned().collect(), value)));
            is_taken
        });
        found
    }

    /// Whether it was made from a `T`, which must be a struct.
    pub fn is<T>(&self) -> bool {
        matches!(self, Self::Struct(name, _) if name.0 == std::any::type_name::<T>())
    }

    /// The name of its variant, if it is of an enum.
    pub fn variant(&self) -> Option<&str> {
        let Self::Variant(names, index, _) = self else { return None };
        names.0.get(usize::from(*index)).map(|name| &*name.0)
    }

    /// As a plot shows it: a list is its length, and a variant its place in the enum.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Number(..) => self.to_fraction().map(|it| it as f64 / ONE as f64),
            &Self::Bool(is_so) => Some(is_so.into()),
            Self::List(items) => Some(items.0.len() as f64),
            &Self::Variant(_, index, _) => Some(index.into()),
            _ => self.inner()?.to_f64(),
        }
    }

    /// The number of this type that is nearest.
    pub fn nearest(kind: NumberType, number: f64) -> Self {
        let (range, step) = bits_of(kind);
        let bits = (number * (ONE / step) as f64).round() as i128;
        Self::Number(kind, bits.clamp(*range.start(), *range.end()) as i64)
    }

    /// A number of any type exactly, in parts of [`ONE`].
    pub(super) fn to_fraction(&self) -> Option<i128> {
        match *self {
            Self::Number(NumberType::U64, bits) => Some(i128::from(bits as u64) * ONE),
            Self::Number(kind, bits) => Some(i128::from(bits) * bits_of(kind).1),
            _ => None,
        }
    }

    /// Its type, as far as that is known, with no module before it.
    pub fn type_name(&self) -> String {
        match self {
            Self::Number(NumberType::Fix, _) => "Fix".into(),
            Self::Number(kind, _) => format!("{kind:?}").to_lowercase(),
            Self::Bool(_) => "bool".into(),
            Self::Text(_) => "text".into(),
            Self::List(_) => "list".into(),
            Self::Variant(..) => "enum".into(),
            Self::Struct(name, _) if name.0.is_empty() => "tuple".into(),
            Self::Bytes(name, _) | Self::Struct(name, _) => {
                let path = name.0.split('<').next().unwrap_or_default();
                path.rsplit("::").next().unwrap_or_default().into()
            }
        }
    }

    /// Whether it is one word or one number.
    fn is_simple(&self) -> bool {
        match self {
            Self::List(_) | Self::Bytes(..) => false,
            _ => self.inner().map_or(self.fields().is_empty(), Self::is_simple),
        }
    }
}

/// What 1 is in a `Fix`'s bits.
const ONE: i128 = Fix::ONE.to_bits() as i128;

/// The bits that a type can have, and how many parts of [`ONE`] each is worth.
pub(super) fn bits_of(kind: NumberType) -> (RangeInclusive<i128>, i128) {
    let (unsigned, signed) =
        (|n: u32| 0..=(1 << n) - 1, |n: u32| -1 << (n - 1)..=(1 << (n - 1)) - 1);
    match kind {
        NumberType::U8 => (unsigned(8), ONE),
        NumberType::U16 => (unsigned(16), ONE),
        NumberType::U32 => (unsigned(32), ONE),
        NumberType::U64 => (unsigned(64), ONE),
        NumberType::I8 => (signed(8), ONE),
        NumberType::I16 => (signed(16), ONE),
        NumberType::I32 => (signed(32), ONE),
        NumberType::I64 => (signed(64), ONE),
        NumberType::Fix => (signed(32), 1),
    }
}

/// One short line. What is large is only named.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = self.fields();
        match (self, self.inner()) {
            (&Self::Number(NumberType::Fix, bits), _) => Fix::from_bits(bits as i32).fmt(f),
            (&Self::Number(NumberType::U64, bits), _) => (bits as u64).fmt(f),
            (Self::Number(_, bits), _) => bits.fmt(f),
            (Self::Bool(is_so), _) => is_so.fmt(f),
            (Self::Text(Text(text)), _) => write!(f, "{text:?}"),
            (Self::Bytes(_, Bytes(bytes)), _) => {
                let more = if bytes.len() > SHOWN_BYTES { "…" } else { "" };
                write!(f, "bytes {}{more}", hex::encode(&bytes[..bytes.len().min(SHOWN_BYTES)]))
            }
            (Self::List(Sequence(items)), _) if items.len() == 1 => f.write_str("1 item"),
            (Self::List(Sequence(items)), _) => write!(f, "{} items", items.len()),
            (Self::Variant(..), inner) => {
                f.write_str(self.variant().unwrap_or_default())?;
                inner.map_or(Ok(()), |inner| write!(f, "({inner})"))
            }
            (Self::Struct(..), Some(inner)) => inner.fmt(f),
            _ if (1..=SHOWN_FIELDS).contains(&fields.len())
                && fields.iter().all(|(_, value)| value.is_simple()) =>
            {
                let values = Vec::from_iter(fields.iter().map(|(_, value)| value.to_string()));
                write!(f, "({})", values.join(", "))
            }
            _ => f.write_str(&self.type_name()),
        }
    }
}
