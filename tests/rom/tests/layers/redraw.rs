//! After any move of the camera and any change of tiles, the screen is as a full redraw has it, and
//! as it was drawn.

use destructure_engine::assets::{LevelId, Pack, PictureId, StampId};
use destructure_engine::level::{Cell, Cells, Look};
use destructure_engine::platform::open_trusted_pack;
use destructure_engine::platform::picture::PictureRecord;
use destructure_engine::video::Screen;
use destructure_format::{PackWriter, leak};
use destructure_pack::platform::picture::Picture;
use destructure_rom_tests::scenery::*;
use destructure_rom_tests::tour::Step;

use crate::oracle::assert_as_drawn;
use crate::viewer::Viewer;

const LOAD: Step = Step::Load(LevelId::named("level"));

/// Dashes, shakes, cuts to anywhere and past the edges, and patches near the camera.
pub fn wander(picture: &Picture, seed: u32) -> Vec<Step> {
    let (mut script, mut at) = (vec![LOAD, Step::Go([0, 0], 40)], [120, 80]);
    let size = [picture.width as i32, picture.height as i32];
    for turn in 0..90 {
        let roll = |what: u32, sides: i32| (noise([seed, turn, what]) % sides as u32) as i32;
        match roll(0, 12) {
            0 => at = [0, 1].map(|axis| roll(1 + axis as u32, size[axis] + 400) - 200),
            1 => at = [0, 1].map(|axis| at[axis] + roll(1 + axis as u32, 120) - 60),
            2 | 3 => script.push(Step::Shake(40)),
            _ => {
                let first = Cell {
                    column: at[0] / 8 + roll(1, 40) - 24,
                    row: at[1] / 8 + roll(2, 30) - 18,
                };
                let last = Cell { column: first.column + roll(3, 12), row: first.row + roll(4, 9) };
                let looks = [Look::Erased, Look::Stamp(StampId::named("door")), Look::Unchanged];
                script.push(Step::Patch(Cells { first, last }, looks[roll(5, 3) as usize]));
            }
        }
        script.extend((roll(0, 12) < 2).then_some(Step::Cut(at)));
        let (velocity, ticks) = ([roll(6, 19) - 9, roll(7, 19) - 9], 1 + roll(8, 9));
        at = [0, 1].map(|axis| at[axis] + velocity[axis] * ticks);
        script.push(Step::Go(velocity, ticks as u16));
    }
    script
}

fn assert_always_right(picture: &Picture, seed: u32) -> Pack {
    let script = wander(picture, seed);
    let pack = pack(&[("level", picture)], &script).open();
    // One has all the time it wants, and the other never any.
    let (mut idle, mut busy) = (Viewer::new(pack), Viewer::new(pack));
    busy.spare = 0;
    let (mut compared, mut shown_for, mut faded_in) = (0, 0, false);
    for tick in 1..=ticks(&script) {
        let was_hidden = idle.renderer.is_hidden();
        busy.run(1);
        // A picture that is late fades in late.
        shown_for = if idle.run(1).renderer.is_hidden() { 0 } else { shown_for + 1 };
        faded_in |= shown_for >= Screen::FADE_TICKS;
        let clear = shown_for > 0 && faded_in;
        if tick % 11 == 0 || was_hidden && clear {
            let shown = idle.picture();
            assert_eq!(shown, idle.redrawn(), "at tick {tick}");
            assert_eq!(shown, busy.picture(), "at tick {tick}");
            if clear {
                assert_as_drawn(&mut idle, picture, tick);
                compared += 1;
            }
        }
    }
    assert!(compared > 15, "the picture was hidden nearly all the time");
    pack
}

fn first_layer(pack: Pack) -> destructure_engine::platform::picture::LayerHeader {
    let record = pack.record(PictureId::named("level")).unwrap();
    PictureRecord::open(record).unwrap().layers().next().unwrap().header
}

#[test]
fn four_layers_with_parallax_animations_and_patches() {
    assert_always_right(&layered([1120, 640]), 1);
}

#[test]
fn maps_no_larger_than_the_screen() {
    assert_always_right(&layered([96, 64]), 2);
    assert_always_right(&layered([240, 160]), 3);
}

#[test]
fn more_tiles_than_video_memory_holds_in_deflated_pages() {
    let layer = first_layer(assert_always_right(&journey([8192, 320]), 4));
    assert!(layer.streams() && layer.paged);
}

#[test]
fn no_two_cells_alike() {
    for (colours, deep) in [(15, false), (200, true)] {
        let layer = first_layer(assert_always_right(&mural([800, 400], colours), 5));
        assert!(layer.streams() && layer.deep == deep);
    }
}

#[test]
fn two_layers_that_both_stream() {
    let mut picture = mural([640, 320], 15);
    picture.art.push(still(specks(8, [640, 320], 20, 15)));
    picture.layers.insert(0, layer(2, vec![placed(1, 0, 0)]));
    assert!(first_layer(assert_always_right(&picture, 6)).streams());
}

#[test]
fn a_rewind_shows_the_earlier_picture() {
    let picture = layered([1120, 640]);
    let mut viewer = Viewer::new(pack(&[("level", &picture)], &wander(&picture, 7)).open());
    let states: Vec<_> = (0..12).map(|_| viewer.run(37).simulation.clone()).collect();
    for state in states.into_iter().rev() {
        viewer.simulation = state;
        viewer.render();
        assert_eq!(viewer.picture(), viewer.redrawn());
    }
}

#[test]
fn only_what_changed_is_uploaded() {
    let mut picture = layered([1120, 640]);
    picture.art.iter_mut().for_each(|art| art.frames.truncate(1));
    picture.layers = vec![picture.layers.remove(2)];
    let cell = Cell { column: 9, row: 9 };
    let script = [
        LOAD,
        Step::Go([0, 0], 50),
        Step::Go([7, 7], 1),
        Step::Go([1, 0], 1),
        Step::Go([0, 1], 1),
        Step::Patch(Cells { first: cell, last: cell }, Look::Erased),
        Step::Go([0, 0], 2),
    ];
    let mut viewer = Viewer::new(pack(&[("level", &picture)], &script).open());
    viewer.run(49);
    // A run is rounded out to whole words.
    for halfwords in [0, 0, 21, 32, 2, 0] {
        assert_eq!(viewer.run(1).uploaded(), halfwords);
        assert_eq!(viewer.renderer.frame().palettes.changed, 0);
    }
}

#[test]
fn a_damaged_picture_never_panics() {
    for picture in [layered([320, 240]), mural([400, 320], 15), journey([6144, 160])] {
        let whole = pack(&[("level", &picture)], &wander(&picture, 8)[..40]);
        let (bytes, opened) = (whole.finish(), whole.open());
        let record = opened.record(PictureId::named("level")).unwrap();
        let start = record.as_ptr().addr() - opened.bytes().as_ptr().addr();
        for seed in 0..60 {
            let mut bytes = bytes.clone();
            for hit in 0..12 {
                // Mostly the tables, which come first.
                let reach = if hit < 9 { record.len().min(2400) } else { record.len() };
                bytes[start + noise([seed, hit, 0]) as usize % reach] = noise([seed, hit, 1]) as u8;
            }
            assert!(Pack::new(leak(&bytes)).is_err());
            let mut viewer = Viewer::new(open_trusted_pack(leak(&bytes)).unwrap());
            assert_eq!(viewer.run(90).simulation.ticks(), 90);
        }
    }
    assert_eq!(Viewer::new(PackWriter::default().open()).run(3).corner_pixel(), 0);
}
