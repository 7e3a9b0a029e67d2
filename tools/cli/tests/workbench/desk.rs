//! A workbench on a display of its own, worked with xdotool. Nothing waits for a fixed time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::xvfb::{Process, Xvfb};

/// Long enough for a game's first build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(1200);

pub type Place = [i32; 2];

pub struct Desk {
    pub folder: PathBuf,
    workbench: Process,
    patience: Duration,
    server: Xvfb,
}

/// One frame, as the workbench wrote it down.
#[derive(Debug, Default)]
pub struct Screen {
    frame: i32,
    mouse: (Place, bool),
    texts: Vec<(Place, String)>,
}

impl Screen {
    pub fn find(&self, start: &str) -> Option<(Place, &str)> {
        let exact = self.texts.iter().find(|(_, text)| text == start);
        let found = exact.or(self.texts.iter().find(|(_, text)| text.starts_with(start)));
        found.map(|(place, text)| (*place, &text[start.len()..]))
    }

    /// The text that follows a name.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.texts.iter().skip_while(|(_, text)| text != name).nth(1).map(|(_, text)| &**text)
    }
}

pub fn destructure(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_destructure"));
    command.current_dir(folder).env("XDG_DATA_HOME", folder).env("XDG_CONFIG_HOME", folder);
    // Games share the workspace's compiled dependencies.
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join(".."));
    command
}

impl Desk {
    pub fn open(folder: &Path, arguments: &[&str]) -> Self {
        Self::start(folder, destructure(folder).args(["play", "--watch"]).args(arguments))
    }

    /// Runs a command that opens a workbench.
    pub fn start(folder: &Path, workbench: &mut Command) -> Self {
        let server = Xvfb::start();
        workbench.env("DISPLAY", &server.display);
        workbench.stdout(File::create(folder.join(".out")).unwrap());
        workbench.env("DESTRUCTURE_TRANSCRIPT", folder.join(".transcript"));
        workbench.stderr(File::create(folder.join(".log")).unwrap());
        let workbench = Process(workbench.spawn().unwrap());
        let mut desk = Self { folder: folder.into(), workbench, patience: PATIENCE, server };
        desk.sees("Bodies");
        desk.patience = PATIENCE / 10;
        desk
    }

    /// For what has to be compiled.
    pub fn be_patient(&mut self) {
        self.patience = PATIENCE;
    }

