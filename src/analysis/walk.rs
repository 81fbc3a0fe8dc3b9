//! Makes moves one at a time, by their labels: for replaying a plan, and for playing.

use super::reasons::{blocked, shortened};
use super::{Halt, Plan, PlanLine};
use crate::compile::{Activity, Failure, Program};
use crate::game::Game;
use crate::kernel::{self, Guidance, Kernel};
use crate::search::{Amount, Cost, Fault, Move, Path, Problem, Real, Successors, Wide};
use crate::source::Diagnostic;

const MAX_MOVES_OFFERED: usize = 8;

/// The moves made so far, from the start.
pub struct Walk<'a> {
    program: &'a Program,
    rules: Box<dyn Rules>,
    /// One more than there are moves, one after another.
    states: Vec<u64>,
    moves: Vec<Move>,
    labels: Vec<String>,
    /// The cost so far in each state.
    costs: Vec<Amount>,
}

/// An applicable move.
#[derive(Debug, Clone)]
pub struct Choice {
    pub label: String,
    pub by: Move,
    pub cost: Amount,
    pub state: Vec<u64>,
}

/// The line of a plan that names no applicable move.
#[derive(Debug, Clone)]
pub struct Refusal {
    pub line: usize,
    /// It points into the program's sources.
    pub reason: Diagnostic,
}

impl<'a> Walk<'a> {
    pub fn new(program: &'a Program) -> Walk<'a> {
        let model = program.model();
        let (rules, zero): (Box<dyn Rules>, _) = match kernel::has_real_costs(model, Guidance::default()) {
            true => (Box::new(Kernel::<Wide, Real>::general(model, Guidance::default())), Amount::Real(0.0)),
            false => (Box::new(Kernel::<Wide, u64>::general(model, Guidance::default())), Amount::Whole(0)),
        };
        Walk {
            program,
            rules,
            states: model.start().to_vec(),
            moves: Vec::new(),
            labels: Vec::new(),
            costs: vec![zero],
        }
    }

    pub fn program(&self) -> &'a Program {
        self.program
    }

    pub fn state(&self) -> &[u64] {
        &self.states[self.moves.len() * self.program.model().words()..]
    }

