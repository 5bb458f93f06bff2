//! Input as people save it, and input that is no text at all.

use crate::isolated::{for_all, in_its_own_process};
use crate::{SUBMISSIONS, Submission};
use proptest::prelude::*;

#[test]
fn white_space_and_a_bom_change_nothing() {
    let values = ("[ \t\r\n\u{A0}]{0,4}", "[ \t]{0,2}(\r\n|\n|\n\n|\r)");
    for_all(300, values, |(around, end)| {
        for submission in SUBMISSIONS {
            let lines = submission.sample.trim_end().replace('\n', &end);
            let saved = format!("\u{FEFF}{around}{lines}{around}");
            let clean = (submission.run)(submission.sample.as_bytes()).unwrap();
            prop_assert_eq!((submission.run)(saved.as_bytes()), Ok(clean));
        }
        Ok(())
    });
}

/// It is refused in one line or, if it is still valid, answered as the model answers it.
#[test]
fn a_damaged_input_is_never_misread() {
    let junk = "[0-9]{0,12}|[-+0-9A-Z \n]{0,6}|(?s:.){0,4}";
    let values = (any::<prop::sample::Index>(), 0..4_usize, junk);
    for_all(800, values, |(at, cut, junk)| {
        for Submission {
            name, run, sample, ..
        } in SUBMISSIONS
        {
            let model = models::named(name).unwrap();
            let (before, after) = sample.split_at(at.index(sample.len()));
            let input = format!("{before}{junk}{}", after.get(cut..).unwrap_or(""));
            match run(input.as_bytes()) {
                Ok(output) => prop_assert_eq!(Some(output), model.answer(&input), "{:?}", input),
                Err(message) => {
                    prop_assert!(!model.allows(&input), "{input:?}");
                    prop_assert!(!message.is_empty() && !message.contains("UTF-8"));
                    prop_assert!(!message.contains(char::is_control), "{message:?}");
                }
            }
        }
        Ok(())
    });
}

#[test]
fn text_that_is_not_utf_8_is_told_so() {
    in_its_own_process(|| {
        for submission in SUBMISSIONS {
            let text = format!("\u{FEFF}{}", submission.sample);
            let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let latin_1 = [submission.sample.as_bytes(), b"\xA0"].concat();
            for input in [utf_16, latin_1] {
                let message = (submission.run)(&input).unwrap_err();
                let advice = "is not UTF-8 text; save it as UTF-8";
                assert!(message.ends_with(advice), "{}: {message}", submission.name);
            }
        }
    });
}

#[test]
fn a_long_word_is_cut_short_in_a_message() {
    in_its_own_process(|| {
        for Submission { run, .. } in SUBMISSIONS.iter().filter(|one| one.name != "isaac") {
            for (length, dots) in [(24, ""), (25, "...")] {
                let message = run(&vec![b'x'; length]).unwrap_err();
                let shown = format!("\"{}\"{dots}, not", "x".repeat(24));
                assert!(message.contains(&shown), "{message}");
            }
        }
    });
}
