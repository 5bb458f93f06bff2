//! RPG beyond the judge's limits, where the model cannot follow.

use crate::isolated::{for_all, in_its_own_process};
use proptest::prelude::*;

fn solve(quests: impl ExactSizeIterator<Item = [u64; 3]>) -> String {
    let mut input = format!("{}\n", quests.len());
    input.extend(quests.map(|[s, i, p]| format!("{s} {i} {p}\n")));
    isaac::rpg::run(input.as_bytes()).unwrap()
}

/// Multiplying every price and every payment by one factor changes no decision.
#[test]
fn scaling_the_values_changes_nothing() {
    let quests = prop::collection::vec([0..10_u64, 0..10_u64, 0..4_u64], 0..12);
    for_all(500, (quests, 1..111_111_111_u64), |(quests, k)| {
        let scaled = |k| solve(quests.iter().map(|[s, i, p]| [s * k + 1, i * k + 1, p * k]));
        prop_assert_eq!(scaled(k), scaled(1));
        Ok(())
    });
}

#[test]
fn a_thousand_quests_of_the_largest_values_do_not_overflow() {
    in_its_own_process(|| {
        const LARGEST: u64 = 1_000_000_000;
        let quests = (0..1000).map(|i| [if i == 0 { 1 } else { LARGEST }, LARGEST, LARGEST]);
        assert_eq!(solve(quests), "1000\n");
    });
}

#[test]
fn a_stray_zero_byte_is_shown_for_what_it_is() {
    in_its_own_process(|| {
        let message = isaac::rpg::run(b"1\n1\0 1 1\n").unwrap_err();
        assert_eq!(
            message,
            r#"line 2: STR of quest 1 is "1\0", not a whole number"#
        );
    });
}
