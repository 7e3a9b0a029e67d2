//! Draws a closed room, fills it, and makes up the buttons to play it with.

use destructure_engine::input::Button::{A, B, Down, Left, Right, Up};

use crate::rig::*;

const COLUMNS: usize = 30;
const ROWS: usize = 14;

/// The input is random, then nothing, and then a try at every way of getting away.
pub const RANDOM_TICKS: usize = 700;
pub const QUIET_TICKS: usize = 900;

pub struct Room {
    /// As `destructure_format::sketch` reads them.
    pub rows: Vec<String>,
    /// Where the hero's feet start.
    pub start: Vec2,
    pub props: Vec<BodyDef>,
    pub walkers: Vec<Vec2>,
    pub buttons: Vec<Buttons>,
    /// Whether a lift, a belt or a walker keeps things moving.
    pub is_driven: bool,
}

type Tiles = [[u8; COLUMNS]; ROWS];

impl Room {
    pub fn random(seed: u32) -> Self {
        let rng = &mut Rng::new(seed);
        let may_be_driven = !seed.is_multiple_of(3);
        let [belts, lifts, walkers] = [30, 40, 40].map(|odds| may_be_driven && chance(rng, odds));
        let mut tiles = ground(rng, belts);
        add_platforms_and_ladders(rng, &mut tiles);

        let mut space = Space { tiles: &tiles, taken: Vec::new() };
        let hero = space.take(rng, 16, 24, None).unwrap_or(Rect::px(32, 20, 16, 24));
        let near = hero.min.x.to_num();
        let mut props = Vec::new();
        for _ in 0..if lifts { rng.int(1..3) } else { 0 } {
            let (across, down) = (rng.int(32..97), rng.int(32..81));
            let (dx, dy) = pick(rng, &[(across, 0), (0, down), (0, down), (48, 32)]);
            let (width, speed) = (pick(rng, &[32, 48]), ratio(pick(rng, &[1, 2, 2, 4]), 2));
            props.extend(space.take(rng, width + dx, 8 + dy, Some(near)).map(|path| {
                BodyDef::lift(Rect::new(path.min, Vec2::px(width, 8)), Vec2::px(dx, dy), speed)
            }));
        }
        add_loose_bodies(rng, &mut space, near, &mut props);
        let walkers = (0..if walkers { rng.int(1..5) } else { 0 })
            .filter_map(|_| space.take(rng, 14, 14, None).map(Rect::feet))
            .collect();
        Self {
            rows: tiles.iter().map(|row| row.iter().copied().map(char::from).collect()).collect(),
            start: hero.feet(),
            props,
            walkers,
            buttons: buttons(rng),
            is_driven: may_be_driven,
        }
    }
}

fn chance(rng: &mut Rng, per_cent: i32) -> bool {
    rng.int(0..100) < per_cent
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.int(0..choices.len() as i32) as usize]
}

/// Hills, steps, pools and flats, from left to right, and walls all round.
fn ground(rng: &mut Rng, belts: bool) -> Tiles {
    let [slopes, pools, ice] = [65, 35, 30].map(|odds| chance(rng, odds));
    let mut surfaces = b"##".to_vec();
    surfaces.extend(b"II".iter().filter(|_| ice).chain(b"<>".iter().filter(|_| belts)));

    // Each column's highest row, and what is in it.
    let mut top = ROWS - rng.int(2..5) as usize;
    let mut columns = vec![(0, b'#')];
    while columns.len() < COLUMNS {
        let (roll, length) = (rng.int(0..100), rng.int(1..4));
        if slopes && roll < 45 {
            let (up, gentle) = (chance(rng, 50), chance(rng, 40));
            let caps = [["\\", "34"], ["/", "12"]][usize::from(up)][usize::from(gentle)];
            for _ in 0..length {
                if if up { top > 8 } else { top < ROWS - 1 } {
                    top -= usize::from(up);
                    columns.extend(caps.bytes().map(|cap| (top, cap)));
                    top += usize::from(!up);
                }
            }
        } else if roll < 55 {
            top = top.saturating_add_signed(pick(rng, &[-2, -1, 1, 2])).clamp(9, ROWS - 1);
        } else if pools && roll < 75 && top < ROWS - 2 {
            columns.push((top, b'#'));
            columns.extend((0..rng.int(3..7)).map(|_| (top, b'~')));
        }
        let surface = pick(rng, &surfaces);
        columns.extend((0..rng.int(1..5)).map(|_| (top, surface)));
    }
    columns[COLUMNS - 1] = (0, b'#');

    std::array::from_fn(|row| {
        std::array::from_fn(|column| match columns[column] {
            _ if row == 0 => b'#',
            (top, _) if row < top => b'.',
            (top, cap) if row == top || cap == b'~' && row < ROWS - 1 => cap,
            _ => b'#',
        })
    })
}

