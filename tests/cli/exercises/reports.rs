use super::{RIGHT, with_exercise};
use crate::harness::Folder;
use insta::assert_snapshot;
use serde_json::json;

fn with_class() -> Folder {
    let leaping = RIGHT.replace("min(2,", "min(3,");
    with_exercise()
        .file("class/student-01.puz", RIGHT)
        .file("class/student-02.puz", &leaping)
        .file("class/student-03.puz", leaping.replace("down", "leap"))
        .file("class/student-04.puz", RIGHT.replace("left = 0", "left = 0 and N < 5"))
        .file("class/=1+1.puz", "<script>alert(1)</script>")
}

#[test]
fn the_table_ranks_a_class() {
    assert_snapshot!(with_class().puzzle(&["grade", "counting", "class"]).exits(0).text());
}

#[test]
fn one_submission_gets_its_feedback() {
    assert_snapshot!(with_class().puzzle(&["grade", "counting", "class/student-02.puz"]).exits(0).text());
}

#[test]
fn the_csv_runs_no_formula() {
    let folder = with_class();
    folder.puzzle(&["grade", "counting", "class", "-o", "grades.csv"]).exits(0);
    let sheet = folder.read("grades.csv");
    assert_eq!(sheet, folder.puzzle(&["grade", "counting", "class", "--format", "csv"]).stdout);
    assert!(sheet.starts_with("name,id,verdict,score,max_score,late,mistake,note,three,four,seventy-seven\n"));
    assert!(
        sheet.contains("\nstudent-01,,accepted,5,5,false,,,2,1,2\n") && sheet.contains("\n'=1+1,,compile-error,0,")
    );
}

#[test]
fn the_page_counts_mistakes_and_keeps_text_as_text() {
    let page = with_class().puzzle(&["grade", "counting", "class", "--format", "html"]).exits(0).stdout;
    assert!(page.contains("<summary>the step from 0 to 3 is wrongly allowed</summary>student-02, student-03<"));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
}

#[test]
fn gradescope_gets_a_test_for_each_case() {
    let results = with_class().puzzle(&["grade", "counting", "class/student-04.puz", "--format", "gradescope"]).json();
    assert_eq!(json!([results["score"], results["output_format"]]), json!([3, "text"]));
    let hidden = json!({
        "name": "hidden case 1", "score": 0, "max_score": 2, "status": "failed", "output": "wrong-answer", "visibility": "visible",
    });
    assert_eq!((&results["tests"][0]["status"], &results["tests"][2]), (&json!("passed"), &hidden));
}

#[test]
fn students_see_nothing_of_the_reference_or_of_a_hidden_case() {
    let folder = with_class().file("class/student-05.puz", RIGHT.replace("min(2,", "min(1,"));
    folder.write("class/student-06.puz", format!("{RIGHT}assert 1 div (77 - N) < 2"));
    for student in ["02", "04", "05", "06"].map(|number| format!("class/student-{number}.puz")) {
        for format in ["table", "html", "gradescope"] {
            let shown = folder.puzzle(&["grade", "counting", &student, "--format", format]).exits(0).text();
            let body = shown.rsplit("</style>").next().unwrap();
            for secret in ["77", "seventy", "own words", "up(", "n + by", "reference.puz"] {
                assert!(!body.contains(secret), "{secret} in {shown}");
            }
        }
    }
}

#[test]
fn a_report_never_replaces_what_is_graded() {
    let folder = with_exercise().file("mine.puz", RIGHT).file("mine.txt", RIGHT).file("class.zip", "kept");
    for output in ["mine.puz", "./mine.txt", "class.zip", "counting/exercise.toml", "counting/reference.puz"] {
        let before = folder.read(output);
        let run = folder.puzzle(&["grade", "counting", "mine.txt", "-o", output]).exits(2);
        assert!(run.stderr.contains("not written over"), "{}", run.stderr);
        assert_eq!(folder.read(output), before);
    }
}

#[test]
fn a_mistyped_path_is_named_though_the_report_goes_to_a_file() {
    let run = with_exercise().puzzle(&["grade", "counting", "clas.zip", "-o", "grades.csv"]).exits(0);
    assert!(run.stderr.contains("cannot read `clas.zip`: there is no such file"), "{}", run.stderr);
}
