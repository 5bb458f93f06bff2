//! Input as people save it, and input that is no text at all.

use crate::SUBMISSIONS;
use crate::apart::{apart, for_all};
use proptest::prelude::*;

#[test]
fn white_space_and_a_bom_change_nothing() {
    let values = ("[ \t\r\n\u{A0}]{0,4}", "[ \t]{0,2}(\r\n|\n|\n\n|\r)");
    for_all(300, values, |(around, end)| {
        for submission in SUBMISSIONS {
            let lines = submission.sample.trim_end().replace('\n', &end);
            let saved = format!("\u{FEFF}{around}{lines}{around}");
            let clean = (submission.run)(submission.sample.as_bytes()).unwrap();
            prop_assert_eq!(
                (submission.run)(saved.as_bytes()),
                Ok(clean),
                "{}",
                submission.name
            );
        }
        Ok(())
    });
}

#[test]
fn a_damaged_input_gives_an_answer_or_one_line() {
    let values = (
        any::<prop::sample::Index>(),
        0..4_usize,
        "[0-9]{0,12}|[-+0-9A-Z \n]{0,6}|(?s:.){0,4}",
    );
    for_all(300, values, |(at, cut, junk)| {
        for submission in SUBMISSIONS {
            let (before, after) = submission
                .sample
                .split_at(at.index(submission.sample.len()));
            let input = format!("{before}{junk}{}", after.get(cut..).unwrap_or(""));
            match (submission.run)(input.as_bytes()) {
                Ok(output) => prop_assert!(output.ends_with('\n'), "{input:?}"),
                Err(message) => {
                    prop_assert!(
                        !message.is_empty() && !message.contains("UTF-8"),
                        "{input:?}"
                    );
                    prop_assert!(!message.contains(char::is_control), "{message:?}");
                }
            }
        }
        Ok(())
    });
}

#[test]
fn text_that_is_not_utf_8_is_told_so() {
    apart(|| {
        for submission in SUBMISSIONS {
            let units = "\u{FEFF}"
                .encode_utf16()
                .chain(submission.sample.encode_utf16());
            let utf_16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
            let latin_1 = [submission.sample.as_bytes(), b"\xA0"].concat();
            for input in [utf_16, latin_1] {
                let message = (submission.run)(&input).unwrap_err();
                assert!(
                    message.ends_with("is not UTF-8 text; save it as UTF-8"),
                    "{}: {message}",
                    submission.name
                );
            }
        }
    });
}

#[test]
fn a_long_word_is_cut_short_in_a_message() {
    apart(|| {
        for crate::Submission { run, .. } in SUBMISSIONS.iter().filter(|one| one.name != "isaac") {
            let shown = "x".repeat(24);
            assert!(
                run(shown.as_bytes())
                    .unwrap_err()
                    .contains(&format!("\"{shown}\", not"))
            );
            assert!(
                run(&[b'x'; 25])
                    .unwrap_err()
                    .contains(&format!("\"{shown}\"..., not"))
            );
        }
    });
}
