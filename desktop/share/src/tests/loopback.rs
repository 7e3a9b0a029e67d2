//! A host and its guests, over real sockets.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{admitted, backups, files, host, join, save, until, until_holds};
use crate::channel::{Channel, VERSION};
use crate::files::Digest;
use crate::guest::connect;
use crate::sync::{Request, encode};
use crate::{Guest, GuestEvent, HostEvent, Invitation, Lane, Notice, limits};

/// Passes connections on to a host, and notes what the guest sends.
#[derive(Default)]
struct Relay {
    heard: Mutex<Vec<u8>>,
    /// Changes a bit of all that passes.
    is_spoiling: AtomicBool,
}

impl Relay {
    /// Gives the invitation with the relay's address.
    fn before(invitation: &Invitation) -> (Arc<Self>, Invitation) {
        let (relay, listener) =
            (Arc::new(Self::default()), TcpListener::bind("127.0.0.1:0").unwrap());
        let (address, own) = (invitation.address(), relay.clone());
        let relayed = at(invitation, listener.local_addr().unwrap());
        thread::spawn(move || {
            for guest in listener.incoming().flatten().map(Arc::new) {
                let Ok(host) = TcpStream::connect(&address).map(Arc::new) else { return };
                for (from, to, is_noted) in
                    [(guest.clone(), host.clone(), true), (host, guest, false)]
                {
                    let relay = own.clone();
                    thread::spawn(move || relay.pass(&from, &to, is_noted));
                }
            }
        });
        (relay, relayed)
    }

    fn pass(&self, mut from: &TcpStream, mut to: &TcpStream, is_noted: bool) {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.heard.lock().unwrap().extend(buffer[..length].iter().filter(|_| is_noted));
            buffer[length - 1] ^= u8::from(self.is_spoiling.load(Ordering::Relaxed));
            to.write_all(&buffer[..length]).ok();
        }
        to.shutdown(Shutdown::Both).ok();
    }
}

fn at(invitation: &Invitation, address: SocketAddr) -> Invitation {
    invitation.to_string().replace(&invitation.address(), &address.to_string()).parse().unwrap()
}

fn connected(guest: &Guest) -> Lane {
    until(|| match guest.poll()? {
        GuestEvent::Connected(lane) => Some(lane),
        _ => None,
    })
}

/// Bytes that do not compress, and so would be seen as they are.
fn noise(length: usize) -> Vec<u8> {
    let number = |at: usize| u128::from_str_radix(&Digest::of(&at.to_le_bytes()).to_string(), 16);
    (0..length / 16).flat_map(|at| number(at).unwrap().to_le_bytes()).collect()
}

#[test]
fn files_and_messages_cross_both_ways_and_nothing_can_be_read_or_replayed_on_the_way() {
    let [here, there, third] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    (0..30)
        .for_each(|number| save(here.path(), &format!("levels/{number}.tmx"), number.to_string()));
    let host = host(here.path());
    let (relay, invitation) = Relay::before(host.invitation());
    let guest = join(&invitation, there.path()).unwrap();
    let (hosts, guests) = (admitted(&host), connected(&guest));
    until(|| (files(there.path()) == files(here.path())).then_some(()));
    assert_eq!(guest.game(), "Toy");

    let sound = noise(200_000);
    save(there.path(), "sounds/jump.wav", &sound);
    until_holds(here.path(), "sounds/jump.wav", &sound);
    for (from, to) in [(&hosts, &guests), (&guests, &hosts)] {
        [sound.clone(), Vec::new()].into_iter().for_each(|message| from.send(message));
        assert!([(); 2].map(|()| until(|| to.receive().unwrap())) == [&sound[..], &[]]);
    }
    let heard = relay.heard.lock().unwrap().clone();
    assert!(heard.len() > 2 * sound.len() && !heard.windows(16).any(|it| it == &sound[999..1015]));

    let mut replay = TcpStream::connect(host.address()).unwrap();
    replay.write_all(&heard[..200]).unwrap();
    until(|| match host.poll()? {
        HostEvent::Joined(..) => panic!("a recording got in"),
        HostEvent::Notice(Notice::Status(it)) => it.starts_with("Turned away").then_some(()),
        HostEvent::Notice(_) => None,
    });

    let second = join(host.invitation(), third.path()).unwrap();
    let _lanes = (admitted(&host), connected(&second));
    save(third.path(), "new.png", "from a second guest");
    until_holds(there.path(), "new.png", "from a second guest");
}

