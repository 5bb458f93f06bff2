//! Reading text as people save it, comparing it, and showing it safely.
//!
//! These are the judge's only loops over every byte of a case. They are a package of their own so that
//! they can be optimised, while the rest of the judge is quick to build.

pub mod compare;
pub mod crash;
pub mod difference;
pub mod excerpt;

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::Utf8Chunk;

/// The source as UTF-8: a BOM names its encoding and is dropped. Bytes without one pass unchanged.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

/// A file as a judge would hold it, whatever editor saved it: UTF-8, and every line ended by LF.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut saved = Vec::new();
    decoded(File::open(path)?).read_to_end(&mut saved)?;
    Ok(ended_by(&saved, b"\n"))
}

/// Whether [`read`] would leave these bytes as they are. Every BOM begins with a byte above 0xEE.
pub fn is_clean(text: &[u8]) -> bool {
    text.is_empty() || (text[0] <= 0xEE && text.ends_with(b"\n") && !text.contains(&b'\r'))
}

pub fn with_crlf(text: &[u8]) -> Vec<u8> {
    ended_by(text, b"\r\n")
}

fn ended_by(text: &[u8], line_end: &[u8]) -> Vec<u8> {
    let mut ended = Vec::with_capacity(text.len() + line_end.len());
    for line in lines(text) {
        ended.extend_from_slice(line);
        ended.extend_from_slice(line_end);
    }
    ended
}

/// The lines of a text, whether LF, CRLF or CR ends them.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
        .flat_map(|line| {
            let ends = line.iter().rev().take_while(|byte| b"\r\n".contains(byte));
            line[..line.len() - ends.count()].split(|&byte| byte == b'\r')
        })
}

/// Drops what no judge looks at: blanks and CR at the ends of lines, and empty lines at the end.
pub fn normal(text: &[u8]) -> Vec<u8> {
    let mut normal = Vec::new();
    for line in text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n') {
        normal.extend(line.trim_ascii_end());
        normal.push(b'\n');
    }
    normal
}

pub fn normal_text(text: &[u8]) -> String {
    String::from_utf8_lossy(&normal(text)).into()
}

/// A byte that is not UTF-8 is spelt out, so that no two texts become one.
pub fn escaped(bytes: &[u8]) -> String {
    let spelt = |chunk: Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    bytes.utf8_chunks().map(spelt).collect()
}

/// The lines on which two texts differ, counted from 1.
pub fn differences(expected: &str, found: &str) -> impl Iterator<Item = usize> {
    let (mut expected, mut found) = (expected.lines(), found.lines());
    let pairs = (1..).map(move |number| (number, expected.next(), found.next()));
    let pairs = pairs.take_while(|(_, one, other)| one.is_some() || other.is_some());
    pairs.filter_map(|(number, one, other)| (one != other).then_some(number))
}

/// One line that cannot move the cursor or hide in plain sight.
pub fn printable(text: &str) -> String {
    /// Letters and symbols that are drawn as nothing: the Hangul fillers and the blank of Braille.
    const BLANKS: &str = "\u{115F}\u{1160}\u{3164}\u{FFA0}\u{2800}";
    let shown = |c: char| match c {
        '\\' | '\'' | '"' => c.to_string(),
        _ if BLANKS.contains(c) => c.escape_unicode().to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(shown).collect()
}

/// A printable line of at most `width` characters.
pub fn clipped(line: &str, width: usize) -> String {
    let start: String = line.chars().take(width + 1).collect();
    let shown = printable(&start);
    if shown.chars().count() <= width {
        return shown;
    }
    shown.chars().take(width - 3).chain("...".chars()).collect()
}

/// The first word of each line of a list, where `#` begins a comment.
pub fn listed_words(list: &str) -> impl Iterator<Item = &str> {
    let words = list.lines().flat_map(|line| line.split_whitespace().next());
    words.filter(|word| !word.starts_with('#'))
}
