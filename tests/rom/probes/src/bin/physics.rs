//! The cost of a step of the solver, on the shared scenes.

#![no_std]
#![no_main]

use destructure_engine::platform::{Storage, WorldAccess};
use destructure_engine::prelude::*;
use destructure_gba::place;
use destructure_probes::{cycles, probe, report};
use destructure_scenes::{Scene, Stage, pile, scatter};

probe!(measure);

type Room = Bodies<256>;

fn measure(_: agb::Gba, pack: Pack) {
    let hot = place!(".bodies", <Room as Storage>::Hot = Room::HOT);
    let (cold, _) = destructure_probes::beside_renderer(|| Room::COLD);
    let world = &mut <Room as Storage>::world(hot, cold);
    let load = |world: &mut World<'_>, stage: Stage| {
        world.load(&Level::open(&pack, LevelId::named(stage.name())).expect("the pack has it"));
    };

    for (shape, name, counts) in [
        (Shape::Box, "boxes", &[16, 32, 64, 128, 256][..]),
        (Shape::Circle, "circles", &[16, 32, 64, 128]),
    ] {
        for &count in counts {
            load(world, Stage::Pit);
            pile(world, count, 1, BodyDef::sleepless, shape);
            report(format_args!("{count} {name}, thrown in a pit, worst"), run(world, 240).1);
            report(format_args!("{count} {name}, settled in it"), run(world, 16).0);
            if shape == Shape::Box {
                let plain = cycles(|| world.step_plainly());
                report(format_args!("{count} {name}, settled, all pairs in Thumb in ROM"), plain);
            }

            load(world, Stage::Yard);
            scatter(world, count, 1, BodyDef::sleepless, shape);
            let (mean, worst) = run(world, 90);
            report(format_args!("{count} {name}, scattered"), mean);
            report(format_args!("{count} {name}, scattered, worst"), worst);
        }
    }

    load(world, Stage::Pit);
    pile(world, 128, 1, |def| def, Shape::Box);
    run(world, 300);
    report("128 boxes, asleep", run(world, 16).0);
    world.spawn(BodyDef::boxed(Rect::px(100, -200, 16, 16)).gravity_scale(px(0)).sleepless()).ok();
    report("128 boxes asleep, and one awake", run(world, 16).0);
    let area = Rect::px(100, 200, 16, 24);
    report("a query among them", cycles(|| world.bodies_in(area).count()));

    for links in [8, 16, 32, 64] {
        load(world, Stage::Yard);
        rope(world, links);
        report(format_args!("a swinging rope of {links} boxes and links"), run(world, 60).0);
    }

    for (stage, name) in [(Stage::Ridges, "on slopes"), (Stage::Pool, "in water")] {
        for count in [4, 32] {
            load(world, stage);
            for at in 0..count {
                let rect = Rect::px(32 * at + 3, Stage::FLOOR - 48, 12 + at % 5, 16);
                world.spawn(BodyDef::boxed(rect).sleepless()).expect("there is room");
            }
            run(world, 12);
            report(format_args!("{count} boxes {name}"), run(world, 60).0);
        }
    }

    for scene in Scene::ALL {
        load(world, scene.stage());
        scene.build(world);
        let worst = (0..300).map(|tick| cycles(|| (scene.act(world, tick), world.advance()))).max();
        report(format_args!("the scene {}, worst", scene.name()), worst.unwrap_or(0));
    }
}

/// The mean and the greatest cost of some steps.
fn run(world: &mut World<'_>, steps: u32) -> (u32, u32) {
    let costs = (0..steps).map(|_| cycles(|| world.advance()));
    let (sum, worst) = costs.fold((0, 0), |(sum, worst), cost| (sum + cost, cost.max(worst)));
    (sum / steps, worst)
}

fn rope(world: &mut World<'_>, links: i32) {
    let mut last = None;
    for at in 1..=links {
        let knot =
            world.spawn(BodyDef::boxed(Rect::px(7 * at, -400, 4, 4))).expect("there is room");
        let link = match last.replace(knot) {
            Some(last) => LinkDef::between(last, knot),
            None => LinkDef::pin(knot, Vec2::px(2, -398)),
        };
        world.link(link).expect("there is room");
    }
}
