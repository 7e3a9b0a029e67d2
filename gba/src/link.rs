//! Runs the cable's state machines on the serial port.
//!
//! Between the lobby and play the console restarts, so that a linked game begins just as one at
//! power-on does. Only its [`Group`] is handed over.

use core::mem::MaybeUninit;

use destructure_engine::input::{Button, Input, Pad};
use destructure_engine::platform::cable::{
    Group, Lobby, LobbyEvent, Lockstep, RollingChecksum, SaveTransfer,
};
use destructure_engine::platform::cartridge::play_back;
use destructure_engine::platform::pages::PAGES;
use destructure_engine::platform::{
    Renderer, SaveAccess, SaveBytes, SaveMemoryAccess, SimulationAccess, SlotSource, run_frame,
    show_panel,
};
use destructure_engine::profile::scoped;
use destructure_engine::runtime::{CLOCK_HZ, Game};
use destructure_engine::save::{Save, SaveMemory};

use crate::console::{Console, State};
use crate::keypad::Keypad;
use crate::serial::{Pace, Port};
use crate::{cartridge, clock, place};

/// A save that makes no progress for so long is given up, and the console starts by itself.
const SAVE_TIMEOUT_CYCLES: u32 = 5 * CLOCK_HZ;
const LINGERING_FRAMES: u32 = 20;

/// Shows the lobby. It returns only if the player backs out.
#[inline(never)]
pub fn lobby<G: Game>(
    simulation: &mut State<G>,
    renderer: &mut Renderer,
    console: &mut Console,
    keypad: &mut Keypad,
) {
    let mut lobby = Lobby::new(cartridge::identity(), G::MULTIPLAYER);
    let mut port = Port::open(Pace::Play);
    loop {
        port.receive(|transfer| lobby.receive(transfer));
        if cartridge::linked_consoles() == Some(lobby.ready().len()) {
            lobby.start();
        }
        match keypad.read().map(|buttons| lobby.end_frame(buttons)) {
            Some(None) => port.send(lobby.words()),
            Some(Some(LobbyEvent::Cancelled)) => break,
            Some(Some(LobbyEvent::Started(group))) => {
                Handover::leave(group);
                console.reset(simulation);
            }
            None => {
                port.close();
                console.reset(simulation);
            }
        }
        lobby.show(|panel| show_panel(simulation, renderer, console, panel));
    }
    port.close();
    keypad.ignore_held();
}

/// Calls `start` with the host's save if the lobby has left a group, and otherwise with this console's
/// own. It takes 32 KB of stack.
#[inline(never)]
pub fn start_with_hosts_save<T>(
    save: Save,
    slots: &dyn SlotSource,
    start: impl FnOnce(Save, &dyn SlotSource) -> T,
) -> (T, Option<Group>) {
    let mut memory = SaveMemory::default();
    let group = Handover::take().filter(|&group| share_save(group, &save, slots, &mut memory));
    let hosts = SaveBytes(memory.bytes());
    let (save, slots) = if group.is_some() { (hosts.save(), &hosts as _) } else { (save, slots) };
    (start(save, slots), group)
}

/// Fills `memory` on every console of the group. False if the cable has failed.
#[inline(never)]
fn share_save(group: Group, save: &Save, slots: &dyn SlotSource, memory: &mut SaveMemory) -> bool {
    if group.is_host() {
        *memory = SaveMemory::from_bytes(save.bytes());
        (0..PAGES).for_each(|slot| slots.lend(slot, &mut |bytes| memory.add_slot(slot, bytes)));
    }
    let (mut sharing, mut port) = (SaveTransfer::new(group, memory), Port::open(Pace::Bulk));
    clock::start();
    let (mut progress, mut since) = (0, clock::now());
    port.send(sharing.words());
    while !sharing.is_done() {
        if port.receive(|transfer| sharing.receive(transfer)) {
            port.send(sharing.words());
        }
        if sharing.progress() != progress {
            (progress, since) = (sharing.progress(), clock::now());
        } else if clock::since(since) > SAVE_TIMEOUT_CYCLES {
            port.close();
            return false;
        }
    }
    true
}

