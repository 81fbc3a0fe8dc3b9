//! Says how a state differs from the reference's, and marks the line that makes it so.

use super::lockstep::Mismatch;
use super::{Difference, Objection, Unreached};
use crate::analysis::{Halt, blocked, falsified, player_name, shortened};
use crate::check::nearest;
use crate::check::tree::{Module, Statement};
use crate::compile::Program;
use crate::exercise::chart::{Arrow, Chart, Standing};
use crate::exercise::observation::abridged;
use crate::exercise::space::{NameId, Space, Step};
use crate::game::Player;
use crate::search::{Cost, Path};
use crate::source::Diagnostic;

const MAX_ALTERNATIVES_SHOWN: usize = 6;
const MAX_OPERATORS_MARKED: usize = 4;

/// Where a difference shows.
pub struct Site<'a, C> {
    pub space: Space<'a, C>,
    pub chart: &'a Chart,
    pub place: u32,
    pub path: Path,
    pub standing: Standing,
}

impl<C: Cost> Site<'_, C> {
    pub fn explain(&self, mismatch: Mismatch<C>) -> Result<Difference, Halt> {
        let by = match mismatch {
            Mismatch::ExtraMove(step) | Mismatch::Cost(step, _) => Some(self.space.label(step.edge)?),
            Mismatch::MissingMove(arrow) if !self.observes() => Some(self.space.names.text(arrow.name).to_owned()),
            _ => None,
        };
        let (label, expected) = (shortened(by.as_deref().unwrap_or_default()), self.expected());
        let (gist, reason) = match mismatch {
            Mismatch::Start(seen) => ("the start is wrong".into(), self.start(seen)),
            Mismatch::ExtraMove(_) if expected.outcome.is_some() => self.ending(),
            Mismatch::MissingMove(_) if self.standing.outcome.is_some() => self.ending(),
            Mismatch::ExtraMove(step) => {
                (format!("{} is wrongly allowed", self.step(step.name)), self.extra(step, &label))
            }
            Mismatch::MissingMove(arrow) => (format!("{} is missing", self.step(arrow.name)), self.missing(arrow)),
            Mismatch::Goal if expected.goal => ("the goal is too strict".into(), self.unmet_goal()),
            Mismatch::Goal => ("the goal is too lax".into(), self.false_goal()),
            Mismatch::Cost(step, arrow) => ("a move has the wrong cost".into(), self.cost(step, arrow, &label)),
            Mismatch::Turn => ("the wrong player is to move".into(), self.turn()),
            Mismatch::Outcome => self.ending(),
        };
        let unreached = match mismatch {
            Mismatch::MissingMove(arrow) if self.observes() => {
                let [from, to] = [self.place, arrow.name].map(|name| self.space.names.text(name).to_owned());
                Some(Unreached::Step { from, to })
            }
            _ => None,
        };
        let subject = self.space.subject;
        let objection = Objection::new(subject, gist, reason, Some(subject.scene(&self.path)?));
        Ok(Difference { kind: mismatch.kind(), objection, by, unreached })
    }

    fn start(&self, seen: NameId) -> Diagnostic {
        let (subject, name) = (self.space.subject, self.space.subject.observed_name());
        let message = format!("at the start `{name}` is {}, but it should be {}", self.name(seen), self.name(0));
        let misfit = self.chart.form.as_ref().and_then(|form| subject.misfit(self.path.last(), form));
        let help = format!("look at the start values of the variables, and at how `{name}` reads them");
        Diagnostic::error(subject.observed_span(), message).help(misfit.unwrap_or(help))
    }

    fn extra(&self, step: Step<C>, label: &str) -> Diagnostic {
        let span = self.space.operator(step.edge.by).name.span;
        let error = |message| Diagnostic::error(span, message).label(span, "this operator allows it");
        if !self.observes() {
            let is_unknown = step.name as usize >= self.chart.names.len();
            let help = match nearest(label, self.chart.names.iter().map(String::as_str)) {
                Some(near) if is_unknown && squeezed(near) == squeezed(label) => format!("the label must be `{near}`"),
                _ if is_unknown => format!("no move ever has this label; {}", self.alternatives()),
                _ => format!(
                    "a `require` may be missing, or an earlier move had the wrong effect; {}",
                    self.alternatives()
                ),
            };
            return error(format!("`{label}` is applicable here, but it should not be")).help(help);
        }
        let (name, from, to) = (self.space.subject.observed_name(), self.name(self.place), self.name(step.name));
        if step.name == self.place {
            let help = "a move that changes a variable counts as a step; rule this one out with a `require`";
            return error(format!("`{label}` leaves `{name}` at {from}, which no move should do")).help(help);
        }
        error(format!("`{label}` takes `{name}` from {from} to {to}, which no move should do"))
            .help(format!("a `require` may be missing, or an effect may be wrong; {}", self.alternatives()))
    }

    fn missing(&self, arrow: Arrow) -> Diagnostic {
        let (program, state, subject) = (self.program(), self.path.last(), self.space.subject);
        let (wanted, shown) = (self.space.names.text(arrow.name), self.name(arrow.name));
        let (statement, attempt, advice) = match &self.chart.form {
            Some(form) => (
                format!(
                    "a move should take `{}` from {} to {shown}, but none does",
                    subject.observed_name(),
                    self.name(self.place)
                ),
                program.near_miss(state, subject.observed(), &|seen| form.write(seen) == wanted),
                "no operator has this effect, even without its `require`s; mend an effect or a parameter's set, or add an operator",
            ),
            None => (
                format!("`{shown}` should be applicable here, but it is not"),
                (program.attempts(state, wanted).unwrap_or_default().into_iter().rev())
                    .max_by_key(|attempt| attempt.obstacle.as_ref().map(|obstacle| obstacle.kind as u8)),
                "no move has this label; add an operator, or mend a name or a `label`",
            ),
        };
        let obstacle =
            attempt.as_ref().and_then(|it| Some(blocked(program.sources(), &it.label, it.obstacle.as_ref()?)));
        let reason = obstacle.unwrap_or_else(|| self.at_operators(advice));
        Diagnostic { message: statement, help: Some(reason.message.clone()), ..reason }
    }

    /// For a move that no one line is to blame for.
    fn at_operators(&self, message: &str) -> Diagnostic {
        let operators = &self.module().operators;
        let spans =
            operators.iter().map(|operator| operator.name.span).filter(|_| operators.len() <= MAX_OPERATORS_MARKED);
        let error = Diagnostic { span: spans.clone().next(), ..Diagnostic::unplaced(message) };
        spans.fold(error, |error, span| error.label(span, "this does not give the move"))
    }

    fn unmet_goal(&self) -> Diagnostic {
        let statement = "this state should be a goal, but the goal does not hold";
        let Some(goal) = &self.module().goal else {
            return Diagnostic::unplaced("this state should be a goal, but the file has no `goal`");
        };
        match self.program().why_not(goal, self.path.last()) {
            Ok(Some(reason)) => falsified(statement.into(), goal.span, &reason),
            _ => Diagnostic::error(goal.span, statement),
        }
    }

    fn false_goal(&self) -> Diagnostic {
        let span = self.module().goal.as_ref().expect("a goal holds").span;
        Diagnostic::error(span, "the goal holds in this state, but it should not").label(span, "this is true")
    }

    fn cost(&self, step: Step<C>, arrow: Arrow, label: &str) -> Diagnostic {
        let operator = self.space.operator(step.edge.by);
        let message = format!("`{label}` costs {}, but it should cost {}", step.edge.cost.amount(), arrow.cost.0);
        let written = operator.stages.iter().flatten().find_map(|statement| match statement {
            Statement::Cost(cost) => Some(cost.span),
            _ => None,
        });
        let help = written.is_none().then(|| "an operator without `cost` costs 1".to_owned());
        Diagnostic { help, ..Diagnostic::error(written.unwrap_or(operator.name.span), message) }
    }

    fn turn(&self) -> Diagnostic {
        let [actual, expected] = [self.standing, self.expected()]
            .map(|standing| player_name(self.module(), if standing.second { Player::Second } else { Player::First }));
        let span = self.path.moves().last().map(|&by| self.space.operator(by).name.span);
        let error = Diagnostic::unplaced(format!("it is {actual}'s turn, but it should be {expected}'s"));
        Diagnostic { span, ..error.help("the turn passes after each move, unless it runs `again` or assigns `turn`") }
    }

    fn ending(&self) -> (String, Diagnostic) {
        let (actual, expected) = (self.standing.outcome, self.expected().outcome);
        let gist = match (actual, expected) {
            (None, _) => "the game goes on after its end",
            (_, None) => "the game ends too early",
            _ => "the game ends with the wrong result",
        };
        let [is, should_be] = [actual, expected].map(|outcome| result(self.module(), outcome));
        let game = self.module().game.as_ref().expect("only a game ends");
        // A rule that uses `stuck` cannot be tested on its own.
        let may_hold = |when| !matches!(self.program().why_not(when, self.path.last()), Ok(Some(_)));
        let deciding = game.end_rules.iter().find(|rule| actual.is_some() && may_hold(&rule.when));
        let mut reason = Diagnostic::unplaced(format!("the game is {is}, but it should be {should_be}"));
        for rule in game.end_rules.iter().filter(|rule| deciding.is_none_or(|first| first.span == rule.span)) {
            reason.span.get_or_insert(rule.span);
            reason = reason.label(rule.span, if actual.is_some() { "this rule decides" } else { "this does not hold" });
        }
        (gist.to_owned(), reason)
    }

    /// The step in words that do not depend on how the subject is written.
    fn step(&self, name: NameId) -> String {
        match self.observes() {
            true => format!("the step from {} to {}", self.name(self.place), self.name(name)),
            false => format!("`{}`", self.name(name)),
        }
    }

    fn alternatives(&self) -> String {
        let arrows = &self.chart.places[self.place as usize].arrows;
        let mut names: Vec<_> = arrows.iter().take(MAX_ALTERNATIVES_SHOWN).map(|arrow| self.name(arrow.name)).collect();
        names.extend((arrows.len() > names.len()).then(|| "…".to_owned()));
        match self.observes() {
            _ if names.is_empty() => "there should be no move here".to_owned(),
            true => format!("from here it can become {}", names.join(" or ")),
            false => format!("the moves here should be {}", names.join(", ")),
        }
    }

    fn name(&self, id: NameId) -> String {
        abridged(self.space.names.text(id))
    }

    fn observes(&self) -> bool {
        self.chart.form.is_some()
    }

    fn expected(&self) -> Standing {
        self.chart.places[self.place as usize].standing
    }

    fn program(&self) -> &Program {
        &self.space.subject.program
    }

    fn module(&self) -> &Module {
        self.program().module()
    }
}

/// `won by A`, in the module's own names.
pub fn result(module: &Module, outcome: Option<f64>) -> String {
    let Some(value) = outcome else { return "unfinished".to_owned() };
    let winner = player_name(module, if value > 0.0 { Player::First } else { Player::Second });
    match value.abs() {
        0.0 => "drawn".to_owned(),
        1.0 => format!("won by {winner}"),
        points => format!("won by {winner} with {points} points"),
    }
}

fn squeezed(label: &str) -> String {
    label.to_lowercase().split_whitespace().collect()
}