fn add_platforms_and_ladders(rng: &mut Rng, tiles: &mut Tiles) {
    let kinds = pick(rng, &["#", "#=="]).as_bytes();
    for _ in 0..rng.int(0..5) {
        let [left, row, length] = [1..25, 4..10, 2..6].map(|range| rng.int(range) as usize);
        let (columns, kind) = (left..left + length, pick(rng, kinds));
        if tiles[row..row + 3].iter().flat_map(|it| &it[columns.clone()]).all(|&it| it == b'.') {
            tiles[row][columns].fill(kind);
        }
    }
    for _ in 0..if chance(rng, 40) { 2 } else { 0 } {
        let [column, top] = [1..29, 4..9].map(|range| rng.int(range) as usize);
        for row in tiles[top..].iter_mut().take_while(|row| b".=".contains(&row[column])) {
            row[column] = b'H';
        }
    }
}

fn add_loose_bodies(rng: &mut Rng, space: &mut Space<'_>, hero: i32, props: &mut Vec<BodyDef>) {
    let [sizes, masses, balls] = [60, 50, 60].map(|odds| chance(rng, odds));
    let (crates, balls) = (rng.int(3..15), if balls { rng.int(1..7) } else { 0 });
    for is_ball in (0..crates + balls).map(|at| at >= crates) {
        let width = if sizes { pick(rng, &[8, 12, 16, 16, 16, 24, 32]) } else { 16 };
        let is_oblong = sizes && !is_ball && chance(rng, 25);
        let height = if is_oblong { pick(rng, &[8, 16, 32]) } else { width };
        let near = chance(rng, 70).then_some(hero);
        let Some(rect) = space.take(rng, width, height, near) else { continue };
        let def = match is_ball {
            true => BodyDef::circle(rect.centre(), rect.width() / 2),
            false => BodyDef::boxed(rect),
        };
        let mass = ratio(pick(rng, &[1, 2, 8, 16, 32]), 4);
        props.push(if masses && chance(rng, 50) { def.mass(mass) } else { def });
    }
}

/// The open air that nothing has been put in yet.
struct Space<'a> {
    tiles: &'a Tiles,
    taken: Vec<Rect>,
}

impl Space<'_> {
    fn take(&mut self, rng: &mut Rng, width: i32, height: i32, near: Option<i32>) -> Option<Rect> {
        let is_open = |x: i32, y: i32| {
            let tile = self.tiles.get(y as usize).and_then(|row| row.get(x as usize));
            tile.is_some_and(|tile| b".~H".contains(tile))
        };
        let rect = (0..60).find_map(|_| {
            let x = near.map_or(rng.int(16..465), |near| near + rng.int(-70..71));
            let y = rng.int(16..193);
            let (rect, columns) = (Rect::px(x, y, width, height), x >> 4..=(x + width - 1) >> 4);
            let mut rows = y >> 4..=(y + height - 1) >> 4;
            let is_free = rows.all(|row| columns.clone().all(|column| is_open(column, row)));
            (is_free && !self.taken.iter().any(|it| it.overlaps(rect))).then_some(rect)
        })?;
        self.taken.push(rect);
        Some(rect)
    }
}

fn buttons(rng: &mut Rng) -> Vec<Buttons> {
    let [left, right, up, down, a, b] = [Left, Right, Up, Down, A, B].map(Buttons::from);
    let (none, mut all) = (Buttons::NONE, Vec::new());
    while all.len() < RANDOM_TICKS {
        let way = pick(rng, &[left, right, left, right, left, right, none]);
        for _ in 0..rng.int(1..5) {
            let more = pick(rng, &[none, none, none, a, a, Down | A, up, down, b]);
            let held = Buttons::from_bits(way.to_bits() | more.to_bits());
            all.extend(vec![held; rng.int(3..41) as usize]);
        }
    }
    all.truncate(RANDOM_TICKS);
    let walks = [(none, QUIET_TICKS), (left, 20), (right, 20)];
    let jumps = [(a, 15), (none, 5), (Left | A, 20), (none, 5), (Right | A, 20), (none, 5)];
    let slides = [(Left | Down | A, 10), (left, 15), (Right | Down | A, 10), (right, 15)];
    for (held, ticks) in [&walks[..], &jumps, &slides, &[(up, 20), (down, 20)]].concat() {
        all.extend(vec![held; ticks]);
    }
    all
}
