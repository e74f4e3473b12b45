//! Finds the nodes that a node works with: by a path, or else by their place in the tree.

use godot::prelude::*;
use wayfold::world::{GridHandle, TargetHandle};

use super::lease::{self, Leased};
use crate::agent::agent_at;
use crate::complaint::{Fault, Outcome, refuse};
use crate::realm::with_realm;
use crate::space::Space;
use crate::spatial::Spatial;

/// Calls between two searches for a node that is not there, unless some node gets a handle.
const SEARCH_PERIOD: u32 = 30;

pub fn class_of<H: Leased>(space: Space) -> GString {
    GString::from(&format!("{}{}", H::CLASS, space.suffix()))
}

/// Whether the node is of the class that owns an `H`.
pub fn is<H: Leased>(node: &Gd<Node>, space: Space) -> bool {
    lease::handle_of::<H>(node, space).is_some() || node.is_class(&class_of::<H>(space))
}

/// The node at the path that a property holds; `None` for an empty path.
pub fn named(node: &Gd<Node>, property: &str, path: &NodePath) -> Outcome<Option<Gd<Node>>> {
    if path.is_empty() {
        return Ok(None);
    }
    match node.get_node_or_null(path) {
        None => refuse!("{property} is {path}, where there is no node"),
        found => Ok(found),
    }
}

/// As [`named`], for a node that owns an `H`.
pub fn named_owner<H: Leased>(
    node: &Gd<Node>,
    property: &str,
    path: &NodePath,
    space: Space,
) -> Outcome<Option<Gd<Node>>> {
    match named(node, property, path)? {
        Some(found) if !is::<H>(&found, space) => {
            refuse!("{property} is {path}, which is no {}", class_of::<H>(space))
        }
        found => Ok(found),
    }
}

/// As [`named`], for a node with a position.
pub fn named_place(
    node: &Gd<Node>,
    property: &str,
    path: &NodePath,
    space: Space,
) -> Outcome<Option<Spatial>> {
    match named(node, property, path)?.map(|found| Spatial::new(found, space)) {
        Some(None) => refuse!("{property} is {path}, which is no Node{}", space.suffix()),
        found => Ok(found.flatten()),
    }
}

pub fn placed(node: &Gd<Node>, space: Space) -> Outcome<Spatial> {
    let place = Spatial::new(node.clone(), space).filter(|_| node.is_inside_tree());
    place.ok_or_else(|| Fault("it is not in the scene tree".to_owned()))
}

pub fn ancestors(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}

/// The first descendant that owns an `H`.
pub fn owner_under<H: Leased>(node: &Gd<Node>, space: Space) -> Option<Gd<Node>> {
    node.find_children_ex("*").type_(&class_of::<H>(space)).owned(false).done().front()
}

pub fn grid_above(node: &Gd<Node>, space: Space) -> Option<Gd<Node>> {
    ancestors(node).find(|ancestor| is::<GridHandle>(ancestor, space))
}

pub fn has_surface(space: Space) -> bool {
    with_realm(space, |realm| !realm.surfaces.is_empty())
}

/// A warning for a node that needs a grid, in a level that has none. A scene with no surface is
/// taken for a part, which gets its grid later.
pub fn missing_grid(node: &Gd<Node>, space: Space) -> Option<String> {
    let scene = node.get_tree_or_null()?.get_edited_scene_root()?.get_parent()?;
    (has_surface(space) && owner_under::<GridHandle>(&scene, space).is_none())
        .then(|| format!("It does nothing without a {}.", class_of::<GridHandle>(space)))
}

/// The target of the character that a node is part of: the nearest ancestor that is a physics
/// body or has an agent.
pub fn own_target(node: &Gd<Node>, space: Space) -> Option<Gd<Node>> {
    let body = space.pick("PhysicsBody2D", "PhysicsBody3D");
    let owner = ancestors(node).find(|node| node.is_class(body) || agent_at(node).is_some())?;
    owner_under::<TargetHandle>(&owner, space)
}

/// Keeps the answer to a search for as long as that node is in the tree.
#[derive(Clone, Default)]
pub struct Lookup {
    found: Option<InstanceId>,
    /// Calls until the next search, and the arrivals as of the last.
    rest: (u32, u64),
}

impl Lookup {
    pub fn find(
        &mut self,
        space: Space,
        search: &dyn Fn() -> Option<Gd<Node>>,
    ) -> Option<Gd<Node>> {
        let known = self.found.map(|id| Gd::<Node>::try_from_instance_id(id).ok());
        let arrivals = lease::arrivals(space);
        match known {
            Some(Some(node)) if node.is_inside_tree() => return Some(node),
            None if self.rest.0 > 0 && self.rest.1 == arrivals => {
                self.rest.0 -= 1;
                return None;
            }
            _ => {}
        }
        let found = search();
        (self.found, self.rest) = (found.as_ref().map(Gd::instance_id), (SEARCH_PERIOD, arrivals));
        found
    }

    /// The node that a property names, or else the one that `search` finds.
    pub fn owner<H: Leased>(
        &mut self,
        node: &Gd<Node>,
        (property, path): (&str, &NodePath),
        space: Space,
        search: fn(&Gd<Node>, Space) -> Option<Gd<Node>>,
    ) -> Outcome<Option<Gd<Node>>> {
        let named = named_owner::<H>(node, property, path, space)?;
        Ok(named.or_else(|| self.find(space, &|| search(node, space))))
    }

    /// The grid at `path`, or the one above the node, or the first. `None` until it has cells.
    pub fn grid(
        &mut self,
        node: &Gd<Node>,
        path: &NodePath,
        space: Space,
    ) -> Outcome<Option<GridHandle>> {
        let search = |node: &Gd<Node>, space| {
            grid_above(node, space).or_else(|| lease::first_owner::<GridHandle>(space))
        };
        let grid = self.owner::<GridHandle>(node, ("grid", path), space, search)?;
        Ok(grid.and_then(|grid| lease::handle_of(&grid, space)))
    }
}
