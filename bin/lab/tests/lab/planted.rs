//! The checks can fail: a copy of the package is built with one fault in `src/main.rs`.

use crate::common;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// The fault, the text that it replaces, its own text, and an S1 that shows it.
const FAULTS: &[(&str, &str, &str, u64)] = &[
    (
        "generation",
        "CURSE_CHANCE: usize = 50",
        "CURSE_CHANCE: usize = 51",
        666,
    ),
    ("drawing", "Kind::Secret => b'X'", "Kind::Secret => b'Y'", 4),
    ("rule 1", " + secrets * Effect::SECRET.coins", "", 4),
    (
        "rule 2",
        "hard_fights <= spare_health",
        "hard_fights <= 1 + spare_health",
        15_305,
    ),
    (
        "rule 3",
        "is_a_choice || !player.can_take(Effect::SECRET)",
        "is_a_choice",
        25_783,
    ),
    (
        "rule 4",
        "self.question.allows_red_potions &&",
        "!self.question.allows_red_potions &&",
        54_493,
    ),
    (
        "rule 5",
        "bombs > bombs_for_secret",
        "bombs > 0 * bombs_for_secret",
        4,
    ),
    (
        "rule 6",
        "= !self.shop_is_open(player) && ",
        "= ",
        4_620_753,
    ),
];

fn copy_sources(to: &Path) {
    for part in [
        "Cargo.toml",
        "Cargo.lock",
        "README.md",
        "src",
        "bin",
        "tests",
        "benches",
        "cases",
    ] {
        // The build is kept between runs, but a source that has since moved must not be.
        if to.join(part).is_dir() {
            fs::remove_dir_all(to.join(part)).unwrap();
        }
        for entry in walkdir::WalkDir::new(common::root().join(part)) {
            let path = entry.unwrap().into_path();
            let copy = to.join(path.strip_prefix(common::root()).unwrap());
            if path.is_file() {
                fs::create_dir_all(copy.parent().unwrap()).unwrap();
                fs::copy(path, copy).unwrap();
            }
        }
    }
}

fn cargo(package: &Path, arguments: &str) -> (Option<i32>, String) {
    let mut cargo = common::command(env!("CARGO"));
    // The lab is built many times, and has little to do.
    cargo.args(["--config", "profile.dev.package.isaac-lab.opt-level=0"]);
    cargo
        .args(arguments.split(' '))
        .env("CARGO_TARGET_DIR", "target");

    let child = common::start(cargo.current_dir(package), b"");
    let output = common::finish_within(child, Duration::from_secs(1800)).expect(arguments);
    let text = [output.stdout, output.stderr].concat();
    (output.status.code(), common::text(&text).into())
}

#[test]
#[ignore = "builds the lab once for each fault"]
fn a_fault_in_generation_or_in_any_rule_of_the_solver_is_found() {
    const LAB: &str = "run --quiet --locked -p isaac-lab --";
    let package = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("planted");
    copy_sources(package);
    let source = fs::read_to_string(package.join("src/main.rs")).unwrap();
    for &(fault, old, new, first) in FAULTS {
        assert_eq!(
            source.matches(old).count(),
            1,
            "{fault}: FAULTS needs today's text"
        );
        let flag = if fault == "drawing" {
            ""
        } else {
            "--skip-maps "
        };
        fs::write(package.join("src/main.rs"), source.replace(old, new)).unwrap();
        let (status, text) = cargo(
            package,
            &format!("{LAB} verify {flag}--range {first}..{}", first + 1),
        );
        assert!(
            status == Some(1) && text.contains(" differs\n"),
            "{fault}: {text}"
        );

        let (status, text) = cargo(package, "test --locked --test cases");
        assert!(
            status == Some(101) && text.contains("test result: FAILED"),
            "{fault}: {text}"
        );
        assert!(
            text.contains("has changed since it was checked"),
            "{fault}: {text}"
        );

        let (status, text) = cargo(
            package,
            &format!("{LAB} explain {}", models::isaac::spell(first)),
        );
        assert!(
            status == Some(1) && text.contains("expected") && text.contains("yours"),
            "{fault}: {text}"
        );

        // The answers are the model's, so the faulty file does not pass against itself.
        if first < 10 {
            let (status, text) = cargo(
                package,
                &format!("{LAB} stress isaac --no-diagnosis --time-limit 60 -- target/debug/isaac"),
            );
            assert!(
                status == Some(1) && text.contains("gives WA"),
                "{fault}: {text}"
            );
        }
    }
}
