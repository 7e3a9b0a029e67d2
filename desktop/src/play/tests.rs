//! Network games with their files, between two games in this process.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use destructure_engine::prelude::*;
use destructure_engine::save::{AnySlots, Slots};
use destructure_system::PlayOptions;

use super::lobby::{Lobby, Role};
use super::online::Online;
use super::playthrough::Playthrough;
use super::save_file::SaveFile;
use crate::remote::{Client, Server};
use crate::{Replay, Session};

#[derive(Clone, Debug, Default, PartialEq, State)]
struct Count(u16);

impl SaveData for Count {
    const GAME: &str = "Count";
    const VERSION: u16 = 1;
}

/// Saves the number of ticks on which anybody has held A. On tick `FAULT` it miscounts.
#[derive(State)]
struct Counter<const FAULT: u32>(Slots<Count, 1>);

impl<const FAULT: u32> Game for Counter<FAULT> {
    type Bodies = Bodies<1>;
    const MULTIPLAYER: Multiplayer = Multiplayer::up_to(2, FontId::named("text"));

    fn start(cx: &mut Context<'_>) -> Self {
        Self(Slots::open(cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if cx.pad().pressed(Button::Select) {
            cx.open_lobby();
        }
        let holds = cx.players().iter().any(|player| cx.pad_of(player).held(Button::A));
        if holds || cx.ticks() == FAULT {
            let count = Count(cx.save.load::<Count>().unwrap_or_default().0 + 1);
            cx.save.store(&count).unwrap();
            self.0.store(0, &count).unwrap();
        }
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}

    fn save_slots(&self) -> Option<&dyn AnySlots> {
        Some(&self.0)
    }
}

fn pack() -> Pack {
    destructure_format::PackWriter::default().open()
}

fn open<const FAULT: u32>(options: &PlayOptions) -> Playthrough<'_> {
    let client = Client::here(Server::<Counter<FAULT>>::for_players);
    Playthrough::new(client, pack(), options, "Count").unwrap()
}

/// The counts in a file's small save and in its slot.
fn saved(path: &Path) -> [u16; 2] {
    let game = Session::<Counter<0>>::with_save_memory(pack(), &SaveFile::open(path).unwrap().1);
    let game = game.simulation();
    [game.save().load::<Count>().unwrap().0, game.game().0.get(0).unwrap().0]
}

fn saving_to(path: PathBuf) -> PlayOptions {
    PlayOptions { save: Some(path), ..PlayOptions::default() }
}

#[track_caller]
fn until(mut is_done: impl FnMut() -> bool) {
    for _ in 0..60_000 {
        if is_done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("it never happened");
}

fn meet(host: &mut Playthrough<'_>, guest: &mut Playthrough<'_>) -> [Online; 2] {
    let direct = |game: &mut Playthrough<'_>, role, address: &str| {
        Lobby::direct(game.terms(None).unwrap(), role, address, Instant::now()).unwrap()
    };
    let mut hosting = direct(host, Role::Host, "127.0.0.1:0");
    let mut joining = direct(guest, Role::Guest, &hosting.panel().lines.0[1].0);
    until(|| {
        hosting.poll(Instant::now()).and(joining.poll(Instant::now())).is_ok() && !hosting.is_open()
    });
    let mut first = Online::begin(hosting.into_party().unwrap(), host).unwrap();
    until(|| {
        first.run(host, 0, || Buttons::NONE).unwrap();
        joining.poll(Instant::now()).is_ok() && !joining.is_open()
    });
    [first, Online::begin(joining.into_party().unwrap(), guest).unwrap()]
}

#[test]
fn only_the_host_saves_and_never_a_guess() {
    let folder = tempfile::tempdir().unwrap();
    let [hosts, guests, recording] =
        ["h.sav", "g.sav", "g.replay"].map(|it| folder.path().join(it));
    let host_options = saving_to(hosts.clone());
    let guest_options =
        PlayOptions { record: Some(recording.clone()), ..saving_to(guests.clone()) };
    let (mut host, mut guest) = (open::<0>(&host_options), open::<0>(&guest_options));
    host.run(&[Button::A.into(); 5]).unwrap();
    guest.run(&[Button::A.into(); 2]).unwrap();
    let untouched = fs::read(&guests).unwrap();

    // The guest holds A for 30 ticks and stops, so the host guesses that it holds on.
    let [mut first, mut second] = meet(&mut host, &mut guest);
    let mut script = [Buttons::from(Button::A); 30].into_iter();
    until(|| {
        let ticks = u32::from(script.len() > 0);
        second.run(&mut guest, ticks, || script.next().unwrap()).unwrap();
        first.run(&mut host, 1, || Buttons::NONE).unwrap();
        host.ticks() == 30
    });
    first.run(&mut host, 10, || Buttons::NONE).unwrap();
    assert_eq!((saved(&hosts), host.ticks()), ([35, 35], 30));

    until(|| {
        second.run(&mut guest, 1, || Buttons::NONE).unwrap();
        first.run(&mut host, 1, || Buttons::NONE).unwrap();
        guest.ticks() > 50
    });
    assert_eq!((saved(&hosts), fs::read(&guests).unwrap()), ([35, 35], untouched));

    guest.finish().unwrap();
    assert_eq!(Replay::open(folder.path().join("g-earlier.replay")).unwrap().ticks(), 2);
    let recording = Replay::open(recording).unwrap();
    let mut alone = Session::<Counter<0>>::with_save_memory(pack(), &recording.save_memory());
    assert_eq!(alone.play(&recording), None);
    assert_eq!(alone.simulation().save().load(), Ok(Count(35)));
}

#[test]
fn a_desync_leaves_a_replay_that_parts_from_the_other_build_on_its_tick() {
    let folder = tempfile::tempdir().unwrap();
    let host_options = saving_to(folder.path().join("h.sav"));
    let record = Some(folder.path().join("g.replay"));
    let guest_options = PlayOptions { record, ..saving_to(folder.path().join("g.sav")) };
    let (mut host, mut guest) = (open::<0>(&host_options), open::<17>(&guest_options));
    let [mut first, mut second] = meet(&mut host, &mut guest);
    let mut ran = Ok(());
    until(|| {
        first.run(&mut host, 1, || Buttons::NONE).unwrap();
        ran = second.run(&mut guest, 1, || Buttons::NONE).map(drop);
        ran.is_err()
    });
    let on_guest = second.end(&mut guest, ran).unwrap_err().to_string();
    let on_host = first.run(&mut host, 1, || Buttons::NONE).unwrap_err().to_string();
    assert!(on_guest.starts_with("desync at tick 17: player 2") && on_host == on_guest);
    assert!(
        on_host.contains("\n  `game.values[0]` is 0 for the host, and 1 for player 2;"),
        "{on_host}"
    );

    let replay = Replay::open(guest.finish_after_desync(17).unwrap()).unwrap();
    assert_eq!(Session::<Counter<0>>::new(pack()).play(&replay), Some(17));
    assert_eq!(Session::<Counter<17>>::new(pack()).play(&replay), None);
}

#[test]
fn a_replay_cannot_open_the_lobby_but_the_player_can_after_it() {
    let replay = tempfile::NamedTempFile::new().unwrap();
    fs::write(&replay, "1 Select\n1 -").unwrap();
    let options = PlayOptions { replay: Some(replay.path().into()), ..PlayOptions::default() };
    let mut game = open::<0>(&options);
    game.run(&Vec::from_iter(game.inputs())).unwrap();
    assert!(!game.take_lobby_request());
    game.run(&[Button::Select.into(), Input::default()]).unwrap();
    assert!(game.take_lobby_request() && !game.take_lobby_request());
}

#[derive(State)]
struct Solitaire;

impl Game for Solitaire {
    type Bodies = Bodies<1>;

    fn start(_: &mut Context<'_>) -> Self {
        Self
    }

    fn tick(&mut self, _: &mut Context<'_>) {}

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
}

#[test]
fn more_players_than_the_game_is_for_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let options = saving_to(folder.path().join("game.sav"));
    let complaint = |mut game: Playthrough<'_>| game.terms(Some(3)).err().unwrap().to_string();
    assert!(complaint(open::<0>(&options)).starts_with("`Count` is for at most 2 players"));
    let client = Client::here(Server::<Solitaire>::for_players);
    let solitaire = Playthrough::new(client, pack(), &options, "Solitaire").unwrap();
    assert!(complaint(solitaire).starts_with("`Solitaire` is a game for one"));
}
