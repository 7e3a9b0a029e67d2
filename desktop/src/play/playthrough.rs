//! One run of a game: the replay that it reads, and the save, recording, trace and sound that it writes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use destructure_engine::assets::Pack;
use destructure_engine::input::{Buttons, Input, Player};
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::save::SaveMemory;
use destructure_engine::state::Checksum;
use destructure_format::report;
use destructure_net::{Identity, Ticks};
use destructure_system::PlayOptions;

use super::lobby::Terms;
use super::save_file::{self, SaveFile};
use super::state_file;
use crate::files::{self, Draft};
use crate::picture::Picture;
use crate::remote::{self, Bytes, Client, Failure, Frame, PanelText, Prediction, Request};
use crate::remote::{Rules, Sequence, TRACE_HEADER, Wanted};
use crate::replay::Replay;
use crate::wav::WavFile;

/// A game, with the replay that drives it and the files that it writes.
pub struct Playthrough<'a> {
    /// Whether pictures have the solver's debug view over them.
    pub has_debug_view: bool,
    game: Client,
    pack: Pack,
    rules: Rules,
    options: &'a PlayOptions,
    title: &'a str,
    replay: Replay,
    /// How many have run or, in a network game, are confirmed.
    ticks: u32,
    /// Whether the replay has checksums, which have all matched so far.
    is_on_track: bool,
    /// A network game always has one, in case of a desync.
    recording: Option<Replay>,
    recording_file: Option<Draft>,
    trace: Option<Draft>,
    audio: Option<WavFile>,
    save_file: Option<SaveFile>,
    /// What a host's game would start from.
    save: Box<SaveMemory>,
    wants_lobby: bool,
    online_as: Option<Player>,
}

/// What came of a network game's frame.
pub struct Followed {
    /// After each confirmed tick.
    pub checksums: Vec<Checksum>,
    pub sound: Vec<[i8; 2]>,
    pub rolled_back: u32,
}

impl<'a> Playthrough<'a> {
    /// Opens every file first, so that a bad path is refused before anyone has played.
    pub fn new(
        mut game: Client,
        pack: Pack,
        options: &'a PlayOptions,
        title: &'a str,
    ) -> Result<Self> {
        let replay = options.replay.as_ref().map(Replay::open).transpose()?.unwrap_or_default();
        if let Some(path) = options.replay.as_ref().filter(|_| replay.ticks() == 0) {
            report!(
                "warning: {}: it holds no input\n  help: add a line such as `20 Right+A`",
                path.display()
            );
        }
        let (save_file, save) = open_save(options, title, &replay)?;
        let recording = draft(&options.record)?;
        let trace = start_trace(options)?;
        // The length of a network game is known only once it begins.
        let audio = match options.host.is_some() || options.join.is_some() {
            true => draft(&options.audio).map(|_| None)?,
            false => start_audio(options, replay.ticks())?,
        };
        draft(&options.screenshot)?;
        draft(&options.state)?;

        aloud(&mut game, |game| game.power_on(pack.bytes(), &save))?;
        Ok(Self {
            has_debug_view: options.debug,
            rules: game.rules()?,
            game,
            pack,
            options,
            title,
            ticks: 0,
            is_on_track: replay.has_checks(),
            replay,
            recording: recording
                .is_some()
                .then(|| Replay::recording(&pack).with_save_memory(&save)),
            recording_file: recording,
            trace,
            audio,
            save_file,
            save: Box::new(save),
            wants_lobby: false,
            online_as: None,
        })
    }

