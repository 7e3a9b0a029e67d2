//! Makes the tree of a `State`.

use destructure_engine::platform::SimulationAccess;
use destructure_engine::platform::named::{self, Callback, Named, Node, NodeSink};
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::state::NamedSink;

use super::path::Step;
use super::tree::{Fields, Value};
use crate::remote::wire::{Bytes, Sequence, Text};

impl Value {
    /// The tree of any `State`.
    pub fn of(state: &dyn Named) -> Self {
        Self::written(|out| state.write_to(out))
    }

    /// All of a game's state, with its own under `game`.
    pub fn of_simulation<G: Game>(simulation: &Simulation<G>) -> Self {
        Self::written(|out| SimulationAccess::write_named(simulation, out))
    }

    /// The tree of one part, at the cost of that part alone.
    pub fn at(state: &dyn Named, steps: &[Step]) -> Option<Self> {
        let mut finder = Finder { steps, found: None };
        state.write_to(&mut finder);
        finder.found
    }

    fn written(write: impl FnOnce(&mut dyn NamedSink)) -> Self {
        let mut finder = Finder { steps: &[], found: None };
        write(&mut finder);
        finder.found.unwrap_or(Self::Struct(Text(String::new()), Sequence(Vec::new())))
    }

    fn of_node(node: Node<'_>) -> Self {
        let text = |text: &str| Text(text.into());
        let all = |fields: named::Fields<'_>| -> Fields {
            Sequence(fields.iter().map(|&(name, value)| (text(name), Self::of(value))).collect())
        };
        match node {
            Node::Number(kind, bits) => Self::Number(kind, bits),
            Node::Bool(is_so) => Self::Bool(is_so),
            Node::Text(words) => Self::Text(text(words)),
            Node::Bytes(type_name, write) => {
                let mut bytes = Vec::new();
                write(Callback(&mut |some| bytes.extend(some)));
                Self::Bytes(text(type_name), Bytes(bytes))
            }
            Node::List(items) => Self::List(Sequence(items.map(Self::of).collect())),
            Node::Struct(type_name, fields) => Self::Struct(text(type_name), all(fields)),
            Node::Variant(names, index, fields) => {
                let names = Sequence(names.iter().copied().map(text).collect());
                Self::Variant(names, index as u8, all(fields))
            }
        }
    }
}

/// Goes down some steps, and makes the tree of what is there.
struct Finder<'a> {
    steps: &'a [Step],
    found: Option<Value>,
}

impl NamedSink for Finder<'_> {}

impl NodeSink for Finder<'_> {
    fn put_node(&mut self, node: Node<'_>) {
        let [step, rest @ ..] = self.steps else {
            self.found = Some(Value::of_node(node));
            return;
        };
        let child = match (node, step) {
            (Node::List(items), &Step::Item(index)) => items.nth(index as usize),
            (Node::Struct(_, fields) | Node::Variant(_, _, fields), _) => {
                fields.iter().find(|(name, _)| Some(*name) == step.name()).map(|field| field.1)
            }
            _ => None,
        };
        self.found = child.and_then(|child| Value::at(child, rest));
    }
}
