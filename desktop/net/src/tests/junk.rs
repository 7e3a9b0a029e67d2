//! Junk, damaged packets and strangers' packets.

use destructure_engine::input::Buttons;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::relay::{Line, loopback_socket, seeded};
use super::table::{Table, identity, merged};
use crate::message;
use crate::packet::{ENTRIES, Entry, LARGEST, Letter, PIECE, Packet, Plan, Report, seal};
use crate::round::Round;
use crate::row::{Row, Seat, Seats};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() }
}

/// Ways to spoil some bytes.
#[derive(Clone, Debug)]
enum Damage {
    Flip(Index, u8),
    Cut(Index),
    Insert(Index, Vec<u8>),
    Replace(Vec<u8>),
}

fn damage() -> impl Strategy<Value = Damage> {
    let bytes = || vec(prop_oneof![any::<u8>(), Just(0xFF), 0..8_u8], 1..12);
    prop_oneof![
        4 => (any::<Index>(), 1..=u8::MAX).prop_map(|(at, bits)| Damage::Flip(at, bits)),
        1 => any::<Index>().prop_map(Damage::Cut),
        2 => (any::<Index>(), bytes()).prop_map(|(at, bytes)| Damage::Insert(at, bytes)),
        1 => vec(any::<u8>(), 0..2 * LARGEST).prop_map(Damage::Replace),
    ]
}

impl Damage {
    fn to(&self, bytes: &[u8]) -> Vec<u8> {
        let (mut bytes, length) = (bytes.to_vec(), bytes.len());
        match self {
            Self::Flip(at, bits) => bytes[at.index(length)] ^= bits,
            Self::Cut(at) => bytes.truncate(at.index(length)),
            Self::Insert(at, more) => {
                drop(bytes.splice(at.index(length)..at.index(length), more.clone()))
            }
            Self::Replace(other) => bytes.clone_from(other),
        }
        bytes
    }
}

fn largest_packets() -> [Packet; 3] {
    let row = Row::from_iter(Seat::ALL.map(|seat| (seat, u16::MAX)));
    let report = Report {
        seat: Seat::Four,
        script: Some(u32::MAX),
        plan: Plan { number: 3, after: u32::MAX, seats: Seats::from_iter(Seat::ALL) },
        after: u32::MAX,
        entries: vec![Entry { row, checksum: u32::MAX }; ENTRIES],
    };
    let hello = Packet::Hello { identity: identity(), script: None };
    [hello, Packet::Piece(31, vec![0xFF; PIECE]), Packet::Report(report)]
}

#[test]
fn the_largest_packets_fit_and_a_larger_one_is_dropped() {
    for packet in largest_packets() {
        assert_eq!(Packet::open(&packet.seal(u64::MAX)), Some((u64::MAX, packet)));
    }
    assert_eq!(Packet::open(&Packet::Piece(0, vec![0; LARGEST]).seal(1)), None);
}

#[test]
fn runs_that_ggrs_would_not_survive_are_dropped() {
    let input = |runs: &[u8]| {
        let fields = (1_u16, 2_u32, &[(false, 0), (false, 0)][..], false, 0, 0, runs);
        message::decode(&postcard::to_allocvec(&fields).unwrap(), 80).is_some()
    };
    assert!(input(&[2, 2, 13]));
    // A varint that is cut short, a run of exabytes, and 2,000 ticks at once.
    assert!(!input(&[0x80]));
    assert!(!input(&[0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F]));
    assert!(!input(&[0xFD, 0x7F]));
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_damaged_datagram_is_never_a_packet(which in 0..3_usize, damage in damage()) {
        let datagram = largest_packets()[which].seal(7);
        prop_assert_eq!(Packet::open(&damage.to(&datagram)), None);
    }

    /// As from a peer with a fault, whose packets have the right token and CRC.
    #[test]
    fn ggrs_survives_damaged_messages(damages in vec(proptest::option::weighted(0.3, damage()), 200)) {
        let plan = Plan { number: 0, after: 0, seats: Seats::from_iter([Seat::One, Seat::Two]) };
        let mut rounds = [Seat::One, Seat::Two].map(|seat| Round::new(plan, seat).unwrap());
        let mut damages = damages.into_iter();
        for step in 0..120 {
            let has_begun = rounds.iter().all(|round| round.newest() > 0);
            let own = &mut rounds[step % 2];
            if own.has_begun() {
                own.advance(|tick| Buttons::from_bits(tick as u16 / 3)).unwrap();
            }
            for letter in own.exchange() {
                let damage = damages.next().flatten().filter(|_| has_begun);
                let message = damage.map_or(letter.message.clone(), |it| it.to(&letter.message));
                rounds[1 - step % 2].deliver(&Letter { message, ..letter });
            }
        }
        prop_assert!(rounds.iter().all(|round| round.newest() > 0));
    }
}

/// Before each step, gives `meddle` the last datagram of each relay, and a way to damage it.
fn meddle_until(
    table: &mut Table,
    mut is_done: impl FnMut(&mut Table) -> bool,
    meddle: impl Fn(&super::relay::Relay, std::net::SocketAddr, &[u8], Damage),
) {
    let (mut runner, damages) = (TestRunner::new_with_rng(config(1), seeded(19)), damage());
    table.until(|table| {
        for relay in &table.relays {
            if let Some((to, datagram)) = &relay.last {
                meddle(relay, *to, datagram, damages.new_tree(&mut runner).unwrap().current());
            }
        }
        is_done(table)
    });
}

#[test]
fn junk_and_strangers_disturb_neither_a_lobby_nor_a_game() {
    let stranger = loopback_socket();
    let meddle = |relay: &super::relay::Relay, to, datagram: &[u8], damage: Damage| {
        let (token, _) = Packet::open(datagram).unwrap();
        // From the right address: damaged, too large, and under another token.
        relay.inject(to, &damage.to(datagram));
        relay.inject(to, &[datagram, &[0; 8000]].concat());
        relay.inject(to, &Packet::Goodbye(None).seal(19));
        // From another: junk, and a packet with the right token.
        stranger.send_to(&damage.to(datagram), to).ok();
        stranger.send_to(&Packet::Goodbye(None).seal(token), to).ok();
    };
    let mut table = Table::hosted(3, &[7; 5000], Some(120));
    (0..2).for_each(|_| table.call(identity(), Some(120), Line::BAD));
    meddle_until(&mut table, |table| table.host().seated().len() == 3, meddle);
    table.start();
    meddle_until(&mut table, |table| table.peers.iter().all(|it| it.session.has_left()), meddle);
    assert_eq!(table.peers.len(), 3);
    for peer in &table.peers {
        assert_eq!((&peer.inputs, &peer.save), (&merged(&[120; 3]), &vec![7; 5000]));
    }
}

#[test]
fn a_seated_peer_that_talks_nonsense_crashes_nobody() {
    const HEADER: usize = 8;
    let mut table = Table::playing(&[Some(120); 3], Line::GOOD);
    let stop_at = table.now + std::time::Duration::from_secs(3);
    meddle_until(
        &mut table,
        |table| table.now > stop_at,
        |relay, to, datagram, damage| {
            relay.inject(to, &seal(&damage.to(&datagram[HEADER..])));
        },
    );
    table.peers.iter_mut().for_each(|peer| peer.leave(stop_at));
    table.finish();
    assert!(table.now < stop_at + crate::packet::TIMEOUT * 2);
}
