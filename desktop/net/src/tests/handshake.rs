//! Who is given a seat, and what the others are told.

use destructure_engine::input::{Player, Players};

use super::relay::{Line, loopback_socket};
use super::table::{Table, identity};
use crate::socket::Socket;
use crate::{Host, Identity, resolve};

/// What a guest is told who calls now.
fn refusal(table: &mut Table, identity: Identity) -> String {
    table.call(identity, None, Line::BAD);
    table.until(|table| !table.errors.is_empty());
    table.errors.remove(0)
}

#[test]
fn the_largest_save_crosses_a_bad_line() {
    let save = Vec::from_iter((0..32 * 1024_u32).map(|it| (it % 251) as u8));
    let mut table = Table::hosted(2, &save, None);
    table.call(identity(), None, Line::BAD);
    table.until(|table| table.host().can_start());
    table.start();
    assert_eq!(table.peers[1].save, save);
}

#[test]
fn another_build_is_refused_with_one_reason_on_both_sides() {
    let mut table = Table::hosted(2, &[], None);
    for (other, reason) in [
        (Identity::new("Golf\x1b[2J", 1, 2), "plays `Tag`, and the guest another game, `Golf?[2J`"),
        (Identity::new(&"𝄞".repeat(999), 1, 2), "another game"),
        (identity().with_engine("9.0.0"), "and the guest version 9.0.0"),
        (Identity::new("Tag", 7, 2), "different assets"),
        (Identity::new("Tag", 1, 7), "different code"),
    ] {
        let told = refusal(&mut table, other);
        assert!(told.contains(reason) && told.contains("help:"), "{told}");
        let notices = table.host().take_notices();
        assert!(matches!(&notices[..], [only] if only.contains(reason)), "{notices:?}");
    }
    assert!(!table.host().can_start());
}

#[test]
fn a_full_game_and_a_running_one_are_refused() {
    let mut table = Table::hosted(2, &[], None);
    table.call(identity(), None, Line::GOOD);
    table.until(|table| table.host().can_start());
    assert!(refusal(&mut table, identity()).contains("the game is full, with 2 players"));
    table.start();
    assert!(refusal(&mut table, identity()).contains("the game has already begun"));
}

#[test]
fn a_seat_that_is_given_up_goes_to_the_next_guest() {
    let mut table = Table::hosted(4, &[], None);
    for seated in [2, 3] {
        table.call(identity(), None, Line::GOOD);
        table.until(|table| table.host().seated().len() == seated);
    }
    table.guests.remove(0);
    table.until(|table| table.guests[0].0.seated() == Some((Players::first(2), Player::Two)));
    table.host = None;
    table.until(|table| table.guests.is_empty());
    assert!(table.errors[0].starts_with("the host has closed the game"));
}

#[test]
fn a_guest_gives_up_on_a_host_that_never_answers() {
    let mut table = Table::hosted(2, &[], None);
    table.call(identity(), None, Line::CUT);
    table.until(|table| table.guests.is_empty());
    assert!(table.errors[0].contains("a forwarded UDP port or a VPN"));
}

#[test]
fn each_side_listens_only_where_it_must() {
    let taken = loopback_socket();
    let address = taken.local_addr().unwrap();
    let error = Host::listen(address, identity(), &[], 2, None).err().unwrap();
    assert!(error.to_string().ends_with("help: choose another port"));
    assert!(Table::hosted(2, &[], None).host().address().ip().is_loopback());
    assert!(Socket::calling(address).unwrap().address().unwrap().ip().is_loopback());
}

#[test]
fn an_address_needs_a_port() {
    assert_eq!(resolve(" 127.0.0.1:7420").unwrap().port(), 7420);
    for text in ["", "7420", "127.0.0.1", "127.0.0.1:", "127.0.0.1:70000"] {
        assert!(resolve(text).unwrap_err().to_string().contains("is not an address and a port"));
    }
}
