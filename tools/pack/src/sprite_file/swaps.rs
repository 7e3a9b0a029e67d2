//! The `[swaps]` of a sprite's file: other colours for the same art.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use destructure_engine::assets::{SpriteId, SwapId};
use destructure_engine::platform::records::swap_key;

use crate::art::parse_colour;
use crate::sprite::colours::{colour_of, distance};
use crate::{Diagnostic, Image, Import, files};

/// By name, the colours that each replaces and what with.
pub(super) type Swaps = BTreeMap<String, BTreeMap<String, String>>;

/// The same in the hardware's colours. `file` is the one that they are written in.
pub(super) fn read(
    swaps: Swaps,
    frames: &[Image],
    file: &Path,
    import: &mut Import<'_>,
) -> Result<BTreeMap<String, BTreeMap<u16, u16>>, Diagnostic> {
    let (mut read, mut keys) = (BTreeMap::new(), HashMap::new());
    if swaps.is_empty() {
        return Ok(read);
    }
    let mut drawn = BTreeMap::new();
    for &pixel in frames.iter().flat_map(|frame| &frame.pixels) {
        drawn.extend(colour_of(pixel).map(|colour| (colour, pixel)));
    }
    for (written, pairs) in swaps {
        let placed = |fault: Diagnostic| fault.at(format!("swap `{written}`"));
        let name = files::folded(written.as_ref());
        let key = swap_key(SpriteId::named(&import.name()), SwapId::named(&name));
        if let Some(other) = keys.insert(key, written.clone()) {
            let problem = format!("it has the same id as `{other}`");
            return Err(placed(Diagnostic::new(problem, "rename one of them")));
        }
        let (mut table, mut spellings) = (BTreeMap::new(), HashMap::new());
        for (from, to) in &pairs {
            let (old, new) = (colour(from).map_err(placed)?, colour(to).map_err(placed)?);
            let other = spellings.insert(old, from).unwrap_or(from);
            if table.insert(old, new).is_some_and(|before| before != new) {
                let problem = format!("`{other}` and `{from}` are one colour on the console");
                return Err(placed(Diagnostic::new(problem, "swap both for the same colour")));
            }
            let nearest = drawn.iter().min_by_key(|it| distance(old, *it.0));
            if let Some((_, [red, green, blue, _])) = nearest.filter(|it| *it.0 != old) {
                let remedy =
                    format!("the nearest that it has is \"#{red:02x}{green:02x}{blue:02x}\"");
                let warning = Diagnostic::new(format!("the sprite has no `{from}`"), remedy);
                import.warn(placed(warning).in_file(file));
            }
        }
        import.add_constant::<SwapId>(&name);
        read.insert(name, table);
    }
    Ok(read)
}

fn colour(text: &str) -> Result<u16, Diagnostic> {
    parse_colour(text).filter(|it| it[3] == 255).and_then(colour_of).ok_or_else(|| {
        let remedy = "write a pair as \"#d83820\" = \"#2858d8\"";
        Diagnostic::new(format!("`{text}` is not an opaque colour"), remedy)
    })
}
