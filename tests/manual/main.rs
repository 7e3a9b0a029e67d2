//! The manual's code compiles, with the prelude and only the imports that its page tells of.
//!
//! Each sample is set among the names that it takes for granted. None of it is run.
#![expect(unused, reason = "a sample shows a call, and leaves its result to the reader")]

mod assets;
mod pages;

/// The methods of `Game` that a sample leaves out.
macro_rules! game {
    ($($part:ident)*) => { $(game!(@$part);)* };
    (@bodies) => { type Bodies = Bodies<1>; };
    (@start) => { fn start(_: &mut Context) -> Self { unreachable!() } };
    (@tick) => { fn tick(&mut self, _: &mut Context) {} };
    (@draw) => { fn draw(&self, _: &World, _: &mut Canvas) {} };
}

mod engine;
mod kit;

#[test]
fn no_sample_is_left_out() {
    let compiled = [include_str!("engine.rs"), include_str!("kit.rs")].concat();
    // The command's tests follow these pages from top to bottom.
    let is_followed =
        |name: &str| ["importers:", "tutorial:"].iter().any(|it| name.starts_with(it));
    let mut names = Vec::from_iter(pages::samples().into_keys());
    assert!(names.iter().any(|name| is_followed(name)));
    names.retain(|name| !is_followed(name) && !compiled.contains(&format!("sample!({name:?})")));
    assert!(names.is_empty(), "add these to engine.rs or kit.rs: {names:?}");
}
