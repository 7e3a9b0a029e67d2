//! A thousand changes of room, with sprites of mixed sizes.

use destructure_engine::assets::{LevelId, SpriteId};
use destructure_pack::Sheet;
use destructure_pack::platform::sprite;
use destructure_rom_tests::scenery::*;
use destructure_rom_tests::tour::Step;

use crate::viewer::Viewer;

const SHEETS: u32 = 60;

fn sheet(index: u32) -> Sheet {
    let size = [1, 2].map(|axis| [8, 16, 24, 32, 50, 64][noise([index, axis, 0]) as usize % 6]);
    let frames = vec![specks(index, size, index % 5 * 15, 15)];
    Sheet { name: format!("s{index}"), frames, origin: [0, 0], animations: Vec::new() }
}

#[test]
fn a_thousand_room_changes_leak_and_corrupt_nothing() {
    let pictures =
        [layered([960, 480]), mural([720, 320], 15), journey([6144, 320]), layered([96, 64])];
    let names = ["a", "b", "c", "d"];
    let mut script = Vec::new();
    let mut visits = Vec::new();
    for room in 0..1000 {
        let roll = |what: u32, sides: u32| noise([room, what, 9]) % sides;
        let level = roll(0, 4) as usize;
        let centre = [120 + 240 * roll(1, 3) as i32, 80 + 160 * roll(2, 2) as i32];
        let centre = if level == 3 { [120, 80] } else { centre };
        script.extend([Step::Load(LevelId::named(names[level])), Step::Cut(centre)]);
        for at in 0..roll(3, 12) {
            let place = [
                centre[0] - 120 + roll(20 + at, 200) as i32,
                centre[1] - 80 + roll(40 + at, 130) as i32,
            ];
            script
                .push(Step::Place(SpriteId::named(&format!("s{}", roll(60 + at, SHEETS))), place));
        }
        // Most are left while they are still loading.
        visits.push(if room % 5 == 0 { 45 } else { 1 + roll(4, 12) });
        script.push(Step::Go([1, 0], visits[room as usize] as u16));
    }
    script.extend([Step::Load(LevelId::named("d")), Step::Go([0, 0], 400)]);

    let mut pack = pack(&names.into_iter().zip(&pictures).collect::<Vec<_>>(), &script);
    let sheets: Vec<_> = (0..SHEETS).map(sheet).collect();
    for record in sprite::compile(&sheets, &[], &mut Vec::new()).unwrap() {
        pack.add_by_key(record.key(), record.name(), record.bytes().to_vec()).unwrap();
    }
    let mut viewer = Viewer::new(pack.open());
    for (room, ticks) in visits.into_iter().enumerate() {
        assert_eq!(viewer.run(ticks).renderer.leaked_tiles(), 0, "in room {room}");
        if ticks == 45 {
            assert!(!viewer.simulation.screen().is_hidden());
            assert_eq!(viewer.picture(), viewer.redrawn(), "in room {room}");
        }
    }

    let alone =
        destructure_rom_tests::scenery::pack(&[("d", &pictures[3])], &script[script.len() - 2..]);
    let used = |viewer: &mut Viewer| viewer.run(400).renderer.cache().bytes_used();
    assert_eq!(used(&mut viewer), used(&mut Viewer::new(alone.open())));
}
