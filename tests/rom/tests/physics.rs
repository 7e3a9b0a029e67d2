//! The solver in whole games, on both machines.

use destructure_desktop::Replay;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_pack::Start;
use destructure_rom_tests::{Built, level_file};
use destructure_scenes::Scene;
use foundry::Foundry;
use testbed::Testbed;

#[test]
fn every_scene_of_the_testbed_is_the_same_on_both_machines() {
    let built = Built::<Testbed>::new("games/testbed", &Start::PowerOn).unwrap();
    let mut replay = String::from("1 -\n");
    for item in 0..Scene::ALL.len() {
        let next = if item % 2 == 0 { "1 Right" } else { "1 Left\n1 Down" };
        replay += &format!(
            "1 A\n66 -\n1 B\n3 - @120,120\n3 - @150,60\n1 Select\n4 -\n1 Select\n1 Start\n{next}\n"
        );
    }
    built.verify(&replay.parse::<Replay>().unwrap()).unwrap();
}

#[test]
fn lifts_churn_120_crates_under_the_hero_in_a_mean_of_70_per_cent_of_a_frame() {
    let start = level_file("levels/testbed/churn.tmx");
    let built = Built::<Foundry>::new("games/foundry", &start).unwrap();
    let (mut session, pacing) = built.verify(&"400 -".parse().unwrap()).unwrap();
    let world = session.simulation_mut().parts().1;
    assert!(world.bodies().filter(|body| !body.is_asleep()).count() > 120);
    assert!(pacing.mean_cycles() <= FRAME_CYCLES / 10 * 7, "{pacing}");
    assert_eq!(pacing.dropped(), [0_u32; 0]);
}
