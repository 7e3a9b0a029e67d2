//! The machines against each other, on a cable that loses words.

use super::message::Message;
use super::*;
use crate::assets::FontId;
use crate::input::{Button, Buttons, Input, Player, Players};
use crate::math::Rng;
use crate::multiplayer::Multiplayer;
use crate::save::SaveMemory;

const GAME: Multiplayer = Multiplayer::up_to(4, FontId::named("text"));

/// Each console's serial port, as the hardware and its interrupt leave it.
struct Wire {
    rng: Rng,
    percent_lost: i32,
    /// How many consoles the host reaches, itself too.
    plugged: usize,
    /// The console at each place.
    order: [usize; 4],
    /// One that misses every transfer.
    deaf: Option<usize>,
    sending: [(Words, usize); 4],
    received: [Vec<Transfer>; 4],
}

impl Wire {
    fn new(consoles: usize, percent_lost: i32, seed: u32) -> Self {
        let (sending, received) = Default::default();
        Self {
            rng: Rng::new(seed),
            percent_lost,
            plugged: consoles,
            order: [0, 1, 2, 3],
            deaf: None,
            sending,
            received,
        }
    }

    fn transfer(&mut self) {
        let mut words = [0xFFFF; 4];
        for (word, console) in words.iter_mut().zip(self.order).take(self.plugged) {
            let (all, next) = self.sending[console];
            *word = all[next % WORDS_PER_FRAME];
        }
        for (own, console) in Players::first(self.plugged).iter().zip(self.order) {
            if self.rng.int(0..100) >= self.percent_lost && self.deaf != Some(console) {
                self.received[console].push(Transfer { own, words });
                self.sending[console].1 += 1;
            }
        }
    }

    fn take(&mut self, console: usize) -> Vec<Transfer> {
        std::mem::take(&mut self.received[console])
    }

    fn send(&mut self, console: usize, words: Words) {
        self.sending[console] = (words, 0);
    }
}

fn group(console: usize, consoles: usize) -> Group {
    Group { own: Player::ALL[console], players: Players::first(consoles) }
}

#[test]
fn every_word_means_nothing_or_is_the_word_for_what_it_means() {
    for word in 0..=u16::MAX {
        let message = Message::decode(word);
        assert!(message == Message::Nothing || message.encode() == word, "{word:04x}");
    }
    assert_eq!([0, 0xFFFF].map(Message::decode), [Message::Nothing; 2]);
}

struct Lobbies {
    wire: Wire,
    all: Vec<Lobby>,
    events: Vec<Option<LobbyEvent>>,
}

impl Lobbies {
    fn new(roms: &[(&[u8; 12], u8)], game: Multiplayer) -> Self {
        let open = |&(&title, sum)| Lobby::new(Identity { title, checksum: [sum; 4] }, game);
        let all = Vec::from_iter(roms.iter().map(open));
        Self { wire: Wire::new(all.len(), 5, 1), events: vec![None; all.len()], all }
    }

    /// With these buttons down on the host.
    fn run(&mut self, frames: u32, buttons: impl Into<Buttons> + Copy) {
        for _ in 0..frames {
            for (console, lobby) in self.all.iter_mut().enumerate() {
                self.wire.take(console).iter().for_each(|transfer| lobby.receive(transfer));
                let (event, held) = (&mut self.events[console], [buttons.into(), Buttons::NONE]);
                *event = event.or_else(|| lobby.end_frame(held[console.min(1)]));
                let words = match *event {
                    None => lobby.words(),
                    Some(LobbyEvent::Cancelled) => Words::default(),
                    Some(LobbyEvent::Started(group)) => {
                        SaveTransfer::new(group, &mut SaveMemory::default()).words()
                    }
                };
                self.wire.send(console, words);
            }
            (0..WORDS_PER_FRAME).for_each(|_| self.wire.transfer());
        }
    }

    fn says(&self, console: usize) -> String {
        let mut text = String::new();
        self.all[console].show(|panel| text = panel.lines[0].to_string());
        text
    }
}

