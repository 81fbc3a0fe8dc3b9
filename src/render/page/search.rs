//! The frames of a puzzle's search.

use super::Replay;
use super::replay::{Frame, Mark, Status};
use crate::analysis::trace::{NodeId, SearchEvent, SearchTrace};
use crate::render::text::counted;
use crate::render::trace::{Named, words};
use crate::search::{Fate, Retreat};

impl Replay {
    pub fn of_search(trace: &SearchTrace) -> Replay {
        let script = Script { trace, named: Named::new(&trace.tree) };
        let has_lists = !trace.algorithm.keeps_path_only();
        let frames = if has_lists { script.by_steps() } else { script.by_events() };
        Replay::new(script.named, words::conventions(trace), has_lists, frames)
    }
}

struct Script<'a> {
    trace: &'a SearchTrace,
    named: Named<'a>,
}

impl Script<'_> {
    /// A frame for each node that is taken, with all its successors.
    fn by_steps(&self) -> Vec<Frame> {
        let mut latest = vec![None; self.trace.tree.states.len()];
        let opening = Frame { caption: "The start is open.".to_owned(), ..Frame::default() };
        let mut frames = vec![self.with_sequel(opening, self.trace.opening(), &mut latest)];
        for step in self.trace.steps() {
            let generated = step.events.iter().filter(|event| matches!(event, SearchEvent::Generated(_))).count();
            let expansion = (generated > 0).then(|| format!(" and generate {}", counted(generated, "successor")));
            let caption = format!("Take {}{}.", self.named.name(step.node), expansion.unwrap_or_default());
            frames.push(self.with_sequel(self.frame(step.node, Status::Closed, caption), step.events, &mut latest));
        }
        frames
    }

    /// `latest` has the last node that was opened for each state.
    fn with_sequel(&self, mut frame: Frame, events: &[SearchEvent], latest: &mut [Option<NodeId>]) -> Frame {
        for event in events {
            match *event {
                SearchEvent::Generated(node) => match self.trace.arrivals[node].fate {
                    fate @ (Fate::Kept | Fate::Improved | Fate::Reopened) => {
                        frame.marks.push(self.mark(node, Status::Open));
                        let earlier = latest[self.trace.tree.nodes[node].state].replace(node);
                        if let Some(node) = earlier.filter(|_| fate != Fate::Kept) {
                            frame.marks.push(self.mark(node, Status::Discarded));
                            frame.caption += &format!(" {} {}.", self.named.name(node), words::fate(fate));
                        }
                    }
                    _ => frame.marks.push(self.mark(node, Status::Discarded)),
                },
                SearchEvent::Solution(node) => {
                    frame.marks.push(self.mark(node, Status::Goal));
                    frame.caption += &format!(" {} is a goal.", self.named.name(node));
                    frame.focus = node;
                }
                SearchEvent::Open(ref open) => (frame.open, frame.open_count) = (open.first.clone(), Some(open.count)),
                _ => {}
            }
        }
        frame
    }

    /// A frame for each move that is tried, and for each retreat.
    fn by_events(&self) -> Vec<Frame> {
        let (Script { trace, named }, mut iteration) = (self, String::new());
        let frame = |event: &SearchEvent| {
            Some(match *event {
                SearchEvent::Iteration(bound) => {
                    iteration = format!(" ({})", words::iteration(trace.algorithm, bound));
                    return None;
                }
                SearchEvent::Taken(node) if trace.tree.nodes[node].parent.is_none() => {
                    self.frame(node, Status::Active, format!("Start at {}{iteration}.", named.name(node)))
                }
                SearchEvent::Taken(node) => {
                    self.frame(node, Status::Active, format!("{} leads to {}.", named.label(node), named.name(node)))
                }
                SearchEvent::Generated(node) if trace.arrivals[node].fate != Fate::Kept => {
                    let (label, why) = (named.label(node), words::fate(trace.arrivals[node].fate));
                    self.frame(node, Status::Discarded, format!("Skip {label}: {} {why}.", named.name(node)))
                }
                SearchEvent::Solution(node) => {
                    self.frame(node, Status::Goal, format!("{} is a goal.", named.name(node)))
                }
                SearchEvent::Backtracked(node, why) => {
                    let status = if why == Retreat::Goal { Status::Goal } else { Status::Closed };
                    let caption = format!("Back from {}: {}.", named.name(node), words::retreat(why));
                    Frame { focus: trace.tree.nodes[node].parent.unwrap_or(node), ..self.frame(node, status, caption) }
                }
                SearchEvent::Generated(_) | SearchEvent::Open(_) => return None,
            })
        };
        trace.events.iter().filter_map(frame).collect()
    }

    fn frame(&self, focus: NodeId, status: Status, caption: String) -> Frame {
        Frame { caption, focus, marks: vec![self.mark(focus, status)], ..Frame::default() }
    }

    fn mark(&self, node: NodeId, status: Status) -> Mark {
        let rank = words::rank(self.trace, &self.trace.arrivals[node]);
        Mark { node, status, notes: Vec::from_iter((!rank.is_empty()).then_some(rank)) }
    }
}
