//! Walks the scene for the geometry that a surface bakes.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use godot::classes::{MeshInstance3D, TileMapLayer};
use godot::prelude::*;
use wayfold::bake::Source;

use super::tile_map::{TileReader, TileUse};
use super::tile_watch::used_chunks;
use super::uncovered::{Extent, uncovered_floors};
use super::{shapes_2d, shapes_3d};
use crate::complaint::{Fault, Outcome, name_of, refuse};
use crate::fixtures::obstacle_outline;
use crate::space::Space;

/// Metadata on a node, which also holds for its descendants.
pub const AREA_KEY: &str = "wayfold_area";
const IGNORE_KEY: &str = "wayfold_ignore";

/// Classes that move, with all that hangs on them. The space's suffix follows.
const MOVERS: [&str; 4] = ["CharacterBody", "RigidBody", "WayfoldSwarm", "WayfoldSteering"];
/// Metres by which a door may be larger than the obstacle that stands for it.
const DOOR_SLACK: f32 = 0.3;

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
    /// Colliders, CSG and grid maps, with the meshes that may be floors which those lack; or all
    /// meshes, if there is none of those.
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

/// A source at the origin, and where it belongs.
#[derive(Clone)]
pub struct Placed {
    pub source: Source,
    pub place: Affine3A,
}

/// What a scan has found, in global space.
#[derive(Default)]
pub struct Found {
    /// The sources of each node that has some, in the scene's order.
    pub groups: Vec<(InstanceId, Vec<Placed>)>,
    /// These are still to be read.
    pub layers: Vec<(Gd<TileMapLayer>, TileUse)>,
}

/// A scan that is under way.
pub struct Haul {
    pub geometry: Geometry,
    pub collision_mask: u32,
    pub polygons_are_walls: bool,
    /// That of the node being read.
    pub area: u32,
    /// What that node has given.
    placed: Vec<Placed>,
    pub found: Found,
    /// Visible meshes with no body, which a bake of colliders has passed over.
    pub bare_meshes: Vec<Gd<MeshInstance3D>>,
    /// By shape or mesh: a level uses few of those many times.
    known: HashMap<InstanceId, Option<Source>>,
}

impl Haul {
    /// Adds a source with the area type of the node being read.
    pub fn add(&mut self, source: Source, place: Affine3A) -> Outcome {
        // The world would refuse a bad transform too, but could not name the node.
        source.clone().with_transform(place)?;
        self.placed.push(Placed { source: source.with_area(self.area)?, place });
        Ok(())
    }

    fn read_node(&mut self, node: &Gd<Node>, read: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        read(self).map_err(|Fault(text)| Fault(format!("{}: {text}", name_of(node))))?;
        if !self.placed.is_empty() {
            self.found.groups.push((node.instance_id(), std::mem::take(&mut self.placed)));
        }
        Ok(())
    }

