//! What the words that people write on tiles, layers and objects mean.

use std::ops::BitOr;

use destructure_format::word;

use super::{Labels, Value};
use crate::project::Vocabulary;

/// One thing that a word can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Solid,
    OneWay,
    Ladder,
    Hazard,
    Water,
    Ice,
    Conveyor,
    Breakable,
    Slope,
    /// Never solid, whatever else is said.
    Empty,
    Foreground,
    /// Solid on a tile, but only a hint as a tile layer's name: `walls` may be a back wall.
    Ground,
    /// Cancels the words beside it, as in `wall shadows`.
    Scenery,
    /// Something to pick up. Its shape is for touching, not for standing on.
    Item,
    Exit,
    Checkpoint,
    Player,
    /// The player's start, unless something is called `player`.
    Start,
    /// Not a word: what a tile has that has collision shapes and says nothing else.
    Shaped,
    /// Adds nothing, as in `collision layer`.
    Filler,
}

/// The first spelling of each is ours. Plurals and numbers are understood too.
const SPELLINGS: [(Word, &str); 19] = [
    (
        Word::Solid,
        "solid collision collide collider collidable collideable colliding colision coll \
        blocked blocking blocker obstacle impassable unwalkable",
    ),
    (Word::OneWay, "oneway jumpthru jumpthrough passthrough passthru dropthrough semisolid"),
    (Word::Ladder, "ladder climb climbable"),
    (
        Word::Hazard,
        "hazard spike kill killzone lava acid damage deadly death danger dangerous hurt \
        harmful lethal",
    ),
    (Word::Water, "water swim swimmable liquid"),
    (Word::Ice, "ice icy slippery"),
    (Word::Conveyor, "conveyor conveyer treadmill"),
    (Word::Breakable, "breakable destructible destructable destroyable"),
    (Word::Slope, "slope ramp"),
    (Word::Empty, "empty nocollide nocollision noncollidable nonsolid notsolid passable air"),
    (Word::Foreground, "foreground fg front overlay aboveplayer"),
    (Word::Ground, "ground wall platform floor terrain block brick dirt stone rock land ceiling"),
    (
        Word::Scenery,
        "scenery background bg back backdrop backwall decor deco decoration decorative \
        detail shadow sky parallax prop",
    ),
    (Word::Item, "item coin gem key pickup collectible collectable bonus enemy enemies"),
    (Word::Exit, "exit win goal finish levelend"),
    (Word::Checkpoint, "checkpoint savepoint"),
    (Word::Player, "player hero"),
    (Word::Start, "start starting spawn spawnpoint startpoint spawner"),
    (
        Word::Filler,
        "layer tile object is has can area zone box shape rect rectangle mask map point \
        position pos location level top bottom left right up down static belt",
    ),
];

/// Properties whose value is a word, as in `type = ladder`.
const KIND_PROPERTIES: [&str; 6] = ["type", "kind", "class", "tiletype", "material", "terrain"];

impl Word {
    /// The meaning of a word in lower case.
    pub fn spelt(word: &str) -> Option<Self> {
        let find = |word: &str| {
            let mut known = SPELLINGS.iter();
            known.find(|(_, all)| all.split(' ').any(|it| it == word)).map(|&(meaning, _)| meaning)
        };
        find(word)
            .or_else(|| find(word.strip_suffix('s')?))
            .or_else(|| find(word.strip_suffix("es")?))
    }

    /// Our own spellings, which a project's words may stand for.
    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        SPELLINGS[..=Self::Foreground as usize].iter().filter_map(|(_, all)| all.split(' ').next())
    }
}

/// A set of words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Meaning(u32);

impl Meaning {
    pub const NONE: Self = Self(0);
    /// What can be stood on, but is not plain solid.
    pub const SPECIAL_FLOORS: Self =
        Self::of(&[Word::OneWay, Word::Ice, Word::Conveyor, Word::Breakable, Word::Slope]);
    /// What goes into the collision grid.
    pub const TERRAIN: Self = Self(
        Self::SPECIAL_FLOORS.0
            | Self::of(&[Word::Solid, Word::Ground, Word::Ladder, Word::Hazard, Word::Water]).0,
    );
    /// What turns a tile into an object.
    pub const MARKERS: Self = Self::of(&[Word::Exit, Word::Checkpoint, Word::Player, Word::Start]);

