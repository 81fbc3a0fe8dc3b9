//! The right answers for a small network, by brute force.

use super::network::Network;
use puzzle::search::{Move, Options};

#[derive(Debug, Clone)]
pub struct Route {
    pub vertices: Vec<usize>,
    pub moves: Vec<Move>,
    pub cost: u64,
}

impl Route {
    pub fn end(&self) -> usize {
        self.vertices[self.moves.len()]
    }

    pub fn is_within(&self, options: &Options) -> bool {
        options.depth_limit.is_none_or(|limit| self.moves.len() as u64 <= limit)
            && options.cost_limit.is_none_or(|limit| self.cost as f64 <= limit.to_f64())
    }
}

/// Every cycle-free path from `from` that does not go on past a vertex where it `stops`, in depth-first order.
pub fn routes(network: &Network, from: usize, stops: impl Fn(usize) -> bool) -> Vec<Route> {
    let (mut found, mut pending) = (Vec::new(), vec![Route { vertices: vec![from], moves: Vec::new(), cost: 0 }]);
    while let Some(route) = pending.pop() {
        for (place, &(to, cost)) in network.edges[route.end()].iter().enumerate().rev() {
            if !stops(route.end()) && !route.vertices.contains(&to) {
                let vertices = [&route.vertices[..], &[to]].concat();
                let moves = [&route.moves[..], &[Move(place as u32)]].concat();
                pending.push(Route { vertices, moves, cost: route.cost + cost });
            }
        }
        found.push(route);
    }
    found
}

pub fn solutions(network: &Network, from: usize) -> Vec<Route> {
    let is_goal = |vertex: usize| network.goals[vertex];
    routes(network, from, is_goal).into_iter().filter(|route| is_goal(route.end())).collect()
}

pub fn remaining_cost(network: &Network, from: usize) -> Option<u64> {
    solutions(network, from).iter().map(|route| route.cost).min()
}

/// For each vertex, the fewest moves from the start.
pub fn distances(network: &Network) -> Vec<Option<usize>> {
    let routes = routes(network, 0, |_| false);
    let to = |vertex| routes.iter().filter(|route| route.end() == vertex).map(|route| route.moves.len()).min();
    (0..network.edges.len()).map(to).collect()
}

pub fn sequences(network: &Network, from: usize, length: u64) -> u64 {
    if length == 0 { 1 } else { network.edges[from].iter().map(|edge| sequences(network, edge.0, length - 1)).sum() }
}
