//! Operators and comment marks of other languages, and of print.

use super::first_of;
use super::scene::Scene;
use super::words::{is_infix, is_not};
use crate::source::{Diagnostic, Span};
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::TokenKind;
use std::ops::Range;

pub fn explain(scene: &Scene) -> Option<Diagnostic> {
    first_of(&[comment, comment_line, power, update, respelt, reworded, dot], scene)
}

/// The run of signs, with no space between them, that the fault is part of.
fn cluster(scene: &Scene) -> Range<usize> {
    let is_sign = |at| scene.is_kind(at, TokenKind::Symbol) && !"()[]{},;".contains(scene.word(at));
    if !is_sign(scene.at) {
        return scene.at..scene.at + 1;
    }
    let is_joined = |at: usize| scene.touches_previous(at) && is_sign(at) && is_sign(at - 1);
    let start = (0..=scene.at).rfind(|&at| !is_joined(at)).unwrap_or(0);
    start..(scene.at + 1..).find(|&at| !is_joined(at)).unwrap_or(start)
}

fn comment(scene: &Scene) -> Option<Diagnostic> {
    let opens_line = scene.starts_line(cluster(scene).start);
    let error = |mark: &str| Diagnostic::error(scene.span(cluster(scene)), format!("`{mark}` means nothing here"));
    match scene.found() {
        "//" if opens_line => {
            Some(error("//").help("a comment starts with `#`; whole division is `div`").replacement("#"))
        }
        "//" => Some(error("//").help("a comment starts with `#`, and whole division is `div`")),
        "/*" => Some(error("/*").help("a comment starts with `#`, and runs to the end of its line")),
        _ => None,
    }
}

/// `%` and `--` are operators too, so the fault may be found only some words later.
fn comment_line(scene: &Scene) -> Option<Diagnostic> {
    let first = scene.token(scene.line_start(scene.at)).filter(|_| scene.passage.is_declaration)?;
    let mark = ["--", "%%", "%"].into_iter().find(|mark| scene.passage.text[first.start..].starts_with(mark))?;
    let span = Span::new(scene.passage.file, first.start..first.start + mark.len());
    let error = Diagnostic::error(span, format!("`{mark}` means nothing here"));
    Some(error.help("a comment starts with `#`").replacement("#"))
}

fn power(scene: &Scene) -> Option<Diagnostic> {
    let signs = cluster(scene);
    let written = if scene.found() == "^" { "^" } else { scene.source(signs.clone()) };
    if !matches!(written, "^" | "**" | "²" | "³" | "xor") || written == "xor" && !scene.after_value() {
        return None;
    }
    let binds_looser = |word: &str| is_infix(word) || is_not(word);
    let left = scene.quote(scene.value_start(signs.start, binds_looser)..signs.start);
    let right = scene.quote(signs.end..scene.value_end(signs.end, binds_looser));
    let help = match written {
        "^" => format!("write `pow({left}, {right})` for a power, `xor({left}, {right})` for exclusive or, or `and`"),
        "**" => format!("write `pow({left}, {right})`"),
        "xor" => format!("write `xor({left}, {right})`"),
        _ => format!("write `pow({left}, {})`", if written == "²" { 2 } else { 3 }),
    };
    Some(Diagnostic::error(scene.span(signs), format!("`{written}` is not an operator")).help(help))
}

/// `x++`, `x *= 2` and `x <- 1`
fn update(scene: &Scene) -> Option<Diagnostic> {
    let signs = cluster(scene);
    let written = scene.source(signs.clone());
    if !scene.expects(Rule::ASSIGN) {
        return None;
    }
    let target = scene.quote(scene.value_start(signs.start, is_infix)..signs.start);
    let end = scene.value_end(signs.end, |_| false);
    let value = scene.quote(signs.end..end);
    let factor = if scene.value_end(signs.end, is_infix) < end { format!("({value})") } else { value.to_owned() };
    let mended = match written {
        "++" | "--" => format!("{target} {}= 1", &written[1..]),
        "*=" => format!("{target} := {target} * {factor}"),
        "/=" => format!("{target} := {target} div {factor}"),
        "%=" => format!("{target} := {target} mod {factor}"),
        "<-" | "←" | "≔" | "::=" | "=:" => format!("{target} := {value}"),
        _ => return None,
    };
    let message = format!("`{written}` is not an effect; those are `:=`, `+=` and `-=`");
    Some(Diagnostic::error(scene.span(signs), message).help(format!("write `{mended}`")))
}

