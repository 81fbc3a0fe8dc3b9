//! Expressions and binders that are put together as in another language, or as in print.

use super::brackets::is_block;
use super::scene::Scene;
use super::words::{ends_value, is_arithmetic, is_assignment, is_infix, is_not, is_quantifier, starts_value};
use super::{Explainer, first_of};
use crate::source::Diagnostic;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{RESERVED_WORDS, Token, TokenKind};

pub fn explain(scene: &Scene) -> Option<Diagnostic> {
    const EXPLAINERS: [Explainer; 19] = [
        reserved_name,
        bracketed_head,
        bracketless_call,
        colon_in_binder,
        filter,
        binder_after_filter,
        postfix_if,
        optional_operand,
        question_mark,
        unbracketed,
        last_comma,
        set_builder,
        comprehension,
        missing_else,
        missing_if,
        let_in,
        slice,
        stray_colon,
        lone_not,
    ];
    first_of(&EXPLAINERS, scene)
}

fn reserved_name(scene: &Scene) -> Option<Diagnostic> {
    let word = scene.found();
    if word == "all" && scene.previous() == "for" || word == "for" && scene.word(scene.at + 1) == "all" {
        let start = if word == "for" { scene.at } else { scene.back(1) };
        return Some(Diagnostic::error(scene.span(start..start + 2), "`forall` is one word").replacement("forall"));
    }
    let is_used_as_name = matches!(scene.word(scene.at + 1), "=" | ":" | "," | "}" | ")" | "in" | "(" | "[" | "{");
    let lacks_name = matches!(word, "in" | "where") && scene.word(scene.at + 1) != "in" && scene.at > 1;
    (scene.expects_name() && RESERVED_WORDS.contains(&word) && is_used_as_name && !lacks_name).then(|| {
        let error = scene.error(format!("`{word}` is a reserved word, and cannot be a name"));
        match word {
            "none" => error.help("choose another name; `S?` is the set `S` with `none` added"),
            _ => error.help(format!("choose another, such as `{word}_`")),
        }
    })
}

/// `forall(p for x in S)` and `for (i = 0; …)`
fn bracketed_head(scene: &Scene) -> Option<Diagnostic> {
    let keyword = match scene.opener() {
        Some(opener) if scene.word(opener) == "(" => opener.checked_sub(1)?,
        _ => return None,
    };
    let word = scene.word(keyword);
    let inside = |sought| scene.siblings_from(keyword + 2).any(|at| scene.word(at) == sought);
    let (message, help) = if is_quantifier(word) && inside("for") {
        (format!("`{word}` is not a function"), format!("the binders come first, as in `{word} i in 1..3: lit[i]`"))
    } else if word == "for" && inside(";") {
        ("`for` goes over a set, and has no counter".to_owned(), "write it like `for i in 1..3 { … }`".to_owned())
    } else if (word == "for" || is_quantifier(word)) && scene.found() == "in" {
        (format!("the binders of `{word}` stand without brackets"), format!("write it like `{word} i in 1..3`"))
    } else {
        return None;
    };
    Some(Diagnostic::error(scene.span(keyword..keyword + 2), message).help(help))
}

/// `abs x` and `sum i in S: e`
fn bracketless_call(scene: &Scene) -> Option<Diagnostic> {
    let function = scene.previous();
    let is_known = matches!(function, "abs" | "len" | "sqrt" | "sum" | "count" | "min" | "max");
    if !is_known || !scene.after_value() || scene.starts_line(scene.at) || !scene.is(scene.at, Token::is_name) {
        return None;
    }
    let help = match scene.word(scene.at + 1) {
        "in" | "∈" => {
            let binder = scene.quote(scene.at..scene.value_end(scene.at, |_| false));
            format!("the value comes before its binders: `{function}(… for {binder})`")
        }
        _ => format!("write `{function}({})`", scene.quote(scene.at..scene.value_end(scene.at, is_infix))),
    };
    let message = format!("what `{function}` is applied to stands in brackets");
    Some(Diagnostic::error(scene.span_of(scene.back(1)), message).help(help))
}

