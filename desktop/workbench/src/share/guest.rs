//! A guest's side: stands in for the game, which runs on the host.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use destructure_desktop::platform::remote::{Bytes, Text};
use destructure_engine::input::Input;
use destructure_format::to_bytes;
use destructure_share::{AssetPath, Guest, GuestEvent, Invitation, Lane, printable};

use super::message::{
    self, BuildsMessage, Change, Document, Frame, NoticesMessage, ToGuest, ToHost,
};
use super::pending::Pending;
use super::team::Team;
use crate::captures;
use crate::command::Command;
use crate::guesses::Guesses;
use crate::notices::{Fault, Notices};
use crate::store::{DocumentId, MERGER, Store};
use crate::view::{Builds, Status, View, Wanted};

/// How often the documents that the host does not have open are read again.
const REFRESH: Duration = Duration::from_millis(100);
/// How long closing waits for the host to take the last edits.
const LAST_EDITS: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(5);

/// Whom to join, and where the files go.
pub struct Join {
    /// From the host.
    pub invitation: Invitation,
    /// What the others see.
    pub name: String,
    /// For the copy of the assets.
    pub folder: PathBuf,
    /// Where replays, screenshots and GIFs go.
    pub captures: PathBuf,
    /// The file of key bindings, if not the usual one.
    pub controls: Option<PathBuf>,
}

pub struct Remote {
    pub notices: Notices,
    pub builds: Builds,
    /// What has come and was not taken yet.
    pub status: Option<Status>,
    pub view: Option<View>,
    pub sound: Vec<[i8; 2]>,
    /// When the connection was made, from which the host counts its times.
    pub connected_at: Instant,
    guest: Guest,
    connection: Option<Connection>,
    pending: Pending,
    /// Whether to save once the host has every edit.
    is_saving: bool,
    others: Vec<String>,
    folder: PathBuf,
    captures: PathBuf,
    refreshed: Instant,
}

/// With what the host was last told on it.
struct Connection {
    lane: Lane,
    buttons: Input,
    wanted: Wanted,
    /// The host's last status line.
    said: Option<Text>,
}

impl Remote {
    /// Connects, and waits for the first picture.
    pub fn join(
        Join { invitation, name, folder, captures, .. }: Join,
        store: &mut Store,
    ) -> Result<Self> {
        store.journal = Some(Vec::new());
        let mut remote = Self {
            notices: Notices::default(),
            builds: Builds::default(),
            status: None,
            view: None,
            sound: Vec::new(),
            connected_at: Instant::now(),
            guest: Guest::join(invitation, &name, &folder, MERGER)?,
            connection: None,
            pending: Pending::default(),
            is_saving: false,
            others: Vec::new(),
            folder,
            captures,
            refreshed: Instant::now(),
        };
        while remote.view.as_ref().is_none_or(|view| view.inspection.is_none()) {
            if remote.notices.faults.contains_key(&Fault::Connection) {
                bail!("the connection ended before the first picture\n  help: join again");
            }
            std::thread::sleep(POLL);
            remote.poll(store);
        }
        Ok(remote)
    }

    pub fn game(&self) -> &str {
        self.guest.game()
    }

    pub fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    pub fn team(&self) -> Team {
        match self.guest.files_left() {
            _ if !self.is_connected() => Team::Lost,
            count @ 2.. => Team::Copying(count),
            _ => Team::With([&["the host".into()], &self.others[..]].concat()),
        }
    }

    pub fn hold(&mut self, buttons: Input) {
        if let Some(connection) = self.connection.as_mut().filter(|it| it.buttons != buttons) {
            connection.buttons = buttons;
            self.send(&ToHost::Buttons(buttons));
        }
    }

    pub fn want(&mut self, wanted: Wanted) {
        if let Some(connection) = self.connection.as_mut().filter(|it| it.wanted != wanted) {
            connection.wanted = wanted;
            self.send(&ToHost::Want(wanted));
        }
    }

