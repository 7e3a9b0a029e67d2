//! Times the characters of each level in the pack: a hero who follows a script, or walkers.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;

use destructure_engine::assets::DataId;
use destructure_engine::platform::{Storage, WorldAccess};
use destructure_engine::prelude::*;
use destructure_engine::state::Reader;
use destructure_gba::place;
use destructure_probes::{cycles, probe, report};

type Room = Bodies<144>;

probe!(measure);

fn measure(_: agb::Gba, pack: Pack) {
    let hot = place!(".bodies", <Room as Storage>::Hot = Room::HOT);
    let (cold, _) = destructure_probes::beside_renderer(|| Room::COLD);
    let world = &mut <Room as Storage>::world(hot, cold);

    for id in pack.all::<LevelId>() {
        let (Some(level), Some(name)) = (Level::open(&pack, id), pack.name(id)) else { continue };
        world.load(&level);
        for def in level.objects().filter_map(|object| BodyDef::from_object(&object)) {
            world.spawn(def).expect("there is room");
        }

        // As in a game, the characters and their tuning are in EWRAM and unknown to the optimiser.
        let has_hero = level.objects_of("player").next().is_some();
        let tuning = black_box(Box::new(if has_hero { Tuning::CLASSIC } else { Tuning::WALKER }));
        let starts = level.objects().filter(|object| object.is("player") || object.is("walker"));
        let spawn = |start: Object| Character::spawn(world, &tuning, start.feet(), 0).ok();
        let mut characters: Vec<_> = starts.filter_map(spawn).collect();

        let mut script = Reader::new(pack.record(DataId::named(name)).unwrap_or_default());
        let (mut pad, mut ticks, mut total, mut worst) = (Pad::default(), 0, 0, 0);
        while let Ok(buttons) = script.read() {
            pad = pad.then(buttons);
            world.begin_step();
            let spent = cycles(|| {
                for character in &mut characters {
                    let intent = if has_hero { pad.into() } else { character.patrol(world) };
                    black_box(character.tick(world, &tuning, intent));
                }
            });
            world.step();
            (ticks, total, worst) = (ticks + 1, total + spent, spent.max(worst));
        }
        assert!(characters.iter().all(|it| it.mode() != Mode::Dead), "{name}: a character died");
        report(format_args!("{name}, mean"), total / ticks);
        report(format_args!("{name}, worst"), worst);
    }
}
