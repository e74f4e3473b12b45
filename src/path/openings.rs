//! The places where an edit may have made a way shorter: ground and links that are new or cheaper.

use glam::Vec2;

use super::Pathfinder;
use crate::geometry::plan::Point;
use crate::navmesh::index::PlanBox;
use crate::navmesh::{Filter, Location, MeshTile, NONE, NavMesh};
use crate::stored::{require, stored};

/// Beyond this many, each further opening is merged with the nearest.
pub(crate) const MAX_OPENINGS: usize = 16;
/// Lattice steps beside a border at which two meshes are compared. It is well above rounding.
const PROBE_OFFSET: f64 = 16.0;
/// Agent radii within which two openings count as one, as the sides of a door do.
const MERGE_DISTANCE: f32 = 4.0;

/// A box in XZ, in metres.
#[derive(Clone, Copy)]
pub(crate) struct Zone {
    min: Vec2,
    max: Vec2,
}

impl Zone {
    fn around(mesh: &NavMesh, points: [Point; 2]) -> Self {
        let [first, second] = points.map(|point| point.as_vec2() * mesh.step());
        Self { min: first.min(second), max: first.max(second) }
    }

    pub fn centre(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    #[inline]
    pub fn distance(&self, point: Vec2) -> f32 {
        point.max(self.min).min(self.max).distance(point)
    }

    fn gap(&self, other: &Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec2::ZERO).length()
    }

    fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Opening {
    /// Where it is entered and left. For ground they are the same.
    pub entrance: Zone,
    pub exit: Zone,
    /// The least cost of getting from one to the other.
    pub toll: f32,
    /// One bit for each.
    agent_types: u32,
    areas: u32,
    /// The areas that were there before. `None` if it is new to every filter.
    earlier_areas: Option<u32>,
}

impl Opening {
    /// Whether it is better than it was for such an agent.
    #[inline]
    pub fn helps(&self, agent_type: u32, filter: &Filter) -> bool {
        let is_cheaper = |earlier: u32| {
            earlier & !filter.mask() != 0
                || filter.cost_range(self.areas).0 < filter.cost_range(earlier).1
        };
        self.agent_types >> (agent_type % u32::BITS) & 1 != 0
            && self.areas & filter.mask() != 0
            && self.earlier_areas.is_none_or(is_cheaper)
    }

    /// The least cost of its areas.
    pub fn rate(&self, filter: &Filter) -> f32 {
        filter.cost_range(self.areas).0
    }

    fn gap(&self, other: &Self) -> f32 {
        self.entrance.gap(&other.entrance).max(self.exit.gap(&other.exit))
    }

    fn absorb(&mut self, other: &Self) {
        *self = Self {
            entrance: self.entrance.union(&other.entrance),
            exit: self.exit.union(&other.exit),
            toll: self.toll.min(other.toll),
            agent_types: self.agent_types | other.agent_types,
            areas: self.areas | other.areas,
            earlier_areas: self.earlier_areas.zip(other.earlier_areas).map(|(a, b)| a | b),
        };
    }
}

/// At most [`MAX_OPENINGS`], which cover all that were added.
#[derive(Default)]
pub(crate) struct Openings {
    all: Vec<Opening>,
}

/// An edge with a wall or another area beyond it: its ends, and the area on each side.
type Border = ([Point; 2], u8, Option<u8>);

impl Openings {
    pub fn all(&self) -> &[Opening] {
        &self.all
    }

    pub fn clear(&mut self) {
        self.all.clear();
    }

    /// Adds those of one edit. It looks only at the tiles and links that differ.
    pub fn add_between(&mut self, old: &Pathfinder, new: &Pathfinder, agent_type: u32) {
        if old.mesh.layout.lattice == new.mesh.layout.lattice {
            let agent_types = 1 << (agent_type % u32::BITS);
            self.add_ground([&old.mesh, &new.mesh], agent_types);
            self.add_links(old, new, agent_types);
        }
    }

    fn add(&mut self, opening: Opening, mesh: &NavMesh) {
        let is_full = self.all.len() >= MAX_OPENINGS;
        let nearest =
            self.all.iter_mut().min_by(|a, b| a.gap(&opening).total_cmp(&b.gap(&opening)));
        let reach = MERGE_DISTANCE * mesh.agent_radius();
        match nearest.filter(|own| is_full || own.gap(&opening) <= reach) {
            Some(nearest) => nearest.absorb(&opening),
            None => self.all.push(opening),
        }
    }

