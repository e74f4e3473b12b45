//! Looking round during a search: from the two ends, from the exits of links, and from corners
//! that have no list.

use glam::DVec2;

use crate::geometry::plan::{Point, offset_to_segment};
use crate::navmesh::{Edge, NavMesh};
use crate::path::corners::{Corner, Hand, Passage, Tangent};
use crate::path::links::Links;
use crate::path::sight::{Observer, Sight, Wedge};

/// What one look has found.
#[derive(Default)]
pub(super) struct View {
    /// To the corners that can be passed, and to link ends. Some are listed twice.
    pub legs: Vec<Tangent>,
    pub sees_goal: bool,
    corners: Vec<u32>,
}

/// What the looks of one search have in common.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub mesh: &'a NavMesh,
    pub links: &'a Links,
    /// The areas of the mesh that the mask closes.
    pub closed: u32,
    /// The node of link end 0.
    pub first_link: u32,
    /// The pocket numbers of the start and the goal.
    pub pockets: [u32; 2],
    /// The goal, and if it is looked for, the polygons that it lies in.
    pub goal: (Point, &'a [u32]),
}

impl Outlook<'_> {
    /// Fills `view` with what `eye` sees: from the roots of `sight` within a limit, or with none,
    /// through its cones. False if the allowance of polygons ran out.
    pub fn look(
        &self,
        sight: &mut Sight,
        (eye, limit): (Point, Option<&Wedge>),
        allowance: &mut u32,
        view: &mut View,
    ) -> bool {
        view.legs.clear();
        view.corners.clear();
        view.sees_goal = false;
        match self.closed == 0 && self.links.is_empty() && self.goal.1.is_empty() {
            true => Look::<true> { outlook: *self, eye, view }.run(sight, limit, allowance),
            false => Look::<false> { outlook: *self, eye, view }.run(sight, limit, allowance),
        }
    }
}

/// A plain look is for corners alone, with nothing closed.
struct Look<'a, const IS_PLAIN: bool> {
    outlook: Outlook<'a>,
    eye: Point,
    view: &'a mut View,
}

impl<const IS_PLAIN: bool> Look<'_, IS_PLAIN> {
    #[inline]
    fn run(mut self, sight: &mut Sight, limit: Option<&Wedge>, allowance: &mut u32) -> bool {
        let (mesh, eye) = (self.outlook.mesh, self.eye);
        if let Some(limit) = limit {
            sight.look_in_roots(mesh, eye, limit, &mut self);
        }
        let sees_all = sight.follow_cones(mesh, eye, allowance, &mut self);
        self.finish();
        sees_all
    }

    /// Which corners can be passed cannot be predicted, so this does not branch on it.
    #[inline]
    fn finish(self) {
        let View { legs, corners, .. } = self.view;
        let mut count = legs.len();
        legs.resize(count + corners.len(), Tangent { to: Passage(0), offset: Point::default() });
        for &id in &*corners {
            let vertex = self.outlook.mesh.vertex(id);
            let offset = vertex.point - self.eye;
            let [on_right, on_left] = Corner::of(vertex).can_pass(offset);
            let hand = if on_right { Hand::Right } else { Hand::Left };
            legs[count] = Tangent { to: Passage::new(id, hand), offset };
            count += usize::from(on_right | on_left);
        }
        legs.truncate(count);
    }

    fn vertex_at_closed_ground(&mut self, spoke: &Edge) -> bool {
        let Outlook { mesh, closed, .. } = self.outlook;
        let Some(corner) = Corner::at(mesh, mesh.id_of(spoke), !closed) else { return false };
        let offset = spoke.start - self.eye;
        let leg = |hand| Tangent { to: Passage::new(spoke.vertex(), hand), offset };
        self.view.legs.extend(corner.hand(offset).map(leg));
        true
    }
}

impl<const IS_PLAIN: bool> Observer for Look<'_, IS_PLAIN> {
    #[inline(always)]
    fn vertex(&mut self, spoke: &Edge) -> bool {
        let Outlook { mesh, closed, .. } = self.outlook;
        if !IS_PLAIN && closed != 0 && mesh.vertex(spoke.vertex()).areas & closed != 0 {
            return self.vertex_at_closed_ground(spoke);
        }
        let count = self.view.corners.len() + usize::from(spoke.starts_at_corner());
        self.view.corners.push(spoke.vertex());
        self.view.corners.truncate(count);
        spoke.starts_at_corner()
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        let Outlook { links, first_link, goal, .. } = self.outlook;
        if !IS_PLAIN
            && goal.1.iter().any(|&own| own == polygon && wedge.contains(goal.0 - self.eye))
        {
            self.view.sees_goal = true;
        }
        if !IS_PLAIN && !links.is_empty() {
            let ends = links.on_mesh.in_sight(polygon, self.eye, wedge);
            self.view.legs.extend(ends.map(|(end, point)| Tangent {
                to: Passage::new(first_link + end, Hand::Right),
                offset: point - self.eye,
            }));
        }
    }

    #[inline(always)]
    fn passes(&mut self, _: u32, edge: &Edge, _: &Wedge) -> bool {
        let Outlook { mesh, links, closed, pockets, .. } = self.outlook;
        let across = mesh.polygon(edge.across);
        (IS_PLAIN || closed >> across.area & 1 == 0)
            && (across.pocket.may_enter(pockets)
                || (!IS_PLAIN && !links.is_empty() && links.on_mesh.are_near(edge.across)))
    }
}

/// The least cost from `eye` to `target` through what `wedge` covers of an edge. Beyond the edge,
/// a step may cost as little as `rate`, which is at most 1.
#[inline]
pub(super) fn least_cost_through(
    eye: Point,
    edge: &Edge,
    wedge: &Wedge,
    target: Point,
    rate: f32,
) -> f32 {
    let (start, along) = ((edge.start - eye).as_dvec2(), (edge.end - edge.start).as_dvec2());
    let depth = start.perp_dot(along);
    let mut aim = (target - eye).as_dvec2();
    // A target on this side is as far as its mirror image.
    let beyond = (aim - start).perp_dot(along) / along.length_squared();
    if beyond * depth < 0.0 {
        aim += along.perp() * (2.0 * beyond);
    }
    let by_side = |side: DVec2| {
        let place = side * (depth / side.perp_dot(along));
        place.length() + place.distance(aim)
    };
    let (right, left) = (wedge.right.as_dvec2(), wedge.left.as_dvec2());
    let length = match (right.perp_dot(aim) < 0.0, aim.perp_dot(left) < 0.0) {
        (false, false) => aim.length(),
        (true, false) => by_side(right),
        (false, true) => by_side(left),
        (true, true) => by_side(right).min(by_side(left)),
    };
    let before =
        if rate < 1.0 { offset_to_segment(edge.start, edge.end, eye).length() } else { 0.0 };
    // The last factor makes up for rounding.
    ((length as f32) * rate + before as f32 * (1.0 - rate)) * 0.999_999
}
