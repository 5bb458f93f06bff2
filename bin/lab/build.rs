//! The lab embeds its problems' cases, and Cargo does not otherwise notice a file being added there.

fn main() {
    for problem in ["isaac", "rpg", "maze-tower"] {
        println!("cargo::rerun-if-changed=../../cases/{problem}");
    }
}
