//! An audit for people to read.

use super::{name, operator_name, proved};
use crate::analysis::audit::{Appraisal, Audit, IdleRequire, Inconsistency, Overestimate, Space};
use crate::analysis::{Halt, quoted};
use crate::compile::Program;
use crate::limits::Limit;
use crate::render::table::Table;
use crate::render::text::{amount, clipped, counted, duration, indented, listed, number};
use crate::render::{blockage, halt, route, style};
use std::time::Duration;

const MAX_REQUIRES_LISTED: usize = 40;
const LEGEND: [&str; 2] = [
    "informed: the estimate as a share of the true remaining cost, on average",
    "exact: in how many states it is that cost",
];

pub fn text(program: &Program, audit: &Audit, time: Duration) -> Result<String, Halt> {
    let mut paragraphs = vec![extent(audit)];
    paragraphs.extend((!audit.heuristics.is_empty()).then(|| summary(program, audit)));
    paragraphs.extend(Some(rankings(program, audit)).filter(|text| !text.is_empty()));
    for (position, appraisal) in audit.heuristics.iter().enumerate() {
        paragraphs.extend(counterexample(program, audit, name(program, position), appraisal)?);
    }
    paragraphs.extend(audit.space.as_ref().map(|space| dead_ends(program, space)).transpose()?);
    if let Some(operators) = &audit.operators {
        paragraphs.extend(blockage::paragraphs(program, &operators.blockages, "never applies"));
        paragraphs.extend((!operators.idle_requires.is_empty()).then(|| idle(program, &operators.idle_requires)));
    }
    paragraphs.extend((audit.limit == Some(Limit::Nodes)).then(|| "  `--max-nodes N` looks at N states.\n".to_owned()));
    paragraphs.push(format!("{} {}\n", verdict(program, audit), style::dim(format!("({})", duration(time)))));
    Ok(paragraphs.join("\n"))
}

fn extent(audit: &Audit) -> String {
    let (states, goals) = (counted(audit.states, "state"), counted(audit.goals, "goal"));
    match &audit.space {
        Some(Space { least_cost: Some(cost), .. }) => {
            format!("  {states} can be reached, with {goals}. The least cost is {}.\n", amount(*cost))
        }
        Some(_) => format!("  {states} can be reached, with no goal.\n"),
        None => format!("  Only the {states} nearest to the start were looked at, with {goals}.\n"),
    }
}

fn summary(program: &Program, audit: &Audit) -> String {
    let mut table = Table::new(["heuristic", "admissible", "consistent", "at start", "informed", "exact"]);
    let answer = |is_refuted| match proved(audit, is_refuted) {
        Some(true) => style::good("yes"),
        Some(false) => style::bad("no"),
        None => style::doubtful("unknown"),
    };
    for (position, appraisal) in audit.heuristics.iter().enumerate() {
        let shares = appraisal.informedness.map(|it| [it.mean_ratio, it.exact_share]);
        let head = [
            name(program, position).to_owned(),
            answer(appraisal.overestimate.is_some()),
            answer(appraisal.inconsistency.is_some()),
            amount(appraisal.at_start),
        ];
        let percentages = shares.into_iter().flatten().map(|share| format!("{:.1}%", 100.0 * share));
        table.rows.push(head.into_iter().chain(percentages).collect());
    }
    table.header.truncate(table.rows[0].len());
    let legend = LEGEND.iter().filter(|_| audit.heuristics[0].informedness.is_some()).map(style::dim);
    indented(table.lines().into_iter().chain(legend), 2)
}

fn rankings(program: &Program, audit: &Audit) -> String {
    let names = |positions: &mut dyn Iterator<Item = &usize>| {
        let names: Vec<_> = positions.map(|&at| format!("`{}`", name(program, at))).collect();
        (!names.is_empty()).then(|| listed(&names, "and"))
    };
    let lines = audit.heuristics.iter().enumerate().flat_map(|(at, appraisal)| {
        let name = name(program, at);
        let dominated = names(&mut appraisal.dominates.iter());
        let equal = names(&mut appraisal.equals.iter().filter(|_| appraisal.equals[0] > at));
        [
            dominated.map(|others| format!("`{name}` dominates {others}: it is never lower, and sometimes higher.")),
            equal.map(|others| format!("`{name}` equals {others} in every state.")),
        ]
    });
    indented(lines.flatten(), 2)
}

