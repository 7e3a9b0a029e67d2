//! The files that a map refers to: its tilesets and its objects' templates.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::cells::Gid;
use super::element::Element;
use super::labels::{Labeller, Owner};
use super::object::Draft;
use super::tileset::Tileset;
use crate::level::Object;
use crate::limits::{self, Meter};
use crate::{Diagnostic, Import, files};

/// Tilesets by their first gid. One that cannot be read is an error only once it is used.
pub(super) struct Tilesets(BTreeMap<u32, Result<Rc<Tileset>, Diagnostic>>);

impl Tilesets {
    /// The tileset that a gid falls in, and the tile's id there.
    pub fn find(&self, gid: Gid) -> Result<(&Rc<Tileset>, u32), Diagnostic> {
        match self.0.range(..=gid.number()).next_back() {
            Some((first, Ok(tileset))) => Ok((tileset, gid.number() - first)),
            Some((_, Err(error))) => Err(error.clone()),
            None => Err(unknown_tile(gid)),
        }
    }

    pub fn stamps(&self) -> impl Iterator<Item = Gid> {
        let read =
            self.0.iter().filter_map(|(first, tileset)| Some((first, tileset.as_ref().ok()?)));
        read.flat_map(|(first, tileset)| tileset.stamps().map(|id| Gid(first.saturating_add(id))))
    }

    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.values().filter_map(|tileset| tileset.as_ref().err())
    }
}

pub(super) fn unknown_tile(gid: Gid) -> Diagnostic {
    Diagnostic::new(
        format!("no tileset has a tile with the id {}", gid.number()),
        "redraw it in Tiled, or restore the tileset or the image that it came from",
    )
}

/// Each file is read once.
pub(super) struct Library {
    pub labeller: Labeller,
    tilesets: HashMap<PathBuf, Result<Rc<Tileset>, Diagnostic>>,
    templates: HashMap<PathBuf, Result<Rc<Draft>, Diagnostic>>,
    /// The templates that are being read.
    open: Vec<PathBuf>,
    /// Counts what tiles' shapes copy from templates.
    copies: Meter,
}

impl Library {
    pub fn new(import: &mut Import<'_>) -> Self {
        Self {
            labeller: Labeller::new(import),
            tilesets: HashMap::new(),
            templates: HashMap::new(),
            open: Vec::new(),
            copies: Meter::new(limits::ELEMENTS),
        }
    }

    /// The tilesets of a map or a template that is written in `file`.
    pub fn tilesets(
        &mut self,
        owner: &Element,
        file: &Path,
        import: &mut Import<'_>,
    ) -> Result<Tilesets, Diagnostic> {
        let mut tilesets = BTreeMap::new();
        for entry in owner.all("tileset") {
            let tileset = match entry.filled("source") {
                None => Ok(Rc::new(Tileset::read(entry, file, self, import)?)),
                Some(source) => {
                    let path = files::beside(file, source);
                    self.tileset(&path, import).map_err(|it| it.in_file(&path).at(entry.place()))
                }
            };
            tilesets.insert(entry.whole("firstgid")?.unwrap_or(1), tileset);
        }
        Ok(Tilesets(tilesets))
    }

    fn tileset(&mut self, path: &Path, import: &mut Import<'_>) -> Result<Rc<Tileset>, Diagnostic> {
        let key = identity(path);
        if let Some(tileset) = self.tilesets.get(&key) {
            return tileset.clone();
        }
        let root = open(path, "tileset", import);
        let tileset = root.and_then(|root| Tileset::read(&root, path, self, import)).map(Rc::new);
        self.tilesets.insert(key, tileset.clone());
        tileset
    }

    /// One of a tile's collision shapes that is written in `file`.
    pub fn shape(
        &mut self,
        element: &Element,
        file: &Path,
        import: &mut Import<'_>,
    ) -> Result<Object, Diagnostic> {
        let mut draft = Draft::read(element, &mut self.labeller)?;
        let source = element.filled("template").map(|source| files::beside(file, source));
        if let Some(path) = &source {
            let is_first = !self.templates.contains_key(&identity(path));
            match self.template(path, import) {
                Ok(template) => draft.inherit(&template),
                // The map may not use this tile.
                Err(fault) if is_first => {
                    let fault = fault.noting("so a tile's collision shape goes without it");
                    import.warn(fault.in_file(path).at(element.place()).in_file(file));
                }
                Err(_) => {}
            }
            draft.tile = None;
        }
        let shape = draft.finish([0.0; 2], Owner::Shape, &mut self.labeller, import)?;
        self.copies.add(source.map_or(0, |_| shape.weight() as u64))?;
        Ok(shape)
    }

    /// An object that is written in `file`, with what its template and its tile give it.
    pub fn object(
        &mut self,
        element: &Element,
        file: &Path,
        tilesets: &Tilesets,
        import: &mut Import<'_>,
    ) -> Result<Draft, Diagnostic> {
        let mut draft = Draft::read(element, &mut self.labeller)?;
        if let Some(gid) = element.whole("gid")?.map(Gid).filter(|gid| gid.number() != 0) {
            let (tileset, id) = tilesets.find(gid).map_err(|error| error.at(element.place()))?;
            draft.tile = Some((Rc::clone(tileset), id, gid.flip()));
        }
        if let Some(source) = element.filled("template") {
            let path = files::beside(file, source);
            let template = self.template(&path, import);
            draft.inherit(&*template.map_err(|error| error.in_file(&path).at(element.place()))?);
        }
        Ok(draft)
    }

    fn template(&mut self, path: &Path, import: &mut Import<'_>) -> Result<Rc<Draft>, Diagnostic> {
        let key = identity(path);
        if let Some(template) = self.templates.get(&key) {
            return template.clone();
        }
        if self.open.contains(&key) {
            let remedy = "remove `template` from the object in one of these files";
            return Err(Diagnostic::new("this template is made from itself, in a cycle", remedy));
        }
        limits::NESTING.check(self.open.len() as u64)?;

        self.open.push(key.clone());
        let template = self.read_template(path, import).map(Rc::new);
        self.open.pop();
        self.templates.insert(key, template.clone());
        template
    }

    fn read_template(&mut self, path: &Path, import: &mut Import<'_>) -> Result<Draft, Diagnostic> {
        let root = open(path, "template", import)?;
        let object =
            root.child("object").ok_or_else(|| root.damaged("this template has no object"))?;
        let tilesets = self.tilesets(&root, path, import)?;
        self.object(object, path, &tilesets, import)
    }
}

/// The same for every path to one file.
fn identity(path: &Path) -> PathBuf {
    files::find(path)
        .and_then(|found| fs::canonicalize(found).ok())
        .unwrap_or_else(|| path.to_owned())
}

fn open(path: &Path, tag: &str, import: &mut Import<'_>) -> Result<Element, Diagnostic> {
    let root = super::parse(&import.text(path)?)?;
    if root.tag != tag {
        let problem = format!("this is a {:.40}, not a Tiled {tag}", root.tag);
        return Err(Diagnostic::new(problem, "correct the path"));
    }
    Ok(root)
}