/// `d: Disc`
fn colon_in_binder(scene: &Scene) -> Option<Diagnostic> {
    if !scene.expects(Rule::IN) || scene.after_value() || !matches!(scene.found(), ":" | "=") {
        return None;
    }
    let is_parameter = scene.keyword() == "operator" && scene.opener() == Some(2) && scene.word(2) == "(";
    let end = scene.value_end(scene.at + 1, |_| false);
    let (name, set) = (scene.quote_one(scene.back(1)), scene.quote(scene.at + 1..end));
    if !is_parameter && scene.found() == ":" && !matches!(scene.word(end), ":" | "," | "where" | "{" | ")" | "]" | "}")
    {
        let error = Diagnostic::error(scene.span_of(scene.back(1)), format!("`{name}` needs a set to range over"));
        return Some(error.help(format!("write `{name} in S`, where `S` is a set such as `1..9`")));
    }
    let what = if is_parameter { "a parameter's set" } else { "the set that a name ranges over" };
    let error = scene.error(format!("{what} follows `in`, not `{}`", scene.found()));
    let spaced = if scene.touches_previous(scene.at) { " in" } else { "in" };
    Some(error.help(format!("write `{name} in {set}`")).replacement(spaced))
}

fn filter(scene: &Scene) -> Option<Diagnostic> {
    let word = scene.found();
    let is_filter = matches!(word, "if" | "when" | "with" | "|" | "and") && !scene.starts_line(scene.at)
        || word == "if" && scene.opener().is_some_and(|at| !is_block(scene, at));
    (scene.expects(Rule::WHERE) && is_filter).then(|| {
        let condition = scene.quote(scene.at + 1..scene.value_end(scene.at + 1, |_| false));
        let error = scene.error(format!("binders are filtered with `where`, not `{word}`"));
        error.help(format!("write `where {condition}`")).replacement("where")
    })
}

/// `a in S where a > 1, b in T`
fn binder_after_filter(scene: &Scene) -> Option<Diagnostic> {
    let comma = if scene.found() == "," { scene.at } else { scene.back(1) };
    let mut before = scene.siblings_before(comma).map(|at| scene.word(at));
    let follows_filter = before.find(|word| matches!(*word, "where" | ":" | "," | "for")) == Some("where");
    let is_pattern = |&at: &usize| scene.is(at, Token::is_name) || matches!(scene.word(at), "," | "(");
    let next = scene.siblings_from(comma + 1).find(|at| !is_pattern(at))?;
    (scene.word(comma) == "," && follows_filter && matches!(scene.word(next), "in" | "∈")).then(|| {
        Diagnostic::error(scene.span(comma + 1..next), "`where` comes after the last binder")
            .help("write all the binders first, and join their conditions: `a in S, b in T where p and q`")
    })
}

/// `a if c else b`. In an operator, the `if` was taken for the start of a statement.
fn postfix_if(scene: &Scene) -> Option<Diagnostic> {
    let keyword = match scene.found() {
        "if" if scene.after_value() => scene.at,
        "else" if scene.expects(Rule::OPEN_BRACE) => scene.earlier(|word| word == "if")?,
        _ => return None,
    };
    let otherwise = scene.value_end(keyword + 1, |_| false);
    if keyword == 0 || scene.word(otherwise) != "else" || !scene.is(keyword - 1, ends_value) {
        return None;
    }
    let (start, end) = (scene.value_start(keyword, |word| word == "="), scene.value_end(otherwise + 1, |_| false));
    let parts = [keyword + 1..otherwise, start..keyword, otherwise + 1..end];
    let spell = |[test, yes, no]: [&str; 3]| format!("if {test} then {yes} else {no}");
    let error = Diagnostic::error(scene.span(start..end), "an `if` comes before both of its values");
    let error = error.help(format!("this is written `{}`", spell(parts.clone().map(|part| scene.quote(part)))));
    Some(error.replacement(spell(parts.map(|part| scene.source(part)))))
}

/// `c ? a : b`
/// `S? * T`
fn optional_operand(scene: &Scene) -> Option<Diagnostic> {
    (scene.previous() == "?" && matches!(scene.found(), "*" | "×" | "+")).then(|| {
        let error = scene.error(format!("before `{}`, a set with `?` needs brackets round it", scene.found()));
        error.help(format!("`?` applies to all that stands before it; write `(S?) {} (T?)`", scene.found()))
    })
}