    pub fn process_id(&self) -> u32 {
        self.workbench.0.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.join(".log")).unwrap()
    }

    fn screen(&self) -> Option<Screen> {
        let transcript = fs::read_to_string(self.folder.join(".transcript")).ok()?;
        let (head, lines) = transcript.split_once('\n')?;
        let head: Vec<i32> = head.split(' ').map(|it| it.parse().unwrap()).collect();
        let texts = lines.lines().map(|line| {
            let [x, y, text] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            ([x, y].map(|it| it.parse().unwrap()), text.to_owned())
        });
        Some(Screen {
            frame: head[0],
            mouse: ([head[1], head[2]], head[3] == 1),
            texts: texts.collect(),
        })
    }

    #[track_caller]
    pub fn until<T>(&mut self, mut condition: impl FnMut(&Screen) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            let screen = self.screen().unwrap_or_default();
            if let Some(value) = condition(&screen) {
                return value;
            }
            let is_running = self.workbench.0.try_wait().unwrap().is_none();
            assert!(is_running && started.elapsed() < self.patience, "{screen:?}\n{}", self.log());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for a text that starts so, and gives the rest of it.
    #[track_caller]
    pub fn sees(&mut self, start: &str) -> String {
        self.until(|screen| screen.find(start).map(|(_, rest)| rest.to_owned()))
    }

    #[track_caller]
    pub fn no_longer_sees(&mut self, start: &str) {
        self.until(|screen| screen.find(start).is_none().then_some(()));
    }

    /// Where a text is, once it has stopped moving.
    #[track_caller]
    pub fn place_of(&mut self, start: &str) -> Place {
        self.sees(start);
        self.next_frames();
        self.until(|screen| screen.find(start).map(|(place, _)| place))
    }

    /// What the Bodies panel gives as the top left of its body.
    #[track_caller]
    pub fn corner(&mut self) -> [f64; 2] {
        self.next_frames();
        self.until(corner)
    }

    /// Waits until what the last frame did has been drawn.
    pub fn next_frames(&mut self) {
        let frame = self.until(|screen| Some(screen.frame));
        self.until(|screen| (screen.frame >= frame + 2).then_some(()));
    }

    pub fn xdotool(&self, arguments: &str) {
        assert!(self.server.xdotool(arguments).is_some(), "xdotool {arguments}");
    }

    #[track_caller]
    pub fn plays_past(&mut self, tick: u32) {
        self.until(|screen| {
            screen.find("Playing tick ")?.1.parse().ok().filter(|&it: &u32| it > tick)
        });
    }

    /// Gives the tick.
    #[track_caller]
    pub fn pause(&mut self) -> u32 {
        self.sees("Playing");
        self.xdotool("key F5");
        self.sees("Paused at tick ").parse().unwrap()
    }

    fn mouse(&mut self, place @ [x, y]: Place, action: &str, pressed: bool) {
        self.xdotool(format!("mousemove {x} {y} {action}").trim_end());
        self.until(|screen| (screen.mouse == (place, pressed)).then_some(()));
    }

    pub fn drag(&mut self, path: &[Place]) {
        self.mouse(path[0], "", false);
        self.mouse(path[0], "mousedown 1", true);
        path[1..].iter().for_each(|&place| self.mouse(place, "", true));
        self.mouse(path[path.len() - 1], "mouseup 1", false);
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        let place = self.place_of(text);
        self.drag(&[place]);
    }

    /// Clicks what closes the window, and gives whether the command then succeeded.
    pub fn close_with(mut self, text: &str) -> bool {
        let place = self.place_of(text);
        self.mouse(place, "", false);
        self.mouse(place, "mousedown 1", true);
        self.xdotool("mouseup 1");
        let started = Instant::now();
        while self.workbench.0.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < self.patience, "it is still open\n{}", self.log());
            std::thread::sleep(Duration::from_millis(10));
        }
        self.workbench.0.wait().unwrap().success()
    }

    /// Presses a key that saves a file, and gives the file.
    #[track_caller]
    pub fn capture(&mut self, key: &str) -> PathBuf {
        let saved = |log: String| {
            log.lines()
                .filter_map(|it| Some(it.strip_prefix("Saved ")?.to_owned()))
                .collect::<Vec<_>>()
        };
        let (count, log) = (saved(self.log()).len(), self.folder.join(".log"));
        self.xdotool(&format!("key {key}"));
        let line = self.until(|_| saved(fs::read_to_string(&log).unwrap()).into_iter().nth(count));
        self.folder.join(line.split(". ").next().unwrap())
    }

    /// Waits until a pixel of the game's picture has this colour.
    #[track_caller]
    pub fn shows(&mut self, [x, y]: [u32; 2], colour: [u8; 3]) {
        let started = Instant::now();
        loop {
            let picture: RgbImage = image::open(self.capture("F12")).unwrap().into();
            if picture[(x, y)].0 == colour {
                return;
            }
            assert!(started.elapsed() < self.patience, "{:?}\n{}", picture[(x, y)], self.log());
        }
    }
}

pub fn corner(screen: &Screen) -> Option<[f64; 2]> {
    let (x, y) = screen.value("Top left")?.split_once(", ")?;
    Some([x.parse().ok()?, y.parse().ok()?])
}

/// Where a pixel of the game's picture is in the window.
pub fn on_picture([x, y]: Place) -> Place {
    [40 + 3 * x, 63 + 3 * y]
}
