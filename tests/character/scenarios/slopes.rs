//! Slopes keep him grounded, and meet other ground smoothly.

use super::*;

const HILL: &str = r"
    .............
    p............
    ##\..........
    ###\.........
    ####34.......
    ######\......
    #############";

#[test]
fn walking_down_is_grounded_on_every_tick() {
    for mut scene in scenes(HILL) {
        let path = scene.hold(Right, 110);
        assert_eq!(path.always(|it| it.grounded && it.moved.x == WALK).end().feet(), 96);
    }
}

#[test]
fn sliding_and_dashing_down_are_grounded_on_every_tick() {
    for burst in [Down | A, R.into()] {
        for mut scene in tuned(Tuning::X, HILL) {
            scene.hold(Right, 12);
            scene.hold(burst, 20).always(|it| it.grounded && it.moved.x == ratio(885, 256));
        }
    }
}

#[test]
fn a_jump_works_anywhere_on_the_way_down() {
    for mut scene in scenes(HILL) {
        let ticks = 20 + (scene.offset * 80).to_num::<usize>();
        scene.hold(Right, ticks);
        assert_eq!(scene.hold(Right | A, 20).height(), JUMP);
    }
}

#[test]
fn a_fast_jump_uphill_lands_on_the_slope() {
    let drawing = r"
        ........../## ........./### ......../#### ......./##### ....../######
        ...../####### ..../######## .../######### p./########## #############";
    for mut scene in tuned(Tuning::X, drawing) {
        scene.hold(R, 6);
        let leap = scene.until(Right | A, |it| it.grounded);
        let end = leap.always(|it| it.moved.x == ratio(885, 256)).end();
        assert!(end.events.has(Event::Landed));
        assert_eq!(end.feet(), px(144 + 32) - end.rect.max.x);
    }
}

#[test]
fn there_is_no_drop_or_bump_where_they_meet_other_ground() {
    let drawing = r"
        ...................
        ...................
        ....12#\.../==\....
        p../####\./#..#34..
        #==######=##..###==";
    for mut scene in scenes(drawing) {
        for way in [Right, Left] {
            let path = scene.hold(way, 215);
            path.always(|it| it.grounded && it.moved.x.abs() == WALK);
            path.always(|it| it.moved.y.abs() <= WALK);
        }
    }
}

#[test]
fn valleys_and_peaks_are_smooth() {
    for mut scene in scenes(r"............ ............ p./\/\1234.. ############") {
        let path = scene.hold(Right, 130);
        path.always(|it| it.grounded && it.moved.x == WALK && it.moved.y.abs() <= WALK);
    }
}
