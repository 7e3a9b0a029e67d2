//! Sends the mixer's samples to the sound hardware.
//!
//! DMA channels 1 and 2 feed the two FIFOs, at the pace of timer 0. A frame lasts exactly a tick's
//! samples, so an interrupt hands them the next buffer on every vblank. If a frame is late and there is
//! none, they repeat the last sample: the wave stands still, and then goes on from where it was.

use core::mem::MaybeUninit;

use agb::interrupt::{Interrupt, add_interrupt_handler};
use destructure_engine::assets::Pack;
use destructure_engine::audio::Audio;
use destructure_engine::platform::sound::TICK_SAMPLES;
use destructure_engine::platform::{Mixer, Samples};
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_macros::optional;

use crate::dma::{Channel, FIXED_SOURCE, TO_FIFO, fence};
use crate::{clock, place};

/// The left's channel and FIFO, and the right's.
const SIDES: [(Channel, usize); 2] = [(Channel::ONE, 0x0400_00A0), (Channel::TWO, 0x0400_00A4)];
const SOUNDCNT_H: *mut u16 = 0x0400_0082 as _;
const SOUNDCNT_X: *mut u16 = 0x0400_0084 as _;
const SOUNDBIAS: *mut u16 = 0x0400_0088 as _;
const TIMER_0: *mut u32 = 0x0400_0100 as _;

/// What the interrupt shares with the game's loop.
struct Queue {
    /// The buffer that is to be played next, once it is whole.
    ready: Option<&'static Samples>,
    /// Each side's last sample, four times over.
    held: [u32; 2],
}

#[unsafe(link_section = ".mixer")]
static mut QUEUE: MaybeUninit<Queue> = MaybeUninit::uninit();

/// The mixer, and the sound hardware.
pub struct Speaker {
    mixer: Mixer,
    /// One is played while the other is mixed.
    buffers: [Samples; 2],
    spare: usize,
}

/// A [`Speaker`], for code that must not keep the mixer in the ROM by naming it.
pub trait PlaySound {
    /// Mixes one tick, to be heard from the next vblank. Call it at most once between two of them.
    fn play(&mut self, audio: &Audio, pack: &Pack);
}

/// Takes the hardware, unless the game never plays a sound.
pub fn take_if_used() -> Option<&'static mut dyn PlaySound> {
    fn take() -> &'static mut dyn PlaySound {
        Speaker::take()
    }
    optional!(sound: fn() -> &'static mut dyn PlaySound = take).map(|take| take())
}

impl Speaker {
    /// Takes the hardware, as a vblank begins. It may be reached once.
    #[inline(never)]
    pub fn take() -> &'static mut Self {
        const SILENT: Speaker =
            Speaker { mixer: Mixer::new(), buffers: [Samples::SILENCE; 2], spare: 0 };
        let speaker = place!(".mixer", MaybeUninit<Speaker> = MaybeUninit::uninit()).write(SILENT);
        // SAFETY: there is no interrupt yet to read the queue. These are the sound's registers: on; both
        // FIFOs emptied, at full volume, on timer 0, A to the left and B to the right; 8 bits at 65 kHz.
        unsafe {
            queue().write(Queue { ready: None, held: [0; 2] });
            SOUNDCNT_X.write_volatile(0x0080);
            SOUNDCNT_H.write_volatile(0x9A0C);
            SOUNDBIAS.write_volatile(0x4200);
        }
        start_before_vblank();
        // SAFETY: the handler allocates nothing.
        core::mem::forget(unsafe { add_interrupt_handler(Interrupt::VBlank, |_| hand_over()) });
        speaker
    }
}

impl PlaySound for Speaker {
    fn play(&mut self, audio: &Audio, pack: &Pack) {
        self.spare ^= 1;
        let buffer = &mut self.buffers[self.spare & 1];
        self.mixer.mix(audio, pack, buffer);
        fence();
        // SAFETY: a speaker is a static, and this buffer is next written when it has been played. One
        // word is written, so the interrupt finds all of it or none.
        unsafe { (&raw mut (*queue()).ready).write_volatile((&raw const *buffer).as_ref()) };
    }
}

fn queue() -> *mut Queue {
    (&raw mut QUEUE).cast()
}

/// A FIFO takes 16 samples whenever it has room. That is timed to come just before each vblank, which
/// leaves the interrupt most of 14,784 cycles to come in.
fn start_before_vblank() {
    const LINE: u16 = 155;
    const ENABLE: u32 = 1 << 23;
    let period = FRAME_CYCLES / TICK_SAMPLES as u32;
    while clock::scanline() != LINE - 1 {}
    while clock::scanline() != LINE {}
    hand_over();
    // SAFETY: it is the timer's reload value and control bits.
    unsafe { TIMER_0.write_volatile(ENABLE | (0x1_0000 - period)) };
}

fn hand_over() {
    // SAFETY: once the interrupt is on, only it comes here, and `play` holds no reference to the queue.
    let Queue { ready, held } = unsafe { &mut *queue() };
    let ready = ready.take().map(Samples::sides);
    for (side, (channel, fifo)) in SIDES.into_iter().enumerate() {
        let (source, control) = match ready {
            Some(samples) => {
                held[side] = u32::from(samples[side][TICK_SAMPLES - 1] as u8) * 0x0101_0101;
                (samples[side].as_ptr().expose_provenance(), TO_FIFO)
            }
            None => ((&raw const held[side]).expose_provenance(), TO_FIFO | FIXED_SOURCE),
        };
        channel.stop();
        // SAFETY: the source is aligned and lasts a frame, after which this is done again.
        unsafe { channel.start(source, fifo, control) };
    }
}
