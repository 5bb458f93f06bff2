use crate::diagnosis::{diagnose, rules};
use isaac_lab::diagnosis::Diagnosis;
use models::isaac::generate::{Furnisher, generate_with};
use models::isaac::play::Game;
use models::isaac::random::Dice;
use models::isaac::rules::Rules;
use models::isaac::step::Step;
use models::isaac::{output, value};

/// `mistake` is called before each step of stage 3, and says whether the step is made.
fn isaac_with(mistake: fn(&mut Furnisher) -> bool) -> Diagnosis {
    diagnose("isaac", |input, _| {
        let rules = Rules::default();
        let dungeon = generate_with(&mut Dice::new(value(input)?, &rules), mistake)?;
        Some(output(
            Game::new(&dungeon, &rules).can_clear(),
            &dungeon,
            &rules,
        ))
    })
}

fn draw_too_many_before_the_curse(work: &mut Furnisher) -> bool {
    if work.dice.step == Step::Curse {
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
        if work.dice.step == Step::Sacrifice {
            work.special.reverse();
        }
        true
    });
    assert_eq!(rules(&diagnosis), ["sacrifice"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn only_the_first_wrong_step_is_named() {
    let diagnosis = isaac_with(|work| {
        draw_too_many_before_the_curse(work)
            && (work.dice.step, work.dungeon.n) != (Step::SecondTreasure, 15)
    });
    assert_eq!(rules(&diagnosis), ["second-treasure"]);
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
