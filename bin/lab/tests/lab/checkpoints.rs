//! Stopping and continuing `census`, `verify` and `verify --digests`.

use crate::census::{CENSUS, answers_of};
use crate::{Lab, json_of, lab, lab_in};
use serde_json::{Value, json};
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::{path::PathBuf, process::Command};
use testkit::{Check, DEADLINE, Scratch, holds_within};

const COUNT: &str = "census --range 0..100";
const VERIFY: &str = "verify --skip-maps --range 0..100";
const DIGESTS: &str = include_str!("../../../../cases/isaac/digests.txt");

fn resume(folder: &Scratch, arguments: &str) -> Command {
    lab_in(folder, &format!("{arguments} --checkpoint saved"))
}

/// A folder with the checkpoint `saved` of a finished sweep, whose work has then been edited.
fn forged(arguments: &str, edit: impl Fn(&mut Value)) -> Scratch {
    let folder = Scratch::with(&[]);
    resume(&folder, arguments).exits(0);
    let mut file: Value = folder.read("saved").parse().unwrap();
    let work = &mut file[arguments.split(' ').next().unwrap()];
    edit(work);
    file["crc32"] = crc32fast::hash(work.to_string().as_bytes()).into();
    folder.write("saved", file.to_string());
    folder
}

/// The figure for this range was found by an independent program.
#[test]
fn a_resumed_census_reaches_the_known_count() {
    let folder = forged(COUNT, |work| work["end"] = json!(1 << 24));
    let census = resume(&folder, "census --range 0..2^24 --json").json(0);
    let counts = ["clear", "game_over", "stuck"].map(|key| &census[key]);
    assert_eq!(counts, [8_673_856, 8_103_360, 0]);
}

/// Kills a sweep once its checkpoint holds a number above 0 at this place.
fn stop(mut sweep: Command, checkpoint: PathBuf, place: &str) {
    let mut sweep = sweep.spawn().unwrap();
    let has_saved = holds_within(DEADLINE, || {
        let saved = fs::read_to_string(&checkpoint).unwrap_or_default();
        let saved: Value = saved.parse().unwrap_or_default();
        saved.pointer(place).and_then(Value::as_u64) > Some(0)
    });
    sweep.kill().unwrap();
    assert_eq!((has_saved, sweep.wait().unwrap().code()), (true, None));
}

#[test]
fn a_sweep_saves_as_it_goes() {
    for (sweep, place) in [
        ("census", "/census/next"),
        ("verify --skip-maps", "/verify/tally/compared"),
    ] {
        let folder = Scratch::with(&[]);
        stop(resume(&folder, sweep), folder.path("saved"), place);
    }
}

#[test]
fn a_resumed_verify_goes_on_where_it_was() {
    let sweep = |end| format!("verify --json --every 1001 --range 5..{end}");
    let folder = forged(&sweep(50_000), |work| work["range"]["end"] = json!(200_000));
    assert_eq!(
        resume(&folder, &sweep(200_000)).json(0),
        lab(&sweep(200_000)).json(0)
    );
}

/// The saved counts are not the true ones, so they would change if their seeds were taken again.
#[test]
fn finished_work_is_skipped_and_its_failures_are_kept() {
    let folder = forged("census --range 0..60", |work| {
        work["end"] = json!(100);
        work["tally"]["nodes"] = json!(0);
    });
    let census = resume(&folder, COUNT).arg("--json").json(0);
    assert_eq!(census["nodes"], json_of("census --range 60..100")["nodes"]);

    let folder = forged("verify --skip-maps --range 0..60", |work| {
        work["range"]["end"] = json!(100);
        work["tally"]["differ"] = json!(1);
        work["tally"]["differing_seeds"] = json!(["0000-0007"]);
    });
    let ran = resume(&folder, VERIFY).exits(1).says("0000-0007 differs\n");
    ran.says("\n100 seeds compared with the reference model, 1 differ\n");
}

/// The fixtures are files of released versions, and are never made anew: users have files like them.
#[test]
fn checkpoints_of_version_1_open_whole() {
    let folder = Scratch::with(&[("saved", include_str!("checkpoint-v1.json"))]);
    let resumed = resume(&folder, CENSUS).arg("--json").json(0);
    assert_eq!(resumed["of_another_source"], true);
    assert_eq!(answers_of(resumed), answers_of(json_of(CENSUS)));

    folder.write("saved", include_str!("verify-v1.json"));
    let mut tally = resume(&folder, VERIFY).arg("--json").json(2);
    assert_eq!(tally["of_another_source"], true);
    tally["of_another_source"] = json!(false);
    assert_eq!(tally, json_of(VERIFY));
}

#[test]
fn a_census_that_other_code_has_counted_says_so_from_then_on() {
    for (key, value, words) in [
        ("source_crc32", json!(1), "not all by this src/main.rs"),
        ("searches", json!([1]), "node figures mix two searches"),
    ] {
        let same = forged("census --range 0..60", |work| work["end"] = json!(100));
        resume(&same, COUNT).exits(0).lacks(words);
        let other = forged("census --range 0..60", |work| {
            work["end"] = json!(100);
            work[key] = value.clone();
        });
        for _resumed_and_then_finished in 0..2 {
            resume(&other, COUNT).exits(0).says(words);
        }
        let census = resume(&other, COUNT).arg("--json").json(0);
        assert_eq!(census["mixes_searches"], key == "searches");
        assert_eq!(census["of_another_source"], key == "source_crc32");
    }
    let finished = forged(COUNT, |work| work["source_crc32"] = json!(1));
    resume(&finished, COUNT).exits(0).says("not all by this");
}

