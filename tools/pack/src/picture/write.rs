//! Writes a fitted picture as the record that `destructure_engine` reads.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use destructure_engine::assets::LayerId;
use destructure_engine::math::Fix;
use destructure_engine::platform::picture::*;
use destructure_engine::state::State;
use destructure_engine::video::Colour;
use destructure_format::{BlobWriter, align};

use super::Picture;
use super::arrange::{Group, Scroll};
use super::colours::Colours;
use super::fit::{Demand, Share};
use super::flatten::Grid;
use super::palette::{Palette, Set};
use super::tile::Cell;

/// Tiles that stay in video memory are deflated this many bytes at a time.
const LOAD_BYTES: usize = 4096;
const SIDE: usize = CHUNK as usize;

/// All that has been decided about a picture.
pub struct Fitted<'a> {
    pub picture: &'a Picture,
    pub groups: &'a [Group<'a>],
    pub demands: &'a [Demand<'a>],
    pub shares: Vec<Share>,
    pub colours: Colours,
    pub palette: Palette,
}

/// The tables that all layers add to.
#[derive(Default)]
struct Tables {
    blobs: BlobWriter,
    loads: Vec<[u32; 2]>,
    animations: Vec<[u32; 5]>,
    steps: Vec<[u32; 2]>,
    stamps: Vec<[u32; 4]>,
    stamp_cells: Vec<u16>,
    layers: Vec<u8>,
}

impl Fitted<'_> {
    pub fn write(&self) -> Vec<u8> {
        let mut tables = Tables::default();
        (0..self.groups.len()).for_each(|index| LayerWriter::new(self, index).write(&mut tables));
        tables.stamp_cells.resize(tables.stamp_cells.len().next_multiple_of(2), 0);

        let stamp_layer = self.demands.iter().position(|demand| !demand.grid.stamps.is_empty());
        let header = Header {
            size: [self.picture.width, self.picture.height],
            layers: self.groups.len() as u32,
            loads: tables.loads.len() as u32,
            animations: tables.animations.len() as u32,
            steps: tables.steps.len() as u32,
            stamps: tables.stamps.len() as u32,
            stamp_cells: tables.stamp_cells.len() as u32,
            stamp_layer: stamp_layer.unwrap_or(LAYERS) as u32,
            opacity: self.groups.iter().rev().find_map(|group| group.blend).unwrap_or(255).into(),
            slots: self.shares.iter().map(Share::end).max().unwrap_or(0) as u16,
            banks: self.palette.banks_used() as u16,
            effect_words: self.picture.effects.len().div_ceil(4) as u32,
        };
        let [red, green, blue] = self.picture.backdrop.unwrap_or_default();
        let mut body = Vec::new();
        header.write(&mut body);
        self.palette
            .to_bits(&self.colours, Colour::rgb(red, green, blue).to_bits())
            .write(&mut body);
        put_all(&tables.loads, &mut body);
        put_all(&tables.animations, &mut body);
        put_all(&tables.steps, &mut body);
        put_all(&tables.stamps, &mut body);
        put_all(&tables.stamp_cells, &mut body);
        body.extend(&self.picture.effects);
        align(&mut body);
        body.extend(tables.layers);
        tables.blobs.finish(&body)
    }
}

fn put_all(values: &[impl State], out: &mut Vec<u8>) {
    values.iter().for_each(|value| value.write(out));
}

struct LayerWriter<'a> {
    fitted: &'a Fitted<'a>,
    index: usize,
    grid: &'a Grid,
    header: LayerHeader,
    /// The tiles that are loaded with the picture, and those that are streamed, in their order.
    still: Vec<usize>,
    streamed: Vec<usize>,
    /// For each tile: its map entry without flips, and its number from 1 if it is streamed.
    entries: Vec<(u16, u16)>,
}

