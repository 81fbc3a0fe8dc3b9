use super::INDENT;
use super::brackets::{Member, is_atom};
use super::printer::{Doc, Gap, Printer};
use crate::syntax::ast::{Binder, Binders, Expr, ExprKind, Pattern};
use crate::syntax::with_stack;
use pretty::DocAllocator;

impl<'a> Printer<'a> {
    /// Where it breaks before an operator, the new line starts at the current indentation.
    pub fn expression(&mut self, expr: &Expr) -> Doc<'a> {
        with_stack(|| match &expr.kind {
            ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Real(_)
            | ExprKind::Text(_)
            | ExprKind::None
            | ExprKind::Template(_)
            | ExprKind::Name(_) => self.token(),

            ExprKind::Group(inner) => self.enclosed(Gap::TightOrBreak, |printer| printer.expression(inner)),
            ExprKind::Tuple(parts) if parts.iter().all(is_atom) => self.unbroken(parts),
            ExprKind::Tuple(parts) => self.arguments(parts, Self::expression),
            ExprKind::Set(members) | ExprKind::List(members) => {
                self.collection(&members.iter().map(Member::Value).collect::<Vec<_>>())
            }
            ExprKind::Map(entries) => self.collection(&entries.iter().map(Member::Entry).collect::<Vec<_>>()),
            ExprKind::SetOf(member, binders) | ExprKind::ArrayOf(member, binders) => {
                self.comprehension(&|printer| printer.expression(member), binders)
            }
            ExprKind::MapOf(entry, binders) => self.comprehension(&|printer| printer.entry(entry), binders),

            ExprKind::Index(array, indexes) => self.expression(array) + self.arguments(indexes, Self::expression),
            ExprKind::Call(_, arguments) => match &arguments[..] {
                [only] if is_literal_block(only) => self.token() + self.token() + self.expression(only) + self.token(),
                _ => self.token() + self.arguments(arguments, Self::expression),
            },
            ExprKind::CallEach(_, argument, binders) => {
                self.token() + self.comprehension(&|printer| printer.expression(argument), binders)
            }

            ExprKind::Not(operand) if self.peek() == "not" => self.word() + self.expression(operand),
            ExprKind::Not(operand) | ExprKind::Negate(operand) => self.token() + self.expression(operand),
            ExprKind::Range(from, to) => self.expression(from) + self.token() + self.expression(to),
            ExprKind::Optional(set) => self.expression(set) + self.token(),
            ExprKind::Arithmetic(first, steps) => self.chain(expr, first, &mut steps.iter().map(|step| &step.operand)),
            ExprKind::Compare(first, steps) => self.chain(expr, first, &mut steps.iter().map(|step| &step.operand)),
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                self.chain(expr, &operands[0], &mut operands[1..].iter())
            }
            ExprKind::In { member: left, collection: right, .. }
            | ExprKind::Implies(left, _, right)
            | ExprKind::Iff(left, _, right) => self.chain(expr, left, &mut std::iter::once(&**right)),

            ExprKind::If(..) => self.ladder(expr),
            ExprKind::Let(pattern, value, body) => self.binding(pattern, value) + self.token() + self.body(body),
            ExprKind::Forall(binders, body) | ExprKind::Exists(binders, body) => {
                self.word() + self.hanging_binders(binders) + self.token() + self.body(body)
            }
        })
    }

    /// An expression that starts in the middle of a line, so that its further lines are indented.
    pub fn hanging(&mut self, expr: &Expr) -> Doc<'a> {
        let doc = self.expression(expr);
        if breaks_at_margin(expr) { doc.nest(INDENT) } else { doc }
    }

    /// The gap and the expression after `=`, `:` or the like. If it is too long it moves to the next line.
    pub fn after_sign(&mut self, expr: &Expr) -> Doc<'a> {
        if (opens_block(expr) || self.peek().starts_with("\"\"\"")) && !self.at_comment() {
            return self.gap(Gap::Space) + self.hanging(expr);
        }
        self.here_or_below(expr)
    }

    /// `let x = e`
    pub fn binding(&mut self, pattern: &Pattern, value: &Expr) -> Doc<'a> {
        self.word() + self.pattern(pattern) + self.spaced() + self.after_sign(value)
    }

    pub fn binders(&mut self, binders: &Binders) -> Doc<'a> {
        self.filled(&binders.binders, Self::binder) + self.filter(binders)
    }

    pub fn hanging_binders(&mut self, binders: &Binders) -> Doc<'a> {
        (self.filled(&binders.binders, Self::binder) + self.filter(binders).nest(INDENT)).group()
    }

    pub fn pattern(&mut self, pattern: &Pattern) -> Doc<'a> {
        match pattern {
            Pattern::Tuple(parts, _) => with_stack(|| self.token() + self.filled(parts, Self::pattern) + self.token()),
            Pattern::Name(_) | Pattern::Ignore(_) => self.token(),
        }
    }

    /// Of a quantifier or a `let`.
    fn body(&mut self, body: &Expr) -> Doc<'a> {
        if is_block(body) { self.here_or_below(body) } else { self.after_sign(body) }
    }

    fn here_or_below(&mut self, expr: &Expr) -> Doc<'a> {
        (self.gap(Gap::SpaceOrBreak) + self.expression(expr)).nest(INDENT).group()
    }

    fn binder(&mut self, binder: &Binder) -> Doc<'a> {
        self.filled(&binder.patterns, Self::pattern)
            + self.spaced()
            + self.gap(Gap::Space)
            + self.hanging(&binder.source)
    }

    fn filter(&mut self, binders: &Binders) -> Doc<'a> {
        match &binders.filter {
            Some(filter) => self.gap(Gap::SpaceOrBreak) + self.word() + self.hanging(filter),
            None => self.arena.nil(),
        }
    }

    fn comprehension(&mut self, head: &dyn Fn(&mut Self) -> Doc<'a>, binders: &Binders) -> Doc<'a> {
        self.enclosed(Gap::TightOrBreak, |printer| {
            (head(printer) + printer.gap(Gap::SpaceOrBreak) + printer.word() + printer.binders(binders).group()).group()
        })
    }

    fn chain(&mut self, whole: &Expr, first: &Expr, rest: &mut dyn Iterator<Item = &Expr>) -> Doc<'a> {
        let gap = if breaks_at_margin(whole) { Gap::SpaceOrBreak } else { Gap::Space };
        let mut doc = self.hanging(first);
        for operand in rest {
            doc += self.gap(gap);
            if self.peek() == "not" {
                doc += self.word();
            }
            doc += self.word() + self.hanging(operand);
        }
        doc.group()
    }

    /// `if … else if … else …`, with each `else` on a new line if it is too long or its author wrote it so.
    fn ladder(&mut self, expr: &Expr) -> Doc<'a> {
        let is_laid_out =
            matches!(&expr.kind, ExprKind::If(_, _, otherwise) if self.follows_line_start(otherwise.span.start));
        let gap = if is_laid_out { Gap::Break } else { Gap::SpaceOrBreak };
        let mut doc = self.arena.nil();
        let mut rest = expr;
        while let ExprKind::If(condition, then, otherwise) = &rest.kind {
            doc += self.word() + self.hanging(condition) + self.spaced() + self.after_sign(then);
            doc += self.gap(gap) + self.token();
            if matches!(otherwise.kind, ExprKind::If(..)) {
                doc += self.gap(Gap::Space);
            }
            rest = otherwise;
        }
        (doc + self.after_sign(rest)).group()
    }
}

