//! Two lanes of messages on one channel, so that a large file does not hold up the picture.
//!
//! A message goes in pieces, and the lanes take turns. A record holds the lane's number, the length
//! of the whole message, and one deflated piece. An empty record only shows that the sender is there.

use std::io::{self, ErrorKind, Read};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TryRecvError, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use crate::channel::{Channel, Half, invalid};
use crate::limits;

/// It fits a record even if it does not compress.
const PIECE_BYTES: usize = 48 << 10;
/// For each lane. The fastest level does poorly on the game's pictures.
const COMPRESSION: [Compression; 2] = [Compression::new(3), Compression::fast()];
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How many messages about files may wait to be sent.
pub const FILES_QUEUED: usize = 8;

struct Capacity {
    message_bytes: usize,
    outgoing: usize,
    incoming: usize,
}

/// The caller's lane, and the one for files.
const LANES: [Capacity; 2] = [
    Capacity { message_bytes: limits::MESSAGE_BYTES, outgoing: 1024, incoming: 8 },
    Capacity {
        message_bytes: limits::FILE_BYTES as usize + 1024,
        outgoing: FILES_QUEUED,
        incoming: 1,
    },
];

/// The connection has ended, for this reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Closed(pub String);

/// Messages to and from the other side, in order. Dropping it ends the connection.
pub struct Lane {
    outgoing: SyncSender<Vec<u8>>,
    incoming: Receiver<Vec<u8>>,
    writer: Thread,
    socket: Socket,
}

#[derive(Clone)]
struct Socket {
    stream: Arc<TcpStream>,
    /// The first reason to close it.
    closed: Arc<OnceLock<String>>,
}

/// Starts a thread for each direction. Gives the caller's lane, and the one for files.
pub fn open(Channel { sender, receiver, .. }: Channel) -> [Lane; 2] {
    let socket = Socket { stream: sender.stream.clone(), closed: Arc::default() };
    let [(out_0, queue_0), (out_1, queue_1)] = LANES.map(|it| sync_channel(it.outgoing));
    let [(inbox_0, in_0), (inbox_1, in_1)] = LANES.map(|it| sync_channel(it.incoming));
    let (for_writer, for_reader) = (socket.clone(), socket.clone());
    // Each gives its reason before it drops its queues, which is how a lane learns of the end.
    let writer = thread::spawn(move || {
        let queues = [queue_0, queue_1];
        write(sender, &queues).unwrap_or_else(|error| for_writer.close(&explain(&error)));
    });
    thread::spawn(move || {
        let inboxes = [inbox_0, inbox_1];
        read(receiver, &inboxes).unwrap_or_else(|error| for_reader.close(&explain(&error)));
    });
    [(out_0, in_0), (out_1, in_1)].map(|(outgoing, incoming)| Lane {
        outgoing,
        incoming,
        writer: writer.thread().clone(),
        socket: socket.clone(),
    })
}

impl Lane {
    /// Queues a message, and never waits. If the queue is full, the connection is ended.
    pub fn send(&self, message: Vec<u8>) {
        if self.outgoing.try_send(message).is_err() {
            self.close("the other side does not keep up");
        }
        self.writer.unpark();
    }

    /// The next message, if one has come.
    pub fn receive(&self) -> Result<Option<Vec<u8>>, Closed> {
        self.receive_within(Duration::ZERO)
    }

    /// The same, but waits for one.
    pub fn receive_within(&self, time: Duration) -> Result<Option<Vec<u8>>, Closed> {
        match self.incoming.recv_timeout(time) {
            Ok(message) => Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.close("it was closed")),
        }
    }

    /// Ends the connection. Gives the first reason that there was to end it.
    pub fn close(&self, why: &str) -> Closed {
        self.socket.close(why);
        Closed(self.socket.closed.get().cloned().unwrap_or_default())
    }

    /// Queues a message once there is room.
    pub(crate) fn send_waiting(&self, message: Vec<u8>) {
        self.outgoing.send(message).ok();
        self.writer.unpark();
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.close("it was closed");
    }
}

impl Socket {
    fn close(&self, why: &str) {
        self.closed.get_or_init(|| why.to_owned());
        self.stream.shutdown(Shutdown::Both).ok();
    }
}

fn write(mut sender: Half, queues: &[Receiver<Vec<u8>>; 2]) -> io::Result<()> {
    // Each lane's message, and how much of it has gone.
    let mut sending: [Option<(Vec<u8>, usize)>; 2] = [None, None];
    let mut last_sent = Instant::now();
    loop {
        let mut is_idle = true;
        for (lane, (queue, slot)) in (0_u8..).zip(queues.iter().zip(&mut sending)) {
            let (message, start) =
                match slot.take().map_or_else(|| queue.try_recv().map(|it| (it, 0)), Ok) {
                    Ok(unfinished) => unfinished,
                    Err(TryRecvError::Empty) => continue,
                    Err(TryRecvError::Disconnected) => return Ok(()),
                };
            let end = message.len().min(start + PIECE_BYTES);
            let mut record = vec![lane];
            record.extend(u32::try_from(message.len()).map_err(invalid)?.to_le_bytes());
            DeflateEncoder::new(&message[start..end], COMPRESSION[usize::from(lane)])
                .read_to_end(&mut record)?;
            sender.send(&record)?;
            *slot = (end < message.len()).then_some((message, end));
            (is_idle, last_sent) = (false, Instant::now());
        }
        if is_idle {
            if last_sent.elapsed() >= HEARTBEAT {
                sender.send(&[])?;
                last_sent = Instant::now();
            }
            thread::park_timeout(HEARTBEAT);
        }
    }
}

fn read(mut receiver: Half, inboxes: &[SyncSender<Vec<u8>>; 2]) -> io::Result<()> {
    let mut messages = [Vec::new(), Vec::new()];
    loop {
        let record = receiver.receive()?;
        let Some((&[lane, ref length @ ..], piece)) = record.split_first_chunk::<5>() else {
            continue;
        };
        let (lane, length) = (usize::from(lane), u32::from_le_bytes(*length) as usize);
        if LANES.get(lane).is_none_or(|it| length > it.message_bytes) {
            return Err(invalid("a message is over the limit"));
        }
        let message = &mut messages[lane];
        let room = length.saturating_sub(message.len()).min(PIECE_BYTES);
        DeflateDecoder::new(piece).take(room as u64).read_to_end(message)?;
        if message.len() >= length && inboxes[lane].send(std::mem::take(message)).is_err() {
            return Ok(());
        }
    }
}

/// Why a connection ended, in a user's words.
pub fn explain(error: &io::Error) -> String {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => "the other side does not answer".into(),
        UnexpectedEof | ConnectionReset | ConnectionAborted | BrokenPipe => {
            "the other side closed the connection".into()
        }
        _ => error.to_string(),
    }
}
