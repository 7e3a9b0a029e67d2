//! Steps two worlds side by side, one by the assembly and one by its portable twin. Then it plays
//! the checks, which panic if they fail.

#![no_std]
#![no_main]

use destructure_engine::platform::{Storage, WorldAccess};
use destructure_engine::prelude::*;
use destructure_engine::state::Checksum;
use destructure_probes::{probe, report};
use destructure_scenes::{Scene, checks, random};

probe!(compare);

type Room = Bodies<128>;

fn compare(_: agb::Gba, pack: Pack) {
    let (twins, _) =
        destructure_probes::beside_renderer(|| [(Room::HOT, Room::COLD), (Room::HOT, Room::COLD)]);
    let level = |name| Level::open(&pack, LevelId::named(name)).expect("the pack has it");
    for scene in Scene::ALL {
        let build = |world: &mut World<'_>, _: &mut Rng| scene.build(world);
        let act = |world: &mut World<'_>, _: &mut Rng, tick| scene.act(world, tick);
        report(scene.name(), parts_at(twins, &level(scene.stage().name()), 0, build, act));
    }
    for seed in 0..24 {
        let act = |world: &mut World<'_>, rng: &mut Rng, _| random::disturb(world, rng);
        report(
            format_args!("random {seed}"),
            parts_at(twins, &level("cave"), seed, random::fill, act),
        );
    }
    for (name, stage, play) in checks::ALL {
        let (hot, cold) = &mut twins[0];
        let world = &mut <Room as Storage>::world(hot, cold);
        world.load(&level(stage.name()));
        play(world);
        report(name, 0);
    }
}

/// The first step after which the two differ, or zero.
fn parts_at(
    twins: &mut [(<Room as Storage>::Hot, <Room as Storage>::Cold); 2],
    level: &Level,
    seed: u32,
    build: impl Fn(&mut World<'_>, &mut Rng),
    act: impl Fn(&mut World<'_>, &mut Rng, u32),
) -> u32 {
    let mut rngs = [Rng::new(seed), Rng::new(seed)];
    for tick in 0..130 {
        for (((hot, cold), rng), is_plain) in twins.iter_mut().zip(&mut rngs).zip([false, true]) {
            let world = &mut <Room as Storage>::world(hot, cold);
            if tick == 0 {
                world.load(level);
                build(world, rng);
            }
            world.begin_step();
            act(world, rng, tick);
            if is_plain { world.step_plainly() } else { world.step() }
        }
        let [tuned, plain] = &*twins;
        if tuned.0 != plain.0 || tick % 50 == 49 && Checksum::of(&tuned.1) != Checksum::of(&plain.1)
        {
            return tick + 1;
        }
    }
    0
}
