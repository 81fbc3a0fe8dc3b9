//! A trace as JSON.

use super::Named;
use crate::analysis::trace::{GameTrace, NodeId, SearchEvent, SearchTrace, Step};
use crate::game::Worth;
use crate::game::textbook::Leaf;
use crate::render::json::{self, List, amount, merged};
use crate::search::{Fate, Retreat};
use serde_json::{Value as Json, json};

pub struct Steps {
    pub list: List,
    pub is_complete: bool,
}

/// A step for each node that is taken off the open list, or put on the path.
pub fn search(trace: &SearchTrace) -> Steps {
    let named = Named::new(&trace.tree);
    let list = trace.steps().map(|step| search_step(trace, &named, step)).collect();
    Steps { list, is_complete: !trace.tree.is_cut }
}

/// A step for each position that is visited.
pub fn game(trace: &GameTrace) -> Steps {
    let (named, nodes) = (Named::new(&trace.tree), &trace.tree.nodes);
    let mut cuts = vec![Vec::new(); nodes.len()];
    for (node, branch) in nodes.iter().enumerate() {
        if let (None, Some(parent)) = (trace.visit(node), branch.parent) {
            cuts[parent].push(&branch.label);
        }
    }
    let step = |node: NodeId| {
        let visit = trace.visit(node)?;
        let mut step = place(&named, node);
        step["turn"] = json!(*trace.players[visit.turn.index()]);
        if let Some(window) = visit.window {
            (step["alpha"], step["beta"]) = (worth(window.alpha), worth(window.beta));
        }
        step["value"] = visit.worth.map_or(Json::Null, worth);
        step["leaf"] = json!(visit.leaf.map(|leaf| if leaf == Leaf::End { "end" } else { "evaluation" }));
        if !cuts[node].is_empty() {
            step["cut"] = json!(cuts[node]);
        }
        Some(step)
    };
    Steps { list: (0..nodes.len()).filter_map(step).collect(), is_complete: !trace.tree.is_cut }
}

fn search_step(trace: &SearchTrace, named: &Named, step: Step) -> Json {
    let scored = |node: NodeId| {
        let arrival = trace.arrivals[node];
        let scores = [("g", Some(arrival.g)), ("h", arrival.h), ("f", arrival.f)];
        let scores = scores.into_iter().filter_map(|(key, score)| Some((key, amount(score?))));
        Json::from_iter([("name", json!(named.name(node)))].into_iter().chain(scores))
    };
    let mut object = merged(place(named, step.node), scored(step.node));
    if let Some(bound) = step.bound {
        object["bound"] = amount(bound);
    }
    for event in step.events {
        match *event {
            SearchEvent::Generated(node) if trace.tree.nodes[node].parent.is_some() => {
                let how = json!({"move": trace.tree.nodes[node].label, "fate": fate(trace.arrivals[node].fate)});
                append(&mut object["generated"], merged(scored(node), how));
            }
            SearchEvent::Solution(node) => object["goal"] = json!(named.name(node)),
            SearchEvent::Backtracked(node, why) => {
                append(&mut object["backtracks"], json!({"name": named.name(node), "reason": retreat(why)}));
            }
            SearchEvent::Open(ref open) => {
                object["open"] = open.first.iter().copied().map(scored).collect();
                object["open_count"] = json!(open.count);
            }
            _ => {}
        }
    }
    object
}

fn place(named: &Named, node: NodeId) -> Json {
    let branch = &named.tree.nodes[node];
    json!({
        "state": json::state(&named.tree.snapshot(node).variables),
        "name": named.name(node),
        "move": branch.parent.map(|_| &branch.label),
        "depth": branch.depth,
    })
}

fn append(list: &mut Json, item: Json) {
    match list {
        Json::Array(items) => items.push(item),
        _ => *list = Json::from(vec![item]),
    }
}

/// A win and an evaluation of 1 differ, and JSON has no infinity, so these are words.
fn worth(worth: Worth) -> Json {
    match worth.value() {
        _ if worth.is_decisive() => json!(worth.to_string()),
        value if value.is_infinite() => json!(if value > 0.0 { "inf" } else { "-inf" }),
        value if value == value as i64 as f64 => json!(value as i64),
        value => json!(value),
    }
}

fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Kept => "kept",
        Fate::Improved => "improved",
        Fate::Reopened => "reopened",
        Fate::Duplicate => "duplicate",
        Fate::OnPath => "on-path",
        Fate::BeyondDepthLimit => "beyond-depth-limit",
        Fate::BeyondCostLimit => "beyond-cost-limit",
        Fate::BeyondIteration => "beyond-bound",
        Fate::NoBetter => "no-better",
    }
}

fn retreat(retreat: Retreat) -> &'static str {
    match retreat {
        Retreat::DeadEnd => "dead-end",
        Retreat::Exhausted => "exhausted",
        Retreat::DepthLimit => "depth-limit",
        Retreat::Goal => "goal",
    }
}
