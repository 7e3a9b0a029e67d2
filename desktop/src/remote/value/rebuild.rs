//! Makes a `State` from a tree, which another build of the game may have written.

use destructure_engine::platform::named::{NodeSource, NumberType};
use destructure_engine::state::{NamedSource, ReadError, State};

use super::tree::{Value, bits_of};
use crate::remote::wire::{Bytes, Text};

impl Value {
    /// The `T` that has these values, field by field.
    ///
    /// A field that the tree lacks, or whose value its type cannot hold, is taken from `defaults`.
    /// If that lacks it too, it is zero, false, empty, or the first variant.
    pub fn rebuild<T: State>(&self, defaults: Option<&Self>) -> Result<T, ReadError> {
        T::read_named(&mut Cursor { here: [Some(self), defaults], above: Vec::new() })
    }
}

/// The same place in the tree and in the defaults.
type Place<'a> = [Option<&'a Value>; 2];

struct Cursor<'a> {
    here: Place<'a>,
    above: Vec<Place<'a>>,
}

impl<'a> Cursor<'a> {
    fn first<T>(&self, convert: impl FnMut(&'a Value) -> Option<T>) -> Option<T> {
        self.here.into_iter().flatten().find_map(convert)
    }

    fn enter(&mut self, place: Place<'a>) {
        self.above.push(std::mem::replace(&mut self.here, place));
    }
}

impl NamedSource for Cursor<'_> {}

impl NodeSource for Cursor<'_> {
    fn number(&mut self, kind: NumberType) -> i64 {
        let (range, step) = bits_of(kind);
        let exactly = |value: &Value| {
            let whole = value.to_fraction().filter(|fraction| fraction % step == 0)?;
            Some(whole / step).filter(|bits| range.contains(bits))
        };
        self.first(exactly).unwrap_or(0) as i64
    }

    fn bool(&mut self) -> bool {
        self.first(|value| if let &Value::Bool(is_so) = value { Some(is_so) } else { None })
            .unwrap_or_default()
    }

    fn text(&mut self) -> &str {
        self.first(|value| if let Value::Text(Text(text)) = value { Some(&**text) } else { None })
            .unwrap_or_default()
    }

    fn bytes(&mut self, type_name: &str, accept: &mut dyn FnMut(&[u8]) -> bool) {
        self.first(|value| match value {
            Value::Bytes(name, Bytes(bytes)) if name.0 == type_name => accept(bytes).then_some(()),
            _ => None,
        });
    }

    fn count(&mut self) -> usize {
        self.first(|value| matches!(value, Value::List(_)).then(|| value.items().len()))
            .unwrap_or_default()
    }

    fn variant(&mut self, names: &[&str]) -> usize {
        let place = |value: &Value| names.iter().position(|&name| Some(name) == value.variant());
        let chosen = self.first(place).unwrap_or_default();
        // Another variant's fields mean nothing to this one.
        self.here = self.here.map(|value| value.filter(|value| place(value) == Some(chosen)));
        chosen
    }

    fn enter_field(&mut self, name: &str) {
        self.enter(self.here.map(|value| value?.field(name)));
    }

    fn enter_item(&mut self, index: usize) {
        let [items, defaults] = self.here.map(|value| value.map_or(&[][..], Value::items));
        // Any item is a better default than none.
        self.enter([items.get(index), defaults.get(index).or(defaults.last())]);
    }

    fn leave(&mut self) {
        self.here = self.above.pop().unwrap_or_default();
    }
}
