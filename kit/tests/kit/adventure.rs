//! The title, the slots and the pause.

use destructure_engine::runtime::Simulation;
use destructure_kit::prelude::*;

use crate::harness::*;

const GEMS: FlagId = FlagId::named("gems");

type Quest<R = Parts> = Run<Adventure<R>>;

fn levels() -> [Drawn; 2] {
    let gem = [("flag", Text("gems".into()))];
    let first =
        level("a", [0, 0], "...... ...... .p.... ######").with("pickup", "gem", [3, 2], &gem);
    let second = level("b", [6, 0], "........ ........ ........ ########")
        .with("checkpoint", "lamp", [1, 2], &[])
        .with("pickup", "late gem", [4, 2], &gem)
        .with("exit", "exit", [7, 2], &[]);
    [first, second]
}

impl<R: Rules> Quest<R> {
    fn choose_slot(&mut self, slot: usize) -> &mut Self {
        self.wait(20).press(A);
        (0..slot).for_each(|_| _ = self.press(Down));
        self.press(A).wait(60)
    }

    fn gems(&self) -> i32 {
        self.0.game().stage().progress.get(GEMS)
    }

    fn feet(&self) -> Vec2 {
        self.0.game().stage().hero.character.rect().feet()
    }

    fn power_cycled<Other: Rules>(&self, pack: Pack) -> Quest<Other> {
        Run(Simulation::with_save_memory(pack, &self.0.save_memory()))
    }
}

/// In the second slot, with one gem saved and another taken since.
fn played() -> Quest {
    let mut run = Run(Simulation::new(world(levels())));
    run.choose_slot(1).until(&[Right], |run| run.gems() == 2);
    run
}

#[test]
fn a_checkpoint_saves_to_the_chosen_slot_alone() {
    let run = played();
    let mut again: Quest = run.power_cycled(world(levels()));
    assert!(again.choose_slot(1).is_in("b"));
    assert_eq!((again.feet(), again.gems(), again.count("pickup")), (Vec2::px(24, 48), 1, 1));
    let mut other: Quest = run.power_cycled(world(levels()));
    assert_eq!((other.choose_slot(0).is_in("a"), other.gems()), (true, 0));
}

#[test]
fn a_save_means_the_same_after_the_maps_are_edited() {
    let [mut first, mut second] = levels();
    first = first.with("pickup", "new gem", [0, 1], &[]);
    first.2.objects.reverse();
    second.2.objects[0].rect = Rect::px(32, 32, 16, 16);
    let mut again: Quest = played().power_cycled(world([first.clone(), second.clone()]));
    assert_eq!(again.choose_slot(1).feet(), Vec2::px(40, 48));

    second.2.objects.remove(0);
    let mut again: Quest = played().power_cycled(world([first, second]));
    assert_eq!((again.choose_slot(1).is_in("a"), again.gems()), (true, 1));
    assert_eq!(again.all("pickup"), [(Rect::px(0, 16, 16, 16), "idle")]);
}

#[test]
fn the_pause_stops_play_and_can_save_and_quit() {
    let mut run = played();
    let feet = run.wait(1).press(Start).feet();
    assert_eq!(run.hold(&[Right], 30).feet(), feet);
    run.press(Up).press(A).wait(30);
    assert_eq!(run.choose_slot(1).gems(), 2);
    assert_eq!(run.feet(), Vec2::px(24, 48));
}

#[test]
fn a_slot_is_erased_only_after_a_yes() {
    for (answers, gems) in [(&[A][..], 1), (&[Down, A], 0)] {
        let mut run: Quest = played().power_cycled(world(levels()));
        for &button in [A, Up, A, Down, A].iter().chain(answers) {
            run.press(button);
        }
        assert_eq!(run.power_cycled::<Parts>(world(levels())).choose_slot(1).gems(), gems);
    }
}

#[test]
fn the_settings_are_kept() {
    let mut run: Quest = Run(Simulation::new(world(levels())));
    for button in [Down, A, Left, Left, Down, Left, B] {
        run.press(button);
    }
    let again: Quest = run.power_cycled(world(levels()));
    assert_eq!(
        [again.0.audio().music_volume(), again.0.audio().effects_volume()],
        [ratio(6, 8), ratio(7, 8)]
    );
}

#[test]
fn the_exit_leads_to_the_ending_and_on_to_the_title() {
    let mut run = played();
    run.until(&[Right], |run| run.0.game().has_ended());
    assert!(run.press(A).wait(100).0.game().has_ended());
    assert!(!run.press(A).wait(30).0.game().has_ended());
}

#[derive(Default, State, Plugin)]
struct Stranger(Parts);

impl Rules for Stranger {
    type Bodies = Bodies<8>;
    const NAME: &str = "Stranger";
    const START: LevelId = LevelId::named("a");
}

#[test]
fn another_games_slots_are_not_taken_for_this_ones() {
    assert_eq!(played().power_cycled::<Stranger>(world(levels())).choose_slot(1).gems(), 0);
}
