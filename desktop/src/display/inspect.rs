//! What the video hardware holds, for the workbench.

use destructure_engine::state::State;
use destructure_engine::video::Renderer;
use destructure_engine::video::frame::{OamEntry, ObjDisplayStyle, SPRITE_VRAM, VRAM_BYTES};

use super::Display;
use crate::Picture;
use crate::remote::{Bytes, Many, Text};

#[derive(Debug, State)]
pub struct Hardware {
    pub vram: Bytes,
    /// How each 32 bytes of it are used.
    pub tiles: Many<TileUse>,
    pub palettes: [[u16; 16]; 32],
    pub sprites: Many<SpriteSight>,
    /// The cycles that sprites take of each scanline.
    pub scanlines: [u16; Picture::HEIGHT],
    /// What had to be left out.
    pub dropped: Option<Text>,
    pub streamer: StreamerSight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum TileUse {
    /// No map or sprite names it.
    Unnamed,
    /// As 16 colours of this bank of the 32.
    Bank(u8),
    /// With the next 32 bytes, as a layer's tile of 256 colours.
    Deep,
}

/// An entry of OAM that is in use.
#[derive(Debug, State)]
pub struct SpriteSight {
    pub entry: u8,
    /// The area that it may cover.
    pub at: [i16; 2],
    pub size: [u8; 2],
    pub tile: u16,
    pub bank: u16,
    pub priority: u16,
    pub matrix: Option<u16>,
}

/// Each pair is a figure and its limit.
#[derive(Debug, State)]
pub struct StreamerSight {
    pub queued: [u32; 2],
    pub budget: [u32; 2],
    pub cached: [u32; 2],
    pub late: u32,
    pub uploaded: u32,
}

impl Hardware {
    pub const TILE_BYTES: usize = 32;

    pub(crate) fn of(renderer: &Renderer, display: &Display) -> Self {
        let [queued, budget, cached] =
            renderer.cache().gauges().map(|pair| pair.map(|it| it as u32));
        let uploaded = renderer.frame().uploads.iter().map(|it| 2 * u32::from(it.length)).sum();
        let sprites = (0..).zip(&display.oam).filter_map(|(entry, it)| SpriteSight::of(entry, it));
        let (sprites, dropped) = (Many(sprites.collect()), renderer.dropped());
        Self {
            vram: Bytes(display.vram.iter().flat_map(|it| it.to_le_bytes()).collect()),
            tiles: Many(display.tile_uses(&sprites)),
            palettes: display.palettes,
            sprites,
            scanlines: std::array::from_fn(|y| display.sprite_load(y) as u16),
            dropped: dropped.any().then(|| Text(dropped.to_string())),
            streamer: StreamerSight {
                queued,
                budget,
                cached,
                late: renderer.cache().late(),
                uploaded,
            },
        }
    }
}

impl SpriteSight {
    fn of(entry: u8, sprite: &OamEntry) -> Option<Self> {
        let (style, (width, height)) = (sprite.attr0.style(), sprite.size());
        let factor = if style == ObjDisplayStyle::DoubleSizeAffine { 2 } else { 1 };
        // Coordinates wrap: y at 256, and x at 512.
        let (x, y) = ((sprite.attr1.x() << 7) as i16 >> 7, sprite.attr0.y() as i16);
        (style != ObjDisplayStyle::NotDisplayed).then(|| Self {
            entry,
            at: [x, if y < Picture::HEIGHT as i16 { y } else { y - 256 }],
            size: [width, height].map(|side| (factor * side) as u8),
            tile: sprite.attr2.tile_id(),
            bank: sprite.attr2.palbank(),
            priority: sprite.attr2.priority(),
            matrix: (style != ObjDisplayStyle::Normal).then(|| sprite.attr1.affine_index()),
        })
    }
}

impl Display {
    fn tile_uses(&self, sprites: &Many<SpriteSight>) -> Vec<TileUse> {
        let mut uses = vec![TileUse::Unnamed; VRAM_BYTES / Hardware::TILE_BYTES];
        let (layer_tiles, sprite_tiles) = uses.split_at_mut(SPRITE_VRAM / Hardware::TILE_BYTES);
        for layer in (0..4).filter(|&layer| self.shows_layer(layer)) {
            let control = self.registers.layers[layer];
            let map = &self.vram[1024 * usize::from(control.screenblock())..];
            for entry in &map[..1024 << control.size().count_ones()] {
                let (step, used) = if control.bpp8() {
                    (2, TileUse::Deep)
                } else {
                    (1, TileUse::Bank((entry >> 12) as u8))
                };
                let tile = 512 * control.charblock() + step * (entry & 0x3FF);
                layer_tiles.iter_mut().skip(tile.into()).take(1).for_each(|it| *it = used);
            }
        }
        for sprite in &sprites.0 {
            let (width, height) = self.oam[usize::from(sprite.entry)].size();
            let tiles = sprite_tiles
                .iter_mut()
                .skip(sprite.tile.into())
                .take((width * height / 64) as usize);
            tiles.for_each(|it| *it = TileUse::Bank(16 + sprite.bank as u8));
        }
        uses
    }
}
