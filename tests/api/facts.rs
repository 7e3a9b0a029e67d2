//! States what a user may rely on about each item, so that any break takes a fact away.
//!
//! An addition that breaks does so too: a new variant ends `has only A, B`.

use std::collections::BTreeSet;

use rustdoc_types::{
    Attribute, Enum, GenericArg, GenericArgs, GenericParamDefKind, Generics, Id, Impl, Item,
    ItemEnum, Struct, StructKind, Trait, Type, VariantKind,
};

use crate::docs::{Docs, Export};
use crate::listing::{Line, Listing, REQUIRES};
use crate::signature::{self, UNPROMISED, Writer, with_plain_lifetimes, word};

/// Those that a user can name.
const AUTO_TRAITS: [&str; 5] = ["RefUnwindSafe", "Send", "Sync", "Unpin", "UnwindSafe"];

pub fn list(docs: &Docs) -> Listing {
    let exports = docs.exports();
    let definitions = exports.iter().filter_map(|it| it.krate.paths.get(&it.id));
    let promised = &BTreeSet::from_iter(definitions.map(|it| &it.path[..]));
    let mut listing = Listing::default();
    for Export { path, krate, id } in &exports {
        let facts = match krate.index.get(id) {
            Some(item) => of_item(Writer { krate, promised, owner: None }, item),
            // Another crate's, such as a derive macro.
            None => Vec::from_iter(krate.paths.get(id).map(|it| format!("is a {:?}", it.kind))),
        };
        listing.extend(facts.into_iter().map(|fact| Line { path: path.clone(), fact }));
    }
    listing
}

fn of_item(writer: Writer, item: &Item) -> Vec<String> {
    let name = name(item);
    let facts = match &item.inner {
        ItemEnum::Struct(it) => of_struct(writer, item, it),
        ItemEnum::Enum(it) => of_enum(writer, item, it),
        ItemEnum::Trait(it) => of_trait(writer, name, it),
        ItemEnum::TypeAlias(it) => {
            vec![format!(
                "type {name}{} = {}",
                writer.generics(&it.generics).0,
                writer.ty(&it.type_)
            )]
        }
        _ => vec![declaration(writer, item)],
    };
    facts.iter().map(|fact| with_plain_lifetimes(fact)).collect()
}

/// The one fact about an item that has no members.
fn declaration(writer: Writer, item: &Item) -> String {
    let name = name(item);
    match &item.inner {
        ItemEnum::Module(_) => "mod".into(),
        ItemEnum::Macro(_) => "macro".into(),
        ItemEnum::Variant(_) => "variant".into(),
        ItemEnum::Function(function) => writer.function(name, function),
        ItemEnum::Static(it) => format!("static {name}: {}", writer.ty(&it.type_)),
        ItemEnum::Constant { type_, .. } | ItemEnum::AssocConst { type_, .. } => {
            format!("const {name}: {}", writer.ty(type_))
        }
        ItemEnum::AssocType { bounds, type_, .. } => {
            format!("type {}{}", writer.bounded(name, bounds), writer.after(" = ", type_))
        }
        other => panic!("{name}: the listing has no form for a {:?}", other.item_kind()),
    }
}

fn of_struct(writer: Writer, item: &Item, it: &Struct) -> Vec<String> {
    let mut facts = of_type(writer, "struct", item, &it.generics, &it.impls);
    facts.extend(match &it.kind {
        StructKind::Unit => of_fields(writer, item, "", &[], false),
        StructKind::Tuple(fields) => of_tuple(writer, item, "", fields),
        StructKind::Plain { fields, has_stripped_fields } => {
            of_fields(writer, item, "", fields, *has_stripped_fields)
        }
    });
    facts
}

fn of_enum(writer: Writer, item: &Item, it: &Enum) -> Vec<String> {
    let mut facts = of_type(writer, "enum", item, &it.generics, &it.impls);
    if is_exhaustive(item) && !it.has_stripped_variants {
        facts.push(has_only("", members(writer, &it.variants)));
    }
    // Casts and saves both depend on a variant's number.
    let mut number = 0_i128;
    for member in members(writer, &it.variants) {
        let ItemEnum::Variant(variant) = &member.inner else { continue };
        number = variant.discriminant.as_ref().map_or(number, |it| it.value.parse().unwrap());
        facts.push(format!("variant {} = {number}", name(member)));
        number += 1;
        let prefix = &format!("{}.", name(member));
        facts.extend(match &variant.kind {
            VariantKind::Plain => of_fields(writer, member, prefix, &[], false),
            VariantKind::Tuple(fields) => of_tuple(writer, member, prefix, fields),
            VariantKind::Struct { fields, has_stripped_fields } => {
                of_fields(writer, member, prefix, fields, *has_stripped_fields)
            }
        });
    }
    facts
}

fn of_tuple(writer: Writer, item: &Item, prefix: &str, fields: &[Option<Id>]) -> Vec<String> {
    let public = Vec::from_iter(fields.iter().flatten().copied());
    of_fields(writer, item, prefix, &public, public.len() < fields.len())
}

fn of_fields(
    writer: Writer,
    item: &Item,
    prefix: &str,
    ids: &[Id],
    has_private: bool,
) -> Vec<String> {
    let mut facts = Vec::new();
    for field in members(writer, ids) {
        if let ItemEnum::StructField(ty) = &field.inner {
            facts.push(format!("field {prefix}{}: {}", name(field), writer.ty(ty)));
        }
    }
    if is_exhaustive(item) && !has_private {
        facts.push(has_only(prefix, members(writer, ids)));
    }
    facts
}

