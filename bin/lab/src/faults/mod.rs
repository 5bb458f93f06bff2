//! Each problem's rules with a mistake switched in. The diagnosis matches programs against these,
//! its tests use them as faulty programs, and the built-in cases are chosen to catch them.

pub mod isaac;
pub mod maze_tower;
pub mod rpg;

use models::maze_tower::maze::Maze;
use models::rpg::inputs::Quests;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Isaac(isaac::Mistake),
    Rpg(rpg::Mistake, rpg::When),
    MazeTower(maze_tower::Mistake, maze_tower::When),
}

impl Fault {
    /// The mistakes that people make, which the diagnosis can name.
    pub fn known(problem: &str) -> Vec<Fault> {
        match problem {
            "isaac" => isaac::known().into_iter().map(Fault::Isaac).collect(),
            "rpg" => rpg::MISTAKES
                .map(|mistake| Fault::Rpg(mistake, rpg::When::Always))
                .into(),
            _ => maze_tower::known()
                .map(|(mistake, when)| Fault::MazeTower(mistake, when))
                .collect(),
        }
    }

    /// What a program with this fault prints for a valid input; `None` if it crashes or never ends.
    pub fn output(self, input: &str) -> Option<String> {
        let number = match self {
            Fault::Isaac(mistake) => return isaac::output(models::isaac::value(input)?, mistake),
            Fault::Rpg(mistake, when) => rpg::answer(&Quests::parse(input)?.0, mistake, when),
            Fault::MazeTower(mistake, when) => {
                maze_tower::score(&Maze::parse(input)?, mistake, when)
            }
        };
        Some(format!("{number}\n"))
    }
}
