//! Understands a move as a player types it: by its label, by its bare arguments, or by its number in the list.

use crate::analysis::{Choice, Halt, PlanLine, Walk};
use crate::compile::{Instance, ObstacleKind};
use crate::model::Value;
use crate::source::Diagnostic;

/// A move, or why the text names none that can be made.
pub type Typed = Result<Choice, Diagnostic>;

/// `choices` are those of `walk`. `#3` is always the third of them, and so is `3` unless [`numbers_are_arguments`].
pub fn interpret(walk: &mut Walk, choices: &[Choice], text: &str) -> Result<Typed, Halt> {
    let digits = text.strip_prefix('#').or((!numbers_are_arguments(walk, choices)).then_some(text));
    if let Some(number) = digits.and_then(|digits| digits.parse::<usize>().ok()).filter(|_| !choices.is_empty()) {
        let missing = || {
            Diagnostic::unplaced(format!("there is no move number {number}"))
                .help(format!("the moves are numbered from 1 to {}", choices.len()))
        };
        return Ok(number.checked_sub(1).and_then(|index| choices.get(index)).cloned().ok_or_else(missing));
    }
    let refusal = match walk.find(PlanLine { number: 1, text })? {
        Ok(choice) => return Ok(Ok(choice)),
        Err(refusal) => refusal,
    };
    let typed = words(text);
    let meant: Vec<&Choice> = choices.iter().filter(|choice| is_named(walk, choice, &typed)).collect();
    match meant[..] {
        [only] => Ok(Ok(only.clone())),
        [one, other, ..] => Ok(Err(Diagnostic::unplaced(format!("`{text}` could be more than one move"))
            .help(format!("say which, as in `{}` or `{}`", one.label, other.label)))),
        [] if refusal.span.is_some() || choices.is_empty() => Ok(Err(refusal)),
        [] => match spelt_out(walk, choices, &typed)? {
            Some(text) => walk.find(PlanLine { number: 1, text: &text }),
            None => Ok(Err(refusal)),
        },
    }
}

/// Whether some move is known by a single number, as a column of Connect Four is. A bare number then means that, even
/// if its move is ruled out.
pub fn numbers_are_arguments(walk: &Walk, choices: &[Choice]) -> bool {
    let is_number = |words: &[String]| matches!(words, [word] if word.parse::<i64>().is_ok());
    choices.iter().any(|choice| {
        let label: Vec<String> = words(&choice.label).into_iter().map(str::to_owned).collect();
        is_number(&label) || is_number(&arguments(&instance(walk, choice)))
    })
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || "(),".contains(c)).filter(|word| !word.is_empty()).collect()
}

fn instance(walk: &Walk, choice: &Choice) -> Instance {
    walk.program().instance(walk.state(), choice.by)
}

/// With tuples taken apart.
fn arguments(instance: &Instance) -> Vec<String> {
    let written = Value::Tuple(instance.arguments.clone()).unquoted().to_string();
    words(&written).into_iter().map(str::to_owned).collect()
}

/// Letter case, brackets and commas aside, `typed` is the label, or the arguments with or without the operator's name.
fn is_named(walk: &Walk, choice: &Choice, typed: &[&str]) -> bool {
    let instance = instance(walk, choice);
    let operator = &*walk.program().module().operators[instance.operator.index()].name.text;
    let arguments = arguments(&instance);
    let in_full: Vec<&str> = [operator].into_iter().chain(arguments.iter().map(String::as_str)).collect();
    let lowered = |words: &[&str]| words.iter().map(|word| word.to_lowercase()).collect::<Vec<_>>();
    !typed.is_empty() && [&words(&choice.label), &in_full, &in_full[1..]].map(lowered).contains(&lowered(typed))
}

/// The move that `typed` most likely stands for though it is ruled out, written in full.
fn spelt_out(walk: &Walk, choices: &[Choice], typed: &[&str]) -> Result<Option<String>, Halt> {
    let program = walk.program();
    let operators = &program.module().operators;
    let named = operators.iter().position(|operator| typed.first() == Some(&&*operator.name.text));
    let given = &typed[usize::from(named.is_some())..];
    let examples: Vec<Instance> = choices.iter().map(|choice| instance(walk, choice)).collect();
    let fitting = || examples.iter().filter(|example| arguments(example).len() == given.len());
    let mut out_of_range = None;
    for (index, operator) in operators.iter().enumerate().filter(|(index, _)| named.is_none_or(|at| at == *index)) {
        // The brackets are those of an applicable move, of this operator if it has one.
        let example = fitting().find(|example| example.operator.index() == index).or(fitting().next());
        let shaped = example.map(|example| filled_in(&Value::Tuple(example.arguments.clone()), &mut given.iter()));
        let is_likely = named.is_some() || example.is_some_and(|example| example.operator.index() == index);
        let list = given.join(", ");
        for brackets in shaped.into_iter().chain([format!("({list})"), format!("(({list}))")]) {
            let guess = format!("{}{brackets}", operator.name.text);
            let attempts = program.attempts(walk.state(), &guess).map_err(|failure| walk.halt(failure))?;
            match attempts.iter().find_map(|attempt| attempt.obstacle.as_ref()).map(|obstacle| obstacle.kind) {
                Some(ObstacleKind::Parameter) if is_likely => out_of_range = out_of_range.or(Some(guess)),
                Some(ObstacleKind::Parameter) | None => {}
                Some(_) => return Ok(Some(guess)),
            }
        }
    }
    Ok(out_of_range)
}

/// `words` in the brackets of `shape`.
fn filled_in(shape: &Value, words: &mut std::slice::Iter<&str>) -> String {
    match shape {
        Value::Tuple(parts) => {
            format!("({})", parts.iter().map(|part| filled_in(part, words)).collect::<Vec<_>>().join(", "))
        }
        _ => words.next().copied().unwrap_or_default().to_owned(),
    }
}
