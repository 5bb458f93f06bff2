//! The pasted files as a git revision has them.

use anyhow::{Context, Result, ensure};
use judge::problem::{Problem, root};
use std::process::Command;

pub struct Revision {
    pub name: String,
    commit: String,
}

/// What git prints, or its own words for why it cannot.
fn git(arguments: &[&str]) -> Result<String> {
    let mut git = Command::new("git");
    let output = git.args(arguments).current_dir(root()).output();
    let output = output.context("cannot run git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "git says: {}", complaint.trim());
    Ok(String::from_utf8(output.stdout)?)
}

impl Revision {
    pub fn find(name: &str) -> Result<Revision> {
        let commit = format!("{name}^{{commit}}");
        let commit = git(&["rev-parse", "--verify", "--end-of-options", &commit]);
        let commit =
            commit.with_context(|| format!("cannot find the commit {name:?} to compare with"))?;
        Ok(Revision {
            name: name.into(),
            commit: commit.trim().into(),
        })
    }

    /// `None` if it has no such file.
    pub fn source(&self, problem: &Problem) -> Result<Option<String>> {
        let listed = git(&["ls-tree", &self.commit, "--", &problem.path])?;
        let read = || git(&["show", &format!("{}:./{}", self.commit, problem.path)]);
        (!listed.is_empty()).then(read).transpose()
    }
}
