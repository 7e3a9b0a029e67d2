//! Sorts a map's objects into collision, scenery, and things for the game.

use std::collections::HashMap;

use destructure_engine::platform::built_in;
use destructure_format::word;

use super::Options;
use super::claims::Claim;
use super::grid::{Area, CELL, Grid};
use super::ground::{Ground, Source, area_of, cell_for};
use super::marks::{Mark, Marks};
use super::notes::Notes;
use super::vocabulary::{
    Class, Origin, Subject, Told, Vocabulary, is_made_by_the_compiler, is_of_the_kit,
};
use super::words::{Meaning, Word};
use super::{Content, Labels, Layer, Object, Shape};
use crate::picture::Placement;
use crate::spelling::{nearest, toml_key};
use crate::{Diagnostic, files};

/// An object that goes to the game.
pub(super) struct Thing {
    pub object: Object,
    /// Ours or the project's, or else as it was typed.
    pub class: String,
    /// How sure it is to be the player's start, if it may be.
    pub claim: Option<Claim>,
    pub place: String,
    /// Which layer it is in, and why it has its class, if it is one of the map's own objects.
    pub origin: Option<(usize, &'static str)>,
}

/// An object that has become collision.
pub(super) struct Piece {
    pub layer: usize,
    pub title: String,
    pub area: Area,
    pub mark: Mark,
}

#[derive(Default)]
pub(super) struct Sorted {
    pub things: Vec<Thing>,
    pub pieces: Vec<Piece>,
    /// The pictures that are drawn into the level, for each layer that has some.
    pub props: HashMap<usize, Vec<Placement>>,
}

enum Role {
    Terrain(Meaning),
    Known(String),
    Scenery,
    Unknown,
}

pub(super) const BY_LAYER: &str = "its layer";
pub(super) const UNKNOWN: &str = "the game has no such class";

impl Thing {
    /// One that the compiler makes.
    pub fn made(class: &str, object: Object, place: String) -> Self {
        Self { object, class: class.to_owned(), claim: None, place, origin: None }
    }
}

impl Vocabulary {
    /// What an object's class or, with none, its name says, and its properties.
    pub(super) fn read_object(&self, labels: &Labels) -> Mark {
        let by_title = if labels.class.is_empty() { "its name" } else { "its class" };
        let titled = self.read(labels.title()).strict;
        Mark::of([(titled, by_title), (self.read_properties(labels), "its properties")])
    }

    /// What the project file says of an object.
    pub(super) fn told_of(&self, labels: &Labels) -> Option<&Told> {
        let mut names = [&labels.name, &labels.class].into_iter().filter(|it| !it.is_empty());
        names.find_map(|name| self.told(Subject::Object, name))
    }

