//! Worlds of several levels: their places, their starts, stable ids and references.

use destructure_engine::assets::{AssetId, LevelId, Pack};
use destructure_engine::level::{Level, Object, ObjectId, Placement, Tile};
use destructure_engine::math::{Rect, pixel};
use destructure_format::{
    ObjectsWriter, Site, WorldError, WorldsWriter, sketch, sketch_world, stable_id,
};
use destructure_pack::{Compiler, Project, Start, platform};
use serde_json::{Value, json};

use crate::support::{Folder, Outcome, Tmx, assert_says, object, properties, tiles};

/// An LDtk level of 64×64 px with a floor.
fn ldtk_level(name: &str, [x, y]: [i64; 2], entities: &[Value]) -> Value {
    let layer = |name, uid| json!({ "__identifier": name, "__cWid": 4, "__cHei": 4, "__gridSize": 16, "layerDefUid": uid });
    let (mut things, mut ground) = (layer("Entities", 1), layer("Collisions", 2));
    things["entityInstances"] = entities.into();
    ground["intGridCsv"] = (0..16).map(|cell| i32::from(cell >= 12)).collect();
    json!({
        "identifier": name, "iid": format!("iid-{name}"), "worldX": x, "worldY": y,
        "pxWid": 64, "pxHei": 64, "layerInstances": [things, ground],
    })
}

fn entity(class: &str, iid: &str, x: i32) -> Value {
    json!({ "__identifier": class, "iid": iid, "px": [x, 32], "width": 16, "height": 16 })
}

fn linked(mut entity: Value, iid: &str) -> Value {
    let field =
        json!({ "__identifier": "to", "__type": "EntityRef", "__value": { "entityIid": iid } });
    entity["fieldInstances"] = json!([field]);
    entity
}

fn ldtk_text(mut project: Value) -> String {
    let ground = json!({ "uid": 2, "intGridValues": [{ "value": 1, "color": "#808080" }] });
    project["defs"] = json!({ "layers": [{ "uid": 1 }, ground], "tilesets": [] });
    project.to_string()
}

fn ldtk(layout: &str, levels: &[Value]) -> Outcome {
    let text = ldtk_text(json!({ "worldLayout": layout, "levels": levels }));
    Folder::new().write("a.ldtk", text).level("a.ldtk")
}

/// A Tiled map of 64×64 px with a floor.
fn room(objects: &str) -> Tmx {
    Tmx::new(4, 4).layer("collision", ".... .... .... aaaa").objects("things", objects)
}

