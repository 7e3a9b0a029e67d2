//! Reads the name, the class and the properties of anything in a Tiled file.

use std::collections::HashSet;
use std::rc::Rc;

use destructure_engine::platform::built_in;
use destructure_format::word;

use super::element::Element;
use super::project;
use super::types::{Class, Enum, Types};
use crate::art::parse_colour;
use crate::level::vocabulary::{Kind, Property};
use crate::level::{Labels, Value, Word};
use crate::limits::{self, Meter};
use crate::{Diagnostic, Import};

/// Labels as a file has them. A template's, a tile's and then a class's may yet be added.
#[derive(Clone, Default)]
pub(super) struct Written {
    class: String,
    name: String,
    properties: Vec<Entry>,
}

/// The members of a property of class type are named `property.member`.
type Entry = (String, Said);

#[derive(Clone)]
enum Said {
    Plain(Value),
    /// A value of an enum that is stored as a number.
    Numbered(i64, Rc<Enum>),
    /// An empty colour or reference, or the start of a list. No default may fill it.
    Nothing,
    /// A property of class type, whose members follow it.
    Members(Nest),
}

/// The classes that a value lies in, from the outside in.
#[derive(Clone, Default)]
struct Nest {
    classes: Vec<Rc<Class>>,
    /// Lists count too.
    depth: u64,
}

/// What labels are written on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Map,
    Layer,
    Tile,
    /// One of a tile's collision shapes.
    Shape,
    Object,
}

/// Reads labels by the classes and enums of the map's project.
pub(super) struct Labeller {
    types: Types,
    /// Counts defaults, of which a small file can ask for any number.
    defaults: Meter,
}

impl Written {
    /// Fills in what is left unsaid from a template's or a tile's.
    pub fn inherit(&mut self, base: &Self) {
        for (own, inherited) in [(&mut self.class, &base.class), (&mut self.name, &base.name)] {
            if own.is_empty() {
                own.clone_from(inherited);
            }
        }
        let own = names(&self.properties);
        self.properties.extend(base.properties.iter().filter(|it| !own.contains(&it.0)).cloned());
    }

    pub fn add_text(&mut self, name: &str, text: &str) {
        self.properties.push((name.to_owned(), Said::Plain(Value::Text(text.to_owned()))));
    }

    pub fn has_class(&self) -> bool {
        !self.class.is_empty()
    }
}

impl Labeller {
    pub fn new(import: &mut Import<'_>) -> Self {
        Self { types: Types::read(import), defaults: Meter::new(limits::CLASS_DEFAULTS) }
    }

    /// The labels of something that has no template and no tile.
    pub fn labels(
        &mut self,
        element: &Element,
        owner: Owner,
        import: &Import<'_>,
    ) -> Result<Labels, Diagnostic> {
        let labels = self.read(element).and_then(|written| self.finish(written, owner, import));
        labels.map_err(|error| error.at(element.place()))
    }

    pub fn read(&mut self, element: &Element) -> Result<Written, Diagnostic> {
        let class = element.filled("class").or(element.filled("type")).unwrap_or_default();
        let name = element.get("name").unwrap_or_default().to_owned();
        let mut properties = Vec::new();
        self.read_members(properties_of(element), "", &Nest::default(), &mut properties)?;
        Ok(Written { class: class.trim().to_owned(), name, properties })
    }

    /// Adds the defaults of its classes, and says what its enums stand for.
    pub fn finish(
        &mut self,
        Written { class, name, mut properties }: Written,
        owner: Owner,
        import: &Import<'_>,
    ) -> Result<Labels, Diagnostic> {
        let (own, found) = (properties.len(), self.class_of(&class, owner));
        if let Some(found) = &found {
            let outermost = Nest { classes: vec![Rc::clone(found)], depth: 0 };
            self.add_defaults("", &outermost, &mut names(&properties), &mut properties)?;
        }
        self.fill(&mut properties)?;

        let meant = if owner == Owner::Map { built_in::LEVEL } else { &class };
        let declared = |name: &str| project::declared(import.vocabulary(), meant, name);
        let is_ours = found.is_some_and(|class| class.is_ours);
        let values = properties.into_iter().enumerate().filter_map(|(at, (name, said))| {
            let value = match said {
                Said::Plain(value) => value,
                Said::Numbered(number, of) => {
                    let is_named = is_named(&name, &of, declared(&name), owner, import);
                    of.name(number).filter(|_| is_named).map_or(Value::Int(number), Value::Text)
                }
                Said::Nothing | Said::Members(_) => return None,
            };
            let counts = at < own || is_default(&value, declared(&name), is_ours, import);
            counts.then_some((name, value))
        });
        let properties = values.collect();
        Ok(Labels { class, name, properties, ..Labels::default() })
    }

