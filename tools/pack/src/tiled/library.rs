//! The files that a map refers to: its tilesets and its objects' templates.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::cells::Gid;
use super::element::Element;
use super::object::Draft;
use super::tileset::Tileset;
use crate::{Diagnostic, Import, files, limits};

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
#[derive(Default)]
pub(super) struct Library {
    tilesets: HashMap<PathBuf, Result<Rc<Tileset>, Diagnostic>>,
    templates: HashMap<PathBuf, Rc<Draft>>,
    /// The templates that are being read.
    open: Vec<PathBuf>,
}

impl Library {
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
                None => Ok(Rc::new(Tileset::read(entry, file, import)?)),
                Some(source) => {
                    let path = files::beside(file, source);
                    let tileset = self.tilesets.entry(identity(&path)).or_insert_with(|| {
                        let root = open(&path, "tileset", import);
                        root.and_then(|root| Tileset::read(&root, &path, import)).map(Rc::new)
                    });
                    tileset.clone().map_err(|error| error.in_file(&path).at(entry.place()))
                }
            };
            tilesets.insert(entry.whole("firstgid")?.unwrap_or(1), tileset);
        }
        Ok(Tilesets(tilesets))
    }

    /// An object that is written in `file`, with what its template and its tile give it.
    pub fn object(
        &mut self,
        element: &Element,
        file: &Path,
        tilesets: &Tilesets,
        import: &mut Import<'_>,
    ) -> Result<Draft, Diagnostic> {
        let mut draft = Draft::read(element)?;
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
            return Ok(Rc::clone(template));
        }
        if self.open.contains(&key) {
            let remedy = "remove `template` from the object in one of these files";
            return Err(Diagnostic::new("this template is made from itself, in a cycle", remedy));
        }
        limits::NESTING.check(self.open.len() as u64)?;

        let root = open(path, "template", import)?;
        let object =
            root.child("object").ok_or_else(|| root.damaged("this template has no object"))?;
        let tilesets = self.tilesets(&root, path, import)?;
        self.open.push(key.clone());
        let template = Rc::new(self.object(object, path, &tilesets, import)?);
        self.open.pop();
        self.templates.insert(key, Rc::clone(&template));
        Ok(template)
    }
}

/// The same for every path to one file.
fn identity(path: &Path) -> PathBuf {
    files::find(path)
        .and_then(|found| fs::canonicalize(found).ok())
        .unwrap_or_else(|| path.to_owned())
}

fn open(path: &Path, tag: &str, import: &mut Import<'_>) -> Result<Element, Diagnostic> {
    let root = Element::parse(&import.text(path)?)?;
    if root.tag != tag {
        let problem = format!("this is a {:.40}, not a Tiled {tag}", root.tag);
        return Err(Diagnostic::new(problem, "correct the path"));
    }
    Ok(root)
}
