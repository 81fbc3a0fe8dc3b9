//! Expressions as formulas. The author's brackets are kept, and more are added where mathematics would read otherwise.

use super::math::Token::Keyword;
use super::math::*;
use super::vocabulary::Vocabulary;
use crate::limits::with_stack;
use crate::model::Value;
use crate::syntax::ast::{Arithmetic, Binders, Comparison, Entry, Expr, ExprKind, Name, Pattern, Step, TemplatePart};

/// Sets formulas that read the state after `stage` stages of a move.
#[derive(Clone, Copy)]
pub struct Setter<'a> {
    pub known: &'a Vocabulary<'a>,
    pub stage: usize,
}

impl Setter<'_> {
    pub fn formula(self, expr: &Expr) -> Math {
        with_stack(|| self.translate(expr))
    }

    /// Fit to stand beside `=`.
    pub fn term(self, expr: &Expr) -> Math {
        if is_statement(expr) { self.formula(expr).bracketed() } else { self.formula(expr) }
    }

    /// `x ∈ S, y ∈ T, condition`
    pub fn binders(self, binders: &Binders) -> Math {
        let each = binders.binders.iter().map(|binder| {
            math![Math::list(binder.patterns.iter().map(|each| self.pattern(each))), IN, self.formula(&binder.source)]
        });
        let filter = binders.filter.iter().map(|filter| math![Keyword("with"), self.formula(filter)]);
        [Math::joined(each, COMMA)].into_iter().chain(filter).collect()
    }

    pub fn pattern(self, pattern: &Pattern) -> Math {
        match pattern {
            Pattern::Ignore(_) => BLANK.into(),
            Pattern::Name(name) => self.name(&name.text),
            Pattern::Tuple(parts, _) => Math::list(parts.iter().map(|part| self.pattern(part))).bracketed(),
        }
    }

    pub fn name(self, name: &str) -> Math {
        match name {
            _ if self.known.is_value(name) => Token::Value(name.into()).into(),
            _ if self.known.is_variable(name) && self.stage > 0 => math![Math::name(name), Token::Primes(self.stage)],
            _ => Math::name(name),
        }
    }

    /// A cell or a variable, as it is after this stage. Its indexes are read before.
    pub fn successor(self, target: &Expr) -> Math {
        self.cell(target, Setter { stage: self.stage + 1, ..self })
    }

    fn translate(self, expr: &Expr) -> Math {
        let of = |expr: &Expr| self.formula(expr);
        let list = |items: &[Expr]| Math::list(items.iter().map(of));
        let entry = |entry: &Entry| math![of(&entry.key), MAPS_TO, of(&entry.value)];
        match &expr.kind {
            ExprKind::Bool(truth) => value(&Value::Bool(*truth)),
            ExprKind::Int(number) => value(&Value::Int(*number)),
            ExprKind::Real(number) => value(&Value::Real(*number)),
            ExprKind::Text(text) => value(&Value::Text(text.clone())),
            ExprKind::None => value(&Value::None),
            ExprKind::Template(parts) => Math::joined(parts.iter().map(|part| self.template_part(part)), SPACE),
            ExprKind::Name(name) => self.name(&name.text),
            ExprKind::Group(inner) if matches!(inner.kind, ExprKind::Range(..)) => of(inner),
            ExprKind::Group(inner) => of(inner).bracketed(),
            ExprKind::Tuple(parts) => list(parts).bracketed(),
            ExprKind::Set(members) if members.is_empty() => EMPTY.into(),
            ExprKind::Set(members) => math![OPEN_SET, list(members), CLOSE_SET],
            ExprKind::List(items) => math![OPEN_LIST, list(items), CLOSE_LIST],
            ExprKind::Map(entries) => math![OPEN_SET, Math::list(entries.iter().map(entry)), CLOSE_SET],
            ExprKind::SetOf(each, binders) => math![OPEN_SET, of(each), SUCH_THAT, self.binders(binders), CLOSE_SET],
            ExprKind::ArrayOf(each, over) => math![OPEN_LIST, of(each), SUCH_THAT, self.binders(over), CLOSE_LIST],
            ExprKind::MapOf(each, binders) => math![OPEN_SET, entry(each), SUCH_THAT, self.binders(binders), CLOSE_SET],
            ExprKind::Index(..) => self.cell(expr, self),
            ExprKind::Call(function, arguments) => self.call(function, list(arguments)),
            ExprKind::CallEach(function, each, binders) => self.aggregate(function, each, binders),
            ExprKind::Not(operand) => math![NOT, self.term(operand)],
            ExprKind::Negate(operand) => math![NEGATIVE, of(operand)],
            ExprKind::Arithmetic(first, steps) => {
                let is_of_sets = self.known.is_set(expr);
                self.chain(first, steps, |operation| arithmetic(operation, is_of_sets))
            }
            ExprKind::Range(low, high) => math![OPEN_SET, Math::list([of(low), DOTS.into(), of(high)]), CLOSE_SET],
            ExprKind::Optional(set) => math![of(set), UNION, OPEN_SET, value(&Value::None), CLOSE_SET],
            ExprKind::Compare(first, steps) => self.chain(first, steps, comparison),
            ExprKind::In { member, negated, collection } => {
                math![of(member), if *negated { NOT_IN } else { IN }, of(collection)]
            }
            ExprKind::And(operands) => Math::joined(operands.iter().map(of), AND),
            ExprKind::Or(operands) => Math::joined(operands.iter().map(of), OR),
            ExprKind::Implies(premise, _, conclusion) => math![of(premise), IMPLIES, of(conclusion)],
            ExprKind::Iff(left, _, right) => math![of(left), IFF, of(right)],
            ExprKind::If(test, yes, no) => {
                math![Keyword("if"), of(test), Keyword("then"), of(yes), Keyword("else"), of(no)]
            }
            ExprKind::Let(pattern, value, body) => {
                math![Keyword("let"), self.pattern(pattern), EQUAL, self.term(value), Keyword("in"), of(body)]
            }
            ExprKind::Forall(binders, body) => math![FORALL, self.binders(binders), COLON, of(body)],
            ExprKind::Exists(binders, body) => math![EXISTS, self.binders(binders), COLON, of(body)],
        }
    }

    /// `a[i][j]` is set as `a[i, j]`, and `array` sets the `a`.
    fn cell(self, mut expr: &Expr, array: Setter) -> Math {
        let mut levels = Vec::new();
        while let ExprKind::Index(inner, indexes) = &expr.kind {
            levels.push(indexes);
            expr = inner;
        }
        let indexes = Math::list(levels.iter().rev().copied().flatten().map(|index| self.formula(index)));
        if levels.is_empty() { array.formula(expr) } else { math![array.formula(expr), indexes.lowered()] }
    }

    fn call(self, function: &Name, arguments: Math) -> Math {
        match (self.known.is_built_in(&function.text), &*function.text) {
            (true, "abs") => math![OPEN_BAR, arguments, CLOSE_BAR],
            (true, "floor") => math![OPEN_FLOOR, arguments, CLOSE_FLOOR],
            (true, "ceil") => math![OPEN_CEILING, arguments, CLOSE_CEILING],
            _ => math![Token::Function(function.text.clone()), arguments.bracketed()],
        }
    }

    fn aggregate(self, function: &Name, each: &Expr, binders: &Binders) -> Math {
        let sign =
            if &*function.text == "sum" { SUM.into() } else { Math::from(Token::Function(function.text.clone())) };
        let range = self.binders(binders);
        if !range.fits_in_subscript() {
            return math![sign, OPEN, self.formula(each), SUCH_THAT, range, CLOSE];
        }
        let is_atom =
            matches!(each.kind, ExprKind::Name(_) | ExprKind::Index(..) | ExprKind::Call(..) | ExprKind::Group(_));
        let body = if is_atom { self.formula(each) } else { self.formula(each).bracketed() };
        math![sign, range.lowered(), SPACE, body]
    }

    fn chain<T: Copy>(self, first: &Expr, steps: &[Step<T>], sign: impl Fn(T) -> Token) -> Math {
        // A sum would seem to take in the factors after it.
        let operand = |expr: &Expr| match expr.kind {
            ExprKind::CallEach(..) if steps.iter().any(|step| is_product(&sign(step.operation))) => {
                self.formula(expr).bracketed()
            }
            _ => self.formula(expr),
        };
        let rest = steps.iter().map(|step| math![sign(step.operation), operand(&step.operand)]);
        [operand(first)].into_iter().chain(rest).collect()
    }

    fn template_part(self, part: &TemplatePart) -> Math {
        match part {
            TemplatePart::Text(text) => Token::Text(text.clone()).into(),
            TemplatePart::Value { value, .. } => math![OPEN_ANGLE, self.formula(value), CLOSE_ANGLE],
        }
    }
}