impl<'a> LayerWriter<'a> {
    fn new(fitted: &'a Fitted<'a>, index: usize) -> Self {
        let (group, demand, share) =
            (&fitted.groups[index], &fitted.demands[index], fitted.shares[index]);
        let grid = demand.grid;
        let behind_level = fitted.groups[..=index].iter().all(|it| it.scroll != Scroll::FIXED);
        let header = LayerHeader {
            parallax: group.scroll.parallax.map(Fix::to_bits),
            offset: [0, 1].map(|axis| group.scroll.offset[axis] - grid.origin[axis]),
            origin: grid.origin,
            size: [grid.columns, grid.rows].map(|cells| cells.div_ceil(SIDE) as u32),
            pool: [share.first + share.tiles - share.pool, share.pool].map(|it| it as u16),
            blank: share.first as u16,
            tile_base: share.base as u8,
            priority: if group.foreground {
                0
            } else if behind_level {
                3
            } else {
                1
            },
            deep: share.deep,
            blends: group.blend.is_some(),
            erasable: !grid.erased.is_empty(),
            name: group.separate().map_or(0, |it| short_name(LayerId::named(&it.name))),
            columns: if share.is_narrow { WINDOW[0] } else { WIDE_WINDOW } as u16,
            period: group.period(fitted.picture),
            ..LayerHeader::default()
        };

        let (uses, mut commonest) = (grid.uses(), demand.loose.clone());
        commonest.sort_by_key(|&tile| Reverse(uses[tile]));
        let rarest = commonest.split_off(share.tiles - share.pool - demand.kept());
        commonest.sort_unstable();
        let still = [&demand.fixed[..], &commonest].concat();

        let bank = |tile| {
            if share.deep { 0 } else { fitted.palette.bank_of(Set::of(tile, &fitted.colours)) }
        };
        let entries = grid.tiles.tiles.iter().map(|tile| ((bank(tile) as u16) << 12, 0)).collect();
        let mut this = Self { fitted, index, grid, header, still, streamed: Vec::new(), entries };
        for (number, &tile) in
            (header.blank..).zip(this.still.iter().chain(demand.animations.iter().flatten()))
        {
            this.entries[tile].0 |= number;
        }
        this.number_streamed(BTreeSet::from_iter(rarest));
        this
    }

    /// Numbers them chunk by chunk, so that a chunk's are in few pages.
    fn number_streamed(&mut self, mut left: BTreeSet<usize>) {
        for place in 0..self.places() {
            if left.is_empty() {
                break;
            }
            for cell in both_planes(self.grid, place) {
                if self.entries[cell.tile()].1 == 0 && left.remove(&cell.tile()) {
                    self.streamed.push(cell.tile());
                    self.entries[cell.tile()].1 = self.streamed.len() as u16;
                }
            }
        }
    }

    fn places(&self) -> usize {
        (self.header.size[0] * self.header.size[1]) as usize
    }

    fn write(mut self, tables: &mut Tables) {
        let target = |header: &LayerHeader, tile: u16| (header.slot(tile) * SLOT_HALFWORDS) as u32;
        let first = target(&self.header, self.header.blank);
        for (at, load) in (0..).zip(self.encode(&self.still, 0).chunks(LOAD_BYTES)) {
            tables.loads.push([tables.blobs.put(load), first + at * LOAD_BYTES as u32 / 2]);
        }
        for run in &self.fitted.demands[self.index].animations {
            let target = target(&self.header, self.entries[run[0]].0 & TILE_BITS);
            self.write_animation(run, target, tables);
        }
        for stamp in &self.grid.stamps {
            let (columns, rows) = (stamp.columns, stamp.cells.len() / stamp.columns);
            tables.stamps.push([
                stamp.key,
                columns as u32,
                rows as u32,
                tables.stamp_cells.len() as u32,
            ]);
            tables.stamp_cells.extend(stamp.cells.iter().map(|&cell| self.entry(cell)));
        }

        let mut streamed = self.encode(&self.streamed, 0);
        let pages = self.pages();
        if pages.is_some() {
            self.header.paged = true;
            self.header.first_page = tables.blobs.put_in_order(streamed.chunks(PAGE_HALFWORDS * 2));
            streamed.clear();
        } else {
            self.header.plain_tiles = self.streamed.len() as u32;
        }
        self.header.empty = tables.blobs.put(&self.chunk_bytes(&[Cell::BLANK; CHUNK_CELLS]));

        self.header.write(&mut tables.layers);
        for plane in [&self.grid.drawn, &self.grid.erased].into_iter().filter(|it| !it.is_empty()) {
            for place in 0..self.places() {
                let bytes = self.chunk_bytes(&chunk(self.grid, plane, place));
                tables.blobs.put(&bytes).write(&mut tables.layers);
            }
        }
        put_all(&pages.unwrap_or_default(), &mut tables.layers);
        tables.layers.extend(streamed);
        align(&mut tables.layers);
    }

