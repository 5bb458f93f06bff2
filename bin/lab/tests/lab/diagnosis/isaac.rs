use super::{assert_told, diagnose};
use isaac_lab::faults::isaac::generation::{self, Slip, When, generate};
use isaac_lab::faults::isaac::step::Step;
use isaac_lab::faults::isaac::{Mistake, output};
use isaac_lab::judge::cases::built_in;
use isaac_lab::report::diagnosis::{Diagnosis, Stage};
use models::isaac::value;

fn with(mistake: generation::Mistake, edit: fn(String) -> String) -> Diagnosis {
    diagnose("isaac", |input, _| {
        output(value(input)?, Mistake::InGeneration(mistake)).map(edit)
    })
}

#[test]
fn with_no_mistake_the_generator_is_the_models() {
    for seed in (0..5000).map(|index| index * 1_234_567).chain([47_664_195]) {
        assert_eq!(
            generate(seed, None).dungeon,
            models::isaac::dungeon_of(seed),
            "{seed}"
        );
    }
}

#[test]
fn a_generator_that_gives_up_after_many_rounds_fails_a_built_in_case() {
    let rounds = |input: &[u8]| generate(value(crate::common::text(input)).unwrap(), None).rounds();
    let cases = built_in(&isaac_lab::problem::PROBLEMS[0]).unwrap();
    assert!(cases.iter().any(|case| rounds(&case.input) > 128));
}

#[test]
fn a_draw_too_many_is_one_fault_wherever_it_shows_and_is_named() {
    let diagnosis = with(
        generation::Mistake::At(Step::Curse, Slip::Draws(1), When::Always),
        |text| text,
    );
    assert_told(
        &diagnosis,
        "curse",
        "one draw too many gives, made between the steps \"sacrifice\" and \"curse\"",
    );
}

#[test]
fn a_wrong_step_is_told_with_its_draws_and_a_wrong_drawing_beside_it() {
    let diagnosis = with(generation::Mistake::ShopCertainBelow15, |text| text);
    assert_told(&diagnosis, "shop", "All of those have N = 15.");
    let shop = &diagnosis.rules[0];
    assert_eq!(
        shop.command,
        format!("isaac-lab trace {}", shop.input.trim())
    );
    assert!(diagnosis.reproduced && shop.walk_through.contains("the shop"));
    assert_told(
        &with(generation::Mistake::ShopCertainBelow15, |text| {
            text.replace('^', "~")
        }),
        "shop, drawing",
        "",
    );
}

#[test]
fn a_wrong_verdict_is_told_which_way_it_errs() {
    for (right, said, words) in [
        ("CLEAR", "GAME OVER", "calls CLEAR: 0."),
        ("GAME OVER", "CLEAR", "Wins that it misses: 0."),
    ] {
        assert_told(
            &diagnose("isaac", |_, answer| Some(answer.replace(right, said))),
            "play",
            words,
        );
    }
}

#[test]
fn a_damaged_map_is_blamed_on_the_right_part() {
    for (old, new, id, stage) in [
        (" 3 ", " 4 ", "require", Stage::RoomKinds),
        ("< D >", "< A >", "devil-angel", Stage::RoomKinds),
        (" M ", " $ ", "drawing", Stage::Drawing),
        ("\n# ", "\n#", "drawing", Stage::Drawing),
        (
            "CLEAR",
            "# N = 12, Room A\nCLEAR",
            "output",
            Stage::OutputFormat,
        ),
        ("CLEAR", "Clear", "output", Stage::OutputFormat),
    ] {
        let diagnosis = diagnose("isaac", |_, answer| Some(answer.replace(old, new)));
        assert_told(&diagnosis, id, "");
        assert_eq!(
            (diagnosis.matches.len(), diagnosis.stage),
            (0, Some(stage)),
            "{new}"
        );
    }
    assert_told(
        &diagnose("isaac", |_, answer| answer.lines().next().map(String::from)),
        "output",
        "cannot be made out",
    );
}

#[test]
fn a_room_that_all_wrong_games_have_is_named() {
    use isaac_lab::faults::isaac::play::{Mistake::Gift, Stat};
    let mistake = Mistake::InPlay(Gift(
        models::isaac::dungeon::Kind::Sacrifice,
        Stat::Attack,
        -1,
    ));
    let diagnosis = diagnose("isaac", |input, _| output(value(input)?, mistake));
    assert_told(&diagnosis, "play", "All of those have a sacrifice room.");
}
