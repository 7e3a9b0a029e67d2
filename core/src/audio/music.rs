//! The tunes that are playing, and how far each has come.

use super::record::{Head, TICK_BLOCKS, Timing};
use crate::assets::{MusicId, Pack};
use crate::math::Fix;
use crate::state::State;

/// Ticks over which a tune comes back after a jingle.
const RETURN_TICKS: u16 = 30;

/// The chosen tune, and one that fades out or a jingle. Each keeps to its slot, as the mixer has a
/// place in a tune for each.
#[derive(Clone, Debug, State)]
pub struct Music([Option<Track>; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum Role {
    Chosen,
    FadingOut,
    Jingle,
}

#[derive(Clone, Copy, Debug, State)]
pub struct Track {
    pub id: MusicId,
    role: Role,
    repeats: bool,
    pub is_paused: bool,
    /// The block that this tick begins with.
    pub position: u32,
    /// It reaches 0 or 1, as its role has it, in `fade_ticks`.
    pub level: Fix,
    fade_ticks: u16,
    /// From the pack, once its first tick has ended.
    timing: Option<Timing>,
    pub beats: Beats,
}

#[derive(Clone, Copy, Debug, Default, State)]
pub struct Beats {
    /// The number of the last that was heard.
    pub last: u32,
    /// Whether that was in the last tick.
    pub is_new: bool,
    /// The block of the next.
    next: u32,
}

impl Music {
    pub const fn new() -> Self {
        Self([None; 2])
    }

    pub fn get(&self, role: Role) -> Option<&Track> {
        self.0.iter().flatten().find(|track| track.role == role)
    }

    fn get_mut(&mut self, role: Role) -> Option<&mut Track> {
        self.0.iter_mut().flatten().find(|track| track.role == role)
    }

    fn remove(&mut self, role: Role) {
        for slot in &mut self.0 {
            slot.take_if(|track| track.role == role);
        }
    }

    fn add(&mut self, track: Track) {
        if let Some(slot) = self.0.iter_mut().find(|slot| slot.is_none()) {
            *slot = Some(track);
        }
    }

    /// Makes a tune the chosen one, with a cross-fade of `ticks`.
    pub fn choose(&mut self, id: MusicId, repeats: bool, ticks: u16) {
        if let Some(chosen) = self.get_mut(Role::Chosen).filter(|track| track.id == id) {
            chosen.repeats = repeats;
            return;
        }
        // One that is still fading out turns back from where it is.
        let returning = self.get(Role::FadingOut).filter(|it| it.id == id && ticks > 0).copied();
        if returning.is_some() {
            self.remove(Role::FadingOut);
        }
        // A paused jingle would hold the new tune back for good.
        if self.get(Role::Jingle).is_some_and(|jingle| jingle.is_paused) {
            self.remove(Role::Jingle);
        }
        self.fade_out(ticks);
        let level = if ticks == 0 { Fix::ONE } else { Fix::ZERO };
        let track = returning.unwrap_or(Track { level, ..Track::new(id, Role::Chosen) });
        self.add(Track {
            role: Role::Chosen,
            repeats,
            is_paused: false,
            fade_ticks: ticks,
            ..track
        });
    }

    /// Leaves no tune chosen.
    pub fn fade_out(&mut self, ticks: u16) {
        let heard = (0..2).filter_map(|slot| self.heard(slot));
        let level = |role| heard.clone().find(|it| it.role == role).map(|it| it.level);
        let (chosen, fading) = (level(Role::Chosen), level(Role::FadingOut));
        // There is room for one to fade, and the louder would be missed more.
        if ticks == 0 || chosen > fading || fading.is_none() {
            self.remove(Role::FadingOut);
        } else if let Some(track) = self.get_mut(Role::FadingOut) {
            track.fade_ticks = track.fade_ticks.min(ticks);
        }
        match self.get_mut(Role::Chosen) {
            Some(track) if ticks > 0 && chosen > fading => {
                (track.role, track.fade_ticks) = (Role::FadingOut, ticks);
            }
            _ => self.remove(Role::Chosen),
        }
    }

    pub fn play_jingle(&mut self, id: MusicId) {
        if self.get(Role::Jingle).is_none_or(|jingle| jingle.id != id) {
            self.remove(Role::FadingOut);
            self.remove(Role::Jingle);
            self.add(Track::new(id, Role::Jingle));
        }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.0.iter_mut().flatten().for_each(|track| track.is_paused = is_paused);
    }

    /// The track in a slot, if it is heard on this tick.
    #[inline(always)]
    pub fn heard(&self, slot: usize) -> Option<&Track> {
        let (track, other) = (self.0[slot].as_ref()?, &self.0[1 - slot]);
        let is_held = other.as_ref().is_some_and(|other| other.role == Role::Jingle);
        (!track.is_paused && !is_held).then_some(track)
    }

    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        matches!(self.0, [None, None])
    }

    pub fn end_tick(&mut self, pack: &Pack) {
        for track in self.0.iter_mut().flatten().filter(|track| track.timing.is_none()) {
            track.bind(pack);
        }
    }

    /// Moves each on by the tick that has been heard.
    pub fn advance(&mut self, pack: &Pack) {
        let are_heard = [self.heard(0).is_some(), self.heard(1).is_some()];
        let mut has_jingle_ended = false;
        for (slot, is_heard) in self.0.iter_mut().zip(are_heard) {
            let Some(track) = slot else { continue };
            track.beats.is_new = false;
            if is_heard && !track.advance(pack) {
                has_jingle_ended |= track.role == Role::Jingle;
                *slot = None;
            }
        }
        if has_jingle_ended
            && let Some(tune) = self.get_mut(Role::Chosen).filter(|it| it.position > 0)
        {
            (tune.level, tune.fade_ticks) = (Fix::ZERO, RETURN_TICKS);
        }
    }

    pub fn bind(&mut self, pack: &Pack) {
        self.0.iter_mut().flatten().for_each(|track| track.bind(pack));
    }
}

impl Track {
    fn new(id: MusicId, role: Role) -> Self {
        let (repeats, is_paused, position, fade_ticks, timing, beats) = Default::default();
        Self { id, role, repeats, is_paused, position, level: Fix::ONE, fade_ticks, timing, beats }
    }

    fn head(&self, pack: &Pack) -> Option<Head> {
        Some(Head::open(pack.record(self.id)?)?.0)
    }

    fn bind(&mut self, pack: &Pack) {
        self.timing = Some(self.head(pack).map(|head| head.timing).unwrap_or_default());
    }

    pub fn has_ended(&self) -> bool {
        self.timing.is_some_and(|it| it.length == 0 || !self.repeats && self.position == it.length)
    }

    /// Its position in the tune as it was written, without the part of a loop that lies past its end.
    pub fn written_position(&self) -> u32 {
        match self.timing {
            Some(it) if self.position > it.length => {
                self.position.saturating_sub(it.loop_end - it.loop_start)
            }
            _ => self.position,
        }
    }

    /// Gives `play` each run of this tick's blocks: the first in the tune, the first in the tick, and
    /// how many. Gives the position after them.
    #[inline(always)]
    pub fn for_each_run(&self, mut play: impl FnMut(u32, usize, usize)) -> u32 {
        let Some(Timing { length, loop_start, loop_end }) = self.timing else {
            return self.position;
        };
        let (mut position, mut done) = (self.position, 0);
        while done < TICK_BLOCKS && loop_start < loop_end {
            let loops = self.repeats || position > length;
            let end = if loops && position <= loop_end { loop_end } else { length };
            let count = (TICK_BLOCKS - done).min(end.saturating_sub(position) as usize);
            if count > 0 {
                play(position, done, count);
                (position, done) = (position + count as u32, done + count);
            } else if loops {
                position = loop_start;
            } else {
                break;
            }
        }
        position
    }

    /// Says whether it is to be kept.
    fn advance(&mut self, pack: &Pack) -> bool {
        let before = self.written_position();
        self.position = self.for_each_run(|_, _, _| ());
        let after = self.written_position();
        if after > self.beats.next || after < before {
            self.count_beats(after, pack);
        }
        if self.fade_ticks > 0 {
            let target = if self.role == Role::FadingOut { Fix::ZERO } else { Fix::ONE };
            self.level += (target - self.level) / i32::from(self.fade_ticks);
            self.fade_ticks -= 1;
        }
        match self.role {
            Role::Chosen => true,
            Role::FadingOut => self.fade_ticks > 0,
            Role::Jingle => !self.has_ended(),
        }
    }

    #[inline(never)]
    fn count_beats(&mut self, position: u32, pack: &Pack) {
        let blocks = self.head(pack).map_or(&[][..], |head| head.beats);
        let (heard, to_come) = blocks.split_at(blocks.partition_point(|&block| block < position));
        self.beats = Beats {
            last: heard.len().saturating_sub(1) as u32,
            is_new: heard.last().is_some_and(|&it| position.wrapping_sub(it) <= TICK_BLOCKS as u32),
            next: to_come.first().copied().unwrap_or(u32::MAX),
        };
    }
}
