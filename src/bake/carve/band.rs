//! The ground along a navmesh's walls that a wider agent may not enter.

use std::f64::consts::PI;

use glam::DVec2;

use crate::bake::flat::convex::{away_from_zero, hull, round_corner};
use crate::geometry::plan::Point;
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::SEAM;
use crate::navmesh::{BORDERS, Edge, Location, NONE, NavMesh};

/// Steps by which a strip runs past a concave corner, so that rounding leaves no crack there.
const OVERLAP: f64 = 2.0;
/// No part of a strip is further from its wall than this many widths: a mitre of a right angle.
const STRIP_REACH: f64 = 1.5;
/// Rounding may have turned a wall of fewer steps, as where a tile's border cuts one near its end.
/// The tip of a coarse corner would then jut out of the next wall's strip, so it turns in fine steps.
const SHORTEST_TRUE_WALL: f64 = 64.0;
const FINEST_TURN: f64 = PI / 16.0;
/// Beyond two cells, corners in steps of 45° would make paths over 1% longer than a voxel bake's.
const WIDEST_COARSE_BAND: f64 = (2 << CELL_SHIFT) as f64;
const FINE_TURN: f64 = PI / 8.0;

/// The part of the band that belongs to one wall and to the corner at its end.
pub(super) struct Strip {
    pub wall: [Point; 2],
    /// Metres, at the wall's ends.
    pub heights: [f32; 2],
    /// The polygon that has the wall.
    pub polygon: u32,
    /// Convex and counter-clockwise.
    pub outline: Vec<Point>,
    pub plan_box: PlanBox,
}

impl Strip {
    /// All of it that does not depend on a mesh's ids.
    pub fn key(&self) -> ([Point; 2], [u32; 2], &[Point]) {
        (self.wall, self.heights.map(f32::to_bits), &self.outline)
    }
}

/// The band of one width, in lattice steps, along all walls of a mesh.
#[derive(Clone, Copy)]
pub(super) struct Band<'a> {
    pub mesh: &'a NavMesh,
    pub width: f64,
}

