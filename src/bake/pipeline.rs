//! Runs the stages on one tile, in storage that is reused from tile to tile.

use super::binning::TriangleRun;
use super::diagnosis::Tally;
use super::erode::Eroder;
use super::floors::Floors;
use super::layers::{Layers, MARGIN};
use super::outline::Outlines;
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

/// Cells round a tile that decide what is open in it and just across its border.
pub(super) fn padding(bodies: &[Body]) -> usize {
    bodies.iter().map(|body| body.radius).max().unwrap_or(0) + 1
}

#[derive(Default)]
pub(super) struct Pipeline {
    rasteriser: Rasteriser,
    floors: Floors,
    eroder: Eroder,
    layers: Layers,
    outlines: Outlines,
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
                let edge_floors = self.eroder.find_edges(&self.floors);
                tile.rim =
                    find_rim(&self.floors, edge_floors, &self.rasteriser.spans, body, settings);
                self.eroder.run(&mut self.floors, body.radius);
                self.layers.start(&self.floors, padding);
                self.add_layers(
                    tile,
                    first_cell - Point::new(MARGIN as i32, MARGIN as i32),
                    settings,
                )?;
                tally.has_polygons = !tile.polygons.is_empty();
            }
        }
        Ok(baked)
    }

    /// `origin` is the cell at which a layer's picture starts.
    fn add_layers(
        &mut self,
        tile: &mut Tile,
        origin: Point,
        settings: &BakeSettings,
    ) -> Result<()> {
        let to_lattice = |cell: Point| {
            Point::new((origin.x + cell.x) << CELL_SHIFT, (origin.z + cell.z) << CELL_SHIFT)
        };
        while let Some(layer) = self.layers.next() {
            self.outlines.trace(layer, &self.floors);
            self.borders.clear();
            self.borders.extend(
                self.simplifier.run(&self.outlines, settings.edge_error).iter().map(|shortcut| {
                    let chain = &self.outlines.chains[shortcut.chain];
                    let [start, end] = [shortcut.first, shortcut.last]
                        .map(|corner| to_lattice(self.outlines.corners[corner]));
                    Border { start, end, area: chain.area, beyond: chain.beyond }
                }),
            );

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
                        &layer.heights
                            [extent.min.z as usize * layer.side + extent.min.x as usize..],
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
