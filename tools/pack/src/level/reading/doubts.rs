//! Warns of what was taken for collision, or for none, on little evidence.

use super::evidence::{Candidate, Evidence};
use crate::Diagnostic;
use crate::level::marks::{HOW_TO_MARK, Marks, UNKNOWN_KIND, Verdict};
use crate::level::vocabulary::{Subject, Vocabulary};
use crate::level::words::{Meaning, Word};
use crate::level::{Content, Map, values};
use crate::spelling::{listed, toml_key};

pub(super) fn of(
    map: &Map,
    marks: &Marks,
    evidence: &Evidence,
    vocabulary: &Vocabulary,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::from_iter(ground(map, marks, evidence));
    if marks.are_large_shapes_hollow {
        let problem =
            "a collision shape spans the level, so only its outline is assumed to be solid";
        warnings.push(Diagnostic::new(problem, "draw it as a polyline"));
    }
    if !marks.is_format_1 {
        (0..map.layers.len())
            .for_each(|layer| warnings.extend(tiles(map, marks, layer, vocabulary)));
    }
    warnings
}

fn ground(map: &Map, marks: &Marks, evidence: &Evidence) -> Option<Diagnostic> {
    marks.assumed().next()?;
    let name = |index: usize| &map.layers[index].labels.name;
    let names = listed(marks.assumed().map(name));
    let mut verdicts = marks.verdicts.iter().map(|(verdict, _)| verdict);
    let has_air = verdicts.any(|it| matches!(it, Verdict::Ground { air } if air.contains(&true)));
    let but = if has_air { ", but for those that look like air or background" } else { "" };
    let is_passed_over = |it: &&Candidate| {
        let is_decor = it.said.meets(Meaning::of(&[Word::Scenery, Word::Foreground]));
        marks.verdicts[it.layer].0 == Verdict::AsMarked && !(is_decor || it.is_full || it.is_marked)
    };
    let others = listed(evidence.candidates.iter().filter(is_passed_over).map(|it| name(it.layer)));
    let others =
        if others.is_empty() { others } else { format!(", and those of {others} to be scenery") };
    let cause = if evidence.has_marks {
        "the marks do not give the ground"
    } else {
        "no collision is marked"
    };
    Some(Diagnostic::new(
        format!("{cause}, so the tiles of {names} are assumed to be solid{but}{others}"),
        format!(
            "{HOW_TO_MARK}, or say what each layer is in Destructure.toml, under `[meanings.layers]`"
        ),
    ))
}

/// The unknown values and kinds of tile in a layer that has ground.
fn tiles(map: &Map, marks: &Marks, index: usize, vocabulary: &Vocabulary) -> Vec<Diagnostic> {
    let (layer, is_filled) = (&map.layers[index], marks.filling(index) != Meaning::NONE);
    if !is_filled && layer.content != Content::Values || marks.layers[index].meaning.has(Word::Told)
    {
        return Vec::new();
    }
    let census = layer.census();
    let meaning = |tile: usize| marks.placed(map, index, tile).0;
    // In a layer that is solid, the commonest value is surely the ground.
    let commonest = census.iter().max_by_key(|&(_, count)| count).map(|(tile, _)| *tile);
    let has_ground =
        census.keys().any(|&it| meaning(it).meets(Meaning::SOLIDS | Meaning::SPECIAL_FLOORS));
    let is_doubtful = |&tile: &usize| match map.tiles[tile].is_value {
        true => {
            values::is_unknown(map, tile, vocabulary)
                && !(is_filled && Some(tile) == commonest)
                && marks.tiles[tile].why != "its name"
        }
        false => marks.tiles[tile].why == UNKNOWN_KIND,
    };
    let warning = |tile: usize| {
        let (subject, key) = (map.tiles[tile].subject(), &map.tiles[tile].key);
        let what = if subject == Subject::Value { "IntGrid value" } else { "tile" };
        let taken = meaning(tile).names().first().copied().unwrap_or("scenery");
        Diagnostic::new(
            format!("no word of the {what} `{key}` is known, so it is assumed to be {taken}"),
            format!(
                "name it, or say in Destructure.toml what it is, as in `{} = \"{taken}\"` under `[meanings.{}]`",
                toml_key(key),
                subject.table()
            ),
        )
    };
    census.keys().copied().filter(|it| has_ground && is_doubtful(it)).map(warning).collect()
}
