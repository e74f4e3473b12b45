//! The public point and ray queries. Distances along the mesh are in plan view.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::index::PlanBox;
use super::ray::Exit;
use super::{Edge, Filter, Location, NavMesh, RayEnd, check_reach};
use crate::error::{Result, check_point};
use crate::geometry::plan::{COORDINATE_LIMIT, Point, offset_to_segment, side};

/// Where a straight walk along the mesh ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// On the mesh: at the wall, or else above or below the target.
    pub position: Vec3,
    /// The wall's level unit normal, which points into open ground. Zero without a hit.
    pub normal: Vec3,
    /// Metres walked, in plan view.
    pub distance: f32,
    /// Whether a wall or closed ground stopped it short.
    pub hit: bool,
}

/// The nearest place where open ground ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// On the mesh, at the wall.
    pub position: Vec3,
    /// The level unit direction that leads away from the wall fastest.
    pub normal: Vec3,
    /// Metres to it, in plan view.
    pub distance: f32,
}

impl NavMesh {
    /// Walks straight from `from` towards `to`, up and down with the ground, until a wall stops
    /// it. The height of `to` is ignored. `None` if no open ground is within `snap_distance` of
    /// `from`.
    pub fn raycast(
        &self,
        from: Vec3,
        to: Vec3,
        snap_distance: f32,
        filter: &Filter,
    ) -> Result<Option<RayHit>> {
        let mask = filter.mask();
        Ok(self.aim(from, to, snap_distance, mask)?.map(|(start, target)| {
            let (end, normal) = match self.furthest_walk(start, target, mask) {
                RayEnd::Reached(polygon) => (Location { polygon, point: target }, None),
                RayEnd::Blocked(exit) => (
                    self.touch(start.point, target, exit, mask).0,
                    Some(self.facing_normal(exit, target - start.point, mask)),
                ),
            };
            RayHit {
                position: self.position(end),
                normal: normal.map_or(Vec3::ZERO, level),
                distance: start.point.distance(end.point) * self.step(),
                hit: normal.is_some(),
            }
        }))
    }

    /// Where a body that moves from `from` towards `to` ends up, sliding along the walls in its
    /// way. It finds no way round them. The height of `to` is ignored. `None` if no open ground
    /// is within `snap_distance` of `from`.
    pub fn move_along(
        &self,
        from: Vec3,
        to: Vec3,
        snap_distance: f32,
        filter: &Filter,
    ) -> Result<Option<Vec3>> {
        let ends = self.aim(from, to, snap_distance, filter.mask())?;
        let end = ends.map(|(start, target)| self.slide(start, target, filter.mask(), |_| {}));
        Ok(end.map(|end| self.position(end)))
    }

    /// The wall nearest to the point of the mesh that is nearest to `position`, on its storey.
    /// Closed ground counts as wall. `None` if that point is further than `max_distance` from
    /// `position` or from every wall.
    pub fn nearest_wall(
        &self,
        position: Vec3,
        max_distance: f32,
        filter: &Filter,
    ) -> Result<Option<WallHit>> {
        check_point("position", position)?;
        check_reach("max_distance", max_distance)?;
        let step = self.layout.lattice.step;
        Ok(self.locate(position, max_distance, filter.mask()).and_then(|at| {
            let wall = self.find_wall(at, f64::from(max_distance) / step, filter.mask())?;
            let offset = offset_to_segment(wall.start, wall.end, at.point);
            let place = at.point.as_dvec2() + offset;
            let foot = Location { polygon: wall.polygon, point: Point::nearest(place) };
            Some(WallHit {
                position: self.position(foot),
                normal: level(if offset.length() < 1.0 { inward(wall) } else { -offset }),
                distance: (offset.length() * step) as f32,
            })
        }))
    }

    /// The height of the nearest open ground straight above or below `position`, if that is
    /// within `max_distance`.
    pub fn height_at(
        &self,
        position: Vec3,
        max_distance: f32,
        filter: &Filter,
    ) -> Result<Option<f32>> {
        check_point("position", position)?;
        check_reach("max_distance", max_distance)?;
        let point = self.layout.lattice.snap(position);
        let mut best: Option<(f32, f32)> = None;
        self.visit_polygons(PlanBox::near(point, 0.0), |polygon| {
            if self.is_open(polygon, filter.mask()) && self.contains(polygon, point) {
                let height = self.height(Location { polygon, point });
                let found = ((height - position.y).abs(), height);
                if found.0 <= max_distance && best.is_none_or(|best| found < best) {
                    best = Some(found);
                }
            }
        });
        Ok(best.map(|(_, height)| height))
    }

    /// The area type at the point that [`NavMesh::nearest_point`] gives.
    pub fn area_at(
        &self,
        position: Vec3,
        max_distance: f32,
        filter: &Filter,
    ) -> Result<Option<u32>> {
        check_point("position", position)?;
        check_reach("max_distance", max_distance)?;
        let found = self.locate(position, max_distance, filter.mask());
        Ok(found.map(|at| u32::from(self.polygon(at.polygon).area)))
    }

    /// The start and target of a walk. A target off the lattice is drawn in along the walk.
    fn aim(
        &self,
        from: Vec3,
        to: Vec3,
        snap_distance: f32,
        mask: u32,
    ) -> Result<Option<(Location, Point)>> {
        check_point("from", from)?;
        check_point("to", to)?;
        check_reach("snap_distance", snap_distance)?;
        Ok(self.locate(from, snap_distance, mask).map(|start| {
            let origin = start.point.as_dvec2();
            let offset = to.xz().as_dvec2() / self.layout.lattice.step - origin;
            let room = f64::from(COORDINATE_LIMIT) - origin * offset.signum();
            let share = (room / offset.abs().max(DVec2::ONE)).min_element().min(1.0);
            (start, Point::nearest(origin + offset * share))
        }))
    }

    /// The normal of the wall that stopped a walk; at a vertex, of the one met most squarely.
    fn facing_normal(&self, exit: Exit, direction: Point, mask: u32) -> DVec2 {
        let [first, second] = [true, false].map(|clockwise| match exit {
            Exit::Edge(id) => inward(self.edge(id)),
            Exit::Vertex(spoke) => inward(self.edge(self.fan_end(spoke, clockwise, mask))),
        });
        if (first - second).dot(direction.as_dvec2()) <= 0.0 { first } else { second }
    }

    /// Takes edges nearest first, so the work follows the distance to the wall and not `reach`.
    fn find_wall(&self, at: Location, reach: f64, mask: u32) -> Option<&Edge> {
        let mut entered = BTreeSet::from([at.polygon]);
        let mut edges = BinaryHeap::new();
        let mut polygon = at.polygon;
        loop {
            for (id, edge) in self.numbered_edges(polygon) {
                let distance = offset_to_segment(edge.start, edge.end, at.point).length();
                if distance <= reach && side(edge.start, edge.end, at.point) >= 0 {
                    edges.push(Reverse((distance.to_bits(), id)));
                }
            }
            polygon = loop {
                let edge = self.edge(edges.pop()?.0.1);
                if !self.is_open(edge.across, mask) {
                    return Some(edge);
                }
                if entered.insert(edge.across) {
                    break edge.across;
                }
            };
        }
    }
}

fn inward(wall: &Edge) -> DVec2 {
    (wall.end - wall.start).as_dvec2().perp().normalize()
}

fn level(direction: DVec2) -> Vec3 {
    let unit = direction.normalize().as_vec2();
    Vec3::new(unit.x, 0.0, unit.y)
}
