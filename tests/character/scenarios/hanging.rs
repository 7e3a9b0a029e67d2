//! Hanging, swinging and climbing on links, and leaving them.

use super::*;

const PIN: Vec2 = Vec2::px(160, 16);

/// A high room, in which he is in the air at this offset from the pin.
fn hall(offset: Vec2) -> impl Iterator<Item = Scene> {
    let drawing = format!("{}{}", ".................... ".repeat(14), "#".repeat(20));
    scenes(&drawing).step_by(8).map(move |mut scene| {
        scene.enter(PIN + offset + Vec2::px(0, 11));
        scene
    })
}

fn from_pin(snapshot: &Snapshot) -> Fix {
    (snapshot.rect.centre() - PIN).length()
}

#[test]
fn a_link_to_him_holds_him_up() {
    for mut scene in hall(Vec2::px(0, 64)) {
        scene.act(Action::Tether(PIN));
        scene.hold(NOTHING, 3);
        scene
            .hold(NOTHING, 120)
            .always(|it| it.mode == Mode::Hang && (from_pin(it) - px(64)).abs() < 0.1);
    }
}

#[test]
fn he_swings_with_a_pendulums_period() {
    for mut scene in hall(Vec2::px(-20, 61)) {
        scene.act(Action::Tether(PIN));
        // 2 pi times the root of 64 px over a gravity of 1/4 is 100 ticks.
        let swing = scene.hold(NOTHING, 110);
        let furthest = |ticks: std::ops::Range<usize>, way: i32| {
            ticks.max_by_key(|&it| swing[it].rect.min.x * way)
        };
        assert!(matches!(
            (furthest(0..70, 1), furthest(70..110, -1)),
            (Some(48..=53), Some(98..=104))
        ));
        assert!(swing[50].rect.centre().x > PIN.x + px(17));
    }
}

#[test]
fn he_leaves_with_the_speed_of_the_swing() {
    for mut scene in hall(Vec2::px(-56, 32)) {
        scene.act(Action::Tether(PIN));
        let speed = scene.until(NOTHING, |it| it.rect.centre().x >= PIN.x).end().moved.x;
        scene.act(Action::CutLinks);
        // A fall of 32 px gives 4 px a tick.
        assert!((3.6..4.1).contains(&speed.to_num::<f64>()), "{speed}");
        scene
            .hold(Right, 15)
            .always(|it| (it.moved.x - speed).abs() < 0.05 && it.mode != Mode::Hang);
    }
}

#[test]
fn he_climbs_a_link_that_is_tied_to_him_and_comes_down_no_further_than_it_goes() {
    for mut scene in hall(Vec2::px(0, 64)) {
        scene.act(Action::Tether(PIN));
        scene.hold(NOTHING, 5);
        scene.hold(Up, 40);
        assert!((from_pin(&scene.hold(NOTHING, 30).end()) - px(34)).abs() < 1);
        assert!((from_pin(&scene.hold(Down, 120).end()) - px(64)).abs() < 0.5);
    }
}

fn on_a_rope() -> impl Iterator<Item = Scene> {
    hall(Vec2::px(0, 86)).map(|mut scene| {
        scene.act(Action::Rope { pin: PIN, knots: 8 });
        scene.act(Action::Grab);
        scene
    })
}

#[test]
fn he_climbs_a_rope_from_knot_to_knot_and_leaves_it_whole() {
    for mut scene in on_a_rope() {
        let start = scene.hold(NOTHING, 60).always(|it| it.mode == Mode::Hang).end().feet();
        assert!((start - (PIN.y + px(97))).abs() < 2, "{start}");
        // 3/4 px a tick, and 2 px past each knot.
        let climbed = start - scene.hold(Up, 80).always(|it| it.mode == Mode::Hang).end().feet();
        assert!((60..=66).contains(&climbed.to_num::<i32>()), "{climbed}");
        assert!(scene.hold(Down, 100).end().feet() > start - px(6));

        scene.hold(Down | A, 2);
        assert_eq!(scene.until(NOTHING, |it| it.grounded).count(Event::Jumped), 0);
        let lengths =
            scene.ask(|_, world| Vec::from_iter(world.links().map(|it| it.length().round())));
        assert_eq!(lengths, [px(12); 8]);
    }
}

#[test]
fn he_works_up_a_swing_on_a_rope_and_jumps_off() {
    for mut scene in on_a_rope() {
        for _ in 0..240 {
            let way = if scene.ask(|hero, _| hero.velocity().x) * scene.sign() < 0 {
                Left
            } else {
                Right
            };
            assert!(from_pin(&scene.tap(way)) < 92, "the rope stretches");
        }
        scene.until(Left, |it| it.moved.x > 0 && it.rect.centre().x < PIN.x - px(20));
        let speed = scene.until(Right, |it| it.rect.centre().x > PIN.x).end().moved.x;
        assert!(speed > 2, "{speed}");
        let flight = scene.hold(A, 12);
        assert_eq!(flight.count(Event::Jumped), 1);
        flight.always(|it| it.mode == Mode::Jump && (it.moved.x - speed).abs() < 0.3);
    }
}

#[test]
fn he_falls_when_the_rope_is_cut() {
    for mut scene in on_a_rope() {
        scene.hold(NOTHING, 10);
        scene.act(Action::CutLinks);
        assert_eq!(scene.until(NOTHING, |it| it.grounded).count(Event::LetGo), 1);
    }
}
