//! Tests of rewinding and reloading, on a small game that is served in this process.

use destructure_desktop::platform::remote::{Server, Step};
use destructure_desktop::{Replay, Session};
use destructure_engine::assets::TuningId;
use destructure_engine::log;
use destructure_engine::prelude::*;
use destructure_engine::state::{ReadError, Reader, Sink};
use destructure_format::{PackWriter, leak, sketch, to_bytes};

use super::*;

const YARD: &str = "
    ....................
    ....................
    ....................
    ....................
    .p..............c...
    ####################";

/// A game with no code for the workbench. Each `PACE` and `Extra` is another build of it.
#[derive(State)]
struct Toy<const PACE: u32, Extra: State> {
    extra: Extra,
    tuning: Tuning,
    hero: Character,
}

impl<const PACE: u32, Extra: State + Default> Game for Toy<PACE, Extra> {
    type Bodies = Bodies<8>;

    fn start(cx: &mut Context<'_>) -> Self {
        let level = cx.load_level(LevelId::named("yard")).unwrap();
        for def in level.objects().filter_map(|object| BodyDef::from_object(&object)) {
            cx.world.spawn(def).unwrap();
        }
        let tuning = Tuning::open(&cx.assets, TuningId::named("hero")).unwrap();
        let feet = level.objects_of("player").next().unwrap().feet();
        let hero = Character::spawn(&mut cx.world, &tuning, feet, 0).unwrap();
        Self { extra: Extra::default(), tuning, hero }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        assert!(!cx.pad().held(Button::Select), "Select is broken");
        let intent = Intent::from(cx.pad());
        (0..PACE).for_each(|_| _ = self.hero.tick(&mut cx.world, &self.tuning, intent));
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
}

type Plain = Toy<1, u8>;

fn client<G: Game + 'static>() -> Client {
    Client::here(Server::<G>::default)
}

fn pack(level: &str, tuning: &Tuning) -> Vec<u8> {
    let mut pack = PackWriter::default();
    pack.add::<LevelId>("yard", sketch(level).encode("yard").unwrap()).unwrap();
    pack.add::<TuningId>("hero", to_bytes(tuning)).unwrap();
    pack.finish()
}

fn inputs(replay: &str) -> Vec<Input> {
    replay.replace(", ", "\n").parse::<Replay>().unwrap().inputs().collect()
}

fn played(replay: &str) -> Timeline {
    let mut timeline = Timeline::new(client::<Plain>(), &pack(YARD, &Tuning::CLASSIC), BUDGET);
    timeline.play(&inputs(replay), false).unwrap();
    timeline
}

fn with_speed(walk_speed: Fix) -> Vec<u8> {
    let mut tuning = Tuning::CLASSIC;
    tuning.walk_speed = walk_speed;
    pack(YARD, &tuning)
}

impl Timeline {
    fn inspection(&mut self) -> Inspection {
        self.inspect(InspectOptions::default()).unwrap()
    }

    fn hero(&mut self) -> Vec2 {
        self.inspection().hero().unwrap().rect.feet()
    }

    fn crates(&mut self) -> Vec<Vec2> {
        let bodies = self.inspection().bodies.0.into_iter();
        bodies.filter(|it| it.kind == BodyKind::Dynamic).map(|it| it.rect.min).collect()
    }

    fn state(&mut self) -> Vec<u8> {
        self.sync().unwrap();
        self.snapshot(self.newest.clone()).unwrap().state.to_vec()
    }

    fn after(&mut self, replay: &str) -> Vec2 {
        self.play(&inputs(replay), false).unwrap();
        self.hero()
    }
}

#[test]
fn every_tick_of_ten_minutes_comes_back_as_it_was_in_bounded_memory() {
    const SMALL: usize = 100_000;
    let mut timeline = Timeline::new(client::<Plain>(), &pack(YARD, &Tuning::CLASSIC), SMALL);
    let (mut rng, mut seen) = (Rng::new(8), Vec::new());
    while timeline.tick() < 36_000 {
        let buttons = ["Left", "Right", "Right+A", "-"][rng.int(0..4) as usize];
        timeline.after(&format!("{} {buttons}", rng.int(1..90)));
        seen.push((timeline.tick(), timeline.state()));
        assert!(timeline.history.chunk_store.sweep() <= SMALL);
    }
    assert!(timeline.history.snapshots.len() < 300, "the budget must bind");
    for (tick, state) in seen.iter().step_by(37).rev() {
        timeline.seek(*tick);
        assert!(timeline.state() == *state, "tick {tick}");
    }
}

