//! A map of the rooms that have been visited, drawn from their collision.

use destructure_engine::level::{Bookmark, CELL, Cell, Placement};
use destructure_engine::math::pixel;
use destructure_engine::prelude::*;
use destructure_engine::video::Surface;

use crate::play::{Play, View};
use crate::plugin::Plugin;
use crate::progress::Topic;
use crate::style::Style;

type Picture = Surface<24, 13>;

const PANEL: Rect = Rect::px(16, 12, 208, 136);
/// It unrolls from this, as painting it all at once could drop a frame.
const PANEL_TOP: Rect = Rect::px(16, 12, 208, 32);
const CORNER: Vec2 = Vec2::px(24, 36);
/// A tick's work, in pixels. Looking at a level or an object counts as a few.
const EFFORT: i32 = 160;
const LOOK: i32 = 4;
/// The pixels of a row that are painted together.
const STRIP: usize = 32;
/// The panel and its heading have these ticks to themselves.
const OPENING_TICKS: u8 = 2;

const AIR: u8 = 1;
const GROUND: u8 = 2;
const LEDGE: u8 = 3;
const WATER: u8 = 4;
const HAZARD: u8 = 5;
/// The air of the hero's own level.
const HERE: u8 = 6;
const COLOURS: [Colour; 6] = [
    Colour::rgb(104, 120, 184),
    Colour::rgb(56, 56, 112),
    Colour::rgb(200, 160, 104),
    Colour::rgb(56, 152, 216),
    Colour::rgb(216, 88, 88),
    Colour::rgb(168, 192, 240),
];
/// The fewest pixels of a level to one of the map.
const CLOSEST: i32 = 4;

/// Select stops play and shows the visited rooms of the hero's world, or of his level. It takes 10 KB
/// of state.
#[derive(Clone, State)]
pub struct Map {
    open: Option<Survey>,
    picture: Picture,
}

/// How far the painting has come.
#[derive(Clone, State)]
struct Survey {
    age: u8,
    /// The pixel of the world at the picture's top left, and how many there are to one of its own.
    origin: [i32; 2],
    scale: i32,
    hero: Vec2,
    /// Which level of the world is next, and which of its objects.
    level: u16,
    object: Bookmark,
    /// The rows of a room that are still to be painted, in the picture's pixels.
    rows: Option<(LevelId, [i32; 4])>,
}

impl Default for Map {
    fn default() -> Self {
        Self { open: None, picture: Surface::new(COLOURS) }
    }
}

/// The levels of the hero's world and depth, or his own alone, with their areas.
fn levels(cx: &Play<'_, '_>) -> impl Iterator<Item = (LevelId, Rect)> + use<> {
    let (id, bounds) = (cx.world.terrain().level(), cx.world.terrain().bounds());
    let here = id.and_then(|id| Placement::of(cx.assets, id));
    let world =
        here.into_iter().flat_map(|here| here.world().filter(move |it| it.depth() == here.depth()));
    world.map(|it| (it.level(), it.rect())).chain(id.filter(|_| here.is_none()).zip(Some(bounds)))
}

fn corner_of(assets: &Pack, level: LevelId) -> Vec2 {
    Placement::of(assets, level).map_or(Vec2::ZERO, |it| it.rect().min)
}

fn colour_of(tile: Tile) -> Option<u8> {
    match tile {
        _ if tile.is(Tile::HAZARD) => Some(HAZARD),
        _ if tile.is(Tile::SOLID | Tile::SLOPE) => Some(GROUND),
        _ if tile.is(Tile::ONE_WAY | Tile::LADDER) => Some(LEDGE),
        _ => tile.is(Tile::WATER).then_some(WATER),
    }
}

/// Gives each place the colour of a row of cells at `x`, which goes on by `step` but not past `last`.
#[inline(never)]
fn sample(level: &Level, row: i32, [mut x, step, last]: [i32; 3], air: u8, colours: &mut [u8]) {
    for colour in colours {
        let tile = level.tile(Cell { column: x.min(last).max(0) / CELL, row });
        *colour = colour_of(tile).unwrap_or(air);
        x += step;
    }
}

impl Survey {
    /// The whole world is fitted, so that a room keeps its place as more are found.
    fn new(cx: &Play<'_, '_>) -> Option<Self> {
        let edges = |rect: Rect| [rect.min.x, rect.min.y, -rect.max.x, -rect.max.y].map(pixel);
        let outer = |a: [i32; 4], b: [i32; 4]| [0, 1, 2, 3].map(|side| a[side].min(b[side]));
        let [left, top, right, bottom] = levels(cx).map(|it| edges(it.1)).reduce(outer)?;
        let (size, room) =
            ([-right - left, -bottom - top], [Picture::SIZE.x, Picture::SIZE.y].map(pixel));
        let needed = |axis: usize| (size[axis] + room[axis] - 1) / room[axis];
        let scale = needed(0).max(needed(1)).max(CLOSEST);
        let margin = |axis: usize| (room[axis] - size[axis] / scale) / 2 * scale;
        let origin = [left - margin(0), top - margin(1)];
        let mut survey = Self {
            age: 0,
            origin,
            scale,
            hero: Vec2::ZERO,
            level: 0,
            object: Bookmark::default(),
            rows: None,
        };
        let [x, y] =
            survey.place(corner_of(cx.assets, cx.world.terrain().level()?) + cx.hero.centre());
        survey.hero = Vec2::px(x, y);
        Some(survey)
    }

