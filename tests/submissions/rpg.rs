//! RPG beyond the judge's limits, where the model cannot follow.

use crate::common;
use isaac::problem::Problem;
use proptest::prelude::*;

fn solve(quests: impl ExactSizeIterator<Item = [u64; 3]>) -> (String, String) {
    let count = quests.len();
    let input = quests.fold(format!("{count}\n"), |text, [s, i, p]| {
        text + &format!("{s} {i} {p}\n")
    });
    (
        (Problem::named("rpg").unwrap().run)(input.as_bytes()).unwrap(),
        input,
    )
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn small_values_with_zeros_and_ties_agree_with_the_model(quests in prop::collection::vec([0..12_u64, 0..12_u64, 0..4_u64], 0..10)) {
        let (output, input) = solve(quests.into_iter());
        prop_assert_eq!(Some(output), Problem::named("rpg").unwrap().model.answer(&input));
    }

    /// Multiplying every price and every payment by one factor changes no decision.
    #[test]
    fn scaling_the_values_changes_nothing(quests in prop::collection::vec([0..10_u64, 0..10_u64, 0..4_u64], 0..12), k in 1..111_111_111_u64) {
        let scaled = |k: u64| solve(quests.iter().map(move |[s, i, p]| [s * k + 1, i * k + 1, p * k])).0;
        prop_assert_eq!(scaled(k), scaled(1));
    }
}

#[test]
fn a_thousand_quests_of_the_largest_values_do_not_overflow() {
    let quests = (0..1000_u32).map(|i| {
        [
            if i == 0 { 1 } else { 1_000_000_000 },
            1_000_000_000,
            1_000_000_000,
        ]
    });
    assert_eq!(solve(quests).0, "1000\n");
}
