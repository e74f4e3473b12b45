//! What each C type and function is called in C++, and which class has the function.

use crate::csharp::generator::abi::{Abi, pascal};
use crate::csharp::generator::header::Function;

/// The class that has a function, and the parameters which that supplies.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver<'a> {
    Free,
    /// A static method of this resource.
    Static(&'a str),
    Resource(&'a str),
    /// A handle within a resource, such as an agent.
    Thing(&'a str),
}

impl<'a> Receiver<'a> {
    pub fn of(abi: &'a Abi, function: &'a Function) -> Self {
        let by_value = |index: usize| function.parameters.get(index).filter(|it| !it.is_pointer);
        let Some(first) = by_value(0).filter(|first| abi.is_resource(&first.kind)) else {
            let kinds = abi.records().map(|record| record.name.as_str());
            let mut leading = kinds.filter(|kind| action(function, kind).is_some());
            return leading.find(|kind| abi.is_resource(kind)).map_or(Self::Free, Self::Static);
        };
        let stays_on_first = abi.hints.get(&function.name, "on") == Some(&first.kind);
        let thing = by_value(1).filter(|second| {
            // One that is named for its role, such as `start_surface`, is an ordinary parameter.
            let is_subject =
                second.kind.ends_with(&second.name) || action(function, &second.kind).is_some();
            is_subject && !stays_on_first && abi.owner(&second.kind) == Some(&first.kind)
        });
        thing.map_or(Self::Resource(&first.kind), |thing| Self::Thing(&thing.kind))
    }

    pub fn class(self, abi: &Abi) -> Option<String> {
        match self {
            Self::Free => None,
            Self::Static(kind) => Some(plain(kind)),
            Self::Resource(kind) | Self::Thing(kind) => Some(handle_class(abi, kind)),
        }
    }

    /// The arguments with which the C call starts.
    pub fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Free | Self::Static(_) => &[],
            Self::Resource(_) => &["id_"],
            Self::Thing(_) => &["owner_", "id_"],
        }
    }

    /// `wf_agent_go_to` is `go_to` on an agent, and `wf_source_add_mesh` is `add_mesh_source` on a
    /// surface. Any other function keeps its name.
    pub fn method(self, function: &Function) -> String {
        let name = bare(&function.name);
        let (Self::Static(kind) | Self::Resource(kind) | Self::Thing(kind)) = self else {
            return name.to_owned();
        };
        match (action(function, kind), name.split_once("_add")) {
            (Some(action), _) => action.to_owned(),
            // `wf_field_add_on_grid` is `add_field` on a grid.
            (None, Some((thing, how))) if how.strip_prefix("_on_") == Some(bare(kind)) => {
                format!("add_{thing}")
            }
            (None, Some((thing, how))) if how.starts_with("_on_") || how.starts_with("_from_") => {
                format!("add_{thing}{how}")
            }
            (None, Some((thing, shape))) => format!("add{shape}_{thing}"),
            (None, None) => name.to_owned(),
        }
    }
}

/// What follows the name of a type in the name of a function.
fn action<'a>(function: &'a Function, kind: &str) -> Option<&'a str> {
    function.name.strip_prefix(kind)?.strip_prefix('_')
}

pub fn bare(name: &str) -> &str {
    name.strip_prefix("wf_").unwrap_or(name)
}

pub fn plain(kind: &str) -> String {
    // windows.h has a function called Polygon, which `using namespace wayfold` would clash with.
    pascal(if kind == "wf_polygon" { "navmesh_polygon" } else { bare(kind) })
}

/// The copyable class with the methods of a handle.
pub fn handle_class(abi: &Abi, kind: &str) -> String {
    plain(kind) + if abi.is_resource(kind) { "Ref" } else { "" }
}

/// The type with the bits of a C type.
pub fn stored(abi: &Abi, kind: &str) -> String {
    match kind.starts_with("wf_") {
        true if abi.is_handle(kind) => plain(kind) + "Id",
        true => plain(kind),
        false => kind.to_owned(),
    }
}

/// The function that ends what a handle leads to.
pub fn disposer<'a>(abi: &'a Abi, kind: &str) -> Option<&'a Function> {
    let endings = ["destroy", "remove", "release"];
    abi.functions().find(|function| action(function, kind).is_some_and(|it| endings.contains(&it)))
}
