//! The result of solving a puzzle.

use super::drawing::brief;
use super::path::{self, Detail};
use super::text::{amount, clipped, counted, indented};
use super::{halt, json, statistics, style};
use crate::analysis::{Finding, Halt, Status, labels};
use crate::compile::Program;
use crate::search::{Bound, Flaw, Guarantee, Path, SolutionKind, Wanted};
use crate::source::Diagnostic;
use serde_json::{Value as Json, json};

/// `solve`'s keys. Those of the solution are `null` if there is none.
pub fn json(program: &Program, finding: &Finding) -> Result<Json, Halt> {
    let mut head = json!({
        "status": status_name(finding.status),
        "algorithm": finding.algorithm.name(),
        "heuristic": heuristic_name(program, finding),
        "guarantee": finding.guarantee.name(),
    });
    match finding.status {
        Status::Limit(limit) => head["limit"] = json!(halt::limit_name(limit)),
        Status::Cut(bound) => head["limit"] = json!(bound_name(bound)),
        Status::Solved | Status::Unsolvable => {}
    }
    if finding.wanted != Wanted::First {
        head["count"] = json!(finding.count);
    }
    if let Some(flaw) = flaw(program, finding) {
        head["warnings"] = json!(super::diagnostic::json(program.sources(), &[flaw]));
    }
    let solution = match &finding.solution {
        Some(path) => solution_json(program, path)?,
        None => json!({"length": null, "cost": null, "moves": null, "state": null}),
    };
    Ok(json::merged(json::merged(head, solution), statistics::json(finding.statistics, finding.time)))
}

pub fn solution_json(program: &Program, path: &Path) -> Result<Json, Halt> {
    let mut object = json!({"length": path.length(), "cost": json::amount(path.cost())});
    object["moves"] = Json::from(labels(program, path)?);
    object["state"] = json::state(&program.variables(path.last()));
    Ok(object)
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Unsolvable => "unsolvable",
        Status::Cut(_) | Status::Limit(_) => "limit",
    }
}

/// The goal state, or the moves with their states, and a blank line.
pub fn solution(program: &Program, path: &Path, kind: SolutionKind, detail: Detail) -> Result<String, Halt> {
    let lines = match (kind, detail) {
        (SolutionKind::State, Detail::Abridged) => path::state(program, path, path.length())?,
        _ => path::lines(program, path, detail)?,
    };
    Ok(indented(lines, 2) + "\n")
}

/// One of many solutions: its goal state, or its moves on one line.
pub fn listed_solution(
    program: &Program,
    path: &Path,
    position: u64,
    kind: SolutionKind,
    detail: Detail,
) -> Result<String, Halt> {
    let heading = style::bold(format!("Solution {position}"));
    Ok(match (kind, detail) {
        (SolutionKind::Path, Detail::Abridged) => {
            let moves =
                if path.length() == 0 { "the start is a goal".into() } else { labels(program, path)?.join(", ") };
            format!("{heading} ({}): {}\n", size(path), clipped(&moves, usize::MAX))
        }
        _ => format!("{heading}\n{}", solution(program, path, kind, detail)?),
    })
}

/// `7 moves, cost 11`; the cost only if it is not the number of moves.
pub fn size(path: &Path) -> String {
    let moves = counted(path.length(), "move");
    if path.cost().to_f64() == path.length() as f64 { moves } else { format!("{moves}, cost {}", amount(path.cost())) }
}

/// A sentence on what was found and what is guaranteed.
pub fn verdict(program: &Program, finding: &Finding) -> String {
    let undecided = style::doubtful("Undecided:");
    let solutions = counted(finding.count, "solution");
    match (finding.status, finding.wanted, &finding.solution) {
        (Status::Solved, Wanted::First, Some(path)) => {
            format!("{} in {}.{}", style::good("Solved"), size(path), promise(program, finding))
        }
        (Status::Solved, ..) => style::good(solutions + "."),
        (Status::Unsolvable, ..) => format!("{} no goal can be reached from the start.", style::bad("Unsolvable:")),
        (Status::Cut(Bound::EstimatedCost), ..) => {
            format!("{undecided} the heuristic puts every solution beyond the cost limit.")
        }
        (Status::Cut(bound), ..) => {
            format!(
                "{undecided} there is no solution within the {} limit, but may be one beyond it.",
                bound_name(bound)
            )
        }
        (Status::Limit(limit), Wanted::First, None) => format!("{undecided} {}.", halt::limit_reached(limit)),
        (Status::Limit(limit), Wanted::First, Some(path)) => {
            format!("{undecided} {}. The best solution so far has {}.", halt::limit_reached(limit), size(path))
        }
        (Status::Limit(limit), ..) => format!("{undecided} {} after {solutions}.", halt::limit_reached(limit)),
    }
}

