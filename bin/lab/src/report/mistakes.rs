//! The known mistakes in words.

use crate::faults::isaac::step::Step;
use crate::faults::isaac::{self, generation, play};
use crate::faults::{Fault, maze_tower, rpg};
use models::isaac::dungeon::Kind;
use models::isaac::play::Potion;
use serde::Serialize;

#[derive(Serialize)]
pub struct Mistake {
    pub id: String,
    pub mistake: String,
    /// Completes "the rule is ...".
    pub rule: String,
}

/// An id, what is wrong, and the rule.
type Words = [&'static str; 3];

/// `None` for a fault that the diagnosis does not know.
pub fn describe(fault: Fault) -> Option<Mistake> {
    let words = match fault {
        Fault::Isaac(isaac::Mistake::InGeneration(mistake)) => match of_chance(mistake) {
            None => of_generation(mistake)?,
            chance => return chance,
        },
        Fault::Isaac(isaac::Mistake::InPlay(mistake)) => of_play(mistake)?,
        Fault::Rpg(mistake, _) => of_rpg(mistake),
        Fault::MazeTower(mistake, when) => of_maze(mistake, when),
    };
    let [id, mistake, rule] = words.map(String::from);
    Some(Mistake { id, mistake, rule })
}

fn of_chance(mistake: generation::Mistake) -> Option<Mistake> {
    use generation::Mistake::{Chance, DevilChance};
    let (id, what, percent, by) = match mistake {
        Chance(Step::Layout, by) => ("room", "a new room", 50, by),
        Chance(Step::SecondTreasure, by) => ("treasure", "the second treasure", 25, by),
        Chance(Step::Shop, by) => ("shop", "the shop", 66, by),
        Chance(Step::DevilOrAngel, by) => ("reward", "a devil or angel room", 20, by),
        Chance(Step::Sacrifice, by) => ("sacrifice", "the sacrifice room", 14, by),
        Chance(Step::Curse, by) => ("curse", "the curse room", 50, by),
        DevilChance(by) => ("devil", "devil rather than angel", 50, by),
        _ => return None,
    };
    Some(Mistake {
        id: format!("{id}-chance-{}", percent + by),
        mistake: format!("{what} has chance({})", percent + by),
        rule: format!("chance({percent})"),
    })
}

#[rustfmt::skip]
fn of_generation(mistake: generation::Mistake) -> Option<Words> {
    use generation::Mistake::*;
    const NO_DRAW: &str = "to skip the step with no draw";
    Some(match mistake {
        FirstRandIsS2 => ["first-rand-is-s2", "the first rand() returns S2", "that it returns S1 itself"],
        S1NotReduced => ["s1-not-reduced", "S1 is not reduced", "S1 = the seed's value mod 2^31"],
        S1ReducedEarly => ["s1-reduced-early", "S1 is reduced before its last digit is added", "to reduce it all"],
        NoDrawForOneElement => ["no-draw-for-one-element", "a choice among one draws nothing", "that it draws"],
        NCountsStart => ["n-counts-start", "N counts the start", "N rooms beside the start"],
        DrawOffBoard => ["draw-off-board", "a cell off the board costs a draw", "to skip it with no draw"],
        GrowthOrder => ["growth-order", "rooms grow east, west, south, north", "east, south, west, north"],
        StackForQueue => ["stack-for-queue", "the newest room grows first", "a queue, oldest first"],
        SwapRemove => ["swap-remove", "a room leaves `special` by a swap with the last", "to keep the order"],
        BossBesideStart => ["boss-beside-start", "the boss may touch the start", "that it does not"],
        SecondTreasureAbove15 => ["second-treasure-above-15", "a second treasure needs N > 15", "N >= 15"],
        ShopCertainBelow15 => ["shop-certain-below-15", "the shop is certain only for N < 15", "N <= 15"],
        ChancesWithoutSpecial => ["chances-without-special", "chances are drawn while `special` is empty", NO_DRAW],
        ChanceWithoutSpecial(Step::Shop) =>
            ["shop-chance-without-special", "the shop's chance is drawn while `special` is empty", NO_DRAW],
        ChanceWithoutSpecial(_) =>
            ["treasure-chance-without-special", "the treasure's chance is drawn while `special` is empty", NO_DRAW],
        RewardOrder =>
            ["reward-order", "the devil's cells are listed east, south, west, north", "east, west, south, north"],
        RewardBoxWithoutStart =>
            ["reward-box-without-start", "the box for the devil's cell leaves out the start", "the box of all rooms"],
        DevilChanceFirst => ["devil-chance-first", "devil or angel is drawn before the cell", "the cell first"],
        DevilForAngel => ["devil-for-angel", "chance(50) true makes an angel room", "devil if true, else angel"],
        EveryChance(..0) => ["every-chance-low", "every chance(p) is 1% too low", "rand() % 100 + 1 <= p"],
        EveryChance(_) => ["every-chance-high", "every chance(p) is 1% too high", "rand() % 100 + 1 <= p"],
        _ => return None,
    })
}

/// Mistakes that no known seed tells apart are one entry.
#[rustfmt::skip]
fn of_play(mistake: play::Mistake) -> Option<Words> {
    use play::{Act::*, Mistake::*, Stat};
    const PAYMENT: &str = "1 health or 1 bomb, as the player likes";
    Some(match mistake {
        AttackAtLeast(0) => ["attack-clamped-at-0", "attack is clamped at 0", "that it may fall below 0"],
        AttackAtLeast(_) => ["attack-clamped-at-1", "attack never falls below 1", "-2 attack for the curse, always"],
        Gift(Kind::Start, ..) =>
            ["alive-at-0", "the player lives at 0 health, or has 7 health or 4 bombs", "6, 3, and death at 0"],
        Required(1) => ["fight-needs-more", "a free fight needs more attack than required", "attack >= required"],
        Required(_) => ["fights-are-free", "no fight costs anything", "1 health or 1 bomb when attack is too low"],
        BossNeeds(_) =>
            ["boss-needs-11", "the boss needs attack > 10, or one point of attack is lost", "attack >= 10"],
        Never(Pay(_)) => ["no-bombs-in-fights", "bombs cannot pay for fights", PAYMENT],
        OnlyIf(Pay(_), ..) => ["bombs-first", "fights always take a bomb while there is one", PAYMENT],
        AtOnceIf(..) => ["curse-at-once", "the curse room is entered as soon as it is reached", "that it may wait"],
        OnlyIf(..) => ["curse-before-boss", "the curse room is always entered", "that the player may pass it by"],
        Never(Enter(Kind::Curse)) =>
            ["curse-left-out", "the curse room is never entered, or never helps", "-2 attack, +3 coins and +1 bomb"],
        Never(Buy(Potion::Red)) => ["no-red-potions", "red potions are never bought", "2 coins for +1 health"],
        Never(Buy(_)) => ["shop-left-out", "no game is won, as if nothing were bought", "2 coins for +1 attack"],
        OneShopVisit => ["one-shop-visit", "the shop sells on one visit only", "that it sells on every visit"],
        ShopFromAfar => ["shop-from-afar", "the shop is used before it is reached", "to walk there first"],
        Gift(Kind::Secret, Stat::Bombs, _) => ["secret-for-free", "the secret room costs no bomb", "1 bomb to enter"],
        Gift(Kind::Secret, ..) => ["secret-without-health", "the secret room gives no health", "+2 health"],
        Never(Enter(Kind::Secret)) =>
            ["secret-left-out", "the secret room gives nothing", "+2 health, +2 attack and +2 coins"],
        Never(Enter(Kind::Treasure)) => ["treasure-left-out", "treasure rooms give nothing", "+1 attack"],
        Never(Enter(_)) => ["sacrifice-left-out", "the sacrifice room does nothing", "-2 health and +3 attack"],
        Gift(..) => ["sacrifice-for-free", "the sacrifice takes no health, or cannot kill", "-2 health, death at 0"],
        RewardWalkable => ["reward-walkable", "devil and angel rooms can be walked through", "that they are closed"],
        Price(_) | Memo(..) => return None,
    })
}

#[rustfmt::skip]
fn of_rpg(mistake: rpg::Mistake) -> Words {
    use rpg::Mistake::*;
    const KEY: &str = "that both stats make a state";
    const COST: &str = "that stats s and i cost s + i - 2 points";
    match mistake {
        NeedsBothStats => ["needs-both-stats", "a quest needs both stats", "strength or intelligence"],
        MustExceed(0) => ["strength-must-exceed", "strength must exceed its threshold", "that equal is enough"],
        MustExceed(_) => ["intelligence-must-exceed", "intelligence must exceed its threshold", "that equal is enough"],
        InOrder => ["input-order", "quests are done in the order of the input", "any order"],
        OneStatOnly => ["one-stat-only", "all points go to one stat", "that each point may go to either"],
        OnePointShort => ["one-point-short", "the last point in hand is never spent", COST],
        OnePointExtra => ["one-point-extra", "one point more is spent than was earned", COST],
        PointsForBoth => ["points-for-both", "a point raises both stats", "one of them"],
        PaysAfterwards => ["pays-afterwards", "a quest's own points help to open it", "to pay first"],
        SavesNothing => ["saves-nothing", "points that are left over are lost", "that they keep"],
        OnlyCheapestStep => ["cheapest-first", "only the cheapest next quest is tried", "to try both stats"],
        MemoOnDone => ["memo-on-count", "the memo's key is the number of quests done", KEY],
        MemoOnCost => ["memo-on-points", "the memo's key is the points spent", KEY],
        MemoOnStat(0) => ["memo-on-strength", "the memo's key is strength alone", KEY],
        MemoOnStat(_) => ["memo-on-intelligence", "the memo's key is intelligence alone", KEY],
    }
}

#[rustfmt::skip]
fn of_maze(mistake: maze_tower::Mistake, when: maze_tower::When) -> Words {
    use maze_tower::{Mistake::*, When};
    const SPIRAL: &str = "left, down, right, up";
    const ALL_CELLS: &str = "n^2 - 1 cells, up to the top left corner";
    const DIES: &str = "that every run of 4 or more dies whole, and scores";
    const EMPTY: &str = "that the cells behind the line are empty";
    match (mistake, when) {
        (TurnsTheOtherWay, _) => ["spiral-turns-up", "the spiral turns up after its first step", SPIRAL],
        (StartsToTheRight, _) => ["spiral-starts-right", "the spiral starts to the right", SPIRAL],
        (TopRowLeftOut, _) => ["top-row-left-out", "the spiral lacks its last leg", ALL_CELLS],
        (LastCellLeftOut, _) => ["last-cell-left-out", "the spiral lacks its last cell", ALL_CELLS],
        (Misses, _) => ["range-too-short", "a shot reaches p - 1 cells", "p cells"],
        (HitUnscored, _) => ["shot-unscored", "a shot scores nothing", "that each monster scores its value"],
        (ShiftsLaterTargets, _) => ["shots-shift-targets", "each kill moves the later targets", "all p at once"],
        (MissCountsAsGap, _) => ["miss-counts-as-gap", "a shot at an empty cell shortens the line", "that it does not"],
        (GapAtTheEndClearsMore, _) => ["tail-erased", "a gap at the end erases monsters before it", "to keep them"],
        (LeavesCopies, _) => ["stale-tail-after-attack", "closing up leaves the old tail", EMPTY],
        (ClosesOneCellOnly, _) => ["closes-one-cell", "closing up moves the line by one cell only", "to leave no gap"],
        (Spared, When::LastItem) => ["last-run-survives", "the last run of the line never dies", DIES],
        (Spared, When::FirstItem) => ["first-run-survives", "the first run of the line never dies", DIES],
        (Spared, When::Always) => ["no-run-dies", "no run ever dies", DIES],
        (Spared, _) => ["one-wave-only", "runs that form as the line closes up survive", "to repeat until none dies"],
        (ThreeDie, _) => ["three-die", "runs of 3 die", "4 or more"],
        (Unscored, _) => ["last-run-unscored", "the last run dies and scores nothing", DIES],
        (LeavesOne, _) => ["one-survives", "one monster of a dying run stays", DIES],
        (WaitsAWave, _) => ["one-pass-stack", "runs die one after another", "that all die at the same time"],
        (ScoredButKept, _) => ["last-run-kept", "the last run is scored, but stays for the pairs", DIES],
        (CutToOne, _) => ["last-run-cut", "a wave cuts the last run down to one monster", "that it stays whole"],
        (Dropped, _) => ["last-pair-dropped", "the last run gets no pair", "a pair for every run"],
        (Swapped, _) => ["value-before-length", "a run becomes its value, then its length", "length, then value"],
        (StaleTail, _) => ["stale-tail-after-pairing", "a shorter line of pairs leaves the old tail", EMPTY],
        (StaleBoard, _) => ["stale-board", "the pairs are written over the old board, which is not cleared", EMPTY],
        (LosesLastPair, _) => ["cut-early", "the line is cut one pair early", "to cut it at n^2 - 1"],
        (Uncut, _) => ["no-cut", "monsters beyond the spiral are kept", "to cut the line at n^2 - 1"],
        (MonsterOnEmptyBoard, _) => ["monster-on-empty-board", "an empty board gets a monster", "that it stays empty"],
        (ScoresEarlierWavesAgain, _) => ["waves-scored-again", "earlier rounds' waves are scored again", "once"],
        (WavesBeforeTheShot, _) => ["waves-before-shot", "runs die before the shot", "that the shot comes first"],
    }
}
