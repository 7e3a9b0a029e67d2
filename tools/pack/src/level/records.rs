//! Turns things into the engine's objects, and checks their properties against their classes.

use std::collections::{HashMap, HashSet};

use destructure_engine::level::ObjectId;
use destructure_engine::math::{Rect, Vec2};
use destructure_format::{ObjectRecord, PropertyValue, stable_id, word};

use super::Options;
use super::notes::Notes;
use super::objects::Thing;
use super::shape::fix;
use super::vocabulary::{Kind, Origin, Property};
use super::{Link, Point, Shape, Target, UnlinkedObject, Value};
use crate::Diagnostic;
use crate::spelling::nearest;

/// The largest magnitude that the engine's numbers hold.
const LARGEST: f64 = 524_287.0;

/// What a level's properties are read against.
struct Scope<'a> {
    options: &'a Options<'a>,
    /// Each object's stable id and feet, by its id.
    objects: HashMap<u32, (ObjectId, Vec2)>,
    foreign: &'a HashSet<String>,
}

type Properties = Vec<(String, PropertyValue)>;

/// `ids` are the things' stable ids, and `foreign` the iids that they have of other levels' objects.
pub(super) fn encode(
    things: &[Thing],
    ids: &[ObjectId],
    foreign: &HashSet<String>,
    options: &Options<'_>,
    notes: &mut Notes,
) -> Result<Vec<UnlinkedObject>, Diagnostic> {
    let objects = things.iter().map(|thing| &thing.object).zip(ids);
    let objects = objects.map(|(it, &id)| (it.id, (id, rect(&it.shape).feet()))).collect();
    let scope = Scope { options, objects, foreign };
    let mut last_id = things.iter().map(|thing| thing.object.id).max().unwrap_or(0);

    let mut records = Vec::new();
    for (thing @ Thing { object, class, place, .. }, &stable_id) in things.iter().zip(ids) {
        let (properties, links) = scope.properties(thing, notes)?;
        if object.id == 0 {
            last_id = last_id.wrapping_add(1);
        }
        let path = match &object.shape {
            Shape::Polygon(points) | Shape::Line(points) => {
                points.iter().copied().map(point).collect()
            }
            Shape::Box(..) | Shape::Outline(_) => Vec::new(),
        };
        let record = ObjectRecord {
            stable_id: Some(stable_id),
            id: if object.id == 0 { last_id } else { object.id },
            class: class.clone(),
            name: object.labels.name.clone(),
            rect: rect(&object.shape),
            path,
            properties,
        };
        let bytes = record.encode().ok_or_else(|| {
            let problem = "its name, its path or its properties take over 64 KB";
            Diagnostic::new(problem, "shorten them").at(format!("object {}", record.id))
        })?;
        let (ObjectRecord { id, class, name, .. }, place) = (record, place.clone());
        records.push(UnlinkedObject {
            id,
            stable_id: stable_id.to_bits(),
            class,
            name,
            place,
            bytes,
            links,
        });
    }
    Ok(records)
}

