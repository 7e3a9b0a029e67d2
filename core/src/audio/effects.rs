//! The effects that are playing, how far each has come, and which of them are heard.

use super::record::{HalfSample, Sample, TICK_SAMPLES};
use super::sound::{Priority, Sound, SoundHandle};
use crate::assets::{Pack, SoundId};
use crate::math::{FRACTION, Fix, Rect, Vec2, pixel};
use crate::state::{List, State};
use crate::video::{HEIGHT, WIDTH};

/// How many are heard at once, and so how many play that do not loop.
const VOICES: usize = 4;
/// How many loops are kept. Those that are not heard play on in silence.
const LOOPS: usize = 8;
/// Pixels beyond the screen's edge at which a placed sound has faded to nothing.
const EARSHOT: i32 = 128;
/// Pixels from the screen's centre at which a placed sound is all on one side.
const PAN_WIDTH: i32 = 256;

type AllGains = [[u16; 2]; VOICES + LOOPS];

#[derive(Clone, Debug, State)]
pub struct Effects {
    /// Those that `play` was given on this tick.
    requests: List<Sound, VOICES>,
    /// Oldest first.
    playing: List<Effect, { VOICES + LOOPS }>,
    last_handle: SoundHandle,
    /// All that the cameras show, as the last tick left them. It ranks placed sounds until this one ends.
    pub view: Rect,
}

#[derive(Clone, Copy, Debug, State)]
pub struct Effect {
    pub sound: Sound,
    /// The default one, if `play` began it.
    handle: SoundHandle,
    is_new: bool,
    /// The sample that this tick begins with, and the 65,536ths past it.
    pub index: u32,
    pub fraction: u16,
    /// Left and right, in 256ths.
    pub gains: [u16; 2],
    /// From the pack: the index at which it ends or goes back, and by how much it goes back.
    end: u32,
    loop_length: u32,
}

impl Effects {
    pub const fn new() -> Self {
        Self {
            requests: List::new(),
            playing: List::new(),
            last_handle: SoundHandle(0),
            view: Rect::px(0, 0, WIDTH, HEIGHT),
        }
    }

    pub fn request(&mut self, sound: Sound) {
        let importance = |sound: &Sound| importance(sound, self.view);
        let rival = match self.requests.iter().position(|other| other.id == sound.id) {
            Some(same) => self.requests.get_mut(same),
            None if self.requests.push(sound).is_ok() => None,
            None => self.requests.iter_mut().min_by_key(|other| importance(other)),
        };
        if let Some(rival) = rival.filter(|rival| importance(rival) < importance(&sound)) {
            *rival = sound;
        }
    }

    pub fn start(&mut self, sound: Sound) -> SoundHandle {
        self.last_handle.0 = self.last_handle.0.wrapping_add(1).max(1);
        self.admit(sound, self.last_handle);
        self.last_handle
    }

    /// Loops compete with loops for a place, so that a burst of shots never ends one.
    fn admit(&mut self, sound: Sound, handle: SoundHandle) {
        let (is_looping, most) = (sound.is_looping, if sound.is_looping { LOOPS } else { VOICES });
        let rivals =
            self.playing.iter().enumerate().filter(|it| it.1.sound.is_looping == is_looping);
        if self.playing.len() >= most && rivals.clone().count() >= most {
            let weakest = rivals.min_by_key(|(_, it)| (!it.is_silent(), it.sound.priority));
            let may_replace = is_looping || gains(&sound, self.view) != [0; 2];
            match weakest {
                Some((at, it))
                    if it.is_silent() || may_replace && it.sound.priority <= sound.priority =>
                {
                    self.playing.remove(at);
                }
                _ => return,
            }
        }
        let (index, fraction, gains, end, loop_length) = Default::default();
        let effect =
            Effect { sound, handle, is_new: true, index, fraction, gains, end, loop_length };
        self.playing.push(effect).ok();
    }

    fn position_of(&self, handle: SoundHandle) -> Option<usize> {
        self.playing.iter().position(|it| it.is_held() && it.handle == handle)
    }

    pub fn has(&self, handle: SoundHandle) -> bool {
        self.position_of(handle).is_some()
    }

    pub fn change(&mut self, handle: SoundHandle, change: impl FnOnce(Sound) -> Sound) {
        if let Some(effect) = self.position_of(handle).and_then(|at| self.playing.get_mut(at)) {
            effect.sound = change(effect.sound);
        }
    }

    pub fn stop(&mut self, handle: SoundHandle) {
        self.position_of(handle).and_then(|at| self.playing.remove(at));
    }

    pub fn stop_all(&mut self) {
        self.requests.clear();
        self.playing.clear();
    }

    pub fn started(&self) -> impl Iterator<Item = Sound> {
        let held = self.playing.iter().filter(|it| it.is_new && it.is_held());
        self.requests.iter().copied().chain(held.map(|it| it.sound))
    }

