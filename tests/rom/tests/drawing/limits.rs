//! What happens when the hardware is full.

use destructure_engine::prelude::*;
use destructure_engine::video::Importance::{self, Cosmetic, Essential, Normal};
use destructure_pack::Sheet;

use crate::harness::*;

/// Draws too many of `art`, a third of each importance, and returns how many of each are kept.
/// They are told apart by depth.
fn survivors(sheets: &[Sheet], count: i32, place: fn(i32) -> Vec2) -> (Harness, [usize; 3]) {
    const KINDS: [(Importance, Depth); 3] =
        [(Cosmetic, Depth::Back), (Normal, Depth::Middle), (Essential, Depth::Front)];
    let (mut harness, kinds) = (Harness::of(sheets), sheets.len() as i32);
    harness.run(move |canvas| {
        // The most important come last, when there is no room left.
        for index in 0..count {
            let (importance, depth) = KINDS[(3 * index / count) as usize];
            let sprite = named(&(index % kinds).to_string()).at(place(index));
            canvas.draw(sprite.importance(importance).depth(depth));
        }
    });
    let kept = [2, 1, 0]
        .map(|it| harness.entries().iter().filter(|entry| entry.attr2.priority() == it).count());
    (harness, kept)
}

fn spread(index: i32) -> Vec2 {
    Vec2::px(index * 53 % 230, index * 37 % 150)
}

#[test]
fn when_the_entries_run_out_the_least_important_go() {
    let (harness, kept) = survivors(&[plain("0", 8, RED)], 300, spread);
    assert_eq!((kept, harness.renderer.dropped().entries), ([0, 28, 100], 172));
    let warning = harness.renderer.dropped().to_string();
    assert_eq!(warning, "172 sprites not drawn: the hardware shows 128 sprites at most");
}

#[test]
fn when_a_scanline_runs_out_the_least_important_go() {
    let (harness, kept) = survivors(&[plain("0", 32, RED)], 42, |it| Vec2::px(4 * it, 50));
    assert_eq!((kept, harness.renderer.dropped().scanlines), ([3, 14, 14], 11));
}

#[test]
fn when_the_tiles_run_out_the_least_important_go() {
    let sheets: Vec<_> = (0..21).map(|it| plain(&it.to_string(), 64, RED)).collect();
    let (harness, kept) = survivors(&sheets, 21, spread);
    assert_eq!((kept, harness.renderer.dropped().tiles), ([2, 7, 7], 5));
}

#[test]
fn when_the_palettes_run_out_the_least_important_go() {
    let sheets: Vec<_> =
        (0..21).map(|it| sheet(&it.to_string(), [image(16, 16, noise(it))])).collect();
    let (harness, kept) = survivors(&sheets, 21, spread);
    assert_eq!((kept, harness.renderer.dropped().palettes), ([2, 7, 7], 5));
}

#[test]
fn a_sprite_of_many_pieces_goes_whole_and_the_ui_stays() {
    let mut harness =
        Harness::of(&[sheet("wide", [image(96, 8, |_, _| GREEN)]), plain("dot", 1, RED)]);
    let shot = harness.draw(|canvas| {
        (0..125).for_each(|it| canvas.draw(named("dot").at(Vec2::px(it, 20 + it))));
        canvas.draw(named("wide"));
        canvas.ui(FontId::named("none")).fill(Rect::px(200, 0, 2, 2));
    });
    assert_eq!([RED, GREEN, WHITE].map(|it| shot.count(it)), [125, 0, 4]);
}

#[test]
fn a_frame_that_needs_nothing_new_uploads_no_tiles_and_no_colours() {
    let mut harness = Harness::new(*FOUNDRY);
    let uploads = [0, 1, 2].map(|x| {
        harness.run(move |canvas| {
            canvas.draw(named("hero").at(Vec2::px(50 + x, 50)).flash(Colour::WHITE));
            canvas.draw(named("crate").sized(Vec2::px(70, 20)).filling(Rect::px(
                x,
                90,
                70,
                20 - x,
            )));
            let mut ui = canvas.ui(FontId::named("text"));
            ui.panel(Rect::px(x, 0, 100, 20));
            ui.label(Vec2::px(x, 4), "Unchanged");
        });
        (harness.uploaded_bytes() > 0, harness.renderer.frame().palettes.changed >> 16 != 0)
    });
    assert_eq!(uploads, [(true, true), (false, false), (false, false)]);
    harness.run(|_| ());
    harness.run(|_| ());
    assert!(harness.renderer.frame().oam.changed.is_empty());
}

/// A room is a choice of sheets, often more than fit. Each tick it adds other art.
fn room(number: u32, tick: u32) -> impl Fn(&mut Canvas<'_>) + Clone {
    move |canvas| {
        let (mut rng, mut changing) = (Rng::new(number), Rng::new(number * 2 + tick));
        let (first, kinds) = (rng.int(0..300), rng.int(1..70));
        for _ in 0..rng.int(0..150) {
            let at = Vec2::px(rng.int(-60..260), rng.int(-60..180));
            let sprite = named(&((first + rng.int(0..kinds)) % 300).to_string()).at(at);
            let colour = Colour::from_bits(changing.bits() as u16);
            let rect = Rect::new(at, Vec2::px(changing.int(1..40), changing.int(1..40)));
            match rng.int(0..30) {
                0 => canvas.draw(sprite.flash(colour)),
                1 => canvas.draw(sprite.sized(rect.size())),
                2 => canvas.outline(rect, colour),
                3 | 4 => canvas.draw(sprite.filling(rect)),
                5..10 => canvas.draw(sprite.importance(Cosmetic).depth(Depth::Front)),
                _ => canvas.draw(sprite),
            }
        }
    }
}

#[test]
fn a_thousand_room_changes_leak_nothing_and_each_picture_is_that_of_a_fresh_start() {
    let mut rng = Rng::new(4);
    let sheets = (0..300).map(|it| {
        let longest = [9, 17, 33, 65, 90][it as usize % 5];
        sheet(&it.to_string(), [image(rng.int(4..longest), rng.int(4..longest), noise(it / 4))])
    });
    let pack = pack(records(&sheets.collect::<Vec<_>>(), &[]));
    let (mut harness, mut full) = (Harness::new(pack), [0; 4]);
    for number in 0..1000 {
        harness.run(room(number, 0));
        assert!(harness.uploaded_bytes() <= 32 * 1024);
        let mut fresh = Harness::new(pack);
        // After a tick that was not drawn, no art waits for a later frame.
        harness.simulation.tick(Buttons::NONE);
        fresh.simulation.tick(Buttons::NONE);
        assert_eq!(harness.draw(room(number, 1)), fresh.draw(room(number, 1)), "room {number}");
        let dropped = harness.renderer.dropped();
        assert_eq!((dropped, harness.renderer.leaked_tiles()), (fresh.renderer.dropped(), 0));
        let counts = [dropped.entries, dropped.scanlines, dropped.tiles, dropped.palettes];
        full.iter_mut().zip(counts).for_each(|(rooms, count)| *rooms += u32::from(count > 0));
    }
    assert!(full.iter().all(|&rooms| rooms > 0), "each limit should be met: {full:?}");
}