#[test]
fn a_connection_that_is_tampered_with_ends_and_the_next_catches_up() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    save(here.path(), "both.tmx", "old");
    let first = host(here.path());
    let (relay, invitation) = Relay::before(first.invitation());
    let guest = join(&invitation, there.path()).unwrap();
    let lanes = (admitted(&first), connected(&guest));
    until_holds(there.path(), "both.tmx", "old");

    relay.is_spoiling.store(true, Ordering::Relaxed);
    lanes.1.send(b"spoilt".into());
    until(|| lanes.0.receive().map(|message| assert_eq!(message, None)).err());
    for (root, side) in [(&here, "host"), (&there, "guest")] {
        save(root.path(), "both.tmx", side);
        save(root.path(), &format!("{side}.png"), side);
    }
    relay.is_spoiling.store(false, Ordering::Relaxed);
    until(|| {
        (backups(here.path()) == ["guest"] && files(here.path()) == files(there.path()))
            .then_some(())
    });
    assert_eq!(Vec::from_iter(files(here.path()).into_values()), ["host", "guest", "host"]);

    // Both programs end, and there is a new invitation.
    drop((guest, first));
    save(there.path(), "guest.png", "while away");
    let second = host(here.path());
    let _guest = join(second.invitation(), there.path()).unwrap();
    until_holds(here.path(), "guest.png", "while away");
}

#[test]
fn only_the_invitation_gets_in_and_silent_strangers_keep_nobody_out() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (host, copy) = (host(here.path()), there.path().join("copy"));
    let wrong = Invitation::new(host.address()).unwrap();
    assert!(
        join(&wrong, &copy).err().unwrap().to_string().contains("did not accept this invitation")
    );
    assert!(!copy.exists());
    let old = connect(host.invitation(), "ann", "0.0.1").err().unwrap().to_string();
    assert!(old.starts_with(&format!("the host has Destructure {VERSION}, and this is 0.0.1")));

    let mut browser = TcpStream::connect(host.address()).unwrap();
    browser.write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    assert_eq!(browser.read(&mut [0]).unwrap_or(0), 0);

    let _silent = Vec::from_iter((0..50).map(|_| TcpStream::connect(host.address()).unwrap()));
    let knock = || connect(host.invitation(), "ann", VERSION);
    let _guests = Vec::from_iter((0..limits::GUESTS).map(|_| knock().unwrap()));
    assert!(knock().err().unwrap().to_string().starts_with("the host has 8 guests already"));
}

#[test]
fn a_guest_that_breaks_the_rules_is_shown_out() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "assets/a.png", "a");
    let host = host(&folder.path().join("assets"));
    let (_, [_lane, files_lane]) = connect(host.invitation(), "ann", VERSION).unwrap();
    let lane = admitted(&host);
    files_lane.send(encode(&("../b.png", Request::Replace { expected: None, new: Some(vec![]) })));
    assert!(until(|| lane.receive().err()).0.contains("not allowed"));
    assert_eq!(files(folder.path()).len(), 1);

    // The first piece of a message of 4 GB.
    let stream = TcpStream::connect(host.address()).unwrap().into();
    let mut channel = Channel::initiate(stream, &host.invitation().key(), VERSION).unwrap();
    [&b"ann"[..], &[1, 255, 255, 255, 255]].iter().for_each(|it| channel.sender.send(it).unwrap());
    let lane = admitted(&host);
    assert_eq!(until(|| lane.receive().err()).0, "a message is over the limit");
}

#[test]
fn a_folder_that_holds_other_files_is_refused_before_anything_is_sent() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    save(there.path(), "holiday.png", "private");
    let error = join(host(here.path()).invitation(), there.path()).err().unwrap();
    assert!(error.to_string().contains("holds other files, which would be sent"));
}
