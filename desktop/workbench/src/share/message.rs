//! What the host's workbench and a guest's say to each other.

use destructure_desktop::platform::remote::{Bytes, Sequence, Text};
use destructure_engine::input::Input;
use destructure_engine::state::{Reader, State};
use destructure_format::to_bytes;
use destructure_share::{Closed, Lane, limits};

use crate::notices::Fault;
use crate::view::{Status, View, Wanted};

/// The largest file whose unsaved edits are shared. A message may hold two versions of one.
pub const DOCUMENT_BYTES: usize = limits::MESSAGE_BYTES / 3;
/// A value within a command may nest as deeply as the command is long.
pub const COMMAND_BYTES: usize = 4 << 10;

#[derive(State)]
pub enum ToHost {
    /// The buttons that are down from now on.
    Buttons(Input),
    Want(Wanted),
    /// One more frame has arrived.
    Seen,
    /// A `Command`, which is read only if it is short.
    Run(Bytes),
    Change(Change),
}

/// An unsaved edit.
#[derive(State)]
pub struct Change {
    pub path: Text,
    pub before: Bytes,
    pub after: Bytes,
    /// Whether it had to wait for a connection, and so gives way to what was done meanwhile.
    pub is_late: bool,
}

#[derive(State)]
#[expect(clippy::large_enum_variant, reason = "nearly every message is a frame")]
pub enum ToGuest {
    Frame(Frame),
    Builds(BuildsMessage),
    Notices(NoticesMessage),
    /// Why a command did not work.
    Failed(Text),
    /// Something about a file that the guest must not miss.
    Alert(Text),
    Document(Document),
    /// A change to the file at this path was not taken.
    Refused(Text),
    /// A version of the file at this path has given way to another, and is to be kept.
    SetAside(Text, Bytes),
    /// The text of a replay, and whether it ends in the state that is shown.
    Replay(Text, bool),
    Gif(Bytes),
}

#[derive(State)]
pub struct Frame {
    pub status: Status,
    /// `None` if the last one still holds.
    pub view: Option<View>,
    pub sound: Bytes,
    /// The other guests.
    pub others: Sequence<Text>,
}

#[derive(State)]
pub struct BuildsMessage {
    pub guesses: Bytes,
    /// The files that the guest's editors may open.
    pub documents: Sequence<Text>,
    pub cycles: Sequence<u32>,
}

#[derive(Clone, PartialEq, Eq, State)]
pub struct NoticesMessage {
    pub faults: Sequence<(Fault, Text)>,
    pub warnings: Sequence<Text>,
    pub status: Text,
}

/// A document as the host has it.
#[derive(State)]
pub struct Document {
    pub path: Text,
    pub saved: Bytes,
    pub present: Bytes,
    /// Whether it answers this guest's last change to it.
    pub is_answer: bool,
}

/// Says whether it was small enough.
pub fn send(lane: &Lane, message: &impl State) -> bool {
    let bytes = Some(to_bytes(message)).filter(|it| it.len() <= limits::MESSAGE_BYTES);
    bytes.map(|bytes| lane.send(bytes)).is_some()
}

pub fn receive<T: State>(lane: &Lane) -> Result<Option<T>, Closed> {
    let read = |bytes: Vec<u8>| {
        Reader::new(&bytes)
            .read()
            .map_err(|_| lane.close("the other side has another build of Destructure"))
    };
    lane.receive()?.map(read).transpose()
}
