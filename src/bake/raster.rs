//! Stage 1: triangles become spans.

use super::binning::TriangleRun;
use super::diagnosis::Tally;
use super::facets::Facets;
use super::scan::{Facet, Scanner, to_height};
use super::scene::{GridVolume, Scene};
use super::settings::Body;
use super::source::Role;
use super::spans::{Ground, REMOVED, Spans};
use super::volumes::apply_volume;
use crate::geometry::plan::Point;

#[derive(Default)]
pub(super) struct Rasteriser {
    pub spans: Spans,
    pub facets: Facets,
    pub scanner: Scanner,
}

impl Rasteriser {
    /// Empties it for the tile of `size` cells from `first_cell`, with `padding` cells round it.
    pub fn reset(&mut self, first_cell: Point, size: usize, padding: usize) {
        self.scanner.reset(first_cell, size, padding);
        self.spans.reset(first_cell, size, padding);
        self.facets.clear();
    }

    /// Fills [`Rasteriser::spans`] for all bodies with the slope limit of this one. The triangles
    /// are in order of source.
    #[inline(always)]
    pub fn run(&mut self, scene: &Scene, triangles: &[TriangleRun], body: &Body) -> Tally {
        let mut tally = Tally::default();
        let by_source = triangles.chunk_by(|first, second| first.0 == second.0);
        let by_source =
            by_source.map(|triangles| (&scene.sources[triangles[0].0 as usize], triangles));
        let is_volume = |role: Role| matches!(role, Role::AreaVolume | Role::RemovalVolume);
        let (volumes, shapes) = (
            by_source.clone().filter(|own| is_volume(own.0.role)),
            by_source.filter(|own| !is_volume(own.0.role)),
        );
        // Interiors first: a solid's faces then fall into its span, and need none of their own.
        for (source, triangles) in shapes.clone().filter(|own| own.0.role != Role::Hollow) {
            let encloses = source.mesh.encloses();
            let indices = triangles.iter().flat_map(|(_, run)| run.clone());
            for index in indices.filter(|&index| encloses[index as usize]) {
                if let Some(facet) = self.scanner.facet(source.triangle(index)) {
                    self.scanner.add_skin(&facet);
                }
            }
        }
        let Self { spans, scanner, .. } = self;
        scanner.scan_interiors(
            #[inline(always)]
            |column, bottom, top| spans.add(column, bottom, top, Ground::NONE),
        );
        for (source, triangles) in shapes {
            let area = if source.role == Role::Unwalkable { REMOVED } else { source.area };
            // On a cell's border, the inner face of a wall would fill the cell outside it.
            let has_linings =
                source.role != Role::Hollow && !source.mesh.solids().linings.is_empty();
            for index in triangles.iter().flat_map(|(_, run)| run.clone()) {
                if has_linings && source.mesh.is_lining(index) {
                    continue;
                }
                let Some(facet) = self.scanner.facet(source.triangle(index)) else { continue };
                self.add_surface(&facet, area, body, &scene.volume, &mut tally);
            }
        }
        let Self { spans, facets, scanner } = self;
        for (source, triangles) in volumes {
            tally.has_volumes = true;
            apply_volume(source, triangles, body.cell_rise, scanner, spans, facets);
        }
        tally
    }

    #[inline(always)]
    fn add_surface(
        &mut self,
        facet: &Facet,
        area: u8,
        body: &Body,
        volume: &GridVolume,
        tally: &mut Tally,
    ) {
        let Self { spans, facets, scanner } = self;
        let normal = facet.normal;
        let gradient = ((normal.x * normal.x + normal.z * normal.z).sqrt() / normal.y.abs()) as f32
            / body.cell_rise;
        let (is_gentle, faces_up) = (gradient <= body.gradient, normal.y > 0.0);
        let (lowest, highest) = facet.heights;
        if to_height(highest) >= volume.lowest && to_height(lowest) <= volume.highest {
            tally.count_triangle(is_gentle, faces_up);
        }
        if is_gentle {
            if faces_up && area != REMOVED {
                facets.grounds.push(facet.corners);
            }
            scanner.scan_gentle(
                facet,
                #[inline(always)]
                |columns, heights| {
                    let with_ground = |height: i32| {
                        (
                            height,
                            if faces_up { Ground { height, gradient, area } } else { Ground::NONE },
                        )
                    };
                    match heights.level().map(with_ground) {
                        Some(level) => spans.add_surface(columns, |_| level),
                        None => spans.add_surface(columns, |index| with_ground(heights.at(index))),
                    }
                },
            );
        } else {
            facets.scan(
                scanner,
                facet,
                false,
                #[inline(always)]
                |column, bottom, top| {
                    spans.add(column, bottom, top, Ground::NONE);
                },
            );
        }
    }
}
