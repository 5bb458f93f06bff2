//! For each input, 1 if `run` returns its answer, and else 0. A zero byte ends each of those texts.

use std::io;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let blanks = [' ', '\t', '\r', '\n'];
    let lines = text.trim_end_matches(blanks).split('\n');
    lines.map(move |line| line.trim_end_matches(blanks))
}

pub fn main(texts: &str, report: crate::Report) -> io::Result<()> {
    let mut texts = texts.split_terminator('\0');
    while let (Some(input), Some(answer)) = (texts.next(), texts.next()) {
        let output: Result<String, String> = crate::pasted::run(input.as_bytes());
        let is_right = |output: String| output == answer || lines(&output).eq(lines(answer));
        report(output.is_ok_and(is_right).into())?;
    }
    Ok(())
}
