//! Connect Four written by hand, so that a count of positions depends on the search alone.

use puzzle::game::{Game, Payoff, Player};
use puzzle::search::{Fault, Fixed, Move, Problem, Successors};

/// Bit 0 of a state is the turn. Then each square has a bit for either player, column by column from the bottom, with
/// an empty square on top of each column so that no line runs over into the next.
#[derive(Debug, Clone)]
pub struct ConnectFour {
    pub columns: u32,
    pub rows: u32,
}

const FIRST_PLAYERS_BITS: u64 = 0xAAAA_AAAA_AAAA_AAAA;

impl Problem for ConnectFour {
    type Cost = u64;
    type Width = Fixed<1>;

    fn width(&self) -> Fixed<1> {
        Fixed
    }

    fn start(&self) -> Vec<u64> {
        vec![0]
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<u64>) -> Result<(), Fault> {
        if self.is_goal(state)? {
            return Ok(());
        }
        for column in 0..self.columns {
            let bottom = 1 + 2 * column * (self.rows + 1);
            let height = (state[0] >> bottom & ((1 << (2 * self.rows)) - 1)).count_ones();
            if height < self.rows {
                out.push(Move(column), 1, &[state[0] ^ 1 | (1 + (state[0] & 1)) << (bottom + 2 * height)]);
            }
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Ok(self.outcome(state)?.is_some())
    }
}

impl Game for ConnectFour {
    fn payoff(&self) -> Payoff {
        Payoff::WinOrLose
    }

    fn turn(&self, state: &[u64]) -> Player {
        if state[0] & 1 == 0 { Player::First } else { Player::Second }
    }

    fn outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        let discs = state[0] & !1;
        let mut ends_of_fours = 0;
        for step in [1, self.rows, self.rows + 1, self.rows + 2] {
            let pairs = discs & discs >> (2 * step);
            ends_of_fours |= pairs & pairs >> (4 * step);
        }
        Ok(match ends_of_fours {
            0 => (discs.count_ones() == self.columns * self.rows).then_some(0.0),
            _ => Some(if ends_of_fours & FIRST_PLAYERS_BITS != 0 { 1.0 } else { -1.0 }),
        })
    }
}
