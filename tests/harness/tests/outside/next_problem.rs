//! A plain solution of a new problem gets the whole harness.

use crate::checkout::{Checkout, Report};

/// A block that follows a path in backquotes goes into that file, a `sh` block is run, and any other
/// block is what the command before it prints as it fails.
#[test]
fn the_manuals_page_works_as_written() {
    let copy = Checkout::new();
    let page = judge::problem::read("docs/next-problem.md").unwrap();
    let parts: Vec<&str> = page.split("```").collect();
    let mut reports = Vec::new();
    for [prose, block] in parts.as_chunks().0 {
        let (language, text) = block.split_once('\n').unwrap();
        let prose = prose.trim_end();
        let up_to_a_path = prose.strip_suffix("`:");
        match up_to_a_path.and_then(|prose| prose.rsplit_once('`')) {
            Some((how, path)) if how.ends_with("the end of ") => copy.append(path, text),
            Some((how, path)) if how.ends_with("in place of `main` in ") => {
                let source = copy.read(path);
                let main = &source[source.find("fn main").unwrap()..];
                copy.edit(path, &main[..main.find("\n}\n").unwrap() + 3], text);
            }
            Some((_, path)) => copy.write(path, text),
            None if language == "sh" => {
                reports.push(copy.cargo(text.trim().strip_prefix("cargo ").unwrap()))
            }
            None => drop(reports.pop().unwrap().fails(&[text])),
        }
    }
    assert_eq!(reports.len(), 2);
    reports.remove(0).passes(&["made bin/coins.rs"]);
    reports.remove(0).passes(&["2 passed"]);
    copy.test("coins/stress-1").fails(&["0 passed; 1 failed"]);
    copy.write("bin/coins.rs", copy.read("cases/coins/brute.rs"));
    copy.cargo("test")
        .passes(&["coins/stress ... ok", "coins/stress-1 ... ok"]);
}
