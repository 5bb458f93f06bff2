//! What the tests of the pasted files and of the lab share.
//!
//! Every wait here has a deadline, so that a program that hangs fails its test.

use std::fs;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// Far longer than anything here takes, even on a busy machine.
pub const DEADLINE: Duration = Duration::from_secs(120);
/// A program that prints for ever finds its pipe closed after this much.
const MAX_OUTPUT: u64 = 64 << 20;

pub use crate::package::root;

/// A problem's pasted file, built.
pub fn binary(problem: &str) -> PathBuf {
    let built = crate::package::Problem::named(problem).and_then(|problem| problem.build());
    built.unwrap_or_else(|error| panic!("{error:#}"))
}

/// The `.in` files of a folder, in order.
pub fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    let mut inputs: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|e| e == "in"))
        .collect();
    assert!(!inputs.is_empty(), "no case in {}", folder.display());
    inputs.sort();
    inputs
}

fn snapshot_of(problem: &str, case: &str) -> PathBuf {
    let name = format!("{problem}__{}.snap", case.replace('/', "__"));
    root().join("tests/cases/snapshots").join(name)
}

/// The name and path of each input of a problem that has a snapshot. Those are saved as a judge
/// saves them, unless their name says otherwise; a pair that was dropped in may be in any form.
pub fn our_cases(problem: &str) -> Vec<(String, PathBuf)> {
    let named = |path: PathBuf| (path.file_stem().unwrap().display().to_string(), path);
    inputs_in(&root().join("cases").join(problem))
        .into_iter()
        .map(named)
        .filter(|(name, path)| snapshot_of(problem, name).exists() && is_ours(name, path))
        .collect()
}

fn is_ours(name: &str, path: &Path) -> bool {
    must_be_refused(name) || path.with_extension("out").exists()
}

pub fn must_be_refused(case: &str) -> bool {
    case.starts_with("bad-") || case.starts_with("stuck-")
}

/// The `.out` beside an input, if there is one.
pub fn answer(input: &Path) -> Option<String> {
    fs::read_to_string(input.with_extension("out")).ok()
}

/// Whether the condition came true in time.
#[must_use]
pub fn wait_until(deadline: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > deadline {
            return false;
        }
        thread::sleep(Duration::from_micros(200).max(start.elapsed() / 20));
    }
    true
}

/// The result of work that could block for ever.
pub fn in_time<T: Send + 'static>(what: &str, work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    let result = receiver.recv_timeout(DEADLINE);
    result.unwrap_or_else(|error| panic!("{what}: {error}"))
}

fn drain(pipe: Option<impl Read + Send + 'static>) -> thread::JoinHandle<Vec<u8>> {
    thread::spawn(|| {
        let mut bytes = Vec::new();
        if let Some(pipe) = pipe {
            pipe.take(MAX_OUTPUT).read_to_end(&mut bytes).unwrap();
        }
        bytes
    })
}

/// What a child printed to its pipes; `None` if it had to be killed.
pub fn finish_within(mut child: Child, deadline: Duration) -> Option<Output> {
    let (stdout, stderr) = (drain(child.stdout.take()), drain(child.stderr.take()));
    let ended = wait_until(deadline, || {
        child.try_wait().unwrap().is_some() && stdout.is_finished() && stderr.is_finished()
    });
    if !ended {
        child.kill().unwrap();
    }
    let status = child.wait().unwrap();
    ended.then(|| Output {
        status,
        stdout: stdout.join().unwrap(),
        stderr: stderr.join().unwrap(),
    })
}

#[track_caller]
pub fn finish(child: Child) -> Output {
    finish_within(child, DEADLINE).expect("the program never ended")
}

/// A command whose output is captured, unless it is sent elsewhere later.
pub fn command(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn start(command: &mut Command, input: &[u8]) -> Child {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    let child = command.stdin(file).spawn();
    child.unwrap_or_else(|error| panic!("{command:?}: {error}"))
}

pub fn run(command: &mut Command, input: &[u8]) -> Output {
    let output = finish_within(start(command, input), DEADLINE);
    output.unwrap_or_else(|| panic!("{command:?} never ended"))
}

pub fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

/// The message of a refusal, once it is seen to be one: exit status 1, no output, and a last line
/// on stderr that names the error. Debug lines may come before it.
#[track_caller]
pub fn refusal<'a>(output: &'a Output, case: &str) -> &'a str {
    let message = text(&output.stderr).lines().last().unwrap_or("");
    let is_refused = output.status.code() == Some(1)
        && output.stdout.is_empty()
        && message.starts_with("error: ");
    assert!(is_refused, "{case} is not refused: {output:?}");
    message
}

/// So many rounds of a random test, times the factor in `THOROUGH` if that is set.
pub fn rounds(quick: u32) -> u32 {
    let factor = std::env::var("THOROUGH").map_or(1, |factor| factor.parse().unwrap());
    quick * factor
}

/// The name and input of each case of a problem whose name starts with `prefix`.
pub fn cases(problem: &str, prefix: &str) -> Vec<(String, Vec<u8>)> {
    let folder = root().join("cases").join(problem);
    let case = |entry: fs::DirEntry| {
        let name = entry.file_name().to_str()?.strip_suffix(".in")?.to_string();
        name.starts_with(prefix)
            .then(|| (name, fs::read(entry.path()).unwrap()))
    };
    let mut cases: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .flatten()
        .filter_map(case)
        .collect();
    cases.sort();
    cases
}
