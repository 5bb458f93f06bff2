use super::*;

fn parsed(text: &str) -> Result<Settings> {
    Settings::parse(text, || {
        Ok(include_str!("../../../../../cases/judges.toml").into())
    })
}

#[test]
fn a_bad_setting_is_named() {
    for (text, name) in [
        ("timelimit = 1", "unknown field `timelimit`"),
        ("time-limit = \"2s\"", "time-limit"),
        ("time-limit = 2000", "`time-limit` is in seconds"),
        ("time-limit = nan", "`time-limit`"),
        ("memory-limit = 0", "`memory-limit` is in MB"),
        ("stack = 'large'", "`stack`"),
        ("edition = 2020", "`edition`"),
        ("compare = 'tokens'", "`lines` or `words`"),
        (
            "judge = 'topcoder'",
            "atcoder, baekjoon, codeforces, kattis",
        ),
        ("tolerance = -1", "`tolerance`"),
        ("checker = \"python3 check.py\"", "checker"),
        ("tolerance = { relativ = 1e-5 }", "`tolerance` is such as"),
        ("tolerance = {}", "`tolerance` must be"),
        (
            "tolerance = { absolute = 1e-5, relative = -1 }",
            "`tolerance` must be",
        ),
        ("min-score = 1", "needs a `checker`"),
        ("min-score = nan", "`min-score` is a number"),
        ("generator = []", "`generator`"),
        ("brute-force = [\"a.rs\"]", "needs a `generator`"),
        (
            "tolerance = 0.1\nchecker = [\"true\"]",
            "remove `tolerance`",
        ),
    ] {
        let error = format!("{:#}", parsed(text).unwrap_err());
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn a_problems_keys_override_its_judges() {
    let settings = parsed("judge = 'kattis'\nmemory-limit = 64\nignore-case = false").unwrap();
    assert_eq!(settings.stack_bytes(), 64 * MB);
    assert_eq!(settings.comparison().unit, Unit::Words);
    assert!(!settings.comparison().ignores_case);
}
