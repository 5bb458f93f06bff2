//! A compiler that is newer than the judge's takes functions that the judge refuses. Clippy knows
//! with which version each came.

use super::{Compiler, complaint, tool, within_a_folder, write_all};
use crate::files::temporary;
use crate::run::signals::Interrupted;
use anyhow::{Result, bail};
use std::env::consts::EXE_SUFFIX;

/// Of a version such as `1.89` or `1.89.0`.
fn minor(version: &str) -> Option<u32> {
    version.split('.').nth(1)?.parse().ok()
}

impl Compiler {
    /// It is an error if the file uses such a function. A pass tells what could not be checked.
    pub fn check_for_newer_functions(&self, path: &str, source: &str) -> Result<Option<String>> {
        let (Some(wanted), Some(note)) = (&self.settings.rust, self.note()) else {
            return Ok(None);
        };
        match [self.toolchain.version(), wanted].map(minor) {
            [Some(used), Some(wanted)] if used <= wanted => return Ok(None),
            [_, None] => return Ok(Some(note)),
            _ => {}
        }
        let (folder, name) = (temporary::folder()?, within_a_folder(path));
        write_all(
            folder.path(),
            &[
                (&name, source),
                ("clippy.toml", &format!("msrv = {wanted:?}")),
            ],
        )?;
        let mut clippy = self.command(
            &self
                .toolchain
                .rustc
                .with_file_name(format!("clippy-driver{EXE_SUFFIX}")),
        );
        clippy.args([
            "--emit=metadata",
            "--cap-lints=allow",
            "--force-warn=clippy::incompatible_msrv",
            &name,
        ]);
        clippy
            .env("CLIPPY_CONF_DIR", folder.path())
            .env_remove("CARGO_PKG_RUST_VERSION");
        let run = match tool(clippy.current_dir(&folder)) {
            Ok(run) if run.code() == Some(0) => run,
            Err(error) if error.is::<Interrupted>() => return Err(error),
            _ => {
                return Ok(Some(format!(
                    "{note}. With no Clippy that runs, the file was not checked for newer functions"
                )));
            }
        };
        let message = complaint(&run)?;
        if message.contains("current MSRV") {
            let judge = self.settings.judge_name();
            bail!(
                "{path} uses something newer than Rust {wanted}, which {judge} has\nClippy says:\n{message}"
            );
        }
        Ok(None)
    }
}
