//! What `explore` counted.

use super::text::{PAGE_WIDTH, duration, indented, listed, number, pad_left};
use super::{halt, style};
use crate::analysis::Census;
use serde_json::{Value as Json, json};
use std::time::Duration;

/// More layers than this are drawn several to a bar.
const MAX_BARS: usize = 40;
const LONGEST_BAR: usize = PAGE_WIDTH / 2;

pub fn json(census: &Census, time: Duration) -> Json {
    let mut object = json!({
        "status": if census.limit.is_some() { "limit" } else { "ok" },
        "states": census.states,
        "transitions": census.transitions,
        "goals": census.goals,
        "depth": depth(census),
        "layers": census.layers,
        "unused_operators": census.unused_operators.iter().map(|name| &**name).collect::<Vec<_>>(),
        "seconds": time.as_secs_f64(),
    });
    if let Some(limit) = census.limit {
        object["limit"] = json!(halt::limit_name(limit));
    }
    object
}

pub fn text(census: &Census, is_game: bool, time: Duration) -> String {
    let counts = [
        ("states", census.states),
        ("transitions", census.transitions),
        (if is_game { "ends" } else { "goals" }, census.goals),
        ("depth", depth(census) as u64),
    ];
    let digits = number(census.states.max(census.transitions)).len();
    let counts = counts.map(|(name, count)| format!("{name:13}{}", style::bold(pad_left(&number(count), digits))));
    let mut text = format!("{}\n{}\n", indented(counts, 2), indented(histogram(&census.layers), 2));
    if !census.unused_operators.is_empty() {
        let names: Vec<_> = census.unused_operators.iter().map(|name| format!("`{name}`")).collect();
        text += &format!("{} no move of {} is ever applicable.\n", style::doubtful("Unused:"), listed(&names, "or"));
    }
    text + &match census.limit {
        Some(limit) => format!(
            "{} {} after {}. The counts are of the part that was seen.\n",
            style::doubtful("Undecided:"),
            halt::limit_reached(limit),
            duration(time)
        ),
        None => format!("{} every reachable state in {}.\n", style::good("Explored"), duration(time)),
    }
}

fn depth(census: &Census) -> usize {
    census.layers.len().saturating_sub(1)
}

fn histogram(layers: &[u64]) -> Vec<String> {
    let step = layers.len().div_ceil(MAX_BARS).max(1);
    let sums: Vec<u64> = layers.chunks(step).map(|layers| layers.iter().sum()).collect();
    let most = sums.iter().copied().max().unwrap_or(0).max(1);
    let depths = |bar: usize| match (bar * step, ((bar + 1) * step).min(layers.len()) - 1) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}..{last}"),
    };
    let left = (0..sums.len()).map(|bar| depths(bar).len()).fold("depth".len(), usize::max);
    let right = number(most).len().max("states".len());
    let bar = |(bar, &sum): (usize, &u64)| {
        let length = (sum as f64 / most as f64 * LONGEST_BAR as f64).round() as usize;
        format!("{:>left$}  {:>right$}  {}", depths(bar), number(sum), "■".repeat(length))
    };
    let header = style::bold(format!("{:>left$}  {:>right$}", "depth", "states"));
    [header].into_iter().chain(sums.iter().enumerate().map(bar)).collect()
}
