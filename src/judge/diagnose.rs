//! What is wrong with a program: the rules that it breaks, and any catalogued mistake that fits.

use super::cases::{self, Case};
use super::{Judge, Outcome, Verdict, matching};
use crate::problem::Problem;
use crate::problem::examination::{Ending, Examinee, Finding, Pace, Reply};
use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;
use std::time::Duration;

/// The examination ends once its runs have taken this long, or those that stalled have.
const TIME_FOR_RUNS: Duration = Duration::from_secs(60);
const TIME_FOR_STALLS: Duration = Duration::from_secs(5);
/// A program that is known to stall gets this for a tiny input, on top of its usual time.
const BRIEF: Duration = Duration::from_millis(300);

#[derive(Default, Serialize)]
pub struct Diagnosis {
    /// The mistakes that show in the outputs and that none contradicts.
    pub matches: Vec<Match>,
    /// Whether the program printed their very outputs, on further inputs too.
    pub reproduced: bool,
    /// The earliest part of the work that is wrong.
    pub stage: Option<&'static str>,
    /// `summary` and the rules, in sentences.
    pub text: String,
    pub rules: Vec<Finding>,
    /// The sentences on everything but the rules.
    #[serde(skip)]
    pub summary: Vec<String>,
}

#[derive(Serialize)]
pub struct Match {
    pub id: &'static str,
    pub mistake: &'static str,
    pub rule: &'static str,
}

/// Examines a program that has failed. `cases` are runs that it has made; `leads` are more, which
/// are kept out of the matching if there is other evidence, lest a second fault hide the first.
pub fn of_program(
    problem: &'static Problem,
    judge: &Judge,
    cases: &[Outcome],
    leads: &[Outcome],
    tick: &dyn Fn(),
) -> Result<Diagnosis> {
    let outcomes = || cases.iter().chain(leads);
    // Our own answer decides, as a folder of cases may have wrong ones, or another problem's.
    let is_at_fault = |outcome: &Outcome| {
        let ours = (problem.run)(&outcome.case.input);
        let printed =
            |ours: String| outcome.verdict == Verdict::WrongAnswer && ours == outcome.output;
        outcome.failed() && ours.is_ok_and(|ours| !printed(ours))
    };
    if !outcomes().any(is_at_fault) {
        let summary = "no rule was examined: on no valid input does the program differ from ours";
        return Ok(Diagnosis {
            text: summary.into(),
            summary: vec![summary.into()],
            ..Diagnosis::default()
        });
    }

    let mut clock = Clock::new(outcomes());
    let affordable_runs = clock.affordable_runs();
    let mut run = |input: &str, answer: &str, pace: Pace| {
        tick();
        clock.run(judge, input, answer, pace)
    };
    let mut program = Examinee::new(problem, &mut run);
    program.affordable_runs = affordable_runs;
    for (input, reply) in replies(problem, cases) {
        program.record(&input, reply)?;
    }
    examine(&mut program, replies(problem, leads).collect())
}

/// Runs the built-in cases that are left, then matches mistakes and examines the rules.
pub fn examine(program: &mut Examinee, leads: Vec<(String, Reply)>) -> Result<Diagnosis> {
    let has_stalled = |program: &Examinee| {
        let mut replies = program.trials().iter().map(|trial| &trial.reply);
        replies.any(|reply| reply.ending == Ending::Stalled)
    };
    for case in cases::built_in(program.problem)? {
        // The time for stalls is better spent on inputs that each test one rule.
        if !has_stalled(program) {
            program.trial(&String::from_utf8_lossy(&case.input), Pace::Full)?;
        }
    }
    let record_leads = |program: &mut Examinee| -> Result<()> {
        let mut leads = leads.iter();
        leads.try_for_each(|(input, reply)| program.record(input, reply.clone()))
    };
    if program.trials().iter().all(|trial| trial.passed()) {
        record_leads(program)?;
    }
    let (mistakes, reproduced) = matching::matches(program)?;
    record_leads(program)?;
    let mut rules = program.problem.model.examine(program)?;
    // One mistake may break several rules, as a wrong `chance` does. Mending the first mends all.
    let is_the_only_fault = |mistake| matching::explains_all(mistake, program.trials());
    if reproduced && mistakes.iter().any(is_the_only_fault) {
        rules.truncate(1);
    }

    let mut diagnosis = Diagnosis {
        reproduced,
        stage: rules.iter().find_map(|finding| finding.stage),
        rules,
        ..Diagnosis::default()
    };
    diagnosis
        .matches
        .extend(mistakes.iter().map(|mistake| Match {
            id: mistake.id,
            mistake: mistake.wrong,
            rule: mistake.rule,
        }));
    diagnosis.summary = summary(&diagnosis, program.was_cut_short);
    let broken = diagnosis.rules.iter().map(|finding| {
        let heading = format!("breaks rule `{}`: {}", finding.id, finding.rule);
        [&heading].into_iter().chain(&finding.notes).join(" ")
    });
    diagnosis.text = diagnosis.summary.iter().cloned().chain(broken).join("\n");
    Ok(diagnosis)
}

