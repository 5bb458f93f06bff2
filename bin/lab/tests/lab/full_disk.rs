//! A write that fails leaves no part of a file behind, and a second try works.

use crate::{common, lab, output, stdout};
use std::fs;
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| Some((path.clone(), fs::read(path).ok()?));
    paths.filter_map(read).collect()
}

/// A limit of 512 bytes on the size of a file fails a write midway, as a full disk does.
#[test]
fn no_command_leaves_half_a_file() {
    for (arguments, status) in [
        ("cases isaac test", 0),
        (
            "stress isaac --no-diagnosis --time-limit 60 --save test -- true",
            1,
        ),
        ("explain ZZZZ-ZZZZ --svg old.svg", 0),
        ("explain ZZZZ-ZZZZ --svg new.svg", 0),
        ("census --range 0..100 --checkpoint saved", 0),
    ] {
        let folder = crate::folder(&[("old.svg", "<svg/>")]);
        let before = files_in(folder.path());
        let mut limited = common::command("sh");
        limited.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" "$@""#]);
        limited.arg(crate::LAB).args(arguments.split(' '));
        let failed = output(limited.current_dir(&folder));
        assert_eq!(failed.status.code(), Some(2), "{arguments}");
        assert!(common::text(&failed.stderr).contains("cannot write"));
        assert_eq!(files_in(folder.path()), before, "{arguments}");

        stdout(lab(arguments).current_dir(&folder), status);
        assert_ne!(files_in(folder.path()), before, "{arguments}");
    }
}
