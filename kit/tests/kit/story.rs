//! The `Story` plug-in, played on the desktop. `SCREENSHOTS=folder` saves what it shows.

use std::env;
use std::path::Path;

use destructure_desktop::Session;
use destructure_engine::assets::{CommandId, FlagId, LanguageId, NodeId};
use destructure_engine::input;
use destructure_kit::prelude::*;

use crate::project::{example, pack_with};

const SAID: FlagId = FlagId::named("said");

#[derive(Default, State, Plugin)]
struct Village {
    asker: Asker,
    story: Story,
}

impl Rules for Village {
    type Bodies = Bodies<16>;
    const NAME: &str = "Village";
    const START: LevelId = LevelId::named("meadow");
    const PLAYERS: usize = 2;
}

/// L starts the story, and `<<say 2>>` sets `$said`.
#[derive(Default, State)]
struct Asker;

impl Plugin for Asker {
    fn input(&mut self, cx: &mut Play) {
        if cx.pad().held(Button::L) {
            cx.talk(NodeId::named("Start"));
        }
    }

    fn receive(&mut self, cx: &mut Play, message: &Message) {
        if let Message::Command(command) = message
            && command.id() == CommandId::named("say")
        {
            cx.progress.set(SAID, command.number(0).unwrap());
        }
    }
}

/// The examples' art, with a story of one node. The hero sits for the portrait.
fn pack(body: &str) -> Pack {
    pack_with(&[
        ("sprites/portraits.png", &example("sprites/hero.png")),
        ("sprites/portraits.toml", b"frame = [32, 32]\nformat = 1\nanimations.elder.frames = [0]"),
        ("story/a.yarn", format!("title: Start\n---\n{body}\n===").as_bytes()),
        ("story/a.csv", "English,Français\nElder,Ancien\nHello.,Bonjour.".as_bytes()),
    ])
}

struct Player(Session<Stage<Village>>);

impl Player {
    /// One who has just begun the story.
    fn of(body: &str) -> Self {
        let mut player = Self(Session::new(pack(body)));
        player.wait(60).press(Button::L);
        player
    }

    fn stage(&self) -> &Stage<Village> {
        self.0.simulation().game()
    }

    fn hold(&mut self, buttons: impl Into<Buttons>, ticks: u32) -> &mut Self {
        let buttons = buttons.into();
        (0..ticks).for_each(|_| self.0.tick(buttons));
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(Buttons::default(), ticks)
    }

    fn press(&mut self, button: Button) -> &mut Self {
        self.hold(button, 1).wait(1)
    }

    fn is_talking(&self) -> bool {
        self.stage().plugins.story.is_running()
    }

    fn look(&mut self, name: &str) -> Vec<u32> {
        if let Some(folder) = env::var_os("SCREENSHOTS") {
            self.0.picture().save(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
        self.0.picture().pixels().to_vec()
    }
}

#[test]
fn play_stands_still_while_a_line_is_read_and_a_choice_is_made() {
    let mut player = Player::of(
        "Elder: Welcome, [highlight]stranger[/]. The road east is closed. Will you stay?\n\
         -> Gladly\n  <<say 1>>\n-> Never <<if false>>\n-> I must go on\n  <<say 2>>\n\
         <<set $heard to $said>>",
    );
    let (clock, place) = (player.stage().clock(), player.stage().hero.centre());
    // The first press hurries the line, and the second passes it.
    let line = player.press(Button::A).hold(Button::Right, 15).look("line");
    assert_ne!(player.press(Button::A).wait(20).look("choice"), line);
    player.press(Button::B).press(Button::Down);
    assert_eq!(player.stage().clock(), clock);

    assert!(!player.press(Button::A).wait(2).is_talking());
    assert_eq!(player.stage().progress.get(FlagId::named("heard")), 2);
    assert!(player.stage().clock() > clock);
    assert_eq!(player.stage().hero.centre(), place, "the last press is not a jump");
}

#[test]
fn a_long_choice_scrolls_to_its_last_option() {
    let options: String = (1..=9).map(|it| format!("-> Number {it}\n  <<say {it}>>\n")).collect();
    let mut player = Player::of(&format!("Pip: Which?\n{options}"));
    player.wait(10).press(Button::A).press(Button::A).wait(20).press(Button::Up).look("long");
    assert_eq!(player.press(Button::A).stage().progress.get(SAID), 9);
}

#[test]
fn in_a_cutscene_the_world_runs_and_the_player_has_no_control() {
    let mut player = Player::of("<<wait 1>>\n<<walk 24>>\n<<say 1>>\n<<walk -9999>>");
    let (clock, start) = (player.stage().clock(), player.stage().hero.centre());
    player.hold(Buttons::from(Button::Left).with(Button::A).with(Button::L), 55);
    assert_eq!((player.stage().clock(), player.stage().hero.centre()), (clock + 55, start));

    let arrived = (0..100).any(|_| player.wait(1).stage().progress.is_set(SAID));
    let walked = player.stage().hero.centre().x - start.x;
    assert!(arrived && (px(24)..px(28)).contains(&walked), "{walked}");
    assert!(!player.wait(150).is_talking(), "a wall ends a walk, and asking again queues nothing");
}

#[test]
fn a_line_follows_the_language_while_it_shows() {
    let french = LanguageId::named("Français").into();
    let [mut early, mut late] = [(); 2].map(|()| Player::of("Elder: Hello."));
    early.0.simulation_mut().parts().0.style.language = french;
    // The cursor bobs with a period of 32 ticks.
    let english = late.wait(32).look("english");
    late.0.simulation_mut().parts().0.style.language = french;
    let changed = late.wait(32).look("french");
    assert!(changed != english && changed == early.wait(64).look("french"));
}

#[test]
fn a_node_that_is_edited_under_a_line_starts_again() {
    let mut player = Player::of("Elder: Hello.");
    player.wait(20).0.simulation_mut().set_pack(pack("<<say 7>>"));
    assert!(!player.wait(2).is_talking());
    assert_eq!(player.stage().progress.get(SAID), 7);
}

#[test]
fn a_cutscene_cannot_be_paused_and_its_commands_act() {
    let mut player = Player::of("<<wait 1>>\n<<heal>>\n<<shake 4 60>>\n<<wait 1>>");
    player.0.simulation_mut().parts().0.hero.health.lose(2);
    let still = player.wait(30).0.simulation().camera().view();
    assert_eq!((player.stage().can_pause(), player.stage().hero.health.left()), (false, 1));
    assert!((0..45).any(|_| player.wait(1).0.simulation().camera().view() != still));
    assert_eq!((player.wait(90).stage().can_pause(), player.stage().hero.health.left()), (true, 3));
}

#[test]
fn a_story_holds_every_hero_and_any_player_reads_on() {
    let mut player = Player::of("<<wait 1>>\nHello.");
    let second = |buttons: Buttons| Input::default().with(input::Player::Two, buttons);
    let places = |player: &Player| Vec::from_iter(player.stage().heroes().map(Hero::centre));
    player.0.tick(second(Button::Right.into()));
    let before = places(&player);
    (0..120).for_each(|_| player.0.tick(second(Button::Right.into())));
    assert!(before.len() == 2 && places(&player) == before && player.is_talking());
    player.0.tick(second(Button::A.into()));
    assert!(!player.wait(2).is_talking());
}