    /// Leaves out what an obstacle stands for, such as a door that it is the child or sibling of.
    /// `holder` is the obstacle's parent, or the obstacle, and its groups start at `first`.
    fn leave_out_door(&mut self, holder: &Gd<Node>, first: usize, space: Space) {
        let nodes = holder.get_children().iter_shared().chain([holder.clone()]).collect::<Vec<_>>();
        let extent = |node: &Gd<Node>| {
            let (outline, place) = obstacle_outline(node)?;
            let corners = outline.ring().ok()?.into_iter().map(|at| Vec3::new(at.x, 0.0, at.y));
            corners.map(|at| Extent::new(at, at, place)).reduce(Extent::with)
        };
        let Some(obstacles) = nodes.iter().filter_map(extent).reduce(Extent::with) else { return };
        let own =
            self.found.groups[first..].iter().flat_map(|group| &group.1).filter_map(Extent::of);
        if own
            .reduce(Extent::with)
            .is_some_and(|own| obstacles.covers(&own, DOOR_SLACK * space.metre()))
        {
            self.found.groups.truncate(first);
        }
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
    /// All sources, in global space.
    pub fn run(&self, surface: &Gd<Node>) -> Outcome<Vec<Source>> {
        let Found { groups, layers } = self.find(surface, false)?;
        let mut placed: Vec<Placed> = groups.into_iter().flat_map(|group| group.1).collect();
        for (layer, purpose) in &layers {
            let mut reader = TileReader::new(layer, *purpose);
            for chunk in used_chunks(layer) {
                placed.extend(reader.read(chunk)?);
            }
        }
        placed.into_iter().map(|own| Ok(own.source.with_transform(own.place)?)).collect()
    }

    pub fn find(&self, surface: &Gd<Node>, polygons_are_walls: bool) -> Outcome<Found> {
        let found = self.gather(surface, self.geometry, polygons_are_walls)?;
        if found.groups.is_empty()
            && self.space == Space::Three
            && self.geometry == Geometry::Automatic
        {
            return self.gather(surface, Geometry::Meshes, polygons_are_walls);
        }
        Ok(found)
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

    fn gather(
        &self,
        surface: &Gd<Node>,
        geometry: Geometry,
        polygons_are_walls: bool,
    ) -> Outcome<Found> {
        let mut haul = Haul {
            geometry,
            collision_mask: self.collision_mask,
            polygons_are_walls,
            area: 0,
            placed: Vec::new(),
            found: Found::default(),
            bare_meshes: Vec::new(),
            known: HashMap::new(),
        };
        let class = |stem: &str| GString::from(&format!("{stem}{}", self.space.suffix()));
        let mut closed = MOVERS.map(class).to_vec();
        closed.extend(["Viewport".into(), "CanvasLayer".into()]);
        let (is_for_sight, occluder) =
            (matches!(self.scope, Scope::Occluder), class("WayfoldOccluder"));
        let other_ground = ["WayfoldSurface", "WayfoldPiece", "WayfoldRegion"].map(class);
        closed.extend(other_ground.into_iter().filter(|_| !is_for_sight));
        let takes_parent = |node: &Gd<Node>| {
            is_for_sight && node.is_class(&occluder) && node.get("use_parent_geometry").booleanize()
        };
        let (agent, ignore) = (class("WayfoldAgent"), StringName::from(IGNORE_KEY));

        let (obstacle, mut mesh_areas) = (class("WayfoldObstacle"), HashMap::new());
        let mut open: Vec<_> =
            self.roots(surface).into_iter().rev().map(|root| Visit::Enter(root, 0)).collect();
        while let Some(visit) = open.pop() {
            let (node, area) = match visit {
                Visit::Enter(node, area) => (node, area),
                Visit::LeaveHolder(node, first) => {
                    haul.leave_out_door(&node, first, self.space);
                    continue;
                }
            };
            let children: Vec<_> = node.get_children().iter_shared().collect();
            let is_left_out = || {
                closed.iter().any(|class| node.is_class(class))
                    || (node.has_meta(&ignore) && node.get_meta(&ignore).booleanize())
                    || !node.is_inside_tree()
                    || node.is_queued_for_deletion()
                    || children.iter().any(|child| child.is_class(&agent) || takes_parent(child))
            };
            // An agent put straight under the level must not hide the level.
            let holds_surface = node == *surface || node.is_ancestor_of(surface);
            if !holds_surface && is_left_out() {
                continue;
            }
            let has_obstacle = || children.iter().chain([&node]).any(|own| own.is_class(&obstacle));
            if !is_for_sight && !holds_surface && has_obstacle() {
                open.push(Visit::LeaveHolder(node.clone(), haul.found.groups.len()));
            }
            let read = self.space.pick(shapes_2d::read as fn(&_, &mut _) -> _, shapes_3d::read);
            haul.read_node(&node, |haul| {
                haul.area = area_of(&node, area)?;
                read(&node, haul)
            })?;
            mesh_areas.extend((haul.area != 0).then(|| (node.instance_id(), haul.area)));
            open.extend(children.into_iter().rev().map(|child| Visit::Enter(child, haul.area)));
        }
        if !is_for_sight && !haul.found.groups.is_empty() && !haul.bare_meshes.is_empty() {
            let placed = haul.found.groups.iter().flat_map(|group| &group.1);
            let colliders: Vec<Extent> = placed.filter_map(Extent::of).collect();
            for mesh in uncovered_floors(std::mem::take(&mut haul.bare_meshes), &colliders) {
                haul.area = mesh_areas.get(&mesh.instance_id()).copied().unwrap_or(0);
                haul.read_node(&mesh.clone().upcast(), |haul| shapes_3d::read_mesh(&mesh, haul))?;
            }
        }
        Ok(haul.found)
    }
}

enum Visit {
    /// With the area type that it inherits.
    Enter(Gd<Node>, u32),
    /// A node with an obstacle, after its descendants, and the number of groups before it.
    LeaveHolder(Gd<Node>, usize),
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
