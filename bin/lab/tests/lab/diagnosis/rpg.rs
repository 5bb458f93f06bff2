use super::{assert_told, diagnose};
use isaac_lab::faults::Fault;
use isaac_lab::faults::rpg::{Mistake::*, When::*};
use models::Model;
use models::rpg::{Rpg, inputs::Quests};

#[test]
fn a_mistake_that_is_made_only_now_and_then_gets_its_step() {
    for (mistake, when, told) in [
        (OnePointShort, DoneFrom(2), "points"),
        (OnlyCheapestStep, DoneFrom(2), "choice"),
        (OnePointExtra, BothRaised, "same-stats"),
    ] {
        let diagnosis = diagnose("rpg", |input, _| Fault::Rpg(mistake, when).output(input));
        assert_told(&diagnosis, told, "");
    }
}

#[test]
fn a_program_that_reads_only_32_quests_is_told_of_the_size() {
    let diagnosis = diagnose("rpg", |input, _| {
        let Quests(quests) = Quests::parse(input)?;
        Rpg.answer(&Quests(quests.into_iter().take(32).collect()).to_string())
    });
    assert_told(&diagnosis, "size", "");
    assert!(diagnosis.rules[0].input.starts_with("33\n"));
}

#[test]
fn a_program_whose_stats_stop_at_999_is_told_of_large_stats() {
    let diagnosis = diagnose("rpg", |input, _| {
        let Quests(mut quests) = Quests::parse(input)?;
        quests.retain(|quest| quest[0].min(quest[1]) < 1000);
        let answer = Rpg.answer(&Quests(quests).to_string());
        answer.or(Some("0\n".into()))
    });
    assert_told(&diagnosis, "large-stats", "");
}

#[test]
fn an_answer_between_other_numbers_is_only_a_fault_of_the_output() {
    let diagnosis = diagnose("rpg", |input, answer| {
        let n = input.lines().next()?;
        Some(format!("n={n}\n{answer}took 0.0{}s\n", input.len()))
    });
    assert_told(&diagnosis, "output", "");
}

#[test]
fn a_program_that_mostly_crashes_and_is_otherwise_wrong_is_told_both() {
    let diagnosis = diagnose("rpg", |input, answer| {
        (input.len() % 4 == 0).then(|| format!("1{answer}"))
    });
    assert_told(&diagnosis, "open, crash", "");
}
