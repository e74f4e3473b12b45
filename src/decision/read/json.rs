//! JSON as people save it, with the place of every value: any line ends, comments, a comma too many.

use std::borrow::Cow;

use crate::error::{Error, ErrorKind, Result, refuse};

/// Bytes in a brain file.
pub(in crate::decision) const LARGEST_FILE: usize = 4 << 20;
/// Brackets inside each other. It leaves room for the deepest nesting of nodes and a little more,
/// so that the limit on nodes is the one that a designer meets.
const DEEPEST_BRACKETS: usize = 2 * crate::decision::program::DEEPEST_NESTING + 16;

/// From 1, in characters. Both are zero in a definition that was built in code.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::decision) struct Place {
    pub line: u32,
    pub column: u32,
    /// In bytes of the decoded text.
    pub offset: u32,
}

impl Place {
    pub fn error(self, kind: ErrorKind, cause: impl std::fmt::Display) -> Error {
        match self.line {
            0 => Error::new(kind, cause.to_string()),
            line => Error::new(kind, format!("line {line}, column {}: {cause}", self.column)),
        }
    }

    /// The line, the column and the cause that [`Place::error`] has made a message of.
    pub fn of_message(message: &str) -> (Self, &str) {
        let parts = || {
            let (place, cause) = message.strip_prefix("line ")?.split_once(": ")?;
            let (line, column) = place.split_once(", column ")?;
            Some((
                Self { line: line.parse().ok()?, column: column.parse().ok()?, offset: 0 },
                cause,
            ))
        };
        parts().unwrap_or((Self::default(), message))
    }
}

pub(in crate::decision) struct Json {
    pub place: Place,
    /// The offset after its last byte.
    end: u32,
    pub value: Data,
}

/// An item of a list, or a member of an object.
pub(in crate::decision) struct Entry<'a> {
    pub key: Option<&'a str>,
    /// That of its key, if it has one.
    pub place: Place,
    pub value: &'a Json,
}

impl Json {
    /// The bytes of the decoded text that it takes.
    pub fn span(&self) -> std::ops::Range<usize> {
        self.place.offset as usize..self.end as usize
    }

    pub fn member(&self, key: &str) -> Option<&Member> {
        let Data::Object(members) = &self.value else { return None };
        members.get(members.binary_search_by(|member| member.key.as_str().cmp(key)).ok()?)
    }

    /// In the order of the file.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries: Vec<Entry> = match &self.value {
            Data::List(items) => {
                items.iter().map(|value| Entry { key: None, place: value.place, value }).collect()
            }
            Data::Object(members) => (members.iter())
                .map(|own| Entry { key: Some(&own.key), place: own.place, value: &own.value })
                .collect(),
            _ => Vec::new(),
        };
        entries.sort_by_key(|entry| entry.place.offset);
        entries
    }
}

pub(in crate::decision) enum Data {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    /// In the order of their keys, so that the order in the file cannot matter.
    Object(Vec<Member>),
}

pub(in crate::decision) struct Member {
    pub key: String,
    pub place: Place,
    /// The offset after the closing quote of its key.
    pub key_end: u32,
    pub value: Json,
}

/// Such as a name from the file, in quotes and of a length that suits a message.
pub(in crate::decision) fn quoted(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(80)];
    format!("{kept:?}{}", if kept.len() < text.len() { "…" } else { "" })
}

impl Data {
    pub fn describe(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Bool(truth) => truth.to_string(),
            Self::Number(number) => format!("the number {}", *number as f32),
            Self::Text(text) => format!("the text {}", quoted(text)),
            Self::List(_) => "a list".into(),
            Self::Object(_) => "an object".into(),
        }
    }
}

pub(in crate::decision) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks();
        match char::decode_utf16(pairs.iter().copied().map(unit)).collect() {
            Ok(text) if odd.is_empty() => Ok(Cow::Owned(text)),
            _ => refuse!(InvalidData, "the brain file starts as UTF-16, but is damaged"),
        }
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
            let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
            let mut parser = Parser::new(&valid, true);
            parser.advance(parser.rest.len());
            parser.fault("this is not UTF-8; save the file as UTF-8")
        }),
    }
}

pub(in crate::decision) fn parse(bytes: &[u8], has_places: bool) -> Result<Json> {
    if bytes.len() > LARGEST_FILE {
        refuse!(LimitExceeded, "a brain file may have {LARGEST_FILE} bytes, and this has more");
    }
    let text = decode(bytes)?;
    let mut parser = Parser::new(&text, has_places);
    let json = parser.value(0)?;
    parser.skip_space()?;
    // A C string may be passed with its final zero.
    match parser.rest.trim_end_matches('\0').is_empty() {
        true => Ok(json),
        false => Err(parser.expected("the end of the file")),
    }
}

