//! `examples`, away from the repository.

use crate::harness::{Folder, puzzle};

#[test]
fn every_example_compiles_once_it_is_written_out() {
    let listing = puzzle(&["examples", "--json"]).exits(0).json();
    let names: Vec<_> =
        listing["examples"].as_array().unwrap().iter().map(|each| each["name"].as_str().unwrap()).collect();
    assert!(names.contains(&"funfair") && names.contains(&"hanoi"));
    for name in names {
        let folder = Folder::new();
        folder.puzzle(&["examples", name]).exits(0);
        folder.puzzle(&["check", &format!("{name}.puz")]).exits(0);
    }
}

#[test]
fn a_file_is_never_replaced() {
    let folder = Folder::new().file("hanoi.puz", "mine");
    assert!(folder.puzzle(&["examples", "hanoi"]).exits(2).stderr.contains("already exists"));
    assert_eq!(folder.read("hanoi.puz"), "mine");
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    assert!(Folder::new().puzzle(&["examples", "hanio"]).exits(2).stderr.contains("did you mean `hanoi`?"));
}

#[test]
fn a_missing_file_that_is_named_like_an_example_gets_a_hint() {
    assert!(Folder::new().puzzle(&["solve", "funfair.puz"]).exits(2).stderr.contains("`puzzle examples funfair`"));
}
