//! What the words that people write on tiles, layers and objects mean.

use std::ops::BitOr;

use destructure_format::word;

use super::vocabulary::Vocabulary;
use super::{Labels, Value};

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
    /// Ground that is one-way if the level has other ground.
    Platform,
    /// Ground that a back wall may be made of too.
    Material,
    /// Cancels the words beside it, as in `wall shadows`.
    Scenery,
    /// Scenery that cancels nothing: a `cloud` is scenery, but a `cloud platform` is a platform.
    Nature,
    /// What is there for the map's author alone, such as a legend.
    Note,
    /// Something to pick up, or a creature. Its shape is for touching, not for standing on.
    Item,
    /// An `Item` that cancels the words beside it: `enemy walls` stop only enemies.
    Creature,
    Exit,
    Checkpoint,
    Player,
    /// The player's start, unless something is called `player`.
    Start,
    /// Adds nothing, as in `collision layer`.
    Filler,
    /// Not a word: what a tile has that has collision shapes and says nothing else.
    Shaped,
    /// Not a word: a tile's `Ground` is only part of a name for its art, such as `dirtCorner`.
    Incidental,
    /// Not a word: a layer's `Ground` is more than a hint.
    Outright,
    /// Not a word: the project file gives the meaning, so nothing is guessed.
    Told,
    /// Only the project file says this of a layer: its tiles are markers, and are not drawn in play.
    Hidden,
    /// Only the project file says this of a layer: its tiles are not markers.
    Drawn,
}

