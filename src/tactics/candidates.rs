//! The places that a position query chooses among, each in its surface's local space.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::ground::{Ground, Sheet};
use super::query::{Generator, PositionQuery};
use crate::error::{Result, refuse};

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
    pub sheet: usize,
    pub at: Location,
    pub position: Vec3,
}

impl Candidate {
    fn new(sheet: usize, mesh: &NavMesh, at: Location) -> Self {
        Self { sheet, at, position: mesh.position(at) }
    }
}

impl Ground<'_> {
    /// The start in the local space of each sheet.
    pub(super) fn starts(&self) -> Vec<Vec3> {
        let own = self.sheets[0].pathfinder.mesh().position(self.start);
        let in_world = self.sheets[0].pose.to_world(own);
        let others = self.sheets[1..].iter().map(|sheet| sheet.pose.to_local(in_world));
        std::iter::once(own).chain(others).collect()
    }

    /// The nearest open point of any sheet.
    fn snap(&self, point: Vec3, options: &PathOptions) -> Option<Candidate> {
        let choices = self.sheets.iter().enumerate().filter_map(|(index, sheet)| {
            let (mesh, local) = (sheet.pathfinder.mesh(), sheet.pose.to_local(point));
            let found = Candidate::new(index, mesh, sheet.pathfinder.locate(local, options)?);
            Some((found.position.distance_squared(local).to_bits(), found))
        });
        choices.min_by_key(|choice| choice.0).map(|choice| choice.1)
    }
}

/// The candidates of a checked query, nearest to the start first.
pub(super) fn generate<Map>(
    query: &PositionQuery<Map>,
    ground: &mut Ground,
    options: &PathOptions,
) -> Result<Vec<Candidate>> {
    check_count(query.points.len() as f64)?;
    let mut points: Vec<_> =
        query.points.iter().filter_map(|&point| ground.snap(point, options)).collect();
    let (mut found, starts) = (Vec::new(), ground.starts());
    let rise = query.radius.max(options.snap_distance);
    for (sheet, Sheet { pathfinder, pose, .. }) in ground.sheets.iter().enumerate() {
        let (mesh, mask) = (&**pathfinder.mesh(), options.filter.mask());
        let (centre, step) = (pose.to_local(query.centre), mesh.layout.lattice.step);
        let [radius, inner_radius, spacing] = [query.radius, query.inner_radius, query.spacing]
            .map(|metres| f64::from(metres) / step);
        let mut sower = Sower {
            sheet,
            mesh,
            mask,
            can_reach: |at| ground.guide.can_reach(sheet, at),
            reachable: BTreeMap::new(),
            centre: centre.xz().as_dvec2() / step,
            heights: centre.y - rise..=centre.y + rise,
            radius,
            inner_radius,
            spacing,
            spots_tried: 0.0,
            nearby: Vec::new(),
            found,
        };
        match query.generator {
            _ if sheet > 0 && mesh.locate(centre, query.radius + rise, mask).is_none() => {}
            Generator::Grid => sower.grid()?,
            Generator::Ring => sower.rings()?,
            Generator::CoverSpots => sower.cover_spots()?,
            Generator::Points => {}
        }
        points.retain(|point| point.sheet != sheet || sower.is_reachable(point.at));
        found = sower.found;
    }
    found.append(&mut points);
    let start = Candidate { sheet: 0, at: ground.start, position: starts[0] };
    found.extend(query.include_start.then_some(start));
    check_count(found.len() as f64)?;
    found.sort_unstable_by_key(|&Candidate { sheet, at, position }| {
        let distance = position.distance_squared(starts[sheet]);
        (distance.to_bits(), sheet, at.point.x, at.point.z, at.polygon)
    });
    found.dedup_by_key(|candidate| (candidate.sheet, candidate.position));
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
    sheet: usize,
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
        mesh.visit_boxes(PlanBox::near(point, reach), |polygon, own_box| {
            let mut at = Location { polygon, point };
            let to_box = own_box.distance_squared(point) as f64;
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
            let candidate = Candidate::new(self.sheet, mesh, at);
            if self.is_in_range(&candidate) {
                nearby.push(((at.point - point).length_squared(), candidate));
            }
        });
        nearby.sort_unstable_by_key(|(distance, candidate)| {
            (*distance, mesh.polygon_order(candidate.at.polygon))
        });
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
        mesh.visit_polygons(near, |polygon| polygons.push(polygon));
        polygons.sort_by_cached_key(|&polygon| mesh.polygon_order(polygon));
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
            let candidate = Candidate::new(self.sheet, mesh, at);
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
        let group = self.mesh.polygon(at.polygon).region;
        self.mesh.is_open(at.polygon, self.mask)
            && *self.reachable.entry(group).or_insert_with(|| (self.can_reach)(at))
    }
}
