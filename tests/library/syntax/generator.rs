//! Random files that parse, though they mean nothing, and random damage to files.

use fastrand::Rng;
use puzzle::syntax::tokens;

/// Each word in capitals stands for one of its alternatives. The first of them ends soonest.
const RULES: &[(&str, &[&str])] = &[
    (
        "DECLARATION",
        &[
            "goal E",
            "puzzle STRING",
            "param NAME = E",
            "const NAME = ATOM",
            "type NAME = SET",
            "enum NAME { NAMES , }",
            "def NAME ( NAMES ) = E",
            "def NAME ( ) = E",
            "def NAME = E",
            "state NAME : SET = E",
            "assert STRING : E",
            "state NAME [ SET , SET ] [ PATTERN in SET , ] : SET = E",
            "constraint E",
            "operator NAME BLOCK",
            "operator NAME ( BINDERS ) BLOCK",
            "operator NAME ( ) BLOCK",
            "heuristic NAME = E",
            "solution state",
            "show E ;",
            "include STRING with NAME = E , NAME = E",
            "expect LIST with NAME = E",
            "players NAMES",
            "win E when E",
            "draw when E",
            "score E for E when E",
            "evaluation NAME for SET = E",
        ],
    ),
    ("BLOCK", &["{ }", "{ STATEMENT }", "{ STATEMENT STATEMENT ; STATEMENT }"]),
    (
        "STATEMENT",
        &[
            "again",
            "then",
            "require E",
            "require STRING : E",
            "let PATTERN = E",
            "cost E",
            "label E",
            "NAME := E",
            "NAME [ LIST ] += E",
            "if E BLOCK",
            "if E BLOCK else if E BLOCK else BLOCK",
            "for BINDERS BLOCK",
        ],
    ),
    (
        "E",
        &[
            "SUM",
            "TEST",
            "TEST and TEST ∧ TEST",
            "TEST || TEST => E",
            "TEST <=> TEST",
            "not E",
            "TEST or ¬ FAR",
            "FAR",
            "SUM = FAR",
        ],
    ),
    (
        "FAR",
        &[
            "let PATTERN = SUM : SUM",
            "forall BINDERS : E",
            "∃ BINDERS : E",
            "if E then E else E",
            "if E then E else if E then E else E",
        ],
    ),
    ("TEST", &["SUM", "SUM == SUM", "SUM <= SUM < SUM", "SUM in SET", "SUM not in SET", "SUM ∉ SET"]),
    ("SET", &["ATOM", "SUM .. SUM", "SUM .. SUM ?"]),
    ("SUM", &["ATOM", "ATOM", "ATOM", "ATOM + ATOM - - ATOM", "ATOM × ATOM mod ATOM"]),
    (
        "ATOM",
        &[
            "SMALL",
            "SMALL",
            "SMALL",
            "STRING",
            "f\"{x:+}#{{\"",
            "( E )",
            "( E , LIST )",
            "( SMALL , SMALL )",
            "[ ]",
            "[ LIST , ]",
            "{ LIST }",
            "[ ROW , ROW , ROW , ROW ]",
            "[ [ ROW ] , [ ROW , ROW ] , [ ROW ] ]",
            "{ SUM : E , SUM : E }",
            "{ SMALL : SMALL , SMALL : SMALL }",
            "[ E for BINDERS ]",
            "{ SUM : E for BINDERS }",
            "NAME ( LIST )",
            "NAME ( )",
            "NAME ( E for BINDERS , )",
            "NAME [ LIST ]",
        ],
    ),
    ("LIST", &["E", "E , E", "E , E , E"]),
    ("ROW", &["SMALL , SMALL , SMALL , SMALL"]),
    ("BINDERS", &["PATTERN in SET", "PATTERN , PATTERN ∈ SET , PATTERN in SET", "PATTERN in SET where TEST"]),
    ("PATTERN", &["NAME", "_", "( PATTERN , PATTERN )"]),
    ("NAMES", &["NAME", "NAME , NAMES", "NAME , NAME , NAME , NAMES"]),
    ("SMALL", &["NAME", "1", "20", "1_000", "0.25", "none", "true"]),
    ("NAME", &["x", "goal", "index", "数", "a_name_of_some_length", "with"]),
    ("STRING", &["\"a\\\"#\"", "'é'", "\"\"\"\n\t#a\t\n\n\tb\n\"\"\""]),
];

const GAPS: [&str; 7] = ["\n", "\n    ", "\n\n\n", "   ", "\t", " # remark \n", "\n# line\n\n"];

pub fn file(random: &mut Rng) -> String {
    let untidiness = [0, 2, 25][random.usize(..3)];
    let mut text = String::new();
    for _ in 0..3 {
        expand("DECLARATION", random.usize(4..10), untidiness, random, &mut text);
        text.push('\n');
    }
    text
}

fn expand(word: &str, depth: usize, untidiness: u8, random: &mut Rng, text: &mut String) {
    let Some((_, alternatives)) = RULES.iter().find(|(name, _)| *name == word) else {
        text.push_str(word);
        return text.push_str(if random.u8(..100) < untidiness { GAPS[random.usize(..GAPS.len())] } else { " " });
    };
    let is_leaf = matches!(word, "SMALL" | "NAME" | "STRING");
    let choice = if depth == 0 && !is_leaf { 0 } else { random.usize(..alternatives.len()) };
    for word in alternatives[choice].split(' ') {
        expand(word, depth.saturating_sub(1), untidiness, random, text);
    }
}

/// `text` with one token deleted, doubled, replaced or swapped with the next, or cut off at one.
pub fn damaged(text: &str, random: &mut Rng) -> String {
    const STRANGERS: &str =
        "\" ' \"\"\" f\" f\"{ “ \\ // ^ | . ? : , ; ( ) [ ] { } = := ++ if else for in é \u{200B} 2x state";
    let all: Vec<_> = tokens(text, 0).collect();
    let at = random.usize(..all.len().max(1));
    let (Some(token), Some(next)) = (all.get(at), all.get(at + 1)) else { return text.to_owned() };
    let (before, after) = (&text[..token.start], &text[token.end()..]);
    match random.u8(..6) {
        0 | 1 => format!("{before}{after}"),
        2 => format!("{before}{0} {0}{after}", token.text),
        3 => format!("{before}{}{after}", random.choice(STRANGERS.split(' ').collect::<Vec<_>>()).unwrap()),
        4 => format!("{before}{}{}{}{}", next.text, &text[token.end()..next.start], token.text, &text[next.end()..]),
        _ => before.to_owned(),
    }
}
