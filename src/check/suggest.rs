//! "Did you mean".

/// Names longer than this are not compared letter by letter.
const LONGEST_NAME: usize = 64;

/// The candidate that `name` most likely misspells: one that differs only in case, else the nearest by edit distance.
/// Of two equally near, the first in the alphabet wins, so the order of `candidates` does not matter.
pub fn nearest<'c>(name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let wanted = name.to_lowercase();
    let length = wanted.chars().count();
    let allowed = if length > LONGEST_NAME { 0 } else { (length + 1) / 3 };
    let rated = candidates.into_iter().filter(|&candidate| candidate != name).filter_map(|candidate| {
        let other = candidate.chars().count();
        if other.abs_diff(length) > allowed {
            return None;
        }
        let distance = match candidate.to_lowercase() {
            lower if lower == wanted => 0,
            _ if allowed == 0 => return None,
            lower => strsim::osa_distance(&wanted, &lower),
        };
        // Any two short names are close; a suggestion must have more in common than it has not.
        (distance <= allowed && 2 * distance < length.max(other)).then_some((distance, candidate))
    });
    rated.min().map(|(_, candidate)| candidate)
}