    pub fn run(&mut self, command: &Command) {
        match command {
            Command::Save => self.is_saving = true,
            _ => _ = self.send(&ToHost::Run(Bytes(to_bytes(command)))),
        }
    }

    /// Takes in what has come, and sends the user's edits.
    pub fn poll(&mut self, store: &mut Store) {
        store.journal.iter_mut().flat_map(std::mem::take).for_each(|it| self.pending.push(it));
        while let Some(event) = self.guest.poll() {
            self.take_event(event, store);
        }
        // If it has closed, an event says why.
        while let Some(Ok(Some(message))) =
            self.connection.as_ref().map(|it| message::receive(&it.lane))
        {
            self.take_message(message, store);
        }
        if self.is_connected() {
            self.send_edits(store);
        }

        if self.refreshed.elapsed() > REFRESH {
            store.documents().for_each(|id| store.share(id));
            store.refresh();
            self.refreshed = Instant::now();
        }
        for (id, version) in std::mem::take(&mut store.displaced) {
            self.set_aside(self.path_of(store, id), &version, "was saved over unsaved edits");
        }
    }

    /// Edits that the host does not take in time are saved here, and go to it on the next `join`.
    pub fn finish(mut self, store: &mut Store) -> Result<()> {
        let (started, was_connected) = (Instant::now(), self.is_connected());
        self.poll(store);
        while self.is_connected() && !self.pending.is_empty() && started.elapsed() < LAST_EDITS {
            std::thread::sleep(POLL);
            self.poll(store);
        }
        if was_connected && !self.pending.is_empty() {
            store.leave_host();
            store.save()?;
        }
        Ok(())
    }

    fn send(&self, message: &ToHost) -> bool {
        self.connection.as_ref().is_some_and(|it| message::send(&it.lane, message))
    }

    fn send_edits(&mut self, store: &Store) {
        for (change, is_late) in self.pending.due() {
            let path =
                Text(self.path_of(store, change.document).map(String::from).unwrap_or_default());
            let [before, after] = [change.before, change.after].map(|it| Bytes(it.to_vec()));
            if !self.send(&ToHost::Change(Change { path, before, after, is_late })) {
                self.give_up(store, change.document);
            }
        }
        if self.pending.is_empty() && std::mem::take(&mut self.is_saving) {
            self.send(&ToHost::Run(Bytes(to_bytes(&Command::Save))));
        }
    }

    fn take_event(&mut self, event: GuestEvent, store: &mut Store) {
        match event {
            GuestEvent::Connected(lane) => {
                let (buttons, wanted, said) = Default::default();
                self.connection = Some(Connection { lane, buttons, wanted, said });
                self.connected_at = Instant::now();
                self.pending.reconnect();
                self.notices.faults.remove(&Fault::Connection);
                let (game, folder) = (self.game(), self.folder.display());
                self.notices.say(format!("Joined {game}. Its assets are in {folder}"));
            }
            GuestEvent::Lost(why) => {
                self.connection = None;
                store.leave_host();
                self.notices.fail(Fault::Connection, format!("not connected: {why}"));
                if std::mem::take(&mut self.is_saving) {
                    self.notices.check(Fault::Command, store.save().map_err(Into::into));
                }
            }
            GuestEvent::Notice(notice) => self.notices.take(notice),
        }
    }

