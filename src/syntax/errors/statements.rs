//! Mistakes among an operator's statements.

use super::brackets::is_block;
use super::scene::Scene;
use super::words::{
    ends_value, is_assignment, is_comparison, is_connective, is_infix, is_quantifier, starts_value, wants_operand,
};
use super::{expected, first_of, spelling};
use crate::source::Diagnostic;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{DECLARATION_KEYWORDS, Token};

pub fn explain(scene: &Scene) -> Option<Diagnostic> {
    first_of(&[unfinished_line, braces, not_an_effect, misplaced_effect, bare_condition], scene)
}

/// Line breaks are white space, so a statement that lacks its last value takes the first word of the next.
fn unfinished_line(scene: &Scene) -> Option<Diagnostic> {
    // In `cost d`, the `d` was then taken for the start of an effect, and the fault is only found after it.
    let is_late = scene.expects(Rule::ASSIGN) && scene.starts_line(scene.at) && !is_assignment(scene.found());
    let line = scene.line_start(if is_late { scene.back(1) } else { scene.at });
    let is_statement = is_assignment(scene.found()) || matches!(scene.word(line), "require" | "cost" | "label");
    let last = line.checked_sub(1).filter(|&last| is_statement && wants_operand(scene.word(last)))?;
    let is_swallowed = scene.keyword() == "operator" && (is_assignment(scene.found()) || scene.at <= line + 2);
    is_swallowed.then(|| {
        let message = format!("expected a value after `{}`", scene.word(last));
        Diagnostic::error(scene.span_of(last), message).help("finish this line: the next one starts a new statement")
    })
}

/// `if c then x += 1` and `for i in S:`
fn braces(scene: &Scene) -> Option<Diagnostic> {
    if !scene.expects(Rule::OPEN_BRACE)
        || scene.keyword() != "operator"
        || !matches!(scene.found(), "then" | ":" | "do")
    {
        return None;
    }
    let head = if scene.opener().is_some() { scene.earlier(|word| matches!(word, "if" | "for" | "else"))? } else { 0 };
    let line_end =
        (scene.at + 1..).find(|&at| scene.starts_line(at) || matches!(scene.word(at), "else" | "{" | "}" | ";"))?;
    let message = format!("the statements of `{}` stand in braces, not after `{}`", scene.word(head), scene.found());
    let help = format!("write `{} {{ {} }}`", scene.quote(head..scene.at), scene.quote(scene.at + 1..line_end));
    Some(scene.error(message).help(help))
}

/// A name was taken for the start of an effect, but no `:=` follows.
fn not_an_effect(scene: &Scene) -> Option<Diagnostic> {
    let start =
        scene.siblings_before(scene.at).find(|&at| scene.word(at) != "[").filter(|_| scene.expects(Rule::ASSIGN))?;
    let (word, found) = (scene.quote_one(start), scene.found());
    let is_alone = start + 1 == scene.at;
    if is_alone && matches!(word, "require" | "cost" | "label") {
        return matches!(found, "=" | ":").then(|| {
            let error = scene.error(format!("`{found}` does not belong after `{word}`"));
            error.help(format!("write its value right after `{word}`")).replacement("")
        });
    }
    if is_alone && matches!(word, "elif" | "elsif" | "elseif") {
        let error = Diagnostic::error(scene.span_of(start), format!("`{word}` is written `else if`"));
        return Some(error.replacement("else if"));
    }
    let follows_block =
        scene.word(start - 1) == "}" && scene.siblings_before(start).next().is_some_and(|at| is_block(scene, at));
    if !scene.starts_line(start)
        && scene.is(start - 1, ends_value)
        && !follows_block
        && scene.word(start - 1) != "again"
    {
        return Some(expected::side_by_side(scene, start));
    }
    let is_test = !scene.starts_line(scene.at) && (is_comparison(found) || is_connective(found) || found == "not");
    Some(match found {
        "=" => equals_sign(scene, start),
        "," => scene
            .error("an effect changes one thing")
            .help("write one for each; they all happen at once, so `a := b; b := a` swaps"),
        _ if is_alone && let Some(error) = unknown_keyword(scene, start) => error,
        "(" if is_alone && is_assignment(scene.word(scene.value_end(start, |_| false))) => {
            scene.error("an array is indexed with square brackets").help(format!("write `{word}[…]`"))
        }
        "(" if is_alone && word == "swap" => Diagnostic::error(scene.span_of(start), "there is no `swap`")
            .help("effects happen at once, so `a := b; b := a` swaps"),
        _ if is_test || found == "(" => lacks_keyword(scene, start),
        _ => {
            let message = format!("expected `:=`, `+=` or `-=` after `{}`", scene.quote(start..scene.at));
            let help =
                "a statement is an effect such as `x := 1`, or starts with `require`, `let`, `cost`, `if` or `for`";
            Diagnostic::error(scene.span(start..scene.at), message).help(help)
        }
    })
}

