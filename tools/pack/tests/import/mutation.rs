//! A damaged file gives an error or a level, and never a panic or a hang.
//!
//! `PROPTEST_CASES=5000 PROPTEST_RNG_SEED=2` makes a longer run, or another.

use std::fs;

use destructure_engine::assets::{LevelId, Pack, PictureId};
use destructure_engine::level::Level;
use destructure_engine::platform::open_trusted_pack;
use destructure_pack::platform::picture;
use destructure_pack::{Compiler, Start};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::{Folder, tiles};

pub fn config(cases: u32) -> ProptestConfig {
    let given = ProptestConfig::default();
    ProptestConfig {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { given.cases } else { cases },
        rng_seed: if given.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1)
        } else {
            given.rng_seed
        },
        failure_persistence: None,
        ..given
    }
}

#[derive(Clone, Debug)]
enum Damage {
    Byte(Index, u8),
    Cut(Index),
    Remove(Index, usize),
    Repeat(Index, usize),
    /// Replaces one of the numbers in a text, which leaves it well formed.
    Number(Index, &'static str),
}

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "7",
    "8",
    "255",
    "0.5",
    "-300",
    "4096",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551615",
    "1e300",
    "-1e300",
    "1e-300",
];

fn damage() -> impl Strategy<Value = Vec<Damage>> {
    let one = prop_oneof![
        2 => (any::<Index>(), any::<u8>()).prop_map(|(at, byte)| Damage::Byte(at, byte)),
        1 => any::<Index>().prop_map(Damage::Cut),
        1 => (any::<Index>(), 1..40_usize).prop_map(|(at, count)| Damage::Remove(at, count)),
        1 => (any::<Index>(), 1..40_usize).prop_map(|(at, count)| Damage::Repeat(at, count)),
        16 => (any::<Index>(), select(NUMBERS)).prop_map(|(at, text)| Damage::Number(at, text)),
    ];
    prop::collection::vec(one, 1..4)
}

fn damaged(mut bytes: Vec<u8>, damage: &[Damage]) -> Vec<u8> {
    let is_text = str::from_utf8(&bytes).is_ok();
    for one in damage {
        let length = bytes.len();
        let span =
            |at: &Index, count: usize| at.index(length)..length.min(at.index(length) + count);
        let starts = || {
            (1..length).filter(|&at| bytes[at].is_ascii_digit() && !bytes[at - 1].is_ascii_digit())
        };
        match one {
            _ if length == 0 => {}
            Damage::Byte(at, byte) => bytes[at.index(length)] = *byte,
            Damage::Cut(at) => bytes.truncate(at.index(length)),
            Damage::Remove(at, count) => drop(bytes.drain(span(at, *count))),
            Damage::Repeat(at, count) => {
                let copy = bytes[span(at, *count)].to_vec();
                bytes.splice(span(at, 0), copy);
            }
            Damage::Number(at, text) if is_text && starts().count() > 0 => {
                let start = starts().nth(at.index(starts().count())).unwrap();
                let digits = bytes[start..].iter().take_while(|it| it.is_ascii_digit()).count();
                bytes.splice(start..start + digits, text.bytes());
            }
            Damage::Number(at, text) => bytes[at.index(length)] = text.parse().unwrap_or(0x80),
        }
    }
    bytes
}

/// The file to damage, and the level that uses it.
const LEVEL_FILES: &[(&str, &str)] = &[
    ("tiled/everything.tmx", "tiled/everything.tmx"),
    ("tiled/everything.tmj", "tiled/everything.tmj"),
    ("tiled/infinite.tmx", "tiled/infinite.tmx"),
    ("tiled/old.json", "tiled/old.json"),
    ("tiled/keyed.tsx", "tiled/everything.tmx"),
    ("tiled/crate.tx", "tiled/everything.tmx"),
    ("tiled/keyed.png", "tiled/everything.tmx"),
    ("tiled/two.world", "tiled/two.world"),
    ("ldtk/world.ldtk", "ldtk/world.ldtk"),
    ("ldtk/world/Second_room.ldtkl", "ldtk/world.ldtk"),
];

const GAME_FILES: &[&str] = &[
    "game/Destructure.toml",
    "game/assets/sprites/hero.toml",
    "game/assets/sprites/blob.aseprite",
];

fn folder_with(file: &str, damage: &[Damage]) -> Folder {
    let folder = Folder::new();
    folder.write(file, damaged(fs::read(folder.path(file)).unwrap(), damage));
    folder
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_damaged_level((file, level) in select(LEVEL_FILES), damage in damage()) {
        match folder_with(file, &damage).try_level(level, None) {
            Ok(outcome) => prop_assert_eq!(outcome.level().objects_of("player").count(), 1),
            Err(error) => prop_assert!(error.starts_with(level) && error.contains("help: "), "{}", error),
        }
    }

    #[test]
    fn a_damaged_game(file in select(GAME_FILES), damage in damage()) {
        if let Err(error) = folder_with(file, &damage).game(&Compiler::new(), &Start::PowerOn) {
            prop_assert!(error.starts_with("game") && error.contains("help: "), "{}", error);
        }
    }

    /// The console does not check the checksum, so it must survive what the desktop refuses.
    #[test]
    fn a_damaged_pack(damage in damage()) {
        static WHOLE: std::sync::LazyLock<Vec<u8>> =
            std::sync::LazyLock::new(|| Folder::new().level("tiled/everything.tmx").build.pack);
        let bytes = destructure_format::leak(&damaged(WHOLE.clone(), &damage));
        prop_assert_eq!(Pack::new(bytes).is_ok(), bytes == *WHOLE);
        if let Ok(pack) = open_trusted_pack(bytes) {
            picture::render(&pack, PictureId::named("level"));
            if let Some(level) = Level::open(&pack, LevelId::named("level")) {
                tiles(&level);
                for object in level.objects() { std::hint::black_box((object.path().count(), object.get::<i32>("mass"))); }
            }
        }
    }
}
