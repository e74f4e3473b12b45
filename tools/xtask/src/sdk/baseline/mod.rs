//! Checks that programs built against an earlier header still work.
//!
//! `sdk/abi-baseline.txt` lists what such programs rely on, as lines of `KIND NAME = FACT`.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::csharp::generator::abi::Abi;
use crate::csharp::generator::header::{Function, Record, Variable};
use crate::places::in_repository;

const FILE: &str = "sdk/abi-baseline.txt";
const PREAMBLE: &str =
    "# What programs built against wayfold.h rely on. Offsets and sizes are in bytes.
# Written by `cargo xtask sdk baseline`; do not edit.
";

/// Facts by `KIND NAME`.
type Facts = BTreeMap<String, String>;

/// Fails too if the baseline lags, since it would not guard what the header has gained.
pub fn check(abi: &Abi) -> Result<()> {
    let baseline = read_unbroken(abi)?;
    ensure!(baseline == facts(abi)?, "{FILE} is out of date: run `cargo xtask sdk baseline`");
    Ok(())
}

fn read_unbroken(abi: &Abi) -> Result<Facts> {
    let text =
        fs::read_to_string(in_repository(FILE)).with_context(|| format!("cannot read {FILE}"))?;
    let baseline = parse(&text)?;
    let breaks = breaks(&baseline, abi)?;
    ensure!(
        breaks.is_empty(),
        "this would break programs built against an earlier wayfold.h:\n  {}\nUndo it, or raise \
         WF_ABI_MAJOR and run `cargo xtask sdk baseline --reset`",
        breaks.join("\n  ")
    );
    Ok(baseline)
}

/// Adds what the header has gained. Only with `reset` can anything be lost.
pub fn write(abi: &Abi, reset: bool) -> Result<()> {
    if !reset {
        read_unbroken(abi)?;
    }
    Ok(fs::write(in_repository(FILE), print(&facts(abi)?))?)
}

fn print(facts: &Facts) -> String {
    let lines = facts.iter().map(|(subject, fact)| format!("{subject} = {fact}\n"));
    PREAMBLE.to_owned() + &lines.collect::<String>()
}

fn parse(text: &str) -> Result<Facts> {
    let facts = text.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let parts =
            line.split_once(" = ").with_context(|| format!("{FILE}: cannot read `{line}`"))?;
        Ok((parts.0.to_owned(), parts.1.to_owned()))
    });
    let facts = facts.collect::<Result<Facts>>()?;
    ensure!(!facts.is_empty(), "{FILE} is empty");
    Ok(facts)
}

fn breaks(baseline: &Facts, abi: &Abi) -> Result<Vec<String>> {
    let present = facts(abi)?;
    let found = baseline.iter().filter_map(|(subject, old)| match present.get(subject) {
        None => Some(format!("{subject} is gone")),
        Some(new) if new == old || is_harmless(abi, subject, old, new) => None,
        Some(new) => Some(format!("{subject} was `{old}`, and is `{new}`")),
    });
    Ok(found.collect())
}

fn is_harmless(abi: &Abi, subject: &str, old: &str, new: &str) -> bool {
    let has_grown = matches!((old.parse::<u32>(), new.parse()), (Ok(old), Ok(new)) if old < new);
    match subject.split_once(' ') {
        Some(("constant", "WF_ABI_MINOR")) => has_grown,
        Some(("struct", name)) => has_grown && can_grow(abi, name),
        Some(("function", _)) => only_renames_parameters(old, new),
        _ => false,
    }
}

/// Whether the library is told the size of every such struct that it meets.
fn can_grow(abi: &Abi, name: &str) -> bool {
    let leads_with_size = abi.record(name).is_some_and(Record::leads_with_size);
    let is_nested = abi.records().flat_map(|record| &record.fields).any(|field| field.kind == name);
    let is_told = |function: &Function| {
        let mut uses = function.parameters.iter().enumerate().filter(|(_, it)| it.kind == name);
        uses.all(|(index, parameter)| {
            let next = function.parameters.get(index + 1);
            parameter.is_pointer && (leads_with_size || next.is_some_and(|it| it.name == "size"))
        })
    };
    !is_nested && abi.functions().all(is_told)
}

