//! AtCoder's crates are AtCoder's, however Cargo lays out its files.

use crate::checkout::{Checkout, Report, doing};

/// It needs a derive macro, a feature, and crates that have dependencies.
const SOURCE: &str = r#"use itertools::Itertools;
use proconio::{fastout, input};
use rand::Rng;

#[fastout]
fn main() {
    input! { a: i32, b: i32 }
    println!("{}", [a + b * rand::rng().random_range(1..2)].iter().join(" "));
}"#;

/// Runs each `cargo add` that the failure prints.
fn follow_the_advice(copy: &Checkout, parts: &[&str]) {
    let report = copy.test("sum/1").fails(parts);
    for command in report.after("; run ").split('`').skip(1).step_by(2) {
        copy.cargo(command.strip_prefix("cargo ").unwrap())
            .exited(0);
    }
}

#[test]
fn a_missing_crate_version_or_feature_fails_with_the_command_that_adds_it() {
    let copy = Checkout::with_settings(SOURCE, "judge = 'atcoder'");
    copy.cargo("add -p isaac itertools").exited(0);
    follow_the_advice(
        &copy,
        &[
            "atcoder has itertools 0.14.0",
            "proconio@0.5.0",
            "rand@0.9.2",
        ],
    );
    copy.test("sum/").passes(&["2 passed"]);
    copy.edit(
        "Cargo.toml",
        r#"{ version = "0.5.0", features = ["derive"] }"#,
        r#""0.5.0""#,
    );
    follow_the_advice(&copy, &["proconio@0.5.0 -F derive"]);
    copy.test("sum/").passes(&["2 passed"]);

    copy.write("bin/sum.rs", doing("ac_library::Dsu::new(1);"));
    copy.test("sum/1")
        .fails(&["cargo add -p isaac ac-library-rs@0.2.0`"]);
}

fn with_the_crates() -> Checkout {
    let copy = Checkout::with_settings(SOURCE, "judge = 'atcoder'");
    follow_the_advice(&copy, &[]);
    copy
}

#[test]
fn crates_are_found_when_cargo_is_given_a_target() {
    let copy = with_the_crates();
    copy.append(".cargo/config.toml", "[build]\ntarget = 'host-tuple'");
    copy.test("sum/").passes(&["2 passed"]);
}

#[test]
#[ignore = "needs a nightly toolchain; .ci/run runs it"]
fn crates_are_found_in_cargos_new_layout_and_with_their_metadata_apart() {
    use testkit::Check;
    let copy = with_the_crates();
    let nightly = |tool| {
        let found = testkit::command("rustup", "which --toolchain nightly")
            .arg(tool)
            .exits(0);
        found.stdout.trim().to_string()
    };
    for feature in ["BUILD_DIR_NEW_LAYOUT", "NO_EMBED_METADATA"] {
        let mut harness = copy.harness("sum/1");
        harness
            .env("CARGO", nightly("cargo"))
            .env("PASTE_RUSTC", nightly("rustc"));
        harness.env(format!("CARGO_UNSTABLE_{feature}"), "true");
        harness.built().passes(&["1 passed"]);
    }
}