    /// The replay's input, tick by tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.replay.inputs()
    }

    /// Runs a frame for each input, and gives their sound, unless there is nobody to hear it.
    pub fn run(&mut self, inputs: &[Input]) -> Result<Vec<[i8; 2]>> {
        let mut sound = Vec::new();
        // A recording must end on the very tick that the game panics in.
        let at_once = if self.recording.is_some() { 1 } else { inputs.len().max(1) };
        for inputs in inputs.chunks(at_once) {
            let wanted = Wanted {
                sound: !self.options.headless || self.audio.is_some(),
                checksum: self.is_on_track || self.recording.is_some(),
                trace: self.trace.is_some(),
            };
            self.recording.iter_mut().for_each(|recording| recording.push(inputs[0]));
            for frame in aloud(&mut self.game, |game| game.frames(inputs, wanted))? {
                self.keep(&frame)?;
                sound.extend(frame.sound.samples());
            }
        }
        Ok(sound)
    }

    /// Passes a final frame on to the files.
    fn keep(&mut self, frame: &Frame) -> io::Result<()> {
        self.ticks += 1;
        self.wants_lobby |= frame.wants_lobby && self.ticks > self.replay.ticks();
        frame.checksum.inspect(|&bits| self.check(Checksum::from_bits(bits)));
        self.trace.as_mut().map(|file| file.write_all(&frame.trace.0)).transpose()?;
        self.audio.as_mut().map(|file| file.write(frame.sound.samples())).transpose()?;
        self.save_file.iter_mut().for_each(|file| frame.saved.give_to(file));
        Ok(())
    }

    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    pub const fn is_multiplayer(&self) -> bool {
        self.rules.most_players > 1
    }

    pub const fn is_online(&self) -> bool {
        self.online_as.is_some()
    }

    /// Whether the game has asked for its lobby since the last call. A replay's requests do not count.
    pub fn take_lobby_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_lobby)
    }

    /// What this machine brings to a game with so many seats, or with as many as can play.
    pub fn terms(&mut self, seats: Option<usize>) -> Result<Terms> {
        let (title, most) = (self.title, usize::from(self.rules.most_players));
        let start = self.rules.start.with_context(|| {
            format!(
                "`{title}` is a game for one, not a multiplayer game\n  \
                 help: its `impl Game` needs a `const MULTIPLAYER`; see docs/multiplayer.md"
            )
        })?;
        let seats = seats.unwrap_or(most);
        ensure!(
            seats <= most,
            "`{title}` is for at most {most} players\n  help: give --players {most}"
        );
        if self.ticks > 0 {
            // What the next power-on would find.
            *self.save = open_save(self.options, title, &self.replay)?.1;
        }
        Ok(Terms {
            identity: Identity::new(
                title,
                Checksum::EMPTY.with(self.pack.bytes()).to_bits(),
                start,
            ),
            seats,
            save: self.save.bytes().into(),
            script: self.options.headless.then(|| self.replay.ticks()),
        })
    }

    /// Powers on afresh for a network game, as its host or else with the host's save.
    pub fn go_online(
        &mut self,
        player: Player,
        hosts_save: Option<SaveMemory>,
        last_tick: Option<u32>,
    ) -> Result<()> {
        if self.ticks > 0 {
            self.start_files_afresh()?;
        }
        if let Some(save) = hosts_save {
            (self.save_file, *self.save) = (None, save);
        }
        self.audio = start_audio(self.options, last_tick.unwrap_or(0))?;
        self.recording = Some(Replay::recording(&self.pack).with_save_memory(&self.save));
        (self.online_as, self.is_on_track) = (Some(player), false);
        aloud(&mut self.game, |game| game.power_on(self.pack.bytes(), &self.save))?;
        Ok(self.game.look_as(player)?)
    }

    /// Powers on afresh after a network game, with this machine's own save.
    pub fn go_offline(&mut self) -> Result<()> {
        self.start_files_afresh()?;
        let recording = || Replay::recording(&self.pack).with_save_memory(&self.save);
        (self.recording, self.online_as) = (self.recording_file.is_some().then(recording), None);
        aloud(&mut self.game, |game| game.power_on(self.pack.bytes(), &self.save))?;
        Ok(self.game.look_as(Player::One)?)
    }

    /// A recording and a trace begin at power-on, and a replay has been played.
    fn start_files_afresh(&mut self) -> Result<()> {
        self.set_recording_aside()?;
        self.trace = start_trace(self.options)?;
        (self.save_file, *self.save) = open_save(self.options, self.title, &self.replay)?;
        (self.ticks, self.replay) = (0, Replay::default());
        Ok(())
    }

    /// Keeps what was played until now, beside the file that the next game will go to.
    fn set_recording_aside(&mut self) -> Result<()> {
        let Some((recording, path)) = self.recording.take().zip(self.options.record.as_ref())
        else {
            return Ok(());
        };
        let name = format!("{}-earlier", path.file_stem().unwrap_or_default().display());
        let (aside, mut file) = draft_of_new_replay(path.parent().unwrap_or(path), &name)?;
        write!(file, "{recording}")?;
        report!("note: the recording starts again; what came before is in {}", aside.display());
        Ok(file.keep()?)
    }

    /// The replay's first column, which in a network game is this player's.
    pub fn script(&self) -> Vec<Buttons> {
        let has_others =
            |input: Input| Player::ALL[1..].iter().any(|&it| input.of(it) != Buttons::NONE);
        if let Some(path) = self.options.replay.as_ref().filter(|_| self.inputs().any(has_others)) {
            report!(
                "warning: {}: only its first column is played, as this player's buttons\n  \
                 help: give each side a replay of its own",
                path.display()
            );
        }
        self.inputs().map(|input| input.of(Player::One)).collect()
    }

    /// Brings a network game to what is now known. Only confirmed ticks reach the files.
    pub fn follow(&mut self, ticks: &Ticks) -> Result<Followed> {
        let Ticks { confirmed, predicted } = ticks;
        let prediction = Prediction {
            confirmed: Sequence(confirmed.clone()),
            predicted: Sequence(predicted.clone()),
            wanted: Wanted {
                sound: self.audio.is_some(),
                checksum: true,
                trace: self.trace.is_some(),
            },
            is_heard: !self.options.headless,
        };
        let progress = aloud(&mut self.game, |game| game.follow(prediction));
        if let Some(recording) = &mut self.recording {
            // The tick that the game has panicked in may be a guess.
            let guesses = predicted.iter().filter(|_| progress.is_err());
            confirmed.iter().chain(guesses).for_each(|&input| recording.push(input));
        }
        let progress = progress?;
        let frames = &progress.confirmed.0;
        frames.iter().try_for_each(|frame| self.keep(frame))?;
        Ok(Followed {
            checksums: frames
                .iter()
                .filter_map(|it| it.checksum)
                .map(Checksum::from_bits)
                .collect(),
            sound: progress.sound.samples().into(),
            rolled_back: progress.rolled_back,
        })
    }

    /// The state after a confirmed tick, unless that is too long ago.
    pub fn confirmed_state(&mut self, tick: u32) -> Result<Option<Vec<u8>>> {
        let state: Option<Bytes> = self.game.ask(Request::Confirmed(tick))?;
        Ok(state.map(|Bytes(bytes)| bytes))
    }

    /// Names the first field in which the host's state after a tick differs from this guest's.
    pub fn compare_with_host(&mut self, tick: u32, hosts: Vec<u8>) -> Option<String> {
        let own = self.confirmed_state(tick).ok()??;
        let guest = format!("for player {}", self.online_as?.number());
        match self.game.compare([hosts, own]) {
            Ok(differences) => remote::explain(&differences, ["for the host", &guest]),
            Err(_) => Some("the host's state has other types".into()),
        }
    }

    /// One for each player at this machine, unless they share one.
    pub fn pictures(&mut self) -> Result<Vec<Picture>> {
        Ok(self.game.pictures(self.has_debug_view)?)
    }

    pub fn picture_of_panel(&mut self, panel: PanelText) -> Result<Picture> {
        Ok(self.game.picture_of_panel(panel)?)
    }

    pub fn picture(&mut self) -> Result<Picture> {
        Ok(self.game.picture(self.has_debug_view)?)
    }

    pub fn checksum(&mut self) -> Result<Checksum> {
        Ok(self.game.checksum()?)
    }

    /// Records the latest tick's checksum, and compares it with the replay's.
    fn check(&mut self, checksum: Checksum) {
        if let Some(recording) = &mut self.recording {
            recording.push_check(self.ticks, checksum);
        }
        if let Some(path) = &self.options.replay
            && self.is_on_track
            && self.replay.differs(self.ticks, || checksum)
        {
            self.is_on_track = false;
            warn_of_divergence(path, self.ticks, &self.replay.what_changed(&self.pack));
        }
    }

    pub fn keep_recording(&mut self) -> Result<()> {
        let Some((mut recording, mut file)) = self.recording.take().zip(self.recording_file.take())
        else {
            return Ok(());
        };
        // One that replaces its replay must not lose what was still to be played.
        let both = self.options.replay.as_ref().zip(self.options.record.as_ref());
        if both.is_some_and(|(replay, record)| files::are_same(replay, record)) {
            self.inputs().skip(recording.ticks() as usize).for_each(|input| recording.push(input));
        }
        write!(file, "{recording}")?;
        Ok(file.keep()?)
    }

    /// Writes the screenshot, the state, the recording, the trace and the sound.
    pub fn finish(mut self) -> Result<()> {
        let options = self.options;
        let screenshot = options.screenshot.as_ref().map(|path| Ok(self.picture()?.save(path)?));
        let state = options.state.as_deref().map(|path| self.write_state(path));
        self.keep_recording()?;
        self.trace.map(Draft::keep).transpose()?;
        self.audio.map(WavFile::keep).transpose()?;
        screenshot.into_iter().chain(state).collect()
    }

    fn write_state(&mut self, path: &Path) -> Result<()> {
        let mut file = Draft::new(path)?;
        state_file::write(&mut file, &self.game.describe()?)?;
        Ok(file.keep()?)
    }

    /// The same, with a recording even if none was asked for. Gives its path.
    pub fn finish_after_desync(mut self, tick: u32) -> Result<PathBuf> {
        let path = match &self.options.record {
            Some(path) => path.clone(),
            None => {
                let player = self.online_as.unwrap_or_default().number();
                let name = format!("desync-tick-{tick}-player-{player}");
                let (path, file) = draft_of_new_replay(Path::new(""), &name)?;
                self.recording_file = Some(file);
                path
            }
        };
        // It would be shorter than its header says.
        self.audio = None;
        self.finish().map(|()| path)
    }
}

