//! Completion, rename, quick fixes and formatting.

use super::editor::{Editor, uri};
use serde_json::{Value as Json, json};

#[test]
fn completion_offers_what_is_in_scope() {
    let start = "const EARLY = 1\nstate x: 0..3 = 0\noperator first_one(a in 1..2) { x := a }\n";
    for (text, offered, withheld) in [
        ("operator o(step in 1..2) { x += st$0 }\nconst LATE = 1", "EARLY x step require abs", "LATE a states"),
        ("operator o(step in 1..2) {\n require $0", "EARLY step forall", "a first_one"),
        ("expect $0", "states admissible EARLY", "require"),
        ("# $0", "", "EARLY"),
        ("show \"$0\"", "", "EARLY"),
    ] {
        let items = Editor::on(&format!("{start}{text}")).ask("completion", Json::Null).unwrap();
        let has = |word: &str| items.as_array().into_iter().flatten().any(|item| item["label"] == word);
        assert!(offered.split_whitespace().all(has) && !withheld.split_whitespace().any(has), "{text}: {items}");
    }
}

#[test]
fn rename_reaches_included_files_and_spares_other_names() {
    let mut editor = Editor::with_disk(&[("rules.puz", "param N = 3\nexpect N > 0 with N = 4")]);
    editor.write("model.puz", "include \"rules.puz\" with N = 5\nshow f\"N😀{$0N}\" # N\noperator N {}");
    let changes = &editor.ask("rename", json!({"newName": "SIZE"})).unwrap()["changes"];
    let edited = |name| editor.edited(name, &changes[uri(name)]);
    assert_eq!(edited("rules.puz"), "param SIZE = 3\nexpect SIZE > 0 with SIZE = 4");
    assert_eq!(edited("model.puz"), "include \"rules.puz\" with SIZE = 5\nshow f\"N😀{SIZE}\" # N\noperator N {}");
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    for (text, name, reason) in [
        ("const $0A = 1", "for", "cannot be a name"),
        ("const $0A = 1", "two words", "cannot be a name"),
        ("const $0A = 1\nconst B = 2", "B", "`B` is already"),
        ("enum E { p, q }\nconst A = [$0e = p for e in E]", "p", "would hide"),
        ("const $0A = 1\nconst B = A +", "C", "mend the syntax errors"),
        ("players A, B\nwin $0turn when true", "mover", "keeps its name"),
        ("const A = $0abs(1)", "size", "only a name that the file declares"),
    ] {
        let refusal = Editor::on(text).ask("rename", json!({"newName": name})).unwrap_err();
        assert!(refusal.contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn a_quick_fix_writes_the_suggestion() {
    for (text, mended) in [
        ("state level: 0..3 = 0\ngoal $0levle = 3", "state level: 0..3 = 0\ngoal level = 3"),
        ("const A = $0sqr(4)", "const A = sqrt(4)"),
        ("state x: 0..3 = 0\noperator o { x $0= 1 }", "state x: 0..3 = 0\noperator o { x := 1 }"),
    ] {
        let mut editor = Editor::on(text);
        let actions = editor.ask("codeAction", json!({"context": {"diagnostics": []}})).unwrap();
        assert_eq!(editor.edited("model.puz", &actions[0]["edit"]["changes"][uri("model.puz")]), mended);
    }
}

#[test]
fn formatting_leaves_a_broken_file_alone() {
    let options = json!({"options": {"tabSize": 8, "insertSpaces": false}});
    let mut editor = Editor::on("const   A=1+2 # 😀");
    let edits = editor.ask("formatting", options.clone()).unwrap();
    assert_eq!(editor.edited("model.puz", &edits), "const A = 1 + 2    # 😀\n");
    assert_eq!(Editor::on("const   A=1+").ask("formatting", options), Ok(Json::Null));
}
