use super::{assert_told, diagnose, diagnose_replies, ending, ids};
use isaac_lab::diagnosis::subject::Ending;
use isaac_lab::faults::maze_tower::{Mistake, Mistake::*, When, When::*, score};
use models::Model;
use models::maze_tower::MazeTower;
use models::maze_tower::maze::{Maze, spiral};
use models::maze_tower::rounds::{dies, runs};

fn output(input: &str, mistake: Mistake, when: When) -> String {
    format!("{}\n", score(&Maze::parse(input).unwrap(), mistake, when))
}

fn number(output: &str) -> i64 {
    output.trim().parse().unwrap()
}

/// Each errs by twice what its mistake does, so that no known mistake matches and helps.
#[test]
fn the_step_is_found_from_the_inputs_that_fail() {
    for (mistake, when, told) in [
        (ShiftsLaterTargets, Always, "shot"),
        (LeavesCopies, Always, "close-up"),
        (GapAtTheEndClearsMore, Always, "close-up"),
        (LeavesOne, Always, "run-dies"),
        (CutToOne, LastItem, "run-dies"),
        (ScoredButKept, LastItem, "last-run"),
        (Spared, WaveFrom(2), "chain"),
        (Spared, RoundFrom(2), "later-round"),
        (WaitsAWave, Always, "same-time"),
        (StaleBoard, Always, "pairs"),
        (Swapped, Always, "pairs"),
        (TopRowLeftOut, Always, "spiral"),
        (HitUnscored, FullBoard, "full-board"),
        (Uncut, Always, "cut"),
        (HitUnscored, Side(25), "size"),
    ] {
        let diagnosis = diagnose("maze-tower", |input, answer| {
            Some((2 * number(&output(input, mistake, when)) - number(answer)).to_string())
        });
        assert_told(&diagnosis, told, "");
        let is_finer = !["shot", "close-up", "run-dies", "pairs"].contains(&told);
        let passes = |input: &str| Some(output(input, mistake, when)) == MazeTower.answer(input);
        let near = diagnosis.rules[0].like_input.as_deref();
        assert_eq!(near.map(passes), is_finer.then_some(true), "{told}");
    }
}

#[test]
fn a_crash_or_a_hang_on_the_emptied_board_hides_no_wrong_answer() {
    for how in [Ending::Crashed, Ending::TimedOut] {
        let program = |input: &str, _: &str| match MazeTower.is_unusual(input) {
            true => ending(how, ""),
            false => ending(Ending::Exited, &output(input, Spared, WaveFrom(2))),
        };
        let diagnosis = diagnose_replies("maze-tower", program);
        assert_told(&diagnosis, "chain, empty-board", "never to empty it");
    }
}

#[test]
fn a_debugging_line_is_a_fault_of_the_output_and_hides_no_other() {
    let diagnosis = diagnose("maze-tower", |input, _| {
        Some(format!("round 7 done\n{}", output(input, Spared, LastItem)))
    });
    assert_told(&diagnosis, "output, last-run", "");
}

#[test]
fn a_search_that_is_cut_off_says_so() {
    let mut runs = 0;
    // It answers the built-in cases. Then every run has to be stopped, for one reason or another.
    let stops = [Ending::TimedOut, Ending::OutOfMemory, Ending::Flooded];
    let diagnosis = diagnose_replies("maze-tower", |input, answer| {
        runs += 1;
        let stop = stops[input.bytes().map(usize::from).sum::<usize>() % 3];
        ending(if runs > 150 { stop } else { Ending::Exited }, answer)
    });
    assert!(diagnosis.text.contains("cut off"), "{}", diagnosis.text);
}

#[test]
fn a_wave_that_should_not_come_is_not_blamed_on_the_shot() {
    // One point too many if the line begins with three runs of two.
    let diagnosis = diagnose("maze-tower", |input, answer| {
        let line = Maze::parse(input)?.line();
        let twos = runs(&line).take_while(|run| run.len() == 2).count();
        Some((number(answer) + i64::from(twos >= 3)).to_string())
    });
    assert_eq!(diagnosis.findings().count(), 1, "{}", diagnosis.text);
    assert_ne!(ids(&diagnosis), "shot", "{}", diagnosis.text);
}

#[test]
fn a_game_in_which_no_run_dies_is_not_blamed_on_the_waves() {
    // The pairs are cut for a board of side 7, whatever the side.
    let diagnosis = diagnose("maze-tower", |input, answer| {
        let maze = Maze::parse(input)?;
        let wrong = output(input, Dropped, ItemFrom(25));
        Some(if maze.n() > 7 { wrong } else { answer.into() })
    });
    assert_told(&diagnosis, "undecided", "line that the pairs leave");
}

/// After each shot, the line keeps the tail of the last round's pairs.
fn score_with_a_stale_tail(maze: &Maze) -> usize {
    let (cells, middle) = (spiral(maze.n()), maze.n() / 2);
    let (mut line, mut last_pairs, mut score) = (maze.line(), Vec::new(), 0);
    for &[direction, range] in &maze.attacks {
        for step in 1..=range {
            let (near, far) = (middle - step, middle + step);
            let cell = [(middle, far), (far, middle), (middle, near), (near, middle)][direction];
            let place = cells.iter().position(|&other| other == cell).unwrap();
            score += line.get_mut(place).map_or(0, std::mem::take);
        }
        line.retain(|&monster| monster > 0);
        line.extend(last_pairs.iter().skip(line.len()));
        while runs(&line).any(dies) {
            score += runs(&line).filter(|run| dies(run)).flatten().sum::<usize>();
            line = runs(&line)
                .filter(|run| !dies(run))
                .flatten()
                .copied()
                .collect();
        }
        line = runs(&line)
            .flat_map(|run| [run.len(), run[0]])
            .take(cells.len())
            .collect();
        last_pairs = line.clone();
    }
    score
}

#[test]
fn a_finer_rule_is_not_named_if_inputs_fail_without_it() {
    let diagnosis = diagnose("maze-tower", |input, _| {
        Some(score_with_a_stale_tail(&Maze::parse(input)?).to_string())
    });
    assert_eq!(diagnosis.findings().count(), 1, "{}", diagnosis.text);
    assert!(
        diagnosis
            .findings()
            .all(|finding| finding.like_input.is_none()),
        "{}",
        diagnosis.text
    );
}