fn has_only<'a>(prefix: &str, members: impl Iterator<Item = &'a Item>) -> String {
    let names = BTreeSet::from_iter(members.map(|it| name(it).to_owned()));
    let has = if names.is_empty() { "has nothing" } else { "has only" };
    format!("{}{has}{}", prefix.replace('.', " "), signature::list(" ", names, ""))
}

/// What structs and enums have in common.
fn of_type(
    writer: Writer,
    keyword: &str,
    item: &Item,
    generics: &Generics,
    impls: &[Id],
) -> Vec<String> {
    // A user can only leave out a parameter whose default is not promised, so it is not listed.
    let mut generics = generics.clone();
    generics.params.retain(|param| match &param.kind {
        GenericParamDefKind::Type { default, .. } => {
            !writer.after("", default).contains(UNPROMISED)
        }
        _ => true,
    });
    let lifetimes = generics.params.iter().filter(|it| it.name.starts_with('\'')).count();
    let (params, clause) = writer.generics(&generics);
    let lifetimes = word(lifetimes > 0, &format!(" with lifetimes: {lifetimes}")).to_owned();
    let mut facts = vec![format!("{keyword} {}{params}{clause}{lifetimes}", name(item))];
    for block in impl_blocks(writer, impls) {
        facts.extend(of_impl(writer, name(item), &with_arguments(block, generics.params.len())));
    }
    facts
}

/// The block without the parameters that it passes to its type after the first `count`.
fn with_arguments(block: &Impl, count: usize) -> Impl {
    let mut block = block.clone();
    if let Type::ResolvedPath(path) = &mut block.for_
        && let Some(GenericArgs::AngleBracketed { args, .. }) = path.args.as_deref_mut()
    {
        while args.len() > count
            && let Some(GenericArg::Type(Type::Generic(name))) = args.last()
        {
            block.generics.params.retain(|param| param.name != *name);
            args.pop();
        }
    }
    block
}

fn of_impl(writer: Writer, owner: &str, block: &Impl) -> Vec<String> {
    let (params, clause) = writer.generics(&block.generics);
    let target = writer.ty(&block.for_);
    let inside = Writer { owner: Some(&block.for_), ..writer };
    let members = members(writer, &block.items);
    let implemented = block.trait_.as_ref().map(|it| inside.path(it));
    let is_reachable = !implemented.iter().chain([&target]).any(|it| it.contains(UNPROMISED));
    let facts = match implemented {
        // Their conditions name private fields' types.
        Some(auto) if block.is_synthetic => {
            Vec::from_iter(AUTO_TRAITS.contains(&auto.as_str()).then(|| format!("impl {auto}")))
        }
        _ if !is_reachable => Vec::new(),
        Some(implemented) => {
            let types = members.filter(|it| matches!(it.inner, ItemEnum::AssocType { .. }));
            let types = signature::list(" { ", types.map(|it| declaration(inside, it)), " }");
            vec![format!("impl{params} {implemented}{types} for {target}{clause}")]
        }
        None => members
            .map(|it| format!("{} in impl{params} {target}{clause}", declaration(inside, it)))
            .collect(),
    };
    let plain_endings = [format!(" for {owner}"), format!(" in impl {owner}")];
    let shorten = |fact: String| {
        plain_endings.iter().find_map(|it| fact.strip_suffix(it)).unwrap_or(&fact).to_owned()
    };
    facts.iter().map(|fact| shorten(with_plain_lifetimes(fact))).collect()
}

fn of_trait(writer: Writer, trait_name: &str, it: &Trait) -> Vec<String> {
    let (seals, bounds): (Vec<_>, Vec<_>) = (it.bounds.iter().cloned())
        .partition(|bound| writer.bounds(std::slice::from_ref(bound)).contains(UNPROMISED));
    let (params, clause) = writer.generics(&it.generics);
    let head = format!("{}trait {trait_name}{params}", word(it.is_unsafe, "unsafe "));
    let mut facts = vec![writer.bounded(&head, &bounds) + &clause];
    facts.extend(members(writer, &it.items).map(|member| declaration(writer, member)));
    // Nobody else implements a sealed trait, so it may come to require more.
    if seals.is_empty() {
        let required = members(writer, &it.items).filter(|member| match &member.inner {
            ItemEnum::Function(function) => !function.has_body,
            ItemEnum::AssocConst { value, .. } => value.is_none(),
            _ => true,
        });
        let names = BTreeSet::from_iter(required.map(|member| name(member).to_owned()));
        facts.push(format!("{REQUIRES}{}", signature::list(" ", names, "")));
    }
    if it.is_dyn_compatible {
        facts.push("is dyn compatible".into());
    }
    // An impl for a type of ours is listed with the type.
    let is_ours = |ty: &Type| matches!(ty, Type::ResolvedPath(path) if writer.krate.index.contains_key(&path.id));
    for block in impl_blocks(writer, &it.implementations).filter(|block| !is_ours(&block.for_)) {
        facts.extend(of_impl(writer, trait_name, block));
    }
    facts
}

/// Those that were written, derived or inferred for the type itself.
fn impl_blocks<'a>(writer: Writer<'a>, ids: &'a [Id]) -> impl Iterator<Item = &'a Impl> {
    members(writer, ids).filter_map(|item| match &item.inner {
        ItemEnum::Impl(block) if block.blanket_impl.is_none() && !block.is_negative => Some(block),
        _ => None,
    })
}

fn members<'a>(writer: Writer<'a>, ids: &'a [Id]) -> impl Iterator<Item = &'a Item> {
    ids.iter().filter_map(move |id| writer.krate.index.get(id))
}

fn name(item: &Item) -> &str {
    item.name.as_deref().unwrap_or_default()
}

fn is_exhaustive(item: &Item) -> bool {
    !item.attrs.contains(&Attribute::NonExhaustive)
}
