//! Listens for guests, lets in those with the invitation, and serves them the folder.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use crate::channel::{Channel, VERSION};
use crate::files::{AssetPath, Folder, Scope};
use crate::invitation::Invitation;
use crate::limits;
use crate::link::{self, Closed, Lane};
use crate::notice::Notice;
use crate::sync::{FromHost, Listed, Source, decode, encode};

/// How many connections may be in their handshake. One more ends the oldest, so that those who
/// say nothing cannot keep a guest out.
const HANDSHAKES: usize = 32;
const NAME_LETTERS: usize = 24;
const POLL: Duration = Duration::from_millis(20);

/// Shares a folder until it is dropped.
pub struct Host {
    invitation: Invitation,
    address: SocketAddr,
    shared: Arc<Shared>,
    events: Receiver<HostEvent>,
}

/// What a host's threads have to report.
pub enum HostEvent {
    /// A guest of this name has come in. The lane closes when it leaves.
    Joined(String, Lane),
    /// Something for the user.
    Notice(Notice),
}

/// The threads hold it weakly, and end when it is gone.
struct Shared {
    key: [u8; 32],
    game: String,
    source: Mutex<Source>,
    events: Sender<HostEvent>,
    guests: AtomicUsize,
    /// The machines that were turned away. The user is told of the first few.
    strangers: Mutex<BTreeSet<IpAddr>>,
}

impl Host {
    /// Listens on `ADDRESS:PORT`. `inputs` are the files in the folder that the game reads.
    pub fn open(
        address: &str,
        game: &str,
        root: &Path,
        scope: Scope,
        inputs: &[AssetPath],
    ) -> Result<Self> {
        // Tools take their orders from harmless-looking files beside it.
        ensure!(
            !root.join("Cargo.toml").exists(),
            "{}: this folder has a Cargo.toml, so a guest could reach its code\n  \
             help: keep the assets in a folder of their own, such as `assets`",
            root.display()
        );
        let mut folder = Folder::new(root, scope);
        inputs.iter().for_each(|file| folder.add_input(file));
        folder.scan()?;

        let listener = listen(destructure_net::resolve(address)?)?;
        let (address, mut reachable) = (listener.local_addr()?, listener.local_addr()?);
        if address.ip().is_unspecified()
            && let Some(&own) = destructure_net::own_addresses().first()
        {
            reachable.set_ip(own.into());
        }
        let (invitation, (sender, events)) = (Invitation::new(reachable)?, channel());
        let shared = Arc::new(Shared {
            key: invitation.key(),
            game: game.to_owned(),
            source: Mutex::new(Source::new(folder)),
            events: sender,
            guests: AtomicUsize::new(0),
            strangers: Mutex::default(),
        });
        let [for_listener, for_scanner] = [(); 2].map(|()| Arc::downgrade(&shared));
        thread::spawn(move || accept(&listener, &for_listener));
        thread::spawn(move || scan(&for_scanner));
        Ok(Self { invitation, address, shared, events })
    }

    /// What a guest needs.
    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The next thing that has happened.
    pub fn poll(&self) -> Option<HostEvent> {
        self.events.try_recv().ok()
    }

    /// Shares more files that the game has come to read, and any others of their kinds.
    pub fn add_inputs(&self, inputs: &[AssetPath]) {
        let folder = &mut lock(&self.shared.source).folder;
        inputs.iter().for_each(|file| folder.add_input(file));
    }

    /// Whether guests may read and write this file.
    pub fn shares(&self, path: &AssetPath) -> bool {
        let folder = &lock(&self.shared.source).folder;
        folder.entry(path).is_some() && folder.may_write(path)
    }

    /// Keeps a version of a file where no build reads it. Gives its path within the folder.
    pub fn back_up(&self, path: &AssetPath, bytes: &[u8]) -> Result<String> {
        lock(&self.shared.source).folder.back_up(path, bytes)
    }
}

