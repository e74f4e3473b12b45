//! A brain file as an editor has it. An edit splices the text, so comments, the order of keys,
//! line ends and the encoding stay, and a diff shows only what was changed.

mod layout;
mod pointer;

use layout::{Container, Fragment};
use pointer::{find, split};

use super::ResponseCurve;
use super::read;
use super::read::json::{self, Data, Json, Place, quoted};
use crate::error::{Result, refuse};

/// The text of a brain file, which need not be valid.
///
/// Values are named by JSON Pointers (RFC 6901), such as `/root/selector/0/while`, and are given
/// as JSON text. An edit that is refused changes nothing.
///
/// ```
/// use wayfold::decision::Document;
///
/// let mut document = Document::from_bytes(b"{ \"root\": { \"wait\": 1 } } // A statue.")?;
/// document.set("/root/jitter", "0.5")?;
/// assert_eq!(document.text(), "{ \"root\": { \"wait\": 1, \"jitter\": 0.5 } } // A statue.");
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    text: String,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    MarkedUtf8,
    Utf16Little,
    Utf16Big,
}

/// Something that keeps a [`Document`] from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The cause.
    pub message: String,
    /// The value that it is about. It is empty for the whole file, and if the JSON is broken.
    pub pointer: String,
    /// From 1, or 0 if it has no place.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
}

