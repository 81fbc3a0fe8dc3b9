//! Makes the small mistakes in a reference that students make, to see whether the cases notice.

use super::Work;
use crate::load::normalized;
use crate::source::{Sources, Span};
use crate::syntax::ast::{Declaration, DeclarationKind, Expr, ExprKind, StatementKind};
use crate::syntax::{parse_file, tokens};
use std::path::Path;

/// More than this many are thinned evenly.
const MAX_MUTANTS: usize = 200;

/// One change to the text.
#[derive(Debug, Clone)]
pub struct Mutant {
    pub span: Span,
    /// As in "without this `require`".
    pub description: String,
    replacement: String,
}

/// In the order of the text. Some may not compile.
pub fn mutants(reference: &Sources) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for (file, _) in reference.files() {
        for declaration in &parse_file(reference, file).file.declarations {
            mutants.extend(omissions(declaration));
            mutants.extend(shifts(declaration, reference));
        }
    }
    mutants.sort_by_key(|mutant| mutant.span);
    let all = mutants.len();
    (0..all.min(MAX_MUTANTS)).map(|at| mutants[at * all / all.min(MAX_MUTANTS)].clone()).collect()
}

impl Mutant {
    pub fn applied_to(&self, reference: &Sources) -> Work {
        let (mut work, file) = (Work::of(reference), reference.file(self.span.file));
        let mut text = file.text.clone();
        text.replace_range(self.span.range(), &self.replacement);
        work.files.insert(normalized(Path::new(&file.name)), Ok(text));
        work
    }

    fn new(span: Span, replacement: &str, description: impl Into<String>) -> Mutant {
        Mutant { span, description: description.into(), replacement: replacement.to_owned() }
    }
}

fn omissions(declaration: &Declaration) -> Vec<Mutant> {
    match &declaration.kind {
        DeclarationKind::Constraint(condition) => without(&condition.test, "`constraint`"),
        DeclarationKind::Goal(goal) => without(goal, "goal"),
        DeclarationKind::Operator(operator) => {
            let statements = operator.body.statements.iter().flat_map(|statement| match &statement.kind {
                StatementKind::Require(condition) => without(&condition.test, "`require`"),
                StatementKind::Cost(cost) => vec![Mutant::new(cost.span, "1", "without this `cost`")],
                _ => Vec::new(),
            });
            operator.parameters.filter.iter().flat_map(|filter| without(filter, "`where`")).chain(statements).collect()
        }
        _ => Vec::new(),
    }
}

/// Drops the condition or, if it has parts joined by `and`, each of those.
fn without(condition: &Expr, what: &str) -> Vec<Mutant> {
    let dropped = |part: &Expr, description| Mutant::new(part.span, "true", description);
    match &condition.ungrouped().kind {
        ExprKind::And(parts) => {
            parts.iter().map(|part| dropped(part, format!("without this part of the {what}"))).collect()
        }
        _ => vec![dropped(condition, format!("without this {what}"))],
    }
}

/// Moves each bound in the rules by one.
fn shifts(declaration: &Declaration, sources: &Sources) -> Vec<Mutant> {
    use DeclarationKind::{Constraint, Def, Draw, Goal, Operator, Score, Win};
    if !matches!(
        declaration.kind,
        Def { .. } | Constraint(_) | Operator(_) | Goal(_) | Win { .. } | Draw { .. } | Score { .. }
    ) {
        return Vec::new();
    }
    let Span { file, start, end } = declaration.span;
    let within = tokens(&sources.file(file).text, start as usize).take_while(|token| token.start < end as usize);
    let mutate = |token: crate::syntax::Token| {
        let span = Span::new(file, token.range());
        let swapped = |other| vec![Mutant::new(span, other, format!("with `{other}` for `{}`", token.text))];
        match token.text {
            "<" => swapped("<="),
            ">" => swapped(">="),
            "<=" | "≤" => swapped("<"),
            ">=" | "≥" => swapped(">"),
            ".." => vec![
                Mutant::new(span, " + 1..", "with this range starting one later"),
                Mutant::new(span, "..-1 + ", "with this range ending one earlier"),
                Mutant::new(span, "..1 + ", "with this range ending one later"),
            ],
            _ => Vec::new(),
        }
    };
    within.flat_map(mutate).collect()
}
