//! Suggestions for misspelt names.

use super::json::quoted;

/// Insertions, deletions, changes and swaps of neighbours that turn one into the other.
fn distance(first: &[u8], second: &[u8]) -> usize {
    let mut rows: [Vec<usize>; 3] = std::array::from_fn(|_| (0..=second.len()).collect());
    for (row, letter) in first.iter().enumerate() {
        rows.rotate_left(1);
        let [before, last, present] = &mut rows;
        present[0] = row + 1;
        for (column, other) in second.iter().enumerate() {
            let changed = last[column] + usize::from(letter != other);
            let mut best = changed.min(last[column + 1] + 1).min(present[column] + 1);
            if row > 0 && column > 0 && (first[row - 1], *letter) == (*other, second[column - 1]) {
                best = best.min(before[column - 1] + 1);
            }
            present[column + 1] = best;
        }
    }
    rows[2][second.len()]
}

/// The first of the names that are nearest to `word`, if it is near.
pub(super) fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |text: &str| -> Vec<u8> {
        text.to_lowercase().bytes().filter(|byte| !b"_-. ".contains(byte)).take(100).collect()
    };
    let word = plain(word);
    let (name, distance) = (names.map(|name| (name, distance(&word, &plain(name)))))
        .min_by_key(|&(_, distance)| distance)?;
    (distance <= (word.len() / 3).max(1)).then_some(name)
}

/// Says that `word` is no known `noun`, and suggests the nearest name or lists them.
pub(super) fn unknown<'a>(
    noun: &str,
    word: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> String {
    const MOST_LISTED: usize = 24;
    let listed: Vec<&str> = names.clone().take(MOST_LISTED + 1).collect();
    let advice = match nearest(word, names) {
        Some(name) => format!("; did you mean {}?", quoted(name)),
        None if listed.is_empty() || listed.len() > MOST_LISTED => String::new(),
        None => format!("; expected one of: {}", listed.join(", ")),
    };
    format!("unknown {noun} {}{advice}", quoted(word))
}
