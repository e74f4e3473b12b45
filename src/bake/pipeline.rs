//! Runs the stages on one tile, in storage that is reused from tile to tile.

use super::binning::TriangleRun;
use super::boundary::Boundary;
use super::chains::{Chain, Chains};
use super::clearance::Clearance;
use super::contour::Contour;
use super::diagnosis::Tally;
use super::floors::Floors;
use super::layers::Layers;
use super::outline::Tracer;
use super::polygons::Polygoniser;
use super::raster::Rasteriser;
use super::scene::Scene;
use super::settings::{BakeSettings, Body};
use super::simplify::Simplifier;
use super::thresholds::find_rim;
use super::triangulate::Border;
use crate::error::Result;
use crate::geometry::plan::Point;
use crate::navmesh::heights::{CELL_SHIFT, Heights};
use crate::navmesh::tile::{Tile, TileCoordinate};
use crate::simd::vectorised;

/// Cells round a tile that any of the bodies looks at.
pub(super) fn padding(bodies: &[Body]) -> usize {
    bodies.iter().map(Body::padding).max().unwrap_or(0)
}

#[derive(Default)]
pub(super) struct Pipeline {
    rasteriser: Rasteriser,
    floors: Floors,
    boundary: Boundary,
    clearance: Clearance,
    layers: Layers,
    tracer: Tracer,
    chains: Chains,
    simplifier: Simplifier,
    borders: Vec<Border>,
    polygoniser: Polygoniser,
}

impl Pipeline {
    /// One tile for each body. Bodies with the same slope limit share a rasterisation; the limit
    /// decides which triangles are walls, and those fill cells differently.
    pub fn run(
        &mut self,
        scene: &Scene,
        coordinate: TileCoordinate,
        triangles: &[TriangleRun],
        settings: &BakeSettings,
        bodies: &[Body],
    ) -> Result<Vec<(Tile, Tally)>> {
        let (size, padding) = (settings.tile_size as i32, padding(bodies));
        let first_cell = Point::new(coordinate.x * size, coordinate.z * size);
        let mut baked =
            vec![(Tile { coordinate, ..Tile::default() }, Tally::default()); bodies.len()];
        let mut order: Vec<usize> = (0..bodies.len()).collect();
        order.sort_by(|&first, &second| bodies[first].gradient.total_cmp(&bodies[second].gradient));
        for alike in
            order.chunk_by(|&first, &second| bodies[first].gradient == bodies[second].gradient)
        {
            self.rasteriser.reset(first_cell, size as usize, padding);
            let shared_tally = vectorised(
                #[inline(always)]
                || self.rasteriser.run(scene, triangles, &bodies[alike[0]]),
            );
            for &index in alike {
                let (body, (tile, tally)) = (&bodies[index], &mut baked[index]);
                *tally = shared_tally;
                self.floors.build(&self.rasteriser.spans, body, &scene.volume, tally);
                let Self { rasteriser, floors, boundary, clearance, .. } = self;
                let gaps = boundary.find_gaps(floors, &rasteriser.facets, body);
                tile.rim = find_rim(floors, gaps, &rasteriser.spans, body, settings);
                boundary.find_segments(floors, rasteriser, body, clearance);
                clearance.erode(floors);
                self.layers.start(floors);
                self.add_layers(tile, first_cell, settings)?;
                tally.has_polygons = !tile.polygons.is_empty();
            }
        }
        Ok(baked)
    }

    fn add_layers(
        &mut self,
        tile: &mut Tile,
        first_cell: Point,
        settings: &BakeSettings,
    ) -> Result<()> {
        let to_lattice = |cell: Point| {
            Point::new((first_cell.x + cell.x) << CELL_SHIFT, (first_cell.z + cell.z) << CELL_SHIFT)
        };
        let origin = to_lattice(Point::new(0, 0));
        let contour = Contour { floors: &self.floors, clearance: &self.clearance };
        while let Some(layer) = self.layers.next() {
            self.tracer.trace(layer, contour, &mut self.chains);
            let edges = self.simplifier.run(&self.chains, settings.edge_error);
            self.borders.clear();
            self.borders.extend(edges.map(|([start, end], chain)| {
                let Chain { area, beyond, .. } = self.chains.chains[chain];
                Border { start: origin + start, end: origin + end, area, beyond }
            }));
            if self.borders.is_empty() {
                continue;
            }

            let extent = layer.extent();
            let half_cell = 1 << (CELL_SHIFT - 1);
            let heights = vectorised(
                #[inline(always)]
                || {
                    Heights::from_samples(
                        to_lattice(extent.min) + Point::new(half_cell, half_cell),
                        settings.height_unit() as f32,
                        [extent.max.x - extent.min.x, extent.max.z - extent.min.z]
                            .map(|cells| cells as usize + 1),
                        layer.side,
                        &layer.heights[layer.index(extent.min)..],
                    )
                },
            );
            self.polygoniser.add_layer(tile, &self.borders, heights)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::{Affine3A, Quat, Vec2, Vec3};

    use crate::bake::{AgentSize, Bake, Source};
    use crate::simd::KEEPS_TO_BASELINE;
    use crate::{Random, Workers};

    #[test]
    fn every_width_of_vector_bakes_the_same_bytes() {
        let mut random = Random::new(1);
        let mut fraction = || random.next_fraction() as f32;
        let heights = [(); 100].map(|()| 2.0 * fraction());
        let mut sources = vec![Source::heightfield(10, 10, Vec2::splat(4.0), &heights).unwrap()];
        for _ in 0..30 {
            let [size, turn, place] =
                [(); 3].map(|()| Vec3::new(fraction(), 0.2 * fraction(), fraction()));
            let place =
                Affine3A::from_rotation_translation(Quat::from_scaled_axis(turn), 36.0 * place);
            sources.push(Source::cuboid(0.1 + 4.0 * size).unwrap().with_transform(place).unwrap());
        }
        let [narrow, wide] = [true, false].map(|is_baseline| {
            KEEPS_TO_BASELINE.set(is_baseline);
            Bake::new(&sources).run(AgentSize::default(), &Workers::none()).unwrap()
        });
        assert!(narrow.polygon_count() > 100, "{narrow:?}");
        assert!(narrow.to_bytes() == wide.to_bytes());
    }
}