    /// The class that a name such as `Crates` or `crate 2` stands for.
    pub(crate) fn class_called(&self, name: &str) -> Option<String> {
        let whole = word(name);
        let bare = whole.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let spellings = [&whole, bare, bare.strip_suffix('s').unwrap_or(bare)];
        let mut meant = spellings.into_iter().map(|it| self.translate(it).unwrap_or(it));
        meant.find(|class| self.class(class).is_some()).map(str::to_owned)
    }
}

impl Sorted {
    /// Adds a layer's collision objects to the ground, and keeps the rest. `index` is its place in the
    /// map, unless the compiler made it.
    pub fn add(
        &mut self,
        layer: &Layer,
        index: Option<usize>,
        marks: &Marks,
        options: &Options<'_>,
        ground: &mut Ground,
        notes: &mut Notes,
    ) -> Result<(), Diagnostic> {
        let outer = index.map_or(Meaning::NONE, |index| marks.layers[index].meaning);
        let sorter = Sorter::new(layer, outer, options);
        let mut props = Vec::new();
        for object in &layer.objects {
            let ([x, y], _) = object.shape.bounds();
            let number = if object.id == 0 { String::new() } else { format!(" {}", object.id) };
            let place = format!("{}, object{number} at {x:.0},{y:.0}", layer.place_name());
            let (role, why) = sorter.role(object);
            let claim = sorter.claim(object, &role);
            let is_drawn = sorter.is_drawn(object, &role, claim);
            props.extend(object.art.filter(|_| is_drawn).map(|art| (object.sort_y, art)));
            let class = match role {
                Role::Terrain(meaning) => {
                    let meaning = marks.resolved(meaning);
                    add_collision(object, layer, meaning, marks, &place, ground, notes)?;
                    let (title, area) = (object.labels.title().to_owned(), area_of(&object.shape));
                    let mark = Mark { meaning, why };
                    self.pieces.extend(index.map(|layer| Piece { layer, title, area, mark }));
                    continue;
                }
                Role::Known(class) if class == built_in::PLAYER => built_in::SPAWN.to_owned(),
                Role::Known(class) => class,
                // The game would make something of a class that it knows.
                Role::Scenery
                    if options.vocabulary.class(&word(&object.labels.class)).is_some() =>
                {
                    String::new()
                }
                Role::Scenery | Role::Unknown => object.labels.class.clone(),
            };
            let origin = index.map(|index| (index, why));
            self.things.push(Thing { object: object.clone(), class, claim, place, origin });
        }
        if layer.content == (Content::Objects { by_height: true }) {
            props.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let props = Vec::from_iter(props.into_iter().map(|(_, art)| art));
        self.props.extend(index.filter(|_| !props.is_empty()).map(|index| (index, props)));
        Ok(())
    }
}

fn add_collision(
    object: &Object,
    layer: &Layer,
    meaning: Meaning,
    marks: &Marks,
    place: &str,
    ground: &mut Ground,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    let cell = cell_for(meaning, &[&object.labels, &layer.labels], false);
    let cell = cell.map_err(|error| error.at(place))?;
    if ground.grid.clip(area_of(&object.shape)).is_empty() {
        let problem = "a collision shape lies outside the level, and is left out";
        notes.add(problem, "move it in, or make the map larger", place.to_owned());
    }
    let own = object.tile_shapes.as_deref().filter(|shapes| !shapes.is_empty());
    let (Area { left, top, right, bottom }, Grid { columns, rows, .. }) =
        (ground.grid.clip(area_of(&object.shape)), &ground.grid);
    let is_large =
        3 * (right - left) >= 2 * columns * CELL && 3 * (bottom - top) >= 2 * rows * CELL;
    let outline = (marks.are_large_shapes_hollow && is_large).then(|| object.shape.outline());
    for shape in own.or(outline.as_deref()).unwrap_or(std::slice::from_ref(&object.shape)) {
        let losses = ground.add(shape, cell, Source::Object);
        notes.lost(losses.map_err(|error| error.at(place))?, || place.to_owned());
    }
    Ok(())
}

/// Judges the objects of one layer.
struct Sorter<'a> {
    layer: &'a Layer,
    /// What the layer says.
    outer: Meaning,
    options: &'a Options<'a>,
}

impl<'a> Sorter<'a> {
    fn new(layer: &'a Layer, said: Meaning, options: &'a Options<'a>) -> Self {
        let vocabulary = options.vocabulary;
        let is_marked = |it: &&Object| vocabulary.read_properties(&it.labels).has(Word::Solid);
        let is_hint =
            said.has(Word::Ground) && !said.meets(Meaning::of(&[Word::Solid, Word::Told]));
        // Where a layer's pictures are marked one by one, those that are not are decoration.
        let is_by_object = is_hint
            && !vocabulary.is_format_1
            && layer.objects.iter().all(|it| it.tile_shapes.is_some())
            && 4 * layer.objects.iter().filter(is_marked).count() > layer.objects.len();
        Self { layer, outer: if is_by_object { Meaning::NONE } else { said }, options }
    }