/// What lasts from frame to frame of a linked game.
struct Link {
    port: Port,
    lockstep: Lockstep,
    checksum: RollingChecksum,
}

impl Link {
    /// A frame's work on the cable. Gives the next tick's input, if everybody's buttons have come.
    #[inline(never)]
    fn exchange<G: Game>(&mut self, simulation: &State<G>) -> Option<Input> {
        let Self { port, lockstep, checksum } = self;
        port.receive(|transfer| lockstep.receive(transfer));
        let input = lockstep.advance(|| {
            simulation.roll(checksum);
            checksum.to_bits()
        });
        port.send(lockstep.words());
        input
    }

    /// Goes on answering for a moment, as this console's last words may have been lost.
    #[cold]
    fn close(&mut self, console: &mut Console) {
        for _ in 0..LINGERING_FRAMES {
            self.port.receive(|transfer| self.lockstep.receive(transfer));
            self.port.send(self.lockstep.words());
            console.wait();
        }
        self.port.close();
    }
}

/// Plays in lockstep, until a reset or the end of a replay.
#[inline(never)]
pub fn play<G: Game>(
    group: Group,
    simulation: &'static mut State<G>,
    renderer: &mut Renderer,
    console: &mut Console,
    keypad: &mut Keypad,
) -> ! {
    // Not on the stack, which the game needs all of.
    let link = place!(".bss.link", MaybeUninit<Link> = MaybeUninit::uninit()).write(Link {
        port: Port::open(if group.is_host() { Pace::Play } else { Pace::Guest }),
        lockstep: Lockstep::new(group),
        checksum: RollingChecksum::default(),
    });
    let mut column = cartridge::replay().map(|runs| play_back(runs).map(|it| it.of(group.own)));
    let last_tick = cartridge::replay().map(|runs| play_back(runs).count() as u32);
    console.viewer = group.own;
    // The button that started the game is not meant for it.
    keypad.ignore_held();
    let mut pad = Pad::default();

    while Some(simulation.ticks()) != last_tick {
        let Some(buttons) = keypad.read() else {
            link.lockstep.leave();
            link.close(console);
            console.reset(simulation);
        };
        pad = pad.then(buttons);
        while link.lockstep.wants_buttons() {
            link.lockstep
                .queue(column.as_mut().map_or(buttons, |it| it.next().unwrap_or_default()));
        }
        if let Some(input) = scoped("cable", || link.exchange(simulation)) {
            run_frame(simulation, input, Some(renderer), console);
            if simulation.wants_lobby() && link.lockstep.is_alone() && column.is_none() {
                lobby(simulation, renderer, console, keypad);
            }
            continue;
        }
        match link.lockstep.pause() {
            Some(_) if pad.pressed(Button::Select) => link.lockstep.go_on_alone(),
            Some(pause) => pause.show(|panel| show_panel(simulation, renderer, console, panel)),
            None => console.wait(),
        }
    }
    link.close(console);
    console.end_replay(simulation, renderer)
}

/// What the lobby leaves for the restart that follows.
#[derive(Clone, Copy)]
struct Handover {
    /// At power-on the memory holds anything at all.
    magic: u32,
    group: MaybeUninit<Group>,
}

#[unsafe(link_section = ".noinit")]
static mut HANDOVER: Handover = Handover::NONE;

impl Handover {
    const MAGIC: u32 = 0x11A7_CAB1;
    const NONE: Self = Self { magic: 0, group: MaybeUninit::uninit() };

    fn leave(group: Group) {
        let handover = Self { magic: Self::MAGIC, group: MaybeUninit::new(group) };
        // SAFETY: no interrupt touches it.
        unsafe { (&raw mut HANDOVER).write_volatile(handover) };
    }

    fn take() -> Option<Group> {
        // SAFETY: no interrupt touches it, and only `leave` writes the magic, with a group.
        unsafe {
            let Self { magic, group } = (&raw const HANDOVER).read_volatile();
            (&raw mut HANDOVER).write_volatile(Self::NONE);
            (magic == Self::MAGIC).then(|| group.assume_init())
        }
    }
}
