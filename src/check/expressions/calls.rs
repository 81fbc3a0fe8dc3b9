//! Finds out what a call calls.

use super::facts::fact_functions;
use crate::check::checker::Checker;
use crate::check::nearest;
use crate::check::scope::{Meaning, Place};
use crate::check::tree::{Aggregate, Expr, ExprKind, Function, Type};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;

/// A function that every file has.
#[derive(Debug, Clone, Copy)]
pub struct BuiltIn {
    pub name: &'static str,
    /// A typical call.
    pub usage: &'static str,
    pub meaning: &'static str,
    callee: Callee,
}

#[derive(Debug, Clone, Copy)]
enum Callee {
    Aggregate(Aggregate),
    Function(Function),
}

const fn aggregate(name: &'static str, callee: Aggregate, usage: &'static str, meaning: &'static str) -> BuiltIn {
    BuiltIn { name, usage, meaning, callee: Callee::Aggregate(callee) }
}

const fn function(name: &'static str, callee: Function, usage: &'static str, meaning: &'static str) -> BuiltIn {
    BuiltIn { name, usage, meaning, callee: Callee::Function(callee) }
}

pub const BUILT_INS: [BuiltIn; 23] = [
    aggregate("sum", Aggregate::Sum, "sum(e for x in S)", "The sum of some numbers."),
    aggregate("count", Aggregate::Count, "count(condition for x in S)", "How many of some bools are true."),
    aggregate("min", Aggregate::Min, "min(e for x in S)", "The least of some values."),
    aggregate("max", Aggregate::Max, "max(e for x in S)", "The greatest of some values."),
    aggregate("xor", Aggregate::Xor, "xor(e for x in S)", "Bitwise exclusive or of ints, or the parity of bools."),
    aggregate("distinct", Aggregate::Distinct, "distinct(e for x in S)", "Whether no two are equal, `none` aside."),
    aggregate("first", Aggregate::First, "first(x for x in S where condition)", "The first of some values."),
    function("abs", Function::Abs, "abs(x)", "A number without its sign."),
    function("sign", Function::Sign, "sign(x)", "-1, 0 or 1."),
    function("sqrt", Function::Sqrt, "sqrt(x)", "The square root, as a real."),
    function("floor", Function::Floor, "floor(x)", "The nearest int at or below a number."),
    function("ceil", Function::Ceil, "ceil(x)", "The nearest int at or above a number."),
    function("round", Function::Round, "round(x)", "The nearest int; halves go away from zero."),
    function("pow", Function::Pow, "pow(base, exponent)", "A power; of two ints, an int."),
    function("len", Function::Len, "len(x)", "The size of a set, an array or a string."),
    function("keys", Function::Keys, "keys(array)", "The set of an array's keys."),
    function("values", Function::Values, "values(array)", "The list of an array's values."),
    function("cells", Function::Cells, "cells(array)", "The set of a nested array's full index tuples."),
    function("next", Function::Next, "next(x)", "The enum value after this one."),
    function("prev", Function::Prev, "prev(x)", "The enum value before this one."),
    function("ord", Function::Ord, "ord(x)", "The position of an enum value, from 1."),
    function("grid", Function::Grid, "grid(text)", "Rows of characters: the text's lines, or with a width its pieces."),
    function("int", Function::Int, "int(text)", "The number that a string spells."),
];

pub(super) fn built_in(name: &str) -> Option<&'static BuiltIn> {
    BUILT_INS.iter().find(|built_in| built_in.name == name)
}