/// Signs that have an exact counterpart.
fn respelt(scene: &Scene) -> Option<Diagnostic> {
    let counterpart = |written: &str| {
        Some(match written {
            "<>" | "/=" | "!==" | "~=" | "=/=" | "=!" => "!=",
            "===" | "＝" => "=",
            "=<" | "⩽" | "≦" => "<=",
            "⩾" | "≧" => ">=",
            "==>" | "-->" | "⟹" | "⟶" => "=>",
            "<==>" | "⟺" => "<=>",
            "&" | "/\\" | "AND" | "And" => "and",
            "\\/" | "OR" | "Or" => "or",
            "|" if scene.opener().is_none_or(|at| scene.word(at) != "{") && scene.after_value() => "or",
            "~" => "not",
            "..." | "…" | "..=" | "‥" => "..",
            "–" | "—" | "‐" | "‑" | "\\" | "∖" => "-",
            "∪" => "+",
            "÷" => "/",
            "⋅" | "∗" | "·" | "∙" => "*",
            "∅" => "{}",
            "（" => "(",
            "）" => ")",
            "，" => ",",
            "：" => ":",
            _ => return None,
        })
    };
    let mut candidates = [cluster(scene), scene.at..scene.at + 1].into_iter();
    let (signs, ours) = candidates.find_map(|signs| Some((signs.clone(), counterpart(scene.source(signs))?)))?;
    let error = Diagnostic::error(scene.span(signs.clone()), format!("`{}` is not an operator", scene.source(signs)));
    Some(error.help(format!("write `{ours}`")).replacement(ours))
}

/// Signs and words whose counterpart has another shape.
fn reworded(scene: &Scene) -> Option<Diagnostic> {
    let signs = cluster(scene);
    let written = scene.source(signs.clone());
    let help = match written {
        "|" if scene.expects_value() => "an absolute value is written `abs(x)`, and a set's size `len(S)`",
        "∩" => "the members of both sets are `{x for x in A where x in B}`",
        "⊆" | "⊂" => "write `forall x in A: x in B`",
        "::" => "an enum's value stands alone, as `A`, and a base set follows one colon",
        "∑" => "a sum is written `sum(f(x) for x in S)`",
        "<<" | ">>" => "multiply by `pow(2, n)`, or divide by it with `div`",
        "..<" => "a range includes both ends: write `0..n - 1`",
        "is" if scene.after_value() => "compare with `=` or `!=`, also with `none`",
        "to" if scene.after_value() && !scene.starts_line(scene.at) => "a range is written `1..9`",
        _ => return None,
    };
    Some(Diagnostic::error(scene.span(signs), format!("`{written}` is not an operator")).help(help))
}

fn dot(scene: &Scene) -> Option<Diagnostic> {
    if scene.found() != "." || !scene.touches_previous(scene.at) {
        return None;
    }
    let help = if scene.expects(Rule::COLON) && scene.expects(Rule::WHERE) && !scene.touches_previous(scene.at + 1) {
        "a quantifier's body follows a colon, as in `forall i in 1..3: lit[i]`"
    } else if scene.touches_previous(scene.at + 1) && scene.is_kind(scene.at + 1, TokenKind::Word) {
        "an enum's value stands alone, as `A`; a tuple's part is `t[1]`; a function is called as `len(a)`"
    } else if scene.is_kind(scene.back(1), TokenKind::Number) {
        "a real has digits after its point, as in `1.0`, and a range has two dots, as in `1..9`"
    } else if scene.is_kind(scene.at + 1, TokenKind::Number) {
        "a tuple's first part is `t[1]`, and a range has two dots, as in `1..9`"
    } else {
        return None;
    };
    Some(scene.error("`.` means nothing here").help(help))
}
