//! The `[[bin]]` tables of `Cargo.toml`. The rest of the file stays as it is, comments and order too.

use anyhow::{Context, Result, bail};
use judge::files::saving;
use judge::problem::{Package, root};
use std::fs;
use toml_edit::{ArrayOfTables, DocumentMut, Table, value};

const FILE: &str = "Cargo.toml";
const LONGEST_NAME: usize = 64;
/// Cargo keeps these for its folders, and the project for its other programs.
const RESERVED: [&str; 6] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "isaac-lab",
    "new-problem",
];

pub fn check_name(name: &str) -> Result<()> {
    let lower = name.to_lowercase();
    if !name.starts_with(char::is_alphanumeric)
        || name.contains(|c: char| !c.is_alphanumeric() && !"-_".contains(c))
    {
        bail!(
            "a name is a letter or a digit, and then letters, digits, `-` and `_`; Cargo would refuse {name:?}"
        );
    } else if name.chars().count() > LONGEST_NAME {
        bail!("a name has at most {LONGEST_NAME} characters");
    } else if RESERVED.contains(&&*lower) {
        bail!("Cargo keeps the name {name:?} for something else in `target`");
    } else if is_a_device(&lower) {
        bail!("Windows allows no file named {name:?}");
    }
    Ok(())
}

fn is_a_device(name: &str) -> bool {
    matches!(name, "con" | "prn" | "aux" | "nul")
        || matches!(
            name.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}

pub struct Manifest {
    document: DocumentMut,
    has_crlf: bool,
}

impl Manifest {
    pub fn read() -> Result<Manifest> {
        let text =
            fs::read_to_string(root().join(FILE)).with_context(|| format!("cannot read {FILE}"))?;
        Ok(Manifest {
            document: text
                .parse()
                .with_context(|| format!("cannot read {FILE}"))?,
            has_crlf: text.contains("\r\n"),
        })
    }

    /// In any letter case, as macOS and Windows would take the two for one file.
    pub fn has_binary(&self, name: &str) -> Result<bool> {
        let tables = self
            .document
            .get("bin")
            .and_then(|item| item.as_array_of_tables());
        let listed = tables
            .into_iter()
            .flatten()
            .filter_map(|table| table.get("name")?.as_str());
        // Cargo also finds the files in src/bin.
        let problems = Package::get()?.problems.iter();
        let found = problems
            .filter(|one| root().join(&one.path).exists())
            .map(|one| one.name.as_str());
        Ok(listed
            .chain(found)
            .any(|other| other.to_lowercase() == name.to_lowercase()))
    }

    pub fn add_binary(mut self, name: &str, path: &str) -> Result<()> {
        let mut table = Table::new();
        table["name"] = value(name);
        table["path"] = value(path);
        table["bench"] = value(false);
        let tables = self
            .document
            .entry("bin")
            .or_insert(ArrayOfTables::new().into());
        let tables = tables.as_array_of_tables_mut();
        tables
            .with_context(|| format!("{FILE} must list its binaries as [[bin]] tables"))?
            .push(table);
        let mut text = self.document.to_string();
        if self.has_crlf {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        saving::replace(&root().join(FILE), &text).with_context(|| format!("cannot write {FILE}"))
    }
}
