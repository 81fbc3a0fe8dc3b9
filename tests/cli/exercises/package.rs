use super::{REFERENCE, RIGHT, graded, verdicts, with_exercise};
use crate::harness::{Folder, files_in, in_repository};
use insta::assert_snapshot;

fn unpack(folder: &Folder, zip: &str, into: &str) {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(folder.path(zip)).unwrap()).unwrap();
    archive.extract(folder.path(into)).unwrap();
}

/// The header of an x86-64 ELF file, with one segment of this kind.
fn program_with_segment(kind: u8) -> Vec<u8> {
    let mut file = vec![0; 120];
    file[..6].copy_from_slice(b"\x7fELF\x02\x01");
    (file[18], file[32], file[54], file[56], file[64]) = (62, 64, 56, 1, kind);
    file
}

#[test]
fn a_handout_grades_at_home_and_gives_nothing_away() {
    let folder = with_exercise().file("right.puz", RIGHT).file("wrong.puz", RIGHT.replace("min(2,", "min(3,"));
    let at_school = graded(&folder, &["counting", "right.puz", "wrong.puz"]);
    folder.puzzle(&["exercise", "pack", "counting", "--handout-only"]).exits(0);
    std::fs::remove_dir_all(folder.path("counting")).unwrap();
    unpack(&folder, "counting-handout.zip", "home");
    let mut files: Vec<_> =
        folder.path("home/counting").read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["handout.json", "starter.puz", "statement.md"]);
    let stored = folder.read("home/counting/handout.json");
    assert!(
        ["\"77\"", "seventy", "own words", "up(", "n + by"].iter().all(|secret| !stored.contains(secret)),
        "{stored}"
    );
    for handout in ["counting-handout.zip", "home/counting", "home/counting/handout.json"] {
        let at_home = graded(&folder, &[handout, "right.puz", "wrong.puz"]);
        assert_eq!(verdicts(&at_home), ["right: accepted", "wrong: wrong-answer"]);
        assert_eq!(at_home[1]["cases"].as_array().unwrap()[..], at_school[1]["cases"].as_array().unwrap()[..2]);
    }
}

#[test]
fn a_starter_that_includes_the_reference_is_not_handed_out() {
    let folder = with_exercise().file("counting/starter.puz", "include \"reference.puz\"\nconstraint n < 2");
    assert!(folder.puzzle(&["exercise", "pack", "counting"]).exits(2).stderr.contains("has the reference's text"));
    assert!(!folder.path("counting-handout.zip").exists());
}

/// The files in `tests/handouts` stand for those that students hold, and are never written again.
#[test]
fn stored_handouts_still_grade() {
    for handout in files_in("tests/handouts", "json") {
        let name = handout.trim_start_matches("tests/handouts/").split('.').next().unwrap();
        let [handout, answers] =
            [handout.clone(), format!("puzzles/exercises/{name}/answers")].map(|it| in_repository(&it));
        for row in graded(&Folder::new(), &[handout.to_str().unwrap(), answers.to_str().unwrap(), "--time-limit=4m"]) {
            let student = row["name"].as_str().unwrap();
            let is_right =
                std::fs::read_to_string(answers.join(format!("{student}.puz"))).unwrap().starts_with("# accepted");
            let fails_only_unseen = matches!(student, "hard_coded" | "forgets_the_small_jug");
            assert_eq!(row["verdict"] == "accepted", is_right || fails_only_unseen, "{row}");
        }
    }
}

#[test]
fn hashes_do_not_spell_the_answer() {
    let stored = std::fs::read_to_string(in_repository("tests/handouts/funfair.v1.json")).unwrap();
    let folder = super::shipped::with_task("funfair");
    folder.puzzle(&["exercise", "pack", "task", "--handout-only"]).exits(0);
    unpack(&folder, "task-handout.zip", "home");
    assert!(!folder.read("home/task/handout.json").contains("almond") && !stored.contains("almond"));
}

#[test]
fn a_later_or_damaged_handout_is_refused() {
    let stored = std::fs::read_to_string(in_repository("tests/handouts/water_jugs.v1.json")).unwrap();
    let later = r#"{"format": "puzzle-handout", "version": 2, "something": "new"}"#;
    let report = |text: &str| {
        let folder = Folder::new().file("handout.json", text).file("mine.puz", REFERENCE);
        folder.puzzle(&["grade", "handout.json", "mine.puz"]).exits(2).text()
    };
    assert_snapshot!([later, &stored[..40], &stored.replace("[1,1,1]", "[1,999,1]")].map(report).join("\n"));
}

#[test]
fn an_autograder_needs_a_static_program() {
    let folder = with_exercise().file("dynamic", program_with_segment(3));
    let refusal = folder.puzzle(&["exercise", "pack", "counting", "--binary", "dynamic"]).exits(2);
    assert!(refusal.stderr.contains("not a static build") && refusal.stderr.contains("+crt-static"));
    assert!(folder.path("counting-handout.zip").exists() && !folder.path("counting-autograder.zip").exists());
}

#[cfg(unix)]
#[test]
fn the_autograder_runs_in_gradescopes_layout() {
    let folder = with_exercise().file("static", program_with_segment(1));
    folder.puzzle(&["exercise", "pack", "counting", "--binary", "static"]).exits(0);
    unpack(&folder, "counting-autograder.zip", "autograder/source");
    assert_eq!(std::fs::read(folder.path("autograder/source/puzzle")).unwrap(), program_with_segment(1));
    // The stand-in cannot run, so this build takes its place.
    folder.write("autograder/source/puzzle", format!("#!/bin/sh\nexec '{}' \"$@\"\n", env!("CARGO_BIN_EXE_puzzle")));
    std::fs::copy(folder.path("autograder/source/run_autograder"), folder.path("autograder/run_autograder")).unwrap();
    std::fs::create_dir(folder.path("autograder/submission")).unwrap();
    let score = || {
        for script in ["autograder/source/setup.sh", "autograder/run_autograder"] {
            assert_cmd::Command::new("sh").arg(folder.path(script)).assert().success();
        }
        serde_json::from_str::<serde_json::Value>(&folder.read("autograder/results/results.json")).unwrap()["score"]
            .take()
    };
    assert_eq!(score(), 0);
    folder.write("autograder/submission/any name.puz", RIGHT);
    assert_eq!(score(), 5);
}
