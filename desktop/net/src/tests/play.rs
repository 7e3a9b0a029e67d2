//! Games that run to their end, that lose a player, and that go wrong.

use destructure_engine::input::{Input, Player};

use super::relay::Line;
use super::table::{Peer, Table, merged, script};
use crate::MAX_PREDICTION;

fn play_over_a_bad_line(players: usize) {
    const TICKS: u32 = 600;
    let mut table = Table::playing(&vec![Some(TICKS); players], Line::BAD);
    // Peers begin at different times, and the first second or two evens that out.
    table.until_tick(150);
    let at_first = Vec::from_iter(table.peers.iter().map(|peer| peer.session.waited()));
    table.until_tick(TICKS as usize - MAX_PREDICTION);
    for (peer, at_first) in table.peers.iter().zip(at_first) {
        let waited = peer.session.waited() - at_first;
        assert!(at_first <= 40 && waited <= 8, "it waited for {at_first} ticks, and then {waited}");
        assert!(peer.longest_guess >= 3 && peer.session.round_trip().is_some());
    }
    table.finish();
    for peer in &table.peers {
        assert_eq!(peer.inputs, merged(&vec![TICKS; players]));
        assert_eq!((peer.state, peer.session.desync()), (table.peers[0].state, None));
    }
}

#[test]
fn two_keep_the_pace_over_a_bad_line_and_end_alike() {
    play_over_a_bad_line(2);
}

#[test]
fn four_keep_the_pace_over_a_bad_line_and_end_alike() {
    play_over_a_bad_line(4);
}

#[test]
fn the_game_is_as_long_as_the_longest_script_even_if_that_is_empty() {
    for lengths in [&[10, 50, 0][..], &[1, 1], &[0, 0]] {
        let mut table =
            Table::playing(&Vec::from_iter(lengths.iter().copied().map(Some)), Line::BAD);
        table.finish();
        assert_eq!(table.peers.len(), lengths.len());
        table.peers.iter().for_each(|peer| assert_eq!(peer.inputs, merged(lengths)));
    }
}

/// The ticks on which a peer saw a player leave.
fn departures(peer: &Peer, player: Player) -> Vec<usize> {
    let ticks = peer.inputs.iter().zip(1..).filter(|(input, _)| input.leaves(player));
    ticks.map(|(_, tick)| tick).collect()
}

fn follows_script(inputs: &[Input], player: Player) -> bool {
    inputs.iter().zip(1..).all(|(input, tick)| input.of(player) == script(player, tick))
}

#[test]
fn one_guest_quits_and_one_falls_silent_and_the_others_play_on_alike() {
    let mut table = Table::playing(&[Some(200); 4], Line::BAD);
    table.until_tick(40);
    table.peers[1].leave(table.now);
    table.until_tick(120);
    table.relays[1].line = Line::CUT;
    table.finish();

    let [host, _, cut_off, last] = &table.peers[..] else { panic!("there are four") };
    assert_eq!((host.inputs.len(), &host.inputs), (200, &last.inputs));
    assert!(matches!(departures(host, Player::Two)[..], [41..70]));
    assert!(matches!(departures(host, Player::Three)[..], [121..150]));
    assert!(
        follows_script(&host.inputs, Player::One) && follows_script(&host.inputs, Player::Four)
    );
    // For the one who was cut off, it is the others who left.
    assert_eq!(departures(cut_off, Player::One).len(), 1);
    assert!(cut_off.inputs.len() == 200 && follows_script(&cut_off.inputs, Player::Three));
    assert_eq!(
        table.peers[0].session.take_notices().last().unwrap(),
        "warning: player 3 no longer answers"
    );
}

#[test]
fn when_the_host_quits_a_guest_has_all_its_ticks_and_plays_on() {
    let mut table = Table::playing(&[None, Some(120)], Line::BAD);
    table.until_tick(50);
    table.peers[0].leave(table.now);
    table.finish();
    let [host, guest] = &table.peers[..] else { panic!("there are two") };
    assert!(guest.inputs.starts_with(&host.inputs) && guest.inputs.len() == 120);
    assert_eq!(departures(guest, Player::One), [host.inputs.len() + 1]);
}

#[test]
fn a_guest_who_goes_before_the_first_tick_never_joins() {
    let mut table = Table::playing(&[Some(30); 3], Line::BAD);
    table.peers.pop();
    table.finish();
    table.peers.iter().for_each(|peer| assert_eq!(peer.inputs, merged(&[30, 30])));
}

#[test]
fn three_seconds_of_silence_lose_nobody() {
    let mut table = Table::playing(&[Some(90); 2], Line::BAD);
    table.until_tick(30);
    table.relays[0].line = Line::CUT;
    let mended_at = table.now + std::time::Duration::from_secs(3);
    table.until(|table| table.now > mended_at);
    assert!(table.peers.iter().all(|peer| peer.session.is_waiting()));
    table.relays[0].line = Line::BAD;
    table.finish();
    table.peers.iter().for_each(|peer| assert_eq!(peer.inputs, merged(&[90, 90])));
}

#[test]
fn everybody_learns_the_first_tick_of_a_desync() {
    let mut table = Table::playing(&[Some(200); 3], Line::BAD);
    table.peers[2].fault = Some(37);
    table.finish();
    for peer in &table.peers {
        let desync = peer.session.desync().unwrap();
        assert_eq!(
            desync.to_string(),
            "desync at tick 37: player 3's game differs from the host's\n  50000 bytes "
        );
    }
}

#[test]
fn the_host_learns_of_a_desync_on_the_very_last_tick() {
    let mut table = Table::playing(&[Some(20); 2], Line::BAD);
    table.peers[1].fault = Some(20);
    table.finish();
    let desync = table.peers[0].session.desync().unwrap();
    assert_eq!((desync.tick(), desync.field.is_some()), (20, true));
}
