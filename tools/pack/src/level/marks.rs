//! What each layer and tile says of itself, and what a tile is therefore where it is placed.

use std::rc::Rc;

use super::looks::Look;
use super::vocabulary::{Subject, Vocabulary};
use super::words::{Meaning, Reading, Word, has_kind};
use super::{Content, Labels, Layer, Map, Tile};
use crate::files;

pub(super) const HOW_TO_MARK: &str =
    "give tiles the class `solid`, or draw the collision in a layer called `collision`";

pub(super) const BY_ART: &str = "the tiles that are drawn on it";
pub(super) const UNKNOWN_KIND: &str = "its kind is not a known word";

/// A meaning, and where it was found.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub meaning: Meaning,
    pub why: &'static str,
}

/// What is guessed of a layer, beyond what it says.
#[derive(Clone, PartialEq)]
pub(super) enum Verdict {
    AsMarked,
    /// What is plain solid in other layers is a back wall in this one.
    Scenery,
    /// Its tiles are solid, but for those that are `air`, by their place among the map's.
    Ground {
        air: Rc<[bool]>,
    },
}

/// What decided how a placed tile collides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Tile,
    Picture,
    Layer,
}

/// The meanings of a map's layers and tiles, in the map's order.
#[derive(Clone)]
pub(super) struct Marks {
    pub layers: Rc<[Mark]>,
    pub tiles: Rc<[Mark]>,
    pub looks: Rc<[Look]>,
    /// For each layer, with the reason if there is one to give.
    pub verdicts: Vec<(Verdict, Option<&'static str>)>,
    pub are_platforms_one_way: bool,
    /// Whether a shape that spans most of the level is drawn around the room, and is not filled.
    pub are_large_shapes_hollow: bool,
    pub is_format_1: bool,
}

impl Marks {
    pub fn read(map: &Map, vocabulary: &Vocabulary) -> Self {
        let is_format_1 = vocabulary.is_format_1;
        let look = |tile| if is_format_1 { Look::Block } else { Look::of(tile) };
        let looks: Rc<[Look]> = map.tiles.iter().map(look).collect();
        let mut tiles = Vec::from_iter(map.tiles.iter().map(|tile| read_tile(tile, vocabulary)));
        // Where one kind of tile is `solid`, a kind that we do not know is something else.
        let has_kind = |&at: &usize| has_kind(&map.tiles[at].labels) && !map.tiles[at].is_value;
        let kinds = Vec::from_iter((0..tiles.len()).filter(has_kind));
        if !is_format_1 && kinds.iter().any(|&at| tiles[at].meaning.has(Word::Solid)) {
            for at in kinds.into_iter().filter(|&at| looks[at] == Look::Block) {
                if tiles[at].meaning == Meaning::NONE {
                    tiles[at] = Mark { meaning: Word::Item.into(), why: UNKNOWN_KIND };
                }
            }
        }
        Self {
            layers: map.layers.iter().map(|layer| read_layer(layer, vocabulary)).collect(),
            tiles: tiles.into(),
            looks,
            verdicts: vec![(Verdict::AsMarked, None); map.layers.len()],
            are_platforms_one_way: false,
            are_large_shapes_hollow: false,
            is_format_1,
        }
    }

    /// The same, with another verdict on one layer.
    pub fn with(&self, layer: usize, verdict: Verdict, why: &'static str) -> Self {
        let mut marks = self.clone();
        marks.verdicts[layer] = (verdict, Some(why));
        marks
    }

    /// The layers that are only guessed to be ground.
    pub fn assumed(&self) -> impl Iterator<Item = usize> {
        (0..self.verdicts.len()).filter(|&at| matches!(self.verdicts[at].0, Verdict::Ground { .. }))
    }

    /// With `platform` made one-way, if it is so in this level.
    pub fn resolved(&self, meaning: Meaning) -> Meaning {
        match self.are_platforms_one_way && meaning.is_platform() {
            true => meaning.without(Word::Ground) | Word::OneWay,
            false => meaning,
        }
    }

