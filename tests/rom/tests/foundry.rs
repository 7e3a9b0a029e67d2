//! Foundry, as a game and as the rules of a bare level.

use destructure_desktop::{Replay, Session};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::save::Save;
use destructure_pack::Start;
use destructure_rom_tests::{Built, checkout, level_file, pack};
use foundry::Foundry;

const FOLDER: &str = "games/foundry";
const CLASSES: &str = "tests/rom/levels/foundry_classes.tmx";
const REMEDY: &str = "run `cargo run -p destructure-rom-tests --example foundry_autopilot`";

struct Play(Simulation<Foundry>);

impl Play {
    fn new(start: &Start) -> Self {
        Self(Simulation::new(pack(FOLDER, start).unwrap()))
    }

    /// Plays a replay whose lines are parted by commas.
    fn run(&mut self, replay: &str) -> &mut Self {
        let replay: Replay = replay.replace(',', "\n").parse().unwrap();
        replay.inputs().for_each(|input| self.0.tick(input));
        self
    }

    fn scene(&self) -> &str {
        self.0.game().scene()
    }

    fn feet(&self) -> Vec2 {
        self.0.game().hero().rect().feet()
    }

    /// The `id`, `kind` and `state` of each body, as in a trace.
    fn rows(&mut self) -> Vec<(usize, &'static str, &'static str)> {
        let (game, world) = self.0.parts();
        let row =
            |body: Body| (body.id().index(), game.label(body).kind(), game.label(body).state());
        world.bodies().map(row).collect()
    }

    fn kinds(&mut self) -> Vec<(usize, &'static str)> {
        self.rows().into_iter().map(|(id, kind, _)| (id, kind)).collect()
    }

    fn state(&mut self, kind: &str) -> Option<&'static str> {
        self.rows().into_iter().find(|row| row.1 == kind).map(|row| row.2)
    }

    fn until(&mut self, replay: &str, is_done: impl Fn(&mut Self) -> bool) {
        assert!((0..2000).any(|_| is_done(self.run(replay))), "`{replay}` leads nowhere");
    }
}

#[test]
fn the_stored_replay_reaches_the_ending_on_both_machines_and_drops_no_frame() {
    let replay = Replay::open(checkout("tests/replays/foundry.replay")).unwrap();
    let built = Built::<Foundry>::new(FOLDER, &Start::PowerOn).unwrap();
    assert!(built.rom(None).unwrap().bytes.len() < 4_000_000);
    let (session, pacing) = built.verify(&replay).unwrap();
    assert_eq!(session.simulation().game().scene(), "the end", "{REMEDY}");
    assert_eq!(pacing.dropped(), [0; 0]);

    // After a power cycle the last stage, which has the bomb, is open.
    let save = session.simulation().save().clone();
    let mut again = Play(Simulation::with_save(built.pack, save));
    assert!(again.run("30 -,1 A,60 -,1 Left,1 A,90 -").state("bomb").is_some());
}

#[test]
fn the_last_stage_is_shut_at_first() {
    let mut play = Play::new(&Start::PowerOn);
    assert_eq!(play.run("30 -,1 A,60 -,1 Left,1 A,90 -").scene(), "select");
    assert_eq!(play.run("1 A,90 -").scene(), "play");
}

#[test]
fn a_volume_is_saved() {
    let mut play = Play::new(&Start::PowerOn);
    play.run("30 -,1 Down,1 A,1 Left,1 -,1 Left,1 A");
    let again = Simulation::<Foundry>::with_save(play.0.pack(), play.0.save().clone());
    assert_eq!(
        (again.audio().music_volume(), again.audio().effects_volume()),
        (ratio(3, 4), px(1))
    );
}

#[test]
fn a_save_of_the_first_version_keeps_its_times_and_volumes() {
    #[derive(State)]
    struct Old([Option<u16>; 3], u8, u8);

    impl SaveData for Old {
        const GAME: &str = "Foundry";
        const VERSION: u16 = 1;
    }

    let mut save = Save::default();
    save.store(&Old([Some(61), Some(75), None], 2, 4)).unwrap();
    let mut play = Play(Simulation::with_save(pack(FOLDER, &Start::PowerOn).unwrap(), save));
    let audio = play.0.audio();
    assert_eq!((audio.music_volume(), audio.effects_volume()), (ratio(1, 4), ratio(1, 2)));
    assert!(play.run("30 -,1 A,60 -,1 A,90 -").state("bomb").is_some(), "the last stage is open");
}

#[test]
fn a_bare_world_is_played_across_its_edges_with_no_dropped_frame() {
    let start = level_file("games/lantern/assets/lantern.world");
    // Over the pond and into the woods, and back.
    let replay: Replay = [hops("Right", 13), hops("Left", 8)].concat().into_iter().collect();
    let (mut play, mut levels) = (Play::new(&start), Vec::new());
    for input in replay.inputs() {
        play.0.tick(input);
        let level = play.0.parts().1.terrain().level();
        levels.extend(level.and_then(|id| play.0.pack().name(id)));
    }
    levels.dedup();
    assert_eq!(levels, ["glade", "woods", "glade"]);
    let built = Built::<Foundry>::new(FOLDER, &start).unwrap();
    assert_eq!(built.verify(&replay).unwrap().1.dropped(), [0; 0]);
}

fn hops(way: &str, count: usize) -> Vec<Input> {
    format!("4 {way}\n24 {way}+A\n").repeat(count).parse::<Replay>().unwrap().inputs().collect()
}

