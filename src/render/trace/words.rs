//! The phrases that the text of a trace and its page share.

use crate::analysis::trace::{Arrival, GameTrace, SearchTrace};
use crate::game::textbook::{self, Leaf, Window};
use crate::render::text::{amount, real};
use crate::search::{Algorithm, Amount, Fate, Retreat};

/// What the algorithm does at each step, since courses differ.
pub fn conventions(trace: &SearchTrace) -> String {
    let taken = "The goal test is made when a state is taken.";
    let rule = match trace.algorithm {
        Algorithm::Bfs => "takes the open state that has waited longest. When one solution is wanted, the goal test \
                           is made as soon as a state is generated."
            .to_owned(),
        Algorithm::Dfs => format!("takes the deepest open state, and opens no state twice. {taken}"),
        Algorithm::Ucs => format!("takes the open state with the least g, which stands after its name. {taken}"),
        Algorithm::Greedy => format!("takes the open state with the least h, which stands after its name. {taken}"),
        Algorithm::AStar => {
            format!("takes the open state with the least f = g + {}h, and of those the least h. {taken}", factor(trace))
        }
        Algorithm::Backtrack => "follows the first untried move, and goes back when there is none.".to_owned(),
        Algorithm::BranchAndBound => "backtracks, and drops each path that costs as much as a solution.".to_owned(),
        Algorithm::Dls => "backtracks, and goes no deeper than the depth limit.".to_owned(),
        Algorithm::Iddfs => "backtracks within the depth limits 0, 1, 2 and so on.".to_owned(),
        Algorithm::IdaStar => {
            "backtracks within a bound on f = g + h. The next bound is the least f that was beyond it.".to_owned()
        }
    };
    format!("{} {rule}", trace.algorithm)
}

pub fn game_conventions(trace: &GameTrace) -> String {
    let [first, second] = &trace.players;
    let view = match trace.algorithm.is_negamax() {
        true => "gives each position its value for the player to move, who maximises.".to_owned(),
        false => format!("gives each position its value for {first}, who maximises while {second} minimises."),
    };
    let prunes = matches!(trace.algorithm, textbook::Algorithm::AlphaBeta | textbook::Algorithm::NegamaxAlphaBeta);
    let cuts = if prunes { " The remaining moves are cut off as soon as α ≥ β." } else { "" };
    format!("{} {view}{cuts}", trace.algorithm.name())
}

/// What the algorithm ranks a node by, as `140+253=393`; empty if only its place in the list counts.
pub fn rank(trace: &SearchTrace, arrival: &Arrival) -> String {
    match (trace.algorithm, arrival.h, arrival.f) {
        (_, Some(h), Some(f)) => format!("{}+{}{}={}", amount(arrival.g), factor(trace), amount(h), amount(f)),
        (_, Some(h), None) => amount(h),
        (Algorithm::Ucs | Algorithm::AStar | Algorithm::IdaStar | Algorithm::BranchAndBound, ..) => amount(arrival.g),
        _ => String::new(),
    }
}

fn factor(trace: &SearchTrace) -> String {
    if trace.weight == 1.0 { String::new() } else { format!("{}×", real(trace.weight)) }
}

pub fn iteration(algorithm: Algorithm, bound: Amount) -> String {
    format!("{} {}", if algorithm == Algorithm::Iddfs { "depth limit" } else { "bound on f:" }, amount(bound))
}

/// What is said after a state's name.
pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Kept => "is new",
        Fate::Improved => "is reached by a better way",
        Fate::Reopened => "is reopened by a better way",
        Fate::Duplicate => "was reached before",
        Fate::OnPath => "is on the path",
        Fate::BeyondDepthLimit => "is beyond the depth limit",
        Fate::BeyondCostLimit => "is beyond the cost limit",
        Fate::BeyondIteration => "is beyond the bound",
        Fate::NoBetter => "costs as much as the best solution, or more",
    }
}

pub fn retreat(retreat: Retreat) -> &'static str {
    match retreat {
        Retreat::DeadEnd => "no move is applicable",
        Retreat::Exhausted => "every move has been tried",
        Retreat::DepthLimit => "it is at the depth limit",
        Retreat::Goal => "a goal is not expanded",
    }
}

pub fn window(window: Window) -> String {
    format!("α={} β={}", window.alpha, window.beta)
}

pub fn leaf(leaf: Leaf) -> &'static str {
    match leaf {
        Leaf::End => "game over",
        Leaf::Horizon => "evaluation",
    }
}
