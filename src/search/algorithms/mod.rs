//! The algorithms, one a file. Each reports what it finds to the [`Search`].

mod astar;
mod backtrack;
mod best_first;
mod bfs;
mod branch_and_bound;
mod dfs;
mod dls;
mod greedy;
mod idastar;
mod iddfs;
mod ucs;

use super::run::Search;
use super::{Algorithm, Observer, Problem, SolutionKind, Stop, Width};

pub fn run<P: Problem, O: Observer>(algorithm: Algorithm, search: &mut Search<'_, P, O>) -> Result<(), Stop> {
    if algorithm.keeps_path_only() && search.options.solution == SolutionKind::State {
        search.solutions.count_states_once(search.problem.width().words(), search.meter.limits);
    }
    match algorithm {
        Algorithm::Backtrack => backtrack::backtrack(search),
        Algorithm::BranchAndBound => branch_and_bound::branch_and_bound(search),
        Algorithm::Bfs => bfs::bfs(search),
        Algorithm::Dfs => dfs::dfs(search),
        Algorithm::Dls => dls::dls(search),
        Algorithm::Iddfs => iddfs::iddfs(search),
        Algorithm::Ucs => ucs::ucs(search),
        Algorithm::Greedy => greedy::greedy(search),
        Algorithm::AStar => astar::astar(search),
        Algorithm::IdaStar => idastar::idastar(search),
    }
}
