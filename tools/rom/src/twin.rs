//! Holds the console and the desktop side by side.

use std::fmt;

use anyhow::Result;
use destructure_emulator::Faults;
use destructure_engine::input::{Buttons, Player};
use destructure_engine::platform::cartridge::{DUMP_PREFIX, Timing};
use destructure_engine::state::Checksum;
use destructure_engine::video::WIDTH;

use crate::watch::Shown;
use crate::{Cartridge, Linked, Pacing, Program, Running, WrongSound};

/// A game on two consoles, or on two cables of them, to be compared with the desktop tick by tick.
///
/// One checksums its state, which slows it down. The other runs the ROM as it ships.
pub struct Twin {
    checked: Machines,
    shipped: Machines,
}

enum Machines {
    One(Box<Running>),
    Linked(Box<Linked>),
}

/// A tick on the desktop, as one player sees and hears it.
#[derive(Clone, Copy)]
pub struct DesktopTick<'a> {
    /// Of the state.
    pub checksum: Checksum,
    /// The picture.
    pub pixels: &'a [u32],
    /// Each sample's left and right.
    pub sound: &'a [[i8; 2]],
}

/// How a tick differs between the console and the desktop.
#[derive(Clone, Debug)]
pub struct Difference {
    /// Which tick.
    pub tick: u32,
    /// Whose console, of several.
    pub player: Option<Player>,
    /// The desktop's checksum and the console's, if they differ.
    pub state: Option<(Checksum, Checksum)>,
    /// The first field that differs, for whoever has compared the states to fill in.
    pub field: Option<String>,
    /// The desktop's pixels and the console's, if they differ.
    pub pictures: Option<(Vec<u32>, Vec<u32>)>,
    /// How the console's sound differs, if it does.
    pub sound: Option<WrongSound>,
}

impl Twin {
    /// Powers on a cartridge that holds a replay.
    pub fn new(program: &Program, cartridge: Cartridge<'_>) -> Result<Self> {
        Self::with_timing(program, cartridge, Timing::Fast)
    }

    /// The same, on a cartridge that bears no faster timing than this.
    pub fn with_timing(
        program: &Program,
        cartridge: Cartridge<'_>,
        timing: Timing,
    ) -> Result<Self> {
        Self::with_faults(program, cartridge, timing, Faults::USUAL)
    }

    /// The same, with these faults in the cable, if the cartridge's replay is for linked consoles.
    pub fn with_faults(
        program: &Program,
        cartridge: Cartridge<'_>,
        timing: Timing,
        faults: Faults,
    ) -> Result<Self> {
        let power_on = |checksums| {
            Machines::new(program, Cartridge { checksums, ..cartridge }, timing, faults)
        };
        Ok(Self { checked: power_on(true)?, shipped: power_on(false)? })
    }

    /// Runs the first console's next tick, and compares it with the desktop's.
    pub fn compare(
        &mut self,
        checksum: Checksum,
        pixels: &[u32],
        sound: &[[i8; 2]],
    ) -> Result<Option<Difference>> {
        self.compare_for(Player::One, DesktopTick { checksum, pixels, sound })
    }

    /// The same for any player's console.
    pub fn compare_for(
        &mut self,
        player: Player,
        desktop: DesktopTick<'_>,
    ) -> Result<Option<Difference>> {
        let (checked, shipped) =
            (self.checked.next_shown(player)?, self.shipped.next_shown(player)?);
        let player = Some(player).filter(|_| self.consoles().len() > 1);
        Ok(Difference::between(desktop, checked, shipped, player))
    }

    /// Both cables, if it has them.
    pub fn cables(&mut self) -> impl Iterator<Item = &mut Linked> {
        [&mut self.checked, &mut self.shipped].into_iter().filter_map(|machines| match machines {
            Machines::One(_) => None,
            Machines::Linked(linked) => Some(&mut **linked),
        })
    }

    /// Those that run the ROM as it ships.
    pub fn consoles(&self) -> &[Running] {
        self.shipped.consoles()
    }

    /// How the first of them has spent its frames.
    pub fn pacing(&self) -> &Pacing {
        &self.consoles()[0].pacing
    }

    /// The timing that it has chosen.
    pub fn timing(&self) -> Timing {
        self.consoles()[0].timing()
    }

