//! The places that a position query chooses among, in the surface's local space.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::query::{Generator, PositionQuery};
use crate::error::{Result, refuse};
use crate::geometry::Pose;
use crate::geometry::plan::{Point, offset_to_segment};
use crate::navmesh::index::PlanBox;
use crate::navmesh::{Edge, Location, NONE, NavMesh};
use crate::path::PathOptions;

const MOST_CANDIDATES: usize = 1 << 16;
/// Bounds the work on cover spots that are then thinned out or lie out of range.
const TRIES_FOR_A_SPOT: f64 = 4.0;
/// How far a cover spot stands off its wall, as a share of the spacing. On a mesh for a point
/// agent, the wall is the very thing that is to hide it.
const STAND_OFF: f64 = 0.05;
/// Lattice steps that cover rounding onto the lattice.
const SLACK: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub at: Location,
    pub position: Vec3,
}

impl Candidate {
    pub fn new(mesh: &NavMesh, at: Location) -> Self {
        Self { at, position: mesh.position(at) }
    }
}

/// The candidates of a checked query, nearest to the start first.
pub(super) fn generate<Map>(
    query: &PositionQuery<Map>,
    mesh: &NavMesh,
    pose: &Pose,
    options: &PathOptions,
    start: Location,
    can_reach: impl FnMut(Location) -> bool,
) -> Result<Vec<Candidate>> {
    let (centre, step) = (pose.to_local(query.centre), mesh.layout.lattice.step);
    let [radius, inner_radius, spacing] =
        [query.radius, query.inner_radius, query.spacing].map(|metres| f64::from(metres) / step);
    let rise = query.radius.max(options.snap_distance);
    let mut sower = Sower {
        mesh,
        mask: options.filter.mask(),
        can_reach,
        reachable: BTreeMap::new(),
        centre: centre.xz().as_dvec2() / step,
        heights: centre.y - rise..=centre.y + rise,
        radius,
        inner_radius,
        spacing,
        spots_tried: 0.0,
        nearby: Vec::new(),
        found: Vec::new(),
    };
    check_count(query.points.len() as f64)?;
    match query.generator {
        Generator::Grid => sower.grid()?,
        Generator::Ring => sower.rings()?,
        Generator::CoverSpots => sower.cover_spots()?,
        Generator::Points => {}
    }
    for &point in &query.points {
        let at = mesh.locate(pose.to_local(point), options.snap_distance, sower.mask);
        let at = at.filter(|&at| sower.is_reachable(at));
        sower.found.extend(at.map(|at| Candidate::new(mesh, at)));
    }
    let (mut found, start) = (sower.found, Candidate::new(mesh, start));
    found.extend(query.include_start.then_some(start));
    check_count(found.len() as f64)?;
    let key = |Candidate { at, position }: &Candidate| {
        (position.distance_squared(start.position).to_bits(), at.point.x, at.point.z, at.polygon)
    };
    found.sort_unstable_by_key(key);
    found.dedup_by_key(|candidate| candidate.position);
    Ok(found)
}

fn check_count(count: f64) -> Result<()> {
    if count > MOST_CANDIDATES as f64 {
        refuse!(
            LimitExceeded,
            "the query would have over {MOST_CANDIDATES} candidates; widen its spacing, or give \
             it a smaller radius or fewer points"
        );
    }
    Ok(())
}

/// Lengths in plan view are in lattice steps.
struct Sower<'a, CanReach> {
    mesh: &'a NavMesh,
    mask: u32,
    can_reach: CanReach,
    /// What that said of each island; or of each polygon, where closed areas may split one.
    reachable: BTreeMap<u32, bool>,
    centre: DVec2,
    heights: std::ops::RangeInclusive<f32>,
    radius: f64,
    inner_radius: f64,
    spacing: f64,
    spots_tried: f64,
    /// The ground round one point, each with its squared distance.
    nearby: Vec<(i64, Candidate)>,
    found: Vec<Candidate>,
}

