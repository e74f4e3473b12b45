//! Links as the searches see them: each end is a node that can be passed in any direction.

use super::corners::{Corners, Hand, Passage, Tangent};
use super::sight::{Observer, Sight, Wedge};
use crate::geometry::plan::Point;
use crate::groups::Groups;
use crate::navmesh::{AREA_COUNT, Edge, Filter, Link, Location, NavMesh};
use crate::workers::Workers;

/// Link `n` has ends `2n` and `2n + 1`, and end `e` is node `first_node + e`.
#[derive(Default)]
pub(super) struct Links {
    pub links: Vec<Link>,
    pub first_node: u32,
    /// `None` for a loose end.
    pub ends: Vec<Option<Location>>,
    /// The ends of attached links that lie in each polygon or on its rim.
    pub in_polygon: Groups<u32>,
    /// The lines from each [`Passage`] of a corner to ends, and from each end to both.
    pub tangents: Groups<Tangent>,
    /// One bit for each area that has a link without a cost of its own.
    priced_by_area: u32,
    /// The least cost per metre in plan among links with a cost of their own.
    cheapest_rate: Option<f32>,
}

impl Links {
    pub fn new(mesh: &NavMesh, corners: &Corners, links: Vec<Link>, workers: &Workers) -> Self {
        let ends = links.iter().flat_map(|link| {
            [link.start, link.end].map(|end| mesh.locate(end, link.snap_distance, u32::MAX))
        });
        let mut table =
            Self { ends: ends.collect(), links, first_node: mesh.vertex_count, ..Self::default() };
        let attached: Vec<(u32, Location)> = (0..table.ends.len() as u32)
            .filter_map(|end| Some((end, table.crossing(end)?.0)))
            .collect();
        if attached.is_empty() {
            return table;
        }

        let mut sight = Sight::default();
        let mut placements = Vec::new();
        for &(end, at) in &attached {
            sight.stand_at(mesh, at, u32::MAX);
            placements.extend(sight.roots.iter().map(|&polygon| (polygon, end)));
            let link = &table.links[end as usize / 2];
            match (link.cost, table.crossing(end)) {
                (Some(cost), Some((from, to))) => {
                    let rate = cost / (from.point.distance(to.point).max(1.0) * mesh.step());
                    table.cheapest_rate =
                        Some(table.cheapest_rate.map_or(rate, |cheapest| cheapest.min(rate)));
                }
                _ => table.priced_by_area |= 1 << link.area,
            }
        }
        table.in_polygon = Groups::new(mesh.polygons.len(), placements.into_iter());

        let found = workers.map(attached.len(), |sight: &mut Sight, index| {
            let (end, at) = attached[index];
            let mut tangents = Vec::new();
            let mut collect = Targets {
                corners,
                links: &table,
                eye: at.point,
                found: |tangent| tangents.push(tangent),
            };
            sight.stand_at(mesh, at, u32::MAX);
            sight.look(mesh, at.point, &Wedge::ALL, &mut { u32::MAX }, &mut collect);
            tangents.sort_unstable_by_key(|tangent| tangent.to);
            tangents.dedup_by_key(|tangent| tangent.to);
            (table.passage(end), tangents)
        });
        let lines = || {
            found
                .iter()
                .flat_map(|(from, tangents)| tangents.iter().map(move |tangent| (*from, *tangent)))
        };
        let back_from_corners = lines()
            .filter(|(_, tangent)| tangent.to.node() < table.first_node)
            .flat_map(|(from, Tangent { to, length })| {
                let (node, end) =
                    (to.node() as usize, table.ends[(from.node() - table.first_node) as usize]);
                let edge_on = corners.corners[node].zip(end).is_some_and(|(corner, end)| {
                    corner.is_edge_on(end.point - corners.points[node])
                });
                let hands =
                    [to.hand().other(), to.hand()].into_iter().take(1 + usize::from(edge_on));
                hands.map(move |hand| (Passage::new(to.node(), hand), Tangent { to: from, length }))
            });
        let all = lines().chain(back_from_corners).map(|(from, tangent)| (from.0, tangent));
        table.tangents = Groups::new(2 * table.node_count(), all);
        table
    }

    /// Vertices and ends together.
    pub fn node_count(&self) -> usize {
        self.first_node as usize + self.ends.len()
    }

    #[inline]
    pub fn passage(&self, end: u32) -> Passage {
        Passage::new(self.first_node + end, Hand::Right)
    }

    /// This end and the other one, if both are on the mesh.
    #[inline]
    pub fn crossing(&self, end: u32) -> Option<(Location, Location)> {
        self.ends[end as usize].zip(self.ends[end as usize ^ 1])
    }

    /// Whether the link's direction and area let it be entered at `end`.
    pub fn allows(&self, mesh: &NavMesh, end: u32, mask: u32) -> bool {
        let link = &self.links[end as usize / 2];
        let on_open_ground = self.crossing(end).is_some_and(|(from, to)| {
            mesh.is_open(from.polygon, mask) && mesh.is_open(to.polygon, mask)
        });
        (link.two_way || end.is_multiple_of(2)) && mask >> link.area & 1 != 0 && on_open_ground
    }

    /// The cost of crossing from `end`, in the filter's units; infinite if an end is loose.
    pub fn cost(&self, mesh: &NavMesh, end: u32, filter: &Filter) -> f32 {
        let link = &self.links[end as usize / 2];
        let Some((from, to)) = self.crossing(end) else { return f32::INFINITY };
        link.cost.unwrap_or_else(|| {
            mesh.position(from).distance(mesh.position(to)) * filter.cost(link.area as u8)
        })
    }

    /// What a metre can cost at the least, with ground at `ground_cost` or more: as the crow
    /// flies, and as a share of a distance measured with the default filter.
    pub fn cheapest_rates(&self, filter: &Filter, ground_cost: f32) -> (f32, f32) {
        let open_areas = (0..AREA_COUNT as u8)
            .filter(|area| (self.priced_by_area & filter.mask()) >> area & 1 != 0);
        let by_area = if self.priced_by_area == 0 {
            ground_cost
        } else {
            open_areas.fold(ground_cost, |least, area| least.min(filter.cost(area)))
        };
        self.cheapest_rate.map_or((by_area, by_area), |rate| (by_area.min(rate), by_area.min(1.0)))
    }

    /// The ends in the polygon that lie within `wedge` of `eye`, with their points.
    #[inline]
    pub fn in_sight(
        &self,
        polygon: u32,
        eye: Point,
        wedge: &Wedge,
    ) -> impl Iterator<Item = (u32, Point)> {
        let placed = self
            .in_polygon
            .get(polygon)
            .iter()
            .filter_map(|&end| Some((end, self.ends[end as usize]?.point)));
        placed.filter(move |&(_, point)| wedge.contains(point - eye))
    }
}

/// Reports the tangents from a free point to corners and link ends.
pub(super) struct Targets<'a, F> {
    pub corners: &'a Corners,
    pub links: &'a Links,
    pub eye: Point,
    pub found: F,
}

impl<F: FnMut(Tangent)> Observer for Targets<'_, F> {
    #[inline]
    fn vertex(&mut self, spoke: &Edge) -> bool {
        let (is_corner, tangent) = self.corners.tangent_from(self.eye, spoke);
        tangent.map(&mut self.found);
        is_corner
    }

    #[inline]
    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        for (end, point) in self.links.in_sight(polygon, self.eye, wedge) {
            (self.found)(Tangent { to: self.links.passage(end), length: self.eye.distance(point) });
        }
    }
}
