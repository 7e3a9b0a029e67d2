//! A display of a test's own, and programs that end with the test.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage};
use tempfile::TempDir;

/// Ends with the test, however that ends.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// Waits for something to happen.
#[track_caller]
pub fn until<T>(mut condition: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = condition() {
            return value;
        }
        assert!(started.elapsed() < Duration::from_secs(600), "it never happened");
        std::thread::sleep(Duration::from_millis(500));
    }
}

pub struct Xvfb {
    /// What DISPLAY is set to.
    pub display: String,
    _server: Process,
    framebuffer: TempDir,
}

impl Xvfb {
    pub fn start() -> Self {
        let framebuffer = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.arg("-fbdir").arg(framebuffer.path());
        server.args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '));
        let mut server = Process(server.stdout(Stdio::piped()).spawn().expect("run `./dev setup`"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        Self { display: format!(":{}", number.unwrap().unwrap()), _server: server, framebuffer }
    }

    /// What the screen shows.
    pub fn screenshot(&self) -> RgbImage {
        // An XWD file, which ends with the pixels.
        let dump = std::fs::read(self.framebuffer.path().join("Xvfb_screen0")).unwrap();
        let (pixels, _) = dump[dump.len() - 4 * 1280 * 720..].as_chunks();
        RgbImage::from_fn(1280, 720, |x, y| {
            let [blue, green, red, _] = pixels[(y * 1280 + x) as usize];
            Rgb([red, green, blue])
        })
    }

    /// Gives what it printed, if it succeeded.
    pub fn xdotool(&self, arguments: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.display).args(arguments.split(' '));
        let output = command.output().expect("run `./dev setup`");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
