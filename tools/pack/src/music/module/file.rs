//! Tells the formats apart, and loads a file that `xmrs` can be trusted with.

use std::panic::catch_unwind;

use xmrs::prelude::Module;
use xmrs::tracker::import::amiga::amiga_module::AmigaModule;
use xmrs::tracker::import::bin_reader::ImportError;
use xmrs::tracker::import::it::it_module::ItModule;
use xmrs::tracker::import::raw::RawModule;
use xmrs::tracker::import::s3m::s3m_module::S3mModule;
use xmrs::tracker::import::xm::xmmodule::XmModule;

use super::check;
use crate::Diagnostic;

const MOST_MEGABYTES: usize = 64;
const MOST_SAMPLE_MEGABYTES: usize = 128;
/// Of orders, of instruments, of samples and of patterns.
const MOST_PARTS: usize = 1024;
const MOST_PATTERN_ROWS: usize = 65_536;

const SHRINK: &str = "remove what the tune does not use, or export it as a WAV file";
const RESAVE: &str = "open it in a tracker such as OpenMPT, and save it again";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Mod,
    S3m,
    Xm,
    It,
}

pub fn format_of(bytes: &[u8]) -> Option<Format> {
    if bytes.starts_with(b"Extended Module:") {
        Some(Format::Xm)
    } else if bytes.starts_with(b"IMPM") {
        Some(Format::It)
    } else if bytes.get(44..48) == Some(b"SCRM") {
        Some(Format::S3m)
    } else {
        // A MOD has one of dozens of tags, or none.
        let is_protracker = bytes.get(1080..1084) == Some(b"M.K.");
        let loads = || catch_unwind(|| AmigaModule::load(bytes).is_ok()).unwrap_or(false);
        (is_protracker || loads()).then_some(Format::Mod)
    }
}

/// The fields of a file that `xmrs` does not check or pass on. Any past its end are 0.
#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    pub fn byte(self, at: usize) -> usize {
        self.0.get(at).map_or(0, |&byte| byte.into())
    }

    pub fn word(self, at: usize) -> usize {
        self.byte(at) | self.byte(at + 1) << 8
    }

    fn long(self, at: usize) -> usize {
        self.word(at) | self.word(at + 2) << 16
    }

    pub fn skip(self, bytes: usize) -> Self {
        Self(self.0.get(bytes..).unwrap_or_default())
    }

    /// Where the header of each of an S3M's samples starts.
    fn s3m_samples(self) -> impl Iterator<Item = usize> {
        let starts = (0..self.word(34)).map(move |it| 16 * self.word(96 + self.word(32) + 2 * it));
        starts.filter(move |&at| at > 0 && self.byte(at) == 1)
    }

    /// An IT's instruments (table 0), samples (1) or patterns (2).
    pub fn it_table(self, table: usize) -> impl Iterator<Item = Self> {
        let count = move |table: usize| self.word(34 + 2 * table);
        let start = 192 + self.word(32) + 4 * (0..table).map(count).sum::<usize>();
        let offsets = (0..count(table)).map(move |index| self.long(start + 4 * index));
        offsets.map(move |offset| if offset == 0 { Self(&[]) } else { self.skip(offset) })
    }
}

/// A module as it was written.
pub struct File<'a> {
    pub format: Format,
    pub fields: Fields<'a>,
    pub raw: Box<dyn RawModule>,
}

impl<'a> File<'a> {
    /// Gives the file, and a module with its instruments and settings but no rows.
    pub fn load(bytes: &'a [u8]) -> Result<(Self, Module), Diagnostic> {
        check(bytes.len().div_ceil(1 << 20), MOST_MEGABYTES, "MB", SHRINK)?;
        let format = format_of(bytes).ok_or_else(|| {
            Diagnostic::new("this is not a MOD, S3M, XM or IT file, or it is damaged", RESAVE)
        })?;
        let fields = Fields(bytes);
        check_claims(format, fields)?;
        let raw = guarded(|| -> Result<Box<dyn RawModule>, _> {
            Ok(match format {
                Format::Mod => Box::new(AmigaModule::load(bytes)?),
                Format::S3m => Box::new(S3mModule::load(bytes)?),
                Format::Xm => Box::new(XmModule::load(bytes)?),
                Format::It => Box::new(ItModule::load(bytes)?),
            })
        })?;
        let patterns = (0..raw.raw_pattern_count()).filter_map(|index| raw.raw_pattern(index));
        check_rows(patterns.map(<[_]>::len).sum())?;

        let file = Self { format, fields, raw };
        let blank = file.without_rows();
        let module = guarded(|| match format {
            Format::Mod => Module::load_mod(&blank),
            Format::S3m => Module::load_s3m(&blank),
            Format::Xm => Module::load_xm(&blank),
            Format::It => Module::load_it(&blank),
        })?;
        Ok((file, module))
    }

