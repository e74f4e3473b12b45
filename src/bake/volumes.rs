//! Lets a volume change the area of the ground inside it, or remove that ground.

use super::binning::TriangleRun;
use super::facets::Facets;
use super::scan::Scanner;
use super::scene::GridSource;
use super::settings::UNITS_PER_CELL_HEIGHT;
use super::source::Role;
use super::spans::{REMOVED, Spans};

/// Height units by which ground may lie above or below a volume and still count as inside.
pub(super) const SLACK: i32 = UNITS_PER_CELL_HEIGHT;

/// An area volume takes the cells whose centres it holds. A removal volume takes every cell that
/// it touches, so it blocks however thin it is, and no later volume brings that ground back.
pub(super) fn apply_volume(
    source: &GridSource,
    triangles: &[TriangleRun],
    cell_rise: f32,
    scanner: &mut Scanner,
    spans: &mut Spans,
    facets: &mut Facets,
) {
    let removes = source.role == Role::RemovalVolume;
    // Sloping ground reaches this far above and below its centre, for each unit of gradient.
    let (area, spread) = match removes {
        true => (REMOVED, cell_rise * std::f32::consts::FRAC_1_SQRT_2),
        false => (source.area, 0.0),
    };
    let mut mark = |column: usize, bottom: i32, top: i32| {
        spans.for_each_ground(column, |ground| {
            let slack = SLACK + (ground.gradient * spread) as i32;
            if ground.area != REMOVED && (bottom - slack..=top + slack).contains(&ground.height) {
                ground.area = area;
            }
        });
    };
    let indices = triangles.iter().flat_map(|(_, run)| run.clone());
    for index in indices.filter(|&index| !source.mesh.is_lining(index)) {
        let Some(facet) = scanner.facet(source.triangle(index)) else { continue };
        scanner.add_skin(&facet);
        if removes {
            facets.scan(scanner, &facet, true, &mut mark);
        }
    }
    scanner.scan_interiors(mark);
}
