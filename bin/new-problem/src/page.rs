//! The web page of a problem: its judge, a short name, and which problem it shows.

use anyhow::Result;
use hyper::Uri;
use judge::problem;
use judge::problem::settings::{JUDGES, Settings};
use judge::text::clipped;
use std::collections::BTreeMap;

/// In characters. A title is cut to this, at the end of a word if there is one.
const LONGEST_NAME: usize = 24;
/// In characters, of a title or a URL in a comment.
pub const LONGEST_COMMENT: usize = 300;

pub struct Page {
    title: String,
    address: Uri,
    pub judge: Option<String>,
}

impl Page {
    fn new(title: &str, url: &str, judges: &BTreeMap<String, Settings>) -> Page {
        let address: Uri = url.parse().unwrap_or_default();
        let host = format!(".{}", address.host().unwrap_or_default().to_lowercase());
        // A site stands for the hosts below it too.
        let has_it = |judge: &Settings| {
            judge
                .sites
                .iter()
                .any(|site| host.ends_with(&format!(".{site}")))
        };
        let judge = judges.iter().find(|(_, judge)| has_it(judge));
        Page {
            title: title.into(),
            address,
            judge: judge.map(|(name, _)| name.clone()),
        }
    }

    /// With the name of the problem that was made from it or from another page of it, if one was.
    pub fn find(title: &str, url: &str) -> Result<(Page, Option<String>)> {
        let judges = Settings::of_judges(&problem::read(JUDGES)?)?;
        let [comment, address] = [title, url].map(|text| clipped(text, LONGEST_COMMENT));
        let identity = Page::new(&comment, &address, &judges).identity();
        let is_of_it = |name: &String| {
            let settings =
                problem::read(&format!("cases/{name}/{}", Settings::FILE)).unwrap_or_default();
            let comments: Vec<&str> = settings
                .lines()
                .filter_map(|line| line.strip_prefix("# "))
                .collect();
            let mut pages = comments
                .array_windows()
                .filter(|[_, url]| url.contains("://"));
            pages.any(|[title, url]| Page::new(title, url, &judges).identity() == identity)
        };
        let folders = problem::root().join("cases").read_dir()?.flatten();
        let names = folders.map(|folder| folder.file_name().to_string_lossy().into());
        Ok((Page::new(title, url, &judges), names.filter(is_of_it).min()))
    }

    fn parts(&self) -> Vec<&str> {
        self.address
            .path()
            .split('/')
            .filter(|part| !part.is_empty())
            .collect()
    }

    /// A known judge's own name for the problem is the same on each of its pages and mirrors. Elsewhere
    /// the title and the address must be, but for a choice of language.
    fn identity(&self) -> String {
        let own_name = match self.parts()[..] {
            [.., "problems" | "tasks", name] | ["problem", name] => Some(name.to_lowercase()),
            _ => self.contest_and_letter(),
        };
        if let (Some(judge), Some(name)) = (&self.judge, own_name) {
            return format!("{judge} {name}");
        }
        let query = self.address.query().unwrap_or_default().split('&');
        let query: String = query
            .filter(|pair| !pair.starts_with("lang=") && !pair.starts_with("locale="))
            .collect();
        let site = self
            .judge
            .as_deref()
            .or(self.address.host())
            .unwrap_or_default();
        format!("{site}{}?{query} {}", self.address.path(), self.title)
    }

    /// Such as `1850a` or `abc300c`.
    fn contest_and_letter(&self) -> Option<String> {
        let parts = self.parts();
        let contest = parts.array_windows().find_map(|&[before, part]| {
            let is_a_contest = matches!(before, "contest" | "contests" | "gym")
                || (before == "problem" && parts[0] == "problemset");
            is_a_contest.then(|| slug(part))
        });
        let contest = contest.filter(|contest| !contest.is_empty())?;
        let dash = if contest.ends_with(char::is_numeric) {
            ""
        } else {
            "-"
        };
        Some(format!("{contest}{dash}{}", letter(&self.title)?))
    }

    /// The contest and the letter; or else the end of a known judge's URL, as `1008` or `aplusb`; or
    /// else the title.
    pub fn short_name(&self) -> String {
        let end = self.parts().pop().filter(|_| self.judge.is_some());
        let name = self
            .contest_and_letter()
            .unwrap_or_else(|| slug(end.unwrap_or(&self.title)));
        if name.is_empty() {
            "problem".into()
        } else {
            name
        }
    }
}

/// Of a title such as `B. Spreadsheets`, `E2. Paths`, `Ex - Trees` or `Problem A - Access Denied`.
fn letter(title: &str) -> Option<String> {
    let title = title.trim_start_matches("Problem ");
    let (letter, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let is_set_off = rest.starts_with(". ") || rest.starts_with(" - ");
    (is_set_off && (1..=3).contains(&letter.len())).then(|| letter.to_lowercase())
}

/// Its first words, in any script, joined by dashes.
fn slug(text: &str) -> String {
    let (text, mut slug) = (text.to_lowercase(), String::new());
    for word in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
    {
        if slug.is_empty() {
            slug.extend(word.chars().take(LONGEST_NAME));
        } else if slug.chars().count() + word.chars().count() < LONGEST_NAME {
            slug += &format!("-{word}");
        } else {
            break;
        }
    }
    slug
}
