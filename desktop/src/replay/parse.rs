use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use destructure_engine::input::{Button, Buttons, Input, Player};
use destructure_engine::runtime::cartridge::Run;
use destructure_engine::state::Checksum;

use super::{Check, Replay};

/// What is wrong with a replay, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayError {
    file: Option<PathBuf>,
    line: Option<usize>,
    problem: String,
    remedy: String,
}

type Result<T> = std::result::Result<T, ReplayError>;

const LINE_FORM: &str =
    "a line is a number of ticks and then buttons, such as `20 Right+A`, or `30 -` for none";

fn error(problem: impl Into<String>, remedy: impl Into<String>) -> ReplayError {
    ReplayError { file: None, line: None, problem: problem.into(), remedy: remedy.into() }
}

pub(super) fn file(path: &Path) -> Result<Replay> {
    std::fs::read(path)
        .map_err(|cause| {
            error(format!("cannot read it: {cause}"), "check the path, or make one with --record")
        })
        // UTF-8, or what a byte-order mark says: PowerShell writes UTF-16.
        .and_then(|bytes| encoding_rs::UTF_8.decode(&bytes).0.parse())
        .map_err(|error| ReplayError { file: Some(path.into()), ..error })
}

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self> {
        let (mut replay, mut ticks) = (Self::default(), 0);
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        for (line, number) in text.split(['\n', '\r']).zip(1..) {
            replay
                .read_line(without_comment(line).trim(), &mut ticks)
                .map_err(|error| ReplayError { line: Some(number), ..error })?;
        }
        Ok(replay)
    }
}

fn without_comment(line: &str) -> &str {
    let mut quoted = false;
    let starts_comment = |letter| {
        quoted ^= letter == '"';
        letter == '#' && !quoted
    };
    line.split(starts_comment).next().unwrap_or(line)
}

impl Replay {
    fn read_line(&mut self, line: &str, ticks: &mut u32) -> Result<()> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        match first.to_ascii_lowercase().as_str() {
            "" => {}
            "format" => check_version(rest)?,
            "engine" => self.engine = Some(rest.to_owned()),
            "assets" => self.assets = Some(checksum(rest).ok_or_else(damaged)?),
            "level" => self.level = Some(rest.trim_matches('"').to_owned()),
            "save" => self.save = hex::decode(rest).map_err(|_| damaged())?,
            "check" => self.checks.extend([check(rest).ok_or_else(damaged)?]),
            _ => {
                let run = Run { ticks: tick_count(first, *ticks)?, input: input(rest)? };
                *ticks += run.ticks;
                self.runs.push(run);
            }
        }
        Ok(())
    }
}

fn check_version(text: &str) -> Result<()> {
    match text.parse() {
        Ok(1..=Replay::VERSION) => Ok(()),
        _ => Err(error(
            format!(
                "its format is {}, and this release reads up to {}",
                quote(text),
                Replay::VERSION
            ),
            "open it with the newer Destructure that wrote it",
        )),
    }
}

fn damaged() -> ReplayError {
    error("this line of the recording is damaged", "delete the line; the input will still play")
}

fn checksum(text: &str) -> Option<Checksum> {
    u32::from_str_radix(text, 16).ok().map(Checksum::from_bits)
}

fn check(text: &str) -> Option<(u32, Check)> {
    let mut words = text.split_whitespace();
    let (tick, checksum) = (words.next()?.parse().ok()?, checksum(words.next()?)?);
    let earlier = hex::decode(words.next().unwrap_or_default()).ok()?;
    words.next().is_none().then_some((tick, Check { checksum, earlier }))
}

fn tick_count(text: &str, so_far: u32) -> Result<u32> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(error(format!("{} is not a whole number of ticks", quote(text)), LINE_FORM));
    }
    text.parse().ok().filter(|&ticks| ticks <= Replay::MAX_TICKS - so_far).ok_or_else(|| {
        error(
            format!("the replay is longer than {} ticks", Replay::MAX_TICKS),
            "shorten it; a second is 60 ticks",
        )
    })
}

fn input(text: &str) -> Result<Input> {
    let Some((pads, pointer)) = text.split_once('@') else { return pads(text) };
    let pixel = |part: &str, screen: u8| part.trim().parse().ok().filter(|&it| it < screen);
    let place = pointer.split_once(',').and_then(|(x, y)| pixel(x, 240).zip(pixel(y, 160)));
    let (x, y) = place.ok_or_else(|| {
        error(
            format!("{} is not a pixel of the screen", quote(pointer)),
            "the mouse is held down from `@0,0` to `@239,159`, as in `20 - @120,80`",
        )
    })?;
    Ok(self::pads(pads)?.pointing_at(x, y))
}

fn pads(text: &str) -> Result<Input> {
    if text.split('|').count() > Player::ALL.len() {
        return Err(error(
            "there are buttons for more than four players",
            "`|` stands between players' buttons",
        ));
    }
    let mut pads = text.split('|').zip(Player::ALL);
    pads.try_fold(Input::default(), |input, (pad, player)| {
        Ok(input.with(player, buttons(pad.trim())?))
    })
}

fn buttons(text: &str) -> Result<Buttons> {
    if matches!(text, "-" | "–" | "—" | "−") {
        return Ok(Buttons::NONE);
    }
    text.split('+').try_fold(Buttons::NONE, |buttons, name| Ok(buttons.with(button(name.trim())?)))
}

fn button(name: &str) -> Result<Button> {
    let spelling = |button: &Button| format!("{button:?}");
    if let Some(button) = Button::ALL.into_iter().find(|it| spelling(it).eq_ignore_ascii_case(name))
    {
        return Ok(button);
    }
    if name.is_empty() {
        return Err(error("a button is missing", LINE_FORM));
    }
    let spellings = Button::ALL.each_ref().map(spelling);
    let is_near = |it: &&String| {
        it.len() > 1 && strsim::osa_distance(&it.to_lowercase(), &name.to_lowercase()) == 1
    };
    let remedy = match spellings.iter().find(is_near) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("the buttons are {}; join them with `+`", spellings.join(" ")),
    };
    Err(error(format!("{} is not a button", quote(name)), remedy))
}

/// Safe to print, even from a file that is not text.
fn quote(text: &str) -> String {
    format!("`{}`", text.chars().take(32).collect::<String>().escape_debug())
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}: ", file.display()))?;
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        write!(f, "{}\n  help: {}", self.problem, self.remedy)
    }
}

impl std::error::Error for ReplayError {}
