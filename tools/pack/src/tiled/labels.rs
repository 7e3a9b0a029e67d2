//! Reads the name, the class and the properties of anything in a Tiled file.

use std::collections::HashSet;

use super::element::Element;
use crate::Diagnostic;
use crate::art::parse_colour;
use crate::level::{Labels, Value};

pub(super) fn read(element: &Element) -> Result<Labels, Diagnostic> {
    let class = element.filled("class").or(element.filled("type")).unwrap_or_default();
    let name = element.get("name").unwrap_or_default();
    let mut labels =
        Labels { class: class.trim().to_owned(), name: name.to_owned(), properties: Vec::new() };
    read_members(element, "", &mut labels.properties)?;
    Ok(labels)
}

/// Fills in what `labels` leaves unsaid from its template's or its tile's.
pub(super) fn inherit(labels: &mut Labels, base: &Labels) {
    for (own, inherited) in [(&mut labels.class, &base.class), (&mut labels.name, &base.name)] {
        if own.is_empty() {
            own.clone_from(inherited);
        }
    }
    let own: HashSet<_> = labels.properties.iter().map(|(name, _)| name.clone()).collect();
    labels.properties.extend(base.properties.iter().filter(|it| !own.contains(&it.0)).cloned());
}

/// The members of a property of class type are named `property.member`.
fn read_members(
    owner: &Element,
    prefix: &str,
    into: &mut Vec<(String, Value)>,
) -> Result<(), Diagnostic> {
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = format!("{prefix:.200}{:.200}", property.get("name").unwrap_or_default());
        read_value(property, &name, into)?;
    }
    Ok(())
}

fn read_value(
    property: &Element,
    name: &str,
    into: &mut Vec<(String, Value)>,
) -> Result<(), Diagnostic> {
    // Text of several lines is the element's content.
    let text = property.get("value").unwrap_or(&property.text);
    let plain = Value::Text(text.to_owned());
    let value = match property.get("type").unwrap_or_default() {
        "class" => return read_members(property, &format!("{name}."), into),
        "list" => return property.all("item").try_for_each(|item| read_value(item, name, into)),
        "bool" => plain.as_bool().map(Value::Bool),
        "int" => text.trim().parse().ok().map(Value::Int),
        "float" => plain.as_number().map(Value::Number),
        "object" if matches!(text, "" | "0") => return Ok(()),
        "object" => text.trim().parse().ok().map(Value::Object),
        "color" if text.is_empty() => return Ok(()),
        "color" => parse_colour(text).map(Value::colour),
        _ => None,
    };
    // What is not of its stated type stays text, and is refused only if something needs it.
    into.push((name.to_owned(), value.unwrap_or(plain)));
    Ok(())
}