#[test]
fn resuming_in_the_past_replaces_the_future() {
    let mut timeline = played("200 Right");
    timeline.seek(70);
    timeline.after("55 Left");
    assert_eq!(timeline.span(), 0..=125);
    timeline.seek(121);
    assert_eq!(timeline.state(), played("70 Right, 51 Left").state());
}

#[test]
fn new_tuning_acts_from_now_and_the_past_stays_as_it_was_played() {
    let mut timeline = played("30 Right");
    let before = timeline.hero();
    timeline.set_pack(&with_speed(ratio(1, 2)));
    assert_eq!(timeline.hero(), before);
    assert_eq!(timeline.after("40 Right"), before + Vec2::px(20, 0));
    timeline.seek(20);
    assert_eq!(timeline.hero(), played("20 Right").hero());
    timeline.seek(50);
    assert_eq!(timeline.hero(), before + Vec2::px(10, 0));
}

#[test]
fn the_last_jump_is_redrawn_under_new_tuning_and_can_be_taken() {
    let mut timeline = played("200 -, 40 Right+A");
    assert!(timeline.trails().unwrap().redrawn.is_empty());
    let mut tuning = Tuning::CLASSIC;
    tuning.jump_speed = px(2);
    timeline.set_pack(&pack(YARD, &tuning));

    let Trails { played, redrawn } = timeline.trails().unwrap();
    let height = |path: &[Vec2]| px(80) - path.iter().map(|feet| feet.y).min().unwrap();
    assert_eq!((height(&played).floor(), height(&redrawn)), (px(50), px(9)));
    assert_eq!(Some(&timeline.hero()), played.last());
    timeline.replay_from(timeline.trail_start());
    assert_eq!(Some(&timeline.hero()), redrawn.last());
}

#[test]
fn saved_objects_show_and_the_hero_goes_on_with_his_jump() {
    let mut timeline = played("50 Right, 10 Right+A");
    let before = timeline.hero();
    timeline.set_pack(&pack(
        &YARD.replace(".p..............c.", "p...........c....c"),
        &Tuning::CLASSIC,
    ));
    assert_eq!(timeline.crates(), [Vec2::px(192, 64), Vec2::px(272, 64)]);
    assert_eq!(timeline.hero(), before);
    assert_eq!(timeline.after("15 Right+A"), played("50 Right, 25 Right+A").hero());
}

#[test]
fn when_the_floor_is_lowered_the_hero_and_a_sleeping_crate_fall() {
    let mut timeline = played("300 -");
    let lowered = YARD.replace("####################", ".................... ####################");
    timeline.set_pack(&pack(&lowered, &Tuning::CLASSIC));
    assert_eq!(timeline.after("200 -"), Vec2::px(24, 96));
    assert_eq!(timeline.crates()[0].y.round(), px(80));
}

#[test]
fn a_dragged_hero_walks_on_from_there_also_after_a_rewind() {
    let mut timeline = played("10 -");
    let (id, centre) = timeline.inspection().hero().map(|it| (it.id, it.rect.centre())).unwrap();
    for x in [50, 100] {
        timeline.move_body(id, centre + Vec2::px(x, -30)).unwrap();
    }
    assert_eq!(timeline.history.changes[&10].len(), 1);
    assert_eq!(timeline.after("40 -"), Vec2::px(124, 80));
    timeline.seek(45);
    assert_eq!(timeline.hero(), Vec2::px(124, 80));
    assert!(!timeline.record().unwrap().1, "a replay cannot hold a drag");
}

/// The same game, with a state that tools see only as bytes.
struct ByHand(Plain);

impl State for ByHand {
    fn write(&self, out: &mut impl Sink) {
        self.0.write(out);
    }

    fn read(input: &mut Reader<'_>) -> std::result::Result<Self, ReadError> {
        input.read().map(Self)
    }
}

impl Game for ByHand {
    type Bodies = Bodies<8>;