    fn write_animation(&self, run: &[usize], target: u32, tables: &mut Tables) {
        let (mut frames, first) = (Vec::<Vec<u8>>::new(), tables.steps.len() as u32);
        let length = (run.len() * self.header.tile_halfwords()) as u32;
        for (step, &end) in self.grid.tiles.tiles[run[0]].ends.iter().enumerate() {
            let frame = self.encode(run, step);
            let at = frames.iter().position(|known| *known == frame).unwrap_or_else(|| {
                frames.push(frame);
                frames.len() - 1
            });
            tables.steps.push([end, at as u32 * length]);
        }
        let blob = tables.blobs.put(&frames.concat());
        tables.animations.push([blob, target, length, first, tables.steps.len() as u32]);
    }

    /// The pages that each chunk needs. `None` if, somewhere, those around the screen are more than
    /// can be inflated as fast as the camera moves: the streamed tiles are then stored as they are.
    fn pages(&self) -> Option<Vec<[u16; CHUNK_PAGES]>> {
        if self.streamed.is_empty() {
            return None;
        }
        let per_page = (PAGE_HALFWORDS / self.header.tile_halfwords()) as u16;
        let page = |cell: Cell| Some(self.entries[cell.tile()].1.checked_sub(1)? / per_page);
        let needs: Vec<BTreeSet<u16>> = (0..self.places())
            .map(|place| both_planes(self.grid, place).filter_map(page).collect())
            .collect();

        let most = CHUNK_PAGES / self.fitted.shares.iter().filter(|share| share.pool > 0).count();
        let [columns, rows] = self.header.size.map(|it| it as usize);
        let list = |place: usize| {
            let (column, row) = (place % columns, place / columns);
            let around = (row..rows.min(row + 3)).flat_map(|row| {
                needs[row * columns..][column..columns.min(column + 3)].iter().flatten()
            });
            let mut own = needs[place].iter().copied();
            (around.collect::<BTreeSet<_>>().len() <= most)
                .then(|| std::array::from_fn(|_| own.next().unwrap_or(NO_PAGE)))
        };
        (0..self.places()).map(list).collect()
    }

    fn entry(&self, cell: Cell) -> u16 {
        self.entries[cell.tile()].0 | cell.flip_bits()
    }

    fn chunk_bytes(&self, cells: &[Cell; CHUNK_CELLS]) -> Vec<u8> {
        let mut bytes = cells.map(|cell| self.entry(cell).to_le_bytes()).as_flattened().to_vec();
        if self.header.streams() {
            bytes
                .extend(cells.map(|cell| self.entries[cell.tile()].1.to_le_bytes()).as_flattened());
        }
        bytes
    }

    fn encode(&self, tiles: &[usize], frame: usize) -> Vec<u8> {
        let (Fitted { palette, colours, .. }, mut bytes) = (self.fitted, Vec::new());
        for &tile in tiles {
            let bank = (!self.header.deep).then_some(usize::from(self.entries[tile].0 >> 12));
            palette.encode(&self.grid.tiles.tiles[tile].frames[frame], bank, colours, &mut bytes);
        }
        bytes
    }
}

fn chunk(grid: &Grid, plane: &[Cell], place: usize) -> [Cell; CHUNK_CELLS] {
    let across = grid.columns.div_ceil(SIDE);
    let (left, top) = (place % across * SIDE, place / across * SIDE);
    let mut cells = [Cell::BLANK; CHUNK_CELLS];
    for (to, from) in cells.chunks_mut(SIDE).zip(plane.chunks(grid.columns).skip(top)) {
        let from = &from[left..grid.columns.min(left + SIDE)];
        to[..from.len()].copy_from_slice(from);
    }
    cells
}

fn both_planes(grid: &Grid, place: usize) -> impl Iterator<Item = Cell> {
    [&grid.drawn, &grid.erased].into_iter().flat_map(move |plane| chunk(grid, plane, place))
}
