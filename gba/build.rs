//! Lets the linker find `destructure.ld`, wherever this crate is.

fn main() {
    println!("cargo::rerun-if-changed=destructure.ld");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
}
