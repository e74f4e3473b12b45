//! Walks the scene for the geometry that a surface bakes.

use std::collections::HashMap;

use glam::Affine3A;
use godot::prelude::*;
use wayfold::bake::Source;

use super::{shapes_2d, shapes_3d};
use crate::complaint::{Fault, Outcome, name_of, refuse};
use crate::space::Space;

/// Metadata on a node, which also holds for its descendants.
pub const AREA_KEY: &str = "wayfold_area";
const IGNORE_KEY: &str = "wayfold_ignore";

/// Classes that move, with all that hangs on them. The space's suffix follows.
const MOVERS: [&str; 4] = ["CharacterBody", "RigidBody", "WayfoldSwarm", "WayfoldSteering"];

#[derive(Clone)]
pub enum Scope {
    Children,
    Group(StringName),
    Scene,
    /// For an occluder: its parent and all under that, less what has an occluder of its own.
    Occluder,
}

/// Which geometry counts. In 2D, `Colliders` leaves out the ground, and the rest are alike.
#[derive(Clone, Copy, PartialEq)]
pub enum Geometry {
    /// Colliders, CSG and grid maps; or meshes, if there is none of those.
    Automatic,
    Colliders,
    Meshes,
    Both,
}

/// What to look for.
#[derive(Clone)]
pub struct Scan {
    pub space: Space,
    pub scope: Scope,
    pub geometry: Geometry,
    pub collision_mask: u32,
}

/// What has been found so far, in global space.
pub struct Haul {
    pub geometry: Geometry,
    pub collision_mask: u32,
    /// That of the node being read.
    pub area: u32,
    sources: Vec<Source>,
    /// By shape or mesh: a level uses few of those many times.
    known: HashMap<InstanceId, Option<Source>>,
}

impl Haul {
    /// Adds a source with the area type of the node being read.
    pub fn add(&mut self, source: Source, transform: Affine3A) -> Outcome {
        self.add_as(source, transform, self.area)
    }

    pub fn add_as(&mut self, source: Source, transform: Affine3A, area: u32) -> Outcome {
        self.sources.push(source.with_transform(transform)?.with_area(area)?);
        Ok(())
    }

    /// Adds a resource, which `convert` is asked for only once.
    pub fn add_shared(
        &mut self,
        resource: InstanceId,
        transform: Affine3A,
        convert: &dyn Fn() -> Outcome<Option<Source>>,
    ) -> Outcome {
        let source = match self.known.get(&resource) {
            Some(source) => source.clone(),
            None => self.known.entry(resource).or_insert(convert()?).clone(),
        };
        source.map_or(Ok(()), |source| self.add(source, transform))
    }
}

impl Scan {
    pub fn run(&self, surface: &Gd<Node>) -> Outcome<Vec<Source>> {
        let sources = self.gather(surface, self.geometry)?;
        if sources.is_empty() && self.space == Space::Three && self.geometry == Geometry::Automatic
        {
            return self.gather(surface, Geometry::Meshes);
        }
        Ok(sources)
    }

    /// Where it looks, for an error message.
    pub fn place(&self) -> String {
        match &self.scope {
            Scope::Children => "among its children".to_owned(),
            Scope::Group(group) => format!("in the group \"{group}\""),
            Scope::Scene => "in the scene".to_owned(),
            Scope::Occluder => "under its parent".to_owned(),
        }
    }

    fn roots(&self, surface: &Gd<Node>) -> Vec<Gd<Node>> {
        let tree = surface.get_tree();
        match &self.scope {
            Scope::Children => vec![surface.clone()],
            Scope::Occluder => surface.get_parent().into_iter().collect(),
            Scope::Group(group) => {
                let is_member = |node: &Gd<Node>| node.is_in_group(group);
                let is_topmost = |node: &Gd<Node>| {
                    !std::iter::successors(node.get_parent(), |node| node.get_parent())
                        .any(|ancestor| is_member(&ancestor))
                };
                tree.get_nodes_in_group(group).iter_shared().filter(is_topmost).collect()
            }
            // The scene is what hangs on the surface's viewport, in the editor too.
            Scope::Scene => std::iter::successors(Some(surface.clone()), |node| node.get_parent())
                .take_while(|node| !node.is_class("Viewport"))
                .last()
                .into_iter()
                .collect(),
        }
    }

    fn gather(&self, surface: &Gd<Node>, geometry: Geometry) -> Outcome<Vec<Source>> {
        let mut haul = Haul {
            geometry,
            collision_mask: self.collision_mask,
            area: 0,
            sources: Vec::new(),
            known: HashMap::new(),
        };
        let class = |stem: &str| GString::from(&format!("{stem}{}", self.space.suffix()));
        let mut closed = MOVERS.map(class).to_vec();
        closed.extend(["Viewport".into(), "CanvasLayer".into()]);
        let (is_for_sight, occluder) =
            (matches!(self.scope, Scope::Occluder), class("WayfoldOccluder"));
        let other_ground = ["WayfoldSurface", "WayfoldPiece"].map(class);
        closed.extend(other_ground.into_iter().filter(|_| !is_for_sight));
        let takes_parent = |node: &Gd<Node>| {
            is_for_sight && node.is_class(&occluder) && node.get("use_parent_geometry").booleanize()
        };
        let (agent, ignore) = (class("WayfoldAgent"), StringName::from(IGNORE_KEY));

        let mut open: Vec<_> =
            self.roots(surface).into_iter().rev().map(|root| (root, 0)).collect();
        while let Some((node, area)) = open.pop() {
            let children: Vec<_> = node.get_children().iter_shared().collect();
            let is_left_out = || {
                closed.iter().any(|class| node.is_class(class))
                    || (node.has_meta(&ignore) && node.get_meta(&ignore).booleanize())
                    || node.is_queued_for_deletion()
                    || children.iter().any(|child| child.is_class(&agent) || takes_parent(child))
            };
            // An agent put straight under the level must not hide the level.
            let holds_surface = node == *surface || node.is_ancestor_of(surface);
            if !holds_surface && is_left_out() {
                continue;
            }
            let read = self.space.pick(shapes_2d::read as fn(_, _) -> _, shapes_3d::read);
            let outcome = area_of(&node, area).and_then(|area| {
                haul.area = area;
                read(&node, &mut haul)
            });
            outcome.map_err(|Fault(text)| Fault(format!("{}: {text}", name_of(&node))))?;
            open.extend(children.into_iter().rev().map(|child| (child, haul.area)));
        }
        Ok(haul.sources)
    }
}

fn area_of(node: &Gd<Node>, inherited: u32) -> Outcome<u32> {
    if node.has_meta(AREA_KEY) { area_from(&node.get_meta(AREA_KEY)) } else { Ok(inherited) }
}

pub fn area_from(value: &Variant) -> Outcome<u32> {
    match value.try_to::<u32>() {
        Ok(area) if (area as usize) < wayfold::navmesh::AREA_COUNT => Ok(area),
        _ => refuse!("{AREA_KEY} is {value}; it must be a whole number from 0 to 31"),
    }
}
