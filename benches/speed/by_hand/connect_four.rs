//! Connect Four on 5 × 5 by alpha-beta with a transposition table, trying the middle columns first.

use rustc_hash::FxHashMap;

const ROWS: usize = 5;
const COLUMNS: usize = 5;
const MIDDLE_FIRST: [usize; COLUMNS] = [2, 1, 3, 0, 4];

/// 1, 0 or -1 for the first player.
pub fn value() -> i8 {
    Search::default().negamax(1, -1, 1)
}

#[derive(Default)]
struct Search {
    /// 1 and -1 are the players' discs.
    board: [[i8; ROWS]; COLUMNS],
    heights: [usize; COLUMNS],
    /// The board again, at two bits a square.
    key: u64,
    known: FxHashMap<u64, Bounds>,
}

#[derive(Clone, Copy)]
struct Bounds {
    lower: i8,
    upper: i8,
}

impl Search {
    fn negamax(&mut self, player: i8, alpha: i8, beta: i8) -> i8 {
        if self.heights == [ROWS; COLUMNS] {
            return 0;
        }
        let mut bounds = self.known.get(&self.key).copied().unwrap_or(Bounds { lower: -1, upper: 1 });
        let (alpha, beta) = (alpha.max(bounds.lower), beta.min(bounds.upper));
        if alpha >= beta {
            return if bounds.lower >= beta { bounds.lower } else { bounds.upper };
        }

        let mut best = -1;
        for column in MIDDLE_FIRST {
            if best < beta && self.heights[column] < ROWS {
                best = best.max(self.value_of_drop(column, player, alpha.max(best), beta));
            }
        }
        if best > alpha {
            bounds.lower = best;
        }
        if best < beta {
            bounds.upper = best;
        }
        self.known.insert(self.key, bounds);
        best
    }

    fn value_of_drop(&mut self, column: usize, player: i8, alpha: i8, beta: i8) -> i8 {
        let row = self.heights[column];
        if self.makes_four(column, row, player) {
            return 1;
        }
        let disc = if player == 1 { 1 } else { 2 } << (2 * (column * ROWS + row));
        (self.board[column][row], self.heights[column], self.key) = (player, row + 1, self.key ^ disc);
        let value = -self.negamax(-player, -beta, -alpha);
        (self.board[column][row], self.heights[column], self.key) = (0, row, self.key ^ disc);
        value
    }

    fn makes_four(&self, column: usize, row: usize, player: i8) -> bool {
        let run = |right: isize, up: isize| {
            let disc = |step| {
                self.board.get(column.wrapping_add_signed(step * right))?.get(row.wrapping_add_signed(step * up))
            };
            (1..4).take_while(|&step| disc(step) == Some(&player)).count()
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(right, up)| run(right, up) + run(-right, -up) >= 3)
    }
}
