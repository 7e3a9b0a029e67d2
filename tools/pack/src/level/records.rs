//! Turns things into the engine's objects, and checks their properties against their classes.

use std::collections::{HashMap, HashSet};

use destructure_engine::level::ObjectId;
use destructure_engine::math::{Rect, Vec2};
use destructure_format::{ObjectRecord, PropertyValue, stable_id, word};

use super::notes::Notes;
use super::objects::Thing;
use super::shape::fix;
use super::{Link, Point, Shape, Target, UnlinkedObject, Value};
use crate::Diagnostic;
use crate::importer::Settings;
use crate::project::{Class, Kind};
use crate::spelling::nearest;

/// The largest magnitude that the engine's numbers hold.
const LARGEST: f64 = 524_287.0;

/// `ids` are the things' stable ids, and `foreign` the iids that they have of other levels' objects.
pub(super) fn encode(
    things: &[Thing],
    ids: &[ObjectId],
    foreign: &HashSet<String>,
    settings: &Settings<'_>,
    notes: &mut Notes,
) -> Result<Vec<UnlinkedObject>, Diagnostic> {
    let feet = |thing: &Thing| (thing.object.id, rect(&thing.object.shape).feet());
    let places: HashMap<_, _> = things.iter().map(feet).collect();
    let stable: HashMap<_, _> = things.iter().map(|it| it.object.id).zip(ids).collect();
    let mut last_id = things.iter().map(|thing| thing.object.id).max().unwrap_or(0);
    let undeclared = Class::default();

    let mut records = Vec::new();
    for (Thing { object, class, place, .. }, &own_id) in things.iter().zip(ids) {
        let declared = settings.vocabulary.class(&word(class)).unwrap_or(&undeclared);
        let (mut properties, mut links) = (Vec::new(), Vec::new());
        for (name, value) in &object.labels.properties {
            let kind = declared.properties.get(&word(name)).map(|(kind, _)| *kind);
            if kind.is_none()
                && let Some(near) =
                    nearest(&word(name), declared.properties.keys().map(String::as_str))
                        .filter(|_| name.len() > 2)
            {
                let problem = format!("a `{class}` has no property `{name}`");
                notes.add(problem, format!("did you mean `{near}`?"), place.clone());
            }
            let target = match value {
                Value::Object(id) => stable.get(id).map(|id| Target::Id(id.to_bits())),
                Value::Text(iid) if foreign.contains(iid) => {
                    Some(Target::Id(stable_id(iid).to_bits()))
                }
                Value::Text(text) if kind.is_none() && text.contains('#') => {
                    Some(Target::Perhaps(text.clone()))
                }
                _ => None,
            };
            links.extend(target.map(|target| Link { property: name.clone(), target }));
            match convert(value, kind, &places) {
                Some(value) => properties.push((name.clone(), value)),
                None => {
                    let wanted = kind.unwrap_or(Kind::Number).description();
                    let problem = format!("the property `{name}` of a `{class}` is {value}");
                    let remedy = format!("make it {wanted}{}", range(kind));
                    // Only a declared property of a level that was made for this game must be right.
                    if kind.is_some() && !(settings.bare && declared.is_own) {
                        return Err(Diagnostic::new(problem, remedy).at(place));
                    }
                    notes.add(format!("{problem}, and is left out"), remedy, place.clone());
                }
            }
        }
        for (name, (kind, default)) in &declared.properties {
            let default = default.as_ref().filter(|_| object.labels.get(name).is_none());
            properties.extend(
                default.and_then(|it| Some((name.clone(), convert(it, Some(*kind), &places)?))),
            );
        }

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
            stable_id: Some(own_id),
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
        let (ObjectRecord { id, name, .. }, place) = (record, place.clone());
        records.push(UnlinkedObject { id, stable_id: own_id.to_bits(), name, place, bytes, links });
    }
    Ok(records)
}

fn range(kind: Option<Kind>) -> String {
    match kind {
        Some(Kind::Number) | None => format!(" between -{LARGEST} and {LARGEST}"),
        _ => String::new(),
    }
}

/// A value as the type that its class declares, or else as the type that the editor gave it.
fn convert(
    value: &Value,
    kind: Option<Kind>,
    places: &HashMap<u32, Vec2>,
) -> Option<PropertyValue> {
    let number = value.as_number();
    Some(match (kind, value) {
        (None, Value::Bool(_)) | (Some(Kind::Bool), _) => PropertyValue::Bool(value.as_bool()?),
        (None | Some(Kind::Int), Value::Object(id)) => PropertyValue::Int(id.cast_signed()),
        (None, Value::Int(_)) | (Some(Kind::Int), _) => {
            let whole = number.filter(|number| number.fract() == 0.0)?;
            PropertyValue::Int(i32::try_from(whole as i64).ok()?)
        }
        (None, Value::Number(_)) | (Some(Kind::Number), _) => {
            PropertyValue::Number(fix(number.filter(|number| number.abs() <= LARGEST)?))
        }
        (None | Some(Kind::Text), Value::Text(text)) => PropertyValue::Text(text.clone()),
        (Some(Kind::Text), Value::Int(_) | Value::Number(_)) => {
            PropertyValue::Text(value.to_string())
        }
        (None | Some(Kind::Point), Value::Point(at)) => PropertyValue::Point(point(*at)),
        (Some(Kind::Point), Value::Object(id)) => PropertyValue::Point(*places.get(id)?),
        (Some(Kind::Text | Kind::Point), _) => return None,
    })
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
