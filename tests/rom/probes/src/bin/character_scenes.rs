//! Plays a scene of the character tests, and counts the actions after which it agrees with the host.

#![no_std]
#![no_main]

#[path = "../../../../character/harness.rs"]
mod harness;

use destructure_engine::assets::DataId;
use destructure_engine::platform::Storage;
use destructure_engine::prelude::*;
use destructure_engine::state::{Checksum, Reader};
use destructure_gba::place;
use destructure_probes::{probe, report};
use harness::{Action, Harness};

type Room = Bodies<32>;

probe!(play);

fn play(_: agb::Gba, pack: Pack) {
    let hot = place!(".bodies", <Room as Storage>::Hot = Room::HOT);
    let (cold, _) = destructure_probes::beside_renderer(|| Room::COLD);
    let world = &mut <Room as Storage>::world(hot, cold);
    world.load(&Level::open(&pack, LevelId::named("level")).expect("there is a level"));

    let mut recording =
        Reader::new(pack.record(DataId::named("recording")).expect("there is a recording"));
    let mut harness = Harness::new(recording.read().expect("it starts with a tuning"));
    let mut agreed = 0;
    while let Ok((action, expected)) = recording.read::<(Action, Checksum)>() {
        harness.apply(world, action);
        if Checksum::of(&harness.hero) != expected {
            break;
        }
        agreed += 1;
    }
    report("agreed", agreed);
}