const CAVES: (&[u8; 12], u8) = (b"CAVES\0\0\0\0\0\0\0", 1);

#[test]
fn the_host_starts_those_with_its_rom_and_names_the_others() {
    let roms = [CAVES, (b"SKY\xFFHOOK\0\0\0\0", 1), CAVES, CAVES];
    let mut lobbies = Lobbies::new(&roms, Multiplayer::up_to(3, FontId::named("text")));
    lobbies.run(30, Buttons::NONE);
    assert_eq!([0, 1].map(|console| lobbies.says(console)), ["P2 has SKY?HOOK", "P1 has CAVES"]);
    lobbies.run(10, Button::Start);
    let players = Players::first(1).with(Player::Three);
    let started = |own| Some(LobbyEvent::Started(Group { own, players }));
    assert_eq!(lobbies.events, [started(Player::One), None, started(Player::Three), None]);
}

#[test]
fn another_build_of_the_same_game_is_refused() {
    let mut lobbies = Lobbies::new(&[CAVES, (CAVES.0, 2)], GAME);
    lobbies.run(30, Buttons::NONE);
    lobbies.run(30, Button::Start);
    assert_eq!(lobbies.says(0), "P2 has another version");
    assert_eq!(lobbies.events, [None; 2]);
}

#[test]
fn a_host_whose_guest_has_gone_can_still_back_out() {
    let mut lobbies = Lobbies::new(&[CAVES; 2], GAME);
    lobbies.run(30, Buttons::NONE);
    lobbies.wire.plugged = 0;
    lobbies.run(200, Button::Start);
    assert_eq!(lobbies.says(0), "Open this on every console");
    lobbies.run(1, Button::B);
    assert_eq!(lobbies.events, [Some(LobbyEvent::Cancelled), None]);
}

#[test]
fn every_guest_gets_the_hosts_save_whole() {
    for (consoles, length, percent_lost) in [(2, 0, 5), (2, 265, 0), (3, 1, 30), (4, 32 * 1024, 5)]
    {
        let mut rng = Rng::new(7);
        let bytes = Vec::from_iter((0..length).map(|_| rng.int(0..256) as u8));
        let mut memories = vec![SaveMemory::from_bytes(b"a guest's own"); consoles];
        memories[0] = SaveMemory::from_bytes(&bytes);
        let each = memories.iter_mut().enumerate();
        let mut all =
            Vec::from_iter(each.map(|(at, it)| SaveTransfer::new(group(at, consoles), it)));
        let (mut wire, mut transfers) = (Wire::new(consoles, percent_lost, 1), 0);
        while !all.iter().all(SaveTransfer::is_done) {
            for (console, save) in all.iter_mut().enumerate() {
                wire.take(console).iter().for_each(|transfer| save.receive(transfer));
                wire.send(console, save.words());
            }
            wire.transfer();
            transfers += 1;
            assert!(transfers < 100 + 2 * length);
        }
        assert!(memories.iter().all(|memory| memory.bytes() == bytes));
    }
}

/// A console whose state is all the input that it has had.
struct Console {
    lockstep: Lockstep,
    inputs: Vec<Input>,
    queued: u32,
    /// Added to its checksum.
    fault: u32,
    waits: u32,
    is_off: bool,
    /// In thousandths of the host's frame.
    frame: u32,
    next_frame: u32,
}

struct Linked {
    wire: Wire,
    consoles: Vec<Console>,
    now: u32,
}

fn pressed(player: Player, tick: u32) -> Buttons {
    Buttons::from_bits(Rng::new(4 * tick + player.index() as u32).int(0..1024) as u16)
}

