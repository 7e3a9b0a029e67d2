//! Lets the linker find `destructure.ld`.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // A copy, as a game reaches this crate through its own folder, which may be moved after a build.
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(folder.join("destructure.ld"), include_bytes!("destructure.ld"))?;
    println!("cargo::rerun-if-changed=destructure.ld");
    println!("cargo::rustc-link-search={}", folder.display());
    Ok(())
}