    fn class_of(&self, name: &str, owner: Owner) -> Option<Rc<Class>> {
        let uses: &[&str] = match owner {
            Owner::Map => &["map"],
            Owner::Layer => &["layer"],
            Owner::Tile => &["tile", "object"],
            // A tile object may have its class from its tile.
            Owner::Shape | Owner::Object => &["object", "tile"],
        };
        uses.iter().find_map(|usage| self.types.class(name, usage)).cloned()
    }

    /// Gives each property of class type the members that it lacks. The outer classes come first.
    fn fill(&mut self, entries: &mut Vec<Entry>) -> Result<(), Diagnostic> {
        let (mut present, mut next) = (None, 0);
        while let Some((name, said)) = entries.get(next) {
            if let Said::Members(nest) = said {
                let (prefix, nest) = (format!("{name}."), nest.clone());
                let present = present.get_or_insert_with(|| names(entries));
                self.add_defaults(&prefix, &nest, present, entries)?;
            }
            next += 1;
        }
        Ok(())
    }

    /// Adds the members of the innermost class that are not `present`.
    fn add_defaults(
        &mut self,
        prefix: &str,
        nest: &Nest,
        present: &mut HashSet<String>,
        into: &mut Vec<Entry>,
    ) -> Result<(), Diagnostic> {
        let mut defaults = Vec::new();
        let members = nest.classes.last().into_iter().flat_map(|class| &class.members);
        self.read_members(members, prefix, nest, &mut defaults)?;
        self.defaults.add(defaults.iter().map(weight).sum())?;
        // A list is taken whole or not at all, with the members of its items.
        let mut dropped: Option<String> = None;
        defaults.retain(|(name, said)| {
            if dropped.as_ref().is_some_and(|list| name.starts_with(list)) {
                return false;
            }
            let is_present = present.contains(name);
            if is_present && matches!(said, Said::Nothing) {
                dropped = Some(format!("{name}."));
            }
            !is_present
        });
        present.extend(names(&defaults));
        into.extend(defaults);
        Ok(())
    }

