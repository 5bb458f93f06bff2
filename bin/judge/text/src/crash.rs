//! What a program's stderr says about its death.

/// How Python, Java, Node, C++, Rust and Go begin to report an error that nothing has caught.
const OPENINGS: [&str; 10] = [
    "Traceback (most recent call last)",
    "Exception in thread ",
    "Node.js v",
    "terminate called",
    "panicked at ",
    "panic: ",
    "Unhandled exception",
    // Python has no heading for a script that it cannot read.
    "  File \"",
    "SyntaxError: ",
    ": can't open file ",
];
/// What the frames of those languages' own libraries hold.
const LIBRARIES: [&str; 6] = [
    "/lib/python",
    "at java.",
    "at jdk.",
    "at kotlin.",
    "node:",
    "<frozen",
];

/// Whether some thread has died of an error. The program may still have exited with any status.
pub fn is_reported(stderr: &str) -> bool {
    OPENINGS.iter().any(|mark| stderr.contains(mark))
}

/// The error, and the nearest line of the program's own if a stack is shown.
pub fn uncaught_error(stderr: &str) -> Option<String> {
    let opening = OPENINGS.into_iter().find(|mark| stderr.contains(mark))?;
    let lines: Vec<&str> = stderr.lines().map(str::trim).collect();
    let is_frame = |line: &str| line.starts_with("at ") || line.starts_with("File \"");
    let is_own = |line: &&&str| is_frame(line) && !LIBRARIES.iter().any(|mark| line.contains(mark));
    let Some(last_frame) = lines.iter().rposition(|line| is_frame(line)) else {
        // With no stack, the report is a line or two.
        let report = lines.iter().skip_while(|line| !line.contains(opening));
        return Some(report.take(2).copied().collect::<Vec<_>>().join(" "));
    };
    let (error, frame) = if lines[last_frame].starts_with("File") {
        // Python prints the innermost frame last, and then the error.
        (stderr.trim().lines().last()?, lines.iter().rfind(is_own))
    } else {
        let error = lines[..last_frame]
            .iter()
            .rposition(|line| !is_frame(line))?;
        (lines[error], lines[error..].iter().find(is_own))
    };
    Some(frame.map_or(error.into(), |frame| format!("{error} ({frame})")))
}
