//! Lays a tree out as rows: those that are open, or those that a search finds.

use std::collections::HashSet;

use destructure_desktop::platform::remote::{Path, Step, Value};

/// A field, or an item of a list.
pub struct Row<'a> {
    pub name: String,
    pub depth: usize,
    /// Its value, what that wraps, and so on. They share the row.
    layers: Vec<(Path, &'a Value)>,
}

impl<'a> Row<'a> {
    fn new(name: String, depth: usize, path: Path, value: &'a Value) -> Self {
        let unwrap = |(path, value): &(Path, &'a Value)| {
            value.inner().map(|inner| (path.join(Step::Inner), inner))
        };
        Self { name, depth, layers: std::iter::successors(Some((path, value)), unwrap).collect() }
    }

    pub fn layers(&self) -> &[(Path, &'a Value)] {
        &self.layers
    }

    /// The innermost value, whose fields are the rows under this one.
    pub fn content(&self) -> &(Path, &'a Value) {
        &self.layers[self.layers.len() - 1]
    }

    pub fn can_open(&self) -> bool {
        self.content().1.children().next().is_some()
    }

    fn add_children(&self, depth: usize, open: &HashSet<Path>, rows: &mut Vec<Self>) {
        let (path, value) = self.content();
        for (step, child) in value.children() {
            Self::new(step.to_string(), depth, path.join(step), child).add(open, rows);
        }
    }

    fn add(self, open: &HashSet<Path>, rows: &mut Vec<Self>) {
        let mut below = Vec::new();
        if open.contains(&self.content().0) {
            self.add_children(self.depth + 1, open, &mut below);
        }
        rows.push(self);
        rows.append(&mut below);
    }
}

/// With a search, the top rows are the fields whose names have it, under their whole paths.
pub fn rows<'a>(game: &'a Value, open: &HashSet<Path>, search: &str) -> Vec<Row<'a>> {
    let (root, mut rows) = (Row::new("game".into(), 0, Path::ROOT, game), Vec::new());
    if !search.is_empty() {
        let is_found = |steps: &[Step], _: &Value| match steps.last() {
            Some(Step::Field(name)) => name.0.to_lowercase().contains(search),
            _ => false,
        };
        for (path, value) in game.find(is_found) {
            Row::new(path.to_string(), 0, path, value).add(open, &mut rows);
        }
    } else if root.can_open() && root.layers.iter().all(|(_, value)| value.variant().is_none()) {
        root.add_children(0, open, &mut rows);
    } else {
        // A game that is an enum, or only bytes, needs a row to show that on.
        root.add(open, &mut rows);
    }
    rows
}
