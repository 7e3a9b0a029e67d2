//! Starts the game as a child process, sends it requests, and restarts it after a crash.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt;
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use destructure_desktop::platform::remote::{self, Bytes, PackId, Reply, Request, Text};
use destructure_engine::state::{Reader, State};

/// A game that answers nothing for this long is in an endless loop.
const TIMEOUT: Duration = Duration::from_secs(20);
/// A game keeps every pack that it is sent, so it is started afresh after this many bytes of them.
const MAX_PACK_BYTES: usize = 128 << 20;

/// A build of the game that serves the workbench.
pub struct Program {
    path: Box<dyn AsRef<Path> + Send>,
    arguments: Vec<OsString>,
}

impl Program {
    /// `path` is kept for as long as the program is used, so it may be a temporary file's.
    pub fn new(path: impl AsRef<Path> + Send + 'static, arguments: &[&str]) -> Self {
        Self { path: Box::new(path), arguments: arguments.iter().map(OsString::from).collect() }
    }
}

/// Why a request was not done.
#[derive(Debug)]
pub enum Failure {
    /// The game is as it was.
    Refused(String),
    /// The game panicked, hung or ended, and its state is lost.
    Crashed(String),
}

/// Starts a game.
pub trait Launch {
    fn launch(&self) -> io::Result<Box<dyn Connection>>;
}

/// A connection to a running game.
pub trait Connection {
    /// An error says how the game ended.
    fn exchange(&mut self, request: Request) -> Result<Reply, String>;
}

/// Asks things of a game, which it starts again after a crash.
pub struct Client {
    program: Box<dyn Launch>,
    connection: Option<Box<dyn Connection>>,
    packs: HashSet<PackId>,
    sent: usize,
}

impl Client {
    pub fn new(program: impl Launch + 'static) -> Self {
        Self { program: Box::new(program), connection: None, packs: HashSet::new(), sent: 0 }
    }

    /// Sends a request and reads its answer, whose type `T` is in the request's documentation.
    pub fn ask<T: State>(&mut self, request: Request) -> Result<T, Failure> {
        Reader::new(&self.exchange(request)?).read().map_err(|_| mismatch("another engine"))
    }

    pub fn tell(&mut self, request: Request) -> Result<(), Failure> {
        self.exchange(request).map(drop)
    }

    /// Sends a pack, unless the game has it.
    pub fn load(&mut self, id: PackId, bytes: impl FnOnce() -> Vec<u8>) -> Result<(), Failure> {
        if !self.packs.contains(&id) {
            let bytes = bytes();
            self.sent += bytes.len();
            self.tell(Request::Load(id, Bytes(bytes)))?;
            self.packs.insert(id);
        }
        Ok(())
    }

    /// Frees the packs that have piled up in the game. Its state may be lost.
    pub fn free_old_packs(&mut self) {
        if self.sent > MAX_PACK_BYTES {
            self.stop();
        }
    }

    fn stop(&mut self) {
        (self.connection, self.sent) = (None, 0);
        self.packs.clear();
    }

    fn start(&mut self) -> Result<(), Failure> {
        let connection = self.program.launch();
        self.connection =
            Some(connection.map_err(|it| Failure::Crashed(format!("cannot start: {it}")))?);
        let Text(version) = self.ask(Request::Hello)?;
        if version != remote::VERSION {
            self.stop();
            return Err(mismatch(&format!("engine {version}")));
        }
        Ok(())
    }

    fn exchange(&mut self, request: Request) -> Result<Vec<u8>, Failure> {
        let Some(connection) = &mut self.connection else {
            return self.start().and_then(|()| self.exchange(request));
        };
        match connection.exchange(request) {
            Ok(Reply::Done(Bytes(answer))) => Ok(answer),
            Ok(Reply::Refused(Text(why))) => Err(Failure::Refused(why)),
            Ok(Reply::Panicked(Text(how))) | Err(how) => {
                self.stop();
                Err(Failure::Crashed(how))
            }
        }
    }
}

fn mismatch(engine: &str) -> Failure {
    Failure::Refused(format!(
        "the game is built with {engine}, and this tool with {}\n  \
         help: use the `destructure` that matches the game's engine",
        remote::VERSION
    ))
}

struct Process {
    child: Child,
    replies: Receiver<Reply>,
}

impl Launch for Program {
    fn launch(&self) -> io::Result<Box<dyn Connection>> {
        let mut command = Command::new((*self.path).as_ref());
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let mut stream = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let (sender, replies) = channel();
        std::thread::spawn(move || {
            let mut replies =
                std::iter::from_fn(|| remote::receive(&mut stream, &mut io::stdout()).ok());
            replies.try_for_each(|reply| sender.send(reply)).ok();
        });
        Ok(Box::new(Process { child, replies }))
    }
}

impl Connection for Process {
    fn exchange(&mut self, request: Request) -> Result<Reply, String> {
        // If this fails, the game has ended, which is found below.
        self.child.stdin.as_mut().map(|stream| remote::send(stream, &request));
        self.replies.recv_timeout(TIMEOUT).map_err(|error| {
            self.child.kill().ok();
            match (error, self.child.wait()) {
                (RecvTimeoutError::Disconnected, Ok(status)) => format!("ended ({status})"),
                _ => format!("hung for {} seconds", TIMEOUT.as_secs()),
            }
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(why) => f.write_str(why),
            Self::Crashed(how) => write!(f, "the game {how}"),
        }
    }
}

impl std::error::Error for Failure {}
