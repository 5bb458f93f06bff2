//! `cargo new-problem`, on scratch copies of the workspace.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command};
use testkit::{Check, DEADLINE, Scratch};

fn new_problem(copy: &Scratch, arguments: &str) -> Command {
    let mut command = copy.command(env!("CARGO_BIN_EXE_new-problem"), arguments);
    command.env("CARGO_TARGET_DIR", copy.path("target"));
    command
}

/// The names in the two folders that a problem adds to, and the manifest.
fn state(copy: &Scratch) -> (Vec<std::path::PathBuf>, String) {
    let entries = ["bin", "cases"].map(|folder| copy.path(folder).read_dir().unwrap());
    let mut paths: Vec<_> = entries
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    (paths, copy.read("Cargo.toml"))
}

#[test]
fn a_problem_is_made_and_the_manifest_keeps_all_else() {
    for line_end in ["\n", "\r\n"] {
        let copy = Scratch::workspace();
        let before = copy.read("Cargo.toml").replace('\n', line_end);
        copy.write("Cargo.toml", &before);
        copy.write("bin/template.rs", "fn main() {} // mine\n");
        new_problem(&copy, "1850a --judge Kattis")
            .exits(0)
            .says("cargo test --test cases 1850a/");
        let table = "\n[[bin]]\nname = \"1850a\"\npath = \"bin/1850a.rs\"\nbench = false\n";
        let after = copy.read("Cargo.toml");
        assert!(
            after != before && after.replace(&table.replace('\n', line_end), "") == before,
            "{after}"
        );
        assert_eq!(copy.read("bin/1850a.rs"), "fn main() {} // mine\n");
        assert!(
            copy.read("cases/1850a/problem.toml")
                .starts_with("judge = \"Kattis\"\n")
        );
    }
}

#[test]
fn what_cannot_be_made_is_refused_and_leaves_nothing() {
    let copy = Scratch::workspace();
    copy.write("bin/mine.rs", "my work");
    copy.write("src/bin/found.rs", "fn main() {}");
    let before = state(&copy);
    for (arguments, cause) in [
        ("../up", "Cargo would refuse"),
        ("a.b", "Cargo would refuse"),
        ("deps", "Cargo keeps the name"),
        ("com1", "Windows allows no file"),
        ("RPG", "already"),
        ("found", "there is a binary named found already"),
        ("mine", "there is bin/mine.rs already"),
        ("a --judge topcoder", "atcoder, baekjoon"),
    ] {
        new_problem(&copy, arguments).exits(1).says(cause);
        assert_eq!(state(&copy), before);
    }
    assert_eq!(copy.read("bin/mine.rs"), "my work");

    // This goes wrong only at the last step.
    let manifest = "bin = []\n[package]\nname = 'top'\nedition = '2024'\n";
    copy.write("Cargo.toml", manifest);
    new_problem(&copy, "a").exits(1).says("[[bin]] tables");
    assert_eq!(state(&copy), (before.0, manifest.into()));
}

struct Listener {
    child: Child,
    lines: BufReader<ChildStdout>,
    address: String,
}

impl Listener {
    fn start(copy: &Scratch) -> Listener {
        let mut child = new_problem(copy, "--listen --port 0").spawn().unwrap();
        let (mut lines, mut first) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        lines.read_line(&mut first).unwrap();
        let address = first.split([' ', ';']).nth(2).unwrap().to_string();
        assert!(address.starts_with("127.0.0.1:"), "{first}");
        Listener {
            child,
            lines,
            address,
        }
    }

