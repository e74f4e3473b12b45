//! Finds drops and jumps from the rim of a navmesh.
//!
//! Points along the rim look straight outward for ground. The source triangles then say where
//! the real ledges are and whether the body fits, and the mesh whether walking would do as well.

mod clearance;
mod generated;
mod jump;
mod landings;
mod probe;
mod sites;
mod walk;

use glam::{DVec3, Vec3};

use super::{Source, SourceIndex};
use crate::error::{Result, check_not_negative, check_positive};
use crate::geometry::{LocalBounds, Pose};
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::{Link, Location, NavMesh, check_area};
use crate::resumable::{JobContext, finish};
use crate::workers::Workers;
use clearance::Clearance;
pub(crate) use generated::GeneratedLinks;
use landings::{Landing, find_landings};
use probe::{Build, Probe};
use sites::Takeoff;

/// A link is kept only if walking is more than this many times as far.
const LEAST_DETOUR: f64 = 1.5;
/// Links whose ends are within this fraction of the spacing are the same. It is above a half, so
/// that a jump found from both sides is kept once, and below the least distance along one edge.
const SAME_PLACE: f32 = 0.7;
/// However wide the spacing, links that are this many times the longest link apart are distinct.
const MAX_SAME_PLACE: f64 = 16.0;

/// Which links to generate. Limits apply between the real ledges of the sources, not between
/// the edges of the mesh, which lie a radius further back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkSettings {
    /// The highest drop, in metres; 0 for none. Default 3.
    pub drop_height: f32,
    /// The widest gap, in metres; 0 for no jumps across gaps. A drop may cross one too. Default 2.
    pub jump_distance: f32,
    /// Metres that a jump lifts the feet at most. Above 0, links follow arcs that are clear of the
    /// sources, and also lead up ledges and over low walls. With 0, the default, a jump passes level
    /// between ledges within a step of each other in height.
    pub jump_height: f32,
    /// Metres between links along a ledge. Default 2.
    pub spacing: f32,
    /// The area type of the links. Default 0.
    pub area: u32,
}

impl Default for LinkSettings {
    fn default() -> Self {
        Self { drop_height: 3.0, jump_distance: 2.0, jump_height: 0.0, spacing: 2.0, area: 0 }
    }
}

impl LinkSettings {
    pub(crate) fn check(&self) -> Result<()> {
        check_not_negative("drop_height", self.drop_height)?;
        check_not_negative("jump_distance", self.jump_distance)?;
        check_not_negative("jump_height", self.jump_height)?;
        check_positive("spacing", self.spacing)?;
        check_area(self.area).map(drop)
    }
}

/// Drops and jumps for `mesh`, which was baked from `sources` for a surface at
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
    settings.check()?;
    let to_local = pose.matrix().inverse();
    let sources = (0..).zip(sources.iter().map(|source| source.in_space(to_local)));
    let sources =
        SourceIndex::new(mesh.layout.tile_side(), sources).opened(mesh.layout.agent_height).0;
    let (mut links, context) = (GeneratedLinks::default(), JobContext::new(workers, None));
    let squares = finish(links.update(mesh, &sources, None, settings, context))?;
    Ok(squares.into_iter().flat_map(|square| links.links_in(square, settings.area)).collect())
}

#[derive(Clone, Copy, PartialEq)]
struct Leap {
    start: Vec3,
    end: Vec3,
    two_way: bool,
    /// False if another at about the same place stands for it.
    is_kept: bool,
    arc_height: f32,
}

impl Leap {
    fn new(start: DVec3, end: DVec3, two_way: bool) -> Self {
        Self { start: start.as_vec3(), end: end.as_vec3(), two_way, is_kept: true, arc_height: 0.0 }
    }
}

/// Lengths are in metres.
struct Search<'a> {
    mesh: &'a NavMesh,
    build: Build,
    drop_height: f64,
    jump_distance: f64,
    jump_height: f64,
    /// Links whose ends are nearer to each other may be the same.
    same_place: f32,
}

impl<'a> Search<'a> {
    fn new(mesh: &'a NavMesh, settings: &LinkSettings) -> Self {
        let layout = &mesh.layout;
        let cell = layout.lattice.step * f64::from(1 << CELL_SHIFT);
        let build = Build {
            radius: f64::from(layout.agent_radius),
            height: f64::from(layout.agent_height),
            step: f64::from(layout.agent_climb) + cell / 256.0,
            steepest: (f64::from(layout.step_height) / cell).max(1.0),
            cell,
        };
        let mut search = Self {
            mesh,
            build,
            drop_height: f64::from(settings.drop_height),
            jump_distance: f64::from(settings.jump_distance),
            jump_height: f64::from(settings.jump_height),
            same_place: SAME_PLACE * settings.spacing,
        };
        search.same_place = search.same_place.min((MAX_SAME_PLACE * search.reach()) as f32);
        search
    }

