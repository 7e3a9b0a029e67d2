//! Writes down what each layer, value, tile and class of a level was taken for, and why.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use destructure_engine::platform::built_in;
use destructure_format::word;

use super::grid::Area;
use super::ground::area_of;
use super::looks::Look;
use super::marks::{Cause, Mark, Marks, Verdict};
use super::objects::{BY_LAYER, Piece, Thing, UNKNOWN};
use super::reading::Reading;
use super::survey::{self, Guess, Survey};
use super::vocabulary::{Subject, Vocabulary};
use super::words::{Meaning, Word};
use super::{Content, Map};

/// In a level of more placed tiles, they are listed without their places.
const MOST_PLACED: usize = 1_000_000;

const BESIDE_GROUND: &str = "`platform`, beside other ground";

/// `hidden` has, for each layer, why it is not drawn.
pub(super) fn survey(
    map: &Map,
    reading: &Reading,
    hidden: &[Option<&'static str>],
    vocabulary: &Vocabulary,
) -> Survey {
    let Reading { marks, collision, start, .. } = reading;
    let mut table = Table {
        map,
        marks,
        has_places: map.placed_tiles() <= MOST_PLACED,
        guesses: Vec::new(),
        index: HashMap::new(),
    };
    let mut pieces = BTreeMap::<_, Vec<_>>::new();
    collision.objects.pieces.iter().for_each(|it| pieces.entry(it.layer).or_default().push(it));
    // An IntGrid and its picture are one layer to their author.
    let pictures = Vec::from_iter(
        map.layers.iter().filter(|it| it.drawn_in.is_some()).map(|it| &it.labels.name),
    );
    for (index, layer) in map.layers.iter().enumerate() {
        let is_empty = layer.drawing.placements.is_empty() && layer.objects.is_empty();
        if !is_empty && (layer.drawn_in.is_some() || !pictures.contains(&&layer.labels.name)) {
            let pieces = pieces.get(&index).map_or(&[][..], Vec::as_slice);
            table.add_layer(index, pieces, hidden[layer.drawn_in.unwrap_or(index)]);
        }
    }
    collision.objects.pieces.iter().for_each(|piece| table.add_piece(piece));
    for (at, thing) in collision.objects.things.iter().enumerate() {
        table.add_thing(thing, (start.marker == Some(at)).then(|| start.why()), vocabulary);
    }

    let mut guesses = table.guesses;
    guesses.sort_by_key(|guess| guess.subject);
    for guess in guesses.iter_mut().filter(|it| it.subject != Subject::Object) {
        Area::merge(&mut guess.areas);
    }
    let marker = start.marker.map(|at| collision.objects.things[at].object.labels.title());
    let why_start = match marker.filter(|title| !title.is_empty()) {
        Some(title) => format!("`{title:.40}`"),
        None if marker.is_some() => "an object with no name".to_owned(),
        None => start.why().to_owned(),
    };
    let (reached, reached_percent) = reading.reach();
    let patches = survey::patches(&collision.grid, &collision.bodies);
    Survey {
        guesses,
        patches,
        start: start.feet,
        why_start,
        reached: reached.to_vec(),
        reached_percent,
        corrected: corrected(map, vocabulary),
    }
}

fn corrected(map: &Map, vocabulary: &Vocabulary) -> BTreeSet<(Subject, String)> {
    let layers = map.layers.iter().map(|layer| (Subject::Layer, &layer.labels.name));
    let tiles = map
        .tiles
        .iter()
        .flat_map(|it| [&it.key, &it.labels.class].map(|name| (it.subject(), name)));
    let labels = map.layers.iter().flat_map(|layer| &layer.objects).map(|object| &object.labels);
    let objects = labels.flat_map(|it| [&it.name, &it.class].map(|name| (Subject::Object, name)));
    let told = |(subject, name): (Subject, &String)| {
        Some((subject, vocabulary.told(subject, name)?.key.clone()))
    };
    layers.chain(tiles).chain(objects).filter_map(told).collect()
}

struct Table<'a> {
    map: &'a Map,
    marks: &'a Marks,
    has_places: bool,
    guesses: Vec<Guess>,
    /// Where the guess for a subject, a key and a meaning is.
    index: HashMap<(Subject, String, String), usize>,
}

