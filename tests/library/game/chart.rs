//! A game given as a table of its positions, and its values by the definition.

use fastrand::Rng;
use puzzle::game::{Game, Payoff, Player, Worth};
use puzzle::search::{Fault, Move, Problem, Successors, Wide};

/// A state is the number of its position, in the last of its words. The game starts at 0.
#[derive(Debug, Clone)]
pub struct Chart {
    pub positions: Vec<Position>,
    payoff: Payoff,
    words: usize,
}

#[derive(Debug, Clone)]
pub struct Position {
    turn: Player,
    pub moves: Vec<usize>,
    /// The outcome if there are no moves, and else the evaluation.
    number: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cycles {
    Allowed,
    Never,
}

impl Chart {
    /// Either player may be to move anywhere, so turns repeat; moves are short, so lines are long and often meet.
    pub fn random(seed: u64, size: usize, cycles: Cycles) -> Chart {
        let mut random = Rng::with_seed(seed);
        let payoff = if random.bool() { Payoff::WinOrLose } else { Payoff::Score };
        let (words, rarity_of_ends) = (random.usize(1..=3), random.u8(3..12));
        let position = |at: usize| {
            let is_end = at + 1 == size || random.u8(..rarity_of_ends) == 0;
            let count = if is_end { 0 } else { random.usize(1..=3) };
            let target = |_| match cycles {
                Cycles::Allowed if random.u8(..4) == 0 => random.usize(at.saturating_sub(5)..=at),
                _ => random.usize(at + 1..size.min(at + 8)),
            };
            let moves = (0..count).map(target).collect();
            let is_result = is_end && payoff == Payoff::WinOrLose;
            let number = if is_result { f64::from(random.i8(-1..=1)) } else { f64::from(random.i8(-6..=6)) / 2.0 };
            Position { turn: if random.bool() { Player::First } else { Player::Second }, moves, number }
        };
        Chart { positions: (0..size).map(position).collect(), payoff, words }
    }

    pub fn state(&self, at: usize) -> Vec<u64> {
        let mut state = vec![7; self.words];
        state[self.words - 1] = at as u64;
        state
    }

    pub fn number_of(state: &[u64]) -> usize {
        state[state.len() - 1] as usize
    }

    /// The minimax worth of every position, `depth` moves deep. Without a depth it is the fixed point from 0, at which
    /// endless play is a draw: whatever can be forced takes fewer moves than there are positions.
    pub fn worths(&self, depth: Option<usize>) -> Vec<Worth> {
        let leaf = |position: &Position| match position.moves[..] {
            [] => Worth::of_outcome(position.number, self.payoff),
            _ => Worth::number(if depth.is_some() { position.number } else { 0.0 }),
        };
        let mut worths: Vec<Worth> = self.positions.iter().map(leaf).collect();
        for _ in 0..depth.unwrap_or(self.positions.len()) {
            let best = |position: &Position| {
                let options = position.moves.iter().map(|&to| worths[to].delayed(1));
                if position.turn == Player::First { options.max() } else { options.min() }.unwrap_or(leaf(position))
            };
            worths = self.positions.iter().map(best).collect();
        }
        worths
    }

    /// The size of the game tree below a position.
    pub fn tree_size(&self, at: usize, depth: usize) -> u64 {
        let moves = self.positions[at].moves.iter().filter(|_| depth > 0);
        1 + moves.map(|&to| self.tree_size(to, depth - 1)).sum::<u64>()
    }

    fn at(&self, state: &[u64]) -> &Position {
        &self.positions[Chart::number_of(state)]
    }
}

impl Problem for Chart {
    type Cost = u64;
    type Width = Wide;

    fn width(&self) -> Wide {
        Wide(self.words)
    }

    fn start(&self) -> Vec<u64> {
        self.state(0)
    }

    fn expand(&mut self, state: &[u64], out: &mut Successors<u64>) -> Result<(), Fault> {
        (0..).zip(&self.at(state).moves).for_each(|(by, &to)| out.push(Move(by), 1, &self.state(to)));
        Ok(())
    }

    fn is_goal(&mut self, state: &[u64]) -> Result<bool, Fault> {
        Ok(self.at(state).moves.is_empty())
    }
}

impl Game for Chart {
    fn payoff(&self) -> Payoff {
        self.payoff
    }

    fn turn(&self, state: &[u64]) -> Player {
        self.at(state).turn
    }

    fn outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        Ok(self.is_goal(state)?.then_some(self.at(state).number))
    }

    fn evaluate(&mut self, state: &[u64]) -> Result<f64, Fault> {
        Ok(self.at(state).number)
    }

    /// Some ends are not obvious, as with `stuck`.
    fn obvious_outcome(&mut self, state: &[u64]) -> Result<Option<f64>, Fault> {
        Ok(self.outcome(state)?.filter(|_| !Chart::number_of(state).is_multiple_of(3)))
    }
}