impl Band<'_> {
    /// The strips whose boxes touch `plan_box`.
    pub fn strips_in(self, plan_box: PlanBox) -> impl Iterator<Item = Strip> {
        let near = plan_box.grown(STRIP_REACH * self.width + 2.0 * OVERLAP);
        let tiles = self.mesh.mesh_tiles_in(self.mesh.tiles_touching(near));
        let edges = tiles.flat_map(|tile| tile.edges.clone());
        let walls = edges.filter(move |&id| {
            let edge = self.mesh.edge(id);
            edge.across == NONE
                && PlanBox::around([edge.start, edge.end]).overlaps(&near)
                && self.is_wall(edge)
        });
        walls
            .map(move |id| self.strip(id))
            .filter(move |strip| strip.outline.len() >= 3 && strip.plan_box.overlaps(&plan_box))
    }

    /// Whether the ground ends there. It goes on beyond a seam to a tile that is not loaded.
    pub fn is_wall(self, edge: &Edge) -> bool {
        if edge.across != NONE {
            return false;
        }
        let (mesh, along) = (self.mesh, edge.end - edge.start);
        let tile = mesh.tile_of(edge.polygon);
        let PlanBox { min, max } = mesh.layout.tile_box(tile.coordinate);
        let is_on = |point: Point, border: usize| {
            [point.x == min.x, point.x == max.x, point.z == min.z, point.z == max.z][border]
        };
        let Some(border) = (0..BORDERS).find(|&own| is_on(edge.start, own) && is_on(edge.end, own))
        else {
            return true;
        };
        let index = (edge.polygon - mesh.tile_with(edge.polygon).polygons.start) as usize;
        mesh.tile(tile.coordinate.beyond(border)).is_some()
            || !tile.sides().any(|side| {
                (side.polygon, side.across) == (index, SEAM)
                    && is_on(side.start, border)
                    && is_on(side.end, border)
                    && along.dot(edge.start - side.start) >= 0
                    && along.dot(edge.end - side.end) <= 0
            })
    }

    fn strip(self, id: u32) -> Strip {
        let (mesh, edge) = (self.mesh, self.mesh.edge(id));
        let (wall, polygon) = ([edge.start, edge.end], edge.polygon);
        let onward = mesh.polygon(polygon).next(id);
        let [before, after] = [(id, false), (onward, true)]
            .map(|(spoke, clockwise)| mesh.edge(mesh.fan_end(spoke, clockwise, u32::MAX)));
        let forward = (edge.end - edge.start).as_dvec2().normalize();
        let inward = forward.perp();

        let mut offsets = Vec::with_capacity(8);
        let place = |corner: Point, offset: DVec2| Point::nearest(corner.as_dvec2() + offset);
        let mut corners = Vec::with_capacity(8);
        corners.extend(wall);
        for (corner, other, sign) in [(edge.start, before, -1.0), (edge.end, after, 1.0)] {
            let is_start = sign < 0.0;
            offsets.clear();
            if !self.is_wall(other) {
                // Nothing is known of the next wall, so this one ends in a quarter circle.
                let [from, to] = if is_start { [inward, -forward] } else { [forward, inward] };
                offsets.extend(round_corner(from, to, self.width));
            } else if !is_start && mesh.edge(onward).starts_at_spiral() {
                let halves = [[inward, -inward], [-inward, inward]];
                offsets
                    .extend(halves.into_iter().flat_map(|[a, b]| round_corner(a, b, self.width)));
            } else if is_start {
                // The rest of that corner is in the strip before.
                self.round([other, edge], &mut offsets);
                offsets.truncate(1);
            } else {
                self.round([edge, other], &mut offsets);
            }
            if offsets.is_empty() {
                offsets.push(away_from_zero(inward * self.width + forward * (sign * OVERLAP)));
            }
            corners.extend(offsets.iter().map(|&offset| place(corner, offset)));
        }
        let outline = hull(corners);
        Strip {
            wall,
            heights: wall.map(|point| mesh.height(Location { polygon, point })),
            polygon,
            plan_box: PlanBox::around(outline.iter().copied()),
            outline,
        }
    }

    /// Adds the offsets from the corner between two walls to the vertices that their strips share,
    /// beginning on the side of the second. Strips that cross in a concave corner share none.
    fn round(self, edges: [&Edge; 2], offsets: &mut Vec<DVec2>) {
        let walls = edges.map(|edge| (edge.end - edge.start).as_dvec2());
        let [first, second] = walls.map(|wall| wall.normalize().perp());
        let room = walls[0].length().min(walls[1].length()) / 2.0;
        if walls[0].perp_dot(walls[1]) <= 0.0 {
            let turn = libm::atan2(second.perp_dot(first).abs(), second.dot(first));
            let is_flat = |edge: &Edge| self.mesh.tile_of(edge.polygon).rim.is_open;
            // A flat bake has coarse corners at any radius, and its wider meshes have the same.
            let most = if 2.0 * room < SHORTEST_TRUE_WALL {
                FINEST_TURN
            } else if self.width > WIDEST_COARSE_BAND && !edges.into_iter().all(is_flat) {
                FINE_TURN
            } else {
                PI
            };
            let parts = libm::ceil(turn / most - 0.1).max(1.0);
            let mut from = second;
            for part in 1..=parts as u32 {
                let (sine, cosine) = libm::sincos(turn * f64::from(part) / parts);
                let to = if part == parts as u32 {
                    first
                } else {
                    second.rotate(DVec2::new(cosine, sine))
                };
                offsets.extend(round_corner(std::mem::replace(&mut from, to), to, self.width));
            }
        } else if first.dot(second) >= 0.0 && self.width * first.perp_dot(second) < room {
            offsets
                .push(away_from_zero((first + second) * (self.width / (1.0 + first.dot(second)))));
        }
    }
}