#[test]
fn what_other_code_has_verified_is_shown_left_whole_and_not_credited() {
    for compared in [0, 100] {
        let folder = forged(VERIFY, |work| {
            work["source_crc32"] = json!(1);
            work["tally"]["compared"] = json!(compared);
        });
        let before = folder.read("saved");
        let ran = resume(&folder, VERIFY).exits(2);
        ran.says("For another src/main.rs:\n")
            .says(&format!("\n{compared} seeds compared"));
        assert_eq!(folder.read("saved"), before);
    }
}

#[test]
fn saving_keeps_the_mode_and_follows_a_link() {
    let folder = Scratch::with(&[("store/plain", "")]);
    let mode = |path| {
        fs::metadata(folder.path(path))
            .unwrap()
            .permissions()
            .mode()
    };
    folder.link("saved", "store/saved");
    resume(&folder, COUNT).exits(0);
    assert_eq!(mode("store/saved"), mode("store/plain"));

    let unfinished = forged("census --range 0..60", |work| work["end"] = json!(100));
    folder.write("saved", unfinished.read("saved"));
    fs::set_permissions(folder.path("saved"), Permissions::from_mode(0o640)).unwrap();
    resume(&folder, COUNT).exits(0);
    assert!(folder.read("store/saved").contains(r#""next":100"#));
    assert_eq!(mode("store/saved") & 0o777, 0o640);
}

/// So it can be shown from a read-only folder.
#[test]
fn a_finished_checkpoint_is_not_written_again() {
    let folder = forged(COUNT, |_| {});
    folder.append("saved", "\n\n");
    let census = resume(&folder, COUNT).arg("--json").json(0);
    assert_eq!(census, json_of(COUNT));
    assert!(folder.read("saved").ends_with("}\n\n"));
}

#[test]
fn a_bad_checkpoint_is_refused_and_left_as_it_is() {
    let folder = forged(COUNT, |work| work["next"] = json!(5));
    let [census, verify] = [COUNT, VERIFY].map(|sweep| forged(sweep, |_| {}).read("saved"));
    let edited = |old, new| census.replace(old, new);
    for (text, arguments, cause) in [
        (&*folder.read("saved"), COUNT, "do not add up"),
        (&edited("\"nodes\":", "\"nodes\":1"), COUNT, "checksum"),
        (&edited("version\":1", "version\":2"), COUNT, "version 2"),
        (&census[..census.len() / 2], COUNT, "damaged"),
        ("", COUNT, "damaged"),
        (&census, "census --range 0..99", "0..100, not 0..99"),
        (&verify, COUNT, "not a checkpoint file of `census`"),
        (&verify, "verify --range 0..100", "--skip-maps`, not"),
        (&verify, "verify --skip-maps", "not `--range 0..2147483648"),
    ] {
        folder.write("saved", text);
        resume(&folder, arguments).refuses(cause);
        assert_eq!(folder.read("saved"), text);
    }
    lab("census --checkpoint src").refuses("not a checkpoint");
    lab("census --checkpoint no/such/folder/saved").refuses("cannot write");
}

fn write_digests(folder: &Scratch) -> Command {
    lab_in(folder, "verify --skip-maps --json --digests file")
}

#[test]
fn resumed_digests_are_completed_and_keep_the_differences_that_were_found() {
    let all_but_one: String = DIGESTS.split_inclusive('\n').take(2038).collect();
    let digests = models::digest::parse(&all_but_one).unwrap();
    let folder = forged(VERIFY, |work| {
        work["range"]["end"] = json!(1_u64 << 31);
        work["digests"] = digests.iter().map(|digest| digest.0).collect();
        work["tally"]["compared"] = json!((1_u64 << 31) - 1_053_204);
        work["tally"]["differ"] = json!(1);
        work["tally"]["differing_seeds"] = json!(["0000-0007"]);
    });
    folder.write("file", all_but_one);
    folder.write("file.checkpoint", folder.read("saved"));
    for _resumed_and_then_finished in 0..2 {
        let tally = write_digests(&folder).json(1);
        assert_eq!(tally["compared"], 1_u64 << 31);
        assert_eq!(tally["differing_seeds"][0], "0000-0007");
        assert!(folder.read("file") == DIGESTS);
    }
}

#[test]
fn digests_with_no_checkpoint_are_checked_again_and_lose_nothing() {
    let zeros = models::digest::file([Default::default(); 2038].into_iter());
    for (text, cause) in [
        (&*zeros, "slice 0 is not the model's"),
        ("mine", "line 1 is not the digest of slice 0"),
    ] {
        let folder = Scratch::with(&[("file", text)]);
        write_digests(&folder).refuses(cause);
        assert!(folder.read("file") == text);
    }

    let folder = Scratch::with(&[("file", DIGESTS)]);
    let checkpoint = folder.path("file.checkpoint");
    stop(write_digests(&folder), checkpoint, "/verify/digests/1");
    assert!(folder.read("file") == DIGESTS);
}
