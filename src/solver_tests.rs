//! The submission's solver, on questions that its public interface does not ask.

use crate::isaac::dungeon::{Dungeon, Kind};
use crate::isaac::seed::Seed;
use crate::isaac::solver::{Player, Solver};
use crate::reference::isaac::rules::{Rules, Stats};
use crate::reference::isaac::{dungeon_of, play::Game};
use rand::{Rng, SeedableRng};

/// Few real games are close. A poorer player and any goal put every shortcut to the test.
#[test]
fn agrees_with_the_unpruned_search_from_any_start_and_for_any_goal() {
    let mut random = crate::reference::Random::seed_from_u64(30043);
    let (mut wins, mut games) = (0, 0);
    while games < 12_000 {
        let seed = random.random_range(0..1 << 31);
        let dungeon = Dungeon::generate(Seed(seed)).unwrap();
        let wanted = [Kind::Start, Kind::Shop, Kind::Sacrifice, Kind::Curse][games % 4];
        if !dungeon.rooms(wanted).exist() {
            continue;
        }
        let [health, attack, coins, bombs] = [1..5, 0..3, 0..4, 0..3].map(|range| random.random_range(range));
        let mut solver = Solver::new(&dungeon);
        (solver.goal, solver.red_potions) = (random.random_range(3..=11), random.random_ratio(3, 4));
        let mut rules = Rules { start: Stats { health, attack, coins, bombs }, ..Rules::default() };
        rules.slips.no_red_potions = !solver.red_potions;

        let goal = solver.goal;
        let expected = Game::new(&dungeon_of(seed).unwrap(), &rules).can_reach(|player| player.stats.attack >= goal);
        let found = solver.wins_from(Player { health, attack, coins, bombs, ..Player::START });
        assert_eq!(found, expected, "{} from {:?} to attack {goal}", Seed(seed), rules.start);
        wins += usize::from(found);
        games += 1;
    }
    assert!((3_000..9_000).contains(&wins), "{wins} wins are too one-sided to prove much");
}

/// A shortcut that stops working changes no verdict, only this count.
#[test]
fn the_search_stays_small() {
    let nodes = |seed| {
        let dungeon = Dungeon::generate(Seed(seed)).unwrap();
        let mut solver = Solver::new(&dungeon);
        solver.wins_from(Player::START);
        solver.nodes
    };
    let total: u32 = (0..100_000).map(nodes).sum();
    assert!(total <= 230_000, "{total} positions for 100,000 seeds");
    let hardest = Seed::parse(include_bytes!("../cases/isaac/hard-largest-search.in")).unwrap();
    assert!(nodes(hardest.0) <= 2_500, "{} positions", nodes(hardest.0));
}