    /// What a layer makes of a tile that says nothing: solid, one-way or nothing.
    pub fn filling(&self, layer: usize) -> Meaning {
        let said = self.layers[layer].meaning;
        let is_ground = match self.verdicts[layer].0 {
            Verdict::AsMarked => said.meets(Meaning::of(&[Word::Solid, Word::Outright])),
            Verdict::Scenery => false,
            Verdict::Ground { .. } => true,
        };
        match is_ground {
            true if self.are_platforms_one_way && said.is_platform() => Word::OneWay.into(),
            true => Word::Solid.into(),
            false => Meaning::NONE,
        }
    }

    /// Whether nothing in a layer collides, whatever its tiles say.
    pub fn is_apart(&self, map: &Map, layer: usize) -> bool {
        let (said, drawn) = (self.layers[layer].meaning, &map.layers[layer]);
        let is_insisted_on = said.has(Word::Told) || self.filling(layer) != Meaning::NONE;
        let is_decor = drawn.content == Content::Values && said.has(Word::Scenery);
        said.meets(Meaning::of(&[Word::Empty, Word::Note]))
            || !drawn.is_tiles()
            || is_decor && (self.is_format_1 || !is_insisted_on)
            || !drawn.moves_with_level() && !is_insisted_on
    }

    /// What a tile is in a layer, and why.
    pub fn placed(&self, map: &Map, layer: usize, tile: usize) -> (Meaning, Cause) {
        const KEPT: Meaning = Meaning::TERRAIN.or(Meaning::MARKERS);
        let (outer, own) = (self.layers[layer].meaning, self.resolved(self.tiles[tile].meaning));
        let is_overruled = own.has(Word::Told) && !outer.has(Word::Told);
        if is_overruled && map.layers[layer].content == Content::Values {
            return (own.only(KEPT), Cause::Tile);
        }
        if self.is_apart(map, layer) {
            return (Meaning::NONE, Cause::Layer);
        }
        if own.has(Word::Told) {
            return (own.only(KEPT), Cause::Tile);
        }

        let is_shaped = own.has(Word::Shaped) && !(own | outer).has(Word::Item);
        let own = if is_shaped { own | Word::Solid } else { own };
        // A layer of ladders or of spikes makes them of whatever is drawn in it.
        let kind = outer.only(KEPT).without(Meaning::SOLIDS);
        let says_nothing =
            !own.meets(KEPT | Word::Empty) && (self.is_format_1 || !own.has(Word::Item));
        let verdict = &self.verdicts[layer].0;
        let is_air =
            matches!(verdict, Verdict::Ground { air } if air[tile] || own.has(Word::Nature));
        let filling = if says_nothing && !is_air { self.filling(layer) } else { Meaning::NONE };
        if kind != Meaning::NONE {
            return (own.only(KEPT).without(Meaning::SOLIDS) | kind | filling, Cause::Layer);
        }

        let is_only_solid =
            self.tiles[tile].meaning.only(KEPT).without(Meaning::SOLIDS) == Meaning::NONE;
        match (verdict, self.looks[tile]) {
            (Verdict::Scenery, _) if is_only_solid => (Meaning::NONE, Cause::Layer),
            _ if !says_nothing => (own.only(KEPT), Cause::Tile),
            _ if is_air => (Meaning::NONE, Cause::Picture),
            (Verdict::Ground { .. }, Look::Ledge) => (Word::OneWay.into(), Cause::Picture),
            (_, Look::Slope(_)) if filling.has(Word::Solid) => (Word::Slope.into(), Cause::Picture),
            _ => (filling, Cause::Layer),
        }
    }
}

impl Mark {
    const NOTHING: Self = Self { meaning: Meaning::NONE, why: "it is not marked" };