    fn start(cx: &mut Context<'_>) -> Self {
        Self(Plain::start(cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.0.tick(cx);
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
}

#[test]
fn a_hero_in_a_hand_written_state_outlasts_saved_objects_and_can_be_dragged() {
    let mut timeline = Timeline::new(client::<ByHand>(), &pack(YARD, &Tuning::CLASSIC), BUDGET);
    timeline.after("50 Right, 10 Right+A");
    let (level, mut tuning) = (YARD.replace("..c.", "...c"), Tuning::CLASSIC);
    timeline.set_pack(&pack(&level, &tuning));
    assert_eq!(timeline.after("15 Right+A"), played("50 Right, 25 Right+A").hero());
    assert_eq!(timeline.crates()[0].x, px(272));

    let hero = timeline.inspection().hero().unwrap().id;
    timeline.move_body(hero, Vec2::px(200, 40)).unwrap();
    assert_eq!(timeline.after("60 -"), Vec2::px(200, 80));

    tuning.walk_speed = px(3);
    timeline.set_pack(&pack(&level, &tuning));
    assert_eq!(timeline.hero(), Vec2::px(200, 80));
    assert!(matches!(&timeline.warnings[..], [one] if one.starts_with("`game` may hold a tuning")));
}

#[test]
fn new_code_goes_on_from_the_same_moment_and_the_last_seconds_can_still_be_reached() {
    let mut timeline = played("130 Right");
    let before = timeline.hero();
    assert_eq!(timeline.set_client(client::<Toy<2, u32>>()).unwrap(), Resumed::ByName(vec![]));
    assert_eq!((timeline.hero(), timeline.tick()), (before, 130));
    let resumed = timeline.set_client(client::<Toy<1, (bool, u8)>>()).unwrap();
    assert_eq!(resumed.to_string(), "with its state; `extra` was 0 and is (false, 0)");
    assert_eq!(timeline.after("10 Right"), played("140 Right").hero());

    timeline.set_client(client::<Toy<2, u8>>()).unwrap();
    timeline.seek(120);
    assert_eq!(timeline.hero(), played("120 Right").hero());
    timeline.seek(140);
    assert_eq!(timeline.hero(), played("140 Right").hero());
}

/// Counts presses of A. It has two tunings, and a third that it opens late.
#[derive(State)]
struct Counter<const BODIES: usize> {
    presses: u8,
    hero: Tuning,
    bat: Tuning,
    constant: Tuning,
    heavy: Tuning,
    late: Option<Tuning>,
    /// The bat's and the hero's. L removes the first, and R alters it.
    both: List<Tuning, 2>,
}

impl<const BODIES: usize> Game for Counter<BODIES> {
    type Bodies = Bodies<BODIES>;

    fn start(cx: &mut Context<'_>) -> Self {
        log!("{BODIES} bodies");
        let [hero, bat] = ["hero", "bat"].map(|it| Tuning::open(&cx.assets, TuningId::named(it)));
        let (hero, bat) = (hero.unwrap(), bat.unwrap());
        let mut heavy = hero.clone();
        heavy.jump_speed = px(1);
        let mut both = List::new();
        [&bat, &hero].into_iter().for_each(|tuning| both.push(tuning.clone()).unwrap());
        Self { presses: 0, hero, bat, constant: Tuning::CLASSIC, heavy, late: None, both }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if cx.pad().pressed(Button::A) {
            self.presses += 1;
            log!("press {} of {BODIES}", self.presses);
        }
        if cx.pad().pressed(Button::B) {
            self.late = Tuning::open(&cx.assets, TuningId::named("bat"));
        }
        if cx.pad().pressed(Button::L) {
            self.both.remove(0);
        }
        if cx.pad().pressed(Button::R) {
            self.both[0].step += px(1);
        }
        assert!(self.presses != 13, "unlucky");
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
}

fn tunings(hero: Fix, bat: Fix) -> Vec<u8> {
    let mut pack = PackWriter::default();
    for (name, walk_speed) in [("hero", hero), ("bat", bat)] {
        let mut tuning = Tuning::CLASSIC;
        tuning.walk_speed = walk_speed;
        pack.add::<TuningId>(name, to_bytes(&tuning)).unwrap();
    }
    pack.finish()
}

const CLASSIC: Fix = Tuning::CLASSIC.walk_speed;

fn counted(replay: &str) -> Timeline {
    let mut timeline = Timeline::new(client::<Counter<1>>(), &tunings(CLASSIC, CLASSIC), BUDGET);
    timeline.play(&inputs(replay), false).unwrap();
    timeline
}

fn presses() -> Path {
    Path::ROOT.join(Step::field("presses"))
}

fn edit_of(fields: &[&str], value: Value) -> FieldEdit {
    FieldEdit {
        path: fields.iter().copied().map(Step::field).collect(),
        value,
        continues_drag: false,
    }
}

impl Timeline {
    fn set_presses(&mut self, presses: u8, continues_drag: bool) {
        let edit = FieldEdit { continues_drag, ..edit_of(&["presses"], Value::of(&presses)) };
        self.edit(edit, None).unwrap();
    }

    fn counter(&mut self) -> Counter<1> {
        let options = InspectOptions { state: true, ..InspectOptions::default() };
        self.inspect(options).unwrap().state.unwrap().rebuild(None).unwrap()
    }

    fn speeds(&mut self) -> [Fix; 4] {
        let Counter { hero, bat, constant, heavy, .. } = self.counter();
        [hero, bat, constant, heavy].map(|tuning| tuning.walk_speed)
    }

    fn log(&mut self) -> Vec<String> {
        self.observe().unwrap();
        let lines = self.observations.lines_around(self.tick, [10, 10]);
        lines.iter().map(ToString::to_string).collect()
    }
}

#[test]
fn of_two_equal_tunings_only_the_copies_of_the_changed_one_change() {
    let mut timeline = counted("5 -");
    timeline.set_pack(&tunings(CLASSIC, px(3)));
    assert_eq!(timeline.speeds(), [CLASSIC, px(3), CLASSIC, CLASSIC]);
    timeline.set_pack(&tunings(px(2), CLASSIC));
    assert_eq!(timeline.speeds(), [px(2), CLASSIC, CLASSIC, px(2)]);
    assert_eq!((timeline.counter().heavy.jump_speed, timeline.warnings), (px(1), vec![]));
}

#[test]
fn a_copy_whose_file_cannot_be_told_is_named_in_a_warning() {
    let mut timeline = counted("5 B");
    timeline.set_pack(&tunings(CLASSIC, px(3)));
    assert_eq!(timeline.counter().late.unwrap().walk_speed, CLASSIC);
    assert!(matches!(&timeline.warnings[..], [one] if one.starts_with("`late` may hold a tuning")));

    // Once the files differ, its value tells.
    timeline.play(&inputs("1 -, 1 B"), false).unwrap();
    timeline.set_pack(&tunings(CLASSIC, px(4)));
    assert_eq!((timeline.counter().late.unwrap().walk_speed, timeline.warnings), (px(4), vec![]));
}

#[test]
fn a_copy_that_has_moved_in_its_list_or_was_altered_is_not_guessed_at() {
    for replay in ["5 L", "5 L+R"] {
        let mut timeline = counted(replay);
        timeline.set_pack(&tunings(CLASSIC, px(3)));
        assert_eq!(timeline.counter().both[0].walk_speed, CLASSIC);
        assert!(matches!(&timeline.warnings[..], [one] if one.starts_with("`both[0]` may hold")));
    }
}

#[test]
fn an_edit_in_the_past_is_marked_changes_what_follows_and_is_undone() {
    let mut timeline = counted("10 A, 100 -, 10 A");
    timeline.seek(50);
    timeline.set_presses(6, false);
    timeline.set_presses(7, true);
    assert_eq!((timeline.counter().presses, Vec::from_iter(timeline.marks())), (7, vec![50]));
    timeline.seek(49);
    assert_eq!(timeline.counter().presses, 1);
    timeline.seek(120);
    assert_eq!(timeline.counter().presses, 8);

    timeline.undo(Some("a guest"));
    assert!(timeline.next_undo(None).is_some() && timeline.next_redo(Some("a guest")).is_none());
    timeline.undo(None);
    assert_eq!((timeline.counter().presses, timeline.marks().count()), (2, 0));
    assert!(timeline.record().unwrap().1 && timeline.next_undo(None).is_none());
    timeline.redo(None);
    assert_eq!(timeline.log().last().unwrap(), "tick 111: press 8 of 1");
    let refused = timeline.edit(edit_of(&["gone"], Value::Bool(true)), None);
    assert_eq!(refused.unwrap_err().to_string(), "the game has no `gone` now");
}

#[test]
fn an_edit_comes_after_assets_that_were_saved_in_the_same_pause_and_each_is_a_step() {
    let mut timeline = counted("5 -");
    timeline.set_pack(&tunings(px(2), CLASSIC));
    for step in [3, 4] {
        timeline.edit(edit_of(&["hero", "step"], Value::of(&px(step))), None).unwrap();
    }
    let hero = |timeline: &mut Timeline| timeline.counter().hero;
    assert_eq!((hero(&mut timeline).step, hero(&mut timeline).walk_speed), (px(4), px(2)));
    timeline.undo(None);
    assert_eq!(hero(&mut timeline).step, px(3));
}

#[test]
fn edits_outlast_a_rebuild_and_undoing_one_brings_the_carried_state_back() {
    let mut timeline = played("130 Right");
    let (before, extra) = (timeline.hero(), |value: u8| edit_of(&["extra"], Value::of(&value)));
    let shown = |timeline: &mut Timeline| {
        let options = InspectOptions { state: true, ..InspectOptions::default() };
        let toy: Plain = timeline.inspect(options).unwrap().state.unwrap().rebuild(None).unwrap();
        (toy.extra, timeline.hero())
    };
    timeline.edit(extra(9), None).unwrap();
    timeline.set_client(client::<Toy<2, u8>>()).unwrap();
    timeline.seek(125);
    timeline.edit(extra(1), None).unwrap();
    timeline.seek(130);
    let twice_as_fast = (9, played("140 Right").hero());
    assert_eq!(shown(&mut timeline), twice_as_fast);

    timeline.undo(None);
    assert_eq!((shown(&mut timeline), Vec::from_iter(timeline.marks())), ((9, before), vec![130]));
    timeline.undo(None);
    assert_eq!(shown(&mut timeline), (0, twice_as_fast.1));
}

#[test]
fn a_watched_field_has_a_past_and_tells_when_it_changes() {
    let mut timeline = counted("2 -, 2 A, 1 -");
    timeline.observations.watch(Some(presses()));
    timeline.observe().unwrap();
    assert_eq!(timeline.observations.samples(1..=5), [0.0, 0.0, 1.0, 1.0, 1.0].map(Some));
    let mut change = |replay| timeline.play(&inputs(replay), false).unwrap().change;
    assert_eq!(
        [change("3 -"), change("1 A")],
        [None, Some([1_u8, 2].map(|it| Some(Value::of(&it))))]
    );
}

#[test]
fn the_log_follows_the_timeline_and_new_code_writes_the_past_again() {
    let mut timeline = counted("1 A, 5 -, 1 A");
    timeline.seek(3);
    timeline.play(&inputs("1 A"), false).unwrap();
    assert_eq!(
        timeline.log(),
        ["tick 0: 1 bodies", "tick 1: press 1 of 1", "tick 4: press 2 of 1"]
    );
    let resumed = timeline.set_client(client::<Counter<2>>()).unwrap().to_string();
    assert_eq!(
        resumed,
        "by replaying the input, as the game has another `Bodies` or `MULTIPLAYER`"
    );
    assert_eq!(
        timeline.log(),
        ["tick 0: 2 bodies", "tick 1: press 1 of 2", "tick 4: press 2 of 2"]
    );

    timeline.set_presses(12, false);
    assert!(timeline.play(&inputs("1 -, 1 A"), false).is_err());
    assert_eq!(timeline.log().last().unwrap(), "tick 6: press 13 of 2");
}

#[test]
fn a_recording_plays_back_and_a_crash_leaves_its_input() {
    let mut timeline = played("30 Right, 45 A");
    let (text, is_faithful) = timeline.record().unwrap();
    let mut session = Session::<Plain>::new(Pack::new(leak(&timeline.pack())).unwrap());
    assert!(is_faithful && text.contains("\ncheck 75 "));
    assert_eq!(session.play(&text.parse().unwrap()), None);

    let state = timeline.state();
    assert!(matches!(timeline.play(&inputs("1 Select"), false), Err(Failure::Crashed(_))));
    assert!(timeline.record_crash().unwrap().ends_with("30 Right\n45 A\n1 Select\n"));
    assert_eq!((timeline.span(), timeline.state()), (0..=75, state));
}

#[test]
fn reloads_without_end_cost_the_oldest_ticks_and_not_the_budget() {
    const SMALL: usize = 40_000;
    let mut timeline = Timeline::new(client::<Plain>(), &with_speed(px(1)), SMALL);
    for step in 1..200 {
        timeline.set_pack(&with_speed(ratio(step, 4096)));
        timeline.after("30 Right");
    }
    assert!(timeline.history.chunk_store.sweep() <= SMALL);
    let (end, before) = (timeline.tick(), timeline.hero());
    timeline.seek(0);
    assert!(timeline.tick() > 0 && timeline.hero().x < before.x);
    timeline.seek(end);
    assert_eq!(timeline.hero(), before);
}