#[test]
fn four_deaths_end_the_game_and_a_tries_again() {
    let mut play = Play::new(&Start::PowerOn);
    // He gets over the first step, and then stands in the walker's way.
    play.run("30 -,1 A,60 -,1 A,90 -");
    for life in 0..4 {
        assert_eq!(play.scene(), "play", "with life {life}");
        play.run("40 Right,30 Right+A,100 Right");
        play.until("10 -", |play| play.state("player") == Some("dead"));
        play.run("120 -");
    }
    assert_eq!(play.scene(), "game over");
    assert_eq!(play.run("1 A,90 -").scene(), "play");
}

#[test]
fn a_bare_level_has_every_class_and_is_live_from_the_first_tick() {
    let mut play = Play::new(&level_file(CLASSES));
    assert_eq!(play.run("1 Right").feet(), Vec2::new(px(72) + ratio(332, 256), px(128)));
    // Props come first, and then the rest, each in the file's order.
    let kinds = ["player", "crate", "ball", "lift", "checkpoint", "walker", "exit"];
    assert_eq!(play.kinds(), kinds.into_iter().enumerate().collect::<Vec<_>>());
}

#[test]
fn pausing_stops_the_world() {
    let mut play = Play::new(&level_file(CLASSES));
    let places =
        |play: &mut Play| play.0.parts().1.bodies().map(|it| it.rect()).collect::<Vec<_>>();
    let before = places(play.run("5 -,1 Start"));
    assert_eq!(places(play.run("60 -")), before);
    assert_ne!(places(play.run("1 A,1 -")), before);
}

#[test]
fn on_a_bare_level_he_always_comes_back_to_the_checkpoint() {
    let mut play = Play::new(&level_file(CLASSES));
    let kinds = play.kinds();
    play.run("1 B,20 -,3 A,1 A+B,40 A");
    play.until("1 Right", |play| play.state("player") == Some("hurt"));
    assert_eq!(play.0.game().health(), 5);
    for _ in 0..8 {
        play.until("1 Right", |play| play.state("player") == Some("dead"));
        play.until("1 -", |play| play.state("player") != Some("dead"));
        assert_eq!((play.feet(), play.0.game().health()), (Vec2::px(168, 128), 6));
    }
    assert_eq!((play.state("checkpoint"), play.kinds()), (Some("on"), kinds));
}

#[test]
fn two_shots_destroy_a_walker() {
    let mut play = Play::new(&level_file(CLASSES));
    play.run("1 B,20 -,3 A,1 A+B,40 A,70 Right,1 B");
    play.until("1 -", |play| play.state("walker") == Some("hurt"));
    assert_eq!(play.run("1 B,40 -").state("walker"), None);
}

#[test]
fn a_shot_breaks_one_tile_of_any_size() {
    for side in [8, 16, 24, 32] {
        // A floor, and on it a wall three tiles thick.
        let (columns, rows) = (288 / side, 96 / side);
        let tile = |at: i32| match (at % columns - 96 / side, at / columns) {
            (_, row) if row == rows - 1 => "1",
            (0..3, _) => "2",
            _ => "0",
        };
        let tiles = (0..columns * rows).map(tile).collect::<Vec<_>>().join(",");
        let image = checkout("levels/foundry/tiles/foundry.png");
        let size = format!(r#"tilewidth="{side}" tileheight="{side}""#);
        let map = format!(
            r#"<map orientation="orthogonal" width="{columns}" height="{rows}" {size}>
              <tileset firstgid="1" {size}><image source={image:?}/>
                <tile id="0" type="solid"/><tile id="1" type="breakable"/></tileset>
              <layer width="{columns}" height="{rows}"><data encoding="csv">{tiles}</data></layer>
              <objectgroup><object type="player" x="40" y="{}"/></objectgroup></map>"#,
            96 - side
        );
        let path = format!("{}/blocks_{side}.tmx", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, map).unwrap();

        let mut play = Play::new(&level_file(&path));
        let world = play.run("1 B,30 -").0.parts().1;
        let holes: Vec<_> = world.terrain().patches().iter().map(|it| it.cells.rect()).collect();
        assert_eq!(holes, [Rect::px(96, (84 - side) / side * side, side, side)]);
    }
}

#[test]
fn every_walker_of_a_crowd_moves() {
    let mut session = Session::<Foundry>::new(
        pack(FOLDER, &level_file("tests/rom/levels/foundry_crowd.tmx")).unwrap(),
    );
    let mut places = |replay: &str| {
        session.play(&replay.parse().unwrap());
        let (game, world) = session.simulation_mut().parts();
        let walkers = world.bodies().filter(|&body| game.label(body).kind() == "walker");
        Vec::from_iter(walkers.map(|body| body.centre()))
    };
    let (before, after) = (places("1 -"), places("9 -"));
    assert!(before.len() > 120 && before.iter().zip(&after).all(|(a, b)| a != b));
}

#[test]
fn the_exit_restarts_a_crowded_level_with_the_same_ids_and_no_dropped_frame() {
    let replay: Replay = "200 -\n60 Left\n500 -".parse().unwrap();
    for level in ["tests/rom/levels/foundry_heap.tmx", "tests/rom/levels/foundry_crowd.tmx"] {
        let mut play = Play::new(&level_file(level));
        let (start, kinds) = (play.feet(), play.kinds());
        assert!(kinds.len() >= 128);
        assert_eq!(play.run("200 -,60 Left").scene(), "cleared");
        assert_eq!((play.run("500 -").feet(), play.kinds()), (start, kinds));

        let built = Built::<Foundry>::new(FOLDER, &level_file(level)).unwrap();
        assert_eq!(built.verify(&replay).unwrap().1.dropped(), [0; 0], "in {level}");
    }
}
