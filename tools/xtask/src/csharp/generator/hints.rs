//! Reads `bindings/csharp/hints.txt`, which says what the header cannot. Its format is at its top.

use std::cell::Cell;

use anyhow::{Context, Result, ensure};

struct Hint {
    subject: String,
    key: String,
    value: String,
    is_used: Cell<bool>,
}

pub struct Hints(Vec<Hint>);

impl Hints {
    pub fn parse(text: &str) -> Result<Self> {
        let mut hints = Vec::new();
        for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
            let (line, doc) = line.split_once(" doc=").map_or((line, None), |(a, b)| (a, Some(b)));
            let mut words = line.split_whitespace();
            let subject = words.next().unwrap_or_default();
            for pair in
                words.map(|word| word.split_once('=')).chain(doc.map(|doc| Some(("doc", doc))))
            {
                let (key, value) =
                    pair.with_context(|| format!("cannot read the hint `{line}`"))?;
                let [subject, key, value] = [subject, key, value].map(str::to_owned);
                hints.push(Hint { subject, key, value, is_used: Cell::new(false) });
            }
        }
        Ok(Self(hints))
    }

    /// The hint for this subject, or else the one for every subject.
    pub fn get(&self, subject: &str, key: &str) -> Option<&str> {
        let find = |subject| self.0.iter().find(|hint| hint.subject == subject && hint.key == key);
        let hint = find(subject).or_else(|| find("*"))?;
        hint.is_used.set(true);
        Some(&hint.value)
    }

    /// The subjects that have a hint with this key.
    pub fn subjects<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |hint| hint.key == key).map(|hint| hint.subject.as_str())
    }

    /// Fails if a hint was never asked for, as when its function has been renamed.
    pub fn ensure_all_used(&self) -> Result<()> {
        let unused = self.0.iter().filter(|hint| !hint.is_used.get());
        let unused: Vec<_> = unused.map(|hint| format!("{} {}", hint.subject, hint.key)).collect();
        ensure!(
            unused.is_empty(),
            "these hints match nothing in the header: {}",
            unused.join(", ")
        );
        Ok(())
    }
}
