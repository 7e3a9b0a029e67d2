//! How sure an object is to be the player's start.

use destructure_format::word;
use serde::{Deserialize, Serialize};

use super::vocabulary::Vocabulary;
use super::words::{Meaning, Reading, Word, parts};
use super::{Labels, Layer, Object, Value};

/// From the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Claim {
    Told,
    PlayerClass,
    PlayerName,
    PlayerLayer,
    MentionsPlayer,
    Start,
    /// Such as `PlayerThing`, or a `wasp` in the layer `Player`.
    NearPlayer,
    /// Such as a door called `entrance`, which stays a door.
    Entrance,
    /// Such as `Cat Spawn`.
    MentionsStart,
}

/// Properties by which a spawner says what it makes, or how often.
const SPAWNER_PROPERTIES: &str = "type kind class item drop enemy mob monster spawn spawns entity prefab \
    count amount interval rate cooldown wave";

/// Something larger that mentions the player is an area, such as a trigger.
const LARGEST_MENTION: f64 = 160.0;

impl Claim {
    /// Whether the object stays what it is, and the start is only put where it is.
    pub fn keeps_object(self) -> bool {
        self >= Self::Entrance
    }

    pub fn why(self) -> &'static str {
        match self {
            Self::Told => crate::files::PROJECT,
            Self::PlayerClass => "its class",
            Self::PlayerName => "its name",
            Self::PlayerLayer => "its layer's name",
            Self::MentionsPlayer | Self::NearPlayer => "it mentions the player",
            Self::Start => "it is called a start",
            Self::Entrance => "it is called an entrance",
            Self::MentionsStart => "it mentions a start",
        }
    }

    /// The claim that an object's words make, if they are not those of something else's spawner.
    pub fn of(object: &Object, layer: &Layer, vocabulary: &Vocabulary) -> Option<Self> {
        let (labels, claim) = (&object.labels, Self::by_words(&object.labels, layer, vocabulary));
        if vocabulary.is_format_1 {
            return claim;
        }
        let titles =
            Vec::from_iter([&labels.class, &labels.name].into_iter().filter(|it| has_letters(it)));
        let reads = |test: fn(Reading) -> bool| titles.iter().any(|it| test(vocabulary.read(it)));
        let says = |part: &str| titles.iter().any(|it| word(it).contains(part));
        let (min, max) = object.shape.bounds();
        let is_area = (0..2).any(|axis| max[axis] - min[axis] > LARGEST_MENTION);
        let is_item = reads(|it| it.loose.has(Word::Item));
        let is_strange = reads(|it| it.strict == Meaning::NONE);
        let is_a_start = says("start") || says("spawn") || says("begin");
        match claim {
            Some(Self::Told | Self::PlayerClass | Self::PlayerName) => claim,
            // A caption.
            _ if labels.get("text").is_some() || is_item => None,
            Some(Self::PlayerLayer) if !is_strange || is_a_start => claim,
            Some(Self::MentionsPlayer) if !is_area && (is_a_start || titles.is_empty()) => claim,
            Some(Self::PlayerLayer | Self::MentionsPlayer) => {
                (!is_area).then_some(Self::NearPlayer)
            }
            Some(Self::Start | Self::MentionsStart) => match spawned(labels, vocabulary) {
                Some(true) => Some(Self::PlayerName),
                Some(false) if !says("start") => None,
                _ if vocabulary.read(&layer.labels.name).loose.has(Word::Item)
                    && !says("start") =>
                {
                    None
                }
                _ if titles.iter().any(|it| is_entrance(it)) => Some(Self::Entrance),
                _ if claim == Some(Self::MentionsStart) && is_area => None,
                // A `spawn` called `wasp` may be the hero's, but one with no other name is likelier.
                _ if is_strange || says("spawner") => Some(Self::MentionsStart),
                _ => claim,
            },
            _ => titles.iter().any(|it| is_entrance(it)).then_some(Self::Entrance),
        }
    }

    fn by_words(labels: &Labels, layer: &Layer, vocabulary: &Vocabulary) -> Option<Self> {
        let names = [
            (&labels.class, Self::PlayerClass),
            (&labels.name, Self::PlayerName),
            (&layer.labels.name, Self::PlayerLayer),
        ];
        let by_name = |(name, if_player): (&String, Self)| {
            let (reading, letters) = (vocabulary.read(name), word(name));
            if (reading.loose.meets(Meaning::TERRAIN) || reading.loose.has(Word::Creature))
                && !vocabulary.is_format_1
            {
                None
            } else if reading.strict.has(Word::Player) {
                Some(if_player)
            } else if reading.loose.has(Word::Player) || letters.contains("player") {
                Some(Self::MentionsPlayer)
            } else if reading.strict.has(Word::Start)
                && (if_player != Self::PlayerLayer || labels.class.is_empty())
            {
                Some(Self::Start)
            } else {
                let mentions = letters.contains("spawn") || letters.contains("start");
                mentions.then_some(Self::MentionsStart)
            }
        };
        let by_property =
            vocabulary.read_properties(labels).has(Word::Player).then_some(Self::PlayerName);
        let by_picture = vocabulary.shows_the_player(labels).then_some(Self::Start);
        names.into_iter().filter_map(by_name).chain(by_property).chain(by_picture).min()
    }
}

fn has_letters(name: &str) -> bool {
    name.chars().filter(|letter| letter.is_alphabetic()).count() > 1
}

fn is_entrance(name: &str) -> bool {
    parts(name).iter().any(|part| ["entrance", "entry", "beginning"].contains(&&**part))
}

/// Whether what an object makes is the player, if its properties say that it makes anything.
fn spawned(labels: &Labels, vocabulary: &Vocabulary) -> Option<bool> {
    let says_what = |key: &str| {
        let is_spawners = |part: &String| SPAWNER_PROPERTIES.split(' ').any(|it| it == part);
        parts(key).iter().any(is_spawners)
    };
    let is_player = |value: &Value| {
        let marks = Meaning::of(&[Word::Player, Word::Start]);
        matches!(value, Value::Text(text) if vocabulary.read(text).loose.meets(marks))
    };
    let telling = labels.properties.iter().filter(|(key, _)| says_what(key));
    telling.map(|(key, value)| is_player(value) || word(key).contains("player")).max()
}