    fn take_message(&mut self, message: ToGuest, store: &mut Store) {
        match message {
            ToGuest::Frame(frame) => self.take_frame(frame),
            ToGuest::Builds(builds) => self.take_builds(&builds),
            ToGuest::Notices(notices) => self.take_notices(notices),
            ToGuest::Failed(Text(why)) => self.notices.fail(Fault::Command, printable(&why)),
            ToGuest::Alert(Text(alert)) => self.notices.alert(printable(&alert)),
            ToGuest::Document(document) => self.take_document(document, store),
            ToGuest::Refused(path) => {
                if let Some(id) = self.file(&path).and_then(|file| store.find(&file)) {
                    self.give_up(store, id);
                }
            }
            ToGuest::SetAside(Text(path), Bytes(version)) => {
                let kept = AssetPath::new(&path).map(|path| self.guest.back_up(&path, &version));
                kept.ok().map(|kept| self.notices.check(Fault::Command, kept));
            }
            ToGuest::Replay(Text(text), is_faithful) => {
                self.notices.say_or_fail(captures::save_replay(&self.captures, &text, is_faithful));
            }
            ToGuest::Gif(Bytes(gif)) => {
                self.notices.report_saved(captures::save(&self.captures, "clip", "gif", &gif));
            }
        }
    }

    fn take_frame(&mut self, Frame { status, view, sound, others }: Frame) {
        self.send(&ToHost::Seen);
        self.status = Some(status);
        if let Some(view) = view {
            let last = self.view.take().and_then(|it| it.inspection);
            self.view = Some(View { inspection: view.inspection.or(last), ..view });
        }
        self.sound.extend(sound.samples());
        self.others = others.0.iter().map(|name| printable(&name.0)).collect();
    }

    fn take_builds(&mut self, message: &BuildsMessage) {
        self.builds = Builds {
            guesses: Guesses::decode(&message.guesses.0),
            inputs: message.documents.0.iter().filter_map(|path| self.file(path)).collect(),
            assets_folder: Some(self.folder.clone()),
            cycles: message.cycles.0.clone(),
            generation: self.builds.generation + 1,
        };
    }

    fn take_notices(&mut self, NoticesMessage { faults, warnings, status }: NoticesMessage) {
        self.notices
            .faults
            .retain(|own, _| !own.is_the_games() || faults.0.iter().any(|it| it.0 == *own));
        for (fault, Text(message)) in faults.0.iter().filter(|it| it.0.is_the_games()) {
            self.notices.fail(*fault, printable(message));
        }
        self.notices.set_warnings(&Vec::from_iter(warnings.0.iter().map(|it| printable(&it.0))));
        // The first is from before this connection.
        let before = self.connection.as_mut().and_then(|it| it.said.replace(status.clone()));
        if before.is_some_and(|before| before != status) {
            self.notices.say(format!("Host: {}", printable(&status.0)));
        }
    }

    fn take_document(&mut self, document: Document, store: &mut Store) {
        let Some(file) = self.file(&document.path) else { return };
        let id =
            store.find(&file).unwrap_or_else(|| store.add(&file, document.saved.0.clone().into()));
        if document.is_answer {
            self.pending.settle(id);
        }
        let present = self.pending.on_top_of(store, id, document.present.0.into());
        store.share(id);
        store.follow_host(id, document.saved.0.into(), present);
    }

    /// Where a document is on this side. As the store may write there, it is checked as any asset is.
    fn file(&self, Text(path): &Text) -> Option<PathBuf> {
        let path =
            AssetPath::new(path).ok().filter(|it| MERGER.extensions.contains(&it.extension()))?;
        self.guest.may_write(&path).then(|| path.in_folder(&self.folder))
    }

    fn path_of(&self, store: &Store, id: DocumentId) -> Option<AssetPath> {
        AssetPath::relative(store.path(id).strip_prefix(&self.folder).ok()?)
    }

    /// Keeps the change that the host would not take.
    fn give_up(&mut self, store: &Store, id: DocumentId) {
        if let Some(change) = self.pending.settle(id) {
            self.set_aside(self.path_of(store, id), &change.after, "cannot be edited on the host");
        }
    }

    fn set_aside(&mut self, path: Option<AssetPath>, version: &[u8], what: &str) {
        let Some(path) = path else { return };
        if let Some(backup) = self.notices.check(Fault::Command, self.guest.back_up(&path, version))
        {
            self.notices.alert(format!("{path} {what}. Your version is kept as {backup}"));
        }
    }
}
