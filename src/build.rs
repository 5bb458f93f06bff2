//! Tells `src/lib.rs` which pasted files to mount: those that compile as a module, with our `run`.
//!
//! Every binary is built on the library. A file that is half written, or a plain solution that is no
//! module, say for a `use crate::...`, would otherwise stop them all. The unit tests learn likewise
//! whether Isaac's file still has what they call.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

/// A value of `mounted`, the pasted file, and any file that calls its inside.
const MOUNTS: [(&str, &str, Option<&str>); 4] = [
    ("isaac", "src/main.rs", None),
    ("rpg", "bin/rpg.rs", None),
    ("maze-tower", "bin/maze_tower.rs", None),
    ("inside", "src/main.rs", Some("tests/submissions/inside.rs")),
];

/// Has the compiler check a library that mounts just these files.
fn try_to_mount(name: &str, file: &Path, caller: Option<PathBuf>) -> io::Result<Child> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let library = folder.join(format!("{name}.rs"));
    let mut text = format!("#[path = {file:?}] mod pasted;");
    text += "const _: fn(&[u8]) -> Result<String, String> = pasted::run;";
    text.extend(caller.map(|file| format!("#[path = {file:?}] mod caller;")));
    fs::write(&library, text)?;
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
    let attempts = MOUNTS.map(|(name, path, caller)| {
        try_to_mount(name, &root.join(path), caller.map(|path| root.join(path)))
    });
    for ((name, path, caller), attempt) in MOUNTS.into_iter().zip(attempts) {
        let path = caller.unwrap_or(path);
        println!("cargo::rerun-if-changed={path}");
        println!(r#"cargo::rustc-check-cfg=cfg(mounted, values("{name}"))"#);
        let output = attempt?.wait_with_output()?;
        if output.status.success() {
            println!(r#"cargo::rustc-cfg=mounted="{name}""#);
        } else {
            let errors = String::from_utf8_lossy(&output.stderr);
            let first = errors.lines().next().unwrap_or_default();
            println!("cargo::warning={path} cannot be used as a module: {first}");
        }
    }
    Ok(())
}
