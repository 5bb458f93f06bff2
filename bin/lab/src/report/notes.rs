//! What else a finding's runs show, in sentences.

use super::trace;
use crate::diagnosis::finding::Note;
use crate::diagnosis::subject::{Ending, Trial};
use itertools::Itertools;
use judge::text::clipped;

pub fn ending(Trial { reply, .. }: &Trial) -> String {
    let cause = match &reply.cause {
        None if reply.ending == Ending::Flooded => Some("far too much output".into()),
        cause => cause.as_ref().map(ToString::to_string),
    };
    cause.iter().chain(&reply.error).join("; ")
}

pub fn note(note: &Note, failure: &Trial) -> String {
    let result = |trial: &Trial| match trial.answer.as_deref() {
        _ if trial.is_right() => "the right answer".into(),
        Some(answer) if answer.lines().count() == 1 => clipped(answer.trim(), 20),
        Some(_) => "a wrong output".into(),
        None => format!("no answer ({})", ending(trial)),
    };
    let text = match *note {
        Note::AnotherRun(ref other) => &format!(
            "On this input one run gave {}, and a different one {}.",
            result(failure),
            result(other)
        ),
        Note::AnswerInAnotherForm => {
            "The right answer is there, but in another form or among other text."
        }
        Note::NoAnswer => {
            "The right answer cannot be made out in its output, so no rule was looked into."
        }
        Note::SameForEveryInput => {
            "It prints the same for every input. Check that it reads the input, and then the \
             first step that it takes."
        }
        Note::RightBeforeTheCrash => {
            "It prints the right answer first. Check what `main` returns, and any write past \
             the end of an array."
        }
        Note::Share(failed, tried) => {
            &format!("It goes wrong in this way on {failed} of {tried} inputs.")
        }
        Note::HangsOnSmallInputs(true) => "This input is small, so it looks like an endless loop.",
        Note::HangsOnSmallInputs(false) => {
            "No small input hung, so it is too slow, or loops only on large ones."
        }
        Note::Step(failed, tried, 0) => {
            &format!("It is wrong on {failed} of {tried} inputs of the simplest kind.")
        }
        Note::Step(failed, tried, simpler) => &format!(
            "It is wrong on {failed} of {tried} inputs of this kind, and right on {simpler} \
             simpler ones."
        ),
        Note::WavesAndPairsFail => {
            "It fails games that need only a wave, and games that need only the pairs. Check \
             what all rounds share: the order of the spiral, closing up, how runs are found, and \
             that no step is skipped."
        }
        Note::RightAfterAnotherShot => {
            "It is right when another shot leaves the same line. So check closing up, and that \
             nothing else happens between the start of the round and its first wave."
        }
        Note::NeedsSeveralRounds => {
            "It is right on the simple games of one round. Check the whole line that \
             the pairs leave, and anything else that one round hands to the next."
        }
        Note::OnlyN(n) => &format!("All of those have N = {n}."),
        Note::Draws(draws, first, last) => &format!(
            "Each of those maps is just what {} too {} gives, made between the steps \"{}\" and \
             \"{}\" or in one of them.",
            ["one draw", "two draws", "three draws"][draws.unsigned_abs() - 1],
            if draws > 0 { "many" } else { "few" },
            trace::name(first),
            trace::name(last)
        ),
        Note::FirstWrongStep => {
            "This is the first step whose result differs. A wrong draw or a wrong `special` \
             just before it would show here too."
        }
        Note::Verdicts(missed_wins, false_wins) => &format!(
            "The rooms are right. Wins that it misses: {missed_wins}. Lost games that it calls \
             CLEAR: {false_wins}."
        ),
    };
    text.into()
}
