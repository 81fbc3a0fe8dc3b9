//! Declarations that start wrongly, or whose head is put together as in another language.

use super::scene::Scene;
use super::words::{is_arithmetic, is_assignment, is_infix, is_not, is_quantifier, starts_value};
use super::{first_of, spelling};
use crate::source::Diagnostic;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{DECLARATION_KEYWORDS, STATEMENT_KEYWORDS, Token, TokenKind};

pub fn explain(scene: &Scene) -> Option<Diagnostic> {
    if !scene.passage.is_declaration {
        return None;
    }
    first_of(
        &[
            unknown_start,
            swallowed_clause,
            nameless,
            split_name,
            unquoted,
            needless_sign,
            state,
            annotation,
            equals_sign,
            enum_of_values,
            end_rule,
        ],
        scene,
    )
}

/// An example of the declaration that starts with `keyword`.
pub fn form(keyword: &str) -> Option<String> {
    let (what, example) = match keyword {
        "puzzle" => ("a title", "puzzle \"Water jugs\""),
        "game" => ("a title", "game \"Nim\""),
        "param" => ("a parameter", "param N = 3"),
        "const" => ("a constant", "const SIZE = 8"),
        "type" => ("a type", "type Digit = 1..9"),
        "enum" => ("an enum", "enum Peg { A, B, C }"),
        "def" => ("a `def`", "def gap(a, b) = abs(a - b)"),
        "state" => ("a state variable", "state jug: 0..4 = 0` or `state lit[1..3]: bool = false"),
        "constraint" => ("a constraint", "constraint \"never level\": left != right"),
        "assert" => ("an assertion", "assert \"N is even\": N mod 2 = 0"),
        "operator" => ("an operator", "operator take(n in 1..3) { heap -= n }"),
        "goal" => ("a goal", "goal jug = 2"),
        "heuristic" => ("a heuristic", "heuristic gap = abs(jug - 2)"),
        "solution" => ("this", "solution state` or `solution path"),
        "show" => ("this", "show board"),
        "include" => ("this", "include \"hanoi.puz\" with N = 4"),
        "expect" => ("an expectation", "expect states = 27, length = 7 with N = 3"),
        "players" => ("this", "players A, B"),
        "win" => ("this rule", "win opponent when heap = 0"),
        "draw" => ("this rule", "draw when stuck"),
        "score" => ("this rule", "score points for A when stuck"),
        "evaluation" => ("an evaluation", "evaluation lead for A = mine - yours"),
        _ => return None,
    };
    Some(format!("{what} is written like `{example}`"))
}

fn unknown_start(scene: &Scene) -> Option<Diagnostic> {
    if scene.at > 0 {
        return None;
    }
    let word = scene.quote_one(0);
    let error = scene.error(format!("expected a declaration, but found `{word}`"));
    if word == "let" {
        return Some(
            error.help("outside an operator, a name is given with `const`, or with `def` if it reads the state"),
        );
    }
    let is_effect = scene.is(0, Token::is_name)
        && !scene.is(1, Token::is_name)
        && is_assignment(scene.word(scene.value_end(0, is_infix)));
    if is_effect || STATEMENT_KEYWORDS.contains(&word) {
        let what = if is_effect { "an effect".to_owned() } else { format!("`{word}`") };
        let error = scene.error(format!("{what} can stand only inside an operator"));
        return Some(error.help("put it between the braces of an `operator`, or look for a `}` too many above it"));
    }
    let is_name = matches!(scene.word(1), "=" | "[") || scene.word(1) == "(" && scene.touches_previous(1);
    if let Some(keyword) = spelling::nearest(word, &DECLARATION_KEYWORDS).filter(|_| !is_name) {
        return Some(error.help(format!("did you mean `{keyword}`?")).replacement(keyword));
    }
    Some(error.help(likely_keyword(scene).and_then(form).unwrap_or_else(|| {
        "a declaration starts with a word such as `const`, `state`, `operator` or `goal`, and a comment with `#`".into()
    })))
}

