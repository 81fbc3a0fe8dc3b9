//! Conditions, and what is made of them.

use crate::check::checker::Checker;
use crate::check::tree::{Binders, Comparison, Expr, ExprKind, Step, Type};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;

impl Checker<'_> {
    /// `rule` says why it must be a bool, as in "`require` takes a condition".
    pub(in crate::check) fn condition(&mut self, written: &ast::Expr, rule: &str) -> Expr {
        let expr = self.expr(written);
        self.require_condition(expr, rule)
    }

    fn require_condition(&mut self, expr: Expr, rule: &str) -> Expr {
        if expr.ty.fits(&Type::Bool) {
            return expr;
        }
        let code = self.quote(expr.span);
        let help = match (&expr.kind, &expr.ty) {
            _ if let Some(help) = self.stray_brackets(&expr) => help,
            (ExprKind::Set(members), _) if let [Expr { ty: Type::Bool, span, .. }] = members[..] => {
                format!("curly brackets make a set; write `{}` without them", self.quote(span))
            }
            (ExprKind::Fact(_), _) => format!("write `{code} = …`"),
            (ExprKind::Int(_), _) => "the truth values are `true` and `false`".into(),
            (_, Type::Int | Type::Real) => format!("compare it with something, as in `{code} != 0`"),
            (_, Type::Array(array)) if array.element == Type::Bool => {
                format!("write `forall x in {code}: x` or `exists x in {code}: x`, or take one element: `{code}[i]`")
            }
            (_, Type::Set(_)) => format!("test a member with `x in {code}`"),
            _ => format!("compare it with something: `{code} = …`, or `{code} != none`"),
        };
        self.reject(expr.span, format!("{rule}, and {}", self.is_a(&expr)), help)
    }

    pub(super) fn not(&mut self, operand: &ast::Expr, span: Span) -> Expr {
        Expr::new(ExprKind::Not(Box::new(self.condition(operand, "`not` takes a condition"))), Type::Bool, span)
    }

    /// The operands of a run of `and` or of `or`.
    pub(super) fn junction(&mut self, written: &[ast::Expr], word: &str) -> Vec<Expr> {
        let mut operands: Vec<_> = written.iter().map(|operand| self.expr(operand)).collect();
        let is_wrong = |operand: &Expr| !operand.ty.fits(&Type::Bool);
        // One error serves for the run: its wrong operands are usually one mistake.
        if let Some(first) = operands.iter().position(is_wrong) {
            let rule = format!("`{word}` joins conditions");
            match self.how_to_list_values(&operands, first, word) {
                Some(help) => {
                    self.error(operands[first].span, format!("{rule}, and {}", self.is_a(&operands[first])), help)
                }
                None => drop(self.require_condition(operands.swap_remove(first), &rule)),
            }
        }
        operands
    }

    /// For `x = 3 or 4`, and for `a and b = 0`. `first` is the first operand that is no condition.
    fn how_to_list_values(&self, operands: &[Expr], first: usize, word: &str) -> Option<String> {
        let values: Vec<_> = operands[first..].iter().take_while(|operand| !operand.ty.fits(&Type::Bool)).collect();
        let quoted: Vec<_> = values.iter().map(|value| self.quote(value.span)).collect();
        let before = first.checked_sub(1).map(|before| &operands[before]);
        if let Some((subject, step)) = before.and_then(simple_comparison)
            && values.iter().all(|value| value.ty.join(&subject.ty).is_some())
        {
            let test = match step.operation {
                Comparison::Equal => "in",
                Comparison::NotEqual => "not in",
                _ => return None,
            };
            let (subject, first) = (self.quote(subject.span), self.quote(step.operand.span));
            return Some(format!("write `{subject} {test} {{{first}, {}}}`", quoted.join(", ")));
        }
        let after = operands.get(first + values.len())?;
        let (subject, _) = simple_comparison(after)?;
        let test = self.quote(Span { start: subject.span.end, ..after.span });
        let each: Vec<_> = quoted.iter().map(|value| format!("{value} {test}")).collect();
        (values[0].ty == subject.ty).then(|| {
            format!("compare each by itself: `{} {word} {}`", each.join(&format!(" {word} ")), self.quote(after.span))
        })
    }

    pub(super) fn implies(&mut self, premise: &ast::Expr, arrow: Span, conclusion: &ast::Expr, span: Span) -> Expr {
        let [premise, conclusion] = [premise, conclusion].map(|side| self.expr(side));
        let symbol = self.sources.text(arrow);
        let is_number = |side: &Expr| matches!(side.ty, Type::Int | Type::Real);
        if symbol == "=>"
            && [&premise, &conclusion].iter().any(|side| is_number(side))
            && premise.ty.fits_number()
            && conclusion.ty.fits_number()
        {
            let help = format!(
                "\"at least\" is `>=`: write `{} >= {}`",
                self.quote(premise.span),
                self.quote(conclusion.span)
            );
            let error = Diagnostic::error(arrow, "`=>` is implication and joins conditions, but these are numbers");
            self.report(error.help(help).replacement(">="));
            return Expr::invalid(span);
        }
        let [premise, conclusion] =
            [premise, conclusion].map(|side| Box::new(self.require_condition(side, "an implication joins conditions")));
        Expr::new(ExprKind::Implies(premise, conclusion), Type::Bool, span)
    }

    pub(super) fn iff(&mut self, left: &ast::Expr, right: &ast::Expr, span: Span) -> Expr {
        let [left, right] = [left, right].map(|side| Box::new(self.condition(side, "`<=>` joins conditions")));
        Expr::new(ExprKind::Iff(left, right), Type::Bool, span)
    }

    pub(super) fn conditional(
        &mut self,
        test: &ast::Expr,
        then: &ast::Expr,
        otherwise: &ast::Expr,
        span: Span,
    ) -> Expr {
        let test = self.condition(test, "`if` takes a condition");
        let [mut then, mut otherwise] = [then, otherwise].map(|branch| self.expr(branch));
        let ty = self.unify(&mut [&mut then, &mut otherwise], "the branches of an `if`");
        Expr::new(ExprKind::If(Box::new(test), Box::new(then), Box::new(otherwise)), ty, span)
    }

    pub(super) fn quantifier(
        &mut self,
        kind: fn(Binders, Box<Expr>) -> ExprKind,
        binders: &ast::Binders,
        written: &ast::Expr,
        span: Span,
    ) -> Expr {
        let mistakes = self.mistakes;
        let (binders, body) = self.scoped(|checker| {
            (checker.binders(binders), checker.condition(written, "a quantifier's body is a condition"))
        });
        if self.mistakes == mistakes {
            self.warn_of_stray_conjunct(span, &binders, written, &body);
        }
        Expr::new(kind(binders, Box::new(body)), Type::Bool, span)
    }
}

fn simple_comparison(expr: &Expr) -> Option<(&Expr, &Step<Comparison>)> {
    match &expr.kind {
        ExprKind::Compare(subject, steps) if steps.len() == 1 => Some((subject, &steps[0])),
        _ => None,
    }
}
