//! Random rooms as a designer might draw them, with a hero among crates, balls, lifts and walkers.
//!
//! `ROOMS=0..10000` plays more of them, and `ROOMS=17` prints every tick of one.

mod faults;
mod play;
mod room;

use std::ops::Range;

use destructure_engine::level::{Cells, Look};
use destructure_engine::state::Reader;
use destructure_format::to_bytes;

use crate::rig::*;
use faults::Fault;
use room::Room;

const USUAL: Range<u32> = 0..150;

fn seeds() -> Range<u32> {
    let Ok(chosen) = std::env::var("ROOMS") else { return USUAL };
    let number = |text: &str| text.parse::<u32>().expect("ROOMS is a seed, or FIRST..END");
    match chosen.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&chosen)..number(&chosen) + 1,
    }
}

#[test]
fn no_room_has_a_fault() {
    let seeds = seeds();
    let mut found: Vec<(u32, Fault)> = Vec::new();
    for seed in seeds.clone() {
        let room = Room::random(seed);
        let run = play::play(&room);
        if seeds.len() == 1 {
            println!("{}\n{run}", room.rows.join("\n"));
        }
        found.extend(faults::find(&room, &run).into_iter().map(|fault| (seed, fault)));
    }
    let lines = Vec::from_iter(found.iter().map(|(seed, fault)| format!("room {seed}: {fault}")));
    assert!(found.is_empty(), "in {} rooms:\n{}", seeds.len(), lines.join("\n"));
}

/// Reading a character back from bytes forgets his caches, and with them the fast path.
#[test]
fn the_fast_path_gives_what_the_full_tick_does() {
    let forget = |it: &mut Character| *it = Reader::new(&to_bytes(it)).read().unwrap();
    for seed in seeds() {
        let room = Room::random(seed);
        let (fast, full) = (play::play(&room).ticks, play::play_with(&room, forget).ticks);
        let parting = fast.iter().zip(&full).position(|(fast, full)| fast != full);
        assert_eq!(parting, None, "in room {seed}");
    }
}

/// Changing a tile far away makes every body forget its surroundings, and with them its ramp.
#[test]
fn remembered_surroundings_give_what_the_tiles_do() {
    let far_away = Cells::under(Rect::px(0, -800, 8, 8));
    for seed in seeds() {
        let room = Room::random(seed);
        let mut remembers = Rig::sketch(&room.rows.join(" "));
        let ids = Vec::from_iter(room.props.iter().map(|&def| remembers.add(def)));
        let mut forgets = remembers.clone();
        for tick in 0..200 {
            forgets.world().set_tiles(far_away, Tile::EMPTY, Look::Unchanged).unwrap();
            let [cached, read] = [&mut remembers, &mut forgets].map(|rig| {
                rig.run(1);
                Vec::from_iter(ids.iter().map(|&id| rig.world().body(id).map(|it| it.rect())))
            });
            assert_eq!(cached, read, "in room {seed}, on tick {tick}");
        }
    }
}

/// The judge must be able to fail.
#[test]
fn planted_faults_are_found() {
    let room = Room::random(0);
    let plant = |change: fn(&mut play::Run)| {
        let mut run = play::play(&room);
        change(&mut run);
        Vec::from_iter(faults::find(&room, &run).iter().map(|fault| fault.kind))
    };
    let frozen = plant(|run| {
        let start = run.ticks[0][0];
        run.ticks.iter_mut().for_each(|tick| tick[0] = start);
    });
    assert!(frozen.contains(&"the hero is stuck"), "{frozen:?}");
    let buried = plant(|run| run.ticks.iter_mut().for_each(|tick| tick[1].area.left = 0.0));
    assert!(buried.contains(&"inside a tile"), "{buried:?}");
    let merged = plant(|run| run.ticks.iter_mut().for_each(|tick| tick[1].area = tick[2].area));
    assert!(merged.contains(&"inside another body"), "{merged:?}");
}
