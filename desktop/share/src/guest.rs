//! Connects to a host, keeps a folder in step with it, and connects again whenever that is needed.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use crate::channel::{Channel, SILENCE, VERSION};
use crate::files::{AssetPath, Folder, Scope};
use crate::host::lock;
use crate::invitation::Invitation;
use crate::limits;
use crate::link::{self, Lane, explain};
use crate::notice::{Notice, printable};
use crate::sync::{Merger, Record, Replica, decode, encode};

const RECONNECT: Duration = Duration::from_millis(400);
/// How often a file that could not be copied is tried again.
const RETRY: Duration = Duration::from_secs(10);

/// Keeps a folder in step with a host's until it is dropped.
pub struct Guest {
    game: String,
    shared: Arc<Shared>,
    events: Receiver<GuestEvent>,
    worker: JoinHandle<()>,
}

/// What a guest's thread has to report.
pub enum GuestEvent {
    /// It is connected, for the first time or again.
    Connected(Lane),
    /// It is not, for this reason, and goes on trying.
    Lost(String),
    /// Something for the user.
    Notice(Notice),
}

struct Shared {
    /// `None` once the guest is dropped, which frees the folder at once for another.
    replica: Mutex<Option<Replica>>,
    is_dropped: AtomicBool,
    files_left: AtomicUsize,
    events: Sender<GuestEvent>,
}

impl Guest {
    /// Connects under a name. `root` must be new, empty, or an earlier copy of the same game's assets.
    pub fn join(invitation: Invitation, name: &str, root: &Path, merger: Merger) -> Result<Self> {
        Record::check(root)?;
        let (game, lanes) = connect(&invitation, name, VERSION)?;
        let replica =
            Replica::new(Folder::new(root, Scope::Whole), Record::open(root, &game)?, merger);
        let (sender, events) = channel();
        let shared = Arc::new(Shared {
            replica: Mutex::new(Some(replica)),
            is_dropped: AtomicBool::new(false),
            files_left: AtomicUsize::new(0),
            events: sender,
        });
        let (name, own) = (name.to_owned(), shared.clone());
        let worker = thread::spawn(move || own.stay_connected(&invitation, &name, lanes));
        Ok(Self { game, shared, events, worker })
    }

    /// The name of the host's game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The next thing that has happened.
    pub fn poll(&self) -> Option<GuestEvent> {
        self.events.try_recv().ok()
    }

    /// How many files are still to be copied, either way.
    pub fn files_left(&self) -> usize {
        self.shared.files_left.load(Ordering::Relaxed)
    }

    /// Whether a path that the host has named is an asset's, with no link on the way to it.
    pub fn may_write(&self, path: &AssetPath) -> bool {
        lock(&self.shared.replica).as_ref().is_some_and(|it| it.folder.may_write(path))
    }

    /// Keeps a version of a file where no build reads it. Gives its path within the folder.
    pub fn back_up(&self, path: &AssetPath, bytes: &[u8]) -> Result<String> {
        self.shared.with_replica(|replica| replica.folder.back_up(path, bytes))
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.shared.is_dropped.store(true, Ordering::Relaxed);
        // This waits for a file that is being written.
        lock(&self.shared.replica).take();
        self.worker.thread().unpark();
    }
}

impl Shared {
    fn with_replica<T>(&self, work: impl FnOnce(&mut Replica) -> Result<T>) -> Result<T> {
        let mut replica = lock(&self.replica);
        let replica = replica.as_mut().context("it was closed")?;
        let done = work(replica);
        self.files_left.store(replica.files_left(), Ordering::Relaxed);
        replica.notices.drain(..).for_each(|it| _ = self.events.send(GuestEvent::Notice(it)));
        done
    }

    fn stay_connected(&self, invitation: &Invitation, name: &str, lanes: [Lane; 2]) {
        let mut connection = Ok(lanes);
        loop {
            let Err(error) = connection.and_then(|[lane, files]| {
                self.events.send(GuestEvent::Connected(lane)).ok();
                self.keep_in_step(&files)
            });
            self.events.send(GuestEvent::Lost(format!("{error:#}"))).ok();
            // A fault of the folder's own would only end the next connection too.
            loop {
                thread::park_timeout(RECONNECT);
                if self.is_dropped.load(Ordering::Relaxed) {
                    return;
                }
                if self.with_replica(Replica::scan).is_ok() {
                    break;
                }
            }
            connection = connect(invitation, name, VERSION).map(|(_, lanes)| lanes);
        }
    }

    fn keep_in_step(&self, files: &Lane) -> Result<std::convert::Infallible> {
        self.with_replica(|replica| {
            replica.reconnect();
            Ok(())
        })?;
        let (mut message, mut retried) = (None::<Vec<u8>>, Instant::now());
        loop {
            let (requests, pause) = self.with_replica(|replica| {
                if let Some(bytes) = message.take() {
                    replica.receive(
                        decode(&bytes).context("the host sent something that is not allowed")?,
                    )?;
                }
                if replica.folder.until_next_scan().is_zero() {
                    replica.scan()?;
                }
                if retried.elapsed() > RETRY {
                    replica.retry();
                    retried = Instant::now();
                }
                Ok((replica.requests()?, replica.folder.until_next_scan()))
            })?;
            requests.iter().for_each(|request| files.send_waiting(encode(request)));
            message = files.receive_within(pause).map_err(|closed| anyhow!(closed.0))?;
        }
    }
}

/// Gives the name of the host's game, the caller's lane, and the one for files.
pub(crate) fn connect(
    invitation: &Invitation,
    name: &str,
    version: &str,
) -> Result<(String, [Lane; 2])> {
    let address = invitation.address();
    let unreachable = |error| {
        anyhow!(
            "cannot reach {address}: {}\n  \
             help: check that the host's workbench is open, and shared on an address that this \
             machine can reach",
            explain(&error)
        )
    };
    let stream = TcpStream::connect_timeout(&destructure_net::resolve(&address)?, SILENCE);
    let channel =
        Channel::initiate(stream.map_err(unreachable)?.into(), &invitation.key(), version);
    let mut channel = channel.map_err(|error| match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => unreachable(error),
        _ => anyhow!(
            "{address} did not accept this invitation\n  \
             help: each start of the host's workbench makes a new one; join with that"
        ),
    })?;
    ensure!(
        channel.version == version,
        "the host has Destructure {}, and this is {version}\n  help: install the same version on both",
        channel.version
    );
    let welcome = channel.sender.send(name.as_bytes()).and_then(|()| channel.receiver.receive());
    let game =
        decode::<Option<String>>(&welcome.map_err(unreachable)?).flatten().with_context(|| {
            format!("the host has {} guests already\n  help: wait for one to leave", limits::GUESTS)
        })?;
    Ok((printable(&game), link::open(channel)))
}
