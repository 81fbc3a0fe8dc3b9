//! Alpha-beta in negamax form: the window is negated and turned round whenever the turn changes.

use super::tree::{Line, Node, Searched, Tree};
use super::{Observer, Window};
use crate::game::{Game, Worth};

/// The worth of the current position to the player to move if it lies between `alpha` and `beta`. Otherwise a bound on
/// the same side of the window as the worth.
pub(super) fn negamax_alphabeta<G: Game, O: Observer>(
    tree: &mut Tree<G, O>,
    mut alpha: Worth,
    beta: Worth,
) -> Searched {
    let mover = tree.turn();
    let mut children = match tree.visit(mover, Some(Window { alpha, beta }))? {
        Node::Leaf(leaf) => return Ok(leaf),
        Node::Inner(children) => children,
    };
    let mut best = Line::worth(-Worth::INFINITY);
    for child in &mut children {
        let line = tree.after(child, |tree| match tree.turn() == mover {
            true => negamax_alphabeta(tree, alpha, beta),
            false => Ok(-negamax_alphabeta(tree, -beta, -alpha)?),
        })?;
        if line.worth > best.worth {
            best = tree.prefer(line);
        }
        if best.worth > alpha {
            alpha = best.worth;
            tree.narrow(alpha, beta);
        }
        if alpha >= beta {
            break;
        }
    }
    tree.conclude(children, best)
}
