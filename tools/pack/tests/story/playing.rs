use std::path::Path;

use destructure_engine::assets::{CommandId, FlagId, NodeId, SoundId, SpriteId};
use destructure_engine::state::Reader;
use destructure_engine::story::{Language, Script, Step, Variables};
use destructure_format::to_bytes;
use destructure_pack::{Animation, Compiler, Diagnostic, Image, Import, Importer, Sheet};

use crate::support::{Flags, Game, Player, YARN};

const START: NodeId = NodeId::named("Start");

fn play(body: &str, choices: &[usize]) -> Vec<String> {
    Player::default().play(&Game::of_body(body).pack(), "Start", choices)
}

#[test]
fn the_frozen_sample_plays_as_it_reads() {
    let (pack, mut player) = (Game::new(YARN).pack(), Player::default());
    let first = [
        "Elder| Welcome, [highlight]stranger[/].[pause 20] You have 3 coins.",
        "The café shuts at 12:30 #sharp.",
        "-> Buy boots / Leave",
        "run boots,2,two words,1",
        "Elder| That leaves 1 of 3, friend.",
    ];
    assert_eq!(player.play(&pack, "Elder", &[0]), first);
    assert_eq!(player.play(&pack, "Elder", &[0]), ["Elder| Back again?", "-> Leave", "wait 30"]);
    // Saves hold these ids.
    let kept = ["coins", "has_boots", "visited Elder", "once Elder 1"];
    assert_eq!(kept.map(|it| player.flags.get(FlagId::named(it))), [1, 1, 2, 1].map(Some));
    assert_eq!(player.flags.0.len(), kept.len());
}

#[test]
fn names_become_constants() {
    let constants =
        Game::new(YARN).with("story/a.csv", "English,Français").build().unwrap().constants();
    for constant in [
        "ELDER: NodeId = NodeId::named(\"Elder\")",
        "HAS_BOOTS: FlagId = FlagId::named(\"has_boots\")",
        "GIVE: CommandId",
        "FRANCAIS: LanguageId = LanguageId::named(\"Français\")",
    ] {
        assert!(constants.contains(constant), "{constants}");
    }
    assert!(!constants.contains("DataId"));
}

#[test]
fn options_nest_and_rejoin() {
    let body = "-> A\n\t-> A1\n\t\tone\n\n\t\tmore\n\t-> A2 <<once>>\n\t\t<<jump Start>>\n\tunder\n-> B\nafter";
    assert_eq!(play(body, &[1]), ["-> A / B", "after"]);
    let twice = ["-> A / B", "-> A1 / A2", "-> A / B", "-> A1", "one", "more", "under", "after"];
    assert_eq!(play(body, &[0, 1]), twice);
    assert_eq!(play("-> A <<if false>>\n  no\nafter", &[]), ["after"]);
    assert_eq!(
        play("<<if true>>\n-> A\n-> B\n  b\n<<else>>\nno\n<<endif>>", &[1]),
        ["-> A / B", "b"]
    );
    assert_eq!(play("-> A\n-> B\n\n-> C\n-> D", &[]), ["-> A / B", "-> C / D"]);
}

#[test]
fn escapes_and_markup_reach_the_engine() {
    for (written, shown) in [
        (r"a\: \{b\} \[c\] \\ \<<d>> \/\/e", r"a: {b} [[c] \ <<d>> //e"),
        ("[#ff8040]Hot[/highlight] #tag // note", "[#ff8040]Hot[/]"),
        ("Old Man:Hi: you", "Old Man| Hi: you"),
        (r"Listen:", "Listen:"),
        (r"one\ntwo {-7 / 2} <<if 1 < 2>>", "one\ntwo -3"),
    ] {
        assert_eq!(play(written, &[]), [shown]);
    }
}

#[test]
fn a_command_names_assets() {
    let pack = Game::of_body("<<ring bell -3>>").pack();
    let step = Script::start(&pack, START).unwrap().step(&pack, &mut Flags::default());
    let Step::Command(command) = step else { panic!("{step:?}") };
    assert_eq!(command.id(), CommandId::named("ring"));
    assert_eq!([0, 1].map(|it| command.asset(it)), [Some(SoundId::named("bell")), None]);
    assert_eq!([0, 1, 2].map(|it| command.number(it)), [None, Some(-3), None]);
}

#[test]
fn a_long_loop_takes_several_ticks_and_an_endless_one_ends() {
    let counted = play("<<set $n += 1>>\n<<if $n < 30>>\n<<jump Start>>\n<<endif>>\n{$n}", &[]);
    assert_eq!(counted, ["wait 1", "30"]);
    assert_eq!(play("<<if true>>\n<<jump Start>>\n<<endif>>", &[]), ["wait 1"; 120]);
}

