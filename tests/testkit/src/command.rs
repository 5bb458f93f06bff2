//! Running a command in a test. Every wait has a deadline, so a program that hangs fails its test.

use judge::files::data::Data;
use std::ffi::OsStr;
use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Far longer than anything here takes, even on a busy machine.
pub const DEADLINE: Duration = Duration::from_secs(120);
const BUILD_DEADLINE: Duration = Duration::from_secs(1800);
/// A program that prints for ever finds its pipe closed after this much.
const MAX_OUTPUT: u64 = 64 << 20;

/// The arguments are split at spaces. It has no input, and its output is captured.
pub fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub trait Check {
    fn input(&mut self, input: impl AsRef<[u8]>) -> &mut Self;

    fn ran(&mut self) -> Ran;

    /// As `ran`, for a command that may have much to build first.
    fn built(&mut self) -> Ran;

    /// Runs it, and asserts its exit status.
    #[track_caller]
    fn exits(&mut self, status: i32) -> Ran {
        self.ran().exited(status)
    }
}

impl Check for Command {
    fn input(&mut self, input: impl AsRef<[u8]>) -> &mut Command {
        self.stdin(Data::of(input).unwrap().open().unwrap())
    }

    fn ran(&mut self) -> Ran {
        let name = format!("{self:?}");
        Ran::of(self.spawn().expect(&name), name, DEADLINE)
    }

    fn built(&mut self) -> Ran {
        let name = format!("{self:?}");
        Ran::of(self.spawn().expect(&name), name, BUILD_DEADLINE)
    }
}

pub fn finish(child: Child) -> Ran {
    Ran::of(child, "the program".into(), DEADLINE)
}

/// A command that has ended.
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    name: String,
}

impl Ran {
    fn of(mut child: Child, name: String, deadline: Duration) -> Ran {
        let pipes = [drain(child.stdout.take()), drain(child.stderr.take())];
        let has_ended = holds_within(deadline, || {
            child.try_wait().unwrap().is_some() && pipes.iter().all(JoinHandle::is_finished)
        });
        child.kill().unwrap();
        let code = child.wait().unwrap().code();
        assert!(has_ended, "{name} never ended");
        let [stdout, stderr] = pipes.map(|pipe| pipe.join().unwrap());
        Ran {
            code,
            stdout,
            stderr,
            name,
        }
    }

    /// Both streams.
    pub fn text(&self) -> String {
        format!("{}{}", self.stderr, self.stdout)
    }

    /// Unless it holds, the test fails, and shows all that was printed.
    #[track_caller]
    pub fn check(&self, holds: bool, what: &str) {
        let Ran { name, code, .. } = self;
        let text = self.text();
        assert!(holds, "{what}\n{name} ended with {code:?}:\n{text:.20000}");
    }

    #[track_caller]
    pub fn exited(self, status: i32) -> Ran {
        self.check(self.code == Some(status), &format!("not status {status}"));
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Ran {
        self.check(self.text().contains(part), &format!("{part:?} is missing"));
        self
    }

    #[track_caller]
    pub fn lacks(self, part: &str) -> Ran {
        self.check(!self.text().contains(part), &format!("{part:?} is there"));
        self
    }

    /// The rest of the line of stdout that follows the last of these words.
    pub fn after(&self, words: &str) -> &str {
        let (_, rest) = self.stdout.rsplit_once(words).expect(&self.stdout);
        rest.lines().next().unwrap().trim()
    }
}

fn drain(pipe: Option<impl Read + Send + 'static>) -> JoinHandle<String> {
    thread::spawn(|| {
        let mut text = String::new();
        if let Some(pipe) = pipe {
            pipe.take(MAX_OUTPUT).read_to_string(&mut text).unwrap();
        }
        text
    })
}

pub fn holds_within(deadline: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > deadline {
            return false;
        }
        thread::sleep(Duration::from_micros(200).max(start.elapsed() / 20));
    }
    true
}

#[track_caller]
pub fn wait_until(condition: impl FnMut() -> bool) {
    assert!(holds_within(DEADLINE, condition), "it never came about");
}

/// The result of work that could block for ever.
pub fn in_time<T: Send + 'static>(what: &str, work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    let result = receiver.recv_timeout(DEADLINE);
    result.unwrap_or_else(|error| panic!("{what}: {error}"))
}
