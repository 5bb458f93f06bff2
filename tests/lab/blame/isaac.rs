#[path = "../../../benches/strength/isaac/generation.rs"]
mod generation;

use crate::diagnosis::{diagnose, rules};
use isaac::judge::cases::built_in;
use isaac::judge::diagnose::Diagnosis;
use isaac::problem::examination::{Ending, Examinee, Pace, Reply};
use isaac::reference::isaac::generate::{Furnisher, generate_with};
use isaac::reference::isaac::play::Game;
use isaac::reference::isaac::random::Dice;
use isaac::reference::isaac::rules::Rules;
use isaac::reference::isaac::{output, value};
use isaac::reference::problem_named;
use rayon::prelude::*;

/// `slip` is called before each step of stage 3, and says whether the step is made.
fn isaac_with(slip: fn(&mut Furnisher) -> bool) -> Diagnosis {
    diagnose("isaac", |input, _| {
        let rules = Rules::default();
        let dungeon = generate_with(&mut Dice::new(value(input)?, &rules), slip)?;
        Some(output(
            Game::new(&dungeon, &rules).can_clear(),
            &dungeon,
            &rules,
        ))
    })
}

fn draw_too_many_before_the_curse(work: &mut Furnisher) -> bool {
    if work.dice.step == 11 {
        work.dice.rand();
    }
    true
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_draw_too_many_is_one_fault_wherever_it_shows_and_is_named() {
    let diagnosis = isaac_with(draw_too_many_before_the_curse);
    assert_eq!(rules(&diagnosis), ["curse"]);
    let note = "one draw too many gives, made between the steps \"sacrifice\" and \"curse\"";
    assert!(diagnosis.text.contains(note), "{}", diagnosis.text);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_list_out_of_order_is_one_fault() {
    let diagnosis = isaac_with(|work| {
        if work.dice.step == 10 {
            work.special.reverse();
        }
        true
    });
    assert_eq!(rules(&diagnosis), ["sacrifice"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn two_slips_in_the_draws_give_two_rules() {
    let diagnosis = isaac_with(|work| {
        draw_too_many_before_the_curse(work) && (work.dice.step, work.dungeon.n) != (7, 15)
    });
    assert_eq!(rules(&diagnosis), ["second-treasure", "curse"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_verdict_that_never_varies_is_blamed_on_no_one_room() {
    for (right, said, note) in [
        ("CLEAR", "GAME OVER", "It finds no win at all."),
        ("GAME OVER", "CLEAR", "It calls every game CLEAR."),
    ] {
        let diagnosis = diagnose("isaac", |_, answer| Some(answer.replace(right, said)));
        assert_eq!(rules(&diagnosis), ["play"]);
        let text = diagnosis.text;
        assert!(text.contains(note) && !text.contains("Each "), "{text}");
    }
}

/// The verdict is kept as it was, which spares a search and leaves the map as the only evidence.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn no_mechanical_slip_in_generation_gives_two_rules() {
    let problem = problem_named("isaac").unwrap();
    let cases = built_in(problem).unwrap();
    let count_rules = |variant: &generation::Variant| {
        let mut run = |_: &str, _: &str, _: Pace| Ok(None);
        let mut program = Examinee::new(problem, &mut run);
        for case in &cases {
            let (input, is_clear) = (crate::common::text(&case.input), case.answer[0] == b'C');
            let dungeon = variant.generate(value(input).unwrap());
            let text = dungeon.map(|dungeon| output(is_clear, &dungeon, &Rules::default()));
            let reply = Reply {
                ending: if text.is_some() {
                    Ending::Exited
                } else {
                    Ending::Crashed
                },
                output: text.unwrap_or_default(),
                remark: String::new(),
            };
            program.record(input, reply).unwrap();
        }
        // With no boss, the devil's step has nothing to choose from, and a program crashes too.
        let findings = problem.model.examine(&mut program).unwrap();
        let count = findings.iter().filter(|found| found.id != "crash").count();
        assert!(count <= 1, "{}", variant.name);
        count
    };
    let variants = generation::variants();
    let found: usize = variants.par_iter().step_by(5).map(count_rules).sum();
    assert!(found > 50, "only {found} slips show");
}
