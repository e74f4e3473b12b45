//! The ground that each end of a link stands on now.

use glam::{Vec3, Vec3Swizzles};

use super::{LazyGraph, Local};
use crate::error::Result;
use crate::navmesh::Link;
use crate::path::Pathfinder;
use crate::world::landings::ROUNDING;
use crate::world::links::LinkRecord;
use crate::world::{LinkHandle, World};

/// Where a link's ends are, and the ground that they stand on.
pub(super) struct Stance {
    pub anchors: [Local; 2],
    pub grounds: [Option<Local>; 2],
    /// Whether each end has no ground, or only that of its own surface and hangs over the edge.
    pub is_loose: [bool; 2],
}

/// The nearest ground for the first of the link's agent types that has some, and its agent radius.
pub(super) fn ground_near(
    pathfinders: &[Pathfinder],
    link: &Link,
    point: Vec3,
    reach: f32,
) -> Option<(Vec3, f32)> {
    (0..).zip(pathfinders).filter(|&(kind, _)| link.serves(kind)).find_map(|(_, pathfinder)| {
        let mesh = pathfinder.mesh();
        Some((mesh.position(mesh.locate(point, reach, u32::MAX)?), mesh.agent_radius()))
    })
}

impl World {
    /// The ground of an end's own surface, and whether the end hangs over its edge.
    pub(super) fn own_ground(&self, record: &LinkRecord, end: usize) -> (Option<Vec3>, bool) {
        let ((surface, point), link) = (record.ends()[end], &record.link);
        // Any lane will do where two surfaces were named.
        let reach =
            link.snap_distance + if record.joins_surfaces() { link.width / 2.0 } else { 0.0 };
        match ground_near(self.pathfinders_of(surface), link, point, reach) {
            Some((ground, radius)) => (
                Some(ground),
                !record.joins_surfaces()
                    && ground.xz().distance(point.xz()) > 1.1 * radius + ROUNDING,
            ),
            None => (None, true),
        }
    }

    pub(super) fn stance(
        &self,
        record: &LinkRecord,
        carried: [Vec3; 2],
        graph: &LazyGraph,
    ) -> Stance {
        let (own, link) = ([0, 1].map(|end| self.own_ground(record, end)), &record.link);
        let anchors = [0, 1].map(|end| match (own[end].0, own[1 - end].0) {
            (None, Some(_)) => (record.surfaces[1 - end], carried[end]),
            _ => record.ends()[end],
        });
        let grounds = [0, 1].map(|end| {
            let (mut ground, overhangs) =
                (own[end].0.map(|point| (record.surfaces[end], point)), own[end].1);
            if !overhangs {
                return ground;
            }
            let position = self.in_world(anchors[end]);
            let distance = |ground: Local| self.in_world(ground).distance(position);
            let mut least = ground.map_or(f32::INFINITY, distance);
            for node in graph.get_or_init(|| self.surface_graph()).surfaces() {
                let local = node.pose.to_local(position);
                if node.least_distance(local) <= link.snap_distance
                    && let Some((point, _)) =
                        ground_near(node.pathfinders(), link, local, link.snap_distance)
                    && distance((node.handle, point)) < least
                {
                    (ground, least) = (Some((node.handle, point)), distance((node.handle, point)));
                }
            }
            ground
        });
        let is_loose = [0, 1].map(|end| {
            own[end].1
                && grounds[end]
                    .is_none_or(|ground| own[end].0.is_some() && ground.0 == record.surfaces[end])
        });
        Stance { anchors, grounds, is_loose }
    }

    /// Whether an end of a link has ground of an agent type, on whichever surface.
    pub(in crate::world) fn attached_ends(
        &self,
        link: LinkHandle,
        agent_type: u32,
    ) -> Result<[bool; 2]> {
        let record = self.links.get(link)?;
        let carried = self.docking.find(link).map(|index| self.docking.watched[index].carried);
        let carried = carried.unwrap_or_else(|_| self.carried_ends(record));
        let agent_types = record.link.agent_types & 1u32.checked_shl(agent_type).unwrap_or(0);
        let mut for_type = record.clone();
        for_type.link.agent_types = agent_types;
        let stance = self.stance(&for_type, carried, &LazyGraph::new());
        let has_lane = |end: usize| {
            let (surface, _) = record.ends()[end];
            let pathfinders = self.pathfinders_of(surface);
            let radius =
                pathfinders.get(agent_type as usize).map_or(0.0, |own| own.mesh().agent_radius());
            let as_made = [
                Link { end: carried[1], ..for_type.link },
                Link { start: carried[0], ..for_type.link },
            ];
            as_made[end].lanes(radius).any(|lane| {
                ground_near(pathfinders, &lane, [lane.start, lane.end][end], lane.snap_distance)
                    .is_some()
            })
        };
        let is_beyond = |end: usize| {
            stance.grounds[end].is_some_and(|(surface, _)| {
                surface != record.surfaces[end] || stance.anchors[end] != record.ends()[end]
            })
        };
        Ok([0, 1].map(|end| has_lane(end) || is_beyond(end)))
    }
}
