use super::{Builder, Built, Parts};
use crate::syntax::ast::{
    Binders, Condition, Declaration, DeclarationKind, Definition, Index, Name, Operator, SolutionKind, State,
};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub fn declaration(&mut self, pair: Pair) -> Built<Declaration> {
        let (rule, span) = (pair.as_rule(), self.extent(&pair));
        let parts = &mut Parts::of(pair);
        let keyword = self.span(&parts.next());
        let kind = match rule {
            Rule::title => DeclarationKind::Title(self.text(parts.next())),
            Rule::param => DeclarationKind::Param(self.definition(parts.next())?),
            Rule::constant => DeclarationKind::Const(self.definition(parts.next())?),
            Rule::type_ => DeclarationKind::Type(self.definition(parts.next())?),
            Rule::enumeration => {
                let name = self.name(parts.next());
                parts.take(Rule::OPEN_BRACE);
                DeclarationKind::Enum { name, values: self.names(parts) }
            }
            Rule::def => {
                let (name, parameters) = (self.name(parts.next()), self.names(parts));
                parts.take(Rule::CLOSE_PAREN);
                DeclarationKind::Def { name, parameters, body: self.expression(parts.after_token())? }
            }
            Rule::state => DeclarationKind::State(self.state(parts)?),
            Rule::constraint => DeclarationKind::Constraint(self.condition(parts)?),
            Rule::assertion => DeclarationKind::Assert(self.condition(parts)?),
            Rule::operator => DeclarationKind::Operator(self.operator(parts)?),
            Rule::goal => DeclarationKind::Goal(self.expression(parts.next())?),
            Rule::heuristic => DeclarationKind::Heuristic(self.definition(parts.next())?),
            Rule::solution if parts.peek() == Some(Rule::PATH) => DeclarationKind::Solution(SolutionKind::Path),
            Rule::solution => DeclarationKind::Solution(SolutionKind::State),
            Rule::show => DeclarationKind::Show(self.expression(parts.next())?),
            Rule::include => {
                DeclarationKind::Include { path: self.text(parts.next()), settings: self.settings(parts)? }
            }
            Rule::expectation => {
                DeclarationKind::Expect { conditions: self.expressions(parts)?, settings: self.settings(parts)? }
            }
            Rule::players => DeclarationKind::Players(self.names(parts)),
            Rule::win => DeclarationKind::Win {
                player: self.expression(parts.next())?,
                when: self.expression(parts.after_token())?,
            },
            Rule::draw => DeclarationKind::Draw { when: self.expression(parts.after_token())? },
            Rule::score => DeclarationKind::Score {
                points: self.expression(parts.next())?,
                player: self.expression(parts.after_token())?,
                when: self.expression(parts.after_token())?,
            },
            Rule::evaluation => DeclarationKind::Evaluation {
                name: self.name(parts.next()),
                player: self.expression(parts.after_token())?,
                body: self.expression(parts.after_token())?,
            },
            _ => unreachable!("{rule:?} is not a declaration"),
        };
        Ok(Declaration { kind, span, keyword })
    }

    pub(super) fn condition(&mut self, parts: &mut Parts) -> Built<Condition> {
        let name = parts.take(Rule::string).map(|pair| self.text(pair));
        Ok(Condition { name, test: self.expression(parts.next())? })
    }

    fn names(&self, parts: &mut Parts) -> Vec<Name> {
        parts.run(Rule::name).map(|pair| self.name(pair)).collect()
    }

    fn definition(&mut self, pair: Pair) -> Built<Definition> {
        let mut parts = Parts::of(pair);
        Ok(Definition { name: self.name(parts.next()), value: self.expression(parts.after_token())? })
    }

    fn settings(&mut self, parts: &mut Parts) -> Built<Vec<Definition>> {
        parts.take(Rule::WITH);
        parts.run(Rule::definition).map(|pair| self.definition(pair)).collect()
    }

    fn state(&mut self, parts: &mut Parts) -> Built<State> {
        let name = self.name(parts.next());
        let mut indexes = Vec::new();
        while let Some(pair) = parts.take(Rule::state_index) {
            indexes.push(self.state_index(pair)?);
            parts.take(Rule::CLOSE_BRACKET);
        }
        let base = self.expression(parts.after_token())?;
        Ok(State { name, indexes, base, start: self.expression(parts.after_token())? })
    }

    fn state_index(&mut self, pair: Pair) -> Built<Index> {
        let mut parts = Parts::of(pair);
        if let Some(set) = parts.take(Rule::set) {
            return Ok(Index { pattern: None, set: self.expression(set)? });
        }
        Ok(Index { pattern: Some(self.pattern(parts.next())?), set: self.expression(parts.after_token())? })
    }

    fn operator(&mut self, parts: &mut Parts) -> Built<Operator> {
        let name = self.name(parts.next());
        let parameters = parts.take(Rule::binders).map_or(Ok(Binders::default()), |pair| self.binders(pair))?;
        parts.take(Rule::CLOSE_PAREN);
        Ok(Operator { name, parameters, body: self.block(parts.next())? })
    }
}
