//! Makes one tile of the polygons of several meshes.
//!
//! Where two overlap with no headroom between them, one is cut out of the other. All that touch are rounded
//! together, so edges that lie along each other get the same ends, and are then paired.

use std::cell::OnceCell;

use super::bridges::{HEIGHT_ROUNDING, add_bridges};
use super::gather::{Gathered, Owner};
use super::meetings::{OVERLAP, Sill, touching};
use super::overlaps::{Overlap, hull_around, is_filler, overlap};
use crate::bake::carve::cut::{Cutter, Ink};
use crate::bake::carve::frame::{cut_to_frame, open_frame};
use crate::bake::flat::convex::{hull, sides};
use crate::bake::polygons::Polygoniser;
use crate::error::{Result, refuse};
use crate::geometry::plan::{Point, segments_cross, side};
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::{Tile, WALL, is_convex};

/// `None` if only the surface's own ground is at the tile.
pub(super) fn merge(mut gathered: Gathered, polygoniser: &mut Polygoniser) -> Result<Option<Tile>> {
    let folded = find_folded(&gathered.tile);
    let cracks = folded.iter().map(|(id, ring)| cover(&gathered.tile, *id, ring)).collect();
    add_bridges(&mut gathered, cracks, polygoniser)?;
    let (uncut, frame) = (&gathered.tile, gathered.frame);
    let rings = rings(uncut);
    let boxes: Vec<PlanBox> =
        rings.iter().map(|ring| PlanBox::around(ring.iter().copied())).collect();
    if (0..rings.len())
        .all(|id| gathered.owner_of(id) == Owner::Ground || !boxes[id].overlaps(&frame))
    {
        return Ok(None);
    }

    let mut cutter = Cutter::new(uncut);
    cutter.rounds_together = true;
    cut_to_frame(&mut cutter, uncut, frame);
    folded.iter().for_each(|(id, _)| cutter.remove(*id));
    for (id, ring) in rings.iter().enumerate() {
        if !cutter.is_removed(id) && !is_convex(ring) {
            cutter.rebuild(id);
        }
    }
    let outlines: Vec<usize> =
        rings.iter().map(|ring| cutter.add_outline(&ring[..], Ink::Cut)).collect();
    let near: Vec<PlanBox> = boxes.iter().map(|own| own.grown(1.0)).collect();
    let hulls: Vec<OnceCell<Vec<Point>>> = vec![OnceCell::new(); rings.len()];
    let are_strangers = |a: usize, b: usize| gathered.owner_of(a) != gathered.owner_of(b);
    for (a, b) in touching(&near, |a, b| {
        are_strangers(a, b) && !cutter.is_removed(a) && !cutter.is_removed(b)
    })? {
        let hulls = [a, b].map(|id| &hulls[id].get_or_init(|| hull(rings[id].clone()))[..]);
        let gap = distance_beyond(hulls[0], hulls[1]).max(distance_beyond(hulls[1], hulls[0]));
        if gap > OVERLAP {
            continue;
        }
        match (gap < 0.0).then(|| overlap(&gathered, [a, b], hulls)) {
            None => [a, b].into_iter().for_each(|id| cutter.rebuild(id)),
            Some(Overlap::Storeys) => [a, b].into_iter().for_each(|id| cutter.isolate(id)),
            Some(Overlap::Cramped { lower, outline }) => {
                [a, b].into_iter().for_each(|id| cutter.isolate(id));
                let outline = cutter.add_outline(outline, Ink::Cut);
                cutter.apply(lower, outline);
            }
            Some(Overlap::Replaced([loser, winner])) => {
                // Of two meshes, each may win in places.
                if !is_filler(gathered.owner_of(loser)) && !is_filler(gathered.owner_of(winner)) {
                    cutter.isolate(loser);
                    cutter.isolate(winner);
                }
                cutter.apply(loser, outlines[winner]);
                cutter.rebuild(winner);
            }
        }
    }
    let mut tile = cutter.finish(polygoniser)?;
    pair_walls(&mut tile, &gathered);
    open_frame(&mut tile, uncut, frame, |wall| {
        let own_box = PlanBox::around([wall.start, wall.end]);
        !(0..boxes.len())
            .any(|other| are_strangers(wall.polygon, other) && boxes[other].overlaps(&own_box))
    });
    drop_unused_layers(&mut tile);
    match tile.check() {
        Ok(()) => Ok(Some(tile)),
        Err(fault) => refuse!(Internal, "after joining pieces, {fault}"),
    }
}