pub fn value(of: &Value) -> Math {
    let list = |items: &[Value]| Math::list(items.iter().map(value));
    match of {
        Value::None | Value::Bool(_) | Value::Enum(_) => Token::Value(of.to_string().into()).into(),
        Value::Int(_) | Value::Real(_) => Token::Number(of.to_string()).into(),
        Value::Text(text) => Token::Text(text.to_string()).into(),
        Value::Tuple(parts) => list(parts).bracketed(),
        Value::Set(members) => math![OPEN_SET, list(members), CLOSE_SET],
        Value::Array(entries) if entries.iter().zip(1..).all(|(entry, position)| entry.key == Value::Int(position)) => {
            math![OPEN_LIST, Math::list(entries.iter().map(|entry| value(&entry.value))), CLOSE_LIST]
        }
        Value::Array(entries) => {
            let entries = entries.iter().map(|entry| math![value(&entry.key), MAPS_TO, value(&entry.value)]);
            math![OPEN_SET, Math::list(entries), CLOSE_SET]
        }
    }
}

/// Whether it is true or false by its very form.
pub fn is_statement(expr: &Expr) -> bool {
    use ExprKind::{And, Compare, Exists, Forall, Iff, Implies, In, Or};
    matches!(expr.kind, Compare(..) | In { .. } | And(_) | Or(_) | Implies(..) | Iff(..) | Forall(..) | Exists(..))
}

fn is_product(sign: &Token) -> bool {
    matches!(sign, Token::Symbol(TIMES | OVER) | Keyword(_))
}

fn arithmetic(operation: Arithmetic, is_of_sets: bool) -> Token {
    Token::Symbol(match (operation, is_of_sets) {
        (Arithmetic::Add, true) => UNION,
        (Arithmetic::Add, false) => PLUS,
        (Arithmetic::Subtract, true) => WITHOUT,
        (Arithmetic::Subtract, false) => MINUS,
        (Arithmetic::Multiply, true) => CROSS,
        (Arithmetic::Multiply, false) => TIMES,
        (Arithmetic::Divide, _) => OVER,
        (Arithmetic::Div, _) => return Keyword("div"),
        (Arithmetic::Mod, _) => return Keyword("mod"),
    })
}

fn comparison(comparison: Comparison) -> Token {
    Token::Symbol(match comparison {
        Comparison::Equal => EQUAL,
        Comparison::NotEqual => UNEQUAL,
        Comparison::Less => LESS,
        Comparison::AtMost => AT_MOST,
        Comparison::Greater => GREATER,
        Comparison::AtLeast => AT_LEAST,
    })
}
