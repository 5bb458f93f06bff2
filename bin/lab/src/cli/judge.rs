//! `isaac-lab judge` and `isaac-lab cases`.

use super::args;
use crate::judging::session::{Row, Session};
use crate::judging::{Outcome, Submission, cases, suite::Suite};
use crate::report::diagnosis::Diagnosis;
use crate::report::judge::{line, overview};
use crate::report::terminal::{print_lines, progress};
use crate::report::{failure, json};
use anyhow::Result;
use itertools::Itertools;
use judge::text::printable;
use judge::verdict::Code;

pub fn run(args: &args::Judge) -> Result<bool> {
    let (problem, verbose) = (args.program.problem, args.program.verbose);
    let suite = Suite::new(problem, args.cases.as_deref(), &args.case)?;
    let submission = args.program.submission()?;
    let print = |lines: &[String]| print_lines(if args.json { &[] } else { lines });
    print(&[format!("limits: {}", submission.limits)])?;

    let bar = progress("cases", Some(suite.sources.len() as u64));
    let mut cases_in_json = args.json.then(json::Cases::new).transpose()?;
    let mut report = Session::run(&submission, &suite, args.all, |outcome| {
        bar.inc(1);
        if let Some(cases) = &mut cases_in_json {
            cases.add(outcome)?;
        }
        bar.suspend(|| print(verbose.then(|| line(&Row::of(outcome))).as_slice()))
    })?;
    drop(bar);
    let overview = overview(&report, &suite, verbose);
    let shown = print(&overview);

    let is_wanted = report.failures().count() > 0 && shown.is_ok();
    let diagnosis = match report.interruption.take() {
        Some(interruption) => Err(interruption),
        None if is_wanted => diagnose(&args.program, &submission, &report.outcomes),
        None => Ok(None),
    };

    // Whatever has stopped the work, the verdicts are shown, and it still decides the exit status.
    let known = diagnosis.as_ref().ok().and_then(Option::as_ref);
    let details = if let Some(cases) = cases_in_json {
        cases.print(&submission, &suite, &report, &diagnosis)
    } else {
        let failures = report.outcomes.iter().filter(|outcome| outcome.failed());
        let failures = failures.unique_by(|outcome| outcome.verdict).collect_vec();
        let lines = args.program.lines_left(1 + overview.len());
        print_lines(&failure::details(&failures, known, lines))
    };
    diagnosis.and(shown).and(details)?;
    Ok(report.verdict() == Some(Code::Accepted))
}

pub fn export(args: &args::Cases) -> Result<()> {
    let (written, already_there) = cases::export(args.problem, &args.folder)?;
    let folder = printable(&args.folder.to_string_lossy());
    let mut line = format!("wrote {written} cases to {folder}");
    if already_there > 0 {
        line += &format!("; {already_there} were there already");
    }
    print_lines(&[line])
}

/// Unless the user wants none.
pub fn diagnose(
    program: &args::Judged,
    submission: &Submission,
    outcomes: &[Outcome],
) -> Result<Option<Diagnosis>> {
    if program.no_diagnosis {
        return Ok(None);
    }
    let bar = progress("runs to find the bug", None);
    let found = crate::diagnosis::of_program(submission, outcomes, &|| bar.inc(1))?;
    Diagnosis::new(program.problem.name, &found, &submission.command_line).map(Some)
}