/// A name that moves to another place is no renaming: two parameters of one type were swapped.
fn only_renames_parameters(old: &str, new: &str) -> bool {
    let [old, new] = [old, new].map(|signature| {
        let parts = signature.split(", ").map(|part| part.split_once(": ").unwrap_or(("", part)));
        parts.collect::<Vec<_>>()
    });
    old.len() == new.len()
        && old.iter().zip(&new).all(|((old_name, old_type), (new_name, new_type))| {
            let has_moved = old_name != new_name && old.iter().any(|(name, _)| name == new_name);
            old_type == new_type && !has_moved
        })
}

fn facts(abi: &Abi) -> Result<Facts> {
    let mut facts = Facts::new();
    for constant in abi.sections.iter().flat_map(|section| &section.constants) {
        facts.insert(format!("constant {}", constant.name), constant.value.clone());
    }
    for kind in abi.enums() {
        for value in &kind.values {
            facts.insert(format!("value {}.{}", kind.name, value.name), value.value.clone());
        }
    }
    for record in abi.records() {
        let mut offset = 0;
        for field in &record.fields {
            let size = size_of(abi, field)?;
            // A later release may give reserved room a meaning.
            if field.name != "reserved" {
                let fact = format!("{}, {size} at {offset}", field.kind);
                facts.insert(format!("field {}.{}", record.name, field.name), fact);
            }
            offset += size;
        }
        facts.insert(format!("struct {}", record.name), offset.to_string());
        // Callers place the struct by the alignment that they know, and the library checks it.
        facts
            .insert(format!("alignment {}", record.name), alignment(abi, &record.name).to_string());
    }
    for Function { name, result, parameters, .. } in abi.functions() {
        let parameters = parameters.iter().map(|it| {
            let constant = if it.is_const { "const " } else { "" };
            format!("{}: {constant}{}{}, ", it.name, it.kind, if it.is_pointer { " *" } else { "" })
        });
        let signature = format!("{}returns {result}", parameters.collect::<String>());
        facts.insert(format!("function {name}"), signature);
    }
    Ok(facts)
}

/// A struct is the sum of its fields: `tests/abi` sees to it that none has padding.
fn size_of(abi: &Abi, field: &Variable) -> Result<usize> {
    ensure!(!field.is_pointer, "the field {} is a pointer, whose size varies", field.name);
    let item = match abi.record(&field.kind) {
        Some(record) => record.fields.iter().map(|it| size_of(abi, it)).sum::<Result<_>>()?,
        None => alignment(abi, &field.kind),
    };
    let Some(length) = &field.length else { return Ok(item) };
    let mut constants = abi.sections.iter().flat_map(|section| &section.constants);
    let length = constants.find(|it| it.name == *length).map_or(length, |it| &it.value);
    Ok(item * length.parse::<usize>().with_context(|| format!("`{length}` is no length"))?)
}

fn alignment(abi: &Abi, kind: &str) -> usize {
    match (abi.record(kind), kind) {
        (Some(record), _) => {
            record.fields.iter().map(|it| alignment(abi, &it.kind)).fold(1, usize::max)
        }
        (None, "char" | "uint8_t" | "int8_t") => 1,
        (None, "uint16_t" | "int16_t") => 2,
        (None, "uint64_t" | "int64_t" | "double") => 8,
        (None, _) => 4,
    }
}

/// C++ that compiles only if the compiler lays every struct out as the baseline would say.
pub fn layout_assertions(abi: &Abi) -> Result<String> {
    let facts = facts(abi)?;
    let conditions = facts.iter().filter_map(|(subject, fact)| match subject.split_once(' ')? {
        ("struct", name) => Some(format!("sizeof({name}) == {fact}")),
        ("alignment", name) => Some(format!("alignof({name}) == {fact}")),
        ("field", path) => {
            Some(format!("offsetof({}) == {}", path.replace('.', ", "), fact.rsplit(' ').next()?))
        }
        _ => None,
    });
    Ok(conditions.map(|condition| format!("static_assert({condition});\n")).collect())
}

#[cfg(test)]
mod tests;