impl<CanReach: FnMut(Location) -> bool> Sower<'_, CanReach> {
    fn grid(&mut self) -> Result<()> {
        let reach = (self.radius / self.spacing * (1.0 + 1e-6)).floor();
        check_count(TAU / 2.0 * reach * reach)?;
        let reach = reach as i32;
        for (x, z) in (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| (x, z))) {
            let offset = DVec2::new(x.into(), z.into()) * self.spacing;
            if (self.inner_radius - SLACK..=self.radius + SLACK).contains(&offset.length()) {
                self.drop_at(offset)?;
            }
        }
        Ok(())
    }

    fn rings(&mut self) -> Result<()> {
        let rings = ((self.radius - self.inner_radius) / self.spacing + 1e-4).floor() + 1.0;
        check_count(rings * TAU / 2.0 * (self.radius + self.inner_radius) / self.spacing)?;
        for ring in 0..rings as u32 {
            let radius = (self.radius - f64::from(ring) * self.spacing).max(0.0);
            // A multiple of four, so that a ring has the symmetry of the axes.
            let count = 4.0 * (TAU * radius / self.spacing / 4.0).round().max(1.0);
            for index in 0..count as u32 {
                self.drop_at(DVec2::from_angle(TAU * f64::from(index) / count) * radius)?;
            }
        }
        Ok(())
    }

    /// Adds the nearest ground of each storey within the spacing of a point.
    fn drop_at(&mut self, offset: DVec2) -> Result<()> {
        let (mesh, place, reach) = (self.mesh, self.centre + offset, self.spacing);
        let point = Point::nearest(place);
        let mut nearby = std::mem::take(&mut self.nearby);
        mesh.index.visit(PlanBox::near(point, reach), |polygon| {
            let mut at = Location { polygon, point };
            let to_box = mesh.index.boxes[polygon as usize].distance_squared(point) as f64;
            if to_box > (reach + SLACK) * (reach + SLACK) || !self.is_reachable(at) {
                return;
            }
            if !mesh.contains(polygon, point) {
                let edges = mesh.edges_of(polygon).iter();
                let offsets = edges.map(|edge| offset_to_segment(edge.start, edge.end, point));
                let nearest = offsets.min_by_key(|offset| offset.length_squared().to_bits());
                let Some(shift) = nearest.filter(|shift| shift.length() <= reach + SLACK) else {
                    return;
                };
                at = mesh.settle(polygon, point.as_dvec2() + shift);
            }
            let candidate = Candidate::new(mesh, at);
            if self.is_in_range(&candidate) {
                nearby.push(((at.point - point).length_squared(), candidate));
            }
        });
        nearby.sort_unstable_by_key(|(distance, candidate)| (*distance, candidate.at.polygon));
        let first = self.found.len();
        for (_, candidate) in nearby.drain(..) {
            let shares_storey = |other: &Candidate| {
                let apart = other.position - candidate.position;
                apart.y.abs() <= mesh.layout.step_height + apart.xz().length().min(self.headroom())
            };
            if !self.found[first..].iter().any(shares_storey) {
                self.found.push(candidate);
            }
        }
        self.nearby = nearby;
        check_count(self.found.len() as f64)
    }

    fn cover_spots(&mut self) -> Result<()> {
        let mesh = self.mesh;
        let mut polygons = Vec::new();
        let near = PlanBox::near(Point::nearest(self.centre), self.radius);
        mesh.index.visit(near, |polygon| polygons.push(polygon));
        polygons.sort_unstable();
        polygons.dedup();
        let mut taken = BTreeSet::new();
        for wall in polygons.into_iter().flat_map(|polygon| mesh.edges_of(polygon)) {
            if wall.across == NONE && self.is_reachable(wall.start_location()) {
                self.line_wall(wall, &mut taken)?;
            }
        }
        Ok(())
    }

    /// `taken` thins out the short walls of curves: one spot for a patch of ground and a facing.
    fn line_wall(&mut self, wall: &Edge, taken: &mut BTreeSet<[i32; 5]>) -> Result<()> {
        let (mesh, start) = (self.mesh, wall.start.as_dvec2());
        let (along, length) = (wall.end - wall.start).as_dvec2().normalize_and_length();
        let (spots, to_centre) = ((length / self.spacing).ceil(), self.centre - start);
        let half_chord_squared =
            self.radius * self.radius - along.perp_dot(to_centre) * along.perp_dot(to_centre);
        if half_chord_squared < 0.0 {
            return Ok(());
        }
        let [first, end] = [-1.0, 1.0].map(|side| {
            let distance = along.dot(to_centre) + side * half_chord_squared.sqrt();
            (distance / length * spots).round().clamp(0.0, spots)
        });
        self.spots_tried += end - first;
        check_count(self.spots_tried / TRIES_FOR_A_SPOT)?;
        for spot in first as u64..end as u64 {
            let place = start + along * (length * (spot as f64 + 0.5) / spots);
            let inside = Point::nearest(place + along.perp() * (STAND_OFF * self.spacing));
            let at = mesh.slide(mesh.settle(wall.polygon, place), inside, self.mask, |_| {});
            let candidate = Candidate::new(mesh, at);
            let patch = (place / (self.spacing / 2.0)).floor().as_ivec2();
            let facing = along.round().as_ivec2();
            let storey = (candidate.position.y / self.headroom()).round() as i32;
            if self.is_in_range(&candidate)
                && at.point.as_dvec2().distance(self.centre) >= self.inner_radius
                && taken.insert([patch.x, patch.y, storey, facing.x, facing.y])
            {
                self.found.push(candidate);
            }
        }
        check_count(self.found.len() as f64)
    }

    /// Metres that two storeys are apart at the least.
    fn headroom(&self) -> f32 {
        (self.mesh.layout.agent_height / 2.0).max(self.mesh.step())
    }

    fn is_in_range(&self, candidate: &Candidate) -> bool {
        candidate.at.point.as_dvec2().distance(self.centre) <= self.radius + 2.0 * SLACK
            && self.heights.contains(&candidate.position.y)
    }

    fn is_reachable(&mut self, at: Location) -> bool {
        let all_open = self.mesh.areas_present & !self.mask == 0;
        let group = if all_open { self.mesh.polygon(at.polygon).island } else { at.polygon };
        self.mesh.is_open(at.polygon, self.mask)
            && *self.reachable.entry(group).or_insert_with(|| (self.can_reach)(at))
    }
}
