//! Lines, against the rule that defines their pixels.

use destructure_engine::prelude::*;

use crate::harness::*;

/// Whether a line covers a pixel: along its longer axis, it takes the nearest pixel across. A tie
/// goes to the side of the end that is further along.
pub fn covers([from, to]: [[i32; 2]; 2], pixel: [i32; 2]) -> bool {
    let along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
    let (start, end) = if from[along] <= to[along] { (from, to) } else { (to, from) };
    let share = f64::from(pixel[along] - start[along]);
    let rise = f64::from(end[1 - along] - start[1 - along]);
    let across = (share * rise / f64::from(end[along] - start[along]).max(1.0)).round() as i32;
    (start[along]..=end[along]).contains(&pixel[along])
        && pixel[1 - along] == start[1 - along] + across
}

/// Lines of every direction that pass near the screen, from a dot to the width of the world.
pub fn samples() -> impl Iterator<Item = [[i32; 2]; 2]> {
    let mut rng = Rng::new(7);
    let mut within = move |reach: i32| (rng.bits() % (2 * reach as u32 + 1)) as i32 - reach;
    let random = (0..300).map(move |index| {
        let reach = [2, 40, 300, 5000, 500_000][index % 5];
        let ([x, y], [dx, dy]) =
            ([120 + within(130), 80 + within(90)], [0; 2].map(|_| within(reach)));
        [[x - dx, y - dy], [x + dx + within(1), y + dy + within(1)]]
    });
    let level = [[[3, 9], [230, 9]], [[9, 200], [9, -7]], [[0, 0], [159, 159]], [[5, 5], [5, 5]]];
    level.into_iter().chain(random)
}

pub fn point([x, y]: [i32; 2]) -> Vec2 {
    Vec2::px(x, y)
}

#[test]
fn a_line_has_exactly_its_pixels_from_either_end_and_in_any_clip() {
    let mut harness = Harness::of(&[]);
    for line in samples() {
        let [from, to] = line.map(point);
        let whole = Screenshot::of(|x, y| if covers(line, [x, y]) { WHITE } else { 0 });
        assert_eq!(harness.draw(move |it| it.line(from, to, Colour::WHITE)), whole, "{line:?}");

        let clip = Rect::px(37, 21, 150, 101);
        let clipped = harness.draw(move |it| it.ui(FontId::named("")).clipped(clip).line(to, from));
        let inside = |x, y| if clip.contains(Vec2::px(x, y)) { whole.at(x, y) } else { 0 };
        assert_eq!(clipped, Screenshot::of(inside), "{line:?}");
    }
}

#[test]
fn a_line_that_moves_whole_is_not_painted_again() {
    let mut harness = Harness::of(&[]);
    for x in 0..60 {
        harness.run(move |it| {
            it.line(Vec2::px(x, x / 2), Vec2::px(x + 150, x / 2 + 97), Colour::WHITE)
        });
        assert_eq!((harness.uploaded_bytes() > 0, harness.entries().len()), (x == 0, 5));
    }
}
