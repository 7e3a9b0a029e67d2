//! A game in a process of its own: both ends of its standard streams.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use destructure_engine::runtime::Game;
use destructure_format::report;

use super::client::{Client, Connection};
use super::protocol::{Request, Response};
use super::server::Server;
use super::wire::{receive, send};

/// The argument that a game's program is started with.
const SERVE: &str = "serve";
/// A game that answers nothing for this long is in an endless loop.
const TIMEOUT: Duration = Duration::from_secs(20);
/// That of Linux's main thread. Windows gives its own only 1 MB, which a large state overflows.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Answers requests until the client goes.
pub fn serve<G: Game>() -> ExitCode {
    if std::env::args_os().nth(1).is_none_or(|argument| argument != SERVE) {
        report!(
            "error: this program has no assets in it\n  \
             help: start the game with `destructure play`, or build it with `destructure export`"
        );
        return ExitCode::FAILURE;
    }
    let (sender, requests) = channel();
    let answer_all = move || {
        let mut server = Server::<G>::default();
        requests.iter().try_for_each(|request| {
            let reply = server.answer(request);
            let mut out = io::stdout().lock();
            send(&mut out, &reply).and_then(|()| out.flush())
        })
    };
    let game = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(answer_all);
    // The program ends with its input, even if the game is in an endless loop.
    while let Ok(request) = receive(&mut io::stdin().lock(), &mut io::sink())
        && sender.send(request).is_ok()
    {}
    game.map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS)
}

/// A build of a game, or the command itself for Foundry.
pub struct Program(Box<dyn AsRef<Path> + Send>);

impl Program {
    /// `path` is kept for as long as the program is used, so it may be a temporary file's.
    pub fn new(path: impl AsRef<Path> + Send + 'static) -> Self {
        Self(Box::new(path))
    }

    fn start(&self) -> io::Result<Process> {
        let mut command = Command::new((*self.0).as_ref());
        command.arg(SERVE).stdin(Stdio::piped()).stdout(Stdio::piped());
        // In a group of its own, which Ctrl-C does not reach: the client may have work to finish.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        let mut child = command.spawn()?;
        let mut stream = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let (sender, replies) = channel();
        std::thread::spawn(move || {
            let mut replies = std::iter::from_fn(|| receive(&mut stream, &mut io::stdout()).ok());
            replies.try_for_each(|reply| sender.send(reply)).ok();
        });
        Ok(Process { child, replies })
    }
}

impl From<Program> for Client {
    fn from(program: Program) -> Self {
        Self::new(move || Ok(Box::new(program.start()?)))
    }
}

struct Process {
    child: Child,
    replies: Receiver<Response>,
}

impl Connection for Process {
    fn exchange(&mut self, request: Request) -> Result<Response, String> {
        // If this fails, the game has ended, which is found below.
        self.child.stdin.as_mut().map(|stream| send(stream, &request));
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
