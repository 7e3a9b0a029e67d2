//! Loads the affine layer's picture, and works out which of its pixels each line shows.

use core::ops::Range;

use super::table::{Lines, fill_column};
use crate::assets::{AffineId, Cache, PictureId};
use crate::math::{FRACTION, Fix, Vec2};
use crate::video::effects::{AffineLayer, AffineView, FOCAL_LENGTH, Floor};
use crate::video::frame::{
    AffineRegisters, BackgroundControl, Frame, Registers, Shape, Upload, VideoMode, register,
};
use crate::video::layers::affine_record::AffineRecord;
use crate::video::layers::room::Room;
use crate::video::screen_size::{HEIGHT, WIDTH};
use crate::video::view::View;

/// Halfwords that are copied to video memory on each frame, in about 20,000 cycles.
const LOAD_HALFWORDS: usize = 2048;
/// Far outside any map, in the hardware's units.
const NOWHERE: i32 = -1 << 26;

/// What of an affine picture is in video memory.
pub struct AffineLoader {
    source: Option<Source>,
    record: Option<AffineRecord>,
    /// Halfwords of its tiles, and then of its map.
    loaded: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Source {
    id: AffineId,
    repeats: bool,
    /// The level's, whose tiles may have been in its place.
    picture: Option<PictureId>,
    /// Its address, which tells it from a rebuilt one.
    pack: usize,
}

impl AffineLoader {
    pub const fn new() -> Self {
        Self { source: None, record: None, loaded: 0 }
    }

    pub const fn is_idle(&self) -> bool {
        self.source.is_none()
    }

    /// The picture that has its colours in the palette, if any.
    pub const fn record(&self) -> Option<&AffineRecord> {
        self.record.as_ref()
    }

    /// Loads some more of what the view shows. Gives its placement once all of it is there.
    #[inline(never)]
    pub fn update(
        &mut self,
        view: &View<'_>,
        room: Room,
        frame: &mut Frame,
        cache: &mut Cache,
    ) -> Option<Placement> {
        let wanted = view.screen.effects().affine.as_ref();
        let (picture, pack) = (view.screen.picture(), view.pack.bytes().as_ptr().addr());
        let source = wanted.map(|it| Source { id: it.id(), repeats: it.repeats(), picture, pack });
        let is_new = source != self.source;
        if is_new {
            let record = source.and_then(|it| AffineRecord::open(view.pack.record(it.id)?));
            let record = record.filter(|it| room.fits_affine(&it.header));
            *self = Self { source, record, loaded: 0 };
        }
        let (wanted, record) = (wanted?, self.record.as_ref()?);
        // A level writes all of the layers' banks at once.
        if is_new || frame.palettes.changed & 1 << 15 != 0 {
            frame.palettes.banks[record.first_bank()..16].copy_from_slice(record.palette);
            frame.palettes.changed |= 0x1_0000 - (1 << record.first_bank());
        }

        let parts = [
            (record.tiles, Room::AFFINE_TILES),
            (record.map(wanted.repeats()), Room::affine_map(&record.header)),
        ];
        // After a rewind the picture is to be whole at once.
        let mut allowed =
            if cache.now() == 1 && view.tick > 1 { usize::MAX } else { LOAD_HALFWORDS };
        let mut skipped = self.loaded;
        for (halfwords, target) in parts {
            let start = skipped.min(halfwords.len());
            skipped -= start;
            let piece = &halfwords[start..][..allowed.min(halfwords.len() - start)];
            if !piece.is_empty() {
                upload(piece, target + start, frame, cache)?;
                (self.loaded, allowed) = (self.loaded + piece.len(), allowed - piece.len());
            }
        }
        (self.loaded == parts[0].0.len() + parts[1].0.len())
            .then(|| Placement::of(wanted, record, view.camera.corner()))
    }
}

fn upload(piece: &[u16], target: usize, frame: &mut Frame, cache: &mut Cache) -> Option<()> {
    let (source, scratch) = cache.scratch(piece.len())?;
    // By whole words, which is several times as fast.
    let words: &[u32] = bytemuck::try_cast_slice(piece).ok()?;
    bytemuck::try_cast_slice_mut(scratch).ok()?.copy_from_slice(words);
    let (source, target, length) = (source as u16, target as u16, piece.len() as u16);
    frame.uploads.push(Upload { source, target, length, shape: Shape::Run }).ok()
}

/// All that decides the affine layer's registers on one frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    pub control: BackgroundControl,
    projection: Projection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Projection {
    Flat(AffineRegisters),
    /// In the map's pixels, which may be larger than the picture's.
    Floor(Floor),
}

impl Placement {
    fn of(view: &AffineView, record: &AffineRecord, camera: [i32; 2]) -> Self {
        let halvings = u32::from(record.header.halvings);
        let (priority, projection) = match *view {
            AffineView::Flat(layer) => {
                let registers = flat(&layer, record.header.size, halvings, camera);
                (if layer.is_in_front { 0 } else { 2 }, Projection::Flat(registers))
            }
            AffineView::Floor(floor @ Floor { eye, height, .. }) => {
                let eye = Vec2::new(eye.x >> halvings, eye.y >> halvings);
                (2, Projection::Floor(Floor { eye, height: height >> halvings, ..floor }))
            }
        };
        let control = Room::affine_control(&record.header)
            .with_priority(priority)
            .with_is_affine_wrapping(view.repeats());
        Self { control, projection }
    }

