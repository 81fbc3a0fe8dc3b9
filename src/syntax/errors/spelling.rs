/// The keyword that `word` is a slip of the finger for.
pub fn nearest<'k>(word: &str, keywords: &[&'k str]) -> Option<&'k str> {
    const LONGEST_SLIP: usize = 16;
    if word.len() > LONGEST_SLIP {
        return None;
    }
    let word = word.to_lowercase();
    let distances = keywords.iter().map(|&keyword| (strsim::osa_distance(&word, keyword), keyword));
    let near = distances.filter(|&(distance, keyword)| distance <= keyword.len().min(word.len() + 1) / 3);
    near.min().map(|(_, keyword)| keyword)
}
