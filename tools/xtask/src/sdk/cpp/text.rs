//! Lays out C++ within the width of a line.

const WIDTH: usize = 100;

pub fn indented(margin: usize, lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("{:margin$}{line}\n", "")).collect()
}

pub fn comment(margin: usize, text: &str) -> String {
    let lines = filled(margin + 4, text.split_whitespace().map(str::to_owned));
    indented(margin, lines.into_iter().map(|line| format!("/// {line}")))
}

/// Items with commas between a head and a tail: on one line, or else below the head.
pub fn listed(
    margin: usize,
    head: &str,
    items: impl Iterator<Item = String>,
    tail: &str,
) -> String {
    let mut items: Vec<_> = items.map(|item| item + ",").collect();
    let last = items.pop().unwrap_or_default();
    items.push(format!("{}{tail}", last.trim_end_matches(',')));
    let whole = format!("{:margin$}{head}{}", "", items.join(" "));
    if whole.len() <= WIDTH {
        return whole + "\n";
    }
    let rest = indented(margin + 4, filled(margin + 4, items.into_iter()).into_iter());
    format!("{:margin$}{head}\n{rest}", "")
}

fn filled(margin: usize, pieces: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if margin + line.len() + piece.len() < WIDTH => {
                line.push(' ');
                line.push_str(&piece);
            }
            _ => lines.push(piece),
        }
    }
    lines
}