impl Checker<'_> {
    pub(super) fn call(&mut self, name: &ast::Name, written: &[ast::Expr], span: Span) -> Expr {
        if let Some(fact) = self.fact_call(name, written, span) {
            return fact;
        }
        let arguments: Vec<_> = written.iter().map(|argument| self.expr(argument)).collect();
        if let Some(built_in) = self.visible_built_in(name) {
            return match built_in.callee {
                Callee::Aggregate(aggregate) => self.aggregate(aggregate, built_in, arguments, span),
                Callee::Function(function) => self.function(function, built_in, arguments, span),
            };
        }
        if let Some(local) = self.frame.locals.get(&name.text) {
            let (role, ty) = (self.local_role(local), local.summary.ty.clone());
            return self.not_a_function(name, &role, &ty, written, span);
        }
        let ty = match self.use_global(name) {
            Some(Meaning::Def(template)) => return self.call_def(template, arguments, span),
            Some(Meaning::Other(players)) => return self.other(Type::Enum(players), arguments, span),
            Some(Meaning::Pending | Meaning::Broken) => return Expr::invalid(span),
            None if matches!(&*name.text, "all" | "any") && !self.globals.contains_key(&*name.text) => {
                let code: Vec<_> = arguments.iter().map(|argument| self.quote(argument.span)).collect();
                let (quantifier, joint) = if &*name.text == "all" { ("forall", " and ") } else { ("exists", " or ") };
                let rewrite = match &code[..] {
                    [only] => format!("{quantifier} x in {only}: x"),
                    _ => code.join(joint),
                };
                return self.reject(span, format!("there is no `{}`", name.text), format!("write `{rewrite}`"));
            }
            None => return self.unknown(name, Checker::undeclared_function),
            Some(Meaning::Constant(_, ty) | Meaning::Variable(_, ty)) => ty,
            Some(_) => Type::Unknown,
        };
        self.not_a_function(name, &self.role(&self.globals[&*name.text]), &ty, written, span)
    }

    /// `f(body for binders)`
    pub(super) fn call_each(&mut self, name: &ast::Name, body: &ast::Expr, binders: &ast::Binders, span: Span) -> Expr {
        let (checked, each) = self.scoped(|checker| (checker.binders(binders), checker.expr(body)));
        let built_in = self.visible_built_in(name);
        if let Some(built_in @ BuiltIn { callee: Callee::Aggregate(aggregate), .. }) = built_in {
            return self.aggregate_each(*aggregate, built_in, each, checked, binders, span);
        }
        let (text, code, over) = (&*name.text, self.quote(body.span), self.quote(binders.span().unwrap_or(span)));
        let help = match (text, self.use_global(name)) {
            (_, Some(Meaning::Broken)) => return Expr::invalid(span),
            ("all" | "any", None) => {
                let quantifier = if text == "all" { "forall" } else { "exists" };
                return self.reject(
                    span,
                    format!("there is no `{text}`"),
                    format!("write `{quantifier} {over}: {code}`"),
                );
            }
            (_, None) if built_in.is_none() => return self.unknown(name, Checker::undeclared_function),
            ("len", None) => format!("to count, write `count(true for {over})`"),
            _ => format!("to pass it an array, write `{text}([{code} for {over}])`"),
        };
        self.reject(span, format!("`{text}` does not take `… for …`"), help)
    }

    /// The built-in of this name, unless a `def` with parameters has taken its place.
    fn visible_built_in(&self, name: &ast::Name) -> Option<&'static BuiltIn> {
        built_in(&name.text).filter(|_| match self.visible(&name.text).map(|global| &global.meaning) {
            Some(Meaning::Def(template)) => !self.has_parameters(*template),
            Some(Meaning::Broken) => false,
            _ => true,
        })
    }

    fn other(&mut self, player: Type, arguments: Vec<Expr>, span: Span) -> Expr {
        let help = "write `other(p)` with a player, such as `turn`";
        match &arguments[..] {
            [only] if only.ty.fits(&player) => Expr::new(ExprKind::Function(Function::Other, arguments), player, span),
            [only] => self.reject(only.span, format!("`other` takes a player, and {}", self.is_a(only)), help),
            _ => self.reject(span, "`other` takes one argument", help),
        }
    }

    fn not_a_function(&mut self, name: &ast::Name, role: &str, ty: &Type, arguments: &[ast::Expr], span: Span) -> Expr {
        let text = &name.text;
        let error = Diagnostic::error(span, format!("`{text}` is {role}, not a function"));
        let inside = arguments.first().zip(arguments.last()).map(|(first, last)| first.span.to(last.span));
        self.report(match (ty, inside) {
            (Type::Array(_) | Type::Text | Type::Tuple(_), Some(inside)) => error
                .help(format!("index it with square brackets: `{text}[{}]`", self.quote(inside)))
                .replacement(format!("{text}[{}]", self.sources.text(inside))),
            (Type::Set(_), Some(inside)) => {
                error.help(format!("test a member with `{} in {text}`", self.quote(inside)))
            }
            (Type::Int | Type::Real, Some(inside)) => {
                error.help(format!("to multiply, write `{text} * ({})`", self.quote(inside)))
            }
            _ => error.help(format!("write `{text}` without brackets")),
        });
        Expr::invalid(span)
    }

    fn undeclared_function(&self, name: &ast::Name) -> Diagnostic {
        let text = &*name.text;
        let error = Diagnostic::error(name.span, format!("there is no function `{text}`"));
        let in_expect = self.frame.place == Place::Expect;
        let defs = self
            .visible_names()
            .filter(|&name| matches!(self.globals[name].meaning, Meaning::Def(_) | Meaning::Other(_)));
        let known = defs.chain(BUILT_INS.iter().map(|built_in| built_in.name));
        let near = nearest(text, known.chain(fact_functions().map(|fact| fact.name).filter(|_| in_expect)));
        match (text, near) {
            _ if fact_functions().any(|fact| fact.name == text) => {
                error.help(format!("`{text}` is a fact only inside `expect`"))
            }
            _ if self.is_operator(text) => error.help(format!(
                "`{text}` is an operator, and only the search applies those; put what is shared in a `def`"
            )),
            ("other", _) => error.help("`other` exists only in a game; declare `players A, B` first"),
            ("range", _) => error.help("a range is written `1..n`, and includes both ends"),
            ("str" | "string", _) => error.help("a template makes a string: `f\"{x}\"`"),
            ("print", _) => error.help("`show e` draws `e` in each state, and `puzzle eval` prints any value"),
            ("set", _) => error.help("a set is written `{a, b}` or `{x for x in S}`"),
            ("list", _) => error.help("a list is written `[a, b]` or `[x for x in S]`"),
            ("length" | "size" | "card", _) => error.did_you_mean("len"),
            ("alldifferent" | "all_different" | "alldiff" | "unique", _) => error.did_you_mean("distinct"),
            ("succ", _) => error.did_you_mean("next"),
            (_, Some(near)) => error.did_you_mean(near),
            (_, None) => error.help(format!("declare it above, as in `def {text}(x) = …`")),
        }
    }
}
