//! The stored digests are the model's.

use crate::common;
use std::fs;

#[test]
#[ignore = "slow; .ci/run runs it"]
fn verify_completes_a_file_of_digests_with_the_stored_ones() {
    let whole = fs::read_to_string(common::root().join("cases/isaac/digests.txt")).unwrap();
    let all_but_one = &whole[..whole.trim_end().rfind('\n').unwrap() + 1];
    let folder = crate::folder(&[("digests", all_but_one), ("notes", "mine")]);
    let verify = |file| {
        let mut command = crate::lab("verify --skip-maps --json --digests");
        command.arg(folder.path().join(file));
        command
    };
    assert_eq!(
        crate::json(&mut verify("digests"), 0)["compared"],
        1_053_204
    );
    assert!(fs::read_to_string(folder.path().join("digests")).unwrap() == whole);
    crate::assert_refused(&mut verify("notes"), "line 1 is not the digest of slice 0");
}
