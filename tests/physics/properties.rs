//! What holds for any bodies, whatever is done to them.

use std::collections::BTreeSet;

use destructure_engine::level::Cells;
use destructure_engine::platform::WorldAccess;
use destructure_format::to_bytes;
use destructure_scenes::random::{CAVE, disturb, fill, vector};
use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;

use crate::rig::*;

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig {
        cases: 48,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

fn play_at_random(seed: u32, mut check: impl FnMut(&mut Rig, &mut Rng)) {
    let (mut rig, mut rng) = (Rig::sketch(CAVE), Rng::new(seed));
    fill(&mut rig.world(), &mut rng);
    for _ in 0..200 {
        disturb(&mut rig.world(), &mut rng);
        check(&mut rig, &mut rng);
        rig.run(1);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn trying_every_pair_gives_the_same_step(seed in any::<u32>()) {
        play_at_random(seed, |rig, _| {
            let [mut tuned, mut plain] = [rig.clone(), rig.clone()];
            tuned.world().advance();
            plain.world().begin_step();
            plain.world().step_plainly();
            assert!(to_bytes(&*tuned.0) == to_bytes(&*plain.0));
        });
    }

    #[test]
    fn nothing_inverts_or_enters_a_wall(seed in any::<u32>()) {
        play_at_random(seed, |rig, _| {
            let world = rig.world();
            for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
                let (rect, least) = (body.rect(), body.rest_size() * ratio(1, 4));
                assert!(rect.width() >= least.x && rect.height() >= least.y, "{body:?}");
                let core = if body.shape() == Shape::Box { rect } else { Rect::new(rect.centre(), Vec2::new(Fix::DELTA, Fix::DELTA)) };
                let is_solid = |cell| world.terrain().tile(cell).is(Tile::SOLID);
                assert!(!Cells::under(core).iter().any(is_solid), "{rect:?} {body:?}");
            }
        });
    }

    #[test]
    fn a_query_finds_what_a_look_at_every_body_finds(seed in any::<u32>()) {
        play_at_random(seed, |rig, rng| {
            let world = rig.world();
            let area = Rect::around(Vec2::px(128, 80) + vector(rng, 130), Vec2::px(rng.int(1..60), rng.int(1..60)));
            let found: BTreeSet<_> = world.bodies_in(area).map(|body| body.id()).collect();
            let all = world.bodies().filter(|body| body.rect().overlaps(area));
            assert_eq!(found, all.map(|body| body.id()).collect());
        });
    }

    #[test]
    fn the_broad_phase_finds_every_overlap(seed in any::<u32>()) {
        let (mut rig, mut rng) = (Rig::space(), Rng::new(seed));
        let origin = vector(&mut rng, 7000);
        for _ in 0..40 {
            let rect = Rect::new(origin + vector(&mut rng, 150), Vec2::px(rng.int(1..70), rng.int(1..70)));
            let velocity = if rng.one_in(2) { vector(&mut rng, 4) } else { Vec2::ZERO };
            rig.add(BodyDef::boxed(rect).kind(BodyKind::Sensor).velocity(velocity));
        }
        for _ in 0..60 {
            rig.run(1);
            let world = rig.world();
            assert_eq!(world.contacts_missed(), 0);
            let listed = world.contacts().filter(|it| !it.has_ended());
            let listed: BTreeSet<_> = listed.map(|it| (it.body(), it.other().unwrap())).collect();
            for (a, b) in world.bodies().flat_map(|a| world.bodies().map(move |b| (a, b))) {
                let (is_listed, near) = (listed.contains(&(a.id(), b.id())), a.rect().grown(Vec2::px(8, 8)));
                assert!(a.id() >= b.id() || is_listed || !a.rect().overlaps(b.rect()));
                assert!(!is_listed || near.overlaps(b.rect()));
            }
        }
    }
}