fn rings(tile: &Tile) -> Vec<Vec<Point>> {
    tile.outlines().map(|(_, edges)| edges.iter().map(|edge| edge.start).collect()).collect()
}

/// The slivers that rounding has turned over or twisted.
fn find_folded(tile: &Tile) -> Vec<(usize, Vec<Point>)> {
    let is_folded = |ring: &[Point]| {
        sides(ring).map(|[start, end]| i128::from(side(start, end, ring[0]))).sum::<i128>() <= 0
            || (!is_convex(ring)
                && sides(ring).any(|own| sides(ring).any(|other| segments_cross(own, other))))
    };
    rings(tile).into_iter().enumerate().filter(|(_, ring)| is_folded(ring)).collect()
}

/// A weld in place of a polygon.
fn cover(tile: &Tile, polygon: usize, ring: &[Point]) -> Sill {
    let polygon = tile.polygons[polygon];
    let heights = tile.layers[polygon.layer as usize].clone();
    Sill {
        outline: hull_around(ring),
        levels: [heights.at(ring[0]); 2],
        heights,
        area: polygon.area,
    }
}

/// Steps by which all of `other` lies beyond some side of the convex `own`; negative if none.
fn distance_beyond(own: &[Point], other: &[Point]) -> f64 {
    let beyond = |[start, end]: [Point; 2]| {
        let nearest = other.iter().map(|&point| -side(start, end, point)).min().unwrap_or(0);
        nearest as f64 / (end - start).as_dvec2().length()
    };
    sides(own).map(beyond).fold(f64::MIN, f64::max)
}

/// Joins the walls of different owners that have the same ends, and a step at most between them.
fn pair_walls(tile: &mut Tile, gathered: &Gathered) {
    let mut walls: Vec<_> =
        (0_u32..).zip(tile.sides()).filter(|(_, own)| own.across == WALL).collect();
    let key = |start: Point, end: Point| (start.min(end), start.max(end));
    walls.sort_unstable_by_key(|(id, own)| (key(own.start, own.end), *id));
    for stack in walls.chunk_by(|(_, a), (_, b)| key(a.start, a.end) == key(b.start, b.end)) {
        let mut pairs = Vec::new();
        for (place, (id, own)) in stack.iter().enumerate() {
            for (other_id, other) in
                stack[place + 1..].iter().filter(|(_, other)| other.start == own.end)
            {
                let [near, far] =
                    [own, other].map(|wall| tile.polygons[wall.polygon].layer as usize);
                let step_at =
                    |at: Point| (tile.layers[near].at(at) - tile.layers[far].at(at)).abs();
                let step = step_at(own.start).max(step_at(own.end));
                if gathered.owners[near] != gathered.owners[far]
                    && step <= gathered.layout.step_height + HEIGHT_ROUNDING
                {
                    pairs.push((step.to_bits(), *id, *other_id));
                }
            }
        }
        pairs.sort_unstable();
        for (_, first, second) in pairs {
            if [first, second].map(|id| tile.edges[id as usize].across) == [WALL; 2] {
                (tile.edges[first as usize].across, tile.edges[second as usize].across) =
                    (second, first);
            }
        }
    }
}

fn drop_unused_layers(tile: &mut Tile) {
    let (old, mut numbers) = (std::mem::take(&mut tile.layers), std::collections::BTreeMap::new());
    for id in 0..tile.polygons.len() {
        let layer = tile.polygons[id].layer;
        tile.polygons[id].layer =
            *numbers.entry(layer).or_insert_with(|| tile.add_layer(old[layer as usize].clone()));
    }
}
