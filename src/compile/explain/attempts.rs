//! Finds the instances that a move's name could mean, and tries them.

use super::trials::{Detail, has_label};
use crate::check::tree::{Binder, Operator, OperatorId, Pattern};
use crate::compile::lower::{Flow, Lowered, Lowerer, Sequence, Stop};
use crate::compile::moves::parameter_order;
use crate::compile::terms::{Kind, Members, Term};
use crate::compile::{Attempt, Instance, Obstacle, ObstacleKind, Reading, Reason};
use crate::model::Value;

/// Reads the arguments of one operator's move from text without white space.
struct Spelt<'a> {
    id: OperatorId,
    operator: &'a Operator,
    written: &'a str,
    arguments: Vec<Term>,
    attempts: Vec<Attempt>,
    /// The first attempt with an argument that is not in its set.
    stray: Option<Attempt>,
}

impl Lowerer {
    pub fn attempts(&mut self, label: &str) -> Lowered<Vec<Attempt>> {
        let (module, wanted) = (self.module.clone(), squeezed(label));
        let operators = || (0..).map(OperatorId).zip(&module.operators);
        let mut attempts = Vec::new();
        for (id, operator) in operators().filter(|(_, operator)| has_label(operator)) {
            self.in_frame([], |this| {
                this.each_instance(&operator.parameters.binders, &mut Vec::new(), &mut |this, arguments| {
                    match this.label(operator, arguments) {
                        Ok(label) if squeezed(&label) == wanted => {
                            attempts.push(this.attempt(id, operator, arguments)?)
                        }
                        Ok(_) | Err(Stop::Fault(_)) => {}
                        Err(stop) => return Err(stop),
                    }
                    Ok(Flow::Continue)
                })
            })?;
        }
        let is_labelled = !attempts.is_empty();
        for (id, operator) in operators().filter(|(_, operator)| !(is_labelled && has_label(operator))) {
            let inside = match wanted.strip_prefix(&*operator.name.text) {
                Some("") => "",
                Some(rest) if let Some(inside) = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) => {
                    inside
                }
                _ => continue,
            };
            let mut spelt =
                Spelt { id, operator, written: label.trim(), arguments: Vec::new(), attempts: Vec::new(), stray: None };
            self.in_frame([], |this| spelt.read(this, &operator.parameters.binders, inside))?;
            let stray = spelt.stray.filter(|_| spelt.attempts.is_empty());
            attempts.extend(spelt.attempts.into_iter().chain(stray));
        }
        Ok(attempts)
    }

    pub fn attempt(&mut self, id: OperatorId, operator: &Operator, arguments: &[Term]) -> Lowered<Attempt> {
        Ok(Attempt {
            instance: Instance { operator: id, arguments: self.export_each(operator, arguments)? },
            label: self.label(operator, arguments).or_else(|_| self.spelling(operator, arguments))?,
            obstacle: self.obstacle(operator, arguments, Detail::WithReason)?,
        })
    }
}

impl Spelt<'_> {
    fn read(&mut self, lowerer: &mut Lowerer, binders: &[Binder], text: &str) -> Lowered<()> {
        let Some((binder, rest)) = binders.split_first() else {
            if text.is_empty() {
                self.attempts.push(lowerer.attempt(self.id, self.operator, &self.arguments)?);
            }
            return Ok(());
        };
        let (sequence, span) = (lowerer.source(&binder.source, parameter_order(&binder.source))?, binder.source.span);
        let piece = first_piece(text);
        let positions = match &sequence {
            Sequence::Set(set) if matches!(set.members, Members::Run { kind: Kind::Int, .. }) => {
                piece.parse().ok().and_then(|number| set.position(&Term::int(number))).map_or(0..0, |at| at..at + 1)
            }
            _ => 0..lowerer.bound(&sequence),
        };
        let mut is_member = false;
        for position in positions {
            let member = lowerer.written_out(&sequence, position, span)?.term;
            let shown = squeezed(&lowerer.export(&member, span)?.unquoted().to_string());
            let after = match text.strip_prefix(&shown) {
                Some(after) if !rest.is_empty() => after.strip_prefix(','),
                after => after.filter(|after| after.is_empty()),
            };
            if let Some(after) = after {
                is_member = true;
                lowerer.bind(&binder.pattern, member.clone(), span)?;
                self.arguments.push(member);
                self.read(lowerer, rest, after)?;
                self.arguments.pop();
            }
        }
        let has_right_count = !piece.is_empty() && (piece.len() == text.len()) == rest.is_empty();
        if !is_member && has_right_count && self.stray.is_none() {
            self.stray = Some(self.stray(lowerer, binder, piece)?);
        }
        Ok(())
    }

    fn stray(&self, lowerer: &mut Lowerer, binder: &Binder, piece: &str) -> Lowered<Attempt> {
        let span = binder.source.span;
        let argument = piece.parse().map_or_else(|_| Value::Enum(piece.into()), Value::Int);
        let mut readings = Vec::new();
        if let Pattern::Bind(name, _) = &binder.pattern {
            readings.push(Reading { text: name.text.to_string(), value: argument.clone() });
        }
        lowerer.read_parts(&binder.source, &mut readings)?;
        let mut arguments = lowerer.export_each(self.operator, &self.arguments)?;
        arguments.push(argument);
        Ok(Attempt {
            instance: Instance { operator: self.id, arguments },
            label: self.written.into(),
            obstacle: Some(Obstacle {
                kind: ObstacleKind::Parameter,
                name: None,
                span,
                reason: Reason { culprit: span, readings },
            }),
        })
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The text before the first comma that is outside all brackets.
fn first_piece(text: &str) -> &str {
    let mut depth = 0;
    let ends_piece = |character: char| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        character == ',' && depth == 0
    };
    text.split(ends_piece).next().unwrap_or(text)
}
