//! Answers what an `expect` asks about a whole state space, each fact by the cheapest means that proves it.

use super::games::Solver;
use super::{Census, Halt, Request, Walk, space};
use crate::compile::{Program, Question};
use crate::game::Assessment;
use crate::kernel::{self, Guidance};
use crate::model::Value;
use crate::search::{Amount, Control, Cost, Real, StateGraph};
use rustc_hash::FxHashMap;

/// What is known of one model. Nothing is computed twice, so every question must come with a program of that model.
#[derive(Default)]
pub struct Facts {
    answers: FxHashMap<Question, Value>,
    census: Option<Census>,
    best_play: Option<Assessment>,
    whole: Space<u64>,
    real: Space<Real>,
}

impl Facts {
    pub fn answer(&mut self, program: &Program, question: Question, control: &Control) -> Result<Value, Halt> {
        if let Some(known) = self.answers.get(&question) {
            return Ok(known.clone());
        }
        let answer = self.compute(program, question, control)?;
        self.answers.insert(question, answer.clone());
        Ok(answer)
    }

    fn compute(&mut self, program: &Program, question: Question, control: &Control) -> Result<Value, Halt> {
        let is_real = |at| kernel::has_real_costs(program.model(), Guidance { heuristic: Some(at), evaluation: None });
        let solution = |request| super::solve(program, &request, control)?.decided();
        let has_no_goal = self.census.as_ref().is_some_and(|census| census.goals == 0);
        Ok(match question {
            Question::States => whole(self.census(program, control)?.states),
            Question::Transitions => whole(self.census(program, control)?.transitions),
            Question::Goals => whole(self.census(program, control)?.goals),
            Question::Length | Question::Cost if has_no_goal => Value::None,
            Question::Length => solution(Request::shortest())?.map_or(Value::None, |path| whole(path.length() as u64)),
            Question::Cost => solution(Request::cheapest())?.map_or(Value::None, |path| number(path.cost())),
            Question::Admissible(at) if is_real(at) => Value::Bool(self.real.is_admissible(program, at, control)?),
            Question::Admissible(at) => Value::Bool(self.whole.is_admissible(program, at, control)?),
            Question::Consistent(at) if is_real(at) => Value::Bool(self.real.is_consistent(program, at, control)?),
            Question::Consistent(at) => Value::Bool(self.whole.is_consistent(program, at, control)?),
            Question::Value => worth(self.best_play(program, control)?.worth.value()),
            Question::Winner => match self.best_play(program, control)?.winner() {
                Some(player) => Value::Enum(super::player_name(program.module(), player).clone()),
                None => Value::None,
            },
            Question::Perft(depth) => whole(super::perft(program, depth, control)?),
        })
    }

    fn census(&mut self, program: &Program, control: &Control) -> Result<&Census, Halt> {
        cached(&mut self.census, || {
            let census = super::explore(program, control)?;
            census.limit.map_or(Ok(census), |limit| Err(limit.into()))
        })
    }

    fn best_play(&mut self, program: &Program, control: &Control) -> Result<Assessment, Halt> {
        let prove = || Solver::new(program, None).prove(&Walk::new(program), control);
        cached(&mut self.best_play, prove).copied()
    }
}

/// A game's value, as an int if it is whole.
pub fn worth(value: f64) -> Value {
    if (value as i64) as f64 == value { Value::Int(value as i64) } else { Value::Real(value) }
}

struct Space<C> {
    graph: Option<StateGraph<C>>,
    remaining: Option<Vec<Option<C>>>,
}

impl<C> Default for Space<C> {
    fn default() -> Self {
        Space { graph: None, remaining: None }
    }
}

impl<C: Cost> Space<C> {
    fn is_admissible(&mut self, program: &Program, heuristic: usize, control: &Control) -> Result<bool, Halt> {
        let graph = cached(&mut self.graph, || space::state_graph(program, control))?;
        let remaining = cached(&mut self.remaining, || {
            graph.remaining_costs(control).map_err(|stop| Halt::stop(program, Guidance::default(), stop))
        })?;
        Ok(space::is_admissible(&space::estimates(program, graph, heuristic, control)?, remaining))
    }

    fn is_consistent(&mut self, program: &Program, heuristic: usize, control: &Control) -> Result<bool, Halt> {
        let graph = cached(&mut self.graph, || space::state_graph(program, control))?;
        Ok(space::is_consistent(graph, &space::estimates(program, graph, heuristic, control)?))
    }
}

fn cached<T>(slot: &mut Option<T>, compute: impl FnOnce() -> Result<T, Halt>) -> Result<&T, Halt> {
    match slot {
        Some(known) => Ok(known),
        None => Ok(slot.insert(compute()?)),
    }
}

fn whole(count: u64) -> Value {
    i64::try_from(count).map_or(Value::Real(count as f64), Value::Int)
}

fn number(amount: Amount) -> Value {
    match amount {
        Amount::Whole(amount) => whole(amount),
        Amount::Real(amount) => Value::Real(amount),
    }
}