fn question_mark(scene: &Scene) -> Option<Diagnostic> {
    let mark = scene.earlier(|word| word == "?").filter(|&at| at >= scene.line_start(scene.back(1)))?;
    let colon = scene.value_end(mark + 1, |_| false);
    (scene.word(colon) == ":" && colon > mark + 1 && scene.at <= colon && !scene.touches_previous(mark)).then(|| {
        Diagnostic::error(scene.span_of(mark), "`?` does not choose between values").help("write `if c then a else b`")
    })
}

/// `2 * if …`, and `x in if …`
fn unbracketed(scene: &Scene) -> Option<Diagnostic> {
    let word = scene.found();
    let reaches_far = is_quantifier(word) || matches!(word, "if" | "let");
    if !scene.expects_value()
        || !(reaches_far || is_not(word))
        || scene.starts_line(scene.at) && !scene.expects(Rule::set) && scene.keyword() == "operator"
    {
        return None;
    }
    let place = if is_arithmetic(scene.previous()) {
        "in arithmetic"
    } else if scene.keyword() == "evaluation" && scene.at == 3 {
        "where it gives the player"
    } else if scene.previous() == ":" {
        "where it gives a base set"
    } else {
        "where it gives a set"
    };
    let shape = match word {
        "if" => "if … then … else …".to_owned(),
        "let" => "let … = …: …".to_owned(),
        _ if reaches_far => format!("{word} …: …"),
        _ => format!("{word} …"),
    };
    let mut help = format!("write `({shape})`, to show where it ends");
    if word != "if" && word != "let" {
        help += "; it gives a bool, which `(if … then 1 else 0)` turns into a number";
    }
    Some(scene.error(format!("`{word}` needs brackets round it {place}")).help(help))
}

fn last_comma(scene: &Scene) -> Option<Diagnostic> {
    let ends_binders = matches!(scene.found(), ":" | "where" | "{") && scene.expects_name();
    (scene.previous() == "," && ends_binders).then(|| {
        let error =
            Diagnostic::error(scene.span_of(scene.back(1)), "a comma may end a list only before a closing bracket");
        error.help("remove it, or add what should follow it").replacement("")
    })
}

/// `{x | p}` and `{x in S where p}`
fn set_builder(scene: &Scene) -> Option<Diagnostic> {
    let opener = scene.opener().filter(|&at| scene.word(at) == "{" && !is_block(scene, at))?;
    if !matches!(scene.found(), "|" | "where") || !scene.expects(Rule::FOR) {
        return None;
    }
    let test = scene.quote(scene.at + 1..scene.value_end(scene.at + 1, |_| false));
    let mended = match scene.earlier(|word| matches!(word, "in" | "∈")) {
        Some(at) => format!("{} for {} where {test}", scene.quote(opener + 1..at), scene.quote(opener + 1..scene.at)),
        None => "x for x in S where condition".to_owned(),
    };
    Some(scene.error("a set is built with `for` and `where`").help(format!("write `{{{mended}}}`")))
}

fn comprehension(scene: &Scene) -> Option<Diagnostic> {
    let opener = scene.opener().filter(|&at| scene.found() == "for" && !is_block(scene, at))?;
    let (message, help) = if scene.expects_value() && opener + 1 < scene.at {
        return None;
    } else if scene.expects_value() {
        ("`for` comes after the value that it repeats", "write it like `[2 * x for x in S]` or `sum(2 * x for x in S)`")
    } else if scene.earlier(|word| word == "for").is_some() {
        ("one `for` takes all the binders", "separate them with commas, as in `for r in 1..3, c in 1..3`")
    } else if scene.earlier(|word| word == ",").is_some() {
        ("`for` repeats one value, but several stand before it", "put brackets round a tuple, as in `(r, c) for …`")
    } else if scene.word(opener) == "(" {
        (
            "round brackets take a `for` only after a function",
            "write `[… for …]`, `{… for …}`, or a call such as `sum(… for …)`",
        )
    } else {
        return None;
    };
    Some(scene.error(message).help(help))
}

