//! What to search for, and how.

use super::Amount;
use std::fmt;
use std::str::FromStr;

/// The default asks for one cheapest solution, with no bounds.
#[derive(Debug, Clone, PartialEq)]
pub struct Options {
    /// `None` leaves the choice to the engine, which picks one that finds a cheapest solution.
    pub algorithm: Option<Algorithm>,
    pub wanted: Wanted,
    pub solution: SolutionKind,
    /// Whether to consult [`Problem::estimate`](super::Problem::estimate). If not, every estimate is 0.
    pub heuristic: bool,
    /// A* orders its open list by `g + weight * h`. Finite, and zero or more.
    pub weight: f64,
    /// Solutions have at most this many moves.
    pub depth_limit: Option<u64>,
    /// Solutions cost at most this much.
    pub cost_limit: Option<Amount>,
    /// Whether the algorithms that keep only a path skip the states that are on it.
    pub cycle_check: bool,
    pub ties: Ties,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            algorithm: None,
            wanted: Wanted::First,
            solution: SolutionKind::Path,
            heuristic: false,
            weight: 1.0,
            depth_limit: None,
            cost_limit: None,
            cycle_check: true,
            ties: Ties::Fifo,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    First,
    /// Every solution, each handed over as it is found.
    All,
    /// Only the number of solutions.
    Count,
}

/// What makes two solutions different.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolutionKind {
    Path,
    /// Only the goal state matters, so any way to it will do and it counts once.
    State,
}

/// Which of two equally good open states is taken first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    Fifo,
    Lifo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Algorithm {
    Backtrack,
    BranchAndBound,
    Bfs,
    Dfs,
    Dls,
    Iddfs,
    Ucs,
    Greedy,
    AStar,
    IdaStar,
}

impl Algorithm {
    pub const ALL: [Algorithm; 10] = [
        Algorithm::Backtrack,
        Algorithm::BranchAndBound,
        Algorithm::Bfs,
        Algorithm::Dfs,
        Algorithm::Dls,
        Algorithm::Iddfs,
        Algorithm::Ucs,
        Algorithm::Greedy,
        Algorithm::AStar,
        Algorithm::IdaStar,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Backtrack => "backtrack",
            Algorithm::BranchAndBound => "branch-and-bound",
            Algorithm::Bfs => "bfs",
            Algorithm::Dfs => "dfs",
            Algorithm::Dls => "dls",
            Algorithm::Iddfs => "iddfs",
            Algorithm::Ucs => "ucs",
            Algorithm::Greedy => "greedy",
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
        }
    }

    /// Another name by which it is taught.
    pub fn alias(self) -> Option<&'static str> {
        match self {
            Algorithm::Ucs => Some("dijkstra"),
            Algorithm::Greedy => Some("best-first"),
            Algorithm::AStar => Some("a*"),
            Algorithm::IdaStar => Some("ida*"),
            _ => None,
        }
    }

    pub fn uses_heuristic(self) -> bool {
        matches!(self, Algorithm::Greedy | Algorithm::AStar | Algorithm::IdaStar)
    }

    /// Whether it keeps only the current path. The others keep every state.
    pub fn keeps_path_only(self) -> bool {
        !matches!(self, Algorithm::Bfs | Algorithm::Dfs | Algorithm::Ucs | Algorithm::Greedy | Algorithm::AStar)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The text is the name of no [`Algorithm`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UnknownAlgorithm;

impl FromStr for Algorithm {
    type Err = UnknownAlgorithm;

    fn from_str(name: &str) -> Result<Algorithm, UnknownAlgorithm> {
        let is_named = |algorithm: &Algorithm| algorithm.name() == name || algorithm.alias() == Some(name);
        Algorithm::ALL.into_iter().find(is_named).ok_or(UnknownAlgorithm)
    }
}