/// `x = x + 1`
fn equals_sign(scene: &Scene, start: usize) -> Diagnostic {
    let right = scene.at + 1..scene.value_end(scene.at + 1, |_| false);
    let (target, value) = (scene.quote(start..scene.at), scene.quote(right.clone()));
    let error = scene.error("an effect is written with `:=`; `=` only compares");
    if right.into_iter().any(|at| scene.word(at) == scene.word(start)) {
        return error.help(format!("write `{target} := {value}`")).replacement(":=");
    }
    if start + 1 == scene.at && target != "turn" && !scene.passage.text.contains(&format!("state {target}")) {
        let help = format!(
            "write `let {target} = {value}` to name a value, or `{target} := {value}` to change a state variable"
        );
        return scene.error("`=` alone neither names a value nor changes one").help(help);
    }
    let help = format!("write `{target} := {value}` to change it, or `require {target} = {value}` to test it");
    error.help(help).replacement(":=")
}

fn unknown_keyword(scene: &Scene, at: usize) -> Option<Diagnostic> {
    let word = scene.quote_one(at);
    let error = Diagnostic::error(scene.span_of(at), format!("`{word}` does not start a statement"));
    let keywords = ["require", "cost", "label", "again", "then", "else", "let", "for"];
    if let Some(keyword) = spelling::nearest(word, &keywords).filter(|_| !is_infix(scene.found())) {
        return Some(error.help(format!("did you mean `{keyword}`?")).replacement(keyword));
    }
    Some(error.help(match word {
        "pre" | "precondition" | "when" | "guard" | "assert" | "constraint" => {
            "a precondition is written `require x < 3`"
        }
        "effect" | "effects" | "post" | "do" | "set" => "an effect stands alone, as in `x := 1`",
        "var" | "const" | "def" | "int" => "inside an operator, a name is given with `let`, as in `let to = from + 1`",
        "while" | "loop" | "repeat" => "`for i in 1..3 { … }` repeats effects, and the search repeats moves",
        "return" | "break" | "continue" => "an operator only tests and changes the state; `require` rules a move out",
        "pass" | "skip" => "a block that does nothing is left empty",
        _ if DECLARATION_KEYWORDS.contains(&word) && !is_infix(scene.found()) => {
            "a declaration stands outside any operator; close the block with `}` first"
        }
        _ => return None,
    }))
}

/// `require x := 1`, and `x := 1, y := 2`
fn misplaced_effect(scene: &Scene) -> Option<Diagnostic> {
    if scene.expects(Rule::statement) && scene.found() == "else" {
        return Some(scene.error("this `else` follows no `if`").help("it comes right after the `}` of `if c { … }`"));
    }
    if scene.expects(Rule::statement) && scene.found() == "," {
        let help = "start a new line or write `;`; to join two conditions, write `and`";
        return Some(scene.error("statements are not separated by commas").help(help));
    }
    if !is_assignment(scene.found()) || !scene.after_value() {
        return None;
    }
    let line = scene.line_start(scene.at);
    let error = scene.error(format!("`{}` is an effect, and cannot stand inside an expression", scene.found()));
    Some(match scene.earlier(|word| is_assignment(word) || is_quantifier(word)).filter(|&at| at >= line) {
        Some(at) if is_assignment(scene.word(at)) => {
            error.help("write each effect on its own line, with nothing to join them")
        }
        Some(_) => error.help("to change many cells, write `for i in S { a[i] := … }`"),
        None if scene.found() == ":=" => error.help("to compare two values, write `=`").replacement("="),
        None => error.help("an effect is a statement of its own, inside an operator"),
    })
}

fn bare_condition(scene: &Scene) -> Option<Diagnostic> {
    let opens_statement = scene.starts_line(scene.at) || scene.previous() == "{";
    if !scene.expects(Rule::statement) || !opens_statement || !scene.is(scene.at, starts_value) {
        return None;
    }
    if !(scene.at..scene.line_end(scene.at)).any(|at| is_assignment(scene.word(at))) {
        return Some(lacks_keyword(scene, scene.at));
    }
    let error = scene.error("an effect starts with the variable that it changes");
    Some(error.help("write it like `x := 1`, or for many cells `for i in S { a[i] := 1 }`"))
}

fn lacks_keyword(scene: &Scene, start: usize) -> Diagnostic {
    let line_end = scene.line_end(start);
    let ends = |&at: &usize| matches!(scene.word(at), ";" | "}") || is_block(scene, at);
    let end = scene.siblings_from(start).take_while(|&at| at < line_end).find(ends).unwrap_or(line_end);
    let error = Diagnostic::error(scene.span(start..end), "a value alone is not a statement");
    match is_block(scene, end) {
        true => error.help("a block follows `if condition` or `for i in S`"),
        false if scene.is(start, Token::is_name) && scene.word(start + 1) == "(" => error.help(format!(
            "a call changes nothing, only an effect such as `x := 1` does; to test it, write `require {}`",
            scene.quote(start..end)
        )),
        false => error.help(format!("to make it a precondition, write `require {}`", scene.quote(start..end))),
    }
}
