//! A search step by step, as the table or the tree that a student would write out.

mod game;
pub mod json;
mod lists;
mod path;
pub(super) mod words;

use super::drawing::Drawing;
use super::names::{Names, Scheme};
use super::style;
use super::table::Table;
use super::text::{PAGE_WIDTH, amount, counted, indented, pad_right, width};
use crate::analysis::trace::{Arrival, GameTrace, NodeId, SearchEvent, SearchTrace, Tree};
use crate::search::{Amount, Fate};
use std::collections::BTreeSet;

/// The table of a puzzle's search.
pub fn search(trace: &SearchTrace) -> String {
    let tree = Named::new(&trace.tree);
    let table = if trace.algorithm.keeps_path_only() { path::table(trace, &tree) } else { lists::table(trace, &tree) };
    let mentioned = |event: &SearchEvent| match *event {
        SearchEvent::Open(ref open) => open.first.clone(),
        SearchEvent::Generated(node) if !matches!(trace.arrivals[node].fate, Fate::Kept | Fate::Duplicate) => {
            vec![node]
        }
        SearchEvent::Taken(node) | SearchEvent::Solution(node) => vec![node],
        _ => Vec::new(),
    };
    framed(words::conventions(trace), table.lines(), &tree, trace.steps().count())
        + &key(&tree, trace.events.iter().flat_map(mentioned))
}

/// The tree of a game's search.
pub fn game(trace: &GameTrace) -> String {
    let tree = Named::new(&trace.tree);
    let visits = (0..trace.positions.len()).filter_map(|node| trace.visit(node)).count();
    framed(words::game_conventions(trace), game::lines(trace, &tree), &tree, visits)
        + &key(&tree, 0..trace.positions.len())
}

/// A tree with the names of its states.
pub(super) struct Named<'a> {
    pub tree: &'a Tree,
    pub names: Names,
}

impl<'a> Named<'a> {
    pub fn new(tree: &'a Tree) -> Named<'a> {
        Named { tree, names: Names::of(tree.states.iter()) }
    }

    pub fn name(&self, node: NodeId) -> &str {
        &self.names.each[self.tree.nodes[node].state]
    }

    /// `conventions`, and how to read the names if that is not plain to see.
    pub fn explained(&self, conventions: String) -> String {
        match &self.names.scheme {
            Scheme::Variables(variables) => format!("{conventions} A state is named by the value of `{variables}`."),
            _ => conventions,
        }
    }

    /// The move that leads to `node`.
    pub fn label(&self, node: NodeId) -> String {
        super::text::clipped(&self.tree.nodes[node].label, 40)
    }
}

fn framed(conventions: String, body: Vec<String>, named: &Named, steps: usize) -> String {
    let introduction = named.explained(conventions);
    let mut text = indented(wrapped(introduction.split(' '), " ", PAGE_WIDTH).iter().map(style::dim), 0) + "\n";
    text += &(indented(body, 0) + "\n");
    if named.tree.is_cut {
        let notice = style::doubtful(format!("The trace ends after {}.", counted(steps, "step")));
        text += &format!("{notice} `--trace-limit N` sets how many are shown.\n\n");
    }
    text
}

/// If names are mere numbers, the state of each of `nodes` under its name, side by side as far as the page allows.
fn key(named: &Named, nodes: impl Iterator<Item = NodeId>) -> String {
    if named.names.scheme != Scheme::Numbered {
        return String::new();
    }
    let Named { tree, names } = named;
    let states: BTreeSet<usize> = nodes.map(|node| tree.nodes[node].state).collect();
    let drawn =
        |state: usize| [vec![style::bold(&names.each[state])], Drawing::of(&tree.states[state]).lines()].concat();
    let drawings: Vec<Vec<String>> = states.into_iter().map(drawn).collect();
    let room = drawings.iter().flatten().map(|line| width(line)).max().unwrap_or(0) + 4;
    let band = |band: &[Vec<String>]| {
        let line = |row| band.iter().map(|lines| pad_right(lines.get(row).map_or("", String::as_str), room)).collect();
        let lines: Vec<String> = (0..band.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect();
        indented(lines, 2) + "\n"
    };
    drawings.chunks((PAGE_WIDTH / room).max(1)).map(band).collect()
}

/// `items` on as few lines of `columns` as will hold them.
fn wrapped(items: impl IntoIterator<Item = impl AsRef<str>>, separator: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        let item = item.as_ref();
        match lines.last_mut() {
            Some(line) if width(line) + separator.len() + width(item) < columns => *line += &[separator, item].concat(),
            Some(line) => {
                *line += separator.trim_end();
                lines.push(item.to_owned());
            }
            None => lines.push(item.to_owned()),
        }
    }
    lines
}

/// A table of steps: some columns, those of `g`, `h` and `f` that the algorithm has, and a last one for remarks.
struct StepTable {
    table: Table,
    scores: usize,
}

impl StepTable {
    fn new(trace: &SearchTrace, subject: &str, remarks: &str) -> StepTable {
        let scores = trace.arrivals.first().map_or(1, |start| scores(start).count());
        let header = ["Step", subject].into_iter().chain(["g", "h", "f"].into_iter().take(scores)).chain([remarks]);
        StepTable { table: Table::new(header), scores }
    }

    /// The first remark stands beside the other cells, and the rest below it.
    fn add(&mut self, step: Option<usize>, subject: String, arrival: Option<&Arrival>, remarks: Vec<String>) {
        let mut row = vec![step.map(|step| step.to_string()).unwrap_or_default(), subject];
        row.extend(arrival.into_iter().flat_map(scores).map(amount));
        for remark in if remarks.is_empty() { vec![String::new()] } else { remarks } {
            row.resize(2 + self.scores, String::new());
            row.push(remark);
            self.table.rows.push(std::mem::take(&mut row));
        }
    }
}

fn scores(arrival: &Arrival) -> impl Iterator<Item = Amount> + use<> {
    [Some(arrival.g), arrival.h, arrival.f].into_iter().flatten()
}
