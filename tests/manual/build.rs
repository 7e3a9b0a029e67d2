//! Has the samples compiled again when a page changes.

fn main() {
    println!("cargo::rerun-if-changed=../../docs");
}
