//! Binding of Isaac with one mistake, in generation or in play.

pub mod generation;
pub mod play;
pub mod step;

use itertools::iproduct;
use step::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    InGeneration(generation::Mistake),
    InPlay(play::Mistake),
}

pub fn known() -> Vec<Mistake> {
    use generation::Mistake::{Chance, DevilChance, EveryChance};
    let steps = [
        Step::Layout,
        Step::SecondTreasure,
        Step::Shop,
        Step::DevilOrAngel,
        Step::Sacrifice,
        Step::Curse,
    ];
    let chances = iproduct!(steps, [-1, 1]).map(|(step, by)| Chance(step, by));
    let chances = chances.chain([
        EveryChance(-1),
        EveryChance(1),
        DevilChance(-1),
        DevilChance(1),
    ]);
    let in_generation = generation::KNOWN
        .into_iter()
        .chain(chances)
        .map(Mistake::InGeneration);
    in_generation
        .chain(play::KNOWN.map(Mistake::InPlay))
        .collect()
}

pub fn output(seed: u64, mistake: Mistake) -> Option<String> {
    let dungeon = match mistake {
        Mistake::InGeneration(mistake) => generation::generate(seed, Some(mistake)).dungeon?,
        Mistake::InPlay(_) => models::isaac::dungeon_of(seed)?,
    };
    let is_clear = match mistake {
        Mistake::InGeneration(_) => models::isaac::can_clear(&dungeon),
        Mistake::InPlay(mistake) => play::can_clear(&dungeon, mistake),
    };
    Some(models::isaac::output(is_clear, &dungeon))
}
