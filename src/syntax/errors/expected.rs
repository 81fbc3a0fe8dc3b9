//! The explanation when no known mistake fits: what was expected, what was found, and the form being written.

use super::brackets::is_block;
use super::declarations::form;
use super::scene::Scene;
use super::spelling;
use super::words::{ends_value, is_closer, is_infix, is_not, is_quantifier, starts_value};
use crate::source::Diagnostic;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::TokenKind;

pub fn explain(scene: &Scene) -> Diagnostic {
    let (wanted, found) = (wanted(scene), described(scene, scene.at));
    if scene.at == 0 {
        let but = if scene.found().is_empty() { "this is empty".to_owned() } else { format!("found {found}") };
        return scene.error(format!("expected {wanted}, but {but}"));
    }
    let is_adjacent = scene.is(scene.at - 1, ends_value) && scene.is(scene.at, starts_value) && scene.after_value();
    if is_adjacent && demanded(scene).is_none_or(|token| comes_later(scene, token)) {
        return side_by_side(scene, scene.at);
    }
    let last = described(scene, scene.at - 1);
    let error = if may_end(scene) && !scene.found().is_empty() {
        scene.error(format!("{found} cannot stand here, after {last}"))
    } else if scene.starts_line(scene.at) {
        Diagnostic::error(scene.span_of(scene.at - 1), format!("expected {wanted} after {last}"))
    } else {
        scene.error(format!("expected {wanted} after {last}, but found {found}"))
    };
    if scene.found() == "," && may_end(scene) && scene.after_value() {
        return error.help("several values stand in brackets: a set `{1, 2}`, a list `[1, 2]` or a tuple `(1, 2)`; conditions are joined with `and`");
    }
    Diagnostic { help: current_form(scene), ..error }
}

/// The token that the grammar wants is further along the line, so it is not what is missing.
fn comes_later(scene: &Scene, token: &str) -> bool {
    let word = token.trim_matches('`');
    let line_end = scene.line_end(scene.at);
    let mut rest = scene.siblings_from(scene.at).take_while(|&at| at < line_end).map(|at| scene.word(at));
    let stop = rest.find(|&later| later == word || is_quantifier(later) || matches!(later, "if" | "let" | "for"));
    !matches!(word, "else" | "=") && stop == Some(word)
}

/// What the grammar would have taken, leaving out all that could merely have gone on.
pub fn wanted(scene: &Scene) -> &'static str {
    match demanded(scene) {
        _ if scene.expects(Rule::set) || scene.expects(Rule::state_index) => {
            if scene.keyword() == "evaluation" && scene.at == 3 { "a player" } else { "a set" }
        }
        _ if scene.expects_value() => "a value",
        _ if scene.expects_name() => "a name",
        Some(token) => token,
        None if scene.expects(Rule::statement) => "a statement or `}`",
        None if scene.expects(Rule::SIGNED) => "`}`",
        None if scene.expects(Rule::CLOSE_PAREN) => "`,` or `)`",
        None if scene.expects(Rule::CLOSE_BRACKET) => "`,` or `]`",
        None if scene.expects(Rule::CLOSE_BRACE) => "`,` or `}`",
        None => "the next declaration",
    }
}

/// Two values with nothing between them; `second` is the first token of the latter.
pub fn side_by_side(scene: &Scene, second: usize) -> Diagnostic {
    let (left, right) = (operand_before(scene, second), described(scene, second));
    let error = Diagnostic::error(scene.span_of(second), format!("something is missing between {left} and {right}"));
    let is_named = second >= 2 && matches!(scene.word(second - 2), "require" | "assert" | "constraint");
    let in_list = scene.opener().is_some_and(|at| !is_block(scene, at)) || scene.keyword() == "expect";
    let or_else = "or join them with an operator such as `+`, `=` or `and`";
    error.help(if is_named && scene.is_kind(second - 1, TokenKind::String) {
        "a `:` follows the name of a condition".to_owned()
    } else if let Some((word, keyword)) = misspelt(scene, second).or_else(|| misspelt(scene, second - 1)) {
        format!("write `{keyword}` for `{word}`, {or_else}")
    } else if scene.expects(Rule::FOR) && scene.word(second + 1) == "in" {
        format!("put `for` before a binder, {or_else}")
    } else if scene.expects(Rule::WHERE) {
        "put `where` before a condition, or a comma before another binder".to_owned()
    } else if is_map_key(scene, second) {
        "a `:` stands between a key and its value".to_owned()
    } else if scene.keyword() == "expect"
        && scene.opener().is_none()
        && matches!(scene.word(second.saturating_sub(2)), "expect" | ",")
    {
        "compare them, as in `length = 7`".to_owned()
    } else if in_list {
        format!("separate them with a comma, {or_else}")
    } else {
        "join them with an operator such as `+`, `=` or `and`".to_owned()
    })
}

