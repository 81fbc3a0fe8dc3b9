//! Holds a submission's heuristic to a case's demands.

use super::{Demands, Objection, Subject};
use crate::analysis::audit::{self, Inconsistency, Overestimate};
use crate::analysis::{self, Halt, Request, shortened};
use crate::search::{Algorithm, Control, Options};
use crate::source::{Diagnostic, thousands};

/// The position of the heuristic of this name, or else of the first.
pub fn find(subject: &Subject, name: Option<&str>) -> Result<usize, Halt> {
    let mut heuristics = subject.program.module().heuristics.iter();
    heuristics.position(|heuristic| name.is_none_or(|name| *heuristic.name.text == *name)).ok_or_else(|| {
        let named = name.map(|name| format!(" named `{name}`")).unwrap_or_default();
        let help = format!("add `heuristic {} = …`, an estimate of the remaining cost", name.unwrap_or("estimate"));
        Halt::usage(format!("`{}` has no heuristic{named}", subject.name), help)
    })
}

pub fn objection(
    subject: &Subject,
    position: usize,
    demands: Demands,
    control: &Control,
) -> Result<Option<Objection>, Halt> {
    let name = &subject.program.module().heuristics[position].name;
    let object = |gist: &str, statement: String, path| {
        let reason = Diagnostic::error(name.span, format!("`{}` {statement}", name.text));
        let scene = Option::map(path, |path| subject.scene(&path)).transpose()?;
        Ok(Some(Objection::new(subject, format!("the heuristic {gist}"), reason, scene)))
    };
    if demands.admissible || demands.consistent {
        let appraisal = audit::appraise(&subject.program, position, control)?;
        if let Some(Overestimate { path, estimate, rest }) = appraisal.overestimate {
            let statement =
                format!("is not admissible: it is {estimate} here, but a goal can be reached for {}", rest.cost());
            return object("overestimates", statement, Some(path));
        }
        // One that is above zero at a goal overestimates there, so only a drop is left.
        if let Some(Inconsistency::Drop { path, cost, before, after }) =
            appraisal.inconsistency.filter(|_| demands.consistent)
        {
            let label = shortened(&analysis::labels(&subject.program, &path)?.pop().unwrap_or_default());
            let statement = format!(
                "is not consistent: the last move, `{label}`, costs {cost} but lowers it from {before} to {after}"
            );
            return object("is inconsistent", statement, Some(path));
        }
    }
    let Some(most) = demands.max_expanded else { return Ok(None) };
    let options = Options { algorithm: Some(Algorithm::AStar), ..Options::default() };
    let finding = analysis::solve(&subject.program, &Request { options, heuristic: Some(position) }, control)?;
    match finding.statistics.expanded {
        expanded if expanded <= most => finding.decided().map(|_| None),
        expanded => {
            let at_least = if finding.decided().is_ok() { "" } else { "at least " };
            let (expanded, most) = (thousands(expanded), thousands(most));
            object(
                "is too weak",
                format!("lets A* expand {at_least}{expanded} states, but only {most} are allowed"),
                None,
            )
        }
    }
}
