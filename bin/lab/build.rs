//! The lab embeds `cases`, and Cargo does not otherwise notice a file being added there.

fn main() {
    println!("cargo::rerun-if-changed=bin/lab/build.rs");
    if std::env::var_os("CARGO_FEATURE_LAB").is_some() {
        println!("cargo::rerun-if-changed=cases");
    }
}
