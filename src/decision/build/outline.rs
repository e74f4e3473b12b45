//! A definition that is built object by object, for callers that cannot nest values.

use super::Builder;
use super::text::{Members, Term};
use crate::decision::program::DEEPEST_NESTING;
use crate::decision::{Definition, Value};
use crate::error::{Result, refuse};

const MOST_ENTRIES: usize = 1 << 16;
/// Bytes of keys and values. It is about what a brain file may have.
const MOST_TEXT: usize = 4 << 20;

enum Content {
    /// With the number of objects that it is in.
    Object(usize),
    Term(Term),
}

struct Entry {
    parent: usize,
    key: String,
    /// Whether it is the next item of a list.
    is_item: bool,
    content: Content,
}

/// Entry 0 is the file. Each other comes after the object that it is in.
pub(crate) struct Outline {
    entries: Vec<Entry>,
    text: usize,
}

impl Outline {
    pub fn new() -> Self {
        let file =
            Entry { parent: 0, key: String::new(), is_item: false, content: Content::Object(0) };
        Self { entries: vec![file], text: 0 }
    }

    /// With no `term`, it adds an object. It returns the number of the entry.
    pub fn add(
        &mut self,
        parent: u32,
        key: &str,
        is_item: bool,
        term: Option<Term>,
    ) -> Result<u32> {
        let Some(&Content::Object(depth)) =
            self.entries.get(parent as usize).map(|own| &own.content)
        else {
            refuse!(InvalidArgument, "{parent} is not an object of this builder");
        };
        let text = self.text + key.len() + term.as_ref().map_or(0, |term| term.0.len());
        if self.entries.len() == MOST_ENTRIES || text > MOST_TEXT || depth > 2 * DEEPEST_NESTING {
            refuse!(
                LimitExceeded,
                "a builder may have {MOST_ENTRIES} entries and {MOST_TEXT} bytes, and nodes may be nested {DEEPEST_NESTING} deep"
            );
        }
        let content = term.map_or(Content::Object(depth + 1), Content::Term);
        self.entries.push(Entry { parent: parent as usize, key: key.to_owned(), is_item, content });
        self.text = text;
        Ok(self.entries.len() as u32 - 1)
    }

    /// A value as brain files write it.
    pub fn term(value: Value) -> Result<Term> {
        value.check("value")?;
        Ok(match value {
            Value::Bool(truth) => truth.into(),
            Value::Number(number) => number.into(),
            Value::Point(point) => point.into(),
            Value::Id(_) => refuse!(InvalidArgument, "a definition holds no id; set it on a brain"),
        })
    }

    pub fn build(&self) -> Result<Definition> {
        // The members of each object, last first.
        let mut members: Vec<Vec<(&Entry, Term)>> = vec![Vec::new(); self.entries.len()];
        let gather = |own: Vec<(&Entry, Term)>| {
            own.into_iter().rfold(Members::default(), |members, (entry, term)| {
                match entry.is_item {
                    true => members.adding(&entry.key, term),
                    false => members.with(&entry.key, term),
                }
            })
        };
        for (index, entry) in self.entries.iter().enumerate().skip(1).rev() {
            let term = match &entry.content {
                Content::Object(_) => gather(std::mem::take(&mut members[index])).term(),
                Content::Term(term) => term.clone(),
            };
            members[entry.parent].push((entry, term));
        }
        Builder(gather(members.swap_remove(0))).build()
    }
}
