//! Sprites that are stretched or resized to cover a body.

use destructure_engine::platform::frame::ObjDisplayStyle;
use destructure_engine::prelude::*;
use destructure_pack::Sheet;

use crate::harness::*;

/// Green, with a red edge of one pixel.
fn framed(side: i32) -> Sheet {
    let on_edge = move |at: i32| at == 0 || at == side - 1;
    sheet("box", [image(side, side, |x, y| if on_edge(x) || on_edge(y) { RED } else { GREEN })])
}

/// What is drawn, if it is a solid rectangle with an unbroken red edge.
fn framed_bounds(shot: &Screenshot) -> Option<[i32; 4]> {
    shot.bounds().filter(|&[left, top, right, bottom]| {
        (left..right).all(|x| {
            (top..bottom).all(|y| match shot.at(x, y) {
                colour if [left, right - 1].contains(&x) || [top, bottom - 1].contains(&y) => {
                    colour == RED
                }
                colour => colour != 0,
            })
        })
    })
}

fn matrices(harness: &Harness) -> usize {
    let affine =
        harness.entries().into_iter().filter(|it| it.attr0.style() != ObjDisplayStyle::Normal);
    affine.map(|it| it.attr1.affine_index()).collect::<std::collections::BTreeSet<_>>().len()
}

#[test]
fn a_squish_keeps_its_outline_and_its_footing_and_leaves_no_gap() {
    let mut harness = Harness::of(&[framed(16)]);
    for facing in [Facing::Left, Facing::Right] {
        for (width, height) in (4..=24).flat_map(|it| [(it, 16), (16, it), (it, 28 - it)]) {
            let shot = harness
                .sprite(named("box").facing(facing).filling(Rect::px(50, 50, width, height)));
            // An even length is drawn one longer, up and to the left.
            let extra = |length: i32| i32::from(length % 2 == 0 && length != 16);
            let expected = [50 - extra(width), 50 - extra(height), 50 + width, 50 + height];
            assert_eq!(
                framed_bounds(&shot),
                Some(expected),
                "{width}x{height} {facing:?}: {shot:?}"
            );
        }
    }
}

#[test]
fn a_body_of_any_size_at_rest_is_drawn_exactly_and_with_no_matrix() {
    let mut harness = Harness::of(&[framed(16)]);
    let sides = [4, 5, 9, 16, 17, 24, 40, 64, 65, 97, 128, 150];
    for (width, height) in sides.into_iter().flat_map(|it| sides.map(|other| (it, other))) {
        let rect = Rect::px(3, 5, width, height).moved(Vec2::new(ratio(3, 4), ratio(1, 3)));
        let shot = harness.sprite(named("box").sized(rect.size()).filling(rect).essential());
        assert_eq!(framed_bounds(&shot), Some([3, 5, 3 + width, 5 + height]));
        assert_eq!(
            shot.count(RED) as i32,
            2 * (width + height) - 4,
            "the edge stays one pixel thick"
        );
        assert_eq!(matrices(&harness), 0);
    }
}

#[test]
fn a_large_body_squishes_without_seams() {
    let mut harness = Harness::of(&[framed(16)]);
    for (rest, less) in
        [24, 48, 70, 100, 128].into_iter().flat_map(|it| (1..12).map(move |less| (it, less)))
    {
        let rect = Rect::px(10, 10, rest + less / 2, rest - less);
        let shot =
            harness.sprite(named("box").sized(Vec2::px(rest, rest)).filling(rect).essential());
        let [right, bottom] = [10 + rest + less / 2, 10 + rest - less];
        assert!((10..right).all(|x| (10..bottom).all(|y| shot.at(x, y) != 0)), "{rest} by {less}");
        let [left, top, shown_right, shown_bottom] = shot.bounds().unwrap();
        assert!(
            left >= 8 && top >= 8 && shown_right <= right + 1 && shown_bottom == bottom,
            "{rest} by {less}: {shot:?}"
        );
    }
}

#[test]
fn a_body_larger_than_the_screen_fills_it() {
    let mut harness = Harness::of(&[framed(16)]);
    let shot = harness.sprite(named("box").filling(Rect::px(-5000, -3000, 16_000, 9000)));
    assert_eq!(shot.count(GREEN), 240 * 160);
}

#[test]
fn past_32_shapes_a_body_takes_the_nearest_and_still_stands_on_its_feet() {
    let mut harness = Harness::of(&[framed(16)]);
    let rect = |it: i32| Rect::px(4 + it % 8 * 28, 2 + it / 8 * 19, 9 + it % 8, 8 + it / 8);
    let shot = harness.draw(move |canvas| {
        let shapes = (0..64).map(|it| rect(it).grown(Vec2::px(it % 8 / 2, it / 16)));
        shapes.for_each(|it| canvas.draw(named("box").filling(it)));
    });
    assert_eq!(harness.entries().len(), 64);
    assert_ne!(harness.renderer.frame().oam.entries[0].matrix, 0, "the last matrix is in use");
    for it in 0..64 {
        let feet = rect(it).grown(Vec2::px(0, it / 16)).feet();
        assert_ne!(shot.at(feet.x.to_num(), feet.y.to_num::<i32>() - 1), 0, "body {it}");
    }
}

#[test]
fn a_pile_too_wide_for_a_scanline_loses_its_squish_and_no_body() {
    let mut harness = Harness::of(&[framed(16)]);
    let shot = harness.draw(|canvas| {
        for (row, column) in (0..8).flat_map(|row| (0..15).map(move |column| (row, column))) {
            canvas.draw(named("box").filling(Rect::px(16 * column, 147 - 13 * row, 16, 13)));
        }
    });
    assert_eq!((harness.entries().len(), harness.renderer.dropped().any()), (120, false));
    assert!((0..240).all(|x| (56..160).all(|y| shot.at(x, y) != 0)));
}
