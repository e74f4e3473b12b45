//! Finds drops and jumps from the rim of a navmesh.
//!
//! Points along the rim look straight outward for ground. The source triangles then say where
//! the real ledges are and whether the body fits, and the mesh whether walking would do as well.

mod landings;
mod probe;
mod sites;
mod walk;

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};

use super::source::Source;
use crate::error::{Result, check_not_negative, check_positive};
use crate::geometry::Pose;
use crate::geometry::plan::floor_to_integer;
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::{Link, Location, NavMesh, check_area};
use crate::workers::Workers;
use landings::{Landing, find_landings};
use probe::{Build, Probe};
use sites::{Site, Takeoff, find_sites};

/// A link is kept only if walking is more than this many times as far.
const LEAST_DETOUR: f64 = 1.5;
/// Links whose ends are within this fraction of the spacing are the same. It is above a half, so
/// that a jump found from both sides is kept once, and below the least distance along one edge.
const SAME_PLACE: f32 = 0.7;

/// Which links to generate. Limits apply between the real ledges of the sources, not between
/// the edges of the mesh, which lie a radius further back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkSettings {
    /// The highest one-way drop, in metres; 0 for none. Default 3.
    pub drop_height: f32,
    /// The widest gap, in metres; 0 for no jumps. A jump is two-way, between ledges within a
    /// step of each other in height. A drop may cross such a gap too. Default 2.
    pub jump_distance: f32,
    /// Metres between links along a ledge. Default 2.
    pub spacing: f32,
    /// The area type of the links. Default 0.
    pub area: u32,
}

impl Default for LinkSettings {
    fn default() -> Self {
        Self { drop_height: 3.0, jump_distance: 2.0, spacing: 2.0, area: 0 }
    }
}

impl LinkSettings {
    pub(crate) fn check(&self) -> Result<()> {
        check_not_negative("drop_height", self.drop_height)?;
        check_not_negative("jump_distance", self.jump_distance)?;
        check_positive("spacing", self.spacing)?;
        check_area(self.area).map(drop)
    }
}

/// One-way drops and two-way jumps for `mesh`, which was baked from `sources` for a surface at
/// `pose`. The links are in the surface's space, as the mesh is.
///
/// There is none where a source or a removal volume is in the way of the agent's body, or where
/// walking is at most half as far again. Flat sources have no ledges, and give none.
pub fn generate_links(
    mesh: &NavMesh,
    sources: &[Source],
    pose: Pose,
    settings: &LinkSettings,
    workers: &Workers,
) -> Result<Vec<Link>> {
    let to_local = pose.matrix().inverse();
    let sources: Vec<Source> = sources.iter().map(|source| source.in_space(to_local)).collect();
    generate_local_links(mesh, &sources, settings, workers)
}

/// As [`generate_links`], for sources in the surface's space.
pub(crate) fn generate_local_links(
    mesh: &NavMesh,
    sources: &[Source],
    settings: &LinkSettings,
    workers: &Workers,
) -> Result<Vec<Link>> {
    settings.check()?;
    if settings.drop_height == 0.0 && settings.jump_distance == 0.0 {
        return Ok(Vec::new());
    }
    let layout = &mesh.layout;
    let cell = layout.lattice.step * f64::from(1 << CELL_SHIFT);
    let build = Build {
        radius: f64::from(layout.agent_radius),
        height: f64::from(layout.agent_height),
        step: f64::from(layout.agent_climb) + cell / 256.0,
        steepest: (f64::from(layout.step_height) / cell).max(1.0),
        cell,
    };
    let search = Search {
        mesh,
        build,
        drop_height: f64::from(settings.drop_height),
        jump_distance: f64::from(settings.jump_distance),
    };
    let sites = find_sites(mesh, sources, settings.spacing, search.reach() + build.radius)?;
    let found = workers.map(sites.len(), |probe: &mut Probe, index| {
        search.leaps_from_site(&sites[index], sources, probe)
    });
    Ok(distinct_links(mesh, found.into_iter().flatten(), settings))
}

struct Leap {
    start: Location,
    end: Location,
    two_way: bool,
}

/// Lengths are in metres.
struct Search<'a> {
    mesh: &'a NavMesh,
    build: Build,
    drop_height: f64,
    jump_distance: f64,
}

