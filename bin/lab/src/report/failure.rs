//! A failed case and a diagnosis, as `judge` and `stress` both show them.

use super::diagnosis::{Diagnosis, Finding};
use crate::judging::Outcome;
use crate::report::terminal::{BAD, STRONG, WIDTH, wrapped};
use itertools::Itertools;
use judge::report::failure::{Texts, evidence};
use judge::text::clipped;
use judge::text::crash::uncaught_error;
use judge::text::excerpt::Screen;

/// Without --verbose, a whole report has no more lines than this.
pub const SCREEN: usize = 50;
const INDENT: &str = "    ";
/// The lines of each output that are shown on one screen: as many as fit, within these bounds. The
/// fewest hold a room of a map.
const FEWEST_ROWS: usize = 5;
const MOST_ROWS: usize = 13;

fn strong(text: &str) -> Vec<String> {
    let styled = |line: &String| format!("{STRONG}{line}{STRONG:#}");
    wrapped(text, "").iter().map(styled).collect()
}

/// Nothing for an empty text. A long line is wrapped, as its point may lie at its end.
fn block(title: &str, text: &str) -> Vec<String> {
    let title = (!text.is_empty()).then(|| format!("  {title}:"));
    let lines = text.lines().flat_map(|line| wrapped(line, INDENT));
    title.into_iter().chain(lines).collect()
}

fn screen_of(rows: usize) -> Screen {
    Screen {
        width: WIDTH - INDENT.len(),
        rows,
        whole: rows,
    }
}

/// The lines that are left. The parts of a report take them in the order of their importance, and
/// each is shown whole or not at all.
struct Space(usize);

impl Space {
    fn is_ample(&self) -> bool {
        self.0 > SCREEN
    }

    fn for_part(&mut self, part: Vec<String>) -> Vec<String> {
        let left = self.0.checked_sub(part.len());
        self.0 = left.unwrap_or(self.0);
        left.map_or_else(Vec::new, |_| part)
    }

    /// The sizes in which to try a part, from the largest down to so many rows.
    fn screens(&self, fewest_rows: usize) -> impl Iterator<Item = Screen> + use<> {
        let all = self.is_ample().then_some(usize::MAX / 2).into_iter();
        all.chain((fewest_rows..=MOST_ROWS).rev()).map(screen_of)
    }

    /// It leaves so many lines for later parts, if it can.
    fn for_outputs(&mut self, expected: &str, output: &str, spare: usize) -> Vec<String> {
        let shown = |screen: Screen| {
            let lines = screen.side_by_side(expected.as_bytes(), output.as_bytes());
            let lines = lines
                .iter()
                .flat_map(|line| fitted(&format!("{INDENT}{line}")));
            ["  difference:".into()]
                .into_iter()
                .chain(lines)
                .collect::<Vec<_>>()
        };
        let mut forms = self.screens(FEWEST_ROWS).map(shown);
        let fitting = forms.find(|form| form.len() + spare <= self.0);
        self.for_part(fitting.unwrap_or_else(|| shown(screen_of(FEWEST_ROWS))))
    }
}

/// The failed cases and the diagnosis, in at most so many lines. On one screen a finding stands for
/// all cases, and only one pair of outputs is shown.
pub fn details(failures: &[&Outcome], found: Option<&Diagnosis>, lines: usize) -> Vec<String> {
    let space = &mut Space(lines);
    let end = found.map_or_else(Vec::new, |found| diagnosis(found, space));
    if !space.is_ample() && found.is_some_and(|found| found.findings().count() > 0) {
        return end;
    }
    let cases = failures.iter().flat_map(|outcome| case(outcome, space));
    cases.chain(end).collect()
}

/// As much of the judge's evidence as fits.
fn case(outcome: &Outcome, space: &mut Space) -> Vec<String> {
    let Outcome {
        case,
        verdict,
        cause,
        ..
    } = outcome;
    let heading = strong(&format!("{verdict} on {}: {cause}", case.name));
    let heading = space.for_part([vec![String::new()], heading].concat());
    let error = uncaught_error(&outcome.stderr).filter(|_| !space.is_ample());
    let stderr = if error.is_some() { "" } else { &outcome.stderr };
    let error = space.for_part(block("error", &error.unwrap_or_default()));
    let texts = Texts {
        input: &case.input,
        answer: &case.answer,
        output: outcome.output.as_bytes(),
        stderr: stderr.as_bytes(),
    };
    let shown = |screen: Screen| -> Vec<String> {
        let lines = evidence(&cause.verdict, &texts, screen).into_iter();
        lines
            .flat_map(|line| fitted(&format!("  {line}")))
            .collect()
    };
    let mut forms = space.screens(1).map(shown);
    let fitting = forms.find(|form| form.len() <= space.0);
    [heading, space.for_part(fitting.unwrap_or_default()), error].concat()
}

/// A line that marks a difference is coloured, and a long one is wrapped.
fn fitted(line: &str) -> Vec<String> {
    let line = line.trim_end();
    if line.chars().count() > WIDTH {
        wrapped(line.trim_start(), INDENT)
    } else if line.trim_start().starts_with('>') {
        vec![format!("{BAD}{line}{BAD:#}")]
    } else {
        vec![line.into()]
    }
}

/// On one screen, the first finding in full and the others a line each.
fn diagnosis(diagnosis: &Diagnosis, space: &mut Space) -> Vec<String> {
    let in_full = if space.is_ample() { usize::MAX } else { 1 };
    let mut end = vec![String::new()];
    let others = diagnosis.findings().skip(in_full);
    end.extend(others.map(|one| clipped(&format!("also {}", one.heading()), WIDTH)));
    // A guess is not worth a place on the one screen.
    let guesses = diagnosis.guesses.iter().filter(|_| space.is_ample());
    let summary = diagnosis.summary.iter().chain(guesses);
    end.extend(summary.flat_map(|line| strong(line)));
    let ids = diagnosis.rules.iter().map(|finding| finding.id).join(", ");
    if !ids.is_empty() {
        end.extend(strong(&format!("broken rules: {ids}")));
    }
    let end = space.for_part(end);
    let findings = diagnosis.findings().take(in_full);
    let findings = findings.flat_map(|one| finding(one, space));
    findings.chain(end).collect()
}

fn finding(finding: &Finding, space: &mut Space) -> Vec<String> {
    let mut heading = [vec![String::new()], strong(&finding.heading())].concat();
    heading.extend(finding.notes.iter().flat_map(|note| wrapped(note, "  ")));
    heading.truncate(space.0 / 2);
    let heading = space.for_part(heading);
    let mut commands = vec![format!("  run it: {}", finding.reproduce)];
    // A command that spells out a long input is too much to show twice.
    if space.is_ample() || finding.command.len() < 2 * WIDTH {
        commands.push(format!("  more: {}", finding.command));
    }
    let commands = space.for_part(commands);

    let story = if space.is_ample() {
        &finding.walk_through
    } else {
        &finding.brief_walk_through
    };
    let (input, story) = (block("input", &finding.input), block("walk-through", story));
    let pass = block(
        "it passes this similar input, where the rule does not come up",
        finding.like_input.as_deref().unwrap_or(""),
    );
    let (expected, output) = (&finding.expected, &finding.output);
    let outputs = (!output.is_empty() && output != expected)
        .then(|| space.for_outputs(expected, output, input.len() + pass.len() + story.len()));
    let [input, pass, story] = [input, pass, story].map(|part| space.for_part(part));
    let outputs = outputs.unwrap_or_default();
    [heading, input, outputs, story, pass, commands].concat()
}