    fn read_members<'a>(
        &mut self,
        members: impl Iterator<Item = &'a Element>,
        prefix: &str,
        nest: &Nest,
        into: &mut Vec<Entry>,
    ) -> Result<(), Diagnostic> {
        for member in members {
            let name = member.get("name").unwrap_or_default();
            let model = nest.classes.last().and_then(|class| class.member(name));
            self.read_value(member, model, &format!("{prefix:.200}{name:.200}"), nest, into)?;
        }
        Ok(())
    }

    /// `model` is the same member in its class, as JSON does not repeat the types of members.
    fn read_value(
        &mut self,
        property: &Element,
        model: Option<&Element>,
        name: &str,
        nest: &Nest,
        into: &mut Vec<Entry>,
    ) -> Result<(), Diagnostic> {
        // Text of several lines is the element's content.
        let text = property.get("value").unwrap_or(&property.text);
        let custom = property.filled("propertytype").or_else(|| model?.filled("propertytype"));
        let kind = match (property.get("type"), model.and_then(|it| it.get("type"))) {
            (Some("string"), Some("color")) => "color",
            (Some("int"), Some("object")) => "object",
            (kind, _) => kind.unwrap_or_default(),
        };
        // What is not of its stated type stays text, and is refused only if something needs it.
        let plain = Value::Text(text.to_owned());
        let typed = |value: Option<Value>| Said::Plain(value.unwrap_or_else(|| plain.clone()));
        let said = match kind {
            "class" => return self.read_class(property, custom, name, nest, into),
            "list" => return self.read_list(property, name, nest, into),
            "bool" => typed(plain.as_bool().map(Value::Bool)),
            "int" => {
                match (text.trim().parse(), custom.and_then(|it| self.types.enumeration(it))) {
                    (Ok(number), Some(of)) => Said::Numbered(number, Rc::clone(of)),
                    (number, _) => typed(number.ok().map(Value::Int)),
                }
            }
            "float" => typed(plain.as_number().map(Value::Number)),
            "object" if matches!(text, "" | "0") => Said::Nothing,
            "object" => typed(text.trim().parse().ok().map(Value::Object)),
            "color" if text.is_empty() => Said::Nothing,
            "color" => typed(parse_colour(text).map(Value::colour)),
            _ => Said::Plain(plain),
        };
        into.push((name.to_owned(), said));
        Ok(())
    }

    fn read_class(
        &mut self,
        property: &Element,
        class: Option<&str>,
        name: &str,
        outer: &Nest,
        into: &mut Vec<Entry>,
    ) -> Result<(), Diagnostic> {
        let mut nest = outer.deeper()?;
        // As in Tiled, a class cannot hold itself.
        let is_new = |class: &&Rc<Class>| !outer.classes.iter().any(|it| Rc::ptr_eq(it, class));
        if let Some(class) = class.and_then(|it| self.types.class(it, "property")).filter(is_new) {
            nest.classes.push(Rc::clone(class));
            self.defaults.add(nest.depth)?;
            into.push((name.to_owned(), Said::Members(nest.clone())));
        }
        self.read_members(properties_of(property), &format!("{name}."), &nest, into)
    }

    /// The items share a name, so each gets its defaults by itself.
    fn read_list(
        &mut self,
        list: &Element,
        name: &str,
        outer: &Nest,
        into: &mut Vec<Entry>,
    ) -> Result<(), Diagnostic> {
        let nest = outer.deeper()?;
        into.push((name.to_owned(), Said::Nothing));
        for item in list.all("item") {
            let mut entries = Vec::new();
            self.read_value(item, None, name, &nest, &mut entries)?;
            self.fill(&mut entries)?;
            into.extend(entries.into_iter().filter(|it| !matches!(it.1, Said::Members(_))));
        }
        Ok(())
    }
}

impl Nest {
    fn deeper(&self) -> Result<Self, Diagnostic> {
        limits::PROPERTY_NESTING.check(self.depth + 1)?;
        Ok(Self { classes: self.classes.clone(), depth: self.depth + 1 })
    }
}

fn properties_of(owner: &Element) -> impl Iterator<Item = &Element> {
    owner.all("properties").flat_map(|list| list.all("property"))
}

fn names(entries: &[Entry]) -> HashSet<String> {
    entries.iter().map(|(name, _)| name.clone()).collect()
}

fn weight((name, said): &Entry) -> u64 {
    let text = if let Said::Plain(Value::Text(text)) = said { text.len() } else { 0 };
    1 + (name.len() + text) as u64 / 64
}

/// Whether a class's value is a default, and not what Tiled shows for want of one.
fn is_default(
    value: &Value,
    declared: Option<Property>,
    is_ours: bool,
    import: &Import<'_>,
) -> bool {
    let is_zero = *value == Value::Bool(false) || value.as_number() == Some(0.0);
    match declared {
        // Empty text would mark a tile, as a property with no value does.
        _ if *value == Value::Text(String::new()) => false,
        // A game's defaults are those of its manifest, which the compiler fills in.
        Some(_) if !import.is_bare() => false,
        Some(Property { default: Some(it), .. }) if it.as_number().is_some() => {
            it.as_number() != value.as_number()
        }
        Some(_) => !is_zero,
        None => !(is_zero && is_ours),
    }
}

/// Whether an enum that is stored as a number is wanted by its name.
fn is_named(
    property: &str,
    of: &Enum,
    declared: Option<Property>,
    owner: Owner,
    import: &Import<'_>,
) -> bool {
    // A game's code reads the number that the map has.
    if matches!(owner, Owner::Map | Owner::Object) && !import.is_bare() {
        return false;
    }
    let member = word(property.rsplit('.').next().unwrap_or(property));
    match declared {
        Some(it) => matches!(it.kind, Kind::Text | Kind::Asset(_)),
        None => of.has_words || Word::spelt(&member) == Some(Word::Solid),
    }
}