    /// Turns BG2 into the affine layer.
    pub fn show(&self, registers: &mut Registers) {
        registers.display = registers.display.with_video_mode(VideoMode::_1).with_show_bg2(true);
        registers.layers[2] = self.control;
        if let Projection::Flat(affine) = self.projection {
            registers.affine = affine;
        }
    }

    /// The first register that differs from line to line, if any does.
    pub fn first_register(&self) -> Option<u8> {
        match self.projection {
            Projection::Flat(_) => None,
            // Above the horizon it must not wrap, or it would show there too.
            Projection::Floor(floor) if floor.repeats && floor.horizon >= 0 => {
                Some(register::AFFINE_CONTROL)
            }
            Projection::Floor(_) => Some(register::AFFINE),
        }
    }

    /// Writes those of its registers that a table has.
    #[inline(never)]
    pub fn write(&self, lines: &mut Lines<'_>) {
        if !lines.has(register::AFFINE) {
            return;
        }
        let pitch = lines.pitch;
        let column = lines.column(register::AFFINE);
        match &self.projection {
            Projection::Flat(first) => write_lines(column, pitch, 0..HEIGHT, |y| first.on_line(y)),
            Projection::Floor(floor) => {
                let horizon = (i32::from(floor.horizon) + 1).clamp(0, HEIGHT);
                let nowhere = AffineRegisters { matrix: [0; 4], origin: [NOWHERE; 2] };
                write_lines(column, pitch, 0..horizon, |_| nowhere);
                let view = FloorView::of(floor);
                write_lines(column, pitch, horizon..HEIGHT, |y| view.line(y));
                if lines.has(register::AFFINE_CONTROL) {
                    let word = |control| u32::from(register::control_bits(control));
                    lines.fill(register::AFFINE_CONTROL, word(self.control));
                    let unwrapped = word(self.control.with_is_affine_wrapping(false));
                    fill_column(
                        lines.column(register::AFFINE_CONTROL),
                        pitch,
                        horizon as usize,
                        unwrapped,
                    );
                }
            }
        }
    }
}

#[inline(never)]
fn write_lines(
    column: &mut [u32],
    pitch: usize,
    lines: Range<i32>,
    line: impl Fn(i32) -> AffineRegisters,
) {
    let mut at = lines.start as usize * pitch;
    for y in lines {
        let Some(words) = column.get_mut(at..).and_then(<[_]>::first_chunk_mut) else { return };
        *words = line(y).to_words();
        at += pitch;
    }
}

fn flat(layer: &AffineLayer, size: [u16; 2], halvings: u32, camera: [i32; 2]) -> AffineRegisters {
    // The hardware goes from the screen to the map, in 256ths of a pixel.
    let scale = layer.scale.to_bits().clamp(64, 1 << 18) << halvings;
    let [cos, sin] = [layer.angle.cos(), layer.angle.sin()].map(|it| {
        let twice = (it.to_bits() << 9) / scale;
        (twice + 1) >> 1
    });
    // From the pivot to the middle of the screen's first pixel. Rounded steps are multiplied, so
    // that the pivot keeps still.
    let [x, y] = [(camera[0], layer.at.x), (camera[1], layer.at.y)].map(|(corner, at)| {
        (i64::from(corner) << FRACTION) + (1 << (FRACTION - 1)) - i64::from(at.to_bits())
    });
    let origin = |axis: usize, pivot: Fix, [a, b]: [i32; 2]| {
        let pivot = (i32::from(size[axis]) << 7).wrapping_add(pivot.to_bits() >> (FRACTION - 8));
        let far =
            i64::from(pivot >> halvings) + ((x * i64::from(a) + y * i64::from(b)) >> FRACTION);
        let reach = i64::from(NOWHERE);
        (if layer.repeats { far & ((1 << 18) - 1) } else { far.clamp(reach, -reach) }) as i32
    };
    AffineRegisters {
        matrix: [cos, sin, -sin, cos].map(|it| it as i16),
        origin: [origin(0, layer.pivot.x, [cos, sin]), origin(1, layer.pivot.y, [-sin, cos])],
    }
}

/// What a floor's lines share. Lengths are in 256ths of a pixel of the map.
struct FloorView {
    /// The cosine and the sine of the heading, each times the height, in 64ths of a pixel.
    reach: [i32; 2],
    eye: [i32; 2],
    horizon: i32,
}

impl FloorView {
    fn of(floor: &Floor) -> Self {
        let height = floor.height.to_bits() >> 4;
        // Far from a floor that does not repeat, every line misses it all the same.
        let eye = |it: Fix| match it.to_bits() >> 4 {
            place if floor.repeats => place & ((1 << 18) - 1),
            place => place.clamp(NOWHERE, -NOWHERE),
        };
        Self {
            reach: [floor.heading.cos(), floor.heading.sin()]
                .map(|it| (it.to_bits() * height) >> 14),
            eye: [eye(floor.eye.x), eye(floor.eye.y)],
            horizon: floor.horizon.into(),
        }
    }

