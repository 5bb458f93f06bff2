//! A program that has passed, run again and again to be timed. The judge's watch on it would be timed
//! too, so it is only kept from hanging.

use crate::files::data::Data;
use crate::files::temporary;
use crate::run::{self, signals};
use crate::trial::solution::Solution;
use anyhow::{Result, bail, ensure};
use shared_child::SharedChild;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A run that lasts this much longer than its time limit has hung, however busy the machine is.
const OVERTIME: Duration = Duration::from_secs(10);
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub struct Repeat {
    command: Command,
    input: Data,
    longest: Duration,
    stack: Option<u64>,
    _folder: TempDir,
}

impl Repeat {
    pub fn new(program: &Path, input: &Data) -> Result<Repeat> {
        let (mut command, folder) = (Command::new(program), temporary::folder()?);
        command.current_dir(&folder);
        Ok(Repeat {
            command,
            input: input.clone(),
            longest: OVERTIME,
            stack: None,
            _folder: folder,
        })
    }

    /// With the stack and the variables that it has in the tests.
    pub fn of(solution: &Solution, input: &Data) -> Result<Repeat> {
        let mut repeat = Repeat::new(&solution.program, input)?;
        repeat.command.envs(&solution.settings().variables);
        repeat.longest += solution.rules.limits.time;
        repeat.stack = solution.rules.limits.stack;
        Ok(repeat)
    }

    /// Of one run.
    pub fn time(&self) -> Result<Duration> {
        let start = Instant::now();
        self.run(1).map(|()| start.elapsed())
    }

    pub fn run(&self, times: usize) -> Result<()> {
        run::limit_own_stack(self.stack);
        let mut command = run::copy_of(&self.command);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        for _ in 0..times {
            let deadline = Instant::now() + self.longest;
            let status = run_until(command.stdin(self.input.open()?), deadline)?;
            if !status.success() {
                signals::check_for_end()?;
                ensure!(Instant::now() < deadline, "it has passed, and now hangs");
                bail!("it has passed, and now ends with {status}");
            }
        }
        Ok(())
    }
}

/// One thread, which mostly sleeps, kills the program at its deadline. Only one is timed at once.
fn run_until(command: &mut Command, deadline: Instant) -> Result<ExitStatus> {
    static LATEST: Mutex<Option<(Arc<SharedChild>, Instant)>> = Mutex::new(None);
    static WATCH: Once = Once::new();
    let latest = || LATEST.lock().expect("no holder panics");
    WATCH.call_once(|| {
        thread::spawn(move || {
            loop {
                thread::sleep(LOOK_EVERY);
                if let Some((child, _)) = latest().take_if(|(_, end)| *end <= Instant::now()) {
                    let _ = child.kill();
                }
            }
        });
    });
    let child = Arc::new(SharedChild::spawn(command)?);
    *latest() = Some((child.clone(), deadline));
    Ok(child.wait()?)
}