    /// What mGBA has had to say about their use of the hardware.
    pub fn complaints(&self) -> impl Iterator<Item = &String> {
        self.consoles().iter().flat_map(|running| &running.console.log.complaints)
    }
}

impl Machines {
    fn new(
        program: &Program,
        cartridge: Cartridge<'_>,
        timing: Timing,
        faults: Faults,
    ) -> Result<Self> {
        let rom = cartridge.fill(program)?;
        let running = |_| Running::with_timing(&rom, timing);
        Ok(match cartridge.linked {
            None => Self::One(Box::new(running(0)?)),
            Some(count) => {
                let consoles = (0..count).map(running).collect::<Result<_>>()?;
                Self::Linked(Box::new(Linked::new(consoles, faults)))
            }
        })
    }

    fn consoles(&self) -> &[Running] {
        match self {
            Self::One(running) => std::slice::from_ref(running),
            Self::Linked(linked) => &linked.consoles,
        }
    }

    fn play(&mut self, ticks: u32) -> Result<()> {
        match self {
            Self::One(running) => running.play(ticks).map(drop),
            Self::Linked(linked) => linked.play(ticks),
        }
    }

    fn next_shown(&mut self, player: Player) -> Result<Shown> {
        match self {
            Self::One(running) => running.next_tick(Buttons::NONE).map(|it| running.shown(it)),
            Self::Linked(linked) => linked.next_shown(player),
        }
    }
}

impl Difference {
    /// The console's state after that tick. It plays the twin's cartridge again, up to there.
    pub fn console_state(
        &self,
        program: &Program,
        cartridge: Cartridge<'_>,
        timing: Timing,
    ) -> Result<Vec<u8>> {
        let cartridge = Cartridge { checksums: true, dump_tick: Some(self.tick), ..cartridge };
        let mut machines = Machines::new(program, cartridge, timing, Faults::USUAL)?;
        machines.play(self.tick)?;
        let running = &machines.consoles()[self.player.unwrap_or_default().index()];
        let lines = running.console.log.printed.iter();
        Ok(hex::decode(String::from_iter(lines.filter_map(|it| it.strip_prefix(DUMP_PREFIX))))?)
    }

    fn between(
        desktop: DesktopTick<'_>,
        checked: Shown,
        shipped: Shown,
        player: Option<Player>,
    ) -> Option<Self> {
        let (tick, checksum) =
            (checked.progress.tick, Checksum::from_bits(checked.progress.checksum));
        let state = (checksum != desktop.checksum).then_some((desktop.checksum, checksum));
        // The slow one drops frames, and so shows that the sound waits for it.
        let sound =
            [&shipped, &checked].into_iter().find_map(|it| it.heard.compare(desktop.sound).err());
        // Both, as they have had different amounts of spare time to stream in.
        let picture = [shipped.pixels, checked.pixels].into_iter().find(|it| it != desktop.pixels);
        let pictures = picture.map(|gba| (desktop.pixels.to_vec(), gba));
        let differs = state.is_some() || pictures.is_some() || sound.is_some();
        differs.then_some(Self { tick, player, state, field: None, pictures, sound })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the desktop and the GBA differ at tick {}", self.tick)?;
        self.player.iter().try_for_each(|it| write!(f, ", on console {}", it.number()))?;
        match self.state {
            Some((desktop, gba)) => {
                write!(f, "\n  state: {desktop} on the desktop, {gba} on the GBA")?
            }
            None => write!(f, "\n  state: the same")?,
        }
        self.field.iter().try_for_each(|field| write!(f, "\n  field: {field}"))?;
        match &self.sound {
            Some(wrong) => write!(f, "\n  sound: {wrong}")?,
            None => write!(f, "\n  sound: the same")?,
        }
        let Some((desktop, gba)) = &self.pictures else {
            return write!(f, "\n  picture: the same");
        };
        let places: Vec<_> = (0..desktop.len()).filter(|&at| desktop[at] != gba[at]).collect();
        let first = places[0];
        write!(
            f,
            "\n  picture: {} pixels, the first at ({}, {}): #{:06x} on the desktop, #{:06x} on the GBA",
            places.len(),
            first % WIDTH as usize,
            first / WIDTH as usize,
            desktop[first],
            gba[first],
        )
    }
}
