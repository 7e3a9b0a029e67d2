//! What the compiler gives back.

use std::path::PathBuf;

use destructure_engine::assets::{Pack, PackError};

use crate::{Asset, Diagnostic, LevelBudget};

/// A game's assets, compiled.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Build {
    /// The pack: the same bytes on every machine.
    pub pack: Vec<u8>,
    /// What was assumed, changed or left out.
    pub warnings: Vec<Diagnostic>,
    /// The name, in the pack, of the level that the game starts in.
    pub start: Option<String>,
    /// The files that were read or looked for.
    pub inputs: Vec<PathBuf>,
    /// What each level takes.
    pub levels: Vec<LevelBudget>,
    /// Everything in the pack.
    pub assets: Vec<Asset>,
    pub(crate) worlds: Vec<WorldSummary>,
    /// How many warnings the project has accepted.
    pub(crate) accepted: usize,
    /// The project file that says how its levels are read. For a bare level it may not be there yet.
    pub(crate) project_file: PathBuf,
    /// The inputs that its importers were compiled from.
    pub(crate) importer_sources: Vec<PathBuf>,
}

/// A world in the pack.
#[derive(Clone, Debug)]
pub struct WorldSummary {
    /// Its name in LDtk, or its file's.
    pub name: String,
    /// How many levels it has.
    pub levels: usize,
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// The level whose start is surest, if any has one.
    pub start: Option<String>,
}

impl Build {
    /// The largest pack that leaves room on a cartridge for a game's code.
    pub const MOST_BYTES: u64 = crate::limits::PACK_BYTES.most;

    /// The pack, as the engine reads it. It stays in memory until the program ends.
    pub fn open(&self) -> Result<Pack, PackError> {
        Pack::new(destructure_format::leak(&self.pack))
    }

    /// The text of the game's `src/assets.rs`: a constant for each asset.
    pub fn constants(&self) -> String {
        super::constants::write(&self.assets)
    }
}
