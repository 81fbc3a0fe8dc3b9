//! The Towers of Hanoi on four pegs. A state has two bits for the peg of each disc.

use pathfinding::prelude::bfs_reach;

const PEGS: usize = 4;

pub fn states(discs: u32) -> usize {
    bfs_reach(0, |&state| successors(state, discs)).count()
}

fn successors(state: u32, discs: u32) -> Vec<u32> {
    // An empty peg has `discs` on top, which is larger than any disc.
    let mut top = [discs; PEGS];
    for disc in (0..discs).rev() {
        top[(state >> (2 * disc) & 3) as usize] = disc;
    }
    let mut successors = Vec::with_capacity(6);
    for from in 0..PEGS {
        for to in (0..PEGS).filter(|&to| top[from] < top[to]) {
            successors.push(state ^ ((from ^ to) as u32) << (2 * top[from]));
        }
    }
    successors
}
