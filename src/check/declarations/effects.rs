//! `:=`, `+=`, `-=` and `again`.

use crate::check::checker::Checker;
use crate::check::scope::Meaning;
use crate::check::symbols::SymbolKind;
use crate::check::tree::{Effect, EffectKind, Expr, ExprKind, Type, VariableId};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;

impl Checker<'_> {
    pub(super) fn effect(&mut self, written: &ast::Effect, span: Span) -> Option<Effect> {
        let target = self.value_or(&written.target, |_, name| {
            Some(format!("to name a value, write `let {name} = …`; what an effect changes is declared with `state`"))
        });
        self.frame.named_variables.clear();
        let value = self.expr(&written.value);
        self.forbid_built_text(&target);

        let (ty, subject) = (target.ty.clone(), self.subject(target.span));
        let (variable, keys) = self.place(target, written)?;
        let kind = match written.kind {
            ast::EffectKind::Assign => EffectKind::Assign,
            ast::EffectKind::Add => EffectKind::Add,
            ast::EffectKind::Subtract => EffectKind::Subtract,
        };
        if kind == EffectKind::Assign || ty.can_accumulate() {
            self.check_stored(&subject, &ty, &value);
        } else {
            let (symbol, code) = (self.sources.text(written.symbol), self.quote(written.target.span));
            let help = match (&ty, kind) {
                (Type::Enum(_), EffectKind::Add) => format!("write `{code} := next({code})`"),
                (Type::Enum(_), _) => format!("write `{code} := prev({code})`"),
                (Type::Array(_), _) => format!("change each cell: `for i in keys({code}) {{ {code}[i] {symbol} … }}`"),
                _ => format!("give it its new value with `{code} := …`"),
            };
            let message =
                format!("`{symbol}` changes a number or a tuple of numbers, and {subject} is {}", self.a(&ty));
            self.error(written.symbol, message, help);
        }
        if self.module.game.as_ref().is_some_and(|game| game.turn == variable)
            && self.sources.text(value.span) != "opponent"
        {
            self.progress.turn_assignment.get_or_insert(span);
        }
        let names_target = self.frame.named_variables.contains(&variable);
        Some(Effect { span, variable, keys, kind, value, names_target })
    }

    pub(super) fn again(&mut self, span: Span) -> Option<Effect> {
        let game = self.game_for(span, "`again` keeps the turn in a game")?;
        let (variable, value) = (game.turn, Expr::turn(game.players, game.turn, span));
        self.progress.turn_assignment.get_or_insert(span);
        Some(Effect { span, variable, keys: Vec::new(), kind: EffectKind::Assign, value, names_target: true })
    }

    /// Checks that `value` may be stored in `subject`, which is of type `wanted`.
    pub(super) fn check_stored(&mut self, subject: &str, wanted: &Type, value: &Expr) {
        self.forbid_built_text(value);
        if !wanted.matches(&value.ty) {
            let [held, given] = self.contrast(wanted, &value.ty);
            let help = self.how_to_write(wanted, value).unwrap_or_else(|| match (wanted, &value.ty) {
                (Type::Array(_), one) if wanted.cell().matches(one) => {
                    format!(
                        "set each cell, as in `for i in … {{ {}[i] := {} }}`",
                        subject.trim_matches('`'),
                        self.quote(value.span)
                    )
                }
                (Type::Array(_), Type::Array(_)) => {
                    "give it one level of `[…]` for each index, with cells of its type in the order of the keys".into()
                }
                (_, Type::Set(_)) => {
                    "a cell holds one value; a set is kept as an array of bools: `state has[S]: bool`".into()
                }
                (_, Type::Array(_)) => {
                    "a cell holds one value; an array is declared with its indexes: `state a[1..3]: …`".into()
                }
                (Type::Int, _) => self.how_to_get_an_int(value),
                _ => "give it a member of its base set".into(),
            });
            self.error(value.span, format!("{subject} holds {held}, but this is {given}"), help);
        } else if value.ty.cell().holds_real() {
            match self.division_in(value) {
                Some(division) => self.error(
                    division.span,
                    "`/` gives a real, which the state cannot hold",
                    "whole division is `div`",
                ),
                None => self.error(
                    value.span,
                    format!("{}, which the state cannot hold", self.is_a(value)),
                    self.how_to_get_an_int(value),
                ),
            }
        }
    }

    /// Takes the left side of an effect apart into a variable and its keys.
    fn place(&mut self, mut target: Expr, written: &ast::Effect) -> Option<(VariableId, Vec<Expr>)> {
        let mut keys = Vec::new();
        let mut part_of = None;
        let variable = loop {
            target = match target.kind {
                ExprKind::Variable(id) => break id,
                ExprKind::Index(indexed, key) => {
                    keys.push(*key);
                    *indexed
                }
                ExprKind::Path(indexed, path) => {
                    let parts = split(*path);
                    if parts.len() > indexed.ty.levels().count() {
                        part_of = Some(Type::Text);
                    }
                    keys.extend(parts.into_iter().rev());
                    *indexed
                }
                _ => {
                    self.refuse_target(&written.target);
                    return None;
                }
            };
            if !matches!(target.ty, Type::Array(_) | Type::Unknown) {
                part_of = Some(target.ty.clone());
            }
        };
        if let Some(whole) = part_of {
            let help = match whole {
                Type::Tuple(_) => "assign the whole tuple, as in `at := (r, at[2])`, or add to it: `at += (1, 0)`",
                _ => "keep the characters in an array, as in `state letter[1..5]: …`",
            };
            let message = format!("this is part of {}, and an effect changes a whole cell", self.a(&whole));
            self.error(written.target.span, message, help);
        }
        keys.reverse();
        Some((variable, keys))
    }

    fn refuse_target(&mut self, mut target: &ast::Expr) {
        while let ast::ExprKind::Index(indexed, _) = &target.kind {
            target = indexed;
        }
        let ast::ExprKind::Name(name) = &target.kind else {
            return self.error(target.span, "only a state variable can be changed", "assign to a variable or a cell");
        };
        let text = &name.text;
        let declare = format!("to let it change, declare it as `state {text}: … = …`");
        let (role, declared, help) = match (self.frame.locals.get(text), self.visible(text)) {
            (Some(local), _) => {
                let help =
                    "a local name stands for a value, not for a cell; assign to the variable itself, as in `a[i] := …`";
                (self.local_role(local), local.span, help.into())
            }
            (_, None) if &**text == "bool" => ("a set".into(), name.span, "assign to a state variable".into()),
            // These have had their error.
            (_, None) => return,
            (_, Some(global))
                if matches!(global.meaning, Meaning::Broken | Meaning::Pending | Meaning::Variable(..)) =>
            {
                return;
            }
            (_, Some(global)) => {
                let help = match global.kind {
                    SymbolKind::Const | SymbolKind::Param => declare,
                    SymbolKind::Implied => "assign to `turn`".into(),
                    _ => "assign to a variable that is declared with `state`".into(),
                };
                (self.role(global), global.span, help)
            }
        };
        let message = format!("`{text}` is {role}, and only a state variable can be changed");
        self.report(Diagnostic::error(name.span, message).label(declared, "declared here").help(help));
    }
}

/// The parts of a tuple, each as an expression.
fn split(tuple: Expr) -> Vec<Expr> {
    match (tuple.kind, &tuple.ty) {
        (ExprKind::Tuple(parts), _) => parts,
        (kind, Type::Tuple(types)) => {
            let (types, tuple) = (types.clone(), Expr { kind, ..tuple });
            let part = |(ty, position): (&Type, i64)| {
                let position = Expr::new(ExprKind::Int(position), Type::Int, tuple.span);
                Expr::new(ExprKind::Index(Box::new(tuple.clone()), Box::new(position)), ty.clone(), tuple.span)
            };
            types.iter().zip(1..).map(part).collect()
        }
        _ => Vec::new(),
    }
}
