//! A character's whole tick, with its searches of the world and the crates that it pushes.

use anyhow::Result;
use destructure_engine::assets::DataId;
use destructure_engine::input::Button::{A, B, Down, Left, Right, Up};
use destructure_engine::prelude::*;
use destructure_format::{LevelRecord, ObjectRecord, PackWriter, PropertyValue, sketch, to_bytes};
use destructure_rom_tests::probe;

use crate::row::Row;

/// Targets for the mean tick and for the worst.
const HERO: [u32; 2] = [6_000, 12_000];
const WALKERS: [u32; 2] = [20_000, 36_000];

struct Case {
    name: &'static str,
    level: LevelRecord,
    /// Buttons, and for how many ticks they are held.
    script: Vec<(Buttons, usize)>,
    mean_and_worst_targets: [u32; 2],
}

pub fn suite() -> Result<Vec<Row>> {
    let (cases, mut pack) = (cases(), PackWriter::default());
    for Case { name, level, script, .. } in &cases {
        let script = script.iter().flat_map(|(buttons, ticks)| to_bytes(buttons).repeat(*ticks));
        pack.add::<DataId>(name, script.collect()).expect("the names differ");
        let level = level.encode(name).expect("no object is huge");
        pack.add::<LevelId>(name, level).expect("the names differ");
    }
    let readings = probe("character", &pack.finish())?;
    let rows = |case: &Case| {
        let [mean, worst] = case.mean_and_worst_targets;
        [("mean", mean), ("worst", worst)].map(|(figure, target)| {
            let name = format!("{}, {figure}", case.name);
            Row::cycles(&name, readings[&name]).target(target)
        })
    };
    Ok(cases.iter().flat_map(rows).collect())
}

fn cases() -> Vec<Case> {
    let hero = |name, level, script: &[(Buttons, usize)]| Case {
        name,
        level,
        script: script.to_vec(),
        mean_and_worst_targets: HERO,
    };
    let walkers = |name, floor: &str| Case {
        name,
        level: sketch(&floor.repeat(4)),
        script: vec![(Buttons::NONE, 600)],
        mean_and_worst_targets: WALKERS,
    };
    let (rest, left, right) = (Buttons::NONE, Left.into(), Right.into());
    let flat = || sketch("............ ............ p........... ############");
    let hops = [(Right | A, 30), (Right | B, 15), (Left | A, 10), (left, 20), (Down | A, 25)];
    vec![
        hero("hero walking", flat(), &[(right, 100), (rest, 10), (left, 100)]),
        hero("hero jumping, shooting and sliding", flat(), &hops),
        hero(
            "hero on slopes",
            sketch(r".......... .../\..... p./##34... ##########"),
            &[(right, 100), (left, 100)],
        ),
        hero(
            "hero on a ladder",
            sketch("..... ..... ##H## ..H.. .pH.. #####"),
            &[(Right | Up, 60), (Down.into(), 50)],
        ),
        hero("hero on a lift", with_lift(), &[(rest, 60), (right, 10), (A.into(), 60)]),
        hero(
            "hero pushing two crates",
            sketch(".......... pcc....... ##########"),
            &[(right, 120)],
        ),
        hero(
            "hero on a pile of 120 crates",
            sketch(&format!("p {}############", "cccccccccccc ".repeat(10))),
            &[(rest, 30), (right, 60), (Right | A, 45), (left, 30)],
        ),
        walkers(
            "16 walkers on platforms",
            ". .w....#..w.....w.....#w...... #####.####.#########.######## ",
        ),
        walkers(
            "16 walkers on hills",
            r". w./\..#w.1234..#w./#\..#w./34.. ############################### ",
        ),
    ]
}

fn with_lift() -> LevelRecord {
    let mut level = sketch("........ ........ ........ ........ .p...... ........ ########");
    let number = |name: &str, value| (name.to_owned(), PropertyValue::Int(value));
    level.objects.push(ObjectRecord {
        class: "lift".into(),
        rect: Rect::px(8, 80, 48, 8),
        properties: vec![number("dx", 48), number("dy", -32), number("speed", 1)],
        ..Default::default()
    });
    level
}
