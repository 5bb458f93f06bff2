//! Commands that are printed for the user to paste: for a POSIX shell, or on Windows for cmd and
//! PowerShell alike.

use crate::text::printable;
use std::ffi::OsStr;

/// A text as one word. It is safe to print.
pub fn word(text: impl AsRef<OsStr>) -> String {
    if cfg!(windows) {
        windows_word(&printable(&text.as_ref().to_string_lossy()))
    } else {
        posix_word(text.as_ref())
    }
}

/// `printf` spells what cannot be seen.
fn posix_word(text: &OsStr) -> String {
    if let Some(text) = text.to_str().filter(|&text| printable(text) == text) {
        return shlex::try_quote(text).map_or(text.into(), String::from);
    }
    let spelt = |&byte: &u8| {
        if byte.is_ascii_alphanumeric() || b" ./".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("\\{byte:03o}")
        }
    };
    let spelling: String = text.as_encoded_bytes().iter().map(spelt).collect();
    format!("\"$(printf '{spelling}')\"")
}

/// What double quotes do not make plain in both shells is quoted for PowerShell, to which
/// typographic quotes are quotes too.
fn windows_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"-_./\:".contains(c);
    // PowerShell splits `-Dx.y` at the dot.
    let would_split = text.starts_with('-') && text.contains('.');
    if !text.is_empty() && text.chars().all(is_plain) && !would_split {
        text.into()
    } else if text.contains(['$', '`', '%', '"', '“', '”', '„']) || text.ends_with('\\') {
        let doubled = |text: String, quote: &str| text.replace(quote, &quote.repeat(2));
        let quotes = ["'", "‘", "’", "‚", "‛"].into_iter();
        format!("'{}'", quotes.fold(text.into(), doubled))
    } else {
        format!("\"{text}\"")
    }
}

/// PowerShell does not run a word that begins with a quote, so each part of a path is quoted by itself.
fn windows_program(path: &str) -> String {
    let quoted = |part: &str| match part {
        "" => String::new(),
        _ => windows_word(part),
    };
    let parts: Vec<_> = path.split(['/', '\\']).map(quoted).collect();
    match parts.join("\\") {
        path if !path.starts_with(['"', '\'']) => path,
        name if parts.len() == 1 => format!("& {name}"),
        path => format!(".\\{path}"),
    }
}

/// A program and its arguments.
pub fn command(words: &[impl AsRef<OsStr>]) -> String {
    if cfg!(windows) {
        windows_command(words)
    } else {
        words.iter().map(word).collect::<Vec<_>>().join(" ")
    }
}

fn windows_command(words: &[impl AsRef<OsStr>]) -> String {
    let mut texts = words
        .iter()
        .map(|word| printable(&word.as_ref().to_string_lossy()));
    let mut words = Vec::from_iter(texts.next().map(|path| windows_program(&path)));
    words.extend(texts.map(|text| windows_word(&text)));
    words.join(" ")
}

/// Cargo, with a variable set for what it runs. Both texts are plain words.
pub fn cargo_with(name: &str, value: &str) -> String {
    if cfg!(windows) {
        format!("cargo --config \"env.{name}='{value}'\"")
    } else {
        format!("{name}={value} cargo")
    }
}

/// A command that prints lines of letters, digits, dashes and spaces.
pub fn printing(lines: &str) -> String {
    if cfg!(windows) {
        format!("cmd /c \"echo {}\"", lines.trim().replace('\n', "&echo "))
    } else {
        format!("printf '{}'", lines.replace('\n', "\\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of these forms has been seen to reach its program unchanged in PowerShell 7.
    #[test]
    fn on_windows_a_printed_command_suits_powershell() {
        let line = |words: [&str; 2]| windows_command(&words);
        assert_eq!(line(["./a.exe", "sum/1"]), r".\a.exe sum/1");
        assert_eq!(line([r"C:\a b\c", "a&b"]), r#"C:\"a b"\c "a&b""#);
        assert_eq!(line(["a b/c", "-Dx.y"]), r#".\"a b"\c "-Dx.y""#);
        assert_eq!(line(["g++", r"a b\"]), r#"& "g++" 'a b\'"#);
        assert_eq!(line(["a", "it’s $5"]), "a 'it’’s $5'");
        assert_eq!(line(["a", "“b”"]), "a '“b”'");
    }

    #[test]
    fn a_posix_word_stays_one_word_and_hides_nothing() {
        for (text, word) in [
            ("sum/1", "sum/1"),
            ("$(id) *", "'$(id) *'"),
            ("", "''"),
            ("a\tb", r#""$(printf 'a\011b')""#),
        ] {
            assert_eq!(posix_word(text.as_ref()), word);
        }
    }
}
