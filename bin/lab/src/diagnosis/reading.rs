//! Making out an answer that is printed in another form, or among other text.

/// From an output to the answer in it, in the form that is asked for.
pub type Reading = fn(&str) -> Option<String>;

/// Where one number may stand: each round prints its share, or it comes first, or last.
pub const OF_A_NUMBER: &[Reading] = &[
    |output| numbers(output).reduce(|sum, share| sum + share).map(line),
    |output| numbers(output).next().map(line),
    |output| numbers(output).last().map(line),
];

/// Whether the answer is one of the numbers in an output.
pub fn is_among_the_numbers(answer: &str, output: &str) -> bool {
    numbers(output).any(|number| line(number) == answer)
}

fn numbers(output: &str) -> impl Iterator<Item = f64> {
    let words = output.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '-');
    words.filter_map(|word| word.trim_matches('.').parse().ok())
}

fn line(number: f64) -> String {
    format!("{number}\n")
}
