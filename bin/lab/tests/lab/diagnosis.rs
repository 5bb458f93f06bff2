//! The diagnosis, on programs that are functions in this process.

use casebook::text::normal_text;
use isaac_lab::diagnosis::examinee::{Ending, Examinee, Pace, Reply};
use isaac_lab::diagnosis::mistake::Prediction;
use isaac_lab::diagnosis::{Diagnosis, examine, known_mistakes};
use isaac_lab::judge::cases::built_in;
use isaac_lab::problem::PROBLEMS;
use isaac_lab::problem::problem_named;
use models::isaac::play::Game;
use models::isaac::rules::Rules;
use models::isaac::{generate, output, value};
use rayon::prelude::*;
use std::fmt::Debug;

pub fn ending(ending: Ending, output: &str) -> Reply {
    Reply {
        ending,
        output: normal_text(output),
        ..Reply::default()
    }
}

/// The program is given an input and its answer. Every witness must be allowed, and every like input.
pub fn diagnose_replies(problem: &str, mut program: impl FnMut(&str, &str) -> Reply) -> Diagnosis {
    let problem = problem_named(problem).unwrap();
    let mut run = |input: &str, answer: &str, _: Pace| Ok(Some(program(input, answer)));
    let diagnosis = examine(&mut Examinee::new(problem, &mut run), "./a.out").unwrap();
    for finding in diagnosis.findings() {
        let (input, id) = (&finding.input, finding.id);
        let answer = problem.model.answer(input);
        assert_eq!(answer.as_ref(), Some(&finding.expected), "{id}");
        let mut inputs = finding.like_input.iter().chain([input]);
        assert!(inputs.all(|input| problem.model.allows(input)), "{id}");
        assert!(finding.reproduce.ends_with("' | ./a.out"), "{id}");
    }
    diagnosis
}

/// The program prints a text, or crashes for `None`.
pub fn diagnose(problem: &str, program: impl Fn(&str, &str) -> Option<String>) -> Diagnosis {
    diagnose_replies(problem, |input, answer| match program(input, answer) {
        Some(output) => ending(Ending::Exited, &output),
        None => ending(Ending::Crashed, ""),
    })
}

/// A program with one mistake of the catalogue.
fn mistaken(problem: &str, id: &str) -> impl Fn(&str, &str) -> Option<String> + use<> {
    let mistakes = known_mistakes(problem_named(problem).unwrap());
    let mistake = mistakes
        .into_iter()
        .find(|mistake| mistake.id == id)
        .expect(id);
    move |input, _| match (mistake.predict)(input).unwrap() {
        Prediction::Prints(text) => Some(text),
        Prediction::Fails | Prediction::Breaks => None,
    }
}

fn isaac_with(change: fn(&mut Rules)) -> Diagnosis {
    let mut rules = Rules::default();
    change(&mut rules);
    diagnose("isaac", |input, _| {
        let dungeon = generate(value(input)?, &rules)?;
        Some(output(
            Game::new(&dungeon, &rules).can_clear(),
            &dungeon,
            &rules,
        ))
    })
}

fn matches(diagnosis: &Diagnosis) -> Vec<&str> {
    diagnosis.matches.iter().map(|found| found.id).collect()
}

pub fn rules(diagnosis: &Diagnosis) -> Vec<String> {
    let ids = diagnosis.rules.iter().map(|finding| finding.id.to_string());
    ids.collect()
}

#[track_caller]
pub fn assert_rules(diagnosis: &Diagnosis, expected: &[&str], program: impl Debug) {
    let text = &diagnosis.text;
    assert_eq!(rules(diagnosis), expected, "{program:?}: {text}");
}

/// The snapshot lists the rules that each is told it breaks.
#[test]
#[ignore = "examines every mistake of the catalogue"]
fn every_mistake_fails_a_built_in_case_and_is_diagnosed_as_itself() {
    let mut table = String::new();
    for problem in PROBLEMS {
        let cases = built_in(problem).unwrap();
        let row = |id: &&str| {
            let program = mistaken(problem.name, id);
            let fails = |case: &isaac_lab::judge::cases::Case| {
                program(crate::common::text(&case.input), "").as_deref()
                    != Some(crate::common::text(&case.answer))
            };
            assert!(cases.iter().any(fails), "no case catches {id}");
            let diagnosis = diagnose(problem.name, program);
            assert_eq!(matches(&diagnosis), [*id]);
            let remark = if diagnosis.reproduced {
                ""
            } else {
                " (a guess)"
            };
            format!(
                "{} {id}{remark}: {}\n",
                problem.name,
                rules(&diagnosis).join(", ")
            )
        };
        let ids: Vec<_> = known_mistakes(problem).iter().map(|one| one.id).collect();
        table += &ids.par_iter().map(row).collect::<String>();
    }
    insta::assert_snapshot!(table);
}

