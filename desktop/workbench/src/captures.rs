//! Saves replays, screenshots and GIFs under names that are free, and encodes the GIFs.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use destructure_desktop::Picture;
use destructure_desktop::platform::files;

use crate::time::TICKS_PER_SECOND;

/// How much a GIF shows.
pub const GIF_TICKS: u32 = 300;
/// Viewers slow down frames of under two hundredths of a second.
pub const TICKS_PER_GIF_FRAME: usize = 2;

/// The first of `NAME-1.EXTENSION`, `NAME-2.EXTENSION`... that is free.
pub fn next_path(folder: &Path, name: &str, extension: &str) -> Result<PathBuf> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("{}: cannot make the folder for captures", folder.display()))?;
    let mut paths = (1..).map(|number| folder.join(format!("{name}-{number}.{extension}")));
    paths.find(|path| !path.exists()).context("every name is taken")
}

pub fn save(folder: &Path, name: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = next_path(folder, name, extension)?;
    files::write(&path, bytes)?;
    Ok(path)
}

/// Gives what to tell the user.
pub fn save_replay(folder: &Path, text: &str, is_faithful: bool) -> Result<String> {
    let path = save(folder, "run", "replay", text.as_bytes())?;
    let note = ". It holds buttons, not reloads, drags or edits, so it ends in another state";
    Ok(format!("Saved {}{}", path.display(), if is_faithful { "" } else { note }))
}

pub fn encode_gif(pictures: &[Picture]) -> io::Result<Vec<u8>> {
    let (width, height) = (Picture::WIDTH as u16, Picture::HEIGHT as u16);
    // Each delay is rounded against the total, so that the speed is right in the long run.
    let hundredths =
        |frame| ((frame * TICKS_PER_GIF_FRAME) as f64 * 100.0 / TICKS_PER_SECOND).round() as u16;
    let encode = || {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for (index, picture) in pictures.iter().enumerate() {
            let mut frame = gif::Frame::from_rgb_speed(width, height, &rgb(picture), 10);
            frame.delay = hundredths(index + 1) - hundredths(index);
            encoder.write_frame(&frame)?;
        }
        encoder.into_inner()
    };
    encode().map_err(io::Error::other)
}

pub fn rgb(picture: &Picture) -> Vec<u8> {
    let parts = |pixel: &u32| [(pixel >> 16) as u8, (pixel >> 8) as u8, *pixel as u8];
    picture.pixels().iter().map(parts).collect::<Vec<_>>().into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_has_the_games_colours_and_speed_and_takes_no_other_files_name() {
        let folder = tempfile::tempdir().unwrap();
        let mut picture = Picture::default();
        picture.pixels_mut()[1] = 0xFF_8410;
        let gif = encode_gif(&vec![picture; 30]).unwrap();
        let path = save(folder.path(), "clip", "gif", &gif).unwrap();
        assert_eq!(
            next_path(folder.path(), "clip", "gif").unwrap(),
            folder.path().join("clip-2.gif")
        );

        let frames = gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap().into_iter();
        let frames: Vec<_> = frames.map(Result::unwrap).collect();
        assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 100);
        let (palette, index) =
            (frames[0].palette.as_ref().unwrap(), usize::from(frames[0].buffer[1]));
        assert_eq!(palette[3 * index..][..3], [0xFF, 0x84, 0x10]);
    }
}
