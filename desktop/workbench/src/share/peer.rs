//! One guest as the host sees it: what it holds down, and what it has been sent.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use destructure_desktop::platform::remote::{Bytes, Sequence, Text};
use destructure_engine::input::{Input, Player};
use destructure_share::{AssetPath, Lane};

use super::message::{self, Document, Frame, NoticesMessage, ToGuest};
use crate::runner::{Runner, Viewed};
use crate::store::{DocumentId, Store, Version};
use crate::task::Task;
use crate::view::{Status, Wanted};

/// With this many on their way no more are made, so a slow line drops frames and does not lag.
const FRAMES_IN_FLIGHT: u32 = 8;
/// Sound that has waited for longer than about a tenth of a second is dropped.
const SOUND_BYTES: usize = 4 << 10;

pub struct Peer {
    pub name: String,
    pub lane: Lane,
    pub wanted: Wanted,
    pub gif: Task<Vec<u8>>,
    /// The documents to which it has sent a change, and had no answer yet.
    pub unanswered: HashSet<DocumentId>,
    joined: Instant,
    held: Input,
    /// All that was down since the last tick, so that a short tap is not lost.
    tapped: Input,
    frames_in_flight: u32,
    sound: Vec<u8>,
    sent: Sent,
}

/// What the guest has.
#[derive(Default)]
struct Sent {
    viewed: Option<Viewed>,
    status: Option<(Status, Vec<Text>)>,
    notices: Option<NoticesMessage>,
    builds: Option<Arc<[u8]>>,
    documents: HashMap<DocumentId, [Version; 2]>,
}

impl Peer {
    pub fn new(name: String, lane: Lane) -> Self {
        Self {
            name,
            lane,
            wanted: Wanted::default(),
            gif: Task::default(),
            unanswered: HashSet::new(),
            joined: Instant::now(),
            held: Input::default(),
            tapped: Input::default(),
            frames_in_flight: 0,
            sound: Vec::new(),
            sent: Sent::default(),
        }
    }

    pub fn send(&self, message: &ToGuest) -> bool {
        message::send(&self.lane, message)
    }

    pub fn hold(&mut self, buttons: Input) {
        (self.held, self.tapped) = (buttons, joined(self.tapped, buttons));
    }

    /// Adds its buttons to one tick's input, player by player.
    pub fn add_buttons(&mut self, input: Input) -> Input {
        joined(joined(input, self.held), std::mem::take(&mut self.tapped))
    }

    pub fn hear(&mut self, sound: &[[i8; 2]]) {
        self.sound.extend(sound.as_flattened().iter().map(|it| it.cast_unsigned()));
        self.sound.drain(..self.sound.len().saturating_sub(SOUND_BYTES));
    }

    pub fn note_frame_seen(&mut self) {
        self.frames_in_flight = self.frames_in_flight.saturating_sub(1);
    }

    pub fn keeps_up(&self) -> bool {
        self.frames_in_flight < FRAMES_IN_FLIGHT
    }

    pub fn send_builds(&mut self, encoded: &Arc<[u8]>) {
        if self.sent.builds.replace(encoded.clone()).as_ref() != Some(encoded) {
            self.lane.send(encoded.to_vec());
        }
    }

    pub fn send_notices(&mut self, notices: &NoticesMessage) {
        if self.sent.notices.as_ref() != Some(notices) {
            self.sent.notices = Some(notices.clone());
            self.send(&ToGuest::Notices(notices.clone()));
        }
    }

    pub fn lacks(&self, store: &Store, id: DocumentId) -> bool {
        let versions = [store.saved_version(id), store.version(id)];
        self.unanswered.contains(&id) || self.sent.documents.get(&id) != Some(&versions)
    }

    pub fn send_document(&mut self, store: &Store, path: &AssetPath, id: DocumentId) {
        let versions = [store.saved_version(id), store.version(id)];
        let [saved, present] = versions.each_ref().map(|it| Bytes(it.to_vec()));
        let (path, is_answer) = (Text(path.to_string()), self.unanswered.remove(&id));
        let document = Document { path: path.clone(), saved, present, is_answer };
        // Its file may have grown too large.
        if !self.send(&ToGuest::Document(document)) && is_answer {
            self.send(&ToGuest::Refused(path));
        }
        self.sent.documents.insert(id, versions);
        // So that documents too are held back while the line is busy.
        self.sent.status = None;
    }

    /// Unless nothing has changed.
    pub fn send_frame(&mut self, runner: &mut Runner, others: Vec<Text>) {
        let view = runner.view(self.wanted, &mut self.sent.viewed);
        let status = runner.status(Some(&self.name), self.joined);
        let before = self.sent.status.replace((status.clone(), others.clone()));
        if view.is_some() || before != self.sent.status {
            let (sound, others) = (Bytes(std::mem::take(&mut self.sound)), Sequence(others));
            let is_sent = self.send(&ToGuest::Frame(Frame { status, view, sound, others }));
            self.frames_in_flight += u32::from(is_sent);
        }
    }
}

fn joined(input: Input, more: Input) -> Input {
    Player::ALL
        .into_iter()
        .fold(input, |all, player| all.with(player, all.of(player) | more.of(player)))
}
