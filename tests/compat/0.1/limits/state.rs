//! The largest state that version 0.1 accepted beside 64 bodies: 39,636 bytes in all.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;
mod everything;

destructure_engine::main!(everything::Everything<64, 39412>);
