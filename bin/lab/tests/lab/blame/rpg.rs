use isaac_lab::faults::rpg as engine;

use crate::diagnosis::{assert_rules, diagnose};
use engine::Mistake::*;
use engine::Variant::{self, *};
use engine::When::*;
use isaac_lab::diagnosis::Diagnosis;
use models::rpg::inputs::Quests;

fn diagnose_variant(variant: Variant) -> Diagnosis {
    diagnose("rpg", |input, _| {
        Some(format!("{}\n", variant.answer(&Quests::parse(input)?.0)))
    })
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_fault_of_a_search_gives_one_rule() {
    let table: [(Variant, &[&str]); 8] = [
        (Right, &[]),
        (Misreads(0, 1, 1), &["either-stat"]),
        (Search(OnePointShort, Always), &["points"]),
        (Search(OnePointExtra, Always), &["points"]),
        (Search(SavesNothing, Always), &["choice"]),
        (Search(PaysAfterwards, Always), &["reachable"]),
        (Search(OnlyCheapestStep, Always), &["choice"]),
        (Search(MemoOnDone, Always), &["choice"]),
    ];
    for (variant, expected) in table {
        assert_rules(&diagnose_variant(variant), expected, variant);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_fault_of_size_states_its_threshold() {
    let diagnosis = diagnose_variant(ReadsOnly(32));
    assert_rules(&diagnosis, &["size"], "32 quests are read");
    let text = diagnosis.text;
    assert!(text.contains("from 33 quests on"), "{text}");
}