/// The keyword that a declaration lacks, judged by another language's word for it or by its shape.
fn likely_keyword<'t>(scene: &Scene<'t>) -> Option<&'t str> {
    let after_head = scene.siblings_from(1).map(|at| scene.word(at)).find(|word| !matches!(*word, "(" | "["));
    Some(match scene.word(0).to_lowercase().as_str() {
        _ if scene.is_kind(0, TokenKind::String) => {
            if scene.word(1) == ":" {
                "constraint"
            } else {
                "puzzle"
            }
        }
        word if is_quantifier(word) || is_not(word) => "goal",
        _ if !scene.is(0, Token::is_name) => return None,
        _ if DECLARATION_KEYWORDS.contains(&scene.word(1)) => scene.word(1),
        _ if scene.word(1) == "=" => "const",
        "var" | "variable" | "int" | "bool" | "init" | "initial" | "start" => "state",
        "action" | "move" | "op" | "rule" | "operation" => "operator",
        "fn" | "fun" | "func" | "function" | "define" | "predicate" => "def",
        "val" => "const",
        "parameter" => "param",
        "set" | "domain" => "type",
        "import" | "use" => "include",
        "title" | "problem" => "puzzle",
        "invariant" => "constraint",
        "print" | "display" => "show",
        "lose" => "win",
        _ => match after_head? {
            ":" => "state",
            "{" => "operator",
            "=" if scene.word(1) == "(" => "def",
            _ => return None,
        },
    })
}

/// `expect length = with N = 5`: `with` and `when` are not reserved, so one was taken for the missing value.
fn swallowed_clause(scene: &Scene) -> Option<Diagnostic> {
    let is_clause = matches!((scene.keyword(), scene.previous()), ("expect", "with") | ("win" | "score", "when"));
    let sign = scene.word(scene.back(2));
    (is_clause && scene.after_value() && is_infix(sign)).then(|| {
        let message = format!("expected a value after `{sign}`, but found `{}`", scene.previous());
        Diagnostic::error(scene.span_of(scene.back(1)), message)
    })
}

fn nameless(scene: &Scene) -> Option<Diagnostic> {
    let mended = match (scene.keyword(), scene.at, scene.found()) {
        ("evaluation", 1, "for") => format!("evaluation e {}", scene.quote_rest(1)),
        ("heuristic", 1, "=" | ":") => format!("heuristic h = {}", scene.quote_rest(2)),
        ("heuristic", 1, _) if scene.word(2) != "=" => format!("heuristic h = {}", scene.quote_rest(1)),
        ("heuristic", 2, "(") if scene.siblings_from(2).nth(1).is_some_and(|at| scene.word(at) == "=") => {
            let error = scene.error("a heuristic has no parameters: it reads the state variables themselves");
            return Some(error.help(format!("write `heuristic {} = …`", scene.quote_one(1))));
        }
        // The first word of its value was taken for the name.
        ("heuristic", 2, word) if matches!(word, "" | "(" | "[") || is_arithmetic(word) => {
            format!("heuristic h = {}", scene.quote_rest(1))
        }
        _ => return None,
    };
    let what = if scene.keyword() == "heuristic" { "a heuristic" } else { "an evaluation" };
    Some(Diagnostic::error(scene.span_of(0), format!("{what} needs a name")).help(format!("write `{mended}`")))
}

/// `operator move up {` and `const max-load =`
fn split_name(scene: &Scene) -> Option<Diagnostic> {
    let is_dashed = scene.found() == "-" && scene.touches_previous(2) && scene.touches_previous(3);
    let last = if is_dashed { 3 } else { 2 };
    let ends_head = match scene.keyword() {
        "operator" => matches!(scene.word(last + 1), "{" | "("),
        "param" | "const" | "def" | "state" => is_dashed,
        _ => false,
    };
    (scene.at == 2 && scene.is(1, Token::is_name) && scene.is(last, Token::is_name) && ends_head).then(|| {
        let joined = format!("{}_{}", scene.quote_one(1), scene.quote_one(last));
        let error = Diagnostic::error(scene.span(1..last + 1), "a name is one word, of letters, digits and `_`");
        error.help(format!("write `{joined}`"))
    })
}

fn unquoted(scene: &Scene) -> Option<Diagnostic> {
    let what = match scene.keyword() {
        "puzzle" | "game" => "a title",
        "include" => "a file's name",
        _ => return None,
    };
    if scene.at != 1 || scene.starts_line(1) || scene.is_kind(2, TokenKind::String) {
        return None;
    }
    let words = 1..(2..).find(|&at| scene.starts_line(at) || scene.word(at) == "with")?;
    let error = Diagnostic::error(scene.span(words.clone()), format!("{what} stands in quotes"));
    let help = format!("write `{} \"{}\"`", scene.keyword(), scene.quote(words.clone()));
    Some(error.help(help).replacement(format!("\"{}\"", scene.source(words))))
}

/// `goal: e` and `enum T = { … }`
fn needless_sign(scene: &Scene) -> Option<Diagnostic> {
    let is_needless = match (scene.keyword(), scene.at) {
        ("enum" | "operator", _) => {
            scene.expects(Rule::OPEN_BRACE) && scene.word(scene.at + 1) == "{" && scene.opener().is_none()
        }
        ("goal" | "show" | "expect" | "constraint" | "assert" | "puzzle" | "game" | "players" | "solution", 1) => {
            // After `goal =`, the value before the sign may as well be missing.
            scene.is(2, starts_value) && (scene.found() != "=" || !matches!(scene.keyword(), "goal" | "expect"))
        }
        _ => false,
    };
    (is_needless && matches!(scene.found(), ":" | "=" | ":=")).then(|| {
        let error = scene.error(format!("`{}` does not belong after `{}`", scene.found(), scene.quote(0..scene.at)));
        error.help(form(scene.keyword()).unwrap_or_default())
    })
}