#[test]
fn a_reload_rewords_restarts_or_ends_a_running_script() {
    let (pack, flags) = (Game::of_body("one\ntwo\n-> a").pack(), &mut Flags::default());
    let mut script = Script::start(&pack, START).unwrap();
    script.step(&pack, flags);
    let Step::Line(line) = script.step(&pack, flags) else { panic!() };
    assert_eq!(script.step(&pack, flags), Step::Choice);
    assert_eq!(Reader::new(&to_bytes(&script)).read(), Ok(script.clone()));

    let reworded = Game::of_body("one\nthe second\n-> a").pack();
    assert!(!script.is_outdated(&reworded));
    assert_eq!(line.text(&reworded, Language::default()).to_string(), "the second");
    assert_eq!(script.step(&reworded, flags), Step::Choice);

    let shorter = Game::of_body("<<wait 1>>").pack();
    assert!(script.is_outdated(&shorter));
    assert_eq!(line.text(&shorter, Language::default()).to_string(), "");
    assert_eq!(script.step(&shorter, flags), Step::Wait(60));

    assert_eq!(script.step(&Game::new("").pack(), flags), Step::End);
    assert_eq!(script.step(&pack, flags), Step::End);
}

/// Gives the sheet `portraits` for the file `a.faces`.
struct Faces;

impl Importer for Faces {
    fn accepts(&self, file: &Path) -> bool {
        file.ends_with("a.faces")
    }

    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic> {
        let frames = vec![Image { width: 8, height: 8, pixels: vec![[255; 4]; 64] }];
        let still =
            |name: &str| Animation { name: name.into(), steps: vec![(0, 1)], looping: false };
        let animations = vec![still("old_man"), still("sad")];
        import.add_sheet(Sheet { name: "portraits".into(), frames, origin: [0, 0], animations });
        Ok(())
    }
}

#[test]
fn a_line_has_its_tags_portrait_or_else_its_speakers() {
    let body = "Old Man: a\nOld Man: b #portrait:sad\nOld Man: c #portrait:sadd\nPip: d";
    let game = Game::of_body(body).with("a.faces", "");
    let build = game.build_with(&Compiler::new().with_importer(Faces)).unwrap();
    let pack = build.open().unwrap();
    let mut script = Script::start(&pack, START).unwrap();
    let portraits = [(); 4].map(|()| match script.step(&pack, &mut Flags::default()) {
        Step::Line(line) => line.portrait(&pack),
        other => panic!("{other:?}"),
    });
    let [own, sad] = ["portraits/old_man", "portraits/sad"].map(|it| Some(SpriteId::named(it)));
    assert_eq!(portraits, [own, sad, own, None]);
    let warning =
        "line 5: there is no sprite called `portraits/sadd`\n  help: did you mean `portraits/sad`?";
    assert!(matches!(&build.warnings[..], [it] if it.to_string().ends_with(warning)));
}

struct OwnYarn;

impl Importer for OwnYarn {
    fn accepts(&self, file: &Path) -> bool {
        file.extension().is_some_and(|it| it == "yarn")
    }

    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic> {
        import.add_data("own", Vec::new());
        Ok(())
    }
}

#[test]
fn a_game_with_other_uses_for_the_folder_still_builds() {
    let game = Game::of_body("<<detour Elsewhere>>")
        .with("story/scores.csv", "id,score\n1,2\n1,3")
        .with("story/cave.tmx", r#"<map width="30" height="20" tilewidth="8" tileheight="8"/>"#)
        .with("story/sketch.psd", "");
    let build = game.build_with(&Compiler::new().with_importer(OwnYarn)).unwrap();
    let has =
        |kind: &str, name: &str| build.assets.iter().any(|it| it.kind == kind && it.name == name);
    assert!(has("data", "own") && has("level", "cave"));
    assert!(!build.warnings.iter().any(|it| it.to_string().contains("sketch")));
    assert!(game.without("story/a.yarn").warnings().concat().contains("the tables are left out"));
}

#[test]
fn an_edit_gets_past_the_cache_and_the_files_are_watched() {
    let cache = tempfile::tempdir().unwrap();
    let compiler = Compiler::new().cache_in(cache.path());
    let mut game = Game::of_body("old").with("story/a.csv", "English,Latin");
    for word in ["old", "old", "new"] {
        game = game.with("story/a.yarn", format!("title: Start\n---\n{word}\n==="));
        let build = game.build_with(&compiler).unwrap();
        assert_eq!(Player::default().play(&build.open().unwrap(), "Start", &[]), [word]);
        assert!(
            ["a.yarn", "a.csv"].iter().all(|name| build.inputs.iter().any(|it| it.ends_with(name)))
        );
    }
}
