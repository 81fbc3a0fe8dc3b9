//! The four algorithms of the textbooks, with nothing added, so that their counts of positions match a count by hand.
//!
//! Moves are tried in order, and the first of equally good ones is chosen. All wins are equal, however far off. The
//! window starts as (-∞, +∞), and a position is cut off as soon as α ≥ β.

mod alphabeta;
mod minimax;
mod negamax;
mod negamax_alphabeta;
mod observer;
mod tree;

pub use observer::{Event, Leaf, Observer, Unobserved, Window};

use super::{Game, Verdict, Worth};
use crate::search::{Control, Path, Stop};
use tree::Tree;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Algorithm {
    Minimax,
    Negamax,
    AlphaBeta,
    NegamaxAlphaBeta,
}

/// What a textbook algorithm is asked to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request {
    pub algorithm: Algorithm,
    /// How many moves to look ahead; `None` is to the end.
    pub depth: Option<usize>,
    /// Also value every first move, each by a search of its own that is neither counted nor observed.
    pub every_move: bool,
}

/// Why a textbook algorithm has no answer.
#[derive(Debug, Clone, PartialEq)]
pub enum Halt {
    Stopped(Stop),
    /// Without a depth it would go round for ever: `path` ends in the position that it had after `since` moves.
    Cycle {
        path: Path,
        since: usize,
    },
}

/// Searches from `root`, and tells `observer` of every step.
pub fn solve<G: Game>(
    game: &mut G,
    root: &[u64],
    request: Request,
    control: &Control,
    observer: &mut impl Observer,
) -> Result<Verdict, Halt> {
    let algorithm = request.algorithm;
    let mut verdict = Tree::new(game, root, request.depth, control, observer).verdict(|tree| algorithm.run(tree))?;
    if request.every_move && verdict.best_move().is_some() {
        let mut unobserved = Unobserved;
        let tree = Tree::new(game, root, request.depth, control, &mut unobserved);
        verdict.first_moves = tree.first_moves(|tree| algorithm.run(tree))?;
    }
    Ok(verdict)
}

impl Algorithm {
    pub const ALL: [Algorithm; 4] =
        [Algorithm::Minimax, Algorithm::Negamax, Algorithm::AlphaBeta, Algorithm::NegamaxAlphaBeta];

    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Minimax => "minimax",
            Algorithm::Negamax => "negamax",
            Algorithm::AlphaBeta => "alphabeta",
            Algorithm::NegamaxAlphaBeta => "negamax-alphabeta",
        }
    }

    /// Whether its worths and windows are those of the player to move, and not of the first player.
    pub fn is_negamax(self) -> bool {
        matches!(self, Algorithm::Negamax | Algorithm::NegamaxAlphaBeta)
    }

    /// Searches below the tree's current position. The worth is the first player's.
    fn run<G: Game, O: Observer>(self, tree: &mut Tree<G, O>) -> tree::Searched {
        let (turn, infinity) = (tree.turn(), Worth::INFINITY);
        Ok(match self {
            Algorithm::Minimax => minimax::minimax(tree)?,
            Algorithm::Negamax => negamax::negamax(tree)?.for_player(turn),
            Algorithm::AlphaBeta => alphabeta::alphabeta(tree, -infinity, infinity)?,
            Algorithm::NegamaxAlphaBeta => {
                negamax_alphabeta::negamax_alphabeta(tree, -infinity, infinity)?.for_player(turn)
            }
        })
    }
}
