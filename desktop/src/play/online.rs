//! A network game in play: joins a session to the game and its files.

use std::time::{Duration, Instant};

use anyhow::Result;
use destructure_engine::input::{Buttons, Player};
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::save::SaveMemory;
use destructure_format::report;
use destructure_net::{Session, Ticks};

use super::lobby::Party;
use super::playthrough::Playthrough;

/// Between looks at the socket.
pub const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The status covers this long, so that it can be read.
const STATUS_INTERVAL: Duration = Duration::from_millis(500);

pub struct Online {
    session: Session,
    /// This player's buttons for the first ticks, from `--replay`.
    script: Vec<Buttons>,
    /// Since the last status: the longest rollback, and whether any tick has run.
    longest_rollback: u32,
    has_moved: bool,
    next_status: Instant,
}

impl Online {
    /// Powers the game on afresh, with the host's save.
    pub fn begin(party: Party, game: &mut Playthrough<'_>) -> Result<Self> {
        let now = Instant::now();
        let (session, save) = match party {
            Party::Host(host) => (Session::hosting(host, now), None),
            Party::Guest(guest, save) => {
                (Session::joining(guest)?, Some(SaveMemory::from_bytes(&save)))
            }
        };
        game.go_online(session.player(), save, session.last_tick())?;
        let script = game.script();
        Ok(Self { session, script, longest_rollback: 0, has_moved: false, next_status: now })
    }

    /// Lets this many ticks of real time pass, and gives their sound. `live` gives the buttons of each
    /// tick that the script does not reach.
    pub fn run(
        &mut self,
        game: &mut Playthrough<'_>,
        ticks: u32,
        mut live: impl FnMut() -> Buttons,
    ) -> Result<Vec<[i8; 2]>> {
        self.poll()?;
        self.look_into_desync(game)?;
        for _ in 0..ticks {
            let scripted = |tick: u32| self.script.get(tick as usize - 1).copied();
            self.session.advance(|tick| scripted(tick).unwrap_or_else(&mut live))?;
            self.has_moved |= !self.session.is_waiting();
        }
        let mut sound = Vec::new();
        self.session.run(|ticks| {
            report_departures(ticks, game.ticks());
            let followed = game.follow(ticks)?;
            self.longest_rollback = self.longest_rollback.max(followed.rolled_back);
            sound = followed.sound;
            Ok(followed.checksums)
        })?;
        Ok(sound)
    }

    /// After a desync the host lends its state, and the guest finds the field that differs.
    fn look_into_desync(&mut self, game: &mut Playthrough<'_>) -> Result<()> {
        self.session.lend_state(|tick| game.confirmed_state(tick))?;
        self.session.explain_desync(|tick, hosts| game.compare_with_host(tick, hosts));
        Ok(())
    }

    /// Sleeps, but keeps packets moving.
    pub fn wait_until(&mut self, time: Instant) -> Result<()> {
        while let Some(left) = time.checked_duration_since(Instant::now()) {
            self.poll()?;
            std::thread::sleep(left.min(POLL_INTERVAL));
        }
        Ok(())
    }

    fn poll(&mut self) -> Result<()> {
        self.session.poll(Instant::now())?;
        self.session.take_notices().iter().for_each(|notice| report!("{notice}"));
        Ok(())
    }

    /// Whether the others have all left.
    pub fn is_alone(&self) -> bool {
        self.session.is_alone()
    }

    /// Whether the last tick of the longest replay is confirmed, in a game with no window.
    pub fn is_finished(&self) -> bool {
        self.session.is_finished()
    }

    /// How the line is doing, if it is time to say so again.
    pub fn status(&mut self, now: Instant) -> Option<String> {
        if now < self.next_status {
            return None;
        }
        self.next_status = now + STATUS_INTERVAL;
        let rollback = std::mem::take(&mut self.longest_rollback);
        let line = match (std::mem::take(&mut self.has_moved), self.session.round_trip()) {
            (false, _) => "waiting for the others".into(),
            (true, _) if self.session.is_alone() => "the others have left".into(),
            (true, None) => format!("rollback {rollback}"),
            (true, Some(time)) => {
                format!("round trip {} ms, rollback {rollback}", time.as_millis())
            }
        };
        Some(format!("player {}, {line}", self.session.player().number()))
    }

    /// Says goodbye, however the game has ended, and takes it back to its last confirmed tick.
    pub fn end(mut self, game: &mut Playthrough<'_>, played: Result<()>) -> Result<()> {
        self.session.leave(Instant::now());
        while !self.session.has_left() && self.poll().is_ok() {
            self.look_into_desync(game).ok();
            std::thread::sleep(POLL_INTERVAL);
        }
        let played = played.and(self.session.desync().map_or(Ok(()), |it| Err(it.into())));
        played.and_then(|()| game.follow(&Ticks::default()).map(drop))
    }
}

fn report_departures(ticks: &Ticks, after: u32) {
    for (input, tick) in ticks.confirmed.iter().zip(after + 1..) {
        for player in Player::ALL.into_iter().filter(|&player| input.leaves(player)) {
            report!("Player {} has left, at tick {tick}", player.number());
        }
    }
}