    /// For a line under the horizon.
    #[inline(always)]
    fn line(&self, line: i32) -> AffineRegisters {
        /// 2¹⁶ over how far the middle of a line is under the top of the horizon's.
        static RECIPROCALS: [u16; 256] = {
            let (mut table, mut at) = ([0; _], 1);
            while at < table.len() {
                table[at] = ((1 << 17) / (2 * at + 1)) as u16;
                at += 1;
            }
            table
        };
        // How far across the map one pixel's worth of the way to the screen goes, in 4,096ths.
        let reciprocal = i32::from(RECIPROCALS[(line - self.horizon) as u8 as usize]);
        let (x, y) = ((self.reach[0] * reciprocal) >> 10, (self.reach[1] * reciprocal) >> 10);
        // The steps are rounded before they are multiplied, so that the middle of the line keeps still.
        let (step_x, step_y) = ((8 - y) >> 4, (x + 8) >> 4);
        AffineRegisters {
            matrix: [step_x as i16, 0, step_y as i16, 0],
            origin: [
                self.eye[0] + x * (FOCAL_LENGTH >> 4) - step_x * (WIDTH / 2),
                self.eye[1] + y * (FOCAL_LENGTH >> 4) - step_y * (WIDTH / 2),
            ],
        }
    }
}