/// The first spelling of each is ours. Plurals and numbers are understood too.
const SPELLINGS: [(Word, &str); 22] = [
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
    (Word::Ground, "ground floor terrain block land"),
    (Word::Platform, "platform"),
    (Word::Material, "wall brick dirt stone rock ceiling"),
    (
        Word::Scenery,
        "scenery background bg back backdrop backwall decor deco decoration decorative \
        detail shadow sky parallax prop",
    ),
    (Word::Item, "item coin gem key pickup collectible collectable bonus"),
    (Word::Creature, "enemy enemies"),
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

/// What format 1 does not know. Its games may have classes of these names, which must stay objects.
const SPELLINGS_SINCE_2: [(Word, &str); 19] = [
    (Word::Solid, "solido solide colisiones colisao colisoes kollision kollisionen"),
    (Word::OneWay, "onesided onedirection dropdown fallthrough"),
    (Word::Ladder, "escalera echelle leiter escada"),
    (
        Word::Hazard,
        "trap dead killing killer deathzone deadzone donttouch thorn saw sawblade poison toxic \
        pincho espinho",
    ),
    (Word::Water, "agua eau wasser"),
    (Word::Slope, "lslope rslope"),
    (Word::Empty, "sensor"),
    (Word::Ground, "pipe bloc suelo piso chao boden sol"),
    (Word::Platform, "plataforma plateforme plattform ledge"),
    (Word::Material, "pared parede mur wand"),
    (
        Word::Scenery,
        "behind distant ornament lighting fondo fond fundo hintergrund decoracion decoracao deko",
    ),
    (Word::Nature, "extra foliage plant tree bush flower cloud mountain"),
    (Word::Note, "legend swatch palette note comment reference sketch"),
    (
        Word::Item,
        "potion heart health chest star fruit cherry apple diamond powerup upgrade weapon ammo \
        loot treasure slime bat skeleton zombie goblin boss bullet projectile particle",
    ),
    (Word::Creature, "mob monster npc creature baddie"),
    (Word::Exit, "endlevel endpoint"),
    (Word::Player, "protagonist jugador joueur spieler jogador"),
    (Word::Start, "begin"),
    (
        Word::Filler,
        "moving falling floating crumbling horizontal vertical main deep pit pool plane entity \
        character",
    ),
];

/// Properties whose value is a word, as in `type = ladder`.
const KIND_PROPERTIES: [&str; 6] = ["type", "kind", "class", "tiletype", "material", "terrain"];

impl Word {
    /// The meaning of a word in lower case, in a project of any format.
    pub fn spelt(word: &str) -> Option<Self> {
        Self::among(&SPELLINGS, word)
    }

    fn among(spellings: &[(Self, &str)], word: &str) -> Option<Self> {
        let find = |word: &str| {
            let mut known = spellings.iter();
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
    /// What is plain solid on a tile or an object.
    pub const SOLIDS: Self = Self::of(&[Word::Solid, Word::Ground]);
    /// What can be stood on, but is not plain solid.
    pub const SPECIAL_FLOORS: Self =
        Self::of(&[Word::OneWay, Word::Ice, Word::Conveyor, Word::Breakable, Word::Slope]);
    /// What goes into the collision grid.
    pub const TERRAIN: Self = Self::SPECIAL_FLOORS.or(Self::SOLIDS).or(Self::of(&[
        Word::Ladder,
        Word::Hazard,
        Word::Water,
    ]));
    /// What turns a tile into an object.
    pub const MARKERS: Self = Self::of(&[Word::Exit, Word::Checkpoint, Word::Player, Word::Start]);

    pub const fn of(words: &[Word]) -> Self {
        match words {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, word: Word) -> bool {
        self.meets(Self::of(&[word]))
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

    /// What is meant by words of different sorts in one name.
    fn settled(self) -> Self {
        const AS_SCENERY: Meaning = Meaning::of(&[Word::Nature, Word::Note]);
        let (is_terrain, is_item) = (self.meets(Self::TERRAIN), self.has(Word::Item));
        if self.has(Word::Player) && self.has(Word::Start) {
            self.without(Self::TERRAIN)
        } else if is_terrain && self.has(Word::Creature) {
            self.without(Self::SOLIDS | Self::SPECIAL_FLOORS | Self::MARKERS)
        } else if is_terrain {
            // A `coin block` is a block, and `platform start` is a platform's left end.
            self.without(Self::MARKERS | AS_SCENERY | Word::Item)
        } else if is_item {
            self.without(Word::Player).without(Word::Start)
        } else if self.meets(AS_SCENERY) && !self.meets(Self::MARKERS) {
            self | Word::Scenery
        } else {
            self.without(AS_SCENERY)
        }
    }

    /// Whether `platform` is all that it says of how it collides.
    pub fn is_platform(self) -> bool {
        self.has(Word::Platform) && self.only(Self::TERRAIN) == Word::Ground.into()
    }

    /// What it is in our own words, as a project file would say it.
    pub fn names(self) -> Vec<&'static str> {
        let is_plain = !self.meets(Self::TERRAIN.without(Self::SOLIDS));
        let said = self.without(Self::SOLIDS).only(Self::TERRAIN | Self::MARKERS);
        let said = if is_plain && self.meets(Self::SOLIDS) { said | Word::Solid } else { said };
        let said =
            if said.has(Word::Start) { said.without(Word::Start) | Word::Player } else { said };
        let found = SPELLINGS.iter().filter(|(word, _)| said.has(*word));
        found.filter_map(|(_, all)| all.split(' ').next()).collect()
    }
}

impl From<Word> for Meaning {
    fn from(word: Word) -> Self {
        match word {
            Word::Platform | Word::Material => Self::of(&[word, Word::Ground]),
            Word::Creature => Self::of(&[word, Word::Item]),
            _ => Self::of(&[word]),
        }
    }
}

impl<T: Into<Self>> BitOr<T> for Meaning {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        self.or(other.into())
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
            None if self.is_format_1 => Word::spelt(word),
            None => Word::spelt(word).or_else(|| Word::among(&SPELLINGS_SINCE_2, word)),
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
        if !self.is_format_1 {
            found = found.settled();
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
                (None, Value::Text(text)) if let Some(kind) = self.read_idiom(name, text) => {
                    said = said | kind;
                }
                (None, Value::Text(text)) if is_collision => {
                    let kind = self.read(text).loose;
                    let is_open = kind.is_platform() && !self.is_format_1;
                    said = said | if is_open { kind } else { kind | Word::Solid };
                }
                (None, Value::Text(text)) if KIND_PROPERTIES.contains(&&*word(name)) => {
                    said = said | self.read(text).loose;
                }
                _ => {}
            }
        }
        if denied && !said.has(Word::Solid) { said | Word::Empty } else { said }
    }

    /// Whether something with no class has a picture such as `player.png`.
    pub(super) fn shows_the_player(&self, labels: &Labels) -> bool {
        let named = self.read(&labels.picture).strict.without(Word::Start);
        !self.is_format_1 && labels.class.is_empty() && named == Word::Player.into()
    }

    /// Properties that well-known libraries and tutorials have taught.
    fn read_idiom(&self, name: &str, text: &str) -> Option<Word> {
        match (&*word(name), &*word(text)) {
            _ if self.is_format_1 => None,
            ("bodytype", "static") => Some(Word::Solid),
            // The sides that block, out of `tlrb`.
            ("blockers", "t") => Some(Word::OneWay),
            _ => None,
        }
    }
}

/// Whether something is given a kind, be it known or not.
pub(super) fn has_kind(labels: &Labels) -> bool {
    !labels.class.is_empty() || KIND_PROPERTIES.iter().any(|name| labels.get(name).is_some())
}

/// The words of a name, split at separators, at digits and before capitals.
pub(super) fn parts(name: &str) -> Vec<String> {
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
