//! Puts a game's classes into a `.tiled-project`, from which Tiled fills its lists.
//!
//! Tiled leaves a member that was never set out of the map. So the defaults that it shows must be the
//! declared ones, which the compiler fills in.

use destructure_engine::platform::built_in;
use destructure_format::word;
use serde::{Deserialize, Serialize};
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Map, Value as Json, json};

use crate::level::vocabulary::{Kind, Origin, Property, Vocabulary};
use crate::level::{CONVEYOR_SPEED, Value, Word};
use crate::{Diagnostic, Project, files};

type Fields = Map<String, Json>;

const BLUE: &str = "#ff3fa7f5";
const ORANGE: &str = "#fff5a63f";
const GREEN: &str = "#ff58c95b";

/// The parts of the file that are ours to change, and the rest.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    #[serde(default)]
    folders: Vec<String>,
    #[serde(default)]
    property_types: Vec<Named>,
    #[serde(flatten)]
    rest: Fields,
}

/// A class or an enum, or a class's member.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Named {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    members: Option<Vec<Named>>,
    #[serde(flatten)]
    rest: Fields,
}

/// A class as Tiled is to offer it.
struct Offer {
    name: String,
    uses: &'static [&'static str],
    colour: &'static str,
    members: Vec<Property>,
}

/// The text of a Tiled project that lies in a game's folder and has its classes.
///
/// `old` is the file's present text, or is empty. All else in it is kept, and with nothing to change
/// the answer is `None`.
pub fn update(project: &Project, old: &str) -> Result<Option<String>, Diagnostic> {
    let is_new = old.trim().is_empty();
    let old: File = if is_new { File::default() } else { files::parse_json(old, "Tiled")? };
    let mut file = old.clone();
    if is_new {
        let assets = project.assets().and_then(|it| it.strip_prefix(project.root()).ok());
        file.folders
            .push(assets.map_or("assets".into(), |it| it.to_string_lossy().replace('\\', "/")));
    }
    offers(project).for_each(|offer| file.offer(&offer));
    if file == old {
        return Ok(None);
    }

    // Sorted and indented as Tiled writes it, so that its next save changes little.
    let mut text = Vec::new();
    let mut writer = Serializer::with_formatter(&mut text, PrettyFormatter::with_indent(b"    "));
    json!(file).serialize(&mut writer).expect("JSON can be written to memory");
    Ok(Some(format!("{}\n", String::from_utf8_lossy(&text))))
}

/// Whether a class of objects has a colour that [`update`] gives.
pub(super) fn is_our_colour(colour: &str) -> bool {
    [BLUE, ORANGE, GREEN].contains(&colour)
}

/// What [`update`] writes a class's member from, if it writes it.
pub(super) fn declared(vocabulary: &Vocabulary, class: &str, member: &str) -> Option<Property> {
    let member = word(member);
    let of_objects = vocabulary.class_called(class).and_then(|it| vocabulary.class(&it));
    let of_terrain = || terrain(&word(class)).members.into_iter().find(|it| it.name == member);
    of_objects.and_then(|it| it.properties.get(&member)).cloned().or_else(of_terrain)
}

fn offers(project: &Project) -> impl Iterator<Item = Offer> {
    let classes = project.vocabulary().classes();
    let objects =
        classes.filter(|class| !built_in::Role::Collision.has(&class.name)).map(|class| Offer {
            name: class.name.clone(),
            uses: if class.name == built_in::LEVEL { &["map"] } else { &["object", "tile"] },
            colour: match class.origin {
                Origin::Engine => BLUE,
                Origin::Listed => ORANGE,
                Origin::Project => GREEN,
            },
            members: class.properties.values().cloned().collect(),
        });
    // A game's own `water` or `ladder` is an object.
    let is_free = |name: &&str| {
        built_in::Role::Collision.has(name) || project.vocabulary().class(name).is_none()
    };
    objects.chain(Word::names().filter(is_free).map(terrain))
}

fn terrain(name: &str) -> Offer {
    let member = |name, kind, default| Property {
        default: Some(default),
        ..Property::new(name, kind, Origin::Engine)
    };
    let meaning = Word::spelt(name);
    Offer {
        name: name.to_owned(),
        uses: match meaning {
            Some(Word::Foreground) => &["layer"],
            _ => &["layer", "object", "tile"],
        },
        colour: if meaning == Some(Word::Hazard) { "#ffe5484d" } else { "#ffa0a0a4" },
        members: match meaning {
            Some(Word::Slope) => {
                ["left", "right"].map(|it| member(it, Kind::Int, Value::Int(0))).into()
            }
            Some(Word::Conveyor) => {
                vec![member("speed", Kind::Number, Value::Number(CONVEYOR_SPEED))]
            }
            _ => Vec::new(),
        },
    }
}

impl File {
    fn offer(&mut self, Offer { name, uses, colour, members }: &Offer) {
        let ids = self.property_types.iter().filter_map(|it| it.rest.get("id")?.as_i64());
        let id = ids.max().unwrap_or(0).saturating_add(1);
        let class = find_or_add(&mut self.property_types, name);
        if class.rest.is_empty() {
            let fields = [
                ("id", json!(id)),
                ("type", json!("class")),
                ("useAs", json!(uses)),
                ("color", json!(colour)),
            ];
            class.rest.extend(fields.map(|(key, value)| (key.to_owned(), value)));
        }
        // The user may have an enum of this name.
        if class.rest.get("type").is_some_and(|it| it == "class") {
            let present = class.members.get_or_insert_default();
            members.iter().for_each(|it| declare(&mut find_or_add(present, &it.name).rest, it));
        }
    }
}

/// Spellings that the compiler takes for one are one.
fn find_or_add<'a>(list: &'a mut Vec<Named>, name: &str) -> &'a mut Named {
    let wanted = word(name);
    match list.iter().position(|it| word(&it.name) == wanted) {
        Some(at) => &mut list[at],
        None => list.push_mut(Named { name: name.to_owned(), members: None, rest: Fields::new() }),
    }
}

/// Gives a member its declared type and default.
fn declare(member: &mut Fields, property: &Property) {
    // Tiled's type, its empty value, and another type that the compiler reads as well.
    let (kind, empty, alternative) = match property.kind {
        Kind::Bool => ("bool", json!(false), None),
        Kind::Int => ("int", json!(0), Some("color")),
        Kind::Number => ("float", json!(0), None),
        Kind::Point => ("object", json!(0), None),
        // Only text can lead into another map.
        Kind::Reference => ("string", json!(""), Some("object")),
        Kind::Text | Kind::Asset(_) => ("string", json!(""), Some("file")),
    };
    let present = member.get("type").and_then(Json::as_str);
    let is_enum = present == Some(kind) && member.contains_key("propertyType");
    let value = match property.default {
        Some(Value::Bool(it)) => json!(it),
        Some(Value::Int(it)) => json!(it),
        Some(Value::Number(it)) => json!(it),
        // The user chose a better editor for it.
        _ if is_enum || present.is_some() && present == alternative => return,
        _ => empty,
    };
    // Tiled writes 1.0 as 1.
    let is_same = |it: &Json| *it == value || it.is_number() && it.as_f64() == value.as_f64();
    if present != Some(kind) {
        *member = Fields::from_iter([("type".to_owned(), json!(kind))]);
    }
    if !member.get("value").is_some_and(is_same) {
        member.insert("value".to_owned(), value);
    }
}
