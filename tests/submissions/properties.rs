//! Seeded properties that hold for every problem.

use crate::common;
use isaac::problem::PROBLEMS;
use isaac::reference::nth_input;
use proptest::prelude::*;

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn submissions_agree_with_their_models(seed: u64, run in 0..100_u64) {
        for problem in PROBLEMS {
            let input = nth_input(problem.model, seed, run);
            prop_assert!(problem.model.allows(&input), "{input}");
            prop_assert_eq!((problem.run)(input.as_bytes()).ok(), problem.model.answer(&input), "{}", input);
        }
    }

    #[test]
    fn white_space_and_a_bom_change_nothing(seed: u64, around in "[ \t\r\n]{0,4}", end in "[ \t]{0,2}(\r\n|\n|\n\n|\r)") {
        for problem in PROBLEMS {
            let input = nth_input(problem.model, seed, 10);
            let saved = format!("\u{FEFF}{around}{}{around}", input.trim_end().replace('\n', &end));
            prop_assert_eq!((problem.run)(saved.as_bytes()).unwrap(), (problem.run)(input.as_bytes()).unwrap());
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(3000))]

    #[test]
    fn any_bytes_give_an_answer_or_one_line(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        for problem in PROBLEMS {
            let message = (problem.run)(&bytes).err().unwrap_or_default();
            prop_assert!(!message.contains(char::is_control), "{message:?}");
        }
    }

    /// A damaged input is refused or, if it is still valid, answered as the model answers it.
    #[test]
    fn damaged_inputs_are_never_misread(seed: u64, at: prop::sample::Index, cut in 0..3_usize, patch in "[-0-9 \nx\u{e9}]{0,2}") {
        for problem in PROBLEMS {
            let mut input = nth_input(problem.model, seed, 2);
            let at = at.index(input.len());
            input.replace_range(at..input.len().min(at + cut), &patch);
            match ((problem.run)(input.as_bytes()), problem.model.answer(&input)) {
                (Ok(output), Some(answer)) => prop_assert_eq!(output, answer, "{}", input),
                (Ok(_), None) => prop_assert!(input.contains("-0") || problem.name == "rpg", "{input}"),
                (Err(message), _) => prop_assert!(!problem.model.allows(&input) && message.lines().count() == 1),
            }
        }
    }
}
