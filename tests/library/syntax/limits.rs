//! Large and deep texts, on a stack as small as Windows gives a program.

use super::{format, parse};
use puzzle::syntax::{MAX_DECLARATIONS, MAX_ERRORS, MAX_FILE_BYTES, MAX_NESTING};

const NESTINGS: [(&str, &str); 12] = [
    ("(", ")"),
    ("[", "]"),
    ("{1: ", "}"),
    ("f(", ")"),
    ("a[", "]"),
    ("", "[1]"),
    ("not ", ""),
    ("-", ""),
    ("a => ", ""),
    ("if a then b else ", ""),
    ("f\"{", "}\""),
    ("a or b and c = 1..2 + 3 * (", ")? <=> d"),
];

#[test]
fn nesting_up_to_the_limit_is_read_and_more_is_refused() {
    on_a_small_stack(|| {
        for (open, close) in NESTINGS {
            let nested = |depth| format!("goal {}x{}", open.repeat(depth), close.repeat(depth));
            assert!(format(&nested(MAX_NESTING)).is_some(), "{open}x{close}");
            for depth in [MAX_NESTING + 1, 20 * MAX_NESTING] {
                let errors = parse(&nested(depth)).errors;
                assert_eq!(
                    errors.iter().map(|error| &error.message).collect::<Vec<_>>(),
                    ["this `goal` is nested at least 257 deep, and the limit is 256"]
                );
            }
        }
        let blocks = |depth| format!("operator o {{ {}{} }}", "if a { ".repeat(depth), "}".repeat(depth));
        assert!(format(&blocks(MAX_NESTING)).is_some());
        assert!(format(&blocks(MAX_NESTING + 1)).is_none());
    });
}

#[test]
fn a_flat_chain_is_not_nesting() {
    on_a_small_stack(|| {
        for link in [" and x", " + x", " <= x"] {
            assert!(format(&format!("goal x{}", link.repeat(5000))).is_some());
        }
    });
}

/// If any of these were tried twice at each level, this would never end.
#[test]
fn an_error_deep_inside_is_found_without_backtracking() {
    for open in ["(", "[", "{", "{1: ", "f(", "f\"{", "(forall x in S: a and ", "(x, ", "[x for x in ", "if "] {
        assert_eq!(parse(&format!("goal {} $", open.repeat(100))).errors.len(), 1, "{open}");
    }
}

/// If each of these were tried as a template, each would read all the rest.
#[test]
fn unclosed_templates_inside_each_other_are_one_error() {
    let errors = parse(&format!("goal {}{}", "f\"{[1, ".repeat(200), "1, ".repeat(3000))).errors;
    assert_eq!(errors.len(), 1);
}

#[test]
fn a_huge_file_and_a_flood_of_errors_are_cut_short() {
    let errors = parse(&" ".repeat(MAX_FILE_BYTES + 1)).errors;
    assert_eq!(errors[0].message, "this text has 8388609 bytes, and the limit is 8 MiB");
    assert_eq!(parse(&"goal +\n".repeat(1000)).errors.len(), MAX_ERRORS + 1);
    let errors = parse(&"enum E{a}".repeat(MAX_DECLARATIONS + 1)).errors;
    assert_eq!(errors[0].message, "`E` is declaration number 100,001, and the limit is 100,000");
}

fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}
