//! Which crates a file may use, and what to do when it wants another.

use super::crates::{Built, Crate};
use crate::problem::Package;
use crate::problem::settings::{Crates, JUDGES, Listed, Settings};
use std::collections::{BTreeMap, BTreeSet};

/// Rustc's words before the name of a crate that it does not find.
const NOT_FOUND: [&str; 4] = [
    "unlinked crate `",
    "missing crate `",
    "undeclared crate or module `",
    "can't find crate for `",
];

pub fn allows(crates: &Crates, one: &Crate) -> bool {
    match crates {
        Crates::Any(any) => *any,
        Crates::Only(list) => {
            let listed = list.get(&one.dependency.name);
            one.dependency.rename.is_none()
                && listed.is_some_and(|listed| listed.is_compatible_with(&one.version))
        }
    }
}

/// For a file on which rustc has given this message, if a crate may be the cause.
pub fn advice(settings: &Settings, built: &Built, message: &str) -> Option<String> {
    let after = |words: &'static str| {
        message
            .split(words)
            .skip(1)
            .flat_map(|rest| rest.split('`').next())
    };
    let missing: BTreeSet<&str> = NOT_FOUND.into_iter().flat_map(after).collect();
    let judge = settings.judge_name();
    if let Crates::Only(list) = &settings.crates
        && let Some(advice) = from_the_list(judge, list, built, &missing, message)
    {
        return Some(advice);
    }
    // A forgotten `use std::io` gets the same words from rustc.
    let name = missing
        .first()
        .filter(|_| !message.contains("consider importing"))?;
    Some(match (&settings.crates, &settings.judge) {
        (Crates::Only(_), _) => {
            format!("{judge} has no crate {name}; {JUDGES} lists those that it has")
        }
        (Crates::Any(true), _) => format!(
            "if that is a published crate, add it with `{} {name}`",
            cargo_add()
        ),
        (_, Some(_)) => format!("{judge} has no crates, only the standard library"),
        (_, None) => "it gets no crates, unless problem.toml names a `judge` that has them".into(),
    })
}

fn cargo_add() -> String {
    format!(
        "cargo add -p {}",
        Package::get().map_or("PACKAGE", |package| &package.name)
    )
}

/// A command for each of the judge's crates that the file misses, or that it names and that lack a feature.
fn from_the_list(
    judge: &str,
    list: &BTreeMap<String, Listed>,
    built: &Built,
    missing: &BTreeSet<&str>,
    message: &str,
) -> Option<String> {
    let (mut facts, mut commands) = (String::new(), Vec::new());
    for (
        name,
        listed @ Listed {
            version, features, ..
        },
    ) in list
    {
        let lib = listed.lib.clone().unwrap_or(name.replace('-', "_"));
        let added = built.crates.iter().find(|one| one.dependency.name == *name);
        let is_cut_down = added.is_some_and(|one| !one.dependency.uses_default_features);
        let lacks_a_feature = added.is_some_and(|one| {
            features
                .iter()
                .any(|feature| !one.features.contains(feature))
        });
        if missing.contains(&*lib) || ((is_cut_down || lacks_a_feature) && message.contains(&lib)) {
            if let Some(one) = added.filter(|one| !listed.is_compatible_with(&one.version)) {
                facts += &format!("{judge} has {name} {version}, not {}; ", one.version);
            }
            let mut command = format!("{} {name}@{version}", cargo_add());
            command.extend(features.iter().map(|feature| format!(" -F {feature}")));
            command.extend(is_cut_down.then_some(" --default-features"));
            commands.push(format!("`{command}`"));
        }
    }
    (!commands.is_empty()).then(|| format!("{facts}run {}", commands.join(" and ")))
}
