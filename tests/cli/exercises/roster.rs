//! Who handed in what.

use super::{RIGHT, graded, verdicts, with_exercise, zipped};
use serde_json::json;

const GOOD: &[u8] = RIGHT.as_bytes();
const BAD: &[u8] = b"goal";

#[test]
fn a_moodle_download_in_either_layout() {
    let inner = zipped(&[
        ("work/main.puz", b"include \"rules.puz\""),
        ("work/rules.puz", GOOD),
        ("__MACOSX/work/._main.puz", b"\0"),
    ]);
    let utf16: Vec<u8> = format!("\u{FEFF}{RIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let download = zipped(&[
        ("Student Á_11_assignsubmission_file/any name.PUZ", &utf16),
        ("Student Á_11_assignsubmission_file/.DS_Store", b"\0"),
        ("Student Á_11_assignsubmission_onlinetext/onlinetext.html", b"hello"),
        ("Student B_12_assignsubmission_file_/mine.puz.txt", GOOD),
        ("Student B_13_assignsubmission_file_mine.puz", BAD),
        ("Student C_14_assignsubmission_file_work.zip", &inner),
        ("Student D_15_assignsubmission_file/essay.pdf", b"%PDF"),
        ("Student E_16_assignsubmission_file/latin.puz", b"# caf\xE9"),
        ("Student F_17_assignsubmission_file/broken.zip", b"PK"),
        ("__MACOSX/Student Á_11_assignsubmission_file/._any name.PUZ", b"\0"),
        (". Student_18_assignsubmission_file/mine.puz", GOOD),
        ("Thumbs.db", b"\0"),
        ("index.html", b""),
    ]);
    let rows = graded(&with_exercise().file("ai_2027_1_week.zip", download), &["counting", "ai_2027_1_week.zip"]);
    let expected = [
        ". Student: accepted",
        "Student B (12): accepted",
        "Student B (13): compile-error",
        "Student C: accepted",
        "Student D: compile-error",
        "Student E: compile-error",
        "Student F: compile-error",
        "Student Á: accepted",
    ];
    assert_eq!(verdicts(&rows), expected);
    let note = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap()["note"].as_str().unwrap();
    assert_eq!(note("Student D"), "there is no .puz file, only `essay.pdf`");
    assert!(note("Student E").contains("not valid UTF-8") && note("Student F").contains("not a whole zip"));
}

#[test]
fn a_canvas_download_counts_the_latest_upload() {
    let download = zipped(&[
        ("submissions/studenta_101_5001_mine.puz", BAD),
        ("submissions/studenta_101_5009_mine-1.puz", GOOD),
        ("submissions/studentb_LATE_102_5002_my_file.puz", GOOD),
        ("submissions/studentc_103_5003_top-2.puz", b"include \"rules.puz\""),
        ("submissions/studentc_103_5004_rules-2.puz", GOOD),
        ("submissions/studentd_104_text.html", b"hello"),
    ]);
    let rows = graded(&with_exercise().file("download.zip", download), &["counting", "download.zip"]);
    assert_eq!(
        verdicts(&rows),
        ["studenta: accepted", "studentb: accepted", "studentc: accepted", "studentd: compile-error"]
    );
    assert_eq!(json!([rows[1]["id"], rows[1]["late"], rows[0]["late"]]), json!(["102", true, false]));
}

#[test]
fn names_that_only_look_as_if_from_canvas_are_not_merged() {
    let folder = with_exercise().file("class/hw_2_1_a.puz", GOOD).file("class/hw_2_1_b.puz", BAD);
    assert_eq!(verdicts(&graded(&folder, &["counting", "class"])), ["hw_2_1_a: accepted", "hw_2_1_b: compile-error"]);
}

#[test]
fn nobody_is_dropped_from_a_folder() {
    let folder = with_exercise().file("class/a.puz", GOOD).file("class/a.pdf", "").file("class/b.docx", "");
    let folder = folder.file("class/notes.txt", "").file("class/c/mine.puz", GOOD).file("class/d.puz", "");
    std::fs::create_dir(folder.path("class/e")).unwrap();
    let expected = [
        "a: accepted",
        "b: compile-error",
        "c: accepted",
        "d: compile-error",
        "e: compile-error",
        "gone: compile-error",
    ];
    assert_eq!(verdicts(&graded(&folder, &["counting", "class", "gone.puz"])), expected);
    assert!(folder.puzzle(&["grade", "counting", "class"]).stderr.contains("notes.txt` is not a submission"));
}

#[test]
fn a_folder_of_one_model_is_one_submission() {
    let (rules, goal) = RIGHT.split_once("goal").unwrap();
    let folder =
        with_exercise().file("a/rules.puz", rules).file("a/mine.puz", format!("include \"rules.puz\"\ngoal{goal}"));
    let folder = folder.file("b/mine.puz", GOOD).file("b/report.pdf", "").file("c/mine.puz", GOOD);
    assert_eq!(verdicts(&graded(&folder, &["counting", "a"])), ["a: accepted"]);
    assert_eq!(verdicts(&graded(&folder, &["counting", "a", "b"])), ["a: accepted", "b: accepted"]);
    assert_eq!(
        verdicts(&graded(&folder, &["counting", "b/mine.puz", "c/mine.puz"])),
        ["b/mine.puz: accepted", "c/mine.puz: accepted"]
    );
}

#[test]
fn an_untouched_starter_is_passed_over_and_the_choice_is_noted() {
    let folder = with_exercise().file("a/my solution.puz", GOOD);
    folder.write("a/starter.puz", folder.read("counting/starter.puz"));
    let rows = graded(&folder, &["counting", "a", "--single"]);
    assert_eq!(verdicts(&rows), ["a: accepted"]);
    assert_eq!(rows[0]["note"], "`my solution.puz` was graded, and not `starter.puz`");
}

#[test]
fn a_file_that_unpacks_to_too_much_is_a_row() {
    let download = zipped(&[("a.puz", GOOD), ("b.puz", &vec![b' '; 9 << 20]), ("../../c.puz", GOOD)]);
    let rows = graded(&with_exercise().file("class.zip", download), &["counting", "class.zip"]);
    assert_eq!(verdicts(&rows), ["a: accepted", "b: compile-error", "c: accepted"]);
    assert_eq!(rows[2]["note"], "cannot read `b.puz`: it is larger than 8 MB");
}
