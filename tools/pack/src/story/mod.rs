//! Stories: the Yarn files in `story/`, and the tables that translate them.
//!
//! They refer to each other and to other assets, so importing one only reads it. They are compiled
//! together, last of all.
//!
//! | Files, in the order that imports run | Job |
//! |---|---|
//! | `place`, `expression`, `text`, `syntax` | What a file says |
//! | `line`, `parse`, `table` | Reading it |
//! | `names`, `cast`, `glyphs` | Checking what it refers to |
//! | `code`, `translate` | Writing the records |

mod cast;
mod code;
mod expression;
mod glyphs;
mod line;
mod names;
mod parse;
mod place;
mod syntax;
mod table;
mod text;
mod translate;

use std::path::{Path, PathBuf};

use destructure_engine::assets::{AssetId, CommandId, FlagId, FontId};

use crate::files::has_extension;
use crate::importer::Imported;
use crate::limits::{self, Meter};
use crate::{Asset, Diagnostic, Import, Importer, Record};
use cast::Cast;
use glyphs::Letters;
use names::Names;
use table::Table;
use translate::Translator;

/// `story` is not a folder for one kind of asset, as a game may keep levels there too.
pub(crate) struct Stories;

impl Importer for Stories {
    fn accepts(&self, file: &Path) -> bool {
        let top = file.parent().and_then(|folder| folder.iter().next());
        top.is_some_and(|it| it.eq_ignore_ascii_case("story"))
            && has_extension(file, &["yarn", "csv"])
    }

    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic> {
        match import.text(import.path()) {
            Ok(text) => import.add_story(text),
            Err(fault) if is_yarn(import.path()) => return Err(fault),
            Err(fault) => import.warn(fault.noting("so the table is left out")),
        }
        Ok(())
    }
}

fn is_yarn(file: &Path) -> bool {
    has_extension(file, &["yarn"])
}

/// What a story is compiled from.
pub(crate) struct Sources {
    files: Vec<(PathBuf, String)>,
    fonts: Vec<Record>,
    bytes: Meter,
    lines: Meter,
}

impl Default for Sources {
    fn default() -> Self {
        let [bytes, lines] = [limits::STORY_BYTES, limits::STORY_LINES].map(Meter::new);
        Self { files: Vec::new(), fonts: Vec::new(), bytes, lines }
    }
}

impl Sources {
    /// Takes what it needs from any file's import.
    pub fn gather(&mut self, file: &Path, imported: &mut Imported) -> Result<(), Diagnostic> {
        self.fonts.extend(imported.records.iter().filter(|it| it.kind == FontId::KIND).cloned());
        let Some(text) = imported.story.take() else { return Ok(()) };
        let lines = self.lines.add(text.lines().count() as u64);
        self.bytes.add(text.len() as u64).and(lines).map_err(|fault| fault.in_file(file))?;
        self.files.push((file.to_owned(), text));
        Ok(())
    }

    /// `assets` is everything else in the pack. Unless `is_strict`, or if there are only tables, the
    /// files may be ones that the game reads in a way of its own, and a fault is a warning.
    pub fn compile(&self, assets: &[Asset], is_strict: bool) -> Result<Imported, Diagnostic> {
        let has_yarn = self.files.iter().any(|it| is_yarn(&it.0));
        match self.try_compile(assets) {
            Err(fault) if !(is_strict && has_yarn) => {
                let result = if has_yarn {
                    "so the story is left out"
                } else {
                    "so the tables are left out"
                };
                Ok(Imported { warnings: vec![fault.noting(result)], ..Imported::default() })
            }
            result => result,
        }
    }

    fn try_compile(&self, assets: &[Asset]) -> Result<Imported, Diagnostic> {
        let (mut nodes, mut table, mut warnings) = (Vec::new(), Table::default(), Vec::new());
        for (file, text) in &self.files {
            match is_yarn(file) {
                true => nodes.extend(parse::nodes(file, text, &mut warnings)?),
                false => table.add(file, text)?,
            }
        }
        let (names, cast) = (Names::gather(&nodes, &mut warnings)?, Cast::new(assets));
        let (translator, mut letters) = (Translator::new(&nodes, &table), Letters::default());
        let mut records = translator.records(&mut letters)?;
        for node in &nodes {
            records.push(code::record(node, &names, &table, &cast)?);
        }
        warnings.extend(cast.missing(&nodes));
        warnings.extend(translator.warnings());
        warnings.extend(letters.warnings(&self.fonts));

        let flags = names.flags.keys().map(|name| (FlagId::KIND, name));
        let commands = names.commands.keys().map(|name| (CommandId::KIND, name));
        let constants = flags.chain(commands).map(|(kind, &name)| (kind.into(), name.into()));
        Ok(Imported { records, constants: constants.collect(), warnings, ..Imported::default() })
    }
}
