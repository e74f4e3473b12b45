//! Turns the header's comments into XML documentation that uses C#'s names.

use std::collections::BTreeMap;

use super::abi::{Abi, camel, pascal};
use super::header::Variable;
use super::placement;

const LINE_LENGTH: usize = 88;

pub struct Docs {
    /// By their names in C.
    names: BTreeMap<String, String>,
}

impl Docs {
    pub fn new(abi: &Abi) -> Self {
        let mut names: BTreeMap<_, _> =
            abi.value_names().into_iter().map(|(c_name, name)| (c_name.to_owned(), name)).collect();
        let types = abi.records().map(|record| &record.name).chain(abi.enums().map(|e| &e.name));
        names.extend(types.map(|name| (name.clone(), abi.class_name(name))));
        for function in abi.functions() {
            if let Ok(place) = placement::of(abi, function) {
                names.insert(function.name.clone(), format!("{}.{}", place.class, place.method));
            }
        }
        Self { names }
    }

    /// The comment for a type or a field.
    pub fn summary(&self, text: &str) -> String {
        self.summary_with(text, &[])
    }

    /// The comment for a function with these parameters.
    pub fn summary_with(&self, text: &str, parameters: &[Variable]) -> String {
        let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let mut xml = String::new();
        for (index, part) in escaped.split('`').enumerate() {
            let is_code = index % 2 == 1;
            let part = replace_words(part, |word| match self.names.get(word) {
                Some(name) if is_code => name.clone(),
                Some(name) => format!("<c>{name}</c>"),
                None if !is_code => word.to_owned(),
                None if parameters.iter().any(|known| known.name == word) => camel(word),
                // A formula keeps its own words.
                None if part.contains(' ') || word.chars().any(char::is_uppercase) => word.into(),
                None => pascal(word),
            });
            xml += &if is_code { format!("<c>{part}</c>") } else { part };
        }
        comment(&xml)
    }
}

/// A summary of text that is already XML.
pub fn comment(xml: &str) -> String {
    if xml.len() + "<summary></summary>".len() <= LINE_LENGTH {
        return format!("/// <summary>{xml}</summary>\n");
    }
    let mut lines = vec![String::new()];
    for word in xml.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_LENGTH => *line += &format!(" {word}"),
            _ => lines.push(format!(" {word}")),
        }
    }
    format!("/// <summary>\n///{}\n/// </summary>\n", lines.join("\n///"))
}

fn replace_words(text: &str, replace: impl Fn(&str) -> String) -> String {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let pieces = text.split_inclusive(|c| !is_letter(c)).map(|piece| {
        let (word, rest) = piece.split_at(piece.find(|c| !is_letter(c)).unwrap_or(piece.len()));
        if word.is_empty() { rest.to_owned() } else { replace(word) + rest }
    });
    pieces.collect()
}
