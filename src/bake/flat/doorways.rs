//! Finds the thresholds that a flat bake's polygons do not show.
//!
//! The floor ends one radius beyond each wall edge. But where a doorway's jambs are shorter than
//! the radius, the polygons hardly enter it, and so do not tell how wide it is.

use super::convex::CORNER_REACH;
use super::overlay::Divide;
use crate::geometry::plan::{Point, side};
use crate::navmesh::index::PlanBox;
use crate::navmesh::rim::{Rim, Threshold};

/// Steps of depth beyond two radii, so that a bridge overlaps the polygons.
const EXTRA_DEPTH: i32 = 16;

/// `ground` has been cut off at `window`. `radius` is in steps.
pub(super) fn find_rim(ground: &[Divide<Option<u8>>], window: PlanBox, radius: f64) -> Rim {
    let divides = || ground.iter().flat_map(|divide| divide.both_ways());
    let walls = || divides().filter(|wall| wall.left.is_some() && wall.right.is_none());
    let is_short =
        |wall: &Divide<_>| f64::from(wall.start.distance(wall.end)) < CORNER_REACH * radius;
    // Each end of a short wall, whether that is its start, and its other end.
    let mut jambs: Vec<(Point, bool, Point)> = walls()
        .filter(is_short)
        .flat_map(|own| [(own.start, true, own.end), (own.end, false, own.start)])
        .collect();
    jambs.sort_unstable();
    let has_jamb = |wall: &Divide<_>| {
        [(wall.start, false), (wall.end, true)].into_iter().any(|key| {
            let place = jambs.binary_search_by_key(&key, |jamb| (jamb.0, jamb.1));
            place.is_ok_and(|place| side(wall.start, wall.end, jambs[place].2) > 0)
        })
    };
    let inside = window.grown(-1.0);
    let is_wide = |wall: &Divide<_>| f64::from(wall.start.distance(wall.end)) > radius;
    let mut thresholds = Vec::new();
    for wall in walls().take_while(|_| !jambs.is_empty()).filter(is_wide).filter(has_jamb) {
        let (ends, depth) = ([wall.start, wall.end], (2.0 * radius) as i32 + EXTRA_DEPTH);
        if PlanBox::around(ends).overlaps(&inside) {
            let area = wall.left.unwrap_or(0);
            let mut parts = vec![Threshold {
                ends,
                depth,
                slack: 0,
                heights: [[0.0; 2]; 2],
                is_free: [false; 2],
                area,
            }];
            let near = parts[0].plan_box();
            for other in walls()
                .map(|other| [other.start, other.end])
                .filter(|&other| PlanBox::around(other).overlaps(&near))
            {
                parts = parts.iter().flat_map(|part| part.without(&other)).collect();
            }
            thresholds.extend(parts);
        }
    }
    Rim { is_open: true, thresholds: thresholds.into() }
}