/// Whether the expression, when too long, breaks before its operators and not inside its brackets.
fn breaks_at_margin(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Compare(first, steps) => !matches!(&steps[..], [step] if is_block(first) || is_block(&step.operand)),
        ExprKind::In { collection, .. } => !is_block(collection),
        ExprKind::Arithmetic(..) | ExprKind::And(_) | ExprKind::Or(_) => true,
        ExprKind::Implies(..) | ExprKind::Iff(..) | ExprKind::If(..) => true,
        _ => false,
    }
}

/// Whether the expression has a short head, after which it can go on over indented lines.
fn opens_block(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Forall(..) | ExprKind::Exists(..) | ExprKind::Let(..) => true,
        ExprKind::Not(operand) => matches!(operand.kind, ExprKind::Forall(..) | ExprKind::Exists(..)),
        _ => is_block(expr),
    }
}

fn is_block(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::CallEach(..) => true,
        ExprKind::Call(_, arguments) => matches!(&arguments[..], [only] if is_literal_block(only)),
        _ => is_literal_block(expr),
    }
}

fn is_literal_block(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Set(_) | ExprKind::List(_) | ExprKind::Map(_) => true,
        ExprKind::SetOf(..) | ExprKind::ArrayOf(..) | ExprKind::MapOf(..) => true,
        ExprKind::Text(value) => value.contains('\n'),
        _ => false,
    }
}
