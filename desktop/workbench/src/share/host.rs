//! The host's side: carries out what guests ask, as far as they may, and keeps their windows up to date.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use destructure_desktop::platform::remote::{Bytes, Sequence, Text};
use destructure_engine::input::Input;
use destructure_engine::state::Reader;
use destructure_format::to_bytes;
use destructure_share::{AssetPath, Closed, Host, HostEvent, Scope, is_code_or_project, limits};

use super::boundary::Boundary;
use super::message::{self, BuildsMessage, COMMAND_BYTES, Change, NoticesMessage, ToGuest, ToHost};
use super::peer::Peer;
use super::team::Team;
use super::unsaved::{self, Documents, Outcome};
use crate::captures::encode_gif;
use crate::command::Command;
use crate::notices::{Fault, Notices};
use crate::runner::Runner;
use crate::store::Store;
use crate::view::Builds;

/// How many of a guest's messages are read in a frame, so that a flood cannot stop the window.
const MESSAGES_PER_FRAME: usize = 64;

/// A folder that is open to guests.
pub struct Share {
    host: Host,
    boundary: Boundary,
}

impl Share {
    /// Listens on `ADDRESS:PORT`. `inputs` are the files that the game's assets were built from.
    pub fn open(
        address: &str,
        game: &str,
        folder: PathBuf,
        scope: Scope,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let within = Vec::from_iter(inputs.iter().filter_map(|it| AssetPath::within(&folder, it)));
        let host = Host::open(address, game, &folder, scope, &within)?;
        Ok(Self { host, boundary: Boundary::new(folder, inputs) })
    }

    /// Its address and invitation.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// The assets that the game reads from elsewhere, which guests do not get.
    pub fn files_outside(&self) -> impl Iterator<Item = &PathBuf> {
        self.boundary.outside.iter().filter(|file| !is_code_or_project(file))
    }
}

pub struct Sharing {
    host: Host,
    pub boundary: Boundary,
    documents: Documents,
    peers: Vec<Peer>,
    /// The message about the builds, and the generation that it was made from.
    builds: Option<(u64, Arc<[u8]>)>,
}

impl Sharing {
    pub fn new(Share { host, boundary }: Share) -> Self {
        Self { host, boundary, documents: Documents::default(), peers: Vec::new(), builds: None }
    }

    pub fn team(&self) -> Team {
        let names = Vec::from_iter(self.peers.iter().map(|peer| peer.name.clone()));
        if names.is_empty() { Team::Waiting } else { Team::With(names) }
    }

    pub fn add_buttons(&mut self, input: Input) -> Input {
        self.peers.iter_mut().fold(input, |input, peer| peer.add_buttons(input))
    }

    pub fn hear(&mut self, sound: &[[i8; 2]]) {
        self.peers.iter_mut().for_each(|peer| peer.hear(sound));
    }

    /// Takes in what guests have sent.
    pub fn poll(&mut self, runner: &mut Runner, store: &mut Store) {
        if self.builds.as_ref().is_none_or(|it| it.0 != runner.builds.generation) {
            self.builds = Some((runner.builds.generation, self.take_builds(&runner.builds)));
        }
        while let Some(event) = self.host.poll() {
            match event {
                HostEvent::Joined(name, lane) => {
                    runner.notices.say(format!("{name} has joined"));
                    self.peers.push(Peer::new(name, lane));
                }
                HostEvent::Notice(notice) => runner.notices.take(notice),
            }
        }
        for at in (0..self.peers.len()).rev() {
            if let Err(Closed(why)) = self.listen_to(at, runner, store) {
                let Peer { name, .. } = self.peers.remove(at);
                // It may be back on a new connection before the old one is found dead.
                if self.peers.iter().all(|peer| peer.name != name) {
                    runner.notices.say(format!("{name} has left: {why}"));
                }
            }
        }
        self.documents.open(store).into_iter().for_each(|(_, id)| store.share(id));
        for (id, version) in std::mem::take(&mut store.displaced) {
            let Some((path, _)) = self.documents.open(store).into_iter().find(|it| it.1 == id)
            else {
                continue;
            };
            let what = format!("{path} was saved over unsaved edits. The edited version");
            self.set_aside(&path, &version, &what, &mut runner.notices);
        }
    }

    /// Sends each guest that keeps up what has changed.
    pub fn publish(&mut self, runner: &mut Runner, store: &Store) {
        if self.peers.is_empty() {
            return;
        }
        let (notices, documents) = (self.notices(&runner.notices), self.documents.open(store));
        let names = Vec::from_iter(self.peers.iter().map(|peer| Text(peer.name.clone())));
        for (at, peer) in self.peers.iter_mut().enumerate().filter(|it| it.1.keeps_up()) {
            self.builds.iter().for_each(|(_, encoded)| peer.send_builds(encoded));
            peer.send_notices(&notices);
            for (path, id) in &documents {
                if peer.lacks(store, *id)
                    && (peer.unanswered.contains(id) || self.host.shares(path))
                {
                    peer.send_document(store, path, *id);
                }
            }
            peer.send_frame(runner, [&names[..at], &names[at + 1..]].concat());
        }
    }

