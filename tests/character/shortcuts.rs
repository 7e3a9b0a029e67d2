//! The shortcuts through a push give exactly what the long way does.

use destructure_engine::platform::WorldAccess;
use destructure_engine::prelude::*;
use destructure_format::{sketch, to_bytes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A layer that is not the default one. Bodies that are on it alone are never pushed as a line.
const OTHER: Layers = Layers::layer(5);

#[derive(Clone, Debug)]
struct Case {
    drawing: String,
    tuning: Tuning,
    bodies: Vec<BodyDef>,
    script: Vec<(Intent, usize)>,
}

/// The hero, what he did, and where each body is and how fast it goes, after a tick.
type Outcome = (Vec<u8>, Events, Vec<(Rect, Vec2)>);

impl Case {
    fn play(&self, is_long_way: bool) -> Vec<Outcome> {
        let mut bodies = Box::<Bodies<16>>::default();
        let world = &mut bodies.world();
        world.load(&sketch(&self.drawing).open());
        let ids = Vec::from_iter(self.bodies.iter().map(|&def| world.spawn(def).unwrap()));
        let put_on = |world: &mut World<'_>, layers| {
            ids.iter().for_each(|&id| world.set_layers(id, layers));
        };
        let mut hero = Character::spawn(world, &self.tuning, Vec2::px(96, 64), 0).unwrap();
        let intents = self.script.iter().flat_map(|&(it, ticks)| std::iter::repeat_n(it, ticks));
        let tick = |intent: Intent| {
            world.begin_step();
            put_on(world, if is_long_way { OTHER } else { Layers::DEFAULT });
            // Up and down together do nothing, but take a full tick.
            let events = hero.tick(world, &self.tuning, intent.up(is_long_way).down(is_long_way));
            put_on(world, Layers::DEFAULT);
            world.step();
            (to_bytes(&hero), events, world.bodies().map(|it| (it.rect(), it.velocity())).collect())
        };
        intents.map(tick).collect()
    }
}

fn cases() -> impl Strategy<Value = Case> {
    let row = |usual: u8, others: &'static [u8]| {
        let tile = prop_oneof![6 => Just(usual), 1 => prop::sample::select(others)];
        prop::collection::vec(tile, 12).prop_map(|tiles| String::from_utf8(tiles).unwrap())
    };
    let drawing = (row(b'.', br"#=~H/\^"), row(b'#', b".=I<>^")).prop_map(|(over, floor)| {
        let [air, bedrock] = [".", "#"].map(|tile| tile.repeat(12));
        format!("{air} {air} {air} {over} {floor} {bedrock}")
    });
    let preset = prop::sample::select(vec![Tuning::CLASSIC, Tuning::X, Tuning::MODERN]);
    let tuning = (preset, 3..24, 6..36, 1..20, 1..12, 0..6).prop_map(
        |(mut tuning, width, height, walk, push, step)| {
            (tuning.size, tuning.step) = (Vec2::px(width, height), px(step));
            (tuning.walk_speed, tuning.push_speed) = (ratio(walk, 4), ratio(push, 4));
            tuning
        },
    );
    let body = (0..180, 20..48, 2..20, 2..20, 0..12).prop_map(|(x, y, width, height, kind)| {
        let rect = Rect::px(x, y, width, height);
        match kind {
            0 => BodyDef::circle(rect.centre(), px(6)),
            1 => BodyDef::boxed(rect).kind(BodyKind::Static),
            _ => BodyDef::boxed(rect),
        }
    });
    let way = prop::sample::select(vec![Facing::Left, Facing::Right]);
    let step = prop_oneof![
        4 => (way.clone().prop_map(Intent::walk), 1..90_usize),
        1 => (way.prop_map(|way| Intent::walk(way).jump(true)), Just(1)),
    ];
    let (bodies, script) = (prop::collection::vec(body, 2..10), prop::collection::vec(step, 10));
    (drawing, tuning, bodies, script).prop_map(|(drawing, tuning, bodies, script)| Case {
        drawing,
        tuning,
        bodies,
        script,
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_push_is_the_same_by_either_way(case in cases()) {
        for (tick, (short, long)) in case.play(false).into_iter().zip(case.play(true)).enumerate() {
            prop_assert_eq!(short, long, "on tick {}", tick);
        }
    }
}

#[test]
fn a_crate_that_has_been_taken_away_presses_no_longer() {
    for is_long_way in [false, true] {
        let mut bodies = Bodies::<4>::new();
        let world = &mut bodies.world();
        world.load(&sketch("...... ...... ######").open());
        let mut hero = Character::spawn(world, &Tuning::CLASSIC, Vec2::px(48, 32), 0).unwrap();
        let start = hero.rect();
        let beside =
            |x, width| BodyDef::boxed(Rect::new(Vec2::new(x, px(16)), Vec2::px(width, 16)));
        world.spawn(beside(start.max.x + px(3), 8).kind(BodyKind::Static)).unwrap();
        let wedged = world.spawn(beside(start.min.x - px(13), 16)).unwrap();
        world.advance();
        world.remove(wedged);

        world.begin_step();
        hero.tick(world, &Tuning::CLASSIC, Intent::NONE.up(is_long_way).down(is_long_way));
        assert_eq!(hero.rect(), start);
    }
}