/// The line of statistics: `astar with manhattan: 1,024 expanded, 3,070 generated, 2.1 ms`.
pub fn effort(program: &Program, finding: &Finding) -> String {
    let guide = heuristic_name(program, finding).map(|name| format!(" with {name}")).unwrap_or_default();
    style::dim(format!("{}{guide}: {}", finding.algorithm, statistics::text(finding.statistics, finding.time)))
}

/// A warning, if the search saw its heuristic go wrong.
pub fn flaw(program: &Program, finding: &Finding) -> Option<Diagnostic> {
    let name = &program.module().heuristics[finding.heuristic?].name;
    let state = |state: &[u64]| {
        let variables = program.variables(state);
        let each: Vec<_> =
            variables.iter().map(|each| format!("{} = {}", each.name, brief(&each.value, 100))).collect();
        clipped(&each.join(", "), 200)
    };
    let (statement, remark) = match finding.flaw.as_ref()? {
        Flaw::Inconsistent { from, by, cost, before, after, .. } => {
            let label = program.label(from, *by).map_or("a move".to_owned(), |label| format!("`{label}`"));
            let [cost, before, after] = [*cost, *before, *after].map(amount);
            let statement = format!("is inconsistent: {label} costs {cost}, but lowers it from {before} to {after}");
            (statement, format!("it is {before} where {}", state(from)))
        }
        Flaw::NonZeroAtGoal { state: goal, estimate } => {
            let estimate = amount(*estimate);
            (format!("overestimates: it is {estimate} at a goal"), format!("it is {estimate} where {}", state(goal)))
        }
        Flaw::Misleading { misled } => {
            let statement = format!("overestimates: it led to a solution of cost {}", amount(*misled));
            (statement, "a search without it found a cheaper one".to_owned())
        }
    };
    let warning = Diagnostic::warning(name.span, format!("the heuristic `{}` {statement}", name.text));
    Some(warning.label(name.span, remark).help("`puzzle audit` tests it in every reachable state"))
}

fn promise(program: &Program, finding: &Finding) -> String {
    let better = if has_costs(program) { "cheaper" } else { "shorter" };
    match (finding.guarantee, finding.kind) {
        (_, SolutionKind::State) => String::new(),
        (Guarantee::Cheapest, _) => format!(" No solution is {better}."),
        (Guarantee::Shortest, _) if has_costs(program) => " No solution is shorter, but one may be cheaper.".to_owned(),
        (Guarantee::Shortest, _) => " No solution is shorter.".to_owned(),
        (Guarantee::CheapestIfAdmissible, _) => {
            let name = heuristic_name(program, finding).map_or("the heuristic".to_owned(), |name| format!("`{name}`"));
            format!(" No solution is {better}, provided that {name} never overestimates.")
        }
        (Guarantee::None, _) => format!(" There may be a {better} solution."),
    }
}

fn has_costs(program: &Program) -> bool {
    let mut statements = program.module().operators.iter().flat_map(|operator| &operator.stages).flatten();
    statements.any(|statement| matches!(statement, crate::check::tree::Statement::Cost(_)))
}

/// The one that guided the search whose answer is given: not one that misled an earlier search.
fn heuristic_name<'a>(program: &'a Program, finding: &Finding) -> Option<&'a str> {
    let heuristic = finding.heuristic.filter(|_| finding.algorithm.uses_heuristic())?;
    Some(&program.module().heuristics[heuristic].name.text)
}

fn bound_name(bound: Bound) -> &'static str {
    match bound {
        Bound::Depth => "depth",
        Bound::Cost | Bound::EstimatedCost => "cost",
    }
}
