//! Counts the move sequences of Reversi, playing the last move too. The board is an array with a rim.

const WIDTH: usize = 10;
const DIRECTIONS: [isize; 8] = [-11, -10, -9, -1, 1, 9, 10, 11];

/// 1 and -1 are the players' discs. The rim stays empty.
type Board = [i8; WIDTH * WIDTH];

pub fn perft(depth: u32) -> usize {
    let mut board = [0; WIDTH * WIDTH];
    (board[44], board[45], board[54], board[55]) = (-1, 1, 1, -1);
    sequences(&board, 1, depth)
}

fn sequences(board: &Board, player: i8, depth: u32) -> usize {
    if depth == 0 {
        return 1;
    }
    let (mut count, mut has_moved) = (0, false);
    for square in squares() {
        if let Some(after) = placed(board, player, square) {
            count += sequences(&after, -player, depth - 1);
            has_moved = true;
        }
    }
    let must_pass = !has_moved && squares().any(|square| placed(board, -player, square).is_some());
    if must_pass { sequences(board, -player, depth - 1) } else { count }
}

fn squares() -> impl Iterator<Item = usize> {
    (1..WIDTH - 1).flat_map(|row| row * WIDTH + 1..(row + 1) * WIDTH - 1)
}

/// The board after a move, if the move is legal.
fn placed(board: &Board, player: i8, square: usize) -> Option<Board> {
    if board[square] != 0 {
        return None;
    }
    let mut after = None;
    for direction in DIRECTIONS {
        let along = |steps: isize| square.wrapping_add_signed(steps * direction);
        let mut end = 1;
        while board[along(end)] == -player {
            end += 1;
        }
        if end > 1 && board[along(end)] == player {
            let after = after.get_or_insert(*board);
            (0..end).for_each(|steps| after[along(steps)] = player);
        }
    }
    after
}
