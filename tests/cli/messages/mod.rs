//! What an author reads. Each `.txt` file holds many small models, between lines of `====`.

use crate::harness::Folder;

#[test]
fn habits_from_other_languages() {
    insta::assert_snapshot!(reports(include_str!("habits.txt"), "check", 2));
}

#[test]
fn errors_of_names_types_and_includes() {
    insta::assert_snapshot!(reports(include_str!("errors.txt"), "check", 2));
}

#[test]
fn errors_that_need_values() {
    insta::assert_snapshot!(reports(include_str!("values.txt"), "check", 2));
}

#[test]
fn faults() {
    insta::assert_snapshot!(reports(include_str!("faults.txt"), "solve --algo astar", 2));
}

#[test]
fn faults_in_games() {
    insta::assert_snapshot!(reports(include_str!("game_faults.txt"), "explore", 2));
}

#[test]
fn warnings() {
    insta::assert_snapshot!(reports(include_str!("warnings.txt"), "check", 0));
}

fn reports(models: &str, command: &str, status: i32) -> String {
    let folder = Folder::new().file("rules.puz", "param SIZE = 3\n").file("broken.puz", "const A = 1 + true\n");
    let arguments: Vec<_> = command.split(' ').chain(["model.puz"]).collect();
    let mut reports = String::new();
    for model in models.replace('\r', "").split("\n====\n") {
        std::fs::write(folder.path("model.puz"), model).unwrap();
        let run = folder.puzzle(&arguments);
        assert!(run.status == Some(status) && !run.stderr.is_empty(), "{model}\n{}", run.text());
        reports += &format!("{}====\n", run.stderr);
    }
    reports
}
