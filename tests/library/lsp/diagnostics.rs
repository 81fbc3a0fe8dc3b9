use super::editor::{Editor, uri};
use serde_json::{Value as Json, json};

#[test]
fn errors_come_and_go_with_the_text() {
    let mut editor = Editor::on("state level: 0..3 = 0\ngoal levle = 3\nconst A = 1 +");
    let found = editor.await_diagnostics("model.puz", &["levle", "+"]);
    assert_eq!(found[0]["severity"], 1);
    assert!(found[0]["message"].as_str().unwrap().contains("did you mean `level`?"));

    editor.write("model.puz", "param SPARE = 1\nstate level: 0..3 = 0\ngoal level = 3");
    assert_eq!(editor.await_diagnostics("model.puz", &["SPARE"])[0]["severity"], 2);

    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": uri("model.puz")}}));
    editor.await_diagnostics("model.puz", &[]);
}

#[test]
fn errors_that_need_values_are_shown_too() {
    Editor::on("state level: 0..3 = 2 + 2\ngoal level = 3").await_diagnostics("model.puz", &["2 + 2"]);
}

#[test]
fn columns_are_utf16_units_whatever_the_line_endings() {
    for start in ["", "\u{feff}", "# one\r\n# two\r\n"] {
        let mut editor = Editor::on(&format!("{start}const FACES = [\"😀é😀\", missing]\r\n"));
        editor.await_diagnostics("model.puz", &["missing"]);
    }
}

#[test]
fn an_included_file_is_read_from_the_editor_while_it_is_open() {
    let mut editor = Editor::with_disk(&[("the rulés.puz", "\nconst N = oops")]);
    editor.write("model.puz", "include \"the rulés.puz\"\nconst M = N");
    let found = editor.await_diagnostics("model.puz", &["\"the rulés.puz\""]);
    assert!(found[0]["message"].as_str().unwrap().starts_with("in the rulés.puz, line 2: "));
    assert_eq!(editor.describe(&found[0]["relatedInformation"][0]["location"]), "the%20rul%C3%A9s.puz:2 oops");

    editor.write("the rulés.puz", "const N = 1");
    editor.await_diagnostics("model.puz", &[]);
}

#[test]
fn a_model_too_large_to_compile_still_gets_answers() {
    let huge = "const HUGE = sum(i * j mod 7 for i in 1..100_000, j in 1..100_000)";
    let mut editor = Editor::on(&format!("param SPARE$0 = 6 * 7\n{huge}"));
    editor.await_diagnostics("model.puz", &["SPARE"]);
    let hover = editor.ask("hover", Json::Null).unwrap();
    assert!(hover["contents"]["value"].as_str().unwrap().contains("= 42"));
}

#[test]
fn bad_messages_leave_the_server_running() {
    let mut editor = Editor::on("const A = 1");
    editor.notify("textDocument/didChange", json!({"nonsense": true}));
    assert!(editor.ask("foldingRange", Json::Null).unwrap_err().contains("not supported"));
    assert!(editor.request("textDocument/hover", json!({})).is_err());
    assert_eq!(editor.ask("hover", json!({"position": {"line": 99, "character": 99}})), Ok(Json::Null));
    assert_eq!(editor.ask("hover", json!({"textDocument": {"uri": uri("closed.puz")}})), Ok(Json::Null));
    editor.request("shutdown", Json::Null).unwrap();
    assert!(editor.exit());
}

#[test]
fn an_exit_without_a_shutdown_is_told_apart() {
    assert!(!Editor::on("").exit());
}
