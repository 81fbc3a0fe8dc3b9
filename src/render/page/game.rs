//! The frames of a game's search.

use super::Replay;
use super::replay::{Frame, Mark, Status};
use crate::analysis::trace::{GameEvent, GameTrace, NodeId};
use crate::game::Worth;
use crate::game::textbook::Window;
use crate::render::trace::{Named, words};

impl Replay {
    /// A frame for each position that is entered, for each value that comes back, and for each cut.
    pub fn of_game(trace: &GameTrace) -> Replay {
        let standings = vec![Standing::default(); trace.positions.len()];
        let mut script = Script { trace, named: Named::new(&trace.tree), standings, frames: Vec::new() };
        trace.events.iter().for_each(|&event| script.add(event));
        let mut replay = Replay::new(script.named, words::game_conventions(trace), false, script.frames);
        if !matches!(trace.events.last(), Some(GameEvent::Leave(0, _))) {
            replay
                .notice
                .get_or_insert("This search ends unfinished, at a limit, a fault or a position that comes again.");
        }
        replay
    }
}

struct Script<'a> {
    trace: &'a GameTrace,
    named: Named<'a>,
    standings: Vec<Standing>,
    frames: Vec<Frame>,
}

/// What is known of a position so far.
#[derive(Clone, Copy, Default)]
struct Standing {
    window: Option<Window>,
    best: Option<Worth>,
}

impl Script<'_> {
    fn add(&mut self, event: GameEvent) {
        match event {
            GameEvent::Enter(node, _) if self.trace.leaf(node).is_some() => {}
            GameEvent::Enter(node, visit) => {
                self.standings[node].window = visit.window;
                let mover = &self.trace.players[visit.turn.index()];
                self.begin(node, format!("{}: {mover} is to move.", self.place(node)), self.unfinished(node));
            }
            GameEvent::Improve(node, worth) => {
                self.standings[node].best = Some(worth);
                self.begin(node, format!("The best so far is {worth}."), self.unfinished(node));
            }
            GameEvent::Narrow(node, window) => {
                self.standings[node].window = Some(window);
                self.extend(&format!(" Now {}.", words::window(window)), self.unfinished(node));
            }
            GameEvent::Cut(node) => {
                let mark = Mark { node, status: Status::Cut, notes: vec!["cut off".to_owned()] };
                match self.frames.last().and_then(|frame| frame.marks.last()) {
                    Some(Mark { status: Status::Cut, .. }) => self.extend("", mark),
                    _ => {
                        let parent = self.trace.tree.nodes[node].parent.unwrap_or(node);
                        self.begin(parent, "α ≥ β, so the remaining moves are cut off.".to_owned(), mark);
                    }
                }
            }
            GameEvent::Leave(node, worth) => {
                let how = self.trace.leaf(node).map(|leaf| format!("{}, ", words::leaf(leaf))).unwrap_or_default();
                let notes =
                    [format!("value: {worth}")].into_iter().chain(self.standings[node].window.map(words::window));
                let mark = Mark { node, status: Status::Closed, notes: notes.collect() };
                self.begin(node, format!("{}: {how}value {worth}.", self.place(node)), mark);
            }
        }
    }

    fn place(&self, node: NodeId) -> String {
        let parent = self.trace.tree.nodes[node].parent;
        parent.map_or("At the root".to_owned(), |_| format!("After {}", self.named.label(node)))
    }

    fn unfinished(&self, node: NodeId) -> Mark {
        let Standing { window, best } = self.standings[node];
        let notes = best.map(|worth| format!("best: {worth}")).into_iter().chain(window.map(words::window));
        Mark { node, status: Status::Active, notes: notes.collect() }
    }

    fn begin(&mut self, focus: NodeId, caption: String, mark: Mark) {
        self.frames.push(Frame { caption, focus, marks: vec![mark], ..Frame::default() });
    }

    fn extend(&mut self, caption: &str, mark: Mark) {
        if let Some(frame) = self.frames.last_mut() {
            frame.caption += caption;
            frame.marks.push(mark);
        }
    }
}
