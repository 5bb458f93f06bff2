//! The checks can fail: a copy of the workspace is built with one fault in `src/main.rs`.

use testkit::{Check, Scratch};

/// The text that a fault replaces, its own text, and an S1 that shows it.
const FAULTS: &[(&str, &str, u64)] = &[
    // In drawing, and in generation.
    ("Kind::Secret => b'X'", "Kind::Secret => b'Y'", 4),
    ("CURSE_CHANCE: usize = 50", "CURSE_CHANCE: usize = 51", 666),
    // In each of the solver's six rules.
    (" + secrets * Effect::SECRET.coins", "", 4),
    ("<= spare_health", "<= 1 + spare_health", 15_305),
    (" || !player.can_take(Effect::SECRET)", "", 25_783),
    ("self.question.allows_red_potions &&", "false &&", 54_493),
    ("> bombs_for_secret", "> 0 * bombs_for_secret", 4),
    ("= !self.shop_is_open(player) && ", "= ", 4_620_753),
];

#[test]
#[ignore = "builds the lab once for each fault"]
fn a_fault_in_generation_or_in_any_rule_of_the_solver_is_found() {
    let target = judge::problem::scratch().unwrap().join("planted");
    let copy = Scratch::workspace();
    let source = copy.read("src/main.rs");
    let cargo = |arguments: &str| {
        // The lab is built many times, and has little to do.
        let config = "--config profile.dev.package.isaac-lab.opt-level=0";
        let mut cargo = copy.command(env!("CARGO"), &format!("{config} {arguments}"));
        cargo.env("CARGO_TARGET_DIR", &target).built()
    };
    let lab = |arguments: String| cargo(&format!("run -q --locked -p isaac-lab -- {arguments}"));
    for (index, &(old, new, s1)) in FAULTS.iter().enumerate() {
        println!("{old:?} becomes {new:?}");
        copy.write("src/main.rs", &source);
        copy.edit("src/main.rs", old, new);

        let flag = if index == 0 { "" } else { "--skip-maps" };
        let verified = lab(format!("verify {flag} --range {s1}..{}", s1 + 1));
        verified.exited(1).says(" differs\n");
        let tested = cargo("test --locked --test cases").exited(101);
        tested.says("result: FAILED").says("has changed since");
        let explained = lab(format!("explain {}", models::isaac::spell(s1)));
        explained.exited(1).says("expected").says("yours");

        // The answers are the model's, so the faulty file does not pass against itself.
        if s1 < 10 {
            cargo("build --locked --bin isaac").exited(0);
            std::fs::copy(target.join("debug/isaac"), copy.path("faulty")).unwrap();
            let stressed = lab("stress isaac --no-diagnosis --time-limit 60 -- ./faulty".into());
            stressed.exited(1).says("gives WA");
        }
    }
}
