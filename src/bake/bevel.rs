//! Takes vertices out of the arcs round convex corners, by extending the edges that are kept.
//! Unlike a chord, that never moves an outline towards the wall.

use glam::DVec2;

use crate::geometry::plan::{Point, offset_to_segment, side};

/// Edges that one vertex may replace.
const MAX_SKIPPED: usize = 12;

#[derive(Default)]
pub(super) struct Bevels {
    /// For each edge: the cost of keeping it, the kept edge before it, and where the two meet.
    routes: Vec<(f64, usize, Point)>,
}

impl Bevels {
    /// Moves runs of vertices to one place each, by at most `depth` steps from the outline. The
    /// first and the last edge are kept.
    pub fn run(&mut self, vertices: &mut [Point], depth: f64, is_free: impl Fn(Point) -> bool) {
        self.routes.clear();
        self.routes.push((0.0, 0, vertices[0]));
        for to in 1..vertices.len() - 1 {
            let mut best = (self.routes[to - 1].0 + 1.0, to - 1, vertices[to]);
            let is_convex = |at: usize| side(vertices[at - 1], vertices[at], vertices[at + 1]) < 0;
            for from in (to.saturating_sub(MAX_SKIPPED + 1)..to - 1).rev() {
                if !is_convex(to) || !is_convex(from + 1) {
                    break;
                }
                let Some(place) = meeting(&vertices[from..=to + 1]) else { break };
                let skipped = vertices[from + 1..=to].array_windows();
                let square = |&[start, end]: &[Point; 2]| offset_to_segment(start, end, place);
                let squares = skipped.map(square).map(DVec2::length_squared);
                let share = squares.fold(f64::INFINITY, f64::min) / (depth * depth);
                if share > 1.0 || !is_free(place) {
                    break;
                }
                // Fewer vertices first, and then the least ground lost.
                let cost = self.routes[from].0 + 1.0 + 0.4 * share;
                if cost < best.0 {
                    best = (cost, from, place);
                }
            }
            self.routes.push(best);
        }
        let mut to = self.routes.len() - 1;
        while to > 0 {
            let (_, from, place) = self.routes[to];
            vertices[from + 1..=to].fill(place);
            to = from;
        }
    }
}

/// Where the first and the last edge meet, if they turn right by less than about 150°.
fn meeting(vertices: &[Point]) -> Option<Point> {
    let [first, start, .., end, last] = *vertices else { return None };
    let (arriving, leaving) = ((start - first).as_dvec2(), (last - end).as_dvec2());
    let turn = arriving.perp_dot(leaving);
    let multiple = (end - start).as_dvec2().perp_dot(leaving) / turn;
    (turn < 0.0 && turn < 0.6 * arriving.dot(leaving) && multiple >= 0.0)
        .then(|| Point::nearest(start.as_dvec2() + arriving * multiple))
}
