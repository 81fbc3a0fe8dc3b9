//! How much work a search did.

use super::text::{duration, number};
use crate::search::Statistics;
use serde_json::{Value as Json, json};
use std::time::Duration;

/// `1,024 expanded, 3,070 generated, 2.1 ms`.
pub fn text(statistics: Statistics, time: Duration) -> String {
    format!("{} expanded, {} generated, {}", number(statistics.expanded), number(statistics.generated), duration(time))
}

/// For work under way, which may not be a search: only the time, until a state has been expanded.
pub fn so_far(statistics: Statistics, time: Duration) -> String {
    match statistics {
        Statistics { expanded: 0, .. } => duration(time),
        // A game search counts only its positions.
        Statistics { expanded: positions, generated: 0, .. } => super::games::verdict::effort(positions, time),
        _ => text(statistics, time),
    }
}

pub fn json(statistics: Statistics, time: Duration) -> Json {
    json!({"expanded": statistics.expanded, "generated": statistics.generated, "seconds": time.as_secs_f64()})
}
