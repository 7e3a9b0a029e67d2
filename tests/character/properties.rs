//! What holds in any level, with any tuning, whatever is pressed.

use destructure_engine::character::Hazards;
use destructure_engine::level::{Cell, Cells, Slope, Terrain};
use destructure_engine::state::Reader;
use destructure_format::{sketch, to_bytes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::scene::*;

const COLUMNS: usize = 10;
const ROWS: usize = 8;

#[derive(Clone, Debug)]
struct Case {
    drawing: String,
    tuning: Tuning,
    start: Vec2,
    lifts: Vec<Action>,
    script: Vec<(Action, usize)>,
}

impl Case {
    fn scene(&self, mirrored: bool) -> Scene {
        let mut scene =
            Scene::new(&TestLevel::new(&sketch(&self.drawing), mirrored), &self.tuning, px(0));
        for &lift in &self.lifts {
            scene.act(lift);
        }
        scene.enter(self.start);
        scene
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        self.script.iter().flat_map(|&(action, ticks)| std::iter::repeat_n(action, ticks))
    }
}

/// Levels of these tiles, with up to `lifts` lifts.
fn cases(tiles: &'static str, lifts: usize) -> impl Strategy<Value = Case> {
    let tile = prop_oneof![2 => Just(b'.'), 1 => prop::sample::select(tiles.as_bytes())];
    let drawing = prop::collection::vec(tile, COLUMNS * ROWS).prop_map(|tiles| {
        let rows = tiles.chunks(COLUMNS).map(|row| String::from_utf8_lossy(row) + "\n");
        rows.collect::<String>() + &"#".repeat(COLUMNS)
    });
    let start =
        (0..160 * 256, 0..128 * 256).prop_map(|(x, y)| Vec2::new(ratio(x, 256), ratio(y, 256)));
    let lifts = prop::collection::vec(lift(), 0..=lifts);
    (drawing, tuning(), start, lifts, prop::collection::vec((action(), 1..25_usize), 30)).prop_map(
        |(drawing, tuning, start, lifts, script)| Case { drawing, tuning, start, lifts, script },
    )
}

fn tuning() -> impl Strategy<Value = Tuning> {
    let preset = prop::sample::select(vec![Tuning::CLASSIC, Tuning::X, Tuning::MODERN]);
    let size = prop_oneof![Just((14, 22)), (3..30, 6..36)];
    (preset, size, 0..2_u8).prop_map(|(mut tuning, (width, height), air_jumps)| {
        (tuning.size, tuning.air_jumps) = (Vec2::px(width, height), air_jumps);
        tuning.hazards = Hazards::Hurt;
        tuning
    })
}

fn lift() -> impl Strategy<Value = Action> {
    let rect = (0..150, 0..120, 8..48, 4..24).prop_map(|(x, y, w, h)| Rect::px(x, y, w, h));
    (rect, -60..60, -60..60, 0..16, any::<bool>()).prop_map(|(rect, dx, dy, quarters, one_way)| {
        Action::Lift { rect, travel: Vec2::px(dx, dy), speed: ratio(quarters, 4), one_way }
    })
}

fn action() -> impl Strategy<Value = Action> {
    let velocity = || (-16..=16, -16..=16).prop_map(|(x, y)| Vec2::px(x, y));
    let usual = [Left, Right, Up, Down].into_iter().flat_map(|it| [it.into(), it | A]);
    prop_oneof![
        12 => prop::sample::select(usual.collect::<Vec<_>>()).prop_map(Action::Tick),
        8 => any::<u16>().prop_map(|bits| Action::Tick(Buttons::from_bits(bits))),
        2 => Just(Action::Patrol),
        1 => Just(Action::Hurt),
        1 => velocity().prop_map(Action::Launch),
        1 => velocity().prop_map(Action::Drive),
    ]
}

/// Walks to and fro, mostly with no jump, over ground that a game also changes in single cells.
fn walks() -> impl Strategy<Value = Case> {
    let slope = (0..=8_u8, 0..=8_u8).prop_map(|(left, right)| Tile::sloped(Slope { left, right }));
    let others =
        [Tile::EMPTY, Tile::SOLID, Tile::ONE_WAY, Tile::HAZARD, Tile::SOLID | Tile::HAZARD];
    let tile = prop_oneof![slope, prop::sample::select(others.to_vec())];
    let cell = (0..20, 10..16).prop_map(|(x, y)| Rect::px(8 * x, 8 * y, 8, 8));
    let buttons = prop::sample::select(vec![Left.into(), Right.into(), NOTHING]);
    let step = prop_oneof![
        6 => (Just(Action::Patrol), 10..80_usize),
        4 => (buttons.prop_map(Action::Tick), 1..40_usize),
        1 => (Just(Action::Tick(A.into())), 1..15_usize),
        1 => (cell, tile).prop_map(|(cell, tile)| (Action::Tiles(cell, tile), 1)),
    ];
    let ground = prop::sample::select(vec![
        ["..", r"/\"],
        ["....", "1234"],
        ["...", r"/#\"],
        [r"./\.", r"/##\"],
        ["==", ".."],
        [".", "."],
        [".==", "/##"],
        ["##", ".."],
        [".", "c"],
        [".", "I"],
        [".", "~"],
        ["..", "=="],
        ["..", "12"],
    ]);
    let drawing = prop::collection::vec(ground, COLUMNS).prop_map(|pieces| {
        let row = |at: usize| pieces.iter().flat_map(|it| it[at].chars()).take(COLUMNS).collect();
        let mut rows = vec![".".repeat(COLUMNS); ROWS - 2];
        rows.extend([row(0), row(1), "###>><<###".to_owned()]);
        rows.join("\n")
    });
    let script = prop::collection::vec(step, 20);
    (cases("#", 1), drawing, 1..16, 0..5, script).prop_map(
        |(mut case, drawing, speed, step, script)| {
            (case.tuning.walk_speed, case.tuning.step) = (ratio(speed, 4), px(step));
            Case { drawing, script, ..case }
        },
    )
}

/// Whether a box overlaps a solid tile or the solid part of a slope, worked out the plain way.
fn is_in_terrain(terrain: &Terrain, rect: Rect) -> bool {
    Cells::under(rect).iter().any(|cell: Cell| {
        let (tile, area) = (terrain.tile(cell), cell.rect());
        let Some(slope) = tile.slope() else { return tile.is(Tile::SOLID) };
        [rect.min.x.max(area.min.x), rect.max.x.min(area.max.x)].into_iter().any(|x| {
            let along = (x - area.min.x).to_num::<f64>() / 8.0;
            let height = f64::from(slope.left) * (1.0 - along) + f64::from(slope.right) * along;
            (area.max.y - rect.max.y).to_num::<f64>() < height - 0.001
        })
    })
}

const TERRAIN: &str = r"#####==HHH/\/\1234~^I<>";
const WITH_CRATES: &str = r"#####==HH/\1234~c";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn he_is_never_inside_anything_solid(case in prop_oneof![cases(TERRAIN, 3), cases(WITH_CRATES, 2)]) {
        let mut scene = case.scene(false);
        for action in case.actions() {
            let now = scene.act(action);
            scene.ask(|_, world| {
                let is_solid = |it: Body<'_>| it.kind() == BodyKind::Kinematic && !it.is_one_way();
                prop_assert!(!is_in_terrain(world.terrain(), now.rect), "{now:?}");
                prop_assert!(now.mode == Mode::Dead || !world.bodies_in(now.rect).any(is_solid), "{now:?}");
                Ok(())
            })?;
        }
    }

    /// Wherever play leaves him, he comes down; and he can walk to any side on which there is room.
    #[test]
    fn he_is_never_stuck(case in cases(r"#####==HHH/\/\1234~I", 0), way in prop::sample::select(vec![Left, Right])) {
        let mut scene = case.scene(false);
        case.actions().for_each(|action| _ = scene.act(action));
        scene.hold(NOTHING, 40);
        scene.tap(A);
        let start = scene.until(NOTHING, |it| it.grounded).end();

        let dx = Vec2::px(if way == Left { -1 } else { 1 }, 0);
        let has_room = scene.ask(|_, world| !is_in_terrain(world.terrain(), start.rect.moved(dx)));
        let path = scene.hold(way, 90);
        prop_assert!(!has_room || path.iter().any(|it| it.moved.x.signum() == dx.x), "{start:?}");
    }

    #[test]
    fn a_mirrored_level_and_input_give_the_mirrored_path(case in cases(TERRAIN, 2)) {
        let (mut scene, mut mirror) = (case.scene(false), case.scene(true));
        prop_assert_eq!(scene.now(), mirror.now());
        for action in case.actions() {
            prop_assert_eq!(scene.act(action), mirror.act(action));
        }
    }

    /// Reading him back from bytes forgets his caches, so this also holds the fast path to the full tick.
    #[test]
    fn saving_and_loading_him_changes_nothing(case in prop_oneof![cases("#=H/^>", 1), cases(WITH_CRATES, 0), walks(), walks()]) {
        let (mut scene, mut reloaded) = (case.scene(false), case.scene(false));
        for action in case.actions() {
            reloaded.ask(|hero, _| *hero = Reader::new(&to_bytes(hero)).read().unwrap());
            prop_assert_eq!(scene.act(action), reloaded.act(action));
            let bytes = |it: &mut Scene| it.ask(|hero, world| (to_bytes(hero), hero.feet(world), hero.ledge_ahead(world)));
            prop_assert_eq!(bytes(&mut scene), bytes(&mut reloaded));
        }
    }
}
