//! New art changes no tick of play.

use std::fs;
use std::path::Path;

use destructure_desktop::{Replay, Session};
use destructure_engine::assets::Pack;
use destructure_engine::input::Buttons;
use destructure_engine::math::Rng;
use destructure_engine::runtime::Simulation;
use destructure_pack::{Compiler, Project, Start};
use destructure_rom_tests::{Built, checkout, pack, random_replay};
use foundry::Foundry;
use image::Rgba;

/// Foundry's assets, with each pixel that is not clear given a colour by `paint`, from its own and
/// those of its image. Fonts stay, as their letters' widths lay text out.
fn repainted(mut paint: impl FnMut(&[Rgba<u8>]) -> Rgba<u8>) -> Pack {
    let root = tempfile::tempdir().unwrap();
    let mut copy = |from: &Path, to: &Path| {
        if from.extension().is_none_or(|it| it != "png")
            || from.parent().unwrap().ends_with("fonts")
        {
            fs::copy(from, to).unwrap();
            return;
        }
        let mut image = image::open(from).unwrap().into_rgba8();
        let mut colours = Vec::from_iter(image.pixels().copied().filter(|it| it[3] == 255));
        colours.sort_by_key(|it| it.0);
        colours.dedup();
        colours.truncate(3);
        image.pixels_mut().filter(|it| it[3] == 255).for_each(|pixel| *pixel = paint(&colours));
        image.save(to).unwrap();
    };
    let mut folders = vec![Path::new("levels/foundry").to_owned(), "games/foundry".into()];
    while let Some(folder) = folders.pop() {
        fs::create_dir_all(root.path().join(&folder)).unwrap();
        for entry in fs::read_dir(checkout("").join(&folder)).unwrap().map(Result::unwrap) {
            let path = folder.join(entry.file_name());
            match entry.file_type().unwrap().is_dir() {
                true => folders.push(path),
                false => copy(&entry.path(), &root.path().join(path)),
            }
        }
    }
    let project = Project::open(root.path().join("games/foundry")).unwrap();
    Compiler::new().build(&project, &Start::PowerOn).unwrap().open().unwrap()
}

fn noise() -> Pack {
    let mut rng = Rng::new(1);
    repainted(|colours| colours[rng.int(0..colours.len() as i32) as usize])
}

fn whole_game() -> Replay {
    Replay::open(checkout("tests/replays/foundry.replay")).unwrap()
}

/// On how many of the first ticks the screen is all one colour.
fn blank_ticks(pack: Pack) -> usize {
    let mut session = Session::<Foundry>::new(pack);
    let is_blank = |_: &_| {
        session.tick(Buttons::NONE);
        session.picture().pixels().iter().all(|&pixel| pixel == 0)
    };
    (0..100).filter(is_blank).count()
}

#[test]
fn noise_or_flat_colour_gives_the_same_state_on_every_tick() {
    let packs = [pack("games/foundry", &Start::PowerOn).unwrap(), noise(), repainted(|it| it[0])];
    assert!(blank_ticks(packs[1]) > blank_ticks(packs[0]), "the noise should take longer to load");

    // Random play dies, restarts and is game over.
    for replay in [whole_game(), random_replay(3, 20_000)] {
        let mut games = packs.map(Simulation::<Foundry>::new);
        for (tick, input) in (1..).zip(replay.inputs()) {
            games.iter_mut().for_each(|game| game.tick(input));
            let [drawn, noise, flat] = games.each_ref().map(Simulation::checksum);
            assert_eq!([noise, flat], [drawn; 2], "at tick {tick}");
        }
    }
}

#[test]
fn a_picture_that_is_later_than_play_loads_with_no_dropped_frame_and_no_wrong_pixel() {
    let mut built = Built::<Foundry>::new("games/foundry", &Start::PowerOn).unwrap();
    built.pack = noise();
    let (session, pacing) = built.verify(&whole_game().inputs().take(500).collect()).unwrap();
    assert_eq!((session.simulation().game().scene(), pacing.dropped()), ("play", vec![]));
}
