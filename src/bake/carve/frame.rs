//! Cuts polygons off at the square of a tile.

use super::cut::{Cutter, Ink};
use crate::bake::flat::convex::sides;
use crate::geometry::plan::{Point, side};
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::{SEAM, Tile, TileSide, WALL};

/// Has the cutter of `tile` remove what lies outside the frame.
pub(in crate::bake) fn cut_to_frame(cutter: &mut Cutter, tile: &Tile, frame: PlanBox) {
    let outline = cutter.add_outline(frame.corners().to_vec(), Ink::Frame);
    for (id, (_, edges)) in tile.outlines().enumerate() {
        let own_box = PlanBox::around(edges.iter().map(|edge| edge.start));
        if !own_box.shares_area(&frame) {
            cutter.remove(id);
        } else if !frame.contains(&own_box) {
            cutter.apply(id, outline);
        }
    }
}

fn is_on_frame([start, end]: [Point; 2], frame: PlanBox) -> bool {
    sides(&frame.corners()).any(|[from, to]| side(from, to, start) == 0 && side(from, to, end) == 0)
}

/// Turns the walls that cutting `uncut` has left along the frame into seams. Those that it had
/// there already stay if they are `closed`.
pub(in crate::bake) fn open_frame(
    tile: &mut Tile,
    uncut: &Tile,
    frame: PlanBox,
    is_closed: impl Fn(&TileSide) -> bool,
) {
    let is_wall = |own: &TileSide| own.across == WALL && is_on_frame([own.start, own.end], frame);
    let stretch = |tile: &Tile, own: &TileSide| {
        (tile.polygons[own.polygon].layer, PlanBox::around([own.start, own.end]))
    };
    let closed: Vec<_> = uncut
        .sides()
        .filter(|own| is_wall(own) && is_closed(own))
        .map(|own| stretch(uncut, &own))
        .collect();
    let walls: Vec<_> = tile.sides().enumerate().filter(|(_, own)| is_wall(own)).collect();
    for (id, wall) in walls {
        let (layer, own_box) = stretch(tile, &wall);
        if !closed.iter().any(|(other, whole)| *other == layer && whole.contains(&own_box)) {
            tile.edges[id].across = SEAM;
        }
    }
}
