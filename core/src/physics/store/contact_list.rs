//! The last step's contacts, packed for the kernels that keep them.

use super::attributes::{BodyId, Side};
use super::contact::{Contact, Phase};
use crate::math::Fix;
use crate::state::named::{read_field, write_struct};
use crate::state::{List, NamedSink, NamedSource, ReadError, Reader, Sink, State};

pub const MAX_CONTACTS: usize = 96;

/// Not a [`List`], because reading one is a call into ROM.
#[derive(Clone, Debug)]
pub struct ContactList {
    pub count: usize,
    /// How many the last step had no room for.
    pub missed: u16,
    /// Oldest first.
    pub entries: [ContactEntry; MAX_CONTACTS],
    /// Where an entry was last seen, by a hash of its key. Only a cache, and not part of the state.
    pub hints: [u8; 128],
}

/// A [`Contact`] whose identity is two words.
#[derive(Clone, Copy, Debug, State)]
#[repr(C)]
pub struct ContactEntry {
    /// The body's slot in the low byte. In the next, the other's slot or, with `TERRAIN`, the side.
    pub key: u32,
    /// The body's in the low half, and the other's in the high.
    pub generations: u32,
    pub strength: i32,
    pub side: Side,
    pub phase: Phase,
    pub crushing: bool,
}

impl ContactEntry {
    pub const TERRAIN: u32 = 1 << 16;

    #[inline(always)]
    pub const fn body(&self) -> BodyId {
        BodyId { index: self.key as u8 as u16, generation: self.generations as u16 }
    }

    #[inline(always)]
    pub const fn other(&self) -> Option<BodyId> {
        let other = BodyId {
            index: (self.key >> 8) as u8 as u16,
            generation: (self.generations >> 16) as u16,
        };
        if self.key & Self::TERRAIN == 0 { Some(other) } else { None }
    }

    #[inline(always)]
    pub const fn view(&self) -> Contact {
        let Self { side, phase, crushing, .. } = *self;
        let strength = Fix::from_bits(self.strength);
        Contact { body: self.body(), other: self.other(), strength, side, phase, crushing }
    }
}

impl ContactList {
    pub const EMPTY: Self = {
        let (side, phase) = (Side::Left, Phase::Ended);
        let entry =
            ContactEntry { key: 0, generations: 0, strength: 0, side, phase, crushing: false };
        Self { count: 0, missed: 0, entries: [entry; _], hints: [0; _] }
    };

    fn of(missed: u16, entries: List<ContactEntry, MAX_CONTACTS>) -> Self {
        let mut contacts = Self { count: entries.len(), missed, ..Self::EMPTY };
        contacts.in_use_mut().copy_from_slice(&entries);
        contacts
    }

    /// The count, in a form that tells the compiler that it is in bounds.
    #[inline(always)]
    pub const fn len(&self) -> usize {
        if self.count < MAX_CONTACTS { self.count } else { MAX_CONTACTS }
    }

    #[inline(always)]
    pub fn in_use(&self) -> &[ContactEntry] {
        self.entries.get(..self.count).unwrap_or_default()
    }

    pub fn in_use_mut(&mut self) -> &mut [ContactEntry] {
        self.entries.get_mut(..self.count).unwrap_or_default()
    }
}

impl State for ContactList {
    fn write(&self, out: &mut impl Sink) {
        (self.missed, self.count as u16).write(out);
        out.put_each(self.in_use());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        Ok(Self::of(input.read()?, input.read()?))
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        let mut entries = List::<_, MAX_CONTACTS>::new();
        self.in_use().iter().for_each(|&entry| _ = entries.push(entry));
        write_struct::<Self>(out, &[("missed", &self.missed), ("entries", &entries)]);
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        Ok(Self::of(read_field(input, "missed")?, read_field(input, "entries")?))
    }
}