    /// Shares whatever a new build has read, and gives the message about it.
    fn take_builds(&mut self, builds: &Builds) -> Arc<[u8]> {
        let mut inputs = Vec::new();
        for file in &builds.inputs {
            let Some(path) = AssetPath::within(&self.boundary.root, file) else { continue };
            self.documents.add(path.clone(), file);
            inputs.push(path);
        }
        self.host.add_inputs(&inputs);
        let documents = inputs.iter().filter(|it| self.documents.file(it).is_some());
        let guesses =
            Some(builds.guesses.encode()).filter(|it| it.len() < limits::MESSAGE_BYTES / 2);
        let message = BuildsMessage {
            guesses: Bytes(guesses.unwrap_or_default()),
            documents: Sequence(documents.map(|it| Text(it.to_string())).collect()),
            cycles: Sequence(
                builds.cycles.iter().copied().take(limits::MESSAGE_BYTES / 16).collect(),
            ),
        };
        to_bytes(&ToGuest::Builds(message)).into()
    }

    fn notices(&self, notices: &Notices) -> NoticesMessage {
        let faults = notices.faults.iter().filter(|(fault, _)| fault.is_the_games());
        let faults =
            faults.map(|(&fault, message)| (fault, Text(self.boundary.redact(fault, message))));
        NoticesMessage {
            faults: Sequence(faults.collect()),
            warnings: Sequence(notices.warnings.iter().cloned().map(Text).collect()),
            status: Text(notices.status.clone()),
        }
    }

    fn listen_to(
        &mut self,
        at: usize,
        runner: &mut Runner,
        store: &mut Store,
    ) -> Result<(), Closed> {
        for _ in 0..MESSAGES_PER_FRAME {
            let peer = &mut self.peers[at];
            match message::receive(&peer.lane)? {
                None => break,
                Some(ToHost::Buttons(buttons)) => peer.hold(buttons),
                Some(ToHost::Want(wanted)) => peer.wanted = wanted,
                Some(ToHost::Seen) => peer.note_frame_seen(),
                Some(ToHost::Run(Bytes(command))) => self.run(at, &command, runner, store),
                Some(ToHost::Change(change)) => {
                    self.change(at, &change, store, &mut runner.notices)
                }
            }
        }
        let peer = &mut self.peers[at];
        if let Some(gif) = peer.gif.poll() {
            let failed = |error| ToGuest::Failed(Text(format!("{error:#}")));
            peer.send(&gif.map_or_else(failed, |bytes| ToGuest::Gif(Bytes(bytes))));
        }
        Ok(())
    }

    /// Nothing here writes outside the shared folder.
    fn run(&mut self, at: usize, command: &[u8], runner: &mut Runner, store: &mut Store) {
        // If it fails, that is for the guest to read and not for the host.
        let hosts_fault = runner.notices.faults.remove(&Fault::Command);
        let peer = &mut self.peers[at];
        let command = Some(command).filter(|it| it.len() <= COMMAND_BYTES);
        match command.and_then(|bytes| Reader::new(bytes).read().ok()) {
            Some(Command::Save) => {
                for (path, id) in self.documents.open(store) {
                    if store.version(id) != store.saved_version(id) && self.host.shares(&path) {
                        let saved = store.save_one(id).map_err(Into::into);
                        let Some(()) = runner.notices.check(Fault::Command, saved) else { break };
                        if store.conflicts().any(|it| it == id) {
                            let why =
                                "its file has changed and cannot be read; the host is being asked";
                            runner
                                .notices
                                .fail(Fault::Command, format!("{path} was not saved: {why}"));
                            break;
                        }
                        runner.notices.say(format!("{} saved {path}", peer.name));
                    }
                }
            }
            Some(Command::SaveReplay) => {
                if let Some((text, is_faithful)) = runner.record() {
                    peer.send(&ToGuest::Replay(Text(text), is_faithful));
                }
            }
            Some(Command::SaveGif) => {
                if !peer.gif.is_running()
                    && let Some(pictures) = runner.last_pictures()
                {
                    peer.gif.start(move || Ok(encode_gif(&pictures)?));
                }
            }
            Some(Command::Measure) => {
                runner
                    .notices
                    .fail(Fault::Command, "only the host can measure, as that builds a ROM there");
            }
            Some(command) => runner.run(command, Some(&peer.name)),
            None => {
                runner.notices.fail(Fault::Command, "that value is too large to send to the host")
            }
        }
        if let Some(why) = runner.notices.faults.remove(&Fault::Command) {
            peer.send(&ToGuest::Failed(Text(why)));
        }
        runner.notices.faults.extend(hosts_fault.map(|it| (Fault::Command, it)));
    }

    fn change(&mut self, at: usize, change: &Change, store: &mut Store, notices: &mut Notices) {
        let path = AssetPath::new(&change.path.0).ok().filter(|path| self.host.shares(path));
        let opened =
            path.and_then(|path| Some((store.open(self.documents.file(&path)?).ok()?, path)));
        let peer = &mut self.peers[at];
        let Some((id, path)) = opened else {
            peer.send(&ToGuest::Refused(change.path.clone()));
            return;
        };
        peer.unanswered.insert(id);
        if unsaved::apply(store, id, change) == Outcome::Clashed {
            let what = format!("Two edits of {path} clash. {}'s version", peer.name);
            self.set_aside(&path, &change.after.0, &what, notices);
        }
    }

    /// Keeps a version on every side, and says so.
    fn set_aside(&self, path: &AssetPath, version: &[u8], what: &str, notices: &mut Notices) {
        let alert = match self.host.back_up(path, version) {
            Ok(backup) => format!("{what} is kept as {backup}"),
            Err(error) => format!("{what} could not be kept on the host: {error:#}"),
        };
        for peer in self.peers.iter().filter(|_| self.host.shares(path)) {
            peer.send(&ToGuest::SetAside(Text(path.to_string()), Bytes(version.into())));
            peer.send(&ToGuest::Alert(Text(alert.clone())));
        }
        notices.alert(alert);
    }
}
