//! A program that has passed, run again and again to be timed. The judge's watch on it would be timed
//! too, so it is only kept from hanging.

use crate::files::data::Data;
use crate::files::temporary;
use crate::run::{self, signals};
use crate::trial::solution::Solution;
use anyhow::{Result, bail, ensure};
use shared_child::SharedChild;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A run that lasts this much longer than its time limit has hung, however busy the machine is.
const OVERTIME: Duration = Duration::from_secs(10);
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub struct Repeat {
    program: PathBuf,
    input: Data,
    longest: Duration,
    stack: Option<u64>,
    variables: BTreeMap<String, String>,
    folder: TempDir,
}

impl Repeat {
    pub fn new(program: &Path, input: &Data) -> Result<Repeat> {
        Ok(Repeat {
            program: program.into(),
            input: input.clone(),
            longest: OVERTIME,
            stack: None,
            variables: BTreeMap::new(),
            folder: temporary::folder()?,
        })
    }

    /// With the stack and the variables that it has in the tests.
    pub fn of(solution: &Solution, input: &Data) -> Result<Repeat> {
        Ok(Repeat {
            longest: solution.rules.limits.time + OVERTIME,
            stack: solution.rules.limits.stack,
            variables: solution.settings().variables.clone(),
            ..Repeat::new(&solution.program, input)?
        })
    }

    /// Of one run.
    pub fn time(&self) -> Result<Duration> {
        let start = Instant::now();
        self.run(1).map(|()| start.elapsed())
    }

    pub fn run(&self, times: usize) -> Result<()> {
        run::limit_own_stack(self.stack);
        for _ in 0..times {
            let mut command = Command::new(&self.program);
            command.envs(&self.variables).current_dir(&self.folder);
            command.stdout(Stdio::null()).stderr(Stdio::null());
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
