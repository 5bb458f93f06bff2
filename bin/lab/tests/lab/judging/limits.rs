//! Right programs pass: the limits that each language gets, and how time and memory are counted.

use super::{judge, one_case};
use crate::{Lab, lab_in};
use nix::libc;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::json;
use std::os::unix::process::CommandExt;
use testkit::{Check, Scratch};

#[test]
fn the_language_is_taken_from_the_command_and_gets_its_allowance() {
    let cases = one_case();
    cases.write("Learn Python 3/notes.md", "");
    for name in "python3.12,pypy3,java,kotlin,node,uv,Learn Python 3/a".split(',') {
        cases.link(name, "/bin/true");
    }
    cases.script("script", &format!("#!{}\n", cases.path("pypy3").display()));
    let judge = "judge rpg --cases . --json --no-diagnosis";
    // An underscore is a space within a word.
    for (arguments, language, seconds, megabytes) in [
        ("-- true", "native", 2.0, 128),
        ("-- ./python3.12 a.py", "python", 8.0, 288),
        ("-- env ./pypy3 a.py", "pypy", 8.0, 384),
        ("-- ./script", "pypy", 8.0, 384),
        ("-- sh -c ./pypy3_a.py", "pypy", 8.0, 384),
        ("-- ./uv run --with x a.py", "python", 8.0, 288),
        ("-- timeout 9 ./java Main", "java", 5.0, 272),
        ("-- true log.py", "native", 2.0, 128),
        ("-- sh -c true_log.py", "native", 2.0, 128),
        ("-- Learn_Python_3/a", "native", 2.0, 128),
        ("-- env A=1 true python3 log.py", "native", 2.0, 128),
        ("-- ./java Main", "java", 5.0, 272),
        ("-- ./kotlin MainKt", "kotlin", 5.0, 272),
        ("-- ./node a.js", "node", 8.0, 256),
        ("--language Python -- true", "python", 8.0, 288),
        ("--language c++ -- ./java Main", "native", 2.0, 128),
        ("--time-limit 30 -- ./java", "java", 30.0, 272),
        ("--memory-limit 70 -- ./java", "java", 5.0, 70),
    ] {
        let words = arguments.split(' ').map(|word| word.replace('_', " "));
        let report = lab_in(&cases, judge).args(words).json(1);
        let limits = json!({"language": language, "seconds": seconds, "megabytes": megabytes});
        assert_eq!(report["limits"], limits, "{arguments}");
    }
    let report = lab_in(&cases, "judge maze-tower --cases . --language py -- echo 1").exits(0);
    report.says("limits: 5 s, 544 MB (language: python)\n");
}

#[test]
fn the_stack_may_be_as_large_as_the_memory() {
    let cases = Scratch::with(&[("a.in", ""), ("a.out", "204800\n")]);
    judge(&cases, "--memory-limit 200", "ulimit -s").exits(0);
}

#[test]
fn a_large_input_need_not_be_read_and_is_not_counted() {
    let cases = Scratch::with(&[("big.in", &"7".repeat(40 << 20)), ("big.ans", "1")]);
    let report = judge(&cases, "--json --memory-limit 20", "echo 1").json(0);
    assert!(report["cases"][0]["memory_kb"].as_u64().unwrap() < 10_000);
    assert!(report["cases"][0]["cpu_ms"].is_f64());
}

/// The kernel is made to refuse `prctl`, or to list any folder, `/proc` among them.
#[test]
fn a_system_that_shows_less_gets_one_warning_and_still_a_verdict() {
    for (call, warning) in [
        (libc::SYS_prctl, "refuses a subreaper"),
        (libc::SYS_getdents64, "memory is watched less closely"),
    ] {
        let (calls, refusal) = ([(call, vec![])], SeccompAction::Errno(libc::EINVAL as u32));
        let machine = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls.into(), SeccompAction::Allow, refusal, machine);
        let filter: BpfProgram = filter.unwrap().try_into().unwrap();
        let confine = move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other);
        let mut command = crate::lab("judge rpg --case none-open* --time-limit 60 -- echo 0");
        // SAFETY: it makes two system calls, and allocates only if one fails.
        let stderr = unsafe { command.pre_exec(confine) }.exits(0).stderr;
        assert_eq!(stderr.matches(warning).count(), 1, "{stderr}");
    }
}

fn assert_verdict(cases: &Scratch, command: &str, verdict: &str) {
    let flags = "--cases . --json --no-diagnosis --time-limit 100";
    let ran = lab_in(cases, &format!("judge rpg {flags} -- {command}")).ran();
    ran.says(&format!(r#""verdict":"{verdict}""#));
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn javas_garbage_is_collected_and_a_full_heap_is_mle() {
    let cases = one_case();
    let source = r#"public class Main {
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public static void main(String[] mode) {
            if (mode.length == 0) { System.out.println(new int[100][300000].length / 100); return; }
            byte[][] kept = new byte[Integer.parseInt(mode[0])][];
            for (int i = 0; i < 30000; i++) kept[i % kept.length] = new byte[100000];
            System.out.println(depth(200000) / 200000);
        }
    }"#;
    cases.write("Main.java", source);
    cases.command("javac", "Main.java").exits(0);
    assert_verdict(&cases, "java Main", "AC");
    assert_verdict(&cases, "java Main 1000", "AC");
    assert_verdict(&cases, "java -Xms256m Main 10", "AC");
    assert_verdict(&cases, "java -XX:+UseParallelGC Main 10", "AC");
    assert_verdict(&cases, "java Main 30000", "MLE");
    assert_verdict(&cases, "java -Xmx64m Main 30000", "MLE");
}

#[test]
#[ignore = "needs Node; .ci/run runs it"]
fn node_recurses_as_deep_as_on_the_real_judge() {
    let cases = one_case();
    let source = "const depth = n => n ? 1 + depth(n - 1) : 0; console.log(depth(60000) / 60000)";
    cases.script("a.js", &format!("#!/usr/bin/env node\n{source}"));
    for command in ["node a.js", "env node a.js", "./a.js"] {
        assert_verdict(&cases, command, "AC");
    }
}