fn missing_else(scene: &Scene) -> Option<Diagnostic> {
    let is_cut_short =
        scene.starts_line(scene.at) || !scene.is(scene.at, starts_value) && !is_assignment(scene.found());
    if !scene.expects(Rule::ELSE) || !scene.after_value() || scene.expects(Rule::statement) {
        return None;
    }
    if matches!(scene.found(), "elif" | "elsif" | "elseif") {
        return Some(scene.error(format!("`{}` is written `else if`", scene.found())).replacement("else if"));
    }
    let keyword = scene.earlier(|word| word == "if").filter(|_| is_cut_short)?;
    let error = Diagnostic::error(scene.span_of(keyword), "this `if` has no `else`");
    Some(error.help("an `if` that gives a value needs both cases: `if c then a else b`; a condition can be `c => a`"))
}

fn missing_if(scene: &Scene) -> Option<Diagnostic> {
    (scene.found() == "then" && scene.after_value() && !scene.expects(Rule::THEN) && !scene.expects(Rule::OPEN_BRACE))
        .then(|| scene.error("this `then` has no `if` before it").help("a choice is written `if c then a else b`"))
}

/// `let x = e in body`
fn let_in(scene: &Scene) -> Option<Diagnostic> {
    let keyword = scene.earlier(|word| word == "let" || is_quantifier(word)).filter(|&at| scene.word(at) == "let")?;
    let word = scene.earlier(|word| word == "in").filter(|&at| at > keyword && scene.expects(Rule::COLON))?;
    let error = Diagnostic::error(scene.span_of(word), "the body of a `let` follows `:`, not `in`");
    Some(error.help("write it like `let x = 2: x * x`").replacement(":"))
}

/// `a[1:3]`
fn slice(scene: &Scene) -> Option<Diagnostic> {
    let opener = scene.opener().filter(|&at| at > 0 && scene.word(at) == "[" && scene.is(at - 1, Token::is_name))?;
    let is_literal = scene.is_kind(scene.back(1), TokenKind::String);
    (scene.found() == ":" && scene.keyword() != "state" && !is_literal).then(|| {
        let help = format!("take a part of it with `[{}[i] for i in 1..3]`", scene.quote_one(opener - 1));
        scene.error("an index cannot be a slice").help(help)
    })
}

fn stray_colon(scene: &Scene) -> Option<Diagnostic> {
    if scene.found() != ":" || !scene.after_value() || scene.expects(Rule::OPEN_BRACE) {
        return None;
    }
    let line = scene.line_start(scene.at);
    if let Some(word) =
        scene.earlier(|word| matches!(word, "in" | "∈" | ":")).filter(|&at| at > line && scene.word(at) != ":")
    {
        let binder = scene.quote(word - 1..scene.at);
        let error = scene.error("this `:` has no `forall` or `exists` before it");
        return Some(error.help(format!("write `forall {binder}: …` or `exists {binder}: …`")));
    }
    if matches!(scene.keyword(), "expect" | "goal")
        && scene.opener().is_none()
        && scene.is(scene.back(1), Token::is_name)
    {
        let help = format!("to compare, write `{} = …`", scene.quote_one(scene.back(1)));
        return Some(scene.error(format!("`{}` takes a condition, which has no `:` here", scene.keyword())).help(help));
    }
    if !scene.expects(Rule::CLOSE_BRACE)
        || scene.expects(Rule::statement)
        || scene.earlier(|word| word == ":").is_some()
    {
        return None;
    }
    let help = "in a map every member has a key, as in `{A: 1, B: 2}`; in a set none has";
    Some(scene.error("this member has a key, but the first has none").help(help))
}

/// `x not = y`
fn lone_not(scene: &Scene) -> Option<Diagnostic> {
    let is_infix = is_not(scene.found()) && scene.after_value() && !scene.starts_line(scene.at);
    (is_infix && (scene.word(scene.at + 1) == "{" || !scene.is(scene.at + 1, starts_value))).then(|| {
        let error = scene.error(format!("`{}` comes before a whole condition", scene.found()));
        error.help("write `not a < b`; \"differs from\" is `!=`, and \"is not among\" is `not in`")
    })
}
