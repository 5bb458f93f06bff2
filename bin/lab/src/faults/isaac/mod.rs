//! Binding of Isaac with one mistake, in generation or in play.

pub mod generation;
pub mod play;
pub mod step;

use step::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    InGeneration(generation::Mistake),
    InPlay(play::Mistake),
}

pub fn known() -> Vec<Mistake> {
    use generation::Mistake::{Chance, DevilChance, EveryChance};
    let mut in_generation = generation::KNOWN.to_vec();
    let with_a_chance = [Step::Layout]
        .into_iter()
        .chain(Step::SecondTreasure.onwards());
    for step in with_a_chance.filter(|&step| step != Step::RemainingRooms) {
        in_generation.extend([Chance(step, -1), Chance(step, 1)]);
    }
    in_generation.extend([-1, 1].map(EveryChance));
    in_generation.extend([-1, 1].map(DevilChance));
    let mistakes = in_generation.into_iter().map(Mistake::InGeneration);
    mistakes.chain(play::KNOWN.map(Mistake::InPlay)).collect()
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
