//! Splices entries into and out of lists and objects, in the style of the text round them.

use std::ops::Range;

use crate::decision::read::json::{self, Data, Entry, Json, quoted};
use crate::error::{Result, refuse};

/// Bytes of a line beyond which what is added to it is spread over more lines.
const LINE_WIDTH: usize = 100;
const LINE_ENDS: [char; 2] = ['\n', '\r'];
const BLANKS: [char; 2] = [' ', '\t'];

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(LINE_ENDS).map_or(0, |end| end + 1)
}

fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(LINE_ENDS).map_or(text.len(), |end| offset + end)
}

/// That of the line which `offset` is on.
fn indentation(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..offset];
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

fn starts_line(text: &str, offset: usize) -> bool {
    text[line_start(text, offset)..offset].trim().is_empty()
}

fn ends_line(text: &str, offset: usize) -> bool {
    text[offset..line_end(text, offset)].trim().is_empty()
}

/// The file's own line end, and then `indentation`.
fn line_break(text: &str, indentation: &str) -> String {
    let first = &text[line_end(text, 0)..];
    let end = ["\r\n", "\r"].into_iter().find(|end| first.starts_with(end)).unwrap_or("\n");
    format!("{end}{indentation}")
}

/// One level of indentation, as the first line that has any shows it.
fn indentation_step(text: &str) -> &str {
    let keys = text.split(LINE_ENDS).filter(|line| line.trim_start().starts_with('"'));
    let mut all = keys.map(|line| &line[..line.len() - line.trim_start_matches(BLANKS).len()]);
    all.find(|blanks| !blanks.is_empty()).unwrap_or("  ")
}

/// The offset after the comments that follow `offset`, on its own line unless `crosses_lines`.
fn after_comments(text: &str, mut offset: usize, crosses_lines: bool) -> usize {
    loop {
        let rest = &text[offset..];
        let rest = if crosses_lines { rest.trim_start() } else { rest.trim_start_matches(BLANKS) };
        let start = text.len() - rest.len();
        offset = match rest.strip_prefix("/*").and_then(|comment| comment.find("*/")) {
            Some(length) => start + length + 4,
            None if rest.starts_with("//") => line_end(text, start),
            None => return offset,
        };
    }
}

/// Part of a text with `\n` for its line ends, as if its first line were not indented.
pub(super) fn dedented(text: &str, span: Range<usize>) -> String {
    let break_and_indentation = format!("\n{}", indentation(text, span.start));
    text[span].replace("\r\n", "\n").replace('\r', "\n").replace(&break_and_indentation, "\n")
}

/// A value that is to be put into a file, with the comments before and after it.
pub(super) struct Fragment {
    above: String,
    value: String,
    beside: String,
    is_object: bool,
    is_scalar: bool,
}

impl Fragment {
    pub fn new(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
        let json = json::parse(text.as_bytes(), true)?;
        let (span, first) = (json.span(), text.len() - text.trim_start().len());
        let beside = dedented(text, span.end..text.len());
        Ok(Self {
            above: dedented(text, first..span.start).trim().to_owned(),
            value: dedented(text, span),
            beside: beside.trim().to_owned(),
            is_object: matches!(json.value, Data::Object(_)),
            is_scalar: !matches!(json.value, Data::Object(_) | Data::List(_)),
        })
    }

    /// With room for a separator and a key's quotes.
    pub fn width(&self) -> usize {
        self.value.len() + 6
    }

    fn has_comments(&self) -> bool {
        !self.above.is_empty() || !self.beside.is_empty()
    }
}

/// Puts a value in the place of another. Its comments go above it.
pub(super) fn replace(text: &mut String, span: Range<usize>, fragment: &Fragment) {
    let parts = [&*fragment.above, &fragment.beside, &fragment.value];
    let lines = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n");
    let new = lines.replace('\n', &line_break(text, indentation(text, span.start)));
    text.replace_range(span, &new);
}

