//! An operator as its preconditions, its cost and the equations of its primed successor.

use super::expressions::Setter;
use super::math::*;
use super::{Block, Piece, item, pieces};
use crate::syntax::ast::{self, Condition, Effect, EffectKind, Expr, ExprKind, Operator, Statement, StatementKind};
use rustc_hash::FxHashSet;

pub fn operator(operator: &Operator, setter: Setter) -> Vec<Block> {
    let mut writer = Writer { setter, blocks: vec![Block::Subsection(signature(operator, setter))], part: None };
    if !operator.parameters.binders.is_empty() {
        writer.blocks.push(Block::Paragraph(pieces!["For each ", setter.binders(&operator.parameters), "."]));
    }
    for stage in operator.body.statements.split(|statement| matches!(statement.kind, StatementKind::Then)) {
        writer.stage(stage);
        writer.setter.stage += 1;
    }
    writer.blocks
}

/// `move(d, to)`
pub fn signature(operator: &Operator, setter: Setter) -> Math {
    let patterns = operator.parameters.binders.iter().flat_map(|binder| &binder.patterns);
    let parameters = Math::list(patterns.map(|pattern| setter.pattern(pattern)));
    let name = Token::Function(operator.name.text.clone());
    if parameters.0.is_empty() { name.into() } else { math![name, parameters.bracketed()] }
}

/// With its name after it.
pub fn condition(condition: &Condition, setter: Setter) -> Block {
    let name = condition.name.iter().map(|name| Piece::Remark(name.value.to_string()));
    item([setter.formula(&condition.test).into()].into_iter().chain(name).collect())
}

struct Writer<'a> {
    setter: Setter<'a>,
    blocks: Vec<Block>,
    /// What the last heading announced.
    part: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Names,
    Preconditions,
    Successor,
}

impl Writer<'_> {
    fn stage(&mut self, statements: &[Statement]) {
        let setter = self.setter;
        if setter.stage > 0 {
            let words = pieces!["The move goes on from ", state(setter.stage), ", which definitions now read too."];
            self.blocks.push(Block::Paragraph(words));
            self.part = None;
        }
        let mut afterwords = Vec::new();
        for statement in statements {
            match &statement.kind {
                StatementKind::Cost(cost) => afterwords.push(pieces!["Cost: ", setter.formula(cost), "."]),
                StatementKind::Label(label) => afterwords.push(pieces!["Written as ", setter.formula(label), "."]),
                StatementKind::Require(required) => {
                    self.begin(Part::Preconditions);
                    self.blocks.push(condition(required, setter));
                }
                StatementKind::Let(pattern, value) if self.part != Some(Part::Successor) => {
                    self.begin(Part::Names);
                    self.blocks.push(item(pieces![math![setter.pattern(pattern), EQUAL, setter.term(value)]]));
                }
                _ => {
                    self.begin(Part::Successor);
                    self.effect(statement, 0);
                }
            }
        }
        if may_add_up(statements, false, &mut FxHashSet::default()) {
            self.blocks
                .push(Block::Paragraph(pieces!["Amounts that are added to one cell, or taken from it, add up."]));
        }
        self.blocks.extend(afterwords.into_iter().map(Block::Paragraph));
    }

    fn begin(&mut self, part: Part) {
        if self.part.replace(part) != Some(part) {
            self.blocks.push(Block::Paragraph(match part {
                Part::Names => pieces!["Let"],
                Part::Preconditions => pieces!["Applicable if"],
                Part::Successor => pieces!["Leads to ", state(self.setter.stage + 1), " with"],
            }));
        }
    }

    fn effect(&mut self, statement: &Statement, depth: usize) {
        let setter = self.setter;
        let mut line = |pieces| self.blocks.push(Block::Item { depth, pieces });
        match &statement.kind {
            StatementKind::Effect(effect) => line(pieces![equation(effect, setter)]),
            StatementKind::Again => {
                let after = Setter { stage: setter.stage + 1, ..setter };
                line(pieces![math![after.name("turn"), EQUAL, setter.name("turn")]]);
            }
            StatementKind::Let(pattern, value) => {
                line(pieces!["let ", math![setter.pattern(pattern), EQUAL, setter.term(value)]])
            }
            StatementKind::For(binders, body) => {
                self.nest(pieces![math![FORALL, setter.binders(binders)], ":"], body, depth)
            }
            StatementKind::If { branches, otherwise } => {
                for (index, branch) in branches.iter().enumerate() {
                    let opening = if index == 0 { "if " } else { "otherwise, if " };
                    self.nest(pieces![opening, setter.formula(&branch.condition), ":"], &branch.body, depth);
                }
                otherwise.iter().for_each(|body| self.nest(pieces!["otherwise:"], body, depth));
            }
            StatementKind::Require(_) | StatementKind::Cost(_) | StatementKind::Label(_) | StatementKind::Then => {}
        }
    }

    fn nest(&mut self, pieces: Vec<Piece>, body: &ast::Block, depth: usize) {
        self.blocks.push(Block::Item { depth, pieces });
        body.statements.iter().for_each(|statement| self.effect(statement, depth + 1));
    }
}

fn state(primes: usize) -> Math {
    math![Math::name("s"), Token::Primes(primes)]
}

fn equation(Effect { target, kind, value, .. }: &Effect, setter: Setter) -> Math {
    let amount = || match value.kind {
        ExprKind::Arithmetic(..) | ExprKind::Negate(_) | ExprKind::If(..) | ExprKind::Let(..) => {
            setter.formula(value).bracketed()
        }
        _ => setter.formula(value),
    };
    let result = match kind {
        EffectKind::Assign => setter.term(value),
        EffectKind::Add => math![setter.formula(target), PLUS, amount()],
        EffectKind::Subtract => math![setter.formula(target), MINUS, amount()],
    };
    math![setter.successor(target), EQUAL, result]
}

/// Whether two `+=` or `-=` could meet in one cell, where neither's equation would hold alone.
fn may_add_up<'a>(statements: &'a [Statement], is_repeated: bool, added_to: &mut FxHashSet<&'a str>) -> bool {
    statements.iter().any(|statement| match &statement.kind {
        StatementKind::Effect(effect) if effect.kind != EffectKind::Assign => {
            is_repeated || !added_to.insert(variable(&effect.target))
        }
        StatementKind::For(_, body) => may_add_up(&body.statements, true, added_to),
        StatementKind::If { branches, otherwise } => {
            let before = added_to.clone();
            branches.iter().map(|branch| &branch.body).chain(otherwise).any(|body| {
                let mut within = before.clone();
                let meets = may_add_up(&body.statements, is_repeated, &mut within);
                added_to.extend(within);
                meets
            })
        }
        _ => false,
    })
}

fn variable(target: &Expr) -> &str {
    match &target.kind {
        ExprKind::Index(array, _) => variable(array),
        ExprKind::Name(name) => &name.text,
        _ => "",
    }
}
