//! The lobby's pages, worked with its keys, on loopback.

use std::net::UdpSocket;

use super::*;

fn lobby(title: &str) -> Lobby {
    let identity = Identity::new(title, 1, 2);
    Lobby::new(Terms { identity, seats: 3, save: b"saved".into(), script: None })
}

fn act(lobby: &mut Lobby, actions: &[Action]) {
    actions.iter().for_each(|&action| lobby.act(action, Instant::now()));
}

fn enter_address(lobby: &mut Lobby, address: &str) {
    act(lobby, &[Action::Erase; 2 * COLUMNS]);
    act(lobby, &Vec::from_iter(address.chars().map(Action::Type).chain([Action::Confirm])));
}

fn lines(lobby: &Lobby) -> Vec<String> {
    lobby.panel().lines.0.into_iter().map(|Text(line)| line).collect()
}

fn hosting() -> Lobby {
    let mut host = lobby("Tag");
    act(&mut host, &[Action::Confirm]);
    enter_address(&mut host, "127.0.0.1:0");
    host
}

/// A guest who has called the address that the host shows.
fn joining(host: &Lobby, title: &str) -> Lobby {
    let mut guest = lobby(title);
    act(&mut guest, &[Action::Down, Action::Confirm]);
    enter_address(&mut guest, &lines(host)[1]);
    guest
}

fn poll_until(host: &mut Lobby, guest: &mut Lobby, is_done: impl Fn(&Lobby) -> bool) {
    for _ in 0..60_000 {
        if is_done(guest) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
        host.poll(Instant::now()).and(guest.poll(Instant::now())).unwrap();
    }
    panic!("the guest shows {:?}", lines(guest));
}

#[test]
fn a_host_can_start_once_a_guest_is_seated() {
    let mut host = hosting();
    act(&mut host, &[Action::Confirm]);
    assert!(host.is_open());

    let mut guest = joining(&host, "Tag");
    let both = Players::first(2);
    poll_until(&mut host, &mut guest, |it| it.panel().seats == Some((both, Some(Player::Two))));
    assert_eq!(host.panel().seats, Some((both, Some(Player::One))));
    act(&mut host, &[Action::Confirm]);
    assert!(matches!(host.into_party(), Some(Party::Host(_))));
}

#[test]
fn a_refusal_shows_on_both_sides_and_leads_back_to_the_address() {
    let mut host = hosting();
    let mut guest = joining(&host, "Golf");
    poll_until(&mut host, &mut guest, |it| it.panel().title.0 == "Cannot join");
    let shown = lines(&guest).join(" ");
    assert!(shown.ends_with("another game, \"Golf\". Start the same game on both."), "{shown}");
    assert_eq!(lines(&host)[2], "Refused: another game");
    act(&mut guest, &[Action::Confirm]);
    assert_eq!(lines(&guest)[1], format!("{}_", lines(&host)[1]));
}

#[test]
fn it_listens_only_between_confirming_and_going_back() {
    let mut host = hosting();
    let address = lines(&host).remove(1);
    assert!(UdpSocket::bind(&address).is_err());
    act(&mut host, &[Action::Back]);
    assert!(host.is_typing() && UdpSocket::bind(&address).is_ok());
    act(&mut host, &[Action::Back, Action::Back]);
    assert!(!host.is_open() && host.into_party().is_none());
}

#[test]
fn up_and_down_offer_this_machines_addresses_and_keep_the_port() {
    let mut host = lobby("Tag");
    host.own_addresses = vec![[127, 0, 0, 1].into(), [127, 0, 0, 2].into()];
    host.addresses[0] = "127.0.0.1:9".into();
    act(&mut host, &[Action::Confirm, Action::Up]);
    assert_eq!(lines(&host)[1], "127.0.0.2:9_");
}

#[test]
fn a_bad_address_is_explained_in_lines_that_fit() {
    let mut guest = lobby("Tag");
    act(&mut guest, &[Action::Down, Action::Confirm]);
    enter_address(&mut guest, &"é1".repeat(99));
    let lines = lines(&guest);
    assert!(lines.join(" ").contains("is not an address and a port. Write it as"), "{lines:?}");
    assert!(lines.iter().all(|line| line.chars().count() <= COLUMNS));
}
