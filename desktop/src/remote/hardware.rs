//! What a game reports to the workbench about its video hardware: VRAM, OAM and the streamer.

use destructure_console::{Display, VideoMemory};
use destructure_engine::platform::Renderer;
use destructure_engine::platform::frame::{OamEntry, ObjDisplayStyle, SPRITE_VRAM, VRAM_BYTES};
use destructure_engine::state::State;

use super::wire::{Bytes, Sequence, Text};
use crate::picture::Picture;

/// The video hardware after one frame.
#[derive(Debug, State)]
pub struct HardwareInfo {
    /// All of VRAM.
    pub vram: Bytes,
    /// How each 32 bytes of it are used.
    pub tiles: Sequence<TileUse>,
    /// Sixteen banks for the layers, then sixteen for sprites.
    pub palettes: [[u16; 16]; 32],
    /// The entries of OAM that are in use.
    pub sprites: Sequence<SpriteInfo>,
    /// The cycles that sprites take of each scanline.
    pub scanlines: [u16; Picture::HEIGHT],
    /// The sprites that had to be left out, in words.
    pub dropped: Option<Text>,
    /// How busy the streamer is.
    pub streamer: StreamerInfo,
}

/// How 32 bytes of VRAM are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum TileUse {
    /// No map or sprite refers to it.
    Unused,
    /// As a 16-colour tile, with this of the 32 palette banks.
    Bpp4(u8),
    /// With the next 32 bytes, as a layer's tile of 256 colours.
    Bpp8,
}

/// An entry of OAM that is in use.
#[derive(Debug, State)]
pub struct SpriteInfo {
    /// Its index in OAM.
    pub entry: u8,
    /// The top left of the area that it may cover.
    pub at: [i16; 2],
    /// The size of that area.
    pub size: [u8; 2],
    /// Its first tile.
    pub tile: u16,
    /// Its palette bank, among the sprites' sixteen.
    pub bank: u16,
    /// From 0, in front, to 3.
    pub priority: u16,
    /// Its affine matrix, if it has one.
    pub matrix: Option<u16>,
}

/// The streamer's gauges. Each pair is a figure and its limit.
#[derive(Debug, State)]
pub struct StreamerInfo {
    /// Blobs that wait to be inflated.
    pub queued: [u32; 2],
    /// Bytes inflated in a frame.
    pub budget: [u32; 2],
    /// Bytes in the cache.
    pub cached: [u32; 2],
    /// How many blobs were needed before they had arrived.
    pub late: u32,
    /// Bytes copied to VRAM in this vblank.
    pub uploaded: u32,
}

impl HardwareInfo {
    /// The size of a 16-colour tile.
    pub const TILE_BYTES: usize = 32;

    pub(super) fn of(renderer: &Renderer, display: &Display) -> Self {
        let memory = display.memory();
        let [queued, budget, cached] =
            renderer.cache().gauges().map(|pair| pair.map(|it| it as u32));
        let uploaded = renderer.frame().uploads.iter().map(|it| 2 * u32::from(it.length)).sum();
        let sprites = (0..).zip(&memory.oam).filter_map(|(entry, it)| SpriteInfo::of(entry, it));
        let (sprites, dropped) = (Sequence(sprites.collect()), renderer.dropped());
        Self {
            vram: Bytes(memory.vram.iter().flat_map(|it| it.to_le_bytes()).collect()),
            tiles: Sequence(tile_uses(memory, &sprites)),
            palettes: memory.palettes,
            sprites,
            scanlines: std::array::from_fn(|y| display.sprite_cycles(y) as u16),
            dropped: dropped.any().then(|| Text(dropped.to_string())),
            streamer: StreamerInfo {
                queued,
                budget,
                cached,
                late: renderer.cache().late(),
                uploaded,
            },
        }
    }
}

impl SpriteInfo {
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

fn tile_uses(memory: &VideoMemory, sprites: &Sequence<SpriteInfo>) -> Vec<TileUse> {
    let mut uses = vec![TileUse::Unused; VRAM_BYTES / HardwareInfo::TILE_BYTES];
    let (layer_tiles, sprite_tiles) = uses.split_at_mut(SPRITE_VRAM / HardwareInfo::TILE_BYTES);
    for layer in (0..4).filter(|&layer| memory.shows_layer(layer)) {
        let control = memory.registers.layers[layer];
        let map = &memory.vram[1024 * usize::from(control.screenblock())..];
        if layer == 2 && memory.registers.has_affine_layer() {
            for number in map[..128 << (2 * control.size())].iter().flat_map(|it| it.to_le_bytes())
            {
                layer_tiles[512 * usize::from(control.charblock()) + 2 * usize::from(number)] =
                    TileUse::Bpp8;
            }
            continue;
        }
        for entry in &map[..1024 << control.size().count_ones()] {
            let (step, used) = if control.bpp8() {
                (2, TileUse::Bpp8)
            } else {
                (1, TileUse::Bpp4((entry >> 12) as u8))
            };
            let tile = 512 * control.charblock() + step * (entry & 0x3FF);
            layer_tiles.iter_mut().skip(tile.into()).take(1).for_each(|it| *it = used);
        }
    }
    for sprite in &sprites.0 {
        let (width, height) = memory.oam[usize::from(sprite.entry)].size();
        let tiles =
            sprite_tiles.iter_mut().skip(sprite.tile.into()).take((width * height / 64) as usize);
        tiles.for_each(|it| *it = TileUse::Bpp4(16 + sprite.bank as u8));
    }
    uses
}
