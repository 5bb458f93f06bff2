//! Catalogued misreadings of a statement, each of which predicts a program's outputs.

use serde::Serialize;

/// What a program with some mistake does on one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prediction {
    Prints(String),
    /// It crashes or prints something wrong, and no one can say what.
    Fails,
    /// It indexes out of bounds or never ends. With luck it may even print the right answer.
    Breaks,
}

type Predict = dyn Fn(&str) -> Option<Prediction> + Send + Sync;

/// One way to misread a statement.
#[derive(Serialize)]
pub struct Mistake {
    pub id: &'static str,
    pub mistake: &'static str,
    /// Completes "the rule is ...".
    pub rule: &'static str,
    /// `None` for an input beyond the model.
    #[serde(skip)]
    pub predict: Box<Predict>,
}

/// A catalogue's entry: id, what is wrong, the rule, and the switch.
pub type Entry<Rules> = (&'static str, &'static str, &'static str, fn(&mut Rules));

pub fn catalogue<Rules: Default + Send + Sync + 'static>(
    entries: &[Entry<Rules>],
    predict: fn(&str, &Rules) -> Option<Prediction>,
) -> Vec<Mistake> {
    let mistake = |&(id, mistake, rule, switch): &Entry<Rules>| {
        let mut rules = Rules::default();
        switch(&mut rules);
        Mistake {
            id,
            mistake,
            rule,
            predict: Box::new(move |input| predict(input, &rules)),
        }
    };
    entries.iter().map(mistake).collect()
}