impl Table<'_> {
    /// The areas of a guess, which is added unless one says the same.
    fn add(
        &mut self,
        subject: Subject,
        [key, alias]: [&str; 2],
        meaning: String,
        why: &str,
    ) -> &mut Vec<Area> {
        let at =
            *self.index.entry((subject, key.to_owned(), meaning.clone())).or_insert_with(|| {
                let is_minor = why == BY_LAYER && subject != Subject::Value;
                let [key, alias, why] = [key, alias, why].map(str::to_owned);
                self.guesses.push(Guess {
                    subject,
                    key,
                    alias,
                    meaning,
                    why,
                    is_minor,
                    areas: Vec::new(),
                });
                self.guesses.len() - 1
            });
        &mut self.guesses[at].areas
    }

    fn add_layer(&mut self, index: usize, pieces: &[&Piece], hidden: Option<&str>) {
        let (map, layer) = (self.map, &self.map.layers[index]);
        let mut places =
            BTreeMap::<_, Vec<_>>::from_iter(layer.census().into_keys().map(|it| (it, Vec::new())));
        for placement in layer.drawing.placements.iter().filter(|_| self.has_places) {
            places.entry(placement.art as usize).or_default().push(map.area_of(placement));
        }
        let collides = |&tile: &usize| self.marks.placed(map, index, tile).0 != Meaning::NONE;
        let (mut meaning, why) = self.judge_layer(index, places.keys().any(collides), pieces);
        let mut why = why.to_owned();
        if let Some(reason) = hidden {
            meaning += ", hidden";
            if why != reason {
                why = format!("{why}; {reason}");
            }
        }
        let objects = layer.objects.iter().map(|object| area_of(&object.shape));
        let areas = self.add(Subject::Layer, [&layer.labels.name, ""], meaning, &why);
        areas.extend(places.values().flatten().copied().chain(objects));

        for (tile, areas) in places.into_iter().filter(|_| layer.is_tiles()) {
            self.add_tile(index, tile, areas);
        }
    }

    fn judge_layer(
        &self,
        index: usize,
        has_marked_tiles: bool,
        pieces: &[&Piece],
    ) -> (String, &'static str) {
        let (layer, marks) = (&self.map.layers[index], self.marks);
        let (Mark { meaning: said, why }, (verdict, reason)) =
            (marks.layers[index], &marks.verdicts[index]);
        let why = reason.unwrap_or(why);
        let kind = said.only(Meaning::TERRAIN | Meaning::MARKERS).without(Meaning::SOLIDS)
            | marks.filling(index);
        let why_kind =
            if kind.has(Word::OneWay) && said.is_platform() { BESIDE_GROUND } else { why };
        let is_said =
            said.meets(Meaning::of(&[Word::Scenery, Word::Empty, Word::Item, Word::Told]));
        let (meaning, why) = match layer.content {
            _ if !layer.objects.is_empty() => match pieces.iter().any(|it| it.mark.why == BY_LAYER)
            {
                true => return (kind.names().join(", "), why_kind),
                false if is_said && !said.has(Word::Item) => ("scenery", why),
                false => ("objects", "each is read by itself"),
            },
            Content::Image => ("scenery", "it is a picture"),
            _ if marks.is_apart(self.map, index) && !layer.moves_with_level() => {
                ("scenery", "it has parallax")
            }
            _ if marks.is_apart(self.map, index) || *verdict == Verdict::Scenery => {
                ("scenery", why)
            }
            _ if kind != Meaning::NONE => return (kind.names().join(", "), why_kind),
            _ if said.has(Word::Told) => ("marked", why),
            _ if has_marked_tiles && layer.content == Content::Values => {
                ("marked", "its values say what they are")
            }
            _ if has_marked_tiles => ("marked", "some of its tiles are marked"),
            _ if is_said || reason.is_some() => ("scenery", why),
            _ => ("scenery", "nothing in it is marked, and the ground is elsewhere"),
        };
        (meaning.to_owned(), why)
    }

    fn add_tile(&mut self, layer: usize, index: usize, areas: Vec<Area>) {
        let (tile, own) = (&self.map.tiles[index], self.marks.tiles[index]);
        let (meaning, cause) = self.marks.placed(self.map, layer, index);
        let why = match cause {
            Cause::Tile if meaning.has(Word::OneWay) && own.meaning.is_platform() => BESIDE_GROUND,
            Cause::Tile => own.why,
            Cause::Picture if self.marks.looks[index] == Look::Block => {
                "it looks like air or background"
            }
            Cause::Picture => "its picture",
            Cause::Layer
                if tile.is_value
                    && meaning == Meaning::NONE
                    && !self.marks.is_apart(self.map, layer) =>
            {
                "neither it nor its layer is a known word"
            }
            Cause::Layer => BY_LAYER,
        };
        let meaning = if meaning == Meaning::NONE {
            "scenery".to_owned()
        } else {
            meaning.names().join(", ")
        };
        // One line in the project file can then correct every tile of a class.
        let class = &*tile.labels.class;
        let names =
            if tile.is_value || class.is_empty() { [&tile.key, class] } else { [class, ""] };
        if !names[0].is_empty() {
            self.add(tile.subject(), names, meaning, why).extend(areas);
        }
    }

    fn add_piece(&mut self, Piece { title, area, mark: Mark { meaning, why }, .. }: &Piece) {
        let is_guessed =
            meaning.has(Word::Platform) && self.marks.are_platforms_one_way && *why != BY_LAYER;
        let why = if is_guessed && meaning.has(Word::OneWay) { BESIDE_GROUND } else { why };
        if !title.is_empty() {
            self.add(Subject::Object, [title, ""], meaning.names().join(", "), why).push(*area);
        }
    }

    /// `as_start` is why it is the start, if it is.
    fn add_thing(
        &mut self,
        thing: &Thing,
        as_start: Option<&'static str>,
        vocabulary: &Vocabulary,
    ) {
        let Thing { object, class, origin: Some((_, why)), .. } = thing else { return };
        let (labels, is_known) = (&object.labels, vocabulary.class(&word(class)).is_some());
        let (meaning, why) = match as_start {
            Some(why) => (built_in::PLAYER, why),
            None if word(class) == built_in::SPAWN
                && thing.claim.is_none()
                && *why != crate::files::PROJECT =>
            {
                (built_in::SPAWN, "it spawns something else")
            }
            None if word(class) == built_in::SPAWN && thing.claim.is_some() => {
                (built_in::SPAWN, "it is not the likeliest start")
            }
            None if is_known => (&**class, *why),
            None if *why != UNKNOWN => ("scenery", *why),
            None if !class.is_empty() => ("unknown", UNKNOWN),
            None if object.art.is_some() => ("scenery", BY_LAYER),
            None => ("data", "it has no class"),
        };
        // Of several of one class, a name says which is the start.
        let is_named =
            vocabulary.told(Subject::Object, &labels.name).is_some() || thing.claim.is_some();
        let names = match is_named && !labels.name.is_empty() {
            true => [&*labels.name, &labels.class],
            false => [labels.title(), ""],
        };
        if !names[0].is_empty() {
            self.add(Subject::Object, names, meaning.to_owned(), why).push(area_of(&object.shape));
        }
    }
}
