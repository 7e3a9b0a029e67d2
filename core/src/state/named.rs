//! A state by the names of its fields, for tools. A ROM calls none of this, so it has none of it.

use core::any::type_name;

use super::{ReadError, Sink, State};

/// Where [`State::write_named`] writes. An `impl` by hand only passes it on.
pub trait NamedSink: NodeSink {}

/// Where [`State::read_named`] reads. An `impl` by hand only passes it on.
pub trait NamedSource: NodeSource {}

/// What a [`NamedSink`] does.
pub trait NodeSink {
    /// Takes the value. It is called once for each.
    fn put_node(&mut self, node: Node<'_>);
}

/// What a [`NamedSource`] does. It is at one value, and makes up an answer if that is not of the kind
/// that is asked for.
pub trait NodeSource {
    /// The bits of a number of this type.
    fn number(&mut self, kind: NumberType) -> i64;
    /// True or false.
    fn bool(&mut self) -> bool;
    /// A string.
    fn text(&mut self) -> &str;
    /// Offers bytes, the best first, until some are accepted.
    fn bytes(&mut self, type_name: &str, accept: &mut dyn FnMut(&[u8]) -> bool);
    /// How many items a list has.
    fn count(&mut self) -> usize;
    /// Which of these variants it is.
    fn variant(&mut self, names: &[&str]) -> usize;
    /// Goes down to a field.
    fn enter_field(&mut self, name: &str);
    /// Goes down to an item.
    fn enter_item(&mut self, index: usize);
    /// Goes back up.
    fn leave(&mut self);
}

/// A [`State`] of any type.
pub trait Named {
    /// Does [`State::write_named`].
    fn write_to(&self, out: &mut dyn NamedSink);
}

impl<T: State> Named for T {
    fn write_to(&self, out: &mut dyn NamedSink) {
        self.write_named(out);
    }
}

/// Values with their names, which in a tuple are `0`, `1` and so on.
pub type Fields<'a> = &'a [(&'static str, &'a dyn Named)];

/// One value, and the way to those that are in it.
pub enum Node<'a> {
    /// Its type, and its bits.
    Number(NumberType, i64),
    /// True or false.
    Bool(bool),
    /// A string.
    Text(&'a str),
    /// The name of a type that does not describe itself, and what writes its bytes.
    Bytes(&'static str, &'a dyn Fn(Callback<'_>)),
    /// The items of an array or a list.
    List(&'a mut dyn Iterator<Item = &'a dyn Named>),
    /// A type's name, and its fields.
    Struct(&'static str, Fields<'a>),
    /// The names of an enum's variants, which of them this is, and its fields.
    Variant(&'static [&'static str], usize, Fields<'a>),
}

/// A sink that gives its bytes to a function, so that a type needs one `write` for all of them.
pub struct Callback<'a>(pub &'a mut dyn FnMut(&[u8]));

impl Sink for Callback<'_> {
    #[inline(never)]
    fn put(&mut self, bytes: &[u8]) {
        (self.0)(bytes);
    }
}

/// The type of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[expect(missing_docs, reason = "each is named after its type")]
pub enum NumberType {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    Fix,
}

/// Writes a `T` that has these fields.
pub fn write_struct<T>(out: &mut dyn NamedSink, fields: Fields<'_>) {
    out.put_node(Node::Struct(type_name::<T>(), fields));
}

/// Reads a field of a struct or of a variant.
pub fn read_field<T: State>(input: &mut dyn NamedSource, name: &str) -> Result<T, ReadError> {
    input.enter_field(name);
    let value = T::read_named(input);
    input.leave();
    value
}

pub(crate) fn write_items<T: State>(out: &mut dyn NamedSink, items: &[T]) {
    out.put_node(Node::List(&mut items.iter().map(|item| item as _)));
}

pub(super) fn read_item<T: State>(
    input: &mut dyn NamedSource,
    index: usize,
) -> Result<T, ReadError> {
    input.enter_item(index);
    let value = T::read_named(input);
    input.leave();
    value
}