    /// The status of the response.
    fn request(&self, head: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
        let request = format!("{head}\n\n").replace('\n', "\r\n") + body;
        stream.write_all(request.as_bytes()).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    /// What it prints about the problem.
    fn send(&mut self, task: &Value) -> String {
        let body = task.to_string();
        assert_eq!(self.request(&head(body.len()), &body), 200, "{task}");
        let mut text = String::new();
        while !text.contains("test it:") {
            assert!(self.lines.read_line(&mut text).unwrap() > 0);
        }
        text
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn head(length: usize) -> String {
    format!(
        "POST / HTTP/1.1\nHost: localhost:10043\nContent-Type: application/json\nContent-Length: {length}"
    )
}

fn task(title: &str, url: &str) -> Value {
    json!({
        "name": title, "group": "A contest", "url": url, "timeLimit": 1500, "memoryLimit": 256,
        "tests": [{"input": "7\n", "output": "7\n"}, {"input": "8\n", "output": "8\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 1},
    })
}

#[test]
fn a_problem_comes_with_its_samples_limits_and_judge_under_a_short_name() {
    let copy = Scratch::workspace();
    let mut listener = Listener::start(&copy);
    for (title, url, name, judge) in [
        (
            "A. One",
            "codeforces.com/contest/1850/problems?locale=en",
            "1850a",
            "codeforces",
        ),
        (
            "E2. Two",
            "codeforces.com/contest/1850/problems?locale=en",
            "1850e2",
            "codeforces",
        ),
        (
            "B. Two",
            "m1.codeforces.com/problemset/problem/4/B",
            "4b",
            "codeforces",
        ),
        (
            "C - 高橋君",
            "atcoder.jp/contests/abc300/tasks/abc300_c",
            "abc300c",
            "atcoder",
        ),
        (
            "아이작",
            "www.acmicpc.net/problem/30043",
            "30043",
            "baekjoon",
        ),
        (
            "Problem B - Two",
            "open.kattis.com/contests/open/problems/two",
            "open-b",
            "kattis",
        ),
        (
            "A + B",
            "judge.yosupo.jp/problem/aplusb",
            "aplusb",
            "library-checker",
        ),
        (
            "P1001 A+B",
            "www.luogu.com.cn/problem/P1001",
            "p1001",
            "luogu",
        ),
        ("두 수의 합", "notcodeforces.com/1", "두-수의-합", ""),
        ("두 수의 합", "notcodeforces.com/2", "두-수의-합-2", ""),
        ("RPG", "example.org/1", "rpg-2", ""),
        ("???", "example.org/1", "problem", ""),
    ] {
        let printed = listener.send(&task(title, &format!("https://{url}")));
        assert!(
            printed.contains(&format!("made bin/{name}.rs")),
            "{printed}"
        );
        assert_eq!(copy.read(&format!("cases/{name}/sample-2.out")), "8\n");
        let settings = copy.read(&format!("cases/{name}/problem.toml"));
        assert!(
            settings.contains(url)
                && settings.ends_with("\ntime-limit = 1.5\nmemory-limit = 256\n")
        );
        assert_eq!(
            settings.contains(&format!("\njudge = \"{judge}\"")),
            !judge.is_empty()
        );
    }
}

#[test]
fn a_problem_that_is_sent_twice_keeps_the_users_work() {
    let copy = Scratch::workspace();
    let (mut listener, task) = (Listener::start(&copy), task("Sum", "https://example.org"));
    listener.send(&task);
    copy.write("bin/sum.rs", "my work");
    copy.write("cases/sum/sample-1.out", "mended");
    let before = state(&copy);
    assert!(listener.send(&task).contains("here already as sum"));
    assert_eq!(state(&copy), before);
    assert_eq!(
        copy.read("bin/sum.rs") + &copy.read("cases/sum/sample-1.out"),
        "my workmended"
    );
}

#[test]
fn a_problem_is_one_by_whatever_page_it_comes_and_gains_samples_that_it_lacked() {
    let copy = Scratch::workspace();
    let mut listener = Listener::start(&copy);
    for (name, pages) in [
        (
            "118a",
            [
                ("A. String Task", "codeforces.com/contest/118/problem/A"),
                (
                    "A. Строки",
                    "codeforces.net/problemset/problem/118/A?locale=ru",
                ),
            ],
        ),
        (
            "abc300c",
            [
                ("C - 十字", "atcoder.jp/contests/abc300/tasks/abc300_c"),
                (
                    "C - Cross",
                    "atcoder.jp/contests/abc300/tasks/abc300_c?lang=en",
                ),
            ],
        ),
        (
            "open-b",
            [
                (
                    "Problem B - Two",
                    "open.kattis.com/contests/open/problems/two",
                ),
                ("Two", "open.kattis.com/problems/two"),
            ],
        ),
        (
            "sum",
            [
                ("Sum", "example.org/p?id=1"),
                ("Sum", "example.org/p?lang=en&id=1"),
            ],
        ),
    ] {
        let [mut first, second] = pages.map(|(title, url)| task(title, &format!("https://{url}")));
        first["tests"] = json!([]);
        listener.send(&first);
        let before = state(&copy);
        assert!(
            listener
                .send(&second)
                .contains(&format!("here already as {name}"))
        );
        assert_eq!(state(&copy), before);
        assert_eq!(copy.read(&format!("cases/{name}/sample-2.out")), "8\n");
    }
    let other = listener.send(&task("Sum", "https://example.org/p?id=2"));
    assert!(other.contains("made bin/sum-2.rs"), "{other}");
}

#[test]
#[cfg(unix)]
fn a_request_counts_even_if_its_sender_has_stopped_waiting() {
    let copy = Scratch::workspace();
    let listener = Listener::start(&copy);
    let signal = |name| {
        testkit::command("sh", "-c")
            .arg(format!("kill -{name} {}", listener.child.id()))
            .exits(0)
    };
    let mut stream = TcpStream::connect(&listener.address).unwrap();
    // Once this later request is answered, that connection has been accepted.
    listener.request(&head(2), "{}");
    signal("STOP");
    let body = task("Late", "https://example.org").to_string();
    let request = format!("{}\n\n", head(body.len())).replace('\n', "\r\n") + &body;
    stream.write_all(request.as_bytes()).unwrap();
    drop(stream);
    signal("CONT");
    testkit::wait_until(|| copy.path("bin/late.rs").exists());
}

#[test]
fn a_dialogue_is_no_case_and_what_is_unusual_is_said() {
    let copy = Scratch::workspace();
    let mut task = task("Guess", "https://example.org");
    task["interactive"] = json!(true);
    task["output"] = json!({"type": "file", "fileName": "a.out"});
    task["timeLimit"] = json!(null);
    let printed = Listener::start(&copy).send(&task);
    for words in ["it is interactive", "named files", "no usable time limit"] {
        assert!(printed.contains(words), "{printed}");
    }
    assert_eq!(copy.path("cases/guess").read_dir().unwrap().count(), 1);
    let settings = copy.read("cases/guess/problem.toml");
    assert!(settings.contains("\ninteractor = "), "{settings}");
    assert!(settings.contains("named files"), "{settings}");
}

#[test]
fn a_title_stays_text() {
    let copy = Scratch::workspace();
    let title = "../../x\nchecker = ['evil']\r*/ fn main() {}\u{202E}\0";
    Listener::start(&copy).send(&task(title, "https://example.org/\nchecker = ['evil']"));
    let name = "x-checker-evil-fn-main";
    let settings = copy.read(&format!("cases/{name}/problem.toml"));
    assert_eq!(
        settings
            .lines()
            .filter(|line| !line.starts_with('#'))
            .count(),
        2
    );
    copy.command(
        "rustc",
        &format!("--edition 2021 -D warnings --emit metadata bin/{name}.rs"),
    )
    .exits(0);
}

#[test]
fn what_a_web_page_could_send_is_refused_and_so_is_a_large_body() {
    let copy = Scratch::workspace();
    let (listener, before) = (Listener::start(&copy), state(&copy));
    let body = task("Sum", "https://example.org").to_string();
    let _idle = TcpStream::connect(&listener.address).unwrap();
    for (old, new, status) in [
        ("application/json", "text/plain", 415),
        ("application/json", "text/plain; application/json", 415),
        ("POST", "OPTIONS", 405),
        ("localhost", "example.org", 403),
        ("Host", "Origin: https://example.org\nHost", 403),
    ] {
        assert_eq!(
            listener.request(&head(body.len()).replace(old, new), &body),
            status,
            "{new}"
        );
    }
    assert_eq!(listener.request(&head(2), "{}"), 400);
    assert_eq!(listener.request(&head(1 << 40), ""), 413);
    assert_eq!(state(&copy), before);
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let ran = new_problem(&Scratch::workspace(), &format!("--listen --port {port}")).exits(1);
    ran.says(&format!("cannot listen on port {port}"));
}
