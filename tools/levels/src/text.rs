//! What the text formats share: encodings, line ends and numbers.

use std::path::Path;
use std::str::FromStr;

use crate::error::{Fault, ReadError, parse_file};

/// Decodes UTF-8, or UTF-16 after a byte-order mark, and turns every line end into `\n`.
/// Other bytes become U+FFFD, which is harmless in names and comments.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    // CR CR LF is what writing CRLF through a Windows text stream leaves. Marks past the
    // start come from joining files, and would hide the statement that follows them.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}

/// Runs `parse` on a file's decoded text.
pub(crate) fn parse_text_file<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Fault>,
) -> Result<T, ReadError> {
    parse_file(path, |bytes| {
        // Some exporters pad the end with zero bytes, or close with the DOS end-of-file mark.
        let text = decode(bytes);
        let text = text.trim_end_matches(['\0', '\u{1a}']);
        if text.contains('\0') {
            return Err(Fault::whole(
                "holds zero bytes: it is binary, or UTF-16 without a byte-order mark; save it as UTF-8 text",
            ));
        }
        parse(text)
    })
}

/// The lines that hold more than a `#` comment, trimmed, each after its number from 1.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines())
        .map(|(number, line)| (number, line.split_once('#').map_or(line, |parts| parts.0).trim()))
        .filter(|(_, line)| !line.is_empty())
}

/// Parses a finite number.
pub(crate) fn finite<T: FromStr + Into<f64> + Copy>(word: &str) -> Result<T, String> {
    match word.parse::<T>() {
        Ok(value) if value.into().is_finite() => Ok(value),
        Ok(_) => Err(format!("{} is not a finite number", quoted(word))),
        Err(_) if word.replacen(',', ".", 1).parse::<T>().is_ok() => {
            Err(format!("{} has a decimal comma; write numbers with a point", quoted(word)))
        }
        Err(_) => Err(format!("{} is not a number", quoted(word))),
    }
}

/// Quotes input for a message, cut short so that a wrong file cannot flood the terminal.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