fn summary(diagnosis: &Diagnosis, was_cut_short: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let word = if diagnosis.reproduced {
        "matches"
    } else {
        "possibly"
    };
    for found in &diagnosis.matches {
        lines.push(format!(
            "{word}: {}; the rule is {}",
            found.mistake, found.rule
        ));
    }
    if diagnosis.matches.len() > 1 {
        lines.push("the inputs that were run cannot tell these apart".into());
    }
    if !diagnosis.matches.is_empty() && !diagnosis.reproduced {
        lines.push("this is a guess: it fits the failures, but so might another fault".into());
    }
    if diagnosis.matches.is_empty() && diagnosis.rules.is_empty() {
        lines.push(
            "no known mistake explains the failures, and no one rule was seen to fail".into(),
        );
    }
    if was_cut_short {
        lines.push("the examination ran out of time, so more rules may be broken".into());
    }
    lines
}

/// The runs on inputs that the statement allows.
fn replies(problem: &Problem, outcomes: &[Outcome]) -> impl Iterator<Item = (String, Reply)> {
    outcomes.iter().filter_map(|outcome| {
        let input = String::from_utf8_lossy(&outcome.case.input);
        let is_allowed = problem.model.allows(&input);
        is_allowed.then(|| (input.into(), reply(outcome)))
    })
}

fn reply(outcome: &Outcome) -> Reply {
    let ending = match outcome.verdict {
        Verdict::Accepted | Verdict::WrongAnswer => Ending::Exited,
        Verdict::RuntimeError => Ending::Crashed,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => Ending::Stalled,
    };
    let mut remark = outcome.remark();
    let last_words = outcome
        .stderr_tail
        .lines()
        .rfind(|line| !line.trim().is_empty());
    if let Some(words) = last_words.filter(|_| ending == Ending::Crashed) {
        remark += &format!(", after {:?} on stderr", words.trim());
    }
    Reply {
        ending,
        output: outcome.output.clone(),
        remark,
    }
}

/// Keeps an examination short, even of a program that is slow or hangs.
struct Clock {
    /// The median time of the runs that ended by themselves.
    usual: Option<Duration>,
    is_known_to_stall: bool,
    spent: Duration,
    spent_on_stalls: Duration,
}

impl Clock {
    fn new<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Clock {
        let (stalled, ended): (Vec<_>, Vec<_>) =
            outcomes.partition(|outcome| reply(outcome).ending == Ending::Stalled);
        let times = ended.iter().map(|outcome| outcome.usage.time);
        Clock {
            usual: times.sorted().nth(ended.len() / 2),
            is_known_to_stall: !stalled.is_empty(),
            spent: Duration::ZERO,
            spent_on_stalls: Duration::ZERO,
        }
    }

    /// With no run that ended to go by, there is no limit but the time for stalls.
    fn affordable_runs(&self) -> usize {
        let runs = |usual: Duration| TIME_FOR_RUNS.div_duration_f64(usual) as usize;
        self.usual.map_or(usize::MAX, runs)
    }

    fn run(
        &mut self,
        judge: &Judge,
        input: &str,
        answer: &str,
        pace: Pace,
    ) -> Result<Option<Reply>> {
        if self.spent >= TIME_FOR_RUNS || self.spent_on_stalls >= TIME_FOR_STALLS {
            return Ok(None);
        }
        let mut limit = Duration::from_secs_f64(judge.limits.seconds);
        if pace == Pace::Brief && self.is_known_to_stall {
            limit = limit.min(BRIEF + 4 * self.usual.unwrap_or(BRIEF));
        }
        let case = Case {
            name: "a probe".into(),
            input: input.into(),
            answer: answer.into(),
        };
        let outcome = judge.judge_within(case, limit)?;
        let mut reply = reply(&outcome);
        self.spent += outcome.usage.time;
        if reply.ending == Ending::Stalled {
            self.is_known_to_stall = true;
            self.spent_on_stalls += outcome.usage.time;
        }
        if outcome.verdict == Verdict::TimeLimit {
            reply.remark = format!("it is still running after {:.1} s", limit.as_secs_f64());
        }
        Ok(Some(reply))
    }
}