fn state(scene: &Scene) -> Option<Diagnostic> {
    if scene.keyword() != "state" || scene.opener().is_some() {
        return None;
    }
    let head = scene.quote(0..scene.at);
    let in_head = scene.expects(Rule::COLON) && !scene.after_value();
    let name = scene.quote_one(1);
    match scene.found() {
        "=" | ":=" if in_head => {
            let start = scene.quote_rest(scene.at + 1);
            let base = if matches!(start, "true" | "false") { "bool" } else { "0..9" };
            let error = scene.error(format!("`{name}` needs a base set: the values that it may take"));
            Some(error.help(format!("write it after a colon, as in `{head}: {base} = {start}`")))
        }
        "in" | "∈" if in_head => {
            let help = format!("write `{head}: {}`", scene.quote_rest(scene.at + 1));
            Some(scene.error("a variable's base set follows a colon").help(help).replacement(":"))
        }
        "," if in_head => Some(scene.error("a `state` declares one variable").help("give each its own `state` line")),
        "(" if in_head && scene.touches_previous(scene.at) => {
            Some(scene.error("an array's indexes stand in square brackets").help(form("state")?))
        }
        "" if scene.expects(Rule::EQUALS) => {
            let error = Diagnostic::error(scene.span_of(1), format!("`{name}` needs a start value"));
            Some(error.help(format!("add it after `=`, as in `{head} = …`")))
        }
        _ => None,
    }
}

/// `const N: int = 3` and `def f(x: int)`
fn annotation(scene: &Scene) -> Option<Diagnostic> {
    let is_typed = match (scene.keyword(), scene.found()) {
        ("param" | "const" | "def", ":" | "->" | "in") if scene.expects(Rule::EQUALS) => {
            scene.word(scene.value_end(scene.at + 1, |word| word == "=")) == "="
        }
        ("def", ":" | "in") => scene.opener() == Some(2),
        _ => false,
    };
    is_typed.then(|| {
        let error = scene.error(format!("a `{}` states no types: they are worked out", scene.keyword()));
        error.help(form(scene.keyword()).unwrap_or_default())
    })
}

fn equals_sign(scene: &Scene) -> Option<Diagnostic> {
    if !scene.expects(Rule::EQUALS) {
        return None;
    }
    if scene.keyword() == "type" && scene.found() == "{" && scene.is(3, Token::is_name) {
        let error = scene.error(format!("expected `=` after `{}`", scene.quote_one(1)));
        return Some(error.help(format!("to make new values, write `enum {}`", scene.quote_rest(1))));
    }
    matches!(scene.found(), ":=" | "==").then(|| {
        let error = scene.error(format!("a name gets its value with `=`, not `{}`", scene.found()));
        let why = if scene.found() == ":=" { "changes a state variable, in an operator" } else { "compares" };
        error.help(format!("write `=`; `{}` {why}", scene.found())).replacement("=")
    })
}

/// `enum Coin { 1, 2 }`
fn enum_of_values(scene: &Scene) -> Option<Diagnostic> {
    let is_value = scene.is_kind(scene.at, TokenKind::Number) || scene.is_kind(scene.at, TokenKind::String);
    (scene.keyword() == "enum" && scene.expects_name() && scene.opener() == Some(2) && is_value).then(|| {
        let help =
            format!("a set of numbers or strings is a `type`: `type {} = {}`", scene.quote_one(1), scene.quote_rest(2));
        scene.error("an enum's values are new names, without quotes").help(help)
    })
}

fn end_rule(scene: &Scene) -> Option<Diagnostic> {
    if scene.expects(Rule::WHEN) && matches!(scene.found(), "if" | ":" | "where") {
        let error = scene.error(format!("the condition of `{}` follows `when`", scene.keyword()));
        return Some(error.help(form(scene.keyword())?).replacement(if scene.found() == ":" {
            " when"
        } else {
            "when"
        }));
    }
    // `when` is not reserved, so it was taken for the winner.
    (scene.keyword() == "win"
        && matches!(scene.word(1), "when" | "if")
        && !scene.siblings_from(2).any(|at| scene.word(at) == "when"))
    .then(|| Diagnostic::error(scene.span(0..2), "`win` must say who wins").help(form("win").unwrap_or_default()))
}
