//! What the module asks of the page.

#![expect(unsafe_code, reason = "these are the bindings to JavaScript")]

use destructure_console::SoundOutput;

/// What the page may hold for the module. `page/console.js` lists them in this order.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum File {
    /// The assets.
    Pack,
    /// The player's `.sav`.
    Save,
    /// Runs of input, as in a ROM.
    Replay,
    /// The `SaveMemory` that the replay starts from.
    ReplaySave,
}

// The page is done with each pointer when the call returns. Only `read_file` writes through one.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Negative if the page has no such file.
    safe fn file_length(file: File) -> isize;
    fn read_file(file: File, to: *mut u8, length: usize);
    safe fn show_picture(rgba: *const u32, pixels: usize);
    safe fn play_sound(samples: *const [i8; 2], count: usize);
    safe fn keep_save(image: *const u8, length: usize, is_loss: bool);
    safe fn log_line(text: *const u8, length: usize);
    safe fn report_panic(message: *const u8, length: usize);
}

impl File {
    /// Its bytes, which are aligned to four and live for good, as data in a ROM does.
    pub fn read(self) -> Option<&'static [u8]> {
        let length = usize::try_from(file_length(self)).ok()?;
        let words = vec![0_u32; length.div_ceil(4)].leak();
        let bytes: &mut [u8] = &mut bytemuck::cast_slice_mut(words)[..length];
        // SAFETY: the page writes no more than the length that it is given.
        unsafe { read_file(self, bytes.as_mut_ptr(), bytes.len()) };
        Some(bytes)
    }
}

/// Puts a picture on the canvas. Each pixel's bytes are red, green, blue and alpha.
pub fn show(rgba: &[u32]) {
    show_picture(rgba.as_ptr(), rgba.len());
}

/// Stores a `.sav`. After a loss, the page keeps the one before it too.
pub fn keep(image: &[u8], is_loss: bool) {
    keep_save(image.as_ptr(), image.len(), is_loss);
}

/// Writes a line to the browser's console.
pub fn log(line: &str) {
    log_line(line.as_ptr(), line.len());
}

/// Says why the module is about to trap.
pub fn report(message: &str) {
    report_panic(message.as_ptr(), message.len());
}

/// The page's sound.
pub struct Speaker;

impl SoundOutput for Speaker {
    fn play(&mut self, samples: &[[i8; 2]]) {
        play_sound(samples.as_ptr(), samples.len());
    }
}
