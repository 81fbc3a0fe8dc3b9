//! Minimax: the first player takes the largest worth among the moves, and the second the smallest.

use super::Observer;
use super::tree::{Line, Node, Searched, Tree};
use crate::game::{Game, Player, Worth};

/// The worth of the current position to the first player. Whose turn it is comes from the position, not from the ply,
/// since a player may move twice.
pub(super) fn minimax<G: Game, O: Observer>(tree: &mut Tree<G, O>) -> Searched {
    let mut children = match tree.visit(Player::First, None)? {
        Node::Leaf(leaf) => return Ok(leaf),
        Node::Inner(children) => children,
    };
    let maximising = tree.turn() == Player::First;
    let mut best = Line::worth(if maximising { -Worth::INFINITY } else { Worth::INFINITY });
    for child in &mut children {
        let line = tree.after(child, minimax)?;
        if if maximising { line.worth > best.worth } else { line.worth < best.worth } {
            best = tree.prefer(line);
        }
    }
    tree.conclude(children, best)
}
