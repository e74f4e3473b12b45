//! Writes `bindings/csharp/src/Generated` from `include/wayfold.h`: the imports, the types, and a
//! safe method for each function.
//!
//! The header is the source rather than the Rust code, because its names, comments and parameter
//! conventions say enough to write the safe methods too.

pub mod abi;
mod docs;
pub mod header;
mod hints;
mod method;
mod overloads;
mod placement;
pub mod roles;
#[cfg(test)]
mod tests;
mod types;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{files_in, source_folder};
pub use abi::Abi;
use abi::{camel, pascal};
use docs::Docs;
use header::{Function, Section};
use placement::{Placement, Receiver};
use types::block;

const PREAMBLE: &str =
    "// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
";

pub fn write() -> Result<()> {
    let files = files(&Abi::read()?)?;
    fs::create_dir_all(folder())?;
    for old in files_in(&folder(), "cs")? {
        fs::remove_file(old)?;
    }
    files.iter().try_for_each(|(name, text)| Ok(fs::write(folder().join(name), text)?))
}

/// Fails unless the files on disk are those that the header gives.
pub fn check() -> Result<()> {
    let files = files(&Abi::read()?)?;
    let is_current = files_in(&folder(), "cs")?.len() == files.len()
        && files.iter().all(|(name, text)| {
            fs::read_to_string(folder().join(name)).is_ok_and(|old| old.lines().eq(text.lines()))
        });
    ensure!(is_current, "the C# bindings are stale; run `cargo xtask csharp generate`");
    Ok(())
}

fn folder() -> PathBuf {
    source_folder().join("Generated")
}

/// The text of each file, by name: one for each section of the header, and one of imports.
fn files(abi: &Abi) -> Result<BTreeMap<String, String>> {
    let docs = Docs::new(abi);
    let mut declarations = BTreeMap::<_, Vec<_>>::new();
    let (mut views, mut faults) = (Vec::new(), Vec::new());
    for section in &abi.sections {
        let topic = section.title.split([':', ',']).next().unwrap_or_default();
        let file = declarations.entry(format!("{}.cs", pascal(topic))).or_default();
        file.extend(types_of(abi, &docs, section)?);
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for function in section.functions.iter().filter(|function| !is_special(abi, function)) {
            let written = placement::of(abi, function)
                .and_then(|place| Ok((method::write(abi, &docs, function, &place)?, place)));
            match written {
                Ok((methods, place)) => {
                    file.extend(new_view(abi, &place, &mut views));
                    classes.entry(class_head(abi, &place.class)).or_default().extend(methods);
                }
                Err(fault) => faults.push(fault.to_string()),
            }
        }
        file.extend(classes.iter().map(|(head, methods)| block(head, methods)));
    }
    ensure!(faults.is_empty(), "see bindings/csharp/hints.txt:\n{}", faults.join("\n"));
    abi.hints.ensure_all_used()?;
    let imports: Vec<_> = abi.functions().map(|function| import(abi, function)).collect();
    let imports = block("public static unsafe partial class Imports", &imports);
    declarations.entry("Imports.cs".to_owned()).or_default().push(imports);
    let text = |parts: Vec<String>| indent(&format!("{PREAMBLE}{}}}\n", parts.join("\n")));
    Ok(declarations.into_iter().map(|(name, parts)| (name, text(parts))).collect())
}

fn types_of(abi: &Abi, docs: &Docs, section: &Section) -> Result<Vec<String>> {
    let mut parts = Vec::new();
    if !section.constants.is_empty() {
        let constants = section.constants.iter().map(|constant| types::constant(docs, constant));
        parts.push(block("public static partial class Constants", &constants.collect::<Vec<_>>()));
    }
    parts.extend(section.enums.iter().map(|values| types::enumeration(abi, docs, values)));
    for record in &section.records {
        parts.push(types::record(abi, docs, record)?);
    }
    Ok(parts)
}

/// Whether a function is called by `Dispose`, or by code that is written by hand.
fn is_special(abi: &Abi, function: &Function) -> bool {
    function.name.strip_suffix("_destroy").is_some_and(|kind| abi.is_resource(kind))
        || abi.hints.get(&function.name, "by") == Some("hand")
}

/// The declaration of a method's view, unless it is among those already `declared`.
fn new_view(abi: &Abi, place: &Placement, declared: &mut Vec<String>) -> Option<String> {
    let Receiver::View(owner) = place.receiver else { return None };
    let prefix = abi.hints.subjects("view").find(|view| abi.class_name(view) == place.class)?;
    (!declared.contains(&place.class)).then(|| {
        declared.push(place.class.clone());
        types::view(abi, prefix, owner)
    })
}

fn class_head(abi: &Abi, class: &str) -> String {
    let mut kinds = abi.records().map(|record| &*record.name).chain(abi.hints.subjects("view"));
    let keywords = match kinds.find(|kind| abi.class_name(kind) == class) {
        Some(kind) if abi.is_resource(kind) => "sealed unsafe partial class",
        Some(_) => "unsafe partial struct",
        None => {
            let mut prefixes = abi.hints.subjects("doc");
            let prefix = prefixes.find(|prefix| abi.class_name(prefix) == class);
            let doc = prefix.and_then(|prefix| abi.hints.get(prefix, "doc")).map(docs::comment);
            return format!(
                "{}public static unsafe partial class {class}",
                doc.unwrap_or_default()
            );
        }
    };
    format!("public {keywords} {class}")
}

fn import(abi: &Abi, Function { name, result, parameters, .. }: &Function) -> String {
    let parameters = parameters.iter().map(|parameter| {
        let star = if parameter.is_pointer { "*" } else { "" };
        format!("{}{star} {}", abi.type_name(&parameter.kind), camel(&parameter.name))
    });
    format!(
        "/// <summary>See wayfold.h.</summary>\n\
         [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n\
         public static extern {} {name}({});\n",
        abi.type_name(result),
        parameters.collect::<Vec<_>>().join(", ")
    )
}

/// Indents code whose braces have lines of their own.
fn indent(code: &str) -> String {
    let mut depth = 0;
    let lines = code.lines().map(|line| {
        depth -= usize::from(line == "}");
        let level = if line.is_empty() { 0 } else { depth + usize::from(line.starts_with("=>")) };
        depth += usize::from(line == "{");
        format!("{}{line}\n", "    ".repeat(level))
    });
    lines.collect()
}
