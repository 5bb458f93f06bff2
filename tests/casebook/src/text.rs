//! What a case file means, and when an output equals an answer.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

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
    let ended = lines(&saved).flat_map(|line| line.iter().chain(b"\n"));
    Ok(ended.copied().collect())
}

/// The lines of a text, whether LF, CRLF or CR ends them.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
        .flat_map(|line| {
            let ends = line.iter().rev().take_while(|byte| b"\r\n".contains(byte));
            line[..line.len() - ends.count()].split(|&byte| byte == b'\r')
        })
}

/// Drops what Baekjoon ignores: blanks and CR at the ends of lines, and empty lines at the end.
/// An output is right if it then equals the answer.
pub fn normal(text: &[u8]) -> Vec<u8> {
    let mut normal = Vec::new();
    for line in text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n') {
        normal.extend(line.trim_ascii_end());
        normal.push(b'\n');
    }
    normal
}

pub fn normal_text(text: impl AsRef<[u8]>) -> String {
    String::from_utf8_lossy(&normal(text.as_ref())).into()
}

/// The lines on which two texts differ, counted from 1.
pub fn differences(expected: &str, found: &str) -> Vec<usize> {
    let (mut expected, mut found) = (expected.lines(), found.lines());
    let pairs = (1..).map(|number| (number, expected.next(), found.next()));
    let pairs = pairs.take_while(|(_, one, other)| one.is_some() || other.is_some());
    Vec::from_iter(pairs.filter_map(|(number, one, other)| (one != other).then_some(number)))
}

/// A few words on two outputs that are not equal.
pub fn where_they_differ(expected: &str, found: &str) -> String {
    match differences(expected, found).first() {
        _ if found.is_empty() => "no output".into(),
        Some(number) => format!("differs at line {number}"),
        None => "differs in bytes that are not UTF-8".into(),
    }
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

/// A text as one word for a POSIX shell. It is safe to print: `printf` spells what cannot be seen.
pub fn shell_word(text: impl AsRef<OsStr>) -> String {
    let text = text.as_ref();
    if let Some(text) = text.to_str().filter(|&text| printable(text) == text) {
        return shlex::try_quote(text).map_or(text.into(), String::from);
    }
    let spelt = |&byte: &u8| match byte.is_ascii_alphanumeric() || b" ./".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    let spelling: String = text.as_encoded_bytes().iter().map(spelt).collect();
    format!("\"$(printf '{spelling}')\"")
}