/// A list or an object in its text.
pub(super) struct Container<'a> {
    text: &'a str,
    /// With its brackets.
    span: Range<usize>,
    is_list: bool,
    entries: Vec<Entry<'a>>,
}

impl<'a> Container<'a> {
    pub fn new(text: &'a str, json: &'a Json) -> Result<Self> {
        let is_list = match json.value {
            Data::List(_) => true,
            Data::Object(_) => false,
            _ => refuse!(InvalidArgument, "{} is no list or object", json.value.describe()),
        };
        Ok(Self { text, span: json.span(), is_list, entries: json.entries() })
    }

    pub fn index_of(&self, key: &str) -> Result<usize> {
        let index = match self.is_list {
            true => key.parse().ok().filter(|&index| index < self.entries.len()),
            false => self.entries.iter().position(|entry| entry.key == Some(key)),
        };
        match index {
            Some(index) => Ok(index),
            None => refuse!(InvalidArgument, "there is no entry {}", quoted(key)),
        }
    }

    fn start(&self, index: usize) -> usize {
        self.entries[index].place.offset as usize
    }

    fn end(&self, index: usize) -> usize {
        self.entries[index].value.span().end
    }

    /// The offset of the comma after an entry.
    fn comma(&self, index: usize) -> Option<usize> {
        let rest = self.text[after_comments(self.text, self.end(index), true)..].trim_start();
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    /// Where the text that belongs to an entry starts: after the comma or the bracket before it,
    /// and after the comments that end that line. `index` may be the number of entries.
    fn boundary(&self, index: usize) -> usize {
        let after = match index.checked_sub(1) {
            Some(earlier) => self.comma(earlier).map_or(self.end(earlier), |comma| comma + 1),
            None => self.span.start + 1,
        };
        let end = after_comments(self.text, after, false);
        if index == self.entries.len() || ends_line(self.text, end) { end } else { after }
    }

    fn is_one_line(&self) -> bool {
        !self.text[self.span.clone()].contains(LINE_ENDS)
    }

    /// The value of an entry and its comments, for a [`Fragment`].
    pub fn copy(&self, index: usize) -> String {
        let (text, end, last) = (self.text, self.end(index), self.boundary(index + 1));
        let lead =
            self.start(index) - text[self.boundary(index)..self.start(index)].trim_start().len();
        let above = dedented(text, lead..self.start(index));
        let beside = match self.comma(index) {
            Some(comma) => [&text[end..comma], &text[comma + 1..last]].concat(),
            None => text[end..last].to_owned(),
        };
        [above, dedented(text, self.entries[index].value.span()), beside].concat()
    }

    /// The whole text without an entry. Comments above a key may be about its object, so they stay.
    pub fn without(&self, index: usize) -> String {
        let (text, start, mut to) = (self.text, self.start(index), self.boundary(index + 1));
        let from = if self.is_list { self.boundary(index) } else { text[..start].trim_end().len() };
        let mut filler = String::new();
        if !ends_line(text, to) {
            let is_cut_at_line = text[from..start].contains(LINE_ENDS);
            if is_cut_at_line {
                filler = line_break(text, indentation(text, start));
            }
            if is_cut_at_line || (index == 0 && from == start) {
                to = text.len() - text[to..].trim_start_matches(BLANKS).len();
            }
        }
        let inside = [&text[self.span.start + 1..from], &text[to..self.span.end - 1]];
        if inside.iter().all(|part| part.trim().is_empty()) {
            return [&text[..self.span.start + 1], &text[self.span.end - 1..]].concat();
        }
        let mut result = [&text[..from], &filler, &text[to..]].concat();
        if let (None, Some(comma)) =
            (self.comma(index), index.checked_sub(1).and_then(|own| self.comma(own)))
        {
            result.remove(comma);
        }
        result
    }

    /// Whether a fragment calls for a line for each entry, here and in all that this is in.
    pub fn needs_lines(&self, fragment: &Fragment) -> bool {
        let is_another_node = self.is_list && fragment.is_object && !self.entries.is_empty();
        is_another_node || fragment.has_comments() || fragment.value.contains('\n')
    }

    /// Whether its line has no room for `width` more bytes.
    pub fn overflows(&self, width: usize) -> bool {
        let start = self.span.start;
        line_end(self.text, start) - line_start(self.text, start) + width > LINE_WIDTH
    }

    /// The whole text, with a line for each entry if they were all on one.
    pub fn expanded(&self) -> String {
        let mut result = self.text.to_owned();
        if self.is_one_line() {
            let outer = line_break(self.text, indentation(self.text, self.span.start));
            let inner = format!("{outer}{}", indentation_step(self.text));
            for index in (0..=self.entries.len()).rev() {
                let from = self.boundary(index);
                let to = self.text.len() - self.text[from..].trim_start().len();
                result.replace_range(
                    from..to,
                    if index < self.entries.len() { &inner } else { &outer },
                );
            }
        }
        result
    }

    /// Where a new entry goes. A plain option goes before a node's children, where it is seen.
    fn place_for(&self, key: &str, fragment: &Fragment) -> Result<usize> {
        let count = self.entries.len();
        if !self.is_list {
            let holds_nodes = |entry: &Entry| match &entry.value.value {
                Data::List(items) => items.iter().all(|own| matches!(own.value, Data::Object(_))),
                _ => false,
            };
            let first = self.entries.iter().position(holds_nodes);
            return Ok(first.filter(|_| fragment.is_scalar).unwrap_or(count));
        }
        match key.parse() {
            _ if key == "-" => Ok(count),
            Ok(index) if index <= count => Ok(index),
            _ => refuse!(InvalidArgument, "a list of {count} items has no place {}", quoted(key)),
        }
    }

    /// The whole text with another entry, and the key or the index that this has got.
    pub fn with(&self, key: &str, fragment: &Fragment) -> Result<(String, String)> {
        let (text, count, index) = (self.text, self.entries.len(), self.place_for(key, fragment)?);
        let at = self.boundary(index);
        let neighbour = count.checked_sub(1).map(|last| self.start(index.min(last)));
        let indented = match neighbour.filter(|&start| starts_line(text, start)) {
            Some(start) => indentation(text, start).to_owned(),
            None => [indentation(text, self.span.start), indentation_step(text)].concat(),
        };
        let has_own_line = fragment.has_comments()
            || ends_line(text, at)
            || neighbour.is_some_and(|start| starts_line(text, start));
        let earlier_comma = index.checked_sub(1).map(|earlier| self.comma(earlier));

        let mut entry = String::from(match has_own_line {
            true => "\n",
            false if index == 0 && self.is_list => "",
            false => " ",
        });
        entry.extend((!fragment.above.is_empty()).then(|| format!("{}\n", fragment.above)));
        entry.extend((!self.is_list).then(|| format!("{}: ", serde_json::Value::from(key))));
        entry.push_str(&fragment.value);
        entry.extend((index < count || earlier_comma.flatten().is_some()).then_some(','));
        entry.extend((!fragment.beside.is_empty()).then(|| format!(" {}", fragment.beside)));
        let is_tight = !text[at..].starts_with(char::is_whitespace);
        if !fragment.beside.is_empty() && !ends_line(text, at) {
            entry.push('\n');
        } else if is_tight && (index < count || (count == 0 && !self.is_list)) {
            entry.push(' ');
        }

        let mut result = text.to_owned();
        result.insert_str(at, &entry.replace('\n', &line_break(text, &indented)));
        if earlier_comma == Some(None) {
            result.insert(self.end(index - 1), ',');
        }
        Ok((result, if self.is_list { index.to_string() } else { key.to_owned() }))
    }
}
