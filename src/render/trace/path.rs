//! The table of an algorithm that keeps only a path.

use super::{Named, StepTable, words};
use crate::analysis::trace::{NodeId, SearchEvent, SearchTrace};
use crate::render::style;
use crate::render::table::Table;
use crate::render::text::{number, width};
use crate::search::Fate;

const PATH_COLUMNS: usize = 52;
const ARROW: &str = " → ";

pub(super) fn table(trace: &SearchTrace, named: &Named) -> Table {
    let mut rows = StepTable::new(trace, "Move", "Path");
    let mut steps = 0;
    for event in &trace.events {
        let mut remark = |remark| rows.add(None, String::new(), None, vec![remark]);
        match *event {
            SearchEvent::Iteration(bound) => remark(style::bold(words::iteration(trace.algorithm, bound))),
            SearchEvent::Solution(node) => remark(style::good(format!("✓ {} is a goal", named.name(node)))),
            SearchEvent::Backtracked(node, why) => {
                remark(style::dim(format!("← back from {}: {}", named.name(node), words::retreat(why))));
            }
            SearchEvent::Taken(node) => {
                steps += 1;
                rows.add(Some(steps), named.label(node), Some(&trace.arrivals[node]), vec![path(named, node)]);
            }
            SearchEvent::Generated(node) if trace.arrivals[node].fate != Fate::Kept => {
                let arrival = &trace.arrivals[node];
                let remark = style::dim(format!("× {} {}", named.name(node), words::fate(arrival.fate)));
                rows.add(None, style::dim(named.label(node)), Some(arrival), vec![remark]);
            }
            SearchEvent::Generated(_) | SearchEvent::Open(_) => {}
        }
    }
    rows.table
}

/// As many of the last states as there is room for.
fn path(named: &Named, end: NodeId) -> String {
    let mut text = style::bold(named.name(end));
    for node in named.tree.ancestry(end).skip(1) {
        let before = named.tree.nodes[node].depth + 1;
        if before > 1 && width(&text) + width(ARROW) + width(named.name(node)) > PATH_COLUMNS {
            return format!("({} more){ARROW}{text}", number(before));
        }
        text = [named.name(node), ARROW, &text].concat();
    }
    text
}
