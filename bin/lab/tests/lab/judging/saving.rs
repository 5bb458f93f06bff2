//! No command destroys a file, or leaves half of one behind.

use super::signals::send;
use crate::{LAB, Lab, lab_in, list, printed};
use nix::sys::signal::Signal;
use std::fs;
use std::path::PathBuf;
use testkit::{Check, Scratch, finish, wait_until};

fn files_in(folder: &Scratch) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder.path("")).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| Some((path.clone(), fs::read(path).ok()?));
    paths.filter_map(read).collect()
}

/// A limit of 512 bytes on the size of a file fails a write midway, as a full disk does.
#[test]
fn a_full_disk_changes_no_file_and_a_second_try_works() {
    for (arguments, status) in [
        ("cases isaac test", 0),
        ("stress isaac --no-diagnosis --time-limit 60 -- true", 1),
        ("explain ZZZZ-ZZZZ --svg old.svg", 0),
        ("explain ZZZZ-ZZZZ --svg new.svg", 0),
        ("census --range 0..100 --checkpoint saved", 0),
    ] {
        let folder = Scratch::with(&[("old.svg", "<svg/>")]);
        let before = files_in(&folder);
        let script = format!(r#"trap "" XFSZ; ulimit -f 1; exec "$0" {arguments}"#);
        let limited = folder.command("sh", "-c").args([&script, LAB]).exits(2);
        limited.says("cannot write");
        assert_eq!(files_in(&folder), before, "{arguments}");

        lab_in(&folder, arguments).exits(status);
        assert_ne!(files_in(&folder), before, "{arguments}");
    }
}

#[test]
fn only_a_file_that_is_named_as_an_svg_is_replaced() {
    let picture = printed("explain ITJ8-XJLW --svg -");
    for (name, old, is_replaced) in [
        ("a.svg", "<svg/>", true),
        ("A.SVG", "", true),
        ("index.php", "<?php echo 1; ?>", false),
        ("page.html", "<svg></svg><p>mine</p>", false),
        ("notes", "<!-- mine -->", false),
    ] {
        let folder = Scratch::with(&[(name, old)]);
        let (status, text) = if is_replaced {
            (0, &*picture)
        } else {
            (2, old)
        };
        lab_in(&folder, &format!("explain ITJ8-XJLW --svg {name}")).exits(status);
        assert!(folder.read(name) == text, "{name}");
    }
}

#[test]
fn the_built_in_cases_are_written_out_and_nothing_is_overwritten() {
    let cases = Scratch::with(&[("one-quest-open.out", "mine")]);
    let before = files_in(&cases);
    lab_in(&cases, "cases rpg .").refuses("one-quest-open.out\" exists and differs");
    assert_eq!(files_in(&cases), before);

    let cases = Scratch::with(&[]);
    let [first, second] = [(); 2].map(|()| lab_in(&cases, "cases rpg .").exits(0));
    let count = list(&super::folders::judge(&cases, "--json").json(0)["cases"]).len();
    assert!(count > 30);
    first.says(&format!("wrote {count} cases"));
    second.says(&format!("; {count} were there already\n"));
}

/// It is tried until the signal has come while a draft, which has no extension, was there.
#[test]
fn ctrl_c_during_cases_leaves_no_temporary_file() {
    wait_until(|| {
        let folder = Scratch::with(&[]);
        let paths = || {
            folder
                .path("")
                .read_dir()
                .unwrap()
                .map(|file| file.unwrap().path())
        };
        let has_drafts = || paths().any(|path| path.extension().is_none());
        let export = lab_in(&folder, "cases isaac .").spawn().unwrap();
        wait_until(|| paths().next().is_some());
        send(&export, Signal::SIGINT);
        let was_midway = has_drafts();
        finish(export);
        assert!(!has_drafts());
        was_midway
    });
}
