use super::*;
use crate::platform::SaveAccess;

macro_rules! data {
    ($name:ident($field:ty), $game:literal, $version:literal $(, $migrate:item)?) => {
        #[derive(Debug, PartialEq, State)]
        struct $name($field);

        impl SaveData for $name {
            const GAME: &str = $game;
            const VERSION: u16 = $version;
            $($migrate)?
        }
    };
}

data!(First(u8), "Cave", 1);
data!(Second(u16), "Cave", 2);
data!(
    Third(u32),
    "Cave",
    3,
    fn migrate(version: u16, old: &mut Reader<'_>) -> Option<Self> {
        let stage =
            if version == 1 { old.read::<u8>().ok()?.into() } else { old.read::<u16>().ok()? };
        Some(Self(stage.into()))
    }
);
data!(Unversioned(u8), "Cave", 2);
data!(Stranger(u8), "Kart", 9);
data!(Largest([u8; 256]), "Cave", 1);
data!(Huge([u8; 257]), "Cave", 1);

/// The save as the next run finds it.
fn left_by(data: &impl SaveData) -> Save {
    let mut save = Save::default();
    save.store(data).unwrap();
    Save::from_bytes(save.bytes())
}

#[test]
fn loading_tells_each_kind_of_save_apart() {
    assert_eq!(left_by(&Second(500)).load(), Ok(Second(500)));
    assert_eq!(Save::default().load::<Second>(), Err(LoadError::Empty));
    assert_eq!(Save::from_bytes(Save::JUNK).load::<Second>(), Err(LoadError::Damaged));
    assert_eq!(left_by(&Stranger(1)).load::<Second>(), Err(LoadError::Damaged));
    assert_eq!(left_by(&First(1)).load::<Second>(), Err(LoadError::Older(1)));
    assert_eq!(left_by(&Third(1)).load::<Second>(), Err(LoadError::Newer));
}

#[test]
fn fields_that_changed_without_the_version_are_not_misread() {
    assert_eq!(left_by(&Second(1)).load::<Unversioned>(), Err(LoadError::Damaged));
    assert_eq!(left_by(&Unversioned(1)).load::<Second>(), Err(LoadError::Damaged));
}

#[test]
fn a_game_migrates_each_of_its_older_versions() {
    assert_eq!(left_by(&First(7)).load(), Ok(Third(7)));
    assert_eq!(left_by(&Second(700)).load(), Ok(Third(700)));
}

#[test]
fn a_newer_games_or_engines_save_stands_until_it_is_erased() {
    let newer_engine = Save::from_bytes(&[&b"DS\x02"[..], &[7; 2000]].concat());
    for mut save in [left_by(&Third(1)), newer_engine] {
        let before = save.clone();
        assert_eq!(save.store(&Second(2)), Err(StoreError::Newer));
        assert_eq!(save, before);
        save.erase();
        assert_eq!((save.store(&Second(2)), save.load()), (Ok(()), Ok(Second(2))));
    }
}

#[test]
fn data_that_is_too_large_leaves_the_old_save() {
    let mut save = left_by(&Largest([5; 256]));
    assert_eq!(save.store(&Huge([6; 257])), Err(StoreError::TooLarge(257)));
    assert_eq!(save.load(), Ok(Largest([5; 256])));
}

#[test]
fn only_a_change_asks_for_a_write() {
    let mut save = left_by(&First(1));
    save.store(&First(1)).unwrap();
    assert!(!save.has_changed());
    save.store(&First(2)).unwrap();
    assert!(save.has_changed());
}
