//! How much work a search did.

use super::text::{duration, number};
use crate::search::Statistics;
use serde_json::{Value as Json, json};
use std::time::Duration;

/// `1,024 expanded, 3,070 generated, 2.1 ms`; only the time if nothing was searched.
pub fn text(statistics: Statistics, time: Duration) -> String {
    match statistics {
        Statistics { expanded: 0, generated: 0, .. } => duration(time),
        Statistics { expanded, generated, .. } => {
            format!("{} expanded, {} generated, {}", number(expanded), number(generated), duration(time))
        }
    }
}

pub fn json(statistics: Statistics, time: Duration) -> Json {
    json!({"expanded": statistics.expanded, "generated": statistics.generated, "seconds": time.as_secs_f64()})
}
