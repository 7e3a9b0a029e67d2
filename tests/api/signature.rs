//! Writes types and signatures in a form that only a change for users can alter: with no modules,
//! and no names of arguments or lifetimes.

use std::collections::BTreeSet;

use rustdoc_types::{
    AssocItemConstraintKind, Crate, Function, FunctionSignature, GenericArg, GenericArgs,
    GenericBound, GenericParamDef, GenericParamDefKind, Generics, Path, PreciseCapturingArg, Term,
    TraitBoundModifier, Type, WherePredicate,
};

use crate::docs::OURS;

/// Stands before the name of a type or trait of ours that no promised path leads to.
pub const UNPROMISED: &str = "unpromised::";

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub krate: &'a Crate,
    /// Where each promised item is defined.
    pub promised: &'a BTreeSet<&'a [String]>,
    /// The type to write as `Self`.
    pub owner: Option<&'a Type>,
}

impl Writer<'_> {
    pub fn function(self, name: &str, function: &Function) -> String {
        let Function { header, generics, sig, .. } = function;
        let (constant, unsafety) =
            (word(header.is_const, "const "), word(header.is_unsafe, "unsafe "));
        let (params, clause) = self.generics(generics);
        format!("{constant}{unsafety}fn {name}{params}{}{clause}", self.call(sig))
    }

    fn call(self, signature: &FunctionSignature) -> String {
        let inputs = signature.inputs.iter().map(|(name, ty)| match name.as_str() {
            "self" => self.ty(ty).replace("Self", "self"),
            _ => self.ty(ty),
        });
        format!("({}){}", join(inputs, ", "), self.after(" -> ", &signature.output))
    }

    /// The type after a sign, or nothing.
    pub fn after(self, sign: &str, ty: &Option<Type>) -> String {
        ty.as_ref().map(|ty| format!("{sign}{}", self.ty(ty))).unwrap_or_default()
    }

    pub fn ty(self, ty: &Type) -> String {
        match ty {
            _ if Some(ty) == self.owner => "Self".into(),
            Type::ResolvedPath(path) => self.path(path),
            Type::Generic(name) | Type::Primitive(name) => name.clone(),
            Type::Tuple(types) => format!("({})", self.types(types)),
            Type::Slice(ty) => format!("[{}]", self.ty(ty)),
            Type::Array { type_, len } => format!("[{}; {len}]", self.ty(type_)),
            Type::ImplTrait(bounds) => format!("impl {}", self.bounds(bounds)),
            Type::DynTrait(object) => {
                let traits = object.traits.iter().map(|it| self.path(&it.trait_));
                format!("dyn {}", join(traits.chain(object.lifetime.clone()), " + "))
            }
            Type::FunctionPointer(pointer) => format!("fn{}", self.call(&pointer.sig)),
            Type::BorrowedRef { lifetime, is_mutable, type_ } => {
                let lifetime = lifetime.as_deref().unwrap_or("'_");
                format!("&{lifetime} {}{}", word(*is_mutable, "mut "), self.ty(type_))
            }
            Type::RawPointer { is_mutable, type_ } => {
                format!("*{} {}", if *is_mutable { "mut" } else { "const" }, self.ty(type_))
            }
            Type::QualifiedPath { name, args, self_type, .. } => {
                format!("{}::{name}{}", self.ty(self_type), self.arguments(args))
            }
            Type::Infer | Type::Pat { .. } => unreachable!("no stable signature has {ty:?}"),
        }
    }

    fn types(self, types: &[Type]) -> String {
        join(types.iter().map(|ty| self.ty(ty)), ", ")
    }

    pub fn path(self, path: &Path) -> String {
        let arguments = self.arguments(&path.args);
        // rustdoc keeps no record of an item that the documentation hides.
        let Some(definition) = self.krate.paths.get(&path.id).map(|it| &it.path[..]) else {
            return format!("{UNPROMISED}{}{arguments}", path.path);
        };
        let (krate, name) = (definition[0].as_str(), &definition[definition.len() - 1]);
        match krate {
            _ if self.promised.contains(definition) => format!("{name}{arguments}"),
            _ if krate.starts_with(OURS) => format!("{UNPROMISED}{name}{arguments}"),
            "core" | "alloc" | "std" => format!("{name}{arguments}"),
            _ => format!("{krate}::{name}{arguments}"),
        }
    }

    fn arguments(self, arguments: &Option<Box<GenericArgs>>) -> String {
        match arguments.as_deref() {
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                let args = args.iter().map(|arg| match arg {
                    GenericArg::Lifetime(name) => name.clone(),
                    GenericArg::Type(ty) => self.ty(ty),
                    GenericArg::Const(constant) => constant.expr.clone(),
                    GenericArg::Infer => "_".into(),
                });
                let constraints = constraints.iter().map(|it| match &it.binding {
                    AssocItemConstraintKind::Equality(Term::Type(ty)) => {
                        format!("{} = {}", it.name, self.ty(ty))
                    }
                    AssocItemConstraintKind::Equality(Term::Constant(constant)) => {
                        format!("{} = {}", it.name, constant.expr)
                    }
                    AssocItemConstraintKind::Constraint(bounds) => self.bounded(&it.name, bounds),
                });
                list("<", args.chain(constraints), ">")
            }
            Some(GenericArgs::Parenthesized { inputs, output }) => {
                format!("({}){}", self.types(inputs), self.after(" -> ", output))
            }
            Some(GenericArgs::ReturnTypeNotation) => "(..)".into(),
            None => String::new(),
        }
    }

    /// The parameters in their brackets, and the `where` clause.
    pub fn generics(self, generics: &Generics) -> (String, String) {
        let predicates = generics.where_predicates.iter().map(|predicate| match predicate {
            WherePredicate::BoundPredicate { type_, bounds, .. } => {
                self.bounded(&self.ty(type_), bounds)
            }
            WherePredicate::LifetimePredicate { lifetime, outlives } => {
                format!("{lifetime}: {}", outlives.join(" + "))
            }
            WherePredicate::EqPredicate { .. } => unreachable!("it is not stable"),
        });
        let params = generics.params.iter().filter_map(|param| self.parameter(param));
        (list("<", params, ">"), list(" where ", predicates, ""))
    }

    fn parameter(self, GenericParamDef { name, kind }: &GenericParamDef) -> Option<String> {
        match kind {
            GenericParamDefKind::Lifetime { outlives } => {
                (!outlives.is_empty()).then(|| format!("{name}: {}", outlives.join(" + ")))
            }
            // An argument's `impl Trait` is written where it stands.
            GenericParamDefKind::Type { is_synthetic: true, .. } => None,
            GenericParamDefKind::Type { bounds, default, .. } => {
                Some(self.bounded(name, bounds) + &self.after(" = ", default))
            }
            GenericParamDefKind::Const { type_, default } => Some(format!(
                "const {name}: {}{}",
                self.ty(type_),
                list(" = ", default.clone(), "")
            )),
        }
    }

    pub fn bounded(self, name: &str, bounds: &[GenericBound]) -> String {
        format!("{name}{}{}", word(!bounds.is_empty(), ": "), self.bounds(bounds))
    }

    pub fn bounds(self, bounds: &[GenericBound]) -> String {
        let bounds = bounds.iter().map(|bound| match bound {
            GenericBound::TraitBound { trait_, modifier, .. } => {
                format!(
                    "{}{}",
                    word(*modifier == TraitBoundModifier::Maybe, "?"),
                    self.path(trait_)
                )
            }
            GenericBound::Outlives(lifetime) => lifetime.clone(),
            GenericBound::Use(captures) => {
                use PreciseCapturingArg::{Lifetime, Param};
                let names = captures.iter().map(|(Lifetime(name) | Param(name))| name.clone());
                format!("use<{}>", join(names, ", "))
            }
        });
        join(bounds, " + ")
    }
}

