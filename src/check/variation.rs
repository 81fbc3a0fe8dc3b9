//! How an expression depends on the state, and the rules that rest on that.

use super::checker::Checker;
use super::tree::{Expr, ExprKind, Function, Type};
use crate::source::{Diagnostic, Span};

/// A finer account than [`Expr::reads_state`]: `keys(board)` names a variable, yet is the same in every state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variation {
    /// The value may differ from state to state.
    pub value: bool,
    /// The state picks the array, so its keys may differ too.
    pub keys: bool,
    /// Where a string that goes into the value is built from the state.
    pub built_text: Option<Span>,
}

/// All that the checker knows of a value.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Summary {
    pub ty: Type,
    pub reads_state: bool,
    pub variation: Variation,
}

impl Summary {
    pub fn fixed(ty: Type) -> Summary {
        Summary { ty, reads_state: false, variation: Variation::default() }
    }

    pub fn changing(ty: Type) -> Summary {
        Summary { ty, reads_state: true, variation: Variation { value: true, ..Variation::default() } }
    }

    /// The same for a part or member of the value.
    pub fn part(&self, ty: Type) -> Summary {
        Summary { ty, reads_state: self.reads_state, variation: self.variation }
    }
}

impl Expr {
    /// An expression that depends on the state as far as its children do.
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        let mut expr = Expr::summarised(kind, Summary::fixed(ty), span);
        let (mut reads_state, mut variation) = (false, Variation::default());
        expr.for_each_child(&mut |child| {
            reads_state |= child.reads_state;
            variation.value |= child.variation.value;
            variation.keys |= child.variation.keys;
            variation.built_text = variation.built_text.or(child.variation.built_text);
        });
        match &expr.kind {
            ExprKind::Index(_, choice) | ExprKind::Path(_, choice) | ExprKind::If(choice, ..) => {
                variation.keys |= choice.variation.value;
            }
            ExprKind::Aggregate(..) | ExprKind::Function(Function::Grid, _) => variation.keys |= variation.value,
            ExprKind::Let(_, _, body) => variation = body.variation,
            ExprKind::Function(Function::Len | Function::Keys | Function::Cells, arguments)
                if matches!(arguments[0].ty, Type::Array(_)) =>
            {
                variation.value = variation.keys;
            }
            ExprKind::Template(_) | ExprKind::Arithmetic(..) if expr.ty == Type::Text && variation.value => {
                variation.built_text = variation.built_text.or(Some(span));
            }
            _ => {}
        }
        variation.keys &= matches!(expr.ty, Type::Array(_) | Type::Tuple(_));
        (expr.reads_state, expr.variation) = (reads_state, variation);
        expr
    }

    /// Whether a string that is built from the state goes into the value.
    pub fn builds_text(&self) -> bool {
        self.variation.built_text.is_some()
    }

    pub(super) fn summarised(kind: ExprKind, summary: Summary, span: Span) -> Expr {
        Expr { kind, ty: summary.ty, span, reads_state: summary.reads_state, variation: summary.variation }
    }

    /// Stands in for an expression with an error, and draws no further one.
    pub(super) fn invalid(span: Span) -> Expr {
        Expr::new(ExprKind::None, Type::Unknown, span)
    }

    pub(super) fn summary(&self) -> Summary {
        Summary { ty: self.ty.clone(), reads_state: self.reads_state, variation: self.variation }
    }
}

impl Checker<'_> {
    /// For `what` (such as "a constant"), which is worked out before there is a state.
    pub(super) fn forbid_state(&mut self, expr: &Expr, what: &str, help: &str) {
        if expr.reads_state {
            let reader = state_reader(expr);
            let message = format!("{what} cannot depend on the state, and {} reads it", self.subject(reader.span));
            self.error(reader.span, message, help);
        }
    }

    /// For an expression that decides which keys an array has.
    pub(super) fn forbid_changing_keys(&mut self, expr: &Expr, subject: Option<&str>, help: &str) {
        if expr.variation.value {
            let subject = subject.map_or_else(|| self.subject(expr.span), str::to_owned);
            self.error(expr.span, format!("an array's keys cannot depend on the state, and {subject} reads it"), help);
        }
    }

    /// For an expression that is used whole, anywhere but to the right of `in`.
    pub(super) fn forbid_changing_set(&mut self, expr: &Expr) {
        if !(expr.variation.value && matches!(expr.ty, Type::Set(_))) {
            return;
        }
        let set = self.quote(expr.span);
        let help = format!(
            "go through it with a binder, as in `count(true for x in {set})` or `forall x in {set}: …`, \
             or test a member with `x in {set}`"
        );
        let error = Diagnostic::error(expr.span, "a set that depends on the state may stand only to the right of `in`");
        self.report(error.label(state_reader(expr).span, "this reads the state").help(help));
    }

    /// For a whole expression outside `show` and `label`.
    pub(super) fn forbid_built_text(&mut self, expr: &Expr) {
        let Some(built) = expr.variation.built_text else { return };
        let message = "a string that is built from the state may appear only in `show` and `label`";
        let mut error = Diagnostic::error(built, message)
            .help("work with the values themselves, or put them in a tuple, instead of joining them into a string");
        if built.file != expr.span.file || !expr.span.range().contains(&(built.start as usize)) {
            error = error.label(expr.span, "it is used here");
        }
        self.report(error);
    }
}

/// The smallest part of `expr` through which it reads the state.
fn state_reader(mut expr: &Expr) -> &Expr {
    loop {
        let mut reader = None;
        expr.for_each_child(&mut |child| reader = reader.or(child.reads_state.then_some(child)));
        match reader {
            Some(child) => expr = child,
            None => return expr,
        }
    }
}
