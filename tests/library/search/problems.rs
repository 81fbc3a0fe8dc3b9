//! Puzzles whose figures are published.

use puzzle::search::{Fault, Fixed, Move, Problem, Successors};

/// Two bits for each disc's peg. A move costs the disc's size, and the goal is the whole tower on any peg but the first.
#[derive(Clone)]
pub struct Hanoi {
    pub discs: u64,
    pub pegs: u64,
}

impl Hanoi {
    fn pegs_of(&self, state: u64) -> impl Iterator<Item = u64> {
        (0..self.discs).map(move |disc| state >> (2 * disc) & 3)
    }
}

impl Problem for Hanoi {
    type Cost = u64;
    type Width = Fixed<1>;

    fn width(&self) -> Fixed<1> {
        Fixed
    }

    fn state_bits(&self) -> usize {
        2 * self.discs as usize
    }

    fn start(&self) -> Vec<u64> {
        vec![0]
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<u64>) -> Result<(), Fault> {
        let mut has_smaller = [false; 4];
        for (disc, from) in (0..).zip(self.pegs_of(state[0])) {
            if !std::mem::replace(&mut has_smaller[from as usize], true) {
                for to in (0..self.pegs).filter(|&to| !has_smaller[to as usize]) {
                    out.push(Move((4 * disc + to) as u32), disc + 1, &[state[0] ^ (from ^ to) << (2 * disc)]);
                }
            }
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Ok(state[0] != 0 && self.pegs_of(state[0]).all(|peg| peg == state[0] & 3))
    }
}

/// Sliding tiles in rows of three, four bits a square, with the Manhattan distance. The goal has the tiles in order.
#[derive(Clone)]
pub struct Tiles {
    pub start: &'static str,
    /// The moves of states with these last four squares are a fault.
    pub poisoned: Option<u64>,
}

impl Tiles {
    pub fn new(start: &'static str) -> Tiles {
        Tiles { start, poisoned: None }
    }

    fn squares(&self, state: u64) -> impl Iterator<Item = (usize, usize)> {
        (0..self.start.len()).map(move |square| (square, (state >> (4 * square) & 15) as usize))
    }
}

impl Problem for Tiles {
    type Cost = u64;
    type Width = Fixed<1>;

    fn width(&self) -> Fixed<1> {
        Fixed
    }

    fn start(&self) -> Vec<u64> {
        vec![self.start.bytes().rev().fold(0, |state, digit| state << 4 | u64::from(digit - b'0'))]
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<u64>) -> Result<(), Fault> {
        let (blank, _) = self.squares(state[0]).find(|&(_, tile)| tile == 0).ok_or(Fault)?;
        if self.poisoned == Some(state[0] >> 20) {
            return Err(Fault);
        }
        let is_open = [blank >= 3, blank % 3 > 0, blank % 3 < 2, blank + 3 < self.start.len()];
        for (direction, step) in [-3, -1, 1, 3].into_iter().enumerate().filter(|&(direction, _)| is_open[direction]) {
            let to = blank.wrapping_add_signed(step);
            let tile = state[0] >> (4 * to) & 15;
            out.push(Move(direction as u32), 1, &[state[0] ^ tile << (4 * to) ^ tile << (4 * blank)]);
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Ok(self.squares(state[0]).all(|(square, tile)| square == tile))
    }

    fn estimate(&mut self, state: &[u64]) -> Result<u64, Fault> {
        let distance = |(at, home): (usize, usize)| (at / 3).abs_diff(home / 3) + (at % 3).abs_diff(home % 3);
        Ok(self.squares(state[0]).filter(|&(_, tile)| tile != 0).map(distance).sum::<usize>() as u64)
    }

    fn uniform_cost(&self) -> Option<u64> {
        Some(1)
    }
}

/// The whole numbers from 0, each leading to its half and to the next. `on_expand` is told of each expansion.
#[derive(Clone)]
pub struct Numbers {
    pub goal: Option<u64>,
    pub on_expand: fn(u64),
}

impl Problem for Numbers {
    type Cost = u64;
    type Width = Fixed<1>;

    fn width(&self) -> Fixed<1> {
        Fixed
    }

    fn start(&self) -> Vec<u64> {
        vec![0]
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<u64>) -> Result<(), Fault> {
        (self.on_expand)(state[0]);
        out.push(Move(0), 1, &[state[0] / 2]);
        out.push(Move(1), 1, &[state[0] + 1]);
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Ok(Some(state[0]) == self.goal)
    }

    fn estimate(&mut self, state: &[u64]) -> Result<u64, Fault> {
        Ok(self.goal.map_or(0, |goal| goal.saturating_sub(state[0])))
    }
}
