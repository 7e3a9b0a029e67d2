//! A listed importer's program while it runs, and the compiler's side of the exchange with it.

use std::ffi::OsString;
use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::exchange::{self, BytesAnswer, Call, ImageAnswer, Request, VERSION};
use crate::limits::{self, Meter};
use crate::{Diagnostic, Import};

/// A virus scanner may hold up a new program, which is no fault of its own.
const TIME_TO_START: Duration = Duration::from_secs(30);

/// Why a process can do no more.
pub(super) enum Failure {
    CannotStart(io::Error),
    OtherEngine,
    /// Where and why, to follow the word "panicked".
    Panicked(String),
    /// How, as the system says it.
    Ended(String),
    TimedOut(Duration),
    TooMuch,
    CannotSend(io::Error),
}

/// It is killed when dropped.
pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    messages: Receiver<io::Result<Vec<u8>>>,
    timeout: Duration,
    /// What the present request has taken. The time is the importer's alone.
    waited: Duration,
    received: Meter,
}

impl Process {
    pub fn start(program: &Path, timeout: Duration) -> Result<Self, Failure> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(Failure::CannotStart)?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, messages) = sync_channel(0);
        thread::spawn(move || {
            // A command's own output may be read by a script, so what is printed goes with the errors.
            let mut output = BufReader::new(output);
            while sender.send(exchange::receive(&mut output, &mut io::stderr())).is_ok() {}
        });

        let (waited, received) = (Duration::ZERO, Meter::new(limits::IMPORTER_BYTES));
        let first = timeout.max(TIME_TO_START);
        let mut process = Self { child, input, messages, timeout: first, waited, received };
        match process.receive()? {
            Call::Ready { version } if version == VERSION => process.timeout = timeout,
            _ => return Err(Failure::OtherEngine),
        }
        Ok(process)
    }

    /// Whether the importer reads each of these.
    pub fn accepts(&mut self, files: Vec<OsString>) -> Result<Vec<bool>, Failure> {
        self.request(&Request::Accepts(files))?;
        match self.receive()? {
            Call::Accepted(answers) => Ok(answers),
            _ => Err(Failure::OtherEngine),
        }
    }

    /// Does to `import` all that the importer does to its own. Gives what the importer returns.
    pub fn import(&mut self, import: &mut Import<'_>) -> Result<Result<(), Diagnostic>, Failure> {
        self.request(&Request::Import(import.path().into()))?;
        loop {
            match self.receive()? {
                Call::Bytes(path) => {
                    let bytes = import.bytes(path.as_ref());
                    self.send::<BytesAnswer<'_>>(&bytes.as_deref().map_err(Clone::clone))?;
                }
                Call::Image(path) => {
                    let image = import.image(path.as_ref());
                    let image = image.as_deref().map_err(Clone::clone);
                    let answer = image.map(|it| (it.width, it.height, it.pixels.as_flattened()));
                    self.send::<ImageAnswer<'_>>(&answer)?;
                }
                Call::WantsLevel(name) => self.send(&import.wants_level(&name))?,
                Call::AddLevel(name, map) => self.send(&import.add_level(&name, *map))?,
                Call::AddSheet(sheet) => import.add_sheet(sheet),
                Call::AddData(name, bytes) => import.add_data(&name, bytes),
                Call::Warn(warning) => import.warn(warning),
                Call::Imported(result) => return Ok(result),
                _ => return Err(Failure::OtherEngine),
            }
        }
    }

    fn request(&mut self, request: &Request) -> Result<(), Failure> {
        (self.waited, self.received) = (Duration::ZERO, Meter::new(limits::IMPORTER_BYTES));
        self.send(request)
    }

    fn send<T: Serialize>(&mut self, message: &T) -> Result<(), Failure> {
        exchange::send(&mut self.input, message).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => self.ended(),
            _ => Failure::CannotSend(error),
        })
    }

    fn receive(&mut self) -> Result<Call, Failure> {
        let began = Instant::now();
        let left = self.timeout.checked_sub(self.waited).ok_or(Failure::TimedOut(self.timeout))?;
        let message = match self.messages.recv_timeout(left) {
            Ok(Ok(message)) => message,
            Ok(Err(error)) if error.kind() == io::ErrorKind::Other => return Err(Failure::TooMuch),
            Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => return Err(self.ended()),
            Err(RecvTimeoutError::Timeout) => return Err(Failure::TimedOut(self.timeout)),
        };
        self.waited += began.elapsed();
        self.received.add(message.len() as u64).map_err(|_| Failure::TooMuch)?;
        match postcard::from_bytes(&message).map_err(|_| Failure::OtherEngine)? {
            Call::Panicked(how) => Err(Failure::Panicked(how)),
            call => Ok(call),
        }
    }

    fn ended(&mut self) -> Failure {
        // One that has only closed its streams would be waited for without end.
        self.child.kill().ok();
        Failure::Ended(self.child.wait().map_or_else(|it| it.to_string(), |it| it.to_string()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.ended();
    }
}