    fn role(&self, object: &Object) -> (Role, &'static str) {
        let (vocabulary, labels) = (self.options.vocabulary, &object.labels);
        if let Some(Told { meaning, class, .. }) = vocabulary.told_of(labels) {
            let role = match class {
                Some(class) => Role::Known(class.clone()),
                None if meaning.has(Word::Empty) => Role::Scenery,
                None => Role::Terrain(*meaning),
            };
            return (role, files::PROJECT);
        }
        if self.outer.has(Word::Note) {
            return (Role::Scenery, BY_LAYER);
        }
        // A stranger's `Door` or `Gate` is the kit's only if it is not also collision, the start or scenery.
        if self.options.bare {
            let is_own =
                |it: &Class| it.origin != Origin::Listed || vocabulary.is_local(&word(&it.name));
            let plain = self.role_among(&is_own, object);
            let is_scenery = object.art.is_some() && labels.class.is_empty();
            let is_start =
                Claim::of(object, self.layer, vocabulary).is_some_and(|it| it != Claim::Entrance);
            if !matches!(plain.0, Role::Unknown) || is_scenery || is_start {
                return plain;
            }
        }
        self.role_among(&|_| true, object)
    }

    /// Its role if there were only the classes that `counts` picks.
    fn role_among(&self, counts: &dyn Fn(&Class) -> bool, object: &Object) -> (Role, &'static str) {
        let (vocabulary, labels) = (self.options.vocabulary, &object.labels);
        let class_called = |name: &str| {
            let class = vocabulary.class_called(name).filter(|it| !is_made_by_the_compiler(it));
            class.filter(|it| vocabulary.class(it).is_some_and(counts))
        };
        let Mark { meaning: own, why } = vocabulary.read_object(labels);
        // A shape that is marked `enemy` is for them.
        let is_for_others = own.has(Word::Creature) && !own.meets(Meaning::TERRAIN);
        let is_passable = own.has(Word::Empty) || is_for_others && !vocabulary.is_format_1;
        let can_collide = !object.shape.is_point() && !is_passable;
        let marker = |meaning: Meaning| {
            let markers = [(Word::Exit, built_in::EXIT), (Word::Checkpoint, built_in::CHECKPOINT)];
            markers.iter().find(|(word, _)| meaning.has(*word)).map(|(_, it)| (*it).to_owned())
        };

        // A stranger's `Block` is collision, even if the game that plays the map has blocks of its own.
        let is_borrowed = |class: &String| {
            self.options.bare
                && vocabulary.class(class).is_some_and(|class| class.origin != Origin::Engine)
                && !vocabulary.is_local(class)
                && vocabulary.read(labels.title()).strict.meets(Meaning::TERRAIN)
        };
        if let Some(class) = class_called(labels.title()).filter(|class| !is_borrowed(class)) {
            let why = if labels.class.is_empty() { "its name" } else { "its class" };
            return (Role::Known(class), why);
        }
        if let Some(class) = marker(own) {
            return (Role::Known(class), why);
        }
        if own.meets(Meaning::MARKERS) {
            return (Role::Unknown, UNKNOWN);
        }
        let is_apart = self.outer.has(Word::Empty)
            || !self.layer.moves_with_level() && !self.outer.has(Word::Told);
        let outer = if is_apart { Meaning::NONE } else { self.outer };
        let is_backdrop = !vocabulary.is_format_1
            && (is_apart || outer.has(Word::Scenery) && !outer.has(Word::Solid))
            && own.only(Meaning::TERRAIN) == Word::Ground.into()
            || self.outer.has(Word::Told) && is_apart;
        if is_backdrop && own.meets(Meaning::TERRAIN) {
            return (Role::Scenery, BY_LAYER);
        }
        if can_collide && own.meets(Meaning::TERRAIN) {
            return (Role::Terrain(own | outer.only(Meaning::SPECIAL_FLOORS)), why);
        }
        if can_collide && outer.meets(Meaning::TERRAIN) {
            let is_plain = !outer.meets(Meaning::TERRAIN.without(Meaning::SOLIDS));
            let kind = if is_plain { outer } else { outer.without(Word::Solid) };
            return (Role::Terrain(kind), BY_LAYER);
        }
        let of_layer = class_called(&self.layer.labels.name).or_else(|| marker(outer));
        match of_layer.filter(|_| labels.class.is_empty()) {
            Some(class) => (Role::Known(class), BY_LAYER),
            None if own.has(Word::Scenery) && !vocabulary.is_format_1 => (Role::Scenery, why),
            None => (Role::Unknown, UNKNOWN),
        }
    }