#[test]
fn one_fault_gives_one_rule_and_says_what_its_seeds_share() {
    let diagnosis = isaac_with(|rules| rules.shop_certain_up_to = 14);
    assert_eq!(
        (matches(&diagnosis), diagnosis.reproduced),
        (vec!["shop-certain-below-15"], true)
    );
    assert_eq!(rules(&diagnosis), ["shop"]);
    let shop = &diagnosis.rules[0];
    assert!(shop.notes[0].contains("only when N = 15"), "{shop:?}");
    assert_eq!(
        shop.command,
        format!("isaac-lab trace {}", shop.input.trim())
    );
}

#[test]
fn two_faults_give_two_rules() {
    let diagnosis = isaac_with(|rules| {
        rules.shop_certain_up_to = 14;
        rules.mistakes.passage_to_secret = true;
    });
    assert_eq!(matches(&diagnosis), [""; 0]);
    assert_eq!(rules(&diagnosis), ["shop", "drawing"]);

    let [stack, last] =
        ["one-pass-stack", "last-run-survives"].map(|id| mistaken("maze-tower", id));
    let both = |input: &str, answer: &str| {
        stack(input, "")
            .filter(|text| text != answer)
            .or(last(input, ""))
    };
    assert_eq!(
        rules(&diagnose("maze-tower", both)),
        ["last-run", "same-time"]
    );
}

