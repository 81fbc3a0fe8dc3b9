//! The table of an algorithm with open and closed lists.

use super::{Named, StepTable, words, wrapped};
use crate::analysis::trace::{NodeId, SearchEvent, SearchTrace};
use crate::render::style;
use crate::render::table::Table;
use crate::render::text::number;
use crate::search::Fate;

const LIST_COLUMNS: usize = 48;
const CLOSED_STATES_SHOWN: usize = 24;

pub(super) fn table(trace: &SearchTrace, named: &Named) -> Table {
    let mut rows = StepTable::new(trace, "Taken", "Afterwards");
    let mut lists = Lists { trace, named, closed: Vec::new() };
    rows.add(None, String::new(), None, lists.after(trace.opening()));
    for (step, position) in trace.steps().zip(1..) {
        lists.closed.push(step.node);
        let name = style::bold(named.name(step.node));
        rows.add(Some(position), name, Some(&trace.arrivals[step.node]), lists.after(step.events));
    }
    rows.table
}

struct Lists<'a> {
    trace: &'a SearchTrace,
    named: &'a Named<'a>,
    closed: Vec<NodeId>,
}

impl Lists<'_> {
    fn after(&mut self, events: &[SearchEvent]) -> Vec<String> {
        let Lists { trace, named, .. } = *self;
        let mut lines = Vec::new();
        for event in events {
            match *event {
                SearchEvent::Generated(node) => {
                    let fate = trace.arrivals[node].fate;
                    if fate == Fate::Reopened {
                        self.closed.retain(|&closed| trace.tree.nodes[closed].state != trace.tree.nodes[node].state);
                    }
                    if !matches!(fate, Fate::Kept | Fate::Duplicate) {
                        lines.push(format!("{} {}", named.name(node), words::fate(fate)));
                    }
                }
                SearchEvent::Solution(node) => lines.push(style::good(format!("{} is a goal", named.name(node)))),
                SearchEvent::Open(ref open) => {
                    let entry = |&node: &NodeId| {
                        format!("{} {}", named.name(node), words::rank(trace, &trace.arrivals[node])).trim_end().into()
                    };
                    let rest = Some(open.count - open.first.len()).filter(|&rest| rest > 0);
                    let rest = rest.map(|rest| format!("and {} more", number(rest)));
                    lines.extend(list("open", open.first.iter().map(entry).chain(rest).collect()));
                    lines.extend(list("closed", self.closed_names()));
                }
                _ => {}
            }
        }
        lines
    }

    fn closed_names(&self) -> Vec<String> {
        let (earlier, latest) = self.closed.split_at(self.closed.len().saturating_sub(CLOSED_STATES_SHOWN));
        let earlier = (!earlier.is_empty()).then(|| format!("{} earlier", number(earlier.len())));
        earlier.into_iter().chain(latest.iter().map(|&node| self.named.name(node).to_owned())).collect()
    }
}

fn list(heading: &str, entries: Vec<String>) -> Vec<String> {
    let lines = if entries.is_empty() { vec!["(empty)".to_owned()] } else { wrapped(entries, ", ", LIST_COLUMNS) };
    let headings = std::iter::once(heading).chain(std::iter::repeat(""));
    headings.zip(lines).map(|(heading, line)| style::dim(format!("{heading:8}")) + &line).collect()
}
