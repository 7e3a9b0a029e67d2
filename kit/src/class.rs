//! Classes and layers by name, so that plug-ins which know nothing of each other need no numbers.

use destructure_engine::prelude::*;
use destructure_engine::state::Checksum;

/// The tag of a class's bodies. Spell the class as a pack does, in lower-case letters and digits.
///
/// ```
/// # use destructure_kit::prelude::*;
/// const CRATE: u16 = tag("crate");
/// # fn is_crate(body: Body) -> bool {
/// body.tag() == CRATE
/// # }
/// ```
pub const fn tag(class: &str) -> u16 {
    match class.as_bytes() {
        b"solid" => SOLID,
        b"oneway" => ONE_WAY,
        b"player" => PLAYER,
        b"crate" => CRATE,
        b"ball" => BALL,
        b"lift" => LIFT,
        other => {
            let hash = Checksum::EMPTY.with(other).to_bits();
            (hash ^ hash >> 16) as u16 | HASHED
        }
    }
}

// The commonest have small tags, which Thumb code compares in one instruction.
pub(crate) const SOLID: u16 = 1;
pub(crate) const ONE_WAY: u16 = 2;
pub(crate) const PLAYER: u16 = 3;
pub(crate) const CRATE: u16 = 4;
pub(crate) const BALL: u16 = 5;
pub(crate) const LIFT: u16 = 6;
/// A bit that every other has, so that none is smaller.
pub(crate) const HASHED: u16 = 8;

/// The classes of the bodies that the stage itself looks after.
pub(crate) const OWN: [&str; 3] = ["player", "solid", "oneway"];

/// Layer 0 is every body's at first, and the last three are the teams'.
const NAMED_LAYERS: usize = 12;

/// Fails the build, with the name that is at fault, unless each class has a tag of its own.
pub(crate) const fn check(classes: &[&str], layers: &[&str]) {
    assert!(layers.len() <= NAMED_LAYERS, "a game's plug-ins may have 12 layers in all");
    let mut rest = classes;
    while let [class, others @ ..] = rest {
        if !is_spelt_as_stored(class) {
            refuse(class, ": write a class in lower-case letters and digits, with no separators");
        }
        if has_tag(others, tag(class)) || has_tag(&OWN, tag(class)) {
            refuse(class, ": another plug-in has this class, or one with its tag; rename one");
        }
        rest = others;
    }
}

const fn refuse(class: &str, problem: &str) -> ! {
    let mut message = [b' '; 160];
    let (name, rest) = message.split_at_mut(class.len());
    name.copy_from_slice(class.as_bytes());
    rest.split_at_mut(problem.len()).0.copy_from_slice(problem.as_bytes());
    match core::str::from_utf8(&message) {
        Ok(message) => panic!("{}", message.trim_ascii_end()),
        Err(_) => unreachable!(),
    }
}

const fn is_spelt_as_stored(class: &str) -> bool {
    let mut bytes = class.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | 0x80.., rest @ ..] = bytes {
        bytes = rest;
    }
    bytes.is_empty()
}

const fn has_tag(mut classes: &[&str], wanted: u16) -> bool {
    while let [class, rest @ ..] = classes {
        if tag(class) == wanted {
            return true;
        }
        classes = rest;
    }
    false
}

/// The layer of this name among a game's, or none.
pub(crate) fn layer(layers: &[&str], name: &str) -> Layers {
    let place = layers.iter().position(|it| *it == name);
    place.map_or(Layers::NONE, |place| Layers::layer(place as u8 + 1))
}
