//! Decides the shape of a plan: what to branch on, and what to do for each successor.

use super::admission::Admission;
use super::cases::Case;
use super::ground::{Arranged, arrange};
use super::increment::Increments;
use super::pivot::common_pivot;
use super::{Attempt, Block, Coverage, Cubes, Evidence, Leaf, Plan, Run};
use crate::model::graph::{Graph, NodeId, Scalar};
use crate::model::{Checked, Model};

/// Moves of about this many operations in all are quickest as they are, in one straight line.
const SMALL_PLAN: usize = 150;
/// The most that the size of the moves times the number of a pivot's cases may be.
const LARGEST_BRANCHING: usize = 150_000;
/// The same, for a small plan.
const LARGEST_SMALL_BRANCHING: usize = 4000;
const MOST_NESTED_PIVOTS: u32 = 2;
/// The graph's work that a plan may take, and so much more for each node of the model. A node that is emitted counts too.
const BUDGET: u64 = 800_000;
const BUDGET_FOR_NODE: u64 = 100;
const WORK_OF_EMITTING: u64 = 30;

/// What is wanted beside the successors.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct Request {
    pub goal: Checked,
    /// An int, to be kept up to date if that is cheap.
    pub estimate: Option<Checked>,
    pub has_real_costs: bool,
    /// Whether the search waits for each state's successors before it can go on. Then even a small plan gains by cases.
    pub is_awaited: bool,
}

/// What a plan tries. Each of these can multiply the work, so a plan that runs over its budget is made again with less.
#[derive(Clone, Copy)]
struct Ambition {
    /// To build the constraints into the moves, rather than test each successor.
    admits: bool,
    branches: bool,
    splits: bool,
}

struct Planner<'a> {
    model: &'a Model,
    graph: Graph,
    cubes: Cubes,
    admission: Option<Admission>,
    ambition: Ambition,
    /// The graph's work at which the budget is used up.
    most_work: u64,
    turn: Option<NodeId>,
    is_awaited: bool,
}

/// What is left to plan for some of the states.
struct Task<'a> {
    attempts: Vec<Attempt>,
    goal: Checked,
    evidence: Evidence<'a>,
    cases_outside: usize,
    pivots_outside: u32,
}

pub(in crate::kernel) fn plan_moves(model: &Model, request: Request, evidence: &Evidence) -> Plan {
    // A constraint's loops would capture the counters of a move's.
    let admits = model.actions.iter().all(|action| action.loops.is_empty());
    let ambitions = [
        Ambition { admits, branches: true, splits: true },
        Ambition { admits, branches: false, splits: true },
        Ambition { admits: false, branches: false, splits: false },
    ];
    let mut plans = ambitions.into_iter().filter_map(|ambition| plan(model, request, evidence, ambition));
    plans.next().expect("the plainest plan has no budget")
}

/// `None` if it would be over budget.
fn plan(model: &Model, request: Request, evidence: &Evidence, ambition: Ambition) -> Option<Plan> {
    let admits = ambition.admits;
    let mut graph = model.graph.clone();
    let is_constrained = model.admission != Checked::safe(Scalar::TRUE);
    let admission = (admits && is_constrained).then(|| Admission::new(&mut graph, model.admission));
    let turn = model.game.as_ref().and_then(|game| graph.cell(Scalar::Const(game.turn.0.into()), 2).node());
    let attempts = model.actions.iter().map(|action| Attempt::new(&mut graph, model, action, request.has_real_costs));
    let attempts = attempts.filter(|attempt| !attempt.is_dead()).collect();
    let budget = if ambition.splits { BUDGET + BUDGET_FOR_NODE * graph.len() as u64 } else { u64::MAX / 2 };
    let most_work = graph.work() + budget;
    let is_awaited = request.is_awaited;
    let mut planner =
        Planner { model, graph, cubes: Cubes::default(), admission, ambition, most_work, turn, is_awaited };
    let task = Task { attempts, goal: request.goal, evidence: evidence.clone(), cases_outside: 1, pivots_outside: 0 };
    let mut root = planner.block(task)?;

    let increments = request.estimate.and_then(|it| Increments::new(&mut planner.graph, &model.layout, it));
    planner.most_work = planner.graph.work() + BUDGET;
    let estimates = increments.is_some_and(|increments| planner.add_increments(&increments, &mut root).is_some());
    let coverage = Coverage { admits: admits || !is_constrained, estimates };
    Some(Plan { graph: planner.graph, root, stops_at_goal: model.game.is_some(), coverage })
}

