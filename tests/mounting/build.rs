//! Tells `src/lib.rs` which pasted files to mount: those that still have our `run`.
//!
//! Every binary and test is built on the library. A plain solution need not compile as a module,
//! say for a `use crate::...`, and would then stop them all.

const FILES: [(&str, &str); 3] = [
    ("isaac", "src/main.rs"),
    ("rpg", "bin/rpg.rs"),
    ("maze-tower", "bin/maze_tower.rs"),
];

fn main() {
    for (problem, path) in FILES {
        println!("cargo::rerun-if-changed={path}");
        println!(r#"cargo::rustc-check-cfg=cfg(mounted, values("{problem}"))"#);
        let source = std::fs::read_to_string(path).unwrap_or_default();
        if source.contains("\npub fn run(input: &[u8]) -> Result<String, String>") {
            println!(r#"cargo::rustc-cfg=mounted="{problem}""#);
        }
    }
}
