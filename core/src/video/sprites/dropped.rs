//! The report of which sprites a frame had to leave out, and why.

use core::fmt;

/// How many sprites a frame left out, by what the hardware had run out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[repr(align(4))]
pub struct Dropped {
    /// Its 128 entries.
    pub entries: u16,
    /// Time on a scanline.
    pub scanlines: u16,
    /// Its 1,024 tiles.
    pub tiles: u16,
    /// Its 16 palettes.
    pub palettes: u16,
    /// Sprites that are not left out, but are drawn without their squish, rotation or scale.
    pub degraded: u16,
    /// Not sprites, but lights and other windows.
    pub windows: u8,
    /// Whether the affine layer was left out.
    pub affine_layer: bool,
}

impl Dropped {
    pub(crate) const NONE: Self = Self {
        entries: 0,
        scanlines: 0,
        tiles: 0,
        palettes: 0,
        degraded: 0,
        windows: 0,
        affine_layer: false,
    };

    /// Whether anything was left out.
    pub fn any(self) -> bool {
        Self { degraded: 0, ..self } != Self::NONE
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = [
            (self.entries, "the hardware shows 128 sprites at most"),
            (self.scanlines, "too many share a scanline"),
            (self.tiles, "their art takes over 32 KB"),
            (self.palettes, "they need over 16 palettes"),
        ];
        let mut separator = "";
        for (count, reason) in reasons.into_iter().filter(|&(count, _)| count > 0) {
            let sprites = if count == 1 { "sprite" } else { "sprites" };
            write!(f, "{separator}{count} {sprites} not drawn: {reason}")?;
            separator = "; ";
        }
        if self.degraded > 0 {
            let sprites = if self.degraded == 1 { "sprite" } else { "sprites" };
            write!(
                f,
                "{separator}{} {sprites} drawn without squish, rotation or scale: \
                 a scanline has no time for that, or no matrix is free",
                self.degraded
            )?;
            separator = "; ";
        }
        let others = [
            (
                self.windows > 0,
                "a window was left out: two can share a line, with two shades in all",
            ),
            (self.affine_layer, "the affine layer was left out: `destructure check` says why"),
        ];
        for (_, problem) in others.into_iter().filter(|&(is_so, _)| is_so) {
            write!(f, "{}{problem}", core::mem::replace(&mut separator, "; "))?;
        }
        if *self != Self::NONE { Ok(()) } else { f.write_str("every sprite was drawn") }
    }
}
