//! The lab embeds `cases`, and Cargo does not otherwise notice a file being added there.

fn main() {
    println!("cargo::rerun-if-changed=../../cases");
}
