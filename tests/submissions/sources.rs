//! Promises about the text of the pasted files.

use judge::problem::Problem;
#[cfg(mounted = "isaac")]
use judge::{timing, trial::solution::Solution};

fn source(problem: &str) -> String {
    Problem::named(problem).unwrap().source().unwrap()
}

/// A pasted file can import nothing, so the scanner stands twice. The copies must not drift apart.
#[test]
#[cfg(all(mounted = "rpg", mounted = "maze-tower"))]
fn the_two_scanners_are_the_same() {
    let [rpg, maze] = ["rpg", "maze-tower"].map(|problem| {
        let source = source(problem);
        let (_, rest) = source
            .split_once("\nmod scanner {")
            .expect("it has a scanner");
        let (module, _) = rest.split_once("\n}").expect("the scanner ends");
        module.to_string()
    });
    assert!(
        rpg == maze,
        "the modules `scanner` of bin/rpg.rs and bin/maze_tower.rs differ"
    );
}

/// What the README's `grep -v '^ *//'` leaves.
#[test]
#[cfg(mounted = "isaac")]
fn without_its_comment_lines_isaac_fits_a_judge_that_takes_50_kb() {
    let source = source("isaac");
    let is_code = |line: &&str| !line.trim_start_matches(' ').starts_with("//");
    let code: String = source.split_inclusive('\n').filter(is_code).collect();
    assert!(code.len() < 50_000, "{} bytes", code.len());
    let solution = Solution::for_timing(Problem::named("isaac").unwrap(), code).unwrap();
    for case in timing::cases(&solution).unwrap() {
        timing::pass(&solution, &case).unwrap();
    }
}
