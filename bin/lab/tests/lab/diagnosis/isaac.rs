use super::{assert_told, diagnose, input_of};
use isaac_lab::faults::isaac::generation::{self, Call, Slip, When, generate};
use isaac_lab::faults::isaac::{Mistake, output, step::Step};
use isaac_lab::judging::cases::built_in;
use isaac_lab::problem::PROBLEMS;
use isaac_lab::report::diagnosis::{Diagnosis, Stage::*};
use models::isaac::{dungeon_of, value};

fn with(mistake: generation::Mistake, edit: fn(String) -> String) -> Diagnosis {
    diagnose("isaac", |input, _| {
        output(value(input)?, Mistake::InGeneration(mistake)).map(edit)
    })
}

fn replacing(old: &str, new: &str) -> Diagnosis {
    diagnose("isaac", |_, answer| Some(answer.replace(old, new)))
}

#[test]
fn with_no_mistake_the_generator_is_the_models() {
    for seed in (0..5000).map(|index| index * 1_234_567).chain([47_664_195]) {
        assert_eq!(generate(seed, None).dungeon, dungeon_of(seed), "{seed}");
    }
}

/// A round of the layout begins with a choice.
#[test]
fn a_generator_that_gives_up_before_its_383rd_round_fails_a_built_in_case() {
    let rounds = |input: &str| {
        let mut draws = generate(value(input).unwrap(), None).draws;
        draws.retain(|draw| draw.step == Step::Layout && matches!(draw.call, Call::Choice(..)));
        draws.len()
    };
    let cases = built_in(&PROBLEMS[0]).unwrap();
    assert_eq!(cases.iter().map(input_of).map(rounds).max(), Some(383));
}

#[test]
fn a_draw_too_many_is_one_fault_wherever_it_shows_and_is_named() {
    let mistake = generation::Mistake::At(Step::Curse, Slip::Draws(1), When::Always);
    let words = "one draw too many gives, made between the steps \"sacrifice\" and \"curse\"";
    assert_told(&with(mistake, |text| text), "curse", words);
}

#[test]
fn a_wrong_step_is_told_with_its_draws_and_a_wrong_drawing_beside_it() {
    let mistake = generation::Mistake::ShopCertainBelow15;
    let diagnosis = with(mistake, |text| text);
    assert_told(&diagnosis, "shop", "All of those have N = 15.");
    let shop = &diagnosis.rules[0];
    assert_eq!(
        shop.command,
        format!("isaac-lab trace {}", shop.input.trim())
    );
    assert!(diagnosis.reproduced && shop.walk_through.contains("the shop"));
    let both = with(mistake, |text| text.replace('^', "~"));
    assert_told(&both, "shop, drawing", "");
}

#[test]
fn a_wrong_verdict_is_told_which_way_it_errs() {
    assert_told(&replacing("CLEAR", "GAME OVER"), "play", "calls CLEAR: 0.");
    assert_told(&replacing("GAME OVER", "CLEAR"), "play", "it misses: 0.");
}

#[test]
fn a_damaged_map_is_blamed_on_the_right_part() {
    for (old, new, id, stage) in [
        (" 3 ", " 4 ", "require", RoomKinds),
        ("< D >", "< A >", "devil-angel", RoomKinds),
        (" M ", " $ ", "drawing", Drawing),
        ("\n# ", "\n#", "drawing", Drawing),
        ("CLEAR", "# N = 12, Room A\nCLEAR", "output", OutputFormat),
        ("CLEAR", "Clear", "output", OutputFormat),
    ] {
        let diagnosis = replacing(old, new);
        assert_told(&diagnosis, id, "");
        assert_eq!((diagnosis.matches.len(), diagnosis.stage), (0, Some(stage)));
    }
    let no_map = diagnose("isaac", |_, answer| answer.lines().next().map(String::from));
    assert_told(&no_map, "output", "cannot be made out");
}
