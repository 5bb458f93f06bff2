use isaac_lab::faults::maze_tower as engine;

use crate::diagnosis::{assert_rules, diagnose, diagnose_replies, ending, rules};
use engine::Mistake::*;
use engine::Variant;
use engine::When::*;
use isaac_lab::diagnosis::examinee::Ending;
use models::maze_tower::maze::Maze;
use models::maze_tower::rounds::{Event, play};

#[track_caller]
fn assert_blamed(variants: &[Variant], expected: &[&str]) {
    let diagnosis = diagnose("maze-tower", |input, _| {
        let score = engine::score(&Maze::parse(input)?, variants);
        Some(format!("{score}\n"))
    });
    assert_rules(&diagnosis, expected, variants);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_program_without_a_fault_breaks_no_rule() {
    assert_blamed(&[], &[]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_damaged_line_is_not_blamed_on_the_later_steps_that_show_it() {
    for (variant, id) in [
        (Variant(MissCountsAsGap, Always), "close-up"),
        (Variant(GapAtTheEndClearsMore, Always), "close-up"),
        (Variant(LeavesCopies, Always), "close-up"),
        (Variant(ClosesOneCellOnly, Always), "close-up"),
        (Variant(LeavesOne, Always), "run-dies"),
        (Variant(Spared, Kills(0)), "run-dies"),
        (Variant(LastMonsterNotShot, Always), "shot"),
        (Variant(TopRowLeftOut, Always), "spiral"),
        (Variant(Swapped, Always), "pairs"),
        (Variant(StaleTail, Always), "pairs"),
    ] {
        assert_blamed(&[variant], &[id]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_fault_that_shows_late_hides_no_other() {
    let variants = [Variant(MissCountsAsGap, Always), Variant(Spared, LastItem)];
    assert_blamed(&variants, &["close-up", "last-run"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_full_board_and_a_later_round_are_not_blamed_on_the_rule_that_shows_them() {
    assert_blamed(&[Variant(LastCellLeftOut, Always)], &["full-board"]);
    assert_blamed(&[Variant(HitUnscored, FullBoard)], &["full-board"]);
    assert_blamed(
        &[Variant(ScoresEarlierWavesAgain, Always)],
        &["later-round"],
    );
    assert_blamed(&[Variant(Spared, RoundFrom(2))], &["later-round"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_hang_on_the_emptied_board_hides_no_other_fault() {
    let diagnosis = diagnose_replies("maze-tower", |input, _| {
        let (maze, mut is_emptied) = (Maze::parse(input).unwrap(), false);
        play(&maze, |_, _, event| {
            is_emptied |= matches!(event, Event::Paired { before: [], .. });
        });
        let score = engine::score(&maze, &[Variant(Spared, WaveFrom(2))]);
        let how = [Ending::Exited, Ending::TimedOut][usize::from(is_emptied)];
        ending(how, &format!("{score}\n"))
    });
    assert_eq!(rules(&diagnosis), ["chain", "empty-board"]);
    assert!(
        diagnosis.text.contains("endless loop"),
        "{}",
        diagnosis.text
    );
}
