//! Rush Hour. A state has three bits for how far along its lane each car stands.

use pathfinding::prelude::{bfs, bfs_reach};

const SIDE: usize = 6;

pub struct RushHour {
    /// The red car comes first.
    cars: Vec<Car>,
    start: u64,
}

struct Car {
    /// For each place in its lane, a bit for each square that it covers there.
    covers: Vec<u64>,
}

impl RushHour {
    /// Reads a board row by row: `A` is the red car, and `o` an empty square.
    pub fn new(board: &str) -> Self {
        let mut puzzle = Self { cars: Vec::new(), start: 0 };
        for letter in 'A'..='Z' {
            let squares: Vec<usize> = board.match_indices(letter).map(|(square, _)| square).collect();
            let [head, second, ..] = squares[..] else { continue };
            let stride = second - head;
            let place = head / stride % SIDE;
            let at_edge = squares.iter().map(|square| 1 << (square - place * stride)).sum::<u64>();
            puzzle.start |= (place as u64) << (3 * puzzle.cars.len());
            puzzle.cars.push(Car { covers: (0..=SIDE - squares.len()).map(|to| at_edge << (to * stride)).collect() });
        }
        puzzle
    }

    pub fn states(&self) -> usize {
        bfs_reach(self.start, |&state| self.successors(state)).count()
    }

    pub fn fewest_slides(&self) -> usize {
        let exit = self.cars[0].covers.len() - 1;
        let path = bfs(&self.start, |&state| self.successors(state), |&state| place(state, 0) == exit);
        path.expect("the board can be solved").len() - 1
    }

    fn successors(&self, state: u64) -> Vec<u64> {
        let taken: u64 = self.cars.iter().enumerate().map(|(index, car)| car.covers[place(state, index)]).sum();
        let mut successors = Vec::with_capacity(32);
        for (index, car) in self.cars.iter().enumerate() {
            let from = place(state, index);
            let is_free = |to: &usize| car.covers[*to] & (taken ^ car.covers[from]) == 0;
            let moved = |to: usize| state ^ ((from ^ to) as u64) << (3 * index);
            successors.extend((0..from).rev().take_while(is_free).map(moved));
            successors.extend((from + 1..car.covers.len()).take_while(is_free).map(moved));
        }
        successors
    }
}

fn place(state: u64, car: usize) -> usize {
    (state >> (3 * car) & 7) as usize
}
