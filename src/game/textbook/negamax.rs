//! Negamax: each player takes the largest worth, as that player sees it.

use super::Observer;
use super::tree::{Line, Node, Searched, Tree};
use crate::game::{Game, Worth};

/// The worth of the current position to the player to move. The sign changes only when the turn does.
pub(super) fn negamax<G: Game, O: Observer>(tree: &mut Tree<G, O>) -> Searched {
    let mover = tree.turn();
    let mut children = match tree.visit(mover, None)? {
        Node::Leaf(leaf) => return Ok(leaf),
        Node::Inner(children) => children,
    };
    let mut best = Line::worth(-Worth::INFINITY);
    for child in &mut children {
        let line = tree.after(child, |tree| if tree.turn() == mover { negamax(tree) } else { Ok(-negamax(tree)?) })?;
        if line.worth > best.worth {
            best = tree.prefer(line);
        }
    }
    tree.conclude(children, best)
}
