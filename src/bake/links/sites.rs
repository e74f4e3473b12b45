//! Places points along the rim of the mesh, and groups them with the triangles near them.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DAffine3, DVec2, DVec3};

use crate::bake::source::{Role, Source, TriangleMesh};
use crate::error::{Result, refuse};
use crate::geometry::plan::floor_to_integer;
use crate::navmesh::{Edge, Location, NONE, NavMesh};

const MOST_TAKEOFFS: f64 = (1 << 24) as f64;
/// Pairs of a triangle and a site near it.
const MOST_ENTRIES: usize = 1 << 27;

pub(super) struct Takeoff {
    pub at: Location,
    /// The unit `(x, z)` that leads off the mesh.
    pub outward: DVec2,
}

/// The takeoffs in one square of the plan, and the triangles within their reach.
pub(super) struct Site {
    /// As `[z, x]`.
    square: [i32; 2],
    pub takeoffs: Vec<Takeoff>,
    /// Runs of triangles, each with its source. Terrain has long ones.
    pub triangles: Vec<(u32, Range<u32>)>,
}

/// `spacing` and `reach` are in metres.
pub(super) fn find_sites(
    mesh: &NavMesh,
    sources: &[Source],
    spacing: f32,
    reach: f64,
) -> Result<Vec<Site>> {
    let square =
        |point: DVec3| [point.z, point.x].map(|value| floor_to_integer(value / reach / 2.0));
    let rim = || mesh.edges.iter().filter(|edge| edge.across == NONE);
    let count = |edge: &Edge| {
        f64::from(edge.start.distance(edge.end) * mesh.step() / spacing).round().max(1.0)
    };
    let total: f64 = rim().map(count).sum();
    if total > MOST_TAKEOFFS {
        refuse!(
            LimitExceeded,
            "spacing {spacing} gives {total} places to try a link; the limit is {MOST_TAKEOFFS}"
        );
    }
    let mut squares: BTreeMap<[i32; 2], Vec<Takeoff>> = BTreeMap::new();
    for edge in rim() {
        let (along, count) = ((edge.end - edge.start).as_dvec2(), count(edge));
        for index in 0..count as u32 {
            let place = edge.start.as_dvec2() + along * ((f64::from(index) + 0.5) / count);
            let at = mesh.settle(edge.polygon, place);
            let takeoffs = squares.entry(square(mesh.position(at).as_dvec3())).or_default();
            takeoffs.push(Takeoff { at, outward: -along.perp().normalize() });
        }
    }
    let mut sites: Vec<Site> = squares
        .into_iter()
        .map(|(square, takeoffs)| Site { square, takeoffs, triangles: Vec::new() })
        .collect();

    let mut entries = 0;
    for (source_id, source) in (0..).zip(sources) {
        let Some(mesh) = source.triangle_mesh().filter(|_| source.role != Role::AreaVolume) else {
            continue;
        };
        for index in 0..mesh.triangles.len() as u32 {
            let [a, b, c] = corners(mesh, &source.transform, index);
            let (first, last) = (square(a.min(b).min(c) - reach), square(a.max(b).max(c) + reach));
            visit_sites(&mut sites, first, last, |site| {
                match site.triangles.last_mut() {
                    Some((id, run)) if (*id, run.end) == (source_id, index) => run.end += 1,
                    _ => site.triangles.push((source_id, index..index + 1)),
                }
                entries += 1;
            });
            if entries > MOST_ENTRIES {
                refuse!(
                    LimitExceeded,
                    "too many triangles lie within {reach:.1} of the ledges; use a shorter jump_distance or simpler sources"
                );
            }
        }
    }
    Ok(sites)
}

/// A triangle in the surface's space, in the winding that it has in the source.
pub(super) fn corners(mesh: &TriangleMesh, transform: &DAffine3, index: u32) -> [DVec3; 3] {
    mesh.triangles[index as usize]
        .map(|vertex| transform.transform_point3(mesh.vertices[vertex as usize].as_dvec3()))
}

/// Visits the sites in a rectangle of squares. Empty squares cost nothing.
fn visit_sites(
    sites: &mut [Site],
    first: [i32; 2],
    last: [i32; 2],
    mut visit: impl FnMut(&mut Site),
) {
    let mut index = sites.partition_point(|site| site.square < first);
    while let Some(site) = sites.get_mut(index).filter(|site| site.square <= last) {
        let [z, x] = site.square;
        index += if x < first[1] {
            sites[index..].partition_point(|site| site.square < [z, first[1]])
        } else if x > last[1] {
            sites[index..].partition_point(|site| site.square[0] == z)
        } else {
            visit(site);
            1
        };
    }
}