    /// The place in the order list that follows its end.
    pub fn restart(&self) -> usize {
        let restart = match self.format {
            Format::Mod if self.raw.raw_sample_count() == 31 => self.fields.byte(951),
            Format::Xm => self.fields.word(66),
            _ => 0,
        };
        if restart < self.raw.raw_orders().len() { restart } else { 0 }
    }

    /// The patterns that are stored, which `xmrs` adds to in an XM.
    pub fn pattern_count(&self) -> usize {
        if self.format == Format::Xm { self.fields.word(70) } else { self.raw.raw_pattern_count() }
    }

    /// A copy that leaves `xmrs` nothing to follow.
    fn without_rows(&self) -> Vec<u8> {
        let (start, length, blank) = match self.format {
            // A MOD's order list also counts its patterns, so it is they that go.
            Format::Mod => {
                let start = if self.raw.raw_sample_count() == 31 { 1084 } else { 600 };
                let channels = self.raw.raw_pattern(0).map_or(0, |rows| rows[0].len());
                (start, self.raw.raw_pattern_count() * channels * 256, 0)
            }
            Format::S3m => (96, self.fields.word(32), 255),
            Format::Xm => (80, self.fields.word(64), 255),
            Format::It => (192, self.fields.word(32), 255),
        };
        let mut bytes = self.fields.0.to_vec();
        bytes.iter_mut().skip(start).take(length).for_each(|byte| *byte = blank);
        if self.format == Format::S3m {
            // `xmrs` takes the length of one side of a stereo sample for that of both.
            for at in self.fields.s3m_samples().filter(|&at| self.fields.byte(at + 31) & 2 != 0) {
                let both = 2 * self.fields.long(at + 16) as u64;
                bytes[at + 16..at + 20].copy_from_slice(&both.to_le_bytes()[..4]);
            }
        }
        bytes
    }
}

/// Checks the counts and lengths that `xmrs` allocates by.
fn check_claims(format: Format, fields: Fields) -> Result<(), Diagnostic> {
    let counts: &[usize] = match format {
        Format::Mod => &[],
        Format::S3m => &[32, 34, 36],
        Format::Xm => &[72],
        Format::It => &[32, 34, 36, 38],
    };
    let parts = counts.iter().map(|&at| fields.word(at)).max().unwrap_or(0);
    check(parts, MOST_PARTS, "orders, instruments, samples or patterns", SHRINK)?;

    let stored = |bytes: usize| bytes.min(fields.0.len());
    let sample_bytes: usize = match format {
        Format::Mod | Format::Xm => 0,
        Format::S3m => {
            let bytes = |at| fields.long(at + 16) << (fields.byte(at + 31) & 0b110).count_ones();
            fields.s3m_samples().map(bytes).map(stored).sum()
        }
        Format::It => {
            check_rows(fields.it_table(2).map(|pattern| pattern.word(2)).sum())?;
            let bytes = |sample: Fields| {
                let flags = sample.byte(18);
                let bytes = sample.long(48) << (flags & 0b110).count_ones();
                let is_compressed = flags & 8 != 0 || sample.byte(46) == 0xff;
                (flags & 1) * if is_compressed { bytes } else { stored(bytes) }
            };
            fields.it_table(1).map(bytes).sum()
        }
    };
    check(sample_bytes.div_ceil(1 << 20), MOST_SAMPLE_MEGABYTES, "MB of samples", SHRINK)
}

fn check_rows(rows: usize) -> Result<(), Diagnostic> {
    check(rows, MOST_PATTERN_ROWS, "rows in its patterns", SHRINK)
}

fn guarded<T>(
    load: impl FnOnce() -> Result<T, ImportError> + std::panic::UnwindSafe,
) -> Result<T, Diagnostic> {
    let loaded = catch_unwind(load).unwrap_or(Err(ImportError::Other("it cannot be read")));
    loaded.map_err(|error| Diagnostic::new(format!("the module is damaged: {error}"), RESAVE))
}