    /// Ground that has changed has a border in one mesh that the other lacks.
    fn add_ground(&mut self, [old, new]: [&NavMesh; 2], agent_types: u32) {
        let mut borders = Vec::new();
        for coordinate in new.changed_tiles(old) {
            let mut add = |points, areas, earlier_areas| {
                let (entrance, exit) = (Zone::around(new, points), Zone::around(new, points));
                let opening =
                    Opening { entrance, exit, toll: 0.0, agent_types, areas, earlier_areas };
                self.add(opening, new);
            };
            let Some(tile) = new.mesh_tile(coordinate) else { continue };
            let Some(old_tile) = old.mesh_tile(coordinate) else {
                let PlanBox { min, max } = new.layout.tile_box(coordinate);
                add([min, max], new.areas_present, None);
                continue;
            };
            borders.clear();
            borders.extend(borders_of(old, old_tile).map(|(border, id)| (border, false, id)));
            borders.extend(borders_of(new, tile).map(|(border, id)| (border, true, id)));
            borders.sort_unstable();
            // Storeys may stack alike, so one border can be there several times.
            for same in borders.chunk_by(|a, b| a.0 == b.0) {
                if 2 * same.iter().filter(|own| own.1).count() == same.len() {
                    continue;
                }
                for &((ends, ..), is_new, polygon) in same {
                    for (point, height) in probes(if is_new { new } else { old }, polygon, ends) {
                        let [before, now] = [old, new].map(|mesh| area_at(mesh, point, height));
                        if let Some(area) = now.filter(|_| now != before) {
                            add(ends, 1 << area, before.map(|area| 1 << area));
                        }
                    }
                }
            }
        }
    }

    fn add_links(&mut self, old: &Pathfinder, new: &Pathfinder, agent_types: u32) {
        let switched = old.enabled.differences(&new.enabled);
        let changed = new.links().changed_ends(old.links()).into_iter().map(|end| end / 2);
        for end in changed.chain(switched).flat_map(|slot| [2 * slot, 2 * slot + 1]) {
            let Some((link, (from, to))) = new.link(end / 2).zip(new.links().crossing(end)) else {
                continue;
            };
            let toll = new.link_cost(end, &Filter::ALL);
            let is_known = new.has_same_link(old, end / 2)
                && old.can_enter(end, u32::MAX)
                && old.link(end / 2).is_some_and(|own| own.area == link.area)
                && old.link_cost(end, &Filter::ALL) <= toll;
            if new.can_enter(end, u32::MAX) && !is_known {
                let [entrance, exit] = [from, to].map(|at| Zone::around(&new.mesh, [at.point; 2]));
                let (areas, earlier_areas) = (1 << link.area, None);
                let opening = Opening { entrance, exit, toll, agent_types, areas, earlier_areas };
                self.add(opening, &new.mesh);
            }
        }
    }
}

/// Each with its polygon.
fn borders_of(mesh: &NavMesh, tile: &MeshTile) -> impl Iterator<Item = (Border, u32)> {
    let edges = mesh.polygon_ids_of(tile).flat_map(move |polygon| mesh.edges_of(polygon));
    edges.filter_map(move |edge| {
        let own = mesh.polygon(edge.polygon).area;
        let beyond = (edge.across != NONE).then(|| mesh.polygon(edge.across).area);
        (beyond != Some(own)).then_some((([edge.start, edge.end], own, beyond), edge.polygon))
    })
}

/// A point on each side of the middle of a polygon's edge, with the height there.
fn probes(mesh: &NavMesh, polygon: u32, ends: [Point; 2]) -> [(Point, f32); 2] {
    let [start, end] = ends.map(Point::as_dvec2);
    let (middle, across) = (start.midpoint(end), (end - start).normalize_or_zero().perp());
    let height = mesh.height(Location { polygon, point: Point::nearest(middle) });
    [PROBE_OFFSET, -PROBE_OFFSET].map(|offset| (Point::nearest(middle + across * offset), height))
}

fn area_at(mesh: &NavMesh, point: Point, height: f32) -> Option<u8> {
    let mut area = None;
    mesh.visit_polygons(PlanBox { min: point, max: point }, |polygon| {
        if mesh.contains(polygon, point)
            && (mesh.height(Location { polygon, point }) - height).abs() <= mesh.layout.step_height
        {
            area = area.max(Some(mesh.polygon(polygon).area));
        }
    });
    area
}

stored! { struct Zone { 1 min, 2 max } }
stored! { struct Opening { 1 entrance, 2 exit, 3 toll, 4 agent_types, 5 areas, 6 earlier_areas } }
stored! {
    struct Openings: Clone { 1 all }
    check |own| require(own.all.len() <= MAX_OPENINGS, "a crowd has too many openings")
}
