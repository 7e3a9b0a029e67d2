//! Shows the ids in a game's state as the names of their assets.

use std::collections::HashMap;

use destructure_desktop::platform::remote::{Text, Value};
use destructure_engine::platform::named::NumberType;
use destructure_engine::state::Checksum;
use destructure_pack::Build;

/// By id, which is a hash: an ordinary number is all but never one.
pub struct Names(HashMap<i64, String>);

impl Names {
    pub fn of(build: &Build) -> Self {
        let id = |name: String| Checksum::EMPTY.with(name.as_bytes()).to_bits().into();
        let names = build.assets.iter();
        Self(names.map(|it| (id(format!("{}:{}", it.kind, it.name)), it.name.clone())).collect())
    }

    /// A field's value in words.
    pub fn show(&self, value: Option<Value>) -> String {
        value.map_or("nothing".into(), |mut value| {
            self.put_in(&mut value);
            value.to_string()
        })
    }

    pub fn put_in(&self, value: &mut Value) {
        match value {
            Value::Number(NumberType::U32, id) if let Some(name) = self.0.get(id) => {
                *value = Value::Text(Text(name.clone()));
            }
            Value::List(items) => items.0.iter_mut().for_each(|item| self.put_in(item)),
            Value::Struct(_, fields) | Value::Variant(_, _, fields) => {
                fields.0.iter_mut().for_each(|(_, field)| self.put_in(field));
            }
            _ => {}
        }
    }
}