impl Document {
    /// It fails only if the bytes are not text.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (encoding, body) = match bytes {
            [0xff, 0xfe, ..] => (Encoding::Utf16Little, bytes),
            [0xfe, 0xff, ..] => (Encoding::Utf16Big, bytes),
            [0xef, 0xbb, 0xbf, body @ ..] => (Encoding::MarkedUtf8, body),
            _ => (Encoding::Utf8, bytes),
        };
        Ok(Self { text: json::decode(body)?.into_owned(), encoding })
    }

    /// The file, in the encoding that it came in.
    pub fn to_bytes(&self) -> Vec<u8> {
        let marked = || format!("\u{feff}{}", self.text);
        match self.encoding {
            Encoding::Utf8 => self.text.clone().into_bytes(),
            Encoding::MarkedUtf8 => marked().into_bytes(),
            Encoding::Utf16Little => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// Its text, without a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces all of its text.
    pub fn set_text(&mut self, text: impl Into<String>) {
        self.text = text.into();
    }

    fn parse(&self) -> Result<Json> {
        json::parse(self.text.as_bytes(), true)
    }

    /// The same as strict JSON, with its keys in the order of the file.
    pub fn to_strict_json(&self) -> Result<String> {
        let mut text = String::new();
        self.parse().map(|top| write_strict(&top, &mut text)).map(|()| text)
    }

    /// What keeps it from loading: the first fault of each node, in the order of the file.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let top = self.parse().ok();
        let locate = |error: crate::Error| {
            let text = error.to_string();
            let (Place { line, column, .. }, cause) = Place::of_message(&text);
            let pointer = top.as_ref().and_then(|top| pointer::at(top, line, column));
            let is_located = pointer.as_ref().is_some_and(|pointer| !pointer.is_empty());
            let message =
                cause.rsplit_once(" (at ").filter(|_| is_located).map_or(cause, |own| own.0);
            Diagnostic {
                message: message.to_owned(),
                pointer: pointer.unwrap_or_default(),
                line,
                column,
            }
        };
        let mut all: Vec<_> = read::faults(self.text.as_bytes()).into_iter().map(locate).collect();
        all.sort_by_key(|own| (own.line, own.column));
        all.dedup_by_key(|own| (own.line, own.column));
        all
    }

    /// The pointer of the value that starts at a line and a column, as a node's does.
    pub fn pointer_at(&self, line: u32, column: u32) -> Option<String> {
        pointer::at(&self.parse().ok()?, line, column)
    }

    /// The response curves in a formula, with the first values of this file's keys.
    pub fn curves(&self, formula: &str) -> Vec<ResponseCurve> {
        self.parse().and_then(|top| read::curves(&top, formula)).unwrap_or_default()
    }

    /// The text of a value, with the comments inside it.
    pub fn get(&self, pointer: &str) -> Result<String> {
        Ok(layout::dedented(&self.text, find(&self.parse()?, pointer)?.span()))
    }

    /// As [`Document::get`], with the comments above and beside the value too.
    pub fn copy(&self, pointer: &str) -> Result<String> {
        let (top, (parent, key)) = (self.parse()?, split(pointer)?);
        let container = Container::new(&self.text, find(&top, parent)?)?;
        Ok(container.copy(container.index_of(&key)?))
    }

    /// Replaces a value, or adds it to its object. Objects on the way are made if need be.
    pub fn set(&mut self, pointer: &str, json: &str) -> Result<()> {
        let fragment = Fragment::new(json)?;
        self.edit(|own| match find(&own.parse()?, pointer) {
            Ok(old) => {
                layout::replace(&mut own.text, old.span(), &fragment);
                Ok(())
            }
            Err(_) => own.add(pointer, &fragment, "{}").map(drop),
        })
    }

    /// Adds an item to a list before the index that `pointer` ends with, or last for `-`. The list
    /// is made if need be. It returns the pointer of the item.
    pub fn insert(&mut self, pointer: &str, json: &str) -> Result<String> {
        let fragment = Fragment::new(json)?;
        self.edit(|own| own.add(pointer, &fragment, "[]"))
    }

    /// Removes a value. An item of a list takes the comments above it along.
    pub fn remove(&mut self, pointer: &str) -> Result<()> {
        self.edit(|own| {
            let (top, (parent, key)) = (own.parse()?, split(pointer)?);
            let container = Container::new(&own.text, find(&top, parent)?)?;
            own.text = container.without(container.index_of(&key)?);
            Ok(())
        })
    }

    /// Gives a member of an object another key.
    pub fn rename(&mut self, pointer: &str, new_key: &str) -> Result<()> {
        self.edit(|own| {
            let (top, (parent, key)) = (own.parse()?, split(pointer)?);
            let Some(member) = find(&top, parent)?.member(&key) else {
                refuse!(InvalidArgument, "there is no key at {}", quoted(pointer));
            };
            let span = member.place.offset as usize..member.key_end as usize;
            own.text.replace_range(span, &serde_json::Value::from(new_key).to_string());
            Ok(())
        })
    }

    /// Moves a value, with its comments, to where [`Document::insert`] would put it before the
    /// move. It returns its new pointer.
    pub fn relocate(&mut self, from: &str, to: &str) -> Result<String> {
        if to.strip_prefix(from).is_some_and(|rest| rest.starts_with('/')) {
            refuse!(InvalidArgument, "a value cannot be moved into itself");
        }
        self.edit(|own| {
            let (json, (parent, _)) = (own.copy(from)?, split(from)?);
            let is_item = matches!(find(&own.parse()?, parent)?.value, Data::List(_));
            own.remove(from)?;
            own.insert(&if is_item { pointer::after_removal(to, from) } else { to.into() }, &json)
        })
    }

    /// Keeps the result only if it is still JSON.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut draft = self.clone();
        let result = change(&mut draft)?;
        draft.parse()?;
        *self = draft;
        Ok(result)
    }

    /// `empty` is the parent to make if there is none.
    fn add(&mut self, pointer: &str, fragment: &Fragment, empty: &str) -> Result<String> {
        let (parent, key) = split(pointer)?;
        let ancestors: Vec<&str> = pointer::ancestors(pointer).collect();
        for &ancestor in &ancestors {
            if find(&self.parse()?, ancestor).is_err() {
                let blank = Fragment::new(if ancestor == parent { empty } else { "{}" })?;
                self.add(ancestor, &blank, "{}")?;
            }
        }
        let needs_lines =
            Container::new(&self.text, find(&self.parse()?, parent)?)?.needs_lines(fragment);
        for ancestor in ancestors {
            let top = self.parse()?;
            let container = Container::new(&self.text, find(&top, ancestor)?)?;
            if needs_lines || container.overflows(key.len() + fragment.width()) {
                self.text = container.expanded();
            }
        }
        let top = self.parse()?;
        let (text, key) = Container::new(&self.text, find(&top, parent)?)?.with(&key, fragment)?;
        self.text = text;
        Ok(pointer::join(parent, &key))
    }
}

fn write_strict(json: &Json, text: &mut String) {
    let (open, close) = match &json.value {
        Data::Null => return text.push_str("null"),
        Data::Bool(truth) => return text.push_str(&truth.to_string()),
        Data::Number(number) => {
            return text.push_str(&serde_json::Value::from(*number).to_string());
        }
        Data::Text(own) => return text.push_str(&serde_json::Value::from(&**own).to_string()),
        Data::List(_) => ('[', ']'),
        Data::Object(_) => ('{', '}'),
    };
    text.push(open);
    for (index, entry) in json.entries().iter().enumerate() {
        text.extend((index > 0).then_some(','));
        text.extend(entry.key.map(|key| format!("{}:", serde_json::Value::from(key))));
        write_strict(entry.value, text);
    }
    text.push(close);
}