/// Names a fact's lifetimes `'a`, `'b` and so on, and leaves out those that tie nothing together.
pub fn with_plain_lifetimes(fact: &str) -> String {
    let mut pieces = fact.split('\'');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let uses = pieces.map(|it| it.split_at(it.find(|it| !is_name(it)).unwrap_or(it.len())));
    let mut names = Vec::new();
    for (name, rest) in uses.clone() {
        if name == "static" {
            text += "'static";
        } else if name == "_" || uses.clone().filter(|it| it.0 == name).count() == 1 {
            text += "'_";
        } else {
            if !names.contains(&name) {
                names.push(name);
            }
            let (letter, _) = ('a'..).zip(&names).find(|it| *it.1 == name).unwrap();
            text.extend(['\'', letter]);
        }
        text += rest;
    }
    text.replace("&'_ ", "&").replace("<'_, '_>", "").replace("<'_>", "")
}

pub fn word(is_wanted: bool, word: &str) -> &str {
    if is_wanted { word } else { "" }
}

fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(parts).join(separator)
}

/// The parts between two marks, or nothing if there are none.
pub fn list(open: &str, parts: impl IntoIterator<Item = String>, close: &str) -> String {
    let parts = join(parts, ", ");
    if parts.is_empty() { parts } else { format!("{open}{parts}{close}") }
}
