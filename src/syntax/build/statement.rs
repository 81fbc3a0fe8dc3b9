use super::{Builder, Built, Parts};
use crate::syntax::ast::{Block, Branch, Effect, EffectKind, Statement, StatementKind};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn block(&mut self, pair: Pair) -> Built<Block> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        parts.take(Rule::OPEN_BRACE);
        let statements = parts.run(Rule::statement).map(|pair| self.statement(pair)).collect::<Built<_>>()?;
        Ok(Block { statements, span })
    }

    fn inner_block(&mut self, pair: Pair) -> Built<Block> {
        self.nested(self.span(&pair), |builder| builder.block(pair))
    }

    fn statement(&mut self, pair: Pair) -> Built<Statement> {
        let span = self.extent(&pair);
        let pair = Parts::of(pair).next();
        let rule = pair.as_rule();
        let parts = &mut Parts::of(pair);
        let kind = match rule {
            Rule::effect => StatementKind::Effect(self.effect(parts)?),
            Rule::require => {
                parts.take(Rule::REQUIRE);
                StatementKind::Require(self.condition(parts)?)
            }
            Rule::let_statement => {
                StatementKind::Let(self.pattern(parts.after_token())?, self.expression(parts.after_token())?)
            }
            Rule::cost => StatementKind::Cost(self.expression(parts.after_token())?),
            Rule::label => StatementKind::Label(self.expression(parts.after_token())?),
            Rule::if_statement => self.branches(parts)?,
            Rule::for_statement => {
                StatementKind::For(self.binders(parts.after_token())?, self.inner_block(parts.next())?)
            }
            Rule::THEN => StatementKind::Then,
            Rule::AGAIN => StatementKind::Again,
            _ => unreachable!("{rule:?} is not a statement"),
        };
        Ok(Statement { kind, span })
    }

    fn effect(&mut self, parts: &mut Parts) -> Built<Effect> {
        let target = self.operand(parts)?;
        let symbol = parts.next();
        let kind = match symbol.as_str() {
            ":=" => EffectKind::Assign,
            "+=" => EffectKind::Add,
            _ => EffectKind::Subtract,
        };
        Ok(Effect { target, kind, symbol: self.span(&symbol), value: self.expression(parts.next())? })
    }

    fn branches(&mut self, parts: &mut Parts) -> Built<StatementKind> {
        let mut branches = Vec::new();
        while parts.take(Rule::IF).is_some() {
            branches.push(Branch { condition: self.expression(parts.next())?, body: self.inner_block(parts.next())? });
            parts.take(Rule::ELSE);
        }
        let otherwise = parts.take(Rule::block).map(|pair| self.inner_block(pair)).transpose()?;
        Ok(StatementKind::If { branches, otherwise })
    }
}