fn thing(id: u32, class: &str, name: &str, pairs: &str) -> String {
    let attributes = format!(r#"id="{id}" class="{class}" name="{name}""#);
    object(&attributes, [16, 32, 16, 16], &properties(pairs))
}

const CAVES: &str = "assets/caves.world";

/// `west`, and to its right `east`, which has the start. The folder is a project too.
fn caves(west: &str) -> Folder {
    let folder = Folder::new();
    let east = thing(1, "player", "", "") + &thing(7, "exit", "Back door", "");
    let maps = json!([
        { "fileName": "West.tmx", "x": -64, "y": 32, "width": 999, "height": 1 },
        { "fileName": "deep\\east.tmx", "x": 0, "y": 16 },
    ]);
    folder.write("assets/West.tmx", room(west).text("../"));
    folder.write("assets/deep/east.tmx", room(&east).text("../../"));
    folder.write(CAVES, json!({ "maps": maps, "type": "world" }).to_string());
    folder
}

fn level(pack: &Pack, name: &str) -> Level {
    Level::open(pack, LevelId::named(name)).unwrap()
}

fn first(pack: &Pack, name: &str, class: &str) -> Object {
    level(pack, name).objects_of(class).next().unwrap()
}

/// A level's corner, and its neighbours.
fn site(pack: &Pack, name: &str) -> String {
    let here = Placement::of(pack, LevelId::named(name)).unwrap();
    let names = here.neighbours().map(|it| format!(" {}", pack.name(it.level()).unwrap()));
    let corner = here.rect().min;
    format!("{},{}:{}", pixel(corner.x), pixel(corner.y), String::from_iter(names))
}

#[test]
fn free_levels_keep_their_places_and_touch_only_at_their_own_depth() {
    let mut cellar = ldtk_level("Cellar", [-64, -10], &[]);
    cellar["worldDepth"] = (-1).into();
    let levels = [
        ldtk_level("A", [-64, -10], &[]),
        ldtk_level("B", [0, 20], &[entity("Player", "p", 16)]),
        ldtk_level("Far", [65, 20], &[]),
        cellar,
    ];
    for layout in ["Free", "GridVania"] {
        let outcome = ldtk(layout, &levels);
        let pack = outcome.pack();
        let sites = ["A", "B", "Far", "Cellar"].map(|name| site(&pack, name));
        assert_eq!(sites, ["0,0: B", "64,30: A", "129,30:", "0,0:"]);
        assert_eq!(Placement::of(&pack, LevelId::named("Cellar")).unwrap().depth(), -1);
        assert_eq!((outcome.build.start.as_deref(), &*outcome.warnings), (Some("B"), ""));
        assert!(outcome.build.assets.iter().all(|it| it.kind != "index"));
    }
}

#[test]
fn linear_levels_lie_end_to_end() {
    let levels = ["A", "B", "C"].map(|name| ldtk_level(name, [-1, -1], &[]));
    assert_eq!(site(&ldtk("LinearHorizontal", &levels).pack(), "B"), "64,0: A C");
    assert_eq!(site(&ldtk("LinearVertical", &levels).pack(), "C"), "0,128: B");
    // It has no layout, and its second level is in a file of its own.
    assert_eq!(site(&Folder::new().level("ldtk/world.ldtk").pack(), "Second_room"), "64,0: First");
}

#[test]
fn worlds_of_one_project_do_not_touch_but_refer_to_each_other() {
    let world = |name, entities: &[Value]| {
        let mut level = ldtk_level("A", [0, 0], entities);
        level["iid"] = json!(name);
        json!({ "identifier": name, "worldLayout": "Free", "levels": [level] })
    };
    let worlds = [
        world("Sky", &[entity("Exit", "out", 0)]),
        world("Sea", &[linked(entity("Player", "p", 16), "out")]),
    ];
    let text = ldtk_text(json!({ "worldLayout": null, "levels": [], "worlds": worlds }));
    let outcome = Folder::new().write("a.ldtk", text).level("a.ldtk");
    let pack = outcome.pack();
    assert_eq!([site(&pack, "Sky/A"), site(&pack, "Sea/A")], ["0,0:"; 2]);
    assert_eq!((platform::worlds(&outcome.build).len(), &*outcome.warnings), (2, ""));

    let player = outcome.only("player");
    assert_eq!(player.get("to"), Some("out"));
    let (there, exit) = Level::find(&pack, player.reference("to").unwrap()).unwrap();
    assert_eq!((there.id(), exit.class()), (LevelId::named("Sky/A"), "exit"));
}

#[test]
fn one_level_is_no_world() {
    let outcome = ldtk("Free", &[ldtk_level("A", [0, 0], &[])]);
    assert!(Placement::of(&outcome.pack(), LevelId::named("A")).is_none());
    assert_says(&outcome.warnings, &["no start is marked, so"]);
}

#[test]
fn a_world_too_large_for_the_engine_is_not_joined() {
    for far in [500_000, i64::MAX] {
        let outcome =
            ldtk("Free", &[ldtk_level("A", [-9, 0], &[]), ldtk_level("B", [far, 0], &[])]);
        assert_says(&outcome.warnings, &["a.ldtk: the world `a` is ", "limit of 500000"]);
        assert!(Placement::of(&outcome.pack(), LevelId::named("A")).is_none());
    }
}

#[test]
fn only_the_surest_start_is_asked_about() {
    let mut shaft = ldtk_level("Shaft", [64, 0], &[entity("SlimeSpawn", "s", 0)]);
    shaft["layerInstances"][1]["intGridCsv"] = json!(vec![0; 16]);
    let mut rock = ldtk_level("Rock", [128, 0], &[]);
    rock["layerInstances"][1]["intGridCsv"] = json!(vec![1; 16]);
    let home = ldtk_level("Home", [0, 0], &[entity("Player", "p", 16)]);

    let outcome = ldtk("Free", &[rock.clone(), shaft, home]);
    assert_eq!(outcome.build.start.as_deref(), Some("Home"));
    assert!(!outcome.warnings.contains("start"), "{}", outcome.warnings);
    for (name, tile) in [("Shaft", Tile::EMPTY), ("Rock", Tile::SOLID)] {
        let level = level(&outcome.pack(), name);
        assert_eq!(tiles(&level).concat(), [tile; 64]);
        assert_eq!(level.objects_of("player").count(), 1);
    }

    let outcome = ldtk("Free", &[ldtk_level("A", [0, 0], &[]), rock]);
    assert_eq!(outcome.build.warnings.len(), 1);
    assert_says(&outcome.warnings, &["a.ldtk: level `A`: no start is marked in any level"]);
}

#[test]
fn a_shafts_backdrop_is_not_taken_for_ground() {
    let folder = caves("");
    let walls = "b..b b..b b..b b..b";
    let beside_collision =
        Tmx::new(4, 4).layer("vines", walls).gids(r#"name="collision""#, "", &[0; 16]);
    for shaft in [beside_collision, Tmx::new(4, 4).layer("background", walls)] {
        let outcome = folder.write("assets/West.tmx", shaft.text("../")).level(CAVES);
        assert_eq!(tiles(&level(&outcome.pack(), "west")).concat(), [Tile::EMPTY; 64]);
        assert_eq!(outcome.warnings, "");
    }
}

#[test]
fn deleting_or_reordering_entities_keeps_the_others_ids() {
    let ids = |entities: &[Value]| {
        let pack = ldtk("Free", &[ldtk_level("A", [0, 0], entities)]).pack();
        ["crate", "ball"].map(|class| first(&pack, "A", class).stable_id().unwrap())
    };
    let mut all = [entity("Walker", "w", 0), entity("Crate", "c", 16), entity("Ball", "b", 32)];
    for _ in ["with iids", "from before there were any"] {
        let [_, one, other] = all.clone();
        assert_eq!(ids(&all), ids(&[other, one]));
        all.iter_mut().for_each(|entity| entity["iid"] = Value::Null);
    }
}

/// Players' saves hold these.
#[test]
fn stable_ids_never_change() {
    let bits = |it: Object| it.stable_id().unwrap().to_bits();
    let pack = ldtk("Free", &[ldtk_level("A", [0, 0], &[entity("Crate", "c", 16)])]).pack();
    assert_eq!(level(&pack, "A").stable_id().to_bits(), 0xE292_72D7);
    assert_eq!(bits(first(&pack, "A", "crate")), 0xE60C_2C52);

    let unnumbered = object(r#"class="Ball""#, [8, 24, 8, 8], "");
    let folder = caves(&unnumbered.repeat(2));
    for outcome in [folder.level(CAVES), folder.project("").unwrap()] {
        let pack = outcome.pack();
        assert_eq!(level(&pack, "west").stable_id().to_bits(), 0xEAE9_49AE);
        assert_eq!(bits(first(&pack, "east", "exit")), 0x91DA_DB8E);
        let balls = Vec::from_iter(level(&pack, "west").objects_of("ball").map(bits));
        assert_eq!(balls, [0x52C1_AE34, 0xD695_1505]);
    }
}

#[test]
fn two_ids_with_one_hash_are_a_warning_that_names_both() {
    assert_eq!(stable_id("costarring"), stable_id("liquid"));
    let levels = [
        ldtk_level("A", [0, 0], &[entity("Player", "costarring", 16)]),
        ldtk_level("B", [64, 0], &[entity("Crate", "liquid", 32)]),
    ];
    let parts = ["level `B`: layer `Entities`, object 1 at 32,32: ", "at 16,32 in `A`", "anew"];
    assert_says(&ldtk("Free", &levels).warnings, &parts);
}

#[test]
fn an_ldtk_reference_is_a_number_in_its_level_and_a_warning_if_its_entity_is_gone() {
    let entities = [linked(entity("Player", "p", 16), "c"), linked(entity("Crate", "c", 32), "x")];
    let outcome = ldtk("Free", &[ldtk_level("A", [0, 0], &entities)]);
    let (player, other) = (outcome.only("player"), outcome.only("crate"));
    assert_eq!((player.get("to"), player.reference("to")), (Some(2), other.stable_id()));
    assert_eq!(other.reference("to"), None);
    assert_says(&outcome.warnings, &["object 2 at 32,32: `to` leads nowhere"]);
}

#[test]
fn a_tiled_world_places_its_maps_bare_or_in_a_project() {
    let folder = caves("");
    for outcome in [folder.level(CAVES), folder.project("").unwrap()] {
        let pack = outcome.pack();
        assert_eq!([site(&pack, "west"), site(&pack, "east")], ["0,16: east", "64,0: west"]);
        let west = Placement::of(&pack, LevelId::named("west")).unwrap();
        assert_eq!((west.rect(), &*outcome.warnings), (Rect::px(0, 16, 64, 64), ""));
        assert!(outcome.build.inputs.contains(&folder.path(CAVES)));
    }
    assert_eq!(folder.level(CAVES).build.start.as_deref(), Some("east"));
    assert!(Start::is_level_file("Caves.WORLD".as_ref()));
}

#[test]
fn patterns_place_maps_by_their_names() {
    let folder = Folder::new();
    for name in ["m_-1_0.tmx", "m_0_0.tmx", "m_0_1.tmx", "m_5_5.tmx.bak"] {
        folder.write(name, room(&thing(1, "player", "", "")).text(""));
    }
    let world = json!({
        "maps": [{ "fileName": "m_0_1.tmx", "x": 10, "y": 500 }],
        "patterns": [
            { "regexp": "m_(" },
            { "regexp": r"m_(-?\d+)_(\d+)\.tmx", "multiplierX": 64, "multiplierY": 64, "offsetX": 10 },
        ],
    });
    let outcome = folder.write("a.world", world.to_string()).level("a.world");
    let sites = ["m_-1_0", "m_0_0", "m_0_1"].map(|name| site(&outcome.pack(), name));
    assert_eq!(sites, ["0,0: m_0_0", "64,0: m_-1_0", "64,500:"]);
    assert_eq!((outcome.build.levels.len(), outcome.build.warnings.len()), (3, 1));
    assert_says(&outcome.warnings, &["a.world: pattern 1: `m_(` places no map"]);
}

#[test]
fn an_infinite_map_is_placed_by_its_origin() {
    let folder = caves("");
    folder.edit("assets/West.tmx", "<map ", r#"<map infinite="1" "#);
    // It is cropped to its floor, which is 48 px down.
    assert_eq!(site(&folder.level(CAVES).pack(), "west"), "0,64: east");
}

#[test]
fn a_project_builds_whatever_is_wrong_with_its_worlds() {
    let folder = caves("");
    let maps = ["West.tmx", "gone.tmx", "../outside.tmx", "../plain.png", "spare.tmx"];
    let maps = maps.map(|name| json!({ "fileName": name }));
    folder.write("outside.tmx", room("").text("")).write("assets/spare.tmx", room("").text("../"));
    folder.write("assets/more.world", json!({ "maps": maps }).to_string());
    folder.write("assets/broken.world", "{\n\"maps\": 3}").write("assets/zero.world", [0; 4]);
    let outcome = folder.write("assets/empty.world", "{}").project("").unwrap();
    let parts = [
        "broken.world: line 2: this is not what Tiled writes",
        "empty.world: this world has no maps (so the world is left out)",
        "zero.world: ",
        "more.world: the map assets/West.tmx already has a place in assets/caves.world",
        "gone.tmx is missing",
        "outside.tmx is not among the game's levels",
        "plain.png is not a Tiled map",
    ];
    assert_says(&outcome.warnings, &parts);
    assert_eq!(
        [site(&outcome.pack(), "west"), site(&outcome.pack(), "spare")],
        ["0,16: east", "0,0:"]
    );
    assert_says(&folder.try_level("assets/broken.world", None).unwrap_err(), &["line 2"]);
}

#[test]
fn text_refers_to_an_object_of_another_map_by_name_or_id() {
    let pairs = "a=East#back_door b=east#7 c=east#bak_door d=eats#7 e=#ff0000 f=route#66";
    let outcome = caves(&thing(3, "exit", "", pairs)).level(CAVES);
    let pack = outcome.pack();
    let (door, back) = (first(&pack, "west", "exit"), first(&pack, "east", "exit").stable_id());
    assert_eq!(Vec::from_iter(door.references().map(Some)), [back; 2]);
    assert_eq!((door.get("b"), door.reference("b")), (Some("east#7"), back));
    // Its references have lengthened the door, and the index knows.
    let player = first(&pack, "west", "player").stable_id().unwrap();
    assert!(Level::find(&pack, player).unwrap().1.is("player"));

    let place = "West.tmx: layer `things`, object 3 at 16,32: `c` leads nowhere";
    assert_says(&outcome.warnings, &[place, "mean `Back door`?", "`eats`", "mean `east`?"]);
    assert_eq!(outcome.build.warnings.len(), 2);
}

#[test]
fn a_named_level_is_taken_alone_unless_its_world_is_to_be_played() {
    let folder = caves(&thing(3, "exit", "", "to=east#7"));
    let alone = folder.try_level(CAVES, Some("West")).unwrap();
    assert_eq!((alone.build.levels.len(), platform::worlds(&alone.build).len()), (1, 0));
    assert!(!alone.warnings.contains("nowhere"), "{}", alone.warnings);
    assert_says(&folder.try_level(CAVES, Some("north")).unwrap_err(), &["`west`, `east`"]);

    let play = || {
        let start = Start::File { path: folder.path(CAVES), level: Some("West".into()) };
        let project = Project::parse("format = 1", folder.path("game/src")).unwrap();
        platform::with_whole_world(Compiler::new()).build(&project, &start).unwrap()
    };
    assert_eq!((play().start.as_deref(), play().levels.len()), (Some("west"), 2));
    folder.write("assets/deep/east.tmx", "<map");
    assert_says(&format!("{:?}", play().warnings), &["east.tmx", "`West` is played alone"]);
}

#[test]
fn thousands_of_sketches_make_a_world() {
    let names = Vec::from_iter((0..4096).map(|number| number.to_string()));
    let levels = names
        .iter()
        .zip(0..)
        .map(|(name, n)| (&**name, [n % 64, n / 64].map(|it| it * 32), sketch("pc ##")));
    let pack = sketch_world(levels).open();
    assert_eq!(site(&pack, "65"), "32,32: 0 1 2 64 66 128 129 130");
    let (level, object) = Level::find(&pack, stable_id("4000#2")).unwrap();
    assert_eq!((level.id().key(), object.class()), (LevelId::named("4000").key(), "crate"));
}

/// The layouts that `docs/formats.md` gives.
#[test]
fn the_indexes_keep_their_layouts() {
    let words = |record: Option<Vec<u8>>| {
        Vec::from_iter(record.unwrap().as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)))
    };
    let [a, b] = ["a", "b"].map(LevelId::named);
    let (low, high) = if a.key() < b.key() { (a, b) } else { (b, a) };
    let mut worlds = WorldsWriter::default();
    let site = |level, corner| Site { level, corner, size: [16, 8], depth: -1 };
    assert_eq!(worlds.add(&[site(high, [-16, 4]), site(low, [0, 0])]), Ok([32, 12]));
    let rows = [[low.key(), 0, !0, 16, 0, 32, 8, 0, 1], [high.key(), 0, !0, 0, 4, 16, 12, 1, 2]];
    assert_eq!(words(worlds.finish()), [&[2], rows.as_flattened(), &[1, 0]].concat());

    let mut objects = ObjectsWriter::default();
    for (id, offset) in [(9, 0), (5, 40), (9, 80)] {
        objects.add(ObjectId::from_bits(id).unwrap(), a, offset);
    }
    assert_eq!(words(objects.finish()), [2, 5, a.key(), 40, 9, a.key(), 0]);
}

#[test]
fn a_heap_of_levels_is_refused_before_its_neighbours_fill_the_memory() {
    let site = Site { level: LevelId::named("a"), corner: [0; 2], size: [8; 2], depth: 0 };
    assert_eq!(WorldsWriter::default().add(&vec![site; 100_000]), Err(WorldError::TooCrowded));
}
