//! A game tree in the order of its search, with the windows and the cuts.

use super::{Named, words};
use crate::analysis::trace::{GameEvent, GameTrace, NodeId};
use crate::render::style;

/// Deeper levels are numbered, and indented no further.
const MAX_INDENT: usize = 24;

pub(super) fn lines(trace: &GameTrace, named: &Named) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let depth = |node: NodeId| trace.tree.nodes[node].depth;
    let heading = |node| match depth(node) {
        0 => style::bold(named.name(node)),
        depth if named.label(node) == named.name(node) => margin(depth, "├─ ") + &style::bold(named.name(node)),
        depth => format!("{}{} → {}", margin(depth, "├─ "), named.label(node), style::bold(named.name(node))),
    };
    for &event in &trace.events {
        match event {
            GameEvent::Enter(node, _) if trace.leaf(node).is_some() => lines.push(heading(node)),
            GameEvent::Enter(node, visit) => {
                let window = visit.window.map(|window| format!("  {}", words::window(window))).unwrap_or_default();
                lines.push(format!("{}  {} to move{window}", heading(node), trace.players[visit.turn.index()]));
            }
            GameEvent::Leave(node, worth) => match (trace.leaf(node), lines.last_mut()) {
                (Some(leaf), Some(line)) => *line += &format!("  {}: {}", words::leaf(leaf), style::bold(worth)),
                _ => lines.push(format!("{}value {}", margin(depth(node) + 1, "└─ "), style::bold(worth))),
            },
            GameEvent::Narrow(node, window) => {
                let closed = if window.alpha >= window.beta { ", so α ≥ β" } else { "" };
                lines.push(format!("{}now {}{closed}", margin(depth(node) + 1, "│  "), words::window(window)));
            }
            GameEvent::Cut(node) => lines.push(format!("{}  {}", heading(node), style::bad("cut off"))),
            GameEvent::Improve(..) => {}
        }
    }
    lines
}

fn margin(depth: usize, joint: &str) -> String {
    let level = if depth > MAX_INDENT { format!("[{depth}] ") } else { String::new() };
    style::dim("│  ".repeat(depth.min(MAX_INDENT) - 1) + joint + &level)
}
