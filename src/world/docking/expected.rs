//! Where a lift or a ferry will bring ground to a link that has met none yet.
//!
//! It is a guess, which lets a rider plan the first trip. The first real landing replaces it.

use glam::Vec3;

use super::stance::ground_near;
use super::{LazyGraph, Local};
use crate::navmesh::{Filter, Link, NavMesh};
use crate::path::Pathfinder;
use crate::world::graph::SurfaceNode;
use crate::world::landings::{Landing, LandingKind};
use crate::world::links::LinkRecord;
use crate::world::{SurfaceHandle, World};

/// A surface up to this many metres across, or this many snap distances, may be a vehicle although
/// it has never moved.
const VEHICLE_DIAMETER: f32 = 12.0;
/// Snap distances by which a ferry's deck may lie above or below a link that it will serve.
const DECK_TOLERANCE: f32 = 2.0;

/// How far from a loose end its ground is looked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Range {
    /// On the surface that it was given, and straight above and below it. This is cheap.
    Near,
    /// Also anywhere at its height.
    Far,
}

/// The pathfinder of the first agent type that may use a link.
fn pathfinder_for<'a>(node: &'a SurfaceNode, link: &Link) -> Option<&'a Pathfinder> {
    (0..).zip(node.pathfinders()).find(|&(kind, _)| link.serves(kind)).map(|found| found.1)
}

fn nearest(found: impl Iterator<Item = (f32, Local)>) -> Option<Local> {
    found.min_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, ground)| ground)
}

impl World {
    /// `anchor` is where the loose `end` is, and `home` is the surface under the other.
    pub(super) fn expected_ground(
        &self,
        record: &LinkRecord,
        end: usize,
        anchor: Local,
        home: SurfaceHandle,
        range: Range,
        graph: &LazyGraph,
    ) -> Option<Local> {
        let ((named, point), link) = (record.ends()[end], &record.link);
        let graph = graph.get_or_init(|| self.surface_graph());
        let (home, position) = (graph.surface(home)?, self.in_world(anchor));
        let is_small =
            |node: &SurfaceNode| node.diameter() <= VEHICLE_DIAMETER * link.snap_distance.max(1.0);
        let is_vehicle = |node: &SurfaceNode, land: &SurfaceNode| {
            is_small(node)
                || (node.diameter() < land.diameter() && self.docking.has_moved(node.handle))
        };
        if let Some(node) = graph.surface(named).filter(|_| record.joins_surfaces())
            && (is_small(node) || node.diameter() < home.diameter())
        {
            return Some((named, ground_near(node.pathfinders(), link, point, f32::INFINITY)?.0));
        }

        let others = graph.surfaces().iter().filter(|node| {
            node.handle != home.handle
                && (node.handle == named || !record.joins_surfaces())
                && (is_vehicle(node, home) || is_vehicle(home, node))
        });
        let in_shaft = |node: &SurfaceNode| {
            let local = node.pose.to_local(position);
            (node.least_distance(local) <= link.snap_distance).then_some(())?;
            let mesh = pathfinder_for(node, link)?.mesh();
            let ground = mesh.height_at(local, f32::INFINITY, &Filter::ALL).ok()??;
            Some(((ground - local.y).abs(), (node.handle, local.with_y(ground))))
        };
        // Ground that an obstacle covers is no water.
        let has_ground = |node: &SurfaceNode| {
            let (local, reach) = (node.pose.to_local(position), link.snap_distance);
            pathfinder_for(node, link).is_some_and(|own| {
                own.base().height_at(local, reach, &Filter::ALL).is_ok_and(|found| found.is_some())
            })
        };
        nearest(others.clone().filter_map(in_shaft)).or_else(|| {
            (range == Range::Far && !graph.surfaces().iter().any(has_ground)).then_some(())?;
            nearest(others.filter_map(|node| {
                // Of two small surfaces, the one with the link is taken for the land.
                let ferry = (!is_vehicle(node, home)).then_some(home.handle);
                self.ground_across_water(node, link, position, ferry)
            }))
        })
    }

    /// The nearest ground of a surface at the height of `position`, and how far that is. For a link
    /// on a `ferry`, the shores that its other links serve are left out.
    fn ground_across_water(
        &self,
        node: &SurfaceNode,
        link: &Link,
        position: Vec3,
        ferry: Option<SurfaceHandle>,
    ) -> Option<(f32, Local)> {
        let mesh: &NavMesh = pathfinder_for(node, link)?.mesh();
        let local = node.pose.to_local(position);
        let island = |landing: &Landing| {
            let (_, point) = shore_of(landing, ferry?).filter(|shore| shore.0 == node.handle)?;
            Some(mesh.island(mesh.locate(point, link.snap_distance, u32::MAX)?.polygon))
        };
        let served: Vec<u32> = self.landings.all().iter().filter_map(island).collect();
        let is_level = |polygon: u32| {
            let mut heights =
                mesh.edges_of(polygon).iter().map(|own| mesh.height(own.start_location()));
            heights.any(|height| (height - local.y).abs() <= DECK_TOLERANCE * link.snap_distance)
        };
        let is_new = |polygon: u32| served.is_empty() || !served.contains(&mesh.island(polygon));
        let at = mesh.locate_where(local, f32::INFINITY, |id| is_new(id) && is_level(id))?;
        Some((mesh.position(at).distance(local), (node.handle, mesh.position(at))))
    }

    /// Guesses again for the links on a ferry that were expected at a shore which it has now met
    /// with another.
    pub(super) fn expect_other_shores(&mut self, met: &Landing, graph: &LazyGraph) {
        let is_refuted = |own: &&Landing| {
            let ferry = own.anchors[0];
            let shores = shore_of(own, ferry).zip(shore_of(met, ferry));
            own.kind == LandingKind::Expected
                && own.anchors[1] == ferry
                && self.is_vehicle_of(own, ferry, graph)
                && shores.is_some_and(|(expected, (surface, point))| {
                    expected.0 == surface && self.is_connected(&own.settings, expected, point)
                })
        };
        let refuted = self.landings.all().iter().filter(is_refuted);
        for link in refuted.map(|own| own.link).collect::<Vec<_>>() {
            self.landings.remove_where(|own| own.link == link);
            if let Ok(index) = self.docking.find(link) {
                self.dock(self.docking.watched[index], Range::Far, graph);
            }
        }
    }

    /// Whether `surface` is the smaller of the two that a landing joins.
    fn is_vehicle_of(&self, landing: &Landing, surface: SurfaceHandle, graph: &LazyGraph) -> bool {
        let graph = graph.get_or_init(|| self.surface_graph());
        let diameter = |own| graph.surface(own).map_or(0.0, SurfaceNode::diameter);
        shore_of(landing, surface).is_some_and(|(shore, _)| diameter(surface) < diameter(shore))
    }
}

/// The end of a landing that is not on `ferry`, if the other is.
fn shore_of(landing: &Landing, ferry: SurfaceHandle) -> Option<Local> {
    let end = 1 - landing.surfaces.iter().position(|&own| own == ferry)?;
    Some((landing.surfaces[end], landing.points[end]))
}
