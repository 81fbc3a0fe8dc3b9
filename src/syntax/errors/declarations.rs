//! Declarations that start wrongly, or whose head is put together as in another language.

use super::scene::Scene;
use super::words::{is_assignment, is_infix, starts_value};
use super::{first_of, spelling};
use crate::source::Diagnostic;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{DECLARATION_KEYWORDS, STATEMENT_KEYWORDS, Token, TokenKind};

pub fn explain(scene: &Scene) -> Option<Diagnostic> {
    if !scene.passage.is_declaration {
        return None;
    }
    first_of(&[unknown_start, nameless, unquoted, needless_sign, state, annotation, equals_sign, end_rule], scene)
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
    let after_target = scene.word(scene.value_end(0, is_infix));
    let error = scene.error(format!("expected a declaration, but found `{word}`"));
    if word == "let" {
        return Some(
            error.help("outside an operator, a name is given with `const`, or with `def` if it reads the state"),
        );
    }
    if STATEMENT_KEYWORDS.contains(&word)
        || scene.is(0, Token::is_name) && is_assignment(after_target) && !scene.is(1, Token::is_name)
    {
        let what = if STATEMENT_KEYWORDS.contains(&word) { format!("`{word}`") } else { "an effect".to_owned() };
        let error = scene.error(format!("{what} can stand only inside an operator"));
        return Some(error.help("put it between the braces of an `operator`, or look for a `}` too many above it"));
    }
    if let Some(keyword) =
        spelling::nearest(word, &DECLARATION_KEYWORDS).filter(|_| !matches!(scene.word(1), "=" | "["))
    {
        return Some(error.help(format!("did you mean `{keyword}`?")).replacement(keyword));
    }
    let has_name = scene.is(0, Token::is_name);
    let meant = match (word.to_lowercase().as_str(), scene.word(1)) {
        (_, "=") if has_name => "const",
        ("var" | "variable" | "int" | "bool" | "init" | "initial" | "start", _) => "state",
        ("action" | "move" | "op" | "rule" | "operation", _) => "operator",
        ("fn" | "fun" | "func" | "function" | "define" | "predicate", _) => "def",
        ("constant" | "val", _) => "const",
        ("parameter", _) => "param",
        ("set" | "domain", _) => "type",
        ("import" | "use", _) => "include",
        ("title" | "problem", _) => "puzzle",
        ("invariant", _) => "constraint",
        ("print" | "display", _) => "show",
        ("lose", _) => "win",
        (_, ":") if has_name => "state",
        _ => "",
    };
    Some(error.help(form(meant).unwrap_or_else(|| {
        "a declaration starts with a word such as `const`, `state`, `operator` or `goal`, and a comment with `#`".into()
    })))
}

fn nameless(scene: &Scene) -> Option<Diagnostic> {
    let keyword = scene.keyword();
    let is_bare_value = keyword == "heuristic" && !scene.siblings_from(1).take(6).any(|at| scene.word(at) == "=")
        || scene.word(1) == "if"
        || scene.word(2) == "(";
    let (what, head) = match (keyword, scene.at) {
        ("heuristic", 1) if scene.word(2) != "=" || !scene.is_kind(1, TokenKind::Word) => {
            ("a heuristic", "heuristic h")
        }
        ("heuristic", 2)
            if is_bare_value && !scene.is(2, Token::is_name) && !matches!(scene.found(), ":" | ":=" | "==") =>
        {
            if takes_parameters(scene) {
                let error = scene.error("a heuristic has no parameters: it reads the state variables themselves");
                return Some(error.help(format!("write `heuristic {} = …`", scene.quote_one(1))));
            }
            ("a heuristic", "heuristic h")
        }
        ("evaluation", 1) if scene.found() == "for" => {
            let error = Diagnostic::error(scene.span_of(0), "an evaluation needs a name");
            return Some(error.help(format!("write `evaluation e {}`", scene.quote(1..usize::MAX))));
        }
        _ => return None,
    };
    let value = scene.quote(if matches!(scene.word(1), "=" | ":") { 2 } else { 1 }..usize::MAX);
    Some(Diagnostic::error(scene.span_of(0), format!("{what} needs a name")).help(format!("write `{head} = {value}`")))
}

/// `heuristic h(s) = …`
fn takes_parameters(scene: &Scene) -> bool {
    scene.word(2) == "(" && scene.siblings_from(2).nth(1).is_some_and(|at| scene.word(at) == "=")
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
            scene.is(2, starts_value)
        }
        _ => false,
    };
    (is_needless && matches!(scene.found(), ":" | "=" | ":=")).then(|| {
        let error = scene.error(format!("no `{}` follows `{}`", scene.found(), scene.quote(0..scene.at)));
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
            let start = scene.quote(scene.at + 1..usize::MAX);
            let base = if matches!(start, "true" | "false") { "bool" } else { "0..9" };
            let error = scene.error(format!("`{name}` needs a base set: the values that it may take"));
            Some(error.help(format!("write it after a colon, as in `{head}: {base} = {start}`")))
        }
        "in" | "∈" if in_head => {
            let help = format!("write `{head}: {}`", scene.quote(scene.at + 1..usize::MAX));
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
        return Some(error.help(format!("to make new values, write `enum {}`", scene.quote(1..usize::MAX))));
    }
    matches!(scene.found(), ":=" | "==").then(|| {
        let error = scene.error(format!("a name gets its value with `=`, not `{}`", scene.found()));
        let why = if scene.found() == ":=" { "changes a state variable, in an operator" } else { "compares" };
        error.help(format!("write `=`; `{}` {why}", scene.found())).replacement("=")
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
