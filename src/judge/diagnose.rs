//! Matches what a program did against what each catalogued mistake would do.

use super::{Outcome, Verdict, normal_text};
use crate::reference::{Mistake, Model, Prediction, Stage};
use rayon::prelude::*;

/// What one case says about one mistake, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    Contradicts,
    Allows,
    /// The program failed where the mistake would, but how it fails cannot be foretold.
    Suggests,
    /// The program printed the very wrong output that the mistake gives.
    Reproduces,
}

pub struct Diagnosis {
    /// The mistakes that show in the outputs and that none contradicts.
    pub mistakes: Vec<Mistake>,
    /// Whether the program printed their very outputs, rather than just failing where they would.
    pub reproduced: bool,
    /// The earliest stage that any wrong answer gets wrong, and the first such case.
    pub stage: Option<(Stage, String)>,
    /// The cases that ran out of time or memory, and so say nothing for or against a mistake.
    pub unfinished: usize,
}

pub struct Diagnoser {
    model: &'static dyn Model,
    /// Each mistake that is still possible, with its best support so far.
    suspects: Vec<(Mistake, Support)>,
    stage: Option<(Stage, String)>,
    any_accepted: bool,
    unfinished: usize,
}

impl Diagnoser {
    /// Failures go first, as they rule out most mistakes at once.
    pub fn new(model: &'static dyn Model, outcomes: &[Outcome]) -> Diagnoser {
        let suspects = model
            .mistakes()
            .into_iter()
            .map(|mistake| (mistake, Support::Allows))
            .collect();
        let mut diagnoser = Diagnoser {
            model,
            suspects,
            stage: None,
            any_accepted: false,
            unfinished: 0,
        };
        for outcome in outcomes.iter().filter(|outcome| outcome.failed()) {
            diagnoser.observe(
                &outcome.case.name,
                &outcome.case.input,
                outcome.verdict,
                &outcome.output,
            );
        }
        diagnoser.drop_unsupported();
        for outcome in outcomes.iter().filter(|outcome| !outcome.failed()) {
            diagnoser.observe_accepted(&outcome.case.input, &outcome.output);
        }
        diagnoser
    }

    /// Only a failure can support a mistake, so after the last one the unsupported are out.
    fn drop_unsupported(&mut self) {
        self.suspects
            .retain(|&(_, support)| support > Support::Allows);
    }

    pub fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    pub fn observe_accepted(&mut self, input: &[u8], output: &str) {
        self.any_accepted = true;
        self.observe("", input, Verdict::Accepted, output);
    }

    fn observe(&mut self, name: &str, input: &[u8], verdict: Verdict, output: &str) {
        if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            self.unfinished += 1;
            return;
        }
        // The model's answer, not the case's: a folder of cases may have wrong ones.
        let input = String::from_utf8_lossy(input);
        let right = (verdict == Verdict::WrongAnswer)
            .then(|| self.model.answer(&input))
            .flatten();
        let verdict = if right.as_deref() == Some(output) {
            Verdict::Accepted
        } else {
            verdict
        };
        let stage = right
            .filter(|right| right != output)
            .and_then(|right| self.model.first_difference(&right, output));
        if let Some(stage) =
            stage.filter(|&stage| self.stage.as_ref().is_none_or(|(first, _)| stage < *first))
        {
            self.stage = Some((stage, name.to_string()));
        }
        let weigh = |(mistake, best): (Mistake, Support)| {
            let support = support((mistake.predict)(&input), verdict, output);
            (support != Support::Contradicts).then_some((mistake, best.max(support)))
        };
        self.suspects = std::mem::take(&mut self.suspects)
            .into_par_iter()
            .filter_map(weigh)
            .collect();
    }

    /// A program that fails everywhere suggests anything, so it has to reproduce a mistake to match it.
    pub fn finish(self) -> Diagnosis {
        let least = if self.any_accepted {
            Support::Suggests
        } else {
            Support::Reproduces
        };
        let best = self
            .suspects
            .iter()
            .map(|&(_, support)| support)
            .fold(least, Support::max);
        let mistakes = self
            .suspects
            .into_iter()
            .filter(|&(_, support)| support == best)
            .map(|(mistake, _)| mistake)
            .collect();
        Diagnosis {
            mistakes,
            reproduced: best == Support::Reproduces,
            stage: self.stage,
            unfinished: self.unfinished,
        }
    }
}

fn support(prediction: Option<Prediction>, verdict: Verdict, output: &str) -> Support {
    use Verdict::{Accepted, RuntimeError, WrongAnswer};
    let outline = |text: &str| {
        (
            text.lines().take(2).map(String::from).collect::<Vec<_>>(),
            text.lines().count(),
        )
    };
    match (prediction, verdict) {
        (None, Accepted) => Support::Allows,
        (Some(Prediction::Prints(text)), Accepted) if normal_text(text.as_bytes()) == output => {
            Support::Allows
        }
        (Some(Prediction::Prints(text)), WrongAnswer) if normal_text(text.as_bytes()) == output => {
            Support::Reproduces
        }
        (Some(Prediction::Garbles(text)), WrongAnswer) if outline(&text) == outline(output) => {
            Support::Reproduces
        }
        (Some(Prediction::Fails | Prediction::Breaks), WrongAnswer) => Support::Suggests,
        (Some(Prediction::Garbles(_) | Prediction::Fails | Prediction::Breaks), RuntimeError) => {
            Support::Suggests
        }
        (Some(Prediction::Breaks), _) => Support::Allows,
        _ => Support::Contradicts,
    }
}
