//! Large crates and balls drop no frame while their art is painted.

use destructure_desktop::Replay;
use destructure_pack::Start;
use destructure_rom_tests::{Built, checkout};
use foundry::Foundry;

/// A body's class, left, top, width and height.
type Body = (&'static str, [i32; 4]);

/// A pit 960 px wide and 640 deep, whose floor carries things to the left.
fn level(bodies: &[Body]) -> String {
    let row = |tile: &str| format!("1,1,1,{}1", format!("{tile},").repeat(56));
    let walls = format!("1,{}1,\n", "0,".repeat(58)).repeat(39);
    let objects = (2..).zip(bodies).map(|(id, (class, [x, y, width, height]))| {
        format!(r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    });
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="60" height="40" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="{}" width="128" height="16"/><tile id="0" type="solid"/>
<tile id="1" type="conveyor"><properties><property name="speed" type="float" value="-0.5"/></properties></tile>
</tileset>
<layer id="1" name="main" width="60" height="40"><data encoding="csv">{walls}{}</data></layer>
<objectgroup id="2" name="things"><object id="1" type="player" x="30" y="624"><point/></object>{}</objectgroup>
</map>"#,
        checkout("levels/foundry/sprites/ball.png").display(),
        row("2"),
        String::from_iter(objects),
    )
}

#[test]
fn they_appear_fall_squish_and_roll_with_no_dropped_frame() {
    // Twelve sizes each, which fall into view four at a time or all together.
    let stacked: [Body; 12] = std::array::from_fn(|it| {
        let it = it as i32;
        ("crate", [50 + it % 4 * 56, 100 + it / 4 * 56, 30 + 2 * it, 52 - it])
    });
    let abreast: [Body; 12] = std::array::from_fn(|it| {
        ("crate", [18 + 20 * it as i32, 200 - 4 * it as i32, 19, 20 + 4 * it as i32])
    });
    let scenes: [&[Body]; 8] = [
        &stacked,
        &abreast,
        &[("crate", [80, 500, 96, 96])],
        &[("crate", [60, 20, 256, 256])],
        &[("ball", [60, 20, 256, 256]), ("ball", [330, 20, 200, 200])],
        &[
            ("ball", [60, 200, 128, 128]),
            ("ball", [200, 200, 100, 100]),
            ("ball", [70, 60, 120, 120]),
        ],
        &[
            ("ball", [60, 496, 128, 128]),
            ("crate", [190, 517, 47, 107]),
            ("crate", [60, 420, 200, 70]),
        ],
        &[
            ("crate", [60, 200, 97, 83]),
            ("crate", [160, 200, 75, 111]),
            ("crate", [60, 60, 131, 70]),
        ],
    ];
    let (folder, replay) = (tempfile::tempdir().unwrap(), "240 -".parse::<Replay>().unwrap());
    for bodies in scenes {
        let path = folder.path().join("pit.tmx");
        std::fs::write(&path, level(bodies)).unwrap();
        let built =
            Built::<Foundry>::new("games/foundry", &Start::File { path, level: None }).unwrap();
        assert_eq!(built.verify(&replay).unwrap().1.dropped(), [0; 0], "with {bodies:?}");
    }
}
