//! Bodies whose art is too much to paint or inflate in one frame.

use destructure_engine::prelude::*;
use destructure_pack::Sheet;

use crate::harness::*;

/// Discs of one colour each. The sheet's animation shows one for each tick.
fn discs(side: i32, colours: &[u32]) -> Sheet {
    let disc = |&colour: &u32| {
        let off = |at: i32| (2 * at + 1 - side).pow(2);
        image(side, side, |x, y| if off(x) + off(y) <= side * side { colour } else { 0 })
    };
    let steps = (0..colours.len() as u16).map(|frame| (frame, 1)).collect();
    let roll = destructure_pack::Animation { name: "roll".into(), steps, looping: true };
    Sheet { animations: vec![roll], ..sheet("ball", colours.iter().map(disc)) }
}

fn body(name: &str, rect: Rect) -> Sprite {
    named(name).sized(rect.size()).filling(rect)
}

/// Twelve balls, each of its own size.
fn balls(canvas: &mut Canvas<'_>, frame: u32, more: i32) {
    for it in 0..12 {
        let rect = Rect::px(it % 4 * 60, it / 4 * 53, 33 + it + more % 16, 33 + it + more / 16);
        canvas.draw(body("ball", rect).ticks(frame));
    }
}

/// The picture of a renderer that comes in at a later tick, and so paints everything.
fn whole(sheets: &[Sheet], drawing: impl Fn(&mut Canvas<'_>) + 'static) -> Screenshot {
    let mut harness = Harness::of(sheets);
    harness.simulation.tick(Buttons::NONE);
    harness.draw(drawing)
}

#[test]
fn many_new_bodies_appear_over_a_few_frames() {
    let sheets = [discs(16, &[RED])];
    let (mut harness, whole) = (Harness::of(&sheets), whole(&sheets, |it| balls(it, 0, 0)));
    let shown = [(); 6].map(|()| {
        harness.run(|it| balls(it, 0, 0));
        harness.entries().len()
    });
    assert_eq!(shown, [2, 4, 6, 8, 10, 12]);
    assert_eq!(harness.draw(|it| balls(it, 0, 0)), whole);
}

#[test]
fn art_that_has_been_drawn_only_off_the_screen_still_takes_its_turn() {
    let mut harness = Harness::of(&[discs(16, &[RED])]);
    let mut show = |left: i32| {
        harness.run(move |canvas| {
            for it in 0..12 {
                let at = Vec2::px(left + it % 4 * 60, it / 4 * 53);
                canvas.draw(named("ball").sized(Vec2::px(33 + it, 33 + it)).at(at));
            }
        });
        harness.entries().len()
    };
    assert_eq!([300; 8].map(&mut show), [0; 8]);
    assert_eq!([0; 6].map(&mut show), [2, 4, 6, 8, 10, 12]);
}

#[test]
fn bodies_that_all_change_frame_keep_the_old_one_until_their_turn() {
    let mut harness = Harness::of(&[discs(16, &[RED, GREEN])]);
    let red = (0..8).map(|_| harness.draw(|it| balls(it, 0, 0)).count(RED)).last().unwrap();
    let shots = [(); 12].map(|()| harness.draw(|it| balls(it, 1, 0)));
    assert!(shots.iter().all(|it| it.count(RED) + it.count(GREEN) == red), "none is missing");
    assert!(shots[0].count(RED) > red / 2 && shots[11].count(GREEN) == red);
}

#[test]
fn an_essential_body_does_not_wait() {
    let mut harness = Harness::of(&[discs(16, &[RED]), plain("box", 16, GREEN)]);
    let shot = harness.draw(|canvas| {
        balls(canvas, 0, 0);
        canvas.draw(body("box", Rect::px(0, 0, 150, 150)).essential());
    });
    assert_eq!(shot.count(GREEN), 150 * 150);
}

#[test]
fn bodies_that_never_keep_a_size_are_all_shown_in_the_end() {
    let mut harness = Harness::of(&[discs(16, &[RED])]);
    let shown = Vec::from_iter((0..60).map(|tick| {
        harness.run(move |it| balls(it, 0, 2 * tick % 16 + 16 * (tick / 8 + 1)));
        harness.entries().len()
    }));
    assert!(shown[0] < 12 && shown[30..] == [12; 30], "{shown:?}");
}

#[test]
fn bodies_whose_art_is_deflated_are_inflated_one_at_a_time() {
    let sheets = [0, 1, 2].map(|it| sheet(&it.to_string(), [image(64, 64, noise(it))]));
    let mut harness = Harness::of(&sheets);
    let shown = [(); 3].map(|()| {
        harness.run(|canvas| {
            (0..3).for_each(|it| canvas.draw(body(&it.to_string(), Rect::px(70 * it, 0, 64, 64))));
        });
        harness.entries().len()
    });
    assert_eq!(shown, [1, 2, 3]);
}

#[test]
fn a_large_ball_covers_its_body_with_no_seams_and_turns_all_at_once() {
    let mut harness = Harness::of(&[discs(16, &[RED, GREEN])]);
    for (side, facing) in (65..=256).flat_map(|it| [(it, Facing::Left), (it, Facing::Right)]) {
        let rect = Rect::px(120 - side / 2, 150 - side, side, side);
        let ball = body("ball", rect).facing(facing);
        (0..6).for_each(|_| harness.run(move |canvas| canvas.draw(ball)));
        let shot = harness.sprite(ball.ticks(1));
        assert_eq!(
            (shot.count(RED), shot.bounds().map(|it| it[3])),
            (0, Some(150)),
            "{side} {facing:?}"
        );
        let is_inside = |x: i32, y: i32| {
            (x - 120).pow(2) + (y - 150 + side / 2).pow(2) < (side * 7 / 16).pow(2)
        };
        let mut pixels = (0..240).flat_map(|x| (0..160).map(move |y| (x, y)));
        let hole = pixels.find(|&(x, y)| is_inside(x, y) && shot.at(x, y) != GREEN);
        assert_eq!(hole, None, "{side} {facing:?}");
    }
}
