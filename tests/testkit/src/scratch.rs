//! A folder that lasts as long as its test.

use judge::problem::root;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;
use walkdir::WalkDir;

const PARTS: &str = "Cargo.toml Cargo.lock README.md .cargo src bin tests benches cases";

pub struct Scratch(TempDir);

impl Scratch {
    /// Each file's name, and its text.
    pub fn with(files: &[(&str, &str)]) -> Scratch {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        for (name, text) in files {
            scratch.write(name, text);
        }
        scratch
    }

    /// A copy of the whole workspace. Its files keep their dates, so Cargo builds again only what is edited.
    pub fn workspace() -> Scratch {
        let copy = Scratch::with(&[]);
        let walks = PARTS.split(' ').map(|part| WalkDir::new(root().join(part)));
        for path in walks.flatten().map(|entry| entry.unwrap().into_path()) {
            if path.is_file() {
                let name = path.strip_prefix(root()).unwrap();
                copy.write(name, fs::read(&path).unwrap());
                let file = File::options().write(true).open(copy.path(name)).unwrap();
                file.set_modified(path.metadata().unwrap().modified().unwrap())
                    .unwrap();
            }
        }
        copy
    }

    /// For a copy of the workspace: the file and its `[[bin]]`, with no cases.
    pub fn add_problem(&self, name: &str, source: &str) {
        let entry = format!("\n[[bin]]\nname = \"{name}\"\npath = \"bin/{name}.rs\"\n");
        self.append("Cargo.toml", &entry);
        self.write(format!("bin/{name}.rs"), source);
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    /// As [`super::command`], in this folder.
    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = super::command(program, arguments);
        command.current_dir(&self.0);
        command
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        let count = text.matches(old).count();
        assert_eq!(count, 1, "{path} must hold {old:?} once");
        self.write(path, text.replace(old, new));
    }

    /// Writes a file that may be run.
    #[cfg(unix)]
    pub fn script(&self, path: &str, text: &str) {
        self.write(path, text);
        let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(self.path(path), mode).unwrap();
    }

    #[cfg(unix)]
    pub fn link(&self, path: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
    }
}
