//! Large models are compiled, and those past a limit are refused by name and count.

use crate::harness::Folder;

#[test]
fn a_refusal_names_the_declaration_and_its_count() {
    let doubled = |step: fn(usize) -> String| format!("const c0 = \"ab\"\n{}", joined(60, "\n", step));
    for (model, expected) in [
        ("state a[1..4000, 1..4000]: bool = false".to_owned(), "`a` brings the state to 16,000,000 cells"),
        ("operator o(i, j, k in 1..1000) {}".to_owned(), "`o` brings the operators to 1,000,000,000 instances"),
        ("const L = [i for i in 1..20_000_000]".to_owned(), "`L` needs at least 20,000,000 values"),
        (
            format!("state x: 0..3 = 0\ngoal 1 in {{x}}{}", " + {1} - {2}".repeat(501)),
            "the goal nests sets that depend on the state 1,001 deep",
        ),
        (format!("def deep = {}1", "-".repeat(257)), "`deep` is nested at least 257 deep"),
        (format!("const DEEP = {}", "(".repeat(200_000)), "`DEEP` is nested at least 257 deep"),
        (
            format!(
                "def d0 = 1\n{}\ngoal d250 = 1",
                joined(250, "\n", |i| format!("def d{i} = {}d{}", "-".repeat(200), i - 1))
            ),
            "the goal is nested at least 50,001 deep with its `def`s written out",
        ),
        (doubled(|i| format!("const c{i} = (c{0}, c{0})", i - 1)), "a value in `c10` has a type of more than 1,024"),
    ] {
        let report = Folder::with_model(&model).puzzle(&["check", "model.puz", "--json"]).exits(2).json();
        let message = report["errors"][0]["message"].as_str().unwrap();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn includes_nest_up_to_the_limit() {
    let mut folder = Folder::new().file("34.puz", "");
    for level in 1..=33 {
        folder = folder.file(&format!("{level}.puz"), format!("include \"{}.puz\"", level + 1));
    }
    folder.puzzle(&["check", "2.puz"]).exits(0);
    assert!(folder.puzzle(&["check", "1.puz"]).exits(2).stderr.contains("nested 33 deep here, and the limit is 32"));
}

#[test]
fn included_files_share_the_limit_on_tokens() {
    let wordy = format!("const TEXT = f\"{}\"", "a".repeat(1_000));
    let data = format!("const SMALL = 1\nconst DATA = [{}]", "1,".repeat(1_599_600));
    let folder = Folder::with_model(&format!("{wordy}\ninclude \"data.puz\"\ngoal DATA[1] = 1")).file("data.puz", data);
    let report = folder.puzzle(&["check", "model.puz", "--json"]).exits(2).json();
    let [error] = &report["errors"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        error["message"],
        "`DATA` brings the model to at least 3,200,001 words, numbers and signs, and the limit is 3,200,000"
    );
}

#[test]
fn a_fault_ends_a_binder_that_is_too_long_to_finish() {
    let solve = |start: &str, goal: &str| {
        let model = format!("type Vast = 1..9223372036854775807\nstate a[1..3]: 0..1 = {start}\ngoal {goal}");
        Folder::with_model(&model).puzzle(&["solve", "model.puz", "--time-limit", "20s"])
    };
    for goal in
        ["first(i for i in Vast where a[i] > 0) = 3", "exists i in Vast: a[i] > 0", "not forall i in Vast: a[i] = 0"]
    {
        assert!(solve("0", goal).exits(2).stderr.contains("index 4 is outside `a`"), "{goal}");
        solve("[0, 0, 1]", goal).exits(0);
    }
}

/// If every partial result counted as held, each of these would pass the limit on values.
#[test]
fn a_long_chain_holds_only_its_result() {
    let singles = |sign| joined(5000, sign, |i| format!("{{{}}}", 2 * i));
    let model = format!(
        "type Even = {}\ntype Odd = (1..10000) - {}\nconst TEXT = {}\n\
         assert Even = {{2 * i for i in 1..5000}} and first(Even) = 2\n\
         assert Odd = (1..10000) - Even and len(TEXT) = 8 * 6000",
        singles(" + "),
        singles(" - "),
        joined(6000, " + ", |_| "\"12345678\"".into()),
    );
    Folder::with_model(&model).puzzle(&["check", "model.puz"]).exits(0);
}

fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (1..=count).map(part).collect::<Vec<_>>().join(separator)
}
