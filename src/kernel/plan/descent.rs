//! The plan for a whole depth-first loop, which can leave nothing to its caller.

use super::{Block, Cubes, Evidence, Plan, Request, Run, plan_moves};
use crate::kernel::interpreter::always_ends_late;
use crate::model::graph::{Scalar, Unary};
use crate::model::{Checked, Mobility, Model, Quantity};
use crate::search::Gait;

pub(in crate::kernel) struct DescentPlan {
    /// Its moves are in reverse order, so that the first comes out on top of a stack.
    pub moves: Plan,
    pub course: Course,
}

#[derive(Clone, Copy)]
pub(in crate::kernel) struct Course {
    pub gait: Gait,
    pub has_real_costs: bool,
    /// Whether a state without moves is left to the walk, as it may be a fault.
    pub declines_stuck: bool,
    pub second_pass: Option<SecondPass>,
}

/// What the moves do not cover, to be worked out from each successor. The faults are doubts.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct SecondPass {
    pub admission: Checked,
    pub estimate: Option<Checked>,
}

pub(in crate::kernel) fn plan_descent(
    model: &Model,
    gait: Gait,
    request: Request,
    heuristic: Option<Quantity>,
    evidence: &Evidence,
) -> DescentPlan {
    let mut moves = plan_moves(model, request, evidence);
    reverse(&mut moves.root);
    let (graph, coverage, mut cubes) = (&mut moves.graph, moves.coverage, Cubes::default());
    let admission = (!coverage.admits).then_some(model.admission);
    let estimate = heuristic.filter(|_| !coverage.estimates).map(|Quantity { amount, is_real }| {
        let is_converted = request.has_real_costs && !is_real;
        Checked { value: if is_converted { graph.unary(Unary::ToReal, amount.value) } else { amount.value }, ..amount }
    });
    let mut doubted = |checked: Checked| Checked { fault: evidence.doubt(graph, &mut cubes, checked.fault), ..checked };
    let second_pass = admission.or(estimate).map(|_| SecondPass {
        admission: doubted(admission.unwrap_or(Checked::safe(Scalar::TRUE))),
        estimate: estimate.map(&mut doubted),
    });
    let declines_stuck = model.game.is_some() && always_ends_late(model, Mobility::Stuck) != Some(true);
    let has_real_costs = request.has_real_costs;
    DescentPlan { moves, course: Course { gait, has_real_costs, declines_stuck, second_pass } }
}

fn reverse(block: &mut Block) {
    match block {
        Block::Branch { cases, .. } => cases.iter_mut().for_each(reverse),
        Block::Leaf(leaf) => {
            leaf.runs.reverse();
            for run in &mut leaf.runs {
                match run {
                    Run::Coded(attempts) => attempts.reverse(),
                    Run::Tabled(moves) => moves.reverse(),
                }
            }
        }
    }
}
