//! Alpha-beta: minimax that skips the moves which cannot change the result.

use super::tree::{Line, Node, Searched, Tree};
use super::{Observer, Window};
use crate::game::{Game, Player, Worth};

/// The worth of the current position to the first player if it lies between `alpha`, which that player is already sure
/// of, and `beta`, which the second is. Otherwise a bound on the same side of the window as the worth.
pub(super) fn alphabeta<G: Game, O: Observer>(tree: &mut Tree<G, O>, mut alpha: Worth, mut beta: Worth) -> Searched {
    let mut children = match tree.visit(Player::First, Some(Window { alpha, beta }))? {
        Node::Leaf(leaf) => return Ok(leaf),
        Node::Inner(children) => children,
    };
    let maximising = tree.turn() == Player::First;
    let mut best = Line::worth(if maximising { -Worth::INFINITY } else { Worth::INFINITY });
    for child in &mut children {
        let line = tree.after(child, |tree| alphabeta(tree, alpha, beta))?;
        if if maximising { line.worth > best.worth } else { line.worth < best.worth } {
            best = tree.prefer(line);
        }
        if maximising && best.worth > alpha {
            alpha = best.worth;
            tree.narrow(alpha, beta);
        }
        if !maximising && best.worth < beta {
            beta = best.worth;
            tree.narrow(alpha, beta);
        }
        if alpha >= beta {
            break;
        }
    }
    tree.conclude(children, best)
}
