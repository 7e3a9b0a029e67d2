//! Stable ids. Saves hold them, so the texts that are hashed here must never change.

use std::collections::HashMap;

use destructure_engine::level::ObjectId;
use destructure_format::{stable_id, word};

use super::map::Identity;
use super::objects::Thing;
use super::pixel;

/// One for each thing. `level` is the level's iid, or else its name.
pub(super) fn of(things: &[Thing], level: &str) -> Vec<ObjectId> {
    let mut seen = HashMap::<String, u32>::new();
    let id = |Thing { object, class, .. }: &Thing| match &object.identity {
        Identity::Unique(iid) => stable_id(iid),
        Identity::Number if object.id != 0 => stable_id(&format!("{level}#{}", object.id)),
        Identity::Number | Identity::Place => {
            let [x, y] = object.shape.bounds().0.map(pixel);
            let text = format!("{level}#{}@{x},{y}", word(class));
            // Things of one class may lie on each other.
            let count = seen.entry(text.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count == 1 { stable_id(&text) } else { stable_id(&format!("{text}#{count}")) }
        }
    };
    things.iter().map(id).collect()
}