/// The examination of a program with this mistake, when there is time for so many runs.
fn diagnose_slow(problem: &str, id: &str, runs: usize) -> Diagnosis {
    let (program, problem) = (mistaken(problem, id), problem_named(problem).unwrap());
    let reply = |input: &str| ending(Ending::Exited, &program(input, "").unwrap());
    let mut left = 0..runs;
    let mut run = |input: &str, _: &str, pace: Pace| {
        Ok((pace == Pace::Confirming || left.next().is_some()).then(|| reply(input)))
    };
    let mut examinee = Examinee::new(problem, &mut run);
    examinee.affordable_probes = runs / 2;
    for case in built_in(problem).unwrap() {
        let input = crate::common::text(&case.input);
        examinee.record(input, reply(input)).unwrap();
    }
    examine(&mut examinee, "./a.out").unwrap()
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_slow_program_gets_its_rule_from_fewer_runs() {
    let diagnosis = diagnose_slow("maze-tower", "one-pass-stack", 150);
    assert_eq!(rules(&diagnosis), ["same-time"]);
    assert_eq!(diagnosis.rules[0].notes, [""; 0]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn an_examination_that_is_cut_off_names_no_rule_and_shows_a_failure() {
    let diagnosis = diagnose_slow("maze-tower", "one-pass-stack", 0);
    assert_eq!(rules(&diagnosis), [""; 0]);
    assert!(
        diagnosis.text.contains("ran out of time"),
        "{}",
        diagnosis.text
    );
    let failure = diagnosis.undecided.unwrap();
    assert_ne!(failure.output, failure.expected);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn wrong_verdicts_are_told_what_they_need_or_ignore() {
    let missed = isaac_with(|rules| rules.mistakes.no_red_potions = true);
    assert_eq!(rules(&missed), ["play"]);
    assert!(
        missed
            .text
            .contains("Each needs a red potion; no win that it finds does."),
        "{}",
        missed.text
    );
    assert!(missed.rules[0].walk_through.contains("buy a red potion"));
    let invented = isaac_with(|rules| rules.secret_bombs = 0);
    assert!(
        invented.text.contains("the secret room cost no bomb"),
        "{}",
        invented.text
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_match_is_firm_only_once_further_inputs_confirm_it() {
    let curse_only = include_str!("../../../../cases/isaac/won-only-through-the-curse.in");
    let without_curse = mistaken("isaac", "curse-left-out");
    let once = |input: &str, answer: &str| {
        if input == curse_only {
            without_curse(input, "")
        } else {
            Some(answer.into())
        }
    };
    let diagnosis = diagnose("isaac", once);
    assert_eq!(matches(&diagnosis), [""; 0]);
    assert_eq!(rules(&diagnosis), ["play"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_program_that_never_scores_is_pointed_to_the_first_rule() {
    let diagnosis = diagnose("rpg", |_, _| Some("0\n".into()));
    assert_eq!(rules(&diagnosis), ["open"]);
    assert!(diagnosis.text.contains("check first that it reads it"));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_greedy_player_is_told_of_the_choice_however_it_breaks_ties() {
    for preferred in [0, 1] {
        let greedy = |input: &str, _: &str| {
            let numbers = input.split_whitespace().skip(1);
            let numbers: Vec<i64> = numbers.map(|word| word.parse().unwrap()).collect();
            let mut stats = [1, 1];
            loop {
                let quests = numbers.chunks(3);
                let (done, shut): (Vec<_>, Vec<_>) =
                    quests.partition(|quest| quest[0] <= stats[0] || quest[1] <= stats[1]);
                let earned: i64 = done.iter().map(|quest| quest[2]).sum();
                let points = earned + 2 - stats[0] - stats[1];
                let price = |stat: usize| shut.iter().map(|quest| quest[stat] - stats[stat]).min();
                let order = [preferred, 1 - preferred];
                let stat = order.into_iter().min_by_key(|&stat| price(stat)).unwrap();
                match price(stat) {
                    Some(price) if price <= points => stats[stat] += price,
                    _ => return Some(format!("{}\n", done.len())),
                }
            }
        };
        let diagnosis = diagnose("rpg", greedy);
        assert_eq!(rules(&diagnosis), ["choice"], "stat {preferred} first");
    }
}

#[test]
fn a_debugging_line_is_a_fault_of_the_output_and_hides_no_other() {
    let last = mistaken("maze-tower", "last-run-survives");
    let diagnosis = diagnose("maze-tower", |input, _| {
        Some(format!("round 7 done\n{}", last(input, "")?))
    });
    assert_eq!(rules(&diagnosis), ["output", "last-run"]);
}

#[test]
fn an_emptied_board_keeps_its_verdict_and_gets_a_remark() {
    let diagnosis = diagnose(
        "maze-tower",
        mistaken("maze-tower", "monster-on-empty-board"),
    );
    assert_eq!(rules(&diagnosis), ["empty-board"]);
    assert!(
        diagnosis.text.contains("seem never to empty the board"),
        "{}",
        diagnosis.text
    );
}

#[test]
fn a_damaged_map_is_blamed_on_the_right_part() {
    type Damage = fn(&str) -> String;
    let damages: [(Damage, &str, &str); 8] = [
        (|text| text.replace(" 3 ", " 4 "), "require", "room kinds"),
        (
            |text| text.replace("< D >", "< A >"),
            "devil-angel",
            "room kinds",
        ),
        (|text| text.replace(" M ", " $ "), "drawing", "drawing"),
        (|text| text.replace("\n# ", "\n#"), "drawing", "drawing"),
        (
            |text| text.lines().next().unwrap().into(),
            "output",
            "output format",
        ),
        (
            |text| format!("# N = 12, Room A\n{text}"),
            "output",
            "output format",
        ),
        (
            |text| {
                text.split_once('\n')
                    .map(|(verdict, map)| map.to_string() + verdict)
                    .unwrap()
            },
            "output",
            "output format",
        ),
        (
            |text| text.replace("CLEAR", "Clear"),
            "output",
            "output format",
        ),
    ];
    for (index, (damage, id, stage)) in damages.into_iter().enumerate() {
        let diagnosis = diagnose("isaac", |_, answer| Some(damage(answer)));
        assert_rules(&diagnosis, &[id], index);
        let found = (matches(&diagnosis), diagnosis.stage);
        assert_eq!(found, (vec![], Some(stage)), "damage {index}");
    }
}

#[test]
fn a_wrong_letter_is_a_fault_of_the_drawing() {
    let diagnosis = diagnose("isaac", |_, answer| Some(answer.replace(" C ", " S ")));
    assert_eq!(rules(&diagnosis), ["drawing"]);
    let notes = diagnosis.rules[0].notes.join(" ");
    assert!(notes.contains("Every curse room has S for C."), "{notes}");
}

#[test]
fn only_inputs_that_the_statement_allows_are_built_in() {
    let excluded = [
        "bad-",
        "form-",
        "beyond-",
        "stuck-",
        "write-up-example-1",
        "s1-wraps-at-exactly",
    ];
    for problem in PROBLEMS {
        for case in built_in(problem).unwrap() {
            assert!(
                !excluded.iter().any(|prefix| case.name.starts_with(prefix)),
                "{}",
                case.name
            );
            assert!(
                problem.model.allows(crate::common::text(&case.input)),
                "{}",
                case.name
            );
        }
    }
}

/// Each public maze program that CodeTree rejected is known to fail one of these. Those programs
/// cannot be kept here, so the cases must stay as they are.
#[test]
fn the_maze_cases_that_stop_rejected_programs_stay_built_in() {
    let names = [
        "attack-joins-two-runs",
        "attack-on-empty-cells",
        "cut-monsters-never-return",
        "each-direction",
        "emptied-board-stays-empty",
        "empty-from-the-start",
        "largest-full-board",
        "largest-one-run",
        "last-run-dies",
        "last-run-dies-on-a-full-board",
        "line-is-cut",
        "line-shrinks-in-attack",
        "line-shrinks-in-pairing",
        "long-chain-reaction",
        "middling-board",
        "runs-die-at-the-same-time",
        "smallest-board",
        "three-runs-merge-at-once",
    ];
    let cases = built_in(problem_named("maze-tower").unwrap()).unwrap();
    let mut checksum = crc32fast::Hasher::new();
    for name in names {
        let case = cases.iter().find(|case| case.name == name).expect(name);
        checksum.update(&case.input);
        checksum.update(&case.answer);
    }
    assert_eq!(checksum.finalize(), 2_160_939_217);
}