impl Linked {
    /// Each guest's frames are out of phase, and longer or shorter by up to `drift` thousandths.
    fn new(consoles: usize, percent_lost: i32, drift: i32, seed: u32) -> Self {
        let mut rng = Rng::new(seed);
        let console = |at| Console {
            lockstep: Lockstep::new(group(at, consoles)),
            inputs: Vec::new(),
            queued: 0,
            fault: 0,
            waits: 0,
            is_off: false,
            frame: if at == 0 { 1000 } else { (1000 + rng.int(-drift..drift + 1)) as u32 },
            next_frame: rng.int(0..5000) as u32,
        };
        let all = (0..consoles).map(console).collect();
        Self { wire: Wire::new(consoles, percent_lost, seed), consoles: all, now: 0 }
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..1000 * frames {
            for (at, console) in self.consoles.iter_mut().enumerate() {
                if console.next_frame == self.now {
                    console.next_frame += console.frame;
                    self.wire.take(at).iter().for_each(|it| console.lockstep.receive(it));
                    console.run_frame();
                    self.wire.send(at, console.lockstep.words());
                }
            }
            if self.now.is_multiple_of(1000 / WORDS_PER_FRAME as u32) {
                self.wire.transfer();
            }
            self.now += 1;
        }
    }

    fn pauses(&self) -> Vec<Option<Pause>> {
        self.consoles.iter().map(|console| console.lockstep.pause()).collect()
    }

    /// Gives the fewest ticks that any has run.
    fn assert_all_had_everybodys_buttons(&self) -> usize {
        let players = Players::first(self.consoles.len());
        for console in &self.consoles {
            for (tick, &input) in (0..).zip(&console.inputs) {
                assert!(players.iter().all(|it| input.of(it) == pressed(it, tick)), "tick {tick}");
            }
            assert!(players.iter().all(|player| console.inputs[0].joins(player)));
        }
        self.consoles.iter().map(|console| console.inputs.len()).min().unwrap()
    }
}

impl Console {
    fn run_frame(&mut self) {
        while !self.is_off && self.lockstep.wants_buttons() {
            self.lockstep.queue(pressed(self.lockstep.group().own, self.queued));
            self.queued += 1;
        }
        let sum = (self.inputs.len() as u32 + self.fault).wrapping_mul(0x9E37_79B1);
        match (!self.is_off).then(|| self.lockstep.advance(|| sum)).flatten() {
            Some(input) => self.inputs.push(input),
            None => self.waits += u32::from(!self.inputs.is_empty()),
        }
    }
}

#[test]
fn on_a_sound_cable_nobody_waits_whatever_the_phases() {
    for seed in 0..60 {
        let mut linked = Linked::new(2 + seed as usize % 3, 0, 0, seed);
        linked.run(100);
        assert!(linked.assert_all_had_everybodys_buttons() > 90);
        let waits = Vec::from_iter(linked.consoles.iter().map(|console| console.waits));
        assert!(waits.iter().all(|&waits| waits == 0), "seed {seed}: {waits:?}");
    }
}

#[test]
fn lost_words_and_drift_cost_a_few_frames_and_no_buttons() {
    for (percent_lost, least_ticks) in [(5, 980), (40, 250)] {
        for seed in 0..12 {
            let mut linked = Linked::new(2 + seed as usize % 3, percent_lost, 2, seed);
            linked.run(1000);
            let ticks = linked.assert_all_had_everybodys_buttons();
            assert!(ticks > least_ticks, "{percent_lost}% lost, seed {seed}: {ticks} ticks");
            assert!(linked.pauses().iter().all(Option::is_none));
        }
    }
}

#[test]
fn a_pulled_cable_pauses_until_it_is_back() {
    let mut linked = Linked::new(3, 5, 1, 3);
    linked.run(100);
    linked.wire.plugged = 2;
    linked.run(500);
    let waiting = [Player::Three, Player::Three, Player::One].map(Pause::WaitingFor);
    assert_eq!(linked.pauses(), waiting.map(Some));
    linked.wire.plugged = 3;
    linked.run(100);
    assert!(linked.assert_all_had_everybodys_buttons() > 185);
}

#[test]
fn one_burst_of_lost_words_never_leaves_a_sound_cable_stuck() {
    for seed in 0..120 {
        let mut linked = Linked::new(3 + seed as usize % 2, 0, 0, seed);
        linked.run(20);
        linked.wire.deaf = Some(seed as usize % 3);
        linked.run(2 + seed % 7);
        linked.wire.deaf = None;
        linked.run(40);
        assert!(linked.assert_all_had_everybodys_buttons() > 40, "seed {seed}");
    }
}

