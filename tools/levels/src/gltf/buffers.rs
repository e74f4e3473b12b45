//! Buffers, loaded on first use so that one holding only images may be missing.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::buffer::View;
use gltf::json::{Buffer, Index};
use percent_encoding::percent_decode_str;

use super::document::Document;
use super::look_up;
use crate::text::quoted;

type Lazy = OnceCell<Result<Vec<u8>, String>>;

pub(super) struct Buffers<'a> {
    document: &'a Document<'a>,
    directory: &'a Path,
    /// By buffer.
    loaded: Vec<Lazy>,
    /// By buffer view.
    decoded: Vec<Lazy>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(document: &'a Document<'a>, directory: &'a Path) -> Self {
        let [loaded, decoded] = [document.root.buffers.len(), document.root.buffer_views.len()]
            .map(|count| vec![OnceCell::new(); count]);
        Self { document, directory, loaded, decoded }
    }

    /// The bytes that a view covers.
    pub(super) fn bytes(&self, index: Index<View>) -> Result<&[u8], String> {
        let view = look_up(&self.document.root.buffer_views, index, "buffer view")?;
        let Some(Some(layout)) = self.document.compression.get(index.value()) else {
            let start = view.byte_offset.map_or(0, |offset| offset.0);
            return self.range(view.buffer, start, view.byte_length.0);
        };
        let decoded = self.decoded[index.value()].get_or_init(|| {
            let number = |name: &str| layout[name].as_u64();
            let buffer = number("buffer").and_then(|buffer| buffer.try_into().ok());
            let (buffer, length) = buffer.zip(number("byteLength")).ok_or("it names no stream")?;
            let stream =
                self.range(Index::new(buffer), number("byteOffset").unwrap_or(0), length)?;
            super::meshopt::decode(layout, stream, view.byte_length.0)
        });
        decoded.as_deref().map_err(|cause| format!("compressed buffer view {index}: {cause}"))
    }

    fn range(&self, index: Index<Buffer>, start: u64, length: u64) -> Result<&[u8], String> {
        let buffer = match &look_up(&self.document.root.buffers, index, "buffer")?.uri {
            Some(uri) => self.loaded[index.value()]
                .get_or_init(|| load(uri, self.directory))
                .as_deref()
                .map_err(|cause| format!("buffer {index}: {cause}"))?,
            None => self
                .document
                .binary
                .filter(|_| index.value() == 0)
                .ok_or_else(|| format!("buffer {index} has no data"))?,
        };
        let end = start.saturating_add(length);
        if end > buffer.len() as u64 {
            return Err(format!(
                "buffer {index} is cut short: it has {} bytes, but needs {end}",
                buffer.len()
            ));
        }
        Ok(&buffer[start as usize..end as usize])
    }
}

fn load(uri: &str, directory: &Path) -> Result<Vec<u8>, String> {
    if let Some(embedded) = uri.strip_prefix("data:") {
        let (kind, content) = embedded.split_once(',').ok_or("its data URI has no comma")?;
        let content: Cow<[u8]> = percent_decode_str(content).into();
        if !kind.ends_with(";base64") {
            return Ok(content.into_owned());
        }
        let padding = content.iter().rev().take_while(|&&byte| byte == b'=').count();
        return STANDARD_NO_PAD
            .decode(&content[..content.len() - padding])
            .map_err(|error| format!("its data URI is not valid base64: {error}"));
    }
    if uri.contains("://") {
        return Err(format!("{} is an address; name a file beside the level", quoted(uri)));
    }
    // Some exporters write the name as it is, percent signs included.
    let decoded = directory.join(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"));
    let path = [decoded.clone(), directory.join(uri)]
        .into_iter()
        .find(|path| path.is_file())
        .ok_or_else(|| format!("there is no file {}", decoded.display()))?;
    std::fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}
