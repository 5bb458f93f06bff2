//! Each rule in a sentence or two.

use crate::diagnosis::finding::Rule::{self, *};

pub fn text(rule: Rule) -> &'static str {
    match rule {
        Varies => {
            "The same input gives the same result on every run. Look for random numbers, the order \
             of a hash set, memory that is not initialised, or an index out of bounds."
        }
        Output => "The output is the answer in the statement's form, and nothing else.",
        Crash => "The program ends normally, with exit status 0.",
        Time => "The program ends within the time limit.",
        Memory => "The program stays within the memory limit.",
        Undecided => {
            "I cannot tell which rule is broken. This is the simplest failing input known."
        }

        Layout => {
            "The first rand() is S1, the seed mod 2^31, and gives N. A queue begun by choice(room) \
             grows rooms east, south, west and north, drawing chance(50) only for an empty cell of \
             the board that touches one room, until there are N, not counting the start."
        }
        Require => {
            "A normal room gets its required attack by choice(require), where require holds ten \
             0s, nine 1s, and so on to one 9. Rooms with two or more neighbours draw before the \
             boss, and those left in `special` at the very end, both in order of creation."
        }
        Boss => {
            "`special` lists the rooms with one neighbour, the start aside, in order of creation. \
             The boss is a choice among those that do not touch the start."
        }
        Secret => {
            "The boss leaves `special`, which keeps its order; unless that is then empty, the \
             secret room is choice(special)."
        }
        Treasure => {
            "The secret room leaves `special`, which keeps its order; unless that is then empty, \
             the treasure room is choice(special)."
        }
        SecondTreasure => {
            "If `special` is not empty and N >= 15, chance(25) makes choice(special) a second \
             treasure room; otherwise nothing is drawn."
        }
        Shop => {
            "If `special` is not empty, the shop is choice(special): for certain, with no chance \
             drawn, if N <= 15, and else on chance(66)."
        }
        DevilAngel => {
            "chance(20) is always drawn, right after the shop's step. It makes a room on a choice \
             among the boss's empty neighbours east, west, south and north within the box of all \
             rooms; then chance(50) makes that a devil room, or else an angel room."
        }
        Sacrifice => {
            "If `special` is not empty, the sacrifice room is choice(special): for certain, with \
             no chance drawn, if there is an angel room, and else on chance(14)."
        }
        Curse => {
            "Only if `special` is not empty and there is a devil room, chance(50) makes \
             choice(special) the curse room."
        }
        Drawing => {
            "The map shows the box of all rooms inside a frame and a margin, each room with its \
             own walls and letter, and a passage between adjacent rooms unless one is a secret, \
             devil or angel room."
        }
        Play => {
            "The verdict is CLEAR if any order of moves, payments and purchases reaches the boss \
             alive with attack 10, and GAME OVER if none does."
        }

        Open => {
            "Each quest is read as STR INT PNT, and both stats start at 1. A quest is open once \
             its strength or its intelligence is at least met, and counts once."
        }
        Points => {
            "Each quest that is done pays its points once. A point raises a stat by 1, now or \
             later, and a threshold is met only if the points in hand pay for it."
        }
        Choice => {
            "Every way of spending points on the two stats must be tried. Here the answer is too \
             low, so the search loses the best way."
        }
        SameStats => {
            "The two stats alone decide which quests are done and how many points are left. Here \
             the answer is too high, so the search counts a state or a point that no game has."
        }
        Shut => {
            "A quest stays shut unless one stat meets its threshold, and a stat rises only by \
             points that were really earned, each of them once."
        }
        EitherStat => "A quest needs its strength or its intelligence, not both.",
        NoneOpen => "If no quest is open at the start, the answer is 0.",
        Order => "Quests can be done in any order, not only in that of the input.",
        Saving => "Points keep, so those of several quests can be spent together.",
        BothStats => "The best game may raise both stats.",
        SpentOnce => {
            "A point raises one stat, not both: what was spent on one is gone for the other."
        }
        Reachable => {
            "Stats can be had only if they can be paid for on the way: the points of quests that \
             they would open do not count."
        }
        LargeStats => {
            "A threshold may be as high as 1000, and the points may take a stat past that."
        }

        Shot => {
            "The grid is read row by row. A shot in direction d (0 right, 1 down, 2 left, 3 up) \
             kills the monsters on the p cells beside the tower, as they stand, and scores their \
             values. On the spiral, the first cells left, down, right and up are numbers 1, 3, 5 and 7."
        }
        CloseUp => {
            "After the shot, the monsters move along the spiral towards the tower until there is \
             no gap. None is lost, and none is left behind as a copy."
        }
        RunDies => {
            "In a wave, every run of four or more equal monsters dies and scores its values, and \
             nothing else leaves the line. The line then closes up, and waves go on while they can. \
             They come only after the shot and before the pairs."
        }
        Pairs => {
            "At the end of a round each run becomes its length and then its value. Those pairs \
             replace the whole board, up to n^2 - 1 cells, and the next round plays on them alone."
        }
        ShortLine => "A line of fewer than four monsters is played like any other.",
        LaterRound => {
            "Runs die in a later round just as in the first: no list, mark, length or score of an \
             earlier round may be left over for it."
        }
        FirstRun => {
            "The run next to the tower is like any other: with four or more monsters it dies, and \
             with fewer it survives."
        }
        LastRun => {
            "The last run of the line is like any other. All of it stays when gaps close. With four \
             or more monsters it dies and leaves the line, and with fewer it survives."
        }
        Chain => {
            "After runs die the line closes up, and runs that form then die too, until none is left."
        }
        SameTime => {
            "All runs of four or more die in the same wave, and each is scored. Only then does the \
             line close up."
        }
        Spiral => {
            "The spiral leaves the tower to the left, and turns down, right and up. Its last leg \
             runs leftwards along the whole top row."
        }
        FullBoard => {
            "The monsters may fill all n^2 - 1 cells of the spiral, up to the top left corner, and \
             then no empty cell ends the line. The pairs too may fill them all, and are cut no sooner."
        }
        Cut => {
            "There can be twice as many pairs as fit. The line is cut at exactly n^2 - 1 cells, \
             and what is cut off never comes back."
        }
        EmptyBoard => {
            "The board may be left with no monster, and then stays empty. CodeTree's tests seem \
             never to empty it, as programs with this bug have passed there."
        }
        Size => {
            "The same rules hold up to the largest input that the statement allows. Only large \
             inputs were seen to fail, and I cannot tell in which step. Check what only they \
             reach: the far end of an array or table, a large sum, a number with more digits."
        }
    }
}
