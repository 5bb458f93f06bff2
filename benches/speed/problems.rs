//! RPG and the maze, by stage and by size.

use crate::{Benchmarks, checked};

/// Times the two stages on each named input. The first input's `solve` runs by default.
fn stages<Game, Answer>(
    benchmarks: &mut Benchmarks,
    problem: &str,
    inputs: &[(&str, String)],
    parse: fn(&[u8]) -> Game,
    solve: fn(&Game) -> Answer,
) {
    let usual = [&*format!("{problem}/{}/solve", inputs[0].0)];
    for (size, input) in inputs {
        let input = &checked(problem, std::slice::from_ref(input));
        let name = |stage: &str| format!("{problem}/{size}/{stage}");
        let parsed = |input: &str| parse(input.as_bytes());
        benchmarks.stage(&name("solve"), &usual, input, parsed, solve);
        let parsed = |input: &String| parse(input.as_bytes());
        benchmarks.stage(&name("parse"), &usual, input, str::to_string, parsed);
    }
}

#[cfg(mounted = "rpg")]
pub fn rpg(benchmarks: &mut Benchmarks) {
    use isaac::rpg::{parse, solve};
    use models::workloads::rpg_input;

    let inputs = [
        ("N=50,values<=1000", rpg_input(50, 1000)),
        ("N=50,values<=1000000000", rpg_input(50, 1_000_000_000)),
        ("N=500,values<=1000", rpg_input(500, 1000)),
    ];
    let parse = |input: &[u8]| parse(input, false).expect("it was checked");
    stages(benchmarks, "rpg", &inputs, parse, |quests| solve(quests));
}

#[cfg(mounted = "maze-tower")]
pub fn maze_tower(benchmarks: &mut Benchmarks) {
    use isaac::maze_tower::{parse, solve};
    use models::workloads::{maze_chain, maze_input};

    let inputs = [
        ("n=25,m=100", maze_input(25, 100)),
        ("n=25,m=1000", maze_input(25, 1000)),
        ("n=251,m=100", maze_input(251, 100)),
        ("long-chain-reaction", maze_chain(25).to_string()),
    ];
    let parse = |input: &[u8]| parse(input, false).expect("it was checked");
    stages(benchmarks, "maze-tower", &inputs, parse, solve);
}
