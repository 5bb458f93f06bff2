//! RPG and the maze, by stage and by size.

#[cfg(mounted = "rpg")]
pub fn rpg(benchmarks: &mut crate::Benchmarks) {
    use isaac::rpg::{parse, solve};

    const USUAL: &[&str] = &["rpg/N=50,values<=1000/solve"];
    for (n, largest) in [(50, 1000), (50, 1_000_000_000), (500, 1000)] {
        let inputs = [models::workloads::rpg_input(n, largest)];
        let (name, inputs) = (
            format!("rpg/N={n},values<={largest}"),
            &crate::checked("rpg", &inputs),
        );
        let parsed = |input: &str| parse(input.as_bytes(), false).expect("it was checked");
        benchmarks.stage(&format!("{name}/solve"), USUAL, inputs, parsed, |quests| {
            solve(quests)
        });
        benchmarks.stage(
            &format!("{name}/parse"),
            USUAL,
            inputs,
            str::to_string,
            |input| parsed(input),
        );
    }
}

#[cfg(mounted = "maze-tower")]
pub fn maze_tower(benchmarks: &mut crate::Benchmarks) {
    use isaac::maze_tower::{parse, solve};
    use models::workloads::{maze_chain_input, maze_input};

    const USUAL: &[&str] = &["maze-tower/n=25,m=100/solve"];
    let boards = [(25, 100), (25, 1000), (251, 100)]
        .map(|(n, m)| (format!("n={n},m={m}"), maze_input(n, m)));
    for (name, input) in boards
        .into_iter()
        .chain([("long-chain-reaction".into(), maze_chain_input(25))])
    {
        let inputs = [input];
        let (name, inputs) = (
            format!("maze-tower/{name}"),
            &crate::checked("maze-tower", &inputs),
        );
        let parsed = |input: &str| parse(input.as_bytes(), false).expect("it was checked");
        benchmarks.stage(&format!("{name}/solve"), USUAL, inputs, parsed, solve);
        benchmarks.stage(
            &format!("{name}/parse"),
            USUAL,
            inputs,
            str::to_string,
            |input| parsed(input),
        );
    }
}
