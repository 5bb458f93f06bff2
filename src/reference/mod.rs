//! Slow, literal models of the three statements. They share no logic with the submissions.
//!
//! Each model takes its statement's rules as a value, so a misreading is a change to one field.

pub mod isaac;
pub mod maze_tower;
pub mod rpg;

use rand::SeedableRng;

/// The source of random inputs: the same sequence on every platform.
pub type Random = rand_chacha::ChaCha8Rng;

/// What the harness needs to know about a problem.
pub trait Model: Sync {
    fn limits(&self) -> Limits;

    /// The right output; `None` if the input has none, or is beyond what the model can work out.
    fn answer(&self, input: &str) -> Option<String>;

    /// Whether the statement allows the input, byte for byte, and leaves no doubt about its answer.
    fn allows(&self, input: &str) -> bool;

    /// An allowed input, from tiny at `size` 0 to the statement's limits at `size` 100.
    fn random_input(&self, random: &mut Random, size: usize) -> String;

    /// Strictly smaller inputs to try in place of an allowed one, the boldest first.
    fn smaller_inputs(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

    /// The catalogue of misreadings.
    fn mistakes(&self) -> Vec<Mistake> {
        Vec::new()
    }

    /// The earliest stage at which a wrong output departs from the right one.
    fn first_difference(&self, _expected: &str, _output: &str) -> Option<Stage> {
        None
    }
}

/// Input number `run` of the endless sequence that `seed` names. Sizes rise over each hundred runs.
pub fn nth_input(model: &dyn Model, seed: u64, run: u64) -> String {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(run);
    model.random_input(&mut random, (run % 100) as usize + 1)
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub seconds: f64,
    pub megabytes: u64,
}

/// A part of the work, ordered as a program does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// There is no map to compare, or the right one with the wrong kind of text around it.
    Format,
    Layout,
    RoomKinds,
    Drawing,
    Verdict,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Stage::Format => "output format",
            Stage::Layout => "layout",
            Stage::RoomKinds => "room kinds",
            Stage::Drawing => "drawing",
            Stage::Verdict => "verdict",
        }
    }
}

/// What a program with some mistake does on one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prediction {
    Prints(String),
    /// It writes outside its picture: it crashes, or prints something with this first line and size.
    Garbles(String),
    /// It crashes or prints something wrong, and no one can say what.
    Fails,
    /// It indexes out of bounds or never ends. With luck it may even print the right answer.
    Breaks,
}

type Predict = dyn Fn(&str) -> Option<Prediction> + Send + Sync;

/// One way to misread a statement.
pub struct Mistake {
    pub id: &'static str,
    pub wrong: &'static str,
    /// Completes "the rule is ...".
    pub rule: &'static str,
    /// `None` for an input beyond the model.
    pub predict: Box<Predict>,
}

/// A catalogue's entry: id, what is wrong, the rule, and the switch.
type Entry<Rules> = (&'static str, &'static str, &'static str, fn(&mut Rules));

fn catalogue<Rules: Default + Send + Sync + 'static>(
    entries: &[Entry<Rules>],
    predict: fn(&str, &Rules) -> Option<Prediction>,
) -> Vec<Mistake> {
    let mistake = |&(id, wrong, rule, switch): &Entry<Rules>| {
        let mut rules = Rules::default();
        switch(&mut rules);
        Mistake {
            id,
            wrong,
            rule,
            predict: Box::new(move |input| predict(input, &rules)),
        }
    };
    entries.iter().map(mistake).collect()
}

/// All the numbers of an input.
fn numbers(input: &str) -> Option<Vec<usize>> {
    input
        .trim_start_matches('\u{FEFF}')
        .split_whitespace()
        .map(|token| token.parse().ok())
        .collect()
}

/// The list without its halves, then its quarters, and so on down to single items.
fn shorter_lists<T: Clone>(list: &[T]) -> Vec<Vec<T>> {
    let cuts = halvings(list.len()).flat_map(|size| {
        (0..=list.len() - size)
            .step_by(size)
            .map(move |at| (at, size))
    });
    cuts.map(|(at, size)| [&list[..at], &list[at + size..]].concat())
        .collect()
}

/// Values from `least` up towards `value`, which is not among them.
fn lower_values(value: usize, least: usize) -> impl Iterator<Item = usize> {
    halvings(value - least).map(move |step| value - step)
}

fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |size| Some(size / 2)).take_while(|&size| size > 0)
}
