//! JSON Pointers into a parsed file.

use crate::decision::read::json::{Data, Json, Place, quoted};
use crate::error::{Result, refuse};

fn unescaped(token: &str) -> String {
    token.replace("~1", "/").replace("~0", "~")
}

pub(super) fn join(parent: &str, key: &str) -> String {
    format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// The pointer of its parent, and its key or index there.
pub(super) fn split(pointer: &str) -> Result<(&str, String)> {
    match pointer.rsplit_once('/').filter(|_| pointer.starts_with('/')) {
        Some((parent, token)) => Ok((parent, unescaped(token))),
        None => refuse!(InvalidArgument, "the pointer {} does not start with /", quoted(pointer)),
    }
}

/// From the whole file down to the parent.
pub(super) fn ancestors(pointer: &str) -> impl Iterator<Item = &str> {
    pointer.match_indices('/').map(|(index, _)| &pointer[..index])
}

pub(super) fn find<'a>(top: &'a Json, pointer: &str) -> Result<&'a Json> {
    let mut tokens = pointer.split('/');
    let start = (tokens.next() == Some("")).then_some(top);
    let found = tokens.fold(start, |json, token| match &json?.value {
        Data::List(items) => items.get(token.parse::<usize>().ok()?),
        _ => Some(&json?.member(&unescaped(token))?.value),
    });
    match found {
        Some(json) => Ok(json),
        None => refuse!(InvalidArgument, "there is no value at {}", quoted(pointer)),
    }
}

/// The pointer of the value, or of the key, that starts at a place.
pub(super) fn at(top: &Json, line: u32, column: u32) -> Option<String> {
    let order = |place: Place| (place.line, place.column);
    let (mut json, mut pointer) = (top, String::new());
    while order(json.place) != (line, column) {
        let entries = json.entries();
        let index = entries.iter().rposition(|entry| order(entry.place) <= (line, column))?;
        let entry = &entries[index];
        pointer = join(&pointer, &entry.key.map_or_else(|| index.to_string(), str::to_owned));
        if order(entry.place) == (line, column) {
            break;
        }
        json = entry.value;
    }
    Some(pointer)
}

/// What `pointer` becomes when the item at `removed` has left its list.
pub(super) fn after_removal(pointer: &str, removed: &str) -> String {
    let shifted = || {
        let (list, gone) = removed.rsplit_once('/')?;
        let rest = pointer.strip_prefix(list)?.strip_prefix('/')?;
        let (index, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let index: usize = index.parse().ok()?;
        (index > gone.parse().ok()?).then(|| format!("{list}/{}{rest}", index - 1))
    };
    shifted().unwrap_or_else(|| pointer.to_owned())
}