struct Parser<'a> {
    rest: &'a str,
    position: Place,
    has_places: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, has_places: bool) -> Self {
        let rest = text.trim_start_matches('\u{feff}');
        let position = Place { line: 1, column: 1, offset: (text.len() - rest.len()) as u32 };
        Self { rest, position, has_places }
    }

    fn place(&self) -> Place {
        if self.has_places { self.position } else { Place::default() }
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        self.place().error(ErrorKind::InvalidData, cause)
    }

    fn expected(&self, what: &str) -> Error {
        self.fault(match self.rest.chars().next() {
            None => format!("expected {what}, but the file ends"),
            Some(found @ ('\'' | '“' | '”' | '‘' | '’')) => {
                format!("expected {what}, but found {found}; JSON takes straight double quotes")
            }
            Some(found) => format!("expected {what}, but found {found:?}"),
        })
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        for (index, character) in taken.char_indices() {
            let is_lone_return = character == '\r' && !self.rest[index + 1..].starts_with('\n');
            self.position = match character == '\n' || is_lone_return {
                true => Place { line: self.position.line + 1, column: 1, ..self.position },
                false => Place { column: self.position.column + 1, ..self.position },
            };
        }
        (self.rest, self.position.offset) = (rest, self.position.offset + bytes as u32);
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|next| !wanted(next)).unwrap_or(self.rest.len()))
    }

    fn skip_space(&mut self) -> Result<()> {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest.starts_with("//") {
                self.take_while(|next| next != '\n' && next != '\r');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let end =
                    comment.find("*/").ok_or_else(|| self.fault("this comment has no end"))?;
                self.advance(end + 4);
            } else {
                return Ok(());
            }
        }
    }

    fn accept(&mut self, mark: char) -> Result<bool> {
        self.skip_space()?;
        Ok(self.rest.starts_with(mark) && !self.advance(1).is_empty())
    }

    /// Reads items up to `close`.
    fn items<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(close)? {
            items.push(item(self)?);
            if !self.accept(',')? && !self.rest.starts_with(close) {
                return Err(self.expected(&format!("',' or '{close}'")));
            }
        }
        Ok(items)
    }

    fn value(&mut self, depth: usize) -> Result<Json> {
        self.skip_space()?;
        let place = self.place();
        if depth > DEEPEST_BRACKETS {
            return Err(place.error(ErrorKind::LimitExceeded, super::too_deep()));
        }
        let value = if self.accept('[')? {
            Data::List(self.items(']', |parser| parser.value(depth + 1))?)
        } else if self.accept('{')? {
            Data::Object(sorted(self.items('}', |parser| parser.member(depth))?)?)
        } else if self.rest.starts_with('"') {
            Data::Text(self.text()?)
        } else {
            self.word()?
        };
        Ok(Json { place, end: self.position.offset, value })
    }

    fn member(&mut self, depth: usize) -> Result<Member> {
        let place = self.place();
        if !self.rest.starts_with('"') {
            return Err(self.expected("a key in double quotes"));
        }
        let (key, key_end) = (self.text()?, self.position.offset);
        if !self.accept(':')? {
            return Err(self.expected("':'"));
        }
        Ok(Member { key, place, key_end, value: self.value(depth + 1)? })
    }

    fn text(&mut self) -> Result<String> {
        let mut is_escaped = true;
        let end = self.rest.find(|next| {
            let is_end = matches!(next, '\n' | '\r') || (next == '"' && !is_escaped);
            is_escaped = next == '\\' && !is_escaped;
            is_end
        });
        let Some(end) = end.filter(|&end| self.rest[end..].starts_with('"')) else {
            return Err(self.fault("this text has no closing quote on its line"));
        };
        let text = serde_json::from_str(&self.rest[..=end].replace('\t', "\\t"))
            .map_err(|_| self.fault("this text has a bad escape or a control character"))?;
        self.advance(end + 1);
        Ok(text)
    }

    fn word(&mut self) -> Result<Data> {
        let place = self.place();
        match self.take_while(|next| next.is_alphanumeric() || "+-._".contains(next)) {
            "" => Err(self.expected("a value")),
            "null" => Ok(Data::Null),
            "true" => Ok(Data::Bool(true)),
            "false" => Ok(Data::Bool(false)),
            word => serde_json::from_str(word).map(Data::Number).map_err(|_| {
                let cause = "is not true, false or a JSON number; text goes in double quotes";
                place.error(ErrorKind::InvalidData, format!("{} {cause}", quoted(word)))
            }),
        }
    }
}

fn sorted(mut members: Vec<Member>) -> Result<Vec<Member>> {
    members.sort_by(|first, second| first.key.cmp(&second.key));
    match members.windows(2).find(|pair| pair[0].key == pair[1].key) {
        Some([_, Member { key, place, .. }]) => {
            let cause = format!("the key {} is given twice", quoted(key));
            Err(place.error(ErrorKind::InvalidData, cause))
        }
        _ => Ok(members),
    }
}
