use std::fmt;

use destructure_engine::platform::picture::{LAYERS, TILE_SLOTS};

/// How much of the hardware a picture takes. It prints as one line for each resource.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct PictureBudget {
    /// Hardware layers, of 4.
    pub layers: usize,
    /// Those that have 256 colours.
    pub deep_layers: usize,
    /// Distinct 8×8 tiles, flips and blank ones aside.
    pub tiles: usize,
    /// Those that are animated.
    pub animated_tiles: usize,
    /// Those that are in video memory only while they are on the screen.
    pub streamed_tiles: usize,
    /// Video memory for tiles, of 56 KB.
    pub video_bytes: usize,
    /// Banks of 16 colours, of 16.
    pub palettes: usize,
    /// Distinct colours.
    pub colours: usize,
    /// The size of the record.
    pub rom_bytes: usize,
}

impl fmt::Display for PictureBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = |count: usize, what: &str| {
            if count > 0 { format!(", {count} {what}") } else { String::new() }
        };
        writeln!(
            f,
            "layers    {} of {LAYERS}{}",
            self.layers,
            note(self.deep_layers, "with 256 colours")
        )?;
        writeln!(
            f,
            "tiles     {}{}{}, in {} of {} KB of video memory",
            self.tiles,
            note(self.animated_tiles, "animated"),
            note(self.streamed_tiles, "streamed"),
            self.video_bytes.div_ceil(1024),
            TILE_SLOTS * 32 / 1024,
        )?;
        write!(f, "palettes  {} of 16{}", self.palettes, note(self.colours, "colours"))
    }
}
