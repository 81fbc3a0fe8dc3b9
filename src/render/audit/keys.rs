//! An audit as JSON.

use super::{name, operator_name, proved};
use crate::analysis::audit::{Appraisal, Audit, IdleRequire, Inconsistency, Overestimate};
use crate::analysis::{Halt, labels};
use crate::compile::Program;
use crate::render::json::{self, merged};
use crate::render::{blockage, halt, route};
use serde_json::{Value as Json, json};
use std::time::Duration;

/// What was not decided is `null`.
pub fn json(program: &Program, audit: &Audit, time: Duration) -> Result<Json, Halt> {
    let (space, operators) = (audit.space.as_ref(), audit.operators.as_ref());
    let status = match audit.limit {
        _ if audit.finds_overestimate() => "failed",
        Some(_) => "limit",
        None => "ok",
    };
    let heuristics = audit.heuristics.iter().enumerate().map(|(at, it)| heuristic_json(program, audit, at, it));
    let idle = |idle: &IdleRequire| {
        merged(json!({"operator": operator_name(program, idle)}), blockage::hurdle_json(program, &idle.require))
    };
    let dead_end = space.and_then(|space| space.nearest_dead_end.as_ref());
    Ok(json!({
        "status": status,
        "limit": audit.limit.map(halt::limit_name),
        "complete": space.is_some(),
        "states": audit.states,
        "goals": audit.goals,
        "cost": space.and_then(|space| space.least_cost).map(json::amount),
        "heuristics": heuristics.collect::<Result<Vec<_>, _>>()?,
        "dead_ends": space.map(|space| space.dead_ends),
        "stuck": space.map(|space| space.stuck),
        "nearest_dead_end": dead_end.map(|path| route::json(program, path)).transpose()?,
        "unused_operators": operators.map(|it| blockage::json(program, &it.blockages)),
        "idle_requires": operators.map(|it| it.idle_requires.iter().map(idle).collect::<Json>()),
        "seconds": time.as_secs_f64(),
    }))
}

fn heuristic_json(program: &Program, audit: &Audit, position: usize, appraisal: &Appraisal) -> Result<Json, Halt> {
    let witness = |Overestimate { path, estimate, rest }: &Overestimate| -> Result<Json, Halt> {
        let (estimate, cost) = (json::amount(*estimate), json::amount(rest.cost()));
        let keys = json!({"estimate": estimate, "remaining_cost": cost, "remaining_moves": labels(program, rest)?});
        Ok(merged(route::json(program, path)?, keys))
    };
    let inconsistency = |inconsistency: &Inconsistency| -> Result<Json, Halt> {
        Ok(match inconsistency {
            Inconsistency::Drop { path, cost, before, after } => {
                let [cost, before, after] = [*cost, *before, *after].map(json::amount);
                merged(route::json(program, path)?, json!({"estimate": after, "estimate_before": before, "cost": cost}))
            }
            Inconsistency::AtGoal { path, estimate } => {
                merged(route::json(program, path)?, json!({"estimate": json::amount(*estimate)}))
            }
        })
    };
    let names = |positions: &[usize]| positions.iter().map(|&at| name(program, at)).collect::<Vec<_>>();
    Ok(json!({
        "name": name(program, position),
        "admissible": proved(audit, appraisal.overestimate.is_some()),
        "consistent": proved(audit, appraisal.inconsistency.is_some()),
        "overestimates": appraisal.overestimates,
        "witness": appraisal.overestimate.as_ref().map(witness).transpose()?,
        "inconsistency": appraisal.inconsistency.as_ref().map(inconsistency).transpose()?,
        "at_start": json::amount(appraisal.at_start),
        "informedness": appraisal.informedness.map(|it| it.mean_ratio),
        "exact": appraisal.informedness.map(|it| it.exact_share),
        "dominates": names(&appraisal.dominates),
        "equals": names(&appraisal.equals),
    }))
}
