//! The testbed, as a ROM or as a desktop program.

#![cfg_attr(target_os = "none", no_std, no_main)]

destructure_engine::main!(testbed::Testbed);
