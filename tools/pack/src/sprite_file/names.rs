//! Gives each of a sprite's tags a name of its own.

use std::collections::{HashMap, HashSet};

use crate::identifiers::exact;
use crate::sheet::Animation;
use crate::{Diagnostic, Import};

/// Numbers the tags whose constant would be that of the sheet, of an earlier tag or of one of
/// `described`, the animations of its TOML file.
pub(super) fn tell_apart(tags: &mut [Animation], described: &[Animation], import: &mut Import<'_>) {
    const MOST_WARNINGS: usize = 12;
    let sheet = import.name();
    let constant = |name: &str| exact(&format!("{sheet}/{name}"));
    let mut taken = HashSet::from([exact(&sheet)]);
    taken.extend(described.iter().map(|it| constant(&it.name)));
    // Every other tag keeps its name, even one such as `idle_2`.
    let clashing = Vec::from_iter(tags.iter_mut().filter(|tag| !taken.insert(constant(&tag.name))));

    let mut numbers = HashMap::new();
    for (count, tag) in clashing.into_iter().enumerate() {
        let number = numbers.entry(constant(&tag.name)).or_insert(1);
        let name = loop {
            *number += 1;
            let name = format!("{}_{number}", tag.name);
            if taken.insert(constant(&name)) {
                break name;
            }
        };
        if count < MOST_WARNINGS {
            let problem = format!("its name is taken, so this animation is `{sheet}/{name:.80}`");
            let remedy = "rename the tag in Aseprite, by more than letter case and separators";
            import.warn(Diagnostic::new(problem, remedy).at(format!("tag `{:.80}`", tag.name)));
        }
        tag.name = name;
    }
}
