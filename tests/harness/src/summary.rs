//! A problem's last lines in a run: how near its cases came to the limits, their score, and what a
//! pass overlooked.

use judge::problem::settings::Settings;
use judge::report::usage::Most;
use judge::run::Usage;
use judge::verdict::Remark;
use std::collections::BTreeMap;

/// Of each case that has run, by its name.
type Usages<'a> = [(&'a str, Usage)];

#[derive(Default)]
pub struct Summary {
    /// Each with a test that has it.
    remarks: BTreeMap<Remark, String>,
    /// What was not run, or not checked.
    pub notes: Vec<String>,
}

impl Summary {
    pub fn add_remark(&mut self, test: &str, remark: Option<Remark>) {
        if let Some(remark) = remark {
            self.remarks.entry(remark).or_insert(test.into());
        }
    }

    pub fn lines(&self, usages: &Usages, scores: &[f64], settings: &Settings) -> Vec<String> {
        let mut lines: Vec<String> = margins(usages, settings).into_iter().collect();
        if !scores.is_empty() {
            // Rounding hides the error of adding fractions.
            let total = (scores.iter().sum::<f64>() * 1e9).round() / 1e9;
            lines.push(format!("total score {total} on {} cases", scores.len()));
        }
        for (remark, test) in &self.remarks {
            lines.push(format!("{test} passes, but {remark}"));
        }
        lines.extend(self.notes.iter().cloned());
        lines
    }
}

fn margins(usages: &Usages, settings: &Settings) -> Option<String> {
    let (time, memory) = (Most::milliseconds(usages)?, Most::megabytes(usages)?);
    let time_limit = settings.time_limit().as_millis();
    let memory_limit = match settings.memory_limit {
        Some(limit) => format!(" of {limit} MB"),
        None => ", with no `memory-limit`".into(),
    };
    Some(format!(
        "slowest {} ms of {time_limit} ms{}; largest {} MB{memory_limit}{}",
        time.figure,
        time.named(),
        memory.figure,
        memory.named()
    ))
}
