//! What a model says about single states: constraints, assertions, estimates and a game's end.

use super::lower::{Conjunction, Lowered, Lowerer};
use super::terms::{Term, as_real};
use crate::check::tree::{Condition, DefId, EndResult, EndRule, Evaluation, Expr, Game};
use crate::model::graph::{Binary, Scalar};
use crate::model::{CellId, Checked, Ending, GameRules};
use crate::source::Diagnostic;

impl Lowerer {
    /// A condition that has locals of its own.
    pub(super) fn standalone(&mut self, condition: &Expr) -> Lowered<Scalar> {
        self.in_frame([], |this| this.condition(condition))
    }

    /// Whether a state meets the constraints, with a fault where it does and breaks an assertion.
    pub(super) fn admission(&mut self) -> Lowered<Scalar> {
        let module = self.module.clone();
        let mut all = Conjunction::default();
        for constraint in &module.constraints {
            all.test(self, |this| this.standalone(&constraint.test))?;
        }
        for assertion in module.assertions.iter().filter(|assertion| assertion.test.reads_state) {
            all.then(self, |this| this.assert(assertion))?;
        }
        Ok(all.holds(&mut self.graph))
    }

    pub(super) fn assert(&mut self, assertion: &Condition) -> Lowered<()> {
        let holds = self.standalone(&assertion.test)?;
        self.ensure(holds, |this| {
            let message = format!("{} does not hold", title("assertion", assertion));
            let help = match assertion.test.reads_state {
                true => "an `assert` must hold in every state; to rule such states out instead, make it a `constraint`",
                false => "the file needs this to hold of its constants and parameters",
            };
            this.blame(&assertion.test, message).help(help)
        })
    }

    /// The start's fault for breaking a constraint.
    pub(super) fn require_of_start(&mut self, constraint: &Condition) -> Lowered<()> {
        let holds = self.standalone(&constraint.test)?;
        self.ensure(holds, |this| {
            this.blame(&constraint.test, format!("the start does not satisfy {}", title("constraint", constraint)))
                .help(
                    "every state meets the constraints, the start included; change the start values or the constraint",
                )
        })
    }

    /// An error at a false condition, with the values that make it so.
    fn blame(&mut self, condition: &Expr, message: String) -> Diagnostic {
        let reason = self.describes_faults.then(|| self.in_frame([], |this| this.reason(condition)).ok()).flatten();
        let Some(reason) = reason else { return Diagnostic::error(condition.span, message) };
        let diagnostic = Diagnostic::error(condition.span, super::explain::with_readings(message, &reason.readings));
        if reason.culprit == condition.span { diagnostic } else { diagnostic.label(reason.culprit, "this is false") }
    }

    pub(super) fn estimate(&mut self, heuristic: DefId) -> Lowered<Term> {
        let module = self.module.clone();
        self.in_frame([], |this| this.amount(&module.defs[heuristic.index()].body, "estimate"))
    }

    pub(super) fn game_rules(&mut self, game: &Game) -> Lowered<GameRules> {
        let mut endings = Vec::new();
        for rule in &game.end_rules {
            let mut worth = Scalar::ZERO;
            let is_over = self.checked(|this| this.end_rule(rule, &mut worth))?;
            endings.push(Ending { is_over, worth });
        }
        let reads_mobility = |ending: &Ending| {
            [ending.is_over.value, ending.is_over.fault, ending.worth]
                .iter()
                .filter_map(|it| it.node())
                .any(|node| self.graph.info(node).reads_mobility)
        };
        let (early, late) = endings.split_at(endings.iter().position(reads_mobility).unwrap_or(endings.len()));
        let evaluations = game.evaluations.iter().map(|evaluation| self.checked(|this| this.evaluation(evaluation)));
        Ok(GameRules {
            evaluations: evaluations.collect::<Lowered<_>>()?,
            turn: CellId(self.variables[game.turn.index()].first_cell as u32),
            is_scored: game.has_scores(),
            early: self.first_of(early),
            late: self.first_of(late),
        })
    }

    /// Whether the rule holds. Where it does, `worth` becomes the result for the first player.
    pub(super) fn end_rule(&mut self, rule: &EndRule, worth: &mut Scalar) -> Lowered<Scalar> {
        self.in_frame([], |this| {
            let holds = this.condition(&rule.when)?;
            let result = this.when(holds, |this| match &rule.result {
                EndResult::Draw => Ok(Scalar::real(0.0)),
                EndResult::Win(player) => this.for_first_player(Scalar::real(1.0), player),
                EndResult::Score { points, player } => {
                    let points = this.real(points)?;
                    this.for_first_player(points, player)
                }
            })?;
            *worth = result.unwrap_or(Scalar::ZERO);
            Ok(holds)
        })
    }

    pub(super) fn evaluation(&mut self, evaluation: &Evaluation) -> Lowered<Scalar> {
        let module = self.module.clone();
        let worth = self.in_frame([], |this| this.real(&module.defs[evaluation.def.index()].body))?;
        self.in_frame([], |this| this.for_first_player(worth, &evaluation.player))
    }

    fn real(&mut self, number: &Expr) -> Lowered<Scalar> {
        let (kind, value) = self.scalar(number, "be what a position is worth")?;
        Ok(as_real(&mut self.graph, kind, value))
    }

    fn for_first_player(&mut self, worth: Scalar, player: &Expr) -> Lowered<Scalar> {
        let is_second = self.scalar(player, "be a player")?.1;
        let negated = self.graph.binary(Binary::RealSubtract, Scalar::real(0.0), worth);
        Ok(self.graph.select(is_second, negated, worth))
    }

    fn first_of(&mut self, endings: &[Ending]) -> Ending {
        let never = Ending { is_over: Checked::safe(Scalar::FALSE), worth: Scalar::Const(Ending::GOES_ON) };
        endings.iter().rfold(never, |later, ending| {
            let graph = &mut self.graph;
            let later_fault = graph.and_not(later.is_over.fault, ending.is_over.value);
            let is_over = Checked {
                value: graph.or(ending.is_over.value, later.is_over.value),
                fault: graph.or(ending.is_over.fault, later_fault),
            };
            Ending { is_over, worth: graph.select(ending.is_over.value, ending.worth, later.worth) }
        })
    }
}

fn title(kind: &str, condition: &Condition) -> String {
    condition.name.as_ref().map_or_else(|| format!("this {kind}"), |name| format!("the {kind} \"{name}\""))
}
