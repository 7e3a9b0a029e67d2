//! Changes planted in a small crate show that the check fires on a break, and only on a break.

use crate::docs::Docs;
use crate::facts;
use crate::listing::Listing;
use crate::signature::UNPROMISED;

const SAMPLE: &str = "
    mod inner {
        #[derive(Clone)] pub struct Body { mass: u8 }
        impl Body { pub fn mass(&self, scale: u8) -> u8 { 0 } pub const fn new() -> Self { loop {} } }
        pub struct View<'a>(&'a u8);
        impl<'a> View<'a> { pub fn get(&self) -> &'a u8 { self.0 } }
        pub struct Frame;
        pub trait Sealed {}
    }
    pub mod physics { pub use crate::inner::{Body, View}; }
    pub mod prelude { pub use crate::physics::*; }
    pub mod platform { pub use crate::inner::Frame; pub fn commit() {} }
    pub struct Point { pub x: u8 }
    #[non_exhaustive] pub struct Options { pub fast: bool }
    pub enum Side { Left, Right }
    #[non_exhaustive] pub enum Mode { Walk, Hit { by: u8 } }
    pub trait Game { fn tick(&self); fn react(&self) {} }
    pub trait Number {}
    impl Number for u8 {}
    pub trait Capacity: inner::Sealed { fn size(); }
";

fn listing(source: &str) -> Listing {
    facts::list(&Docs::of_source(source))
}

fn after(old: &str, new: &str) -> Listing {
    assert!(SAMPLE.contains(old), "the sample has no `{old}`");
    listing(&SAMPLE.replace(old, new))
}

#[test]
fn each_break_is_caught_and_named() {
    let released = Listing::parse(&listing(SAMPLE).to_string());
    for (old, new, path, fact) in [
        ("pub fn mass", "fn mass", "physics::Body", "fn mass(&self, u8) -> u8"),
        ("scale: u8", "scale: u16", "prelude::Body", "fn mass(&self, u8) -> u8"),
        ("const fn new", "fn new", "physics::Body", "const fn new() -> Self"),
        ("-> &'a u8", "-> &u8", "physics::View", "fn get(&self) -> &'a u8 in impl View<'a>"),
        ("physics::*", "physics::View", "prelude::Body", "struct Body"),
        ("physics", "dynamics", "physics::Body", "struct Body"),
        ("#[derive(Clone)]", "", "physics::Body", "impl Clone"),
        ("mass: u8", "mass: std::cell::Cell<u8>", "physics::Body", "impl Sync"),
        ("mass: u8", "mass: *const u8", "physics::Body", "impl Send"),
        ("pub x: u8", "pub x: u8, pub y: u8", "Point", "has only x"),
        ("pub x: u8", "pub x: u8, y: u8", "Point", "has only x"),
        ("Left, Right", "Left, Right, Up", "Side", "has only Left, Right"),
        ("pub enum Side", "#[non_exhaustive] pub enum Side", "Side", "has only Left, Right"),
        ("by: u8", "by: u8, hard: bool", "Mode", "Hit has only by"),
        ("Walk,", "Idle, Walk,", "Mode", "variant Walk = 0"),
        ("fn react(&self) {}", "fn react(&self) {} fn draw(&self);", "Game", "requires only tick"),
        ("fn react(&self) {}", "fn react(&self);", "Game", "requires only tick"),
        ("trait Game", "trait Game: Send", "Game", "trait Game"),
        ("trait Game", "trait Game: inner::Sealed", "Game", "requires only tick"),
        ("Number for u8", "Number for u16", "Number", "impl Number for u8"),
    ] {
        let broken = released.broken_by(&after(old, new));
        let expected = Listing::parse(&format!("sample::{path}\n    {fact}"));
        assert!(expected.without(&broken).is_empty(), "`{new}` should break {expected}{broken}");
    }
}

#[test]
fn an_addition_breaks_nothing_and_is_noticed() {
    let released = listing(SAMPLE);
    for (old, new) in [
        ("pub fn mass", "pub const fn mass"),
        ("pub fast: bool", "pub fast: bool, pub small: bool"),
        ("by: u8 }", "by: u8 }, Swim"),
        ("fn tick(&self);", "fn tick(&self) {} fn draw(&self) {}"),
        ("fn size();", "fn size(); fn links();"),
        ("pub struct Point", "pub use inner::Body; pub struct Point"),
    ] {
        let later = after(old, new);
        assert_eq!(released.broken_by(&later), Listing::default(), "`{new}`");
        assert!(!later.without(&released).is_empty(), "`{new}`");
    }
}

#[test]
fn what_users_cannot_rely_on_is_not_listed() {
    let released = listing(SAMPLE);
    for (old, new) in [
        ("inner", "moved"),
        ("{ mass: u8 }", "(u16, bool);"),
        ("'a", "'frame"),
        ("scale", "factor"),
        ("-> Self", "-> Body"),
        ("pub fn commit() {}", ""),
        (
            "pub struct Frame;",
            "pub struct Frame; impl From<Frame> for Body { fn from(_: Frame) -> Self { loop {} } }",
        ),
    ] {
        assert_eq!(after(old, new), released, "`{new}`");
    }
}

#[test]
fn a_platform_type_in_a_promised_signature_is_marked() {
    assert!(!listing(SAMPLE).to_string().contains(UNPROMISED));
    for (old, new) in [("scale: u8", "frame: &[Frame]"), ("pub x: u8", "pub x: platform::Frame")] {
        assert!(after(old, new).to_string().contains(&format!("{UNPROMISED}Frame")), "`{new}`");
    }
}
