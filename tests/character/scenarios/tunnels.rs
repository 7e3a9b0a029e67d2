//! Where he can slide and cannot stand.

use super::*;

const TUNNEL: &str = "...########... ...########... .p............ ##############";

fn is_low(snapshot: &Snapshot) -> bool {
    snapshot.rect.height() == 14
}

#[test]
fn a_slide_goes_on_until_he_is_clear() {
    for mut scene in scenes(TUNNEL) {
        scene.tap(Down | A);
        let path = scene.until(NOTHING, |it| !is_low(it));
        let (last, inside) = path.split_last().unwrap();
        assert!(inside.iter().all(|it| it.mode == Mode::Slide && it.moved.x == 2.5));
        assert!((px(176)..px(179)).contains(&last.rect.min.x), "{last:?}");
    }
}

#[test]
fn he_cannot_jump_there_but_can_turn_back() {
    for mut scene in scenes(TUNNEL) {
        scene.hold(Down | A, 30);
        scene.tap(NOTHING);
        scene.hold(A, 5).always(|it| is_low(it) && it.grounded);
        assert!(scene.until(Left, |it| !is_low(it)).end().rect.max.x <= 48);
    }
}

#[test]
fn a_hit_there_keeps_him_low_and_able_to_leave() {
    for mut scene in scenes(TUNNEL) {
        scene.hold(Down | A, 30);
        scene.act(Action::Hurt);
        scene.hold(NOTHING, 32).always(|it| is_low(it) && it.mode == Mode::Hurt);
        assert!(scene.until(Right, |it| !is_low(it)).end().rect.min.x >= 176);
    }
}
