//! Hands each case's record to insta, which offers it for review or accepts it.

use crate::suite::Suite;
use anyhow::{Result, bail, ensure};
use insta::{Comparator, Snapshot};
use judge::problem::folder::Files;
use judge::problem::snapshot::{FOLDER, Record};
use judge::problem::{Problem, root, shown};
use judge::trial::case::{Checked, SnapshotCheck};
use judge::trial::failure::Note;
use std::collections::HashSet;
use std::sync::LazyLock;
use std::{env, fs};

/// `cargo insta test` asks for this, so that it can collect every new snapshot for review.
static MISMATCHES_PASS: LazyLock<bool> =
    LazyLock::new(|| env::var("INSTA_FORCE_PASS").is_ok_and(|value| value == "1"));

/// Insta neither prints nor panics, as a mismatch is shown with the other failures.
///
/// # Safety
/// As for [`env::set_var`].
pub unsafe fn set_up() -> Result<()> {
    // Insta would panic at any other.
    const MODES: [&str; 7] = ["auto", "always", "1", "new", "unseen", "no", "force"];
    let mode = env::var("INSTA_UPDATE").unwrap_or_default();
    ensure!(
        mode.is_empty() || MODES.contains(&&*mode),
        "INSTA_UPDATE is {mode:?}, and must be one of {}",
        MODES.join(", ")
    );
    LazyLock::force(&MISMATCHES_PASS);
    unsafe {
        env::set_var("INSTA_FORCE_PASS", "1");
        env::set_var("INSTA_OUTPUT", "none");
        env::set_var("INSTA_WORKSPACE_ROOT", root());
        // Where CI is set, insta would write nothing for `cargo insta review` to show.
        if mode.is_empty() || mode == "auto" {
            env::set_var("INSTA_UPDATE", "new");
        }
    }
    Ok(())
}

/// The judge has compared the two already, by the problem's rules.
#[derive(Clone)]
struct Matches(bool);

impl Comparator for Matches {
    fn matches(&self, _: &Snapshot, _: &Snapshot) -> bool {
        self.0
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(self.clone())
    }
}

/// Insta hears of every snapshot that is in use, so it takes none for unreferenced.
pub fn check(test: &str, case: &Files, checked: &Checked) -> Result<()> {
    let Some(
        check @ SnapshotCheck {
            path,
            found,
            matches,
            ..
        },
    ) = &checked.snapshot
    else {
        return Ok(());
    };
    let name = path.file_stem().unwrap_or_default().display().to_string();
    insta::with_settings!({
        snapshot_path => root().join(FOLDER),
        prepend_module_to_snapshot => false,
        omit_expression => true,
        input_file => &case.input,
        comparator => Box::new(Matches(*matches)),
    }, {
        insta::assert_snapshot!(name, found.0);
    });
    // Under `INSTA_UPDATE=always` it has just been accepted.
    if *matches || *MISMATCHES_PASS || Record::stored(path)?.as_ref() == Some(found) {
        return Ok(());
    }
    let mut failure = checked.failure(check)?;
    failure.notes.push(Note::Offered(test.into()));
    bail!(failure)
}

/// A problem whose cases cannot be listed fails for that, and its snapshots are left alone.
pub fn check_for_orphans(problems: &[Problem], suites: &[Suite]) -> Result<()> {
    let owned: HashSet<_> = suites.iter().flat_map(Suite::snapshots).collect();
    let is_open = |problem: &&Problem| {
        suites
            .iter()
            .any(|suite| suite.problem.name == problem.name)
    };
    let unlisted = problems.iter().filter(|problem| !is_open(problem));
    let prefixes: Vec<_> = unlisted
        .map(|problem| format!("{FOLDER}/{}__", problem.name))
        .collect();
    let mut orphans = Vec::new();
    for entry in fs::read_dir(root().join(FOLDER)).into_iter().flatten() {
        let path = entry?.path();
        let name = shown(&path);
        let is_in_use = owned.contains(&path) || prefixes.iter().any(|one| name.starts_with(one));
        orphans.extend((name.ends_with(".snap") && !is_in_use).then_some(name));
    }
    orphans.sort();
    ensure!(
        orphans.is_empty(),
        "these snapshots have no case; delete them, or bring their cases back:\n  {}",
        orphans.join("\n  ")
    );
    Ok(())
}
