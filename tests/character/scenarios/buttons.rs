//! Buttons that make no sense together.

use super::*;

#[test]
fn opposite_directions_cancel() {
    for mut scene in scenes(".H. .H. .H. ###") {
        scene.enter(Vec2::px(24, 48));
        let path = scene.hold(Left | Right | Up | Down, 20);
        path.always(|it| it.moved == Vec2::ZERO && it.mode == Mode::Stand);
        path.always(|it| it.facing == Facing::Right && it.events.is_empty());
    }
}

#[test]
fn no_set_of_buttons_does_anything_strange() {
    let room = "######### #...H...# #...H...# #.==H...# #...H..## #.p.H./## #########";
    for mut scene in tuned(Tuning::X, room) {
        let first = (scene.offset * 1024).to_num::<u16>();
        for bits in (0..32).map(|n| first + n * 397) {
            scene.hold(Buttons::from_bits(bits), 3).always(|it| {
                let inside = Rect::px(16, 16, 112, 80);
                let calm = it.moved.x.abs() <= 10 && it.moved.y.abs() <= 6;
                calm && inside.contains(it.rect.min) && it.feet() <= 96 && it.mode != Mode::Dead
            });
        }
    }
}
