//! Brings the polygons and thresholds near one tile onto the surface's lattice.

use std::collections::HashMap;

use glam::{DAffine2, DVec2};

use super::meetings::Edge;
use super::{PlacedMesh, margin};
use crate::geometry::plan::Point;
use crate::navmesh::heights::Heights;
use crate::navmesh::index::PlanBox;
use crate::navmesh::rim::{Threshold, unite_repeats};
use crate::navmesh::tile::{SEAM, Tile, TileCoordinate, TileEdge, TilePolygon, WALL};
use crate::navmesh::{Layout, NONE, NavMesh};

/// Lattice steps of a gap that is put down to rounding.
const ROUNDING: f64 = 4.0;

/// What a layer of polygons came from. Where two lie level with each other, the greater stays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    /// Floor between two meshes, numbered by its layer.
    Bridge(u32),
    /// The surface's own navmesh.
    Ground,
    Piece(u32),
    /// A thin strip over a crack, numbered by its layer.
    Weld(u32),
}

pub(super) struct Gathered {
    pub layout: Layout,
    pub frame: PlanBox,
    /// Its polygons may overlap, lie outside the frame, or have been bent by rounding.
    pub tile: Tile,
    /// By layer.
    pub owners: Vec<Owner>,
    /// Where floors end in the open.
    pub thresholds: Vec<Edge>,
    /// Where polygons end.
    pub walls: Vec<Edge>,
    piece_count: u32,
}

/// How one mesh lies on the surface.
struct Placing {
    owner: Owner,
    change: DAffine2,
    /// Metres.
    rise: f32,
    /// In steps of the surface's lattice.
    radius: f64,
    rounding: f64,
    join_distance: f64,
    /// Nothing beyond this matters to the tile.
    window: PlanBox,
}

impl Gathered {
    pub fn new(coordinate: TileCoordinate, layout: Layout) -> Self {
        Self {
            layout,
            frame: layout.tile_box(coordinate),
            tile: Tile { coordinate, ..Tile::default() },
            owners: Vec::new(),
            thresholds: Vec::new(),
            walls: Vec::new(),
            piece_count: 0,
        }
    }

    pub fn add_layer(&mut self, heights: Heights, owner: Owner) -> u32 {
        self.owners.push(owner);
        self.tile.add_layer(heights)
    }

    pub fn owner_of(&self, polygon: usize) -> Owner {
        self.owners[self.tile.polygons[polygon].layer as usize]
    }

    /// Reads stored tiles, since which islands the mesh drops depends on tiles far away.
    pub fn add_ground(&mut self, ground: &NavMesh, reach: PlanBox) {
        let step = self.layout.lattice.step;
        let placing = Placing {
            owner: Owner::Ground,
            change: DAffine2::IDENTITY,
            rise: 0.0,
            radius: f64::from(self.layout.agent_radius) / step,
            rounding: ROUNDING,
            join_distance: 0.0,
            window: self.frame.grown(margin(&self.layout) / step),
        };
        let (mut is_open, mut thresholds) = (Vec::new(), Vec::new());
        let first_polygon = self.tile.polygons.len();
        for tile in ground.tiles_in(self.layout.tiles_under(reach)) {
            let is_own = tile.coordinate == self.tile.coordinate;
            let (first_edge, mut layers) =
                (self.tile.edges.len() as u32, vec![NONE; tile.layers.len()]);
            for (polygon, edges) in tile.outlines() {
                if !is_own
                    && !PlanBox::around(edges.iter().map(|edge| edge.start))
                        .overlaps(&placing.window)
                {
                    continue;
                }
                let layer = &mut layers[polygon.layer as usize];
                if *layer == NONE {
                    *layer =
                        self.add_layer(tile.layers[polygon.layer as usize].clone(), Owner::Ground);
                }
                self.tile.polygons.push(TilePolygon { layer: *layer, ..*polygon });
                self.tile.edges.extend(edges.iter().map(|&edge| match edge.across {
                    WALL | SEAM => edge,
                    twin => {
                        TileEdge { across: if is_own { first_edge + twin } else { SEAM }, ..edge }
                    }
                }));
                is_open.push(tile.rim.is_open);
            }
            thresholds.extend_from_slice(&tile.rim.thresholds);
        }
        self.add_thresholds(thresholds, &placing);
        self.add_walls(first_polygon, &is_open, &placing);
    }