/// Makes a request, and prints what the game logs in it, however it ends.
fn aloud<T>(
    game: &mut Client,
    request: impl FnOnce(&mut Client) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let answer = request(game);
    game.take_log().iter().for_each(|line| report!("{line}"));
    answer
}

/// A replay brings its own save, and leaves the player's alone.
fn open_save(
    options: &PlayOptions,
    title: &str,
    replay: &Replay,
) -> Result<(Option<SaveFile>, SaveMemory)> {
    if options.replay.is_some() {
        return Ok((None, replay.save_memory()));
    }
    let path = options.save.clone().unwrap_or_else(|| save_file::for_title(title));
    SaveFile::open(&path).map(|(file, save)| (Some(file), save))
}

fn draft(path: &Option<PathBuf>) -> io::Result<Option<Draft>> {
    path.as_deref().map(Draft::new).transpose()
}

/// Under a name that no file has: in this folder or, if that is read-only, in the temporary one.
fn draft_of_new_replay(folder: &Path, name: &str) -> io::Result<(PathBuf, Draft)> {
    draft_in(folder, name).or_else(|_| draft_in(&std::env::temp_dir(), name))
}

fn draft_in(folder: &Path, name: &str) -> io::Result<(PathBuf, Draft)> {
    let (mut path, mut number) = (folder.join(format!("{name}.replay")), 1);
    while path.exists() {
        number += 1;
        path.set_file_name(format!("{name}-{number}.replay"));
    }
    Draft::new(&path).map(|file| (path, file))
}

fn start_trace(options: &PlayOptions) -> io::Result<Option<Draft>> {
    let mut trace = draft(&options.trace)?;
    trace.as_mut().map(|file| writeln!(file, "{TRACE_HEADER}")).transpose()?;
    Ok(trace)
}

fn start_audio(options: &PlayOptions, ticks: u32) -> io::Result<Option<WavFile>> {
    options.audio.as_deref().map(|path| WavFile::new(path, ticks)).transpose()
}

fn warn_of_divergence(replay: &Path, tick: u32, reason: &str) {
    let path = replay.display();
    // A new layout of the state changes every checksum, even if the game plays as it did.
    if tick == 1 {
        report!(
            "warning: {path}: its checksums differ from tick 1 on: {reason}\n  \
             help: all of its input still plays, but they cannot show whether the game does \
             what it did; to renew them, record it again with --replay and --record"
        );
    } else {
        report!(
            "warning: {path}: the game parts from this recording at tick {tick}: {reason}\n  \
             help: if that is intended, record it again with --replay and --record"
        );
    }
}
