//! Sliding tiles on a square board. Tile `n` belongs on square `n`, and 0 is the gap.

use pathfinding::prelude::{astar, bfs_reach, idastar};

pub fn states<const SIDE: usize>(rows: [[u8; SIDE]; SIDE]) -> usize {
    bfs_reach(Board::new(rows), |board| board.successors()).count()
}

pub fn by_astar<const SIDE: usize>(rows: [[u8; SIDE]; SIDE]) -> u32 {
    let found = astar(&Board::new(rows), |board| board.steps(), Board::manhattan, Board::is_solved);
    found.expect("the board can be solved").1
}

pub fn by_idastar<const SIDE: usize>(rows: [[u8; SIDE]; SIDE]) -> u32 {
    let found = idastar(&Board::new(rows), |board| board.steps(), Board::manhattan, Board::is_solved);
    found.expect("the board can be solved").1
}

/// Four bits for the tile on each square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board<const SIDE: usize>(u64);

impl<const SIDE: usize> Board<SIDE> {
    fn new(rows: [[u8; SIDE]; SIDE]) -> Self {
        Self(rows.as_flattened().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)))
    }

    fn tile(self, square: usize) -> usize {
        (self.0 >> (4 * square) & 15) as usize
    }

    fn successors(self) -> impl Iterator<Item = Self> {
        let gap = (0..SIDE * SIDE).find(|&square| self.tile(square) == 0).expect("there is a gap");
        let (row, column) = (gap / SIDE, gap % SIDE);
        let neighbours = [
            (row > 0).then(|| gap - SIDE),
            (column > 0).then(|| gap - 1),
            (column + 1 < SIDE).then_some(gap + 1),
            (row + 1 < SIDE).then_some(gap + SIDE),
        ];
        neighbours.into_iter().flatten().map(move |from| {
            let tile = self.tile(from) as u64;
            Self(self.0 ^ tile << (4 * from) ^ tile << (4 * gap))
        })
    }

    fn steps(self) -> impl Iterator<Item = (Self, u32)> {
        self.successors().map(|board| (board, 1))
    }

    fn manhattan(&self) -> u32 {
        let distance = |square| Self::DISTANCE[square][self.tile(square)];
        (0..SIDE * SIDE).map(distance).map(u32::from).sum()
    }

    fn is_solved(&self) -> bool {
        (0..SIDE * SIDE).all(|square| self.tile(square) == square)
    }

    /// By square and tile, how far the tile is from home; 0 for the gap.
    const DISTANCE: [[u8; 16]; 16] = {
        let mut table = [[0; 16]; 16];
        let mut entry = 0;
        while entry < 16 * 16 {
            let (square, tile) = (entry / 16, entry % 16);
            if tile != 0 {
                table[square][tile] =
                    ((square / SIDE).abs_diff(tile / SIDE) + (square % SIDE).abs_diff(tile % SIDE)) as u8;
            }
            entry += 1;
        }
        table
    };
}
