//! Says where two trees differ.

use destructure_engine::state::State;

use super::path::{Path, Step};
use super::tree::Value;
use crate::remote::wire::{Bytes, Text};

/// A field that two trees do not agree on.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Difference {
    /// Which.
    pub path: Path,
    /// What it is in each tree that has it.
    pub values: [Option<Text>; 2],
}

impl Value {
    /// In the order of this one's fields. A list that is longer in one differs in its last items.
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let mut found = Vec::new();
        compare([Some(self), Some(other)], &mut Vec::new(), &mut found);
        found
    }
}

fn compare(pair: [Option<&Value>; 2], steps: &mut Vec<Step>, found: &mut Vec<Difference>) {
    let mut descend = |step, pair| {
        steps.push(step);
        compare(pair, steps, found);
        steps.pop();
    };
    match pair {
        [a, b] if a == b => {}
        [Some(a @ Value::Number(..)), Some(b)] if a.to_fraction() == b.to_fraction() => {}
        [Some(a), Some(b)] if have_same_shape(a, b) => {
            for (step, child) in a.children() {
                descend(step.clone(), [Some(child), b.child(&step)]);
            }
            for (step, child) in b.children().filter(|(step, _)| a.child(step).is_none()) {
                descend(step, [None, Some(child)]);
            }
        }
        [Some(Value::Bytes(_, Bytes(a))), Some(Value::Bytes(_, Bytes(b)))] => {
            if let Some(at) = (0..a.len().max(b.len())).find(|&at| a.get(at) != b.get(at)) {
                let path = steps.iter().cloned().chain([Step::Item(at as u32)]).collect();
                let values = [a, b].map(|it| it.get(at).map(|byte| Text(format!("{byte:#04x}"))));
                found.push(Difference { path, values });
            }
        }
        _ => found.push(Difference {
            path: steps.iter().cloned().collect(),
            values: pair.map(|value| value.map(|value| Text(value.to_string()))),
        }),
    }
}

fn have_same_shape(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(_), Value::List(_)) | (Value::Struct(..), Value::Struct(..)) => true,
        _ => a.variant().is_some() && a.variant() == b.variant(),
    }
}

/// Names the first difference between two machines, each of which is such as `on the GBA`.
pub fn explain(differences: &[Difference], machines: [&str; 2]) -> Option<String> {
    let (Difference { path, values }, others) = differences.split_first()?;
    let [first, second] = values.each_ref().map(|it| it.as_ref().map_or("missing", |it| &it.0));
    let more = match others.len() {
        0 => String::new(),
        1 => "; 1 more field differs".into(),
        count => format!("; {count} more fields differ"),
    };
    Some(format!("`{path}` is {first} {}, and {second} {}{more}", machines[0], machines[1]))
}
