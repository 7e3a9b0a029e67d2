//! Seams between tiles change no speed.

use super::*;

#[test]
fn walking_keeps_its_speed() {
    for mut scene in scenes("............ p........... ##=#H%#==###") {
        scene.hold(Right, 120).always(|it| it.moved == Vec2::new(WALK, px(0)) && it.grounded);
    }
}

#[test]
fn pushing_a_crate_keeps_its_speed() {
    for mut scene in scenes("............ pc.......... ####%#==####") {
        scene.until(Right, |it| it.mode == Mode::Push);
        scene.tap(Right);
        let steady = Vec2::new(ratio(3, 4), px(0));
        scene.hold(Right, 150).always(|it| it.moved == steady && it.mode == Mode::Push);
    }
}

#[test]
fn a_jump_along_a_wall_is_like_any_other() {
    for mut scene in scenes("...# ...% ...# ...# p..# ####") {
        let free = scene.hold(A, 45);
        scene.hold(Right, 40);
        let rubbing = scene.hold(Right | A, 45);
        assert!(free.iter().zip(&*rubbing).all(|(free, rubbing)| free.moved == rubbing.moved));
    }
}

#[test]
fn a_ceiling_does_not_slow_him() {
    for mut scene in scenes("###%##%##### ............ p........... ############") {
        for _ in 0..6 {
            let hop = scene.hold(Right | A, 16);
            assert_eq!(hop.always(|it| it.moved.x == WALK).count(Event::HitCeiling), 1);
            scene.tap(Right);
        }
    }
}
