//! `verify --digests`, and the other answers that are stored for `cargo test`.

use crate::{assert_refused, common, folder, json, lab};
use isaac_lab::explore::checkpoint;
use isaac_lab::explore::digests::Digests;
use isaac_lab::explore::verify::{Check, Depth};
use isaac_lab::isaac::seed::Seed;
use models::isaac::{self, dungeon_of, value};
use rayon::prelude::*;
use std::fs;

fn stored() -> String {
    casebook::package::read("cases/isaac/digests.txt").unwrap()
}

fn verify(file: &std::path::Path) -> std::process::Command {
    let mut command = lab("verify --skip-maps --json --digests");
    command.arg(file);
    command
}

#[test]
fn a_resumed_run_completes_the_file_and_keeps_the_differences_that_it_had_found() {
    let all_but_one: String = stored().split_inclusive('\n').take(2038).collect();
    let folder = folder(&[("digests", &all_but_one)]);
    let (file, mut work) = (folder.path().join("digests"), Digests::new(Depth::SkipMaps));
    work.digests = casebook::digest::parse(&all_but_one)
        .unwrap()
        .iter()
        .map(|digest| digest.0)
        .collect();
    work.verification.tally.count(Seed(7), Check::Differs);
    work.verification.tally.compared = (1 << 31) - 1_053_204;
    checkpoint::save(&Digests::checkpoint_beside(&file), &work).unwrap();
    for _resumed_and_then_finished in 0..2 {
        let tally = json(&mut verify(&file), 1);
        assert_eq!(tally["compared"], 1_u64 << 31);
        assert_eq!(tally["differing_seeds"][0], "0000-0007");
        assert!(fs::read_to_string(&file).unwrap() == stored());
    }
}

#[test]
fn a_file_with_no_checkpoint_is_checked_again_and_loses_nothing() {
    let zeros: String = (0..2038)
        .map(|slice| format!("{slice} {:016x}\n", 0))
        .collect();
    let folder = folder(&[("zeros", &*zeros), ("notes", "mine"), ("whole", &stored())]);
    let path = |name: &str| folder.path().join(name);
    assert_refused(&mut verify(&path("zeros")), "slice 0 is not the model's");
    assert_refused(
        &mut verify(&path("notes")),
        "line 1 is not the digest of slice 0",
    );
    assert!(fs::read_to_string(path("zeros")).unwrap() == zeros);

    let mut run = common::start(&mut verify(&path("whole")), b"");
    let slices = || {
        checkpoint::open(
            Some(&path("whole.checkpoint")),
            Digests::new(Depth::SkipMaps),
        )
        .unwrap()
        .digests
        .len()
    };
    assert!(common::wait_until(common::DEADLINE, || slices() > 1));
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(fs::read_to_string(path("whole")).unwrap() == stored());
}

#[test]
fn the_close_calls_have_the_models_verdicts() {
    casebook::package::read("cases/isaac/close-calls.txt")
        .unwrap()
        .par_lines()
        .for_each(|line| {
            let (seed, verdict) = line.split_once(' ').unwrap();
            let is_clear = isaac::can_clear(&dungeon_of(value(seed).unwrap()).unwrap());
            assert_eq!(isaac::verdict(is_clear), verdict, "{seed}");
        });
}