#[test]
fn guests_who_are_plugged_back_in_another_order_wait_until_it_is_put_right() {
    for seed in 0..20 {
        let mut linked = Linked::new(3, 0, 0, seed);
        for (plugged, order) in
            [(3, [0, 1, 2, 3]), (0, [0, 1, 2, 3]), (3, [0, 2, 1, 3]), (3, [0, 1, 2, 3])]
        {
            (linked.wire.plugged, linked.wire.order) = (plugged, order);
            linked.run(30);
        }
        assert!((40..60).contains(&linked.assert_all_had_everybodys_buttons()), "seed {seed}");
    }
}

#[test]
fn a_desync_stops_everybody_within_a_few_ticks() {
    let mut linked = Linked::new(4, 5, 1, 4);
    linked.run(100);
    let tick = linked.consoles[2].inputs.len() as u32;
    linked.consoles[2].fault = 1;
    linked.run(30);
    for pause in linked.pauses() {
        assert!(matches!(pause, Some(Pause::Desync(at)) if (tick..tick + 12).contains(&at)));
    }
}

#[test]
fn a_guest_who_leaves_does_so_on_one_tick_and_the_others_play_on() {
    let mut linked = Linked::new(3, 20, 1, 5);
    linked.run(100);
    linked.consoles[1].lockstep.leave();
    linked.consoles[1].is_off = true;
    linked.run(100);
    let [first, second, third] = &linked.consoles[..] else { unreachable!() };
    assert_eq!(first.inputs[..150], third.inputs[..150]);
    let leaves = first.inputs.iter().position(|input| input.leaves(Player::Two));
    assert_eq!(leaves, Some(second.queued as usize));
}

#[test]
fn when_the_host_leaves_each_guest_plays_on_alone() {
    let mut linked = Linked::new(3, 0, 0, 6);
    linked.run(100);
    linked.consoles[0].lockstep.leave();
    linked.consoles[0].is_off = true;
    linked.run(10);
    linked.wire.plugged = 0;
    linked.run(100);
    for guest in &linked.consoles[1..] {
        assert_eq!(guest.lockstep.group().players.len(), 1);
        assert!(guest.inputs.len() > 200);
    }
}

#[test]
fn one_who_went_on_alone_is_not_taken_back_when_the_cable_is() {
    let mut linked = Linked::new(2, 0, 0, 7);
    linked.run(50);
    linked.wire.plugged = 0;
    linked.run(60);
    let ticks = Vec::from_iter(linked.consoles.iter().map(|console| console.inputs.len()));
    linked.consoles[1].lockstep.go_on_alone();
    linked.run(20);
    linked.wire.plugged = 2;
    linked.run(20);
    assert!(linked.consoles[1].inputs[ticks[1]].leaves(Player::One));
    assert_eq!(linked.consoles[1].inputs.len(), ticks[1] + 40);
    assert_eq!(linked.consoles[0].inputs.len(), ticks[0]);
}

#[test]
fn any_words_at_all_make_no_machine_panic() {
    let (mut rng, mut memory) = (Rng::new(8), SaveMemory::default());
    for console in 0..4 {
        let mut lobby = Lobby::new(Identity::default(), GAME);
        let mut save = SaveTransfer::new(group(console, 4), &mut memory);
        let mut lockstep = Lockstep::new(group(console, 4));
        for _ in 0..20_000 {
            let words = [(); 4].map(|()| rng.int(0..0x1_0000) as u16);
            let transfer = &Transfer { own: Player::ALL[console], words };
            lobby.receive(transfer);
            save.receive(transfer);
            lockstep.receive(transfer);
            assert_eq!(lobby.end_frame(Buttons::NONE), None);
            lobby.show(|panel| assert!(panel.lines[0].to_string().is_ascii()));
            lockstep.advance(|| 0);
            let sent = [lobby.words(), save.words(), lockstep.words()];
            assert!(!sent.as_flattened().contains(&0xFFFF));
        }
    }
}
