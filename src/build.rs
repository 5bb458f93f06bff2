//! Tells `src/lib.rs` which pasted files to mount: those that compile as a module, with our `run`.
//!
//! Every binary is built on the library. A file that is half written, or a plain solution that is no
//! module, say for a `use crate::...`, would otherwise stop them all.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

const FILES: [(&str, &str); 3] = [
    ("isaac", "src/main.rs"),
    ("rpg", "bin/rpg.rs"),
    ("maze-tower", "bin/maze_tower.rs"),
];

/// Has the compiler check a library that mounts just this file.
fn try_to_mount(problem: &str, file: &Path) -> io::Result<Child> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let library = folder.join(format!("{problem}.rs"));
    let run = "const _: fn(&[u8]) -> Result<String, String> = pasted::run;";
    fs::write(&library, format!("#[path = {file:?}] mod pasted; {run}"))?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata"]);
    rustc.args(["--cap-lints=allow", "--error-format=short", "--out-dir"]);
    rustc
        .arg(folder)
        .arg(library)
        .stderr(Stdio::piped())
        .spawn()
}

fn main() -> io::Result<()> {
    let root = env::current_dir()?;
    let attempts = FILES.map(|(problem, path)| try_to_mount(problem, &root.join(path)));
    for ((problem, path), attempt) in FILES.into_iter().zip(attempts) {
        println!("cargo::rerun-if-changed={path}");
        println!(r#"cargo::rustc-check-cfg=cfg(mounted, values("{problem}"))"#);
        let output = attempt?.wait_with_output()?;
        if output.status.success() {
            println!(r#"cargo::rustc-cfg=mounted="{problem}""#);
        } else {
            let errors = String::from_utf8_lossy(&output.stderr);
            let first = errors.lines().next().unwrap_or_default();
            println!("cargo::warning={path} is left out of the library: {first}");
        }
    }
    Ok(())
}