    pub fn heard(&self) -> impl Iterator<Item = &Effect> {
        self.playing.iter().filter(|it| it.gains != [0; 2])
    }

    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.playing.is_empty() && self.requests.is_empty()
    }

    /// Starts what was asked for, and shares out the voices.
    pub fn end_tick(&mut self, pack: &Pack) {
        for at in 0..self.requests.len() {
            let sound = self.requests[at];
            // One that is out of earshot does not cut off another of its kind that is near.
            if sound.is_looping || importance(&sound, self.view).0 {
                self.playing.retain(|it| it.is_held() || it.sound.id != sound.id);
                self.admit(sound, SoundHandle::default());
            }
        }
        for effect in self.playing.iter_mut() {
            effect.gains = gains(&effect.sound, self.view);
            if effect.is_new {
                effect.bind(pack);
            }
        }
        if self.playing.len() > VOICES {
            for _ in VOICES..self.heard().count() {
                let heard = self.playing.iter_mut().filter(|it| it.gains != [0; 2]);
                if let Some(weakest) = heard.min_by_key(|it| it.sound.priority) {
                    weakest.gains = [0; 2];
                }
            }
        }
    }

    /// Gives those that have a voice the gains for another view. Returns every effect's old ones.
    pub fn listen_from(&mut self, view: Rect) -> AllGains {
        let mut old = AllGains::default();
        for (effect, old) in self.playing.iter_mut().zip(&mut old) {
            *old = effect.gains;
            if effect.sound.place.is_some() && effect.gains != [0; 2] {
                effect.gains = gains(&effect.sound, view);
            }
        }
        old
    }

    pub fn restore_gains(&mut self, old: AllGains) {
        self.playing.iter_mut().zip(old).for_each(|(effect, old)| effect.gains = old);
    }

    /// Moves each on by the tick that has been heard.
    pub fn advance(&mut self) {
        self.requests.clear();
        self.playing.retain(Effect::advance);
    }

    pub fn bind(&mut self, pack: &Pack) {
        self.playing.iter_mut().for_each(|effect| effect.bind(pack));
    }
}

impl Effect {
    fn is_held(&self) -> bool {
        self.handle != SoundHandle::default()
    }

    /// A new one has no gains until its tick ends.
    fn is_silent(&self) -> bool {
        !self.is_new && self.gains == [0; 2]
    }

    /// In 65,536ths.
    pub fn speed(&self) -> u32 {
        (self.sound.pitch.to_bits() as u32) << (16 - FRACTION)
    }

    /// Its sample, with no loop unless it is to be used.
    pub fn sample(&self, pack: &Pack) -> Option<Sample> {
        Some(self.as_played(Sample::open(record_of(self.sound.id, pack)?)?))
    }

    /// The same, if it is stored at half the rate.
    pub fn half_sample(&self, pack: &Pack) -> Option<HalfSample> {
        let sample = HalfSample::open(record_of(self.sound.id, pack)?)?;
        Some(HalfSample { half: self.as_played(sample.half), ..sample })
    }

    #[inline(always)]
    fn as_played(&self, sample: Sample) -> Sample {
        if self.sound.is_looping { sample } else { Sample { loop_start: 0, loop_end: 0, ..sample } }
    }

    fn bind(&mut self, pack: &Pack) {
        let Some(sample) = self.sample(pack) else { return self.bind_half(pack) };
        (self.end, self.loop_length) = (sample.end() as u32, sample.loop_end - sample.loop_start);
    }

    #[cold]
    #[inline(never)]
    fn bind_half(&mut self, pack: &Pack) {
        let [length, start, end] = self.half_sample(pack).map_or([0; 3], |it| it.whole);
        let loops = self.sound.is_looping && start < end;
        (self.end, self.loop_length) = if loops { (end, end - start) } else { (length, 0) };
    }

    /// Says whether it still plays.
    fn advance(&mut self) -> bool {
        let moved = u32::from(self.fraction) + self.speed() * TICK_SAMPLES as u32;
        (self.index, self.fraction) = (self.index.wrapping_add(moved >> 16), moved as u16);
        self.is_new = false;
        if self.index >= self.end && self.loop_length != 0 {
            self.index = self.end - self.loop_length + (self.index - self.end) % self.loop_length;
        }
        self.index < self.end
    }
}

#[inline(always)]
fn record_of(id: SoundId, pack: &Pack) -> Option<&'static [u32]> {
    bytemuck::try_cast_slice(pack.record(id)?).ok()
}

/// Whether it is within earshot, its priority, and how loud it is.
fn importance(sound: &Sound, view: Rect) -> (bool, Priority, i32) {
    let nearness = sound.place.map_or(EARSHOT, |place| nearness(place, view));
    (nearness > 0, sound.priority, sound.volume.to_bits() * nearness)
}

fn gains(sound: &Sound, view: Rect) -> [u16; 2] {
    let to_256ths = |value: Fix| value.to_bits() >> (FRACTION - 8);
    let (mut volume, mut pan) = (to_256ths(sound.volume), to_256ths(sound.pan));
    if let Some(place) = sound.place {
        let across = pixel(place.x) - pixel(view.centre().x);
        volume = volume * nearness(place, view) / EARSHOT;
        pan = (pan + across * 256 / PAN_WIDTH).clamp(-256, 256);
    }
    // The near side gains half of what the far one loses, which keeps the power about the same.
    [-pan, pan].map(|towards| ((volume * (256 + towards.min(towards / 2))) >> 8) as u16)
}

/// From `EARSHOT` within the view, down to 0.
fn nearness(place: Vec2, view: Rect) -> i32 {
    let outside = |at, min, max| (pixel(min) - pixel(at)).max(pixel(at) - pixel(max));
    let (x, y) =
        (outside(place.x, view.min.x, view.max.x), outside(place.y, view.min.y, view.max.y));
    EARSHOT - x.max(y).clamp(0, EARSHOT)
}
