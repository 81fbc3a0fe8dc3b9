//! Watching a search step by step.

use super::{Amount, Move};

/// Is told each step of a search. An observed search runs on one thread.
pub trait Observer {
    /// When false, no event is even built.
    const WATCHES: bool = true;

    fn observe(&mut self, event: Event<'_>);

    /// Whether to send [`Event::OpenList`] now, which takes time in proportion to the list.
    fn wants_open_list(&self) -> bool {
        false
    }
}

/// The observer that costs nothing.
#[derive(Debug, Clone, Copy)]
pub struct Unobserved;

impl Observer for Unobserved {
    const WATCHES: bool = false;

    fn observe(&mut self, _event: Event<'_>) {}
}

#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// `iddfs` or `idastar` starts afresh, with this bound on the depth or on `f`.
    Iteration(Amount),
    /// The node was taken off the open list and closed, or was put at the end of the path. It is now the current one.
    Taken(Node<'a>),
    /// The start, or a successor of the current node, and what became of it.
    Generated(Node<'a>, Fate),
    /// The node is a solution.
    Solution(Node<'a>),
    /// The current node leaves the path, and the one before it is current again.
    Backtracked(Retreat),
    /// The open list before a node is taken from it, in the order in which it would be emptied.
    OpenList(&'a [Node<'a>]),
}

/// A state, as one path reached it.
#[derive(Debug, Clone, Copy)]
pub struct Node<'a> {
    pub state: &'a [u64],
    /// The path's last move, in [`Event::Generated`] for every node but the start.
    pub by: Option<Move>,
    /// The path's cost.
    pub g: Amount,
    /// The estimate, where the algorithm has asked for one.
    pub h: Option<Amount>,
    /// What `astar` and `idastar` go by.
    pub f: Option<Amount>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It joins the open list, or the path.
    Kept,
    /// It was open already, and this way to it is cheaper.
    Improved,
    /// It was closed, and this way to it is cheaper.
    Reopened,
    /// It was reached before, and this way is no better.
    Duplicate,
    OnPath,
    BeyondDepthLimit,
    BeyondCostLimit,
    /// It is past the bound of this iteration.
    BeyondIteration,
    /// It costs at least as much as the best solution so far.
    NoBetter,
}

/// Why a path-keeping search leaves a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Retreat {
    /// No move is applicable.
    DeadEnd,
    /// Every move has been tried.
    Exhausted,
    /// The path is as long as it may be.
    DepthLimit,
    /// It is a goal, and goals are not expanded.
    Goal,
}
