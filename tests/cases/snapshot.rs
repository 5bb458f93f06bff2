//! A case's insta snapshot: its exit status, stdout and stderr.

use crate::case::{Case, excerpt, first_differences, shown};
use crate::common;
use anyhow::{Result, bail};
use std::process::Output;
use std::{fs, panic};

pub fn check(case: &Case, output: &Output) -> Result<()> {
    let record = format!(
        "success: {}\nexit_code: {}\n----- stdout -----\n{}\n----- stderr -----\n{}",
        output.status.success(),
        output.status.code().unwrap_or(-1),
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    let path = common::snapshot_of(&case.problem, &case.files.name);
    let name = path.file_stem().unwrap().display().to_string();
    let assertion = || {
        insta::with_settings!({
            prepend_module_to_snapshot => false,
            omit_expression => true,
            input_file => &case.files.input,
        }, {
            insta::assert_snapshot!(name, record);
        });
    };
    if panic::catch_unwind(assertion).is_ok() {
        return Ok(());
    }

    // insta would print the whole of both texts, so it is kept quiet and the difference shown here.
    let Ok(saved) = fs::read_to_string(&path) else {
        bail!(
            "it has no answer file and no snapshot yet. It prints:{}\n\
             if that is right, run `cargo insta review`, or drop the .new of {}.new",
            excerpt(&[&output.stdout[..], &output.stderr].concat()),
            shown(&path),
        );
    };
    let body = &saved[saved.find("success: ").unwrap_or(0)..];
    bail!(
        "the run differs from {}{}\nif the change is meant, run `cargo insta review`",
        shown(&path),
        first_differences(body.trim_end(), record.trim_end()),
    )
}
