//! Several players, each with a hero.

use destructure_desktop::Replay;
use destructure_engine::input::Player::{Four, One, Three, Two};
use destructure_engine::platform::SimulationAccess;
use destructure_engine::runtime::Simulation;
use destructure_engine::state::Checksum;
use destructure_kit::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::harness::*;

#[derive(Default, State, Plugin)]
struct Quartet(Parts, Entities<Watcher>);

impl Rules for Quartet {
    type Bodies = Bodies<16>;
    const NAME: &str = "Four";
    const START: LevelId = LevelId::named("a");
    const PLAYERS: usize = 4;
    const LIVES: Option<u8> = Some(3);

    fn on_tick(&mut self, cx: &mut Play) {
        cx.each_hero(|cx| _ = cx.pad().pressed(L) && cx.rejoin());
    }
}

/// Turns to a hero, and says which way that is.
#[derive(State)]
struct Watcher(Facing);

impl Entity for Watcher {
    const CLASSES: &[&str] = &["watcher"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        Some((Actor::sensor(cx, object.rect())?, Self(Facing::Left)))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        me.watch(cx, Vec2::px(999, 999));
        self.0 = me.facing;
    }

    fn state(&self) -> Option<&'static str> {
        Some(if self.0 == Facing::Left { "left" } else { "right" })
    }
}

type Party = Run<Stage<Quartet>>;

const HALL: &str = "........ ........ ........ ........ ########";
const START: &str = "........ ........ ........ ...p.... ########";
const PIT: &str = "........ ........ ........ ....p... ..######";

fn start() -> Drawn {
    level("a", [0, 0], START)
}

/// Sixty-four tiles of floor, with the start at the fourth.
fn road() -> Drawn {
    let air = ".".repeat(64);
    level("a", [0, 0], &format!("{air} {air} {air} ...p{} {}", &air[4..], "#".repeat(64)))
}

/// Player Two has joined, and stands 16 px to the left of One.
fn pair(levels: impl IntoIterator<Item = Drawn>) -> Party {
    let mut run = Run(Simulation::new(world(levels)));
    run.play("1 - | Join");
    run
}

impl<G: Game> Run<G> {
    /// Plays a replay whose lines are parted by commas.
    fn play(&mut self, lines: &str) -> &mut Self {
        let replay: Replay = format!("format 2,{lines}").replace(',', "\n").parse().unwrap();
        replay.inputs().for_each(|input| self.0.tick(input));
        self
    }

    #[track_caller]
    fn repeat(&mut self, pads: &str, is_done: impl Fn(&mut Self) -> bool) -> &mut Self {
        assert!((0..1000).any(|_| is_done(self.play(&format!("1 {pads}")))), "`{pads}` never ends");
        self
    }
}

impl Party {
    #[track_caller]
    fn of(&self, player: Player) -> &Hero {
        self.0.game().hero_of(player).unwrap()
    }

    fn at(&self, player: Player) -> Vec2 {
        self.of(player).character.rect().feet()
    }

    fn sees(&self, player: Player, point: Vec2) -> bool {
        self.0.cameras().get(player).unwrap_or(self.0.camera()).view().contains(point)
    }

    fn are_all_in_play(&self) -> bool {
        self.0.game().can_pause() && self.0.game().heroes().all(Hero::is_active)
    }

    /// Has One lift Two.
    fn lift(&mut self) -> &mut Self {
        assert_eq!(self.play("6 - | Right,1 R,8 -").of(Two).carrier(), Some(One));
        self
    }
}

#[test]
fn each_player_has_a_hero_from_the_first_tick_and_steers_only_him() {
    let mut run: Party = Run(Simulation::new(world([start()])));
    run.play("1 - | Join | Join | Join");
    assert_eq!(Player::ALL.map(|it| run.at(it)), [56, 40, 72, 24].map(|x| Vec2::px(x, 64)));
    assert_eq!(run.count("player"), 4);
    run.play("10 - | - | Right");
    assert!(run.at(Three).x > px(80) && run.at(One).x == 56 && run.at(Four).x == 24);
}

#[test]
fn nobody_is_put_over_a_pit_or_beyond_a_gate() {
    let ledge = level("a", [0, 0], "........ ........ ........ ..p..... ..######");
    let run = pair([ledge.with("gate", "gate", [3, 3], &[])]);
    assert_eq!(run.at(Two), run.at(One));
}

#[test]
fn a_crate_makes_room_for_a_hero_in_a_full_world() {
    let rows = format!("{} p{} {}", "c.".repeat(20), ".".repeat(39), "#".repeat(40));
    let mut run = pair([level("a", [0, 0], &rows)]);
    assert_eq!([run.count("player"), run.count("crate")], [2, 14]);
}

