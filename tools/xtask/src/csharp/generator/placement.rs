//! Decides which C# type has each function, and under what name.

use anyhow::{Context, Result};

use super::abi::{Abi, pascal};
use super::header::Function;

pub struct Placement<'a> {
    pub class: String,
    pub method: String,
    pub receiver: Receiver<'a>,
}

/// What a method is called on. It supplies the first parameters of the function.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver<'a> {
    /// The method is static.
    Nothing,
    /// A plain struct.
    Value,
    /// A class, such as `World`.
    Resource,
    /// A view of this resource, such as `world.Query`.
    View(&'a str),
    /// A thing within this resource, such as an agent.
    Handle(&'a str),
}

impl Receiver<'_> {
    pub fn parameter_count(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Value | Self::Resource | Self::View(_) => 1,
            Self::Handle(_) => 2,
        }
    }
}

pub fn of<'a>(abi: &'a Abi, function: &'a Function) -> Result<Placement<'a>> {
    let hinted = abi.hints.get(&function.name, "on");
    let (subject, receiver) = subject(abi, function, hinted)
        .with_context(|| format!("{} needs the hint on=TYPE", function.name))?;
    let method = match abi.hints.get(&function.name, "as") {
        Some(name) => name.to_owned(),
        None if function.name.starts_with("wf_default_") => "Default".to_owned(),
        None => match action(&function.name, subject) {
            Some(action) => pascal(action),
            None => verb_first(function.name.trim_start_matches("wf_")),
        },
    };
    Ok(Placement { class: abi.class_name(subject), method, receiver })
}

/// The C type or view that a function belongs to.
fn subject<'a>(
    abi: &'a Abi,
    function: &'a Function,
    hinted: Option<&'a str>,
) -> Option<(&'a str, Receiver<'a>)> {
    let Function { name, parameters, .. } = function;
    let first = parameters.first();
    if name.starts_with("wf_default_") {
        return Some((&first?.kind, Receiver::Nothing));
    }
    let allowed = |subject: &str| hinted.is_none_or(|hinted| hinted == subject);
    let leads = |subject: &&str| hinted.map_or(action(name, subject).is_some(), |h| h == *subject);
    let Some(resource) = first.filter(|first| !first.is_pointer && abi.is_resource(&first.kind))
    else {
        let types = abi.records().map(|record| record.name.as_str());
        let subject = types.filter(leads).max_by_key(|name| name.len()).or(hinted)?;
        let is_own = first.is_some_and(|first| first.kind == subject && !abi.is_handle(subject));
        return Some((subject, if is_own { Receiver::Value } else { Receiver::Nothing }));
    };
    let resource = resource.kind.as_str();
    // One that is named for its role, such as `start_surface`, is an ordinary parameter.
    let handle = parameters.get(1).filter(|second| {
        let is_subject = second.kind.ends_with(&second.name) || leads(&second.kind.as_str());
        is_subject && !second.is_pointer && abi.owner(&second.kind) == Some(resource)
    });
    if let Some(handle) = handle.filter(|handle| allowed(&handle.kind)) {
        return Some((&handle.kind, Receiver::Handle(resource)));
    }
    match abi.hints.subjects("view").find(leads) {
        Some(view) => Some((view, Receiver::View(resource))),
        None => allowed(resource).then_some((resource, Receiver::Resource)),
    }
}

/// What follows the subject in a function's name.
fn action<'a>(name: &'a str, subject: &str) -> Option<&'a str> {
    name.strip_prefix(subject)?.strip_prefix('_')
}

/// `source_add_mesh` becomes `AddMeshSource`.
fn verb_first(name: &str) -> String {
    match name.split_once("_add") {
        Some((thing, kind)) => format!("Add{}{}", pascal(kind), pascal(thing)),
        None => pascal(name),
    }
}
