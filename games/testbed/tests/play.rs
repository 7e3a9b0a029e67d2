//! The testbed, played through its own controls.

use destructure_desktop::{Replay, Session};
use destructure_engine::level::Cells;
use destructure_engine::prelude::*;
use destructure_format::sketch;
use destructure_scenes::{Scene, Stage};
use testbed::Testbed;

fn pack() -> Pack {
    destructure_pack::load(env!("CARGO_MANIFEST_DIR")).unwrap()
}

fn play(session: &mut Session<Testbed>, replay: &str) -> Vec<Rect> {
    session.play(&replay.parse::<Replay>().unwrap());
    session.simulation_mut().parts().1.bodies().map(|body| body.rect()).collect()
}

/// The testbed in a scene that it has just built.
fn enter(scene: Scene) -> Session<Testbed> {
    let item = Scene::ALL.iter().position(|&it| it == scene).unwrap();
    let mut session = Session::new(pack());
    let moves = "1 Down\n1 -\n".repeat(item / 2) + &"1 Right\n1 -\n".repeat(item % 2);
    play(&mut session, &format!("1 -\n{moves}1 A"));
    session
}

#[test]
fn its_levels_are_the_stages_that_the_tests_and_the_benchmark_use() {
    let pack = pack();
    for stage in Stage::SHOWN {
        let (mut drawn, mut sketched) = (Bodies::<1>::new(), Bodies::<1>::new());
        let (mut drawn, mut sketched) = (drawn.world(), sketched.world());
        drawn.load(&Level::open(&pack, LevelId::named(stage.name())).unwrap());
        sketched.load(&sketch(stage.sketch()).open());
        let bounds = sketched.terrain().bounds();
        assert_eq!(drawn.terrain().bounds(), bounds);
        for cell in Cells::under(bounds).iter() {
            assert_eq!(
                drawn.terrain().tile(cell),
                sketched.terrain().tile(cell),
                "{stage:?} {cell:?}"
            );
        }
    }
}

#[test]
fn a_pause_holds_everything_and_a_step_is_one_whole_tick() {
    let mut session = enter(Scene::Piston);
    let paused = play(&mut session, "5 -\n1 L");
    assert_eq!(play(&mut session, "30 -"), paused);
    let stepped = play(&mut session, "1 R\n10 -");
    assert_eq!(stepped, play(&mut enter(Scene::Piston), "7 -"));
}

#[test]
fn the_pad_and_the_mouse_grab_and_throw() {
    for throw in ["2 A\n16 A+Right", "2 - @120,72\n2 - @140,72\n2 - @160,72"] {
        let mut session = enter(Scene::Tower);
        play(&mut session, "60 -");
        let furthest = |rects: Vec<Rect>| rects.iter().map(|rect| rect.min.x).max().unwrap();
        let let_go = furthest(play(&mut session, throw));
        assert!(let_go > px(140), "{let_go}");
        assert!(furthest(play(&mut session, "6 -")) > let_go + px(12));
    }
}

#[test]
fn the_debug_view_tells_sleepers_from_the_awake_and_shows_overlaps_and_contacts() {
    // Each of the screen's five-bit channels is widened to eight.
    let [green, blue, red, yellow] = [0x63FF63, 0x6B84EF, 0xFF0000, 0xFFEF21];
    let shown = |session: &mut Session<Testbed>| {
        [green, blue, red, yellow].map(|colour| session.picture().pixels().contains(&colour))
    };
    let mut session = enter(Scene::Tower);
    play(&mut session, "1 Select\n30 -");
    assert!(matches!(shown(&mut session), [true, false, _, true]));
    play(&mut session, "150 -");
    assert!(matches!(shown(&mut session), [false, true, _, false]));

    let corner = session.simulation().camera().view().min;
    session.simulation_mut().parts().1.clear();
    assert_eq!(shown(&mut session), [false; 4]);
    let mut world = session.simulation_mut().parts().1;
    for x in [100, 108] {
        world.spawn(BodyDef::boxed(Rect::px(x, 40, 16, 16).moved(corner))).unwrap();
    }
    assert!(matches!(shown(&mut session), [_, _, true, _]));
}
