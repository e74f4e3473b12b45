//! Works out what each parameter of a function is for.
//!
//! A pointer that is taken for one item but leads to many would corrupt memory, so wherever the
//! conventions of the header leave a doubt, this fails and asks for a hint.

use anyhow::{Result, bail, ensure};

use super::abi::Abi;
use super::header::{Function, Variable};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Role {
    /// Passed as it is.
    Value,
    /// A `bool`.
    Flag,
    /// A class, such as `Navmesh`.
    Resource,
    /// A string.
    Text,
    /// One struct that is read.
    Input,
    /// The same, or null.
    Nullable,
    /// One item that is read and changed.
    Reference,
    /// One item that is written.
    Output,
    /// The same, as a `bool`.
    FlagOutput,
    /// A span. The parameter at the index `count` is its length.
    Array {
        count: usize,
        optional: bool,
    },
    /// The length of one or more spans.
    Count,
    /// The `sizeof` of the parameter before it.
    Size,
    /// Room for results whose number the library decides. The next two roles follow it.
    Buffer,
    Capacity,
    Needed,
}

pub fn of(abi: &Abi, function: &Function) -> Result<Vec<Role>> {
    let mut roles = Vec::new();
    for index in 0..function.parameters.len() {
        let role = match roles.last() {
            Some(Role::Buffer) => Role::Capacity,
            Some(Role::Capacity) => Role::Needed,
            _ => role(abi, function, index)?,
        };
        roles.push(role);
    }
    for index in 0..roles.len() {
        if let Role::Array { count, .. } = roles[index] {
            roles[count] = Role::Count;
        }
    }
    Ok(roles)
}

fn role(abi: &Abi, function: &Function, index: usize) -> Result<Role> {
    let Function { name: function_name, parameters, .. } = function;
    let Variable { name, kind, is_pointer, is_const, .. } = &parameters[index];
    let hint = abi.hints.get(function_name, name);
    let next = |offset: usize| parameters.get(index + offset);
    match (hint, is_pointer) {
        (Some("flag"), false) => return Ok(Role::Flag),
        (None, false) if name == "size" && index > 0 && parameters[index - 1].is_pointer => {
            return Ok(Role::Size);
        }
        (None, false) if abi.is_resource(kind) => return Ok(Role::Resource),
        (None | Some("value"), false) => return Ok(Role::Value),
        (Some("flag"), true) if !is_const => return Ok(Role::FlagOutput),
        (Some("ref"), true) if !is_const => return Ok(Role::Reference),
        (Some("nullable"), true) if *is_const => return Ok(Role::Nullable),
        (Some(hint), false) => bail!("{function_name}: {name}={hint} is no hint for a value"),
        (_, true) => {}
    }
    if next(1).is_some_and(|capacity| capacity.name.ends_with("capacity")) {
        let is_whole = next(2).is_some_and(|count| count.is_pointer && count.kind == "uint32_t");
        ensure!(is_whole && !is_const, "{function_name}: {name} has a capacity but no count");
        return Ok(Role::Buffer);
    }
    if kind == "char" && *is_const && hint.is_none() {
        return Ok(Role::Text);
    }
    let one = if *is_const { Role::Input } else { Role::Output };
    let is_count = |index: &usize| {
        let Variable { name, kind, is_pointer, .. } = &parameters[*index];
        !is_pointer && kind == "uint32_t" && (name == "count" || name.ends_with("_count"))
    };
    let counts: Vec<_> = (0..parameters.len()).filter(is_count).collect();
    let optional = hint.is_some_and(|hint| hint.ends_with('?'));
    let is_named_for_type = kind.ends_with(name.as_str());
    let count = match hint.map(|hint| hint.trim_end_matches('?')).filter(|hint| !hint.is_empty()) {
        Some("one") => return Ok(one),
        Some(count) => parameters.iter().position(|parameter| parameter.name == count),
        None if is_named_for_type => return Ok(one),
        None if counts.contains(&(index + 1)) => Some(index + 1),
        None if counts.is_empty() && !name.ends_with('s') => return Ok(one),
        None if counts.len() == 1 && name.ends_with('s') => Some(counts[0]),
        None => None,
    };
    match count {
        Some(count) => Ok(Role::Array { count, optional }),
        None => bail!("{function_name} needs a hint: {name}=one, or {name}=ITS_COUNT"),
    }
}