    fn place(&self, point: Vec2) -> [i32; 2] {
        let place = |at: Fix, origin: i32| (pixel(at) - origin + self.scale / 2) / self.scale;
        [place(point.x, self.origin[0]), place(point.y, self.origin[1])]
    }

    /// Looks at the next level or object, and takes it if it was visited. `None` after the last.
    fn find_room(&mut self, cx: &Play<'_, '_>) -> Option<()> {
        let (id, area) = levels(cx).nth(self.level.into())?;
        let level = Level::open(cx.assets, id)?;
        let is = |topic: Topic, id| cx.progress.is_set(topic.of(id));
        let is_whole = is(Topic::VISITED, level.stable_id());
        let has_rooms = !is_whole && is(Topic::ENTERED, level.stable_id());
        let room = match level.next_object(&mut self.object).filter(|_| has_rooms) {
            Some(object) => {
                let is_visited = object.stable_id().is_some_and(|id| is(Topic::VISITED, id));
                is_visited.then(|| object.rect().moved(area.min))
            }
            None => {
                (self.level, self.object) = (self.level + 1, Bookmark::default());
                is_whole.then_some(area)
            }
        };
        self.rows = room.map(|room| {
            let ([left, top], [right, bottom]) = (self.place(room.min), self.place(room.max));
            (id, [left, top, right, bottom])
        });
        Some(())
    }

    /// Gives the effort that it took.
    #[inline(never)]
    fn paint_row(&mut self, cx: &Play<'_, '_>, picture: &mut Picture) -> Option<i32> {
        let (id, [left, y, right, bottom]) = self.rows?;
        self.rows = (y + 1 < bottom).then_some((id, [left, y + 1, right, bottom]));
        let (level, corner) = (Level::open(cx.assets, id)?, corner_of(cx.assets, id));
        let last = Cells::under(level.bounds()).last;
        // The level's pixel under the middle of one of the picture's.
        let under = |at: i32, axis: usize, corner: Fix| {
            self.origin[axis] + at * self.scale + self.scale / 2 - pixel(corner)
        };
        let row = (under(y, 1, corner.y) / CELL).clamp(0, last.row);
        let air = if cx.world.terrain().level() == Some(id) { HERE } else { AIR };
        // Many pixels at a time, as a surface is slow to take them one by one.
        for start in (left..right).step_by(STRIP) {
            let mut strip = [0; STRIP];
            let colours = &mut strip[..STRIP.min((right - start) as usize)];
            let from = [under(start, 0, corner.x), self.scale, last.column * CELL];
            sample(&level, row, from, air, colours);
            picture.pattern(Vec2::px(start, y), &[strip]);
        }
        Some(LOOK + right - left)
    }
}

impl Map {
    #[inline(never)]
    fn tick_open(&mut self, cx: &mut Play<'_, '_>) {
        let Some(survey) = &mut self.open else { return };
        survey.age = survey.age.checked_add(1).unwrap_or(128);
        let mut effort = if survey.age > OPENING_TICKS { EFFORT } else { 0 };
        if survey.age == OPENING_TICKS {
            self.picture.clear();
        }
        while effort > 0 {
            effort -= match survey.paint_row(cx, &mut self.picture) {
                Some(taken) => taken,
                // Finding the next level takes longer in a large world.
                None => {
                    survey.find_room(cx).map_or(EFFORT, |()| LOOK + i32::from(survey.level) / 2)
                }
            };
        }
        let closes = [Button::Select, Button::Start, Button::A, Button::B];
        if closes.into_iter().any(|it| cx.any_pad().pressed(it)) {
            self.open = None;
            cx.audio.play(Style::sound_of(MenuEvent::Cancelled));
        }
    }

    #[inline(never)]
    fn show(&self, survey: &Survey, style: &Style, canvas: &mut Canvas<'_>) {
        let heading = style.text(canvas.assets(), "Map");
        style.ui(canvas, |ui| {
            if survey.age == 0 {
                return ui.clipped(PANEL_TOP).panel(PANEL);
            }
            ui.panel(PANEL);
            if survey.age > 1 {
                style.heading(ui, 20, heading);
            }
            if survey.age > OPENING_TICKS {
                ui.surface(CORNER, &self.picture);
            }
            if survey.age & 16 == 0 {
                ui.coloured(style.accent)
                    .fill(Rect::new(CORNER + survey.hero - Vec2::px(2, 2), Vec2::px(3, 3)));
            }
        });
    }
}

impl Plugin for Map {
    fn reset(&mut self) {
        self.open = None;
    }

    #[inline]
    fn input(&mut self, cx: &mut Play<'_, '_>) {
        if self.open.is_some() {
            self.tick_open(cx);
        } else if cx.any_pad().pressed(Button::Select) && !cx.is_held() && cx.hero.is_active() {
            self.open = Survey::new(cx);
            cx.audio.play(Style::sound_of(MenuEvent::Chosen(0)));
        } else {
            return;
        }
        cx.hold();
    }

    #[inline]
    fn draw_ui(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        self.open.iter().for_each(|survey| self.show(survey, view.style, canvas));
    }
}