impl Search<'_> {
    /// The widest gap under a drop. Even with no jumps, the face of a cliff may lean.
    fn drop_gap(&self) -> f64 {
        self.jump_distance.max(self.build.radius + self.build.cell)
    }

    /// The longest link in plan view.
    fn reach(&self) -> f64 {
        self.drop_gap() + 2.0 * self.build.inset()
    }

    fn leaps_from_site(&self, site: &Site, sources: &[Source], probe: &mut Probe) -> Vec<Leap> {
        let mut leaps = Vec::new();
        probe.load(sources, &site.triangles);
        for takeoff in &site.takeoffs {
            self.add_leaps(takeoff, probe, &mut leaps);
        }
        leaps
    }

    /// Adds the nearest drop and the nearest jump, if there are any.
    fn add_leaps(&self, takeoff: &Takeoff, probe: &mut Probe, leaps: &mut Vec<Leap>) {
        let Self { mesh, build, .. } = self;
        let start = mesh.position(takeoff.at).as_dvec3();
        let outward = DVec3::new(takeoff.outward.x, 0.0, takeoff.outward.y);
        probe.focus(start, outward * self.reach(), self.drop_height, build);
        let Some(ledge) = probe.ledge(start, outward, build) else { return };
        let to_ledge = (ledge - start).dot(outward);
        // Heights in the mesh are rounded, and a limit that is met exactly must pass.
        let tolerance = build.cell / 32.0;
        let clear_of_ledge = to_ledge + build.radius + tolerance;
        let (mut has_drop, mut has_jump) = (false, false);
        for Landing { at, on_rim } in find_landings(mesh, takeoff, clear_of_ledge, self.reach()) {
            let end = mesh.position(at).as_dvec3();
            let far_ledge = probe.ledge(end, -outward, build);
            let gap = (far_ledge.unwrap_or(end - outward * build.inset()) - ledge).dot(outward);
            let level_ledge = far_ledge.filter(|far| (far.y - ledge.y).abs() <= build.step);
            let fall = ledge.y - end.y;
            let is_possible = match level_ledge {
                Some(far_ledge) => {
                    !has_jump
                        && on_rim
                        && self.jump_distance > 0.0
                        && (0.0..=self.jump_distance + tolerance).contains(&gap)
                        && probe.is_clear(&[start, ledge, far_ledge, end], build)
                }
                None => {
                    !has_drop
                        && (build.step..=self.drop_height + tolerance).contains(&fall)
                        && gap <= self.drop_gap() + tolerance
                        && probe.is_clear(&[start, ledge, end.with_y(ledge.y)], build)
                        && probe.can_fall(end, ledge.y, build)
                }
            };
            if !is_possible {
                continue;
            }
            let two_way = level_ledge.is_some();
            *(if two_way { &mut has_jump } else { &mut has_drop }) = true;
            if !walk::is_within(mesh, takeoff.at, at, LEAST_DETOUR * start.distance(end)) {
                leaps.push(Leap { start: takeoff.at, end: at, two_way });
            }
        }
    }
}

/// Keeps the first of the leaps that join the same islands at about the same place.
fn distinct_links(
    mesh: &NavMesh,
    leaps: impl Iterator<Item = Leap>,
    settings: &LinkSettings,
) -> Vec<Link> {
    type Ends = [(Vec3, u32); 2];
    let near = SAME_PLACE * settings.spacing;
    let is_same = |one: Ends, other: Ends| {
        (0..2).all(|end| one[end].1 == other[end].1 && one[end].0.distance(other[end].0) < near)
    };
    let mut kept: BTreeMap<[i32; 2], Vec<Ends>> = BTreeMap::new();
    let mut links = Vec::new();
    for Leap { start, end, two_way } in leaps {
        let ends @ [from, to] =
            [start, end].map(|at| (mesh.position(at), mesh.polygon(at.polygon).island));
        let middle = from.0.midpoint(to.0) / near;
        let [x, z] = [middle.x, middle.z].map(|value| floor_to_integer(f64::from(value)));
        let around = (0..9).map(|n| [x.saturating_add(n % 3 - 1), z.saturating_add(n / 3 - 1)]);
        let mut others = around.filter_map(|square| kept.get(&square)).flatten();
        if !others.any(|&other| is_same(ends, other)) {
            let known = kept.entry([x, z]).or_default();
            known.push(ends);
            known.extend(two_way.then_some([to, from]));
            links.push(Link { two_way, area: settings.area, ..Link::new(from.0, to.0) });
        }
    }
    links
}