impl Planner<'_> {
    fn block(&mut self, task: Task) -> Option<Block> {
        let size = self.size(&task.attempts);
        let admission = self.admission.as_ref().and(self.model.admission.value.node());
        let constraints = admission.map_or(0, |node| self.graph.info(node).size as usize);
        let is_small = size + task.attempts.len() * constraints <= SMALL_PLAN;
        let (most_pivots, largest) = match is_small {
            true => (self.is_awaited.into(), LARGEST_SMALL_BRANCHING),
            false => (MOST_NESTED_PIVOTS, LARGEST_BRANCHING),
        };
        let may_branch = self.ambition.branches && task.pivots_outside < most_pivots;
        let is_affordable =
            |&pivot: &NodeId| task.cases_outside * self.graph.info(pivot).range.len() as usize * size <= largest;
        match may_branch.then(|| common_pivot(&self.graph, &task.attempts, self.turn)).flatten().filter(is_affordable) {
            Some(pivot) => self.branch(task, pivot),
            None => self.leaf(task, !is_small && self.ambition.splits).map(Block::Leaf),
        }
    }

    fn branch(&mut self, task: Task, pivot: NodeId) -> Option<Block> {
        let cases: Vec<Case> = Case::all_of(&self.graph, pivot).collect();
        let mut blocks = Vec::new();
        for (case, evidence) in cases.iter().zip(task.evidence.by_cases(&self.graph, &cases)) {
            let mut rewriter = case.rewriter(&mut self.graph);
            let attempts = task.attempts.iter().map(|attempt| attempt.rewritten(&mut self.graph, &mut rewriter));
            let attempts = attempts.filter(|attempt| !attempt.is_dead()).collect();
            let goal = task.goal.rewritten(&mut self.graph, &mut rewriter);
            let (cases_outside, pivots_outside) = (task.cases_outside * cases.len(), task.pivots_outside + 1);
            blocks.push(self.block(Task { attempts, goal, evidence, cases_outside, pivots_outside })?);
        }
        Some(Block::Branch { pivot, cases: blocks })
    }

    fn leaf(&mut self, mut task: Task, may_split: bool) -> Option<Leaf> {
        if let Some(admission) = &self.admission {
            for attempt in &mut task.attempts {
                admission.impose(&mut self.graph, attempt);
                if self.graph.work() > self.most_work {
                    return None;
                }
            }
            task.attempts.retain(|attempt| !attempt.is_dead());
        }
        let (words, most_work) = (self.model.words(), if may_split { self.most_work } else { 0 });
        let Arranged { runs, fault } = arrange(&mut self.graph, &mut self.cubes, task.attempts, words, most_work);
        let leaf = Leaf {
            goal: task.goal.value,
            goal_doubt: task.evidence.doubt(&mut self.graph, &mut self.cubes, task.goal.fault),
            move_doubt: task.evidence.doubt(&mut self.graph, &mut self.cubes, fault),
            runs,
        };
        let coded = leaf.runs.iter().flat_map(|run| if let Run::Coded(attempts) = run { &attempts[..] } else { &[] });
        let roots = coded.flat_map(Attempt::scalars).chain([leaf.goal, leaf.goal_doubt, leaf.move_doubt]);
        let emitted: usize =
            self.graph.reachable(roots, |_| true).map(|node| self.graph.op(node).operands().count()).sum();
        self.most_work = self.most_work.saturating_sub(WORK_OF_EMITTING * emitted as u64);
        (self.graph.work() <= self.most_work).then_some(leaf)
    }

    /// Roughly the instructions that the attempts would take as they are.
    fn size(&self, attempts: &[Attempt]) -> usize {
        let stores: usize = attempts.iter().map(|attempt| 4 + 3 * attempt.writes.len()).sum();
        stores + self.graph.reachable(attempts.iter().flat_map(Attempt::scalars), |_| true).count()
    }

    fn add_increments(&mut self, increments: &Increments, block: &mut Block) -> Option<()> {
        match block {
            Block::Branch { cases, .. } => cases.iter_mut().try_for_each(|case| self.add_increments(increments, case)),
            Block::Leaf(leaf) => leaf.runs.iter_mut().try_for_each(|run| {
                let Run::Coded(attempts) = run else { return None };
                attempts.iter_mut().try_for_each(|attempt| {
                    attempt.estimate_change = increments.change(&mut self.graph, &self.model.layout, attempt)?;
                    (self.graph.work() <= self.most_work).then_some(())
                })
            }),
        }
    }
}