    /// Of the moves made so far.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    pub fn cost(&self) -> Amount {
        self.costs[self.moves.len()]
    }

    pub fn path(&self) -> Path {
        Path::new(self.states.clone(), self.moves.clone(), self.cost())
    }

    /// Whether the state is a goal, or the game is over.
    pub fn is_goal(&mut self) -> Result<bool, Halt> {
        self.ask(Activity::Visiting, |rules, state| rules.is_goal(state))
    }

    /// What a game is worth to the first player, if it is over.
    pub fn outcome(&mut self) -> Result<Option<f64>, Halt> {
        self.ask(Activity::Visiting, |rules, state| rules.outcome(state))
    }

    /// In move order.
    pub fn choices(&mut self) -> Result<Vec<Choice>, Halt> {
        let mut choices = self.ask(Activity::Expanding, |rules, state| rules.successors(state))?;
        for choice in &mut choices {
            choice.label = self.program.label(self.state(), choice.by).map_err(|failure| self.halt(failure))?;
        }
        Ok(choices)
    }

    pub fn make(&mut self, choice: Choice) {
        self.costs.push(match (self.cost(), choice.cost) {
            (Amount::Whole(a), Amount::Whole(b)) if a.checked_add(b).is_some() => Amount::Whole(a + b),
            (a, b) => Amount::Real(a.to_f64() + b.to_f64()),
        });
        self.states.extend(choice.state);
        self.moves.push(choice.by);
        self.labels.push(choice.label);
    }

    /// Takes back the last move, if there is one, and gives its label.
    pub fn undo(&mut self) -> Option<String> {
        self.moves.pop()?;
        self.costs.pop();
        self.states.truncate(self.costs.len() * self.program.model().words());
        self.labels.pop()
    }

    /// Makes the plan's moves, up to the first that cannot be made.
    pub fn follow(&mut self, plan: &Plan) -> Result<Option<Refusal>, Halt> {
        for &line in &plan.lines {
            match self.find(line)? {
                Ok(choice) => self.make(choice),
                Err(_) if line.is_comment() => {}
                Err(reason) => return Ok(Some(Refusal { line: line.number, reason })),
            }
        }
        Ok(None)
    }

    /// The applicable move that `line` names, or why there is none.
    pub fn find(&mut self, line: PlanLine) -> Result<Result<Choice, Diagnostic>, Halt> {
        let (choices, readings) = (self.choices()?, line.readings());
        let is_same: [fn(&str, &str) -> bool; 2] = [|a, b| a.trim() == b, |a, b| visible(a).eq(visible(b))];
        for (is_same, reading) in is_same.iter().flat_map(|is_same| readings.iter().map(move |each| (is_same, each))) {
            let mut named = choices.iter().filter(|choice| is_same(&choice.label, reading));
            match (named.next(), named.next()) {
                (Some(first), Some(second)) => return Err(self.ambiguity(first, second)),
                (Some(only), None) => return Ok(Ok(only.clone())),
                _ => {}
            }
        }
        let text = readings.last().copied().unwrap_or(line.text);
        if line.is_comment() {
            return Ok(Err(unknown(text, &choices)));
        }
        if self.program.module().game.is_some() && choices.is_empty() {
            return Ok(Err(Diagnostic::unplaced(format!("`{}` comes after the end of the game", shortened(text)))));
        }
        self.find_instance(text, choices)
    }

    /// A failure in the present state.
    pub fn halt(&self, failure: Failure) -> Halt {
        Halt::failure_at(self.program, failure, self.labels.clone(), self.state())
    }

    /// `text` is no applicable move's label, but it may spell one out, or name one that is ruled out.
    fn find_instance(&self, text: &str, choices: Vec<Choice>) -> Result<Result<Choice, Diagnostic>, Halt> {
        let attempts = self.program.attempts(self.state(), text).map_err(|failure| self.halt(failure))?;
        for attempt in attempts.iter().filter(|attempt| attempt.obstacle.is_none()) {
            let is_meant = |choice: &&Choice| self.program.instance(self.state(), choice.by) == attempt.instance;
            if let Some(choice) = choices.iter().find(is_meant) {
                return Ok(Ok(choice.clone()));
            }
        }
        // Of several moves with this label, the one that got furthest is the likeliest to be meant.
        let obstacles = attempts.iter().filter_map(|attempt| attempt.obstacle.as_ref());
        Ok(Err(match obstacles.rev().max_by_key(|obstacle| (obstacle.kind as u8, obstacle.span)) {
            Some(obstacle) => blocked(self.program.sources(), text, obstacle).help(offer(&choices)),
            None => unknown(text, &choices),
        }))
    }

    fn ask<T>(
        &mut self,
        activity: Activity,
        question: impl FnOnce(&mut dyn Rules, &[u64]) -> Result<T, Fault>,
    ) -> Result<T, Halt> {
        let state = self.state().to_vec();
        question(&mut *self.rules, &state).map_err(|Fault| self.halt(self.program.explain_fault(&state, activity)))
    }

    fn ambiguity(&self, first: &Choice, second: &Choice) -> Halt {
        let spelt = |choice: &Choice| {
            let instance = self.program.instance(self.state(), choice.by);
            let operator = &self.program.module().operators[instance.operator.index()];
            let arguments: Vec<_> = instance.arguments.iter().map(|value| value.unquoted().to_string()).collect();
            let brackets = if arguments.is_empty() { String::new() } else { format!("({})", arguments.join(", ")) };
            (format!("{}{brackets}", operator.name.text), operator.name.span)
        };
        let ((one, span), (other, _)) = (spelt(first), spelt(second));
        let message = format!("two applicable moves have the label `{}`: `{one}` and `{other}`", first.label);
        let help = "a plan cannot tell them apart; give each move a `label` of its own";
        self.halt(Failure::Mistakes(vec![Diagnostic::error(span, message).help(help)]))
    }
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !character.is_whitespace())
}

fn unknown(text: &str, choices: &[Choice]) -> Diagnostic {
    let is_first_of_several =
        |choice: &Choice| text.strip_prefix(&choice.label).is_some_and(|rest| rest.starts_with([' ', ',', ';', '\t']));
    let help = match choices.iter().find(|choice| choice.label.to_lowercase() == text.to_lowercase()) {
        Some(choice) => format!("did you mean `{}`?", choice.label),
        None if choices.iter().any(is_first_of_several) => "write one move a line".to_owned(),
        None => offer(choices),
    };
    Diagnostic::unplaced(format!("no move is called `{}` here", shortened(text))).help(help)
}

fn offer(choices: &[Choice]) -> String {
    let labels: Vec<_> = choices.iter().take(MAX_MOVES_OFFERED).map(|choice| format!("`{}`", choice.label)).collect();
    match choices.len() {
        0 => "no move is applicable here".to_owned(),
        1 => format!("the only applicable move is {}", labels[0]),
        2..=MAX_MOVES_OFFERED => format!("the applicable moves are {}", labels.join(", ")),
        all => format!("the applicable moves are {} and {} more", labels.join(", "), all - labels.len()),
    }
}

/// A kernel, whichever kind of cost it has.
trait Rules {
    /// Without their labels.
    fn successors(&mut self, state: &[u64]) -> Result<Vec<Choice>, Fault>;
    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault>;
    fn outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault>;
}

impl<C: Cost> Rules for Kernel<Wide, C> {
    fn successors(&mut self, state: &[u64]) -> Result<Vec<Choice>, Fault> {
        let mut out = Successors::new(state.len());
        self.expand(state, &mut out)?;
        let choice = |at: usize| Choice {
            label: String::new(),
            by: out.moves()[at],
            cost: out.costs()[at].amount(),
            state: out.state(at).to_vec(),
        };
        Ok((0..out.len()).map(choice).collect())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Problem::is_goal(self, state)
    }

    fn outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        Game::outcome(self, state)
    }
}
