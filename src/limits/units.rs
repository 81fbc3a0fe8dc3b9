//! Limits as people write them.

use std::time::Duration;

/// A length of time; a bare number is in seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let parsed = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    parsed.ok_or_else(|| "expected a time such as 500ms, 30s or 5m".to_owned())
}

/// A number of bytes, in which K, M and G are powers of 1024.
pub fn size(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(..1_000_000) if text.bytes().all(|byte| byte.is_ascii_digit()) => Err(format!("give a unit, as in {text}M")),
        Ok(bytes) => Ok(bytes),
        Err(_) => Err("expected a size such as 500M or 2G".to_owned()),
    }
}
