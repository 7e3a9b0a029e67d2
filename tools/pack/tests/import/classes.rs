//! Classes from other files, properties that name things, and the classes in Tiled's lists.

use destructure_engine::assets::LevelId;
use destructure_engine::level::Level;
use destructure_pack::{Compiler, Project, Start, platform};
use serde_json::{Value, json};

use crate::project::{STAGE, game_with};
use crate::support::{Folder, Outcome, Tmx, assert_says, object, properties};

const KIT: &str = "classes_from = [\"kit\"]\n";

/// A map with a floor, a start, these objects and these properties of its own.
fn map(objects: &str, own: &str) -> String {
    let start = object(r#"id="1" class="player" name="Home""#, [8, 48, 0, 0], "");
    let map = Tmx::new(4, 4).layer("collision", ".... .... .... aaaa");
    map.objects("things", &(start + objects))
        .text("../")
        .replace("</map>", &(properties(own) + "</map>"))
}

fn thing(class: &str, pairs: &str) -> String {
    object(&format!(r#"id="2" class="{class}""#), [32, 32, 16, 16], &properties(pairs))
}

/// The one level of a project, which is `a`.
fn level(outcome: &Outcome) -> Level {
    Level::open(&outcome.pack(), LevelId::named("a")).unwrap()
}

#[test]
fn listed_files_and_the_project_each_add_to_a_class() {
    let folder = Folder::new();
    folder
        .write("springs/classes.toml", "format = 1\n[classes]\nspring = { force = 3, wet = true }");
    folder.write("assets/a.tmx", map(&thing("Spring", "remember=yes returns=2.0"), ""));
    let manifest = "classes_from = ['kit', 'springs\\classes.toml']\n[classes.spring]\nforce = 5";
    let outcome = folder.project(manifest).unwrap();
    assert_eq!(outcome.warnings, "");
    assert!(outcome.build.inputs.contains(&folder.path("springs/classes.toml")));

    let spring = level(&outcome).objects_of("spring").next().unwrap();
    assert_eq!((spring.get("force"), spring.get("wet")), (Some(5), Some(true)));
    assert_eq!((spring.get("remember"), spring.get("returns")), (Some(true), Some(2)));
}

#[test]
fn a_fault_in_a_listed_file_names_it() {
    let folder = Folder::new();
    let fault = || folder.project("classes_from = ['more.toml']").unwrap_err();
    assert_says(&fault(), &["Destructure.toml: `classes_from`: more.toml: there is no such file"]);
    folder.write("more.toml", "[classes]\nspring = { force = 'much' }");
    assert_says(&fault(), &["more.toml: `classes.spring.force`: ", "`reference`", "`flag`"]);
}

#[test]
fn a_declared_reference_may_name_an_object_of_its_own_map() {
    let door =
        |pairs| Folder::new().write("assets/a.tmx", map(&thing("door", pairs), "")).project(KIT);
    for pairs in ["to=home", "to=#1", "to=a#Home"] {
        let level = level(&door(pairs).unwrap());
        let [player, door] = ["player", "door"].map(|it| level.objects_of(it).next().unwrap());
        assert_eq!(door.reference("to"), player.stable_id(), "{pairs}");
    }
    assert_eq!(door("to=").unwrap().warnings, "");
    assert_says(&door("to=moon#1").unwrap().warnings, &["object 2", "no level `moon`"]);
    assert_says(&door("to=true").unwrap_err(), &["`to`", "`cave#door`"]);
}

#[test]
fn a_name_arrives_as_the_pack_has_it_or_is_a_warning() {
    let folder = game_with(&thing("npc", "sprite=Hero/die node=Hello flag=Met"));
    folder.edit(STAGE, "</map>", &(properties("look=blob/swey") + "</map>"));
    folder.edit("game/assets/sprites/hero.toml", "die", "Die");
    let classes =
        "classes_from = ['kit']\nclasses.npc.flag = 'flag'\nclasses.level.look = 'sprite'\n[words]";
    folder.write("game/Destructure.toml", format!("format = 1\n{classes}\nmur = 'solid'"));
    let outcome = folder.game(&Compiler::new(), &Start::Level("stage 1".into())).unwrap();

    let texts =
        ["sprite", "node", "flag"].map(|name| outcome.only("npc").get::<&str>(name).unwrap());
    assert_eq!(texts, ["hero/Die", "Hello", "Met"]);
    let parts = [
        "object 2 at 32,32: `node` names no node of this game: `Hello`",
        "Stage 1.tmx: the level's properties: `look` names no sprite",
        "did you mean `blob/sway`?",
    ];
    assert_says(&outcome.warnings, &parts);
    assert_eq!(outcome.build.warnings.len(), 2);
}

#[test]
fn a_map_with_no_properties_has_its_classes_defaults() {
    let outcome =
        Folder::new().write("assets/a.tmx", map("", "")).project("classes.level.par = 30").unwrap();
    assert_eq!(level(&outcome).objects_of("level").next().unwrap().get("par"), Some(30));
}

#[test]
fn the_kit_takes_nothing_from_a_strangers_map() {
    let at = |attributes, x, pairs| object(attributes, [x, 32, 16, 16], &properties(pairs));
    let things = [
        at(r#"class="Door" name="start""#, 0, "to=true"),
        at(r#"class="Plate""#, 16, "solid=true mass=heavy"),
        at(r#"class="Pickup""#, 32, "amount=lots sprite=false"),
        at(r#"class="crate""#, 32, "remember=always"),
    ];
    let map = Tmx::new(4, 4)
        .layer("collision", ".... .... .... aaaa")
        .objects("things", &things.concat())
        .objects("walls", &at(r#"name="gate""#, 48, ""));
    let folder = Folder::new();
    folder.write(
        "a.tmx",
        map.text("").replace("</map>", &(properties("dark=very music=true") + "</map>")),
    );

    let [plain, with_kit] = ["", KIT].map(|it| folder.try_level_under(it, "a.tmx", None).unwrap());
    assert!(plain.cells().contains("..##..##"));
    assert_eq!((with_kit.cells(), with_kit.feet()), (plain.cells(), [8, 48]));
    assert_eq!(with_kit.only("pickup").get("amount"), Some(1));
    assert_says(&with_kit.warnings, &["`dark` of a `level` is \"very\", and is left out"]);
}

fn tiled(classes: &str, old: &str) -> Option<String> {
    let manifest = format!("format = 1\nassets = 'art/maps'\n{KIT}[classes]\n{classes}");
    platform::tiled_project(&Project::parse(&manifest, "game").unwrap(), old).unwrap()
}

fn named<'a>(list: &'a mut Value, name: &str) -> &'a mut Value {
    list.as_array_mut().unwrap().iter_mut().find(|it| it["name"] == name).unwrap()
}

#[test]
fn a_tiled_project_offers_every_class() {
    let text = tiled("big_star = { worth = 5, spin_rate = 1.0 }", "").unwrap();
    let mut file: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(file["folders"], json!(["art/maps"]));
    let types = &mut file["propertyTypes"];
    assert!(types.as_array().unwrap().iter().zip(1..).all(|(it, id)| it["id"] == id));
    for (class, usage) in
        [("crate", "object"), ("door", "object"), ("level", "map"), ("oneway", "tile")]
    {
        assert!(
            named(types, class)["useAs"].as_array().unwrap().contains(&json!(usage)),
            "{class}"
        );
    }
    let members = &mut named(types, "big_star")["members"];
    assert_eq!(*named(members, "worth"), json!({ "name": "worth", "type": "int", "value": 5 }));
    assert_eq!(named(members, "spin_rate")["type"], "float");
    assert_eq!(named(members, "remember")["type"], "bool");
}

#[test]
fn updating_a_tiled_project_keeps_what_is_the_users() {
    let before = "star = { worth = 5, spin = 1.0 }";
    let mut file: Value = serde_json::from_str(&tiled(before, "").unwrap()).unwrap();
    (file["commands"], file["folders"]) = (json!([{ "name": "Play" }]), json!(["."]));
    let types = &mut file["propertyTypes"];
    types.as_array_mut().unwrap().push(json!({ "id": 90, "name": "Mood", "type": "enum" }));
    *named(&mut named(types, "door")["members"], "to") =
        json!({ "name": "to", "type": "object", "value": 0 });
    let star = named(types, "star");
    (star["name"], star["color"]) = (json!("Star"), json!("#ff123456"));
    named(&mut star["members"], "spin")["value"] = json!(1);
    star["members"].as_array_mut().unwrap().push(json!({ "name": "note", "type": "string" }));
    assert_eq!(tiled(before, &file.to_string()), None);

    let text = tiled("star = { worth = 6, spin = 1.0 }\nmoon = {}\nmood = {}", &file.to_string());
    let mut updated: Value = serde_json::from_str(&text.unwrap()).unwrap();
    let moon = updated["propertyTypes"].as_array_mut().unwrap().pop().unwrap();
    assert_eq!((&moon["name"], &moon["id"]), (&json!("moon"), &json!(91)));
    named(&mut named(&mut file["propertyTypes"], "Star")["members"], "worth")["value"] = json!(6);
    assert_eq!(updated, file);
}