    pub const fn of(words: &[Word]) -> Self {
        match words {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub fn has(self, word: Word) -> bool {
        self.meets(word.into())
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn only(self, kept: Self) -> Self {
        Self(self.0 & kept.0)
    }

    pub fn without(self, dropped: impl Into<Self>) -> Self {
        Self(self.0 & !dropped.into().0)
    }
}

impl From<Word> for Meaning {
    fn from(word: Word) -> Self {
        Self::of(&[word])
    }
}

impl<T: Into<Self>> BitOr<T> for Meaning {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

/// What was made of a name.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    /// All the words that it holds.
    pub loose: Meaning,
    /// The same if it holds nothing else, and otherwise none: `ice golem` is not ice.
    pub strict: Meaning,
}

impl Vocabulary {
    /// Reads a name such as `OneWayTopPlatform` or `collision_layer 2`.
    pub(super) fn read(&self, name: &str) -> Reading {
        let meaning = |word: &str| match self.translate(word) {
            // The project's own word for ground is no mere hint, and its classes are not terrain.
            Some(ours) => Some(Word::spelt(ours).unwrap_or(Word::Filler)),
            None => Word::spelt(word),
        };
        let parts = parts(name);
        let (mut found, mut is_all_known, mut rest) = (Meaning::NONE, true, &parts[..]);
        if let Some(whole) = meaning(&word(name)) {
            (found, rest) = (whole.into(), &[]);
        }
        while let [first, others @ ..] = rest {
            let pair = others.first().and_then(|second| meaning(&format!("{first}{second}")));
            rest = &others[usize::from(pair.is_some())..];
            match pair.or_else(|| meaning(first)) {
                Some(word) => found = found | word,
                None => is_all_known = false,
            }
        }
        if found.has(Word::Scenery) {
            found = found.only(Meaning::of(&[Word::Scenery, Word::Solid, Word::Empty]));
        }
        let loose = found.without(Word::Filler);
        Reading { loose, strict: if is_all_known { loose } else { Meaning::NONE } }
    }

    /// What properties say: `collides = true`, `solid = false`, `collision = jumpthru`.
    pub(super) fn read_properties(&self, labels: &Labels) -> Meaning {
        let (mut said, mut denied) = (Meaning::NONE, false);
        for (name, value) in &labels.properties {
            // A member of a class is known by its own name.
            let name = name.rsplit('.').next().unwrap_or(name);
            let key = self.read(name);
            let is_collision = key.strict.has(Word::Solid);
            match (value.as_bool(), value) {
                (Some(true), _) => said = said | key.strict | key.loose.only(Word::OneWay.into()),
                (Some(false), _) => denied |= is_collision,
                // Old maps mark with a property that has no value.
                (None, Value::Text(text)) if text.is_empty() => said = said | key.strict,
                (None, Value::Text(text)) if is_collision && word(text) == "none" => denied = true,
                (None, Value::Text(text)) if is_collision => {
                    said = said | self.read(text).loose | Word::Solid;
                }
                (None, Value::Text(text)) if KIND_PROPERTIES.contains(&&*word(name)) => {
                    said = said | self.read(text).loose;
                }
                _ => {}
            }
        }
        if denied && !said.has(Word::Solid) { said | Word::Empty } else { said }
    }
}

/// The words of a name, split at separators, at digits and before capitals.
fn parts(name: &str) -> Vec<String> {
    let mut parts = vec![String::new()];
    let mut after_lower_case = false;
    for letter in name.chars().take(200) {
        if !letter.is_alphabetic() || after_lower_case && letter.is_uppercase() {
            parts.push(String::new());
        }
        if let Some(part) = parts.last_mut().filter(|_| letter.is_alphabetic()) {
            part.push(letter.to_ascii_lowercase());
        }
        after_lower_case = letter.is_lowercase();
    }
    parts.retain(|part| !part.is_empty());
    parts
}