impl Scope<'_> {
    /// A thing's own properties and its class's defaults, and which of them name something else.
    fn properties(
        &self,
        Thing { object, class, place, .. }: &Thing,
        notes: &mut Notes,
    ) -> Result<(Properties, Vec<Link>), Diagnostic> {
        let declared = self.options.vocabulary.class(&word(class)).map(|it| &it.properties);
        let (mut properties, mut links) = (Vec::new(), Vec::new());
        for (name, value) in &object.labels.properties {
            let property = declared.and_then(|all| all.get(&word(name)));
            let kind = property.map(|it| it.kind);
            let known = declared.into_iter().flat_map(|all| all.keys()).map(String::as_str);
            if kind.is_none()
                && let Some(near) = nearest(&word(name), known).filter(|_| name.len() > 2)
            {
                let problem = format!("a `{class}` has no property `{name}`");
                notes.add(problem, format!("did you mean `{near}`?"), place.clone());
            }
            let Some(stored) = self.convert(value, kind) else {
                let wanted = kind.unwrap_or(Kind::Number).description();
                let problem = format!("the property `{name}` of a `{class}` is {value}");
                let remedy = format!("make it {wanted}{}", range(kind));
                // A bare level was not made for this game, and need only have the engine's own right.
                if property.is_some_and(|it| !self.options.bare || it.origin == Origin::Engine) {
                    return Err(Diagnostic::new(problem, remedy).at(place));
                }
                notes.add(format!("{problem}, and is left out"), remedy, place.clone());
                continue;
            };
            let target = self.target(value, &stored, kind);
            // Only the linker knows how an asset's name is spelt.
            if !matches!(target, Some(Target::Asset { .. })) {
                properties.push((name.clone(), stored));
            }
            links.extend(target.map(|target| Link { property: name.clone(), target }));
        }
        for (name, Property { kind, default, .. }) in declared.into_iter().flatten() {
            let default =
                default.as_ref().filter(|_| properties.iter().all(|it| word(&it.0) != *name));
            let stored = default.and_then(|it| self.convert(it, Some(*kind)));
            properties.extend(stored.map(|stored| (name.clone(), stored)));
        }
        Ok((properties, links))
    }

    /// What a value names, if anything.
    fn target(&self, value: &Value, stored: &PropertyValue, kind: Option<Kind>) -> Option<Target> {
        if let Value::Object(id) = value {
            // An object may have become collision, which only matters if it is declared to be there.
            let found = self.objects.get(id).map(|(id, _)| Target::Id(id.to_bits()));
            return found
                .or((kind == Some(Kind::Reference)).then(|| Target::Written(id.to_string())));
        }
        let PropertyValue::Text(text) = stored else { return None };
        match kind {
            _ if text.trim().is_empty() => None,
            _ if self.foreign.contains(text) => Some(Target::Id(stable_id(text).to_bits())),
            Some(Kind::Reference) => Some(Target::Written(text.clone())),
            Some(Kind::Asset(kind)) => {
                Some(Target::Asset { kind: kind.to_owned(), name: text.clone() })
            }
            None if text.contains('#') => Some(Target::Perhaps(text.clone())),
            _ => None,
        }
    }

    /// A value as the type that its class declares, or else as the type that the editor gave it.
    fn convert(&self, value: &Value, kind: Option<Kind>) -> Option<PropertyValue> {
        let number = value.as_number();
        Some(match (kind, value) {
            (None, Value::Bool(_)) | (Some(Kind::Bool), _) => PropertyValue::Bool(value.as_bool()?),
            (None | Some(Kind::Int | Kind::Reference), Value::Object(id)) => {
                PropertyValue::Int(id.cast_signed())
            }
            (None, Value::Int(_)) | (Some(Kind::Int), _) => {
                let whole = number.filter(|number| number.fract() == 0.0)?;
                PropertyValue::Int(i32::try_from(whole as i64).ok()?)
            }
            (None, Value::Number(_)) | (Some(Kind::Number), _) => {
                PropertyValue::Number(fix(number.filter(|number| number.abs() <= LARGEST)?))
            }
            (None | Some(Kind::Text | Kind::Reference), Value::Text(text)) => {
                PropertyValue::Text(text.clone())
            }
            (Some(Kind::Asset(_)), Value::Text(text)) => {
                PropertyValue::Text(text.trim().to_owned())
            }
            (Some(Kind::Text | Kind::Asset(_)), Value::Int(_) | Value::Number(_)) => {
                PropertyValue::Text(value.to_string())
            }
            (None | Some(Kind::Point), Value::Point(at)) => PropertyValue::Point(point(*at)),
            (Some(Kind::Point), Value::Object(id)) => PropertyValue::Point(self.objects.get(id)?.1),
            (Some(Kind::Text | Kind::Point | Kind::Reference | Kind::Asset(_)), _) => return None,
        })
    }
}

fn range(kind: Option<Kind>) -> String {
    match kind {
        Some(Kind::Number) | None => format!(" between -{LARGEST} and {LARGEST}"),
        _ => String::new(),
    }
}

/// Held well inside the engine's range, so that a size never overflows.
fn point(at: Point) -> Vec2 {
    let [x, y] = at.map(|it| fix(it.clamp(-LARGEST / 4.0, LARGEST / 4.0)));
    Vec2::new(x, y)
}

fn rect(shape: &Shape) -> Rect {
    let (min, max) = shape.bounds();
    Rect { min: point(min), max: point(max) }
}
