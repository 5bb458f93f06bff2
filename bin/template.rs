use std::io::{self, BufWriter, Write};
use std::str::FromStr;

fn main() {
    let mut input = Input::default();
    let mut out = BufWriter::new(io::stdout().lock());

    let n: usize = input.read();
    writeln!(out, "{n}").unwrap();
}

/// The words of stdin. It reads a line at a time, so it suits interactive problems too.
#[derive(Default)]
struct Input {
    line: String,
    used: usize,
}

impl Input {
    fn read<T: FromStr>(&mut self) -> T {
        loop {
            let rest = self.line[self.used..].trim_start();
            if let Some(word) = rest.split_ascii_whitespace().next() {
                self.used = self.line.len() - rest.len() + word.len();
                return word
                    .parse()
                    .unwrap_or_else(|_| panic!("cannot read {:?}", word));
            }
            self.line.clear();
            self.used = 0;
            let bytes = io::stdin().read_line(&mut self.line).unwrap();
            assert!(bytes > 0, "the input has ended");
        }
    }
}
