//! The steps of a textbook algorithm in a game.

use super::tree::Grower;
use super::{NodeId, Quota, Tree};
use crate::analysis::games::solve_by_textbook;
use crate::analysis::{Halt, Walk, player_name};
use crate::game::textbook::{self, Algorithm, Event, Leaf, Window};
use crate::game::{Player, Worth};
use crate::search::Control;
use std::sync::Arc;

/// Records the search from where `walk` stands. A limit, a fault or a cycle ends the record, and is left for the search
/// for the answer to report.
pub fn trace_game(
    walk: &Walk,
    request: textbook::Request,
    evaluation: Option<usize>,
    quota: Quota,
    control: &Control,
) -> Result<GameTrace, Halt> {
    let grower = Grower::new(walk.program(), quota.nodes);
    let control = grower.control(control);
    let mut recorder =
        Recorder { grower, positions: Vec::new(), events: Vec::new(), current: None, steps_left: quota.steps };
    let request = textbook::Request { every_move: false, ..request };
    let mut observer = |event: Event| {
        let event = recorder.translate(event);
        recorder.events.extend(event);
    };
    solve_by_textbook(walk, request, evaluation, &control, &mut observer).ok();
    let Recorder { grower, positions, events, .. } = recorder;
    let tree = grower.finish().map_err(|halt| halt.after(walk.labels()))?;
    let players = [Player::First, Player::Second].map(|player| player_name(walk.program().module(), player).clone());
    Ok(GameTrace { algorithm: request.algorithm, players, tree, positions, events })
}

#[derive(Debug)]
pub struct GameTrace {
    pub algorithm: Algorithm,
    pub players: [Arc<str>; 2],
    pub tree: Tree,
    /// For each node of the tree.
    pub positions: Vec<Position>,
    pub events: Vec<GameEvent>,
}

#[derive(Debug, Clone, Copy)]
pub enum Position {
    Visited(Visit),
    CutOff,
}

#[derive(Debug, Clone, Copy)]
pub struct Visit {
    pub turn: Player,
    /// As it was on entering.
    pub window: Option<Window>,
    /// `None` if the record ends before the visit does.
    pub worth: Option<Worth>,
    pub leaf: Option<Leaf>,
}

/// As [`Event`], with the node that it is about.
#[derive(Debug, Clone, Copy)]
pub enum GameEvent {
    Enter(NodeId, Visit),
    Improve(NodeId, Worth),
    Narrow(NodeId, Window),
    Cut(NodeId),
    Leave(NodeId, Worth),
}

impl GameTrace {
    pub fn leaf(&self, node: NodeId) -> Option<Leaf> {
        self.visit(node)?.leaf
    }

    /// The visit of a node, as it ended.
    pub fn visit(&self, node: NodeId) -> Option<Visit> {
        if let Position::Visited(visit) = self.positions[node] { Some(visit) } else { None }
    }
}

struct Recorder<'a> {
    grower: Grower<'a>,
    positions: Vec<Position>,
    events: Vec<GameEvent>,
    current: Option<NodeId>,
    steps_left: usize,
}

impl Recorder<'_> {
    fn translate(&mut self, event: Event) -> Option<GameEvent> {
        if self.grower.tree.is_cut || (self.steps_left == 0 && matches!(event, Event::Enter { .. })) {
            self.grower.cut();
            return None;
        }
        Some(match event {
            Event::Enter { state, by, turn, window, .. } => {
                let node = self.grower.add(state, self.current.zip(by))?;
                let visit = Visit { turn, window, worth: None, leaf: None };
                self.positions.push(Position::Visited(visit));
                (self.current, self.steps_left) = (Some(node), self.steps_left - 1);
                GameEvent::Enter(node, visit)
            }
            Event::Improve { worth, .. } => GameEvent::Improve(self.current?, worth),
            Event::Narrow(window) => GameEvent::Narrow(self.current?, window),
            Event::Cut { by, state } => {
                let node = self.grower.add(state, Some((self.current?, by)))?;
                self.positions.push(Position::CutOff);
                GameEvent::Cut(node)
            }
            Event::Leave { worth, leaf } => {
                let node = self.current?;
                if let Position::Visited(visit) = &mut self.positions[node] {
                    (visit.worth, visit.leaf) = (Some(worth), leaf);
                }
                self.current = self.grower.tree.nodes[node].parent;
                GameEvent::Leave(node, worth)
            }
        })
    }
}
