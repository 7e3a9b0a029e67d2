//! A link cable in multi-play mode, which runs its consoles in one thread and repeats exactly.
//!
//! Only the parent starts transfers. So it runs ahead until it starts one or that ends, and the children
//! then catch up with it.

use std::num::NonZeroU32;

use anyhow::{Result, ensure};

use crate::console::{Console, HALTED, Tally};

/// How long a transfer takes at 115,200 bits a second, by the number of consoles.
const TRANSFER_CYCLES: [u64; 5] = [0, 3_140, 6_075, 8_969, 11_863];
const FRAME_CYCLES: u64 = 280_896;
const MILLION: u64 = 1_000_000;

/// In SIOCNT.
const IS_CHILD: u16 = 1 << 2;
const ALL_READY: u16 = 1 << 3;
const PLACE: u16 = 3 << 4;
const BUSY: u16 = 1 << 7;
const MODE: u16 = 3 << 12;
const MULTI_PLAY: u16 = 2 << 12;

/// What is wrong with a cable and its consoles.
#[derive(Clone, Copy, Debug)]
pub struct Faults {
    /// Each console is powered on so many cycles after the one before.
    pub offset_cycles: u32,
    /// Each console's clock is faster than the one before by so many parts in a million.
    pub drift_ppm: i32,
    /// How often a console misses a transfer. It gets no words, and sends its old one again.
    pub percent_lost: u8,
}

impl Faults {
    /// A sound cable. Real consoles are never in phase.
    pub const USUAL: Self = Self { offset_cycles: 100_000, drift_ppm: 0, percent_lost: 0 };
}

/// Joins two to four consoles, of which the first is the parent.
pub struct Cable {
    clocks: Vec<Clock>,
    percent_lost: u8,
    rng: fastrand::Rng,
    /// How many consoles the parent reaches, itself too.
    plugged: usize,
    transfer: Option<Transfer>,
}

/// A console's time.
struct Clock {
    /// When it is powered on, by the parent's clock.
    start: u64,
    /// Its cycles in a million of the parent's.
    rate: u64,
    cycles: u64,
    /// Of the frame that it is in.
    tally: Tally,
}

struct Transfer {
    words: [u16; 4],
    /// By the parent's clock.
    end: u64,
}

impl Cable {
    /// One for so many consoles, which have not yet run.
    pub fn new(consoles: usize, faults: Faults) -> Self {
        let clock = |place: u64| Clock {
            start: place * u64::from(faults.offset_cycles),
            rate: MILLION.saturating_add_signed(place as i64 * i64::from(faults.drift_ppm)),
            cycles: 0,
            tally: Tally::default(),
        };
        Self {
            clocks: (0..consoles as u64).map(clock).collect(),
            percent_lost: faults.percent_lost,
            rng: fastrand::Rng::with_seed(1),
            plugged: consoles,
            transfer: None,
        }
    }

    /// Leaves only the first so many consoles joined, or joins them again.
    pub fn plug(&mut self, consoles: usize) {
        self.plugged = consoles.clamp(1, self.clocks.len());
    }

    /// Runs until any console comes to a vblank, each with its own keys down. Gives which, and its frame.
    pub fn run_frame(
        &mut self,
        consoles: &mut [impl AsMut<Console>],
        keys: &[u16],
    ) -> Result<(usize, Tally)> {
        loop {
            let now = self.clocks[0].cycles;
            let behind = self
                .clocks
                .iter()
                .enumerate()
                .find_map(|(place, clock)| Some((place, clock.cycles_until(now)?)));
            let (place, cycles) = behind.unwrap_or_else(|| (0, self.carry(consoles, now)));
            let (console, clock) = (consoles[place].as_mut(), &mut self.clocks[place]);
            if clock.tally.cycles == 0 {
                console.begin_frame();
            }
            let (tally, has_ended) = console.run(keys[place], Some(cycles));
            clock.cycles += u64::from(tally.cycles);
            clock.tally += tally;
            if has_ended {
                return Ok((place, std::mem::take(&mut clock.tally)));
            }
            ensure!(
                tally.cycles > 0 && u64::from(clock.tally.cycles) < 4 * FRAME_CYCLES,
                "{HALTED}"
            );
        }
    }

    /// Starts or ends a transfer, once every console has come to `now`. Gives how far the parent may run.
    fn carry(&mut self, consoles: &mut [impl AsMut<Console>], now: u64) -> NonZeroU32 {
        let ports = Vec::from_iter(consoles.iter_mut().map(|console| console.as_mut().serial()));
        let joined = &ports[..self.plugged];
        let ended = self.transfer.take_if(|transfer| transfer.end <= now);
        if ended.is_none() && self.transfer.is_none() && ports[0].0 & BUSY != 0 {
            let words = std::array::from_fn(|place| joined.get(place).map_or(0xFFFF, |it| it.1));
            self.transfer = Some(Transfer { words, end: now + TRANSFER_CYCLES[self.plugged] });
        }

        let is_ready = joined.iter().all(|(control, _)| control & MODE == MULTI_PLAY);
        for (place, (console, (control, _))) in consoles.iter_mut().zip(&ports).enumerate() {
            let is_joined = place < self.plugged;
            let words = ended.as_ref().map(|transfer| &transfer.words);
            let words = words.filter(|_| is_joined && self.rng.u8(..100) >= self.percent_lost);
            // A console knows its place only from a transfer.
            let known_place = words.map_or(control & PLACE, |_| (place as u16) << 4);
            let flags = [
                (IS_CHILD, place > 0),
                (ALL_READY, is_ready || !is_joined),
                (BUSY, is_joined && self.transfer.is_some()),
            ];
            let flags: u16 =
                flags.into_iter().filter_map(|(bit, is_set)| is_set.then_some(bit)).sum();
            console.as_mut().set_serial(flags | known_place, words);
        }
        let cycles = self.transfer.as_ref().map_or(FRAME_CYCLES, |transfer| transfer.end - now);
        NonZeroU32::new(cycles as u32).unwrap_or(NonZeroU32::MIN)
    }
}

impl Clock {
    /// How far it is behind a time on the parent's clock.
    fn cycles_until(&self, time: u64) -> Option<NonZeroU32> {
        let due = u128::from(time.checked_sub(self.start)?) * u128::from(self.rate);
        NonZeroU32::new(((due / u128::from(MILLION)) as u64).checked_sub(self.cycles)? as u32)
    }
}