#[test]
fn the_game_goes_on_when_the_first_player_leaves_and_he_can_come_back() {
    let mut run = pair([road()]);
    let feet = run.play("400 - | Right,1 Leave").at(Two);
    assert_eq!((run.count("player"), run.0.game().hero_of(One).is_none()), (1, true));
    assert!(run.sees(Two, feet) && run.play("9 - | Right").at(Two).x > feet.x);
    assert_eq!(run.play("1 Join").at(One), run.at(Two) - Vec2::px(16, 0));
}

#[test]
fn one_who_is_down_takes_over_from_the_last_one_standing_who_leaves() {
    let mut run = pair([level("a", [0, 0], PIT)]);
    run.repeat("- | Left", |run| !run.of(Two).is_active()).play("1 Leave,100 -");
    assert_eq!((run.at(Two), run.of(Two).lives), (Vec2::px(72, 64), Some(3)));
}

#[test]
fn each_camera_follows_its_own_hero_and_shots_fly_near_any() {
    let mut run = pair([road().with("dummy", "far", [44, 3], &[])]);
    run.play("480 - | Right");
    let [one, two] = [One, Two].map(|it| run.of(it).centre());
    assert!(run.sees(One, one) && run.sees(Two, two) && !run.sees(One, two));
    assert_eq!(run.play("1 - | B,20 -,1 - | B,20 -").count("dummy"), 0);
}

#[test]
fn an_enemy_turns_to_the_nearest_hero() {
    let mut run = pair([road().with("watcher", "eye", [8, 3], &[])]);
    assert_eq!(run.play("100 - | Right").state("watcher"), "right");
    assert_eq!(run.play("100 - | Right").state("watcher"), "left");
}

#[test]
fn hearts_are_each_ones_own_and_lives_are_shared() {
    let level = start().with("dummy", "thorn", [0, 3], &[]).with("life", "life", [1, 3], &[]);
    let mut run = pair([level]);
    run.repeat("- | Left", |run| run.of(Two).health.left() < 3).play("1 -");
    assert_eq!(run.of(One).health.left(), 3);
    assert_eq!([run.of(One).lives, run.of(Two).lives], [Some(4); 2]);
}

#[test]
fn a_shot_hurts_the_hero_that_it_meets_and_passes_his_partners_own() {
    let mut run = pair([start().with("dummy", "gun", [7, 3], &[("armed", Bool(true))])]);
    run.play("1 Left | Right+B,16 Left | Right,30 -");
    assert_eq!([One, Two].map(|it| run.of(it).health.left()), [3, 2]);
}

#[test]
fn one_who_dies_comes_back_beside_a_partner_at_no_cost_in_lives() {
    for (pads, fallen, other) in [("Left", One, Two), ("- | Left", Two, One)] {
        let mut run = pair([level("a", [0, 0], PIT)]);
        let feet = run.repeat(pads, |run| !run.of(fallen).is_active()).at(other);
        assert!(!run.play("170 -").of(fallen).is_active() && run.0.game().can_pause());
        assert!(run.play("20 -").are_all_in_play());
        assert_eq!((run.at(other), (run.at(fallen) - feet).x.abs()), (feet, px(16)));
        assert_eq!((run.of(fallen).health.left(), run.of(fallen).lives), (2, Some(3)));
    }
}

#[test]
fn when_all_are_down_they_lose_one_life_and_return_to_the_checkpoint() {
    let mut run = pair([level("a", [0, 0], PIT).with("checkpoint", "lamp", [6, 3], &[])]);
    run.play("40 - | Right").repeat("Left | Left", |run| !run.0.game().hero.is_active());
    run.repeat("-", |run| run.are_all_in_play());
    for hero in run.0.game().heroes() {
        assert_eq!((hero.health.left(), hero.lives), (3, Some(2)));
        assert!((hero.centre().x - px(104)).abs() <= 16);
    }
}

#[test]
fn whoever_crosses_an_edge_or_opens_a_door_brings_the_rest_as_they_are() {
    let door = start().with("door", "in", [2, 3], &[("to", Reference(id("out")))]);
    let there = level("b", [8, 0], HALL).with("door", "out", [4, 3], &[]);
    for pads in ["- | Right", "- | Up"] {
        let mut run = pair([door.clone(), there.clone()]);
        run.play("24 - | Left").0.parts().0.hero.health.lose(1);
        run.repeat(pads, |run| run.is_in("b") && run.are_all_in_play());
        assert!((run.at(One) - run.at(Two)).x.abs() <= 16 && run.at(One).y == 64);
        assert_eq!([One, Two].map(|it| run.of(it).health.left()), [2, 3]);
        assert!(run.play("60 -").is_in("b") && run.count("player") == 2);
    }
}