    /// All that several places say. The reason is the first that says how it collides, or anything.
    pub fn of<const N: usize>(places: [(Meaning, &'static str); N]) -> Self {
        let meaning = places.iter().fold(Meaning::NONE, |all, it| all | it.0);
        let collides = places.iter().find(|it| it.0.meets(Meaning::TERRAIN | Word::Empty));
        let reason = collides.or(places.iter().find(|it| it.0 != Meaning::NONE));
        reason.map_or(Self::NOTHING, |&(_, why)| Self { meaning, why })
    }
}

fn read_layer(layer: &Layer, vocabulary: &Vocabulary) -> Mark {
    /// What counts even beside words that we do not know.
    const HINTS: Meaning = Meaning::of(&[
        Word::Empty,
        Word::Foreground,
        Word::Scenery,
        Word::Note,
        Word::OneWay,
        Word::Item,
        Word::Platform,
        Word::Material,
    ]);
    let more = if vocabulary.is_format_1 { &[][..] } else { &[Word::Hazard, Word::Ladder] };
    let hints = HINTS | Meaning::SOLIDS | Meaning::of(more);
    let read = |labels: &Labels| {
        let said = vocabulary.read_properties(labels);
        let [name, class] = [&labels.name, &labels.class].map(|name| {
            let reading = vocabulary.read(name);
            let named = reading.strict | reading.loose.only(hints);
            if said.meets(Meaning::SOLIDS) { named.without(Word::Empty) } else { named }
        });
        // A property is said on purpose, so `ground = true` is more than a hint.
        let said = if said.meets(Meaning::SOLIDS) { said | Word::Outright } else { said };
        Mark::of([(said, "its properties"), (class, "its class"), (name, "its name")])
    };
    // The innermost that says what collides decides it. Any of them may say `foreground`.
    let Mark { mut meaning, mut why } = read(&layer.labels);
    for group in layer.groups.iter().map(|group| read(group).meaning) {
        let is_decided = meaning.meets(Meaning::TERRAIN | Word::Empty | Word::Scenery);
        if !is_decided && group.without(Word::Foreground) != Meaning::NONE {
            why = "its group";
        }
        meaning = meaning | if is_decided { group.only(Word::Foreground.into()) } else { group };
    }
    // One or two tiles may mark the start. A whole layer called `player` is the one that he walks in.
    if layer.drawing.placements.len() > 4 {
        meaning = meaning.without(Word::Player).without(Word::Start);
    }
    let is_outright = layer.content == Content::Values || layer.drawing.placements.is_empty();
    if is_outright && meaning.has(Word::Ground) {
        meaning = meaning | Word::Outright;
    }

    match vocabulary.told(Subject::Layer, &layer.labels.name).map(|told| told.meaning) {
        Some(told) if told.has(Word::Told) => {
            Mark { meaning: told | meaning.only(Word::Foreground.into()), why: files::PROJECT }
        }
        told => Mark { meaning: meaning | told.unwrap_or_default(), why },
    }
}

pub(super) fn read_tile(tile: &Tile, vocabulary: &Vocabulary) -> Mark {
    let mut names = [&tile.key, &tile.labels.class].into_iter().filter(|name| !name.is_empty());
    if let Some(told) = names.find_map(|name| vocabulary.told(tile.subject(), name)) {
        return Mark { meaning: told.meaning, why: files::PROJECT };
    }
    let Reading { loose, strict } = vocabulary.read(&tile.labels.class);
    let class = loose.without(Meaning::MARKERS) | strict;
    let is_incidental = !tile.is_value && class.has(Word::Ground) && strict == Meaning::NONE;
    let class = if is_incidental { class | Word::Incidental } else { class };
    let is_by_group = class == Meaning::NONE && !vocabulary.is_format_1;
    let group = if is_by_group {
        vocabulary.read(&tile.group).loose.without(Meaning::MARKERS)
    } else {
        Meaning::NONE
    };
    let shown =
        if vocabulary.shows_the_player(&tile.labels) { Word::Start.into() } else { Meaning::NONE };
    let Mark { meaning, why } = Mark::of([
        (class, if tile.is_value { "its name" } else { "its class" }),
        (
            vocabulary.read_properties(&tile.labels),
            if tile.is_value { BY_ART } else { "its properties" },
        ),
        (shown, "its picture's name"),
        (group, "its group"),
    ]);
    let Mark { meaning, why } = match tile.guess.filter(|_| meaning == Meaning::NONE) {
        Some((word, why)) => Mark { meaning: word.into(), why },
        None => Mark { meaning, why },
    };
    let is_decor =
        meaning.has(Word::Scenery) && !meaning.meets(Meaning::of(&[Word::Solid, Word::Nature]));
    if meaning.has(Word::Empty) || is_decor {
        Mark { meaning: meaning.without(Meaning::SOLIDS) | Word::Empty, why }
    } else if !meaning.meets(Meaning::TERRAIN | Meaning::MARKERS)
        && tile.shapes.iter().any(|object| !object.shape.is_point())
    {
        Mark { meaning: meaning | Word::Shaped, why: "its collision shapes" }
    } else {
        Mark { meaning, why }
    }
}