    pub fn add_piece(&mut self, piece: &PlacedMesh) {
        let (mesh, step) = (&*piece.mesh, self.layout.lattice.step);
        let (change, margin) = (piece.to_surface(&self.layout), piece.margin(&self.layout));
        let placing = Placing {
            owner: Owner::Piece(self.piece_count),
            change,
            rise: piece.position[1] as f32,
            radius: f64::from(mesh.agent_radius()) / step,
            rounding: ROUNDING * (mesh.layout.lattice.step / step).max(1.0),
            join_distance: f64::from(piece.join_distance) / step,
            window: self.frame.grown(margin),
        };
        self.piece_count += 1;
        let to_piece = change.inverse();
        let in_piece = |plan_box: PlanBox| {
            PlanBox::around(
                plan_box
                    .corners()
                    .map(|at| Point::nearest(to_piece.transform_point2(at.as_dvec2()))),
            )
        };
        let place = |point: Point| Point::nearest(change.transform_point2(point.as_dvec2()));

        let mut ids = Vec::new();
        mesh.visit_polygons(in_piece(placing.window), |id| ids.push(id));
        // The ids themselves depend on how the mesh came by its tiles.
        ids.sort_unstable_by_key(|&id| (mesh.tile_of(id).coordinate, id));
        ids.dedup();
        ids.retain(|&id| {
            PlanBox::around(mesh.edges_of(id).iter().map(|edge| place(edge.start)))
                .overlaps(&placing.window)
        });

        let (first_polygon, mut is_open) = (self.tile.polygons.len(), Vec::new());
        let (mut layers, mut placed) = (HashMap::new(), HashMap::new());
        for id in ids {
            let (tile, polygon) = (mesh.tile_of(id), mesh.polygon(id));
            let heights = || tile.layers[polygon.layer as usize].placed(change, placing.rise);
            let layer = *layers
                .entry((tile.coordinate, polygon.layer))
                .or_insert_with(|| self.add_layer(heights(), placing.owner));
            let first_edge = self.tile.edges.len();
            for (own, edge) in
                mesh.numbered_edges(id).filter(|(_, edge)| place(edge.start) != place(edge.end))
            {
                let new = self.tile.edges.len() as u32;
                // An edge whose twin is not gathered lies outside the frame.
                let across = match (edge.twin, placed.remove(&edge.twin)) {
                    (NONE, _) => WALL,
                    (_, None) => {
                        placed.insert(own, new);
                        SEAM
                    }
                    (_, Some(twin)) => {
                        self.tile.edges[twin as usize].across = new;
                        twin
                    }
                };
                self.tile.edges.push(TileEdge { start: place(edge.start), across });
            }
            let edge_count = (self.tile.edges.len() - first_edge) as u32;
            if edge_count > 0 {
                self.tile.polygons.push(TilePolygon { edge_count, layer, area: polygon.area });
                is_open.push(tile.rim.is_open);
            }
        }
        self.add_walls(first_polygon, &is_open, &placing);
        let near = mesh.tiles_in(mesh.layout.tiles_under(in_piece(placing.window.grown(margin))));
        let thresholds = near.flat_map(|tile| tile.rim.thresholds.iter().copied());
        self.add_thresholds(thresholds.collect(), &placing);
    }

    fn add_thresholds(&mut self, mut thresholds: Vec<Threshold>, placing: &Placing) {
        unite_repeats(&mut thresholds);
        let scale = placing.change.x_axis.length();
        let edges = thresholds.iter().map(|own| Edge {
            owner: placing.owner,
            ends: own.ends.map(|end| placing.change.transform_point2(end.as_dvec2())),
            depth: f64::from(own.depth) * scale,
            slack: f64::from(own.slack) * scale + placing.rounding,
            join_distance: placing.join_distance,
            heights: own.heights.map(|end| end.map(|height| height + placing.rise)),
            is_free: own.is_free,
            area: own.area,
        });
        self.thresholds.extend(edges.filter(|edge| edge.plan_box().overlaps(&placing.window)));
    }

    /// Adds the walls of the polygons from `first` on, and a threshold for each whose rim is open.
    fn add_walls(&mut self, first: usize, is_open: &[bool], placing: &Placing) {
        let walls: Vec<_> =
            self.tile.sides().filter(|own| own.polygon >= first && own.across == WALL).collect();
        let mut headings = HashMap::new();
        for wall in walls.iter().filter(|wall| is_open[wall.polygon - first]) {
            let heading = (wall.end - wall.start).as_dvec2().normalize();
            headings.extend([((wall.end, 0), heading), ((wall.start, 1), heading)]);
        }
        for wall in walls {
            let (polygon, ends) = (self.tile.polygons[wall.polygon], [wall.start, wall.end]);
            let edge = Edge {
                owner: placing.owner,
                ends: ends.map(Point::as_dvec2),
                depth: ROUNDING,
                slack: placing.rounding / 2.0,
                join_distance: placing.join_distance,
                heights: ends.map(|end| [self.tile.layers[polygon.layer as usize].at(end); 2]),
                is_free: [true; 2],
                area: polygon.area,
            };
            self.walls.push(edge);
            if is_open[wall.polygon - first] && placing.radius > 0.0 {
                let (along, radius) = (edge.along(), placing.radius);
                // At a convex corner the floor's edge runs on to meet the next, by up to a radius.
                let run_on = |end: usize, sign: f64| {
                    let other: DVec2 = headings.get(&(ends[end], end)).copied().unwrap_or(along);
                    let half_turn =
                        sign * along.perp_dot(other) / (1.0 + along.dot(other)).max(1e-9);
                    edge.ends[end]
                        + (along * sign * half_turn.clamp(0.0, 1.0) - along.perp()) * radius
                };
                let (ends, depth) = ([run_on(0, -1.0), run_on(1, 1.0)], 2.0 * (radius + ROUNDING));
                self.thresholds.push(Edge { ends, depth, slack: placing.rounding, ..edge });
            }
        }
    }
}
