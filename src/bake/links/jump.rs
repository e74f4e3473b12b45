//! Jumps that follow a parabola: up, down, across gaps and over low walls. Lengths are in metres.
//!
//! An arc is named by its height above the middle of the straight line between its ends. The time
//! in the air grows with the square root of that, whatever the ends' heights.

use glam::{DVec2, DVec3};

use super::clearance::Clearance;
use super::landings::{Landing, find_landings};
use super::probe::Probe;
use super::sites::Takeoff;
use super::{Leap, Search};
use crate::geometry::plan::Point;
use crate::navmesh::{Location, RayEnd};

/// Places behind the rim from which a jump is tried, at each end, if the body needs the room.
pub(super) const SETBACKS: usize = 6;

/// One end of a jump.
#[derive(Clone, Copy)]
struct End {
    at: Location,
    position: DVec3,
}

/// What a landing lies beyond.
struct Gap {
    /// Between the real ledges.
    width: f64,
    /// From the takeoff's ledge down to the landing.
    fall: f64,
    is_level: bool,
}

impl Search<'_> {
    /// Adds the nearest jump to level ground, the nearest to lower ground from which there is a
    /// jump back up, and the nearest drop. Jumps upward are found from their upper ends, since the
    /// ground below need have no rim.
    pub(super) fn add_jumps(
        &self,
        takeoff: &Takeoff,
        probe: &mut Probe,
        clearance: &mut Clearance,
        leaps: &mut Vec<Leap>,
    ) {
        let (mesh, build) = (self.mesh, &self.build);
        let start = End { at: takeoff.at, position: takeoff.position.as_dvec3() };
        let outward = DVec3::new(takeoff.outward.x, 0.0, takeoff.outward.y);
        let ahead = self.reach() - 2.0 * self.longest_setback();
        let heights = [self.drop_height.max(self.jump_height), self.jump_height];
        let line = [-self.longest_setback(), ahead + self.longest_setback()];
        probe.focus(line.map(|distance| start.position + outward * distance), heights, build);
        // With no ledge, the rim keeps its distance from a wall, which may be low.
        let (ledge, to_wall) =
            (probe.ledge(start.position, outward, build), build.radius + build.cell);
        let edge = ledge.unwrap_or(start.position + outward * to_wall);
        let to_edge = ledge.map_or(build.radius, |ledge| (ledge - start.position).dot(outward));
        let nearest = to_edge + build.radius + build.tolerance();
        let [mut has_level, mut has_way_up, mut has_way_down] = [false; 3];
        for Landing { at, on_rim } in find_landings(mesh, takeoff, nearest, ahead) {
            let end = End { at, position: mesh.position(at).as_dvec3() };
            let far_ledge = probe.ledge(end.position, -outward, build);
            let far_edge = far_ledge.unwrap_or(end.position - outward * to_wall);
            let gap = Gap {
                width: if on_rim { (far_edge - edge).dot(outward).max(0.0) } else { 0.0 },
                fall: edge.y - end.position.y,
                is_level: (far_edge.y - edge.y).abs() <= build.step,
            };
            let is_wanted = match gap.is_level {
                true => !has_level && on_rim && self.jump_distance > 0.0,
                false => {
                    let can_rise = start.position.y - end.position.y <= self.jump_height;
                    (on_rim || ledge.is_some())
                        && gap.fall > 0.0
                        && (can_rise && !has_way_up || self.can_drop(&gap) && !has_way_down)
                }
            };
            let widest = if gap.is_level { self.jump_distance } else { self.drop_gap() };
            if !is_wanted || gap.width > widest + build.tolerance() || self.is_walked([start, end])
            {
                continue;
            }
            let length = (end.position - start.position).dot(outward);
            let span = [-self.longest_setback(), length + self.longest_setback()];
            clearance.reset(probe, start.position, outward, span, build);
            let jump = self.jump([start, end], outward, &gap, clearance);
            let step_off = || {
                let can_step_off = self.can_drop(&gap)
                    && !gap.is_level
                    && gap.width <= build.radius + build.cell
                    && probe.can_step_off([start.position, ledge?, end.position], build);
                can_step_off.then(|| ([start, end], Leap::new(start.position, end.position, false)))
            };
            let leads_down =
                jump.is_some_and(|(_, leap)| leap.two_way || leap.start.y > leap.end.y);
            let step_off = if leads_down { None } else { step_off() };
            for (ends, leap) in jump.into_iter().chain(step_off) {
                let is_up = leap.start.y < leap.end.y;
                let is_new = |known: &mut bool, holds| holds && !std::mem::replace(known, true);
                let adds_a_way = match gap.is_level {
                    true => is_new(&mut has_level, true),
                    false => {
                        is_new(&mut has_way_up, leap.two_way || is_up)
                            | is_new(&mut has_way_down, leap.two_way || !is_up)
                    }
                };
                if adds_a_way && !self.is_walked(ends) {
                    leaps.push(leap);
                }
            }
        }
    }

    fn can_drop(&self, gap: &Gap) -> bool {
        gap.is_level || gap.fall <= self.drop_height + self.build.tolerance()
    }

    fn is_walked(&self, [start, end]: [End; 2]) -> bool {
        self.is_short_walk([start.at, end.at], start.position.distance(end.position))
    }

    /// The shortest jump that goes both ways, or else the shortest that goes one way.
    fn jump(
        &self,
        ends: [End; 2],
        outward: DVec3,
        gap: &Gap,
        clearance: &mut Clearance,
    ) -> Option<([End; 2], Leap)> {
        let (starts, landings) =
            (self.set_back(ends[0], -outward), self.set_back(ends[1], outward));
        let in_line =
            |end: End| DVec2::new((end.position - ends[0].position).dot(outward), end.position.y);
        // A full jump on the level spans the widest gap, which sets the fastest run-up.
        let widest = if gap.is_level { self.jump_distance } else { self.drop_gap() };
        let share = ((gap.width - self.build.tolerance()) / widest).max(0.0);
        let mut one_way = None;
        for total in 0..=2 * SETBACKS {
            for (back, &start) in starts.iter().enumerate().take(total + 1) {
                let Some(&end) = landings.get(total - back) else { continue };
                let rise = end.position.y - start.position.y;
                let there = self.highest_arc(rise).filter(|_| self.can_drop(gap));
                let limits = [there, self.highest_arc(-rise)].map(|limit| limit.unwrap_or(-1.0));
                let [for_both, for_either] = [limits[0].min(limits[1]), limits[0].max(limits[1])];
                // An arc below a quarter of the rise would leave its upper end downward.
                let least = (self.jump_height * share * share).max(rise.abs() / 4.0);
                let most = if one_way.is_some() { for_both } else { for_either };
                let arc = (least <= most).then(|| {
                    clearance.lowest_arc([start, end].map(in_line), [least, most], &self.build)
                });
                let Some(arc) = arc.flatten() else { continue };
                let [from, to] = if arc <= limits[0] { [start, end] } else { [end, start] };
                let leap = Leap::new(from.position, to.position, arc <= for_both);
                let found = Some(([start, end], Leap { arc_height: arc as f32, ..leap }));
                if leap.two_way {
                    return found;
                }
                one_way = found;
            }
        }
        one_way
    }

    /// That of a jump at full strength to ground that is `rise` higher, if it gets there.
    fn highest_arc(&self, rise: f64) -> Option<f64> {
        let roots = self.jump_height.sqrt() + (self.jump_height - rise).sqrt();
        (rise <= self.jump_height).then_some(roots * roots / 4.0)
    }

    /// An end, and the places behind it as far as the mesh goes straight on.
    fn set_back(&self, end: End, direction: DVec3) -> Vec<End> {
        let metres = self.longest_setback() / SETBACKS as f64;
        let stride =
            DVec2::new(direction.x, direction.z) * (metres / self.mesh.layout.lattice.step);
        let place = |count: usize| {
            let point = Point::nearest(end.at.point.as_dvec2() + stride * count as f64);
            let RayEnd::Reached(polygon) = self.mesh.walk_ray(end.at, point, u32::MAX, |_| {})
            else {
                return None;
            };
            let at = Location { polygon, point };
            Some(End { at, position: self.mesh.position(at).as_dvec3() })
        };
        [end].into_iter().chain((1..=SETBACKS).map_while(place)).collect()
    }
}