impl Shared {
    fn tell(&self, notice: Notice) {
        self.events.send(HostEvent::Notice(notice)).ok();
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen(address: SocketAddr) -> Result<TcpListener> {
    let listener = TcpListener::bind(address).and_then(|it| it.set_nonblocking(true).map(|()| it));
    listener.map_err(|error| {
        let is_port = matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied);
        let remedy =
            if is_port { "choose another port" } else { "give an address of this machine's own" };
        anyhow!("cannot share on {address}: {error}\n  help: {remedy}")
    })
}

fn scan(shared: &Weak<Shared>) {
    let (mut is_first, mut is_paused) = (true, false);
    while let Some(shared) = shared.upgrade() {
        let mut source = lock(&shared.source);
        let scanned = source.folder.scan();
        match &scanned {
            // What was never shared is no news, and needs no more than a line.
            Ok(lines) if is_first => {
                lines.iter().for_each(|it| shared.tell(Notice::Status(it.clone())))
            }
            Ok(lines) => lines.iter().for_each(|it| shared.tell(Notice::Warning(it.clone()))),
            Err(_) if is_paused => {}
            Err(error) => shared.tell(Notice::Warning(format!("sharing has paused: {error:#}"))),
        }
        (is_first, is_paused) = (false, scanned.is_err());
        let pause = source.folder.until_next_scan();
        drop(source);
        drop(shared);
        thread::sleep(pause);
    }
}

fn accept(listener: &TcpListener, shared: &Weak<Shared>) {
    // Each is there for as long as its thread is in the handshake.
    let mut handshakes = VecDeque::<Weak<TcpStream>>::new();
    while shared.strong_count() > 0 {
        let Ok((stream, from)) = listener.accept() else {
            thread::sleep(POLL);
            continue;
        };
        handshakes.retain(|it| it.strong_count() > 0);
        if handshakes.len() >= HANDSHAKES
            && let Some(oldest) = handshakes.pop_front().and_then(|it| it.upgrade())
        {
            oldest.shutdown(Shutdown::Both).ok();
        }
        let Ok(handle) = stream.try_clone().map(Arc::new) else { continue };
        handshakes.push_back(Arc::downgrade(&handle));
        let shared = shared.clone();
        let work = move || {
            let admitted = admit(stream, from, &shared);
            drop(handle);
            if let Ok(Some((name, files))) = admitted {
                serve(&name, &files, &shared).ok();
                shared.upgrade().map(|it| it.guests.fetch_sub(1, Ordering::Relaxed));
            }
        };
        thread::Builder::new().spawn(work).ok();
    }
}

/// Gives the guest's name, and its lane for files.
fn admit(
    stream: TcpStream,
    from: SocketAddr,
    shared: &Weak<Shared>,
) -> io::Result<Option<(String, Lane)>> {
    // On some systems it takes after the listener.
    stream.set_nonblocking(false)?;
    let Some(key) = shared.upgrade().map(|it| it.key) else { return Ok(None) };
    let greeted =
        Channel::respond(stream.into(), &key).and_then(|mut it| Ok((it.receiver.receive()?, it)));
    let Some(shared) = shared.upgrade() else { return Ok(None) };
    let (name, mut channel) = greeted.inspect_err(|error| {
        let mut strangers = lock(&shared.strangers);
        if error.kind() == ErrorKind::InvalidData
            && strangers.len() < 8
            && strangers.insert(from.ip())
        {
            shared.tell(Notice::Status(format!(
                "Turned away {}, which has no valid invitation",
                from.ip()
            )));
        }
    })?;
    if channel.version != VERSION {
        return Ok(None);
    }

    let has_room = |count| (count < limits::GUESTS).then_some(count + 1);
    let is_in = shared.guests.try_update(Ordering::Relaxed, Ordering::Relaxed, has_room).is_ok();
    // If this fails, so will the lanes, and the guest leaves as any other does.
    channel.sender.send(&encode(&is_in.then_some(&shared.game))).ok();
    if !is_in {
        return Ok(None);
    }
    let name = String::from_utf8_lossy(&name);
    let name =
        String::from_iter(name.trim().chars().filter(|it| !it.is_control()).take(NAME_LETTERS));
    let name = if name.is_empty() { from.ip().to_string() } else { name };
    let [lane, files] = link::open(channel);
    shared.events.send(HostEvent::Joined(name.clone(), lane)).ok();
    Ok(Some((name, files)))
}

fn serve(guest: &str, files: &Lane, shared: &Weak<Shared>) -> Result<(), Closed> {
    let (mut listed, mut request) = (Listed::default(), None);
    while let Some(shared) = shared.upgrade() {
        let mut source = lock(&shared.source);
        let answer = request.take().map(|(path, request)| {
            let (answer, notice) = source.answer(guest, &path, request);
            notice.into_iter().for_each(|notice| shared.tell(notice));
            FromHost::Answer(path, answer)
        });
        // The listing goes first, so that the guest never acts on one that is older than an answer.
        let messages = [source.changes(&mut listed), answer];
        drop(source);
        drop(shared);
        messages.into_iter().flatten().for_each(|message| files.send_waiting(encode(&message)));
        if let Some(bytes) = files.receive_within(POLL)? {
            request = Some(
                decode(&bytes)
                    .ok_or_else(|| files.close("it asked for something that is not allowed"))?,
            );
        }
    }
    Ok(())
}
