//! The most bodies that version 0.1 promised room for.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;
mod everything;

destructure_engine::main!(everything::Everything<168, 4>);