#[test]
fn one_who_was_walking_the_other_way_does_not_take_everybody_straight_back() {
    let mut run = pair([start(), level("b", [8, 0], HALL)]);
    run.play("45 Right | Right")
        .repeat("Right | Left", |run| run.is_in("b") && run.are_all_in_play());
    assert!(run.play("30 Right | Left").is_in("b") && run.at(One).x > 40);
}

#[test]
fn one_who_is_brought_up_a_shaft_does_not_fall_back_down_it() {
    let upper = level("b", [0, -4], "...... ...... #H#### #H####");
    let mut run = pair([level("a", [0, 0], "#H#### .H.... .H.... .p.... ######"), upper]);
    run.repeat("Up", |run| run.is_in("b")).play("120 Up,60 -");
    assert!(run.is_in("b") && run.are_all_in_play() && run.at(Two).y == 32);
}

#[test]
fn everybody_slides_to_the_room_that_one_walks_into() {
    let east = Rect::px(512, 0, 512, 80);
    let rooms = road().with_area("room", "west", Rect::px(0, 0, 512, 80), &[]);
    let mut run = pair([rooms.with_area("room", "east", east, &[])]);
    run.repeat("- | Right", |run| !run.0.game().can_pause());
    run.repeat("-", |run| run.are_all_in_play());
    for player in [One, Two] {
        let centre = run.of(player).centre();
        assert!(east.contains(centre) && run.sees(player, centre));
    }
}

#[test]
fn one_who_is_left_behind_can_rejoin() {
    let mut run = pair([road()]);
    run.play("500 - | Right,1 L,1 -");
    assert_eq!(run.at(One), run.at(Two) - Vec2::px(16, 0));
    assert!(run.sees(One, run.of(One).centre()));

    run.play("30 Left,90 -");
    let near = run.at(One);
    run.play("1 L,5 -");
    assert!(run.at(One) == near && !run.of(One).character.is_invincible());
}

#[test]
fn a_partner_is_carried_overhead_and_thrown_higher_than_he_jumps() {
    let air = ".".repeat(12);
    let cliff = format!(
        "{air} {air} {air} {} ...p....#### {}",
        ["........####"; 3].join(" "),
        "#".repeat(12)
    );
    let mut run = pair([level("a", [0, 0], &cliff)]);
    run.lift().play("20 Right");
    assert_eq!(run.at(Two), run.at(One) - Vec2::new(px(0), run.of(One).character.rect().height()));
    assert_eq!(run.all("player")[1].1, "carried");
    run.play("14 A,1 A+R,60 -");
    assert_eq!([run.at(One).y, run.at(Two).y], [112, 48]);
}

#[test]
fn a_ride_ends_with_a_jump_a_low_roof_a_death_or_a_leaving() {
    let low = "......## ......## ........ ....p... ..######";
    for end in ["1 - | A,80 -", "60 Right", "1 Leave,40 -", "60 Left,400 -"] {
        let mut run = pair([level("a", [0, 0], low)]);
        let hero = run.lift().play(end).play("30 -").of(Two);
        assert_eq!((hero.carrier(), hero.character.mode()), (None, Mode::Stand), "after {end}");
    }
}

#[test]
fn one_whose_load_has_left_has_his_hands_free() {
    let mut run = pair([level("a", [0, 0], "........ ........ ........ ...pc... ########")]);
    run.play("1 Left").lift().play("1 - | Leave,8 Right,1 R");
    assert!(run.of(One).character.carried().is_some());
}

#[test]
fn a_partner_is_carried_across_an_edge() {
    let mut run = pair([start(), level("b", [8, 0], HALL)]);
    run.lift().repeat("Right", |run| run.is_in("b")).play("60 Right");
    assert_eq!((run.of(Two).carrier(), run.at(Two).x), (Some(One), run.at(One).x));
}

#[test]
fn one_who_follows_closely_keeps_his_crate_across_an_edge() {
    let here = level("a", [0, 0], "........ ........ ........ .c.p.... ########");
    let mut run = pair([here, level("b", [8, 0], HALL)]);
    run.play("1 - | Left,1 - | R,20 -").repeat("Right | Right", |run| run.is_in("b"));
    assert!(run.play("60 - | Right").of(Two).character.carried().is_some());
}

