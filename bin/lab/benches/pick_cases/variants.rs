//! Faulty variants of each solution, made mechanically: every mistake under every condition.

use isaac_lab::faults::isaac::{Mistake, generation, play, step::Step};
use isaac_lab::faults::{Fault, maze_tower, rpg};
use itertools::{Itertools, iproduct};
use models::isaac::dungeon::{Kind::*, SIDES};
use models::isaac::generate::REQUIRE;
use models::isaac::play::{Payment, Potion};
use strum::IntoEnumIterator;

pub fn of(problem: &str) -> Vec<Fault> {
    match problem {
        "rpg" => of_rpg(),
        "maze-tower" => of_the_maze(),
        _ => {
            let generation = in_generation().into_iter().map(Mistake::InGeneration);
            let play = in_play().into_iter().map(Mistake::InPlay);
            generation.chain(play).map(Fault::Isaac).collect()
        }
    }
}

fn in_generation() -> Vec<generation::Mistake> {
    use generation::{Mistake::*, Slip, When};
    let mut whens = vec![When::Always, When::Rooms(Shop, 0)];
    whens.extend([0, 2].map(|count| When::Rooms(Treasure, count)));
    whens.extend([10, 14, 15, 16, 20].map(When::N));
    whens.extend([0, 1, 2].map(When::SpecialHolds));
    whens.extend([Devil, Angel, Sacrifice, Curse].map(|kind| When::Rooms(kind, 1)));
    let mut slips = vec![Slip::StepSkipped, Slip::SpecialReversed];
    slips.extend([1, -1].map(Slip::Draws));
    let all = iproduct!(Step::Boss.onwards(), slips, whens);
    let mut all = Vec::from_iter(all.map(|(step, slip, when)| At(step, slip, when)));
    let rises = (1..REQUIRE.len()).filter(|&at| REQUIRE[at] != REQUIRE[at - 1]);
    all.extend(rises.flat_map(|at| [Require(at, -1), Require(at - 1, 1)]));
    all.extend(SIDES.map(EdgeLost));
    all
}

fn in_play() -> Vec<play::Mistake> {
    use play::{Act::*, Mistake::*, Stat::*, Test};
    let mut acts = vec![Enter(Secret), Enter(Sacrifice), Enter(Curse)];
    acts.extend([Potion::Red, Potion::Blue].map(Buy));
    acts.extend([Payment::Health, Payment::Bomb].map(Pay));
    let mut tests = vec![Test::AtLeast(Coins, 4)];
    tests.extend([2, 3, 5].map(|least| Test::AtLeast(Health, least)));
    tests.extend([2, 4, 7].map(|least| Test::AtLeast(Attack, least)));
    tests.extend([1, 2].map(|least| Test::AtLeast(Bombs, least)));
    tests.extend([Normal, Secret, Treasure, Shop, Sacrifice, Curse].map(Test::IsLeft));
    tests.extend([Enter(Normal), Buy(Potion::Blue), Pay(Payment::Health)].map(Test::IsPossible));
    let mut all = iproduct!(acts, tests, [true, false])
        .flat_map(|(act, test, so)| [OnlyIf(act, test, so), AtOnceIf(act, test, so)])
        .collect_vec();
    let stats = [Health, Attack, Coins, Bombs];
    let forgotten = stats.into_iter().combinations_with_replacement(2);
    all.extend(iproduct!(forgotten, 0..16).map(|(pair, order)| Memo(pair[0], pair[1], order)));
    let gifts = iproduct!([Start, Secret, Treasure, Sacrifice, Curse], stats, [-1, 1]);
    all.extend(gifts.map(|(kind, stat, by)| Gift(kind, stat, by)));
    all.extend([BossNeeds(9), Price(1), Price(3), Required(-1)]);
    all
}

fn of_rpg() -> Vec<Fault> {
    use rpg::When::*;
    let mut whens = vec![Always, BothRaised, StatsEqual, Leads(0), Leads(1)];
    whens.extend([10, 256, 1000].map(StatFrom));
    whens.extend([128, 1000, 2000].map(EarnedFrom));
    whens.extend([4, 16, 32].map(DoneFrom));
    let all = iproduct!(rpg::MISTAKES, whens);
    Vec::from_iter(all.map(|(mistake, when)| Fault::Rpg(mistake, when)))
}

fn of_the_maze() -> Vec<Fault> {
    use maze_tower::When::*;
    let mut whens = vec![Always, FirstItem, LastItem, AfterADeath, FullBoard];
    whens.extend([1, 3].map(Value));
    whens.extend([0, 3].map(Direction));
    whens.extend([2, 12, 128, 256].map(ItemFrom));
    whens.extend([3, 5, 10].map(LengthFrom));
    whens.extend([2, 3, 8].map(WaveFrom));
    whens.extend([0, 1, 2, 5].map(Kills));
    whens.extend([4, 8].map(LineUpTo));
    whens.extend([3, 5, 25].map(Side));
    whens.extend([2, 50, 100].map(RoundFrom));
    let all = iproduct!(maze_tower::Mistake::iter(), whens);
    Vec::from_iter(all.map(|(mistake, when)| Fault::MazeTower(mistake, when)))
}
