//! The explanation when no known mistake fits: what was expected, what was found, and the form being written.

use super::brackets::is_block;
use super::declarations::form;
use super::scene::Scene;
use super::words::{ends_value, is_quantifier, starts_value};
use crate::source::Diagnostic;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::TokenKind;

pub fn explain(scene: &Scene) -> Diagnostic {
    let wanted = wanted(scene);
    let is_adjacent = scene.is(scene.back(1), ends_value) && scene.is(scene.at, starts_value) && scene.after_value();
    let error = if scene.passage.tokens.is_empty() {
        return scene.error("expected a value, but this is empty");
    } else if is_adjacent && demanded(scene).is_none() {
        return side_by_side(scene, scene.at);
    } else if scene.at > 0 && scene.starts_line(scene.at) && (scene.found().is_empty() || !may_end(scene)) {
        let last = scene.back(1);
        Diagnostic::error(scene.span_of(last), format!("expected {wanted} after {}", described(scene, last)))
    } else if may_end(scene) {
        scene.error(format!(
            "{} cannot stand here, after {}",
            described(scene, scene.at),
            described(scene, scene.back(1))
        ))
    } else if scene.at > 0 {
        let (last, found) = (described(scene, scene.back(1)), described(scene, scene.at));
        scene.error(format!("expected {wanted} after {last}, but found {found}"))
    } else {
        scene.error(format!("expected {wanted}, but found {}", described(scene, scene.at)))
    };
    Diagnostic { help: current_form(scene), ..error }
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
    let (left, right) = (described(scene, second - 1), described(scene, second));
    let error = Diagnostic::error(scene.span_of(second), format!("something is missing between {left} and {right}"));
    let is_named = second >= 2 && matches!(scene.word(second - 2), "require" | "assert" | "constraint");
    let in_list = scene.opener().is_some_and(|at| !is_block(scene, at)) || scene.keyword() == "expect";
    let keywords =
        ["where", "implies", "forall", "exists", "then", "else", "when", "with", "and", "not", "mod", "div", "for"];
    let slip =
        [second, second - 1].into_iter().filter(|&at| scene.is(at, crate::syntax::Token::is_name)).find_map(|at| {
            let keyword =
                super::spelling::nearest(scene.word(at), &keywords).filter(|&keyword| keyword != scene.word(at))?;
            Some((scene.word(at), keyword))
        });
    error.help(match slip {
        _ if is_named && scene.is_kind(second - 1, TokenKind::String) => {
            "a `:` follows the name of a condition".to_owned()
        }
        Some((word, keyword)) => format!("is `{word}` meant to be `{keyword}`? If not, join the two with an operator"),
        None if in_list => {
            "separate them with a comma, or join them with an operator such as `+`, `=` or `and`".to_owned()
        }
        None => "join them with an operator such as `+`, `=` or `and`".to_owned(),
    })
}

/// The one keyword or sign without which the text cannot go on.
fn demanded(scene: &Scene) -> Option<&'static str> {
    let in_brackets = [Rule::CLOSE_PAREN, Rule::CLOSE_BRACKET, Rule::CLOSE_BRACE].into_iter().any(|r| scene.expects(r));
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
    let token = tokens.into_iter().find(|&(rule, _)| scene.expects(rule) && !in_brackets).map(|(_, token)| token);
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
        _ if in_head || scene.at <= 2 || may_end(scene) && scene.opener().is_none() && !scene.after_value() => {
            return form(scene.keyword());
        }
        _ => return None,
    };
    Some(example.to_owned())
}