    fn claim(&self, object: &Object, role: &Role) -> Option<Claim> {
        let vocabulary = self.options.vocabulary;
        let claim = || Claim::of(object, self.layer, vocabulary);
        match role {
            Role::Known(class) if vocabulary.told_of(&object.labels).is_some() => {
                (class == built_in::PLAYER).then_some(Claim::Told)
            }
            Role::Unknown if self.outer.has(Word::Told) && self.outer.has(Word::Player) => {
                Some(Claim::Told)
            }
            Role::Known(class) if class == built_in::PLAYER && vocabulary.is_format_1 => {
                Some(claim().map_or(Claim::PlayerLayer, |it| it.min(Claim::PlayerLayer)))
            }
            Role::Known(class) if class == built_in::SPAWN && vocabulary.is_format_1 => {
                Some(claim().map_or(Claim::Start, |it| it.min(Claim::Start)))
            }
            Role::Known(class) if [built_in::PLAYER, built_in::SPAWN].contains(&&**class) => {
                claim()
            }
            Role::Known(_) => claim().filter(|&it| it == Claim::Entrance),
            Role::Unknown => claim(),
            Role::Terrain(_) | Role::Scenery => None,
        }
    }

    /// Whether its picture is part of the level's, as nothing else would show it.
    fn is_drawn(&self, object: &Object, role: &Role, claim: Option<Claim>) -> bool {
        let (vocabulary, labels) = (self.options.vocabulary, &object.labels);
        match role {
            Role::Terrain(_) | Role::Scenery => true,
            Role::Known(class) => vocabulary.is_local(class),
            // A game of format 1 draws what it has not declared by itself.
            Role::Unknown if vocabulary.is_format_1 => labels.class.is_empty() && claim.is_none(),
            // A spawner's picture is only the editor's.
            Role::Unknown => claim.is_none() && !word(labels.title()).contains("spawn"),
        }
    }
}

/// Warns of the things that the game will not know what to do with.
pub(super) fn note_unknown(things: &[Thing], vocabulary: &Vocabulary, notes: &mut Notes) {
    for Thing { object, class, place, origin, .. } in things {
        if vocabulary.class(&word(class)).is_some() || origin.is_some_and(|it| it.1 != UNKNOWN) {
            continue;
        }
        let (problem, remedy) = if !class.is_empty() {
            let remedy = match nearest(&word(class), vocabulary.class_names()) {
                _ if is_of_the_kit(&word(class)) => {
                    "add `classes_from = [\"kit\"]` to Destructure.toml, or declare it there".into()
                }
                Some(near) => format!("did you mean `{near}`?"),
                None => format!(
                    "declare `[classes.{0}]` in Destructure.toml, or say there what it is, as in \
                     `{0} = \"hazard\"` under `[words]`",
                    toml_key(&word(class))
                ),
            };
            (format!("unknown object class `{class}`"), remedy)
        } else if object.labels.name.is_empty()
            && object.tile_shapes.is_none()
            && !matches!(object.shape, Shape::Line(_))
        {
            let remedy = "give it a class, such as `solid` or `crate`";
            ("an object has no class and no name".to_owned(), remedy.to_owned())
        } else {
            // Scenery, or a named place or a path for the game's code.
            continue;
        };
        notes.add(problem, remedy, place.clone());
    }
}
