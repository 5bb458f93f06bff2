//! Real Java and Node programs get the heap and the stack that a judge gives them.

use crate::{common, json, lab, stdout};
use serde_json::Value;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use tempfile::TempDir;

fn case(folder: &TempDir, command: &str, status: i32) -> Value {
    let flags = "--cases . --json --no-diagnosis --time-limit 100";
    let mut command = lab(&format!("judge rpg {flags} -- {command}"));
    json(command.current_dir(folder), status)["cases"][0].take()
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn garbage_is_collected_and_a_full_heap_is_mle() {
    let folder = crate::judge::one_case();
    let source = r#"public class Main {
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public static void main(String[] mode) {
            if (mode.length == 0) { System.out.println(new int[100][300000].length / 100); return; }
            byte[][] kept = new byte[Integer.parseInt(mode[0])][];
            for (int i = 0; i < 30000; i++) kept[i % kept.length] = new byte[100000];
            System.out.println(depth(200000) / 200000);
        }
    }"#;
    fs::write(folder.path().join("Main.java"), source).unwrap();
    stdout(
        common::command("javac")
            .arg("Main.java")
            .current_dir(&folder),
        0,
    );
    assert_eq!(case(&folder, "java Main 1000", 0)["verdict"], "AC");
    assert_eq!(case(&folder, "java -Xms256m Main 10", 0)["verdict"], "AC");
    for command in ["java Main", "java -XX:+UseParallelGC Main 10"] {
        assert_eq!(case(&folder, command, 0)["verdict"], "AC");
    }
    let full = case(&folder, "java Main 30000", 1);
    assert_eq!(full["verdict"], "MLE");
    assert_eq!(
        case(&folder, "java -Xmx64m Main 30000", 1)["verdict"],
        "MLE"
    );
}

#[test]
#[ignore = "needs Node; .ci/run runs it"]
fn node_recurses_as_deep_as_on_the_real_judge() {
    let folder = crate::judge::one_case();
    let script = folder.path().join("a.js");
    let source = "const depth = n => n ? 1 + depth(n - 1) : 0; console.log(depth(60000) / 60000)";
    fs::write(&script, format!("#!/usr/bin/env node\n{source}")).unwrap();
    fs::set_permissions(&script, Permissions::from_mode(0o755)).unwrap();
    for command in ["node a.js", "env node a.js", "./a.js"] {
        assert_eq!(case(&folder, command, 0)["verdict"], "AC");
    }
}
