//! The game tree as the textbook algorithms see it. It keeps the books, so that they need not.

use super::{Event, Halt, Leaf, Observer, Window};
use crate::game::walk::{Break, Walk, with_stack};
use crate::game::{Assessment, FirstMove, Game, Player, Verdict, Worth};
use crate::search::{Control, Move};
use std::ops::{Neg, Range};

pub(super) struct Tree<'a, G: Game, O> {
    walk: Walk<'a, G>,
    depth: Option<usize>,
    observer: &'a mut O,
    /// The move into the current position.
    arrived_by: Option<Move>,
    has_evaluated: bool,
}

/// A worth, with the line of play that leads to it.
pub(super) struct Line {
    pub worth: Worth,
    /// Last move first, so that going up the tree is a push.
    moves: Vec<Move>,
}

pub(super) type Searched = Result<Line, Break>;

pub(super) enum Node {
    Leaf(Line),
    Inner(Children),
}

/// The moves of a position that are still to be searched.
pub(super) struct Children {
    first: usize,
    remaining: Range<usize>,
}

impl<'a, G: Game, O: Observer> Tree<'a, G, O> {
    pub fn new(game: &'a mut G, root: &[u64], depth: Option<usize>, control: &'a Control, observer: &'a mut O) -> Self {
        Tree { walk: Walk::new(game, root, control), depth, observer, arrived_by: None, has_evaluated: false }
    }

    pub fn turn(&self) -> Player {
        self.walk.turn()
    }

    /// Counts the current position, and gives its moves or, at a leaf, its worth to `viewer`.
    pub fn visit(&mut self, viewer: Player, window: Option<Window>) -> Result<Node, Break> {
        self.walk.count_position()?;
        let (ply, turn) = (self.walk.trail.ply(), self.turn());
        self.observer.observe(Event::Enter { state: self.walk.trail.last(), by: self.arrived_by, ply, turn, window });
        if self.depth.is_none() && self.walk.trail.repeated_ply().is_some() {
            return Err(Break::Repetition);
        }
        let (worth, leaf) = if self.depth != Some(ply) {
            let children = self.walk.expand()?;
            if !children.is_empty() {
                return Ok(Node::Inner(Children { first: children.start, remaining: children }));
            }
            (self.walk.final_outcome()?, Leaf::End)
        } else if let Some(outcome) = self.walk.outcome()? {
            (outcome, Leaf::End)
        } else {
            self.has_evaluated = true;
            (self.walk.evaluate()?, Leaf::Horizon)
        };
        let worth = worth.for_player(viewer);
        self.observer.observe(Event::Leave { worth, leaf: Some(leaf) });
        Ok(Node::Leaf(Line::worth(worth)))
    }

    /// Makes a move, searches the position after it, and takes the move back.
    pub fn after(&mut self, child: usize, search: impl FnOnce(&mut Self) -> Searched) -> Searched {
        let by = self.walk.children.moves()[child];
        self.arrived_by = Some(by);
        self.walk.enter(child);
        let mut line = with_stack(self.walk.trail.ply(), || search(self))?;
        self.walk.leave();
        line.moves.push(by);
        Ok(line)
    }

    /// Notes that `line` is the best so far.
    pub fn prefer(&mut self, line: Line) -> Line {
        if let Some(&by) = line.moves.last() {
            self.observer.observe(Event::Improve { by, worth: line.worth });
        }
        line
    }

    /// Notes that the window has changed.
    pub fn narrow(&mut self, alpha: Worth, beta: Worth) {
        self.observer.observe(Event::Narrow(Window { alpha, beta }));
    }

    /// Ends the visit of an inner position. The children that were not searched are cut off.
    pub fn conclude(&mut self, children: Children, best: Line) -> Searched {
        for child in children.remaining {
            self.observer.observe(Event::Cut { by: self.walk.children.moves()[child], state: self.walk.child(child) });
        }
        self.walk.children.truncate(children.first);
        self.observer.observe(Event::Leave { worth: best.worth, leaf: None });
        Ok(best)
    }

    /// Runs `algorithm` on the root.
    pub fn verdict(mut self, algorithm: impl Fn(&mut Self) -> Searched) -> Result<Verdict, Halt> {
        let line = algorithm(&mut self).map_err(|cause| self.halt(cause))?;
        for by in line.moves.iter().rev() {
            let mut children = self.walk.expand().map_err(|cause| self.halt(cause))?;
            if let Some(child) = children.find(|&child| self.walk.children.moves()[child] == *by) {
                self.walk.enter(child);
            }
            self.walk.children.clear();
        }
        self.walk.publish();
        Ok(Verdict {
            assessment: self.assess(&line),
            line: self.walk.trail.to_path(),
            is_endless: false,
            depth: self.depth,
            positions: self.walk.positions,
            first_moves: Vec::new(),
        })
    }

    /// Runs `algorithm` after each move of the root.
    pub fn first_moves(mut self, algorithm: impl Fn(&mut Self) -> Searched) -> Result<Vec<FirstMove>, Halt> {
        let children = self.walk.expand().map_err(|cause| self.halt(cause))?;
        let value = |child| {
            self.has_evaluated = false;
            let line = self.after(child, &algorithm).map_err(|cause| self.halt(cause))?;
            Ok(FirstMove { by: self.walk.children.moves()[child], assessment: self.assess(&line) })
        };
        children.map(value).collect()
    }

    fn assess(&self, line: &Line) -> Assessment {
        Assessment { worth: line.worth, is_exact: line.worth.is_decisive() || !self.has_evaluated }
    }

    fn halt(&self, cause: Break) -> Halt {
        let trail = &self.walk.trail;
        match self.walk.stop(cause) {
            Some(stop) => Halt::Stopped(stop),
            None => Halt::Cycle { path: trail.to_path(), since: trail.repeated_ply().unwrap_or_default() },
        }
    }
}

impl Line {
    pub fn worth(worth: Worth) -> Line {
        Line { worth, moves: Vec::new() }
    }

    pub fn for_player(self, player: Player) -> Line {
        Line { worth: self.worth.for_player(player), ..self }
    }
}

impl Neg for Line {
    type Output = Line;

    fn neg(self) -> Line {
        Line { worth: -self.worth, ..self }
    }
}

impl Iterator for Children {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.remaining.next()
    }
}