#[test]
fn any_player_carries_a_crate_and_nobody_lifts_him_meanwhile() {
    let mut run = pair([level("a", [0, 0], "........ ........ ........ .c.p.... ########")]);
    run.play("1 - | Left,1 - | R,20 -,8 - | Right,1 R");
    assert!(run.of(Two).character.carried().is_some() && run.of(Two).carrier().is_none());
    assert!(run.play("8 - | Right,1 - | R,60 -").all("crate")[0].0.min.x > 80);
}

#[test]
fn an_adventure_has_a_lobby_and_its_menus_answer_to_anybody() {
    let mut run: Run<Adventure<Quartet>> = Run(Simulation::new(world([road()])));
    assert!(run.play("20 -,1 Up,1 A").0.wants_lobby());

    // Those who come from it are asked for a slot at once.
    let mut run: Run<Adventure<Quartet>> = Run(Simulation::new(world([road()])));
    run.play("1 - | Join,20 -,1 - | A,60 -,1 A | Start");
    let clock = run.0.game().stage().clock();
    assert_eq!((run.count("player"), run.play("9 A").0.game().stage().clock()), (2, clock));
    assert!(run.play("1 A | A,9 -").0.game().stage().clock() > clock);
}

#[derive(Default, State, Plugin)]
struct Solo(Parts, Entities<Watcher>);

impl Rules for Solo {
    type Bodies = Bodies<16>;
    const NAME: &str = "One";
    const START: LevelId = LevelId::named("a");
    const LIVES: Option<u8> = Some(3);
}

#[test]
fn played_alone_it_has_the_state_of_a_game_for_one() {
    let mut alone: Party = Run(Simulation::new(world(maze())));
    let mut single: Run<Stage<Solo>> = Run(Simulation::new(world(maze())));
    for lines in ["30 Right,1 R,200 Right+A", "1 B,400 Left", "90 -"] {
        assert_eq!(
            Checksum::of(alone.play(lines).0.game()),
            Checksum::of(single.play(lines).0.game())
        );
    }
}

/// Edges, a shaft, a pit, a door, rooms, spikes, crates and an enemy.
fn maze() -> [Drawn; 3] {
    let to = |name| [("to", Reference(id(name)))];
    let first = level("a", [0, 0], "........ ....=... ........ ...p.c.. .#####H#").with(
        "door",
        "in",
        [2, 3],
        &to("out"),
    );
    let second = level("b", [8, 0], "........ ..##.... ........ ....c.^. ########")
        .with("dummy", "thorn", [7, 3], &[])
        .with_area("room", "west", Rect::px(0, 0, 64, 80), &[])
        .with_area("room", "east", Rect::px(64, 0, 64, 80), &[]);
    let cellar = level("c", [4, 5], "..H..... ..H..... ..H..o.. ########")
        .with("door", "out", [6, 2], &to("in"))
        .with("checkpoint", "lamp", [4, 2], &[]);
    [first, second, cellar]
}

fn inputs() -> impl Strategy<Value = (Input, u32)> {
    let pad = (0..1024_u16, 0..24);
    ([pad.clone(), pad.clone(), pad.clone(), pad], 1..30_u32).prop_map(|(pads, ticks)| {
        let mut input = Input::default();
        for (player, (bits, luck)) in Player::ALL.into_iter().zip(pads) {
            let buttons = Buttons::from_bits(bits).without(Select);
            input = match luck {
                0 | 1 => input.leaving(player),
                2 => input.with(player, buttons),
                _ => input.with(player, buttons.without(L)),
            };
        }
        (input, ticks)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_they_do_all_get_back_into_play(holds in prop::collection::vec(inputs(), 1..120)) {
        let mut run: Party = Run(Simulation::new(world(maze())));
        for (input, ticks) in holds {
            let mut bytes = Vec::new();
            run.0.write(&mut bytes);
            let mut copy = Simulation::<Stage<Quartet>>::read(run.0.pack(), &bytes).unwrap();
            for _ in 0..ticks {
                run.0.tick(input);
                copy.tick(input);
            }
            prop_assert_eq!(run.0.checksum(), copy.checksum());
        }
        run.play("1 Join | Join | Join | Join");
        // The leader may have to get off a ladder, or off the spikes.
        let mut moves = ["-", "A", "-", "Left", "Down"].into_iter().cycle().take(100);
        let is_whole = moves.any(|pad| {
            let line = format!("1 {}", [pad; 4].join(" | "));
            (0..20).any(|_| run.play(&line).are_all_in_play() && run.count("player") == 4)
        });
        prop_assert!(is_whole);
    }
}