/// The value that ends before `end`, whole if it ends in a bracket and is short.
fn operand_before(scene: &Scene, end: usize) -> String {
    const LONGEST: usize = 30;
    match scene.quote(scene.value_start(end, |word| is_infix(word) || is_not(word))..end) {
        whole if is_closer(scene.word(end - 1)) && whole != "…" && whole.len() <= LONGEST => format!("`{whole}`"),
        _ => described(scene, end - 1),
    }
}

/// Whether the value before `end` starts an entry of a map.
fn is_map_key(scene: &Scene, end: usize) -> bool {
    let mut signs = scene.siblings_before(end).map(|at| scene.word(at)).filter(|word| matches!(*word, "," | ":"));
    let in_braces = scene.opener().is_some_and(|at| scene.word(at) == "{" && !is_block(scene, at));
    in_braces && signs.next() == Some(",") && signs.next() == Some(":")
}

/// A name that looks like a keyword that joins two values, and that keyword.
fn misspelt<'t>(scene: &Scene<'t>, at: usize) -> Option<(&'t str, &'static str)> {
    const JOINING: [&str; 12] =
        ["where", "implies", "forall", "exists", "then", "else", "when", "with", "and", "not", "mod", "div"];
    let word = scene.token(at).filter(|token| token.is_name())?.text;
    spelling::nearest(word, &JOINING).filter(|&keyword| keyword != word).map(|keyword| (word, keyword))
}

/// The one keyword or sign without which the text cannot go on.
fn demanded(scene: &Scene) -> Option<&'static str> {
    let has_choice = scene.expects_closer() || scene.expects_value();
    let tokens = [
        (Rule::EQUALS, "`=`"),
        (Rule::OPEN_BRACE, "`{`"),
        (Rule::THEN, "`then`"),
        (Rule::ELSE, "`else`"),
        (Rule::WHEN, "`when`"),
        (Rule::FOR, "`for`"),
        (Rule::COLON, "`:`"),
        (Rule::PATH, "`state` or `path`"),
        (Rule::string, "a string in quotes"),
    ];
    let token = tokens.into_iter().find(|&(rule, _)| scene.expects(rule) && !has_choice).map(|(_, token)| token);
    token.or((scene.expects(Rule::IN) && !scene.after_value()).then_some("`in`"))
}

/// The declaration or statement is whole before the fault.
fn may_end(scene: &Scene) -> bool {
    scene.at > 0 && (scene.expects(Rule::EOI) || scene.expects(Rule::statement))
}

fn described(scene: &Scene, at: usize) -> String {
    match scene.quote_one(at) {
        "…" if scene.is_kind(at, TokenKind::String) => "a string".to_owned(),
        word => format!("`{word}`"),
    }
}

/// An example of the innermost construct that the fault is in.
fn current_form(scene: &Scene) -> Option<String> {
    let in_head = scene.expects_name() || scene.expects(Rule::set) || demanded(scene).is_some();
    let opens = |word: &str| is_quantifier(word) || matches!(word, "let" | "if" | "for");
    let construct = scene.earlier(opens).filter(|&at| in_head && (at > 2 || scene.keyword() != "evaluation"));
    let example = match construct.map(|at| scene.word(at)) {
        _ if scene.expects(Rule::WHEN) => return form(scene.keyword()),
        Some("if") if scene.expects(Rule::OPEN_BRACE) => {
            "an `if` among statements is written like `if x < 3 { x += 1 }`"
        }
        Some("if") if scene.expects(Rule::THEN) || scene.expects(Rule::ELSE) => {
            "an `if` that gives a value is written like `if x < 3 then 1 else 0`"
        }
        Some("let") => "a `let` is written like `let to = from + 1`, and inside an expression `let k = 2: k * k`",
        Some("for") if scene.opener().is_some_and(|at| is_block(scene, at)) => {
            "a `for` is written like `for i in 1..3 { lit[i] := true }`"
        }
        Some("for") => "binders are written like `for r in 1..3, c in 1..3 where r < c`",
        Some(word) if is_quantifier(word) => return Some(format!("this is written like `{word} i in 1..3: lit[i]`")),
        _ if scene.expects(Rule::COLON) && scene.opener().is_some_and(|at| scene.word(at) == "{") && in_head => {
            "a map is written like `{A: 1, B: 2}`"
        }
        _ if in_head
            || scene.at == 1
            || scene.keyword() == "enum"
            || may_end(scene) && scene.opener().is_none() && !scene.after_value() =>
        {
            return form(scene.keyword());
        }
        _ => return None,
    };
    Some(example.to_owned())
}
