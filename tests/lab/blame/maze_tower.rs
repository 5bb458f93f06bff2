use crate::common::text;
use crate::diagnosis::{diagnose, rules};
use isaac::judge::cases::built_in;
use isaac::problem::examination::{Ending, Examinee, Pace, Reply};
use isaac::reference::maze_tower::inputs::Maze;
use isaac::reference::maze_tower::rounds::{Event, play};
use isaac::reference::maze_tower::spiral;
use isaac::reference::problem_named;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    MissCountsAsGap,
    GapAtTheEndClearsMore,
    ClosingLeavesCopies,
    ClosesOneCellOnly,
    DeadRunLeavesOne,
    LastMonsterNotShot,
    TopRowLeftOut,
    LastRunSurvives,
    NoWaveAfterAMiss,
}

/// Closes up the line. `gaps` is the number of cells that the program believes were emptied.
fn close_up(cells: &mut [usize], gaps: usize, faults: &[Fault]) {
    let old = cells.to_vec();
    let mut line = old.iter().copied().filter(|&cell| cell != 0).collect_vec();
    let end = old
        .iter()
        .rposition(|&cell| cell != 0)
        .map_or(0, |at| at + 1);
    let inner_gaps = end - line.len();
    if faults.contains(&Fault::ClosingLeavesCopies) {
        line.extend(&old[line.len()..]);
    } else if faults.contains(&Fault::ClosesOneCellOnly) && inner_gaps > 0 {
        line = old;
        line.remove(line.iter().position(|&cell| cell == 0).unwrap());
    } else if faults.contains(&Fault::GapAtTheEndClearsMore) {
        line.truncate(end.saturating_sub(gaps));
    }
    line.resize(cells.len(), 0);
    cells.copy_from_slice(&line);
}

/// The start and the length of each run before the first empty cell.
fn runs(cells: &[usize]) -> Vec<(usize, usize)> {
    let mut start = 0;
    let chunks = cells.chunk_by(|a, b| a == b).take_while(|run| run[0] != 0);
    let placed = chunks.map(|run| {
        start += run.len();
        (start - run.len(), run.len())
    });
    placed.collect()
}

/// The game on a flat array.
fn score(maze: &Maze, faults: &[Fault]) -> usize {
    use Fault::*;
    let (n, has) = (maze.n(), |fault| faults.contains(&fault));
    let mut places = spiral(n);
    if has(TopRowLeftOut) {
        places.truncate(n * n - n);
    }
    let mut cells = places.iter().map(|&(r, c)| maze.grid[r][c]).collect_vec();
    let mut score = 0;
    for &[direction, range] in &maze.attacks {
        let (middle, length) = (n / 2, cells.iter().filter(|&&cell| cell != 0).count());
        let (mut kills, mut misses) = (0, 0);
        for k in 1..=range {
            let (near, far) = (middle - k, middle + k);
            let target = [(middle, far), (far, middle), (middle, near), (near, middle)][direction];
            match places.iter().position(|&place| place == target) {
                Some(at) if has(LastMonsterNotShot) && at + 1 == length => {}
                Some(at) if cells[at] != 0 => {
                    score += std::mem::take(&mut cells[at]);
                    kills += 1;
                }
                _ => misses += 1,
            }
        }
        close_up(&mut cells, kills, faults);
        if has(MissCountsAsGap) {
            cells[(length - kills).saturating_sub(misses)..].fill(0);
        }
        // A fault may make the waves endless.
        for _ in 0..cells.len() {
            let mut dying = runs(&cells);
            dying.truncate(dying.len().saturating_sub(has(LastRunSurvives).into()));
            dying.retain(|&(_, length)| length >= 4);
            if dying.is_empty() || (has(NoWaveAfterAMiss) && kills == 0) {
                break;
            }
            for &(start, length) in &dying {
                score += cells[start] * length;
                cells[start + usize::from(has(DeadRunLeavesOne))..start + length].fill(0);
            }
            close_up(&mut cells, dying.iter().map(|run| run.1).sum(), faults);
        }
        let pairs = runs(&cells).into_iter();
        let mut next = pairs
            .flat_map(|(start, length)| [length, cells[start]])
            .collect_vec();
        next.resize(cells.len(), 0);
        cells = next;
    }
    score
}

#[track_caller]
fn assert_rules(faults: &[Fault], expected: &[&str]) {
    let diagnosis = diagnose("maze-tower", |input, _| {
        Some(format!("{}\n", score(&Maze::parse(input)?, faults)))
    });
    assert_eq!(
        rules(&diagnosis),
        expected,
        "{faults:?}: {}",
        diagnosis.text
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_program_without_a_fault_breaks_no_rule() {
    assert_rules(&[], &[]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_damaged_line_is_not_blamed_on_the_later_steps_that_show_it() {
    use Fault::*;
    for (fault, id) in [
        (MissCountsAsGap, "close-up"),
        (GapAtTheEndClearsMore, "close-up"),
        (ClosingLeavesCopies, "close-up"),
        (ClosesOneCellOnly, "close-up"),
        (DeadRunLeavesOne, "run-dies"),
        (LastMonsterNotShot, "shot"),
        (TopRowLeftOut, "spiral"),
    ] {
        assert_rules(&[fault], &[id]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_fault_that_shows_late_hides_no_other() {
    use Fault::*;
    assert_rules(
        &[MissCountsAsGap, LastRunSurvives],
        &["close-up", "last-run"],
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_wave_left_out_after_a_miss_fails_a_case_and_is_named() {
    let faults = [Fault::NoWaveAfterAMiss];
    let cases = built_in(problem_named("maze-tower").unwrap()).unwrap();
    let mut mazes = cases
        .iter()
        .map(|case| Maze::parse(text(&case.input)).unwrap());
    assert!(mazes.any(|maze| score(&maze, &faults) != score(&maze, &[])));
    assert_rules(&faults, &["run-dies"]);
}

/// The program hangs on so few inputs that no probe finds one. The known one has a second run, and
/// the two stalls that shrinking may cost are spent on dropping rounds.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_hang_that_is_too_dear_to_shrink_is_still_traced() {
    let line = [&[3; 10][..], &[1, 2, 2, 2, 2, 1, 2, 1]].concat();
    let mut run = |input: &str, answer: &str, _: Pace| {
        let maze = Maze::parse(input).unwrap();
        let mut hangs = false;
        play(&maze, |_, _, event| {
            if let Event::Wave { before, .. } = event {
                hangs |= (before[0].length, before[0].value) == (9, 3);
            }
        });
        Ok(Some(Reply {
            ending: if hangs {
                Ending::Stalled
            } else {
                Ending::Exited
            },
            output: answer.into(),
            remark: String::new(),
        }))
    };
    let problem = problem_named("maze-tower").unwrap();
    let mut program = Examinee::new(problem, &mut run);
    let known = Maze::new(5, &line, &[[1, 1]; 4]).to_string();
    program.trial(&known, Pace::Full).unwrap();
    let findings = problem.model.examine(&mut program).unwrap();
    assert_eq!(
        findings.iter().map(|found| found.id).collect_vec(),
        ["first-run"]
    );
}