fn counterexample(program: &Program, audit: &Audit, name: &str, appraisal: &Appraisal) -> Result<Option<String>, Halt> {
    if let Some(Overestimate { path, estimate, rest }) = &appraisal.overestimate {
        let (at_least, at_most) = if audit.space.is_some() { ("", "") } else { ("at least ", "at most ") };
        let (states, place) = (counted(appraisal.overestimates, "state"), route::distance(path));
        let truth = match rest.length() {
            0 => "this is a goal, so the true remaining cost is 0.\n".to_owned(),
            _ => format!(
                "the true remaining cost is {at_most}{}, by {}:\n\n{}",
                amount(rest.cost()),
                counted(rest.length(), "move"),
                route::moves(program, rest)?
            ),
        };
        return Ok(Some(format!(
            "  `{name}` overestimates in {at_least}{states}.\n  The smallest case is {place}:\n\n{}\n  It estimates {}, but {truth}",
            route::text(program, path)?,
            amount(*estimate),
        )));
    }
    let Some(Inconsistency::Drop { path, cost, before, after }) = &appraisal.inconsistency else { return Ok(None) };
    let [cost, before, after] = [*cost, *before, *after].map(amount);
    Ok(Some(format!(
        "  `{name}` is not consistent. The last of these moves costs {cost}, but lowers it from {before} to {after}:\n\n{}",
        route::text(program, path)?
    )))
}

fn dead_ends(program: &Program, space: &Space) -> Result<String, Halt> {
    Ok(match &space.nearest_dead_end {
        None => "  There is no dead end: a goal can be reached from every state.\n".to_owned(),
        Some(_) if space.least_cost.is_none() => "  Every state is a dead end; `puzzle solve` says why.\n".to_owned(),
        Some(path) => format!(
            "  Dead ends, from which no goal can be reached: {}, {} with no move at all.\n  The first is {}:\n\n{}",
            counted(space.dead_ends, "state"),
            number(space.stuck),
            route::distance(path),
            route::text(program, path)?
        ),
    })
}

fn idle(program: &Program, requires: &[IdleRequire]) -> String {
    let row = |idle: &IdleRequire| {
        let (sources, span) = (program.sources(), idle.require.span);
        let place = format!("{}:{}", sources.file(span.file).name, sources.position(span).line);
        let name = idle.require.name.as_ref().map(|name| format!("\"{name}\": ")).unwrap_or_default();
        let condition = clipped(&(name + &quoted(sources, span)), 100);
        vec![style::dim(clipped(&place, 100)), operator_name(program, idle).to_owned(), condition]
    };
    let table = Table { header: Vec::new(), rows: requires.iter().take(MAX_REQUIRES_LISTED).map(row).collect() };
    let rest = (requires.len() > MAX_REQUIRES_LISTED).then(|| "… (--json lists them all)".to_owned());
    let statement = match requires.len() {
        1 => "This `require` never decides anything. Without it".to_owned(),
        count => format!("These {} `require`s never decide anything. Without them all", number(count)),
    };
    format!("  {statement}, every state has the same moves:\n\n{}", indented(table.lines().into_iter().chain(rest), 4))
}

fn verdict(program: &Program, audit: &Audit) -> String {
    let positions = (0..audit.heuristics.len()).filter(|&at| audit.heuristics[at].overestimate.is_some());
    let failed: Vec<_> = positions.map(|at| format!("`{}`", name(program, at))).collect();
    match (audit.limit, failed.len()) {
        (_, 1) => format!("{} {} is not admissible.", style::bad("Failed:"), failed[0]),
        (_, 2..) => format!("{} {} are not admissible.", style::bad("Failed:"), listed(&failed, "and")),
        (Some(limit), 0) => {
            let unseen = if audit.space.is_some() { "the operators were tested" } else { "every state was seen" };
            format!("{} {} before {unseen}.", style::doubtful("Undecided:"), halt::limit_reached(limit))
        }
        (None, 0) if audit.heuristics.is_empty() => format!("{} the file has no heuristic.", style::good("Audited:")),
        (None, 0) if audit.goals == 0 => format!("{} with no goal, nothing can overestimate.", style::good("Passed:")),
        (None, 0) => format!("{} no heuristic overestimates in any reachable state.", style::good("Passed:")),
    }
}