    /// The widest gap under a drop. Even with no jumps, the face of a cliff may lean.
    fn drop_gap(&self) -> f64 {
        self.jump_distance.max(self.build.radius + self.build.cell)
    }

    /// How far behind the rim a jump may start or end.
    fn longest_setback(&self) -> f64 {
        let stride = self.build.cell.max(self.build.radius / 2.0);
        if self.jump_height > 0.0 { jump::SETBACKS as f64 * stride } else { 0.0 }
    }

    /// The longest link in plan view.
    fn reach(&self) -> f64 {
        self.drop_gap() + 2.0 * (self.build.inset() + self.longest_setback())
    }

    /// The longest walk that is compared with a link.
    fn longest_walk(&self) -> f64 {
        let fall = self.drop_height.max(self.jump_height) + self.build.rise();
        LEAST_DETOUR * DVec3::new(self.reach(), fall, 0.0).length()
    }

    /// Whether walking makes a link of this length pointless.
    fn is_short_walk(&self, [from, to]: [Location; 2], length: f64) -> bool {
        // A notch in the rim is no gap, however narrow it is for its depth.
        let limit = (LEAST_DETOUR * length).max(3.0 * self.build.cell);
        walk::is_within(self.mesh, from, to, self.longest_walk().min(limit))
    }

    /// Leaps that are the same start in the same square of this side, or in neighbours.
    fn square_side(&self) -> f64 {
        self.reach() + self.reach().max(f64::from(self.same_place) + self.build.cell)
    }

    /// Nothing further from a takeoff in XZ affects its leaps, or which others they are the same as.
    fn influence(&self) -> f64 {
        let beyond_end = self.build.inset().max(2.0 * f64::from(self.same_place));
        (self.reach() + beyond_end).max(self.reach().midpoint(self.longest_walk()))
            + self.build.cell
    }

    /// Whether two links' starts, and their ends, are near each other and joined by a short walk.
    fn is_same(&self, one: [Vec3; 2], other: [Vec3; 2]) -> bool {
        let is_joined = |end: usize| {
            let [from, to] = [one[end], other[end]]
                .map(|point| self.mesh.locate(point, self.build.cell as f32, u32::MAX));
            let limit = 2.0 * f64::from(self.same_place);
            from.zip(to).is_some_and(|(from, to)| walk::is_within(self.mesh, from, to, limit))
        };
        (0..2).all(|end| one[end].distance(other[end]) < self.same_place) && (0..2).all(is_joined)
    }

    /// The leaps from the takeoffs of one square, and the work of finding them.
    fn leaps(
        &self,
        takeoffs: &[Takeoff],
        sources: &SourceIndex,
        (probe, clearance): &mut (Probe, Clearance),
    ) -> Result<(Vec<Leap>, u64)> {
        let margin = Vec3::splat((self.reach() + self.build.inset()) as f32);
        let near = LocalBounds::around(takeoffs.iter().map(|own| own.position)).grown(margin);
        let triangles = probe.load(&sources.near([near]), &near);
        let mut takeoffs: Vec<&Takeoff> = takeoffs.iter().collect();
        takeoffs.sort_by_key(|takeoff| takeoff.rank());
        let mut leaps = Vec::new();
        for takeoff in &takeoffs {
            match self.jump_height > 0.0 {
                true => self.add_jumps(takeoff, probe, clearance, &mut leaps),
                false => self.add_level_leaps(takeoff, probe, &mut leaps),
            }
        }
        let clipped = std::mem::take(&mut clearance.work);
        let work = 2 + (triangles + clipped) / 8 + takeoffs.len() * (256 + triangles) / 128;
        Ok((leaps, work as u64))
    }

    /// Adds the nearest drop and the nearest jump, if there are any, for a body that does not rise.
    fn add_level_leaps(&self, takeoff: &Takeoff, probe: &mut Probe, leaps: &mut Vec<Leap>) {
        let Self { mesh, build, .. } = self;
        let start = takeoff.position.as_dvec3();
        let outward = DVec3::new(takeoff.outward.x, 0.0, takeoff.outward.y);
        probe.focus([start, start + outward * self.reach()], [self.drop_height, 0.0], build);
        let Some(ledge) = probe.ledge(start, outward, build) else { return };
        let to_ledge = (ledge - start).dot(outward);
        let tolerance = build.tolerance();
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
                        && probe.can_step_off([start, ledge, end], build)
                }
            };
            if !is_possible {
                continue;
            }
            let two_way = level_ledge.is_some();
            *(if two_way { &mut has_jump } else { &mut has_drop }) = true;
            if !self.is_short_walk([takeoff.at, at], start.distance(end)) {
                leaps.push(Leap::new(start, end, two_way));
            }
        }
    }
}
