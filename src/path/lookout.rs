//! What one end of a path sees: the first or last legs that the path can have.

use super::Pathfinder;
use super::corners::{Hand, Passage, Tangent};
use super::sight::{Observer, Sight, Wedge};
use crate::geometry::plan::{Point, offset_to_segment};
use crate::navmesh::{Edge, Location};

#[derive(Default)]
pub(super) struct View {
    /// To the corners that can be passed, and to link ends. Some are listed twice.
    pub legs: Vec<Tangent>,
    /// Whether it sees the other end.
    pub sees_other_end: bool,
    /// Whether the limit hid something.
    pub is_limited: bool,
    corners: Vec<(u32, Point)>,
}

/// Where to look from, and how far.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub pathfinder: &'a Pathfinder,
    pub from: Location,
    /// The other end of the path.
    pub towards: Location,
    /// The least cost of a step towards it.
    pub rate: f32,
    /// The most that the path may cost.
    pub limit: f32,
}

impl View {
    /// Each polygon entered takes one from `allowance`; returns false if that ran out.
    pub fn look(&mut self, outlook: Outlook, sight: &mut Sight, allowance: &mut u32) -> bool {
        let Outlook { pathfinder, from, towards, .. } = outlook;
        self.legs.clear();
        self.corners.clear();
        (self.sees_other_end, self.is_limited) = (false, false);
        let ends = [from, towards].map(|end| pathfinder.tables.pockets.number(end.polygon));
        let (mesh, mut lookout) = (&*pathfinder.mesh, Lookout { outlook, ends, view: self });
        sight.stand_at(mesh, from, u32::MAX);
        let is_finished = sight.look(mesh, from.point, &Wedge::ALL, allowance, &mut lookout);

        // Which corners can be passed cannot be predicted, so this does not branch on it.
        let mut count = self.legs.len();
        self.legs.resize(count + self.corners.len(), Tangent { to: Passage(0), length: 0.0 });
        for &(vertex, point) in &self.corners {
            let Some(corner) = &pathfinder.corners.corners[vertex as usize] else { continue };
            let [on_right, on_left] = corner.can_pass(point - from.point);
            let hand = if on_right { Hand::Right } else { Hand::Left };
            self.legs[count] =
                Tangent { to: Passage::new(vertex, hand), length: from.point.distance(point) };
            count += usize::from(on_right | on_left);
        }
        self.legs.truncate(count);
        is_finished
    }
}

struct Lookout<'a> {
    outlook: Outlook<'a>,
    /// The pocket numbers of both ends.
    ends: [u32; 2],
    view: &'a mut View,
}

impl Observer for Lookout<'_> {
    #[inline(always)]
    fn vertex(&mut self, spoke: &Edge) -> bool {
        let Outlook { pathfinder, towards, .. } = self.outlook;
        if spoke.start == towards.point {
            let edges = pathfinder.mesh.edges_of(towards.polygon);
            self.view.sees_other_end |= edges.iter().any(|edge| edge.vertex == spoke.vertex);
        }
        let is_corner = pathfinder.corners.corners[spoke.vertex as usize].is_some();
        let count = self.view.corners.len() + usize::from(is_corner);
        self.view.corners.push((spoke.vertex, spoke.start));
        self.view.corners.truncate(count);
        is_corner
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        let Outlook { pathfinder, from, towards, .. } = self.outlook;
        if polygon == towards.polygon {
            self.view.sees_other_end |= wedge.contains(towards.point - from.point);
        }
        let links = &pathfinder.tables.links;
        if !links.ends.is_empty() {
            for (end, point) in links.in_sight(polygon, from.point, wedge) {
                let length = from.point.distance(point);
                self.view.legs.push(Tangent { to: links.passage(end), length });
            }
        }
    }

    #[inline(always)]
    fn passes(&mut self, _: u32, edge: &Edge, _: &Wedge) -> bool {
        let Outlook { pathfinder, from, towards, rate, limit } = self.outlook;
        if limit.is_finite() {
            let distance =
                |point: Point| offset_to_segment(edge.start, edge.end, point).length() as f32;
            if distance(from.point) + rate * distance(towards.point) > limit {
                self.view.is_limited = true;
                return false;
            }
        }
        pathfinder.tables.pockets.may_enter(edge.across, self.ends)
    }
}
