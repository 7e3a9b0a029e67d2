//! Finds the layers whose tiles only tell the game something, and are not meant to be seen.

use std::collections::{HashMap, HashSet};

use super::marks::Marks;
use super::vocabulary::Vocabulary;
use super::words::{Meaning, Word, parts};
use super::{Content, Layer, Map, looks};
use crate::files;
use crate::picture::Placement;

/// Markers are of a few kinds, where art has corners and edges.
const MOST_KINDS: usize = 12;
/// So many of a layer's tiles are enough to judge by.
const MOST_TILES: usize = 200_000;

/// Each layer that may be markers is compared with all the others.
const MOST_LAYERS: usize = 16;

/// The beginnings of words that no layer of art is called.
const NAMES: [&str; 8] =
    ["colli", "colis", "logic", "marker", "trigger", "physic", "hitbox", "spawn"];

/// For each layer, why it is not drawn in play although the editor shows it.
pub(super) fn find(map: &Map, marks: &Marks, vocabulary: &Vocabulary) -> Vec<Option<&'static str>> {
    let mut suspects = 0..MOST_LAYERS;
    let judge = |(index, layer): (usize, &Layer)| {
        let said = marks.layers[index].meaning;
        if !layer.visible || said.has(Word::Drawn) {
            None
        } else if said.has(Word::Hidden) {
            Some(files::PROJECT)
        } else if vocabulary.is_format_1 || layer.drawing.placements.is_empty() {
            None
        } else if said.has(Word::Note) {
            Some("it is a note for the author")
        } else if layer.content != Content::Tiles {
            None
        } else if said.meets(Meaning::of(&[Word::Player, Word::Start])) {
            Some("it only marks the start")
        } else {
            // Not any layer that collides: lava may well be one colour, or be seen through.
            let may_be =
                (has_markers_name(layer) || said.has(Word::Solid)) && suspects.next().is_some();
            (may_be && is_markers(map, marks, index)).then_some("its tiles are markers")
        }
    };
    map.layers.iter().enumerate().map(judge).collect()
}

fn has_markers_name(layer: &Layer) -> bool {
    let mut words = layer.groups.iter().chain([&layer.labels]).flat_map(|it| parts(&it.name));
    words.any(|word| word == "meta" || NAMES.iter().any(|it| word.starts_with(it)))
}

/// A layer that collides is hidden only where other art shows the same ground, so that none becomes
/// invisible.
fn is_markers(map: &Map, marks: &Marks, index: usize) -> bool {
    let (layer, said) = (&map.layers[index], marks.layers[index].meaning);
    let tiles = Vec::from_iter(layer.census().into_keys().map(|tile| &map.tiles[tile]));
    if tiles.len() > MOST_KINDS {
        return false;
    }
    let is_named = has_markers_name(layer);
    let is_translucent =
        layer.drawing.opacity < u8::MAX || tiles.iter().all(|it| looks::is_translucent(it));
    let is_plain = is_translucent || tiles.iter().all(|it| looks::is_flat(it));
    if !said.meets(Meaning::TERRAIN) {
        return is_plain || parts(&layer.labels.name).iter().any(|it| it.starts_with("spawn"));
    }

    let side = map.tile_side() as i32;
    let cell = |it: &Placement| [it.x, it.y].map(|it| (it + side / 2).div_euclid(side));
    let is_art =
        |&(at, other): &(usize, &Layer)| at != index && other.visible && other.moves_with_level();
    // For each cell, the frontmost tile there, and whether any of them looks like ground.
    let (mut art, mut is_painted, mut covers) = (HashMap::new(), false, HashMap::new());
    for (at, other) in map.layers.iter().enumerate().filter(is_art) {
        is_painted |= other.content == Content::Image && other.drawing.placements.len() == 1;
        let is_backdrop = marks.layers[at].meaning.has(Word::Scenery) || map.is_filled_by(other);
        for placement in other.drawing.placements.iter().rev().take(MOST_TILES) {
            let cover = || looks::cover(&map.tiles[placement.art as usize]);
            let is_ground =
                !is_backdrop && *covers.entry(placement.art).or_insert_with(cover) >= 60;
            let known = art.entry(cell(placement)).or_insert((0, false));
            *known = (placement.art, known.1 || is_ground);
        }
    }
    let own =
        HashSet::<_>::from_iter(layer.drawing.placements.iter().rev().take(MOST_TILES).map(cell));
    let tops = Vec::from_iter(own.iter().copied().filter(|&[x, y]| !own.contains(&[x, y - 1])));
    let is_shown = |&&[x, y]: &&[i32; 2]| {
        art.get(&[x, y]).is_some_and(|&(tile, is_ground)| {
            let is_edge = art.get(&[x, y - 1]).is_none_or(|above| above.0 != tile);
            is_edge && (is_plain || is_named && is_ground)
        })
    };
    3 * tops.iter().filter(is_shown).count() >= 2 * tops.len()
        || is_painted && is_plain && is_translucent
}
