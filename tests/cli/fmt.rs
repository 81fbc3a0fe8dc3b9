//! `puzzle fmt`, and what it does to files.

use crate::harness::Folder;

const UNTIDY: &str = "state x:0..3=0 # é\ngoal x==3\n";
const TIDY: &str = "state x: 0..3 = 0    # é\ngoal x == 3\n";

#[test]
fn check_reports_a_file_without_changing_it_and_fmt_mends_it() {
    let folder = Folder::with_model(UNTIDY);
    assert_eq!(folder.puzzle(&["fmt", "--check", "model.puz"]).exits(1).stdout, "model.puz: not formatted\n");
    assert_eq!(folder.read("model.puz"), UNTIDY);
    assert_eq!(folder.puzzle(&["fmt", "model.puz"]).exits(0).stdout, "model.puz: formatted\n");
    assert_eq!(folder.read("model.puz"), TIDY);
    assert_eq!(folder.puzzle(&["fmt", "--check", "model.puz"]).exits(0).stdout, "1 file already formatted\n");
}

#[test]
fn a_file_that_does_not_parse_is_untouched_and_the_others_are_formatted() {
    let folder = Folder::with_model(UNTIDY).file("broken.puz", "goal  (x");
    let answer = folder.puzzle(&["fmt", "broken.puz", "missing.puz", "model.puz", "--json"]).exits(2).json();
    assert_eq!(answer["changed"], serde_json::json!(["model.puz"]));
    assert_eq!(answer["errors"][0]["column"], 7);
    assert_eq!(answer["errors"][1]["message"], "cannot read `missing.puz`: there is no such file");
    assert_eq!(folder.read("broken.puz"), "goal  (x");
    assert_eq!(folder.read("model.puz"), TIDY);
}

#[test]
fn encodings_and_line_endings_are_kept() {
    let savings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into_bytes(),
        |text| format!("\u{FEFF}{text}").into_bytes(),
        |text| format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in savings {
        let folder = Folder::new().file("model.puz", save(UNTIDY));
        folder.puzzle(&["fmt", "model.puz"]).exits(0);
        assert_eq!(std::fs::read(folder.path("model.puz")).unwrap(), save(TIDY));
    }
}

#[test]
fn a_file_in_an_old_encoding_is_refused_and_untouched() {
    let latin_1 = b"goal  true\n# caf\xE9\n";
    let folder = Folder::new().file("model.puz", latin_1);
    assert!(folder.puzzle(&["fmt", "model.puz"]).exits(2).stderr.contains("line 2 is not valid UTF-8"));
    assert_eq!(std::fs::read(folder.path("model.puz")).unwrap(), latin_1);
}

#[test]
fn a_folder_stands_for_the_models_in_it() {
    let folder = Folder::new().file("a/b/model.puz", UNTIDY).file("a/notes.txt", UNTIDY).file("a/.old/x.puz", UNTIDY);
    folder.puzzle(&["fmt", "a"]).exits(0);
    assert_eq!(["a/b/model.puz", "a/notes.txt", "a/.old/x.puz"].map(|name| folder.read(name)), [TIDY, UNTIDY, UNTIDY]);
}

#[test]
fn standard_input_goes_to_standard_output() {
    assert_eq!(Folder::new().puzzle_with_input(&["fmt", "-"], UNTIDY).exits(0).stdout, TIDY);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with_model(UNTIDY);
    std::fs::set_permissions(folder.path("model.puz"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("model.puz", folder.path("link.puz")).unwrap();
    folder.puzzle(&["fmt", "link.puz"]).exits(0);
    assert!(folder.path("link.puz").is_symlink());
    assert_eq!(folder.read("model.puz"), TIDY);
    assert_eq!(folder.path("model.puz").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
